"""Describes a built program, and makes the request that runs it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from judge._files.folders import PACKAGE, session_folder, user_cache
from judge._model.runs import Limits
from judge._model.text import Msg
from judge._process.protocol import Request
from judge._process.sandbox import Access, runtime_paths
from judge._programs.languages.table import PLACEHOLDER, Language
from judge._programs.own_files import HEADERS
from judge._programs.recipes import Recipe, Source
from judge._programs.toolchains import Toolchain, installed_toolchains, toolchain_for

_DRIVER_SECONDS = 1
_SANITIZER_ENV = (
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:color=never:print_legend=0:quarantine_size_mb=16:handle_abort=1",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
)


class CompileError(Exception):
    """The source did not build. `output` is what the compiler printed."""

    def __init__(self, reason: Msg | str, output: str = "") -> None:
        super().__init__(reason, output)
        self.reason = reason
        self.output = output


class BuildFolderLost(Exception):
    """The cache was deleted while a source was being compiled in it."""


def expand(words: Sequence[str], values: Mapping[str, object]) -> tuple[str, ...]:
    """Fills in placeholders. A word that is one whose value is a tuple becomes those words."""
    expanded: list[str] = []
    for word in words:
        several = values.get(word[1:-1]) if word.startswith("{") else None
        if isinstance(several, tuple):
            expanded += several
        else:
            expanded.append(PLACEHOLDER.sub(lambda match: str(values.get(match[1], "")), word))
    return tuple(expanded)


def _toolchains(recipe: Recipe, language: Language) -> list[Toolchain]:
    """Lists the toolchains that a program may use. A problem's script may call any of them."""
    if not (recipe.is_jurys and language.kind.build_script):
        return [toolchain_for(language)]
    return installed_toolchains()


def access_for(recipe: Recipe, language: Language, *own: Path) -> Access:
    """Lets a process read its toolchain and its `own` folders, but none of the judge's."""
    hidden = (*recipe.hidden, *map(str, (PACKAGE, user_cache(), session_folder())))
    runtime = [path for each in _toolchains(recipe, language) for path in each.readable]
    readable, listable = runtime_paths((*runtime, *language.readable), hidden)
    return Access((*readable, *map(str, own), *(recipe.confined_to or ())), listable)


def environment(recipe: Recipe, language: Language) -> tuple[tuple[str, str], ...]:
    """Gives the clean environment that a language's compiler and programs get."""
    toolchains = _toolchains(recipe, language)
    tools = [tool for each in toolchains for tool in (each.tool, each.java) if tool]
    folders = [*map(os.path.dirname, tools), "/usr/bin", "/bin"]
    variables = {"PATH": os.pathsep.join(dict.fromkeys(folders))}
    if not recipe.is_confined:  # a trusted script may need whatever the user has installed
        variables["PATH"] = os.environ.get("PATH", os.defpath)
    if packages := [place for each in toolchains for place in each.packages]:
        name = "PYTHONPATH" if language.kind.build_script else "BANRYE_PACKAGES"
        variables[name] = os.pathsep.join(packages)
    return (*variables.items(), *language.env)


def _system_properties(recipe: Recipe) -> list[str]:
    """Gives the JVM the site's properties, or else its macros for C. Most define ONLINE_JUDGE."""
    site = recipe.site
    given = (*site.flags.get("java", ()), *recipe.extra_flags)
    if properties := [flag for flag in given if flag.startswith("-D")]:
        return properties
    flags = site.flags.get("cpp", site.flags.get("c", ()))
    macros = [flag for flag in flags if flag.startswith("-D")]
    if not macros and not site.name:
        macros = ["-DONLINE_JUDGE"]
    return [macro if "=" in macro else f"{macro}=1" for macro in macros]


