"""The options that choose witnesses and variants, and the command that names groups."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rek_graph import api
from rek_graph.cli.app import app
from rek_graph.cli.options import DbOption, Format, FormatOption, HandChoice, database
from rek_graph.cli.output import print_table
from rek_graph.errors import RekError
from rek_graph.model.selecting import WORDS
from rek_graph.model.table import Table

if TYPE_CHECKING:
    from rek_graph.edition.selection import Selection

Command = Callable[..., None]
OF_VARIANTS = ("spelling", "doubtful", "kinds", "min_support")


def selecting(*lacking: str) -> Callable[[Command], Command]:
    """Gives a command the selection's options, but for those `lacking`, in place of its parameter `selection`."""
    options = [_option(name) for name in WORDS if name not in lacking]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            said = {option.name: arguments.pop(option.name) for option in options}
            command(selection=api.selection.Selection(**said), **arguments)

        own = [one for one in inspect.signature(command).parameters.values() if one.name != "selection"]
        vars(run)["__signature__"] = inspect.Signature([*own, *options])
        run.__annotations__ = {one.name: one.annotation for one in (*own, *options)}
        del vars(run)["__wrapped__"]
        return run

    return decorate


def _option(name: str) -> inspect.Parameter:
    default, example, description = WORDS[name]
    flag = "--" + name.replace("_", "-")
    option = typer.Option(
        f"{flag}/--no-{name}" if default is True else flag,
        metavar=example or None,
        help=f"{description[0].upper()}{description[1:]}.",
        case_sensitive=False,
        show_default=bool(default),
        rich_help_panel="Selection",
    )
    default = HandChoice(str(default)) if name == "hand" else default
    annotation = Annotated[type(default), option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


@app.command()
@selecting("hand", *OF_VARIANTS)
def group(
    selection: "Selection",
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Such as Soncino.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Give a group other witnesses.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Forget the group.")] = False,
    form: FormatOption = Format.TABLE,
    db: DbOption = None,
) -> None:
    """Name the selected witnesses as a group, or list the groups."""
    if bool(name) != (remove or selection.narrows) or (remove and selection.narrows):
        raise RekError("give a NAME with --remove, or with witnesses: `rek group Soncino --witnesses 257,260`")
    with database(db) as graph:
        if name and remove:
            api.selection.remove_group(graph, name)
        elif name:
            api.selection.name_group(graph, name, selection, replace=replace)
        rows = [(own, len(sigla), sigla) for own, sigla in api.selection.groups(graph).items()]
    print_table(Table(("group", "number", "witnesses"), rows), form)
