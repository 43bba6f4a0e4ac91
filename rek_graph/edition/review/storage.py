"""Decisions in the graph."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from rek_graph.edition.review.decisions import Action, Decision, Standing, Topic, by_key
from rek_graph.edition.review.standing import with_standing
from rek_graph.errors import RekError
from rek_graph.store.graph import Reader, Row, Transaction

IDENTITY_DIGITS = 16
STORED = tuple(field for field in Decision._fields if field != "standing")


def read_decisions(reader: Reader, **where: object) -> list[Decision]:
    """The matching decisions, oldest first. `where` must not part those that stand on one thing."""
    return with_standing(map(decision_of, reader.select("Decision", STORED, **where)))


def read_numbered(reader: Reader, numbers: Collection[int]) -> list[Decision]:
    """The decisions that have these numbers, oldest first."""
    wanted = set(numbers)
    subjects = {subject for (subject,) in reader.select("Decision", ["subject"], id=[str(one) for one in wanted])}
    found = [one for one in read_decisions(reader, subject=subjects) if one.id in wanted]
    if missing := wanted - {one.id for one in found}:
        raise RekError(f"there is no decision {min(missing)}")
    return found


def decisions_in_force(reader: Reader, topic: Topic, scopes: Sequence[str]) -> list[Decision]:
    """The decisions on a topic in these books or witnesses that are neither undone, replaced nor clashing."""
    standing = read_decisions(reader, topic=topic.value, scope=scopes, undone=False)
    return [decision for decision in standing if decision.standing is Standing.IN_FORCE]


def store_decisions(transaction: Transaction, decisions: Iterable[Decision]) -> list[Decision]:
    """Add decisions under the next numbers. One with no identity is new: it is dated, and follows those that stand."""
    if not (arriving := list(decisions)):
        return []
    last = max((int(number) for (number,) in transaction.select("Decision", ["id"])), default=0)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    standing = by_key(read_decisions(transaction, subject={one.subject for one in arriving}, undone=False))
    stored = []
    for number, decision in enumerate(arriving, last + 1):
        identity = secrets.token_hex(IDENTITY_DIGITS // 2)
        follows = tuple(sorted(one.identity for one in standing[decision.key]))
        new = decision if decision.identity else decision._replace(time=now, identity=identity, follows=follows)
        stored.append(new._replace(id=number))
        standing[new.key].append(new)
    transaction.create("Decision", map(row_of, stored))
    return stored


def row_of(decision: Decision) -> dict[str, Any]:
    """The properties of a decision's node."""
    values = ((field, getattr(decision, field)) for field in STORED)
    return {
        field: value if isinstance(value, bool) else " ".join(value) if isinstance(value, tuple) else str(value)
        for field, value in values
    }


def decision_of(row: Row) -> Decision:
    """A decision from the `STORED` properties of its node."""
    fields: dict[str, Any] = {field: "" if value is None else value for field, value in zip(STORED, row, strict=True)}
    fields.update(id=int(fields["id"]), topic=Topic(fields["topic"]), action=Action(fields["action"]))
    fields.update(follows=tuple(fields["follows"].split()), builds_on=tuple(fields["builds_on"].split()))
    return Decision(**fields)
