"""The prompt at which a person annotates mentions."""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import typer

from rek_graph import api
from rek_graph.cli.output import isolated, say
from rek_graph.entities.annotation import Entity, EntityType, Sentence
from rek_graph.errors import DatabaseError, RekError
from rek_graph.model.positions import verse_id

if TYPE_CHECKING:
    from rek_graph.entities.candidates import Candidate
    from rek_graph.store.graph import Graph

COMMANDS = {
    "/new": "/new TYPE NAME  create an entity and assign it",
    "/span": "/span 3-5       change the span; alone, number the words",
    "/add": "/add 3-5        add a mention to this sentence",
    "/delete": "/delete         this span is no mention",
    "/skip": "/skip           go on without answering (also an empty line)",
    "/back": "/back           return to the previous mention",
    "/help": "/help           show these commands",
    "/quit": "/quit           stop (also Ctrl-D); every answer is already saved",
}


class Sitting:
    """One person's pass through a passage."""

    def __init__(self, graph: "Graph", passage: str, annotator: str, *, again: bool, suggest: bool) -> None:
        self.graph, self.annotator, self.suggest = graph, " ".join(annotator.split()), suggest
        self.known = api.entities.candidates(graph, passage, annotator)
        self.queue = [candidate for candidate in self.known if again or not candidate.answered]
        self.entities = api.entities.choices(graph, self.annotator)
        self.at = self.saved = 0
        self.words: tuple[int, ...] = ()

    def run(self) -> None:
        """Ask until the passage or the input ends."""
        if not self.queue:
            say(f"{self.annotator} has answered everything here; --again asks once more")
            return
        say(f"Annotating as {self.annotator}. Type an entity's id or name; Tab completes, and /help lists commands.")
        ask = self._prompt() if sys.stdin.isatty() else lambda _: input()
        self._move(0)
        try:
            while self.at < len(self.queue):
                self._try(ask(self.queue[self.at].offered.entity.id if self.suggest else ""))
        except (EOFError, KeyboardInterrupt):
            pass
        finally:
            left = sum(not candidate.answered for candidate in self.queue)
            say(f"answers saved as {self.annotator}: {self.saved}; left to answer: {left}")

    def _try(self, line: str) -> None:
        try:
            self._obey(line.strip())
        except RekError as error:
            # Answers from a pipe would all slip by one mention after a line that is not taken.
            if isinstance(error, DatabaseError) or not sys.stdin.isatty():
                raise
            say(str(error))

    def _obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        actions: dict[str, Callable[[], object]] = {
            "/new": lambda: self._answer(api.entities.new_entity(*rest.strip().partition(" ")[::2])),
            "/span": lambda: self._change_span(rest),
            "/add": lambda: self._add(rest),
            "/delete": lambda: self._answer(None),
            "/skip": lambda: self._move(self.at + 1),
            "/back": lambda: self._move(max(self.at - 1, 0)),
            "/help": lambda: print("\n".join(COMMANDS.values()), f"Types: {', '.join(EntityType)}", sep="\n"),
            "/quit": lambda: self._move(len(self.queue)),
        }
        if line and not line.startswith("/"):
            self._answer(api.entities.find(line, self.entities))
        elif action := actions.get(command.lower() or "/skip"):
            action()
        else:
            raise RekError(f"no command {command}; the commands are {', '.join(COMMANDS)}")

    def _answer(self, entity: Entity | None, step: int = 1) -> None:
        answered = api.entities.answer(self.graph, self.annotator, self.queue[self.at], entity, self.words)
        self.queue[self.at] = answered
        self.saved += 1
        self.entities = api.entities.choices(self.graph, self.annotator)
        print(isolated(f"saved: {answered.kept.entity.label if answered.kept else 'no mention'}"))
        self._move(self.at + step)

    def _change_span(self, typed: str) -> None:
        candidate = self.queue[self.at]
        if words := _typed_words(candidate.sentence, typed):
            self.words = words
            self._answer(candidate.kept.entity, step=0) if candidate.kept else self._show()

    def _add(self, typed: str) -> None:
        sentence = self.queue[self.at].sentence
        if words := _typed_words(sentence, typed):
            added = api.entities.new_candidate(sentence, words)
            same = [c for c in self.queue + self.known if (c.sentence, c.offered.words) == (sentence, words)]
            before = sum(candidate in same for candidate in self.queue[: self.at])
            self.queue = [candidate for candidate in self.queue if candidate not in same]
            self.queue.insert(self.at - before, same[0] if same else added)
            self._move(self.at - before)

    def _move(self, to: int) -> None:
        self.at = to
        if to < len(self.queue):
            self.words = (self.queue[to].kept or self.queue[to].offered).words
            self._show()

    def _show(self) -> None:
        candidate = self.queue[self.at]
        first, last = (candidate.sentence.words[at].id for at in (self.words[0], self.words[-1]))
        span = f"word {first}" if first == last else f"words {first}-{last}"
        place = f"{verse_id(candidate.offered.start)}, {span} ({self.at + 1} of {len(self.queue)})"
        typer.echo(f"\n{isolated(place + self._standing(candidate))}\n{_marked(candidate.sentence, self.words)}")

    def _standing(self, candidate: "Candidate") -> str:
        if candidate.answered:
            return f"  now: {candidate.kept.entity.label if candidate.kept else 'no mention'}"
        return f"  treebank: {candidate.offered.entity.label}" if self.suggest and candidate.offered.entity.id else ""

    def _prompt(self) -> Callable[[str], str]:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import CompleteEvent, Completer, Completion
        from prompt_toolkit.document import Document

        def completions(document: Document) -> list[Completion]:
            typed = document.text_before_cursor
            return [Completion(text, -len(typed), isolated(shown)) for text, shown in complete(typed, self.entities)]

        class Choices(Completer):
            def get_completions(self, document: Document, complete_event: CompleteEvent) -> list[Completion]:
                return completions(document)

        session = PromptSession[str]("> ", completer=Choices())
        return lambda default: session.prompt(default=default)


