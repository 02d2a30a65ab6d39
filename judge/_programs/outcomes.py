"""Runs a program once, cold, and says what the way it ended means."""

import re
import signal
from collections.abc import Sequence
from dataclasses import replace

from judge._model.data import Data
from judge._model.runs import Limits, Outcome, Run, Stop, Verdict
from judge._model.text import Msg
from judge._process.client import launcher
from judge._process.protocol import MAX_TASKS, SCRATCH_MB
from judge._programs.builds import with_intact_build
from judge._programs.libraries import missing_module
from judge._programs.one_file import withheld_module
from judge._programs.program import Program, in_users_terms
from judge._programs.site_clock import as_the_site_counts

# The files in runtime/ write this line to standard error when they hand the case to a program.
_READ_A_FILE = re.compile(rb"\x1ebanrye-read:(?:.*/banrye-run-\w+/(?:scratch-\w+/)?)?(.*)\n")
# And a function's driver this one to standard output, with its own milliseconds and the result.
_RETURNED = re.compile(rb"\x1ereturned ([\d.]+) (.*\n)")
_MOST_PRINTED_BYTES = 4096
_OUT_OF_MEMORY = re.compile(
    rb"java\.lang\.OutOfMemoryError(?!: unable to create)|^[\w.]*MemoryError\b|std::bad_alloc"
    rb"|JavaScript heap out of memory|Array buffer allocation failed|runtime: out of memory"
    rb"|memory allocation of \d+ bytes failed",
    re.MULTILINE,
)
_STACK_OVERFLOW = re.compile(
    rb"StackOverflowError|^RecursionError|Maximum call stack size exceeded|has overflowed its stack"
    rb"|goroutine stack exceeds|AddressSanitizer: stack-overflow",
    re.MULTILINE,
)
_SIGNALS = {
    signal.SIGSEGV: Msg("segmentation fault: a bad index or pointer"),
    signal.SIGFPE: Msg("arithmetic fault, such as division by zero"),
    signal.SIGABRT: Msg("aborted: a failed assertion, an uncaught exception or a damaged heap"),
    signal.SIGBUS: Msg("bus error: a bad memory access"),
    signal.SIGILL: Msg("illegal instruction, often a function that ends without its return"),
    signal.SIGTRAP: Msg("trap, often a function that ends without its return"),
    signal.SIGKILL: Msg("killed"),
}
_DEEP_SHARE = 0.6  # of the stack; its use is sampled, so a full one is seldom seen full
_OVERFLOW = Msg("stack overflow: recursion too deep, or a local array too large")


def execute(
    program: Program,
    data: Data,
    limits: Limits,
    args: Sequence[str] = (),
    role: str = "program",
    unread: bool = False,
) -> Outcome:
    """Runs the program on one input in a new process, and says how it ended.

    With `unread`, the output stays in its stream, as the run's `long_output`.
    """
    return with_intact_build(
        program, lambda built: _execute(built, data, limits, args, role, unread)
    )


def _execute(
    program: Program, data: Data, limits: Limits, args: Sequence[str], role: str, unread: bool
) -> Outcome:
    """Runs the program, and runs it again where one run cannot tell why it failed."""
    run = launcher(role).run(program.request(limits, args), data, unread)
    outcome = interpret(program, run, limits)
    grew = outcome.verdict is Verdict.MLE and run.memory_kb > limits.memory_mb * 1024
    frugal = program.frugal_request(limits, args) if grew else None
    if frugal:
        # Much of it may have been garbage, which a smaller heap would have had collected.
        second = interpret(program, launcher(role).run(frugal, data, unread), limits)
        return outcome if second.verdict in (Verdict.MLE, Verdict.TLE) else second
    unexplained = outcome.verdict in (Verdict.RE, Verdict.MLE) and not outcome.is_stack_overflow
    if run.exit_code != -signal.SIGSEGV or not unexplained:
        return outcome
    # Nothing tells an overflow from any other bad access, except that more stack changes it.
    roomy = replace(limits, stack_mb=max(limits.stack * 4, 64))
    again = launcher(role).run(program.request(roomy, args), data)
    if outcome.verdict is Verdict.MLE:  # it filled its stack between two of the launcher's looks
        overflowed = _shows_overflow(again, limits)
    elif again.memory_kb > run.memory_kb + limits.stack * 1024 // 2:  # it used the added stack
        overflowed = True
    else:  # a stray access may crash only now and then, whatever the stack
        overflowed = again.exit_code != run.exit_code and all(
            launcher(role).run(program.request(each, args), data).exit_code == ended.exit_code
            for each, ended in ((limits, run), (roomy, again)) * 2
        )
    if not overflowed:
        return outcome
    return replace(outcome, verdict=Verdict.RE, reason=_OVERFLOW, is_stack_overflow=True)


def _unlike_an_output(name: str) -> tuple[bool, bool, str]:
    """Gives a sort key that puts first the file most likely to hold the program's answer."""
    is_aside = bool(re.search("err|log|debug|dbg|te?mp", name.lower()))
    return is_aside, not re.search("out|ans|res", name.lower()), name


