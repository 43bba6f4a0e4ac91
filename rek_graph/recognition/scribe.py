"""Writing lines as unevenly as a scribe does: crowded, stretched, pointed and filled out."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.boxes.letters import WordBoxes
from rek_graph.pages.geometry import Box
from rek_graph.recognition import points
from rek_graph.recognition.fonts import BODY, typeface
from rek_graph.recognition.lines import DILATABLE
from rek_graph.recognition.quill import FILLER, FLOURISH, LIGATURE, NARROW, quill_hand

TOP = 3 * BODY // 2
"""The row where the letters' bodies begin."""

_SIGN = re.compile(f"([א-ת{FILLER}{FLOURISH}{LIGATURE}])([\u0591-\u05bd\u05bf\u05c1\u05c2]*)")
_ALEPH_LAMED = re.compile("א[\u0591-\u05bd]*ל")
_TAKES_RAFE = "בגדכפתהא"
_QUILL_SHARE = 0.7


class Writing(NamedTuple):
    """The image of a line, and where its letters are."""

    image: Image.Image
    words: tuple[WordBoxes, ...]


class Scribe:
    """One invented hand, with its own letters, proportions and habits. Most letters are from a quill or one font."""

    def __init__(self, fonts: Sequence[Path], random: Random) -> None:
        self.random = random
        self.letters, self.squeeze = quill_hand(random), random.uniform(0.68, 1.25)
        self.spread, self.heads = random.uniform(0.33, 0.55), 1.0
        if fonts:
            own = self.letters
            if random.random() > _QUILL_SHARE:
                own, self.spread = typeface(random.choice(fonts)), random.uniform(0.2, 0.48)
                self.heads = random.uniform(1, 1.4)
            for letter in HEBREW.letters:
                self.letters[letter] = (own if random.random() < 0.85 else typeface(random.choice(fonts)))[letter]
        self.gap = random.uniform(-0.11, 0.13) * BODY
        self.space = random.choice((0.1, 0.2, 0.3, 0.5)) * BODY
        self.unsteady = random.uniform(0.3, 1.2)
        self.nib = random.uniform(0.04, 0.09) * BODY
        self.pointing = random.choice((0, 1, 1, 1, 1))
        self.rafe = random.choice((0, 0.5, 0.9)) * self.pointing
        self.reach = random.uniform(0.8, 1.5)
        self.joins = random.choice((0, 0.7))

    def write(self, words: Sequence[str]) -> Writing:
        """Write words from the right, white on black, with their points. A filler or a flourish is no letter."""
        random = self.random
        width = BODY * (3 * sum(len(_SIGN.findall(word)) for word in words) + 3 * len(words) + 8)
        sheet = Image.new("L", (width, 4 * BODY))
        pen, x, written = ImageDraw.Draw(sheet), width - 2.0 * BODY, []
        for number, word in enumerate(words, 1):
            boxes, spelt = [], unicodedata.normalize("NFKD", word)
            signs = _SIGN.findall(_ALEPH_LAMED.sub(LIGATURE, spelt) if random.random() < self.joins else spelt)
            for at, (sign, marks) in enumerate(signs, 1):
                dilated = random.random() < (0.3 if (number, at) == (len(words), len(signs)) else 0.025)
                box = self._letter(sheet, sign, x, dilated and sign in DILATABLE)
                self._point(pen, sign, marks, box)
                if sign == LIGATURE:
                    middle = (2 * box.left + box.right) // 3
                    boxes += [box._replace(left=middle), box._replace(right=middle)]
                elif sign in HEBREW.letters:
                    boxes.append(box)
                # The mast of ל and the tail of ע reach over and under the next letter.
                tucked = random.uniform(0, 0.25) * BODY if sign in "לע" else 0
                x = box.left + tucked - self.gap - random.gauss(0, self.unsteady)
            if boxes:
                written.append(WordBoxes(HEBREW.bare(word), tuple(boxes)))
            x = self._after_word(pen, x)
        left = max(0, int(x) - 2 * BODY)
        moved = (
            WordBoxes(text, tuple(box._replace(left=box.left - left, right=box.right - left) for box in boxes))
            for text, boxes in written
        )
        return Writing(sheet.crop((left, 0, width, sheet.height)), tuple(moved))

    def _letter(self, sheet: Image.Image, letter: str, right: float, dilated: bool) -> Box:
        random, (ink, top) = self.random, self.letters[letter]
        if dilated:
            factor = 1.5 + 7 * random.random() ** 2
            ink = _lengthened(ink.transpose(Image.Transpose.TRANSPOSE), ink.width * 2 // 5, ink.width * 2 // 3, factor)
            ink = ink.transpose(Image.Transpose.TRANSPOSE)
        width = max(3, round(ink.width * random.gauss(self.heads if letter in NARROW else 1, 0.08 * self.unsteady)))
        height = max(3, round(ink.height * random.gauss(1, 0.05 * self.unsteady)))
        ink = ink.resize((width, height), Image.Resampling.BILINEAR)
        ink = ink.rotate(random.gauss(0, 3 * self.unsteady / (1 + 2 * dilated)), Image.Resampling.BILINEAR, expand=True)
        ink = ink.crop(ink.getbbox())
        if letter == "ל" and top < -2:
            ink, top = _lengthened(ink, 0, -top, self.reach), round(top * self.reach)
        elif letter in "ךןףץק" and ink.height > BODY - top + 2:
            ink = _lengthened(ink, BODY - top, ink.height, self.reach)
        x, y = round(right) - ink.width, TOP + top + round(random.gauss(0, self.unsteady))
        sheet.paste(255, (x, y), ink)
        return Box(x, y, x + ink.width, y + ink.height)

    def _point(self, pen: ImageDraw.ImageDraw, letter: str, marks: str, box: Box) -> None:
        if letter in _TAKES_RAFE and points.DAGESH not in marks and self.random.random() < self.rafe:
            marks += points.RAFE
        for mark in marks * self.pointing:
            points.draw_mark(pen, mark, Box(box.left, TOP, box.right, TOP + BODY), self.nib, self.random)

    def _after_word(self, pen: ImageDraw.ImageDraw, x: float) -> float:
        """Leave a space, at times with a sof pasuq, a paseq, a maqaf or the gap between two halves of a verse."""
        random, chance = self.random, self.random.random()
        if chance < 0.08:
            x -= 0.2 * BODY
            for y in (TOP + random.uniform(0, 0.25) * BODY, TOP + random.uniform(0.45, 0.8) * BODY):
                points.draw_stroke(pen, (x, y), (x + 1, y + random.uniform(0, 5)), random.uniform(0.7, 1.3) * self.nib)
            x -= 0.15 * BODY
        elif chance < 0.13:
            x -= random.uniform(0.1, 0.3) * BODY
            top, foot = TOP + random.uniform(0, 0.35) * BODY, TOP + random.uniform(0.65, 1) * BODY
            points.draw_stroke(pen, (x, top), (x + random.gauss(0, 1), foot), random.uniform(0.025, 0.05) * BODY)
            x -= 0.1 * BODY
        elif chance < 0.2:
            length, y = random.uniform(0.1, 0.4) * BODY, TOP + random.uniform(0.05, 0.6) * BODY
            points.draw_stroke(pen, (x - 2, y), (x - length, y), 0.6 * self.nib)
            return x - length - 2
        wide = random.uniform(0.5, 3) * BODY if random.random() < (0.3 if chance < 0.13 else 0.03) else 0
        return x - wide - self.space * random.uniform(0.5, 1.5)


def _lengthened(ink: Image.Image, start: int, stop: int, factor: float) -> Image.Image:
    """A letter whose rows from `start` to `stop`, such as an ascender or a descender, are drawn out."""
    part = ink.crop((0, start, ink.width, stop)).resize((ink.width, max(1, round((stop - start) * factor))))
    whole = Image.new("L", (ink.width, ink.height + part.height - (stop - start)))
    whole.paste(ink.crop((0, 0, ink.width, start)))
    whole.paste(part, (0, start))
    whole.paste(ink.crop((0, stop, ink.width, max(stop, ink.height))), (0, start + part.height))
    return whole
