"""Entries as people read them and copy them, which is not always as their files store them."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from rek_graph.apparatus.kennicott.parse import in_reading_order, usual_signs
from rek_graph.apparatus.rulings import Entries
from rek_graph.edition.review.cases import read_reversed
from rek_graph.edition.review.decisions import Action, Decision
from rek_graph.edition.review.items import Ruling, check_unchanged, was_made_on
from rek_graph.edition.review.topics import Target
from rek_graph.errors import RekError

_CUT_SHORT = re.compile(r"…(?!\s*[^\W\d])")
"""Where a table has left out sigla, or an entry's end. Before a word, the sign belongs to a lemma."""


class ShownEntries(Entries):
    """Every entry is shown in reading order. Sheets that were exported earlier, and files, have the stored order."""

    def decide(self, ruling: Ruling) -> Decision:
        """Refuse a retyping that was copied from a shortened entry, or from one with its phrases last word first.

        A person who was shown the entry in reading order, and still turns a phrase round, means to.
        """
        decision = super().decide(ruling._replace(text=""))
        name = f"{decision.subject}#{ruling.item.partition('#')[2]}"
        ((stored, reverse, file),) = self.reader.select("Lemma", ["printed", "reversed", "file"], id=name)
        shown = in_reading_order(stored, reverse=reverse)
        check_unchanged(ruling, shown, stored)
        if decision.action is not Action.CORRECT:
            return decision
        if _CUT_SHORT.search(ruling.value) and not _CUT_SHORT.search(stored):
            raise RekError(f"the new text of {name} is cut short at …, so witnesses would be lost; it is: {shown}")
        typed = usual_signs(ruling.value)
        copied = reverse and Indel.distance(typed, usual_signs(stored)) < Indel.distance(typed, shown)
        if copied and not was_made_on(ruling, shown):
            raise RekError(
                f"the new text of {name} seems to have its phrases last word first, as {file} stores them. To turn "
                f"one round on purpose, use `rek review ask`, a new sheet or the workbench. The entry reads: {shown}"
            )
        return decision

    def targets(self, decisions: Sequence[Decision]) -> Iterator[Target]:
        """An entry that is gone was stored as its book's others are, unless it bears another source's name."""
        targets = list(super().targets(decisions))
        names = [name for target in targets for name in target.nodes]
        turned = {name for (name,) in self.reader.select("Lemma", ["id"], id=names, reversed=True)}
        gone = {one.scope for one, target in zip(decisions, targets, strict=True) if not target.nodes}
        books = read_reversed(self.reader, gone) if gone else ()
        for one, target in zip(decisions, targets, strict=True):
            reverse = target.nodes[0] in turned if target.nodes else one.scope in books and ": " not in one.about
            yield target._replace(about=in_reading_order(one.about, reverse=reverse))
