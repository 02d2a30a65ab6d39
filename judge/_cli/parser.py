"""Builds Typer's parser from the tables, for help, completion and every complaint about usage."""

from collections.abc import Callable
from inspect import Parameter, Signature
from itertools import groupby
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from judge import __version__
from judge._api.flags import Flag, Given, flags_of
from judge._cli import shared
from judge._cli.commands import COMMANDS, Argument

_ABOUT = "Banrye judges contest programs, and finds the smallest input on which one fails."
_ABOUT_COLLECTIONS = (
    "Add problems by the thousand, from a folder or a git URL.\n\n"
    "Example: judge collection add https://github.com/testcase-ac/testcase-ac"
)


def _complete_problem(incomplete: str) -> list[str]:
    """Lists the bundled problems' names that a shell could complete a word to."""
    from judge._formats.catalog import bundled_problems

    names = (name for problem in bundled_problems() for name in (problem.id, *problem.aliases))
    return [name for name in names if name.startswith(incomplete)]


def _print_version(wanted: bool) -> None:
    """Handles --version."""
    if wanted:
        shared.out().write(f"banrye {__version__}")
        raise typer.Exit


def _parameter(name: str, kind: Any, many: bool, info: Any, required: bool = False) -> Parameter:
    """Makes a parameter as Typer expects to find it in a function's signature."""
    annotation: Any = Annotated[list[kind] if many else kind, info]
    default = Parameter.empty if required else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _argument(argument: Argument) -> Parameter:
    """Declares a positional argument."""
    info = typer.Argument(
        metavar=argument.metavar,
        help=argument.help,
        show_default=False,
        autocompletion=_complete_problem if argument.is_problem else None,
    )
    return _parameter(argument.name, argument.kind, argument.many, info, argument.required)


def _option(flag: Flag) -> Parameter:
    """Declares an option, whose help says its default in its own words."""
    reader = flag.reader

    def check(value: Any) -> Any:
        if value is not None and reader.allows and not reader.allows(value):
            raise typer.BadParameter(reader.complaint)
        return value

    info = typer.Option(
        *flag.spellings,
        metavar=reader.metavar,
        help=flag.help,
        show_default=False,
        min=reader.low,
        max=reader.high,
        callback=check if reader.allows else None,
    )
    return _parameter(flag.name, reader.kind, flag.many, info)


def _receiver(
    command: str, others: list[Parameter], read: list[tuple[str, Given]]
) -> Callable[..., None]:
    """Makes a function with a command's flags as its signature, which notes what it is given."""

    def receive(**values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        read.append((command, given))

    parameters = [*others, *map(_option, flags_of(command).values())]
    receive.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(receive)["__signature__"] = Signature(parameters)
    return receive


class _GroupedHelp(TyperGroup):
    """The `judge` command, whose help lists the others by who needs them."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        purposes = {name.partition("/")[0]: each.purpose for name, each in COMMANDS.items()}
        for purpose, names in groupby(purposes, purposes.__getitem__):
            with formatter.section(purpose):
                formatter.write_dl(
                    [(name, self.commands[name].get_short_help_str(64)) for name in names]
                )


def make_app(read: list[tuple[str, Given]]) -> typer.Typer:
    """Makes the parser. It adds to `read` what `judge` itself is given, and then the command."""
    app = typer.Typer(
        cls=_GroupedHelp,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    version = typer.Option(
        "--version", help="Print the version.", callback=_print_version, is_eager=True
    )
    app.callback(help=_ABOUT)(
        _receiver("judge", [_parameter("version", bool, False, version)], read)
    )
    collection = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help=_ABOUT_COLLECTIONS)
    app.add_typer(collection, name="collection")
    for name, command in COMMANDS.items():
        group, _, own_name = name.rpartition("/")
        receiver = _receiver(name, list(map(_argument, command.arguments)), read)
        (collection if group else app).command(own_name, help=command.perform.__doc__)(receiver)
    return app


def read_fully(words: list[str]) -> tuple[str, Given]:
    """Reads any command line. Raises SystemExit once it has shown help or a complaint instead."""
    read: list[tuple[str, Given]] = []
    try:
        make_app(read)(words, prog_name="judge")
    except SystemExit as ending:  # Typer ends so even when all is well
        if ending.code or len(read) < 2:
            raise
    (_, before_command), (command, given) = read
    return command, before_command | given
