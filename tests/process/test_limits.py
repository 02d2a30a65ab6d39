"""Tests that runs are measured rightly and are stopped at their limits."""

import os
import re
import signal
import subprocess
from dataclasses import replace

import pytest

from helpers import judge, judge_json, needs_tool, write
from judge._judging.case_runs import CaseRecord
from judge._judging.grading import grade
from judge._judging.scheduler import CaseScheduler
from judge._model.results import CaseResult, SubmissionResult
from judge._model.runs import Limits, Stop, Verdict
from judge._process.client import close_launchers, launcher
from judge._process.protocol import CPU_MARGIN, WALL_MARGIN_SECONDS
from judge._programs.outcomes import execute
from safety import DATA, built, problem_of

ROOMY = Limits(seconds=20, memory_mb=256)


def load(order, **limits):
    """Runs the load program with an order such as "spin 200", under these limits."""
    return execute(built("load.cpp"), order.encode(), replace(ROOMY, **limits))


@pytest.fixture(params=["", "launcher"], ids=["native", "python"])
def either_launcher(request, monkeypatch):
    """Runs a test once with the C launcher and once with the Python one."""
    monkeypatch.setenv("BANRYE_DISABLE", request.param)
    close_launchers()
    yield
    close_launchers()


def test_all_eight_verdicts(tmp_path):
    orders = {"AC": "say 1", "WA": "say 2", "TLE": "spin 20000", "MLE": "touch 1000"}
    orders |= {"OLE": "print 1000", "RE": "exit 3"}
    problem = problem_of(tmp_path / "problem", **orders)
    files = (DATA / "load.cpp", write(tmp_path / "a.py", "print(1"), write(tmp_path / "b.go", "x"))
    limits = ("--time-limit", 0.4, "--memory-limit", 32)
    no_go = write(tmp_path / "bin" / "go", "#!/bin/sh\nexit 1\n")
    no_go.chmod(0o755)
    env = {"PATH": f"{no_go.parent}:{os.environ['PATH']}"}
    report = judge_json(
        "run", problem, *files, *limits, "--no-shrink", "--strict", env=env, status=3
    )
    loaded, unparsable, unbuildable = report["submissions"]
    assert {case["name"]: case["verdict"] for case in loaded["cases"]} == {v: v for v in orders}
    assert (unparsable["verdict"], unbuildable["verdict"]) == ("CE", "JE")


@pytest.mark.usefixtures("either_launcher")
class TestBothLaunchers:
    """The limits that the C and the Python launcher both enforce."""

    @pytest.mark.parametrize("order", ["spin 20000", "spin-deaf 20000", "spin-threads 20000"])
    def test_a_busy_loop_is_stopped_soon_after_the_limit(self, order):
        outcome = load(order, seconds=0.1)
        assert outcome.verdict is Verdict.TLE
        assert outcome.run.cpu_ms < 1000

    def test_a_sleep_is_stopped(self):
        outcome = load("sleep", seconds=0.05)
        assert (outcome.verdict, outcome.run.stop) == (Verdict.TLE, Stop.WALL)
        assert "asleep" in str(outcome.reason)

    def test_memory_is_stopped_soon_after_the_limit(self):
        outcome = load("touch 2000", memory_mb=32)
        assert (outcome.verdict, outcome.run.stop) == (Verdict.MLE, Stop.MEMORY)
        assert outcome.run.memory_kb < 1000 * 1024

    def test_an_untouched_array_is_not_memory_used(self):
        assert load("untouched 5", memory_mb=32).verdict is Verdict.AC

    @pytest.mark.parametrize("order", ["print 9", "print 2000", "complain 2000"])
    def test_endless_output_is_neither_kept_nor_read(self, order):
        outcome = load(order)
        assert outcome.verdict is Verdict.OLE
        assert len(outcome.run.output) + len(outcome.run.errors) < 200_000

    def test_the_scratch_folder_has_a_quota(self):
        assert load("files 8").verdict is Verdict.AC
        assert load("files 80").verdict is Verdict.OLE

    def test_the_right_output_with_a_bad_exit_is_an_error(self):
        outcome = load("exit 3")
        assert (outcome.verdict, outcome.run.output) == (Verdict.RE, b"1\n")
        assert "status 3" in str(outcome.reason)

    @pytest.mark.parametrize("order", ["spin 200", "spin-threads 200"])
    def test_cpu_time_is_within_five_percent(self, order):
        run = load(order).run
        assert run.cpu_ms == pytest.approx(float(run.errors), rel=0.05)

    def test_memory_is_within_five_percent(self):
        assert load("touch 100").run.memory_kb == pytest.approx(100 * 1024, rel=0.05)


