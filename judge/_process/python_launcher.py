"""Does the launcher's work in Python, for machines with no C compiler or no Linux.

It limits and measures, but does not confine, and its own few megabytes are the floor of every
memory figure. It runs as a script with nothing of the judge imported, to keep that floor low.
"""

import fcntl
import os
import resource
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress

Entries = dict[str, list[str]]
TICK_SECONDS = 0.008
HARD_WALL_FACTOR = 2  # how many times the wall limit a run gets if it is working


def number(request: Entries, key: str) -> int:
    """Reads an entry of a request as a whole number."""
    return int(request[key][0])


def become_program(request: Entries, fds: list[int], report: int) -> None:
    """Sets the limits in a forked child and executes the program. Writes a failure to `report`."""
    try:
        # Move them to 10 and up, so that putting them at 0, 1, 2 and so on overwrites none.
        report, *fds = (fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 10) for fd in (report, *fds))
        os.setpgid(0, 0)
        os.chdir(request["folder"][0])
        for target, fd in enumerate(fds):
            os.dup2(fd, target)
        largest_file = max(number(request, "file_bytes"), number(request, "output_bytes"))
        for kind, value in (
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_STACK, number(request, "stack_kb") * 1024),
            (resource.RLIMIT_CPU, number(request, "cpu_ms") // 1000 + 1),
            (resource.RLIMIT_FSIZE, largest_file + 1),
        ):
            hard = resource.getrlimit(kind)[1]
            with suppress(ValueError, OSError):
                soft = value if hard == resource.RLIM_INFINITY else min(value, hard)
                resource.setrlimit(kind, (soft, hard))
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        env = dict(entry.split("=", 1) for entry in request["env"])
        os.execve(request["argv"][0], request["argv"], env)
    except OSError as error:
        os.write(report, b"failed exec %d\n" % (error.errno or 0))
    finally:
        os._exit(127)


def sample_by_ps(pid: int) -> tuple[float, int, int]:
    """Asks ps for a process's CPU seconds and resident KB, on a system that has no /proc."""
    with suppress(OSError, ValueError):
        command = ["/bin/ps", "-o", "time=", "-o", "rss=", "-p", str(pid)]
        clock, memory_kb = subprocess.run(command, capture_output=True, text=True).stdout.split()
        parts = reversed(clock.split(":"))
        return sum(float(part) * 60**place for place, part in enumerate(parts)), int(memory_kb), 0
    return 0, 0, 0


def sample(pid: int) -> tuple[float, int, int]:
    """Reads a process's CPU seconds, resident KB and stack KB, or zeros if it has ended."""
    if not os.path.exists("/proc/self/status"):
        return sample_by_ps(pid)
    try:
        with open(f"/proc/{pid}/stat") as stat, open(f"/proc/{pid}/status") as status:
            ticks = stat.read().rpartition(")")[2].split()[11:13]  # user and system time
            sizes = {line[:5]: int(line.split()[1]) for line in status if line.startswith("Vm")}
    except (OSError, ValueError):
        return 0, 0, 0
    seconds = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return seconds, sizes.get("VmRSS", 0), sizes.get("VmStk", 0)


def written_too_much(request: Entries, fds: list[int]) -> str | None:
    """Returns "output" or "files" if the run has written more of that than it may."""
    quota = number(request, "file_bytes")
    output, errors = (os.fstat(fd).st_size for fd in fds[1:3])
    if output > number(request, "output_bytes") or errors > quota:
        return "output"
    for folder, _, names in os.walk(request["folder"][0]):
        for name in names:
            with suppress(OSError):
                quota -= os.lstat(os.path.join(folder, name)).st_size
    return "files" if quota < 0 else None


def run(request: Entries, fds: list[int], judge: socket.socket, child_ended: int) -> bytes:
    """Runs one program, stops it if it breaks a limit, and returns the reply to the judge."""
    failure, report = os.pipe()
    start = time.monotonic()
    if (pid := os.fork()) == 0:
        become_program(request, fds, report)
    os.close(report)
    failed = os.read(failure, 100)
    os.close(failure)
    stop, peak_stack = None, 0
    while True:
        ended, status, usage = os.wait4(pid, os.WNOHANG)
        if ended:
            break
        ready = select.select([child_ended, judge.fileno()], [], [], TICK_SECONDS)[0]
        if child_ended in ready:
            os.read(child_ended, 100)
            continue
        seconds, memory_kb, stack_kb = sample(pid)
        peak_stack = max(peak_stack, stack_kb)
        # A run that has had a tenth of a core is taken to be held up by load, and not asleep.
        patience = HARD_WALL_FACTOR if seconds > (time.monotonic() - start) / 10 else 1
        broken = {
            "asked": bool(ready),
            "memory": memory_kb > number(request, "memory_kb"),
            "cpu": seconds * 1000 > number(request, "cpu_ms"),
            "wall": (time.monotonic() - start) * 1000 > number(request, "wall_ms") * patience,
        }
        stop = stop or next(filter(broken.get, broken), None) or written_too_much(request, fds)
        if stop:
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
    wall = time.monotonic() - start
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    facts = (
        stop or written_too_much(request, fds) or "none",
        status,
        int((usage.ru_utime + usage.ru_stime) * 1e6),
        int(wall * 1e6),
        usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1),  # macOS counts bytes
        peak_stack,
        int(bool(os.listdir(request["folder"][0]))),
    )
    return failed or " ".join(map(str, facts)).encode() + b"\n"


def main() -> None:
    """Greets the judge, then answers its requests until it hangs up."""
    judge = socket.socket(fileno=0)
    child_ended, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    judge.sendall(b"ready 0 0\n")
    request: Entries = {}
    while True:
        header, fds, _, _ = socket.recv_fds(judge, bufsize=4, maxfds=8)
        if not header:
            judge.sendall(b"bye\n")
            return
        if not fds:  # a request to stop that came too late
            continue
        if length := struct.unpack("I", header)[0]:
            request = defaultdict(list)
            for entry in judge.recv(length, socket.MSG_WAITALL).split(b"\0")[:-1]:
                key, _, value = os.fsdecode(entry).partition("=")
                request[key].append(value)
        for fd in fds:
            os.set_inheritable(fd, False)
        reply = run(request, fds, judge, child_ended)
        for fd in fds:
            os.close(fd)
        judge.sendall(reply)


if __name__ == "__main__":
    main()
