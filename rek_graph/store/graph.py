"""What both engines offer: readers, transactions, and the graph that hands them out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

from rek_graph.errors import DatabaseError
from rek_graph.model.table import Table
from rek_graph.store import schema
from rek_graph.store.cypher import traversal
from rek_graph.store.matching import Where, matching

if TYPE_CHECKING:  # Arrow takes longer to import than a verse does to read
    import pyarrow

    from rek_graph.store.columns import Packed, Rows

FORMAT = 2
"""The version of the stored graph. `api.migration` brings every earlier one up to it."""

MOST_NAMED = 500
"""Ladybug compares each row with every member of a list, so more than this are written anew with all their like."""

FEW_BOOKS = 5
"""So many books' rows may be held at once, even by a server."""

T = TypeVar("T")
Row = Sequence[Any]
Properties = Mapping[str, Any]


class Reader(ABC):
    """Answers Cypher."""

    OURS = ""
    """What a node's pattern needs to leave out other programs' nodes."""

    @abstractmethod
    def run(self, query: str, parameters: Properties) -> Table:
        """The result of a query that does not write."""

    def ask(self, query: str, parameters: Properties) -> Table:
        """What Neo4j answers to a user's query that only reads. `run` is for the queries that our tests compare."""
        return self.run(query, parameters)

    def traversal(self, name: str) -> str:
        """A query in `queries/traversals/`, as this engine is to get it."""
        return traversal(name)

    def traverse(self, name: str, /, **parameters: Any) -> list[Row]:
        """Its rows."""
        return list(self.run(self.traversal(name), parameters).rows)

    def traverse_many(self, name: str, /, **parameters: Any) -> list[Row]:
        """The same by way of Arrow, which repays its import from some 50,000 rows on."""
        from rek_graph.store.columns import tuples

        return list(tuples(self.arrow(self.traversal(name), parameters)))

    def select(self, label: str, fields: Sequence[str], /, **where: Any) -> list[Row]:
        """Some properties of the matching nodes, in no particular order."""
        return self._selected(label, fields, {"n": where})

    def columns(self, name: str, fields: Sequence[str], /, **wheres: Where) -> "pyarrow.Table":
        """The same of nodes `n`, or of relationships `n` from `a` to `b`, as a table. `b.book` is a field too."""
        from rek_graph.store.columns import layout, of_tuples

        return of_tuples(layout(name, fields), self._selected(name, fields, wheres))

    def arrow(self, query: str, parameters: Properties) -> "pyarrow.Table":
        """The result of a query as a table. A column that has no value may have no type either."""
        from rek_graph.store.columns import of_result

        return of_result(self.run(query, parameters))

    def _selected(self, name: str, fields: Sequence[str], wheres: Mapping[str, Where]) -> list[Row]:
        return list(self.run(*self._selecting(name, fields, wheres)).rows)

    def _selecting(
        self, name: str, fields: Sequence[str], wheres: Mapping[str, Where], collected: bool = False
    ) -> tuple[str, Properties]:
        match, parameters = matching(name, self.OURS, **wheres)
        named = ({"from": "a.id", "to": "b.id"}.get(own, own if "." in own else f"n.`{own}`") for own in fields)
        returned = ", ".join(own if collected else f"{own} AS c{at}" for at, own in enumerate(named))
        return f"{match} RETURN {f'collect([{returned}])' if collected else returned}", parameters

    def revision(self) -> int:
        """A number that grows with every write, and is 0 before the first."""
        return next((int(revision) for (revision,) in self.select("RekGraph", ["revision"])), 0)

    def format(self) -> int:
        """The version of the stored graph. An empty database has the present one."""
        return next((int(version) for (version,) in self.select("RekGraph", ["format"])), FORMAT)


