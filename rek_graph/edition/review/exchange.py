"""People's work as a file to share: JSON Lines, one record a line, in an order that depends on the content alone.

No record has a number or a count, so two copies write the same line for the same decision, and git can merge them.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rek_graph.edition.review.decisions import Action, Decision
from rek_graph.edition.review.storage import IDENTITY_DIGITS, read_decisions
from rek_graph.edition.review.topics import Rules
from rek_graph.errors import InputError, RekError
from rek_graph.files import read_lines
from rek_graph.outputs import replacing
from rek_graph.store.graph import Reader

T = TypeVar("T")

_SAID = ("topic", "scope", "subject", "about", "action", "value", "reason")
_TEXTS = (*_SAID, "author", "time", "identity", "at", "footing")
_NAMES = ("follows", "builds_on")
_IDENTITY = re.compile(rf"[0-9a-f]{{{IDENTITY_DIGITS}}}")
_CONFLICT = re.compile(r"(<{7}|={7}|>{7}|\|{7})( .*)?")


class SharedLine(NamedTuple):
    """One line of a file. Its `topic` says who reads it."""

    path: Path
    line: int
    fields: Mapping[str, Any]

    def error(self, message: str) -> InputError:
        """An error that names this line."""
        return InputError(self.path, message, self.line)

    def get(self, name: str, empty: T) -> T:
        """A field of the same type as `empty`, which stands for it if it is left out."""
        value: T = self.fields.get(name, empty)
        if type(value) is not type(empty) or (isinstance(value, str) and re.search("[\0\ud800-\udfff]", value)):
            raise self.error(f"`{name}` is not as `rek export decisions` writes it")
        return value

    @property
    def time(self) -> str:
        """Its time, written as the graph has times, so that they sort."""
        try:
            time = datetime.fromisoformat(self.get("time", ""))
            return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
        except (ValueError, OverflowError) as error:
            raise self.error("`time` is not a date and time") from error


def write_records(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    """Write records, leaving out their empty fields. The caller has seen that they include all of the file's own."""
    with replacing(path, "a file of decisions", force=True) as file:
        for record in records:
            filled = {name: value for name, value in record.items() if value}
            file.write(json.dumps(filled, ensure_ascii=False).encode() + b"\n")


def read_shared_lines(path: Path) -> Iterator[SharedLine]:
    """A file's records. Where git has marked a conflict, both sides are wanted."""
    for number, line in enumerate(read_lines(path), 1):
        line = line.removeprefix("\ufeff")  # where two files were joined
        if line.strip() and not _CONFLICT.fullmatch(line):
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict) or not isinstance(fields.get("topic"), str):
                raise InputError(path, "this is not a line that `rek export decisions` writes", number)
            yield SharedLine(path, number, fields)


def decision_records(reader: Reader) -> list[dict[str, Any]]:
    """Every decision, with those that were undone, so that an undo travels too."""
    decisions = sorted(read_decisions(reader), key=lambda one: (one.key, one.time, len(one.follows), one.identity))
    return [{name: getattr(one, name) for name in (*_TEXTS, *_NAMES, "undone")} for one in decisions]


def compare_decisions(
    reader: Reader, topics: Iterable[type[Rules]], records: Iterable[SharedLine]
) -> tuple[list[Decision], list[Decision]]:
    """The decisions that the graph lacks, each after those that it follows, and the graph's that the records undo.

    Nothing is ever taken out and an undo is final, so the order and the number of loads make no difference.
    """
    rules = {one.topic.value: one for one in topics}
    held = {decision.identity: decision for decision in read_decisions(reader)}
    new: dict[str, Decision] = {}
    undone: dict[str, Decision] = {}
    for record in records:
        decision = _decision(record, rules)
        name = decision.identity
        first = held.get(name) or new.setdefault(name, decision)
        if first[1:7] != decision[1:7]:
            raise record.error("this decision has been edited; to change one, decide its item again")
        if decision.undone and not first.undone:
            (undone if name in held else new)[name] = first._replace(undone=True)
    return _in_order(list(new.values())), sorted(undone.values())


def _decision(record: SharedLine, topics: Mapping[str, type[Rules]]) -> Decision:
    fields: dict[str, Any] = {name: record.get(name, "") for name in _TEXTS}
    if not (rules := topics.get(fields["topic"])):
        raise record.error(f"this rek-graph knows no decisions on {fields['topic'][:40]!r}; upgrade it")
    fields |= {name: tuple(map(str, record.get(name, list[str]()))) for name in _NAMES}
    fields |= {"topic": rules.topic, "time": record.time, "undone": record.get("undone", False)}
    try:
        fields["action"] = Action(fields["action"])
        decision = Decision(0, **fields)
        names = (decision.identity, *decision.follows, *decision.builds_on)
        if all(map(_IDENTITY.fullmatch, names)) and rules.is_sound(decision):
            return decision
    except (ValueError, RekError):
        pass
    raise record.error("this is not a whole decision; export it again")


def _in_order(decisions: Sequence[Decision]) -> list[Decision]:
    named = {one.identity: one for one in sorted(decisions, key=lambda one: (one.time, one.identity))}
    try:
        order = TopologicalSorter({name: one.follows for name, one in named.items()}).static_order()
        return [named[name] for name in order if name in named]
    except CycleError as error:
        raise RekError(f"decision {error.args[1][0]} follows itself; export the file again") from error
