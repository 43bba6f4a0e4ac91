"""How an edition is worded: its text, entries and front matter as phrases, which a writer only has to set."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Hand, Kind, Place
from rek_graph.edition.witness import Description
from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import chapter_and_verse, position_of, verse_of
from rek_graph.publish.critical.model import (
    Alternative,
    ApparatusEntry,
    CriticalEdition,
    EditedVerse,
    ListedWitness,
    PrintedWord,
    Support,
)
from rek_graph.publish.direction import runs_from_the_right


class Phrase(NamedTuple):
    """Text in one `style`: plain, `term` (italic), `mark` (raised), or the id of an alphabet.

    Phrases follow one another from left to right, with their own spaces. One in an alphabet keeps its direction inside.
    """

    text: str
    style: str = ""


OMITTED = "°"
LONG_LEMMA = 4
"""A lemma of more words is given by its two ends."""
BRACKET, _SPACE = Phrase("\u00a0] "), Phrase(" ")
_WORDLESS = {Kind.UNRESOLVED: "incert.", Kind.DAMAGE: "mutil.", Kind.ERASURE: "ras.", Kind.INSERTION: "add. quaedam"}
_HANDS = {Hand.BOTH: "", Hand.FIRST: "*", Hand.PRESENT: "c"}
_PLACES = {Place.TEXT: "", Place.MARGIN: "mg", Place.QERE: "q"}
_LETTERS = {"hebrew": "\u0590-\u05ff\ufb1d-\ufb4f", "syriac": "\u0700-\u074f"}
_RIGHT_TO_LEFT = re.compile("|".join(f"(?P<{name}>[{own}]+(?:[ '\"*.,-]+[{own}]+)*)" for name, own in _LETTERS.items()))
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")

KEY = (
    ("]", "ends the lemma. A colon divides its readings, and a bar the entries"),
    ("1°, 2°", "which occurrence of the lemma in the verse is meant"),
    ("…", "and all the words between"),
    ("*", "in a word, a lost letter"),
    ("om., +, pr., bis", "omits the lemma, adds after it, puts before it, has it twice"),
    ("(3–4), ord.", "a lemma that spans these verses; has the verses in this order"),
    ("18*", "the first hand. Unless it is cited again, it is taken to have been corrected to the reference text"),
    ("18^c", "as corrected. Unless it is cited again, the first hand is unknown; ^(c) if the correction is inferred"),
    ("18^?", "doubtful, in the source or in its transcription"),
    ("18^mg, 18^q", "in the margin; as qere"),
    ("(+12)", "and so many more witnesses, with the same mark"),
    ("lac.", "wanting or not collated in this verse, so that their silence means nothing"),
    ("mutil., incert.", "the words are lost or damaged; the witness is cited, but its words cannot be told"),
    (
        "ras., add. quaedam",
        "on or beside an erasure, so the first hand is unsure; adds words that the source does not give",
    ),
    ("aliter punct.", "the same letters with other points"),
    ("al.", "have another reading here, which was not selected"),
    ("non lect.", "an entry of the source that could not be read, so any witness may differ"),
    ("Coll.", "the text that the source collated with differs (fort.: perhaps so); silence does not support the lemma"),
    ("Ref. dub.", "corrections of the reference text contradict each other, so silence does not support the lemma"),
    ("Ref., Q, ed.", "the reference text; its qere; the editor's choice, which none of these witnesses has"),
    (
        f"⟨ ⟩, conj., {OMITTED}",
        "the editor's conjecture, in the text and in the apparatus; words that the editor omits",
    ),
)
"""Each sign and its meaning. What follows `^` is raised."""


def prose(text: str, style: str = "") -> list[Phrase]:
    """Anybody's text on one line, with each stretch that runs from right to left set apart."""
    text, phrases, at = _UNPRINTABLE.sub(" ", text), list[Phrase](), 0
    for match in _RIGHT_TO_LEFT.finditer(text):
        phrases += Phrase(text[at : match.start()], style), Phrase(match[0], match.lastgroup or "")
        at = match.end()
    return [one for one in (*phrases, Phrase(text[at:], style)) if one.text]


def authored(text: str, style: str = "") -> list[Phrase]:
    """A note or a title. One that is written in Hebrew is a single phrase, or its parts would stand in reverse."""
    if runs_from_the_right(text) and (match := _RIGHT_TO_LEFT.search(text)):
        return [Phrase(_UNPRINTABLE.sub(" ", text), match.lastgroup or "")]
    return prose(text, style)


def key() -> list[tuple[list[Phrase], list[Phrase]]]:
    """The key to the signs."""

    def raised(text: str) -> list[Phrase]:
        return [Phrase(part, "mark" * (at % 2)) for at, part in enumerate(re.split(r"\^([^\s,]+)", text)) if part]

    return [(raised(sign), raised(meaning)) for sign, meaning in KEY]


