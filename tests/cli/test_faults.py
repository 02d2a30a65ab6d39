"""Interrupts, kills, full disks and damaged caches. Programs here would sleep for 20 s, so a judge
that ends within PROMPTLY has not waited for them."""

import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from helpers import JUDGE, judge, judge_json, write
from judge._files.writing import new_folder, sole_writer
from safety import DATA, descendants, eventually, is_alive, problem_of

PROMPTLY = 8
LOAD = (DATA / "load.cpp", "--strict", "--no-shrink", "--time-limit", 30)
ECHO = "print(input())\n"
MANIFEST = """
reference: puzzle.py:solve
shrink: puzzle.py:smaller
generators: {numbers: puzzle.py:generate}
groups: {numbers: {files: 30}}
"""
PUZZLE = """
import os, time
from pathlib import Path

def gate(name):
    name = "." + name  # hidden, so that it is no part of the problem
    '''Notes who came, and waits while the test keeps a file of this name.'''
    folder = Path(__file__).parent
    if (folder / name).exists():
        (folder / f"{name}.{os.getpid()}").touch()
    for _ in range(2000):
        if not (folder / name).exists():
            break
        time.sleep(0.01)

def generate(rng, size):
    return f"{10 + rng.below(10**9)}\\n"

def solve(text):
    gate("solving")
    return text

def smaller(text):
    gate("shrinking")
    yield from ()
"""


@pytest.fixture
def puzzle(tmp_path):
    write(tmp_path / "puzzle" / "puzzle.py", PUZZLE)
    return write(tmp_path / "puzzle" / "problem.yaml", MANIFEST).parent


def proc(pid, name):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    return ""


def handles_sigterm(pid):
    masks = re.findall(r"Sig(?:Blk|Cgt):\t(\w+)", proc(pid, "status"))
    return any(int(mask, 16) >> (signal.SIGTERM - 1) & 1 for mask in masks)


def parent_of(pid):
    return int(proc(pid, "stat").rpartition(")")[2].split()[1])


class Judging:
    """A judge in the background, with a working folder and a TMPDIR of its own."""

    def __init__(self, home, args, env, **options):
        self.home, self.temp, self.seen = home, home / "temp", set()
        self.temp.mkdir(parents=True, exist_ok=True)
        self.env = {"TMPDIR": str(self.temp)} | env
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(
            [*JUDGE, *map(str, args)],
            env=os.environ | self.env,
            cwd=home,
            encoding="utf-8",
            start_new_session=True,
            **pipes | options,
        )

    def below(self, text, name="cmdline"):
        assert self.process.poll() is None, self.process.communicate()
        self.seen.update(found := descendants(self.process.pid))
        return [pid for pid in found if text in proc(pid, name)]

    def sleeper(self, other_than=None):
        """The program, once it has been running for too long to be a quick case."""

        def look():
            before = set(self.below("program\n", "comm")) - {other_than}
            time.sleep(0.15)
            return before.intersection(self.below("program\n", "comm"))

        return eventually(look).pop()

    def survivors(self):
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                if os.readlink(f"/proc/{pid}/cwd").startswith(str(self.home)):
                    self.seen.add(int(pid))
        return list(filter(is_alive, self.seen))

    def end(self, status, seconds=PROMPTLY):
        output, self.errors = self.process.communicate(timeout=seconds)
        assert self.process.returncode == status, f"{output}{self.errors}"
        assert "Traceback" not in self.errors and "internal error" not in self.errors, self.errors
        eventually(lambda: not self.survivors(), PROMPTLY)
        assert status == -signal.SIGKILL or not os.listdir(self.temp)
        return output

    def interrupt(self, number):
        """Ctrl-C reaches the whole process group, and SIGTERM usually one process."""
        self.below("")
        (os.killpg if number == signal.SIGINT else os.kill)(self.process.pid, number)
        return self.end(130)


@pytest.fixture
def start(tmp_path):
    started = []

    def begin(*args, env=None, **options):
        started.append(Judging(tmp_path / f"home-{len(started)}", args, env or {}, **options))
        return started[-1]

    yield begin
    for each in started:
        each.process.kill()
        each.process.wait()


# The two ways of running tasks, each with one of the two signals.
each_way = pytest.mark.parametrize(("jobs", "number"), [(1, signal.SIGTERM), (2, signal.SIGINT)])

