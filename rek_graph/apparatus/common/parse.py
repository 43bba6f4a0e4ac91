"""One entry, read with the grammar in `loaders/common.lark`."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput
from rapidfuzz.distance import Indel

from rek_graph.apparatus.units.hands import PRIMES, as_a_hand, is_among, run_together, without_strangers
from rek_graph.apparatus.units.remarks import has_lost_letters, is_abridged, is_remark, is_restored
from rek_graph.apparatus.units.unit import ELLIPSIS, NUMBERED, OTHERS, SourceUnits, Unit, UnitVariant, Way
from rek_graph.apparatus.units.words import PAIRED_SIGNS, SINGLE_SIGNS
from rek_graph.model.alphabets import Alphabet
from rek_graph.model.text import places_of

ALIKE = 0.5
"""The share of their letters that makes two words forms of one."""

_VERSE = re.compile(r"(?:\d{1,3}:)?\d{1,3}")
# What stands in parentheses is passed over, unless it speaks of a hand or a margin, or expands a word: `d(omi)ni`.
_OF_A_HAND = r"\b(?:marg\w*|mg|corr\w*|vid|videtur|ras|rasura|lin|lineam|del|exp|manu?|[ap]c)\b"
_EXPANSION = r"(?<=[^\W\d])\((?!sic\))[a-z]+\)|\([a-z]+\)[a-z]"
_REMARK = re.compile(rf"(?!{_EXPANSION})\((?=[^()]*[A-Za-z]{{2}})(?![^()]*{_OF_A_HAND})[^()]*\)")
_EDITORS_BRACKETS = re.compile(r"\[+([^][]*)\]+")
_GAP = re.compile(r"\[(?:[^\w\[\]]*|(?:ca?\.|±) ?\d[^][]*)\]|(?<=[^\W\d])\[\d+\]|\[\d+\](?=[^\W\d])")
_GREEK = "[\u0386-\u03ce\u1f00-\u1ffc]"
_NO_SPACE = re.compile(
    rf"(?<=[^\W\d],)(?=\w)|(?<=\S)(?=\({_OF_A_HAND})|(?<=[] ][-\u2013\u2014])(?=[A-Z])"
    rf"|(?<={_GREEK}{{2}})(?=[A-Z][A-Za-z])|(?<=\d)(?={_GREEK}{{2}})"
)
# `+ 7:53–8:11 A B: words` names the verses and the witnesses before a long addition.
_HEADED_ADDITION = re.compile(r"\+ ?[\d:]+[-\u2013][\d:]+ ([^:;\]]+): (.+)")
_OCCURRENCE = re.compile(r"(?<=\D)([¹²³⁴⁵])|\((\d)\)|(?<!\d)(\d)°")
_NUMERAL = re.compile("(?=..)C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_JOINT = re.compile(r"[-\u2010-\u2014\u2212/+&=.]")
_SERIES = re.compile(rf"\d\W*{_JOINT.pattern}\d|^\w(?:\W*{_JOINT.pattern}\w)+\W*$")
_AS_LATIN = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВСЕНКМОРТХ", "ABEZHIKMNOPTYXABCEHKMOPTX")
"""Greek and Cyrillic capitals, as they are typed on the wrong keyboard."""
_THE_REST = frozenset({"cett", "rell", "codd"})
_CUSTOMARY = frozenset({"cod", "dett", "ed", "edd", "recc", "vulg"})
_TERMS = frozenset({"bis", "ter", "primo", "nunc", "olim", "forte", "videtur", "non", "ante", "post", "praeter", "etc"})
"""Beside a text in another alphabet, these are the editor's words and no sigla."""
_NAMELESS = "a reading ends without sigla; if it has one, list that in the file's `Sigla:` line"
_WAYS = {"omitted": Way.INSTEAD, "without": Way.INSTEAD}


