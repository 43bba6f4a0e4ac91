"""Decisions on the lines of a page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rek_graph.edition.names import witness_named
from rek_graph.edition.review.decisions import Action, Decision, Topic
from rek_graph.edition.review.items import Ruling, action_of, check_shown, check_unchanged
from rek_graph.edition.review.topics import Rules, Target, relink
from rek_graph.errors import RekError
from rek_graph.model.positions import book_of
from rek_graph.pages.align.corrections import check_direction, correction, fits, in_force, proposal, subject
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.storage import aligned_engine, outcome_row, read_line_decisions, read_lines
from rek_graph.pages.align.upkeep import positions_near
from rek_graph.pages.page import Page
from rek_graph.pages.storage import has_spoken, store_pages
from rek_graph.store.graph import Reader, Transaction


class Lines(Rules):
    """A decision on a line holds in every transcription that has the line."""

    topic, link, noun, on_books = Topic.LINE, "ON_LINE", "line", False

    def names(self, item: str) -> bool:
        """Such as `18/12r/l7`."""
        return item.count("/") >= 2

    def decide(self, ruling: Ruling) -> Decision:
        """Accept a line's text as it is shown, give another, or reject the line."""
        action = action_of(ruling, (Action.ACCEPT, Action.CORRECT, Action.REJECT))
        witness, page, name = self._split(ruling.item)
        engine = aligned_engine(self.reader, witness, self.engine)
        if not (found := read_lines(self.reader, witness=witness, engine=engine, page=page, name=name)):
            raise RekError(f"{witness} has no line {name} on page {page}")
        (stored,), key = found, subject(page, name)
        check_unchanged(ruling, stored.line.htr)
        value = ""
        if action is Action.CORRECT:
            value = correction(ruling.value, stored.line.htr)
            check_direction(value, stored.line)
        if action is Action.ACCEPT:
            standing = read_line_decisions(self.reader, witness, subject=key)
            shown = stored.decided(standing)
            if shown.objection is Objection.TARGUM:
                raise RekError(f"{key} holds Targum, which no loaded text has; give its text as a correction")
            latest = in_force(standing.get(key, ()), shown.htr, stored.baseline)
            if not (value := latest.value if latest and shown.corrected else "" if shown.stale else proposal(shown)):
                state = "is stale" if shown.stale else "has no aligned words"
                raise RekError(f"{key} {state}; run `rek align {witness}`, or give its text as a correction")
            if not shown.corrected:  # or else `seen` tells whether it is the decision that the person saw
                check_shown(ruling, value)
        return Decision(0, self.topic, witness, key, stored.line.htr, action, value, stored.baseline)

    def targets(self, decisions: Sequence[Decision]) -> Iterator[Target]:
        """The line in each transcription where it is still the one that was decided on."""
        lines = defaultdict(list)
        for witness, page, name, *line in self.reader.select(
            "Line", ["witness", "page", "name", "id", "htr", "baseline"], **_pages_of(decisions)
        ):
            lines[witness, subject(page, name)].append(line)
        for decision in decisions:
            named = lines[decision.scope, decision.subject]
            nodes = [node for node, htr, baseline in named if fits(decision, htr, baseline)]
            yield Target([f"{decision.scope}/{decision.subject}"] if named else (), nodes, bool(nodes))

    @classmethod
    def is_sound(cls, decision: Decision) -> bool:
        """It names a line, and has a text unless it rejects it."""
        has_text = decision.action in (Action.ACCEPT, Action.CORRECT) and bool(correction(decision.value))
        return "/" in decision.subject and (has_text or decision.action is Action.REJECT)

    def _split(self, item: str) -> tuple[str, str, str]:
        """A witness's name may itself hold a slash, as shelfmarks do."""
        witnesses = [witness for (witness,) in self.reader.select("Witness", ["id"])]
        witness = max((w for w in witnesses if item.startswith(w + "/")), key=len, default=item.partition("/")[0])
        page, _, line = item[len(witness) + 1 :].partition("/")
        return witness_named(self.reader, witness), page, line


def unfit_line_decisions(reader: Reader, witness: str) -> list[Decision]:
    """The decisions that are not applied, because their line is gone or is no longer the same line."""
    latest = sorted(own[-1] for own in read_line_decisions(reader, witness).values())
    return [decision for decision, target in zip(latest, Lines(reader).targets(latest), strict=True) if not target.fits]


def settle(transaction: Transaction, decisions: Sequence[Decision]) -> None:
    """Bring lines into step in every transcription, after these decisions on them were stored or undone."""
    from rek_graph.pages.upkeep import lines_changed  # slow to import

    things = {(decision.scope, decision.subject) for decision in decisions}
    standing = {witness: read_line_decisions(transaction, witness) for witness in {scope for scope, _ in things}}
    lines = [
        one
        for one in read_lines(transaction, **_pages_of(decisions))
        if (one.witness, subject(one.line.page, one.line.line)) in things
        and one.line.objection is not Objection.NOT_ALIGNED
    ]
    transaction.update("Line", [outcome_row(one.id, one.decided(standing[one.witness])) for one in lines])
    for witness in sorted(standing):
        if verses := [at for one in lines if one.witness == witness for at in (one.line.verse, one.last_verse) if at]:
            lines_changed(transaction, witness, positions_near(transaction, list(set(map(book_of, verses))), verses))


def replace_pages(transaction: Transaction, witness: str, pages: Sequence[Page]) -> None:
    """Store pages, and link the witness's decisions to their lines."""
    store_pages(transaction, witness, pages)
    relink(transaction, Lines, [witness])
    if has_spoken(transaction, witness):
        from rek_graph.pages.upkeep import lines_changed  # slow to import

        lines_changed(transaction, witness)


def _pages_of(decisions: Sequence[Decision]) -> dict[str, set[str]]:
    return {
        "witness": {decision.scope for decision in decisions},
        "page": {decision.subject.partition("/")[0] for decision in decisions},
    }
