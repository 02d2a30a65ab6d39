import os
import shutil
import subprocess

import pytest

from doubling import RIGHT, WRONG_FROM_3, write_cases
from helpers import JUDGE, judge, judge_json, write
from judge._commands.run import judge_files
from judge._formats.catalog import find_problem
from judge._judging import building, session
from judge._judging.discovery import find_sources, short_names
from judge._judging.settings import Options, RunPlan
from judge._model.errors import UsageError
from judge._pool.choose import Workers

IN_PYTHON = "print(2 * int(input()))\n"
IN_JAVA = """public class Main { public static void main(String[] a) {
  System.out.println(%d * new java.util.Scanner(System.in).nextInt()); } }"""


def by_name(document, top):
    return {os.path.relpath(each["file"], top): each for each in document["submissions"]}


def in_process(cases, *paths, **options):
    plan = RunPlan(Options(no_shrink=True, **options), Workers(1))
    return judge_files(find_problem(str(cases)), paths, plan).submissions


def test_sources_are_found_at_any_depth_and_the_rest_passed_over(tmp_path):
    wanted = ["2/Main.java", "10/Main.java", "a.py", "b/c/d/e/f/Main.java", "메모/풀이.cpp.txt"]
    others = ["README.md", "2/Main.class", "2/._Main.java", "2/~Main.java", "a.py.bak", "in.txt"]
    others += [".git/hook.py", "__MACOSX/a.py", "b/node_modules/x.js", "b/__init__.py"]
    for name in wanted + others:
        write(tmp_path / name, "")
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / "folder.py").mkdir()
    assert short_names(find_sources([tmp_path, tmp_path / "a.py"])) == wanted


def test_links_to_folders_are_followed_only_at_the_top(tmp_path):
    top = write(tmp_path / "class/first/a.py", "").parent.parent
    elsewhere = write(tmp_path / "elsewhere/b.py", "").parent
    (top / "second").symlink_to(elsewhere)
    (top / "first/link").symlink_to(elsewhere)
    (top / "up").symlink_to(tmp_path)
    assert short_names(find_sources([top])) == ["first/a.py", "second/b.py"]


def test_a_folder_without_sources_is_the_callers_mistake(tmp_path):
    write(tmp_path / "notes.txt", "")
    with pytest.raises(UsageError, match="no source files"):
        find_sources([tmp_path])


@pytest.mark.slow
def test_no_members_failure_touches_another(tmp_path):
    top = tmp_path / "class"
    write(top / "일번/Main.java", IN_JAVA % 2)
    write(top / "이번/Main.java", IN_JAVA % 3)
    write(top / os.fsdecode(b"\xb9\xda/a.py"), IN_PYTHON)  # unzipped from Korean Windows
    write(top / "empty.c", "")
    write(top / "noise.py", bytes(range(256)))
    os.truncate(write(top / "huge.c", ""), 1 << 32)
    (top / "dangling.c").symlink_to("nowhere")
    write(top / "unknown.zz", "")
    table = write(
        tmp_path / "languages.yaml",
        "languages:\n  zz: {extensions: .zz, tool: no-such-compiler, run: '{tool} {main}'}\n",
    )
    args = ("run", write_cases(tmp_path / "cases", 1), top, "-j", 2)
    found = by_name(judge_json(*args, env={"BANRYE_LANGUAGES": str(table)}, status=3), top)
    assert found.pop("noise.py")["verdict"] in ("CE", "RE")
    assert {name: each["verdict"] for name, each in found.items()} == {
        "일번/Main.java": "AC",
        "이번/Main.java": "WA",
        os.fsdecode(b"\xb9\xda/a.py"): "AC",
        "empty.c": "CE",
        "huge.c": "CE",
        "dangling.c": "CE",
        "unknown.zz": "JE",
    }
    assert "larger than" in found["huge.c"]["message"]
    assert "no-such-compiler" in found["unknown.zz"]["message"]


