"""Cypher's functions and aggregates, each written so that Ladybug gives what Neo4j does."""

from collections.abc import Callable
from functools import partial
from inspect import signature

from rek_graph.store.subset.regexes import escaped
from rek_graph.store.subset.terms import (
    BOOLEAN,
    FLOAT,
    INTEGER,
    LISTS,
    NODE,
    NUMBER,
    NUMBERS,
    PATH,
    RELATIONSHIP,
    SCALARS,
    STRING,
    VARIES,
    OutsideError,
    Term,
    alike,
    as_float,
    clear_of,
    constant,
    fixed,
    made,
    on_values,
    only_if,
    ordered,
    settled,
    stored,
    typed,
    whole,
)

AGGREGATES = ("count", "sum", "avg", "min", "max", "collect", "percentilecont", "percentiledisc")

# Scripts whose case the two engines change alike: Latin-1 without ß, µ and ÿ, Hebrew, and punctuation.
_PLAIN_CASE = r"[\x{0}-\x{b4}\x{b6}-\x{de}\x{e0}-\x{fe}\x{590}-\x{5ff}\x{2000}-\x{206f}]*"

# Java's white space, which has no space that does not break.
_SPACES = r"[\x{9}-\x{d}\x{1c}-\x{20}\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}]+"
MOST_MEMBERS = 100_000
MOST_LETTERS = 1000
"""RE2 repeats no more often."""


def call(name: str, arguments: list[Term]) -> Term:
    """A function of one row's values."""
    try:
        signature(function := _FUNCTIONS[name.lower()]).bind(*arguments)
    except (KeyError, TypeError):
        raise OutsideError(f"the function {name}()") from None
    return function(*arguments)


def aggregate(name: str, distinct: bool, argument: Term, *share: Term) -> tuple[Term, Callable[[Term], Term]]:
    """What Ladybug is to aggregate, and how Neo4j's result follows from that. Of no rows Ladybug makes a null."""

    if not argument.uses and (distinct or name not in ("count", "sum") or argument.nullable):
        raise OutsideError(f"{name}() of a constant")
    if distinct:
        settled(argument, "DISTINCT of")

    if share:
        collected, _ = aggregate("collect", distinct, typed(argument, "a percentile", *NUMBERS))
        return collected, partial(_percentile, name == "percentilecont", *share)

    def over(term: Term, kind: str) -> Term:
        return made(f"{name}({'DISTINCT ' * distinct}{term.text})", kind, term, nullable=name != "count")

    def or_else(nothing: str, kind: str) -> Callable[[Term], Term]:
        return lambda found: made(
            f"coalesce(CAST({found.text} AS {stored(kind)}), {nothing})", kind, found, nullable=False
        )

    if name == "count":
        return over(identity(typed(argument, "count()", *SCALARS, NODE, RELATIONSHIP)), INTEGER), lambda found: found
    term = typed(argument, f"{name}()", *(NUMBERS if name in ("sum", "avg") else SCALARS))
    if name == "sum" and term.type == INTEGER:
        return over(term, INTEGER), or_else("0", INTEGER)
    if name == "sum":
        return over(term, FLOAT)._replace(exact=False), lambda found: whole(or_else("0.0", NUMBER)(found))
    if name == "avg" and term.type != INTEGER:  # often a decimal half, which the two engines miss on either side
        raise OutsideError("avg() of floats")
    if name == "avg":
        return over(term, FLOAT)._replace(exact=False), lambda found: found
    if name == "collect":
        return over(term, f"{term.type}[]"), or_else(f"CAST([] AS {stored(term.type)}[])", f"{term.type}[]")
    return over(term, term.type), lambda found: found


def _percentile(between: bool, share: Term, numbers: Term) -> Term:
    """By Neo4j's own steps, so that the last digits are the same."""
    if share.type not in NUMBERS or share.value is VARIES or not 0 <= share.value <= 1:
        raise OutsideError("a percentile that is not written out, from 0 to 1")
    rising = made(f"list_sort({numbers.text})", numbers.type, numbers)
    at = f"({constant(float(share.value)).text} * CAST(size({numbers.text}) - {int(between)} AS DOUBLE))"

    def member(index: str) -> str:
        return member_at(rising, made(f"CAST({index} AS INT64)", INTEGER, numbers)).text

    if not between:
        return made(member(f"ceil({at}) - 1" if share.value else "0"), numbers.type[:-2], numbers)
    below, above = (f"CAST({member(f'{side}({at})')} AS DOUBLE)" for side in ("floor", "ceil"))
    mixed = f"{below} * (ceil({at}) - {at}) + {above} * ({at} - floor({at}))"
    found = made(f"CASE WHEN floor({at}) = {at} THEN {below} ELSE {mixed} END", FLOAT, numbers)
    return found if numbers.type == f"{FLOAT}[]" else whole(found._replace(type=NUMBER))


