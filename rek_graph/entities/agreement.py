"""Comparing two annotations over the sentences that both have annotated."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from rek_graph.entities.annotation import Annotation, Entity, Mention, Sentence
from rek_graph.entities.scores import Score, score_coreference, score_counts
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, chapter_of, verse_of


class Side(NamedTuple):
    """One annotation's annotated sentences and their mentions, and the candidates there that it has yet to answer."""

    annotation: Annotation
    unanswered: Sequence[Mention] = ()


class Agreement(NamedTuple):
    """The scores, and how many verses and mentions of each side they rest on."""

    scores: list[Score]
    verses: int
    mentions: tuple[int, int]
    unanswered: int


def annotated_part(annotation: Annotation) -> Annotation:
    """A loaded annotation without the chapters in which it has no mention, which have not been annotated."""
    chapters = {chapter_of(mention.sentence) for mention in annotation.mentions}
    return annotation._replace(sentences=[s for s in annotation.sentences if chapter_of(s.position) in chapters])


def compare(key: Side, response: Side, passage: Passage | None = None, *, singletons: bool = True) -> Agreement:
    """Score the response against the key. Spans agree when they have exactly the same words."""
    sides = key, response
    by_position = [{sentence.position: sentence for sentence in side.annotation.sentences} for side in sides]
    verses = _verses(key.annotation.sentences) & _verses(response.annotation.sentences)
    verses = set(filter(passage.holds, verses)) if passage else verses
    if not verses:
        raise RekError("the two annotations have no annotated verse in common")
    alike = {at for at, sentence in by_position[0].items() if sentence.reads_as(by_position[1].get(at))}

    def spans(mentions: Sequence[Mention]) -> dict[Hashable, Entity]:
        inside = (m for m in mentions if verse_of(m.start) in verses or (not passage and m.sentence in alike))
        return {_span(mention, alike): mention.entity for mention in inside}

    unanswered = spans([*key.unanswered, *response.unanswered])
    a, b = (
        {span: e for span, e in spans(side.annotation.mentions).items() if span not in unanswered} for side in sides
    )
    if not singletons:
        a, b = _without_singletons(a), _without_singletons(b)
    common = a.keys() & b.keys()
    scores = [
        score_counts("spans", len(common), len(a), len(b)),
        score_counts("types", sum(a[span].type is b[span].type for span in common), len(a), len(b)),
        *score_coreference({span: e.id for span, e in a.items()}, {span: e.id for span, e in b.items()}),
    ]
    return Agreement(scores, len(verses), (len(a), len(b)), len(unanswered))


def _verses(sentences: Sequence[Sentence]) -> set[int]:
    return {at for s in sentences for at in range(verse_of(s.position), s.last_verse + 1, STEP)}


def _span(mention: Mention, alike: Collection[int]) -> Hashable:
    """Where two treebanks divide a sentence differently, only the reference text's letters can say what is the same."""
    extent = mention.extent
    if mention.sentence in alike:
        return mention.sentence, mention.words
    if extent.tokens:
        return extent.tokens, extent.letters_before, extent.letters_after
    return mention.sentence, mention.words, mention.form


def _without_singletons(spans: dict[Hashable, Entity]) -> dict[Hashable, Entity]:
    sizes = Counter(spans.values())
    return {span: entity for span, entity in spans.items() if sizes[entity] > 1}
