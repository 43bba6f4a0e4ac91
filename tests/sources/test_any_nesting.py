"""Random editions in parallel segmentation, whose witnesses' texts are known, over their own text or another."""

import random
from pathlib import Path

import pytest
from lxml import etree

from rek_graph.apparatus.p5.document import read_p5
from rek_graph.apparatus.units.book import anchor_units
from rek_graph.apparatus.units.words import SignedWords
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.sources import Silence
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import change_of
from rek_graph.model.books import alphabet_of
from tests.sources.test_p5 import document

WORDS = "arma cano qui ab oris fato et multum ille terris alto vi saeve ob iram bello dum urbem deos".split()  # noqa: SIM905


def invented(chance, texts, positive, depth=0):
    """Some words and apps. Each witness's words are added to its list in `texts`."""
    pieces = []
    for _ in range(chance.randint(not depth, 3)):
        if depth < 2 and chance.random() < 0.45:
            sides, readings = {name: chance.randrange(3) for name in texts}, ""
            for side, tag in enumerate(("lem", "rdg", "rdg")):
                own = {name: words for name, words in texts.items() if sides[name] == side}
                wit = f' wit="{" ".join(own)}"' if own and (side or positive) else ""
                readings += (
                    f"<{tag}{wit}>{invented(chance, own, positive, depth + 1)}</{tag}>" if own or not side else ""
                )
            pieces.append(f"<app>{readings}</app>")
        else:
            pieces.append(chance.choice(WORDS))
            for words in texts.values():
                words.append(pieces[-1])
    return " ".join(pieces)


def another_edition(chance, words):
    ways = (chance.choices([[word], [], ["nec"], [word, "iam"]], [9, 1, 1, 1])[0] for word in words)
    return [word for way in ways for word in way] or ["nec"]


@pytest.mark.parametrize("carried_over", [False, True])
def test_a_text_without_doubt_is_the_witnesss_own(carried_over):
    sure = 0
    for seed in range(300):
        chance, texts = random.Random(seed), {name: ["nam"] for name in "ABC"}
        xml = document(f"<l>nam {invented(chance, texts, seed % 2)}</l>")
        ((book, apparatus),) = read_p5(Path("x.xml"), etree.fromstring(xml)).books.items()
        reference = {at: another_edition(chance, own) if carried_over else own for at, own in apparatus.text.items()}
        anchored, _, extents = anchor_units(
            apparatus, SignedWords(reference, alphabet_of(book)), Silence.AGREEMENT, {}, None
        )
        cited = [(own, one) for lemma in anchored.lemmas for own in lemma.readings for one in own.citations]
        for name, expected in texts.items():
            changes = sorted(change_of(own, one) for own, one in cited if one.siglum == name)
            (verse,) = WitnessBook(name, Base(book, reference), changes, extents[name]).verses(Hand.PRESENT)
            if not any(word.uncertain for word in verse.words):
                assert [word.text for word in verse.words] == expected, (xml, reference, name)
                sure += 1
    assert sure > 800