def test_deep_and_unreadable_folders_are_removed():
    assert load("nest 1200").verdict is Verdict.OLE
    assert not os.listdir(launcher().scratch)
    assert load("files 1").verdict is Verdict.AC


def test_a_tiny_program_reports_little_however_large_the_judge_is():
    ballast = b"x" * 50_000_000
    close_launchers()
    assert 0 < load("say 1").run.memory_kb < 5 * 1024 < len(ballast) / 1024


@pytest.mark.parametrize(
    ("order", "verdict", "words"),
    [
        ("touch 66", Verdict.MLE, "64 MB"),
        ("touch 58", Verdict.AC, ""),
        ("touch-headless 200", Verdict.MLE, "64 MB"),
        ("new 1000000", Verdict.MLE, "64 MB"),
        ("hidden-files 80", Verdict.OLE, "files"),
        ("empty-files 6000", Verdict.OLE, "files"),
        ("threads 100", Verdict.AC, ""),
        ("threads 600", Verdict.RE, "256 threads"),
        ("null", Verdict.RE, "segmentation fault"),
        (f"raise {signal.SIGFPE:d}", Verdict.RE, "division by zero"),
        (f"raise {signal.SIGABRT:d}", Verdict.RE, "aborted"),
        (f"raise {signal.SIGPIPE:d}", Verdict.RE, "Broken pipe (SIGPIPE)"),
        (f"raise {signal.SIGINT:d}", Verdict.RE, "Interrupt (SIGINT)"),
        ("descend 300000", Verdict.AC, ""),
        ("descend 20000000", Verdict.RE, "stack overflow"),
    ],
)
def test_how_a_cpp_program_ends(order, verdict, words):
    outcome = load(order, memory_mb=64)
    assert outcome.verdict is verdict and words in str(outcome.reason)


@pytest.mark.parametrize(
    ("order", "limits"),
    [
        ("descend 100000", {"stack_mb": 1}),
        ("descend 20000000", {"stack_mb": 1}),
        ("descend 20000000", {"memory_mb": 4}),
        ("local-array", {"stack_mb": 1}),
    ],
)
def test_an_overflow_too_quick_to_be_sampled_is_still_named(order, limits):
    outcome = load(order, **limits)
    assert outcome.verdict is Verdict.RE and "stack overflow" in str(outcome.reason)


RUNTIMES = [
    "load.py",
    "Load.java",
    "load.js",
    pytest.param("load.pypy", marks=needs_tool("pypy3")),
    pytest.param("load.go", marks=needs_tool("go")),
    pytest.param("load.rs", marks=needs_tool("rustc")),
    pytest.param("load.kt", marks=needs_tool("kotlinc")),
]


def in_runtime(name, order, memory_mb=256):
    """Runs another language's load program with an order."""
    program = built(name, (DATA / name.replace(".pypy", ".py")).read_text())
    return execute(program, order.encode(), replace(ROOMY, memory_mb=memory_mb))


@pytest.mark.parametrize("name", RUNTIMES)
def test_every_runtime_recurses_starts_threads_and_meets_the_memory_limit(name):
    for order in ("descend 100000", "threads 4"):
        outcome = in_runtime(name, order)
        assert (outcome.verdict, outcome.run.output) == (Verdict.AC, b"1\n"), outcome
    for order in ("hoard 600", "grab 600"):
        outcome = in_runtime(name, order, memory_mb=128)
        assert outcome.verdict is Verdict.MLE, outcome