def parse_unit(unit: Unit, entry: str, alphabet: Alphabet, sigla: Collection[str]) -> Unit:
    """The unit with what an entry says. `sigla` are those that could be taken for words of the alphabet."""
    text = _normalised(entry)
    head, bracket, rest = text.partition("]")
    head = head.replace(" \uff3b...\uff3d ", f" {ELLIPSIS} ")
    occurrence = _OCCURRENCE.search(head)
    if occurrence and not _is_siglum(head[: occurrence.end()].split()[-1], alphabet, sigla):
        head = head[: occurrence.start()] + head[occurrence.end() :]
        unit = unit._replace(occurrence=int(occurrence[2] or occurrence[3] or "¹²³⁴⁵".index(occurrence[1]) + 1))
    tokens = list(_tokens(head + bracket + rest, alphabet, sigla))
    before = tokens[: next((at for at, token in enumerate(tokens) if token.type == "BRACKET"), 0)]
    sign = next((sign for sign in head.strip()[:1] if sign in SINGLE_SIGNS or sign in PAIRED_SIGNS), "")
    unit = unit._replace(lemma=_words(before, alphabet), sign=sign, error="")
    agreeing = [UnitVariant(Way.SAME, (), _sigla(before))] if _sigla(before) else []
    try:
        parser = _parser().parse_interactive("")
        for token in tokens:
            parser.feed_token(token)
        tree = parser.feed_eof(tokens[-1] if tokens else None)  # type: ignore[no-untyped-call]
        variants = [_variant(part, unit.lemma, alphabet) for part in tree.children[1:] if isinstance(part, Tree)]
    except UnexpectedInput as error:
        found = getattr(error, "token", "")
        nameless = found in ("", ";") or (tokens[-1].type == "WORD" and not is_remark(tokens[-1]))
        where = _NAMELESS if found in ("", ";") else f"{found} is not expected there"
        sigla = _sigla(tokens[len(before) :])
        sigla = [*sigla, OTHERS] if bracket and (nameless or not sigla) else sigla
        unclear = UnitVariant(Way.UNCLEAR, (), sigla, _as_printed(rest.strip() or text))
        return unit._replace(variants=[*agreeing, unclear], error=where if bracket else "no ] follows its lemma")
    conjectured = any(token.type == "CRITIC" for token in before)
    positive = conjectured or (bool(agreeing) and OTHERS not in agreeing[0].sigla)
    return unit._replace(variants=[*agreeing, *_with_signs(variants, unit.lemma, alphabet)], positive=positive)


def _with_signs(variants: Sequence[UnitVariant], lemma: Sequence[str], alphabet: Alphabet) -> Iterator[UnitVariant]:
    """In `a ] + b A; b c B` the second reading is unlike the lemma, so it probably shares the first one's sign."""
    added: list[str] = []
    for variant in variants:
        keys = list(map(alphabet.key, variant.words))
        unlike = all(Indel.normalized_similarity(key, alphabet.key(word)) < ALIKE for key in keys for word in lemma)
        extends = keys[:1] == added[:1] and set(keys).isdisjoint(map(alphabet.key, lemma))
        if variant.way is Way.INSTEAD and set(keys) & set(added) and (unlike or extends):
            variant = variant._replace(way=Way.AFTER, doubtful=True)
        added = keys if variant.way is Way.AFTER else []
        yield variant


def retyped(apparatus: SourceUnits, alphabet: Alphabet) -> Callable[[Unit, str], Unit]:
    """Reads what a person has typed in place of an entry. It keeps the entry's place if it keeps its lemma."""
    sigla = {*apparatus.listed, *(name for unit in apparatus.units for own in unit.variants for name in own.sigla)}
    is_strange = strangers_among(apparatus)

    def read(unit: Unit, entry: str) -> Unit:
        new = parse_unit(unit._replace(occurrence=0), entry, alphabet, {*sigla, *closing_sigla([entry], alphabet)})
        new = without_strangers(new, is_strange)
        return new if list(new.lemma) == list(unit.lemma) else new._replace(at=None)

    return read


