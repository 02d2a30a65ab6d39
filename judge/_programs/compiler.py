"""Runs a compiler, confined and limited, until one of the attempts at a source builds."""

import logging
import re
import signal
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from judge._files.folders import empty_folder
from judge._model.errors import JudgeError
from judge._model.runs import Limits, Run, Stop
from judge._model.text import Msg
from judge._process.client import launcher
from judge._process.protocol import Request
from judge._programs.adapt.attempts import Attempt, next_attempt, runtime_file, without_marks
from judge._programs.adapt.plan import attempts, improved
from judge._programs.libraries import missing_header
from judge._programs.one_file import withheld_header
from judge._programs.precompiled import header_folder
from judge._programs.program import (
    BuildFolderLost,
    CompileError,
    access_for,
    environment,
    expand,
    in_users_terms,
)
from judge._programs.recipes import Recipe
from judge._programs.solution_only import without_main
from judge._programs.toolchains import toolchain_for

LIMITS = Limits(seconds=60, memory_mb=2048, stack_mb=64)
FOLDER_MB = 512
_SANITIZE = (
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_SANITIZE_VECTOR",
)
# There is no static C library, or the source replaces a part of it, as only dynamic linking allows.
_NO_STATIC_LIBC = re.compile(r"cannot find -l(?:c|m|stdc\+\+|pthread)\b|definition of .__libc_")
_DISK_FULL = re.compile(
    r"(?im)^(?!.*(?:banrye_source\.\w+:\d|\|)).*(no space left on device|disk quota exceeded)"
)
_NO_MAIN = re.compile(r"undefined (?:reference to .|symbol: )main\b")
_KILLED = re.compile(r"(?m)^[\w+.-]+: .*(?:Killed|Terminated) signal terminated program")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Result:
    """What came of one run of the compiler."""

    built: bool
    message: str = ""
    stopped: bool = False  # it went over one of LIMITS

    @property
    def distance(self) -> tuple[bool, int, bool]:
        """Gives a sort key for how far the attempt is from building.

        A missing header is one error, but it hides all the others. Among equals, a message that
        mentions none of our own files is the better one.
        """
        errors = re.findall(r"(?i)error(?:\[\w+\])?: |undefined reference", self.message)
        return ": No such file" in self.message, len(errors), "banrye" in self.message.lower()


def _flags(recipe: Recipe, attempt: Attempt, static: bool) -> tuple[str, ...]:
    """Gives the language's flags, with the sanitizers' and the site's."""
    language = attempt.language
    flags = language.flags + attempt.standard
    if recipe.sanitize and language.kind.has_sanitizers:
        flags += _SANITIZE
        static = False
    flags += recipe.flags_for(language)
    if language.kind.runs_on_jvm:  # its -D flags are properties, for when it runs
        flags = tuple(flag for flag in flags if not flag.startswith("-D"))
    return tuple(flag for flag in flags if static or flag != "-static")


def run_compiler(
    recipe: Recipe, attempt: Attempt, argv: tuple[str, ...], folder: Path, *readable: Path
) -> Run:
    """Runs a command in the build folder, confined unless the source is trusted code."""
    language = attempt.language
    access = replace(access_for(recipe, language, *readable), may_fork=True, may_pair=True)
    env = environment(recipe, language)
    _log.info("compiling %s: %s", recipe.source.name, " ".join(argv))
    confinement = access if recipe.is_confined else None
    request = Request(argv, LIMITS, env, confinement, folder, FOLDER_MB)
    return launcher("compiler").run(request)


def _with_whole_library(attempt: Attempt) -> Attempt:
    """Supplies <bits/stdc++.h> to a source that asks for it, in case clang's library has none."""
    if not attempt.language.is_cpp or "clang" not in toolchain_for(attempt.language).version:
        return attempt
    files = {**attempt.files, "_banrye_gnu/bits/stdc++.h": runtime_file("stdc++.h")}
    return replace(attempt, files=files, flags=(*attempt.flags, "-idirafter", "_banrye_gnu"))


