"""Sources: who says what the witnesses read. Every lemma, siglum and extent belongs to one."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from rek_graph.errors import RekError
from rek_graph.model.sigla import LENINGRAD, siglum_order
from rek_graph.store.graph import Transaction

KENNICOTT = "Kennicott"
"""The id of the source that an apparatus in Kennicott's notation belongs to."""
SUPPLIED = frozenset({LENINGRAD})
"""The witnesses that a transcriber added to an apparatus which does not cite them."""


class SourceKind(StrEnum):
    """An apparatus reports many witnesses. The other kinds are one witness's own."""

    APPARATUS = "apparatus"
    TRANSCRIPTION = "transcription"
    PAGES = "pages"


class Silence(StrEnum):
    """What it means that an apparatus does not cite a witness: in a full collation, and in a selective one."""

    AGREEMENT = "agreement"
    NOTHING = "nothing"


class Source(NamedTuple):
    """An apparatus by its name, or a witness's transcription or pages by the witness's siglum."""

    kind: SourceKind
    name: str

    @property
    def id(self) -> str:
        """Such as `Kennicott` or `transcription:Sam`."""
        return self.name if self.kind is SourceKind.APPARATUS else f"{self.kind}:{self.name}"

    @property
    def origin(self) -> str:
        """The `origin` of its lemmas: its witness's siglum, or nothing for an apparatus."""
        return "" if self.kind is SourceKind.APPARATUS else self.name


@cache
def source_named(identifier: str) -> Source:
    """The source that has this id."""
    kind, colon, name = identifier.partition(":")
    if colon and kind in (SourceKind.TRANSCRIPTION, SourceKind.PAGES):
        return Source(SourceKind(kind), name)
    return Source(SourceKind.APPARATUS, identifier)


def apparatus_name(name: str) -> str:
    """The id for an apparatus of this name: `de Rossi` is `deRossi`."""
    identifier = "".join(name.split())
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", identifier) or identifier.lower() in ("transcription", "pages"):
        raise RekError(f"{name[:60]!r} cannot name a source; use up to 60 letters, digits, - and _")
    return KENNICOTT if identifier.lower() == KENNICOTT.lower() else identifier


def source_of_entry(name: str) -> str:
    """The apparatus that an entry's id names, as `Ruth.1.1#deRossi:2` does. `Ruth.1.1#2` is Kennicott's."""
    return name.partition("#")[2].rpartition(":")[0] or KENNICOTT


def entry_key(source: str, printed: str) -> str:
    """By what a decision knows an entry of a verse, since two sources may print the same."""
    return printed if source == KENNICOTT else f"{source}: {printed}"


def transcription_of(witness: str) -> str:
    """The id of the source that is a witness's full transcription."""
    return Source(SourceKind.TRANSCRIPTION, witness).id


def is_supplied(witness: str) -> bool:
    """Whether counts leave the witness out unless they are asked for it."""
    return witness in SUPPLIED


def ensure_sources(transaction: Transaction, identifiers: Iterable[str]) -> None:
    """Add those of these sources that are new."""
    transaction.ensure("Source", identifiers, _source_row)


def ensure_witnesses(transaction: Transaction, sigla: Iterable[str]) -> None:
    """Add those of these witnesses that are new."""
    transaction.ensure("Witness", sigla, witness_row)


def witness_row(siglum: str) -> dict[str, object]:
    """The properties that follow from a witness's siglum."""
    named, number, rest = siglum_order(siglum)
    return {
        "id": siglum,
        "sort_key": f"{named}{number:09}{rest}",
        "supplied": is_supplied(siglum),
        "same_as": [],
        "details": [],
    }


def _source_row(identifier: str) -> dict[str, object]:
    kind, name = source_named(identifier)
    return {"id": identifier, "kind": str(kind), "name": name}
