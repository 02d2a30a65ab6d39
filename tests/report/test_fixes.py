"""How fixes and suspect lines are reported, and how a report suggests looking for them."""

import io
import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from made_up import HOSTILE, HOSTILE_SHOWN, diagnosed, entry, given_case, run_result, with_finding

from helpers import judge, write
from judge._files.guard import claim
from judge._model.problem import Command, Interaction, Problem
from judge._model.results import Fix, Repair, StressResult, Suspect
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report.documents import as_json, run_report, stress_report
from judge._report.html.pages import run_file, stress_page
from judge._report.outputs import mended_note, write_search_files
from judge._report.terminal.console import Console
from judge._report.terminal.run import show_run
from judge._report.terminal.stress import show_stress
from judge._source.patch import patched

SOURCE = "int main() {\n    --n;\n    drop(1, i);\n    show();\n    return 0;\n}\n"
TO_FIX = ["judge", "fix", "puzzle", "my a.c"]
SUSPECTS = Repair(suspects=(Suspect(3, "    drop(1, i);", Msg("It runs only on failures.")),))


@pytest.fixture(autouse=True)
def _unwrapped(monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)


def fix_of(old="drop(1", new="drop(0", cases=50, inputs=20000):
    patch = patched("a.c", SOURCE.encode(), SOURCE, SOURCE.replace(old, new))
    return Fix(patch.lines, patch.diff, patch.data, cases, inputs, patch.data.decode())


def mended(*fixes, name="a.c", notes=()):
    return diagnosed(name, repair=Repair(fixes, notes=notes))


def searched(submission, **fields):
    return StressResult(Problem("puzzle"), 1, submission, **fields)


def shown(result):
    console = Console(stream := io.StringIO())
    if isinstance(result, StressResult):
        show_stress(console, result, ["judge", "again"], TO_FIX)
    else:
        show_run(console, result, TO_FIX)
    return stream.getvalue()


@pytest.mark.parametrize("make", [run_result, searched])
def test_a_report_ends_with_its_fixes_and_notes(make):
    submission = mended(fix_of(), fix_of("    --n;\n", ""), notes=(Msg("A doubt."),))
    assert shown(make(submission)).endswith(
        "\na.c:3: A fix, on line 3. It passes all 50 cases and 20,000 new inputs.\n"
        "    -    drop(1, i);\n"
        "    +    drop(0, i);\n"
        "Another, on line 2:\n"
        "    -    --n;\n"
        "A doubt.\n"
    )


@pytest.mark.parametrize(
    ("cases", "inputs", "words"),
    [(3, 0, "all 3 cases"), (0, 9, "9 new inputs"), (1, 1, "the only case and 1 new input")],
)
def test_only_what_was_passed_is_claimed(cases, inputs, words):
    submission = mended(fix_of(cases=cases, inputs=inputs))
    assert f"It passes {words}.\n" in shown(run_result(submission))


def test_changes_that_are_apart_are_numbered_and_an_insertion_is_placed():
    moved = fix_of(
        "    --n;\n    drop(1, i);\n    show();\n", "    drop(1, i);\n    show();\n--n;\n"
    )
    report = shown(run_result(mended(moved)))
    assert "A fix, on lines 2, 5." in report
    assert report.endswith("  line 2\n    -    --n;\n  line 5\n    +--n;\n         return 0;\n")


def test_suspects_have_their_text_and_reason():
    result = run_result(diagnosed("a.c", repair=SUSPECTS))
    assert shown(result).endswith("  a.c:3: It runs only on failures.\n    drop(1, i);\n")
    assert b"It runs only on failures." in run_file(result)


def test_a_class_has_each_line_in_its_table_and_each_fix_beneath():
    unnamed = with_finding(mended(fix_of(), name="b.c"), diagnosis=None)
    report = shown(run_result(mended(fix_of(), fix_of("0;", "1;")), unnamed))
    assert [row.split("  ")[-1] for row in report.splitlines()[1:3]] == ["off-by-one", "line 3"]
    assert "\na.c: A fix, on line 3." in report and "\nb.c: A fix, on line 3." in report
    assert "Another" not in report and "--fix" not in report
    assert "add --fix" in shown(run_result(diagnosed("a.c"), entry("b.c")))
    assert "--fix" not in shown(run_result(entry("a.c"), entry("b.c")))


