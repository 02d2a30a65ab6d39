"""Asks binutils which lines and variables some addresses of a C or C++ build belong to."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from shutil import which

from judge._model.errors import JudgeError
from judge._model.runs import Limits
from judge._process.client import launcher
from judge._programs.program import Program

_LIMITS = Limits(seconds=20, memory_mb=1024, output_mb=64)
_INNERMOST_BRACKETS = re.compile(r"<[^<>]*>|\([^()]*\)|\[abi:\w+\]")


@dataclass(frozen=True)
class StackFrame:
    """A function that is running, and its line if that is in the user's source."""

    function: str
    line: int | None


def _printed_by(program: Program, tool: str, flags: tuple[str, ...], data: bytes = b"") -> str:
    """Runs a tool on a build, confined as the program is. Gives nothing if it is not installed."""
    path = which(tool, path="/usr/bin:/bin")
    with suppress(JudgeError):
        if path:
            argv = (path, *flags, str(program.folder / "program"))
            request = replace(program.request(_LIMITS), argv=argv)
            return launcher("compiler").run(request, data).output.decode(errors="replace")
    return ""


def _plain_name(function: str) -> str:
    """Leaves out a function's parameters, template arguments and return type."""
    name, is_operator, sign = function.partition("operator")
    while (shorter := _INNERMOST_BRACKETS.sub("", name)) != name:
        name = shorter
    name = name.replace("__cxx11::", "").removesuffix(" const").rpartition(" ")[2]
    return name + is_operator + re.split(r"(?<=.)[( ]|(?<=[^<])<\w", sign)[0]


def frames_at(program: Program, addresses: Iterable[str]) -> dict[str, list[StackFrame]]:
    """Gives the frames at each hexadecimal address, innermost first, with inlined calls too."""
    asked = "".join(f"{each}\n" for each in addresses).encode()
    frames: dict[str, list[StackFrame]] = {}
    for block in re.split(r"(?m)^0x0*", _printed_by(program, "addr2line", ("-afiCe",), asked))[1:]:
        address, *rows = block.splitlines()
        frames[address] = []
        for function, place in zip(rows[::2], rows[1::2], strict=False):
            own = re.search(rf"(?:^|/){re.escape(program.file)}:(\d+)", place)
            frames[address].append(StackFrame(_plain_name(function), int(own[1]) if own else None))
    return frames


def largest_globals(program: Program) -> list[tuple[str, int]]:
    """Lists the global and static variables with their sizes in kB, the largest first."""
    table = _printed_by(program, "nm", ("-SC", "--size-sort", "--reverse-sort"))
    rows = re.findall(r"(?m)^\w+ (\w+) [bBdD] (?:.*::)?(\w+)(?:\.\d+|\[abi:\w+\])?$", table)
    return [(name, int(size, 16) // 1024) for size, name in rows]
