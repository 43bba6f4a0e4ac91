"""Storing and undoing decisions of any topic."""

import getpass
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from rek_graph.edition.review.decisions import Decision, Standing, by_key
from rek_graph.edition.review.items import UNDO, Ruling
from rek_graph.edition.review.storage import read_decisions, read_numbered, store_decisions
from rek_graph.edition.review.topics import Rules, relink
from rek_graph.errors import AlreadyDecidedError, RekError
from rek_graph.store.graph import Transaction

Topics = Mapping[type[Rules], Callable[[Transaction, Sequence[Decision]], None]]
"""Each topic, with what must follow when decisions on it are made or undone. They are followed up in this order."""

_DECISION = re.compile(r"decision-(\d{1,9})", re.IGNORECASE)


class Deciding:
    """Takes rulings one by one against the graph as it stands, and then applies them together."""

    def __init__(self, transaction: Transaction, topics: Topics, author: str | None, engine: str | None = None) -> None:
        self._transaction, self._topics, self._author = transaction, topics, author or getpass.getuser()
        self._rules = [rules(transaction, engine) for rules in topics]
        self._new: dict[tuple[str, ...], Decision] = {}
        self._undone: dict[int, Decision] = {}
        self._standing = cache(lambda scope: by_key(read_decisions(transaction, scope=scope, undone=False)))

    def take(self, ruling: Ruling) -> None:
        """Check one ruling and note its decision."""
        name = ruling.item.strip()
        if match := _DECISION.fullmatch(name):
            if ruling.action.strip().lower() != UNDO:
                raise RekError(f"{name} can only be undone")
            self._undo(int(match[1]))
            return
        named = (rules for rules in self._rules if rules.names(name))
        if not (rules := max(named, key=lambda one: ruling.action.strip().lower() in one.actions, default=None)):
            raise RekError(f"{name!r} is not an item; `rek review` lists them, such as Ruth.1.1#3 or Ruth.4.1.7")
        decision = rules.decide(ruling._replace(item=name))._replace(author=self._author, reason=ruling.reason.strip())
        if ruling.seen is not None:
            self._check_seen(name, decision, ruling.seen)
        if self._new.setdefault(decision.key, decision) != decision:
            raise RekError(f"{name} has two different answers")

    def finish(self) -> list[Decision]:
        """Store the decisions and bring the graph into step."""
        undo(self._transaction, self._undone.values())
        gone = {decision.identity for decision in self._undone.values()}
        new = [one._replace(builds_on=tuple(sorted(set(one.builds_on) - gone))) for one in self._new.values()]
        decisions = sorted([*self._undone.values(), *store_decisions(self._transaction, new)])
        follow_up(self._transaction, self._topics, decisions)
        return decisions

    def _undo(self, number: int) -> None:
        (decision,) = read_numbered(self._transaction, [number])
        if decision.undone or number in self._undone:
            raise RekError(f"decision {number} is already undone")
        self._undone[number] = decision._replace(undone=True, standing=Standing.UNDONE)

    def _check_seen(self, name: str, new: Decision, seen: int) -> None:
        """Optimistic locking: the person must have seen the latest decision on the item."""
        latest = max(self._standing(new.scope)[new.key], default=None)
        if latest and latest.id > seen:
            raise AlreadyDecidedError(f"{name} has been decided since you saw it: {latest.summary}")
        if seen != (latest.id if latest else 0):
            raise AlreadyDecidedError(f"decision {seen}, which you saw, no longer stands on {name}")


def undo(transaction: Transaction, decisions: Iterable[Decision]) -> None:
    """Mark decisions as taken back."""
    transaction.update("Decision", [{"id": str(decision.id), "undone": True} for decision in decisions])


def follow_up(transaction: Transaction, topics: Topics, decisions: Sequence[Decision]) -> None:
    """Bring the graph into step after these decisions were stored or undone."""
    for rules, apply in topics.items():
        if own := [decision for decision in decisions if decision.topic is rules.topic]:
            apply(transaction, own)
            relink(transaction, rules, {decision.scope for decision in own})
