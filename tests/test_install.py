"""The wheel, installed away from the checkout, with and without a C compiler."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from helpers import MARBLES_BOARD, ROOT, submission, write

TYPED_SCRIPT = """\
import sys
from pathlib import Path

sys.path.insert(0, str(Path("site").absolute()))  # ahead of the copy that is installed
from judge import api


def verdicts(folder: Path) -> list[str | None]:
    result: api.RunReport = api.run(5656, [folder, "a.py"], time_limit=2, group=["sample"])
    return [submission.verdict for submission in result.submissions]


def smallest() -> str:
    hunt = api.stress("a.py", gen=Path("gen.py"), against="brute.py", seconds=0.5)
    return hunt.counterexample.input if hunt.counterexample else ""


def mistakes() -> None:  # under --strict, it is an error to ignore a line that has none
    api.run("5656", "a.py", jobs="two")  # type: ignore[arg-type]
    api.run("5656", "a.py", seed=1)  # type: ignore[call-arg]
    api.stress("5656", "a.py").found = False  # type: ignore[misc]


print(api.solve("5656", api.generate("5656", seed=1)) + api.generate("./where"), end="")
"""
# A problem whose input is the copy of Banrye that made it.
WHERE = "import judge\n\ndef f(*_):\n    return judge.__file__\n"


def install(folder, env=None):
    """Builds a wheel from a copy of the tree and unpacks it. Returns its names and a runner."""
    litter = shutil.ignore_patterns(
        ".*", "*.so", "banrye-launcher", "suite", "build", "*.egg-info", "__pycache__"
    )
    shutil.copytree(ROOT, folder / "tree", ignore=litter)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    settings = os.environ | (env or {})
    subprocess.run(
        [sys.executable, "-c", build],
        cwd=folder / "tree",
        env=settings,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        for entry in wheel.infolist():
            os.chmod(wheel.extract(entry, folder / "site"), entry.external_attr >> 16 & 0o777)
        names = wheel.namelist()

    def judge(*args, stdin="", status=0):
        where = {"PYTHONPATH": str(folder / "site"), "BANRYE_CACHE": str(folder / "cache")}
        command = [sys.executable, "-m", "judge", *map(str, args)]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | where, input=stdin, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return names, judge


def use_the_api(folder):
    """Runs a script on the wheel that is unpacked in a folder, and has mypy check it."""
    script = write(folder / "script.py", TYPED_SCRIPT)
    write(folder / "where/problem.yaml", "format: 1\ngenerators: p.py:f\nreference: p.py:f\n")
    write(folder / "where/p.py", WHERE)
    done = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True)
    assert done.stdout == f"#1 3\n{folder}/site/judge/__init__.py\n", done.stderr
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--cache-dir", os.devnull, script],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "site")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_the_wheel_has_one_top_level_name_and_judges_from_the_users_cache(tmp_path):
    names, judge = install(tmp_path)
    assert {name.partition("/")[0] for name in names if ".dist-info/" not in name} == {"judge"}
    assert "Launcher: C" in judge("doctor") and "run in Python" not in judge("doctor")
    assert "AC" in judge("run", "5656", submission("swea-5656", "queue_blast.c"))
    assert len(list(tmp_path.glob("cache/suites/swea-5656-*/top-row/*.in"))) == 2
    assert not list(tmp_path.glob("site/**/suite"))

    wrong = shutil.copy(ROOT / "docs/first/swea1952.py", tmp_path)
    assert "if m >= 3:" in judge("check", wrong, status=1)

    assert {"judge/py.typed", "judge/_api/server.py"} <= set(names)
    use_the_api(tmp_path)

    shipped = {name.removeprefix("judge/_bundled/") for name in names}
    for folder in ("judge", "generators", "reference", "cases"):
        files = (path for path in (tmp_path / "tree" / folder).rglob("*") if path.is_file())
        needed = {str(path.relative_to(tmp_path / "tree")) for path in files}
        assert {name for name in needed - shipped if not name.endswith((".c", ".h"))} == set()


@pytest.mark.slow
def test_without_a_c_compiler_python_does_both_jobs(tmp_path, one_case):
    names, judge = install(tmp_path, {"CC": str(tmp_path / "no-compiler")})
    assert not [name for name in names if name.endswith((".so", "banrye-launcher"))]
    doctor = judge("doctor")
    assert "Launcher: Python" in doctor and "bricks, marbles run in Python" in doctor
    assert judge("solve", "13460", stdin=MARBLES_BOARD) == "1\n"
    report = judge("run", "13460", submission("boj-13460", "plain.py"), "--cases", one_case)
    assert "AC" in report and "Not enforced" in report
    for args in (("5656", "--family", "top-row"), ("13460", "--family", "collisions")):
        with_kernel = subprocess.run(
            [sys.executable, "-m", "judge", "gen", *args, "--seed", "1", "--size", "20"],
            capture_output=True,
            text=True,
        )
        assert judge("gen", *args, "--seed", 1, "--size", 20) == with_kernel.stdout != ""
