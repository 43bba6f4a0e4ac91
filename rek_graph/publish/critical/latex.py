"""An edition as LaTeX for reledmac, to be set by XeLaTeX."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import chapter_and_verse
from rek_graph.publish.critical import wording
from rek_graph.publish.critical.model import FONTS, CriticalEdition
from rek_graph.publish.critical.wording import Phrase

FONT_OF = {"hebrew": "SILEOT", "syriac": "NotoSansSyriac-Regular"}
_COMMANDS = {"term": "textit", "mark": "textsuperscript", **{alphabet: f"rek{alphabet}" for alphabet in FONT_OF}}
_FROM_THE_LEFT = re.compile(r"([^\W\d_\u0590-\u074f\ufb1d-\ufb4f](?:[^\u0590-\u074f\ufb1d-\ufb4f]*(?<=\w))?)")
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"\\symbol{{{ord(sign)}}}" for sign in "\\^~"}
    | {"\u00a0": "~", "\u05be": "\u05be\\allowbreak{}", "⟨": "\\rekopen{}", "⟩": "\\rekclose{}"}
)


def as_latex(edition: CriticalEdition) -> str:
    """The whole document. It loads its `fonts_for` from its own folder."""
    alphabet, title = alphabet_of(edition.passage.book), _set(wording.authored(edition.title))
    body = [f"\\rektitle{{{title}}}"]
    for name, rows in wording.front_matter(edition):
        body.append(f"\\section*{{{name}}}")
        body += (f"\\rekrow{{{_set(sign)}}}{{{_set(said)}}}" if sign else f"{_set(said)}\\par" for sign, said in rows)
    body += "\\clearpage\\pagenumbering{arabic}", "\\rektext\\beginnumbering", *_verses(edition), "\\endnumbering"
    text = "\n".join(body)
    fonts = (
        f"\\rekscript{{{name}}}{{{FONT_OF[name]}}}{{{name.capitalize()}}}\n"
        for name in FONT_OF
        if name == alphabet.id or f"\\rek{name}{{" in text
    )
    style = f"\\rekright{{{alphabet.id}}}" if alphabet.id in FONT_OF else "\\rekleft"
    preamble = Path(__file__).with_name("preamble.tex").read_text("utf-8")
    return f"{preamble}{''.join(fonts)}{style}\n\n\\begin{{document}}\n{text}\n\\end{{document}}\n"


def fonts_for(document: str) -> list[Path]:
    """The fonts that a document loads, and their licences."""
    return [
        path for name in re.findall(r"^\\rekscript\{\w+\}\{([\w-]+)", document, re.M) for path in FONTS.glob(f"{name}*")
    ]


def _verses(edition: CriticalEdition) -> Iterator[str]:
    """Lemmas overlap and cross verses, which reledmac's cannot. So each hangs on its first word, and is spelt out."""
    for _, chapter in groupby(edition.verses, lambda verse: chapter_and_verse(verse.position)[0]):
        for number, verse in enumerate(chapter):
            label = ":".join(map(str, chapter_and_verse(verse.position)[bool(number) :]))
            words = [word.translate(_ESCAPES) for word in wording.printed_words(verse)] or [""]
            positions, notes = [word.position for word in verse.words], defaultdict(list)
            for count, (at, phrases) in enumerate(wording.placed_notes(edition, verse)):
                cut = phrases.index(wording.BRACKET) if wording.BRACKET in phrases else 0
                lemma, said = _set(phrases[:cut]), _set(phrases[cut + bool(cut) :])
                entry = f"%\n  \\rekentry{{{label * (count == 0)}}}{{{lemma}}}{{{said}}}"
                notes[min(bisect_left(positions, at), len(words) - 1)].append(entry)
            for at, entries in notes.items():
                words[at] = f"\\edtext{{{words[at].rstrip()}}}{{{''.join(entries)}}}" + "\n" * words[at].endswith(" ")
            yield f"\\pstart\\rekverse{{{label}}}%\n{''.join(words).strip()}\n\\pend"


def _set(phrases: Iterable[Phrase]) -> str:
    parts = ((_COMMANDS.get(style), _escaped(text, style in FONT_OF)) for text, style in phrases)
    return "".join(f"\\{command}{{{text}}}" if command else text for command, text in parts)


def _escaped(text: str, from_the_right: bool) -> str:
    """TeX turns round every word of a phrase that runs from the right, so what it quotes in Latin is set apart."""
    parts = enumerate(part.translate(_ESCAPES) for part in (_FROM_THE_LEFT.split(text) if from_the_right else [text]))
    return "".join(f"\\LRE{{\\normalfont {part}}}" if at % 2 else part for at, part in parts)
