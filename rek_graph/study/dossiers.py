"""The reference words: how many witnesses differ at each, and all that bears on it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple, TypeVar

from rek_graph.edition.catalogue.reports import read_extents
from rek_graph.edition.readings.lemmas import Hand, Kind, Lemma, Place, Problem, Trouble
from rek_graph.edition.readings.storage import read_lemmas, read_problems
from rek_graph.edition.reference.storage import read_passage
from rek_graph.edition.selection import EVERYTHING, Chosen, Selection, choose
from rek_graph.edition.testimony.precedence import shows
from rek_graph.edition.testimony.record import Testimony
from rek_graph.edition.testimony.record_storage import read_record
from rek_graph.edition.witness import Evidence
from rek_graph.entities.annotation import Mention
from rek_graph.entities.mention_storage import read_mentions
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, chapter_of, token_id, verse_of
from rek_graph.model.sigla import siglum_order
from rek_graph.model.text import Token, words_between
from rek_graph.store.graph import Reader

T = TypeVar("T", Lemma, Problem)


class Variation(NamedTuple):
    """A reference word, and how many witnesses have a variant of it, so many of which are `doubtful`.

    If it is `unresolved`, the word of some other witness is doubtful. Where it is `in_doubt`, Kennicott's own text
    seems to have another word.
    """

    position: int
    token: Token
    witnesses: int
    unresolved: bool
    in_doubt: bool
    doubtful: int


class Dossier(NamedTuple):
    """All that bears on one reference word.

    The `silent` witnesses are collated in its verse and not cited at the word, so they agree. Of the `unknown` ones
    nothing is known here. The word of the `doubtful` ones is doubtful in some hand, whether or not they are cited.
    Where it is `in_doubt`, Kennicott's own text differs. That the `inferred` ones among the silent were collated is
    not stated by any source. The selection leaves out the `uncounted` readings, and the witnesses of `hidden` entries.
    """

    position: int
    token: Token
    lemmas: Sequence[Lemma]
    problems: Sequence[Problem]
    silent: Sequence[str]
    in_doubt: bool
    unknown: Sequence[str]
    mentions: Sequence[Mention]
    doubtful: Sequence[str]
    inferred: Sequence[str] = ()
    uncounted: Collection[str] = ()
    hidden: int = 0

    @property
    def stated(self) -> list[str]:
        """The silent witnesses of which a source says that they were collated."""
        return list(filterfalse(set(self.inferred).__contains__, self.silent))


def read_variation(
    reader: Reader, passage: Passage, selection: Selection, either_hand: bool = True
) -> dict[int, list[Variation]]:
    """Each verse's words. A witness counts once at a word, for a variant of its main text."""
    verses = read_passage(reader, passage)
    reference = {verse: [token.text for token in tokens] for verse, tokens in verses.items()}
    testimonies, marks = read_record(reader, passage)
    cited: dict[int, set[str]] = defaultdict(set)
    chosen = choose(reader, selection)
    for own in _counted(chosen, testimonies, either_hand):
        if own.kind is not Kind.VERSE_ORDER:
            for at, _ in words_between(reference, own.start, own.stop):
                cited[at].update(own.witnesses)
    doubtful: dict[int, set[str]] = defaultdict(set)
    for mark in marks:
        if mark.evidence is Evidence.DOUBTFUL and (either_hand or mark.hand in (chosen.hand, Hand.BOTH)):
            doubtful[mark.position].update(set(mark.witnesses).difference(chosen.left_out))
    doubts = reader.select("Problem", ["start", "stop"], book=passage.book, trouble=Trouble.REFERENCE.value)
    in_doubt = {at for start, stop in doubts for at, _ in words_between(reference, start, stop)}
    return {
        verse: [
            Variation(
                at, token, len(cited[at]), bool(doubtful[at] - cited[at]), at in in_doubt, len(cited[at] & doubtful[at])
            )
            for at, token in enumerate(tokens, verse + 1)
        ]
        for verse, tokens in verses.items()
    }


def _counted(chosen: Chosen, testimonies: Sequence[Testimony], either_hand: bool) -> list[Testimony]:
    hands = (Hand.FIRST, Hand.PRESENT) if either_hand else (chosen.hand,)
    return [own for hand in hands for own in chosen._replace(hand=hand).variants(testimonies)]