def test_what_cannot_be_read_still_has_a_row(tmp_path):
    # Root reads anything, unless it gives up that power.
    modest = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    if modest and not (shutil.which("setpriv") and subprocess.call([*modest, "true"]) == 0):
        pytest.skip("root cannot give up reading everything here")
    top = write(tmp_path / "class/fine.c", RIGHT).parent
    write(top / "file.c", RIGHT).chmod(0)
    write(top / "folder/a.c", RIGHT).parent.chmod(0)
    command = [*modest, *JUDGE, "run", write_cases(tmp_path / "cases", 1), top]
    shown = subprocess.run(command, capture_output=True, text=True).stdout
    (top / "folder").chmod(0o700)
    rows = [line.split()[:2] for line in shown.splitlines()[1:4]]
    assert rows == [["file.c", "CE"], ["fine.c", "AC"], ["folder", "CE"]]
    assert "file.c: Permission denied" in " ".join(shown.split())


@pytest.mark.parametrize(("module", "step"), [(building, "build"), (session, "judge_cases")])
def test_a_fault_of_the_judge_on_one_file_spares_the_rest(tmp_path, monkeypatch, module, step):
    real = getattr(module, step)

    def faulty(first, *rest):
        if getattr(first, "recipe", first).source.name == "a.c":
            raise RecursionError("too deep")
        return real(first, *rest)

    monkeypatch.setattr(module, step, faulty)
    files = [write(tmp_path / name, RIGHT) for name in ("a.c", "fine.c")]
    first, second = in_process(write_cases(tmp_path / "cases", 2), *files)
    assert (first.verdict, second.verdict) == ("JE", "AC")
    assert "RecursionError" in str(first.reason)


def test_language_applies_in_a_folder_to_its_own_family(tmp_path):
    top, cases = write(tmp_path / "class/fine.c", RIGHT).parent, write_cases(tmp_path / "cases", 1)
    write(top / "z.py", IN_PYTHON)
    judged = in_process(cases, top, language="cpp")
    assert [(each.language, each.verdict) for each in judged] == [("cpp", "AC"), ("python", "AC")]
    with pytest.raises(UsageError, match="unknown language"):
        in_process(cases, top, language="pyhton")


@pytest.mark.parametrize("jobs", [1, 2])
def test_fail_fast_stops_each_at_its_own_first_failure(tmp_path, jobs):
    top = write(tmp_path / "class/fine.c", RIGHT).parent
    write(top / "wrong.c", WRONG_FROM_3)
    args = ("run", write_cases(tmp_path / "cases", 30), top, "--fail-fast", "-j", jobs)
    fine, wrong = judge_json(*args, status=1)["submissions"]
    assert (fine["verdict"], len(fine["cases"])) == ("AC", 30)
    assert [case["verdict"] for case in wrong["cases"]] == ["AC", "AC", "WA"]
    assert wrong["failure"]["case"] == "3"


def test_only_the_first_failures_output_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("judge._judging.case_runs.SLICE_SECONDS", 0)  # a task for each case
    schedulers = []
    counted = session.CaseScheduler.counted

    def noting(scheduler):
        schedulers.append(scheduler)
        return counted(scheduler)

    monkeypatch.setattr(session.CaseScheduler, "counted", noting)
    cases = write_cases(tmp_path / "cases", 9)
    [judged] = in_process(cases, write(tmp_path / "wrong.c", WRONG_FROM_3))
    assert (judged.passed, judged.failure.case) == (2, "3")
    assert [index for index, each in schedulers[0].records.items() if each.failure] == [2]


def test_a_report_never_replaces_a_submission(tmp_path, one_case):
    source = write(tmp_path / "a.py", IN_PYTHON)
    assert "two purposes" in judge("run", one_case, source, "--csv", source, status=2).stderr
    assert source.read_text() == IN_PYTHON


@pytest.mark.parametrize("flag", ["--html", "--junit", "--log-file", "--save"])
@pytest.mark.parametrize("victim", ["class/a.py", "one-case/1.in"])
def test_an_output_never_replaces_a_program_or_a_case(tmp_path, one_case, flag, victim):
    write(tmp_path / "class/a.py", IN_PYTHON)
    before = (tmp_path / victim).read_bytes()
    judge("run", one_case, "class", flag, victim, cwd=tmp_path, status=2)
    assert (tmp_path / victim).read_bytes() == before


def test_a_member_with_no_source_is_named_even_in_cp949(tmp_path, one_case):
    write(tmp_path / "class/a/a.py", "print(1)")
    write(tmp_path / "class" / os.fsdecode("첫째조".encode("cp949")) / "13460.txt", "print(1)")
    report = judge_json("run", one_case, tmp_path / "class", status=0)
    assert report["warnings"] == ["No source file was found in: 첫째조."]