SIGNAL_AT_IMPORT = """
import os, sys

def send(*_):
    os.kill(os.getpid(), {number})
    for _ in range(100): pass

class Hook:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {how}

sys.meta_path.insert(0, Hook())
"""


@pytest.mark.parametrize(
    ("module", "number", "how"),
    [
        ("judge._cli.commands", 2, "send()"),
        ("judge._cli.commands", 15, "send()"),
        ("judge._commands.run", 2, "exec('send()')"),
        ("judge._commands.run", 15, "type('A', (), {'__del__': send})()"),
        (
            "judge._commands.run",
            2,
            "type('A', (), {'a': type('B', (), {'__set_name__': send})()})",
        ),
    ],
    ids=["int", "term", "in-exec", "in-a-destructor", "in-a-class-statement"],
)
def test_an_interrupt_during_imports(start, tmp_path, module, number, how):
    hook = SIGNAL_AT_IMPORT.format(module=module, number=number, how=how)
    env = {"PYTHONPATH": str(write(tmp_path / "hook" / "sitecustomize.py", hook).parent)}
    run = start("run", problem_of(tmp_path / "problem", a="sleep"), *LOAD, env=env)
    run.end(130)
    assert not run.errors


@each_way
def test_an_interrupted_suite_is_not_kept(start, puzzle, tmp_path, jobs, number):
    write(puzzle / ".solving", "")
    run = start("run", puzzle, write(tmp_path / "a.py", ECHO), "-j", jobs)
    eventually(lambda: list(puzzle.glob(".solving.*")))
    assert "Interrupted" in run.interrupt(number)
    assert not (puzzle / "suite").exists() and not list(puzzle.glob(".*.partial"))


@each_way
def test_an_interrupt_while_compiling(start, tmp_path, jobs, number):
    source = write(tmp_path / "a.cpp", '#include <regex>\nint main() { std::regex("a"); }')
    problem, cache = problem_of(tmp_path / "problem", a=1, b=2), tmp_path / "cache"
    run = start("run", problem, source, "-j", jobs, env={"BANRYE_CACHE": str(cache)})
    eventually(lambda: run.below("cc1plus", "comm"))
    run.interrupt(number)
    assert not [path for path in (cache / "builds").iterdir() if path.is_dir()]


@pytest.mark.parametrize(
    ("number", "options"),
    [
        (signal.SIGINT, ["-j1"]),
        (signal.SIGTERM, ["-j2"]),
        (signal.SIGHUP, ["-j2"]),
        (signal.SIGINT, ["-j2", "-v"]),
    ],
)
def test_an_interrupted_run_prints_what_is_known(start, tmp_path, number, options):
    problem = problem_of(tmp_path / "problem", a="say 1", b="sleep", c="sleep")
    run = start("run", problem, *LOAD, "--json", *options)
    first = run.sleeper()
    if "-j2" in options:
        run.sleeper(other_than=first)
    report = json.loads(run.interrupt(number))
    [submission] = report["submissions"]
    assert report["interrupted"] and submission["verdict"] is None
    assert [(case["name"], case["verdict"]) for case in submission["cases"]] == [("a", "AC")]


@pytest.mark.parametrize("command", ["run", "stress"])
def test_an_interrupt_while_shrinking_keeps_the_failure(start, puzzle, tmp_path, command):
    write(puzzle / ".shrinking", "")
    run = start(command, puzzle, write(tmp_path / "a.py", "print(0)"), "-j2")
    eventually(lambda: list(puzzle.glob(".shrinking.*")))
    output = run.interrupt(signal.SIGINT)
    assert "Wrong answer" in output and "Interrupted" in output


@each_way
def test_an_interrupted_stress_test(start, puzzle, tmp_path, jobs, number):
    source = write(tmp_path / "a.py", ECHO)
    run = start("stress", puzzle, source, "--seconds", 60, "--json", "-j", jobs)
    eventually(lambda: run.below("--warm"))
    report = json.loads(run.interrupt(number))
    assert report["interrupted"] and not report["found"]


