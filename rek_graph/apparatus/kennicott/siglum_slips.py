"""Slips in a list of sigla, which show because its numbers always rise.

Where they do not, or a number is no witness's, this is spelling correction by a noisy channel: every number that is one
slip away and would fit between its neighbours is scored, by that slip and by how often the book cites it, and set
against the list as it was typed.
"""

import re
from collections.abc import Collection, Container, Iterator, Sequence
from math import inf
from string import digits
from typing import NamedTuple

from rek_graph.apparatus.anchor import costs
from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.sigla import Roll, number_of
from rek_graph.edition.readings.lemmas import Citation

MAX_RIVALS = 3
"""Where more sigla may have been meant, none of them is likely enough to be put in doubt."""
MAX_SLIPS = 20

_ALIKE = ("068", "09", "358", "56", "147")
_LETTER_FOR = {"4": "A", "7": "T"}
_WITH_A_LETTER = re.compile(r"\b(?=[OIl]*[0-9])(?=[0-9]*[OIl])[0-9OIl]{2,3}\b")
_DIGIT_FOR = str.maketrans("OIl", "011")


class _Guess(NamedTuple):
    """The sigla that were meant at one index of the list."""

    cost: float
    at: int
    meant: tuple[str, ...]


def with_digits(entry: str) -> tuple[str, tuple[Fault, ...]]:
    """An entry with 0 and 1 wherever a number has the letters that look like them."""
    if not ("l" in entry or "O" in entry or "I" in entry):
        return entry, ()
    faults = tuple(
        Fault(Code.NO_SUCH_SIGLUM, f"{typed} is taken to be {typed.translate(_DIGIT_FOR)}", repaired=True)
        for typed in _WITH_A_LETTER.findall(entry)
    )
    return _WITH_A_LETTER.sub(lambda found: found[0].translate(_DIGIT_FOR), entry), faults


def mend_sigla(
    citations: Sequence[Citation], unparted: Collection[int], roll: Roll
) -> tuple[tuple[Citation, ...], tuple[Fault, ...]]:
    """The citations with each clear slip undone, and all their faults. No comma follows those that are `unparted`."""
    names = [cited.siglum for cited in citations]
    numbers = list(map(number_of, names))
    if len(unparted) <= MAX_SLIPS and (split := [at for at in unparted if _is_split(names, numbers, at, roll)]):
        at = split[0]
        whole = citations[at]._replace(siglum=names[at] + names[at + 1])
        later = [other - (other > at) for other in unparted if other != at]
        rest, others = mend_sigla([*citations[:at], whole, *citations[at + 2 :]], later, roll)
        why = f"{names[at]} {names[at + 1]} is taken to be siglum {whole.siglum}"
        return rest, (Fault(Code.SIGLA_ORDER, why, suggestion=whole.siglum, repaired=True), *others)
    meant: list[tuple[str, ...]] = [(name,) for name in names]
    faults: list[Fault] = []
    # The indexes of the numbers that are taken to be in their place.
    rising = [at for at, number in enumerate(numbers) if number and roll.has(number)]
    for at, name in enumerate(names):
        following = next((other for other in rising if other > at), None) if at in rising else None
        falls = following is not None and numbers[following] < numbers[at]
        if following is not None and citations[following] == citations[at]:
            faults.append(Fault(Code.REPEATED_SIGLUM, f"siglum {name} is repeated in one list", repaired=True))
        if at in unparted:
            faults.append(Fault(Code.NO_COMMA, f"no comma parts the sigla {name} and {names[at + 1]}", repaired=True))
        impossible = name[0].isdigit() and not roll.has(numbers[at])
        if not (falls or impossible or (at in unparted and at in rising)):
            continue
        suspects = [at, following] if falls and following else [at]
        guesses = [] if len(faults) > MAX_SLIPS else _guesses(names, numbers, rising, suspects, unparted, roll)
        code = Code.NO_SUCH_SIGLUM if impossible else Code.SIGLA_ORDER if falls else Code.NO_COMMA
        faults += _verdict(guesses, names, suspects, code, meant)
        if guesses and guesses[0].at in rising and falls:
            rising.remove(guesses[0].at)
    mended = (cited._replace(siglum=name) for cited, own in zip(citations, meant, strict=True) for name in own)
    return tuple(dict.fromkeys(mended)), tuple(faults)


