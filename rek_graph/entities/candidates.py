"""The spans that an annotator is asked about."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rek_graph.entities.annotation import Annotation, Answer, Entity, EntityType, Mention, Sentence
from rek_graph.entities.sources import overlay
from rek_graph.entities.treebank import CATEGORIES, mention_of
from rek_graph.model.positions import chapter_of

NO_ENTITY = Entity("", EntityType.UNKNOWN)

_PART_OF_ANOTHER = ("det", "flat", "fixed", "nummod", "amod")
_PART_OF_A_PHRASE = (*_PART_OF_ANOTHER, "compound", "nmod")


class Candidate(NamedTuple):
    """A span to ask about. `offered` has the treebank's entity, if any; `kept` is the annotator's own mention."""

    sentence: Sentence
    offered: Mention
    answered: bool = False
    kept: Mention | None = None


def list_candidates(
    treebank: Annotation, chapters: Collection[int], own: Annotation, answers: Sequence[Answer]
) -> list[Candidate]:
    """The treebank's mentions in its annotated `chapters`, its noun phrases in others, and the annotator's additions.

    The annotator's own copy of a sentence holds, even if the treebank has since been loaded with other words.
    """
    theirs = {sentence.position: sentence for sentence in treebank.sentences}
    changed = [sentence for sentence in own.sentences if not sentence.reads_as(theirs.get(sentence.position))]
    sentences = {sentence.position: sentence for sentence in overlay(treebank.sentences, changed)}
    annotated = {at for at in sentences if chapter_of(at) in chapters} - {sentence.position for sentence in changed}
    offered = {mention.span: mention for mention in treebank.mentions if mention.sentence in annotated}
    offered |= {m.span: m for at in sentences.keys() - annotated for m in noun_phrases(sentences[at])}
    kept = {mention.span: mention for mention in own.mentions}
    results = {(at, words): result for at, words, result in answers if at in sentences}
    # A span that another answer was moved onto is settled, and is asked about under that answer.
    for span in kept.keys() - results.keys():
        offered.pop(span, None)
    for at, words in results.keys() - offered.keys():
        offered[at, words] = mention_of(sentences[at], words, NO_ENTITY)
    return [
        Candidate(sentences[m.sentence], m, m.span in results, kept.get((m.sentence, results.get(m.span, ()))))
        for m in sorted(offered.values(), key=lambda mention: mention.order)
    ]


def noun_phrases(sentence: Sentence) -> Iterator[Mention]:
    """Each name, pronoun and noun, with its article, its construct chain and its modifiers."""
    modifiers = defaultdict(list)
    for at, word in enumerate(sentence.words):
        if word.relation.startswith(_PART_OF_A_PHRASE):
            modifiers[word.parent].append(at)
    for head, word in enumerate(sentence.words):
        if word.part_of_speech in CATEGORIES and not word.relation.startswith(_PART_OF_ANOTHER):
            phrase = [head]
            for at in phrase:
                phrase += (modifier for modifier in modifiers[at] if modifier != head)
            yield mention_of(sentence, range(min(phrase), max(phrase) + 1), NO_ENTITY, head)