class Transaction(Reader):
    """Changes that are stored together or not at all. Its queries see its own changes."""

    def create(self, label: str, rows: "Rows") -> None:
        """Add nodes whose ids are new. Properties that the rows lack are null."""
        _write(self._create, label, rows)

    def update(self, label: str, rows: "Rows") -> None:
        """Set properties of the nodes that the rows' ids name."""
        _write(self._update, label, rows)

    def link(self, name: str, rows: "Rows") -> None:
        """Add relationships between existing nodes. Each row has their ids as `from` and `to`, and every property."""
        _write(self._link, name, rows)

    def add(self, packed: "Packed") -> None:
        """Add nodes whose ids are new, and relationships."""
        for name, rows in packed.items():
            (self.create if name in schema.nodes() else self.link)(name, rows)

    def ensure(self, label: str, ids: Iterable[str], row: Callable[[str], Properties] = lambda id: {"id": id}) -> None:
        """Add a node for each id that has none: a bare one, or what `row` makes of the id."""
        missing = set(ids) - {identifier for (identifier,) in self.select(label, ["id"])}
        self.create(label, map(row, sorted(missing)))

    def replace(self, label: str, rows: "Rows", /, **where: Any) -> set[str] | None:
        """Put nodes in place of the matching ones, and write only what differs. Any may lose its relationships.

        Gives the ids of those that differ, or None if most do.
        """
        from rek_graph.store import columns, comparing

        new = columns.packed(label, rows)
        old = self.columns(label, new.column_names, n=where)
        if (changed := comparing.differing(old, new, "id", max(MOST_NAMED, old.num_rows // 2))) is None:
            if old.num_rows:
                self.delete(label, **where)
            self.create(label, new)
        elif changed:
            old, new = (comparing.having(table, "id", changed).sort_by("id") for table in (old, new))
            # Ladybug rewrites a whole column to set one value, but more to change a node's relationships.
            linked = any(label in (own.source, own.target) for own in schema.relationships().values())
            kept = columns.distinct(old, "id") & columns.distinct(new, "id") if linked else set()
            if gone := sorted(columns.distinct(old, "id") - kept):
                self.delete(label, **where | {"id": gone})
            were, are = (comparing.having(table, "id", kept) for table in (old, new))
            self.update(label, are.select([own for own in are.column_names if own == "id" or were[own] != are[own]]))
            self.create(label, comparing.having(new, "id", changed - kept))
        return changed

    def delete(self, label: str, /, **where: Any) -> None:
        """Remove the matching nodes with their relationships."""
        match, parameters = matching(label, self.OURS, n=where)
        self.run(f"{match} DETACH DELETE n", parameters)

    def unlink(self, name: str, /, source: Where | None = None, target: Where | None = None, **where: Any) -> None:
        """Remove the relationships that match, between nodes that match."""
        match, parameters = matching(name, self.OURS, a=source or {}, b=target or {}, n=where)
        self.run(f"{match} DELETE n", parameters)

    def relink(
        self, name: str, rows: "Rows", /, source: Where | None = None, target: Where | None = None
    ) -> set[str] | None:
        """Like `replace`, for the relationships from the matching nodes, or to them. Gives the ids of those nodes."""
        from rek_graph.store import columns, comparing

        new, key = columns.packed(name, rows), "from" if source else "to"
        old = self.columns(name, new.column_names, a=source or {}, b=target or {})
        if (changed := comparing.differing(old, new, key, MOST_NAMED)) is not None:
            old, new = (comparing.having(table, key, changed) for table in (old, new))
            named = {**(source or target or {}), "id": sorted(changed)}
            source, target = (named, None) if source else (None, named)
        if old.num_rows:
            self.unlink(name, source, target)
        self.link(name, new)
        return changed

    def set_format(self, version: int) -> None:
        """Record which format the stored rows have."""
        self.update("RekGraph", [{"id": "rek", "format": version}])

    @abstractmethod
    def _create(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None: ...

    @abstractmethod
    def _update(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None: ...

    @abstractmethod
    def _link(self, declared: schema.Declaration, rows: "pyarrow.Table") -> None: ...


def _write(store: Callable[[schema.Declaration, "pyarrow.Table"], None], name: str, rows: "Rows") -> None:
    from rek_graph.store.columns import packed

    if (table := packed(name, rows)).num_rows:
        store(schema.declaration(name), table)


class Graph(Reader):
    """An open database. Threads may share it. Each query sees the latest finished write."""

    name: str
    """The file or address, fit to print."""

    @abstractmethod
    def read(self, work: Callable[[Reader], T]) -> T:
        """Run several queries against one state of the graph. `work` may be called again."""

    @abstractmethod
    def write(self, work: Callable[[Transaction], T]) -> T:
        """Make a change whole or not at all, while other writers wait. `work` may be called again."""

    @abstractmethod
    def write_each(self, parts: Sequence[T], work: Callable[[Transaction, Sequence[T]], object], most: int = 1) -> None:
        """Store parts, such as books, so that each is wholly old or wholly new.

        The embedded engine takes them all in one transaction, and a server `most` at a time.
        """

    @abstractmethod
    def close(self) -> None:
        """Let go of the file or the connections."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def check_format(name: str, version: int) -> None:
    """Refuse a database that a later release wrote."""
    if version > FORMAT:
        raise DatabaseError(f"{name} has format {version}, and this rek-graph reads up to {FORMAT}; upgrade rek-graph")
