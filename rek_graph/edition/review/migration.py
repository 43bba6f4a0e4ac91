"""Giving the decisions of format 1 their identities."""

import json
from collections import defaultdict
from hashlib import sha256

from rek_graph.edition.review.decisions import Action, Topic
from rek_graph.edition.review.storage import IDENTITY_DIGITS, read_decisions, row_of
from rek_graph.store.graph import Transaction


def identify_decisions(transaction: Transaction) -> None:
    """Name each decision by what it says, so that every copy names it alike, and say what it builds on.

    Whoever accepted or anchored an entry was shown its retyping and its anchor, so those are kept. A retyping showed
    the entry where its own words put it, so it keeps no anchor.
    """
    decisions = read_decisions(transaction)
    earlier: dict[tuple[str, ...], list[str]] = defaultdict(list)
    kept: dict[tuple[str, ...], dict[Action, str]] = defaultdict(dict)
    rows = []
    for old in decisions:
        said = [*old[:7], old.author, old.time]  # not `at`, which moves with a line's image
        identity, shown = sha256(json.dumps(said).encode()).hexdigest()[:IDENTITY_DIGITS], kept[old.key]
        basis = (
            {} if old.action is Action.CORRECT else {how: one for how, one in shown.items() if how is not old.action}
        )
        new = old._replace(identity=identity, follows=tuple(earlier[old.key]), builds_on=tuple(sorted(basis.values())))
        rows.append(row_of(new))
        earlier[old.key].append(identity)
        if old.topic is Topic.ENTRY and not old.undone and old.action in (Action.CORRECT, Action.ANCHOR):
            kept[old.key] = basis | {old.action: identity}
    transaction.update("Decision", rows)
