"""A problem's programs are confined wherever it came from, and its functions need trust."""

import shutil

import pytest

import doubling
from helpers import judge, judge_json, write
from judge import api

# It tries the user's files, and accepts only if it can read its own problem's folder.
CHECKER = """\
import sys
for act in (lambda: open({secret!r}).read(), lambda: open({marker!r}, "w").close()):
    try:
        act()
    except PermissionError:
        pass
    else:
        print("reached", file=sys.stderr)
own = {own!r}
sys.exit({accepts} if not own or open(own).read() == "table" else 1)
"""


@pytest.fixture
def right(tmp_path):
    return write(tmp_path / "program/right.c", doubling.RIGHT)


def checker(tmp_path, accepts=0, own=""):
    secret = write(tmp_path / "secret", "mine")
    return CHECKER.format(
        secret=str(secret), marker=str(tmp_path / "marker"), accepts=accepts, own=str(own)
    )


def native(tmp_path):
    folder = doubling.write_cases(tmp_path / "p", 1)
    write(folder / "check.py", checker(tmp_path, own=write(folder / "table", "table")))
    return write(folder / "problem.yaml", "checker: check.py\n").parent


def package(tmp_path):
    folder = tmp_path / "p"
    doubling.write_cases(folder / "data/secret", 1)
    write(folder / "output_validators/v/v.py", checker(tmp_path, accepts=42))
    return write(folder / "problem.yaml", "name: P\nvalidation: custom\n").parent


def zipped(folder):
    return shutil.make_archive(folder, "zip", folder.parent, folder.name)


def package_with_scripts(tmp_path):
    folder = package(tmp_path)
    build = "#!/bin/sh\nset -e\ncp v.py made.py\nprintf '#!/bin/sh\\nexec python3 "
    build += '"$(dirname "$0")/made.py"\' > run\nchmod +x run\n'
    write(folder / "output_validators/v/build", build)
    return folder


@pytest.mark.parametrize(
    "make", [native, package, package_with_scripts, lambda path: zipped(package(path))]
)
def test_a_problems_programs_are_confined_unless_it_is_trusted(tmp_path, right, make):
    problem = make(tmp_path)
    judge("run", problem, right, "--require-sandbox", status=0)
    judge("run", problem, right, status=0)
    assert not (tmp_path / "marker").exists()
    judge("run", problem, right, "--trust", status=0)
    assert (tmp_path / "marker").exists()


def test_generators_validators_and_references_are_confined_too(tmp_path, right):
    prelude = checker(tmp_path).rpartition("own =")[0] + "\n"
    write(tmp_path / "p/gen.py", prelude + "print(sys.argv[1][:3])")
    write(tmp_path / "p/val.py", prelude)
    write(tmp_path / "p/ref.py", prelude + "print(2 * int(input()))")
    manifest = "reference: ref.py\ngenerators: gen.py\nvalidator: val.py\n"
    write(tmp_path / "p/problem.yaml", manifest + "groups:\n  random: {files: 2}\n")
    judge("run", tmp_path / "p", right, status=0)
    assert not (tmp_path / "marker").exists()
    judge("gen", tmp_path / "p", "--trust", status=0)
    assert (tmp_path / "marker").exists()


@pytest.fixture
def with_functions(tmp_path):
    folder = doubling.write_problem(tmp_path / "p")
    rules = (folder / "rules.py").read_text()
    write(folder / "rules.py", f"open({str(tmp_path / 'marker')!r}, 'w').close()\n{rules}")
    return folder


def test_functions_in_a_zip_need_trust(with_functions, right, tmp_path):
    archive = zipped(with_functions)
    for command in (("run", archive, right), ("gen", archive), ("verify", archive)):
        assert "--trust" in judge(*command, status=2).stderr
    with pytest.raises(api.UsageError, match="--trust"):
        api.generate(archive)
    assert not (tmp_path / "marker").exists()
    judge("run", archive, right, "--trust", status=0)
    assert api.solve(archive, "4", trust=True).strip() == "8"


def test_require_sandbox_takes_only_bundled_or_trusted_functions(
    with_functions, right, tmp_path, one_case
):
    assert "--trust" in judge("run", with_functions, right, "--require-sandbox", status=3).stderr
    assert not (tmp_path / "marker").exists()
    judge("run", with_functions, right, "--require-sandbox", "--trust", status=0)
    bundled = judge_json(
        "run", 13460, right, "--require-sandbox", "--cases", one_case, "--no-shrink"
    )
    assert bundled["submissions"][0]["verdict"] == "WA"


def test_require_sandbox_confines_the_programs_that_flags_name(tmp_path, right):
    cases = doubling.write_cases(tmp_path / "cases", 1)
    own = write(tmp_path / "tools/check.py", checker(tmp_path))
    judge("run", cases, right, "--checker", own, "--require-sandbox", status=0)
    assert not (tmp_path / "marker").exists()
