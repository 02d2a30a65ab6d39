"""Measures the judge on programs whose verdicts are known: `python -m benchmarks.labelled FOLDER`.

FOLDER holds `labels.csv`, which has a header and a row for each program. Paths start in FOLDER.

    file,problem,verdict,right,language
    sum/first.py,sum/cases,WA,sum/second.py,
    sum/second.py,sum/cases,AC,,pypy

| Column | Holds |
|---|---|
| file | The program |
| problem | Anything that `judge run` takes: a name, a number or a folder |
| verdict | What the site said: AC, or any other word for a rejection |
| right | Optional. The author's accepted version |
| language | Optional. A value for `--language` |

Each program goes to `judge run --fail-fast --no-shrink`. With `--fix` each rejected one goes to
`judge fix` too, and its best fix to a longer `judge stress`. The two sides agree if both accept a
program or both reject it. A true line is one that the right version changed, or put a line beside.

To compare two versions of the judge, run this for each, with `--judge` and its own `--results`.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks.labelled_figures import (
    Program,
    Result,
    show_agreement,
    show_costs,
    show_fixes,
    show_traces,
)

_LONGER_STRESS = ("--count", "2000", "--seconds", "10", "--seed", "77", "--no-shrink")


class NoReport(Exception):
    """The judge gave no document."""


@dataclass(frozen=True)
class Judge:
    """A `judge` executable, which is run in the labelled folder."""

    executable: str
    folder: Path
    flags: Sequence[str]
    timeout: float

    def _report(self, program: Program, *command: str) -> dict[str, Any]:
        """Runs one command on a program, and gives its JSON document."""
        language = ["--language", program.language] if program.language else []
        words = [self.executable, *command, "--json", *language, *self.flags]
        try:
            done = subprocess.run(
                [*words, "--", program.problem, program.file],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired:
            raise NoReport(f"no report in {self.timeout:g} s") from None
        try:
            return dict(json.loads(done.stdout))
        except ValueError:
            complaint = " ".join(done.stderr.decode(errors="replace").split())
            raise NoReport(f"exit status {done.returncode}: {complaint[-200:]}") from None

    def run(self, program: Program) -> Result:
        """Judges a program."""
        result, start = Result(program.file, program.problem, self.executable), time.monotonic()
        try:
            [submission] = self._report(program, "run", "--fail-fast", "--no-shrink")["submissions"]
        except NoReport as error:
            result.reason = str(error)
        else:
            result.verdict = None if submission["verdict"] == "JE" else submission["verdict"]
            if failure := submission["failure"]:
                result.reason = f"{failure['case']}: {failure['reason']}"
            else:
                result.reason = (submission["message"] or "").partition("\n")[0]
        result.run_seconds = time.monotonic() - start
        return result

    def fix(self, program: Program, result: Result) -> None:
        """Seeks a fix for a program, and enters what was found in its result."""
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            mended = replace(program, file=f"{folder}/{Path(program.file).name}")
            try:
                report = self._report(program, "fix", "--out", mended.file)
                result.fix_seconds = time.monotonic() - start
                result.take(report)
                if result.fixes and report["fixes"][0]["inputs"]:
                    result.is_refuted = self._report(mended, "stress", *_LONGER_STRESS)["found"]
            except NoReport as error:
                result.fix_seconds, result.fix_error = time.monotonic() - start, str(error)


def read_programs(folder: Path) -> list[Program]:
    """Reads a folder's labels. A fault in them stops everything, before any time is spent."""
    labels, programs = folder / "labels.csv", []
    if not labels.is_file():
        sys.exit(f"{labels} is missing")
    with labels.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        for row in rows:
            columns = ("file", "problem", "verdict", "right", "language")
            program = Program(*(row.get(column, "").strip() for column in columns))
            if not (program.file and program.problem and program.verdict):
                sys.exit(f"{labels}:{rows.line_num}: a row needs a file, a problem and a verdict")
            for name in filter(None, (program.file, program.right)):
                if not (folder / name).is_file():
                    sys.exit(f"{labels}:{rows.line_num}: {name} is missing")
            programs.append(program)
    return programs


def read_results(path: Path, executable: str) -> dict[tuple[str, str], Result]:
    """Reads the results of an earlier run, by file and problem. Of two, the later counts."""
    results = {}
    for line in path.read_text().splitlines() if path.exists() else ():
        try:
            result = Result(**json.loads(line))
        except ValueError:
            continue  # The run was stopped while it wrote this line.
        if result.judge != executable:
            sys.exit(f"{path} holds results of another judge, {result.judge}")
        results[result.file, result.problem] = result
    return results


def append_result(path: Path, result: Result) -> None:
    """Adds a line to the results file, even if its last one was cut short."""
    is_cut = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
    with path.open("a") as file:
        print(("\n" if is_cut else "") + json.dumps(asdict(result)), file=file)


def measure(judge: Judge, with_fixes: bool, path: Path | None) -> Iterator[tuple[Program, Result]]:
    """Yields each program with its result, and runs only what the results file lacks."""
    programs = read_programs(judge.folder)
    known = read_results(path, judge.executable) if path else {}
    for number, program in enumerate(programs, 1):
        result = known.get((program.file, program.problem))
        is_new = False
        if not result or not result.verdict:
            result, is_new = judge.run(program), True
        if with_fixes and program.verdict != "AC" and result.fix_seconds is None:
            judge.fix(program, result)
            is_new = True
        if is_new:
            print(f"{number}/{len(programs)} {program.file}: {result.verdict}", file=sys.stderr)
            if path:
                append_result(path, result)
        yield program, result


def main(arguments: Sequence[str] | None = None) -> None:
    """Measures the folder that the command line names, and prints the figures."""
    parser = argparse.ArgumentParser(
        "python -m benchmarks.labelled",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    own_judge = str(Path(sys.executable).with_name("judge"))
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--fix", action="store_true", help="also seek fixes")
    parser.add_argument("--results", type=Path, help="write JSON lines here, and go on from them")
    parser.add_argument("--judge", default=own_judge, help="another executable to measure")
    parser.add_argument("--jobs", default="1", help="the judge's workers; 1 by default")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one command")
    options = parser.parse_args(arguments)
    executable = shutil.which(options.judge)
    if not executable:
        parser.error(f"{options.judge} is not an executable")
    flags = ["--jobs", options.jobs]
    judge = Judge(os.path.abspath(executable), options.folder, flags, options.timeout)
    measured = list(measure(judge, options.fix, options.results))
    show_agreement(measured)
    if options.fix:
        show_fixes(measured, options.folder)
        show_traces(measured, options.folder)
        show_costs(measured, options.folder)


if __name__ == "__main__":
    main()