def test_interrupts_at_random_moments_and_in_bursts(start, puzzle, tmp_path):
    rng, source = random.Random(5), write(tmp_path / "a.py", ECHO)
    for _ in range(4):
        run = start("stress", puzzle, source, "--seconds", 60, "-j2")
        # Before the interpreter reaches the judge's first line, a signal simply kills it.
        eventually(lambda run=run: handles_sigterm(run.process.pid))
        time.sleep(rng.uniform(0, 0.6))
        for _ in range(5):
            os.killpg(run.process.pid, rng.choice([signal.SIGINT, signal.SIGTERM]))
            time.sleep(rng.uniform(0, 0.004))
        run.end(130)


@pytest.mark.parametrize(("jobs", "off"), [(1, ""), (2, ""), (2, "launcher")])
def test_a_killed_judge_leaves_nothing_running_and_the_next_cleans_up(start, tmp_path, jobs, off):
    problem = problem_of(tmp_path / "problem", a="sleep", b="sleep")
    run = start("run", problem, *LOAD, "-j", jobs, env={"BANRYE_DISABLE": off})
    run.sleeper()
    next_run = ("run", problem_of(tmp_path / "quick", a="say 1"), *LOAD)
    if jobs == 1:
        judge(*next_run, env=run.env, status=0)
        assert os.listdir(run.temp), "a living judge's folder was removed"
    run.process.kill()
    run.end(-signal.SIGKILL)
    assert os.listdir(run.temp)
    judge(*next_run, env=run.env, status=0)
    assert not os.listdir(run.temp)


@pytest.mark.parametrize(
    ("victim", "options", "off"),
    [
        ("launcher", ["-j1"], ""),
        ("launcher", ["-j1"], "launcher"),
        ("worker", ["-j2"], ""),
        ("worker", ["-j2", "-v"], ""),
    ],
)
def test_a_killed_worker_or_launcher_is_replaced(start, tmp_path, victim, options, off):
    problem = problem_of(tmp_path / "problem", a="await", b="say 1")
    run = start("run", problem, *LOAD, "--json", *options, env={"BANRYE_DISABLE": off})
    first = run.sleeper()
    launcher = parent_of(first)
    os.kill(launcher if victim == "launcher" else parent_of(launcher), signal.SIGKILL)
    os.kill(run.sleeper(other_than=first), signal.SIGUSR1)
    assert json.loads(run.end(0))["submissions"][0]["passed"] == 2


def test_a_launcher_that_keeps_dying_is_the_judges_fault(start, tmp_path):
    run = start("run", problem_of(tmp_path / "problem", a="sleep"), *LOAD)
    program = None
    for _ in range(3):
        os.kill(parent_of(program := run.sleeper(other_than=program)), signal.SIGKILL)
    assert "JE" in run.end(3)


def test_a_launcher_that_is_stuck_does_not_hold_up_an_interrupt(start, tmp_path):
    run = start("run", problem_of(tmp_path / "problem", a="sleep"), *LOAD)
    os.kill(parent_of(run.sleeper()), signal.SIGSTOP)
    run.interrupt(signal.SIGINT)


def test_a_warm_runtimes_launcher_is_replaced(start, puzzle, tmp_path):
    """The process that runs the input is the runtime's child, and must go as well."""
    slow = "import sys, time\nif '_banrye' in sys.modules and 'gc' in sys.modules: time.sleep(20)\n"
    source = write(tmp_path / "a.py", slow + ECHO)
    run = start("stress", puzzle, source, "--count", 1, "--json", "-j1")
    [runtime, _] = eventually(lambda: len(found := run.below("--warm")) == 2 and found)
    os.kill(parent_of(runtime), signal.SIGKILL)
    report = json.loads(run.end(0))
    assert (report["found"], report["tried"]) == (False, 1)


def test_two_judges_build_one_suite_once(start, puzzle, tmp_path):
    gate, source = write(puzzle / ".solving", ""), write(tmp_path / "a.py", ECHO)
    first = start("cases", puzzle, "-j1")
    eventually(lambda: list(puzzle.glob(".solving.*")))
    second = start("run", puzzle, source, "-j1", "--json", "-v")
    eventually(lambda: second.below("") == [] and ".busy" in str(open_files(second.process.pid)))
    gate.unlink()
    first.end(0, 60)
    assert json.loads(second.end(0, 60))["submissions"][0]["passed"] == 30
    assert "building the suite" not in second.errors


def open_files(pid):
    with suppress(OSError):
        return [os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()]


