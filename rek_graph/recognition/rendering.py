"""Lines of known text that look as if they had been cut from a manuscript."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.boxes.letters import WordBoxes
from rek_graph.pages.geometry import Box
from rek_graph.recognition import points
from rek_graph.recognition.fonts import BODY
from rek_graph.recognition.lines import ABOVE, BELOW, PADDING, Sample
from rek_graph.recognition.quill import FILLER, FLOURISH
from rek_graph.recognition.scribe import TOP, Scribe, Writing

_LINES_A_HAND = 12
_DIVINE_NAMES = ("יהוה", "יהוה", "יי", "ייי", "יי" + FLOURISH, "יי" + FLOURISH)
_TARGUM_WORDS = "ית ית וית די ארי קדם לות עם מן כל בר דין לא הוה הוו ואמר למימר ומליל ארעא עמא גברא יתיה להון לכון"
_TARGUM_PREFIXES = ("", "", "", "ד", "ו", "ב", "ל", "את")
_TARGUM_ENDINGS = ("א", "א", "יא", "תא", "ין", "הון", "כון", "יה", "והי", "נא", "ו", "ת")


def rendered_lines(words: Sequence[str], fonts: Sequence[Path], height: int, seed: int = 0) -> Iterator[Sample]:
    """Endless lines of words drawn at random from a text, so that a model learns its spelling but cannot recite it."""
    random = Random(seed)
    while True:
        scribe = Scribe(fonts, random)
        for _ in range(_LINES_A_HAND):
            yield _cut(render(_line(words, random), scribe), height, random)


def _line(words: Sequence[str], random: Random) -> list[str]:
    """A few words, which may be Targum's, and may end in a filler or in the first letters of another."""
    line = random.choices(words, k=random.choice((1, 3, 3, 4, 4, 4, 5, 6)))
    if random.random() < 0.12:
        line = [_as_targum(word, random) for word in line]
    if random.random() < 0.15:
        line.append(HEBREW.bare(random.choice(words))[: random.randint(1, 3)])
    return [_varied(word, random) for word in line] + [FILLER] * (random.random() < 0.15)


def _as_targum(word: str, random: Random) -> str:
    """A common word of the Targums, or a Hebrew stem with Aramaic affixes."""
    if random.random() < 0.35:
        return random.choice(_TARGUM_WORDS.split())
    stem = HEBREW.medial(HEBREW.bare(word)[-4:][: random.choice((3, 4))])
    return random.choice(_TARGUM_PREFIXES) + stem + random.choice(_TARGUM_ENDINGS)


def _varied(word: str, random: Random) -> str:
    """The word with points, and now and then a wrong letter: a model must read a scribe's variants, not mend them."""
    if (bare := HEBREW.bare(word)).endswith("יהוה"):
        word = bare[:-4] + random.choice(_DIVINE_NAMES)
    elif random.random() < 0.12:
        at = random.choice([at for at, letter in enumerate(word) if letter in HEBREW.letters] or [0])
        other = random.choice((word[at] + "ו", word[at] + "י", *random.choices(HEBREW.letters, k=2)))
        word = word[:at] + other + word[at + 1 :]
    if word == HEBREW.bare(word):
        word = "".join(letter + random.choice([*points.VOWELS, points.DAGESH, *[""] * 4]) for letter in word)
    return word


