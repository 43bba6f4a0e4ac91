"""What a person's decisions, and changes to the text, make of an aligned line."""

import re
from collections.abc import Sequence
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from rek_graph.edition.review.decisions import Action, Decision, Standing
from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align import typed
from rek_graph.pages.align.customs import Custom, Setting, Written, shown
from rek_graph.pages.align.lines import AlignedLine, LineStatus
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.spelling import alphabet_for, spelled

MAX_CORRECTION_CHARACTERS = 20_000
SAME_LINE = 0.6
"""On one baseline, two readings that are this much alike are of the same line."""
BACKWARDS = 0.2
"""A correction that is so much more like its line when it is turned round was typed or pasted backwards."""


def subject(page: str, line: str) -> str:
    """What a decision on this line is filed under."""
    return f"{page}/{line}"


def fits(decision: Decision, htr: str, baseline: str) -> bool:
    """Whether the line that now has the decision's id is the one that was decided on."""
    now, then = spelled(htr), spelled(decision.about)
    if now == then and (now or baseline == decision.at):
        return True
    alike = max(
        Levenshtein.normalized_similarity(now, text) for text in (then, spelled(typed.on_image(decision.value)) or then)
    )
    return bool(baseline) and baseline == decision.at and alike >= SAME_LINE


def in_force(decisions: Sequence[Decision], htr: str, baseline: str) -> Decision | None:
    """The latest of the decisions under a line's id that fits it, unless some of them clash."""
    return None if _clash(decisions) else next((one for one in reversed(decisions) if fits(one, htr, baseline)), None)


def _clash(decisions: Sequence[Decision]) -> bool:
    return any(one.standing is Standing.CLASHING for one in decisions)


def settled(line: AlignedLine, decisions: Sequence[Decision], baseline: str, basis: str) -> AlignedLine:
    """An aligned line with the latest of its decisions that fits it. Only a person's text outlives a change."""
    if _clash(decisions):
        return line.objected(Objection.CLASH)._replace(status=LineStatus.REVIEW)
    decision = in_force(decisions, line.htr, baseline)
    if decision and decision.action is not Action.REJECT:
        return _corrected(line, decision.value, basis)
    if not decisions and not line.stale:
        return line
    if decision:
        return line.objected(Objection.REJECTED)
    return line.objected(Objection.STALE if line.stale else Objection.CHANGED)._replace(status=LineStatus.REVIEW)


def _corrected(line: AlignedLine, text: str, basis: str) -> AlignedLine:
    truth = typed.on_image(text)
    if len(truth) < len(line.aligned) - 1 and not _has_ends(truth.split(), line.aligned.split()):
        line = line._replace(polygon=(), baseline=())  # the clipped word was not kept, so the polygon must not grow
    if line.stale:
        line = line._replace(verse=0, offset=0, aligned="", stale=False)
    written = typed.written(text, line.aligned.split(), Setting(*basis.split(" ")[:2]), line.customs)
    if any(one.custom is Custom.TARGUM for one in line.customs):
        written = _with_targum(written, line.customs)
    customs = tuple(written) if any(one.custom for one in written) else ()
    return line.accepted(truth)._replace(corrected=True, risk=0.0, customs=customs)


def _with_targum(written: list[Written], known: Sequence[Written]) -> list[Written]:
    """A person's tokens are Targum where they stand for those that the alignment took for it."""
    marks = "".join(("t" if one.custom is Custom.TARGUM else "h") * (len(one.text) + 1) for one in known)
    own = "".join(
        marks[min(start, len(marks) - 1)] * (last - first) if kind != "equal" else marks[start:stop]
        for kind, start, stop, first, last in Levenshtein.opcodes(shown(known), shown(written)).as_list()
    )
    starts = accumulate((len(one.text) + bool(one.text) for one in written), initial=0)
    return [
        Written(one.text, "", Custom.TARGUM) if 2 * own.count("t", at, at + len(one.text)) > len(one.text) else one
        for one, at in zip(written, starts, strict=False)
    ]


def proposal(line: AlignedLine) -> str:
    """What accepting a line makes its truth: what it has, or else its likeliest text, if it has a place."""
    return line.truth or (line.best if line.aligned else "")


def _has_ends(words: Sequence[str], aligned: Sequence[str]) -> bool:
    return all(Levenshtein.normalized_similarity(words[end], aligned[end]) >= 0.5 for end in (0, -1))


def check_direction(text: str, line: AlignedLine) -> None:
    """Refuse a correction that has its words or its letters in reverse. Without a place, the HTR may be what has."""

    def likeness(own: str) -> float:
        return max(Levenshtein.normalized_similarity(own, spelled(other)) for other in (line.htr, line.aligned))

    own = spelled(typed.on_image(text))
    words, least = own.split(), max(SAME_LINE, likeness(own) + BACKWARDS)
    turned = (" ".join(words[::-1]), own[::-1], " ".join(word[::-1] for word in words))
    if line.aligned and words[2:] and max(map(likeness, turned)) >= least:
        raise RekError(f"the correction seems to run backwards; type it in reading order, as in {line.aligned}")


def correction(text: str, htr: str = "") -> str:
    """A person's text of a line, as it is stored: as typed, if it has letters that are on the image."""
    if len(text) > MAX_CORRECTION_CHARACTERS:
        raise RekError(f"a line's text can have at most {MAX_CORRECTION_CHARACTERS:,} characters")
    alphabet = alphabet_for(htr if spelled(htr) and not HEBREW.bare(text) else text)
    if not alphabet.bare(typed.on_image(text)):
        name = alphabet.id.capitalize()
        raise RekError(f"the correction has no {name} letters outside brackets; reject the line if it is not text")
    if re.search(r"\(.*\w|\w.*\)", re.sub(r"\([^()]*\)", "", text)):  # only a lacuna runs on from line to line
        raise RekError("a round bracket has no partner or faces the wrong way, so the truth would lose letters")
    return text.strip()
