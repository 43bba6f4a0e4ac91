"""Finding a word, a phrase or a pattern in all the witnesses' texts."""

from rek_graph.edition.reference.storage import require_text
from rek_graph.edition.selection import EVERYTHING, Selection, choose
from rek_graph.edition.testimony.storage import require_passage
from rek_graph.store.graph import Graph, Reader
from rek_graph.study.questions.parameters import WHOLE_BIBLE
from rek_graph.study.search import finding
from rek_graph.study.search.finding import Hit as Hit
from rek_graph.study.search.patterns import word_patterns


def find(
    graph: Graph,
    words: str,
    passage: str | None = None,
    *,
    any_spelling: bool = False,
    selection: Selection = EVERYTHING,
) -> list[Hit]:
    """Where whole words follow one another in a verse, and which of the selected witnesses have them in its hand.

    `*` stands for any letters, `?` for one, and `[אה]` for one of those. Points, accents, case and final shapes never
    count, and with `any_spelling` neither do the vowel letters inside a word.
    """
    patterns = word_patterns(words, any_spelling)

    def read(reader: Reader) -> list[Hit]:
        require_text(reader)
        within = require_passage(reader, passage) or WHOLE_BIBLE
        return finding.find(reader, patterns, choose(reader, selection), within)

    return graph.read(read)