@pytest.mark.parametrize("name", [*RUNTIMES[:4], RUNTIMES[5]])
def test_a_runtimes_stack_overflow_is_named(name):
    outcome = in_runtime(name, "overflow 100000000", memory_mb=128)
    assert outcome.verdict is Verdict.RE and "stack overflow" in str(outcome.reason), outcome


@pytest.mark.parametrize(
    ("name", "order", "verdict"),
    [
        ("load.py", "overflow-thread 100000", Verdict.RE),
        ("Load.java", "grab-thread 600", Verdict.MLE),
    ],
)
def test_a_thread_that_dies_silently_is_not_a_wrong_answer(name, order, verdict):
    assert in_runtime(name, order).verdict is verdict


@pytest.mark.parametrize("name", ["Load.java", "load.js"])
@pytest.mark.slow
def test_garbage_is_not_memory_needed(name):
    """Runs a program that holds 120 MB at any time, and gets through four times as much."""
    outcome = in_runtime(name, "churn 120")
    assert outcome.verdict is Verdict.AC, outcome


@pytest.mark.parametrize(("order", "verdict"), [("binary", "WA"), ("binary-errors", "RE")])
def test_output_is_shown_as_text(tmp_path, order, verdict):
    problem = problem_of(tmp_path, only=order)
    done = judge("run", problem, DATA / "load.cpp", "--strict", "--no-shrink", "-v", status=1)
    assert verdict in done.stdout and r"\x1b[2J" in done.stdout
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", done.stdout + done.stderr)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_near_miss_is_repeated_alone_before_it_is_tle(tmp_path, jobs):
    problem = problem_of(tmp_path, a="spin 210", b="spin 50", c="say 1")
    options = ("--time-limit", 0.2, "--strict", "--no-shrink", "-v", "-j", jobs)
    done = judge("run", problem, DATA / "load.cpp", *options, status=1)
    runs = re.findall(r"on (\w): (\w+) in", done.stderr)
    assert sorted(runs) == [("a", "TLE"), ("a", "TLE"), ("b", "AC"), ("c", "AC")]


def test_waiting_for_a_busy_core_is_not_tle():
    argv, allowed = [built("load.cpp").folder / "program"], os.sched_getaffinity(0)
    close_launchers()
    os.sched_setaffinity(0, [max(allowed)])  # inherited by the rivals and the new launcher
    rivals = [
        subprocess.Popen(argv, stdin=subprocess.PIPE, start_new_session=True) for _ in range(12)
    ]
    try:
        for rival in rivals:
            rival.stdin.write(b"spin 1000")
            rival.stdin.close()
        outcome = load("spin 80", seconds=0.1)
    finally:
        os.sched_setaffinity(0, allowed)
        close_launchers()
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert outcome.verdict is Verdict.AC
    assert outcome.run.wall_ms > 100 * CPU_MARGIN + WALL_MARGIN_SECONDS * 1000


def test_a_tle_that_passes_alone_is_overturned():
    limits = Limits(seconds=10, memory_mb=64)  # one TLE spends the budget, and so ends the suite
    submission = SubmissionResult("a.c", "a.c", "c", limits, total=2)
    board = CaseScheduler(2, limits.seconds, fail_fast=False, all_cases=False)

    def record(verdict, alone, indexes):
        nonlocal submission
        judged = CaseRecord(
            CaseResult("case", verdict, 1, 1, 1, 0, 1), cut_off=verdict is Verdict.TLE
        )
        board.record(indexes, [judged], alone)
        submission = grade(submission, *board.counted(), fail_fast=False)

    record(Verdict.TLE, False, board.take(2))
    assert (board.take(2), board.in_doubt(), submission.verdict) == ([], 0, None)
    record(Verdict.AC, True, [0])
    record(Verdict.AC, False, board.take(2))
    assert (board.in_doubt(), submission.verdict, submission.passed) == (None, Verdict.AC, 2)
