"""Moving a witness's pages to a better scan."""

import logging
from collections import defaultdict
from typing import NamedTuple

from rek_graph import files
from rek_graph.edition.names import witness_named
from rek_graph.errors import RekError
from rek_graph.pages.images.finding import IMAGE_SUFFIXES
from rek_graph.pages.images.fingerprints import has_own_image, with_fingerprint
from rek_graph.pages.images.matching import Match, Recognise, match_pages, same_picture
from rek_graph.pages.page import Page
from rek_graph.pages.relinking import relink_pages
from rek_graph.pages.storage import no_pages, read_pages
from rek_graph.progress import track
from rek_graph.recognition.extra import require_kraken
from rek_graph.store.graph import Graph, Transaction

log = logging.getLogger(__name__)


class Relinked(NamedTuple):
    """What became of a page. `status` is `matched`, `unsure` or `unmatched`, and only a matched page is moved.

    `image` is the likeliest, and `distance` the share of the bits in which its hash differs from the old image's.
    `reason` is `hash`, `text` or `name` for a matched page, and otherwise says what is in doubt.
    """

    page: str
    status: str
    image: str
    distance: float | None
    reason: str


def relink(
    graph: Graph,
    witness: str,
    images: files.Paths,
    *,
    model: files.StrPath | None = None,
    by_name: bool = False,
    dry_run: bool = False,
) -> list[Relinked]:
    """Find each page among these images, and move the coordinates of those that are found for certain.

    A Kraken `model` confirms close matches by their text. `by_name` vouches that an image named as a page shows it
    with the same margins, unless the hashes or the shapes say otherwise.
    """
    witness, paths = witness_named(graph, witness), files.find(images, IMAGE_SUFFIXES)
    if not (loaded := graph.read(lambda reader: read_pages(reader, witness))):
        raise no_pages(witness)
    readings: dict[str, list[Page]] = defaultdict(list)
    for page in track(loaded, "Hashing the old images"):
        readings[page.name].append(with_fingerprint(page))
    leading = {name: max(pages, key=_evidence) for name, pages in readings.items()}
    matches = match_pages(list(leading.values()), paths, _recogniser(model) if model else None, by_name=by_name)
    moving = [
        sized
        for name, pages in readings.items()
        if matches[name].evidence
        for page in pages
        if (sized := _following(page, leading[name]))
    ]

    def store(transaction: Transaction) -> None:
        if read_pages(transaction, witness) != loaded:
            raise RekError(f"the pages of {witness} changed meanwhile; run `rek relink` again")
        relink_pages(transaction, witness, moving, matches)

    if moving and not dry_run:
        graph.write(store)
    return [_outcome(name, match) for name, match in matches.items()]


def _evidence(page: Page) -> tuple[bool, bool, bool, int]:
    placed = sum(len(line.text) for line in page.lines if line.polygon)
    return bool(page.fingerprint and placed), bool(page.fingerprint), has_own_image(page), placed


def _following(page: Page, leading: Page) -> Page | None:
    """Another engine's reading moves with the one that was matched, unless it was made on another picture."""
    if not page.width or not page.height:
        return page._replace(width=leading.width, height=leading.height)
    if not same_picture(page, leading):
        log.warning("%s of page %s was made on another image, and stays with it", page.engine, page.name)
        return None
    return page


def _recogniser(model: files.StrPath) -> Recognise:
    require_kraken()
    from rek_graph.recognition.recogniser import Recogniser

    return Recogniser.load(model).recognise


def _outcome(name: str, match: Match) -> Relinked:
    status = "matched" if match.evidence else "unsure" if match.scan else "unmatched"
    distance = None if match.distance is None else round(match.distance, 3)
    return Relinked(name, status, match.scan.path if match.scan else "", distance, match.evidence or match.doubt)
