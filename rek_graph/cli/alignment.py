"""Commands that align pages to the text: to make ground truth, to audit the apparatus, or to identify them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, EngineOption, Format, FormatOption, PathsArgument, WitnessArgument, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.positions import token_id, verse_id
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.pages.align.lines import Identification

COLUMNS = ("page", "line", "status", "verse", "htr", "aligned", "truth")


@app.command()
def align(
    witness: WitnessArgument,
    engine: EngineOption = None,
    passage: Annotated[
        list[str] | None, typer.Option(help="Look for the pages only here, such as `Ps 18`. May be repeated.")
    ] = None,
    reasons: Annotated[bool, typer.Option("--reasons", help="Add a column: why a line is not accepted.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Align a witness's pages to its text, and list every line.

    `status` is `accepted`, `review`, or `unplaced` if the line matches no passage, and `verse` is where it begins.
    `htr` is the line as it was read, and `aligned` the witness's words for it, or the reference text's where those are
    unknown. `best` is its likeliest text as written, in consonants and split at maqaf; `truth` is the same if the line
    is accepted.

    A warning names pages that are in no loaded book, or whose lines are in visual order.
    """
    with database(db) as graph:
        lines = api.alignment.align(graph, witness, engine, passage or ())
    verse = cache(lambda at: verse_id(at) if at else "")
    columns = (*COLUMNS, *["reason"] * reasons, "best")
    rows = (
        (x.page, x.line, str(x.status), verse(x.verse), x.htr, x.aligned, x.truth, *[x.reason] * reasons, x.best)
        for x in lines
    )
    print_table(Table(columns, rows), form)
    counts = Counter(str(line.status) for line in lines)
    say(f"{counts['accepted']:,} lines accepted, {counts['review']:,} for review, {counts['unplaced']:,} unplaced")


@app.command()
def audit(
    witness: WitnessArgument,
    engine: EngineOption = None,
    least: Annotated[float, typer.Option(min=0, max=1, help="List differences that are at least so probable.")] = 0.5,
    summary: Annotated[bool, typer.Option("--summary", help="Print only the collation's reliability.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """List the variants that Kennicott missed on a witness's pages, and his readings that they contradict.

    `kind` is `missed` if the witness was collated and is not cited, `contradicted` if it is cited for what the page
    seems not to have, and `uncollated` if the apparatus does not know the word. `read` is the likeliest form on the
    page, and `witnesses` counts the others that have it. A line that you decided has probability 1.

    In the summary, `precision` is `confirmed` over itself plus `contradicted`, and `recall` over itself plus `missed`.
    They count words, leave out those that are `unclear`, and are estimates until the lines in review are decided.
    """
    with database(db) as graph:
        findings, found = api.alignment.audit(graph, witness, engine, least)
    if summary:
        rates = (None if rate is None else round(rate, 3) for rate in (found.precision, found.recall))
        print_table(Table((*found._fields, "precision", "recall"), [(*found, *rates)]), form)
        return
    columns = ("page", "line", "token", "kind", "expected", "read", "probability", "witnesses")
    print_table(Table(columns, ((*x[:2], token_id(x.position), str(x.kind), *x[4:]) for x in findings)), form)
    if not found.words:
        say("No apparatus has collated the witness on these lines, so none of its variants counts as missed.")
        return
    say(
        f"in {found.words:,} collated words: {found.confirmed:,} readings confirmed, "
        f"{found.contradicted:,} contradicted, {found.unclear:,} unclear; {found.missed:,} variants missed"
    )


@app.command()
def identify(
    paths: PathsArgument,
    each: Annotated[bool, typer.Option("--each", help="Judge each page alone, not all as one manuscript.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many witnesses to list. A tie for first is never cut.")] = 5,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Name the passage on unlabelled pages, and rank the witnesses that they agree with.

    It reads HTR files and stores nothing. `agrees` and `differs` count places of variation, and `probability` leaves
    room for a manuscript that nobody collated. A witness that is seldom cited can rank high on few places.

    The `verdict`, at rank 1, is `identified` if the first is more likely than not, 20 times as likely as the second,
    and preferred to each other witness in two places. Otherwise it is `tie`, `too thin`, or `no witness fits` if an
    unknown manuscript is 20 times likelier. Nothing is ranked with `no witness is known here`, `the passage stands in
    several places` or `no passage found`.
    """
    with database(db) as graph:
        results = api.identification.identify(graph, paths, each=each)
    columns = ("pages", "passage", "verdict", "rank", "witness", "probability", "agrees", "differs")
    print_table(Table(columns, (row for result in results for row in _ranking(result, limit))), form)


def _ranking(result: "Identification", limit: int) -> Iterator[tuple[object, ...]]:
    pages = ", ".join(result.pages) if len(result.pages) < 3 else f"{result.pages[0]} … {result.pages[-1]}"
    passage = ", ".join("-".join(dict.fromkeys(map(verse_id, ends))) for ends in result.passages)
    listed: list[tuple[object, ...]] = [
        one for number, one in enumerate(result.candidates) if number < limit or one.rank == 1
    ]
    for candidate in listed or [(None,) * 5]:
        yield pages, passage, str(result.verdict) if candidate[0] in (1, None) else "", *candidate
