"""Builds a C or C++ program with the sanitizers, and reads the first fault that they report."""

import re
from dataclasses import dataclass, replace

from judge._model.data import Data
from judge._model.problem import Allowance, Trap
from judge._model.runs import Limits
from judge._programs.builds import build
from judge._programs.outcomes import execute
from judge._programs.program import CompileError
from judge._programs.recipes import Recipe

# Sanitizers slow a program and pad its memory; the verdict should not be about that.
SANITIZED = Allowance(time_factor=5, memory_factor=3, extra_mb=128)
# For a crash. Contest programs often do these harmlessly, and they would stop it short of that.
CRASH_FLAGS = ("-fno-sanitize=signed-integer-overflow,shift,alignment",)
# For a fix that may pass by luck. Most of UBSan's checks would only slow the build.
FIX_FLAGS = (
    *("-O0", "-g1", "-fno-sanitize=undefined"),
    "-fsanitize=bounds,signed-integer-overflow,integer-divide-by-zero",
)
# For a reference, which runs on every input. These only trap, and so need no library.
TRAP_FLAGS = ("-fsanitize-undefined-trap-on-error", "-O1")
FLAGS_BY_TRAP = {
    Trap.OVERFLOW: (
        "-fsanitize=signed-integer-overflow,shift-exponent",
        "-fsanitize=integer-divide-by-zero,float-cast-overflow",
    ),
    Trap.INDEX: ("-fsanitize=bounds,object-size", "-D_GLIBCXX_ASSERTIONS"),
    Trap.MISREADING: ("-DBANRYE_TRAPS_MISREADING",),
}
# Reading on to the end of the input fails too, and is no fault.
TRAP_EPILOGUE = b"""
#if defined(BANRYE_TRAPS_MISREADING) && (defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM))
static struct BanryeReading {
    ~BanryeReading() { if (std::cin.fail() && !std::cin.eof()) __builtin_trap(); }
} banrye_reading;
#endif
"""
_REPORT = re.compile(r"runtime error: (.*)|ERROR: AddressSanitizer: (\S+.*)")


@dataclass(frozen=True)
class SanitizerFault:
    """What a sanitizer said, and the first line of the user's source that it named, if any."""

    said: str
    line: int | None


def fault_in(errors: bytes, source_name: str) -> SanitizerFault | None:
    """Reads the first report in a sanitized program's standard error."""
    text = errors.decode(errors="replace")
    if not (report := _REPORT.search(text)):
        return None
    first_stack = text[text.rfind("\n", 0, report.start()) + 1 :].partition("\n\n")[0]
    place = re.search(rf"(?m)(?:^|[ /]){re.escape(source_name)}:(\d+)", first_stack)
    return SanitizerFault(report[1] or report[2], int(place[1]) if place else None)


def first_fault(
    recipe: Recipe, flags: tuple[str, ...], data: Data, limits: Limits
) -> SanitizerFault | None:
    """Runs a program on an input with the sanitizers. Gives None too if they are not installed."""
    try:
        program = build(replace(recipe, sanitize=True, extra_flags=(*recipe.extra_flags, *flags)))
    except CompileError:
        return None
    limits = SANITIZED.apply(limits)
    # The stack has to end before the memory does, or endless recursion gets no report.
    run = execute(program, data, replace(limits, stack_mb=limits.memory_mb // 4)).run
    return fault_in(run.errors, recipe.source.name)