def render(words: Sequence[str], scribe: Scribe) -> Writing:
    """A line in a scribe's hand, between two others, with spread ink, on stained parchment with show-through."""
    random, (written, boxes) = scribe.random, scribe.write(words)
    noise = np.random.default_rng(random.getrandbits(32))
    written = written.resize((round(written.width * scribe.squeeze), written.height), Image.Resampling.BILINEAR)
    whole = Box.around(word.box for word in boxes)
    if random.random() < 0.12:  # masorah in the margin
        note = written.resize((written.width * 3 // 10, written.height * 3 // 10), Image.Resampling.BOX)
        after, before = whole.right * scribe.squeeze - BODY / 3, whole.left * scribe.squeeze - note.width + BODY / 3
        written.paste(255, (round(random.choice((after, before))), TOP + random.randint(-BODY, BODY // 2)), note)
    blur = ImageFilter.BoxBlur((random.uniform(0.3, 1.7), random.uniform(0.3, 1.7)))
    line = np.asarray(written.filter(blur), np.float32) / 255
    spread, pitch = line.copy(), round(BODY * random.uniform(1.6, 2.7))
    spread[pitch:] += np.roll(line, random.randrange(line.shape[1]), 1)[:-pitch]
    spread[:-pitch] += np.roll(line, random.randrange(line.shape[1]), 1)[pitch:]

    edge = scribe.spread + random.uniform(0, 0.08) * _clouds(noise, line.shape, 5)
    ink = ((spread - edge) * random.uniform(2, 7) + 0.5).clip(0, 1) * (spread > 0.02)
    ink *= (random.uniform(0.6, 0.95) + random.uniform(0, 0.15) * _clouds(noise, ink.shape, 14)).clip(0.2, 1)
    stains = random.uniform(0, 0.2) * (_clouds(noise, ink.shape, 40) - 0.5).clip(0)
    verso = 0.3 * random.random() ** 2 * np.roll(line[:, ::-1], random.randint(-BODY, BODY), 0)
    paper = (1 - 0.45 * random.random() ** 1.5 - stains) * (1 - verso)
    image = Image.fromarray((255 * paper * (1 - ink)).clip(1, 255).astype(np.uint8))

    def squeezed(box: Box) -> Box:
        return box._replace(left=round(box.left * scribe.squeeze), right=round(box.right * scribe.squeeze))

    return Writing(image, tuple(WordBoxes(text, tuple(map(squeezed, letters))) for text, letters in boxes))


def _clouds(noise: np.random.Generator, shape: tuple[int, ...], grain: int) -> NDArray[np.float32]:
    coarse = noise.standard_normal((shape[0] // grain + 2, shape[1] // grain + 2), np.float32)
    return np.asarray(Image.fromarray(coarse).resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def _cut(rendering: Writing, height: int, random: Random) -> Sample:
    """Black out all but an outline, which is a band or as ragged as Kraken's, and at times clips an end of the line."""
    whole = Box.around(word.box for word in rendering.words)
    slack = min(BODY, whole.width // 4)
    left, right = (
        round(end + way * (-slack * random.random() ** 2 if random.random() < 0.2 else 1.8 * BODY * random.random()))
        for end, way in ((whole.left, -1), (whole.right, 1))
    )
    left, right = max(left, 0), min(right, rendering.image.width)
    pixels = np.asarray(rendering.image)[:, left:right]
    columns, rows = np.arange(pixels.shape[1]), np.arange(pixels.shape[0])[:, None]
    is_band = random.random() < 0.7

    def edge(usual: float) -> NDArray[np.float64]:
        corners = np.linspace(0, len(columns), len(columns) // random.randint(20, 80) + 2)
        mean = random.gauss(usual, 0.1) if is_band else random.uniform(0.3, 0.9)
        rough = random.choice((0, 0.015)) if is_band else random.uniform(0.03, 0.2)
        return np.interp(columns, corners, [BODY * max(0.05, random.gauss(mean, rough)) for _ in corners])

    image = Image.fromarray(pixels * ((rows > TOP - edge(ABOVE)) & (rows < TOP + BODY + edge(BELOW))))
    image = image.crop(image.getbbox())
    size = max(1, image.width * height // image.height), height
    if random.random() < 0.45:  # a small scan, with as few as 15 pixels a line
        small = random.uniform(0.22, 0.55)
        image = image.resize((max(1, round(image.width * small)), round(image.height * small)))
    image = image.resize(size, Image.Resampling.LANCZOS)

    def legible(box: Box) -> bool:
        return 2 * (min(box.right, right) - max(box.left, left)) >= box.width

    seen = ("".join(letter for letter, box in zip(*word, strict=True) if legible(box)) for word in rendering.words)
    return Sample(np.pad(255 - np.asarray(image), ((0, 0), (PADDING, PADDING)))[None], " ".join(filter(None, seen)))