def _interpret_call(program: Program, run: Run, limits: Limits) -> Outcome:
    """Takes a function's result for its output. What it printed goes with its error messages."""
    printed, result = run.output, b""
    if returned := _RETURNED.search(printed):
        printed, result = printed[: returned.start()] + printed[returned.end() :], returned[2]
        run = replace(run, cpu_ms=max(run.cpu_ms - float(returned[1]), 0))
    outcome = _interpret_streams(program, replace(run, output=result, files=()), limits)
    errors = printed[:_MOST_PRINTED_BYTES] + outcome.run.errors
    return replace(outcome, run=replace(outcome.run, errors=errors))


def interpret(program: Program, run: Run, limits: Limits) -> Outcome:
    """Gives a run its verdict."""
    if limits.clock:
        run = as_the_site_counts(program, run, limits.clock)
    return (_interpret_call if program.recipe.calls else _interpret_streams)(program, run, limits)


def _interpret_streams(program: Program, run: Run, limits: Limits) -> Outcome:
    """Gives a run its verdict, and notes the files that it used in place of standard streams."""
    notes: list[Msg] = []
    has_streams_only = not program.recipe.site.files
    if run.errors:
        if has_streams_only and (read := _READ_A_FILE.search(run.errors)):
            notes.append(
                Msg(
                    "It reads the file {path} and was given the case instead; the site has "
                    "standard input only.",
                    path=read[1].decode(errors="replace"),
                )
            )
        errors = _READ_A_FILE.sub(b"", run.errors).decode(errors="replace")
        errors = in_users_terms(errors, program.folder, program.file, program.recipe.source)
        run = replace(run, errors=errors.encode(errors="replace"))
    written = [(name, data) for name, data in run.files if data]
    if written and not program.recipe.strict:
        name, data = min(written, key=lambda file: _unlike_an_output(file[0]))
        note = Msg(
            "Its output was taken from the file {path}; the site reads standard output only.",
            path=name,
        )
        notes += [note] if has_streams_only else []
        run = replace(run, output=data, files=(), long_output=None)
    if _shows_overflow(run, limits):
        return Outcome(Verdict.RE, run, _OVERFLOW, tuple(notes), is_stack_overflow=True)
    verdict, reason = _ending(run, limits)
    if verdict is Verdict.RE:
        reason = withheld_module(program.recipe, run.errors) or missing_module(run.errors) or reason
    return Outcome(verdict, run, reason, tuple(notes))


def _gave_up(run: Run) -> bool:
    """Says whether a run may have failed. In Java and Python a thread dies with exit status 0."""
    return run.exit_code != 0 or not run.output


def _shows_overflow(run: Run, limits: Limits) -> bool:
    """Says whether the run died deep in its stack, or its runtime reported an overflow."""
    if run.exit_code and (run.stop is Stop.MEMORY or run.exit_code == -signal.SIGSEGV):
        stack_kb = min(limits.stack, limits.memory_mb) * 1024
        if run.stack_kb > stack_kb * _DEEP_SHARE:
            return True
    return _gave_up(run) and bool(_STACK_OVERFLOW.search(run.errors))


def _ending(run: Run, limits: Limits) -> tuple[Verdict, Msg | str]:
    """Gives the verdict and the reason for a run whose stack did not overflow."""
    if run.stop is Stop.TASKS:
        return Verdict.RE, Msg("started more than {count} threads or processes", count=MAX_TASKS)
    if run.stop is Stop.OUTPUT:
        return Verdict.OLE, Msg("printed more than {mb} MB", mb=limits.output_mb)
    if run.stop is Stop.FILES or run.exit_code == -signal.SIGXFSZ:
        return Verdict.OLE, Msg("wrote more than {mb} MB of files", mb=SCRATCH_MB)
    if run.arrays_kb > limits.memory_mb * 1024:
        return Verdict.MLE, Msg(
            "its global arrays take {size} MB of the {mb} MB, and the site counts them in full",
            size=run.arrays_kb // 1024,
            mb=limits.memory_mb,
        )
    too_large = run.stop is Stop.MEMORY or run.memory_kb > limits.memory_mb * 1024
    if too_large or (_gave_up(run) and _OUT_OF_MEMORY.search(run.errors)):
        return Verdict.MLE, Msg("needed more than {mb} MB of memory", mb=limits.memory_mb)
    here_ms = run.own_cpu_ms
    if (
        run.stop is Stop.NONE
        and here_ms is not None
        and here_ms <= limits.seconds * 1000 < run.cpu_ms
    ):
        return Verdict.TLE, Msg(
            "would take about {site:.1f} s of the site's {seconds:g} s. It took {here:.1f} s here, "
            "with {writes:,} writes and {inputs:,} calls of input()",
            site=run.cpu_ms / 1000,
            seconds=limits.seconds,
            here=here_ms / 1000,
            writes=run.writes,
            inputs=run.inputs,
        )
    if run.stop is Stop.CPU or run.cpu_ms > limits.seconds * 1000:
        return Verdict.TLE, Msg("used more than {seconds:g} s of CPU time", seconds=limits.seconds)
    if run.stop is Stop.WALL:
        return Verdict.TLE, Msg(
            "still asleep or waiting after {seconds:.1f} s", seconds=run.wall_ms / 1000
        )
    if run.exit_code < 0:
        number = -run.exit_code
        name = next((known.name for known in signal.Signals if known == number), str(number))
        words = _SIGNALS.get(number) or signal.strsignal(number) or ""  # type: ignore[call-overload]
        return Verdict.RE, Msg("{words} ({name})", words=words, name=name)
    if run.exit_code:
        return Verdict.RE, Msg("exited with status {status}", status=run.exit_code)
    return Verdict.AC, ""
