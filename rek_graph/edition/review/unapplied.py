"""Decisions that wait in the review queue, because they are not applied."""

from collections.abc import Iterator, Sequence

from rek_graph.edition.review.decisions import Decision, Standing, by_key
from rek_graph.edition.review.items import CLASH, OUTDATED, Item
from rek_graph.edition.review.topics import Rules, Target
from rek_graph.model.positions import verse_id


def unapplied_items(rules: Rules, found: Sequence[tuple[Decision, Target]]) -> Iterator[Item]:
    """One item for each of these decisions that is outdated or clashes. Its `source` is what it is about."""
    clashing = by_key(decision for decision, _ in found if decision.standing is Standing.CLASHING)
    for decision, target in found:
        if decision.standing is Standing.CLASHING:
            rivals = [*(one for one in clashing[decision.key] if _are_rivals(one, decision)), *target.rivals]
            others, again = "; ".join(one.summary for one in rivals), "" if target.rivals else ", or decide it again"
            kind, message = CLASH, f"{decision.summary}, clashes with {others}; undo one{again}"
        elif decision.standing is Standing.OUTDATED:
            why = "what it built on was undone" if target.fits else target.why or f"this {rules.noun} has changed"
            kind, message = OUTDATED, f"{why}, so the decision to {decision.action} it is not applied; undo it"
        else:
            continue
        verse = verse_id(decision.verse) if rules.on_books else ""
        source = "".join(target.items[:1] if target.nodes else ()) if verse else f"{decision.scope}/{decision.subject}"
        yield Item(f"decision-{decision.id}", kind, True, verse, source, decision.about, message, decision.value)


def _are_rivals(one: Decision, other: Decision) -> bool:
    return one != other and one.identity not in other.follows and other.identity not in one.follows
