"""Finds out what this machine has: toolchains, confinement and the compiled parts."""

import platform
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from shutil import which

from judge._files.folders import cache_folder
from judge._formats.catalog import bundled_problems
from judge._formats.collections import added_collections
from judge._model.text import Msg
from judge._pool.choose import usable_cpus
from judge._process.client import launcher
from judge._process.sandbox import Mechanisms
from judge._programs.languages.table import Language, languages
from judge._programs.toolchains import MissingToolchain, toolchain_for


@dataclass(frozen=True)
class Checkup:
    """The result of `judge doctor`."""

    versions: dict[Language, str | None]  # None: not installed
    mechanisms: Mechanisms
    unbuilt_kernels: list[str]
    cpus: int
    cache: Path
    advice: list[Msg]  # on whatever else a student's set-up lacks


def _version(language: Language) -> str | None:
    """Gives the version of a language's toolchain, or None if it is not installed."""
    try:
        return toolchain_for(language).version
    except MissingToolchain:
        return None


def _advice() -> Iterator[Msg]:
    """Names what is missing between a bare machine and checking a file from the editor."""
    if not which("git"):
        yield Msg("git is missing, which judge collection add needs: sudo apt install git")
    if not which("addr2line"):
        yield Msg(
            "addr2line is missing, so no slow line of C or C++ can be named. It is in binutils."
        )
    if not find_spec("pygls"):
        yield Msg("Editors need the extra 'editor'. Install banrye[editor].")
    if not added_collections():
        yield Msg(
            "No collection is added, so most problems are unknown. For Baekjoon's: judge "
            "collection add https://github.com/testcase-ac/testcase-ac"
        )
    if platform.release().endswith("-Microsoft"):
        yield Msg("WSL 1 cannot confine programs. In PowerShell: wsl --set-version Ubuntu 2")
    elif "microsoft" in platform.release() and launcher().mechanisms().gaps():
        yield Msg("A newer kernel may confine programs fully. In PowerShell: wsl --update")


def check_machine() -> Checkup:
    """Asks each toolchain and the launcher what they can do here."""
    roots = {problem.root for problem in bundled_problems() if problem.root}
    # Each kernel has a stub beside it, which is installed whether or not the kernel was built.
    stubs = sorted(stub for root in roots for stub in root.glob("reference/*/_kernel.pyi"))
    return Checkup(
        versions={each: _version(each) for each in languages().values() if each.tools},
        mechanisms=launcher().mechanisms(),
        unbuilt_kernels=[s.parent.name for s in stubs if not any(s.parent.glob("_kernel*.so"))],
        cpus=usable_cpus(),
        cache=cache_folder("builds").parent,
        advice=list(_advice()),
    )
