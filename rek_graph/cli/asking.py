"""Going through the review queue in the terminal."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import typer

from rek_graph import api
from rek_graph.cli.output import isolated, say
from rek_graph.errors import AlreadyDecidedError, RekError

if TYPE_CHECKING:
    from rek_graph.edition.review.items import Item
    from rek_graph.edition.review.topics import Outcome
    from rek_graph.store.graph import Graph

_ACTIONS = {"a": "accept", "n": "anchor", "c": "correct", "r": "reject", "u": "undo"}
_KEYS = {"outdated": "u", "clash": "u", "reference": "ac", "line": "acr"}


def ask_through(graph: "Graph", author: str | None, engine: str | None, queue: Callable[[], Sequence["Item"]]) -> None:
    """Ask about each item until none is left or the person stops."""
    passed: set[str] = set()
    # One decision can settle or renumber other items, so the queue is read again each time.
    while items := [item for item in queue() if item.id not in passed]:
        _show(graph, items[0], len(items))
        if not _answer(graph, items[0], author, engine):
            return
        passed.add(items[0].id)
    say("Nothing more needs a person.")


def say_what_is_open(outcomes: Sequence["Outcome"]) -> None:
    """Warn of decided items that are still not applied."""
    for _, item, why, _ in outcomes:
        if why:
            say(f"{item} is still not applied: {why}")


def _show(graph: "Graph", item: "Item", left: int) -> None:
    print(isolated(f"{item.id}  {item.kind}  {item.source}  ({left:,} left)").join("\n\n"), end="")
    if item.kind not in ("line", "outdated", "clash"):
        words = api.review.words_for(graph, item.id)
        print(isolated("  " + "  ".join(f"{number}:{word}" for number, word in enumerate(words, 1))))
    for label, text in (("text", item.text), ("why", item.message), ("suggestion", item.suggestion)):
        if text:
            print(isolated(f"  {label}: {text}"))


def _answer(graph: "Graph", item: "Item", author: str | None, engine: str | None) -> bool:
    """Ask until an answer is stored or skipped. False means that the person has stopped."""
    keys = "" if item.id.startswith("answer-") else _KEYS.get(item.kind, "ancr")  # it is settled by annotating
    actions = {key: _ACTIONS[key] for key in keys} | {"s": "skip", "q": "quit"}
    question = ", ".join(f"{key} {action}" for key, action in actions.items())
    while True:
        answer = typer.prompt(question, default="s").strip().lower()
        action, value = actions.get(answer, answer), ""
        if action in ("skip", "quit"):
            return action == "skip"
        if action == "anchor":
            value = typer.prompt("the lemma's word numbers, such as 3 or 3-5")
        elif action == "correct":
            value = typer.prompt("the right text, in reading order", default=item.suggestion or None)
        try:
            shown: dict[str, Any] = {"text": item.text, "seen": item.seen, "suggestion": item.suggestion}
            made = api.review.decide(graph, item.id, action, value, author=author, engine=engine, **shown)
        except AlreadyDecidedError as error:
            say(f"Not saved: {error}")
            return True
        except RekError as error:
            say(f"error: {error}")
        else:
            say(
                f"Decision {made.id} is undone."
                if made.undone
                else f"Saved; `rek review undo {made.id}` takes it back."
            )
            say_what_is_open(api.review.outcomes(graph, [made.id]))
            return True
