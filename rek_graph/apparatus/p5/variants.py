"""What one `app` says: its readings, with their witnesses and hands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rek_graph.apparatus.p5.markup import BREAKS, HandWording, inherited, is_lost, is_positive, lemma_of, readings_of
from rek_graph.apparatus.p5.witnesses import WitnessList
from rek_graph.apparatus.source import single_spaced
from rek_graph.apparatus.units.remarks import is_remark
from rek_graph.apparatus.units.unit import UnitVariant, Way
from rek_graph.edition.readings.lemmas import LOST_LETTER
from rek_graph.model.alphabets import Alphabet
from rek_graph.xmlfiles import Element, local_name

_FIRST_HAND = re.compile(r"(?i)(?!.*corr).*(?:(?<!\d)1$|first|prim|main|orig|\*)")
_ILLEGIBLE = re.compile("(?i)ambiguous|illeg|non legitur|unclear|uncertain|damage")
_OF_ONE_WITNESS = {"lem": ("del", "unclear", "damage"), "rdg": ("del", "add", "unclear", "damage", "supplied", "sic")}
"""What shows that the reading in the text is not plainly what its witnesses have. In a `lem` the editor supplies."""
_DETAILS = {"lac": Way.LOST, "lacuna": Way.LOST}
MAX_NOTE = 200


class AppReader:
    """`ids` has the document's elements by their ids. It is `ours` if this program wrote it."""

    def __init__(self, witnesses: WitnessList, alphabet: Alphabet, ids: dict[str, Element], ours: bool) -> None:
        self.witnesses, self.alphabet, self.ids, self.ours = witnesses, alphabet, ids, ours

    def lemma(self, app: Element) -> list[str]:
        """The words of the `lem` of an app that stands outside the text."""
        lem = lemma_of(app)
        return [] if lem is None or local_name(lem) != "lem" else HandWording(lem, ("del",), {}).words(self.alphabet)

    def of(
        self, app: Element, lemma: Sequence[str], inline: bool, ends: tuple[str, str]
    ) -> tuple[list[UnitVariant], bool]:
        """The variants, and whether the app is positive. `ends` are the letters that touch it."""
        lem, cited = lemma_of(app), self._cited(app)
        variants: list[UnitVariant] = []
        positive = False
        for reading, sigla in cited.items():
            if reading is lem and (inline or local_name(lem) == "lem"):
                named = {name for own in cited.values() for name in own}
                inner = (name for own in lem.iterfind(".//*[@wit]") for name in self.witnesses.named(own))
                positive = is_positive(lem)
                sigla = [*sigla, *(name for name in dict.fromkeys(inner) if name not in named and positive)]
                holds = {local_name(own) for own in lem.iter()}
                if sigla and holds.intersection(_OF_ONE_WITNESS[local_name(lem)]) and "app" not in holds:
                    variants += self._read(reading, sigla, lemma, ends)
                else:
                    variants.append(UnitVariant(Way.SAME, (), sigla, doubtful=inherited(lem, "cert") == "low"))
            else:
                beside = any(inherited(reading, name).startswith("marg") for name in ("type", "place"))
                place = "margin" if beside else "text"
                variants += (own._replace(place=place) for own in self._read(reading, sigla, lemma, ends))
        positive |= not any(local_name(own) in BREAKS for own in app.iter()) and any(
            own.sigla and own.way is Way.INSTEAD and own.first is None and list(own.words) == list(lemma)
            for own in variants
        )
        for detail in app.iterchildren("{*}witDetail"):
            said = single_spaced("".join(detail.itertext()))[:MAX_NOTE] or detail.get("type", "")
            kind = detail.get("type", "")
            way = _DETAILS.get(kind) or (Way.UNCLEAR if _ILLEGIBLE.match(kind or said) else Way.NOTE)
            variants.append(UnitVariant(way, (), self.witnesses.named(detail), said))
        for note in app.iterfind("{*}note[@type='doubtful'][@corresp]"):  # as this program exports them
            words = self.alphabet.tokens("".join(note.itertext()))
            variants.append(
                UnitVariant(Way.INSTEAD, words, self.witnesses.named(note, "corresp"), " ".join(words) or "om.", True)
            )
        return variants, positive

    def _cited(self, app: Element) -> dict[Element, list[str]]:
        """Each reading's sigla, with the marks of their hands. A witness that is named itself is in no group here."""
        pointers = {reading: self.witnesses.pointers(reading) for reading in readings_of(app)}
        for reading in pointers:
            if not pointers[reading] and reading is not lemma_of(app):  # it has the witnesses of the apps inside it
                inner = (own for one in reading.iter("{*}app") for own in readings_of(one))
                pointers[reading] = [pointer for own in inner for pointer in self.witnesses.pointers(own)]
        groups, sigla = self.witnesses.groups, self.witnesses.sigla
        alone = {
            name for own in pointers.values() for pointer in own if pointer not in groups for name in sigla(pointer)
        }
        cited = {
            reading: list(
                dict.fromkeys(name for one in own for name in sigla(one) if one not in groups or name not in alone)
            )
            for reading, own in pointers.items()
        }
        times = Counter(name for own in cited.values() for name in own)
        stages: dict[str, list[str]] = defaultdict(list)
        latest: dict[str, str] = defaultdict(str)
        for reading, own in cited.items():
            for name in own:
                stages[name] += [reading.get("varSeq", "").zfill(9)] if reading.get("varSeq") else []
                if not _FIRST_HAND.match(hand := inherited(reading, "hand")):
                    latest[name] = max(latest[name], hand)

        def marked(name: str, reading: Element) -> str:
            if stages[name][1:]:
                stage = reading.get("varSeq", "").zfill(9)
                return name + ("ᶜ" if stage == max(stages[name]) else "*" if stage <= min(stages[name]) else "²")
            if (hand := inherited(reading, "hand")) and not _FIRST_HAND.match(hand):
                return name + ("ᶜ" if hand == latest[name] else "²")
            return name + ("*" if hand and times[name] > 1 else "")

        return {reading: [marked(name, reading) for name in own] for reading, own in cited.items()}

    def _read(
        self, reading: Element, sigla: Sequence[str], lemma: Sequence[str], ends: tuple[str, str]
    ) -> Iterator[UnitVariant]:
        """One variant, or several where apps inside the reading divide its witnesses."""
        kind = "" if self.ours else inherited(reading, "type")  # our readings always give all their words
        if is_lost(reading):
            if lemma or not any(local_name(own) in BREAKS for own in reading.iter()):
                yield UnitVariant(Way.LOST, (), sigla, "lac.")
            return
        source = self.ids.get((reading.get("copyOf") or reading.get("sameAs") or "").lstrip("#"), reading)
        targets = [self.ids.get(own.get("target", "").lstrip("#")) for own in source.iterchildren("{*}ref", "{*}ptr")]
        if lines := [own.sourceline or 0 for own in targets if own is not None and local_name(own) == "app"]:
            in_order = lines == sorted(lines)
            said = "as the units that it points to" + ("" if in_order else ", in another order")
            yield UnitVariant(Way.NOTE if in_order else Way.UNCLEAR, (), sigla, said)
            return
        inner = [(app, own, self.witnesses.named(own)) for app in source.iter("{*}app") for own in readings_of(app)]
        alike: dict[tuple[tuple[Element, Element], ...], list[str]] = defaultdict(list)
        for name in sigla:
            alike[tuple((app, own) for app, own, named in inner if name in named)].append(name)
        for chosen, names in (alike or {(): []}).items():
            present = HandWording(source, ("del",) if names else ("del", "surplus"), dict(chosen))
            words = present.words(self.alphabet, *ends)
            first = HandWording(source, ("add",), dict(chosen)).words(self.alphabet, *ends) if names else words
            if LOST_LETTER in words and [word for word in words if word != LOST_LETTER] == list(lemma):
                words = first = list(lemma)  # it breaks off or resumes beside the lemma
            shown = " ".join(words) or "om."
            if words and not "".join(words).strip(LOST_LETTER) and first == words:
                yield UnitVariant(Way.LOST, (), names, "lac.")
            elif not names:
                critics = (inherited(reading, "source") or inherited(reading, "resp")).replace("#", "")
                yield UnitVariant(Way.INSTEAD, words, (), f"{shown} coni. {critics}".strip())
            elif is_remark(said := single_spaced(present.text)) or (not words and _says_more(reading, kind)):
                yield UnitVariant(Way.DESCRIBED, (), names, said or kind or "see its note")
            elif kind.startswith("add") and first == words and lemma and not set(lemma) & set(words):
                yield UnitVariant(Way.AFTER, words, names, f"+ {shown}", True)
            elif first == words:
                yield UnitVariant(Way.INSTEAD, words, names, shown, present.doubtful)
            else:
                printed = f"{shown} (from {' '.join(first) or 'om.'})"
                yield UnitVariant(Way.INSTEAD, words, names, printed, present.doubtful, first)


def _says_more(reading: Element, kind: str) -> bool:
    """Whether a reading without words is something else than an omission, by its type or by a note in their place."""
    note = "" if kind else "".join(text for own in reading.iterfind("{*}note") for text in own.itertext()).strip()
    return kind.startswith(("transp", "inver")) or bool(_ILLEGIBLE.match(kind) or (note and not note.startswith("om")))


def printed(lemma: Sequence[str], variants: Sequence[UnitVariant]) -> str:
    """An app in the common printed notation."""
    agreeing = [name for own in variants if own.way is Way.SAME for name in own.sigla]
    others = (" ".join([own.printed, *own.sigla]).strip() for own in variants if own.way is not Way.SAME)
    return f"{' '.join([*(lemma or ['+']), *agreeing])} ] {'; '.join(others)}".strip()