def how_many_differ(*lists: Term) -> Term:
    """The number of distinct members in one list, or in two together."""
    form = "list_concat({}, {})" if lists[1:] else "{}"
    return on_values(f"size(list_distinct({form}))", INTEGER, *lists)


def identity(term: Term) -> Term:
    """What tells a node or relationship from the others of its label. Any other term stands for itself."""
    return made(f"offset(id({term.text}))", INTEGER, term) if term.type in (NODE, RELATIONSHIP) else term


def full_match(text: Term, pattern: str) -> str:
    """Whether a text matches a pattern of RE2's."""
    return f"regexp_full_match({text.text}, {constant(pattern).text})"


def member_at(members: Term, index: Term) -> Term:
    """Ladybug counts from 1, and fails past the end."""
    members, index = ordered(typed(members, "an index", *LISTS), "an index into"), typed(index, "an index", INTEGER)
    at = f"CASE WHEN {index.text} >= 0 THEN {index.text} + 1 ELSE {index.text} END"
    at = str(index.value + (index.value >= 0)) if isinstance(index.value, int) else at
    long_enough = f"CASE WHEN size({members.text}) >= abs({at}) THEN {members.text} END"
    return made(f"list_extract({long_enough}, {at})", members.type[:-2], members, index, nullable=True)


def _range(first: Term, last: Term) -> Term:
    """Neo4j fails on a null."""
    first, last = (typed(term, "range()", INTEGER) for term in (first, last))
    last = only_if(f"coalesce({last.text} - {first.text} < {MOST_MEMBERS}, false)", last)
    return made(f"range({first.text}, {last.text})", f"{INTEGER}[]", first, last, nullable=False)


def _size(term: Term) -> Term:
    """Ladybug counts a letter with its points as one, so each code point is first made an x."""
    term = typed(term, "size()", *LISTS, STRING)
    if term.type == STRING:
        return on_values("size(regexp_replace({}, '(?s).', 'x', 'g'))", INTEGER, term)
    return made(f"size({term.text})", INTEGER, term)


def _extracted(text: Term, pattern: str, *counts: Term) -> Term:
    """What the group of a pattern matches, in which each `#` is up to so many letters."""
    written, *rest = map(constant, f"(?s)^{pattern}".replace("#", ".{0,#}").split("#"))
    for term, after in zip(counts, rest, strict=True):
        count = typed(term, "a length", INTEGER)
        if written.value is not VARIES and isinstance(count.value, int) and 0 <= count.value <= MOST_LETTERS:
            written = constant(f"{written.value}{count.value}{after.value}")  # which is compiled only once
            continue
        count = only_if(f"coalesce({count.text} >= 0 AND {count.text} <= {MOST_LETTERS}, false)", count)
        joined = f"concat({written.text}, {_to_string(count).text}, {after.text})"
        written = made(joined, STRING, written, count, nullable=False)
    return on_values("regexp_extract({}, {}, 1)", STRING, typed(text, "taking part of a text", STRING), written)


def _substring(text: Term, start: Term, length: Term | None = None) -> Term:
    return _extracted(text, "#(#)", start, length) if length else _extracted(text, "#(.*)", start)


def _trimmed(pattern: str, text: Term) -> Term:
    return _extracted(text, pattern.replace(" ", f"(?:{_SPACES})?"))


def _replace(text: Term, old: Term, new: Term) -> Term:
    text, old, new = (typed(term, "replace()", STRING) for term in (text, old, new))
    replaced = on_values("replace({}, {}, {})", STRING, text, old, new)
    return replaced if isinstance(old.value, str) and old.value else only_if(f"{old.text} <> ''", replaced)


def _split(text: Term, separator: Term) -> Term:
    """Ladybug's own drops empty parts. At no separator, Neo4j parts UTF-16 units, and keeps an empty text."""
    text, sign = typed(text, "split()", STRING), fixed(separator, "a separator", STRING)
    if not sign:
        text = only_if(full_match(text, r"[\x{0}-\x{ffff}]+"), text)
    elif len(set(sign)) < len(sign):  # it could overlap the one that is put at the end
        raise OutsideError("split() at a separator that has one letter twice")
    pattern = constant(f"(?s)(.*?){escaped(sign)}" if sign else "(?s)(.)")
    return on_values("regexp_extract_all(concat({}, {}), {}, 1)", f"{STRING}[]", text, separator, pattern)


def _recased(function: str, text: Term) -> Term:
    text = typed(text, "a change of case", STRING)
    return only_if(full_match(text, _PLAIN_CASE), made(f"{function}({text.text})", STRING, text))


