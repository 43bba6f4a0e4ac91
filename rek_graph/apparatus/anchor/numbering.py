"""Which verse each entry is about, since editions number verses differently and locations are mistyped.

A different numbering is found by the Viterbi algorithm: an entry's states are the verses at some distances from the one
that it names, each costs how badly the entry fits there, and a change of distance costs too. A single line whose
location is missing or wrong is then tried under each verse between its neighbours.
"""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.anchor.candidates import candidates
from rek_graph.apparatus.anchor.order import rank
from rek_graph.apparatus.anchor.scope import scope_of
from rek_graph.apparatus.anchor.whole_verses import concerns_verses
from rek_graph.apparatus.faults import Relocation
from rek_graph.apparatus.kennicott.parse import parse_entry
from rek_graph.apparatus.source import MAX_VERSES_OF_AN_ENTRY, RawEntry
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import STEP, chapter_and_verse, chapter_of
from rek_graph.model.text import Reference

MAX_VERSES_SEARCHED = 40
"""For a line whose location is missing or wrong."""
MAX_SHIFT = 16
"""Numberings differ by at most 15 verses, in Numbers 17 and 1 Chronicles 6."""
SHIFTS_TRIED = 2
MAX_JOINED = 5
SAMPLE = 60
"""So many entries of a line are enough to show its verse."""


class LocatedEntries(NamedTuple):
    """Entries under one location. `verse` is 0 where the file gives none."""

    verse: int
    last_verse: int
    entries: Sequence[RawEntry]
    relocated: str = ""
    relocation: str = ""


class _State(NamedTuple):
    """An entry of the line that has this index, under the verse that is `shift` verses on."""

    cost: float
    shift: int
    verse: int
    line: int
    stated: int


