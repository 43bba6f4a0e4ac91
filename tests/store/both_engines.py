"""Comparing the two engines' answers to one query, or to many from `random_cypher`."""

import itertools
import math

import neo4j

from rek_graph.model.table import Table
from rek_graph.store.subset.answers import answer
from rek_graph.store.subset.terms import OutsideError
from rek_graph.store.values import plain
from tests.store.random_cypher import Query, Survey

NEO4J_SECONDS = 4


def same_rows(query, one, other):
    """Whether two answers are equal, but for what Cypher leaves open, and the last digits of a float."""

    def cell(name, value):
        if type(value) is float:
            return value
        return repr(sorted(value) if isinstance(value, list) and name.startswith("open") else value)

    def rows(table):
        found = [
            [cell(name, float(v) if type(v) is int else v) for name, v in zip(table.columns, row, strict=True)]
            for row in plain(table.rows)
        ]
        if "ORDER BY" in query.rpartition("RETURN")[2]:
            return found
        return sorted(
            found,
            key=lambda row: (
                [v for v in row if type(v) is str],
                [f"{v + 0.0:.13g}" for v in row if type(v) is float],
                [type(v) is str for v in row],
            ),
        )

    def close(a, b):
        return a == b or (type(a) is type(b) is float and math.isclose(a, b, rel_tol=1e-11, abs_tol=1e-6))

    ours, theirs = rows(one), rows(other)
    return (
        list(one.columns) == list(other.columns)
        and len(ours) == len(theirs)
        and all(a == b or all(map(close, a, b)) for a, b in zip(ours, theirs, strict=True))
    )


def compare(embedded, server, number, first_seed=0):
    """That many queries which both engines answer, each with its count of rows and whether they agree.

    Now and then Neo4j plans a query so that it would take minutes. Such a one is passed over.
    """
    survey, seeds = Survey(embedded), itertools.count(first_seed)
    with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
        session = driver.session(database="neo4j", fetch_size=-1, notifications_min_severity="OFF")
        while number:
            query = Query(survey, next(seeds)).text
            try:
                ours = answer(embedded.latest(), query, {})
                theirs = session.run(neo4j.Query(query, timeout=NEO4J_SECONDS))
                same = same_rows(query, ours, Table(theirs.keys(), theirs.values()))
            except OutsideError:
                continue
            except neo4j.exceptions.Neo4jError as error:
                if "TimedOut" in error.code:
                    continue
                error.add_note(query)
                raise
            number -= 1
            yield query, len(ours.rows), same
        session.close()
