"""Zips of transcriptions, as eScriptorium and Transkribus export them. No path inside one is ever used on disk."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rek_graph.errors import InputError
from rek_graph.files import MAX_FILE_BYTES
from rek_graph.outputs import exporting
from rek_graph.pages.images.finding import base_name

MAX_ZIP_MEMBERS = 200_000
MAX_ZIP_EXPANSION = 200
"""How many times its own size a zip may hold. ALTO shrinks by 5 to 30 times."""
_ALWAYS_ALLOWED_BYTES = 10_000_000


class Archive:
    """An open zip that is known to be of a size that can be read."""

    def __init__(self, path: Path, opened: zipfile.ZipFile) -> None:
        self.path, self._opened = path, opened
        members = opened.infolist()
        if len(members) > MAX_ZIP_MEMBERS:
            raise InputError(path, f"the zip holds more than the limit of {MAX_ZIP_MEMBERS:,} files")
        allowed = _ALWAYS_ALLOWED_BYTES + MAX_ZIP_EXPANSION * path.stat().st_size
        if sum(member.file_size for member in members) > allowed:
            raise InputError(path, f"the zip would grow more than {MAX_ZIP_EXPANSION} times; unpack it yourself")
        self.names = sorted(
            member.filename
            for member in members
            if not member.is_dir() and not base_name(member.filename).startswith(".")
        )

    def read(self, name: str) -> bytes:
        """The content of a member."""
        size = self._opened.getinfo(name).file_size
        if size > MAX_FILE_BYTES:
            raise InputError(self.place(name), f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
        with self._member(name) as member:
            content = member.read(size + 1)
        if not content.strip():
            raise InputError(self.place(name), "the file is empty")
        return content

    def unpack(self, targets: Mapping[str, Path]) -> None:
        """Copy members to the given places, which are in one folder."""
        with exporting(next(iter(targets.values())).parent, "an unpacked image") as drafts:
            for name, target in targets.items():
                with self._member(name) as member, (drafts / target.name).open("wb") as file:
                    shutil.copyfileobj(member, file)

    def place(self, name: str) -> str:
        """How a member is named in messages."""
        return f"{self.path}/{name}"

    @contextmanager
    def _member(self, name: str) -> Iterator[IO[bytes]]:
        member = self._opened.getinfo(name)
        # Python unpacks the other methods without a bound, whatever size the zip claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise InputError(self.place(name), "encrypted, or packed in an unusual way; unpack the zip yourself")
        try:
            with self._opened.open(member) as opened:
                yield opened
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise InputError(self.place(name), f"the zip is damaged here: {error}") from error


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """The zip at this path."""
    try:
        opened = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(path, "this is not a whole zip file") from error
    with opened:
        yield Archive(path, opened)
