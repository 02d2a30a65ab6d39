"""Groups of options that several commands share, each declared once."""

import inspect
import math
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from judge._cli import shared
from judge._cli.shared import option
from judge._jury.checkers.flags import MODES
from judge._report.outputs import FILE_REPORTS

if TYPE_CHECKING:
    from judge._commands.overrides import Overrides
    from judge._judging.settings import Options
    from judge._pool.choose import Workers


def option_groups(
    **groups: Callable[..., Any],
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the options of other functions, which Typer cannot do by itself.

    Each keyword names a parameter of the command. That parameter is replaced by those of the
    function, and receives what the function makes of their values.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        members = {name: inspect.signature(group).parameters for name, group in groups.items()}

        @wraps(command)
        def with_groups(**values: Any) -> None:
            for name, group in groups.items():
                values[name] = group(**{each: values.pop(each) for each in members[name]})
            command(**values)

        parameters = [
            member.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for member in (members[name].values() if name in members else [own])
        ]
        with_groups.__annotations__ = {each.name: each.annotation for each in parameters}
        vars(with_groups)["__signature__"] = inspect.Signature(parameters)
        return with_groups

    return decorate


def program_options(
    time_limit: Annotated[
        float | None,
        option(
            "--time-limit",
            metavar="SECONDS",
            callback=shared.positive,
            help="Final: no allowance is added.",
        ),
    ] = None,
    memory_limit: Annotated[
        int | None,
        option(
            "--memory-limit", metavar="MB", min=1, max=1 << 20, help="Final: no allowance is added."
        ),
    ] = None,
    language: Annotated[
        str | None,
        option("--language", metavar="NAME", help="Such as pypy; by extension otherwise."),
    ] = None,
    strict: Annotated[
        bool, option("--strict", help="Adapt nothing, and judge as the site would.")
    ] = False,
    sanitize: Annotated[
        bool, option("--sanitize", help="Build C and C++ with AddressSanitizer and UBSan.")
    ] = False,
    include: Annotated[
        list[Path] | None,
        option("--include", "-I", metavar="DIR", help="Look here for C and C++ headers too."),
    ] = None,
    define: Annotated[
        list[str] | None,
        option("--define", "-D", metavar="NAME[=VALUE]", help="Define a macro for C and C++."),
    ] = None,
    no_shrink: Annotated[
        bool, option("--no-shrink", help="Report a failure as found, with no diagnosis.")
    ] = False,
    fix: Annotated[
        bool, option("--fix", help="Look for the faulty line and a tested fix, as judge fix does.")
    ] = False,
    save: Annotated[
        Path | None,
        option(
            "--save", metavar="DIR", help="Where to save counterexamples; the cache by default."
        ),
    ] = None,
    cold: Annotated[
        bool, option("--cold", help="Start Python and Java afresh for every input.")
    ] = False,
    require_sandbox: Annotated[
        bool, option("--require-sandbox", help="Refuse to run unless fully confined.")
    ] = False,
    trust: shared.TrustFlag = False,
) -> "Options":
    """Declares the options for how programs are built, limited and explained."""
    values = dict(locals())  # each is the field of the same name
    from judge._judging.settings import Options

    return Options(**values)


def _comparison(name: str | None) -> str | None:
    """Refuses an unknown value of --compare."""
    if name is not None and name not in MODES:
        raise typer.BadParameter(f"choose from {', '.join(MODES)}")
    return name


Compare = Annotated[
    str | None,
    option(
        "--compare",
        metavar="MODE",
        callback=_comparison,
        help="tokens: words, in any case. lines: layout too. baekjoon: its rule. exact: bytes.",
    ),
]


def _tolerance(value: float | None) -> float | None:
    """Refuses a tolerance that is negative or not finite."""
    if value is not None and not 0 <= value < math.inf:
        raise typer.BadParameter("must be a number that is not negative")
    return value


def problem_options(
    site: Annotated[
        str | None,
        option(
            "--site",
            metavar="NAME",
            help="Judge as baekjoon, swea, codeforces or atcoder does.",
        ),
    ] = None,
    compare: Compare = None,
    tolerance: Annotated[
        float | None,
        option(
            "--tolerance",
            metavar="E",
            callback=_tolerance,
            help="Numbers may differ by this much, absolutely or relatively.",
        ),
    ] = None,
    checker: Annotated[
        Path | None,
        option("--checker", metavar="FILE", help="Judge outputs by: FILE INPUT OUTPUT ANSWER."),
    ] = None,
    validator: Annotated[
        Path | None,
        option("--validator", metavar="FILE", help="A program that exits with 0 on valid input."),
    ] = None,
) -> "Overrides":
    """Declares the options that change a problem's rules."""
    values = dict(locals())  # each is the field of the same name
    from judge._commands.overrides import Overrides

    return Overrides(**values)


def worker_options(
    jobs: shared.Jobs = None,
    cluster: Annotated[
        str | None,
        option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
    ] = None,
) -> "Workers":
    """Declares the options for where the work is done."""
    from judge._pool.choose import Workers

    return Workers(jobs, cluster)


def report_options(**paths: Path | None) -> dict[str, Path]:
    """Declares an option for each kind of report file, and keeps those that were given."""
    return {kind: path for kind, path in paths.items() if path}


vars(report_options)["__signature__"] = inspect.Signature(
    [
        inspect.Parameter(
            kind,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                Path | None, option(f"--{kind}", metavar="FILE", help=report.help)
            ],
        )
        for kind, report in FILE_REPORTS.items()
    ]
)
