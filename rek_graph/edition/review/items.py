"""What waits for a person, and the checks that any answer must pass."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import Trouble
from rek_graph.edition.review.decisions import Action
from rek_graph.errors import RekError
from rek_graph.model.locations import read_identifier
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of

OUTDATED = "outdated"
CLASH = "clash"
OF_DECISIONS = (OUTDATED, CLASH)
"""The kinds of item that are decisions: one whose subject has changed, or that a colleague's contradicts."""
LINE = "line"
KINDS = (*OF_DECISIONS, *(trouble.value for trouble in Trouble), LINE)
"""The kinds of item, worst first."""
UNDO = "undo"
MAX_CHARACTERS = 20_000
"""Of a value or a reason, so that the decision fits a line of the file that people share."""

_UNWRITABLE = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff]")


class Item(NamedTuple):
    """One thing to decide.

    `id` names an entry (`Ruth.1.1#3`), a reference word (`Ruth.4.1.7`), a line (`witness/page/line`), or a decision
    (`decision-12`). `text` is the entry in reading order, the word, or the line's HTR. A `blocking` item is not wholly
    applied, or not truth, until someone decides. `seen` is the number of the latest decision that stands on it, or 0.
    """

    id: str
    kind: str
    blocking: bool
    verse: str
    source: str
    text: str
    message: str
    suggestion: str = ""
    seen: int = 0


class Ruling(NamedTuple):
    """An answer to an item. If `text` is given, the item must still have it.

    An anchor's `value` is the lemma's words. Its `at` is the first word's id or number in the verse, or two numbers
    such as `3-5`; one of the two is enough where it leaves no doubt. If `seen` is given, it must be the number
    of the latest decision that stands on the item, or 0 if there is none. If `suggestion` is given, a line is accepted
    only with that text.
    """

    item: str
    action: str
    value: str = ""
    at: str = ""
    text: str = ""
    reason: str = ""
    seen: int | None = None
    suggestion: str | None = None


def split_item(name: str) -> tuple[Passage, int | None]:
    """The verse of an entry or a word, and a word's position."""
    if not (found := read_identifier(name)) or not (found.word or found.entry):
        raise RekError(f"{name[:60]!r} is neither an entry, such as Ruth.1.1#3, nor a word, such as Ruth.4.1.9")
    return Passage(book_of(found.verse), found.verse, found.verse + STEP), found.word


def action_of(ruling: Ruling, allowed: Sequence[str]) -> Action:
    """The ruling's action, which must be one of those allowed."""
    action = ruling.action.strip().lower()
    if action not in allowed:
        raise RekError(f"cannot {ruling.action!r} {ruling.item}; choose from {', '.join(allowed)}")
    if max(len(ruling.value), len(ruling.reason)) > MAX_CHARACTERS:
        raise RekError(f"a value or a reason is limited to {MAX_CHARACTERS:,} characters")
    if found := _UNWRITABLE.search(ruling.reason + (ruling.value if action == Action.NOTE else "")):
        raise RekError(f"a note or a reason cannot hold the character U+{ord(found[0]):04X}")
    if ruling.value and action in (Action.ACCEPT, Action.REJECT):
        raise RekError(f"to {action} {ruling.item} takes no value; to give one, correct it")
    return Action(action)


def was_made_on(ruling: Ruling, text: str) -> bool:
    """Whether the person was shown this text. Spaces and invisible marks do not count."""
    return _visible(ruling.text).replace(" ", "") == _visible(text).replace(" ", "")


def check_unchanged(ruling: Ruling, text: str, *other_forms: str) -> None:
    """Refuse a ruling that was made on another text."""
    if ruling.text and not any(was_made_on(ruling, form) for form in (text, *other_forms)):
        raise RekError(f"{ruling.item} has changed since it was listed, or its text was edited; it is now: {text}")


def check_shown(ruling: Ruling, text: str) -> None:
    """Refuse to accept another text than the one that the person was shown."""
    if ruling.suggestion is not None and _visible(ruling.suggestion) != _visible(text):
        cause = "has been aligned again since it was shown, or its suggestion was edited"
        raise RekError(f"{ruling.item} {cause}; check it once more, or correct it. Accepting would now store: {text}")


def _visible(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKD", text).split())
    return "".join(filter(str.isprintable, spaced)).strip()
