"""Grouping the images of a letter by their shape."""

import warnings
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from scipy.cluster.vq import kmeans2

from rek_graph.pages.align.arrays import Reals

MOST_GROUPS = 6
"""Unless more are asked for."""

_SIDE, _COMPONENTS = 24, 12


def group_by_shape(images: Sequence[Image.Image], groups: int | None = None) -> list[list[int]]:
    """The images' numbers in groups of like shape: the largest group first, and in each the most typical first."""
    if not images:
        return []
    features = _features(images)
    wanted = groups or min(MOST_GROUPS, 1 + len(images) // 25)
    wanted = min(wanted, len(np.unique(features.round(4), axis=0)))
    with warnings.catch_warnings(action="ignore"):  # of a group that came out empty, which is just left out
        centres, labels = kmeans2(features, wanted, iter=30, minit="++", seed=0)
    order = np.argsort(((features - centres[labels]) ** 2).sum(1), kind="stable")
    members = [order[labels[order] == label].tolist() for label in range(wanted)]
    return sorted(filter(None, members), key=lambda group: (-len(group), group[0]))


def _features(images: Sequence[Image.Image]) -> Reals:
    """The main ways in which the images differ, leaving aside their size and the darkness of their ink."""
    width = min(
        4 * _SIDE, round(_SIDE * float(np.percentile([image.width / image.height for image in images], 98))) + 2
    )
    ink = np.stack([_ink(image, width) for image in images])
    ink -= ink.mean(0)
    _, axes = np.linalg.eigh(ink.T @ ink)
    return np.asarray(ink @ axes[:, -_COMPONENTS:], float)


def _ink(image: Image.Image, width: int) -> Reals:
    even = ImageOps.autocontrast(image.convert("L"), 2).resize((max(1, image.width * _SIDE // image.height), _SIDE))
    sheet = Image.new("L", (width, _SIDE), 255)
    sheet.paste(even, ((width - even.width) // 2, 0))
    return 1 - np.asarray(sheet.filter(ImageFilter.GaussianBlur(0.8)), np.float32).ravel() / 255
