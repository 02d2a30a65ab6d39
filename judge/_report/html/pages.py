"""Makes the self-contained HTML page. Its templates, style and script are in page/."""

import base64
import hashlib
import shlex
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from judge import __version__
from judge._judging.grading import by_group
from judge._model.grades import GradeResult
from judge._model.puzzle import Frame
from judge._model.results import RunResult, StressResult, TraceResult
from judge._model.text import Msg
from judge._report import (
    costs,
    explanations,
    grade_table,
    points,
    repairs,
    summaries,
    traces,
    wording,
)
from judge._report.html import anchors, changes, cost_plot, time_plot

_FOLDER = Path(__file__).with_name("page")


def _shown(value: object) -> object:
    """Translates whatever a template prints and makes it safe, before it is escaped."""
    if isinstance(value, Msg | str) and not isinstance(value, Markup):
        return wording.say(value)
    return value


def _picture(frame: Frame) -> dict[str, object]:
    """Turns a frame into the data that the page's script draws."""

    def text(cell: object) -> str:
        return wording.one_line(str(cell))

    return {
        "cells": [[text(cell) for cell in row] for row in frame.cells],
        "marked": [f"{row},{column}" for row, column in frame.marked],
        "colors": [[text(cell), str(colour)] for cell, colour in frame.colors.items()],
    }


def _inlined(*names: str) -> dict[str, object]:
    """Joins styles or scripts, with the hash by which the page's security policy allows it."""
    text = "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return {"text": Markup(text), "hash": f"sha256-{digest}"}


def _page(
    template: str, result: RunResult | GradeResult | StressResult | TraceResult, **values: object
) -> bytes:
    """Fills in a template. Every template and macro can use the modules that word a result."""
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["picture"] = _picture
    environment.globals.update(explanations=explanations, summaries=summaries, wording=wording)
    environment.globals.update(Msg=Msg, by_group=by_group, grade_table=grade_table, repairs=repairs)
    environment.globals.update(
        points=points, changes=changes, costs=costs, cost_plot=cost_plot, traces=traces
    )
    if isinstance(result, GradeResult):
        environment.globals.update(caveats=grade_table.caveats(result))
    elif isinstance(result, TraceResult):
        environment.globals.update(caveats=())
    else:
        environment.globals.update(caveats=summaries.caveats(result), problem=result.problem)
    style, script = _inlined("page.css"), _inlined("page.js", "stepper.js")
    page = environment.get_template(template)
    return page.render(
        values, result=result, version=__version__, style=style, script=script
    ).encode()


def run_file(result: RunResult) -> bytes:
    """Makes the page of a run."""
    submissions = result.submissions
    names = dict.fromkeys(case.group for each in submissions for case in each.cases if case.group)
    groups = list(names)[: summaries.MOST_GROUPS]
    return _page(
        "run.html",
        result,
        submissions=submissions,
        groups=groups,
        anchors=anchors.of_run(result),
        time_plot=time_plot,
    )


def grade_file(result: GradeResult) -> bytes:
    """Makes the page of several problems."""
    submissions = grade_table.submissions_of(result)
    return _page("grade.html", result, submissions=submissions, anchors=anchors.of_grades(result))


def stress_page(result: StressResult, replay: Sequence[str]) -> bytes:
    """Makes the page of a stress run, with the command that replays it."""
    return _page("stress.html", result, submission=result.submission, replay=shlex.join(replay))


def trace_page(result: TraceResult) -> bytes:
    """Makes the page that steps through a trace."""
    return _page("trace.html", result)
