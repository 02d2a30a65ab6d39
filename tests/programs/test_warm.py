"""A warm runtime gives what a cold start gives."""

import os

import pytest

from helpers import ROOT, judge_json, needs_tool, submission, write
from judge._formats.catalog import find_problem
from judge._jury.draws import cheap_boards
from judge._jury.jury import Jury
from judge._model.runs import Limits, Verdict
from judge._process import cores
from judge._process.activity import threads_beneath
from judge._programs.builds import build
from judge._programs.hosted_classes import hosted_classes
from judge._programs.outcomes import execute
from judge._programs.recipes import Recipe, read_source
from judge._programs.warm import WarmRuntime

LIMITS = Limits(seconds=20, memory_mb=128)
PATIENCE = 20
WRONG = [
    path
    for path in sorted(ROOT.glob("cases/*/submissions/*/*"))
    if path.suffix in (".py", ".java")
    and path.parent.name != "accepted"
    and (path.parents[2] / "pinned" / f"{path.stem}.in").exists()
]
# Each prints twice its input, in some way that a warm runtime could get wrong.
PYTHON = {
    "input": "print(int(input()) * 2)",
    "open-0": "print(int(open(0).read()) * 2)",
    "buffer": "import sys\nsys.stdout.buffer.write(b'%d' % (int(sys.stdin.buffer.readline()) * 2))",
    "os-read": "import os\nos.write(1, b'%d' % (int(os.read(0, os.fstat(0).st_size)) * 2))",
    "dev-stdin": "print(int(open('/dev/stdin').read()) * 2)",
    "file": "import sys\nsys.stdin = open('../in/input.txt')\nprint(int(input()) * 2)",
    "module-state": "import math\nmath.n = getattr(math, 'n', 1) + 1\nprint(int(input()) * math.n)",
    "exit": "import sys\nn = int(input())\nprint(n * 2)\nsys.exit(n - 3)",
    "quit": "print(int(input()) * 2)\nquit()\nprint('no')",
    "atexit": "import atexit\natexit.register(print, int(input()) * 2)",
    "unflushed": "out = open(1, 'w')\nout.write(str(int(input()) * 2))",
    "crash": "n = int(input())\nprint(n * 2)\n1 // (n - 4)",
    "main-guard": "if __name__ == '__main__':\n    print(int(input()) * 2)",
    "thread": "import threading, time\n"
    "threading.Thread(target=lambda: time.sleep(0.01) or print(int(input()) * 2)).start()",
}
SCANNED = "int n = new Scanner(System.in).nextInt();"
JAVA = {
    "static-state": f"{SCANNED} System.out.println(n * ++calls);",
    "closed-streams": "BufferedReader in = new BufferedReader(new InputStreamReader(System.in));"
    "PrintWriter out = new PrintWriter(System.out);"
    "out.println(Integer.parseInt(in.readLine()) * 2); in.close(); out.close();",
    "descriptors": "int n = new FileInputStream(FileDescriptor.in).read() - 48;"
    'new FileOutputStream(FileDescriptor.out).write(("" + n * 2).getBytes());',
    "file": f'System.setIn(new FileInputStream("src/in.txt")); {SCANNED} System.out.print(n * 2);',
    "exit": f"{SCANNED} try {{ System.out.println(n * 2); System.exit(n - 3); }}"
    'catch (Throwable t) { System.out.println("no"); } finally { System.out.println("no"); }',
    "thread": f'{SCANNED} new Thread(null, () -> System.out.println(n * 2), "", 1 << 26).start();',
    "crash": f"{SCANNED} System.out.println(n * 2); n /= n - 4;",
    "never-flushed": f"{SCANNED} System.out.println(n * 2); System.out.write(57);"
    "new PrintWriter(System.out).print(9);",
}


def java(body):
    head = "import java.io.*; import java.util.*; public class Main { static int calls = 1;"
    return f"{head} public static void main(String[] args) throws Exception {{ {body} }} }}"


@pytest.fixture
def runtimes():
    started = []

    def start(path, language=None, **choices):
        program = build(Recipe(read_source(path, language), **choices))
        started.append(WarmRuntime(program, LIMITS, "test"))
        return program, started[-1]

    yield start
    for runtime in started:
        runtime.close()


