"""The loop: read, align, and train on the lines that were placed. This is self-training, with the text as a guide."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.emissions import unpack
from rek_graph.pages.evaluate.rates import character_error_rate
from rek_graph.pages.images.scans import page_scan
from rek_graph.pages.page import Line, Page
from rek_graph.progress import track
from rek_graph.recognition.forced import MIN_FIT, force
from rek_graph.recognition.learning import learn, reused
from rek_graph.recognition.lines import Crop, Sample
from rek_graph.recognition.recogniser import Recogniser
from rek_graph.recognition.rendering import rendered_lines
from rek_graph.recognition.schedule import Material, Round, Schedule, has_stalled

RATE = 5e-4
REAL_SHARE = 0.7
"""How much of a batch is the manuscript's own lines. Rendered lines keep a model from learning those by heart."""
LEAST_LINES = 3

_NO_TEXT = (
    Objection.TARGUM,
    Objection.NOT_HEBREW,
    Objection.ISOLATED,
    Objection.UNLIKE,
    Objection.SHORT_END,
    Objection.CUT_OFF,
    Objection.UNREAD,
    Objection.REJECTED,
    Objection.CHANGED,
)
"""With these objections, the words that a line was given are not known to be those on it."""
_DIVINE_YODS = re.compile("[ובכלמ]{0,2}ייי?")
_TRUTH = ""  # stands for the witness of the pages that a person transcribed

_Key = tuple[str, str, str]
"""A witness, a page's name and a line's id."""


class Training:
    """One run of rounds. Round 0 only reads, with the model that the run starts from."""

    def __init__(self, materials: Sequence[Material], truth: Sequence[Page], start: Recogniser) -> None:
        self.materials, self.truth, self.model = materials, truth, start.pupil()
        if self.model.channels not in (1, 3) or self.model.height < 8:
            raise RekError("this model does not scale lines to one height, and cannot be trained here")
        self._crops: dict[_Key, Crop | None] = {}
        for witness, pages in [*((own.witness, own.pages) for own in materials), (_TRUTH, truth)]:
            self._cut(witness, pages)
        self._yardstick = {(_TRUTH, page.name, line.id): line.text for page in truth for line in page.lines}
        self._placed = 0
        self._confidences: list[float] = []
        self._rounds: list[tuple[Round, dict[_Key, str]]] = []

    def run(self, schedule: Schedule, fonts: Sequence[Path]) -> Iterator[int]:
        """The number of each round as it ends, until they gain no more. Meanwhile `model` is that round's."""
        random = Random(0)
        rendered = reused(rendered_lines(self.materials[0].words, fonts, self.model.height), random)
        if schedule.font_steps:
            deque(learn(self.model, rendered, schedule.font_steps, RATE), 0)
        samples: list[Sample] = []
        for number in range(schedule.rounds + 1):
            if number:
                deque(learn(self.model, _mixed(samples, rendered, random), schedule.steps, RATE, number), 0)
            samples = self._round(number, len(samples))
            if len(samples) < LEAST_LINES and schedule.rounds and not number:
                raise RekError(f"training cannot start: {self._hindrance()}")
            yield number
            if len(samples) < LEAST_LINES or has_stalled(self.scores()):
                return

    def scores(self) -> list[Round]:
        """The rounds so far. All are scored against the latest text of the held-out lines, so they can be compared."""
        yardstick = {key: words for key, text in self._yardstick.items() if (words := _consonantal(text))}

        def rate(readings: Mapping[_Key, str]) -> float | None:
            pairs = [(text, _consonantal(readings[key])) for key, text in yardstick.items()]
            return character_error_rate(pairs) if pairs else None

        return [report._replace(held_out=len(yardstick), cer=rate(readings)) for report, readings in self._rounds]

    def _round(self, number: int, trained: int) -> list[Sample]:
        """Read and align all the pages, note how that went, and give the lines for the next round to learn from."""
        samples, accepted, misfits, self._placed = [], 0, 0, 0
        readings = self._read(_TRUTH, self.truth)[1]
        for witness, pages, held_out, _, align in self.materials:
            read, own = self._read(witness, pages)
            readings |= own
            for line in align(read):
                key, text = (witness, line.page, line.line), _label(line)
                is_accepted, crop = line.status is LineStatus.ACCEPTED, self._crops[key]
                self._placed += bool(text)
                if not text or crop is None:
                    self._yardstick.pop(key, None)
                    continue
                if line.polygon:  # the aligner drew it out, to take in a clipped word
                    page = next(page for page in pages if page.name == line.page)
                    crop = self.model.cut(page_scan(page), Line("", "", baseline=line.baseline, polygon=line.polygon))
                    if crop is None:
                        continue
                emissions = self.model.emissions(crop) if line.polygon else unpack(own[key].emissions)
                fits = line.corrected or force(emissions, text).fit >= MIN_FIT
                accepted, misfits = accepted + (is_accepted and fits), misfits + (is_accepted and not fits)
                if line.page not in held_out:
                    samples += [Sample(crop, text)] * (fits and not _departs(line, text))
                elif not self.truth:
                    self._yardstick[key] = text
        texts = {key: line.text for key, line in readings.items()}
        self._rounds.append((Round(number, trained, accepted, misfits), texts))
        self._confidences = [value for line in readings.values() for value in line.confidences]
        return samples

    def _hindrance(self) -> str:
        lines = sum(len(page.lines) for material in self.materials for page in material.pages)
        if self._placed >= max(LEAST_LINES, lines / 4):
            return f"{self._placed} lines were placed, but they are held out or do not fit their images; add pages"
        found = f"only {self._placed} of {lines} lines were placed in the text"
        if sum(self._confidences) > 0.85 * len(self._confidences):
            return f"{found}, though the model reads them with confidence; is the right book loaded?"
        return f"{found}, and the model can hardly read them; look at the lines in `rek serve`, or give another --model"

    def _cut(self, witness: str, pages: Sequence[Page]) -> None:
        crops = {}
        for page in track(pages, "Cutting lines"):
            scan = self.model.prepared(page_scan(page))
            crops.update({(witness, page.name, line.id): self.model.cut(scan, line) for line in page.lines})
        if pages and all(crop is None for crop in crops.values()):
            raise RekError(f"the lines of page {pages[0].name} have no outlines; `rek transcribe` finds them")
        self._crops |= crops

    def _read(self, witness: str, pages: Sequence[Page]) -> tuple[list[Page], dict[_Key, Line]]:
        lines = {
            (key := (witness, page.name, line.id)): self.model.read(line, self._crops[key])
            for page in track(pages, "Reading")
            for line in page.lines
        }
        read = [page._replace(lines=tuple(lines[witness, page.name, line.id] for line in page.lines)) for page in pages]
        return read, lines


