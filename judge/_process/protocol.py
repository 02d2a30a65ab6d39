"""Defines what the judge and a launcher say to each other over a Unix socket.

The launcher greets with `ready LANDLOCK_ABI HAS_SECCOMP`. A request is a native 32-bit length,
sent with the run's descriptors, and then that many bytes of `key=value` entries, each ended by
NUL. Length 0 repeats the last request. A length with no descriptors stops the current run.

The reply is one line: `STOP WAIT_STATUS CPU_US WALL_US MEMORY_KB STACK_KB LEFT_FILES`, or
`failed STEP ERRNO` if the program could not be started. When the judge hangs up, the launcher ends
any run and says `bye`.
"""

import os
import struct
from dataclasses import dataclass
from pathlib import Path

from judge._model.runs import MB, Limits
from judge._process.sandbox import Access, Mechanisms

MAX_TASKS = 256
SCRATCH_MB = 64
# A run goes on a little past its limit, so that "just over" can be told from "far over".
CPU_MARGIN = 1.2
WALL_MARGIN_SECONDS = 0.5
NO_BODY = struct.pack("I", 0)
GOODBYE = b"bye\n"


@dataclass(frozen=True)
class Request:
    """A program to run, with its limits and what it may reach."""

    argv: tuple[str, ...]
    limits: Limits
    env: tuple[tuple[str, str], ...] = ()
    access: Access | None = None  # None: trusted code, which is limited but not confined
    folder: Path | None = None  # None: an empty scratch folder
    scratch_mb: int = SCRATCH_MB
    waiting_seconds: float = 0  # further wall time, for a run that waits for another


def wall_seconds(limits: Limits) -> float:
    """Returns how long a run may last, however little CPU time it uses."""
    return limits.own_seconds * CPU_MARGIN + WALL_MARGIN_SECONDS


def encode(request: Request, folder: Path, mechanisms: Mechanisms) -> bytes:
    """Writes a request as the launcher reads it: the length, then the entries."""
    limits, access = request.limits, request.access
    env = {"PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8", "HOME": folder, "TMPDIR": folder}
    entries: list[tuple[str, object]] = [
        *(("argv", word) for word in request.argv),
        *(("env", f"{name}={value}") for name, value in (env | dict(request.env)).items()),
        ("folder", folder),
        ("cpu_ms", int(limits.own_seconds * CPU_MARGIN * 1000)),
        ("wall_ms", int((wall_seconds(limits) + request.waiting_seconds) * 1000)),
        ("memory_kb", limits.memory_mb * 1024),
        ("stack_kb", limits.stack * 1024),
        ("output_bytes", limits.output_mb * MB),
        ("file_bytes", request.scratch_mb * MB),
        ("tasks", MAX_TASKS),
    ]
    if access:
        entries += [
            *(("readable", path) for path in access.readable),
            *(("listable", path) for path in access.listable),
            ("writable", os.devnull),
            ("landlock", mechanisms.landlock),
            ("seccomp", int(mechanisms.seccomp)),
            ("may_fork", int(access.may_fork)),
            ("may_pair", int(access.may_pair)),
            ("own_proc", int(access.own_proc)),
        ]
    body = b"".join(os.fsencode(f"{key}={value}\0") for key, value in entries)
    return struct.pack("I", len(body)) + body
