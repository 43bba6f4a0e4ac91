"""What a witness has beside its main text: margins, qere and Kennicott's remarks."""

from collections.abc import Mapping

from rek_graph.edition.readings.lemmas import Certainty, Hand, Kind, Place
from rek_graph.edition.testimony.changes import WORDLESS, Change
from rek_graph.model.positions import STEP
from rek_graph.model.text import Reference, text_between
from rek_graph.publish.tei.markup import element, field


def is_note(change: Change) -> bool:
    """Whether a citation is written as a note at the end of its verse."""
    return change.place is not Place.TEXT or change.kind in (Kind.NOTE, Kind.INSERTION)


def note(reference: Reference, change: Change, remarks: Mapping[str, str], witnesses: str = "") -> str:
    """The reference words that it concerns, and what it says of them, with the first one's number. It holds no `w`."""
    lemma = text_between(reference, change.start, change.stop)
    if change.kind is Kind.VERSE_ORDER:
        lemma, said = "", field("seg", change.text, lang="en")
    elif change.kind in WORDLESS:
        said = field("seg", remarks.get(change.id, change.note), type="printed", lang="mul")
    else:
        said = field("q", change.text)
    beside = change.place is not Place.TEXT
    return element(
        "note",
        " ".join(filter(None, [field("label", lemma, n=change.start % STEP), said])),
        type=change.place if beside else change.kind,
        subtype=change.kind if beside else "",
        place="margin" if beside else "",
        n=change.id,
        corresp=witnesses,
        ana="" if change.hand is Hand.BOTH else f"#hand.{change.hand}",
        cert="low" if change.certainty is Certainty.DOUBTFUL else "",
    )
