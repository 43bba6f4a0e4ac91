"""The witnesses that a document lists, and the groups that stand for several."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from rek_graph.apparatus.kennicott.edition import described
from rek_graph.apparatus.p5.markup import CharacterBuffer, inherited
from rek_graph.apparatus.source import single_spaced
from rek_graph.apparatus.units.hands import is_among
from rek_graph.edition.witness import Description
from rek_graph.xmlfiles import XML_ID, Element, local_name

_POINTER = re.compile(r"[^\s,;]+")
_YEARS = ("when", "notBefore", "notAfter")
_REFERENCE = "source.reference"
"""In this program's own export, the text itself."""
_SOURCES = ("{*}bibl", "{*}biblStruct", "{*}msDesc", "{*}person")
TOO_OFTEN, TOO_WIDELY = 3, 0.05
"""A name is no slip if this many readings cite it, and this share of the entries."""

_log = logging.getLogger(__name__)


class WitnessList:
    """`elements` has each listed witness by its siglum."""

    def __init__(self, root: Element) -> None:
        self.elements: dict[str, Element] = {}
        self._meanings: dict[str, list[str]] = {_REFERENCE: []}
        for witness in root.iter("{*}witness"):
            if (name := _siglum(witness)) and name != _REFERENCE:
                self.elements[name] = witness
        for group in root.iter("{*}listWit", "{*}witness"):
            for key in filter(None, (group.get("n"), group.get(XML_ID))):
                if key not in self._meanings or (key == group.get(XML_ID) != _REFERENCE):
                    self._meanings[key] = list(_members(group))
        self.groups = {key for key, members in self._meanings.items() if members[1:]}

    def descriptions(self) -> Iterator[Description]:
        """One for each `msDesc` of a witness, or else for what it says in words."""
        for name, witness in self.elements.items():
            volumes = [
                described(name, volume)._replace(type=volume.get("type", ""))
                for volume in witness.iterfind("{*}msDesc")
            ]
            prose = CharacterBuffer()
            prose.left_out = ("listWit", "abbr", "origDate")
            prose.content(witness)
            dates = (
                own.text or "-".join(filter(None, map(own.get, _YEARS))) for own in witness.iterfind("{*}origDate")
            )
            own = Description(name, witness.get("type", ""), date=next(dates, ""), contents=single_spaced(prose.text))
            yield from (one for one in volumes or [own] if one != Description(name))

    def strangers(self, path: Path, root: Element) -> Callable[[str], bool]:
        """Tells a name that the document does not declare, and that is therefore taken to be mistyped.

        A list is only partial if it lacks a name that is cited often, or most that are cited. Then only a declared
        name in another case is a slip.
        """
        if not self.elements:
            return lambda _: False
        declared = [*self.elements, *filter(None, (own.get(XML_ID) for own in root.iter(*_SOURCES)))]
        folded = [name.casefold() for name in declared]
        cited = Counter(name for own in root.iter("{*}lem", "{*}rdg") for name in self.named(own))
        others = [name for name in cited if not (is_among(name, declared) or name.casefold() in folded)]
        often = max(TOO_OFTEN, TOO_WIDELY * len(root.findall(".//{*}app")))
        if 2 * len(others) > len(cited) or any(cited[name] >= often for name in others):
            _log.warning("%s: its listWit lacks %s, which are taken for witnesses", path, ", ".join(sorted(others)))
            declared += others
        return cache(lambda name: not is_among(name, declared))

    def pointers(self, element: Element, attribute: str = "wit") -> list[str]:
        """What a reading names: in its attribute, or else in a `wit` element in or after it."""
        named = _POINTER.findall(inherited(element, attribute))
        for own in () if named else (*element.iterchildren("{*}wit"), element.getnext()):
            if own is not None and local_name(own) == "wit":
                named += _POINTER.findall(" ".join(own.itertext()))
        return [name for own in named for name in own.split("#")[1:] or [own]]

    def sigla(self, pointer: str) -> list[str]:
        """The witnesses that a pointer stands for. One that is not listed is taken as it is."""
        return self._meanings.get(pointer, [pointer] if pointer else [])

    def named(self, element: Element, attribute: str = "wit") -> list[str]:
        """All that an element's pointers stand for."""
        return [name for pointer in self.pointers(element, attribute) for name in self.sigla(pointer)]


def _siglum(witness: Element) -> str:
    numbers = witness.iterfind("{*}msDesc/{*}msIdentifier/{*}idno")
    stated = next((number.text for number in numbers if number.get("type") in ("siglum", "Kennicott")), None)
    return single_spaced(stated or witness.get(XML_ID) or witness.get("n") or "")


def _members(group: Element) -> Iterator[str]:
    """A witness that lists others is their group, unless they are its own hands, whose sigla begin with its own."""
    name = _siglum(group) if local_name(group) == "witness" else ""
    inner = [own for child in group.iterchildren("{*}listWit", "{*}witness") for own in _members(child)]
    yield from [own for own in inner if not (name and own.startswith(name))] or filter(None, [name])