def closing_sigla(entries: Sequence[str], alphabet: Alphabet) -> set[str]:
    """The sigla that end readings. A siglum may be lost, so one that could be a word must end several and open none.

    In Greek, whose question mark is a semicolon, only a lone letter can be one.
    """
    sure, votes, closing = set[str](), Counter[str](), list[str]()
    for entry in entries:
        tokens = [Token("BRACKET", "]"), *_parser().lex(_normalised(entry).partition("]")[2]), Token("END", "")]
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            name, closes = _bare(token), after in ("", ";")
            if token.type != "WORD" or is_remark(token):
                continue
            if name.isupper() or _is_siglum(token, alphabet, [name[:1]] * name[:1].isupper()):
                sure.update([name] * closes)
            elif before.type in ("BRACKET", "STOP", "ADDS", "PREFIXES"):
                votes[name] -= len(name) > 1
            elif closes and name.rstrip(PRIMES) == alphabet.bare(name)[:1] and token[-1] != "?":
                sure.add(name)
            elif alphabet.id != "greek" and name not in _TERMS:
                votes[name.rstrip("*")] += closes or name.istitle()
                closing += [name.rstrip("*")] * closes
    recurring = [name for name in closing if votes[name] > 1]
    # Where most entries name nobody, common words end several.
    return sure.union(recurring) if 2 * (len(closing) - len(recurring)) <= len(entries) else sure


def strangers_among(apparatus: SourceUnits) -> Callable[[str], bool]:
    """Only a list of sigla shows whether `304-306`, or `AB` beside `A` and `B`, is one witness, two or more.

    `NA28-ed` is one, since `ed` is no siglum, and so is `f1/f13` unless one of its parts is cited alone. Nor is
    it clear that a Greek alpha beside a Latin `A` is another witness, or whether `A2` is one or a hand of `A`.
    """
    cited = (name for unit in apparatus.units if not unit.error for own in unit.variants for name in own.sigla)
    sigla = {*apparatus.listed, *cited}

    @cache
    def is_strange(name: str) -> bool:
        if is_among(name, apparatus.listed):
            return False
        others, parts = sorted(sigla - {name}), _JOINT.split(name)
        known = [part for part in parts if is_among(part, others)]
        if (hand := as_a_hand(name)) and is_among(hand, others):
            return True
        if parts[1:] and known and not any(part.isalpha() and part.islower() for part in set(parts) - set(known)):
            return True
        return bool(_SERIES.search(name) or run_together(name, others)) or name.translate(_AS_LATIN) in others

    return is_strange


def _normalised(entry: str) -> str:
    """Without its remarks, and with wide brackets for the editor's, so that a `]` can only close the lemma."""
    entry = _NO_SPACE.sub(" ", _REMARK.sub(" ", entry.replace("[sic]", " ")))
    entry = re.sub(r"\[\[([^][]+)\]\]", r"⟦\1⟧", _GAP.sub("[...]", entry))
    return _HEADED_ADDITION.sub(r"+ \2 \1", _EDITORS_BRACKETS.sub("\uff3b\\1\uff3d", entry))


def _as_printed(text: str) -> str:
    return text.replace("\uff3b", "[").replace("\uff3d", "]")


@cache
def _parser() -> Lark:
    grammar = (files("rek_graph.loaders") / "common.lark").read_text("utf-8")
    return Lark(grammar, start="entry", parser="lalr", lexer="basic", postlex=_Kept())


class _Kept:
    """Has the lexer keep the terminals that no rule uses."""

    always_accept = ("STOP", "DELETES")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


