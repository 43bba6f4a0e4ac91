"""What a subject must say for people to decide its things. Storing, undoing, linking and merging then come free."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from rek_graph.edition.review.decisions import Action, Decision, Standing, Topic
from rek_graph.edition.review.items import Ruling
from rek_graph.edition.review.storage import read_decisions, read_numbered
from rek_graph.store.graph import Reader, Transaction


class Target(NamedTuple):
    """What a decision is about, as things now stand.

    `items` are the ids by which a new decision would take its place, and `nodes` are those that it is linked to. `fits`
    is false if they have changed so that it cannot be applied, and `why` may say how. `rivals` are decisions on other
    things that cannot be applied together with it. `about` is the decision's own for people, if they read it otherwise.
    """

    items: Sequence[str] = ()
    nodes: Sequence[str] = ()
    fits: bool = False
    why: str = ""
    rivals: Sequence[Decision] = ()
    about: str = ""


class Rules(ABC):
    """One topic of decision, on one state of the graph. `engine` is the transcription that a line's name means."""

    topic: ClassVar[Topic]
    link: ClassVar[str]
    """The relationship from a decision to what it is about."""
    noun: ClassVar[str]
    """What a message calls that."""
    on_books: ClassVar[bool] = True
    """Whether a decision's scope is a book, and not a witness."""
    actions: ClassVar[Sequence[Action]] = ()
    """Those that tell this topic from another which has the same name for an item."""

    def __init__(self, reader: Reader, engine: str | None = None) -> None:
        self.reader, self.engine = reader, engine

    @abstractmethod
    def names(self, item: str) -> bool:
        """Whether an item's id has this topic's form."""

    @abstractmethod
    def decide(self, ruling: Ruling) -> Decision:
        """Check a ruling against its item, and give the decision that records it."""

    @abstractmethod
    def targets(self, decisions: Sequence[Decision]) -> Iterable[Target]:
        """What each of these decisions is about."""

    @classmethod
    @abstractmethod
    def is_sound(cls, decision: Decision) -> bool:
        """Whether a decision from a file is one that `decide` could have given."""

    def left_open(self, item: str) -> str:
        """What still keeps a decided item from being applied, if anything."""
        return ""


class Outcome(NamedTuple):
    """A decision with what has become of it. `item` is what it is about, and is empty if that is gone.

    `about` is the decision's own, but with an entry in reading order.
    """

    decision: Decision
    item: str
    left_open: str = ""
    about: str = ""


def relink(transaction: Transaction, rules: type[Rules], scopes: Iterable[str]) -> None:
    """Link the decisions in these books or witnesses to what they are now about. Only what differs is written."""
    where = {"topic": rules.topic.value, "scope": sorted(scopes)}
    if not (decisions := read_decisions(transaction, **where)):
        return
    targets = zip(decisions, rules(transaction).targets(decisions), strict=True)
    wanted = {(str(decision.id), node) for decision, target in targets for node in target.nodes}
    transaction.relink(rules.link, ({"from": number, "to": node} for number, node in sorted(wanted)), source=where)


def located(rules: Rules, decisions: Iterable[Decision]) -> Iterator[tuple[Decision, Target]]:
    """Those of the decisions that are on one topic, with their targets. One that no longer fits is outdated."""
    own = [decision for decision in decisions if decision.topic is rules.topic]
    for decision, target in zip(own, rules.targets(own) if own else (), strict=True):
        if decision.standing is Standing.IN_FORCE and (target.rivals or not target.fits):
            yield decision._replace(standing=Standing.CLASHING if target.fits else Standing.OUTDATED), target
        else:
            yield decision, target


def by_item(found: Iterable[tuple[Decision, Target]]) -> dict[str, list[Decision]]:
    """The decisions on each item, in the order given."""
    items = defaultdict(list)
    for decision, target in found:
        for item in target.items:
            items[item].append(decision)
    return dict(items)


def read_outcomes(
    reader: Reader, topics: Iterable[type[Rules]], numbers: Collection[int] | None = None
) -> list[Outcome]:
    """What has become of these decisions or of all, oldest first."""
    decisions = read_decisions(reader) if numbers is None else read_numbered(reader, numbers)
    outcomes = []
    for rules in (topic(reader) for topic in topics):
        for decision, target in located(rules, decisions):
            item = target.items[0] if target.items and target.nodes else ""
            in_force = item and decision.standing is Standing.IN_FORCE
            left_open = rules.left_open(item) if in_force else ""
            outcomes.append(Outcome(decision, item, left_open, target.about or decision.about))
    return sorted(outcomes)