def facts(outcome):
    return outcome.verdict, outcome.run.exit_code, outcome.run.output, outcome.notes


@pytest.mark.parametrize(
    ("name", "code"),
    [pytest.param("a.py", code, id=f"python-{name}") for name, code in PYTHON.items()]
    + [pytest.param("Main.java", java(body), id=f"java-{name}") for name, body in JAVA.items()],
)
def test_each_way_of_reading_writing_and_ending(tmp_path, runtimes, name, code):
    program, warm = runtimes(write(tmp_path / name, code))
    cold = {number: facts(execute(program, b"%d\n" % number, LIMITS)) for number in (3, 4)}
    for number in (3, 4, 3):
        outcome = warm.run(b"%d\n" % number, PATIENCE)
        assert facts(outcome) == cold[number]
        assert outcome.run.output.split() == [b"%d" % (number * 2)]


# Every kind of static state, and an initializer that crashes, exits or fails on some inputs.
RESETTABLE = """
import java.util.*;
public class Main {
    static final String CONSTANT = "constant";
    static final Scanner IN = new Scanner(System.in);
    static final int N = IN.nextInt();
    static final List<Integer> SEEN = new ArrayList<>();
    static final Runnable COUNT = () -> Other.count++;
    static long total;
    static int[] lazy;
    static {
        System.out.println(12 / N);
        if (N == 1) System.exit(7);
        if (N == 2) throw new AssertionError();
    }
    static class Other { private static int count; static boolean used; static double half; }
    public static void main(String[] args) {
        SEEN.add(N);
        COUNT.run();
        if (lazy == null) lazy = new int[1];
        System.out.println(CONSTANT + SEEN + (total += N) + ++lazy[0]);
        System.out.println(Other.count + " " + Other.used + (Other.half += 0.5));
        Other.used = true;
    }
}"""
# The second class is initialized on first use, which is after the input has been read.
INITIALIZED_LATE = """
public class Main {
    static int n;
    static class Late { static int twice = n * 2; }
    enum Counter { ONE; int count; }
    public static void main(String[] args) {
        n = new java.util.Scanner(System.in).nextInt();
        System.out.println(Late.twice++ + " " + ++Counter.ONE.count);
    }
}"""


@pytest.mark.parametrize(
    ("code", "is_kept", "numbers"),
    [(RESETTABLE, True, (3, 4, 0, 1, 2, 3)), (INITIALIZED_LATE, False, (3, 4))],
    ids=["kept", "loaded-afresh"],
)
def test_no_static_state_outlives_an_input(tmp_path, runtimes, code, is_kept, numbers):
    program, warm = runtimes(write(tmp_path / "Main.java", code))
    assert hosted_classes(program).can_be_kept == is_kept
    for number in numbers:
        hint = warm.run(b"%d\n" % number, PATIENCE)
        cold = execute(program, b"%d\n" % number, LIMITS)
        assert facts(hint) == facts(cold)
        assert hint.run.errors.splitlines()[:1] == cold.run.errors.splitlines()[:1]


@pytest.mark.skipif(len(cores.allowed_cores()) < 2, reason="needs two cores")
@pytest.mark.parametrize(("name", "shares_core"), [("static-state", True), ("thread", False)])
def test_only_a_jvm_with_one_thread_keeps_to_its_workers_core(
    tmp_path, runtimes, monkeypatch, name, shares_core
):
    _, warm = runtimes(write(tmp_path / "Main.java", java(JAVA[name])))
    every_core = cores.allowed_cores()
    monkeypatch.setattr(cores, "_given_up", set())
    cores.keep_to(min(every_core))
    try:
        assert warm.run(b"3\n", PATIENCE).run.output == b"6\n"
    finally:
        os.sched_setaffinity(0, every_core)
    jvm = next(threads_beneath(warm._launcher._process.pid))
    assert os.sched_getaffinity(int(jvm.name)) == ({min(every_core)} if shares_core else every_core)


