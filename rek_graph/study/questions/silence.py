"""Why a question has no rows. That there are none is one reason; that nothing is known there is quite another."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import chain
from typing import Any

from rek_graph.model.passage import Passage
from rek_graph.store import schema
from rek_graph.store.graph import Reader
from rek_graph.store.syntax import pieces
from rek_graph.study.questions.parameters import WHOLE_BIBLE
from rek_graph.study.questions.question import Question

NONE = "There are none."

_OF_THE_APPARATUS = {"Lemma", "Reading", "Testimony", "Mark", "ATTESTS", "COLLATED_IN"}
# What a query may name, the label that it then depends on, and what to say if no node has that.
_NEEDS = (
    ({"Book", "Verse", "Token"}, "Book", "No text is loaded; `rek load text` loads one."),
    (_OF_THE_APPARATUS, "Lemma", "No apparatus is loaded; `rek load apparatus` loads one."),
    ({"Mention", "Entity"}, "Mention", "No entities are loaded; `rek load entities` loads them."),
    ({"Page", "Line"}, "Line", "No pages are loaded; `rek load htr` loads them, and `rek align` aligns them."),
)


def why_empty(reader: Reader, asked: Question, values: Mapping[str, Any]) -> str:
    """The first reason that holds."""
    passage: Passage = next(iter(asked.of_type("passage", values)), WHOLE_BIBLE)
    book = passage.book or next(iter(asked.of_type("book", values)), "")
    sigla = chain(asked.of_type("witness", values), *asked.of_type("witnesses", values))
    limit = "The limit is 0." if values.get("limit") == 0 else ""
    return _missing(reader, asked.cypher) or limit or next(_unknown(reader, asked.cypher, sigla, passage, book), NONE)


def why_no_rows(reader: Reader, cypher: str) -> str:
    """The same for bare Cypher, whose witnesses are the sigla that it quotes."""
    witnesses = {siglum for (siglum,) in reader.select("Witness", ["id"])}
    quoted = (piece.text[1:-1] for piece in pieces(cypher) if piece.kind == "string")
    sigla = (text for text in quoted if text in witnesses)
    return _missing(reader, cypher) or next(_unknown(reader, cypher, sigla, WHOLE_BIBLE, ""), NONE)


def _missing(reader: Reader, cypher: str) -> str:
    """What the query names that no graph has, or that this one lacks; or nothing."""
    named, declared = _labels(cypher), schema.nodes() | schema.relationships()
    for name, kind in named.items():
        if name not in declared:
            hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, declared, 1))
            return f"rek-graph has no such {kind} as {name}.{hint}"
    for names, label, sentence in _NEEDS:
        if names & named.keys() and not reader.run(f"MATCH (n:{label}{reader.OURS}) RETURN 1 LIMIT 1", {}).rows:
            return sentence
    return ""


def _labels(cypher: str) -> dict[str, str]:
    """The names after the colons of patterns, each a `label` or a `type` of relationship."""
    texts = [piece.text for piece in pieces(cypher)]
    return {
        name.strip("`"): "label" if "(" in (first, second) and second != "[" else "type"
        for first, second, colon, name in zip(texts, texts[1:], texts[2:], texts[3:], strict=False)
        if colon == ":" and (second in ("(", "[") or first in ("(", "[")) and name.strip("`").isidentifier()
    }


def _unknown(reader: Reader, cypher: str, sigla: Iterable[str], passage: Passage, book: str) -> Iterator[str]:
    here, named = "in this passage" if book else "in the loaded books", _labels(cypher).keys()
    found = reader.select("Verse", ["position", "id", "book", "known"], **{"book": book} if book else {})
    verses = {verse: (its_book, known) for at, verse, its_book, known in found if passage.holds(at)}
    if named & _OF_THE_APPARATUS:
        if not any(known for _, known in verses.values()):
            yield f"No witness is collated or cited {here}, so nothing is known."
        for siglum in sigla:
            ends = {end for (end,) in reader.traverse("collated-and-lacking", siglum=siglum)}
            collated = sum(its_book in ends and verse not in ends for verse, (its_book, _) in verses.items())
            if not collated:
                yield f"Witness {siglum} is not collated {here}, so its silence says nothing."
            elif collated < len(verses):
                yield f"There are none in the {collated:,} of {len(verses):,} verses where {siglum} is collated."
    if "Mention" in named:
        spans = reader.select("Sentence", ["position", "last_verse"], **{"book": book} if book else {})
        if not any(first < passage.stop and last >= passage.start for first, last in spans):
            yield f"No entities are annotated {here}."
    words = {piece.text for piece in pieces(cypher)}
    for field in words & {"script", "century"} if "Witness" in named else ():
        if all(value is None for (value,) in reader.select("Witness", [field])):
            yield f"No witness has a {field}; `rek load witnesses` loads a catalogue."
