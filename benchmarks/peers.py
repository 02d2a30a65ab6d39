"""The bash loop, oj and BAPCtools, doing the jobs that the judge is timed on."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import uuid
from functools import cache
from pathlib import Path

from benchmarks.workbench import GENERATOR, MARBLES, SOLUTIONS, compiled, run, scratch, seconds

PACKAGES = ("online-judge-tools==11.5.1", "bapctools==2026.10.0", "setuptools")
REFERENCE = MARBLES / "distance_bfs.c"
_JUDGING_LOOP = """
lane() {
  for input in "${@:2}"; do
    "$program" < "$input" > "out$1"; cmp -s "out$1" "${input%.in}.ans" || exit 1
  done
}
program=$1
lane 0 "$2"/*[02468].in & even=$!
lane 1 "$2"/*[13579].in & odd=$!
wait $even && wait $odd
"""
_STRESS_LOOP = """
for ((seed = 1; seed <= $1; seed++)); do
  "$2" $seed > in; "$3" < in > ans; "${@:4}" < in > out; cmp -s out ans || exit 1
done
"""


@cache
def _tools() -> Path:
    """A throwaway environment, or the one that BENCH_PEERS names."""
    folder = Path(os.environ.get("BENCH_PEERS") or scratch() / "peers")
    if not folder.exists():
        run([sys.executable, "-m", "venv", folder])
        run([folder / "bin/pip", "install", "--quiet", *PACKAGES])
    # oj asks for updates unless its cache has a fresh answer. BAPCtools never asks.
    fresh = {"time": int(time.time()), "version": "0.0.0"}
    answers = Path(os.environ["XDG_CACHE_HOME"], "online-judge-tools", "pypi.json")
    answers.parent.mkdir(parents=True, exist_ok=True)
    answers.write_text(
        json.dumps(dict.fromkeys(("online-judge-tools", "online-judge-api-client"), fresh))
    )
    # BAPCtools would take PyPy, and fails without it. Every tool gets the same interpreter.
    python = os.path.realpath(sys.executable)
    commands = {"compile": f"{python} -m py_compile {{files}}", "run": f'{python} "{{mainfile}}"'}
    table = Path(os.environ["XDG_CONFIG_HOME"], "bapctools", "languages.yaml")
    table.parent.mkdir(parents=True, exist_ok=True)
    table.write_text(json.dumps({"python3": commands}))
    return folder / "bin"


@cache
def command_for(language: str) -> tuple[str, ...]:
    """As a contestant would run it: built with `g++ -O2`, or by the real interpreter."""
    source = SOLUTIONS[language]
    if language == "Java":
        run(["javac", "-d", scratch() / "classes", source])
        return "java", "-cp", str(scratch() / "classes"), "Main"
    return (
        (os.path.realpath(sys.executable), str(source))
        if language == "Python"
        else (str(compiled(source)),)
    )


def bash_judging(cases: Path) -> float:
    return seconds(["bash", "-c", _JUDGING_LOOP, "-", *command_for("C++"), cases], cwd=scratch())


def oj_judging(cases: Path) -> float:
    copy = cases.with_name(f"{cases.name}-oj")
    if not copy.exists():
        copy.mkdir()
        for path in cases.iterdir():
            shutil.copy(path, copy / path.name.replace(".ans", ".out"))
    return seconds([_tools() / "oj", "test", "-c", *command_for("C++"), "-d", copy, "-j", 2])


def _package(name: str, solution: Path, cases: Path | None) -> Path:
    folder = scratch() / "contest" / re.sub(r"\W", "", name.lower().replace("+", "p"))
    if folder.exists():
        return folder
    files = {
        "problem.yaml": f"problem_format_version: 2025-09\nname: Marbles\n"
        f"uuid: {uuid.uuid4()}\nlimits: {{time_limit: 5.0}}\n",
        "statement/problem.en.tex": "\\problemname{Marbles}\n",
        "input_validators/any.c": "int main(void) { return 42; }\n",
        f"submissions/accepted/{solution.name}": solution.read_text(),
    }
    if cases:
        files |= {f"data/secret/{path.name}": path.read_text() for path in cases.iterdir()}
    else:
        files |= {
            "generators/gen.cpp": GENERATOR.read_text(),
            "generators/reference.c": REFERENCE.read_text(),
            "generators/generators.yaml": "solution: /generators/reference.c\n"
            "data:\n  secret:\n    data:\n      - random: gen.cpp {seed}\n",
        }
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder


def bapc_judging(cases: Path) -> float:
    package = _package(cases.name, SOLUTIONS["C++"], cases)
    return seconds([_tools() / "bt", "run", "--no-generate", "--no-bar", "-j", 2], cwd=package)


def bash_stress(language: str, count: int) -> float:
    """Boards a second, as are the next two."""
    programs = (compiled(GENERATOR), compiled(REFERENCE), *command_for(language))
    return count / seconds(["bash", "-c", _STRESS_LOOP, "-", count, *programs], cwd=scratch())


def oj_stress(language: str, count: int) -> float:
    """oj stops only at a failure, so it is stopped from outside and its attempts are counted."""
    command = [_tools() / "oj", "generate-input", "-j", "2", "-d", scratch() / "hacks"]
    command += [
        "--hack-actual",
        " ".join(command_for(language)),
        "--hack-expected",
        compiled(REFERENCE),
    ]
    with subprocess.Popen(
        [*command, compiled(GENERATOR), "1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as oj:
        assert oj.stdout
        attempts = (line for line in oj.stdout if "hack..." in line)
        next(attempts)
        start = time.perf_counter()
        for _ in range(count):
            next(attempts)
        elapsed = time.perf_counter() - start
        oj.kill()
    return count / elapsed


def bapc_stress(language: str, duration: int) -> float:
    package = _package(f"fuzz-{language}", SOLUTIONS[language], None)
    done = subprocess.run(
        [_tools() / "bt", "fuzz", "--time", str(duration), "--no-bar", "-j", "2"],
        cwd=package,
        capture_output=True,
        text=True,
    )
    return len(set(re.findall(r"(\d+): gen", done.stdout + done.stderr))) / duration
