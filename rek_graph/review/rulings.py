"""Checks a ruling against its entry or word, and records what it was about."""

import re
import unicodedata
from collections.abc import Sequence

from rek_graph.anchor.decisions import place_name
from rek_graph.apparatus.parse import parse_entry
from rek_graph.errors import RekError
from rek_graph.files import MAX_LINE_CHARACTERS
from rek_graph.hebrew import words as consonantal_words
from rek_graph.model.apparatus import Entry
from rek_graph.model.decision import Action, Decision, Topic
from rek_graph.model.positions import STEP, book_of, token_id, verse_id, verse_of
from rek_graph.model.review import Ruling
from rek_graph.model.text import Reference, Token, words_between
from rek_graph.reference.corrections import corrected

UNDO = "undo"
NO_WORDS = ("‸", "^")
"""What a person types for a reference word that should not be there."""

_NUMBERS = re.compile(r"(\d{1,4})(?:\s*[-\u2013]\s*(\d{1,4}))?")
_NOT_WORDS = re.compile(r"[A-Za-z0-9]")


def action_of(ruling: Ruling, allowed: Sequence[str]) -> Action:
    """The ruling's action, which must be one of those allowed."""
    action = ruling.action.strip().lower()
    if action not in allowed:
        raise RekError(f"cannot {ruling.action!r} {ruling.item}; choose from {', '.join(allowed)}")
    if len(ruling.value) > MAX_LINE_CHARACTERS:
        raise RekError(f"a value is limited to {MAX_LINE_CHARACTERS:,} characters")
    if ruling.value and action in (Action.ACCEPT, Action.REJECT):
        raise RekError(f"to {action} {ruling.item} takes no value; to give one, correct it")
    return Action(action)


def check_unchanged(ruling: Ruling, text: str) -> None:
    """Refuse a ruling that was made on another text. Spaces and invisible marks do not count."""

    def visible(text: str) -> str:
        return "".join(c for c in unicodedata.normalize("NFKD", text) if c.isprintable() and not c.isspace())

    if ruling.text and visible(ruling.text) != visible(text):
        raise RekError(f"{ruling.item} has changed since it was listed, or its text was edited; it is now: {text}")


def on_entry(ruling: Ruling, entry: Entry, reference: Reference) -> Decision:
    """The decision on an entry of the apparatus."""
    check_unchanged(ruling, entry.printed)
    action, value, at = action_of(ruling, list(Action)), ruling.value.strip(), ""
    if action is Action.ANCHOR:
        value, at = _anchor(ruling, entry, reference)
    elif action is Action.CORRECT and (error := parse_entry(value, reverse=False).error if value else "it is empty"):
        raise RekError(f"the new text of {ruling.item} is not an entry: {error}")
    return Decision(0, Topic.ENTRY, book_of(entry.verse), verse_id(entry.verse), entry.printed, action, value, at)


def on_word(ruling: Ruling, at: int, uncorrected: Sequence[Token], in_force: Sequence[Decision]) -> Decision:
    """The decision on the reference word now at a position. It names the edition's word that this one stands for."""
    present = corrected(uncorrected, in_force)
    if not 0 < at % STEP <= len(present):
        raise RekError(f"there is no word {ruling.item} in the reference text")
    number, token = present[at % STEP - 1]
    check_unchanged(ruling, token.text)
    new = [token.text]
    if action_of(ruling, (Action.ACCEPT, Action.CORRECT)) is Action.CORRECT:
        new = consonantal_words(ruling.value)
        if _NOT_WORDS.search(ruling.value) or not (new or ruling.value.strip() in NO_WORDS):
            raise RekError(f"give the Hebrew that replaces {ruling.item}, or ^ to remove the word")
    words = [
        word
        for place, (source, old) in enumerate(present, 1)
        if source == number
        for word in (new if place == at % STEP else [old.text])
    ]
    about = uncorrected[number - 1].text
    action, value = (Action.ACCEPT, "") if words == [about] else (Action.CORRECT, " ".join(words))
    return Decision(0, Topic.REFERENCE, book_of(at), token_id(verse_of(at) + number), about, action, value)


def _anchor(ruling: Ruling, entry: Entry, reference: Reference) -> tuple[str, str]:
    """The lemma's words and their place. Numbers count through all of the entry's verses."""
    there = dict(words_between(reference, entry.verse, entry.last_verse + STEP))
    ids, words = list(map(token_id, there)), list(there.values())
    lemma, at = consonantal_words(ruling.value), ruling.at.strip()
    starts: Sequence[int] = range(len(words))
    if numbers := _NUMBERS.fullmatch(at or ruling.value.strip()):
        first, last = int(numbers[1]), int(numbers[2] or int(numbers[1]) + max(len(lemma), 1) - 1)
        if not 0 < first <= last <= len(words) or len(lemma) not in (0, last - first + 1):
            raise RekError(f"{numbers[0]} does not number the lemma among the {len(words)} words of {ruling.item}")
        starts, lemma = [first - 1], lemma or words[first - 1 : last]
    elif at in ids:
        starts, lemma = [ids.index(at)], lemma or [words[ids.index(at)]]
    elif at or not lemma:
        raise RekError(f"to anchor {ruling.item}, give its words, or their numbers in {verse_id(entry.verse)}")
    places = [start for start in starts if words[start : start + len(lemma)] == lemma]
    if not places:
        raise RekError(f"{verse_id(entry.verse)} does not have {' '.join(lemma)}" + (f" at {at}" if at else ""))
    if len(places) > 1:
        choices = " or ".join(str(start + 1) for start in places)
        raise RekError(f"{verse_id(entry.verse)} has {' '.join(lemma)} more than once; say whether it is at {choices}")
    return " ".join(lemma), place_name(list(there)[places[0]], lemma, reference)
