"""The server engine, Neo4j. Our nodes carry `rek: true`, and no write touches a node without it."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from rek_graph.errors import DatabaseError
from rek_graph.graph import schema
from rek_graph.graph.cypher import statement
from rek_graph.graph.engine import FORMAT, Columns, Graph, Properties, Reader, T, Transaction, check_format
from rek_graph.model.table import Table
from rek_graph.progress import track

RETRY_SECONDS = 10
_OURS = " {rek: true}"


def _table(transaction: neo4j.ManagedTransaction, query: str, parameters: Properties) -> Table:
    result = transaction.run(query, dict(parameters))
    return Table(list(result.keys()), list(map(list, result)))


class _Transaction(Transaction):
    OURS = _OURS
    BATCH = 20_000

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, query: str, parameters: Properties) -> Table:
        return _table(self._transaction, query, parameters)

    def _create(self, declared: schema.Declaration, fields: Sequence[str], batches: Iterator[Columns]) -> None:
        self._send("create", declared, fields, 0, batches)

    def _update(self, declared: schema.Declaration, fields: Sequence[str], batches: Iterator[Columns]) -> None:
        self._send("update", declared, fields, 1, batches)

    def _link(self, declared: schema.Declaration, fields: Sequence[str], batches: Iterator[Columns]) -> None:
        self._send("link", declared, fields, 2, batches)

    def _send(
        self, file: str, declared: schema.Declaration, fields: Sequence[str], keys: int, batches: Iterator[Columns]
    ) -> None:
        properties = ", ".join(f"`{field}`: $c{at}[i]" for at, field in enumerate(fields) if at >= keys)
        query = statement(
            f"neo4j/{file}", name=declared.name, source=declared.source, target=declared.target, properties=properties
        )
        for batch in batches:
            for (linked,) in self.run(query, {f"c{at}": list(column) for at, column in enumerate(batch)}).rows:
                if linked != len(batch[0]):
                    raise DatabaseError(f"{len(batch[0]) - linked} {declared.name} relationships name a missing node")


class ServerGraph(Graph):
    """A database on a Neo4j server, with the login in NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."""

    OURS = _OURS

    def __init__(self, address: str) -> None:
        if "@" in address:
            raise DatabaseError("take the login out of the address, and set NEO4J_USERNAME and NEO4J_PASSWORD")
        self.name = "://".join(urlsplit(address)[:2])
        password = os.environ.get("NEO4J_PASSWORD")
        self._database = os.environ.get("NEO4J_DATABASE") or None
        self._declared = False
        with self._explained():
            try:
                self._driver = neo4j.GraphDatabase.driver(
                    address,
                    auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
                    connection_timeout=10,
                    max_transaction_retry_time=RETRY_SECONDS,
                    notifications_min_severity="OFF",
                    telemetry_disabled=True,
                )
            except ValueError as error:
                raise DatabaseError(f"{self.name} is not an address such as neo4j://localhost:7687") from error
            self._driver.verify_connectivity()
        for (version,) in self.select("RekGraph", ["format"]):
            check_format(self.name, version)

    def run(self, query: str, parameters: Properties) -> Table:
        with self._session() as session:
            return session.execute_read(_table, query, parameters)

    def read(self, work: Callable[[Reader], T]) -> T:
        # Neo4j has no snapshots, so a read that a commit overtook is done again.
        while True:
            revision = self.revision()
            try:
                result = work(self)
            except Exception:
                if self.revision() == revision:
                    raise
            else:
                if self.revision() == revision:
                    return result

    def write(self, work: Callable[[Transaction], T]) -> T:
        def locked(managed: neo4j.ManagedTransaction) -> T:
            transaction = _Transaction(managed)
            ((version,),) = transaction.run(statement("neo4j/lock"), {"format": FORMAT}).rows
            check_format(self.name, version)
            return work(transaction)

        self._declare_indexes()
        with self._session() as session:
            return session.execute_write(locked)

    def write_each(self, parts: Sequence[T], work: Callable[[Transaction, Sequence[T]], object], most: int = 1) -> None:
        def store(some: Sequence[T], transaction: Transaction) -> None:
            work(transaction, some)

        for at in track(range(0, len(parts), most), "Storing"):
            self.write(partial(store, parts[at : at + most]))

    def close(self) -> None:
        self._driver.close()

    def _declare_indexes(self) -> None:
        if self._declared:
            return
        wanted = {}
        for label, declared in schema.nodes().items():
            # With `rek` in the key, the constraint binds our nodes alone.
            wanted[f"rek_{label}"] = ("CONSTRAINT", f"FOR (n:{label}) REQUIRE (n.id, n.rek) IS UNIQUE")
            for field in declared.indexed:
                wanted[f"rek_{label}_{field}"] = ("INDEX", f"FOR (n:{label}) ON (n.`{field}`)")
        present = {name for (name,) in self.run("SHOW INDEXES YIELD name", {}).rows}

        def declare(transaction: neo4j.ManagedTransaction) -> None:
            for name in sorted(wanted.keys() - present):
                kind, definition = wanted[name]
                transaction.run(f"CREATE {kind} {name} IF NOT EXISTS {definition}").consume()

        if wanted.keys() - present:
            with self._session() as session:
                session.execute_write(declare)
                session.run("CALL db.awaitIndexes()").consume()
        self._declared = True

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        bookmarks = self._driver.execute_query_bookmark_manager
        with (
            self._explained(),
            self._driver.session(database=self._database, fetch_size=-1, bookmark_manager=bookmarks) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise DatabaseError(f"{self.name} refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD") from error
        except (ServiceUnavailable, SessionExpired) as error:
            raise DatabaseError(f"cannot reach Neo4j at {self.name}; check that it is running") from error
        except Neo4jError as error:
            raise DatabaseError(f"Neo4j at {self.name}: {(error.message or '').splitlines()[0]}") from error
        except DriverError as error:
            raise DatabaseError(f"Neo4j at {self.name}: {error}") from error
