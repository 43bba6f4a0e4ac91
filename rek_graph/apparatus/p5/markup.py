"""The words of an element, as an edition's text or as one hand of one witness."""

import re
import unicodedata
from collections.abc import Iterator

from rek_graph.apparatus.source import single_spaced, visible
from rek_graph.apparatus.units.unit import ELLIPSIS
from rek_graph.edition.readings.lemmas import LOST_LETTER
from rek_graph.model.alphabets import Alphabet
from rek_graph.xmlfiles import Element, local_name

BREAKS_OFF, RESUMES = ("lacunaStart", "witEnd"), ("lacunaEnd", "witStart")
BREAKS = (*BREAKS_OFF, *RESUMES)

# fmt: off
_NOT_TEXT = frozenset({
    "note", "bibl", "biblStruct", "wit", "witDetail", "label", "fw", "figure", "desc", "certainty", "listApp",
    "interpGrp", "listRelation", "listTranspose", "metamark", "index", "am", "pc",
})
_APART = frozenset({"w", "p", "l", "ab", "head", "lg", "div", "item", "cell", "speaker", "lb", "cb", "pb", "space"})
# fmt: on
_HYPHEN = re.compile(r"(?<=\w)-\s*$")
_LEIDEN = re.compile("[][\u0323]")
_LOST = re.compile(r"\[[\d\s.\u2026\u2013-]*\]")


def readings_of(app: Element) -> Iterator[Element]:
    """An app's own `lem` and `rdg` elements, from within any groups."""
    for child in app:
        if local_name(child) == "rdgGrp":
            yield from readings_of(child)
        elif local_name(child) in ("lem", "rdg"):
            yield child


def inherited(reading: Element, attribute: str) -> str:
    """An attribute of a reading, or else of its groups."""
    while attribute not in reading.attrib and (group := reading.getparent()) is not None:
        if local_name(group) != "rdgGrp":
            break
        reading = group
    return reading.get(attribute, "")


def lemma_of(app: Element) -> Element | None:
    """The reading that stands in the text: the `lem`, or else one that is given to nobody, or else the first."""
    own = list(readings_of(app))
    lems = sorted((one for one in own if local_name(one) == "lem"), key=lambda one: one.getparent() is not app)
    plain = [one for one in own if not any(inherited(one, name) for name in ("wit", "source", "resp", "type"))]
    return next(iter([*lems, *plain, *(one for one in own if not is_lost(one))]), None)


def is_positive(lem: Element) -> bool:
    """Whether a lemma says whose it is, so that it is not simply that of all who are not named."""
    conjectured = inherited(lem, "type").startswith(("conj", "emend"))
    return conjectured or any(inherited(lem, name) for name in ("wit", "source", "resp"))


def is_lost(reading: Element) -> bool:
    """Whether a reading says only that its witnesses are lost here."""
    text = "".join(reading.itertext()).strip()
    marked = not text and any(local_name(own) in ("gap", *BREAKS) for own in reading.iter())
    return inherited(reading, "type").startswith("lac") or text in ("lac.", "LAC") or marked


