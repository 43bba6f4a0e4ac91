"""Commands for named entities and coreference."""

from typing import Annotated

import typer

from rek_graph import api
from rek_graph.cli.annotating import Sitting
from rek_graph.cli.app import app, export, load
from rek_graph.cli.options import (
    AuthorOption,
    BookOption,
    DbOption,
    ForceOption,
    Format,
    FormatOption,
    OutFolderOption,
    PassageArgument,
    PathsArgument,
    database,
)
from rek_graph.cli.output import print_table, say
from rek_graph.entities.annotation import TREEBANK, Mention
from rek_graph.model.positions import verse_id
from rek_graph.model.table import Table

MOST_LISTED = 20

entities = typer.Typer(no_args_is_help=True, help="Annotate what words refer to, and compare annotations.")
app.add_typer(entities, name="entities")

AnnotationArgument = Annotated[str, typer.Argument(help="An annotator, a loaded annotation, or a CorefUD file.")]


@load.command("entities")
def load_entities(
    paths: PathsArgument,
    annotation: Annotated[str, typer.Option(metavar="NAME", help="The annotation to load into.")] = TREEBANK,
    book: BookOption = None,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Load entities and their mentions: CorefUD, or CoNLL-U with spans and names."""
    with database(db) as graph:
        books = api.entities.load(graph, paths, annotation, book)
    to_check = [mention for loaded in books for mention in loaded.to_check]
    for mention in to_check[:MOST_LISTED]:
        say(f"{verse_id(mention.start)}: {_trouble(mention)}")
    if len(to_check) > MOST_LISTED:
        say(f"and {len(to_check) - MOST_LISTED:,} more; `rek query mentions-to-check` lists them all")
    columns = ("book", "sentences", "mentions", "entities", "mapped", "unmapped")
    print_table(Table(columns, [(*loaded[:5], loaded.mentions - loaded.mapped) for loaded in books]), form)


def _trouble(mention: Mention) -> str:
    if not mention.form:
        return f"a mention of {mention.entity.id} has no letters in the treebank"
    trouble = f"is only like {mention.extent.text}" if mention.extent.tokens else "is not in the reference text"
    return f"{mention.form}, a mention of {mention.entity.id}, {trouble}"


@entities.command()
def annotate(
    passage: Annotated[str, typer.Argument(help="Such as 'Ruth 2' or 'Ruth 1:1-5'.")],
    author: AuthorOption = None,
    again: Annotated[bool, typer.Option("--again", help="Also ask about what you have answered.")] = False,
    suggest: Annotated[bool, typer.Option("--suggest", help="Offer the treebank's entity as the answer.")] = False,
    db: DbOption = None,
) -> None:
    """Say at a prompt what each mention of a passage refers to.

    Type an entity's id or name, which Tab completes, or `/new TYPE NAME` to create one.

    The type may be its first letter, and the name may be left out.

    `/span 3-5` changes the span, `/span` numbers the words, `/add 3-5` adds a mention, and `/delete` denies one.

    An empty line or `/skip` moves on, `/back` goes back, and `/quit` or Ctrl-D stops. The next run goes on from there.

    Answers may be piped in, one a line; the first faulty one then stops the run.
    """
    import getpass

    with database(db) as graph:
        Sitting(graph, passage, author or getpass.getuser(), again=again, suggest=suggest).run()


@entities.command()
def agree(
    a: AnnotationArgument,
    b: AnnotationArgument,
    passage: PassageArgument = None,
    singletons: Annotated[bool, typer.Option(help="Count entities that are mentioned only once.")] = True,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Score annotation B against annotation A, where both have annotated.

    `spans` compares the mentions' words, and `types` their types too. Unanswered spans are left out.

    MUC, B³, CEAF-e, CEAF-m, LEA and BLANC compare their grouping, and CoNLL is the mean of the first three.

    All verses count as one document. A ratio of nothing to nothing is 0.
    """
    with database(db, may_be_new=True) as graph:
        found = api.entities.agree(graph, a, b, passage, singletons=singletons)
    say(f"verses compared: {found.verses:,}; mentions: {found.mentions[0]:,} of {a} and {found.mentions[1]:,} of {b}")
    if found.unanswered:
        say(f"spans left out because they are not answered yet: {found.unanswered:,}")
    print_table(Table(("measure", "recall", "precision", "f1"), found.scores), form)


@export.command("entities")
def export_entities(
    out: OutFolderOption,
    passage: PassageArgument = None,
    annotation: Annotated[str, typer.Option("--annotation", help="An annotator, or a loaded annotation.")] = TREEBANK,
    force: ForceOption = False,
    db: DbOption = None,
) -> None:
    """Write entities and their mentions as CorefUD."""
    with database(db) as graph:
        print(api.entities.export(graph, out, passage, annotation, force=force))
