"""What the site's scripts show and search, packed so that it grows with the variants and not with the witnesses."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from rek_graph.edition.selection import Chosen
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.explanation import silence
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, verse_id
from rek_graph.publish.html.typography import cited
from rek_graph.publish.site.packing import Pieces
from rek_graph.store.graph import Reader
from rek_graph.study.chapters import BothHands, both_hands
from rek_graph.study.search.finding import added_towards, searchable
from rek_graph.study.search.patterns import letter_rules, search_key


def witness_texts(
    books: Sequence[WitnessBook],
    orders: Iterable[Sequence[int]],
    verses: Sequence[int],
    remarks: Mapping[str, str],
    render: Callable[[list[BothHands]], str],
) -> dict[str, object]:
    """Each wording of each verse, and each order of the verses, with the numbers of the witnesses that have it."""
    lines, numbers = Pieces(), Pieces.of(range(len(books)))
    wordings = []
    for verse in verses:
        alike = _grouped(_grounds(book, verse) for book in books).values()
        shown = ((render([both_hands(books[those[0]], verse, remarks)]), those) for those in alike)
        wordings.append([(lines.packed_lines(html), numbers.packed(those)) for html, those in shown])
    places = Pieces.of(verses)
    ordered = _grouped(tuple(filter(places.__contains__, order)) for order in orders)
    packed = [(places.packed(order), numbers.packed(those)) for order, those in ordered.items()]
    return {"lines": list(lines), "verses": wordings, "orders": packed}


def _grounds(book: WitnessBook, verse: int) -> Hashable:
    """All that a witness's verse depends on, so that it is rebuilt once for those in which that is the same."""
    changes = tuple(book.cited.get(verse, ()))
    if book.paged or any(own.start < verse or own.stop > verse + STEP for own in changes):
        return book.siglum
    return book.knows(verse) and (changes, silence(book, verse), book.transcribed)


def _grouped(keys: Iterable[Any]) -> dict[Any, list[int]]:
    groups = defaultdict(list)
    for number, key in enumerate(keys):
        groups[key].append(number)
    return groups


def search_index(reader: Reader, chosen: Chosen, passage: Passage) -> dict[str, object]:
    """What `search.js` works from. Sets of witnesses are written in hexadecimal."""
    words, sets, verses = Pieces(), Pieces(), []
    for verse, wordings, collated, known, unsure in searchable(reader, chosen, passage):
        texts = [
            words.packed(
                (one[0], one[1] - verse, int(one[2]), *(at - verse for at in added_towards(one, own, wordings[0][0])))
                for one in own
            )
            for own, _ in wordings
        ]
        evidence = [those for _, those in wordings], [collated], known, unsure
        verses.append((verse_id(verse), cited(verse_id(verse)), texts, *map(sets.packed, evidence)))
    keyed = [(search_key(word[0]), *word) for word in words]
    return {"sigla": chosen.witnesses, "words": keyed, "sets": list(map(hex, sets)), "verses": verses, **letter_rules()}
