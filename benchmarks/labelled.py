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

Each program goes to `judge run --fail-fast --no-shrink`, and with `--fix` each WA and RE one
goes to `judge fix` too. The two sides agree if both accept a program or both reject it. A true line
is one that the right version changed, or put a line beside.

To compare two versions of the judge, run this for each, with `--judge` and its own `--results`.
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

MENDABLE = ("WA", "RE")


@dataclass(frozen=True)
class Program:
    """A row of `labels.csv`."""

    file: str
    problem: str
    verdict: str
    right: str = ""
    language: str = ""


@dataclass
class Result:
    """What the judge made of a program. It is a line of the results file."""

    file: str
    problem: str
    judge: str
    verdict: str | None = None  # None if the judge gave none
    reason: str = ""
    run_seconds: float = 0
    fix_seconds: float | None = None  # None if no fix was sought
    fix_error: str = ""
    fixes: list[list[int]] = field(default_factory=list)  # the lines of each, best first
    suspects: list[int] = field(default_factory=list)


Measured = Sequence[tuple[Program, Result]]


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
            submission = self._report(program, "run", "--fail-fast", "--no-shrink")["submissions"][
                0
            ]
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
        try:
            report = self._report(program, "fix")
        except NoReport as error:
            result.fix_error = str(error)
        else:
            result.fixes = [fix["lines"] for fix in report["fixes"]]
            result.suspects = [suspect["line"] for suspect in report["suspects"]]
        result.fix_seconds = time.monotonic() - start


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
        if with_fixes and program.verdict in MENDABLE and result.fix_seconds is None:
            judge.fix(program, result)
            is_new = True
        if is_new:
            print(f"{number}/{len(programs)} {program.file}: {result.verdict}", file=sys.stderr)
            if path:
                append_result(path, result)
        yield program, result


def authors_change(wrong: Path, right: Path) -> tuple[int, set[int]]:
    """Gives how many lines the author changed, and the true lines. Blank ones do not count."""
    numbered = enumerate(wrong.read_bytes().splitlines(), 1)
    old = {number: line.rstrip() for number, line in numbered if line.strip()}
    new = [line.rstrip() for line in right.read_bytes().splitlines() if line.strip()]
    numbers, count, true_lines = list(old), 0, set()
    matcher = SequenceMatcher(None, list(old.values()), new, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            count += max(end - start, new_end - new_start)
            true_lines.update(numbers[start:end] or numbers[max(start - 1, 0) : start + 1])
    return count, true_lines


def rank_of(true_lines: set[int], result: Result) -> int | None:
    """Gives the place, from 1, of the first fix or suspect that is on a true line."""
    named = [*result.fixes, *([line] for line in result.suspects)]
    return next((rank for rank, lines in enumerate(named, 1) if true_lines & set(lines)), None)


def share(outcomes: Sequence[bool]) -> str:
    """Says how many of some things hold."""
    percent = f" ({sum(outcomes) / len(outcomes):.0%})" if outcomes else ""
    return f"{sum(outcomes)} of {len(outcomes)}{percent}"


def show_times(command: str, times: Sequence[float]) -> None:
    """Prints how long a command took."""
    if times:
        print(f"judge {command}: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")


def agrees(program: Program, result: Result) -> bool:
    """Says whether the judge and the site both accept a program, or both reject it."""
    return result.verdict is not None and (program.verdict == "AC") == (result.verdict == "AC")


def show_agreement(measured: Measured) -> None:
    """Prints how the judge's verdicts compare with the site's. No verdict is a disagreement."""
    print(f"Agreed on accepted or not: {share([agrees(*each) for each in measured])}")
    show_times("run", [result.run_seconds for _, result in measured])
    print("\n| The site said | Agreed | The judge said |\n|---|---|---|")
    for verdict in sorted({program.verdict for program, _ in measured}):
        group = [(program, result) for program, result in measured if program.verdict == verdict]
        counts = Counter(result.verdict or "nothing" for _, result in group)
        said = ", ".join(f"{ours} {count}" for ours, count in counts.most_common())
        print(f"| {verdict} | {share([agrees(*each) for each in group])} | {said} |")
    print()
    for program, result in measured:
        if not agrees(program, result):
            verdicts = f"site {program.verdict}, judge {result.verdict or 'nothing'}"
            print(f"{program.file} on {program.problem}: {verdicts}. {result.reason}".rstrip())


def show_fixes(measured: Measured, folder: Path) -> None:
    """Prints how many programs were mended, and how soon a true line was named."""
    sought = [(program, result) for program, result in measured if program.verdict in MENDABLE]
    print(f"\nMended: {share([bool(result.fixes) for _, result in sought])}")
    show_times("fix", [result.fix_seconds or 0 for _, result in sought])
    by_size: dict[str, list[bool]] = {"0": [], "1 or 2": [], "3 to 6": [], "More": []}
    ranks = []
    for program, result in sought:
        if result.fix_error:
            print(f"{program.file} on {program.problem}: {result.fix_error}")
        if program.right:
            count, true_lines = authors_change(folder / program.file, folder / program.right)
            size = "More" if count > 6 else "3 to 6" if count > 2 else "1 or 2" if count else "0"
            by_size[size].append(bool(result.fixes))
            if true_lines:
                ranks.append(rank_of(true_lines, result))
    print(f"A true line first: {share([rank == 1 for rank in ranks])}")
    print(f"A true line in the first three: {share([rank in (1, 2, 3) for rank in ranks])}")
    print("\n| Lines that the author changed | Mended |\n|---|---|")
    for size, mended in by_size.items():
        if mended:
            print(f"| {size} | {share(mended)} |")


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


if __name__ == "__main__":
    main()
