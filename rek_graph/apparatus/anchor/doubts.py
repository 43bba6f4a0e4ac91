"""Putting in doubt just those words and witnesses on which two nearly equal accounts of an entry disagree.

A reading that is applied becomes `suspect`. One that is not applied casts a shadow: an unresolved reading, so that its
witnesses' words are doubtful there too.
"""

from collections.abc import Iterable, Sequence

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.edition.readings.lemmas import Citation, Kind, Reading


def claim_of(reading: Reading) -> object:
    """What a reading says of its witnesses. Two accounts that make the same claims are one."""
    return reading.start, reading.stop, reading.kind is Kind.UNRESOLVED, reading.text, reading.citations


def suspected(reading: Reading) -> Reading:
    """The reading with its words in doubt."""
    return reading._replace(suspect=reading.kind is not Kind.UNRESOLVED)


def against(applied: Sequence[Reading], rival: Sequence[Reading]) -> tuple[list[Reading], list[Reading]]:
    """The applied readings with those suspected that the rival account does not make, and the shadows of its own."""
    claims = set(map(claim_of, rival))
    shadows = [
        _shadow(other, other.citations)
        for other in rival
        if not any(
            own.citations == other.citations and own.start <= other.start and other.stop <= own.stop for own in applied
        )
    ]
    return [own if claim_of(own) in claims else suspected(own) for own in applied], shadows


def _shadow(reading: Reading, citations: tuple[Citation, ...]) -> Reading:
    return reading._replace(id="", kind=Kind.UNRESOLVED, text="", citations=citations, before="", suspect=False)


def without_impossible(readings: Sequence[Reading], faults: Iterable[Fault]) -> list[Reading]:
    """The readings without the sigla that no witness has, and without any reading that had no others."""
    names = {fault.sigla[0] for fault in faults if fault.code is Code.NO_SUCH_SIGLUM and fault.sigla}
    kept = (_cited_for(reading, names, among=False) for reading in readings)
    return [reading for reading in kept if reading.citations] if names else list(readings)


def doubt_sigla(readings: Sequence[Reading], faults: Iterable[Fault]) -> list[Reading]:
    """A siglum that may be mistyped gets a suspect copy of its reading, and those that may be meant get its shadow."""
    unsure = {fault.sigla[0]: fault.sigla[1:] for fault in faults if fault.sigla}
    kept, copies = [], []
    for reading in readings:
        apart, rest = (_cited_for(reading, unsure.keys(), among=among) for among in (True, False))
        kept.append(rest if rest.citations else suspected(reading))
        if apart.citations and rest.citations:
            copies.append(suspected(apart))
        if rivals := [cited._replace(siglum=name) for cited in apart.citations for name in unsure[cited.siglum]]:
            copies.append(_shadow(reading, tuple(dict.fromkeys(rivals))))
    return kept + copies


def _cited_for(reading: Reading, names: Iterable[str], *, among: bool) -> Reading:
    return reading._replace(citations=tuple(cited for cited in reading.citations if (cited.siglum in names) == among))
