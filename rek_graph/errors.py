"""The errors that a user can put right. Each prints as one line."""

from os import PathLike


class RekError(Exception):
    """Says what is wrong, where, and what to do."""


class InputError(RekError):
    """A file cannot be used as it is."""

    def __init__(self, file: str | PathLike[str], message: str, line: int | None = None) -> None:
        super().__init__(file, message, line)
        self.file, self.message, self.line = str(file), message, line

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


class DatabaseError(RekError):
    """The database cannot be reached, opened or written, or it refused a query."""


class AlreadyDecidedError(RekError):
    """A decision was refused, because the item has been decided otherwise than its author saw."""


class AmbiguousBookError(RekError):
    """A name that is not surely one book's. The `candidates` are what may be typed in its place."""

    def __init__(self, name: str, candidates: list[str]) -> None:
        super().__init__(f"{name!r} does not tell which book is meant; write {' or '.join(candidates)}")
        self.candidates = candidates