def _is_split(names: Sequence[str], numbers: Sequence[int], at: int, roll: Roll) -> bool:
    """Whether two numbers that no comma parts are out of order as they stand, and in order as one."""
    if not (names[at] + names[at + 1]).isdigit():
        return False
    low, high = numbers[at - 1] if at else 0, numbers[at + 2] if numbers[at + 2 :] else inf
    firsts = [numbers[at], *([numbers[at] // 10] if names[at][-1] == "5" else [])]  # the 5 may be the comma
    whole = int(names[at] + names[at + 1])
    return low < whole < high and roll.has(whole) and not any(low < first < numbers[at + 1] for first in firsts)


def _guesses(
    names: Sequence[str],
    numbers: Sequence[int],
    rising: Sequence[int],
    suspects: Sequence[int],
    unparted: Container[int],
    roll: Roll,
) -> list[_Guess]:
    """Each way in which one of the suspects can be at fault, cheapest first."""
    bounds = {}
    for at in suspects:
        low = max((numbers[other] for other in rising if other < at), default=0)
        high = next((numbers[other] for other in rising if other > at), inf)
        if low <= high:
            bounds[at] = low, high
    found: dict[tuple[int, tuple[str, ...]], float] = {}
    for at, (low, high) in bounds.items():
        if roll.has(numbers[at]):
            moved = costs.SIGLA_SWAPPED if len(bounds) > 1 else costs.SIGLUM_MISPLACED
            found[at, (names[at],)] = 0 if low <= numbers[at] <= high else moved + (names.count(names[at]) > 1)
        for meant, cost in _slips_undone(names[at], at in unparted):
            own = list(map(number_of, meant))
            fits = low <= own[0] and own == sorted(set(own)) and own[-1] <= high and all(map(roll.has, own))
            if fits and not any(name in names or name[0] == "0" for name in meant):
                found[at, meant] = min(cost, found.get((at, meant), inf))
    return sorted(
        _Guess(
            cost + (0 if meant == (names[at],) else sum(map(roll.rarity, meant)) - roll.rarity(names[at])), at, meant
        )
        for (at, meant), cost in found.items()
    )


def _slips_undone(name: str, unparted: bool) -> Iterator[tuple[tuple[str, ...], float]]:
    if not name.isdigit():
        return
    if unparted and len(name) > 1:
        yield (name[:-1],), costs.COMMA_AS_FIVE if name[-1] == "5" else costs.TYPED_OTHER
    if len(name) > 3 and name[-1] in _LETTER_FOR:
        yield (name[:-1] + _LETTER_FOR[name[-1]],), costs.TYPED_ALIKE
    for at, typed in enumerate(name):
        before, after = name[:at], name[at + 1 :]
        for digit in digits:
            alike = any(typed in group and digit in group for group in _ALIKE)
            yield (before + digit + after,), costs.TYPED_ALIKE if alike else costs.TYPED_OTHER
            yield (before + digit + typed + after,), costs.TYPED_OTHER
            yield (name + digit,), costs.TYPED_OTHER
        if before or after:
            yield (before + after,), costs.TYPED_OTHER
        if before:
            yield (before, typed + after), costs.TYPED_ALIKE


def _verdict(
    guesses: Sequence[_Guess], names: Sequence[str], suspects: Sequence[int], code: Code, meant: list[tuple[str, ...]]
) -> Iterator[Fault]:
    """Apply the best guess if it is clear, and otherwise name the sigla that are in doubt."""
    what = f"siglum {names[suspects[-1]]} follows {names[suspects[0]]}"
    if code is not Code.SIGLA_ORDER:
        what = f"there is no witness {names[suspects[0]]}" if code is Code.NO_SUCH_SIGLUM else "a comma is lost"
    near = [guess for guess in guesses if guess.cost - guesses[0].cost < costs.CLEAR]
    others = [guess for guess in near if guess.meant != (names[guess.at],)]
    if not others:
        if code is Code.NO_SUCH_SIGLUM:
            yield Fault(code, what, sigla=(names[suspects[0]],))
        elif code is Code.SIGLA_ORDER:
            yield Fault(code, what, repaired=True)
    elif len(near) == 1:
        _, at, meant[at] = near[0]
        why = f"siglum {names[at]} is taken to be {', '.join(meant[at])}"
        yield Fault(code, why, suggestion=" ".join(meant[at]), repaired=True)
    else:
        for at in sorted({guess.at for guess in others}):
            rivals = [name for guess in others if guess.at == at for name in guess.meant]
            rivals = rivals if len(rivals) <= MAX_RIVALS else []
            may_be = f"may be {' or '.join(rivals)}" if rivals else "may be mistyped"
            yield Fault(code, f"{what}; {names[at]} {may_be}", sigla=(names[at], *rivals))