def _tokens(text: str, alphabet: Alphabet, sigla: Collection[str]) -> Iterator[Token]:
    """Sigla stand last in a reading. So a stop parts readings only after one, and a number before a word is a verse."""
    lexed = list(_parser().lex(re.sub(r"(?<=\d):(?=\d)", "\u2236", text)))
    last, in_readings = "", False
    for at, token in enumerate(lexed):
        kind, value = token.type, token.replace("\u2236", ":")
        in_readings |= kind == "BRACKET"
        if (
            in_readings
            and last == "SIGLUM"
            and lexed[at - 1].endswith(",")
            and _begins_a_reading(token, alphabet, sigla)
        ):
            yield Token(last := "SEPARATOR", ",")
        if kind == "DELETES" and (hands := [name for name in value.split()[1:] if _is_siglum(name, alphabet, sigla)]):
            yield from (Token("WORD", value.split()[0]), *(Token("SIGLUM", name) for name in hands))
            last = "SIGLUM"  # a scribe's deletion, and not a critic's
            continue
        if kind == "DELETES":
            yield Token("OMITS", "")
            kind = "CRITIC"
        elif kind == "STOP":
            named = last in ("SIGLUM", "CRITIC")
            if at + 1 == len(lexed) or not (named or (in_readings and token == ";" and alphabet.id != "greek")):
                continue
            kind = "SEPARATOR"
        elif kind == "OMITS" and last == "WORD" and not token[0].isalpha() and _goes_on(lexed, at, alphabet, sigla):
            continue  # a dash in the text
        elif kind == "WORD" and not re.search(r"\w", value):
            is_all = last in ("BRACKET", "SEPARATOR") and not _goes_on(lexed, at, alphabet, sigla)
            if not (is_all or (in_readings and (is_restored(value) or has_lost_letters(value)))):
                continue
            kind = "STOP"  # which no rule expects: the sign may stand for words, or put them in doubt
        elif kind == "WORD" and last != "SIGLUM" and _numbers_a_verse(lexed, at, alphabet, sigla):
            kind = "VERSE"
        elif kind == "WORD":
            late = in_readings and last in ("WORD", "OMITS", "SIGLUM")
            kind = "SIGLUM" if _stands_as_siglum(lexed, at, late, alphabet, sigla) else kind
        yield Token(kind, value)
        last = kind


def _stands_as_siglum(lexed: Sequence[Token], at: int, late: bool, alphabet: Alphabet, sigla: Collection[str]) -> bool:
    """What looks like a siglum is a word if words follow, or if it is the whole lemma or a number that opens a reading.

    But `late` in a reading, `A` or `a,` ends it all the same. There `A.` may be a first name, and `II` a number.
    """
    token, name = lexed[at], lexed[at].rstrip("?")
    if not _is_siglum(token, alphabet, sigla) or (is_remark(token) and _bare(token) not in sigla):
        return False
    if late and (name.endswith(",") or (name[:1].isupper() and (len(name) == 1 or name in sigla))):
        return True
    is_all = not at and len(lexed) > 1 and lexed[1].type == "BRACKET"
    if at and lexed[at - 1].type in ("BRACKET", "STOP", "ADDS", "PREFIXES") and name.rstrip("*") not in sigla:
        is_all = bool(_NUMERAL.fullmatch(name)) or not alphabet.accented or name.endswith("*")
    return not (alphabet.bare(token) and (is_all or _goes_on(lexed, at, alphabet, sigla)))


def _numbers_a_verse(lexed: Sequence[Token], at: int, alphabet: Alphabet, sigla: Collection[str]) -> bool:
    """Before a remark, as in `304 marg.`, a number is a siglum."""
    if not (_VERSE.fullmatch(lexed[at].replace("\u2236", ":")) and _goes_on(lexed, at, alphabet, sigla)):
        return False
    return not (is_remark(lexed[at + 1]) or _has_term(lexed[at + 1], alphabet))


def _begins_a_reading(token: Token, alphabet: Alphabet, sigla: Collection[str]) -> bool:
    if token.type == "WORD":
        return not _is_siglum(token, alphabet, sigla) and not is_remark(token)
    return token.type in ("ADDS", "PREFIXES", "OMITS", "TRANSPOSES", "LACKS")


def _goes_on(lexed: Sequence[Token], at: int, alphabet: Alphabet, sigla: Collection[str]) -> bool:
    following = lexed[at + 1] if at + 1 < len(lexed) else None
    return following is not None and (
        following.type == "ELLIPSIS" or (following.type == "WORD" and not _is_siglum(following, alphabet, sigla))
    )


def _bare(siglum: str) -> str:
    return siglum.strip(".,?⟦⟧()\uff3b\uff3d")


