"""Where two sources report one witness: whether they say the same, and what becomes of their citations if not."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Hand, Kind, Place, entry_of
from rek_graph.edition.sources import KENNICOTT
from rek_graph.edition.testimony.changes import DISPUTED, WORDLESS, Change, Cited, Stretch, stretches
from rek_graph.edition.testimony.overlaps import resolve
from rek_graph.edition.witness import Evidence, Extent
from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import book_of, verse_of
from rek_graph.model.text import Reference

ExtentsBySource = Mapping[str, Extent | None]
"""The sources that report a witness in a book, each with the extent in which its silence means agreement."""


class Dispute(NamedTuple):
    """The sources give a witness these different words, by source, where it is cited for a reading."""

    witness: str
    change: Change
    wordings: tuple[tuple[str, str], ...]


def weigh(
    reference: Reference, cited: Sequence[Cited], shared: Mapping[str, ExtentsBySource], accepted: Container[str]
) -> tuple[list[Cited], list[Dispute]]:
    """A book's sorted citations, once the sources of the `shared` witnesses are compared.

    Where they agree, one speaks for all. Where they differ, every citation is doubtful, unless a person has `accepted`
    the entries of one side alone.
    """
    own: dict[str, dict[Change, str]] = defaultdict(dict)
    for change, source, sigla in cited:
        for witness in shared.keys() & sigla if change.place is Place.TEXT else ():
            if source in shared[witness]:
                own[witness][change] = source
    dropped: dict[Change, set[str]] = defaultdict(set)
    disputes = []
    for witness, sources in sorted(own.items()):
        for stretch in stretches(change for change in sources if change.kind not in WORDLESS or change.agrees):
            said = _said(stretch, sources, shared[witness])
            favoured = [name for name, own in said.items() if any(entry_of(c.id) in accepted for c in own)]
            rivals = _differing(reference, stretch, {name: said[name] for name in favoured} or said)
            speaker = next(name for name in (*favoured, *said) if said[name])
            for change in stretch.changes:
                if rivals:
                    disputes.append(Dispute(witness, change, rivals))
                if rivals or sources[change] != speaker:
                    dropped[change].add(witness)
    return list(_revised(cited, dropped, disputes)), disputes


def _said(stretch: Stretch, sources: Mapping[Change, str], extents: ExtentsBySource) -> dict[str, tuple[Change, ...]]:
    """The changes of each source that speaks of a stretch, if only by its silence. Kennicott comes first."""
    said = {}
    for name in sorted(extents, key=lambda name: (name != KENNICOTT, name)):
        changes = tuple(change for change in stretch.changes if sources[change] == name)
        unresolved = (change for change in sources if change.kind is Kind.UNRESOLVED and sources[change] == name)
        unsure = any(change.start < stretch.stop and stretch.start < change.stop for change in unresolved)
        extent = extents[name]
        if changes or (extent and verse_of(stretch.start) not in extent.lacks and not unsure):
            said[name] = changes
    return said


def _differing(
    reference: Reference, stretch: Stretch, said: Mapping[str, tuple[Change, ...]]
) -> tuple[tuple[str, str], ...]:
    """Each source's words, in the first hand for which two that know them differ."""
    key = alphabet_of(book_of(stretch.start)).key
    for hand in (Hand.PRESENT, Hand.FIRST) if len(said) > 1 else ():
        texts = {}
        for name, changes in said.items():
            words = resolve(reference, stretch._replace(changes=changes), hand).words
            if all(word.evidence is not Evidence.UNKNOWN for word in words):
                texts[name] = [word.text for word in words]
        if len({tuple(map(key, words)) for words in texts.values()}) > 1:
            return tuple((name, " ".join(words)) for name, words in texts.items())
    return ()


def _revised(
    cited: Sequence[Cited], dropped: Mapping[Change, set[str]], disputes: Sequence[Dispute]
) -> Iterator[Cited]:
    doubted = defaultdict(list)
    for dispute in disputes:
        doubted[dispute.change].append(dispute.witness)
    for one in cited:
        if one.change not in dropped:
            yield one
            continue
        if rest := [witness for witness in one.sigla if witness not in dropped[one.change]]:
            yield one._replace(sigla=rest)
        if one.change in doubted:
            change = one.change._replace(suspect=True, note=one.change.note or DISPUTED)
            yield Cited(change, one.source, doubted[one.change])
