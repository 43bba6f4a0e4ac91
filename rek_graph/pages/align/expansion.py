"""Taking a scribe's customs out of the HTR before it is compared with the text, so that none passes for a fault.

`customs` has the rules for a line that is read exactly. HTR is not, so here a custom that noise could fake is believed
only if the manuscript shows it often enough.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.customs import Custom, Setting, Written, as_written, meant, rewritten
from rek_graph.pages.align.letters import decode
from rek_graph.pages.align.names import DivineNames
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.placement import Placement
from rek_graph.pages.align.seams import mend_seams
from rek_graph.pages.align.spelling import abbreviations
from rek_graph.pages.page import Line

SHORTEST_PART = 2
"""One letter at a line's end is more likely a filler, whose copy in the next line was not read, than half a word."""
FILLS_LINES = 0.04
"""A scribe who ends this share of lines with a filler is expected to, even where it is misread or has no space."""
LONGEST_FILLER = 4
"""Such a filler has at most so many letters."""
CLEAR = 0.8
"""A filler that is read with less confidence may be a mere flourish."""
ENDINGS = "ויהםןך"
"""These may as well be a suffix that the scribe gave to the last word."""


class Expansion:
    """Rewrites a placement's transcript as the words that are meant, and keeps how its lines are `written`.

    `targum` has the lines that share their row with Targum. `doubts` has those in which a custom is likely but not
    sure, with what to say of them.
    """

    def __init__(self, placement: Placement, lines: Sequence[Line], targum: Mapping[int, list[Written]]) -> None:
        self._placement, self._words = placement, placement.text.words
        self.written: dict[int, list[Written]] = {}
        self.doubts: dict[int, tuple[Objection, str]] = {}
        self._unseen: dict[int, list[str]] = {}
        self._read = decode(b"\n".join(placement.transcript.texts)).split("\n")
        self._starts, self._stops = placement.start.tolist(), placement.stop.tolist()
        self._above: dict[int, str] = {}
        self._below: dict[int, str] = {}
        recut = set(self._cut_at_customs())
        placement.start[:], placement.stop[:] = self._starts, self._stops
        placed = np.flatnonzero(placement.placed)
        phrases = decode(b"\n".join(placement.text.phrases(placement.start[placed], placement.stop[placed])))
        self._names = DivineNames([self._read[line] for line in placed.tolist()], phrases.splitlines())
        faulty = sorted(recut.union(placed[placement.edits[placed] > 0].tolist()))
        for line in faulty:
            self._expand(line, abbreviations(lines[line].text))
        fillers = sum(line[-1].custom is Custom.FILLER for line in self.written.values())
        if fillers >= max(FILLS_LINES * len(placed), 2):
            for line in faulty:
                self._find_faint_filler(line)
        self._apply(recut)
        for line, whole in targum.items():
            hebrew = iter(self.written.get(line) or [one for one in whole if one.word])
            self.written[line] = [next(hebrew) if one.word else one for one in whole] + list(hebrew)

    def on_line(self, line: int, words: str) -> tuple[Written, ...]:
        """Some words as they would stand on this line; or nothing, if it has no customs."""
        if line not in self.written:
            return ()
        return tuple(self._names.avoiding(rewritten(self.written[line], words.split()), self._unseen.get(line, ())))

    def _cut_at_customs(self) -> Iterator[int]:
        """Give a divided word to the line where it begins, and one that fills a line to the line that repeats it."""
        placement, words = self._placement, self._words
        order = np.flatnonzero(placement.placed)
        order = order[np.argsort(placement.start[order], kind="stable")]
        uppers, lowers = order[:-1], order[1:]
        near = np.abs(placement.start[lowers] - placement.stop[uppers]) <= 1
        near &= placement.edits[uppers] + placement.edits[lowers] > 0
        for upper, lower in zip(uppers[near].tolist(), lowers[near].tolist(), strict=True):
            last, first = self._read[upper].rpartition(" ")[2], self._read[lower].partition(" ")[0]
            cut = self._stops[upper]
            own, following = words[cut - 1], "".join(words[cut : cut + 1])
            divided = len(last) >= SHORTEST_PART and last != own and last + first in (own, following)
            if not divided and following.startswith(last):  # a filler, unless the rest of the word was misread
                rest = following.removeprefix(last)
                if rest and Levenshtein.distance(first, rest) < Levenshtein.distance(first, following):
                    self.doubts[lower] = Objection.UNCERTAIN_END, "first"
            if not divided and not (first == own != following and own.startswith(last)):
                continue
            cut += (last + first != own) if divided else -1
            if self._starts[upper] < cut < self._stops[lower]:
                self._stops[upper] = self._starts[lower] = cut
                if divided:
                    self._below[upper], self._above[lower] = first, last
                yield from (upper, lower)

    def _own(self, line: int) -> tuple[list[str], Setting]:
        start, stop, words = self._starts[line], self._stops[line], self._words
        before, after = "".join(words[start - 1 : start]), "".join(words[stop : stop + 1])
        return words[start:stop], Setting(before, after, self._above.get(line, ""), self._below.get(line, ""))

    def _expand(self, line: int, abbreviated: Sequence[str]) -> None:
        read, stop = self._read[line], self._stops[line]
        filled = stop < len(self._words) and self._words[stop].startswith(read.rpartition(" ")[2])
        if not (filled or abbreviated or self._names.substitutes or line in self._above or line in self._below):
            return
        (words, setting), tokens = self._own(line), read.split()
        found = as_written(self._names.restored(tokens, words), words, setting, abbreviated, self._names.substitutes)
        written = [one if one.custom else Written(token, token) for token, one in zip(tokens, found, strict=True)]
        if unseen := self._names.unseen(written, words):
            self._unseen[line], self.doubts[line] = unseen, (Objection.DIVINE_NAME, unseen[0])
        for at, name in self._names.exchanged(written, words):
            written[at], self.doubts[line] = Written(tokens[at], name, Custom.SUBSTITUTE), (Objection.DIVINE_NAME, name)
        for one in written:
            if not one.custom and one.text in abbreviated and one.text not in words:
                self.doubts[line] = Objection.ABBREVIATION, one.text
        transcript = self._placement.transcript
        end = transcript.starts[line + 1] - 1
        if written[-1].custom is Custom.FILLER and transcript.confidences[end - len(tokens[-1]) : end].min() < CLEAR:
            self.doubts[line] = Objection.FILLER, tokens[-1]
        if unseen or any(one.custom for one in written):
            self.written[line] = written

    def _find_faint_filler(self, line: int) -> None:
        """A filler that runs into the last word, or one with a letter misread."""
        words, setting = self._own(line)
        *rest, last = self.written.get(line) or [Written(token, token) for token in self._read[line].split()]
        if last.custom:
            return
        size = len(last.text) - len(words[-1])
        filler, own = setting.after[:size], last.text[:-size]
        if 0 < size <= LONGEST_FILLER and last.text.endswith(filler) and not words[-1].endswith(last.text[-2:]):
            written, sure = [*rest, Written(own, own)], size > 1 or filler not in ENDINGS
        else:
            # A filler often ends in half a letter, which is read as anything. So a tie goes to the shorter one.
            beginnings = (setting.after[:length] for length in range(len(last.text) + 1))
            edits, filler = min((Levenshtein.distance(HEBREW.medial(last.text), one), one) for one in beginnings)
            written, sure = rest, False
            if 2 * edits > len(last.text):
                return
        phrase = " ".join(words)
        saved = Levenshtein.distance(meant([*rest, last]), phrase) - Levenshtein.distance(meant(written), phrase)
        if filler and meant(written) and saved >= len(filler):
            self.written[line] = [*written, Written(filler, "", Custom.FILLER)]
            if not sure:
                self.doubts.setdefault(line, (Objection.FILLER, filler))

    def _apply(self, recut: set[int]) -> None:
        """Rewrite the transcript, and cut again beside the lines that changed, whose margins a custom had narrowed."""
        placement = self._placement
        changed = np.zeros(len(self._read), bool)
        changed[[*recut, *self.written]] = True
        if not changed.any():
            return
        placement.transcript = placement.transcript.meaning(self.written)
        placement.count_edits(np.flatnonzero(changed))
        mend_seams(placement, changed)
        for line, written in self.written.items():
            if written[-1].custom is Custom.FILLER and placement.stop[line] != self._stops[line]:
                self.doubts.setdefault(line, (Objection.FILLER, written[-1].text))
