"""The editor's text as it is printed."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from rek_graph.edition.editing.choices import read_choices, unapplied_choices
from rek_graph.edition.editing.text import Basis, Choice, EditedWord, edited_text
from rek_graph.edition.reference.corrections import contested_words
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.positions import token_id
from rek_graph.model.text import CRITICAL_SIGNS, Token, places_of
from rek_graph.publish.critical.model import PrintedWord
from rek_graph.store.graph import Reader

_CRITICAL_SIGN = re.compile(rf"[{CRITICAL_SIGNS}]\d?")
_SECOND_ACCENT = re.compile("([\u0301\u0342].*)\u0301")
_log = logging.getLogger(__name__)


def editors_choices(reader: Reader, passage: Passage) -> list[Choice]:
    """Those of the whole book, since a lemma may reach beyond the passage. None of the passage's may be left out."""
    for item in unapplied_choices(reader, passage):
        raise RekError(f"the edition would lack {item.id}: {item.message}")
    for at in filter(passage.holds, contested_words(reader, [passage.book])):
        _log.warning("corrections of %s clash, so the word is doubtful; see `rek review --kind clash`", token_id(at))
    return read_choices(reader, parse_passage(passage.book))


def printed_text(verses: Mapping[int, Sequence[Token]], choices: Sequence[Choice]) -> dict[int, list[PrintedWord]]:
    """Each verse's words under the choices in force."""
    printed = {}
    omissions = [EditedWord(choice.start, Token(""), choice) for choice in choices if not choice.text]
    for verse, words in edited_text(verses, choices).items():
        words += (one for one in omissions if 0 < one.position - verse <= len(verses[verse]))
        printed[verse] = _printed(
            sorted(words, key=lambda word: word.position), dict(enumerate(verses[verse], verse + 1))
        )
    return printed


def _printed(words: Sequence[EditedWord], reference: dict[int, Token]) -> list[PrintedWord]:
    """The qere of a `reference` word that the editor changes goes to the first that stands for it."""
    total, seen, printed = Counter(_counted(word.token.text) for word in words), Counter[str](), list[PrintedWord]()
    kept = {word.position for word in words if word.choice is None}
    for at, token, choice in words:
        seen[key := _counted(token.text)] += 1
        read = token if at in kept else reference.pop(at, token)
        printed.append(
            PrintedWord(
                at,
                token.text,
                _CRITICAL_SIGN.sub("", token.pointed) or token.text,
                after=token.after,
                qere=f"{read.qere or read.text} {read.qere_after}" if read.qere_after else read.qere,
                edited=choice is not None,
                conjecture=choice is not None and choice.basis is Basis.CONJECTURE,
                occurrence=seen[key] * (total[key] > 1),
            )
        )
    return printed


def occurrence(words: Sequence[PrintedWord], start: int, stop: int) -> int:
    """Which time, from 1, the lemma from `start` to `stop` stands among its verses' words; 0 if it does only once."""
    worded = any(word.text for word in words if start <= word.position < stop)
    words = [word for word in words if word.text or not worded]
    first, last = (sum(word.position < end for word in words) for end in (start, stop))
    keys = [_counted(word.text) for word in words]
    places = places_of(keys[first:last], keys) if first < last else []
    return places.index(first) + 1 if places[1:] else 0


def _counted(word: str) -> str:
    """Equal for what a reader counts as one word: Καὶ, καὶ and καί, or ὄνομα and ὄνομά, but not ὁ and ὅ."""
    return _SECOND_ACCENT.sub(r"\1", unicodedata.normalize("NFD", word.lower()).replace("\u0300", "\u0301"))
