"""Works out and prints the figures of `benchmarks.labelled`, from each program's result."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from math import comb
from pathlib import Path
from typing import Any

from judge._programs.languages.table import language_of
from judge._source.syntax import Syntax, grammar_of

WRONG, COSTLY = ("WA", "RE"), ("TLE", "MLE")
FEW_LINES = 6  # that an author changed
_BLOCKS = (
    "for_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "while_statement",
    "do_statement",
    "function_definition",
    "method_declaration",
)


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
    is_refuted: bool = False  # the best fix failed a longer stress run
    passes_under: str | None = None
    suspects: list[int] = field(default_factory=list)
    is_found: bool = False  # `fix` found a failure
    cost: dict[str, Any] | None = None
    lines_run: list[int] = field(default_factory=list)  # in the trace, if there is one
    lines_shown: list[int] = field(default_factory=list)  # of those, on the terminal
    is_output_same: bool = True  # in the trace as without it

    def take(self, report: dict[str, Any]) -> None:
        """Enters what the figures need from the document of `judge fix`."""
        self.fixes = [fix["lines"] for fix in report["fixes"]]
        self.suspects = [suspect["line"] for suspect in report["suspects"]]
        self.is_found, self.cost = report["found"], report.get("cost")
        self.passes_under = report.get("passes_under")
        if trace := report.get("trace"):
            steps, failure = trace["steps"], report["counterexample"]
            self.lines_run = sorted({step["line"] for step in steps})
            self.lines_shown = sorted({steps[index]["line"] for index in trace["telling"]})
            is_whole = not (trace["cut_short"] or trace["folded_lines"])
            if is_whole and failure["verdict"] == "WA":
                printed = "".join(step["printed"] for step in steps)
                self.is_output_same = printed == failure["output"]


Measured = Sequence[tuple[Program, Result]]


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


def _labelled(measured: Measured, verdicts: Sequence[str]) -> Measured:
    """Picks the programs to which the site gave one of some verdicts."""
    return [(program, result) for program, result in measured if program.verdict in verdicts]


def _changes(measured: Measured, folder: Path) -> list[tuple[Result, int, set[int]]]:
    """Gives each result that has a right version, with the size and the lines of that change."""
    return [
        (result, *authors_change(folder / program.file, folder / program.right))
        for program, result in measured
        if program.right
    ]


def show_fixes(measured: Measured, folder: Path) -> None:
    """Prints how many wrong programs were mended, and how soon a true line was named."""
    wrong = _labelled(measured, WRONG)
    mended = [result for _, result in wrong if result.fixes]
    print(f"\nMended: {share([bool(result.fixes) for _, result in wrong])}")
    print(f"Refuted by a longer stress run: {share([result.is_refuted for result in mended])}")
    show_times("fix", [result.fix_seconds or 0 for _, result in wrong])
    show_times("fix, where it mends", [result.fix_seconds or 0 for result in mended])
    for program, result in measured:
        if result.fix_error:
            print(f"{program.file} on {program.problem}: {result.fix_error}")
    by_size: dict[str, list[bool]] = {"0": [], "1 or 2": [], "3 to 6": [], "More": []}
    ranks, suspects = [], []
    for result, count, true_lines in _changes(wrong, folder):
        size = "More" if count > 6 else "3 to 6" if count > 2 else "1 or 2" if count else "0"
        by_size[size].append(bool(result.fixes))
        if true_lines:
            ranks.append(rank_of(true_lines, result))
        if result.suspects and count <= FEW_LINES:
            suspects.append(any(abs(result.suspects[0] - line) <= 1 for line in true_lines))
    print(f"A true line first: {share([rank == 1 for rank in ranks])}")
    print(f"A true line in the first three: {share([rank in (1, 2, 3) for rank in ranks])}")
    named = [bool(result.suspects) for _, result in wrong if not result.fixes]
    print(f"Suspects named, with no fix: {share(named)}")
    print(f"The first at or beside a true line, of a small change: {share(suspects)}")
    print("\n| Lines that the author changed | Mended |\n|---|---|")
    for size, outcomes in by_size.items():
        if outcomes:
            print(f"| {size} | {share(outcomes)} |")


def chance_of_a_hit(lines: Sequence[int], picked: int, true_lines: set[int]) -> float:
    """Gives the chance that some lines, picked at random, include a true one."""
    return 1 - comb(len(set(lines) - true_lines), picked) / comb(len(lines), picked)


def show_traces(measured: Measured, folder: Path) -> None:
    """Prints how many of the unmended programs got a trace, and whether it shows a true line."""
    rest = [each for each in _labelled(measured, WRONG) if not each[1].fixes]
    traced = [result for _, result in rest if result.lines_run]
    print(f"\nTraced, with no fix: {share([bool(result.lines_run) for _, result in rest])}")
    print(f"Printing what the plain run does: {share([each.is_output_same for each in traced])}")
    small = [
        (result, true_lines)
        for result, count, true_lines in _changes(rest, folder)
        if count <= FEW_LINES and result.lines_run
    ]
    hits = [bool(true_lines & set(result.lines_shown)) for result, true_lines in small]
    by_chance = sum(
        chance_of_a_hit(result.lines_run, len(result.lines_shown), true_lines)
        for result, true_lines in small
    )
    print(f"A true line shown, of a small change: {share(hits)}; at random, {by_chance:.1f}")


def block_around(path: Path, line: int) -> set[int]:
    """Gives the lines of the outermost loop or function that holds a line. `main` is not one."""
    language = language_of(path.name)
    grammar = language and grammar_of(language)
    nodes = [Syntax(path.read_text(errors="replace"), grammar).root] if grammar else []
    while nodes:
        node = nodes.pop()
        if node.start_point.row < line <= node.end_point.row + 1:
            is_main = b"main" in (node.text or b"").partition(b"(")[0].split()
            if node.type in _BLOCKS and not is_main:
                return set(range(node.start_point.row + 1, node.end_point.row + 2))
            nodes += node.children
    return {line}


def show_costs(measured: Measured, folder: Path) -> None:
    """Prints what was said of the programs that ran out of time or memory, there and here."""
    costly = [each for each in _labelled(measured, COSTLY) if each[1].cost]
    placed = [each for each in costly if each[1].cost and each[1].cost["lines"]]
    print(f"\nOut of time or memory here too: {len(costly)}")
    print(f"With a line: {share([each in placed for each in costly])}")
    caused = [
        bool(cost and cost["lines"] and (cost["cause"] or cost["kind"] != "time"))
        for cost in (result.cost for _, result in costly)
    ]
    print(f"With a line and a kind of cause: {share(caused)}")
    hits = []
    for program, result in placed:
        if program.right and result.cost:
            _, true_lines = authors_change(folder / program.file, folder / program.right)
            block = block_around(folder / program.file, result.cost["lines"][0]["line"])
            hits.append(bool(block & true_lines))
    print(f"The first line in a loop or function that the author changed: {share(hits)}")
    print(f"With a tested fix: {share([bool(it.fixes or it.passes_under) for _, it in costly])}")
    small = [result for result, count, _ in _changes(costly, folder) if count <= FEW_LINES]
    print(f"Of a small change: {share([bool(it.fixes or it.passes_under) for it in small])}")
