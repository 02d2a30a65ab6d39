"""Judges one class in four ways, and checks that every verdict of every case is the same.

python -m benchmarks.classroom [--members N]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

from benchmarks.loopback import LoopbackCluster, wait_until

PROBLEM = "boj-13460"
GROUPS = ("--group", "eleven", "--group", "hole-mid-roll")
MOST_MB = 200
_SOLUTIONS = Path(__file__).resolve().parent.parent / "cases" / PROBLEM / "submissions"
_LANGUAGES = (".c", ".py", ".java", ".c", ".js", ".c", ".cpp", ".py", ".c", ".c", ".py", ".c")
_FAULTY = {
    "broken": [
        (".c", "int main() { return 0 }"),
        (".py", "def solve(:"),
        (".java", "public class Main { int x = ; }"),
    ],
    "crashing": [(".c", "int main() { return 3; }"), (".py", "print([][0])")],
    "looping": [(".c", "int main() { for (;;); }"), (".py", "while True: pass")],
}
_FAULT_AT = {3: "broken", 7: "looping", 9: "crashing", 20: "broken", 30: "crashing", 40: "broken"}
EXPECTED = {
    "accepted": {"AC"},
    "wrong_answer": {"WA", "AC"},  # a few groups do not catch every mistake
    "broken": {"CE"},
    "crashing": {"RE"},
    "looping": {"TLE"},
}


def write_class(folder, members, languages=_LANGUAGES):
    """A folder for each member, whose name ends in the kind of program that it holds."""
    faulty = {kind: cycle(programs) for kind, programs in _FAULTY.items()}
    solutions = {suffix: cycle(sorted(_SOLUTIONS.glob(f"*/*{suffix}"))) for suffix in languages}
    suffixes = cycle(languages)
    for number in range(members):
        if kind := _FAULT_AT.get(number % 50):
            suffix, text = next(faulty[kind])
        else:
            path = next(solutions[next(suffixes)])
            kind, suffix, text = path.parent.name, path.suffix, path.read_text()
        home = folder / f"{number % 5 + 1}조" / f"회원{number:03}-{kind}"
        home.mkdir(parents=True)
        comment = "#" if suffix == ".py" else "//"  # so that no two share a build
        (home / f"Main{suffix}").write_text(f"{text}\n{comment} member {number}\n")
    return folder


def verdicts(document):
    return {
        each["file"]: (each["verdict"], [(case["name"], case["verdict"]) for case in each["cases"]])
        for each in document["submissions"]
    }


def surprises(document):
    return [
        (each["file"], each["verdict"])
        for each in document["submissions"]
        if each["verdict"] not in EXPECTED[Path(each["file"]).parent.name.partition("-")[2]]
    ]


@contextmanager
def _started(args):
    with tempfile.TemporaryFile() as output:
        command = [sys.executable, "-m", "judge", "run", PROBLEM, *map(str, args), "--json"]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
        try:
            yield process, output
        finally:
            process.kill()
            process.wait()


def _own_peaks(pid):
    """Peak resident kB of the judge and its workers, but not of compilers or submissions."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    for each in (pid, *children):
        if os.readlink(f"/proc/{each}/exe") == os.readlink(f"/proc/{pid}/exe"):
            status = Path(f"/proc/{each}/status").read_text()
            yield each, int(status.partition("VmHWM:")[2].split()[0])


def judge(*args, midway=None):
    """The report, and the sum of its processes' peak MB. `midway` is called once it has begun."""
    peaks = {}
    with _started(args) as (process, output):
        if midway:
            midway(process)
        while process.poll() is None:
            with suppress(OSError, IndexError):
                peaks.update(_own_peaks(process.pid))
            time.sleep(0.05)
        assert process.returncode in (0, 1), f"the judge exited with {process.returncode}"
        output.seek(0)
        return json.load(output), sum(peaks.values()) / 1024


def _await_results(process, journal, count):
    def recorded():
        assert process.poll() is None, "the judge ended before the midway point"
        return journal.exists() and journal.read_bytes().count(b'"CaseResult"') >= count

    wait_until(recorded, seconds=1200)


def killed_and_resumed(args, journal, after):
    """Kills the judge with SIGKILL once `after` cases are recorded, and runs it again."""
    args = (*args, "--resume", journal)
    with _started(args) as (process, _):
        _await_results(process, journal, after)
    return judge(*args)


def losing_a_worker(args, cluster, worker, after):
    """Kills a worker once `after` cases are judged. The resume file only tells when that is."""
    journal = cluster.folder / "progress.jsonl"

    def midway(process):
        _await_results(process, journal, after)
        cluster.kill(worker)

    return judge(*args, "--cluster", cluster.address, "--resume", journal, midway=midway)


def _four_ways(folder, members):
    whole = (write_class(folder / "class", members), *GROUPS, "--time-limit", 0.5)
    args = (*whole, "--no-shrink")
    document, peak = judge(*whole, "-j", 2, "--html", folder / "class.html")
    half = sum(len(each["cases"]) for each in document["submissions"]) // 2
    yield "-j 2, compiling, shrinking and --html", document, peak
    yield "-j 1", *judge(*args, "-j", 1)
    yield "killed and resumed", *killed_and_resumed((*args, "-j", 2), folder / "resume", half)
    with LoopbackCluster(folder / "cluster") as cluster:
        for name in ("kept", "killed"):
            cluster.start_worker(name, "--no-nanny")
        cluster.await_workers("kept", "killed")
        yield "two Dask workers, one killed", *losing_a_worker(args, cluster, "killed", half)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    members, first, sound = parser.parse_args().members, None, True
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BANRYE_CACHE"] = f"{folder}/cache"
        start = time.monotonic()
        for way, document, peak in _four_ways(Path(folder), members):
            found = verdicts(document)
            first = first or found
            differing = [file for file in first if first[file] != found.get(file)]
            counts = dict(Counter(verdict for verdict, _ in found.values()).most_common())
            seconds, start = time.monotonic() - start, time.monotonic()
            print(f"{way}: {seconds:.0f} s, {peak:.0f} MB, {counts}, {len(differing)} differ")
            for fault in (*differing, *surprises(document)):
                print("  unexpected:", fault)
            sound &= not differing and not surprises(document) and peak < MOST_MB
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
