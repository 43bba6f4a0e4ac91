"""Every apparatus but Kennicott's: anchoring it in its own notation, and storing it under its own sigla."""

import json
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from rek_graph.apparatus.anchor.book import Anchored, anchor_entries
from rek_graph.apparatus.anchor.decisions import decided_entries
from rek_graph.apparatus.footing import heeded_decisions
from rek_graph.apparatus.kennicott.sigla import Roll
from rek_graph.apparatus.source import unreached
from rek_graph.edition.collations import Mentioned, SourceBook, read_collations, store_collation
from rek_graph.edition.names import folded, read_joins
from rek_graph.edition.readings.classifying import Classifier
from rek_graph.edition.readings.lemmas import Citation, Entry, Kind, Lemma, Place, Reading, Trouble
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.review.decisions import Decision, Topic
from rek_graph.edition.sources import Silence, ensure_sources, ensure_witnesses, entry_key
from rek_graph.edition.witness import Extent
from rek_graph.errors import RekError
from rek_graph.model.books import alphabet_of
from rek_graph.model.text import Reference, text_between
from rek_graph.store.graph import Reader, Transaction

Standings = dict[str, Mentioned]

_NOT_CITED = "not cited"


class Notation(StrEnum):
    """How a collation is written. The content of the first is its entries, and that of the others their units."""

    KENNICOTT = "kennicott"
    COMMON = "common"
    TEI = "tei"


def of_entries(source: str, book: str, entries: Sequence[Entry]) -> SourceBook:
    """A collation in Kennicott's notation."""
    return SourceBook(source, book, Notation.KENNICOTT.value, content=json.dumps(entries, ensure_ascii=False))


def replace_collations(transaction: Transaction, collations: Sequence[SourceBook]) -> dict[str, Anchored]:
    """Anchor them under the decisions in force, and store each in place of its source's lemmas in its book."""
    from rek_graph.edition.readings.writing import pack, replace_lemmas  # slow to import

    references = read_references(transaction, {own.book for own in collations})
    decisions = heeded_decisions(transaction, references)
    joins, results = read_joins(transaction), {}
    for collation in collations:
        source, book = collation[:2]
        if book not in references:
            continue
        anchor = _kennicott if collation.notation == Notation.KENNICOTT else _units
        anchored, standings = anchor(transaction, collation, references[book], list(_own(decisions, source, book)))
        witnesses = {siglum: joins.get(folded(f"{source}:{siglum}"), f"{source}:{siglum}") for siglum in standings}
        if len(set(witnesses.values())) < len(witnesses):
            twice = [name for name, own in witnesses.items() if list(witnesses.values()).count(own) > 1]
            raise RekError(
                f"the catalogue makes one witness of {' and '.join(twice)} of {source}; join only one of them"
            )
        results[book] = anchored = _renamed(anchored, source, witnesses)
        ensure_sources(transaction, [source])
        ensure_witnesses(transaction, (witnesses[siglum] for siglum in standings))
        replace_lemmas(transaction, {book: pack(*anchored, Classifier(transaction, book))}, source=source)
        store_collation(transaction, collation, {witnesses[siglum]: own for siglum, own in standings.items()})
    return results


def recollate(transaction: Transaction, books: Sequence[str]) -> None:
    """Anchor these books' collations again, after a change of the text, the decisions or the catalogue's joins."""
    if stored := read_collations(transaction, book=list(books)):
        replace_collations(transaction, stored)


def delete_collations(transaction: Transaction, **where: object) -> None:
    """Remove those of some `source` or `book`, with their lemmas."""
    from rek_graph.edition.readings.writing import delete_lemmas  # slow to import

    for source, book in transaction.select("Collation", ["source", "book"], **where):
        delete_lemmas(transaction, [book], source)
    transaction.delete("Collation", **where)


def retyping_error(reader: Reader, source: str, book: str, entry: str) -> str | None:
    """Why a text cannot stand for one of a source's entries, or nothing if it can. None in Kennicott's notation."""
    from rek_graph.apparatus.common.parse import retyped
    from rek_graph.apparatus.units.unit import SourceUnits, Unit

    for collation in read_collations(reader, source=source, book=book):
        if collation.notation != Notation.KENNICOTT:
            return retyped(SourceUnits.from_json(collation.content), alphabet_of(book))(
                Unit(0, 0, "", "", 0), entry
            ).error
    return None