@pytest.mark.parametrize("path", WRONG, ids=lambda path: path.name)
def test_every_wrong_program(runtimes, path):
    jury = Jury(find_problem(path.parents[2].name))
    program, warm = runtimes(path, site=jury.problem.site)  # the build that other tests use
    witness = path.parents[2] / "pinned" / f"{path.stem}.in"
    drawn = [each.data for each in cheap_boards(jury, list(jury.families)[:2], 2)]
    for board in (*drawn, witness.read_bytes()):
        assert facts(warm.run(board, PATIENCE)) == facts(execute(program, board, LIMITS))


@needs_tool("pypy3")
def test_pypy(runtimes):
    _, warm = runtimes(submission("boj-13460", "plain.py"), "pypy")
    assert warm.run(b"3 5\n#####\n#ROB#\n#####\n", PATIENCE).run.output == b"1\n"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "a.py",
            "import time\nn = int(input())\ntime.sleep(60 * (n == 1))\nx = b'x' * (n == 2) * "
            "2**50\nprint(n * 2)",
        ),
        (
            "Main.java",
            java(
                f"{SCANNED} if (n == 1) Thread.sleep(60000);"
                "byte[] x = new byte[n == 2 ? 1 << 28 : 1];"
                "System.out.println(n * 2 * x.length);"
            ),
        ),
    ],
    ids=["python", "java"],
)
def test_recovery_after_a_hang_and_after_running_out_of_memory(tmp_path, runtimes, name, code):
    _, warm = runtimes(write(tmp_path / name, code))
    assert warm.run(b"1\n", 0.3) is None
    assert warm.run(b"3\n", PATIENCE).run.output == b"6\n"
    assert warm.run(b"2\n", PATIENCE).verdict is Verdict.MLE
    assert warm.run(b"4\n", PATIENCE).run.output == b"8\n"


def test_a_run_that_outgrows_the_limit_ends_the_runtime_and_the_next_starts_anew(
    tmp_path, runtimes
):
    code = "import time\nn = int(input())\nx = b'x' * (n << 27)\ntime.sleep(n * 5)\nprint(n)"
    _, warm = runtimes(write(tmp_path / "a.py", code))
    assert warm.run(b"2\n", PATIENCE) is None
    assert warm.run(b"0\n", PATIENCE).run.output == b"0\n"


def test_a_warm_runtime_is_confined(tmp_path, runtimes):
    secret = write(tmp_path / "secret", "")
    _, warm = runtimes(write(tmp_path / "a.py", f"import _io\n_io.FileIO({str(secret)!r})"))
    assert b"PermissionError" in warm.run(b"", PATIENCE).run.errors


@pytest.mark.parametrize(("wrong_when", "found"), [("in", False), ("not in", True)])
def test_the_cold_run_decides_where_the_two_differ(tmp_path, wrong_when, found):
    # Only a warm runtime has imported gc.
    prelude = f"import sys\nif 'gc' {wrong_when} sys.modules:\n    print(99)\n    exit()\n"
    source = write(tmp_path / "a.py", prelude + submission("boj-13460", "plain.py").read_text())
    hunt = judge_json("stress", "13460", source, "--count", 20, "--no-shrink", "-j", 1)
    assert hunt["found"] == found and "warm runtime" in hunt["notes"][0]
    cold = judge_json("stress", "13460", source, "--count", 3, "--no-shrink", "--cold", "-j", 1)
    assert cold["found"] == found and cold["notes"] == []


def test_no_failure_rests_on_a_warm_answer_from_the_other_program(tmp_path):
    # Right at first, so that it is found out among boards that were drawn ahead.
    ending = "import sys\nanswer = solve()\nprint(answer + ('gc' in sys.modules and answer > 3))"
    plain = submission("boj-13460", "plain.py").read_text()
    other = write(tmp_path / "other.py", plain.replace("print(solve())", ending))
    right = submission("boj-13460", "distance_bfs.c")
    options = ("--count", 64, "--seed", 1, "--no-shrink", "--family", "each-answer")
    hunt = judge_json("stress", "13460", right, "--against", other, *options)
    assert not hunt["found"] and "warm runtime" in hunt["notes"][0]
