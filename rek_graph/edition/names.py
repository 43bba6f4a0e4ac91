"""Finding a source or a witness by the name that a user gives it.

Kennicott's witnesses go by his numbers. Another apparatus's are stored as `deRossi:304`, so that no two sources ever
share a witness by chance. A catalogue's `same_as` makes one witness of several sigla.
"""

from collections.abc import Callable
from functools import cache

from rek_graph.edition.sources import KENNICOTT, apparatus_name
from rek_graph.errors import RekError
from rek_graph.model.sigla import siglum, siglum_order
from rek_graph.store.graph import Reader


def folded(name: str) -> str:
    """A source's name, or a siglum with one, as it is compared: the source's part has no case and no spaces."""
    source, colon, rest = name.partition(":")
    return "".join(source.casefold().split()) + colon + rest.strip()


def find_source(reader: Reader, name: str) -> str | None:
    """The id of a loaded source."""
    return next((own for (own,) in reader.select("Source", ["id"]) if folded(own) == folded(name)), None)


def require_source(reader: Reader, name: str) -> str:
    """The id of a source that must be loaded."""
    if source := find_source(reader, name):
        return source
    loaded = ", ".join(sorted(own for (own,) in reader.select("Source", ["id"])))
    raise RekError(
        f"unknown source {name!r}; " + (f"those that are loaded are {loaded}" if loaded else "none is loaded")
    )


def reported_by(reader: Reader, source: str) -> list[str]:
    """The witnesses that a source cites or has collated, in order."""
    return sorted((own for (own,) in reader.traverse("witnesses-of-source", source=source)), key=siglum_order)


def read_joins(reader: Reader) -> dict[str, str]:
    """The witness that each siglum under `same_as` stands for, by its `folded` form."""
    rows = reader.select("Witness", ["id", "same_as"])
    return {folded(other): witness for witness, others in rows for other in others or ()}


def check_joins(reader: Reader) -> None:
    """Refuse a siglum that is made two manuscripts, or whose pages a join would leave behind."""
    rows = reader.select("Witness", ["id", "same_as"])
    joined = {folded(witness): witness for witness, others in rows if others}
    for witness, other in sorted((witness, other) for witness, others in rows for other in others or ()):
        if (rival := joined.setdefault(folded(other), witness)) != witness:
            raise RekError(
                f"{other} stands with both {rival} and {witness}; give all of a manuscript's sigla in one row"
            )
    for (paged,) in reader.select("Layout", ["witness"]) if joined else ():
        if joined.get(folded(paged), paged) != paged:
            raise RekError(
                f"{paged} has pages, which {joined[folded(paged)]} would not get; "
                "remove them with `rek remove pages`, join the two, and load them again"
            )


def catalogued(reader: Reader, source: str | None) -> Callable[[str], str]:
    """Tells the witness of a catalogue's row. A number is Kennicott's unless it is given with its source."""

    @cache
    def named(name: str) -> str:
        if source and source != KENNICOTT and ":" not in name:
            name = f"{source}:{name}"
        if ":" in name and not folded(name).startswith(folded(f"{KENNICOTT}:")):
            own, _, rest = name.partition(":")
            name = f"{find_source(reader, own) or apparatus_name(own)}:{rest.strip()}"
        return siglum(name) if siglum_order(name)[0] == 0 else witness_named(reader, name)

    return named


def witness_named(reader: Reader, name: str | int, source: str | None = None) -> str:
    """The id of the witness that a name means, which need not be loaded yet.

    A siglum needs its source only where several have it. Kennicott's come first, unless another `source` is given.
    """
    typed, plain = str(name).strip(), siglum(name)
    if folded(typed).startswith(folded(f"{KENNICOTT}:")):
        return siglum(typed.partition(":")[2])
    rows = reader.select("Witness", ["id", "same_as"])
    names: dict[str, str] = {folded(own): own for own, _ in rows if ":" in own}
    names |= {folded(other): witness for witness, others in rows for other in others or ()}
    for full in (f"{source}:{typed}", typed):
        if ":" in full and folded(full) in names:
            return names[folded(full)]
    stored = {own for own, _ in rows}
    for spelling in dict.fromkeys([typed, plain]):  # `01` is not Kennicott's 1 where a source has it
        if spelling in stored:
            return spelling
        meant = sorted({witness for own, witness in names.items() if own.endswith(f":{spelling}")})
        if meant[1:]:
            raise RekError(f"several sources have a witness {spelling}; write {' or '.join(meant)}")
        if meant:
            return meant[0]
    return plain
