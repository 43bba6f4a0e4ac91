"""Finding the image that a transcription was made from."""

import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from rek_graph.errors import InputError
from rek_graph.files import StrPath

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2", ".webp", ".bmp", ".gif")
_FOLDERS_ABOVE = 3


def is_image(path: str) -> bool:
    """Whether a file's name is that of an image."""
    return path.lower().endswith(IMAGE_SUFFIXES)


def base_name(reference: str) -> str:
    """The last part of a path that was written on any system."""
    return reference.replace("\\", "/").rpartition("/")[2]


class ImageFinder:
    """Looks for pages' images, listing each folder only once. With `folder`, it looks only there."""

    def __init__(self, folder: StrPath | None = None) -> None:
        if folder is not None and not os.path.isdir(folder):
            raise InputError(folder, "no such folder of images")
        self._folder = folder and os.path.abspath(folder)
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, reference: str, name: str, beside: str) -> str:
        """The absolute path of an image, which the page `name` in the folder `beside` calls `reference`.

        If there is no such image, it is the path where the file says that it is, or empty.
        """
        if not is_image(reference) or "\0" in reference:
            reference = ""
        written = reference.replace("\\", "/").removeprefix("file://")
        wanted = [base_name(written)] if written else []
        stems = [*(os.path.splitext(base)[0] for base in wanted), name]
        folders = [self._folder] if self._folder else list(self._likely_folders(written, beside))
        for key in (*wanted, *stems):
            for folder in folders:
                if len(found := self._listing(folder).get(normalize("NFC", key), [])) == 1:
                    return os.path.join(folder, found[0])
        local = written if "://" not in written and not PureWindowsPath(written).drive else base_name(written)
        return os.path.normpath(os.path.join(beside, local)) if written else ""

    def _likely_folders(self, written: str, beside: str) -> Iterator[str]:
        inner, above = os.path.dirname(written), os.path.dirname(beside)
        if inner:
            # Kraken writes the path as it was typed, so it starts from wherever Kraken was run.
            starts = (beside, *map(str, Path(beside).parents[:_FOLDERS_ABOVE]), os.getcwd())
            yield from (os.path.normpath(os.path.join(start, inner)) for start in starts)
        yield from (beside, os.path.join(beside, "images"), os.path.join(above, "images"), above)

    def _listing(self, folder: str) -> dict[str, list[str]]:
        """A folder's images by name and by stem."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            if os.path.isdir(folder) and os.access(folder, os.R_OK):
                for name in filter(is_image, sorted(os.listdir(folder))):
                    listing[key := normalize("NFC", name)] = [name]  # macOS may list an accent apart from its letter
                    listing.setdefault(os.path.splitext(key)[0], []).append(name)
        return self._listings[folder]
