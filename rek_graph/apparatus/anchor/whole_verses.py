"""Clauses about whole verses: `Com. ‸`, `Comm. 16 et 17 ∾`, and sentences that name no word."""

from collections.abc import Sequence

from rek_graph.apparatus.anchor.costs import CLEAR
from rek_graph.apparatus.anchor.quotations import quotations
from rek_graph.apparatus.anchor.scope import Clue, Scope, Site
from rek_graph.apparatus.faults import Code, Relocation, UnresolvedError
from rek_graph.apparatus.kennicott.notation import Clause, Run, Variant, Wording
from rek_graph.apparatus.kennicott.terms import BOUNDS, SENTENCES, Effect
from rek_graph.edition.readings.lemmas import Entry, Kind, Reading
from rek_graph.model.positions import STEP, chapter_and_verse, chapter_of, verse_id
from rek_graph.model.text import Reference, verses_between


def concerns_verses(clause: Clause) -> bool:
    """Whether the clause names verses, says from where to where it runs, or is Latin that names no word."""
    head = clause.head
    if head.runs:
        return bool(head.verses or head.effects & BOUNDS) or (Effect.VERSE in head.effects and not head.unknown)
    return bool(Effect.VERSE in head.effects or head.unknown or head.effects & SENTENCES)


def named_verses(head: Wording, entry: Entry, reference: Reference) -> list[int]:
    """The positions of the verses that the wording lists, or else of those that the entry stands under."""
    if not head.verses:
        return verses_between(reference, entry.verse, entry.last_verse + 1)
    chapter = chapter_of(entry.verse)
    if entry.relocation == Relocation.RENUMBERED and not head.runs:
        chapter = entry.verse - min(head.verses) * STEP
    verses = [chapter + number * STEP for number in head.verses]
    if missing := [verse for verse in verses if verse not in reference]:
        raise UnresolvedError(no_such_verse(missing[0], reference), Code.NO_VERSE)
    if head.effects & BOUNDS or head.unknown:
        first, last = min(entry.verse, *verses), max(entry.verse, *verses)
        return verses_between(reference, first, last + 1)
    if Effect.TRANSPOSE not in head.effects and verses != list(range(verses[0], verses[-1] + 1, STEP)):
        raise UnresolvedError("the verses that it lists do not follow one another", Code.TWO_MEANINGS)
    return sorted(set(verses))


def no_such_verse(verse: int, reference: Reference) -> str:
    """Says that the reference text lacks a verse, and what it has instead."""
    chapter, number = chapter_and_verse(verse)
    last = max((chapter_and_verse(at)[1] for at in reference if chapter_of(at) == chapter_of(verse)), default=0)
    has = f"chapter {chapter} has {last}" if last else f"it has no chapter {chapter}"
    return f"no verse {chapter}:{number} in the reference text ({has})"


def place_verses(clause: Clause, scope: Scope) -> tuple[Clause, Site]:
    """The place of a clause among the words of its verses, and the clause without the words that only mark that place.

    `Totum comma, post X` leaves out the words up to X. `A X ad Y com. 9` runs from X to the Y of verse 9.
    """
    head, start, stop = clause.head, 0, len(scope.words)
    if head.unknown or not (head.runs and head.effects & {*BOUNDS, Effect.AFTER}):
        return clause, Site(0, start, stop, Clue.VERSE)
    runs, last_verse = list(head.runs), stop - scope.positions[-1] % STEP
    if head.effects & {Effect.FROM, Effect.AFTER} or (Effect.FROM_THE_START not in head.effects and runs[1:]):
        first = _bound(runs.pop(0), scope, 0, scope.opening)
        start = first.stop if Effect.AFTER in head.effects else first.start
    if Effect.TO in head.effects and runs:
        stop = _bound(runs.pop(0), scope, max(start + 1, last_verse), stop).stop
    if start == stop or (len(head.effects & BOUNDS) == 1 and len(head.runs) < 2 and Effect.AFTER not in head.effects):
        raise UnresolvedError(f"it is not clear how far `{head.quoted}` runs", Code.NO_PLACE)
    if not clause.lemma:
        first_variant = clause.variants[0]._replace(wording=head._replace(runs=tuple(runs)))
        clause = Clause(head, (first_variant, *clause.variants[1:]))
    return clause, Site(0, start, stop, Clue.VERSE)


def _bound(run: Run, scope: Scope, start: int, stop: int) -> Site:
    """The one place of a word between two indexes."""
    words = Scope(scope.words[start:stop], scope.positions[start:stop], stop - start)
    found = sorted(quotations(run, words))
    if not found or found[0].slips or (found[1:] and found[1].cost - found[0].cost < CLEAR):
        raise UnresolvedError(f"it is not clear which {run.text} is meant", Code.NO_PLACE)
    return found[0]._replace(start=start + found[0].start, stop=start + found[0].stop)


def divide_from_verses(clause: Clause, scope: Scope) -> tuple[Clause, Clause | None]:
    """A clause about whole verses, and the entry about a few words that it has run into, if any."""
    for at, variant in enumerate(clause.variants[1:], 1):
        if (runs := variant.wording.runs) and (variant.undivided or 2 * len(runs[0].words) < len(scope.words)):
            return clause._replace(variants=clause.variants[:at]), Clause(None, clause.variants[at:])
    return clause, None


def reorders_verses(variant: Variant) -> bool:
    """Whether the variant of a clause about verses moves them."""
    return Effect.TRANSPOSE in variant.wording.effects and not variant.wording.runs


def verse_order(clause: Clause, variant: Variant, verses: Sequence[int], scope: Scope) -> Reading:
    """The reading that puts the verses in the witness's order."""
    numbers = variant.wording.order or clause.head.order
    order = [verses[0] + (number - min(numbers)) * STEP for number in numbers] if numbers else verses[::-1]
    if sorted(order) != list(verses) or len(verses) < 2 or (not numbers and len(verses) > 2):
        raise UnresolvedError("it does not say in which order the verses stand", Code.TWO_MEANINGS)
    start, stop = scope.stretch(0, len(scope.words))
    text, printed = " ".join(map(verse_id, order)), variant.wording.printed
    return Reading("", start, stop, Kind.VERSE_ORDER, text, printed, variant.citations, "", " ".join(scope.words))