def read_dossier(reader: Reader, at: int, selection: Selection = EVERYTHING, either_hand: bool = True) -> Dossier:
    """The entries, witnesses and mentions of the word at a position."""
    for dossier in read_dossiers(reader, Passage(book_of(at), at, at + 1), selection, either_hand):
        return dossier
    raise RekError(f"there is no word {token_id(at)} in the reference text")


def read_dossiers(reader: Reader, words: Passage, selection: Selection, either_hand: bool) -> Iterator[Dossier]:
    """Those of a stretch of words, in order."""
    book, start, stop = words.book, words.start, words.stop
    chosen = choose(reader, selection)
    # L counts only when it is asked for, but is shown unless the witnesses are narrowed.
    sigla = chosen.witnesses if selection.narrows else sorted([*chosen.witnesses, *chosen.left_out], key=siglum_order)
    entries = _by_verse(sorted(read_lemmas(reader, book, start, stop), key=lambda lemma: lemma.stop - lemma.start))
    testimonies, marks = read_record(reader, words)
    marked: dict[tuple[int, Evidence], set[str]] = defaultdict(set)
    for mark in marks:
        if either_hand or mark.hand in (chosen.hand, Hand.BOTH):
            marked[mark.position, mark.evidence].update(mark.witnesses)
    left_out = {own[:3] for own in testimonies} - {own[:3] for own in _counted(chosen, testimonies, either_hand)}
    extents = {siglum: own for (siglum, _), own in read_extents(reader, sigla, [book]).items()}
    presumed = {siglum: own.paged for siglum, own in extents.items() if own.inferred}
    troubles = _by_verse(read_problems(reader, [book]))
    mentions = defaultdict(list)
    for mention in read_mentions(reader, [book], chapter_of(start), stop):
        for at in mention.extent.tokens:
            mentions[at].append(mention)
    for verse, tokens in read_passage(reader, Passage(book, verse_of(start), stop)).items():
        in_verse = {siglum for siglum, own in extents.items() if verse not in own.lacks}
        for at, token in enumerate(tokens, verse + 1):
            if not start <= at < stop:
                continue
            every = [lemma for lemma in entries[verse] if lemma.start <= at < lemma.stop]
            lemmas = _of_witnesses(every, set(sigla)) if selection.narrows else every
            doubtful, collated = marked[at, Evidence.DOUBTFUL], in_verse - marked[at, Evidence.UNKNOWN]
            others = list(filterfalse((_cited(lemmas, at) | doubtful).__contains__, sigla))
            silent = list(filter(collated.__contains__, others))
            problems = [problem for problem in troubles[verse] if problem.start <= at < problem.stop]
            yield Dossier(
                at,
                token,
                lemmas,
                problems,
                silent,
                any(problem.trouble is Trouble.REFERENCE for problem in problems),
                list(filterfalse(collated.__contains__, others)),
                mentions[at],
                list(filter(doubtful.__contains__, sigla)),
                [one for one in silent if one in presumed and not (presumed[one] and shows(presumed[one], at, at + 1))],
                {own.id for lemma in lemmas for own in lemma.readings if (own.start, own.stop, own.text) in left_out},
                len(every) - len(lemmas),
            )


def _by_verse(some: Iterable[T]) -> dict[int, list[T]]:
    by_verse = defaultdict(list)
    for one in some:
        for verse in range(verse_of(one.start), one.stop, STEP):
            by_verse[verse].append(one)
    return by_verse


def _cited(lemmas: Sequence[Lemma], at: int) -> set[str]:
    readings = (own for lemma in lemmas for own in lemma.readings if own.kind is not Kind.VERSE_ORDER)
    there = (citation for own in readings if own.start <= at < own.stop for citation in own.citations)
    return {citation.siglum for citation in there if citation.place is Place.TEXT}


def _of_witnesses(lemmas: Sequence[Lemma], sigla: Collection[str]) -> list[Lemma]:
    """The entries cut down to some witnesses. One that could not be read may concern anyone, and stays."""
    kept = []
    for lemma in lemmas:
        cut = (one._replace(citations=tuple(c for c in one.citations if c.siglum in sigla)) for one in lemma.readings)
        if (readings := tuple(one for one in cut if one.citations)) or not lemma.readings:
            kept.append(lemma._replace(readings=readings))
    return kept
