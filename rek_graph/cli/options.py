"""The arguments and options that several commands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.errors import DatabaseError

if TYPE_CHECKING:
    from rek_graph.store.graph import Graph


class Format(StrEnum):
    """How a table is printed."""

    TABLE = "table"
    TSV = "tsv"
    CSV = "csv"
    JSON = "json"


class HandChoice(StrEnum):
    """Which of a manuscript's two texts is meant."""

    PRESENT = "present"
    FIRST = "first"


DbOption = Annotated[
    str | None,
    typer.Option("--db", help="A file, or a neo4j:// or bolt:// address. Default: REK_DB, or else rek.db."),
]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the table.")]
OutFolderOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Also replace files that were changed, or that hold something else.")
]
BookOption = Annotated[str | None, typer.Option("--book", help="The book, where neither a file nor its name says.")]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Displace another edition, or much of what is loaded.")]
HandOption = Annotated[
    HandChoice, typer.Option("--hand", case_sensitive=False, help="The present state or the first hand.")
]
AssumeCompleteOption = Annotated[bool, typer.Option("--assume-complete", help="Take every silence as agreement.")]
SourceOption = Annotated[
    str | None, typer.Option("--source", metavar="NAME", help="Only this source, such as Kennicott, and its sigla.")
]
EngineOption = Annotated[str | None, typer.Option("--engine", help="Which transcription of the pages.")]
WitnessOption = Annotated[str, typer.Option("--witness", metavar="W", help="A siglum, such as 18, or a name.")]
AuthorOption = Annotated[str | None, typer.Option("--author", help="Who decides. Default: your login name.")]
IgnoreCaseOption = Annotated[bool, typer.Option("--ignore-case", help="Take capitals for small letters.")]
IgnoreDiacriticsOption = Annotated[bool, typer.Option("--ignore-diacritics", help="Ignore accents and points.")]
IgnorePunctuationOption = Annotated[bool, typer.Option("--ignore-punctuation", help="Ignore punctuation.")]
WitnessArgument = Annotated[str, typer.Argument(metavar="W", help="A siglum, such as 18 or K18, or a name.")]
PassageArgument = Annotated[
    str | None, typer.Argument(metavar="[PASSAGE]", help="Such as Ruth, 'Ruth 2', 'Ruth 1:1-5' or Ruth.1.1.")
]
PathsArgument = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")]

db_before_command: ContextVar[str | None] = ContextVar("db_before_command", default=None)


@contextmanager
def database(db: str | None, *, may_be_new: bool = False) -> Iterator["Graph"]:
    """The open database, which must exist unless the command can start one."""
    with api.open_graph(db or db_before_command.get()) as graph:
        if not may_be_new and "://" not in graph.name and not os.path.exists(graph.name):
            raise DatabaseError(
                f"there is no database {graph.name}; `rek load text` starts one, and --db names another"
            )
        yield graph