class Locator:
    """Puts the lines of one file under the verses of one book."""

    def __init__(self, reference: Reference, *, reverse: bool) -> None:
        self.reference, self.reverse, self.verses = reference, reverse, list(reference)
        self._skeleton = cache(lambda verse: f" {HEBREW.skeleton(' '.join(reference.get(verse, ())))} ")

    def misfit(self, entries: Sequence[RawEntry], verse: int, last_verse: int) -> list[float]:
        """For each entry that names words, the cost of its best place in some verses."""
        scope = scope_of(self.reference, verse, last_verse)
        clauses = (parse_entry(raw.printed, reverse=self.reverse).clauses[:1] for raw in entries[:SAMPLE])
        return [
            min([costs.NOWHERE, *(site.cost for site in candidates(clause, scope))])
            for first in clauses
            for clause in first
            if clause.head.runs and not concerns_verses(clause)
        ]

    def located(self, lines: Sequence[LocatedEntries]) -> Iterator[LocatedEntries]:
        """The lines, with its words deciding the verse of one whose location is missing, impossible or astray."""
        verses, index = self.verses, {verse: at for at, verse in enumerate(self.verses)}
        following = [len(verses) - 1] * len(lines)
        for at in range(len(lines) - 1, 0, -1):
            following[at - 1] = index.get(lines[at].verse, following[at])
        before = -1
        for stated, after in zip(lines, following, strict=True):
            line, here = stated, index.get(stated.verse)
            astray = here is None or (before <= after and not before <= here <= after) or self._is_strange(line)
            if astray and not line.relocation:
                between = verses[max(before, 0) : max(before, after) + 1][:MAX_VERSES_SEARCHED] or verses[:1]
                beside = verses[max(here - 1, 0) : here + 2] if here is not None else []
                line = self._relocated(line, between + beside, between[before >= 0 : -1])
            if bisect(verses, line.last_verse) - bisect(verses, line.verse) > MAX_VERSES_OF_AN_ENTRY:
                why = "its location spans too many verses"
                line = line._replace(last_verse=line.verse, relocated=why, relocation=Relocation.TOO_LONG)
            before = index.get(line.verse, before)
            yield line

    def _found(self, line: LocatedEntries, verse: int) -> int:
        """How many entries begin with a word that the verse has in some spelling."""
        words = self._skeleton(verse)
        openings = HEBREW.skeleton(" ".join([raw.printed.partition(" ")[0] for raw in line.entries])).split(" ")
        return sum([f" {word} " in words for word in openings])

    def _is_strange(self, line: LocatedEntries) -> bool:
        return line.last_verse == line.verse and 2 * self._found(line, line.verse) < len(line.entries)

    def _shifted(self, verse: int, shift: int) -> int:
        """The verse so many on, or 0. One that the text lacks counts on from the last that it has."""
        at = bisect_left(self.verses, verse)
        if verse not in self.reference and at:
            last = self.verses[at - 1]
            at += (verse - last if chapter_of(last) == chapter_of(verse) else verse - chapter_of(verse)) // STEP - 1
        return self.verses[at + shift] if 0 <= at + shift < len(self.verses) else 0

    def _shifts(self, lines: Sequence[LocatedEntries]) -> set[int]:
        """The distances at which a chapter's strange lines fit better, and the smaller ones that may lead to those."""
        gains: Counter[int] = Counter()
        for line in filter(self._is_strange, lines):
            own = self._found(line, line.verse)
            for shift in range(-MAX_SHIFT, MAX_SHIFT + 1):
                if 2 * (found := self._found(line, self._shifted(line.verse, shift))) > len(line.entries):
                    gains[shift] += found - own
        best = [shift for shift in sorted(gains, key=lambda shift: (-gains[shift], abs(shift))) if gains[shift] > 1]
        small = best[0] if best and abs(best[0]) < MAX_SHIFT // 2 else 0
        return {*best[:SHIFTS_TRIED], *range(min(small, 0), max(small, 0))}

    def renumbered(self, lines: Sequence[LocatedEntries]) -> Iterator[LocatedEntries]:
        """The lines in the text's numbering. A chapter that seems to differ is decoded with its two neighbours."""
        chapters = [list(own) for _, own in groupby(lines, lambda line: chapter_of(line.verse))]
        found = [self._shifts(own) if own[0].verse else set() for own in chapters]
        near = [set().union(*found[max(at - 1, 0) : at + 2]) for at in range(len(found))]
        paired = zip(chapters, near, strict=True)
        for differs, group in groupby(paired, lambda pair: bool(pair[1] and pair[0][0].verse)):
            run = [(line, shifts) for own, shifts in group for line in own]
            yield from self._decoded(run) if differs else (line for line, _ in run)

    def _decoded(self, run: Sequence[tuple[LocatedEntries, set[int]]]) -> Iterator[LocatedEntries]:
        entries = [(at, raw) for at, (line, _) in enumerate(run) for raw in line.entries]
        chain = [list(self._states(*run[at], at, raw)) for at, raw in entries]
        ranked = rank([[_State(0, 0, 0, -1, 0)], *chain], _step)[1:]
        lines = [list(own) for _, own in groupby(ranked, lambda own: own[0][1].line)]
        shifts = [0, *(own[end][0][1].shift for own in lines for end in (0, -1))]
        for at, ((line, _), own) in enumerate(zip(run, lines, strict=True)):
            before, first, last, after = (*shifts[2 * at : 2 * at + 4], shifts[-1])[:4]
            if first < last and before <= first and max(last, after) - before < MAX_JOINED:
                # The file's one verse is several of the text's, and its occurrence marks count through them all.
                start, stop = (self._shifted(line.verse, shift) for shift in (before, max(last, after)))
                why = "the file joins several verses as {}:{}".format(*chapter_and_verse(line.verse))
                yield LocatedEntries(start, stop or start, line.entries, why, Relocation.RENUMBERED)
                continue
            places = zip([(best[0][1].verse, _is_sure(best)) for best in own], line.entries, strict=True)
            for (verse, sure), group in groupby(places, itemgetter(0)):
                part = line._replace(entries=[raw for _, raw in group])
                if verse != line.verse:
                    part = self._moved(part, verse, "the file numbers {} otherwise", Relocation.RENUMBERED)
                yield part if sure else _unsure(part)

    def _states(self, line: LocatedEntries, shifts: set[int], at: int, raw: RawEntry) -> Iterator[_State]:
        places = {(0, line.verse), *((shift, self._shifted(line.verse, shift)) for shift in shifts)}
        for shift, verse in sorted(places):
            if verse:
                misfit = sum(self.misfit([raw], verse, verse + line.last_verse - line.verse))
                cost = misfit + costs.RENUMBERED * (verse != line.verse)
                yield _State(cost, shift, verse, at, line.verse)

    def _moved(self, line: LocatedEntries, verse: int, why: str, code: Relocation) -> LocatedEntries:
        stated, taken = ("{}:{}".format(*chapter_and_verse(own)) for own in (line.verse, verse))
        verses = bisect(self.verses, line.last_verse) - bisect(self.verses, line.verse)
        last_verse = self._shifted(verse, verses) or verse
        why = f"{why.format(stated)}; it is taken to be about {taken}"
        return LocatedEntries(verse, last_verse, line.entries, why, code)

    def _relocated(self, line: LocatedEntries, verses: Sequence[int], unnamed: Sequence[int]) -> LocatedEntries:
        """The line under the verse that it fits best, if it names none or fits that one well and its own much worse."""
        fits = {verse: sum(self.misfit(line.entries, verse, verse)) for verse in dict.fromkeys(verses)}
        ranked = sorted((fit + costs.SECOND_LINE * (verse not in unnamed), verse) for verse, fit in fits.items())
        (least, best), *others = ranked
        if line.verse:
            stated = self.misfit(line.entries, line.verse, line.verse)
            most = min(costs.NEAR * (len(stated) - 0.5), sum(stated) - costs.MOVING)
            if line.last_verse != line.verse or fits[best] > most:
                return line
            line = self._moved(line, best, "the location {} does not fit", Relocation.MISFIT)
        else:
            line = self._moved(line, best, "the line has no location", Relocation.NO_LOCATION)
        return _unsure(line) if others and others[0][0] - least < costs.CLEAR else line


def _step(one: _State, other: _State) -> float:
    if one.shift == other.shift:
        return costs.BACKWARDS * (other.verse < one.verse)
    cost = costs.SHIFT if chapter_of(one.stated) == chapter_of(other.stated) else costs.SHIFT_AT_A_CHAPTER
    if one.line == other.line:
        cost = costs.SHIFT_IN_A_LINE
    return cost + (costs.BACKWARDS if other.verse < one.verse else costs.SECOND_LINE * (other.verse == one.verse))


def _is_sure(ranked: Sequence[tuple[float, _State]]) -> bool:
    return all(margin >= costs.CLEAR or state.verse == ranked[0][1].verse for margin, state in ranked)


def _unsure(line: LocatedEntries) -> LocatedEntries:
    why = f"{line.relocated}, but" if line.relocated else "the verses seem to be numbered otherwise here, and"
    return line._replace(relocated=f"{why} another verse fits nearly as well", relocation=Relocation.UNSURE)
