"""Tests a real scheduler and workers, on loopback. The tests that break the cluster come last."""

import os
import signal
import socket
import sys
from contextlib import suppress
from functools import partial

import psutil
import pytest

from benchmarks import classroom
from benchmarks.loopback import LoopbackCluster, wait_until
from doubling import LOOPS, RIGHT, WRONG_FROM_3, judge_in_background, write_cases, write_problem
from helpers import ROOT, judge, write
from judge._commands.run import judge_files
from judge._commands.stress import stress
from judge._formats.catalog import find_problem
from judge._judging.settings import Options, RunPlan
from judge._model.errors import JudgeError, UsageError
from judge._model.problem import Case
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._pool.cluster import pool as cluster_module
from judge._pool.cluster.pool import ClusterPool
from judge._pool.cluster.transfer import Packer
from judge._pool.identity import worker_name
from judge._stress.search import StressPlan

WORKERS = ("first", "second")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Starts a scheduler and two workers for the whole module."""
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as started:
        for name in WORKERS:
            started.start_worker(name, "--no-nanny")
        started.await_workers(*WORKERS)
        yield started


def judged_on(cluster, problem, *files, cases=None):
    """Judges files on the cluster, and returns the results."""
    plan = RunPlan(Options(no_shrink=True), Workers(cluster=cluster.address), cases)
    return judge_files(find_problem(str(problem)), files, plan).submissions


def descendants(cluster):
    """Lists the processes beneath the workers that are still there."""
    return [p for name in WORKERS if name in cluster.processes for p in cluster.descendants(name)]


def looping_program(cluster):
    """Finds a judged program that is running on a worker, or returns None."""
    for process in descendants(cluster):
        with suppress(psutil.Error):
            if process.name() == "program":
                return process
    return None


def test_a_programs_own_files_reach_the_workers(cluster, tmp_path):
    write(tmp_path / "library" / "k.h", "#define K (ONE + OTHER)\n")
    write(tmp_path / "own" / "one.h", "#include <k.h>\n#define ONE 1\n")
    code = '#include "one.h"\n' + RIGHT.replace("2 * n", "K * n")
    options = Options(include=[tmp_path / "library"], define=["OTHER=1"])
    plan = RunPlan(options, Workers(cluster=cluster.address))
    problem = find_problem(str(write_cases(tmp_path / "cases", 2)))
    [result] = judge_files(problem, [write(tmp_path / "own" / "a.c", code)], plan).submissions
    assert result.verdict == "AC"


def test_sources_and_cases_travel_by_hash_and_only_what_the_problem_needs(tmp_path):
    folder, packer = write_problem(tmp_path / "cases" / "doubling"), Packer()
    write(tmp_path / "diary.txt", "private")
    write(folder / ".env", "private")
    data = b"7" * 10_000
    task = (find_problem(str(folder)), Case("a", data, write(tmp_path / "a.ans", data)))
    packed = packer.pack(task)
    assert len(packed.pickled) < len(data) and os.fsencode(tmp_path) not in packed.pickled
    archive, case = sorted(map(packer.blob, packed.digests), key=len)
    assert case == data and b"def solve" in archive and b"private" not in archive


def test_a_users_problem_runs_from_the_workers_own_copy(cluster, tmp_path):
    problem, cases = write_problem(tmp_path / "doubling"), write_cases(tmp_path / "cases", 6)
    source = write(tmp_path / "wrong.c", WRONG_FROM_3)
    [before] = judged_on(cluster, problem, source, cases=cases)
    assert before.passed == 2
    assert {case.host.partition("/")[2] for case in before.cases} == set(WORKERS)

    for blob in cluster.folder.glob("*/cache/received/*"):
        blob.write_bytes(b"damaged")
    write(problem / "word.txt", "changed")
    with (problem / "rules.py").open("a") as rules:
        rules.write("def check(*_):\n    word = __file__.replace('rules.py', 'word.txt')\n")
        rules.write("    return open(word).read() + __file__\n")
    [after] = judged_on(cluster, problem, source, cases=cases)
    assert after.failure.reason.startswith(f"changed{cluster.folder}")


def test_stress_finds_what_it_finds_locally(cluster, tmp_path):
    problem = find_problem(str(write_problem(tmp_path / "doubling")))
    source = write(tmp_path / "rare.c", RIGHT.replace("2 * n", "2 * n + (n % 100 == 0)"))
    here, there = (
        stress(problem, source, StressPlan(7, Options(no_shrink=True), workers, count=2000))
        for workers in (Workers(1), Workers(cluster=cluster.address))
    )
    assert here.submission.failure and here.tried == there.tried
    assert here.submission.failure == there.submission.failure


def test_a_tasks_error_and_a_late_workers_gaps_reach_the_judge(cluster):
    with ClusterPool(cluster.address, 1) as pool:
        assert pool.size == 1
        with pytest.raises(UsageError, match="unknown problem"):
            list(pool.each([partial(find_problem, "nonesuch")]))
        with pytest.raises(JudgeError, match="died 5 times"):
            list(pool.each([partial(os._exit, 1)]))
        assert len(set(pool.on_each_machine(worker_name))) == 2
    with pytest.raises(JudgeError, match=r"joined late.*the network"):
        cluster_module._run_if_no_new_gaps([(lambda: [Msg("the network")], [[]])], list)


def test_a_worker_of_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "__version__", "0.0.0")
    with ClusterPool(cluster.address, None) as pool, pytest.raises(JudgeError, match="the same"):
        pool.on_each_machine(list)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_judge_that_is_stopped_leaves_no_program_running(cluster, tmp_path, one_case, how):
    source, log = write(tmp_path / "loops.c", LOOPS), tmp_path / "log"
    args = ("run", one_case, source, "--time-limit", 600, "--cluster", cluster.address)
    with judge_in_background(*args, output=log) as process:
        wait_until(lambda: looping_program(cluster))
        process.send_signal(how)
        assert process.wait(60) == (130 if how is signal.SIGINT else -how)
    wait_until(lambda: not looping_program(cluster), seconds=60)
    assert "Traceback" not in log.read_text()
    if how is signal.SIGINT:
        wait_until(lambda: not descendants(cluster), seconds=60)


@pytest.mark.slow
def test_a_class_gets_the_same_verdicts_in_every_way(cluster, tmp_path):
    for name in ("visited-red-only", "both-fall-counts"):
        pinned = ROOT / "cases" / classroom.PROBLEM / "pinned" / f"{name}.in"
        write(tmp_path / "cases" / pinned.name, pinned.read_bytes())
    members = classroom.write_class(tmp_path / "class", 10, (".c", ".py", ".c", ".js"))
    write(members / "9조" / "막내-wrong_answer" / "Main.c", "int main() {}")
    args = (members, "--cases", tmp_path / "cases", "--time-limit", 0.25, "--no-shrink")
    first, peak_mb = classroom.judge(*args, "-j", 2)
    assert 0 < peak_mb < classroom.MOST_MB and not classroom.surprises(first)
    assert {each["verdict"] for each in first["submissions"]} == {"AC", "WA", "CE", "RE", "TLE"}
    for other, _ in (
        classroom.judge(*args, "-j", 1),
        classroom.killed_and_resumed((*args, "-j", 2), tmp_path / "resume", after=4),
        classroom.losing_a_worker(args, cluster, "second", after=4),
    ):
        assert classroom.verdicts(other) == classroom.verdicts(first)
    assert all(case["host"] for each in other["submissions"] for case in each["cases"])


def test_losing_the_workers_and_then_the_scheduler(cluster, tmp_path, one_case, monkeypatch):
    source, log = write(tmp_path / "loops.c", LOOPS), tmp_path / "log"
    args = ("run", one_case, source, "--time-limit", 600, "--cluster", cluster.address)
    with judge_in_background(*args, output=log) as process:
        wait_until(lambda: looping_program(cluster))
        left_behind = descendants(cluster)
        for name in set(WORKERS) & set(cluster.processes):
            cluster.kill(name)
        wait_until(lambda: not any(map(_is_alive, left_behind)), seconds=60)
        monkeypatch.setattr(cluster_module, "_FIRST_WORKER_SECONDS", 0)
        with pytest.raises(JudgeError, match="has no workers"):
            ClusterPool(cluster.address, None)
        cluster.kill("scheduler")
        assert process.wait(120) == 3
    assert log.read_text().split() == f"judge: lost the scheduler at {cluster.address}".split()


def _is_alive(process):
    """Says whether a process exists and is not a zombie."""
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(("scheme", "status"), [("", 3), ("tls://", 2)])  # no certificate is set
@pytest.mark.slow
def test_an_unreachable_scheduler_is_one_sentence(tmp_path, one_case, scheme, status):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # and never listens
        address = f"{scheme}127.0.0.1:{unused.getsockname()[1]}"
        source = write(tmp_path / "fine.c", RIGHT)
        done = judge("run", one_case, source, "--cluster", address, status=status)
    assert done.stderr.startswith(f"judge: cannot reach a Dask scheduler at {address}")


def test_a_mistyped_address_and_a_missing_extra_are_the_callers_mistakes(monkeypatch):
    with pytest.raises(UsageError, match="cannot reach"):
        ClusterPool("tpc://127.0.0.1:0", None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match=r"banrye\[cluster\]"):
        ClusterPool("127.0.0.1:0", None)
