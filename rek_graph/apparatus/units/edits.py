"""What a variant does to the reference text: its ellipses filled, and its words dealt out to their verses."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rek_graph.apparatus.faults import Code, UnresolvedError
from rek_graph.apparatus.units.places import UnitSite
from rek_graph.apparatus.units.unit import NUMBERED, Unit, UnitVariant, Way
from rek_graph.apparatus.units.words import SignedWords, blocks, parts
from rek_graph.edition.readings.lemmas import LOST_LETTER, Kind
from rek_graph.edition.testimony.added_verses import added_verse_note
from rek_graph.model.aligner.readings import pair_words
from rek_graph.model.positions import STEP, book_of, chapter_and_verse, position, verse_id, verse_of

SAME_VERSE = 0.6
"""The share of their words that makes a verse which a reading adds the reference text's verse of that number."""


class Edit(NamedTuple):
    """Other words for those of a span, which may be empty. Without a `kind`, the words show it.

    Words that are added go with the word before them, unless they `lead` the next. The first hand of a witness that
    was `corrected` has the reference text.
    """

    start: int
    stop: int
    words: tuple[str, ...]
    printed: str = ""
    kind: Kind | None = None
    lead: bool = False
    corrected: bool = False


def attached(edit: Edit, text: SignedWords) -> Edit:
    """A reading replaces at least one word, so an edit between two words takes in one of them."""
    if edit.start < edit.stop:
        return edit
    if (edit.lead and edit.start < len(text.words)) or not edit.start:
        return edit._replace(stop=edit.start + 1, words=(*edit.words, text.words[edit.start]))
    return edit._replace(start=edit.start - 1, words=(text.words[edit.start - 1], *edit.words))


def edits_of(variant: UnitVariant, unit: Unit, site: UnitSite, text: SignedWords) -> list[Edit]:
    """One edit, or one for each verse. An edit that keeps the words says that the witness agrees."""
    start, stop, way, printed = site.start, site.stop, variant.way, variant.printed
    lemma = [site.forms.get(word, word) for word in site.lemma]
    if way in (Way.LOST, Way.UNCLEAR):
        kind = Kind.UNRESOLVED if start < stop else Kind.INSERTION
        return [Edit(start, stop, (LOST_LETTER,) if way is Way.LOST else (), printed, kind)]
    if way in (Way.NOTE, Way.VERSE_ORDER):
        return [Edit(start, stop, tuple(variant.words), printed, Kind(way))]
    if way is Way.DESCRIBED and variant.words:
        advice = "correct it, with a hand as A², or list each witness in the file's `Sigla:` line or listWit"
        raise UnresolvedError(f"it is not clear who is meant; {advice}", Code.NO_SUCH_SIGLUM)
    if way is Way.DESCRIBED:
        raise UnresolvedError("it is not just the witness's words")
    if way is Way.TRANSPOSED and len(lemma) != 2:
        raise UnresolvedError("it is not said in what order the words stand")
    before, after = site.margins
    words = [site.forms.get(word, word) for word in _filled(variant.words, unit, site, text)]
    if way is Way.INSTEAD:
        words = [*(site.forms.get(word, word) for word in before), *words, *(site.forms.get(w, w) for w in after)]
    elif way in (Way.SAME, Way.TRANSPOSED):
        words = lemma if way is Way.SAME else lemma[::-1]
    elif lemma != text.words[start:stop]:
        words = [*lemma, *words] if way is Way.AFTER else [*words, *lemma]
    else:
        start = stop = stop if way is Way.AFTER else start
    lead = way is Way.BEFORE or start == text.index(unit.verse)
    return list(_by_verse(Edit(start, stop, tuple(words), printed, lead=lead), unit, text))


