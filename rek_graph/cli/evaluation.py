"""The command that scores transcriptions."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import (
    DbOption,
    ForceOption,
    Format,
    FormatOption,
    IgnoreCaseOption,
    IgnoreDiacriticsOption,
    IgnorePunctuationOption,
    database,
)
from rek_graph.cli.output import print_table, say
from rek_graph.errors import RekError
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.pages.evaluate.rates import Errors
    from rek_graph.pages.evaluate.scores import Evaluation

_SHOWN_CONFUSIONS = 10


@app.command()
def evaluate(
    truth: Annotated[
        str,
        typer.Argument(
            metavar="TRUTH", help="A file, folder or zip. With --witness also an engine, `accepted` or `corrected`."
        ),
    ],
    htr: Annotated[
        list[str] | None,
        typer.Argument(metavar="HTR...", help="A file, folder or zip for each engine. With --witness also its name."),
    ] = None,
    witness: Annotated[str | None, typer.Option(metavar="W", help="Score this witness's loaded engines.")] = None,
    ignore_diacritics: IgnoreDiacriticsOption = False,
    ignore_case: IgnoreCaseOption = False,
    ignore_punctuation: IgnorePunctuationOption = False,
    longer: Annotated[
        bool, typer.Option("--longer", help="Divide by each line's longer text, so no rate exceeds 1.")
    ] = False,
    graphemes: Annotated[bool, typer.Option("--graphemes", help="Count a letter with its marks as one.")] = False,
    whole_page: Annotated[
        bool, typer.Option("--whole-page", help="Compare pages as running text, so that reading order counts.")
    ] = False,
    vote: Annotated[bool, typer.Option("--vote", help="Also score the engines' merged lines.")] = False,
    confusions: Annotated[bool, typer.Option("--confusions", help="List all confusions, not the rates.")] = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write one HTML file, with each engine's best, worst and a random page."),
    ] = None,
    force: ForceOption = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Give the character and word error rates of any number of transcriptions.

    `cer` and `wer` are `character_errors` over `characters` and `word_errors` over `words`, as fractions in TSV, CSV
    and JSON. `outside` counts the lines that lie where the truth has none. `(all)` is the total, and `(vote)` the
    merged transcription.
    """
    leniency = api.evaluation.Leniency(ignore_diacritics, ignore_case, ignore_punctuation)
    method = api.evaluation.Method(leniency, longer, graphemes, whole_page)
    if witness is not None:
        with database(db) as graph:
            evaluation = api.evaluation.evaluate_witness(graph, witness, truth, htr or (), method, vote=vote)
    elif htr:
        evaluation = api.evaluation.evaluate_files(truth, htr, method, vote=vote)
    else:
        raise RekError("name a transcription after the truth, or a loaded witness with --witness")
    if report:
        api.evaluation.write_report(evaluation, report, force=force)
    if not confusions:
        columns = ("engine", "page", "cer", "wer", "characters", "character_errors", "words", "word_errors", "outside")
        print_table(Table(columns, _rates(evaluation, form)), form)
    if confusions or (form is Format.TABLE and any(score.confusions for score in evaluation.engines)):
        print(end="" if confusions else "\n")
        rows = _confusions(evaluation, form, None if confusions else _SHOWN_CONFUSIONS)
        print_table(Table(("engine", "truth", "htr", "times"), rows), form)
    if any(page.outside for score in evaluation.engines for page in score.pages):
        say("Lines outside the truth's lines are not scored; --whole-page counts them as errors.")


def _rates(evaluation: "Evaluation", form: Format) -> Iterator[tuple[object, ...]]:
    from rek_graph.pages.evaluate.rates import percent

    def row(engine: str, page: str, characters: "Errors", words: "Errors", outside: int) -> tuple[object, ...]:
        rates = (percent(errors).rjust(7) if form is Format.TABLE else errors.rate for errors in (characters, words))
        return engine, page, *rates, characters.length, characters.edits, words.length, words.edits, outside

    for score in evaluation.engines:
        yield from (row(score.engine, page.page, page.characters, page.words, page.outside) for page in score.pages)
    for score in evaluation.engines:
        yield row(score.engine, "(all)", score.characters, score.words, sum(page.outside for page in score.pages))


def _confusions(evaluation: "Evaluation", form: Format, most: int | None) -> Iterator[tuple[object, ...]]:
    from rek_graph.pages.evaluate.rates import visible

    shown = visible if form is Format.TABLE else str
    for score in evaluation.engines:
        yield from ((score.engine, shown(truth), shown(htr), times) for truth, htr, times in score.confusions[:most])
