"""Settling each witness's extent in a book, from its transcription, the catalogue, or else its citations."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rek_graph.edition.witness import Extent
from rek_graph.model.passage import Passage
from rek_graph.model.sigla import LENINGRAD

if TYPE_CHECKING:
    from rek_graph.edition.catalogue.inference import Places

FEWEST_VERSES_OF_AN_EXCERPT = 10
"""An apparatus with entries on this many verses shows, by its own long silences, what it does not cover."""
BREAKS_OFF, RESUMES = "[a page is missing after this]", "[a page is missing before this]"
"""Entries that the reader of printed pages adds. Silence means nothing in their verses, or in the uncited beside."""


class Declared(NamedTuple):
    """What is stated of a witness. `books` is None where the catalogue does not say which were collated."""

    books: Sequence[str] | None = None
    lacunae: Sequence[Passage] = ()
    transcribed: Sequence[str] = ()
    untranscribed: Sequence[Passage] = ()


def settle_extents(
    book: str,
    verses: Sequence[int],
    cited: Mapping[str, "Places"],
    declared: Mapping[str, Declared],
    leaning: Mapping[str, int] | None = None,
    missing: Iterable[tuple[int, int]] = (),
) -> dict[str, Extent]:
    """The extents of the witnesses that are collated in a book. `cited` has each citation's index in `verses`.

    `missing` has the first and last verse of each entry that tells of a missing page.
    """
    from rek_graph.edition.catalogue import inference  # NumPy, which a command that only reads can do without

    # The transcriber cites L only now and then.
    inferred = inference.infer_lacunae({name: cited[name] for name in cited if name != LENINGRAD}, len(verses), leaning)
    covered = inference.cited_verses(cited.values())
    uncovered = inference.uncovered(covered, len(verses)) if len(covered) >= FEWEST_VERSES_OF_AN_EXCERPT else []
    bounds, unread = [-1, *covered.tolist(), len(verses)], []
    for first, last in missing:
        before, after = bisect_left(bounds, bisect_left(verses, first)), bisect_left(bounds, bisect_right(verses, last))
        unread.append(range(bounds[before - 1] + 1, bounds[after]))

    def lacks(silences: Iterable[range], passages: Iterable[Passage]) -> dict[int, bool]:
        stated = [passage for passage in passages if passage.book == book]
        lost = {verses[at]: True for silence in silences for at in silence}
        return lost | {verse: False for passage in stated for verse in verses if passage.holds(verse)}

    extents = {}
    for siglum in sorted({*inferred, *declared}):
        stated = declared.get(siglum, Declared())
        if book in stated.transcribed:
            extents[siglum] = Extent(False, lacks((), stated.untranscribed), transcribed=True)
        elif stated.books is None and siglum in inferred:
            extents[siglum] = Extent(True, lacks([*inferred[siglum], *unread], stated.lacunae))
        elif stated.books is not None and book in stated.books and cited and not stated.transcribed:
            extents[siglum] = Extent(False, lacks([*uncovered, *unread], stated.lacunae))
    return extents