def _filled(words: Sequence[str], unit: Unit, site: UnitSite, text: SignedWords) -> list[str]:
    """An ellipsis stands for the words of the lemma's own, or else for those between its neighbours in the lemma."""
    runs, own = list(parts(words)), list(map(text.keyed, parts(unit.lemma)))
    keys, filled = text.keyed(site.lemma), list(runs[0])
    for number, (left, right) in enumerate(pairwise(runs)):
        ends = text.keyed([*left[-1:], *right[:1]])
        alike = [at for at, (a, b) in enumerate(pairwise(own)) if [*a[-1:], *b[:1]] == ends and at < len(site.gaps)]
        between = [
            site.lemma[a + 1 : b]
            for a, b in _pairs(keys, ends)
            if keys[max(a + 1 - len(left), 0) : a + 1][-2:] == text.keyed(left)[-2:] or keys.count(ends[0]) == 1
        ]
        if len(alike) == 1 or (len(runs) - 1 == len(site.gaps) and (len(between) != 1 or number in alike)):
            filled += site.gaps[alike[0] if len(alike) == 1 else number]
        elif len(between) == 1:
            filled += between[0]
        else:
            raise UnresolvedError("it is not clear which words its ellipsis stands for")
        filled += right
    return filled


def _pairs(keys: Sequence[str], ends: Sequence[str]) -> list[tuple[int, int]]:
    if len(ends) < 2:
        return []
    firsts, lasts = ([at for at, key in enumerate(keys) if key == end] for end in ends)
    return [(a, b) for a in firsts for b in lasts if a + 1 < b]


def _by_verse(edit: Edit, unit: Unit, text: SignedWords) -> Iterator[Edit]:
    """A numbered verse lies within the span, is given again though the text has it, follows the span, or is new."""
    home = verse_of(text.positions[edit.stop - 1]) if edit.stop and not edit.lead else unit.verse
    words: list[str] = []
    cuts: dict[int, int] = {}
    for verse, own in _numbered(edit.words, unit.verse):
        a, b = text.verses(verse, verse) if verse else (0, 0)
        if a < b and edit.start <= a < edit.stop:
            cuts[a] = len(words)
        elif a < b and Indel.normalized_similarity(text.keys[a:b], text.keyed(own)) >= SAME_VERSE:
            yield from _trimmed(Edit(a, b, tuple(own), verse_id(verse)), text)
            continue
        elif a < b and a == edit.stop:
            yield Edit(a, a, tuple(own), edit.printed, lead=True)
            continue
        elif verse > home and a == b and own:
            last = max(edit.stop, 1)
            yield Edit(last - 1, last, (), added_verse_note(verse, own), Kind.NOTE)
        words += own
    bounds = [at for at in range(edit.start + 1, edit.stop) if text.positions[at] % STEP == 1]
    if edit.words and not words and edit.start == edit.stop:
        return
    if not (bounds and words) or words == text.words[edit.start : edit.stop]:
        yield edit._replace(words=tuple(words))
        return
    paired = [edit.start + at for at, _ in pair_words(text.words[edit.start : edit.stop], words, text.alphabet)]
    marks = [(edit.start, 0)]
    for bound in bounds:
        cut = cuts.get(bound, sum(at < bound for at in paired))
        marks.append((bound, max(cut, marks[-1][1])))
    for (a, i), (b, j) in pairwise([*marks, (edit.stop, len(words))]):
        yield edit._replace(start=a, stop=b, words=tuple(words[i:j]))


def _numbered(words: Sequence[str], verse: int) -> Iterator[tuple[int, list[str]]]:
    """The words under each number. Those before the first have the verse 0."""
    chapter, under = chapter_and_verse(verse)[0], 0
    for is_number, run in groupby(words, lambda word: word.startswith(NUMBERED)):
        if is_number:
            *of, number = map(int, list(run)[-1][1:].split(":"))
            chapter = of[0] if of else chapter
            under = position(book_of(verse), chapter, number)
        else:
            yield under, list(run)


def _trimmed(edit: Edit, text: SignedWords) -> Iterator[Edit]:
    """Only what differs in a verse, and agreement in the rest."""
    for equal, start, stop, first, last in blocks(text.keys[edit.start : edit.stop], text.keyed(edit.words)):
        a, b = edit.start + start, edit.start + stop
        words = text.words[a:b] if equal else edit.words[first:last]
        yield edit._replace(start=a, stop=b, words=tuple(words), lead=a == edit.start)
