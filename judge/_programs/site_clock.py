"""Counts a run's time and memory as the site would, whose machine and costs are not ours."""

import platform
import re
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from time import process_time

from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._model.errors import JudgeError
from judge._model.runs import Clock, Run
from judge._programs.program import Program

_INPUTS = re.compile(rb"\x1ebanrye-inputs:(\d+)\n")  # from runtime/bootstrap.py
_YARDSTICK_MS = 3.9  # on the machine for which the sites' clocks are given
_REPEATS, _STEP, _MOST_RATIO = 25, 0.25, 3
_ELF64, _LOADED_SEGMENT = b"\x7fELF\x02\x01", 1


def _yardstick() -> None:
    """Does some plain arithmetic, in C code that hardly differs between Python's versions."""
    pow(3, 7**350, 2**1279 - 1)


def _least_ms(work: Callable[[], None]) -> float:
    """Times some work. Load only ever adds time, so the least of many tries is steady."""
    times = []
    for _ in range(_REPEATS):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times) * 1000


@cache
def machine_speed() -> float:
    """Gives how many times as fast as the standard one this machine is. It is measured once."""
    machine = sha256(ascii((platform.node(), platform.machine(), sys.version)).encode())
    record = cache_folder("speeds") / machine.hexdigest()[:16]
    with suppress(OSError, ValueError):
        if 1 / _MOST_RATIO <= (speed := float(record.read_text("ascii"))) <= _MOST_RATIO:
            return speed
    measured = round(_YARDSTICK_MS / max(_least_ms(_yardstick), 0.01) / _STEP) * _STEP
    speed = min(max(measured, 1 / _MOST_RATIO), _MOST_RATIO)
    with suppress(JudgeError):
        write_file(record, str(speed).encode())
    return speed


def calibrated(clock: Clock) -> Clock:
    """Fits to this machine a clock that is given for the standard one."""
    return replace(clock, factor=round(clock.factor * machine_speed(), 2))


@cache
def _loaded_kb(executable: Path) -> int:
    """Adds up an executable's code and global variables, by its program headers."""
    with suppress(OSError, struct.error), executable.open("rb") as file:
        start = file.read(4096)
        if start.startswith(_ELF64):
            offset, width, count = struct.unpack_from("<Q14xHH", start, 32)
            segments = (
                struct.unpack_from("<I36xQ", start, offset + n * width) for n in range(count)
            )
            return sum(size for kind, size in segments if kind == _LOADED_SEGMENT) // 1024
    return 0


def as_the_site_counts(program: Program, run: Run, clock: Clock) -> Run:
    """Gives a run with the time and the memory that the site would be likely to report."""
    inputs = sum(map(int, _INPUTS.findall(run.errors)))
    arrays_kb = _loaded_kb(program.folder / "program") if clock.counts_arrays else 0
    return replace(
        run,
        cpu_ms=clock.site_ms(run.cpu_ms, run.writes, inputs),
        own_cpu_ms=run.cpu_ms,
        memory_kb=max(run.memory_kb, arrays_kb),
        errors=_INPUTS.sub(b"", run.errors),
        inputs=inputs,
        arrays_kb=arrays_kb,
    )
