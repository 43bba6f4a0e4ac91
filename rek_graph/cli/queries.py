"""Commands that ask the graph questions, and search the witnesses' texts."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, ForceOption, Format, FormatOption, PassageArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.cli.selection import OF_VARIANTS, selecting
from rek_graph.errors import RekError
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection
    from rek_graph.study.questions.question import Question

BAR_WIDTH = 20

MOST_SIGLA = 12


@app.command(context_settings={"ignore_unknown_options": True})
def query(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A named query, or a .cypher file.")] = None,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PARAMETER]...", help="Values in their order, or as --name VALUE, or --no-name."),
    ] = None,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save a distribution's chart, as .svg, .pdf or .png.")
    ] = None,
    describe: Annotated[bool, typer.Option("--describe", help="Explain the query and its parameters.")] = False,
    browser: Annotated[bool, typer.Option("--browser", help="Print the query to paste into Neo4j Browser.")] = False,
    force: ForceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Run a named query or a .cypher file, or list the named queries."""
    if name is None:
        rows = [(asked.name, usage_of(asked), asked.summary) for asked in api.queries.named()]
        print_table(Table(("query", "parameters", "description"), rows), form)
        return
    is_file = name.lower().endswith(".cypher") or Path(name).name != name
    asked = api.queries.read(name) if is_file else api.queries.find(name)
    if describe:
        _describe(asked, form)
    elif browser:
        sys.stdout.write(_for_browser(asked, _parameters(asked, words or []), db))
    else:
        with database(db) as graph:
            answer = api.queries.run(graph, asked, given := _parameters(asked, words or []))
            if not answer.rows:
                say(api.queries.why_empty(graph, asked, given))
        if chart:
            api.queries.save_chart(asked, answer, chart, force=force, parameters=given)
        print_table(_with_bars(asked, answer) if form is Format.TABLE else answer, form)


@app.command()
def cypher(
    text: Annotated[str, typer.Argument(help="One statement, or - to read it from standard input.")],
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Run Cypher that only reads, with the rows that Neo4j gives."""
    text = sys.stdin.read().removeprefix("\ufeff") if text == "-" else text
    with database(db) as graph:
        answer = api.queries.cypher(graph, text)
        if not answer.rows:
            say(api.queries.why_no_rows(graph, text))
    print_table(answer, form)


def usage_of(asked: "Question") -> str:
    """The names of a query's parameters, with the optional ones in brackets."""
    usage = [name if wanted.default is None else f"[{name}]" for name, wanted in asked.own.items()]
    return " ".join([*usage, "[selection]"] if asked.undeclared else usage)


def _for_browser(asked: "Question", given: dict[str, str], db: str | None) -> str:
    from rek_graph.study.questions.resolving import needs_graph

    if not needs_graph(asked, asked.values(given)):
        return api.queries.browser_text(asked, given)
    with database(db) as graph:
        return api.queries.browser_text(asked, given, graph)


def _describe(asked: "Question", form: Format) -> None:
    say(f"{asked.summary} {asked.description}")
    rows = [
        (name, "|".join(choices) or kind, "(required)" if default is None else default, description)
        for name, kind, default, description, choices, _ in asked.parameters
    ]
    print_table(Table(("parameter", "type", "default", "description"), rows), form)


def _parameters(asked: "Question", words: list[str]) -> dict[str, str]:
    """Reads `--name VALUE`, `name=VALUE`, `--flag` and `--no-flag`. Bare values go to the other parameters in order."""
    from rek_graph.edition.selection import are_sigla

    types = {wanted.name: wanted.type for wanted in asked.parameters}
    given: dict[str, str] = {}
    bare, rest = [], list(words)
    while rest:
        word = rest.pop(0)
        name, equals, value = word.removeprefix("--").partition("=")
        name = name.replace("-", "_")
        if not word.startswith("--") and not (equals and name.isidentifier()):
            bare.append(word)
            continue
        if not equals:
            name, value = _option(name, types, rest)
        if name in given:
            raise RekError(f"{name} is given twice")
        given[name] = value
    in_order = (name for name in types if name in asked.own or name == "hand")
    unfilled = [name for name in in_order if name not in given and types[name] != "flag"]
    while unfilled and types[unfilled[0]] == "witnesses" and bare[1:] and are_sigla(bare[1]):
        bare[:2] = [",".join(bare[:2])]
    if len(bare) > len(unfilled):
        raise RekError(f"{bare[len(unfilled)]!r} is one value too many; {asked.name} takes {usage_of(asked) or 'none'}")
    return given | dict(zip(unfilled, bare, strict=False))


def _option(name: str, types: dict[str, str], rest: list[str]) -> tuple[str, str]:
    if types.get(name) == "flag":
        return name, rest.pop(0) if rest and rest[0].lower() in ("true", "false") else "true"
    if types.get(name.removeprefix("no_")) == "flag":
        return name.removeprefix("no_"), "false"
    if name in types and (not rest or rest[0].startswith("--")):
        raise RekError(f"--{name} needs a value")
    return name, rest.pop(0) if rest else ""


def _with_bars(asked: "Question", answer: Table) -> Table:
    from rek_graph.study.questions.charts import bars

    if asked.chart is None:
        return answer
    values = [bar.value for bar in bars(asked.chart, answer)]
    longest = max((value for value in values if value and 0 < value < float("inf")), default=1)

    def drawn(value: float | None) -> str:
        if value is None:
            return "?"
        full, eighths = divmod(round(8 * BAR_WIDTH * value / longest) if 0 < value <= longest else 0, 8)
        return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()

    return Table([*answer.columns, ""], [[*row, drawn(value)] for row, value in zip(answer.rows, values, strict=True)])


@app.command()
@selecting(*OF_VARIANTS)
def search(
    selection: "Selection",
    words: Annotated[
        str, typer.Argument(help="A word, or a phrase in quotes. * is any letters, ? is one, and [אה] one of those.")
    ],
    passage: PassageArgument = None,
    any_spelling: Annotated[
        bool, typer.Option("--any-spelling", help="Ignore waw and yod inside words, which may find other words too.")
    ] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Find words in all the witnesses' texts, and say who has them where.

    It finds whole words that follow one another within a verse, and a lone * is any one word. Points, accents, case,
    final shapes and a closing apostrophe never count. With --source, the witnesses' texts remain what all sources make
    them.

    `verse` and `word` give the place, `found` the words as written, and `reference` whether the reference text has
    them. The `witnesses` have them, by citation or by silence; the `doubtful` seem to; and those under `otherwise` do
    not. Any other is unknown there.
    """
    with database(db) as graph:
        hits = api.search.find(graph, words, passage, any_spelling=any_spelling, selection=selection)
    listed: Callable[[Sequence[str]], object] = list if form is Format.JSON else " ".join
    if hits or form is not Format.TABLE:
        rows = [(*hit[:4], *map(_shortened if form is Format.TABLE else listed, hit[4:])) for hit in hits]
        print_table(Table(api.search.Hit._fields, rows), form)
    verses = len({hit.verse for hit in hits})
    if not hits:
        hint = "" if any_spelling else " and --any-spelling the vowel letters"
        who = "a chosen witness" if selection.narrows else "a witness"
        say(f"Neither the reference text nor {who} has that. Words must fit whole: * frees their ends{hint}.")
    elif form is Format.TABLE:
        say(f"Found in {verses:,} verse{'s' * (verses != 1)}. --format tsv names every witness.")


def _shortened(sigla: Sequence[str]) -> str:
    return " ".join(sigla) if len(sigla) <= MOST_SIGLA else f"{len(sigla)} witnesses"
