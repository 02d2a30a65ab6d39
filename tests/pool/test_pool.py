"""Tests local workers: their results, deaths, logs and cores."""

import logging
import os
import re
import signal
import time
from functools import partial

import pytest

from helpers import judge, write
from judge._model.errors import JudgeError
from judge._pool.choose import usable_cpus
from judge._pool.local import LocalPool
from safety import DATA, eventually, is_alive, problem_of


def script(text):
    """Makes a task that any worker can load, since workers cannot import this file."""
    return partial(exec, text, {})


def test_results_come_from_other_processes_with_their_positions():
    with LocalPool(2) as pool:
        assert dict(pool.each([partial(pow, 2, n) for n in range(20)])) == {
            n: 2**n for n in range(20)
        }
        workers = {pid for _, pid in pool.each([os.getpid] * 10)}
    assert len(workers) == 2 and not any(map(is_alive, workers))


@pytest.mark.parametrize(
    ("task", "raised", "words"),
    [
        (partial(int, "x"), ValueError, "invalid literal"),
        (script("class Odd(Exception): pass\nraise Odd('local')"), RuntimeError, "Odd: local"),
        (partial(eval, "lambda: 0", {}), Exception, "pickle"),
        (partial(signal.raise_signal, signal.SIGKILL), JudgeError, "died 5 times"),
    ],
    ids=["error", "unpicklable-error", "unpicklable-result", "fatal"],
)
def test_a_task_that_fails_is_reported_and_the_pool_goes_on(task, raised, words):
    with LocalPool(2) as pool:
        with pytest.raises(raised, match=words):
            list(pool.each([task]))
        assert list(pool.each([partial(abs, -1)])) == [(0, 1)]


def test_a_worker_killed_while_idle_is_replaced():
    with LocalPool(1) as pool:
        [(_, first)] = pool.each([os.getpid])
        os.kill(first, signal.SIGKILL)
        [(_, second)] = pool.each([os.getpid])
    assert first != second


def test_abandoning_ends_even_a_worker_that_ignores_signals(tmp_path):
    deaf = "import signal, time; signal.signal(15, signal.SIG_IGN); open({!r}, 'w'); time.sleep(60)"
    with LocalPool(1) as pool:
        [(_, worker)] = pool.each([os.getpid])
        ready = tmp_path / "ready"
        pool.submit(0, script(deaf.format(str(ready))))
        eventually(ready.exists)
        pool.abandon()
        assert not is_alive(worker) and not pool.busy
        assert list(pool.each([partial(abs, -1)])) == [(0, 1)]


def test_every_record_reaches_the_log_file_and_the_terminal(tmp_path):
    problem = problem_of(tmp_path, **{f"c{n}": "say 1" for n in range(300)})
    log = tmp_path / "judge.log"
    options = ("--strict", "-j3", "-v", "--log-file", log)
    done = judge("run", problem, DATA / "load.cpp", *options, status=0)
    for text in (done.stderr, log.read_text()):
        records = re.findall(r"(?m)^\S+ \S+ (worker-\d) INFO load.cpp on c(\d+): AC", text)
        assert sorted(int(case) for _, case in records) == list(range(300))
        assert len({worker for worker, _ in records}) > 1


def test_a_worker_killed_while_logging_silences_no_other(tmp_path, caplog):
    chatter = f"""import logging, os
log = logging.getLogger("judge.test")
if not os.path.exists(mark := {str(tmp_path / "died")!r}):
    open(mark, "w").close()
    for _ in range(20):
        log.info("x" * 500_000)
    os.kill(os.getpid(), 9)
for number in range(200):
    log.info("record %d", number)"""
    with caplog.at_level(logging.INFO, "judge"), LocalPool(2) as pool:
        assert len(list(pool.each([script(chatter)] * 2))) == 2
    assert sum(message.startswith("record") for message in caplog.messages) == 400


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/a/b", {}, 16),
        ("0::/a/b", {"a/b/cpu.max": "max 100000"}, 16),
        ("0::/a/b", {"a/b/cpu.max": "400000 100000"}, 4),
        ("0::/a/b", {"a/b/cpu.max": "400000 100000", "a/cpu.max": "250000 100000"}, 2),
        ("0::/a/b", {"a/other/cpu.max": "100000 100000"}, 16),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/", {"cpu.max": ""}, 16),
        ("nonsense", {}, 16),
        ("2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
        (
            "3:memory:/x\n2:cpu,cpuacct:/docker/id",  # a container sees its own group as the root
            {"cpu,cpuacct/cpu.cfs_quota_us": "300000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            3,
        ),
    ],
)
def test_the_default_worker_count_respects_quotas(
    tmp_path, monkeypatch, membership, files, expected
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16))
    for name, text in files.items():
        write(tmp_path / name, text + "\n")
    assert usable_cpus(tmp_path, write(tmp_path / "membership", membership + "\n")) == expected


def test_the_default_worker_count_respects_affinity(tmp_path):
    allowed = os.sched_getaffinity(0)
    assert usable_cpus(tmp_path, tmp_path / "absent") == len(allowed)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert "Workers: 1." in judge("doctor", env={"PATH": str(tmp_path)}).stdout
    finally:
        os.sched_setaffinity(0, allowed)


def test_workers_keep_to_a_core_each_but_programs_get_them_all(tmp_path):
    allowed = os.sched_getaffinity(0)
    with LocalPool(len(allowed)) as pool:
        for _ in range(2):  # replacements take the cores that were left
            tasks = [partial(os.sched_getaffinity, 0)] * len(allowed)
            assert sorted(list(cores) for _, cores in pool.each(tasks)) == [
                [n] for n in sorted(allowed)
            ]
            pool.submit("abandoned", partial(time.sleep, 30))
            pool.abandon()
    for name in ("a", "b", "c"):
        write(tmp_path / "cases" / f"{name}.in", name)
        write(tmp_path / "cases" / f"{name}.ans", str(len(allowed)))
    source = write(tmp_path / "cores.py", "import os; print(len(os.sched_getaffinity(0)))")
    judge("run", tmp_path / "cases", source, "-j", len(allowed), status=0)
