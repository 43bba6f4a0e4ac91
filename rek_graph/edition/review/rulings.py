"""The checks that a ruling must pass, whatever it is about."""

import re
import unicodedata
from collections.abc import Sequence

from rek_graph.edition.review.decisions import Action
from rek_graph.edition.review.items import Ruling
from rek_graph.errors import RekError

UNDO = "undo"
MAX_CHARACTERS = 20_000
"""Of a value or a reason, so that the decision fits a line of the file that people share."""

_UNWRITABLE = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff]")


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


def check_unchanged(ruling: Ruling, text: str) -> None:
    """Refuse a ruling that was made on another text. Spaces and invisible marks do not count."""

    def visible(text: str) -> str:
        return "".join(c for c in unicodedata.normalize("NFKD", text) if c.isprintable() and not c.isspace())

    if ruling.text and visible(ruling.text) != visible(text):
        raise RekError(f"{ruling.item} has changed since it was listed, or its text was edited; it is now: {text}")
