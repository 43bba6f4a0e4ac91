"""Finding each transcribed page among the images of another scan. What is not certain is left alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image
from rapidfuzz.distance import Levenshtein

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.geometry import Move, Overlay, same_shape
from rek_graph.pages.images.fingerprints import (
    distance,
    fingerprint,
    framing,
    has_own_image,
    thumbnail,
    with_fingerprint,
)
from rek_graph.pages.images.scans import open_scan, scan_size
from rek_graph.pages.page import Line, Page
from rek_graph.progress import track

Recognise = Callable[[Image.Image, Sequence[Line]], Sequence[Line]]

SAME = 0.08
"""Rescaling and recompressing move a hash less than this, and a shift by 1% of the page moves it more."""
CLOSE = 0.28
CLEAR_LEAD = 0.1
SAME_TEXT = 0.7
MOST_CANDIDATES = 20
_LINES_READ = 6
_OVERHANG = 0.005
_SCRAP = 12
"""Shorter lines are mostly specks, or the edge of the facing page, which a better scan leaves out."""
_FEWEST_LETTERS = 40


class Scan(NamedTuple):
    """An image of the new scan."""

    path: str
    size: tuple[int, int]
    fingerprint: str


class Match(NamedTuple):
    """A page's likeliest image. It is the page's only if there is `evidence`; otherwise `doubt` says why not."""

    scan: Scan | None = None
    distance: float | None = None
    overlay: Overlay = Overlay()
    evidence: Literal["hash", "text", "name", ""] = ""
    doubt: str = ""


def match_pages(
    pages: Sequence[Page], images: Sequence[Path], recognise: Recognise | None = None, *, by_name: bool = False
) -> dict[str, Match]:
    """The match of each page, by its name. With `by_name`, an image named as a doubtful page is taken to be it."""
    paths = sorted(str(image.absolute()) for image in images)
    scans = [Scan(path, scan_size(path), fingerprint(thumbnail(path))) for path in track(paths, "Hashing")]
    matcher = _Matcher(scans, recognise, by_name)
    pages = list(map(with_fingerprint, pages))
    matches = {page.name: _by_hash(matcher.nearest(page), page) for page in pages}
    matcher.leave_out({match.scan for match in matches.values() if match.evidence})
    for page in track([page for page in pages if not matches[page.name].evidence], "Looking closer"):
        matches[page.name] = matcher.look_closer(page)
    claims = Counter(match.scan for match in matches.values() if match.evidence)
    return {page.name: _checked(page, matches[page.name], claims[matches[page.name].scan]) for page in pages}


def same_picture(a: Page, b: Page) -> bool:
    """Whether nothing shows that two transcriptions were made on different images of a page."""
    hashed = a.fingerprint and b.fingerprint
    return same_shape((a.width, a.height), (b.width, b.height)) and (
        not hashed or distance(int(a.fingerprint, 16), int(b.fingerprint, 16)) <= SAME
    )


def _checked(page: Page, match: Match, claims: int) -> Match:
    if not match.evidence:
        return match
    if claims > 1:
        return match._replace(evidence="", doubt="this image fits another page too")
    left, top, across, down = match.overlay
    places = (
        place
        for line in page.lines
        if len(line.text) >= _SCRAP
        for x, y in line.polygon
        if 0 <= x <= page.width > 0 and 0 <= y <= page.height > 0
        for place in (left + x / page.width * across, top + y / page.height * down)
    )
    if not all(-_OVERHANG <= place <= 1 + _OVERHANG for place in places):
        return match._replace(evidence="", doubt="this image cuts off some of the page's lines")
    return match


def _by_hash(nearest: Sequence[Match], page: Page) -> Match:
    if not nearest or (apart := nearest[0].distance) is None:
        return Match(doubt="the old image has gone; give --model or --by-name" if nearest else "no image is left")
    best = nearest[0]
    if apart > CLOSE:
        return Match(doubt="no image is like it")
    if apart > SAME or not _undistorted(page, best):
        return best._replace(doubt="like this image, but not enough; give --model to confirm by text")
    if len(nearest) > 1 and (nearest[1].distance or 0) < apart + CLEAR_LEAD:
        return best._replace(doubt=f"{_name(nearest[1])} is as like it")
    return best._replace(evidence="hash")


def _undistorted(page: Page, match: Match) -> bool:
    _, _, across, down = match.overlay
    width, height = match.scan.size if match.scan else (0, 0)
    return same_shape((page.width, page.height), (round(width * across), round(height * down)))


def _name(match: Match) -> str:
    return Path(match.scan.path).name if match.scan else ""


class _Matcher:
    def __init__(self, scans: Sequence[Scan], recognise: Recognise | None, by_name: bool) -> None:
        self.hashes = {scan: int(scan.fingerprint, 16) for scan in scans}
        self.recognise, self.by_name = recognise, by_name
        self.thumbnail = lru_cache(maxsize=200)(thumbnail)

    def leave_out(self, taken: set[Scan | None]) -> None:
        self.hashes = {scan: bits for scan, bits in self.hashes.items() if scan not in taken}

    def nearest(self, page: Page) -> list[Match]:
        """The likeliest images, among which is always one that is named as the page."""
        own = int(page.fingerprint, 16) if page.fingerprint else None
        apart = {scan: None if own is None else distance(own, bits) for scan, bits in self.hashes.items()}
        ranked = sorted(apart, key=lambda scan: apart[scan] or 0)
        kept = len(ranked) if own is None else MOST_CANDIDATES
        named = [scan for scan in ranked[kept:] if _named_as(page, scan)]
        return [Match(scan, apart[scan]) for scan in ranked[:kept] + named]

    def look_closer(self, page: Page) -> Match:
        candidates = self.nearest(page)
        if page.fingerprint and has_own_image(page):
            candidates = sorted((self._framed(page, match) for match in candidates), key=lambda m: m.distance or 0)
        match = _by_hash(candidates, page)
        possible = [match for match in candidates if (match.distance or 0) <= CLOSE and _undistorted(page, match)]
        possible.sort(key=lambda match: not _named_as(page, match.scan))
        if not match.evidence and self.recognise and possible:
            return _by_text(page, possible[:MOST_CANDIDATES], self.recognise)
        named = [match for match in possible if _named_as(page, match.scan)]
        if not match.evidence and self.by_name and len(named) == 1:
            return named[0]._replace(evidence="name")
        return match

    def _framed(self, page: Page, match: Match) -> Match:
        if match.scan is None or (match.distance or 0) <= SAME:
            return match
        overlay, apart = framing(self.thumbnail(page.image), self.thumbnail(match.scan.path))
        return match._replace(overlay=overlay, distance=apart) if apart < (match.distance or 0) else match


def _named_as(page: Page, scan: Scan | None) -> bool:
    return scan is not None and Path(scan.path).stem in (page.name, Path(page.image).stem)


def _by_text(page: Page, candidates: Sequence[Match], recognise: Recognise) -> Match:
    """Reads the longest lines where they would be. That tests the coordinates as well as the page."""
    lines = sorted((line for line in page.lines if line.polygon), key=_legibility)[-_LINES_READ:]
    known = _letters(lines)
    if len(known) < _FEWEST_LETTERS:
        return Match(doubt="the page has too little text to confirm an image by")

    def reads_so(scan: Scan, overlay: Overlay) -> bool:
        moved = Move((page.width, page.height), scan.size, overlay).page(page._replace(lines=tuple(lines)))
        read = _letters(recognise(open_scan(scan.path), moved.lines))
        return Levenshtein.normalized_similarity(known, read) >= SAME_TEXT

    confirmed = [match for match in candidates if match.scan and reads_so(match.scan, match.overlay)]
    if len(confirmed) > 1:
        return confirmed[0]._replace(doubt=f"{_name(confirmed[1])} has the same text")
    return confirmed[0]._replace(evidence="text") if confirmed else Match(doubt="no image reads as the page does")


def _legibility(line: Line) -> float:
    """Masorah is long too, but is read with little confidence."""
    sureness = sum(line.confidences) / len(line.confidences) if line.confidences else 1.0
    return min(len(HEBREW.bare(line.text)), 25) * sureness


def _letters(lines: Sequence[Line]) -> str:
    return "".join(HEBREW.bare(line.text) for line in lines)
