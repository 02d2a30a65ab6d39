"""Follows a source's imports and #include lines to the other files that it is made of.

The text is searched and not parsed, since this runs before every judgement. Finding a file too
many costs a rebuild at worst, and finding one too few gives a wrong verdict.
"""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.machinery import all_suffixes
from pathlib import Path

from judge._programs.languages.table import Language

_FROM_IMPORT = re.compile(r"\bfrom[ \t]++([\w.]+?)[ \t]*\bimport\b[ \t]*+(\([^)]*+\)|[^;#\n]*)")
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*+import[ \t]++([^;#\n]*)")
_NAME_IN_LIST = re.compile(r"(?:^|[,(\n])[ \t]*+([\w.]+)")
_INCLUDE = re.compile(r'(?m)^[ \t]*+#[ \t]*+include[ \t]*+[<"]([^>"\n]++)')
_SHORT_STRING = re.compile(r"""(?=["']([\w./ -]{1,200})["'])""")
_COMPUTED_IMPORT = re.compile(r"\b(?:import_module|__import__|runpy|pkgutil)\b")
_PATH_IN_FLAG = re.compile(r"/[^:,=]+")
_LOCAL_HEADERS = Path("/usr/local/include")


@dataclass
class Dependencies:
    """What some sources refer to, directly or through one another."""

    sources: set[Path] = field(default_factory=set)
    named_paths: set[Path] = field(default_factory=set)  # other files and folders, in strings
    unfound_modules: set[str] = field(default_factory=set)  # top-level names, such as "numpy"
    suffixes: set[str] = field(default_factory=set)  # such as ".csv", if the text has it anywhere


def _imported_names(text: str) -> Iterator[str]:
    """Lists the modules that the text may import. A relative one keeps its leading dots."""
    for package, names in _FROM_IMPORT.findall(text):
        yield package
        separator = "" if package.endswith(".") else "."
        yield from (package + separator + name for name in _NAME_IN_LIST.findall(names))
    for names in _IMPORT.findall(text):
        yield from _NAME_IN_LIST.findall(names)


def modules_named_in(text: str) -> set[str]:
    """Lists the modules that the text may import, by a statement or by a name in a string."""
    names = set(_imported_names(text))
    if _COMPUTED_IMPORT.search(text):
        names.update(filter(_NAME_IN_LIST.fullmatch, _SHORT_STRING.findall(text)))
    return names


def module_files(name: str, folders: Iterable[Path]) -> list[Path]:
    """Finds the files that importing `name` from any of the folders runs, parents included."""
    endings = [*all_suffixes(), "/__init__.py"]
    found = []
    for folder in folders:
        stem = str(folder)
        for part in filter(None, name.split(".")):
            stem = f"{stem}/{part}"
            found += [Path(stem + ending) for ending in endings if os.path.isfile(stem + ending)]
            if not os.path.isdir(stem):
                break
    return found


def _paths_named_in(text: str, bases: Sequence[Path]) -> list[Path]:
    """Finds the files and folders that the text's strings name, from any of the bases."""
    found = []
    for string in set(_SHORT_STRING.findall(text)):
        could_be_path = "/" in string or "__file__" in text
        if could_be_path and string.strip("./ ") and not string.startswith(("/dev/", "/proc/")):
            paths = (os.path.normpath(base / string) for base in bases)
            found += [Path(path) for path in paths if os.path.exists(path)]
    return found


class _Walk:
    """Visits each source once, and adds what it refers to."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.reach = Dependencies()
        self._folders = list(folders)
        self._looked_up: set[tuple[str, tuple[Path, ...]]] = set()

    def visit(self, files: Iterable[Path]) -> None:
        """Adds the files, and whatever they lead to."""
        waiting = list(files)
        while waiting:
            file = waiting.pop()
            if file in self.reach.sources or not os.access(file, os.R_OK):
                continue
            self.reach.sources.add(file)
            if file.suffix not in (".so", ".pyc"):
                waiting += self._leads_from(file)

    def _leads_from(self, file: Path) -> list[Path]:
        """Lists the sources that one source imports or includes."""
        text = os.fsdecode(file.read_bytes())
        self.reach.suffixes.update(re.findall(r"\.\w+", text))
        named = _paths_named_in(text, [file.parent, file.parent.parent, *self._folders])
        self.reach.named_paths.update(named)
        if file.suffix == ".py":
            return self._modules_of(file, text, named)
        places = [file.parent, *self._folders]
        headers = (place / name for name in _INCLUDE.findall(text) for place in places)
        return [Path(os.path.normpath(path)) for path in headers if os.path.isfile(path)]

    def _modules_of(self, file: Path, text: str, named: list[Path]) -> list[Path]:
        """Lists the files of the modules that a Python source imports."""
        if "sys.path" in text:
            added = [file.parent, file.parent.parent, *filter(os.path.isdir, named)]
            self._folders += [folder for folder in added if folder not in self._folders]
        found = [path for path in named if path.suffix == ".py"]
        if _COMPUTED_IMPORT.search(text):
            self.reach.suffixes.add(".py")
        for name in modules_named_in(text):
            dots = len(name) - len(name.lstrip("."))
            folders = tuple(file.parents[dots - 1 : dots] if dots else self._folders)
            if (name, folders) not in self._looked_up:
                self._looked_up.add((name, folders))
                files = module_files(name, folders)
                if not files and not dots:
                    self.reach.unfound_modules.add(name.partition(".")[0])
                found += files
        return found


def dependencies_of(files: Iterable[Path], folders: Sequence[Path]) -> Dependencies:
    """Follows the sources. `folders` are searched for the modules and headers that they name."""
    walk = _Walk(folders)
    walk.visit(files)
    return walk.reach


def stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Describes every file at or beneath the paths, in a way that any edit changes.

    This is for libraries, which are too large to read on each run. The time is that of the last
    change of status, which no program can set back.
    """
    files = []
    for path in map(str, paths):
        files.append(path)
        for parent, folders, names in os.walk(path):
            folders[:] = [name for name in folders if name not in ("__pycache__", ".git")]
            files += [f"{parent}/{name}" for name in names]
    found = []
    for file in sorted(set(files)):
        with suppress(OSError):
            status = os.stat(file)
            if stat.S_ISREG(status.st_mode):
                found.append((file, status.st_size, status.st_ctime_ns))
    return found


def library_stamps(
    language: Language, extra_flags: Sequence[str], texts: Iterable[bytes]
) -> list[tuple[str, int, int]]:
    """Describes the libraries that a build may read, apart from those of its toolchain.

    They are whatever the language's flags and commands name, what it is allowed to read, and the
    headers in /usr/local/include that `texts` include.
    """
    words = [*language.flags, *language.compile, *language.run, *extra_flags]
    words += [value for name, value in language.env if name != "PATH"]
    paths = [Path(path) for path in language.readable]
    paths += [
        Path(path) for word in words if "{" not in word for path in _PATH_IN_FLAG.findall(word)
    ]
    if language.kind.has_preprocessor:
        names = (name for text in texts for name in _INCLUDE.findall(os.fsdecode(text)))
        headers = [_LOCAL_HEADERS / name for name in names]
        paths += dependencies_of(filter(os.path.isfile, headers), [_LOCAL_HEADERS]).sources
    return stamps(paths)