def complete(typed: str, entities: Sequence[Entity]) -> list[tuple[str, str]]:
    """What the line may become, each with how it is shown. Names that begin with what was typed come first."""
    wanted = typed.lstrip().casefold()
    if wanted.startswith("/new "):
        return [(f"/new {kind} ", kind) for kind in EntityType if kind.startswith(wanted[5:])]
    if wanted.startswith("/"):
        return [(command, text) for command, text in COMMANDS.items() if command.startswith(wanted)]
    found = (e for e in entities if wanted in e.name.casefold() or e.id.casefold().startswith(wanted))
    ranked = sorted(found, key=lambda e: (not e.plain_name.casefold().startswith(wanted), len(e.name or " " * 99), e))
    return [(entity.id, entity.label) for entity in ranked]


def _marked(sentence: Sentence, words: Sequence[int]) -> str:
    """The sentence's consonants, right to left, with the mention in brackets."""
    pieces = []
    for inside, run in groupby(range(len(sentence.words)), key=words.__contains__):
        members = list(run)
        text = sentence.wording(members)
        space = " " if not sentence.words[members[0]].start else ""
        pieces.append(space + (typer.style(f"[{text}]", bold=True, fg="cyan") if inside else text))
    return f"\u2067{''.join(pieces).strip()}\u2069"


def _typed_words(sentence: Sentence, typed: str) -> tuple[int, ...]:
    """The words that `3` or `3-5` names. Where nothing is typed there are none, and the numbers are shown."""
    if not typed.strip():
        numbered = (f"{word.id} {sentence.wording([at])}" for at, word in enumerate(sentence.words))
        print(isolated("  ".join(entry for entry in numbered if not entry.endswith(" "))))
        return ()
    index = {word.id: at for at, word in enumerate(sentence.words)}
    ends = [index.get(number, -1) for number in re.split(r"[-\s]+", typed.strip())]
    words = tuple(range(ends[0], ends[-1] + 1))
    if len(ends) > 2 or -1 in ends or not sentence.wording(words):
        raise RekError(f"give one word or the first and last, such as 3-5, from 1 to {sentence.words[-1].id}")
    return words