def _coalesce(first: Term, *others: Term) -> Term:
    terms = alike([first, *others], "coalesce()", (*SCALARS, *LISTS))
    text = f"coalesce({', '.join(term.text for term in terms)})"
    return made(text, terms[0].type, *terms, nullable=all(term.nullable for term in terms))


def _to_string(term: Term) -> Term:
    term = typed(term, "toString()", STRING, INTEGER)
    return made(f"CAST({term.text} AS STRING)", STRING, term)


def _to_integer(term: Term) -> Term:
    term = typed(term, "toInteger()", *NUMBERS, STRING, BOOLEAN)
    if term.type == BOOLEAN:
        return made(f"CASE WHEN {term.text} THEN 1 WHEN NOT {term.text} THEN 0 END", INTEGER, term)
    if term.type == STRING:
        digits = full_match(term, "[0-9]{1,15}")
        bare = on_values(r"regexp_replace({}, '^0+([0-9])', '\\1')", STRING, term)
        number = f"CAST(CASE WHEN {digits} THEN {bare.text} END AS INT64)"
        no_number = full_match(term, "(?s)|.*[A-DF-Za-df-z\u05d0-\u05ea].*")
        return only_if(f"{digits} OR {no_number}", made(number, INTEGER, term, nullable=True))
    whole = f"CASE WHEN {term.text} < 0 THEN ceil({term.text}) ELSE floor({term.text}) END"
    cut = made(f"CAST({whole} AS INT64)", INTEGER, term)
    return term if term.type == INTEGER else clear_of(f"floor({term.text} + 0.5)", term, cut)


def _of_float(function: str, term: Term) -> Term:
    term = as_float(typed(term, f"{function or 'toFloat'}()", *NUMBERS))
    whole = made(f"({function}({term.text}) + 0.0)", FLOAT, term)._replace(exact=True)
    return clear_of(f"floor({term.text} + 0.5)", term, whole) if function else term._replace(type=FLOAT)


def _abs(term: Term) -> Term:
    term = typed(term, "abs()", *NUMBERS)
    return made(f"abs({term.text})", term.type, term)


def _round(term: Term, places: Term | None = None) -> Term:
    """Neo4j rounds the decimal digits that it would print: a half goes up, or with places away from zero."""
    number = (term := as_float(typed(term, "round()", *NUMBERS))).text
    if not 0 <= (digits := fixed(places, "a precision", INTEGER) if places else 0) <= 6:
        raise OutsideError(f"rounding to {digits} places")
    size, scale = f"abs({number})" if digits else number, f"{10**digits}.0"
    below = f"floor({size} * {scale})"
    rounded = f"({below} + CASE WHEN {size} >= ({below} + 0.5) / {scale} THEN 1.0 ELSE 0.0 END) / {scale}"
    signed = f"({rounded} * CASE WHEN {number} < 0 THEN -1.0 ELSE 1.0 END + 0.0)" if digits else f"({rounded})"
    result = only_if(f"abs({number}) < {10 ** (14 - digits)}", made(signed, FLOAT, term)._replace(exact=True))
    return clear_of(f"({below} + 0.5) / {scale}", term._replace(text=size), result)


def _named(kind: str, term: Term) -> Term:
    term = typed(term, "labels()" if kind == NODE else "type()", kind)
    name = constant([term.label] if kind == NODE else term.label)
    return made(f"CASE WHEN {identity(term).text} IS NOT NULL THEN {name.text} END", name.type, term)


def _length(path: Term) -> Term:
    return made(f"length({typed(path, 'length()', PATH).text})", INTEGER, path)


def _is_empty(term: Term) -> Term:
    return made(f"({_size(term).text} = 0)", BOOLEAN, term)


_FUNCTIONS: dict[str, Callable[..., Term]] = {
    "size": _size,
    "isempty": _is_empty,
    "left": lambda text, length: _substring(text, constant(0), length),
    "right": lambda text, length: _extracted(text, ".*?(#)$", length),
    "trim": partial(_trimmed, " (.*?) $"),
    "ltrim": partial(_trimmed, " (.*)"),
    "rtrim": partial(_trimmed, "(.*?) $"),
    "range": _range,
    "substring": _substring,
    "replace": _replace,
    "split": _split,
    "tolower": partial(_recased, "lower"),
    "lower": partial(_recased, "lower"),
    "toupper": partial(_recased, "upper"),
    "upper": partial(_recased, "upper"),
    "coalesce": _coalesce,
    "tostring": _to_string,
    "tointeger": _to_integer,
    "tofloat": partial(_of_float, ""),
    "floor": partial(_of_float, "floor"),
    "ceil": partial(_of_float, "ceil"),
    "abs": _abs,
    "round": _round,
    "head": lambda members: member_at(members, constant(0)),
    "last": lambda members: member_at(members, constant(-1)),
    "labels": partial(_named, NODE),
    "type": partial(_named, RELATIONSHIP),
    "length": _length,
}
