"""Making one wording out of the Hebrew, the signs and the Latin that stand before a list of sigla."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from rek_graph.apparatus.faults import Code, Fault
from rek_graph.apparatus.kennicott.notation import Run, Wording, as_read, turned
from rek_graph.apparatus.kennicott.terms import BOUNDS, QUALIFIERS, REMOVALS, SENTENCES, Effect, read_latin
from rek_graph.edition.readings.lemmas import LOST_LETTER

VERSE_END = "׃"

_SPACE_BY_ONE_ASTERISK = re.compile(r"(?<=^\*) |(?<= \*) | (?=\*$)")
_NUMBER = re.compile(r"\d{1,3}")
_ERASED_LETTERS = re.compile(r"\( ?(?:eras\. ([א-ת]+)|([א-ת]+) eras\.) ?\)")
_FIRST_LETTERS = re.compile(r"\( ?([א-ת]+) primo ([א-ת]+) ?\)")
_SPAN = re.compile(r"(\d+) ?[-—] ?(\d+)")
_APOSTROPHE_INSIDE = re.compile("[א-ת]+'[א-ת]+")
_HEBREW = re.compile("[א-ת]")
_MEASURE = re.compile(r"\d lin|\d voc|\blit")
_ACTIONS = REMOVALS | {Effect.TRANSPOSE, Effect.TWICE, Effect.THRICE, Effect.OVER_ERASURE, Effect.NOTE}
_REORDERED = re.compile(r"transpositionem ((?:\d{1,3}[, ]*)+)")


def read_run(hebrew: str, *, reverse: bool) -> Run:
    """The words of a run of Hebrew."""
    if hebrew.isalpha():
        return Run((hebrew,))
    text = " ".join((turned(hebrew) if reverse else hebrew).replace(VERSE_END, " ").replace("'", "").split())
    marked = ""
    if LOST_LETTER in text:
        # Spaces around asterisks are unreliable, and one letter is seldom a word.
        marked = _SPACE_BY_ONE_ASTERISK.sub("", re.sub(r"(?<=\*) (?=\*)", "", text))
    return Run(tuple(text.replace(LOST_LETTER, "").split()), (), marked, "'" in hebrew)


def qualifiers_in(aside: str) -> frozenset[Effect]:
    """The effects of something in brackets that is nothing but qualifiers, such as `(primo)`."""
    latin = read_latin(aside)
    plain = latin.effects <= QUALIFIERS and not latin.unknown and not _HEBREW.search(aside)
    return latin.effects if plain else frozenset()


@dataclass
class _Draft:
    reverse: bool
    runs: list[Run] = field(default_factory=list)
    effects: set[Effect] = field(default_factory=set)
    gap: int = 0
    verses: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    unknown: list[str] = field(default_factory=list)
    slips: list[Fault] = field(default_factory=list)

    def hebrew(self, text: str) -> None:
        run = read_run(text, reverse=self.reverse)
        if inside := _APOSTROPHE_INSIDE.search(text):
            self.slips.append(Fault(Code.READING, f"the apostrophe in {inside[0]} may be a mistyped letter"))
        if self.runs and not self.runs[-1].words and not self.runs[-1].marked:
            run = run._replace(occurrences=self.runs.pop().occurrences)
        if run.words or run.marked:
            self.runs.append(run)
        elif VERSE_END in text:
            self.unknown.append(text)

    def occurrence(self, text: str) -> None:
        run = self.runs.pop() if self.runs else Run(())
        if run.occurrences:
            self.effects.discard(Effect.AND)
        self.runs.append(run._replace(occurrences=(*run.occurrences, int(text.strip("° ")))))

    def range(self, text: str) -> None:
        count = _NUMBER.search(text)
        self.gap = max(1, int(count[0]) if count else text.count("-") or text.count("—"))

    def latin(self, text: str) -> None:
        latin = read_latin(text)
        self.effects |= latin.effects
        self.slips += [Fault(Code.NOTATION, f"`{typed}` is read as `{term}`") for typed, term in latin.misspelt]
        if latin.unknown:
            self.unknown.append(text.strip("[] "))
        if Effect.REORDER in latin.effects and (numbers := _REORDERED.search(text)):
            self.order = tuple(map(int, _NUMBER.findall(numbers[1])))
            self.verses = tuple(sorted(self.order))
            self.effects |= {Effect.VERSE, Effect.TRANSPOSE}

    def sentence(self, text: str) -> None:
        """Only a term that tells what the whole sentence means counts. A sentence of terms alone is those terms."""
        latin = read_latin(text)
        if latin.effects & SENTENCES or not (latin.unknown or _NUMBER.search(text)):
            self.latin(text)
        else:
            self.unknown.append(text.strip("[] "))

    def aside(self, text: str) -> None:
        if text.startswith("["):
            self.sentence(text)
        elif not self.runs:
            self.unknown.append(text)
        elif erased := _ERASED_LETTERS.fullmatch(text):
            self.erased(erased[1] or erased[2])
        elif (first := _FIRST_LETTERS.fullmatch(text)) and (run := self.runs[-1]).text.count(first[1]) == 1:
            self.runs[-1] = run._replace(marked=(run.marked or run.text).replace(first[1], first[2]))
        elif effects := qualifiers_in(text):
            self.effects |= effects
        elif (latin := read_latin(text)).unknown or not latin.effects <= {Effect.NOTE, Effect.OVER_ERASURE}:
            self.slips.append(Fault(Code.NOTATION, f"{as_read(text, self.reverse)} is not understood"))
        elif not self.runs[-1].marked:
            self.effects |= latin.effects - {Effect.NOTE}

    def erased(self, letters: str) -> None:
        """The letters stood where the asterisks are, or are printed in the reading though they are gone now."""
        run = self.runs[-1]
        if run.marked.count(LOST_LETTER) == len(letters):
            self.runs[-1] = run._replace(marked=run.marked.replace(LOST_LETTER * len(letters), letters))
        elif not run.marked and run.text.count(letters) == 1:
            self.runs[-1] = run._replace(words=tuple(run.text.replace(letters, "").split()), marked=run.text)
        elif not run.marked:
            self.slips.append(Fault(Code.NOTATION, f"it is not clear where {letters} was erased"))

    def stray(self, text: str) -> None:
        self.unknown.append(text)

    def verse_list(self, text: str) -> None:
        listed, _, order = text.partition("∾")
        listed = _SPAN.sub(lambda span: str([*range(int(span[1]), int(span[2])), int(span[2])]), listed)
        verses, self.order = (tuple(map(int, _NUMBER.findall(part))) for part in (listed, order))
        self.verses += verses
        self.effects |= {Effect.VERSE, Effect.TRANSPOSE} if order else {Effect.VERSE}

    def makes_sense(self, printed: str) -> bool:
        """Whether its terms, each of which is known, are understood together."""
        effects = self.effects
        if effects & SENTENCES:
            return True
        if effects & REMOVALS and (len(effects & _ACTIONS) > 1 or _MEASURE.search(printed)):
            return False  # it is not clear what is gone
        if Effect.PRESENT in effects and effects & {Effect.FIRST, Effect.PERHAPS_FIRST}:
            return False
        return Effect.AFTER not in effects or bool(effects & {Effect.VERSE, *BOUNDS})

    def mend_range(self) -> None:
        """Put the hyphens of a range between its two words, if they were typed beside them."""
        if self.gap and len(self.runs) < 2:
            self.slips.append(Fault(Code.DASH, "the hyphens of a range do not stand between two words"))
            if self.runs and len(self.runs[0].words) == 2:
                self.runs = [Run((word,)) for word in self.runs[0].words]
            else:
                self.gap = 0


_READERS = {
    "HEBREW": _Draft.hebrew,
    "OCCURRENCE": _Draft.occurrence,
    "GAP": _Draft.range,
    "SIGN": _Draft.latin,
    "LATIN": _Draft.latin,
    "PROSE": _Draft.sentence,
    "ASIDE": _Draft.aside,
    "STRAY": _Draft.stray,
    "VERSES": _Draft.verse_list,
}


@lru_cache(maxsize=8192)
def read_wording(tokens: tuple[tuple[str, str], ...], reverse: bool) -> Wording:
    """The wording that the grammar's tokens make, each given as its type and its text."""
    if len(tokens) == 1 and tokens[0][0] == "HEBREW" and "'" not in tokens[0][1]:
        run = read_run(tokens[0][1], reverse=reverse)
        return Wording((run,) if run.words or run.marked else (), printed=tokens[0][1], reverse=reverse)
    draft = _Draft(reverse)
    for kind, text in tokens:
        _READERS[kind](draft, text)
    draft.mend_range()
    printed = " ".join(text.strip() for _, text in tokens)
    return Wording(
        tuple(draft.runs),
        frozenset(draft.effects),
        draft.gap,
        draft.verses,
        draft.order,
        " ".join(draft.unknown) or ("" if draft.makes_sense(printed) else printed),
        printed,
        tuple(draft.slips),
        reverse,
    )