def _is_siglum(token: str, alphabet: Alphabet, sigla: Collection[str]) -> bool:
    """One of those known; or not in the alphabet; or a capital or two, with a number or the mark of a hand."""
    name = _bare(token)
    if re.fullmatch(rf"\({_OF_A_HAND}\)\W*", token) or name in _TERMS:
        return False
    stem, starred, rest = name.partition("*")
    if starred and alphabet.bare(stem) and not re.search(r"\d", name):  # a hand, as in `A*`, or lost letters
        return "**" not in rest and (stem in sigla or stem.isupper() or not (rest or stem[1:]))
    if name in sigla or name in _THE_REST | _CUSTOMARY or not alphabet.bare(name) or re.search(r"\d", name):
        return bool(re.search(r"\w", name))
    if not alphabet.accented:
        return len(name) == 1
    if name.isupper() and set(name).issubset(sigla) and not _NUMERAL.fullmatch(name):
        return True  # several, run together
    stem = re.sub(rf"(?<=.)(?:[¹²³ᶜᵃᵖ{PRIMES}]+|a\.?c|p\.?c|c|corr|mg|marg|vid|txt)$", "", name)
    initials = len(stem) <= 2 and stem.isupper() and alphabet.bare(stem) == stem.lower()
    return (initials and stem == name.rstrip(PRIMES)) or (stem != name and stem in sigla)


def _words(tokens: Iterable[Token], alphabet: Alphabet) -> list[str]:
    marks = {"ELLIPSIS": lambda token: [ELLIPSIS], "VERSE": lambda token: [NUMBERED + token], "WORD": alphabet.tokens}
    return [word for token in tokens if token.type in marks for word in marks[token.type](token)]


def _sigla(tokens: Iterable[Token]) -> list[str]:
    """An edition that prints the words in double brackets is only doubtfully a witness of them."""
    names = (name for token in tokens if token.type == "SIGLUM" for name in token.split(",") if _bare(name))
    return [OTHERS if _bare(name) in _THE_REST else _bare(name) + "ᵛⁱᵈ" * (name != name.strip("⟦⟧?")) for name in names]


def _has_term(said: str, alphabet: Alphabet) -> bool:
    return any(_bare(word) in _TERMS and not alphabet.bare(word) for word in said.split())


def _variant(tree: Tree[Token], lemma: Sequence[str], alphabet: Alphabet) -> UnitVariant:
    tokens = [token for token in tree.children if isinstance(token, Token)]
    way, words = _WAYS.get(tree.data) or Way(tree.data), _words(tokens, alphabet)
    printed = " ".join(token for token in tokens if token and (token.type != "SIGLUM" or way is Way.SAME))
    printed = _as_printed(printed)
    said = " ".join(token for token in tokens if token.type == "WORD")
    elsewhere = way in (Way.AFTER, Way.BEFORE) and tokens[0] in ("post", "ante")
    if elsewhere or is_remark(said) or is_abridged(said) or _has_term(said, alphabet):
        return UnitVariant(Way.DESCRIBED, (), _sigla(tokens), printed)
    if has_lost_letters(said):
        return UnitVariant(Way.UNCLEAR, (), _sigla(tokens), printed)
    numbers, order = [str(at) for at in range(1, len(lemma) + 1)], tokens[: len(lemma)]
    if way is Way.SAME and order != numbers and sorted(order) == sorted(numbers):  # `3 1 2` reorders the lemma
        return UnitVariant(Way.DESCRIBED, (), _sigla(tokens[len(lemma) :]), " ".join(order))
    if tree.data == "without":  # some of the lemma's words are left out
        keys, gone = [alphabet.key(word) for word in lemma], [alphabet.key(word) for word in words]
        starts = places_of(gone, keys)
        way = way if len(starts) == 1 else Way.UNCLEAR
        words = [*lemma[: starts[0]], *lemma[starts[0] + len(gone) :]] if starts else []
    return UnitVariant(
        way, words, _sigla(tokens), printed, way is not Way.SAME and ("⟦" in printed or is_restored(said))
    )
