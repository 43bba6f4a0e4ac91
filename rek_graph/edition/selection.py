"""Which testimony counts: one way to say it for every command, query and view."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.catalogue.storage import read_catalogue
from rek_graph.edition.names import reported_by, require_source
from rek_graph.edition.readings.kinds import SPELLING
from rek_graph.edition.readings.lemmas import VARIANTS, Hand, Kind, hand_named
from rek_graph.edition.sources import is_supplied
from rek_graph.edition.testimony.record import Testimony
from rek_graph.edition.testimony.storage import require_witness
from rek_graph.edition.witness import Description
from rek_graph.errors import RekError
from rek_graph.model.sigla import as_typed, siglum_order
from rek_graph.store.graph import Reader

Names = str | Iterable[str | int]
"""A list, or a text with commas."""

OF_WITNESSES = ("witnesses", "without", "type", "script", "century", "source")
_KINDS = {kind.value: frozenset({kind}) for kind in Kind if kind in VARIANTS} | {"spelling": SPELLING}
_CENTURIES = re.compile(r"(\d\d?)(?:st|nd|rd|th)?(?:\s*[-\u2013]\s*(\d\d?)(?:st|nd|rd|th)?)?", re.IGNORECASE)


class Selection(NamedTuple):
    """A choice of witnesses and variants, in the words of the command line. Lists may be texts with commas.

    A witness must meet each of the first five that is given. `witnesses` and `without` take sigla and the names of
    groups. `min_support` is how many of the chosen witnesses must have a variant in the chosen `hand`.
    A `source` must report the witness and the variant.
    """

    witnesses: Names = ""
    without: Names = ""
    type: Names = ""
    script: Names = ""
    century: Names = ""
    kinds: Names = ""
    spelling: bool = True
    min_support: int = 1
    hand: str = "present"
    leningrad: bool = False
    doubtful: bool = False
    source: str = ""

    @property
    def narrows(self) -> bool:
        """Whether it asks for some witnesses only."""
        return any(getattr(self, word) for word in OF_WITNESSES)

    def counted_kinds(self) -> frozenset[Kind]:
        """The kinds of variant that count."""
        asked = [name.lower().replace("_", "-").replace(" ", "-") for name in _items(self.kinds)]
        if unknown := [name for name in asked if name not in _KINDS]:
            raise RekError(f"unknown kind {unknown[0][:40]!r}; choose from {', '.join(_KINDS)}")
        kinds = frozenset().union(*(_KINDS[name] for name in asked)) or VARIANTS
        if not (kinds := kinds if self.spelling else kinds - SPELLING):
            raise RekError("the chosen kinds are all spelling, which is left out")
        return kinds

    def describe(self) -> str:
        """What was counted, for a caption."""
        variants = f"{', '.join(_items(self.kinds))} variants" if self.kinds else "variants"
        parts = [
            f"{variants} {'of the first hand' if self.hand == Hand.FIRST else 'of the present hand'}",
            *(["without spelling"] if not self.spelling else [] if self.kinds else ["with spelling"]),
            *[f"in at least {self.min_support} witnesses"] * (self.min_support > 1),
            *(f"{word} {', '.join(_items(names))}" for word in OF_WITNESSES if (names := getattr(self, word))),
        ]
        return "; ".join(parts)


EVERYTHING = Selection()


class Chosen(NamedTuple):
    """A selection as it applies to a graph: its `witnesses` and those `left_out`, each in the order of their sigla."""

    selection: Selection
    witnesses: Sequence[str]
    left_out: Sequence[str]
    kinds: frozenset[Kind]
    hand: Hand

    def had(self, testimonies: Iterable[Testimony]) -> Iterator[Testimony]:
        """All that the chosen witnesses have in the chosen hand, cut down to them, whether or not it counts."""
        hands, left_out = (self.hand, Hand.BOTH), set(self.left_out)
        for own in testimonies:
            if own.hand in hands:
                if left_out.isdisjoint(own.witnesses):
                    yield own
                elif sigla := [name for name in own.witnesses if name not in left_out]:
                    yield own._replace(witnesses=sigla)

    def variants(self, testimonies: Iterable[Testimony]) -> list[Testimony]:
        """Those of them that count, by their kind and their support. Doubtful ones are among them."""
        source = self.selection.source
        of_kind = [
            own for own in self.had(testimonies) if own.kind in self.kinds and (not source or source in own.sources)
        ]
        if self.selection.min_support == 1:
            return of_kind
        support: dict[tuple[int, int, str], set[str]] = defaultdict(set)
        for own in of_kind:
            support[own[:3]].update(own.witnesses)
        return [own for own in of_kind if len(support[own[:3]]) >= self.selection.min_support]


def choose(reader: Reader, selection: Selection) -> Chosen:
    """Apply a selection to the catalogue and the groups. One that no witness meets is refused."""
    if selection.min_support < 1:
        raise RekError("the least support is 1 witness")
    catalogue = read_catalogue(reader)
    named = witnesses_named(reader, selection.witnesses, selection.source)
    kept = set(named or (name for name in catalogue if selection.leningrad or not is_supplied(name)))
    kept -= set(witnesses_named(reader, selection.without, selection.source))
    if selection.source:
        selection = selection._replace(source=require_source(reader, selection.source))
        kept &= set(reported_by(reader, selection.source))
    for field in ("type", "script"):
        if wanted := _items(getattr(selection, field)):
            kept &= _described(catalogue, field, wanted)
    if centuries := _centuries(selection.century):
        kept &= {name for name, own in catalogue.items() if own.century in centuries}
    if selection.narrows and not kept:
        raise RekError("no witness meets the selection; `rek witnesses` shows how they are described")
    sigla = [name for name in catalogue if name in kept], [name for name in catalogue if name not in kept]
    return Chosen(selection, *sigla, selection.counted_kinds(), hand_named(selection.hand))


def read_groups(reader: Reader) -> dict[str, list[str]]:
    """The sigla of each named group."""
    return dict(sorted((name, sigla) for name, sigla in reader.select("WitnessGroup", ["id", "witnesses"])))


def witnesses_named(reader: Reader, names: Names, source: str = "") -> list[str]:
    """The sigla that these sigla and names of groups stand for, in order."""
    if not (wanted := sigla(names)):
        return []
    known = {name for (name,) in reader.select("Witness", ["id"])}
    groups = {name.casefold(): members for name, members in read_groups(reader).items()}
    found: set[str] = set()
    for name in wanted:
        if name not in known and name.casefold() in groups:
            if not (members := known.intersection(groups[name.casefold()])):
                raise RekError(f"no witness of the group {name} is loaded")
            found |= members
        else:
            found.add(name if name in known and not source else require_witness(reader, name, source))
    return sorted(found, key=siglum_order)


def sigla(given: object) -> list[str]:
    """The witnesses of a list, or of a text such as `1, K18 107`. Names that hold spaces need the commas."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        names = list(given)
    else:
        names = [name for part in str(given).split(",") for name in (part.split() if are_sigla(part) else [part])]
    return sorted(set(map(as_typed, names)), key=siglum_order)


