"""Entities and their mentions in the graph."""

from collections.abc import Iterable, Iterator, Sequence

from rek_graph.entities.annotation import TREEBANK, Entity, EntityType, Fit, Mention, Reach
from rek_graph.model.books import BOOKS
from rek_graph.model.positions import END, book_of, token_id, verse_id
from rek_graph.store.graph import Reader, Row, Transaction


def read_mentions(
    reader: Reader, books: Sequence[str] = BOOKS, start: int = 0, stop: int = END, annotation: str = TREEBANK
) -> list[Mention]:
    """The mentions that begin between two positions, each before those nested in it. An unmapped one has no tokens."""
    rows = reader.traverse("mentions", books=list(books), annotation=annotation, start=start, stop=stop)
    return sorted(map(_mention, rows), key=lambda mention: mention.order)


def read_entities(reader: Reader, annotation: str) -> dict[str, Entity]:
    """An annotation's entities, by id."""
    rows = reader.select("Entity", ["key", "type", "name"], annotation=annotation)
    return {key: Entity(key, EntityType(kind), name) for key, kind, name in sorted(map(tuple, rows))}


def store_entities(transaction: Transaction, annotation: str, entities: Iterable[Entity]) -> None:
    """Add entities, or change those with the same ids. An entity keeps its name unless it is given another."""
    known, given = read_entities(transaction, annotation), sorted(set(entities))
    transaction.create("Entity", (_entity_row(annotation, entity) for entity in given if entity.id not in known))
    changed = (entity._replace(name=entity.name or known[entity.id].name) for entity in given if entity.id in known)
    transaction.update("Entity", (_entity_row(annotation, new) for new in changed if new != known[new.id]))


def store_mentions(transaction: Transaction, annotation: str, mentions: Sequence[Mention]) -> None:
    """Add mentions that are not in the graph, and their entities."""
    store_entities(transaction, annotation, (mention.entity for mention in mentions))
    named = [(_mention_id(annotation, mention), mention) for mention in mentions]
    transaction.create("Mention", (_mention_row(name, annotation, mention) for name, mention in named))
    transaction.link("REFERS_TO", ({"from": name, "to": f"{m.entity.id}@{annotation}"} for name, m in named))
    transaction.link("SPANS", (row for name, mention in named for row in _span_rows(name, mention.extent)))


def delete_mentions(transaction: Transaction, annotation: str, mentions: Sequence[Mention]) -> None:
    """Remove mentions, leaving their entities."""
    if mentions:
        transaction.delete("Mention", id=[_mention_id(annotation, mention) for mention in mentions])


def delete_unmentioned(transaction: Transaction) -> None:
    """Remove the entities that have no mention."""
    if unmentioned := [entity for (entity,) in transaction.traverse("unmentioned-entities")]:
        transaction.delete("Entity", id=unmentioned)


def _mention(row: Row) -> Mention:
    key, kind, name, sentence, words, head, form, category, attributes, fit, tokens, before, after, text = row
    extent = Reach(Fit(fit), tuple(tokens or ()), before, after, text)
    return Mention(
        Entity(key, EntityType(kind), name), sentence, tuple(words), head, form, category, attributes, extent
    )


def _mention_id(annotation: str, mention: Mention) -> str:
    first, last = mention.words[0], mention.words[-1]
    words = f"{first}-{last}" if len(mention.words) == last - first + 1 else ",".join(map(str, mention.words))
    return f"{token_id(mention.sentence)}/{words}/{mention.entity.id}@{annotation}"


def _entity_row(annotation: str, entity: Entity) -> dict[str, object]:
    return {
        "id": f"{entity.id}@{annotation}",
        "annotation": annotation,
        "key": entity.id,
        "type": entity.type.value,
        "name": entity.name,
    }


def _mention_row(name: str, annotation: str, mention: Mention) -> dict[str, object]:
    extent, start = mention.extent, mention.start
    return {
        "id": name,
        "annotation": annotation,
        "book": book_of(start),
        "verse": verse_id(start),
        "sentence": mention.sentence,
        "words": list(mention.words),
        "head": mention.head,
        "form": mention.form,
        "category": mention.category,
        "attributes": mention.attributes,
        "start": start,
        **extent._asdict(),
        "fit": extent.fit.value,
        "tokens": list(extent.tokens),
    }


def _span_rows(name: str, extent: Reach) -> Iterator[dict[str, object]]:
    for at, letters in zip(extent.tokens, extent.text.split(), strict=True):
        yield {
            "from": name,
            "to": token_id(at),
            "letters": letters,
            "from_start": at != extent.tokens[0] or not extent.letters_before,
            "to_end": at != extent.tokens[-1] or not extent.letters_after,
        }
