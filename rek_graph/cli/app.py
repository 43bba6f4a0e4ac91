"""The command and its groups, to which each module adds its own commands."""

import re
from typing import Any

import typer
from typer.core import TyperGroup

START = ("demo", "fetch", "load", "serve")
TASKS = {
    "Read witnesses": ("reconstruct", "explain", "witnesses", "search", "collate"),
    "Decide and publish": ("review", "export"),
    "Make ground truth": ("transcribe", "align", "train", "evaluate", "boxes", "relink"),
    "Study pages": ("audit", "identify", "glyphs"),
    "Study variants": ("query", "cypher", "stemma", "group", "entities"),
    "Keep the database": ("status", "dump", "restore", "remove", "neo4j"),
}
_ORDER = (*START, "text", "apparatus", *(name for names in TASKS.values() for name in names), "htr", "tei", "truth")


class _InOrder(TyperGroup):
    """Lists commands in the order in which a user meets them, and lets their help fill the terminal's width."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if (command := super().get_command(ctx, cmd_name)) and command.help:
            command.help = re.sub(r"(?<=\S)\n(?=\S)", " ", command.help)
        return command

    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self.commands, key=lambda name: (*_ORDER, name).index(name))


class _OnOneScreen(_InOrder):
    """Describes the commands that a newcomer runs first, and only names the others, a task to a line."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write_usage("rek", "[OPTIONS] COMMAND [ARGS]...")
        formatter.write_paragraph()
        formatter.write_text(self.help)
        with formatter.section("Start with"):
            formatter.write_dl([(name, self.commands[name].help) for name in START])
        with formatter.section("Then (`rek COMMAND --help` explains each)"):
            formatter.write_dl([(task, ", ".join(names)) for task, names in TASKS.items()])
        with formatter.section("Options"):
            formatter.write_dl([(option.opts[0], getattr(option, "help", "")) for option in self.params])
        # Typer expects help to print itself, and shows nothing else when `rek` is given no command.
        typer.echo(formatter.getvalue(), nl=False)
        formatter.buffer.clear()


app = typer.Typer(cls=_OnOneScreen, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
load = typer.Typer(cls=_InOrder, no_args_is_help=True, help="Put your own texts, apparatus or HTR into the graph.")
export = typer.Typer(cls=_InOrder, no_args_is_help=True, help="Write TEI, ground truth and other files from the graph.")
app.add_typer(load, name="load")
app.add_typer(export, name="export")
