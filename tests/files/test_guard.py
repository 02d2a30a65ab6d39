"""The judge removes or replaces only what it wrote."""

import json
import stat

import pytest

import doubling
from helpers import judge, write
from judge import api
from judge._authoring.export import package
from judge._files.guard import claim, claim_to_edit, write_guarded
from judge._formats.catalog import load_folder
from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Case
from judge._model.progress import unwatched
from judge._pool.choose import Workers
from judge._strength.pinning import pin, place_for
from polygon_packages import package as polygon_package

REPORTS = ("--csv", "--html", "--junit", "--log-file")


@pytest.fixture
def problem(tmp_path):
    return doubling.write_problem(tmp_path / "st")


@pytest.fixture
def right(tmp_path):
    return write(tmp_path / "right.c", doubling.RIGHT)


def with_files(problem, count):
    text = (problem / "problem.yaml").read_text()
    write(problem / "problem.yaml", text.replace("files: 4", f"files: {count}"))


def names_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("is_out", [True, False], ids=["out", "suite"])
def test_a_rebuilt_suite_loses_its_old_cases_and_nothing_else(problem, tmp_path, is_out):
    flags = ("--out", tmp_path / "tests") if is_out else ()
    folder = tmp_path / "tests/st" if is_out else problem / "suite"
    judge("cases", problem, *flags, status=0)
    own = ["mine.in", "notes/a.md", "random/.hidden", "random/mine.ans"]
    for name in own:
        write(folder / name, name)
    write(folder / "random/04.ans", "corrected")
    with_files(problem, 2)
    judge("cases", problem, *flags, status=0)
    cases = [f"random/0{number}.{end}" for number in (1, 2) for end in ("in", "ans")]
    assert names_in(folder) == sorted([".index.json", "random/04.ans", *own, *cases])
    assert [(folder / name).read_text() for name in own] == own


@pytest.mark.parametrize("name", ["random/01.ans", "random/05.in"], ids=["edited", "in the way"])
def test_a_users_file_under_a_cases_name_survives(problem, tmp_path, name):
    judge("cases", problem, "--out", tmp_path / "tests", status=0)
    judge("cases", problem, status=0)
    copy, own = write(tmp_path / "tests/st" / name, "mine"), write(problem / "suite" / name, "mine")
    with_files(problem, 5)
    assert "did not write" in judge("cases", problem, "--out", tmp_path / "tests", status=2).stderr
    assert copy.read_text() == "mine"
    assert "is kept" in " ".join(judge("cases", problem, status=0).stdout.split())
    assert own.with_name(f".{own.name}.edited-1").read_text() == "mine" != own.read_text()


def test_a_suites_index_cannot_reach_out_of_its_folder(problem, tmp_path):
    judge("cases", problem, status=0)
    index = json.loads((problem / "suite/.index.json").read_text())
    victim = write(tmp_path / "victim.in", (problem / "suite/random/01.in").read_bytes())
    index["cases"]["../../victim"] = index["cases"]["random/01"]
    write(problem / "suite/.index.json", json.dumps(index))
    judge("cases", problem, status=2)
    assert victim.exists()


@pytest.mark.parametrize("flag", (*REPORTS, "--resume"))
@pytest.mark.parametrize("name", ["statement.tex", "data/table.csv", "empty"])
def test_no_report_is_written_over_a_file_of_a_problem(problem, right, flag, name):
    file = write(problem / name, "" if name == "empty" else "mine")
    before = file.read_bytes()
    said = judge("run", problem, right, flag, file, status=2).stderr
    assert "part of a problem" in " ".join(said.split()) and file.read_bytes() == before


def test_another_problems_files_are_guarded_too(problem, right, tmp_path):
    descriptor = polygon_package(tmp_path / "poly") / "problem.xml"
    with pytest.raises(UsageError, match="part of a problem"):
        api.run(problem, right, junit=descriptor)


