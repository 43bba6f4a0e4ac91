"""A Kraken recognition model. Each line is cut from its page once, and can then be read and trained on many times."""

import copy
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from kraken.containers import BaselineLine, Segmentation
from kraken.lib.bidi import get_display_map
from kraken.lib.ctc_decoder import greedy_decoder
from kraken.lib.dataset import ImageInputTransforms
from kraken.lib.segmentation import extract_polygons
from kraken.models import load_models, write_safetensors
from numpy.typing import NDArray
from PIL import Image

from rek_graph import files
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.outputs import replacing
from rek_graph.pages.emissions import ALPHABET, LABELS, pack
from rek_graph.pages.geometry import outlined
from rek_graph.pages.page import Line
from rek_graph.recognition.lines import PADDING, Crop

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Recogniser:
    """Reads lines from right to left, as `kraken ocr --base-dir R` does."""

    def __init__(self, net: Any) -> None:
        self.net = net.to(DEVICE).eval()
        batch, self.channels, self.height, width = net.input
        self._prepare = ImageInputTransforms(batch, self.height, width, self.channels, (PADDING, 0), False)

    @classmethod
    def load(cls, path: files.StrPath) -> Self:
        """The recognition model in a `.safetensors` or `.mlmodel` file."""
        if not Path(path).is_file():
            raise InputError(path, "no such model file")
        try:
            nets = [net for net in load_models(path) if "recognition" in net.model_type]
        except (ValueError, RuntimeError) as error:
            raise InputError(path, "this is not a Kraken model") from error
        if not nets:
            raise InputError(path, "this Kraken model does not recognise text; is it a segmentation model?")
        if not any(letter in nets[0].codec.c2l for letter in HEBREW.letters):
            raise InputError(path, "this model knows no Hebrew letter")
        return cls(nets[0])

    def pupil(self) -> Self:
        """A copy to train, which has an output for every consonant and takes lines as Kraken now cuts them."""
        net = copy.deepcopy(self.net).cpu()
        if missing := [letter for letter in ALPHABET if letter not in net.codec.c2l]:
            net.add_codec(net.codec.add_labels(missing))
            net.resize_output(net.codec.max_label + 1)
        net.use_legacy_polygons, net.seg_type = False, "baselines"
        return type(self)(net)

    def save(self, path: Path) -> None:
        """Write a `.safetensors` file that Kraken loads."""
        net = copy.deepcopy(self.net).cpu()
        net.user_metadata["codec"] = net.codec.c2l  # `add_codec` leaves JSON here, which Kraken cannot load again
        with replacing(path) as draft:
            write_safetensors([net], draft.name)

    def prepared(self, scan: Image.Image) -> Image.Image:
        """A scan in the model's own colours, from which lines are cut sooner."""
        return scan.convert("L") if self.channels != 3 else scan

    def cut(self, scan: Image.Image, line: Line) -> Crop | None:
        """A line as the network takes it, or None where its outline holds nothing."""
        line = outlined(line, scan.size)
        if not line.polygon:
            return None
        outline = BaselineLine(id="line", baseline=list(line.baseline), boundary=list(line.polygon))
        page = Segmentation("baselines", "", "horizontal-rl", False, [outline])
        try:
            image, _ = next(extract_polygons(scan, page, legacy=self.net.use_legacy_polygons))
            crop: Crop = (self._prepare(image) * 255).round().byte().numpy()
        except ValueError:
            return None
        return crop if crop.any() else None

    def read(self, line: Line, crop: Crop | None) -> Line:
        """The line with the text and the confidences that the model finds in its crop."""
        if crop is None:
            return line._replace(text="", confidences=(), emissions="")
        outputs = self._outputs(crop)
        found = self.net.codec.decode(greedy_decoder(outputs)[0])
        text, order = get_display_map("".join(character for character, *_ in found), "R")
        confidences = tuple(round(float(found[at][3]), 4) for at in order)
        return line._replace(text=text, confidences=confidences, emissions=pack(self._gathered(outputs)))

    def recognise(self, scan: Image.Image, lines: Iterable[Line]) -> tuple[Line, ...]:
        """These lines of a page, read anew."""
        scan = self.prepared(scan)
        return tuple(self.read(line, self.cut(scan, line)) for line in lines)

    def emissions(self, crop: Crop) -> NDArray[np.float32]:
        """For each step along a crop, from the right, the probability of no letter and of each of `ALPHABET`."""
        return self._gathered(self._outputs(crop))

    def _gathered(self, outputs: Any) -> NDArray[np.float32]:
        gathered: NDArray[np.float32] = outputs.numpy().T[::-1] @ self._as_alphabet
        return gathered

    @cached_property
    def _as_alphabet(self) -> NDArray[np.float32]:
        """A model may write more than consonants: its maqaf counts as a space, and its points as no letter."""
        columns = []
        for label in range(self.net.output[1]):
            written = self.net.codec.l2c_single.get(label, "")
            letter = " " if written and not HEBREW.split(written) else HEBREW.bare(written)[:1]
            columns.append(ALPHABET.index(letter) + 1 if letter else 0)
        return np.eye(LABELS, dtype=np.float32)[columns]

    def labels(self, text: str) -> Sequence[int]:
        """The outputs that spell a consonantal text from left to right."""
        return [label for letter in reversed(text) for label in self.net.codec.c2l[letter]]

    def _outputs(self, crop: Crop) -> Any:
        with torch.inference_mode():
            logits, _ = self.net.nn(torch.from_numpy(crop).to(DEVICE)[None] / 255, None)
            return logits.softmax(1)[0, :, 0].cpu()
