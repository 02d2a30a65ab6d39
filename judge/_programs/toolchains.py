"""Finds the real compiler or runtime behind a name on PATH, and its version."""

import json
import os
import re
import shutil
import site
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from judge import __version__
from judge._files.folders import cache_folder
from judge._files.writing import write_file
from judge._model.errors import JudgeError
from judge._model.text import Msg
from judge._programs.languages.table import Language, languages

# Compilers knew these by their drafts' names first, and still do.
CPP_STANDARDS = {23: "-std=gnu++2b", 20: "-std=gnu++2a"}
_WRAPPERS = ("ccache", "sccache", "distcc")
# What version managers look at to choose a toolchain.
_SELECTORS = ("PYENV_VERSION", "RUSTUP_TOOLCHAIN", "JAVA_HOME", "GOROOT")


class MissingToolchain(JudgeError):
    """The compiler or runtime that a language needs is not installed."""


@dataclass(frozen=True)
class Toolchain:
    """An installed compiler or runtime, and the folders that it needs to read."""

    tool: str = ""
    version: str = ""
    stamp: str = ""  # changes when the tool's file does
    readable: tuple[str, ...] = ()
    java: str = ""
    newest_cpp: int = 0  # the newest of CPP_STANDARDS that it takes
    packages: tuple[str, ...] = ()  # where the judge's own Python has its installed packages


def _on_path(names: tuple[str, ...]) -> str | None:
    """Finds the first of the tools that is installed, passing over wrappers such as ccache."""
    for name in names:
        for folder in os.get_exec_path():
            found = shutil.which(os.path.expanduser(name), path=folder)
            if found and os.path.basename(os.path.realpath(found)) not in _WRAPPERS:
                return os.path.abspath(found)
    return None


def _stamp(path: str) -> str:
    """Describes a file in a way that changes when it is replaced."""
    status = os.stat(path)
    return f"{os.path.realpath(path)}:{status.st_size}:{status.st_mtime_ns}"


def _ask(tool: str, *args: str) -> str:
    """Runs a tool and returns all that it printed, or "" if it failed."""
    try:
        done = subprocess.run(
            [tool, *args], stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(done.stdout + done.stderr)


def _runtime_folders(home: Path) -> list[str]:
    """Lists a toolchain's own folders. Of a prefix that the user shares, it lists only parts."""
    if home in (Path("/"), Path("/usr")):
        return []
    if home in (*Path.home().parents, Path.home(), Path.home() / ".local", Path("/usr/local")):
        return [str(home / part) for part in ("bin", "lib", "libexec", "include")]
    if not (home / "bin").is_dir():
        return []
    # Debian's JDK and Go keep parts of themselves elsewhere, behind links.
    links = (path for part in ("*", "conf/*", "lib/*.cfg") for path in home.glob(part))
    outside = {os.path.realpath(path) for path in links if path.is_symlink()}
    return [str(home), *sorted(outside), *map(str, Path("/etc").glob("java*"))]


def _newest_cpp(tool: str) -> int:
    """Asks a C++ compiler for the newest standard that it has. Gives 0 for none after C++17."""
    for standard, flag in CPP_STANDARDS.items():
        if _ask(tool, flag, "-E", "-xc++", os.devnull):
            return standard
    return 0


def _discover(language: Language, found: str) -> Toolchain:
    """Asks the tool that was found on PATH for its real home and its version."""
    kind = language.kind
    tool, home = found, Path(found).resolve().parent.parent
    located = (
        re.search(language.located, _ask(found, *language.locate)) if language.locate else None
    )
    if located:
        real = Path(located[1].strip()).resolve() / "bin" / Path(found).name
        if real.exists():
            tool, home = str(real), real.parent.parent
    lines = _ask(tool, kind.version_option).splitlines()
    version = next(
        (line for line in lines if re.search(r"\d\.\d|\d\d", line) and "warn" not in line), ""
    )
    if not version and kind.must_tell_version:
        raise _missing(language)  # a shim with nothing behind it
    # A prefix is only trusted to be the toolchain's if the tool sits in its bin folder.
    folders = _runtime_folders(home) if Path(tool).resolve().parent.name == "bin" else []
    is_jdk = kind.runs_on_jvm and not kind.runtime_from
    java = str(Path(tool).resolve().with_name("java")) if is_jdk else ""
    newest_cpp = _newest_cpp(tool) if language.is_cpp else 0
    return Toolchain(tool, version.strip(), _stamp(tool), (tool, *folders), java, newest_cpp)


def _remembered(language: Language, found: str) -> Toolchain:
    """Discovers a toolchain once, as asking a JVM its version takes longer than judging a case."""
    selected = [os.environ.get(name) for name in _SELECTORS]
    question = repr((__version__, language, _stamp(found), found, selected))
    path = cache_folder("toolchains") / sha256(os.fsencode(question)).hexdigest()[:24]
    # A version manager's shim stays the same when its default changes.
    behind_shim = bool({"shims", ".cargo", ".volta"} & set(Path(found).parts))
    with suppress(OSError, ValueError, TypeError, KeyError):
        saved = json.loads(path.read_bytes())
        toolchain = Toolchain(**saved | {"readable": tuple(saved["readable"]), "packages": ()})
        if not behind_shim and toolchain.stamp == _stamp(toolchain.tool):
            return toolchain
    toolchain = _discover(language, found)
    with suppress(JudgeError):
        write_file(path, json.dumps(vars(toolchain)).encode())
    return toolchain


def _own_python() -> Toolchain:
    """Describes the interpreter that runs the judge, with the packages installed for it."""
    tool = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    home = Path(sys.base_prefix).resolve()
    libraries = (str(home / name) for name in ("lib", "lib64"))
    places = site.getsitepackages() + ([site.USER_SITE or ""] if site.ENABLE_USER_SITE else [])
    packages = tuple(filter(os.path.isdir, places))
    # Installing, upgrading or removing a package changes the name of its dist-info folder.
    installed = sorted(name for place in packages for name in os.listdir(place) if "-" in name)
    stamp = f"{_stamp(tool)}:{sha256(ascii(installed).encode()).hexdigest()}"
    version = f"Python {sys.version.split()[0]}"
    return Toolchain(tool, version, stamp, (tool, *libraries, *packages), packages=packages)


def _missing(language: Language) -> MissingToolchain:
    """Makes the error that says what to install."""
    return MissingToolchain(
        Msg(
            "{language} programs need {tool}, which is not on PATH. Install {install}.",
            language=language.name,
            tool=language.tools[0],
            install=language.install,
        )
    )


@cache
def toolchain_for(language: Language) -> Toolchain:
    """Finds a language's toolchain, or raises MissingToolchain."""
    if not language.tools:
        return Toolchain()
    if language.tools == ("{python}",):
        return _own_python()
    found = _on_path(language.tools)
    if not found:
        raise _missing(language)
    own = _remembered(language, found)
    if not language.kind.runtime_from:
        return own
    runtime = toolchain_for(languages()[language.kind.runtime_from])
    readable = own.readable + runtime.readable
    return replace(own, stamp=own.stamp + runtime.stamp, readable=readable, java=runtime.java)


@cache
def installed_toolchains() -> list[Toolchain]:
    """Lists the toolchains that this machine has, with the judge's own Python first."""
    found = [_own_python()]
    for language in languages().values():
        with suppress(MissingToolchain):
            found.append(toolchain_for(language))
    return list(dict.fromkeys(found))