@dataclass(frozen=True)
class Program:
    """A build in the cache, ready to be run."""

    recipe: Recipe
    language: Language  # which may not be what the file's name says
    folder: Path
    file: str  # the user's source, as it is named in `folder`
    main: str  # the file or class to start
    function: str = ""  # that is called, if the source is no whole program
    notes: tuple[Msg, ...] = ()
    standard: tuple[str, ...] = ()  # as in the attempt that built it
    is_unchanged: bool = False  # it was built exactly as --strict would build it
    stamps: tuple[object, ...] = ()  # of its files, to notice if they are lost
    _requests: dict[Limits, Request] = field(default_factory=dict, compare=False)

    def request(self, limits: Limits, args: Sequence[str] = ()) -> Request:
        """Gives the request that runs the program. It is made once for each set of limits."""
        if limits not in self._requests:
            self._requests[limits] = self.new_request(limits)
        request = self._requests[limits]
        return replace(request, argv=(*request.argv, *args)) if args else request

    def frugal_request(self, limits: Limits, args: Sequence[str] = ()) -> Request | None:
        """Gives a request whose heap fits in the limit together with the runtime.

        Returns None if the heap cannot be limited. This is not the first choice, because one large
        array may fit the limit but not this heap.
        """
        runtime_mb = self.language.kind.runtime_mb
        if not runtime_mb:
            return None
        usable_mb = limits.memory_mb * 95 // 100  # the rest is for the collector's own tables
        heap_mb = max(usable_mb - runtime_mb, limits.memory_mb // 3, 8)
        request = self.new_request(limits, memory_mb=heap_mb)
        return replace(request, argv=(*request.argv, *args))

    def new_request(self, limits: Limits, **overrides: object) -> Request:
        """Fills in the language's run command. `overrides` replace values of its placeholders."""
        recipe, kind = self.recipe, self.language.kind
        toolchain = toolchain_for(self.language)
        memory = limits.memory_mb
        if recipe.calls:  # what the driver takes is given back afterwards
            limits = replace(limits, seconds=limits.seconds + min(limits.seconds, _DRIVER_SECONDS))
        values = {
            "tool": toolchain.tool,
            "java": toolchain.java,
            "build": self.folder,
            "main": self.main,
            "classpath": self.folder / kind.jar,
            "memory_mb": max(memory, 8),
            # A small heap to begin with makes the JVM collect garbage before it asks for more.
            "start_heap_mb": min(max(memory // 4, 4), 128),
            "young_heap_mb": min(max(memory // 8, 2), 64),
            # Leave room, so that runaway recursion is the runtime's own error and not MLE.
            "thread_stack_mb": max(min(limits.stack, memory // 4, 1024), 1),
            "script_stack_kb": max(min(limits.stack * 1024 - 128, memory * 256), 64),
        }
        env = environment(recipe, self.language)
        if not recipe.strict and not recipe.is_jurys and kind.adapts_as_it_runs:
            env += (("BANRYE_ADAPT", "1"),)
        if limits.clock and limits.clock.input_ms:
            env += (("BANRYE_COUNT_INPUTS", "1"),)
        argv = expand(self.language.run, values | overrides)
        if kind.runs_on_jvm:
            argv = (argv[0], *_system_properties(recipe), *argv[1:])
        elif kind.imports_modules:  # Python has no compiler to take the site's flags
            argv = (argv[0], *recipe.site.flags.get(self.language.id, ()), *argv[1:])
        if not recipe.is_confined:
            return Request(argv, limits, env)
        access = replace(
            access_for(recipe, self.language, self.folder),
            may_fork=recipe.is_jurys or kind.is_script(recipe.source.data),
            may_pair=recipe.is_jurys or kind.runs_on_jvm,
            own_proc=recipe.sanitize or kind.reads_proc,
        )
        if recipe.sanitize:
            env += _SANITIZER_ENV
        return Request(argv, limits, env, access)


def in_users_terms(message: str, folder: Path, file: str, source: Source) -> str:
    """Replaces the names of the copies in the build folder by the user's own names for them."""
    for prefix in (f"file://{folder}/", f"{folder}/", "./", ""):
        message = message.replace(prefix + file, source.name)
    if driver := source.driver:
        message = message.replace(f"banrye_driver{driver.language.extension}", driver.name)
    if source.own.files:
        for prefix in (f"{folder}/", f"{HEADERS}{source.own.folder}/", HEADERS):
            message = message.replace(prefix, "")
    return message
