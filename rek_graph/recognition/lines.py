"""Lines as a recogniser sees them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SQUARE_MODEL = Path(__file__).with_name("square.safetensors")
"""The model that comes with rek. `tools/square_model.py` makes it."""

DILATABLE = "אדהלםרת"
"""The letters that scribes stretch to fill a line."""
PADDING = 16
"""The blank columns that Kraken puts at each end of a line."""

ABOVE, BELOW = 0.5, 0.55
"""How far the outline of a line that we find reaches over and under its letters, in heights of a letter."""

Crop = NDArray[np.uint8]
"""A line's image by channel, row and column: padded, at the model's height, and with ink as high values."""


class Sample(NamedTuple):
    """A line to learn from."""

    crop: Crop
    text: str
