"""Scoring engines against the same true pages."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rek_graph.errors import RekError
from rek_graph.pages.evaluate.pages import pair_pages
from rek_graph.pages.evaluate.pairing import LinePair, pair_lines, whole_page
from rek_graph.pages.evaluate.rates import STRICT, Errors, Leniency, characters, count_errors, total
from rek_graph.pages.evaluate.vote import vote_on_page
from rek_graph.pages.page import Page, some_names
from rek_graph.progress import track

VOTE = "(vote)"

log = logging.getLogger(__name__)


class Method(NamedTuple):
    """How errors are counted."""

    ignore: Leniency = STRICT
    longer: bool = False
    """Divide by the length of the longer text and not by the truth's, so that no rate exceeds 1."""
    graphemes: bool = False
    """Count a letter with its marks as one character."""
    whole_page: bool = False
    """Compare pages as running text, so that extra lines and a wrong reading order are errors too."""


class PageScore(NamedTuple):
    """One engine's errors on one page. `outside` counts its lines that lie beside the truth and are not scored."""

    page: str
    characters: Errors
    words: Errors
    pairs: Sequence[LinePair]
    outside: int


class Confusion(NamedTuple):
    """How often an engine read one character for another. Empty `truth` is an insertion, empty `htr` a deletion."""

    truth: str
    htr: str
    times: int


class EngineScore(NamedTuple):
    """One engine's errors, overall and by page."""

    engine: str
    characters: Errors
    words: Errors
    pages: Sequence[PageScore]
    confusions: Sequence[Confusion]


class Evaluation(NamedTuple):
    """The engines' scores, best first, on the pages that they all have. `left_out` names the other true pages."""

    engines: Sequence[EngineScore]
    method: Method
    left_out: Sequence[str]
    truth: str = ""


def score_engines(
    truth: Sequence[Page], engines: Mapping[str, Sequence[Page]], method: Method, *, vote: bool = False
) -> Evaluation:
    """Score each engine, and with `vote` their merged lines too."""
    if not engines:
        raise RekError("there is no transcription to score")
    if vote and len(engines) < 2:
        raise RekError("--vote needs at least two transcriptions")
    paired = {engine: pair_pages(truth, pages) for engine, pages in sorted(engines.items())}
    truth = [page for page in truth if any(line.text.strip() for line in page.lines)]
    if not truth:
        raise RekError("the truth holds no text")
    shared = _shared(truth, paired)
    if vote:
        paired[VOTE] = {
            page.name: vote_on_page([pages[page.name] for pages in paired.values()]) for page in track(shared, "Voting")
        }
    scores = [
        _engine_score(engine, [score_page(page, pages[page.name], method) for page in track(shared, engine)], method)
        for engine, pages in paired.items()
    ]
    names = {page.name for page in shared}
    left_out = [page.name for page in truth if page.name not in names]
    return Evaluation(sorted(scores, key=lambda score: (score.characters.rate or 0, score.engine)), method, left_out)


def score_page(truth: Page, htr: Page, method: Method) -> PageScore:
    """The errors of one transcription of a page."""
    pairs, outside = (whole_page if method.whole_page else pair_lines)(truth, htr, method.ignore)
    in_characters = total(count_errors(*_characters(pair, method), longer=method.longer) for pair in pairs)
    in_words = total(count_errors(pair.truth.split(), pair.htr.split(), longer=method.longer) for pair in pairs)
    return PageScore(truth.name, in_characters, in_words, pairs, len(outside))


def _shared(truth: Sequence[Page], paired: Mapping[str, Mapping[str, Page]]) -> list[Page]:
    """Rates on different pages could not be compared."""
    lacking = {engine: [page.name for page in truth if page.name not in pages] for engine, pages in paired.items()}
    shared = [page for page in truth if all(page.name in pages for pages in paired.values())]
    if not shared:
        engine = max(lacking, key=lambda engine: len(lacking[engine]))
        raise RekError(
            f"no true page is in every transcription: {engine} lacks {some_names(lacking[engine])}; "
            "pages are paired by their files' names"
        )
    for engine, names in lacking.items():
        if names:
            log.warning("not scored, because %s lacks them: %s", engine, some_names(names))
    return shared


def _characters(pair: LinePair, method: Method) -> tuple[list[str] | str, list[str] | str]:
    return characters(pair.truth, clusters=method.graphemes), characters(pair.htr, clusters=method.graphemes)


def _engine_score(engine: str, pages: Sequence[PageScore], method: Method) -> EngineScore:
    in_characters, in_words = total(page.characters for page in pages), total(page.words for page in pages)
    confusions = _confusions((pair for page in pages for pair in page.pairs), method)
    return EngineScore(engine, in_characters, in_words, pages, confusions)


def _confusions(pairs: Iterable[LinePair], method: Method) -> list[Confusion]:
    counts: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        truth, htr = _characters(pair, method)
        counts.update(
            ("" if edit.tag == "insert" else truth[edit.src_pos], "" if edit.tag == "delete" else htr[edit.dest_pos])
            for edit in Levenshtein.editops(truth, htr, score_hint=64)
        )
    return [Confusion(*pair, times) for pair, times in sorted(counts.items(), key=lambda item: (-item[1], item[0]))]
