"""The openings of Ruth 1:1-3, with an invented treebank and invented coreference."""

from rek_graph import api
from rek_graph.entities.annotation import Annotation
from rek_graph.entities.mapping import map_mentions
from rek_graph.entities.sources import merge, read_sources
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import position_of
from rek_graph.model.text import Token

TEXT = {
    "1:1": "וילך איש מבית לחם הוא ואשתו",
    "1:2": "ושם האיש אלימלך ושם אשתו נעמי",
    "1:3": "וימת אלימלך איש נעמי ותשאר היא",
}
# Each syntactic word is `form/part of speech/head/relation`, and `+` joins those of one written word.
TREES = {
    "1:1": "ו/CCONJ/2/cc+ילך/VERB/0/root איש/NOUN/2/nsubj מ/ADP/5/case+בית/PROPN/2/obl לחם/PROPN/5/flat "
    "הוא/PRON/3/appos ו/CCONJ/9/cc+אשת/NOUN/7/conj+ו/PRON/9/nmod:poss",
    "1:2": "ו/CCONJ/2/cc+שם/NOUN/5/nsubj ה/DET/4/det+איש/NOUN/2/compound אלימלך/PROPN/0/root "
    "ו/CCONJ/7/cc+שם/NOUN/10/nsubj אשת/NOUN/7/compound+ו/PRON/8/nmod:poss נעמי/PROPN/5/conj "
    "׃/PUNCT/5/punct ס/PUNCT/5/punct",
    "1:3": "ו/CCONJ/2/cc+ימת/VERB/0/root אלימלך/PROPN/2/nsubj איש/NOUN/3/appos נעמי/PROPN/4/compound "
    "ו/CCONJ/7/cc+תשאר/VERB/2/conj היא/PRON/7/nsubj",
}
SPANS = [
    "1:3-1:3 p1", "1:5-1:6 l1", "1:7-1:7 p1", "1:9-1:10 p2", "1:10-1:10 p1",
    "2:3-2:4 p1", "2:5-2:5 p1", "2:8-2:9 p2", "2:9-2:9 p1", "2:10-2:10 p2",
    "3:3-3:3 p1", "3:5-3:5 p2", "3:8-3:8 p2",
]  # fmt: skip
NAMES = ["p1 Elimelech", "p2 Naomi", "l1 l:Beth-lehem(Judah, 100%)"]


def sentence(verse, tree, written=None, misc=None):
    """CoNLL-U. `written` respells written words by their number, and `misc` fills the last column by word id."""
    lines, number = [f"# sent_id = Ruth-{verse}"], 0
    for place, word in enumerate(tree.split(), 1):
        parts = [(part + "/X/0/dep").split("/")[:4] for part in word.split("+")]
        if len(parts) > 1:
            form = (written or {}).get(place, "".join(part[0] for part in parts))
            lines.append("\t".join([f"{number + 1}-{number + len(parts)}", form, *"________"]))
        for form, tag, head, relation in parts:
            number += 1
            head = head if head.isdigit() else "0"
            lines.append(f"{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t{(misc or {}).get(number, '_')}")
    return "\n".join(lines) + "\n\n"


def write(path, *lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def write_treebank(folder, trees=TREES, spans=SPANS):
    write(folder / "ruth.conllu", *(sentence(*item) for item in trees.items()))
    write(folder / "ruth.spans.txt", *spans)
    write(folder / "names.txt", *NAMES)
    return folder


def load_text(graph, folder, changed=None):
    verses = TEXT | (changed or {})
    api.text.load(graph, write(folder / "Ruth.txt", *(f"{v} {words}" for v, words in verses.items())), replace=True)


def load(graph, folder):
    load_text(graph, folder)
    return api.entities.load(graph, write_treebank(folder / "treebank"))


def read(*paths):
    return merge(read_sources(paths), Annotation([], []), [], [])


def mapped(annotation, verses):
    """The extents in verses of Ruth, whose words are `ketiv` or `ketiv=qere`."""
    tokens = {
        position_of(f"Ruth.{verse.replace(':', '.')}"): [
            Token(HEBREW.bare(ketiv), ketiv, qere) for ketiv, _, qere in (word.partition("=") for word in text.split())
        ]
        for verse, text in verses.items()
    }
    return [mention.extent for mention in map_mentions(annotation, tokens)]
