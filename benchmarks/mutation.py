"""Measures the tests of fix, strength, the oracle and the budget by mutating that code.

    python -m benchmarks.mutation [COUNT [SEED]]

It draws mutants at random from the functions of those modules, and runs on each the tests that
reach its line, in a copy of the project. A mutant is caught if one of them fails or hangs.
"""

import ast
import copy
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import Queue

import coverage

ROOT = Path(__file__).resolve().parent.parent
CODE = ("_repair/*.py", "_strength/*.py", "_search/*.py", "_jury/oracle.py", "_model/budget.py")
# These work in their own process, so that coverage sees what each reaches.
TESTS = (
    *("tests/jury/test_budget.py", "tests/jury/test_oracle.py", "tests/repair/test_parts.py"),
    *(
        "tests/repair/test_search.py",
        "tests/search/test_parts.py",
        "tests/strength/test_parts.py",
        "tests/strength/test_planning.py",
        "tests/strength/test_study.py",
    ),
)
SECONDS = 60
_SWAPS: dict[type, type] = {
    **{ast.Lt: ast.GtE, ast.GtE: ast.Lt, ast.Gt: ast.LtE, ast.LtE: ast.Gt},
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is},
    **{ast.In: ast.NotIn, ast.NotIn: ast.In, ast.And: ast.Or, ast.Or: ast.And},
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.FloorDiv, ast.FloorDiv: ast.Mult},
    ast.Div: ast.Mult,
}
_BOUNDARIES = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


@dataclass(frozen=True)
class Mutant:
    """One node of a module, and what takes its place."""

    file: Path
    node: ast.expr | ast.stmt
    new: ast.AST

    def source(self) -> bytes:
        """Gives the module with the change made."""
        lines, node = self.file.read_bytes().splitlines(keepends=True), self.node
        start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
        end = sum(map(len, lines[: (node.end_lineno or 0) - 1])) + (node.end_col_offset or 0)
        text = ast.unparse(self.new)
        text = f"({text})" if isinstance(node, ast.expr) else text
        whole = b"".join(lines)
        return whole[:start] + text.encode() + whole[end:]

    def __str__(self) -> str:
        old, new = (ast.unparse(each)[:70] for each in (self.node, self.new))
        return f"{self.file.relative_to(ROOT)}:{self.node.lineno}: {old}  ->  {new}"


def _changed(node: ast.AST, **fields: object) -> ast.AST:
    """Copies a node with some fields replaced."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    """Yields the usual mutations: of operators, bounds, constants, negations and statements."""
    match node:
        case ast.Compare(ops=[first, *rest]):
            for table in (_SWAPS, _BOUNDARIES):
                if type(first) in table:
                    yield _changed(node, ops=[table[type(first)](), *rest])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _SWAPS:
            yield _changed(node, op=_SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Expr(value=ast.Call()) | ast.Break() | ast.Continue():
            yield ast.Pass()


def all_mutants() -> list[Mutant]:
    """Lists every mutant of the functions, apart from their logging."""
    found: dict[tuple[Path, int, str], Mutant] = {}
    for file in sorted(path for glob in CODE for path in (ROOT / "judge").glob(glob)):
        tree = ast.parse(file.read_bytes())
        functions = [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]
        for node in (node for f in functions for line in f.body for node in ast.walk(line)):
            if isinstance(node, ast.expr | ast.stmt) and not ast.unparse(node).startswith("_log."):
                for new in _replacements(node):
                    found[file, id(node), ast.unparse(new)] = Mutant(file, node, new)
    return list(found.values())


def _tests_by_line(folder: Path) -> coverage.CoverageData:
    """Runs the tests once, and notes which of them reach each line."""
    env = os.environ | {"COVERAGE_FILE": str(folder / "coverage")}
    measure = ["--cov=judge", "--cov-context=test", "--cov-report=", "-n", "auto"]
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *measure, *TESTS], env=env, cwd=ROOT, check=True
    )
    data = coverage.CoverageData(str(folder / "coverage"))
    data.read()
    return data


def _is_caught(mutant: Mutant, tests: list[str], copies: "Queue[Path]") -> bool:
    """Runs some tests on a mutant, in a copy of the project that nothing else is using."""
    project = copies.get()
    target = project / mutant.file.relative_to(ROOT)
    target.write_bytes(mutant.source())
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "-p", "no:cacheprovider", *tests]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=project, stdout=quiet, stderr=quiet, process_group=0) as run:
        try:
            status = run.wait(SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
            status = 1
    shutil.copy(mutant.file, target)
    copies.put(project)
    assert status in (0, 1), f"pytest could not run the tests of {mutant}"
    return status == 1


def main(count: int = 150, seed: int = 1) -> None:
    """Prints each mutant that survives, and the share that is caught."""
    every = all_mutants()
    with tempfile.TemporaryDirectory() as name:
        covered, copies = _tests_by_line(Path(name)), Queue[Path]()
        for number in range(os.cpu_count() or 1):
            left_out = shutil.ignore_patterns(".*", "suite")
            copies.put(shutil.copytree(ROOT, Path(name, str(number)), ignore=left_out))
        sample = random.Random(seed).sample(every, count)
        contexts = {each.file: covered.contexts_by_lineno(str(each.file)) for each in sample}

        def is_caught(mutant: Mutant) -> bool:
            reaching = contexts[mutant.file].get(mutant.node.lineno, ())
            tests = sorted({each.rpartition("|")[0] for each in reaching if each})
            caught = bool(tests) and _is_caught(mutant, tests, copies)
            if not caught:
                print("survived" if tests else "unreached", mutant, flush=True)
            return caught

        with ThreadPoolExecutor(copies.qsize()) as threads:
            caught = sum(threads.map(is_caught, sample))
    print(f"caught {caught} of {count} ({caught / count:.0%}), drawn from {len(every):,}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
