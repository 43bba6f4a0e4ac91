"""Anchoring one source's units in one book."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rek_graph.apparatus.anchor.book import Anchored, conflicts
from rek_graph.apparatus.anchor.decisions import ANCHOR_GONE, Decided, decided_stretch
from rek_graph.apparatus.faults import Code
from rek_graph.apparatus.source import unreached
from rek_graph.apparatus.units.additions import fuse_additions
from rek_graph.apparatus.units.base_text import PrintedBase
from rek_graph.apparatus.units.draft import UnitDraft
from rek_graph.apparatus.units.hands import Sigla
from rek_graph.apparatus.units.places import UnitSite, fixed, nowhere, search
from rek_graph.apparatus.units.unit import NUMBERED, OTHERS, SourceUnits, Unit, UnitVariant, Way
from rek_graph.apparatus.units.words import SPURIOUS, SignedWords
from rek_graph.edition.sources import Silence
from rek_graph.edition.witness import Extent
from rek_graph.model.positions import STEP, verse_id, verse_of
from rek_graph.model.text import Reference

NAMED_ENOUGH = 0.5
"""A positive apparatus has collated the witnesses that this share of its entries name."""
MARKED_ENOUGH = 0.5
"""An apparatus is its text's own if this share of its lemmas are marked there by critical signs."""


class AnchoredUnits(NamedTuple):
    """The lemmas, with the source's own sigla; those that it has collated; and the verses that each of them lacks."""

    anchored: Anchored
    collated: Collection[str]
    extents: Mapping[str, Extent]


def anchor_units(
    apparatus: SourceUnits,
    text: SignedWords,
    silence: Silence | None,
    decided: Mapping[tuple[int, str], Decided],
    retype: Callable[[Unit, str], Unit],
) -> AnchoredUnits:
    """Without a stated `silence`, only an apparatus that belongs to a text of its own is taken as a full collation."""
    decisions = [decided.get((unit.verse, unit.printed), Decided()) for unit in apparatus.units]
    units = [
        retype(unit, on.retyped) if on.retyped else unit for unit, on in zip(apparatus.units, decisions, strict=True)
    ]
    base = PrintedBase(SignedWords(apparatus.text, text.alphabet), text) if apparatus.text else None
    sites = [_decided(*own, text) for own in zip(units, _sites(units, text, base), decisions, strict=True)]
    cited = {name for unit in units for variant in unit.variants for name in variant.sigla} - {OTHERS}
    sigla = Sigla(cited, apparatus.listed)
    drafts = [
        UnitDraft(unit._replace(printed=printed.printed), site, text, sigla, on)
        for unit, printed, site, on in zip(units, apparatus.units, sites, decisions, strict=True)
    ]
    named = Counter(name for draft in drafts for name in draft.named)
    witnesses = {*apparatus.listed, *(name for draft in drafts for name in draft.cited)}
    marked = sum(site[:2] in text.marked for site in sites) >= MARKED_ENOUGH * len(sites) > 0
    collated = {name for name in witnesses if not sigla.is_a_hand(name)}
    if silence is Silence.NOTHING or not (silence or base or marked):
        collated = set()
    elif 2 * sum(unit.positive for unit in units) > len(units):
        asked = Counter(unit.verse for unit in units if unit.positive)
        share = {name: sum(asked[verse] for verse in set(apparatus.lacks.get(name, ()))) for name in witnesses}
        regular = {name for name in witnesses if named[name] >= max(NAMED_ENOUGH * (asked.total() - share[name]), 1)}
        collated = collated | regular if silence else regular
    outside = dict.fromkeys(_unreached(apparatus, text), not base)
    extents = {
        name: Extent(not silence, outside | {at: False for at in apparatus.lacks.get(name, ()) if at in text.reference})
        for name in witnesses
    }
    collated = {name for name in collated if len(extents[name].lacks) < len(text.reference)}
    departures = [
        UnitDraft(*pair, text, sigla, Decided()) for pair in (base.departures(units) if base and collated else ())
    ]
    drafts += (UnitDraft(*pair, text, sigla, Decided()) for pair in _spurious(units, sites, text, sorted(collated)))
    _apply(drafts, departures, {name: extents[name] for name in collated})
    drafts += (draft for draft in departures if draft.edits)
    return AnchoredUnits(_finished(drafts, text.reference), collated, extents)


