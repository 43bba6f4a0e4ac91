"""Where witnesses are lost: from `lacunaStart` or `witEnd` up to `lacunaEnd` or `witStart`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rek_graph.apparatus.p5.markup import BREAKS, BREAKS_OFF, RESUMES, readings_of
from rek_graph.apparatus.p5.text import RunningWords, WordStretch
from rek_graph.apparatus.p5.witnesses import WitnessList
from rek_graph.xmlfiles import Element, local_name

_NAMED = "named"


def lacunae(
    text: RunningWords, apps: Mapping[Element, WordStretch], witnesses: WitnessList
) -> Iterator[tuple[str, int, int]]:
    """Each witness's lost words, by their indexes.

    A mark that has no partner reaches to the nearest app that names the witness, or else to the end of the text.
    Outside an app, a `witDetail` of the type `lac` covers the element that holds it.
    """
    events: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
    for app, stretch in apps.items():
        for reading in (*readings_of(app), *app.iterchildren("{*}witDetail")):
            marks = [own for own in reading.iter() if _mark(own) and next(own.iterancestors("{*}app")) is app]
            for mark in marks or [reading]:
                in_lemma = mark is not reading and mark in text.offsets
                start, stop, *_ = text.stretch(*text.offsets[mark]) if in_lemma else stretch
                for name in witnesses.named(mark) or witnesses.named(reading):
                    events[name].append((start, stop, _mark(mark) or _NAMED))
    for element, offsets in text.offsets.items():
        if (parent := element.getparent()) is None:
            continue
        if _mark(element) and local_name(parent) not in ("lem", "rdg", "app"):
            for name in witnesses.named(element):
                events[name].append((*text.stretch(*offsets)[:2], _mark(element)))
        elif local_name(element) == "witDetail" and element.get("type") in ("lac", "lacuna") and parent in text.offsets:
            yield from ((name, *text.stretch(*text.offsets[parent])[:2]) for name in witnesses.named(element))
    for name, own in events.items():
        yield from ((name, start, stop) for start, stop in _lost(own, len(text.words)) if start < stop)


def _mark(element: Element) -> str:
    return next((name for name in (local_name(element), element.get("type")) if name in BREAKS), "")


def _lost(events: list[tuple[int, int, str]], end: int) -> Iterator[tuple[int, int]]:
    last, broken = 0, False
    for start, stop, mark in sorted(events, key=lambda event: event[0]):
        if broken or mark in RESUMES:
            yield last, start
        last, broken = max(last, stop), mark in BREAKS_OFF or (broken and start < last and mark == _NAMED)
    if broken:
        yield last, end
