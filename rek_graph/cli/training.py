"""Commands that run Kraken on page images."""

from pathlib import Path
from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, EngineOption, Format, FormatOption, WitnessOption, database
from rek_graph.cli.output import print_table, say
from rek_graph.model.table import Table
from rek_graph.recognition.schedule import Schedule

_DEFAULT = Schedule()


@app.command()
def transcribe(
    images: Annotated[
        list[str], typer.Argument(metavar="IMAGES...", help="Images, folders of them, PDFs or IIIF manifests.")
    ],
    witness: WitnessOption,
    model: Annotated[
        Path | None, typer.Option(metavar="M", help="A Kraken recognition model. Default: the one that comes with rek.")
    ] = None,
    segmentation: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="ALTO or PAGE that already has the pages' lines.")
    ] = None,
    segmenter: Annotated[
        Path | None, typer.Option(metavar="M", help="Find all lines with this Kraken model; `kraken` is Kraken's own.")
    ] = None,
    resegment: Annotated[bool, typer.Option("--resegment", help="Find the lines anew on every page.")] = False,
    lines_only: Annotated[
        bool, typer.Option("--lines-only", help="Only find the lines. A page that has text is refused.")
    ] = False,
    scans: Annotated[Path, typer.Option(metavar="DIR", help="Where the pages of PDFs and manifests go.")] = Path(
        "scans"
    ),
    engine: Annotated[str | None, typer.Option(help="A name for this transcription. Default: htr.")] = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Find and read the lines of page images with Kraken, and load them."""
    with database(db, may_be_new=True) as graph:
        done = api.training.transcribe(
            graph,
            images,
            witness,
            model,
            engine,
            segmentation=segmentation or (),
            segmenter=segmenter,
            resegment=resegment,
            lines_only=lines_only,
            scans=scans,
        )
    print_table(Table(done._fields, [done]), form)


@app.command()
def train(
    witnesses: Annotated[list[str], typer.Argument(metavar="WITNESS...", help="The sigla of one or more witnesses.")],
    model: Annotated[
        Path | None, typer.Option(metavar="M", help="The Kraken model to start from. Default: rek's own.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new folder for the models. Default: models/W-1, W-2 and so on."),
    ] = None,
    truth: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="ALTO or PAGE by a person, to judge the models by.")
    ] = None,
    font: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Fonts to render. Default: the installed book hands.")
    ] = None,
    rounds: Annotated[int, typer.Option(help="The most rounds; they stop when they gain no more.")] = _DEFAULT.rounds,
    steps: Annotated[int, typer.Option(help="Batches of 16 lines in each round.")] = _DEFAULT.steps,
    font_steps: Annotated[int, typer.Option(help="Batches of rendered lines to begin with.")] = _DEFAULT.font_steps,
    engine: EngineOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Train a Kraken model on a witness's pages, with no line typed by hand.

    For each round, the report counts the lines that it `trained` on, those `accepted` from its reading, and the
    `misfits`, whose accepted text does not fit their image. `cer` is its error rate on the `held_out` lines, and `best`
    marks the lowest.
    """
    schedule = Schedule(rounds, steps, font_steps)
    with database(db) as graph:
        done = api.training.train(
            graph, witnesses, model, engine, out=out, truth=truth or (), fonts=font or (), schedule=schedule
        )
    rows = [(*report, report == done.best) for report in done.rounds]
    print_table(Table((*done.best._fields, "best"), rows), form)
    if done.best.cer is None:
        say("no held-out line has a text, so the best model is the one that had most lines accepted")
    elif done.automatic:
        say(f"the text of the held-out pages ({', '.join(done.held_out)}) is itself automatic: it comes from alignment")
        say("so the CER compares rounds; for a figure to publish, give pages that a person transcribed with --truth")
    say(f"the best model is {done.model}; its reading is stored and aligned as the engine {done.engine}")
