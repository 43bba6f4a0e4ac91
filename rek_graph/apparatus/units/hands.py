"""From sigla as an apparatus writes them, such as `A*`, `01C2` or `WHmarg`, to witnesses and their hands."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rek_graph.apparatus.units.unit import OTHERS, Unit, UnitVariant, Way
from rek_graph.edition.readings.lemmas import Certainty, Citation, Hand, Place
from rek_graph.model.sigla import SURE_MARKS, Layer, layer_of

PRIMES = "'\u2019\u2032"


class Attestation(NamedTuple):
    """One hand's variant. If it was `corrected`, the first hand is known to have had the lemma."""

    variant: UnitVariant
    citation: Citation
    corrected: bool = False


class Sigla:
    """A source's sigla. Letters mark a hand only where what comes before them is a siglum too."""

    def __init__(self, cited: Collection[str], listed: Sequence[str]) -> None:
        self.listed = set(listed)
        self._meant = {name: run_together(name, listed) or [name] for name in cited}
        known = {*listed, *chain.from_iterable(self._meant.values())}
        self._layers = {name: layer_of(name, known) for name in known}

    def is_a_hand(self, name: str) -> bool:
        """Whether the siglum names only one layer of a manuscript."""
        return name in self._layers and self._layers[name][1] is not Layer.MAIN

    def attestations(self, unit: Unit) -> Iterator[Attestation]:
        """What a unit says of each witness. A hand that the source lists as a witness is also one by itself."""
        layers: dict[str, dict[Layer, list[tuple[str, UnitVariant]]]] = defaultdict(lambda: defaultdict(list))
        for variant in unit.variants:
            variant = _as(variant, unit) if variant.first is None else variant
            for name in chain.from_iterable(self._meant.get(own, [own]) for own in variant.sigla):
                witness, layer = self._layers.get(name) or layer_of(name, self._layers)
                if variant.way is Way.NOTE or variant.place != Place.TEXT:
                    yield _attested(variant, witness)
                    continue
                layers[witness][layer].append((name, variant))
                if name in self.listed and name != witness:
                    layers[name][Layer.MAIN].append((name, variant))
        for witness, own in layers.items():
            yield from (_attested(variant, witness, place=Place.MARGIN) for _, variant in own[Layer.MARGIN])
            main = [variant for _, variant in own[Layer.MAIN]]
            main += [variant._replace(doubtful=True) for _, variant in own[Layer.APPARENT]]
            first = [variant for _, variant in own[Layer.FIRST]]
            later = [pair for pair in own[Layer.LATER] if not main or pair[0] not in self.listed]
            if later:
                last = max(later, key=lambda pair: pair[0])[1]
                yield from _hands(witness, next(iter(first or main), None), last)
            elif first:
                yield from _hands(witness, first[0], next(iter(main), None))
            else:
                for variant in main:
                    if variant.first is None:
                        yield _attested(variant, witness)
                    else:
                        yield from _hands(witness, _as(variant._replace(words=variant.first), unit), _as(variant, unit))


def run_together(name: str, sigla: Sequence[str]) -> list[str]:
    """The sigla for which one name stands, as `AB*C` and `A-C` do. None if it is itself a siglum or a hand."""
    if name in sigla or layer_of(name, sigla)[0] in sigla:
        return []
    first, _, last = name.replace("\u2013", "-").partition("-")
    if first in sigla and last in sigla:
        return list(sigla[sigla.index(first) : sigla.index(last) + 1])
    letters = "|".join(own for own in sigla if len(own) == 1 and own.isalpha())
    parts = re.findall(f"(?:{letters})(?:{'|'.join(reversed(SURE_MARKS.values()))})?", name) if letters else []
    return parts if "".join(parts) == name else []


def is_among(name: str, sigla: Sequence[str]) -> bool:
    """Whether a name stands for some of these sigla, or for a hand of one."""
    return (
        name in sigla or bool(run_together(name, sigla)) or layer_of(name, sigla)[0] in (s.rstrip("*") for s in sigla)
    )


def as_a_hand(name: str) -> str:
    """The hand that `A2` or `A'` may be typed for, if the name is of that kind."""
    found = re.fullmatch(rf"([^\W\d]+)(?:([123])|[{PRIMES}])", name)
    return found[1] + "¹²³"[int(found[2] or 2) - 1] if found and name[0].isupper() else ""


def without_strangers(unit: Unit, is_strange: Callable[[str], bool]) -> Unit:
    """A name that may be mistyped, or stand for several, is no witness. Any that the unit passes over may be meant."""
    if not (names := [name for own in unit.variants for name in own.sigla if name != OTHERS and is_strange(name)]):
        return unit
    kept = (own for own in unit.variants if not own.sigla or not set(own.sigla) <= set(names))
    variants = [own._replace(sigla=[name for name in own.sigla if name not in names]) for own in kept]
    unknown = unit.positive and not any(OTHERS in own.sigla for own in variants)  # as all are that it passes over
    cited = [name for own in variants for name in own.sigla]
    hands = [hand for hand in map(as_a_hand, names) if hand and is_among(hand, cited)]
    unclear = UnitVariant(Way.DESCRIBED, names, hands + [OTHERS] * (not unknown), " ".join(dict.fromkeys(names)))
    return unit._replace(variants=[*variants, unclear])


def _as(variant: UnitVariant, unit: Unit) -> UnitVariant:
    """A reading that repeats the lemma agrees with it."""
    same = variant.way is Way.INSTEAD and list(variant.words) == list(unit.lemma)
    return variant._replace(way=Way.SAME, words=()) if same else variant


def _hands(witness: str, first: UnitVariant | None, present: UnitVariant | None) -> Iterator[Attestation]:
    if first and first.way is Way.LOST:
        first = None
    if first and present and first[:2] == present[:2]:
        yield _attested(present, witness)
    elif first and present and first.way is Way.SAME:
        yield _attested(present, witness)._replace(corrected=True)
    else:
        yield from (
            _attested(own, witness, hand) for own, hand in ((first, Hand.FIRST), (present, Hand.PRESENT)) if own
        )


def _attested(variant: UnitVariant, witness: str, hand: Hand = Hand.BOTH, place: Place | None = None) -> Attestation:
    certainty = Certainty.DOUBTFUL if variant.doubtful else Certainty.CERTAIN
    return Attestation(variant, Citation(witness, hand, certainty, place or Place(variant.place)))