def _label(line: AlignedLine) -> str:
    """What a line is taken to say: its truth, or if it is only placed, its likeliest text. Else nothing."""
    if line.truth or not line.verse or line.objection in _NO_TEXT:
        return _consonantal(line.truth)
    return _consonantal(line.best)


def _departs(line: AlignedLine, text: str) -> bool:
    """Whether a line has a word that only the model vouches for, or is in review and was read in another spelling.

    A model that learnt such a word from itself would grow sure of it, and a misreading would be accepted as a variant.
    One that learnt the edition's spelling would stop seeing the scribe's. Left out, the line is judged afresh in each
    round. The divine name as yods and an accepted filler do not count.
    """
    words, known = text.split(), HEBREW.words(line.aligned)
    read = HEBREW.words(line.htr)
    respelt = {HEBREW.skeleton(word) for word in read if word not in words}
    if not line.truth and any(word not in read and HEBREW.skeleton(word) in respelt for word in words):
        return True
    if line.truth and len(words) > len(known):
        words.pop()
    return not line.corrected and any(word not in known and not _DIVINE_YODS.fullmatch(word) for word in words)


def _mixed(real: Sequence[Sample], rendered: Iterator[Sample], random: Random) -> Iterator[Sample]:
    share = min(REAL_SHARE, len(real) / 80)  # a handful of lines must not fill every batch
    while True:
        yield random.choice(real) if random.random() < share else next(rendered)


def _consonantal(text: str) -> str:
    return " ".join(HEBREW.words(text))
