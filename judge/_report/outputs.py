"""Sends a result to the terminal or to JSON, and to each file that was asked for."""

from collections.abc import Sequence
from pathlib import Path

from judge._files.writing import write_file
from judge._model.results import Hunt, Judgement
from judge._report.console import Console


def publish_judgement(
    console: Console,
    judgement: Judgement,
    json: bool,
    html: Path | None,
    csv: Path | None,
    junit: Path | None,
) -> None:
    try:
        if json:
            from judge._report.documents import judgement_json

            console.write(judgement_json(judgement))
        else:
            from judge._report.judging import show_judgement

            show_judgement(console, judgement)
    finally:  # a closed pipe must not cost the files
        if csv:
            from judge._report.gradebook import judgement_csv

            write_file(csv, judgement_csv(judgement))
        if junit:
            from judge._report.junit import judgement_junit

            write_file(junit, judgement_junit(judgement))
        if html:
            from judge._report.pages import judgement_page

            write_file(html, judgement_page(judgement))


def publish_hunt(
    console: Console, hunt: Hunt, replay: Sequence[str], json: bool, html: Path | None
) -> None:
    try:
        if json:
            from judge._report.documents import hunt_json

            console.write(hunt_json(hunt))
        else:
            from judge._report.stress import show_hunt

            show_hunt(console, hunt, replay)
    finally:
        if html:
            from judge._report.pages import hunt_page

            write_file(html, hunt_page(hunt, replay))
