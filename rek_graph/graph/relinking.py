"""Moving everything that has a place on a page to another image of it."""

from collections.abc import Mapping, Sequence

from rek_graph.align.corrections import subject
from rek_graph.graph.decisions import read_decisions
from rek_graph.graph.engine import Transaction
from rek_graph.graph.pages import line_id, move_pages
from rek_graph.htr.geometry import Move, format_points, parse_points
from rek_graph.htr.matching import Match
from rek_graph.model.decision import Topic
from rek_graph.model.page import Page

_EXTENDED = ("extended_polygon", "extended_baseline")


def relink_pages(transaction: Transaction, witness: str, pages: Sequence[Page], matches: Mapping[str, Match]) -> None:
    """Give each transcription the image that its page was matched to, and move its coordinates there."""
    moves, moved = {}, []
    for page in pages:
        if scan := matches[page.name].scan:
            move = moves[page.name, page.engine] = Move((page.width, page.height), scan.size, matches[page.name].frame)
            moved.append(move.page(page)._replace(image=scan.path, fingerprint=scan.fingerprint))
    _move_extensions(transaction, witness, moves)
    _move_decisions(transaction, witness, pages, moved)
    move_pages(transaction, witness, moved)


def _move_extensions(transaction: Transaction, witness: str, moves: Mapping[tuple[str, str], Move]) -> None:
    rows = [
        {"id": line_id(witness, page, engine, name)}
        | {
            field: format_points(moves[page, engine].points(parse_points(points)))
            for field, points in zip(_EXTENDED, extended, strict=True)
        }
        for page, engine, name, *extended in transaction.select(
            "Line", ["page", "engine", "name", *_EXTENDED], witness=witness
        )
        if any(extended) and (page, engine) in moves
    ]
    transaction.update("Line", rows)


def _move_decisions(transaction: Transaction, witness: str, before: Sequence[Page], after: Sequence[Page]) -> None:
    """A decision knows its line by the baseline, once another model has read the line."""
    baselines = {
        (subject(old.name, was.id), format_points(was.baseline)): format_points(now.baseline)
        for old, new in zip(before, after, strict=True)
        for was, now in zip(old.lines, new.lines, strict=True)
    }
    decisions = read_decisions(transaction, topic=Topic.LINE.value, scope=witness)
    transaction.update(
        "Decision",
        ({"id": str(one.id), "at": at} for one in decisions if (at := baselines.get((one.subject, one.at)))),
    )
