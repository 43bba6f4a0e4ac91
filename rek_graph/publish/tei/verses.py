"""One verse of one witness, with both its hands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rek_graph.edition.readings.lemmas import LOST_LETTER, Hand, Kind, Place
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.testimony.changes import WORDLESS, Segment
from rek_graph.edition.witness import PAGES, Evidence, VerseStatus, Word
from rek_graph.model.positions import STEP, verse_of
from rek_graph.publish.tei.facsimile import Facsimile
from rek_graph.publish.tei.markup import REFERENCE, Atom, common_length, element, escaped, nested, start_tag, witness_id
from rek_graph.publish.tei.mentions import References
from rek_graph.publish.tei.notes import is_note, note

_ANA = {evidence: f' ana="#evidence.{evidence}"' for evidence in Evidence} | {Evidence.SILENT: ""}
_UNCOLLATED, _LOST, _UNREAD = (
    start_tag("supplied", reason=reason, source="#" + REFERENCE) for reason in ("not-collated", "lost", "not-read")
)
_SILENT = Evidence.SILENT
_UNCLEAR, _UNCLEAR_AT_FIRST = "<unclear>", start_tag("unclear", ana=f"#hand.{Hand.FIRST}")
_NOT_GIVEN = '<gap reason="not-given"/>'
_LOST_LETTERS = re.compile(re.escape(LOST_LETTER) + "+")

Tags = tuple[str, ...]


class VerseWriter:
    """Writes the verses of one book of one witness, which must be asked for in order."""

    def __init__(
        self, book: WitnessBook, facsimile: Facsimile, references: References, remarks: Mapping[str, str]
    ) -> None:
        self._book, self._facsimile, self._references = book, facsimile, references
        self._pointer = "#" + witness_id(book.siglum)
        self._collated, self._remarks = True, remarks
        self._inserted_after: set[int] = set()

    def content(self, verse: int) -> str:
        """What stands inside the verse's `ab`."""
        book, reference = self._book, self._book.base.reference
        if book.is_untouched(verse) and not self._references.touch(verse):
            return plain_words(reference[verse])
        changes = book.cited.get(verse, ())
        self._collated = book.status(verse) is VerseStatus.COLLATED
        self._inserted_after = {c.stop - 1 for c in changes if c.kind is Kind.INSERTION and c.place is Place.TEXT}
        present = book.segments(verse, Hand.PRESENT)
        altered = any(change.wording(Hand.FIRST) != change.wording(Hand.PRESENT) for change in changes)
        first = book.segments(verse, Hand.FIRST) if altered else present
        mentions = iter(self._references.around(reference, verse, [w for segment in present for w in segment.words]))
        atoms = [
            atom
            for then, now in zip(first, present, strict=True)
            for atom in self._segment(then, now, list(islice(mentions, len(now.words))))
        ]
        notes = (note(reference, c, self._remarks) for c in changes if is_note(c) and verse_of(c.start) == verse)
        return " ".join([nested(atoms), *dict.fromkeys(notes)])

    def _segment(self, then: Segment, now: Segment, mentions: Sequence[Tags]) -> Iterator[Atom]:
        lemma = self._book.base.reference[verse_of(now.start)][now.start % STEP - 1 : now.stop % STEP - 1]
        if not now.changes:
            if any(mentions) or not all(word.evidence is _SILENT and not word.spot for word in then.words + now.words):
                yield from self._hands(then.words, now.words, mentions)
            else:
                yield Atom(plain_words(lemma))  # nearly all words, so they are written in one piece
            return
        shared = common_length(mentions)
        before = self._facsimile.milestones(now.words[0].spot) if now.words else ""
        reading = nested(self._hands(then.words, now.words, [tags[shared:] for tags in mentions]))
        kinds = {change.kind for change in now.changes}
        kind = "mixed" if len(kinds) > 1 else kinds.pop()
        entries = escaped(" ".join(dict.fromkeys(change.id for change in now.changes)))
        doubt = ' cert="low"' * (not (then.words and now.words) and any(change.doubtful for change in now.changes))
        rdg = f'<rdg wit="{self._pointer}" type="{kind}" n="{entries}"{doubt}>{reading}</rdg>'
        yield Atom(f"<app><lem>{' '.join(lemma)}</lem>{rdg}</app>", mentions[0][:shared] if mentions else (), before)

    def _hands(self, first: Sequence[Word], present: Sequence[Word], mentions: Sequence[Tags]) -> Iterator[Atom]:
        """The words that both hands share, around what was deleted and added."""
        if first is present:
            yield from map(self._word, present, mentions)
            return
        head = _shared(first, present)
        tail = _shared(first[head:][::-1], present[head:][::-1])
        yield from map(self._both, first[:head], present, mentions)
        end = len(present) - tail
        deleted = nested(self._word(word._replace(spot=None), ()) for word in first[head : len(first) - tail])
        added = nested(map(self._word, present[head:end], mentions[head:end]))
        if deleted and added:
            yield Atom(f"<subst><del>{deleted}</del><add>{added}</add></subst>")
        elif deleted or added:
            yield Atom(f"<del>{deleted}</del>" if deleted else f"<add>{added}</add>")
        yield from map(self._both, first[len(first) - tail :], present[end:], mentions[end:])

    def _both(self, then: Word, now: Word, within: Tags) -> Atom:
        """A word that both hands have. A doubt of either hand shows."""
        if now.evidence is Evidence.INFERRED and then.evidence is Evidence.ATTESTED:
            now = now._replace(evidence=then.evidence)
        elif then.evidence is Evidence.DOUBTFUL and now.evidence is not Evidence.DOUBTFUL:
            within += (_UNCLEAR_AT_FIRST,)
        return self._word(now._replace(gaps=then.gaps or now.gaps), within)

    def _word(self, word: Word, within: Tags) -> Atom:
        text, evidence, position, reading, _, gaps, spot = word
        milestones = self._facsimile.milestones(spot)
        zone = spot and self._facsimile.word_zone(spot)
        start = f"<w{_ANA[evidence]}" + (f' facs="{zone}">' if zone else ">")
        if gaps:
            show = _broken if self._book.transcribed else _erased
            xml = " ".join(
                f"{start}{show(part)}</w>" if part.strip(LOST_LETTER) else show(part) for part in gaps.split()
            )
        else:
            xml = self._facsimile.as_written(spot, start, text) if spot else f"{start}{escaped(text)}</w>"
        if evidence is Evidence.UNKNOWN:
            within += (_UNREAD if reading == PAGES else _LOST if reading else _UNCOLLATED,)
        elif evidence is Evidence.DOUBTFUL:
            within += (_UNCLEAR,) if self._collated or self._is_worded(word) else (_UNCOLLATED, _UNCLEAR)
        if position in self._inserted_after:
            self._inserted_after.remove(position)
            xml += " " + _NOT_GIVEN
        return Atom(xml, within, milestones)

    def _is_worded(self, word: Word) -> bool:
        """Whether a citation gives this word, so that it is the witness's even where it was not collated."""
        changes = self._book.cited.get(verse_of(word.position), ())
        return any(
            c.id == word.reading and c.kind not in WORDLESS and c.start <= word.position < c.stop for c in changes
        )


def plain_words(words: Sequence[str]) -> str:
    """Words of the reference text, which are only letters, each in its `w`."""
    return f"<w>{'</w> <w>'.join(words)}</w>" if words else ""


def _shared(first: Sequence[Word], present: Sequence[Word]) -> int:
    """How many words the hands begin with alike. A word over an erasure is not like the lost one under it."""
    for count, (then, now) in enumerate(zip(first, present, strict=False)):
        if then.text != now.text or (then.evidence is Evidence.UNKNOWN) != (now.evidence is Evidence.UNKNOWN):
            return count
    return min(len(first), len(present))


def _broken(letters: str) -> str:
    return _LOST_LETTERS.sub(element("gap", reason="lost"), escaped(letters))


def _erased(letters: str) -> str:
    def gap(lost: re.Match[str]) -> str:
        return element("del", element("gap", reason="erased", quantity=len(lost[0]), unit="character"))

    return _LOST_LETTERS.sub(gap, escaped(letters))
