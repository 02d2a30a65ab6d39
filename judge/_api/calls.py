"""Does the work of each function of `judge.api`, in a process of its own."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from judge._api import jobs
from judge._api.flags import Given, command_line
from judge._commands import inputs
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle
from judge._model.events import News
from judge._model.results import StressResult
from judge._model.text import Msg
from judge._report import documents
from judge._report.editor import EditorReport, editor_report
from judge._report.wording import say

Send = Callable[[documents.Event], None]  # which the server adds to a job's arguments


def run(given: Given) -> documents.RunReport:
    """Does the work of `api.run`."""
    with jobs.run(given) as result:
        return documents.run_report(result)


def grade(given: Given) -> documents.GradeReport:
    """Does the work of `api.grade`."""
    with jobs.grade(given) as result:
        return documents.grade_report(result)


def _search(command: str, given: Given) -> documents.StressReport:
    """Does the work of `api.stress` or `api.fix`."""
    names = [str(given[name]) for name in ("problem", "file") if name in given]
    with jobs.search(command, given, command_line(command, names, given)) as (result, _):
        return documents.stress_report(result)


def _check(
    given: Given, send: Send, word: Callable[[Msg], str]
) -> AbstractContextManager[tuple[StressResult, list[str]]]:
    """Checks a file, and sends an event for each result and each change in progress."""
    last_sent = None

    def progress(what: Msg, done: float, total: float) -> None:
        nonlocal last_sent
        step = what.template, round(done / (total or 1), 1)
        if step != last_sent:
            last_sent = step
            send(documents.Event("progress", word(what), min(step[1], 1)))

    def tell(news: News) -> None:
        report = documents.stress_report(news.result) if news.result else None
        send(documents.Event(news.stage.value, word(news.message), report=report))

    words = command_line("check", [str(given["file"])], given)
    return jobs.search("check", given, words, lambda: nullcontext(progress), tell)


def check(given: Given) -> documents.StressReport:
    """Does the work of `api.check`."""
    with _check(given, given.pop("send"), str) as (result, _):
        return documents.stress_report(result)


def check_for_editor(given: Given) -> EditorReport:
    """Does the work of a language server's check, whose words are in the editor's language."""
    from judge._report.html.pages import stress_page

    with _check(given, given.pop("send"), say) as (result, replay):
        return editor_report(result, stress_page(result, replay))


stress, fix = partial(_search, "stress"), partial(_search, "fix")


def trace(given: Given) -> documents.TraceReport:
    """Does the work of `api.trace`."""
    with jobs.trace(given, given["text"].encode(errors="replace")) as result:
        return documents.trace_report(result.trace)


def solve(given: Given) -> str:
    """Does the work of `api.solve`."""
    jury = Jury(inputs.with_working_programs(jobs.load(given["problem"], given)))
    data = jury.clean_file(given["text"].encode(errors="replace"), "the input")
    return Oracle(jury).answer(data).decode(errors="replace")


def gen(given: Given) -> str:
    """Does the work of `api.generate`."""
    problem = jobs.load(given["problem"], given)
    data = inputs.generate(problem, given.get("family"), given.get("seed"), given["size"])
    return data.decode(errors="replace")
