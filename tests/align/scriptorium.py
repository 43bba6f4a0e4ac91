"""Invented manuscripts: a scribe copies a text into lines, and an engine misreads them."""

import random
from itertools import count

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.formats.writers import write_alto
from rek_graph.pages.geometry import Box
from rek_graph.pages.page import Line, Page

WIDTH, LEADING = 900, 100
ALIKE = {letter: group.replace(letter, "") for group in HEBREW.look_alikes for letter in group}


def words_of(reference):
    return [word for verse in reference.values() for word in verse]


def ruled(words, least=27):
    """The words in lines of at least so many characters."""
    lines, line = [], []
    for word in words:
        line.append(word)
        if len(" ".join(line)) >= least:
            lines.append(" ".join(line))
            line = []
    return lines + [" ".join(line)] * bool(line)


def confused(letter, chance, alphabet=HEBREW):
    alike = ALIKE.get(letter, "") if chance.random() < 0.7 else ""
    return chance.choice(alike or alphabet.letters.replace(letter, ""))


def copied(words, rate, chance):
    """The words as a scribe writes them, who changes this share: mostly in their vowel letters."""
    copy = []
    for word in words:
        at = chance.randint(1, max(len(word) - 1, 1))
        plene = word[:at] + chance.choice(HEBREW.vowel_letters) + word[at:]
        defective = word[0] + word[1:-1].replace("ו", "", 1) + word[-1] if "ו" in word[1:-1] else plene
        changed = word[: at - 1] + confused(word[at - 1], chance) + word[at:]
        forms = [plene, defective, "ו" + word, changed, ""]
        copy += chance.choices(forms, [4, 3, 1, 1, 1]) if chance.random() < rate else [word]
    return [word for word in copy if word]


def recognised(text, noise, chance, alphabet=HEBREW):
    """The text with this share of its characters changed, dropped or followed by another, and their confidences."""
    read = []
    for letter in text:
        right, wrong = (letter, chance.betavariate(12, 1)), chance.betavariate(3, 2)
        faults = [[(confused(letter, chance, alphabet), wrong)], [], [right, (chance.choice(alphabet.letters), wrong)]]
        read += chance.choices(faults, [3, 1, 1])[0] if chance.random() < noise else [right]
    return "".join(letter for letter, _ in read), tuple(round(value, 3) for _, value in read)


def line_at(name, text, row, left=100, right=100 + WIDTH, confidences=()):
    y = (row + 1) * LEADING
    return Line(name, text, confidences, ((left, y), (right, y)), Box(left, y - 60, right, y + 20).polygon)


def page_of(texts, name="1r"):
    """One column, read without a fault. The lines are `l0`, `l1` and so on."""
    return Page(name, tuple(line_at(f"l{row}", text, row) for row, text in enumerate(texts)), width=2200, height=9000)


def manuscript(lines, noise=0.0, seed=1, rows=24, rated=False, alphabet=HEBREW):
    """Pages of these lines as an engine reads them."""
    chance, pages = random.Random(seed), []
    for number, start in zip(count(1), range(0, len(lines), rows)):
        read = [recognised(text, noise, chance, alphabet) for text in lines[start : start + rows]]
        page = page_of([text for text, _ in read], f"{number:04}")
        values = (confidences * rated for _, confidences in read)
        pages.append(page._replace(lines=tuple(x._replace(confidences=next(values)) for x in page.lines)))
    return pages


def save(pages, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for page in pages:
        (folder / f"{page.name}.xml").write_bytes(write_alto(page))
    return folder