def test_a_suite_left_by_a_killed_judge_is_not_trusted(start, puzzle):
    gate = write(puzzle / ".solving", "")
    run = start("cases", puzzle, "-j2")
    eventually(lambda: list(puzzle.glob(".solving.*")) and run.below(""))
    run.process.kill()
    run.end(-signal.SIGKILL)
    gate.unlink()
    leftover = write(puzzle / ".suite-0123456789ab.partial" / "numbers" / "01.in", "1").parent
    judge("cases", puzzle, status=0)
    assert len(list(puzzle.glob("suite/*/*.ans"))) == 30 and not leftover.parent.exists()


def test_what_killed_writers_left_is_cleared_but_not_work_in_progress(tmp_path):
    with sole_writer(tmp_path / "dead"):
        abandoned = write(tmp_path / ".dead-0123456789ab.partial" / "file", "")
    with sole_writer(tmp_path / "busy"), new_folder(tmp_path / "busy") as unfinished:
        assert not abandoned.parent.exists()
        with sole_writer(tmp_path / "other"):
            assert unfinished.exists()


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "garbled": lambda path: path.write_bytes(path.read_bytes().replace(b"1", b"2") + b"\xff"),
    "other-json": lambda path: path.write_text('["x"]'),
    "made-a-folder": lambda path: (path.unlink(), path.mkdir()),
}


def test_a_damaged_cache_or_suite_is_built_again(puzzle, tmp_path):
    source = "#include <stdio.h>\nint main() { for (int c; (c = getchar()) > 0;) putchar(c); }"
    command = ("run", puzzle, write(tmp_path / "a.c", source), "-j1", "--strict")
    env = {"BANRYE_CACHE": str(cache := tmp_path / "cache")}
    judge(*command, env=env, status=0)
    rounds = [("*", name) for name in DAMAGE] + [("program", "garbled"), ("*.ans", "garbled")]
    for pattern, name in rounds:
        files = [*cache.rglob(pattern), *(puzzle / "suite").rglob(pattern)]
        files = [path for path in files if path.is_file()]
        assert files
        for path in files:
            DAMAGE[name](path)
        assert judge_json(*command, env=env, status=0)["submissions"][0]["passed"] == 30, name


def test_a_cache_that_cannot_exist_is_done_without(tmp_path):
    source = write(tmp_path / "a.c", '#include <stdio.h>\nint main() { puts("1"); }')
    env = {"BANRYE_CACHE": str(write(tmp_path / "file", "") / "cache")}
    judge("run", problem_of(tmp_path / "problem"), source, env=env, status=0)


class SmallDisk:
    """A tmpfs that only the commands started through `run` can see."""

    def __init__(self, path, pid):
        self.path, self.view = path, Path(f"/proc/{pid}/root{path}")
        self._enter = ["nsenter", f"-t{pid}", "-U", "-m", "--preserve-credentials"]

    def run(self, *argv, **env):
        env = os.environ | {name: str(value) for name, value in env.items()}
        done = subprocess.run(
            [*self._enter, *map(str, argv)], env=env, capture_output=True, text=True, timeout=120
        )
        assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
        return done

    def leave_free(self, kb):
        (self.view / "filler").unlink(missing_ok=True)
        disk = os.statvfs(self.view)
        (self.view / "filler").write_bytes(bytes(disk.f_bavail * disk.f_frsize - kb * 1024))


@pytest.fixture
def small_disk(tmp_path):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("unshare and nsenter are not installed")
    (path := tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && read _'
    argv = ["unshare", "-rm", "sh", "-c", script, path]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("mounting is not allowed here")
        yield SmallDisk(path, holder.pid)


def says_full(done):
    return done.returncode == 3 and "No space left" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "source", "free_kb"),
    [
        ("a.c", '#include <stdio.h>\nint main() { puts("1"); }', (0, 4, 200)),
        ("a.py", "print(1)", (0, 12)),
        ("A.java", "class A { public static void main(String[] a) { System.out.print(1); } }", [4]),
    ],
    ids=["c", "python", "java"],
)
@pytest.mark.slow
def test_a_full_cache_is_never_a_compile_error(small_disk, tmp_path, name, source, free_kb):
    problem = problem_of(tmp_path / "problem")
    command = (*JUDGE, "run", problem, write(tmp_path / name, source), "--strict")
    small_disk.leave_free(0)
    with suppress(FileNotFoundError):  # so that asking for versions takes none of the space
        shutil.copytree(Path(os.environ["BANRYE_CACHE"], "toolchains"), tmp_path / "toolchains")
    (tmp_path / "toolchains").mkdir(exist_ok=True)
    (small_disk.view / "toolchains").symlink_to(tmp_path / "toolchains")
    for kb in free_kb:
        small_disk.leave_free(kb)
        assert says_full(done := small_disk.run(*command, BANRYE_CACHE=small_disk.path)), done
    small_disk.leave_free(4000)
    assert small_disk.run(*command, BANRYE_CACHE=small_disk.path).returncode == 0


