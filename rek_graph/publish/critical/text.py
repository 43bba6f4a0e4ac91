"""The editor's text as it is printed."""

import logging
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from rek_graph.edition.editing.choices import read_choices, unapplied_choices
from rek_graph.edition.editing.text import Basis, Choice, EditedWord, edited_text
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.text import Token
from rek_graph.publish.critical.model import PrintedWord
from rek_graph.store.engine import Reader

_ACCENT, _VOWEL = re.compile("[\u0591-\u05ae]"), re.compile("[\u05b0-\u05bb]")
_CRITICAL_SIGNS = re.compile("[\u2e00-\u2e0d]\\d?")
"""Those with which a reference text points to an apparatus of its own."""
MAQAF, SOF_PASUQ = "\u05be", "\u05c3"

_log = logging.getLogger(__name__)


def editors_choices(reader: Reader, passage: Passage) -> list[Choice]:
    """Those of the whole book, since a lemma may reach beyond the passage. It warns of any that is not applied."""
    for item in unapplied_choices(reader, passage):
        _log.warning("%s is not in the edition: %s", item.id, item.message)
    return read_choices(reader, parse_passage(passage.book))


def printed_text(verses: Mapping[int, Sequence[Token]], choices: Sequence[Choice]) -> dict[int, list[PrintedWord]]:
    """Each verse's words under the choices in force."""
    printed = {}
    omissions = [EditedWord(choice.start, Token(""), choice) for choice in choices if not choice.text]
    for verse, words in edited_text(verses, choices).items():
        words += (one for one in omissions if 0 < one.position - verse <= len(verses[verse]))
        printed[verse] = _printed(sorted(words, key=lambda word: word.position), verses[verse])
    return printed


def _printed(words: Sequence[EditedWord], reference: Sequence[Token]) -> list[PrintedWord]:
    """The graph keeps no maqaf. But in an accented verse, a word that has vowels and no accent is bound to the next."""
    accented, pointed = (any(marks.search(token.pointed) for token in reference) for marks in (_ACCENT, _VOWEL))
    total, seen, printed = Counter(word.token.text for word in words), Counter[str](), list[PrintedWord]()
    for number, (at, token, choice) in enumerate(words, 1):
        seen[token.text] += 1
        bound = accented and not choice and _VOWEL.search(token.pointed) and not _ACCENT.search(token.pointed)
        printed.append(
            PrintedWord(
                at,
                token.text,
                _CRITICAL_SIGNS.sub("", token.pointed) or token.text,
                after=f"{SOF_PASUQ * pointed} " if number == len(words) else MAQAF if bound else " ",
                qere=f"{token.qere or token.text} {token.qere_after}" if token.qere_after else token.qere,
                edited=choice is not None,
                conjecture=choice is not None and choice.basis is Basis.CONJECTURE,
                occurrence=seen[token.text] * (total[token.text] > 1),
            )
        )
    return printed
