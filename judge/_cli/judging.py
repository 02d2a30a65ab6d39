"""The commands `judge run`, `grade`, `stress` and `fix`."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from judge._api import jobs
from judge._api.flags import Given, command_line, flags_of
from judge._cli import shared
from judge._model.errors import JudgeError, UsageError
from judge._model.events import News
from judge._model.results import RunResult, StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import outputs

# A suggested `fix` either has no need of these, or would write over a report with them.
_NOT_FOR_FIX = ("fix", "json", "html", "log_file")


def _fix_command(names: Sequence[str], given: Given) -> list[str]:
    """Gives `judge fix` on a problem and a file, with those of this command's flags that suit."""
    names_of_flags = [name for name in flags_of("fix") if name not in _NOT_FOR_FIX]
    kept = {name: given[name] for name in names_of_flags if name in given}
    if "seconds" in kept:
        from judge._commands.repairs import DEFAULT_SECONDS

        # A time that is enough to find a failure may leave none to mend it.
        if kept["seconds"] <= DEFAULT_SECONDS:
            del kept["seconds"]
    return command_line("fix", names, kept)


def _exit_code(result: RunResult) -> int:
    """Gives the exit code of a run."""
    verdicts = {submission.verdict for submission in result.submissions}
    verdicts |= {case.verdict for submission in result.submissions for case in submission.cases}
    if result.interrupted:
        return shared.INTERRUPTED
    if Verdict.JE in verdicts:
        return JudgeError.exit_code
    return 0 if verdicts == {Verdict.AC} else 1


def run(given: Given) -> int:
    """Judge programs, and explain the first failure of each.

    Example: judge run 5656 Solution.java
    """
    if "watch" in given:
        from judge._cli.watch import on_each_save

        return on_each_save(given)
    tell = partial(outputs.print_first_verdict, shared.err() if "json" in given else shared.out())
    with jobs.run(given, shared.progress_bar, tell) as result:
        files = [submission.file for submission in result.submissions]
        to_fix = _fix_command([given["problem"], *files], given) if len(files) == 1 else []
        outputs.print_run(shared.out(), result, "json" in given, to_fix)
    return _exit_code(result)


def grade(given: Given) -> int:
    """Judge each file of a folder on the problem that its path names.

    Example: judge grade week3 --csv week3.csv --match 'kim/Main.java=5656'
    """
    with jobs.grade(given, shared.progress_bar) as result:
        outputs.print_grades(shared.out(), result, "json" in given)
    # The gravest code counts, and a file that was not judged is not accepted.
    codes = [_exit_code(each) for each in result.runs]
    codes += [JudgeError.exit_code if file.is_fault else 1 for file in result.unjudged]
    return max(codes, default=0)


def _search(command: str, given: Given) -> int:
    """Runs `stress` or `fix`, whose `names` are a file, or a problem and a file."""
    from judge._commands.stress import NEEDS_INPUTS

    names, json = given["names"], "json" in given
    if len(names) > 2:
        raise UsageError(NEEDS_INPUTS)
    given["file"] = Path(names[-1])
    if len(names) == 2:
        given["problem"] = names[0]
    typed = ["judge", *sys.argv[1:]]
    with jobs.search(command, given, typed, shared.progress_bar) as (result, replay):
        to_fix = _fix_command(names, given | {"seed": result.seed}) if command == "stress" else []
        outputs.print_search(shared.out(), result, json, replay, to_fix)
    return _end_search(result, given)


def _end_search(result: StressResult, given: Given) -> int:
    """Says whether a mended copy was written, and gives the exit code."""
    if "out" in given:
        console = shared.err() if "json" in given else shared.out()
        console.paragraph(outputs.mended_note(result, given["out"]))
    failure = result.submission.failure
    verdict = failure.verdict if failure else result.submission.rejected
    if result.interrupted:
        return shared.INTERRUPTED
    if verdict is Verdict.JE:
        return JudgeError.exit_code
    return 1 if verdict else 0


def check(given: Given) -> int:
    """Say whether a program is right, and if not, why. Start here.

    Example: judge check 1920.py

    It finds the problem from the file's path, a link in a comment, or what lies beside the file.
    """
    if "watch" in given:
        from judge._cli.watch import on_each_save

        return on_each_save(given)
    from judge._report.terminal.check import CheckReport

    is_brief = not given.keys() & {"json", "verbose"}
    report = CheckReport(shared.out() if is_brief else shared.err())

    def tell(news: News) -> None:
        bar.erase()
        if is_brief or not news.result:
            report.tell(news)

    typed = ["judge", *sys.argv[1:]]
    with (
        shared.progress_bar() as bar,
        jobs.search("check", given, typed, lambda: nullcontext(bar), tell) as (result, replay),
    ):
        bar.erase()
        if is_brief:
            report.finish(result)
        else:
            outputs.print_search(shared.out(), result, "json" in given, replay, [])
    return _end_search(result, given)


def lsp(given: Given) -> None:
    """Serve an editor, as a language server on the standard streams.

    Example: judge lsp
    """
    try:
        from judge._editor.server import server
    except ModuleNotFoundError:
        raise UsageError(
            Msg("judge lsp needs the extra 'editor'. Install banrye[editor].")
        ) from None
    server.start_io(sys.stdin.buffer, shared.report_stream.buffer)


def stress(given: Given) -> int:
    """Hunt for a counterexample, shrink it and name the mistake.

    Example: judge stress 13460 main.py --seconds 30

    With no problem: judge stress --input input.txt --against brute.py sol.cpp
    """
    return _search("stress", given)


def fix(given: Given) -> int:
    """Find a failure, then the faulty line and a tested fix.

    Example: judge fix 5656 bricks.cpp --out mended.cpp

    The file itself is never changed.
    """
    return _search("fix", given)