@pytest.mark.parametrize(
    ("command", "flag"),
    [*(("run", flag) for flag in REPORTS), ("stress", "--html"), ("fix", "--out")],
)
def test_a_file_that_the_judge_did_not_write_is_refused(problem, right, tmp_path, command, flag):
    roster = write(tmp_path / "roster.csv", "name,id\nkim,1\n")
    assert "did not write" in judge(command, problem, right, flag, roster, status=2).stderr
    assert roster.read_text() == "name,id\nkim,1\n"


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("command", ["run", "grade"])
def test_its_own_reports_are_replaced_even_with_a_new_cache(problem, tmp_path, command, lang):
    folder = write(tmp_path / "class/kim/a.py", "print(2 * int(input()))").parent.parent
    names = (problem, folder) if command == "run" else (folder, "--match", f"*.py={problem}")
    files = [problem / f"report{flag}" for flag in REPORTS]
    flags = [word for pair in zip(REPORTS, files, strict=True) for word in pair]
    judge(command, *names, *flags, "--lang", lang, status=0)
    files[0].chmod(0o600)
    judge(command, *names, *flags, status=0, env={"BANRYE_CACHE": tmp_path / "new"})
    assert stat.S_IMODE(files[0].stat().st_mode) == 0o600


def test_a_gradebook_with_the_coachs_remarks_is_kept(problem, right, tmp_path):
    book = tmp_path / "book.csv"
    for _ in range(2):
        judge("run", problem, right, "--csv", book, status=0)
    edited = write(book, book.read_bytes() + b"see me after class\r\n").read_bytes()
    assert "edited" in judge("run", problem, right, "--csv", book, status=2).stderr
    assert book.read_bytes() == edited


def test_a_corrected_answer_is_not_replaced_by_a_saved_counterexample(problem, tmp_path):
    wrong = write(tmp_path / "wrong.c", doubling.WRONG_FROM_3)
    judge("run", problem, wrong, "--save", tmp_path / "saved", status=1)
    [answer] = (tmp_path / "saved").glob("*.ans")
    write(answer, "corrected\n")
    said = judge("run", problem, wrong, "--save", tmp_path / "saved", status=1).stdout
    assert answer.read_text() == "corrected\n" and "edited since" in " ".join(said.split())


def test_a_file_that_changes_after_it_is_claimed_is_not_written_over(tmp_path):
    new, old = tmp_path / "new.csv", tmp_path / "old.csv"
    write_guarded(old, b"ours")
    for destination in (claim(new), claim(old), claim_to_edit(old)[0]):
        write(destination.path, "theirs")
        with pytest.raises(UsageError, match="changed while"):
            destination.write(b"report")
        assert destination.path.read_text() == "theirs"


def test_hardening_keeps_the_edits_made_meanwhile_and_the_mode(problem):
    place, manifest = place_for(load_folder(problem), None), problem / "problem.yaml"
    write(manifest, manifest.read_text() + "  mine: {family: random}\ntitle: My edit\n")
    manifest.chmod(0o600)
    pin(place, [Case("", b"7\n", b"14\n")])
    after = load_folder(problem)
    assert [group.name for group in after.inputs.groups] == ["random", "mine", "hardened"]
    assert after.title == "My edit" and stat.S_IMODE(manifest.stat().st_mode) == 0o600


@pytest.mark.parametrize(("out", "late"), [("out", "out/notes.md"), ("out.zip", "out.zip")])
def test_export_keeps_what_appears_while_it_works(problem, tmp_path, out, late):
    write(problem / "statement.tex", "Double it.")

    def progress(*_):
        write(tmp_path / late, "mine")

    with pytest.raises(JudgeError):
        package.export(load_folder(problem), tmp_path / out, Workers(1), progress)
    assert (tmp_path / late).read_text() == "mine"
    package.export(load_folder(problem), tmp_path / f"free-{out}", Workers(1), unwatched)