class CharacterBuffer:
    """Gathers characters. `length` is how many there are so far."""

    CHOICE: tuple[str, ...] = ("corr", "reg", "expan")
    left_out: tuple[str, ...] = ("del",)

    def __init__(self) -> None:
        self._parts: list[str] = []
        self.length = 0
        self._joining = False

    @property
    def text(self) -> str:
        """All that was written."""
        return "".join(self._parts)

    def write(self, text: str | None) -> None:
        """Add some characters."""
        if text := visible((text or "").lstrip() if self._joining else text or ""):
            self._parts.append(text)
            self.length += len(text)
            self._joining = False

    def content(self, element: Element) -> None:
        """Add all that an element holds."""
        wrapper = local_name(element) in ("choice", "subst")
        self.write(None if wrapper else element.text)
        children = list(element)
        if local_name(element) == "choice":
            children = [child for child in children if local_name(child) in self.CHOICE][:1] or children[:1]
        for child in children:
            self.element(child)
            self.write(None if wrapper else child.tail)

    def element(self, element: Element) -> None:
        """Add an element, unless it is no part of the text."""
        name = local_name(element)
        hyphenated = name in ("lb", "cb", "pb") and _HYPHEN.search("".join(self._parts[-3:]))
        if element.get("break") == "no" or (hyphenated and element.get("break") != "yes"):
            self._join()
        elif name == "app":
            before = self._parts[-1][-1:] if self._parts else ""
            previous, lemma = element.getprevious(), lemma_of(element)
            ends = [before.isalpha() and (previous is None or bool(previous.tail)), (element.tail or "")[:1].isalpha()]
            if not all(ends) and (lemma is None or not "".join(lemma.itertext()).strip()):
                ends = [False, False]
            self.write("" if ends[0] else " ")  # an app that touches a letter lies inside a word
            self.app(element)
            self.write("" if ends[1] else " ")
        elif name not in _NOT_TEXT and name not in self.left_out:
            self.write(" " if name in _APART else "")
            self.content(element)
            self.write(" " if name in _APART else "")

    def app(self, app: Element) -> None:
        """Add an app's lemma."""
        if (lemma := lemma_of(app)) is not None and not is_empty(lemma):
            self.content(lemma)

    def _join(self) -> None:
        while self._parts and (kept := self._parts[-1].rstrip().removesuffix("-")) != self._parts[-1]:
            self.length -= len(self._parts.pop()) - len(kept)
            self._parts += [kept] if kept else []
        self._joining = True


class HandWording(CharacterBuffer):
    """What a reading gives one hand. `chosen` has the reading that is the witness's in each app inside it."""

    CHOICE = ("sic", "orig", "expan")

    def __init__(self, reading: Element, left_out: tuple[str, ...], chosen: dict[Element, Element]) -> None:
        super().__init__()
        self.left_out, self._chosen = left_out, chosen
        self.doubtful = inherited(reading, "cert") in ("low", "medium", "unknown")
        if not is_empty(reading):
            self.content(reading)

    def element(self, element: Element) -> None:
        """Lost letters and words leave a mark."""
        name = local_name(element)
        self.doubtful |= name in ("unclear", "supplied", "damage")
        if name == "gap" or name in BREAKS:
            self.write(LOST_LETTER)
        else:
            super().element(element)

    def app(self, app: Element) -> None:
        """Add the witness's own reading."""
        if app not in self._chosen:
            self.doubtful |= (lemma := lemma_of(app)) is not None and bool(inherited(lemma, "wit"))
            super().app(app)
        elif not is_empty(self._chosen[app]):
            self.content(self._chosen[app])

    def words(self, alphabet: Alphabet, before: str = "", after: str = "") -> list[str]:
        """The words, with the letters that touch the app. Brackets and dots under letters make them doubtful."""
        text = unicodedata.normalize("NFD", self.text)
        self.doubtful |= bool(_LEIDEN.search(text))
        text = _LEIDEN.sub("", _LOST.sub(LOST_LETTER, text)).replace("...", ELLIPSIS).replace(ELLIPSIS, " … ")
        written = alphabet.split(before + (text.strip() if before or after else text) + after)
        words = (
            one if one == ELLIPSIS else LOST_LETTER.join(map(alphabet.kept, one.split(LOST_LETTER))) for one in written
        )
        return [word for word in words if word]


def is_empty(reading: Element) -> bool:
    """Whether what a reading holds only says that it has no words."""
    kind, text = inherited(reading, "type").rstrip("."), single_spaced("".join(reading.itertext()))
    said = text.lower().rstrip(".") in ("om", "omit", "omitted", "omisit", "lac")
    return text in ("om", "om.", "OM", "lac.", "LAC") or (said and kind.startswith(("om", "lac")))
