"""Mentions of entities, carried from the reference text onto a witness's own words."""

from collections import defaultdict
from collections.abc import Sequence

from rek_graph.edition.witness import Word
from rek_graph.entities.annotation import Entity, EntityType, Fit, Mention
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import STEP, verse_of
from rek_graph.model.text import Reference
from rek_graph.publish.tei.markup import block, element, escaped, start_tag, xml_id

_LISTS = {
    EntityType.PERSON: ("listPerson", "person", "persName"),
    EntityType.LOCATION: ("listPlace", "place", "placeName"),
    EntityType.NATION: ("listOrg", "org", "orgName"),
}


class References:
    """The mentions of some books, which are in reading order with each before those nested in it."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self._by_verse: dict[int, list[tuple[int, Mention]]] = defaultdict(list)
        self._used: set[Entity] = set()
        for number, mention in enumerate(mentions, 1):
            for verse in dict.fromkeys(map(verse_of, mention.extent.tokens)):
                self._by_verse[verse].append((number, mention))

    def touch(self, verse: int) -> bool:
        """Whether a verse has a mention."""
        return verse in self._by_verse

    def around(self, reference: Reference, verse: int, words: Sequence[Word]) -> list[tuple[str, ...]]:
        """For each word of a verse, the start tags of the mentions that it is part of."""
        tags: list[tuple[str, ...]] = [() for _ in words]
        for number, mention in self._by_verse.get(verse, ()):
            tokens = mention.extent.tokens
            own = [at for at, word in enumerate(words) if word.position in tokens and not word.added]
            suffix = mention.category == "pronoun" and len(tokens) == 1 and mention.extent.letters_before > 0
            if suffix:
                own = [
                    at
                    for at in own
                    if HEBREW.medial(mention.extent.text) in HEBREW.medial(words[at].text)[-_reach(mention) :]
                ]
            if not own:
                continue
            # One vowel letter turns he into she, so a pronoun must keep every letter.
            exact = mention.category == "pronoun" and not suffix
            sure = mention.extent.fit is not Fit.SIMILAR and all(_is_same(reference, words[at], exact) for at in own)
            self._used.add(mention.entity)
            tag = start_tag(
                "rs",
                n=number,
                type=mention.entity.type,
                subtype="suffix" if suffix else mention.category,
                ref="#" + xml_id("entity", mention.entity.id),
                cert="" if sure else "low",
            )
            for at in range(own[0], own[-1] + 1):
                if at in own or words[at].added:
                    tags[at] += (tag,)
        return tags

    def stand_off(self) -> str:
        """The entities that `around` has referred to."""
        lists: dict[str, list[str]] = defaultdict(list)
        for entity in sorted(self._used):
            group, item, label = _LISTS.get(entity.type, ("list", "item", "name"))
            name = element(label, escaped(entity.name), lang="hbo" if HEBREW.bare(entity.name[:1]) else "")
            lists[group].append(element(item, name, id=xml_id("entity", entity.id), n=entity.id))
        return block("standOff", *(block(group, *items) for group, items in sorted(lists.items())))


def _reach(mention: Mention) -> int:
    return len(mention.extent.text) + mention.extent.letters_after


def _is_same(reference: Reference, word: Word, exact: bool) -> bool:
    """Whether a word is the reference text's, with or without a prefix, and unless `exact` in any spelling."""
    own, theirs = word.text, reference[verse_of(word.position)][word.position % STEP - 1]
    return any(a == b or (not exact and HEBREW.respelled(a, b)) for a in (own, own[1:]) for b in (theirs, theirs[1:]))