def _own(decisions: Sequence[Decision], source: str, book: str) -> Iterator[Decision]:
    """The decisions on a book's words and on one source's entries, which they then name as those are printed."""
    opening = entry_key(source, "")
    for decision in decisions:
        if decision.scope == book and decision.topic is Topic.REFERENCE:
            yield decision
        elif decision.scope == book and decision.about.startswith(opening):
            yield decision._replace(about=decision.about.removeprefix(opening))


def _kennicott(
    _: Reader, collation: SourceBook, reference: Reference, decisions: Sequence[Decision]
) -> tuple[Anchored, Standings]:
    entries = list(map(Entry._make, json.loads(collation.content)))
    roll = Roll(lambda: [entry.printed for entry in entries], kennicott=False)
    lemmas, problems = anchor_entries(entries, reference, decisions, roll)
    sigla = sorted({cited.siglum for lemma in lemmas for own in lemma.readings for cited in own.citations})
    full = collation.silence == Silence.AGREEMENT
    last = max(entry.last_verse for entry in entries)
    extent = Extent(False, dict.fromkeys(unreached(reference, entries[0].verse, last), True))
    # Where its own text differs from the reference text, that puts its own silent witnesses in doubt, and no others.
    named = {lemma.id: lemma for lemma in lemmas}
    differing = dict.fromkeys((own.lemma, own.start, own.stop) for own in problems if own.trouble is Trouble.REFERENCE)
    for name, start, stop in differing if full else ():
        named[name] = _doubting_silence(named[name], start, stop, sigla, text_between(reference, start, stop))
    problems = [
        own._replace(trouble=Trouble.AMBIGUOUS) if own.trouble is Trouble.REFERENCE else own for own in problems
    ]
    return Anchored(list(named.values()), problems), {siglum: Mentioned(siglum, full, extent) for siglum in sigla}


def _doubting_silence(lemma: Lemma, start: int, stop: int, sigla: Sequence[str], words: str) -> Lemma:
    """The lemma with one more reading, by which the witnesses that it does not cite are unsure of these words."""
    stated = (own for own in lemma.readings if own.printed != _NOT_CITED)
    cited = {one.siglum for own in stated for one in own.citations if one.place is Place.TEXT}
    silent = tuple(Citation(siglum) for siglum in sigla if siglum not in cited)
    name = f"{lemma.id}.{len(lemma.readings) + 1}"
    doubt = Reading(name, start, stop, Kind.UNRESOLVED, "", _NOT_CITED, silent, replaces=words)
    return lemma._replace(readings=(*lemma.readings, doubt))


def _units(
    reader: Reader, collation: SourceBook, reference: Reference, decisions: Sequence[Decision]
) -> tuple[Anchored, Standings]:
    from rek_graph.apparatus.common.parse import retyped
    from rek_graph.apparatus.units.book import anchor_units
    from rek_graph.apparatus.units.unit import SourceUnits
    from rek_graph.apparatus.units.words import SignedWords

    apparatus, alphabet = SourceUnits.from_json(collation.content), alphabet_of(collation.book)
    rows = () if apparatus.text else reader.select("Token", ["position", "pointed", "punctuation"], book=collation.book)
    written = {at: word + (signs or "") for at, word, signs in rows}
    text = SignedWords(reference, alphabet, {at: word for at, word in written.items() if not word.isalpha()})
    silence = Silence(collation.silence) if collation.silence else None
    anchored, collated, extents = anchor_units(
        apparatus, text, silence, decided_entries(decisions), retyped(apparatus, alphabet)
    )
    return anchored, {siglum: Mentioned(siglum, siglum in collated, extent) for siglum, extent in extents.items()}


def _renamed(anchored: Anchored, source: str, witnesses: Mapping[str, str]) -> Anchored:
    """The same with the source in each id, as in `Ruth.1.1#deRossi:2`, and with the witnesses' ids for its sigla."""

    def own(name: str) -> str:
        return name.replace("#", f"#{source}:", 1)

    def renamed(lemma: Lemma) -> Lemma:
        readings = (
            one._replace(id=own(one.id), citations=tuple(c._replace(siglum=witnesses[c.siglum]) for c in one.citations))
            for one in lemma.readings
        )
        return lemma._replace(id=own(lemma.id), source=source, readings=tuple(readings))

    return Anchored(
        list(map(renamed, anchored.lemmas)), [one._replace(lemma=own(one.lemma)) for one in anchored.problems]
    )