def front_matter(edition: CriticalEdition) -> list[tuple[str, list[tuple[list[Phrase], list[Phrase]]]]]:
    """Each section's heading and rows. A row is a sign and its meaning, or else a paragraph with no sign."""
    whole = edition._replace(groups={}, max_sigla=0)
    alike: dict[object, list[ListedWitness]] = defaultdict(list)
    for one in edition.witnesses:  # those that the catalogue does not describe share a row
        alike[one.extent if described(one) == described(ListedWitness(Description(""), one.extent)) else one].append(
            one
        )
    listed = [
        (sigla(whole, [Support(own[0].description.siglum)]), described(own[0])) for own in alike.values() if not own[1:]
    ]
    for own in (own for own in alike.values() if own[1:]):
        names = sigla(whole, (Support(one.description.siglum) for one in own))
        listed.append(([Phrase("—")], [*names, Phrase(". "), *described(own[0])]))
    sections: dict[str, list[tuple[list[Phrase], list[Phrase]]]] = {
        "This edition": [([], prose(paragraph)) for paragraph in edition.statement],
        "Signs": key(),
        "Groups": [(prose(name, "term"), sigla(whole, map(Support, own))) for name, own in edition.groups.items()],
        "Witnesses": listed,
        "Sources": [([], prose(paragraph)) for paragraph in edition.credits],
    }
    return [section for section in sections.items() if section[1]]


def described(witness: ListedWitness) -> list[Phrase]:
    """What the catalogue says of a witness, and how far it is known."""
    own = witness.description
    place = ", ".join(filter(None, (own.settlement, own.repository, own.shelfmark)))
    what = ", ".join(
        filter(None, (own.type, own.script, own.date or (f"century {own.century}" if own.century else "")))
    )
    parts = (f"{part[0].upper()}{part[1:].removesuffix('.')}." for part in (place, what, witness.extent) if part)
    return prose(" ".join(parts))


def printed_words(verse: EditedVerse) -> list[str]:
    """A verse's words, each with its brackets and with the space or maqaf after it."""
    parts = []
    for conjecture, run in groupby(verse.words, lambda word: word.conjecture):
        words = list(run)
        for at, word in enumerate(words):
            opening, closing = "⟨" * (conjecture and at == 0), "⟩" * (conjecture and at == len(words) - 1)
            after = re.sub(" (?=.)", "\u00a0", word.after)  # no line begins with a paseq
            parts.append(_UNPRINTABLE.sub(" ", f"{opening}{word.printed or OMITTED}{closing}{after}"))
    return parts


def verse_text(verse: EditedVerse) -> str:
    """A verse as it is printed, in its own direction."""
    return "".join(printed_words(verse)).strip()


def verse_notes(edition: CriticalEdition, verse: EditedVerse) -> list[list[Phrase]]:
    """All that stands at the foot of the page for a verse: who lacks it, the reference text's qere, and the entries."""
    return [phrases for _, phrases in placed_notes(edition, verse)]


def placed_notes(edition: CriticalEdition, verse: EditedVerse) -> list[tuple[int, list[Phrase]]]:
    """The same, each with the position at which it begins."""
    alphabet = alphabet_of(edition.passage.book).id
    placed = [(0, _cited([Phrase("lac.", "term")], sigla(edition, map(Support, verse.lacking))))] * bool(verse.lacking)
    placed += ((entry.start, entry_phrases(edition, entry, verse.position)) for entry in verse.entries)
    for word in verse.words:
        if word.qere:
            read = [BRACKET, Phrase(word.qere, alphabet), _SPACE, Phrase("Q", "term")]
            placed.append((word.position, [*_lemma([word], alphabet, word.occurrence), *read]))
    return sorted(placed, key=lambda one: one[0])