def test_a_full_scratch_disk_is_not_the_contestants_fault(small_disk, tmp_path):
    problem = problem_of(tmp_path / "problem", a="files 8")
    assert says_full(done := small_disk.run(*JUDGE, "run", problem, *LOAD, TMPDIR=small_disk.path))
    assert not os.listdir(small_disk.view), done


def test_a_full_disk_leaves_no_half_written_suite(small_disk, puzzle):
    shutil.copytree(puzzle, small_disk.view / "puzzle")
    command = (*JUDGE, "cases", small_disk.path / "puzzle", "-j1")
    small_disk.leave_free(100)
    assert says_full(small_disk.run(*command))
    assert not list(small_disk.view.rglob("*.in"))
    small_disk.leave_free(1000)
    assert small_disk.run(*command).returncode == 0
    assert len(list(small_disk.view.rglob("*.ans"))) == 30


def test_a_read_only_cache_and_problem_still_give_the_result(small_disk, puzzle, tmp_path):
    shutil.copytree(puzzle, small_disk.view / "puzzle")
    for kind in ("builds", "suites", "toolchains"):
        (small_disk.view / kind).mkdir()
    assert small_disk.run("mount", "-o", "remount,bind,ro", small_disk.path).returncode == 0
    command = (*JUDGE, "run", small_disk.path / "puzzle", write(tmp_path / "a.py", ECHO))
    done = small_disk.run(*command, BANRYE_CACHE=small_disk.path)
    assert done.returncode == 0 and "30 of 30" in done.stdout, done


def test_a_limit_on_file_size_leaves_no_half_written_suite(start, puzzle):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    run = start("cases", puzzle, "-j1", preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
    run.end(3, 60)
    assert "cannot write" in run.errors and not list(puzzle.rglob("*.in"))


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(start, tmp_path, options):
    reading, writing = os.pipe()
    os.close(reading)
    problem = problem_of(tmp_path / "problem", a="say 1")
    run = start("run", problem, *LOAD, *options, stdout=writing)
    os.close(writing)
    run.end(141, 60)
    assert not run.errors


def test_a_report_or_log_that_cannot_be_written(start, tmp_path):
    command = ("run", problem_of(tmp_path / "problem", a="say 1"), *LOAD)
    with open("/dev/full", "w") as full:
        run = start(*command, stdout=full)
        run.end(3, 60)
        assert "No space left" in run.errors
        unlogged = judge(*command, "--log-file", full.name, status=0)
        assert "AC" in unlogged.stdout and unlogged.stderr.count("No space left") == 1
        silenced = subprocess.run(
            [*JUDGE, *map(str, command), "-v"], stdout=subprocess.PIPE, stderr=full
        )
    assert silenced.returncode == 0 and b"AC" in silenced.stdout


def test_closed_standard_streams(tmp_path):
    command = ("run", problem_of(tmp_path / "problem", a="say 1"), *LOAD)
    done = subprocess.run(["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *JUDGE, *map(str, command)])
    assert done.returncode == 0


@pytest.mark.parametrize("victim", ["g++", "cc1plus"])
def test_a_killed_compiler_is_not_a_compile_error(start, tmp_path, victim):
    slow = f"""constexpr long spin(long n) {{ for (int i = 0; i < 99999; i++) n += i; return n; }}
template <int N> long all = spin(N) + all<N - 1> + sizeof(char[spin(N) % 7 + 1]);
template <> long all<0> = 0;
int main() {{ return all<200> == 0; }} // {tmp_path}
"""
    run = start("run", problem_of(tmp_path / "problem"), write(tmp_path / "a.cpp", slow), "--json")

    def compilers():
        return set(run.below(victim, "comm")) & set(run.below("banrye_source.cpp"))

    os.kill(eventually(compilers).pop(), signal.SIGKILL)
    assert "compiler was killed" in run.end(3) + run.errors
