"""Lists of sigla."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from math import log

from rek_graph.apparatus.anchor.costs import NATS
from rek_graph.apparatus.kennicott.terms import MARGINAL, Effect
from rek_graph.edition.readings.lemmas import Certainty, Citation, Hand, Place
from rek_graph.model.sigla import LENINGRAD, siglum

LAST_CODEX = 694
"""Kennicott's catalogue ends here."""
INVENTED = range(900, 1000)
"""Left free for examples and for witnesses that a user adds."""
VAN_DER_HOOGHT = "659"

_SIGLUM = re.compile(r"K?\d+(?:[A-Zamq]| [A-KM-Z]\b)?|L")
_CITED = re.compile(r"\d+[A-PR-Z]?(?![\d°)])")
_REMARK = re.compile(r"[ק']|יתיר|במקום|חס")
_ANOTHER_WORD = re.compile(r"marg.*\b(?!קרי|יתיר|במקום|חס)[א-ת]{2}")
_PLAIN = {str(number): Citation(str(number)) for number in range(1, LAST_CODEX + 1)}
_PLACES = {"m": Place.MARGIN, "q": Place.QERE, "Q": Place.QERE}


@lru_cache(maxsize=8192)
def citation(printed: str) -> Citation:
    """A siglum as any source writes it, such as `18`, `K271A`, `659Q` or `K224m`."""
    if printed == f"K{LENINGRAD}":
        return Citation(LENINGRAD)
    place = _PLACES.get(printed[-1]) if printed[-2:-1].isdigit() else None
    return Citation(siglum(printed[:-1]), place=place) if place else Citation(siglum(printed))


@lru_cache(maxsize=8192)
def number_of(name: str) -> int:
    """The number of a siglum without its letter, or 0 if it has none."""
    return int(re.sub(r"\D", "", name) or 0)


class Roll:
    """The witnesses that a source can have, and how often the `entries` of one book, as printed, cite each."""

    def __init__(self, entries: Callable[[], Iterable[str]] = tuple, *, kennicott: bool = True) -> None:
        self._entries, self._kennicott = entries, kennicott

    def has(self, number: int) -> bool:
        """Whether a witness can have this number. Only Kennicott's catalogue is known."""
        return number > 0 and (number <= LAST_CODEX or number in INVENTED or not self._kennicott)

    def rarity(self, name: str) -> float:
        """The cost of a siglum, less a constant: a unigram model with add-one smoothing."""
        return -log(1 + self._counts[name]) / NATS

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(_CITED.findall(" ".join(self._entries())))


@lru_cache(maxsize=8192)
def read_sigla(text: str) -> tuple[tuple[Citation, ...], tuple[int, ...] | None]:
    """The citations of a list, and the indexes of those that no comma follows; or None if it is plainly sound."""
    names = text.split(", ")
    if _PLAIN.keys() >= (distinct := set(names)) and sorted(distinct, key=int) == names:
        return tuple(map(_PLAIN.__getitem__, names)), None
    found = list(_SIGLUM.finditer(text))
    unparted = (at for at, (one, then) in enumerate(pairwise(found)) if not text[one.end() : then.start()].strip(" ."))
    return tuple(citation(name[0].replace(" ", "").replace("a", "A")) for name in found), tuple(unparted)


def remark_place(cited: Citation, remark: str) -> Place | None:
    """Where a witness has the reading, going by the Hebrew after its siglum. None if that is no known remark."""
    if _ANOTHER_WORD.match(remark):
        return cited.place  # it tells what the margin has instead
    if cited.siglum == VAN_DER_HOOGHT or _REMARK.search(remark):
        return Place.QERE
    return None


def is_masoretic(text: str) -> bool:
    """Whether Hebrew after a siglum is one of the Masoretic remarks."""
    return bool(_REMARK.search(text))


def qualified(citations: tuple[Citation, ...], effects: frozenset[Effect]) -> tuple[Citation, ...]:
    """The citations under the terms that stand before them."""
    state = _state(effects)
    return tuple(_in_state(cited, state) for cited in citations) if state else citations


Qualification = tuple[Hand, Certainty, Place | None]


@lru_cache(maxsize=1024)
def _state(effects: frozenset[Effect]) -> Qualification | None:
    hand = Hand.BOTH
    if Effect.FIRST in effects:
        hand = Hand.FIRST
    elif effects & {Effect.PRESENT, Effect.OVER_ERASURE}:
        hand = Hand.PRESENT
    elif Effect.PERHAPS_FIRST in effects and Effect.ERASED not in effects:
        hand = Hand.FIRST
    certainty = Certainty.DOUBTFUL if effects & {Effect.PERHAPS_FIRST, Effect.DOUBTFUL} else Certainty.CERTAIN
    place = Place.MARGIN if effects & MARGINAL else None
    return None if (hand, certainty, place) == (Hand.BOTH, Certainty.CERTAIN, None) else (hand, certainty, place)


@lru_cache(maxsize=8192)
def _in_state(cited: Citation, state: Qualification) -> Citation:
    hand, certainty, place = state
    return Citation(cited.siglum, hand, certainty, place or cited.place)


def sigla_anywhere(text: str, roll: Roll) -> tuple[Citation, ...]:
    """Whatever may be a siglum in an entry that is not understood."""
    names = re.findall(r"(?<![\d(])\d{1,3}(?![\d°)]| °)(?:[A-Zmq]\b)?", text)
    return tuple(dict.fromkeys(cited for cited in map(citation, names) if roll.has(number_of(cited.siglum))))
