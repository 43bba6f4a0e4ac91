"""An invented apparatus of a shortened text, small enough to count by hand.

901, 902 and 1000 are collated in all of Ruth (20 words), 903 lacks 2:2 (15 words), and 904 lacks chapter 2 (10 words).
905 is only cited. 1000 comes from a full transcription, so it has lemmas of its own. Obadiah has no apparatus.
"""

from rek_graph.edition.readings.lemmas import (
    Certainty,
    Citation,
    EntryState,
    Hand,
    Kind,
    Lemma,
    Place,
    Problem,
    Reading,
    Trouble,
)
from rek_graph.edition.readings.writing import store_lemmas
from rek_graph.edition.reference.writing import pack_book, store_books
from rek_graph.edition.sources import KENNICOTT, transcription_of
from rek_graph.edition.upkeep import restate
from rek_graph.edition.witness import Extent
from rek_graph.model.positions import position_of, verse_of
from rek_graph.model.text import Book, Token

TEXT = {
    "Obad.1.1": "חזון עבדיה",
    "Ruth.1.1": "ויהי בימי שפט השפטים ויהי רעב",
    "Ruth.1.2": "ושם האיש ושם אשתו",
    "Ruth.2.1": "ולנעמי מידע לאישה איש גבור",
    "Ruth.2.2": "ותאמר רות אלכה נא השדה",
    "Lam.1.1": "איכה ישבה",
    "Lam.1.2": "בכו תבכה",
}
QERE = {"מידע": "מוֹדַע", "אלכה": "אֵלֵךְ"}

# The first word, the number of words, the kind, the reading, and its witnesses.
PRINTED = [
    ("Ruth.1.1.2", 4, "omission", "", "904"),
    ("Ruth.1.1.3", 1, "vowel-letter", "שפוט", "901 902 903:primo 904:margin 905"),
    ("Ruth.1.1.6", 1, "substitution", "רעד", "901 902:nunc"),
    ("Ruth.1.1.6", 1, "omission", "", "903"),
    ("Ruth.1.2.2", 1, "prefix", "איש", "L"),
    ("Ruth.1.2.4", 1, "unresolved", "", "902"),
    ("Ruth.2.1.2", 1, "substitution", "מודע", "901 903 904 905:qere"),
    ("Ruth.2.1.4", 2, "transposition", "גבור איש", "902:videtur"),
    ("Ruth.2.2.1", 1, "note", "ותאמר", "902"),
    ("Ruth.2.2.1", 1, "substitution", "ויאמר", "905"),
    ("Ruth.2.2.2", 1, "addition", "רות המואביה", "901"),
    ("Ruth.2.2.4", 1, "substitution", "לא", "902:primo"),
    ("Ruth.2.2.4", 1, "substitution", "נה", "902"),
    ("Ruth.2.2.5", 1, "erasure", "השדה", "901:nunc"),
    ("Lam.1.1.2", 1, "substitution", "ישבת", "905"),
]
TRANSCRIBED = [
    ("Ruth.1.1.3", 1, "vowel-letter", "שפוט", "1000"),
    ("Ruth.1.2.2", 1, "prefix", "איש", "1000"),
    ("Ruth.2.2.2", 1, "addition", "רות המואביה", "1000"),
]
MARKS = {
    "": {},
    "primo": {"hand": Hand.FIRST},
    "nunc": {"hand": Hand.PRESENT},
    "videtur": {"certainty": Certainty.DOUBTFUL},
    "margin": {"place": Place.MARGIN},
    "qere": {"place": Place.QERE},
}
CATALOGUE = {"901": ("Ashkenazic", 13), "902": ("Ashkenazic", 14), "903": ("Sephardic", 13), "905": ("Italian", 15)}
# Page, status, stale, edits and length.
LINES = [
    ("2", "accepted", False, 1, 20),
    ("2", "accepted", False, 0, 30),
    ("2", "review", False, 9, 30),
    ("2", "unplaced", False, 0, 0),
    ("10", None, None, None, None),
    ("10", "review", True, 0, 0),
]


def lemmas(entries, origin):
    places = {}
    for word, length, *reading in entries:
        places.setdefault((word, length), []).append(reading)
    for number, ((word, length), variants) in enumerate(places.items()):
        start, name = position_of(word), f"{word}#{origin}"
        words = " ".join(TEXT[word.rpartition(".")[0]].split()[start % 1000 - 1 :][:length])
        readings = tuple(
            Reading(f"{name}.{at}", start, start + length, Kind(kind), text, text, citations(sigla), replaces=words)
            for at, (kind, text, sigla) in enumerate(variants)
        )
        place = (verse_of(start), verse_of(start), "", False, "invented", 1, EntryState.ANCHORED, start, start + length)
        yield Lemma(name, number, *place, words, readings, source=transcription_of(origin) if origin else KENNICOTT)


def citations(sigla):
    return tuple(Citation(name, **MARKS[mark]) for name, _, mark in (word.partition(":") for word in sigla.split()))


def settle(transaction):
    lacks = {"901": [], "902": [], "903": ["Ruth.2.2"], "904": ["Ruth.2.1", "Ruth.2.2"], "1000": []}
    extents = {
        (name, "Ruth"): Extent(False, dict.fromkeys(map(position_of, verses), False), transcribed=name == "1000")
        for name, verses in lacks.items()
    }
    restate(transaction, ["Obad", "Ruth", "Lam"], given=extents)


def store(transaction):
    books = {}
    for verse, text in TEXT.items():
        tokens = [Token(word, qere=QERE.get(word, "")) for word in text.split()]
        books.setdefault(verse.partition(".")[0], {})[position_of(verse)] = tokens
    store_books(transaction, [pack_book(Book(book, "invented", "invented", verses)) for book, verses in books.items()])
    at = position_of("Ruth.2.2.1")
    other_base = Problem("Ruth.2.2.1#", Trouble.REFERENCE, False, "Kennicott's text differs", at, at + 1)
    store_lemmas(transaction, [*lemmas(PRINTED, ""), *lemmas(TRANSCRIBED, "1000")], [other_base])
    settle(transaction)
    transaction.update("Witness", [{"id": name, "script": s, "century": c} for name, (s, c) in CATALOGUE.items()])
    transaction.ensure("Page", ["901/2", "901/10"])
    transaction.link("HAS_PAGE", [{"from": "901", "to": page} for page in ("901/2", "901/10")])
    fields = ("page", "status", "stale", "edits", "length")
    lines = [
        {"id": str(at), "witness": "901", "engine": "htr"} | dict(zip(fields, line, strict=True))
        for at, line in enumerate(LINES)
    ]
    transaction.create("Line", lines)
    transaction.link("HAS_LINE", [{"from": f"901/{line['page']}", "to": line["id"]} for line in lines])
