"""Moving everything that has a place on a page to another image of it."""

from collections.abc import Collection, Mapping, Sequence

from rek_graph.edition.review.decisions import Topic
from rek_graph.edition.review.storage import read_decisions
from rek_graph.pages.align.corrections import subject
from rek_graph.pages.align.objections import Objection
from rek_graph.pages.align.storage import read_alignment
from rek_graph.pages.boxes import storage as boxes
from rek_graph.pages.boxes.letters import LineBoxes
from rek_graph.pages.geometry import Box, Move, format_points, stored_points
from rek_graph.pages.images.matching import Match
from rek_graph.pages.page import Page
from rek_graph.pages.storage import line_id, move_pages
from rek_graph.store.graph import Reader, Transaction

_EXTENDED = ("extended_polygon", "extended_baseline")


def relink_pages(transaction: Transaction, witness: str, pages: Sequence[Page], matches: Mapping[str, Match]) -> None:
    """Give each transcription the image that its page was matched to, and move its coordinates there."""
    moves, moved = {}, []
    for page in pages:
        if scan := matches[page.name].scan:
            move = moves[page.name, page.engine] = Move(
                (page.width, page.height), scan.size, matches[page.name].overlay
            )
            moved.append(move.page(page)._replace(image=scan.path, fingerprint=scan.fingerprint))
    names = {engine: {name for name, own in moves if own == engine} for _, engine in moves}
    boxed = {engine: _boxed(transaction, witness, engine, own) for engine, own in names.items()}
    _move_extensions(transaction, witness, moves)
    _move_decisions(transaction, witness, pages, moved)
    move_pages(transaction, witness, moved)
    for engine, lines in boxed.items():
        if lines:
            found = [_moved_boxes(line, moves[line.page, engine]) for line in lines]
            to_box = boxes.read_lines_to_box(transaction, witness, engine)
            boxes.store_boxes(transaction, witness, [page for page in to_box if page.name in names[engine]], found)


def _boxed(reader: Reader, witness: str, engine: str, pages: Collection[str]) -> list[LineBoxes]:
    """With the lines whose text did not fit their image, which a move must not turn into truth."""
    lines = read_alignment(reader, witness, engine, pages)
    waiting = {(line.page, line.line) for line in lines if line.objection is Objection.MISFIT}
    fits = reader.select("Line", ["page", "name", "fit"], witness=witness, engine=engine, page=pages)
    misfits = [LineBoxes(page, name, (), fit) for page, name, fit in fits if (page, name) in waiting]
    return [*boxes.read_boxes(reader, witness, engine, pages).values(), *misfits]


def _moved_boxes(line: LineBoxes, move: Move) -> LineBoxes:
    def moved(box: Box) -> Box:
        (left, top), (right, bottom) = move.points(((box.left, box.top), (box.right, box.bottom)))
        return Box(left, top, max(right, left + 1), max(bottom, top + 1))

    return line._replace(words=tuple(word._replace(letters=tuple(map(moved, word.letters))) for word in line.words))


def _move_extensions(transaction: Transaction, witness: str, moves: Mapping[tuple[str, str], Move]) -> None:
    rows = [
        {"id": line_id(witness, page, engine, name)}
        | {
            field: format_points(moves[page, engine].points(stored_points(points)))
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
