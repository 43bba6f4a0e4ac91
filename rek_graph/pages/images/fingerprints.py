"""Telling whether two images show the same page, and how each is cropped."""

import os

import imagehash
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rek_graph.pages.geometry import Overlay
from rek_graph.pages.images.scans import open_scan, scan_size
from rek_graph.pages.page import Page

HASH_SIDE = 32
"""The pages of one manuscript share a layout, which is nearly all that the usual 8 × 8 bits can see."""
THUMBNAIL_SIDE = 512
_STRETCHES = np.arange(0.8, 1.25, 0.002)
_FINER = 3
"""Shifts are found to this fraction of a thumbnail's pixel."""


def thumbnail(path: str) -> Image.Image:
    """An image in grey, squeezed into a small square."""
    return open_scan(path, THUMBNAIL_SIDE // 2).convert("L").resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE))


def fingerprint(image: Image.Image) -> str:
    """A perceptual hash, in hexadecimal."""
    return np.packbits(imagehash.phash(image, HASH_SIDE).hash).tobytes().hex()


def distance(a: int, b: int) -> float:
    """The share of two hashes' bits that differ: near 0 for one page, and 0.3 to 0.5 for two."""
    return (a ^ b).bit_count() / HASH_SIDE**2


def has_own_image(page: Page) -> bool:
    """Whether the page's image is there, and is not one of another size that has taken its name."""
    return os.path.isfile(page.image) and (not page.width or scan_size(page.image) == (page.width, page.height))


def with_fingerprint(page: Page) -> Page:
    """The page with the hash and the size of its image, if that is there and no hash is kept yet."""
    if page.fingerprint or not has_own_image(page):
        return page
    width, height = scan_size(page.image)
    return page._replace(fingerprint=fingerprint(thumbnail(page.image)), width=width, height=height)


def framing(old: Image.Image, new: Image.Image) -> tuple[Overlay, float]:
    """Where one thumbnail lies in another, by their rows and columns of ink, and the distance of what both show."""
    (left, right), (top, bottom) = (_ends(_profile(old, axis), _profile(new, axis)) for axis in (0, 1))
    in_new = np.clip([left, top, right, bottom], 0, 1)
    in_old = np.clip((in_new - [left, top] * 2) / ([right - left, bottom - top] * 2), 0, 1)
    a, b = (
        int(fingerprint(image.resize(image.size, box=tuple(box * THUMBNAIL_SIDE))), 16)
        for image, box in ((old, in_old), (new, in_new))
    )
    return Overlay(left, top, right - left, bottom - top), distance(a, b)


def _profile(image: Image.Image, axis: int) -> NDArray[np.float64]:
    """Where the darkness changes. Large changes are damped, or a dark border would outweigh all the lines."""
    pixels = np.asarray(image, np.float64)
    middle = np.take(pixels, range(THUMBNAIL_SIDE // 6, 5 * THUMBNAIL_SIDE // 6), axis)
    changes = np.gradient(middle.mean(axis))
    damped: NDArray[np.float64] = np.tanh(changes / (2 * np.median(np.abs(changes)) + 1e-9))
    return damped


def _ends(old: NDArray[np.float64], new: NDArray[np.float64]) -> tuple[float, float]:
    """Where the two ends of one profile lie in another."""
    side = len(old)
    centres, shifts = np.arange(2 * side) + 0.5, np.arange(-side * _FINER // 4, side * _FINER // 4)
    stretched = np.array([np.interp(centres / stretch, centres[:side], old, 0, 0) for stretch in _STRETCHES])
    spectra = np.fft.rfft(new, 2 * side) * np.fft.rfft(stretched).conj()
    fits = np.fft.irfft(spectra, 2 * side * _FINER)[:, shifts] / np.sqrt(_STRETCHES)[:, None]
    stretch, shift = np.unravel_index(fits.argmax(), fits.shape)
    start = float(shifts[shift] / (side * _FINER))
    return start, start + float(_STRETCHES[stretch])