def _sites(units: Sequence[Unit], text: SignedWords, base: PrintedBase | None) -> Iterator[UnitSite]:
    for _, run in groupby(units, lambda unit: unit.verse):
        own = list(run)
        found = search([unit for unit in own if not base or unit.at is None], text)
        for unit in own:
            site = base.site(unit) if base and unit.at is not None else next(found)
            if unit.error:
                known = site if site.method and site.start < site.stop else None
                site = nowhere(unit, text, Code.UNREADABLE, unit.error)
                site = site._replace(start=known.start, stop=known.stop) if known else site
            yield site


def _decided(unit: Unit, site: UnitSite, decided: Decided, text: SignedWords) -> UnitSite:
    """Where a person anchored a unit. If those words are gone, no other place is tried."""
    if not decided.anchor or unit.error:
        return site
    stretch = decided_stretch(decided.anchor, text.reference)
    return fixed(unit, text, *map(text.index, stretch)) if stretch else nowhere(unit, text, Code.NO_PLACE, ANCHOR_GONE)


def _unreached(apparatus: SourceUnits, text: SignedWords) -> list[int]:
    """The verses outside the source's own text, or else those that its entries do not reach."""
    if apparatus.text or not apparatus.units:
        return [verse for verse in text.reference if verse not in apparatus.text]
    return unreached(text.reference, apparatus.units[0].verse, max(unit.last_verse for unit in apparatus.units))


def _spurious(
    units: Sequence[Unit], sites: Sequence[UnitSite], text: SignedWords, collated: Sequence[str]
) -> Iterator[tuple[Unit, UnitSite]]:
    """Silence does not give a witness the words in double brackets, unless some entry shows who has them."""
    for (start, stop), sign in text.marked.items() if collated and units else ():
        first, last = (verse_of(text.positions[at]) for at in (start, stop - 1))
        if sign != SPURIOUS or any(start < site.stop and site.start < stop and site.method for site in sites):
            continue
        if not any(
            unit.verse < first and f"{NUMBERED}{first // STEP % STEP}" in own.words
            for unit in units
            for own in unit.variants
        ):
            printed = f"⟦{text.words[start]} … {text.words[stop - 1]}⟧ ] not reported"
            variant = UnitVariant(Way.UNCLEAR, (), collated, "not reported")
            yield Unit(first, last, printed, units[0].file, 0, variants=[variant]), UnitSite(start, stop, method="text")


def _apply(drafts: Sequence[UnitDraft], departures: Sequence[UnitDraft], collated: Mapping[str, Extent]) -> None:
    """Give each unit its readings. A witness that has other words for a whole passage is not missed inside it."""
    for draft in drafts:
        draft.read(collated)
    for draft, elsewhere in zip(drafts, _elsewhere(drafts, drafts), strict=True):
        draft.add_unnamed(collated, elsewhere)
    for draft, elsewhere in zip(departures, _elsewhere(departures, drafts) if departures else (), strict=True):
        draft.depart(collated, elsewhere)
    fuse_additions([*drafts, *departures])


def _elsewhere(inner: Sequence[UnitDraft], outer: Sequence[UnitDraft]) -> list[Counter[str]]:
    """For each inner unit, how many of the outer ones give a witness other words for a stretch that holds it."""
    changed: dict[int, list[tuple[UnitDraft, UnitSite, set[str]]]] = defaultdict(list)
    for draft in outer:
        for site, sigla in draft.changes():
            for at in range(site.start, site.stop + 1):
                changed[at].append((draft, site, sigla))
    return [
        Counter(
            name
            for other, site, sigla in changed[draft.site.start]
            if other is not draft and site.holds(draft.site)
            for name in sigla
        )
        for draft in inner
    ]


def _finished(drafts: Sequence[UnitDraft], reference: Reference) -> Anchored:
    anchored = Anchored([], [])
    for verse, own in groupby(sorted(drafts, key=lambda draft: draft.unit.verse), lambda draft: draft.unit.verse):
        for count, draft in enumerate(own, 1):
            lemma, problems = draft.finish(f"{verse_id(verse)}#{count}", len(anchored.lemmas) + 1)
            anchored.lemmas.append(lemma)
            anchored.problems.extend(problems)
    for name, fault in conflicts(anchored.lemmas, reference):
        anchored.problems.append(fault.problem(name))
    return anchored