def entry_phrases(edition: CriticalEdition, entry: ApparatusEntry, under: int = 0) -> list[Phrase]:
    """`lemma ] reading sigla`. It says which verses it spans, unless that is only the one that it stands `under`."""
    alphabet, first, last = alphabet_of(edition.passage.book).id, verse_of(entry.start), verse_of(entry.stop - 1)
    under = under or first
    lemma = [_lemma(entry.lemma, alphabet, entry.occurrence)]
    if first != last or first != under:
        lemma.insert(0, [Phrase(f"({'–'.join(_number(at, under) for at in dict.fromkeys((first, last)))})")])
    if entry.conjecture or (not entry.support and any(one.reference for one in entry.alternatives)):
        lemma.append([Phrase("conj." if entry.conjecture else "ed.", "term")])
    lemma.append(sigla(edition, entry.support))
    printed = " ".join(word.text for word in entry.lemma if word.text)
    readings = [
        _cited(
            _reading(one, printed, alphabet, under),
            [Phrase("Ref.", "term")] * one.reference,
            sigla(edition, one.support),
        )
        for one in entry.alternatives
    ]
    if entry.others:
        readings.append(_cited([Phrase("al.", "term")], sigla(edition, entry.others)))
    if entry.collated_with is not None:
        word = [Phrase("fort.", "term"), _SPACE, Phrase(entry.collated_with, alphabet)]
        readings.append(
            [*(word if entry.collated_with else [Phrase("aliter", "term")]), _SPACE, Phrase("Coll.", "term")]
        )
    readings += [[Phrase("Ref. dub.", "term")]] * entry.contested
    readings += ([Phrase("non lect.", "term"), *prose(f" ({name})")] for name in entry.unread)
    notes = (authored(note, "term") for note in entry.notes)
    said = _joined([_joined(readings, Phrase("\u00a0: ")), *notes], Phrase("\u00a0— "))
    return [*_joined(lemma), BRACKET, *said]


def sigla(edition: CriticalEdition, supports: Iterable[Support]) -> list[Phrase]:
    """A group stands for its members only if all have the reading alike. A count never mixes hands or doubts."""
    by_mark: dict[str, list[str]] = defaultdict(list)
    for one in supports:
        hand = "(c)" if one.inferred else _HANDS[one.hand]
        by_mark[hand + _PLACES[one.place] + "?" * one.doubtful].append(one.witness)
    names: list[list[Phrase]] = []
    for mark, witnesses in sorted(by_mark.items()):
        star = [Phrase("*")] * mark.startswith("*")
        marks = [*star, *[Phrase(mark.lstrip("*"), "mark")] * bool(mark.lstrip("*"))]
        for group, members in sorted(edition.groups.items(), key=lambda group: -len(group[1])):
            if set(members).issubset(witnesses):
                names.append([*prose(group, "term"), *marks])
                witnesses = [one for one in witnesses if one not in members]
        shown = witnesses[: (edition.max_sigla + 3) // 4] if len(witnesses) > edition.max_sigla > 0 else witnesses
        names += ([*prose(one.removeprefix(edition.prefix).replace(" ", "\u00a0")), *marks] for one in shown)
        names += [[Phrase(f"(+{len(witnesses) - len(shown)})"), *marks]] * (shown != witnesses)
    return _joined(names)


def _lemma(lemma: Sequence[PrintedWord], alphabet: str, occurrence: int) -> list[Phrase]:
    """Each end of a long lemma reaches to a word that its verse has only once, so that it can be found."""
    words = [word for word in lemma if word.text] or lemma
    texts, once = [word.text or OMITTED for word in words], [at for at, word in enumerate(words) if not word.occurrence]
    if len(words) > LONG_LEMMA and once and once[-1] - once[0] > 2:
        texts[once[0] + 1 : once[-1]] = ["…"]
    return [Phrase(" ".join(texts) or OMITTED, alphabet), *[Phrase(f"\u00a0{occurrence}°")] * bool(occurrence)]


def _reading(alternative: Alternative, lemma: str, alphabet: str, under: int) -> list[Phrase]:
    text, kind = alternative[:2]
    if kind is Kind.VERSE_ORDER:
        return [
            Phrase("ord.", "term"),
            Phrase(f" ({', '.join(_number(position_of(at), under) for at in text.split())})"),
        ]
    if kind is Kind.NOTE:
        return [Phrase("aliter punct.", "term")]
    if kind in _WORDLESS or not text or text == f"{lemma} {lemma}":
        return [Phrase(_WORDLESS.get(kind, "bis" if text else "om."), "term")]
    if text.startswith(f"{lemma} "):
        return [Phrase("+\u00a0"), Phrase(text.removeprefix(f"{lemma} "), alphabet)]
    if text.endswith(f" {lemma}"):
        return [Phrase("pr.\u00a0", "term"), Phrase(text.removesuffix(f" {lemma}"), alphabet)]
    return [Phrase(text, alphabet)]


def _number(verse: int, under: int) -> str:
    chapter, number = chapter_and_verse(verse)
    return str(number) if chapter == chapter_and_verse(under)[0] else f"{chapter}:{number}"


def _cited(*parts: Sequence[Phrase]) -> list[Phrase]:
    """A reading and its sigla, the first of which stays on its line."""
    return _joined(parts, Phrase("\u00a0"))


def _joined(parts: Iterable[Sequence[Phrase]], between: Phrase = _SPACE) -> list[Phrase]:
    return [phrase for part in parts if part for phrase in (between, *part)][1:]
