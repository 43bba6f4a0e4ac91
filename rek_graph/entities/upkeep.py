"""Mapping stored mentions onto the reference text again."""

import logging
from collections.abc import Sequence

from rek_graph.store.graph import Transaction

log = logging.getLogger(__name__)


def remap(transaction: Transaction, books: Sequence[str]) -> None:
    """Link these books' mentions to their tokens. One whose words are gone is kept, as unmapped."""
    if not (names := sorted({name for (name,) in transaction.select("Mention", ["annotation"], book=books)})):
        return
    # Every change of the text comes through this module, and few databases have mentions.
    from rek_graph.entities.mapping import map_mentions
    from rek_graph.entities.mention_storage import store_mentions
    from rek_graph.entities.sentence_storage import read_annotation, read_verses_near

    annotations = {name: read_annotation(transaction, name, books) for name in names}
    verses = read_verses_near(transaction, [s for annotation in annotations.values() for s in annotation.sentences])
    transaction.delete("Mention", book=books)
    for name, annotation in annotations.items():
        mentions = map_mentions(annotation, verses)
        store_mentions(transaction, name, mentions)
        pairs = zip(annotation.mentions, mentions, strict=True)
        if worse := sum(new.extent.doubtful and new.extent.fit is not old.extent.fit for old, new in pairs):
            advice = "`rek query mentions-to-check` lists them"
            log.warning("mentions of %s that no longer fit the text, and are kept: %s; %s", name, worse, advice)