def are_sigla(text: str) -> bool:
    """Whether a text holds nothing but Kennicott's sigla, which need no commas to be told apart."""
    return bool(re.fullmatch(r"(?:[\s,]*(?:[Kk]?\d+[A-Za-z]?|L)\b)*+[\s,]*", text))


def _items(names: Names) -> list[str]:
    parts = str(names).split(",") if isinstance(names, str | int) else map(str, names)
    return [part.strip() for part in parts if part.strip()]


def _described(catalogue: Mapping[str, Description], field: str, wanted: Sequence[str]) -> set[str]:
    """Those whose description holds one of these words: `Italian, Ashkenazic` is of both scripts."""
    found: set[str] = set()
    for word in wanted:
        pattern = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])", re.IGNORECASE)
        if not (own := {name for name, entry in catalogue.items() if pattern.search(getattr(entry, field))}):
            known = sorted({part for entry in catalogue.values() for part in _items(getattr(entry, field))})
            hint = f"the catalogue has {', '.join(known[:20])}" if known else "`rek load witnesses` loads a catalogue"
            raise RekError(f"no witness has the {field} {word[:40]!r}; {hint}")
        found |= own
    return found


def _centuries(names: Names) -> set[int]:
    centuries: set[int] = set()
    for part in _items(names):
        if not (match := _CENTURIES.fullmatch(part)) or int(match[2] or match[1]) < int(match[1]):
            raise RekError(f"{part[:40]!r} is not a century; write 13, or 12-14")
        centuries.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return centuries