def test_the_json_has_fixes_suspects_and_notes():
    fix = fix_of()
    submissions = mended(fix, notes=(Msg("A doubt."),)), diagnosed("b.c", repair=SUSPECTS)
    result = run_result(*submissions, diagnosed("c.c"))
    first, second, third = json.loads(as_json(run_report(result)))["submissions"]
    assert first["fixes"] == [{"lines": [3], "diff": fix.diff, "cases": 50, "inputs": 20000}]
    assert first["notes"] == ["A doubt."]
    reason = "It runs only on failures."
    assert second["suspects"] == [{"line": 3, "reason": reason, "diff": None, "still_fails": None}]
    assert third["fixes"] == third["suspects"] == []


@pytest.mark.parametrize("is_looked_into", [True, False])
def test_a_failing_case_is_the_counterexample(is_looked_into):
    submission = given_case("a.c")
    result = searched(submission if is_looked_into else replace(submission, finding=None))
    report = shown(result)
    assert "Wrong answer - 1 of 2 cases" in report and "First failure: a/1" in report
    assert "the case" in report and "after 0" not in report
    assert stress_report(result).found and stress_report(result).counterexample.input == "the case"
    page = stress_page(result, []).decode()
    assert "1 of 2 cases" in page and "First failure: a/1" in page


def test_a_right_program_is_told_what_it_passed():
    assert shown(searched(entry("a.c"))).endswith("no failure in 2 cases\n")
    assert "no failure in 2 cases and 70 inputs (" in shown(searched(entry("a.c"), tried=70))


def test_a_sources_text_stays_text():
    hostile = HOSTILE.replace("\udcff", "")
    suspect = Suspect(1, hostile, Msg("{text}", text=hostile))
    fixed = mended(fix_of("drop(1", hostile))
    result = run_result(fixed, diagnosed("b.c", repair=Repair(suspects=(suspect,))))
    assert shown(result).count(HOSTILE_SHOWN.replace(r"\xff", "")) == 3
    page = run_file(result).decode()
    assert "<img" not in page and "\x1b" not in page
    assert "<mark>&lt;/script&gt;" in page


def test_only_a_fix_is_written(tmp_path):
    out, fix = tmp_path / "out.c", fix_of()
    unmended = searched(diagnosed("a.c", repair=SUSPECTS))
    write_search_files(unmended, [], {"out": claim(out)})
    assert "not written" in str(mended_note(unmended, out)) and not out.exists()
    write_search_files(searched(mended(fix, fix_of("0;", "1;"))), [], {"out": claim(out)})
    assert out.read_bytes() == fix.mended


def test_the_command_is_suggested_only_where_it_could_help():
    wrong = diagnosed("a.c")
    for result in (run_result(wrong, warnings=[Msg("A warning.")]), searched(wrong)):
        assert shown(result).endswith(" judge fix puzzle 'my a.c'\n")
    for result in (
        run_result(entry("a.c")),
        run_result(entry("a.c", "", rejected=Verdict.CE)),
        run_result(replace(wrong, failure=replace(wrong.failure, verdict=Verdict.JE))),
        run_result(replace(wrong, language="go")),
        run_result(replace(wrong, repair=Repair())),
        replace(
            run_result(wrong), problem=Problem("puzzle", protocol=Interaction(Command(Path("a.c"))))
        ),
    ):
        assert "judge fix" not in shown(result)


def test_the_suggestion_keeps_the_flags_that_fix_takes(tmp_path):
    write(tmp_path / "cases/1.in", "1\n")
    write(tmp_path / "cases/1.ans", "1\n")
    write(tmp_path / "mine/my a.py", "print(2)\n")
    flags = ("-j1", "--fail-fast", "--tolerance=0", "--csv", "a.csv", "-DA", "-DB", "--no-shrink")
    report = judge("run", "cases", "mine", *flags, cwd=tmp_path, status=1).stdout
    assert shlex.split(report.partition("judge fix ")[2]) == [
        *("cases", "mine/my a.py", "--tolerance", "0", "--jobs", "1"),
        *("--define", "A", "--define", "B", "--no-shrink"),
    ]


def test_the_mended_copy_never_replaces_the_source(tmp_path):
    source = write(tmp_path / "a.py", "print(2)\n")
    assert "two purposes" in judge("fix", 13460, source, "--out", source, status=2).stderr