def _try(recipe: Recipe, attempt: Attempt, folder: Path, static: bool) -> _Result:
    """Builds one attempt in the emptied folder. Raises if the failure is not the source's fault."""
    empty_folder(folder)
    attempt = _with_whole_library(attempt)
    for name, data in attempt.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        (folder / name).chmod(0o755)
    flags = _flags(recipe, attempt, static)
    headers = header_folder(recipe, attempt, flags, run_compiler)
    values = {
        "tool": toolchain_for(attempt.language).tool,
        "flags": (*flags, *attempt.flags, *(f"-I{each}" for each in headers)),
        "sources": (attempt.main, *attempt.sources),
        "main": attempt.main,
        "build": folder,
    }
    argv = expand(attempt.language.compile, values)
    if attempt.language.kind.build_script in attempt.files:
        argv = (str(folder / attempt.language.kind.build_script),)
    if not argv:
        return _Result(built=True)
    run = run_compiler(recipe, attempt, argv, folder, *headers)
    message = (run.errors + run.output).decode(errors="replace")
    if run.stop is Stop.NONE and run.exit_code == 0:
        return _Result(built=True, message=message)
    if not (folder / attempt.main).exists() and attempt.main in attempt.files:
        raise BuildFolderLost
    killed = run.exit_code in (-signal.SIGKILL, -signal.SIGTERM) or _KILLED.search(message)
    if killed and run.stop is Stop.NONE:
        raise JudgeError(Msg("the compiler was killed from outside, perhaps for lack of memory"))
    if full := _DISK_FULL.search(message):
        raise JudgeError(Msg("cannot write {path}: {cause}", path=str(folder), cause=full[1]))
    if static and _NO_STATIC_LIBC.search(message):
        return _try(recipe, attempt, folder, static=False)
    message = in_users_terms(without_marks(message), folder, attempt.main, recipe.source)
    return _Result(built=False, message=message, stopped=run.stop is not Stop.NONE)


def complaint_of_compiler(
    recipe: Recipe, attempt: Attempt, folder: Path, static: bool
) -> str | None:
    """Builds one attempt in the emptied folder. Gives the compiler's message if that fails."""
    result = _try(recipe, attempt, folder, static and sys.platform == "linux")
    if (folder / "program").exists():  # a confined linker cannot set modes
        (folder / "program").chmod(0o755)
    return None if result.built else result.message


def compile_into(folder: Path, recipe: Recipe) -> Attempt:
    """Tries each attempt at a source. Returns the one that built, or raises CompileError."""
    static = sys.platform == "linux"
    failures = []
    offered = attempts(recipe)
    attempt = next(offered, None)
    while attempt:
        result = _try(recipe, attempt, folder, static)
        if result.built:
            better = improved(recipe, attempt, result.message)
            if not better:
                return attempt
            for choice in (better, attempt):  # each try empties the folder
                if _try(recipe, choice, folder, static).built:
                    return choice
        if result.stopped:
            reason = Msg(
                "The compiler was stopped: it may use {seconds} s, {memory} MB of memory and "
                "{disk} MB of disk.",
                seconds=LIMITS.seconds,
                memory=LIMITS.memory_mb,
                disk=FOLDER_MB,
            )
            raise CompileError(reason, result.message)
        failures.append(result)
        attempt = next_attempt(offered, result.message)
    # The attempt that came closest names the user's real mistake, not a habit that can be adapted.
    closest = min(failures, key=lambda each: each.distance).message
    if _NO_MAIN.search(closest):
        no_main = Msg("It has no main function. Is main misspelt or commented out?")
        raise CompileError(without_main(recipe.source) or no_main, closest)
    if "relocation truncated to fit" in closest:
        raise CompileError(
            Msg("Its global arrays take more than 2 GB, which cannot be built. Make them smaller."),
            closest,
        )
    raise CompileError(withheld_header(recipe, closest) or missing_header(closest) or "", closest)
