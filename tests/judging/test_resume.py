import os
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from doubling import RIGHT, WRONG_FROM_3, write_cases, write_problem
from helpers import ROOT, judge, judge_json, submission, write
from judge._commands.run import judge_files
from judge._formats.catalog import find_problem
from judge._judging import session
from judge._judging.resume import ResumeFile
from judge._judging.settings import Options, RunPlan
from judge._model.errors import UsageError
from judge._model.results import CaseResult
from judge._model.runs import Verdict
from judge._model.text import Msg, render
from judge._pool.choose import Workers


class Course:
    """Two submissions on four cases, judged in this process so that runs can be counted."""

    def __init__(self, folder, monkeypatch):
        self.problem = write_problem(folder / "doubling")
        self.files = [write(folder / "fine.c", RIGHT), write(folder / "wrong.c", WRONG_FROM_3)]
        self.cases, self.journal = write_cases(folder / "cases", 4), folder / "resume"
        self.options, self.ran = Options(no_shrink=True), []
        real = session.judge_cases

        def counted(setup, cases):
            judged = real(setup, cases)
            self.ran += [(setup.recipe.source.name, each.result.name) for each in judged]
            return judged

        monkeypatch.setattr(session, "judge_cases", counted)

    def judge(self, **choices):
        self.ran = []
        plan = RunPlan(self.options, Workers(1), self.cases, resume=self.journal, **choices)
        return judge_files(find_problem(str(self.problem)), self.files, plan).submissions


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)


def gist(submissions):
    return [(s.failure and s.failure.case, [c.verdict for c in s.cases]) for s in submissions]


def append(path, text):
    path.write_text(path.read_text() + text)


def test_a_finished_run_is_not_run_again(course):
    first = course.judge()
    assert len(course.ran) == 8
    assert (course.judge(), course.ran) == (first, [])


def test_it_goes_on_from_wherever_the_file_was_cut(course):
    expected, whole = gist(course.judge()), course.journal.read_bytes()
    ends = [index + 1 for index, byte in enumerate(whole) if byte == ord("\n")]
    for cut in (0, 5, *(end - short for end in ends for short in (0, 1, 20))):
        course.journal.write_bytes(whole[:cut])
        assert gist(course.judge()) == expected
        assert len(course.ran) == 8 - whole[: whole.rfind(b"}\n", 0, cut + 1) + 1].count(
            b"CaseResult"
        )
        course.judge()
        assert course.ran == []


def test_a_damaged_line_is_judged_again(course):
    expected = gist(course.judge())
    spoiled = course.journal.read_bytes().replace(b'"WA"', b'"AC"')
    course.journal.write_bytes(spoiled + b'\0\0\xff\n[]\n{"key": []}\n')
    assert gist(course.judge()) == expected
    assert ("wrong.c", "3") in course.ran and ("fine.c", "3") not in course.ran


def test_only_the_changed_source_is_judged_again(course):
    course.judge()
    write(course.files[1], RIGHT)
    assert [each.verdict for each in course.judge()] == ["AC", "AC"]
    assert {name for name, _ in course.ran} == {"wrong.c"}


CHANGES = {
    "input": lambda course: write(course.cases / "2.in", "7\n"),
    "answer": lambda course: write(course.cases / "2.ans", "7\n"),
    "checker": lambda course: append(course.problem / "rules.py", "# stricter\n"),
    "manifest": lambda course: append(course.problem / "problem.yaml", "limits: {time: 3}\n"),
    "time": lambda course: setattr(course, "options", replace(course.options, time_limit=5)),
    "memory": lambda course: setattr(course, "options", replace(course.options, memory_limit=99)),
    "strict": lambda course: setattr(course, "options", replace(course.options, strict=True)),
}


@pytest.mark.parametrize("what", CHANGES)
def test_a_change_is_judged_again(course, what):
    course.judge()
    CHANGES[what](course)
    course.judge()
    assert len(course.ran) == 8


def test_another_compiler_is_judged_again(course, tmp_path):
    args = ("run", course.cases, course.files[0], "--resume", course.journal)
    first = judge_json(*args)
    gcc = write(tmp_path / "bin" / "gcc", f'#!/bin/sh\nexec {shutil.which("gcc")} "$@"\n')
    gcc.chmod(0o755)
    recorded = course.journal.read_bytes().count(b"cpu_ms")
    judge(*args, env={"PATH": f"{gcc.parent}:{os.environ['PATH']}"}, status=0)
    assert course.journal.read_bytes().count(b"cpu_ms") == 2 * recorded
    assert judge_json(*args) == first


def test_a_full_run_builds_on_a_fail_fast_one(course, monkeypatch):
    monkeypatch.setattr("judge._judging.case_runs.SLICE_SECONDS", 0)
    course.judge(fail_fast=True)
    assert gist(course.judge())[1] == ("3", ["AC", "AC", "WA", "WA"])
    assert course.ran == [("wrong.c", "4")]


def test_the_jurys_faults_are_not_recorded(course):
    append(course.problem / "rules.py", "def check(*_):\n    raise OSError('disk')\n")
    assert course.judge()[0].verdict == "JE"
    course.judge()
    assert len(course.ran) == 8


def test_the_resumed_report_is_the_same_with_its_diagnosis_and_in_korean(tmp_path):
    source, journal = submission("boj-13460", "visited-red-only"), tmp_path / "resume"
    write(tmp_path / "1.in", (ROOT / "cases/boj-13460/pinned/visited-red-only.in").read_bytes())
    args = ("run", 13460, source, "--cases", tmp_path, "--resume", journal, "--lang", "ko")
    first, recorded = judge(*args, status=1).stdout, journal.read_bytes()
    assert b'"Diagnosis"' in recorded and b'"Frame"' in recorded
    assert judge(*args, status=1).stdout == first
    assert journal.read_bytes() == recorded


@pytest.mark.parametrize("text", ["print(1)", "\n", '{"format": 1}\n', "[1]\n", "[" * 5000])
def test_another_file_is_left_alone(tmp_path, text):
    with pytest.raises(UsageError, match="not a resume file"):
        ResumeFile(write(tmp_path / "notes", text))
    assert (tmp_path / "notes").read_text() == text


def test_a_newer_format_and_a_pipe_are_refused(tmp_path):
    with pytest.raises(UsageError, match="newer Banrye"):
        ResumeFile(write(tmp_path / "newer", '{"banrye": "resume", "format": 2}\n'))
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UsageError, match="not a resume file"):
        ResumeFile(tmp_path / "pipe")


def test_one_judge_at_a_time(course):
    with closing(ResumeFile(course.journal)):
        done = judge("run", course.cases, *course.files, "--resume", course.journal, status=2)
    assert "another judge" in done.stderr


def test_a_record_reads_back_as_it_was_filed(tmp_path):
    result = CaseResult("group/1", Verdict.WA, 1.5, 2.25, 1200, 0, 1)
    reason = Msg("{n:line|lines}, of {each}", n=2, each=[1, 2])
    with closing(ResumeFile(tmp_path / "resume")) as journal:
        journal.add("key", (result, b"\xff\n", reason))
    with closing(ResumeFile(tmp_path / "resume")) as journal:
        [read] = journal.values("key")
    assert read == (result, b"\xff\n", reason) and read[0].verdict is Verdict.WA
    assert render(read[2], lambda _: "{n:줄|줄}") == "2 줄"
