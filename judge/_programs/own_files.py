"""Collects the headers and Python modules that a submission refers to.

They are copied into its recipe, and the compiler is never let into the user's folders. So a file
that is not collected here cannot be reached by any trick of the preprocessor or the assembler, and
one that is counts in the build's key and travels to a cluster's workers.
"""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge._files.decoding import decode
from judge._files.reading import MAX_SOURCE_MB, read_bytes
from judge._model.errors import UsageError
from judge._model.runs import MB
from judge._model.text import Msg
from judge._programs.adapt.lexing import code_only
from judge._programs.dependencies import modules_named_in
from judge._programs.languages.table import Language, language_of

MOST_MB = 32
MOST_FILES = 5000
# The folder of a build in which each header lies under its whole path, so that `..` works.
HEADERS = "_banrye_files"
_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp")
# #define and #if count, because a macro or __has_include may name a header.
_DIRECTIVE = re.compile(
    r"(?m)^[ \t]*+#[ \t]*+(?:include|define|if|elif|import)(?:[^\n\\]|\\[\s\S])*+"
)
_HEADER_NAME = re.compile(r'"([^"\n\0]{1,300}+)"|<([^<>\n\0]{1,300}+)>')
_MAIN = re.compile(r"\b(?:_t)?main\s*+\(")
# People keep a copy for compilers that lack it. The sites have their own.
_EVERY_SITES_HEADER = "bits/stdc++.h"

# Gives the reason why a program may not have a file, or None if it may.
Objection = Callable[[Path], Msg | None]


@dataclass(frozen=True)
class OwnFiles:
    """The files that a submission is built with, and those that it was refused."""

    files: tuple[tuple[str, bytes], ...] = ()  # named as in the build folder
    folder: str = ""  # that of a C or C++ source, whose headers are looked for there
    include_folders: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()  # the names in the source itself that lead to a file beside it
    from_libraries: tuple[str, ...] = ()  # those that lead to a file in an include folder
    withheld: tuple[tuple[str, Msg], ...] = ()  # a header's or a module's name, and the reason


@dataclass(frozen=True)
class FoundFiles:
    """A program's own files, with where on this machine they were looked for."""

    own: OwnFiles
    taken: frozenset[Path] = frozenset()
    sought: frozenset[Path] = frozenset()  # whether or not there is such a file


def defines_main(text: str) -> bool:
    """Says whether C or C++ text is a whole program."""
    return bool(_MAIN.search(code_only(text, "c")))


def _not_a_header(path: Path, data: bytes) -> Msg | None:
    """Says why a file cannot be included, if it is data or a whole program."""
    language = language_of(path.name)
    if language and language.kind.has_preprocessor:
        return Msg("it is a program of its own") if defines_main(decode(data).text) else None
    if path.suffix.lower() in _HEADER_SUFFIXES:
        return None
    if not path.suffix and _DIRECTIVE.search(decode(data).text):  # as <atcoder/dsu> is
        return None
    return Msg("it is not a header, and a file of data could hold answers")


def _not_a_module(path: Path, data: bytes) -> Msg | None:
    """Says why a file cannot be imported, as when a link leads to data."""
    return None if path.suffix == ".py" else Msg("it is a link to a file that is not Python")


class _Collector:
    """Reads each file that is asked for once, unless there is a reason to withhold it."""

    def __init__(
        self, objection: Objection, wrong_kind: Callable[[Path, bytes], Msg | None]
    ) -> None:
        self._objection, self._wrong_kind = objection, wrong_kind
        self._reasons: dict[Path, Msg | None] = {}
        self._size = 0
        self.files: dict[Path, bytes] = {}
        self.unread: list[Path] = []  # taken, but not yet searched for further names
        self.withheld: dict[str, Msg] = {}
        self.sought: set[Path] = set()

    def take(self, name: str, path: Path) -> bool:
        """Collects the file that `name` may stand for. Says whether the program gets it."""
        self.sought.add(path)
        if not os.path.isfile(path):
            return False
        if path not in self._reasons:
            self._reasons[path] = self._objection(path) or self._read(path)
        if reason := self._reasons[path]:
            self.withheld.setdefault(name, reason)
        return not reason

    def _read(self, path: Path) -> Msg | None:
        """Keeps a file's contents, or says why not."""
        if len(self.files) >= MOST_FILES or self._size > MOST_MB * MB:
            return Msg(
                "a program may have {count:,} files of its own, and {mb} MB in all",
                count=MOST_FILES,
                mb=MOST_MB,
            )
        try:
            data = read_bytes(path, MAX_SOURCE_MB)
        except UsageError as error:
            return Msg("{reason}", reason=error.message)
        if reason := self._wrong_kind(path.resolve(), data):
            return reason
        self.files[path] = data
        self.unread.append(path)
        self._size += len(data)
        return None

    def reasons(self) -> tuple[tuple[str, Msg], ...]:
        """Lists what was withheld, in a fixed order."""
        return tuple((name, self.withheld[name]) for name in sorted(self.withheld))

    def collection(self, own: OwnFiles) -> FoundFiles:
        """Adds the places that were looked at to the result."""
        return FoundFiles(own, frozenset(self.files), frozenset(self.sought))


def _header_names(text: str) -> Iterator[tuple[str, bool]]:
    """Yields each name that the text may include, and whether it is in quotes."""
    for directive in _DIRECTIVE.findall(text):
        for quoted, bracketed in _HEADER_NAME.findall(directive):
            yield quoted or bracketed, bool(quoted)


def _collect_headers(
    folder: Path, text: str, include_folders: Sequence[Path], objection: Objection
) -> FoundFiles:
    """Follows the #include lines of a source in `folder`, in every branch of every #if."""
    collector = _Collector(objection, _not_a_header)

    def take(name: str, places: Sequence[Path]) -> bool:
        if os.path.isabs(name):
            if os.path.isfile(name):
                collector.withheld[name] = Msg("a header cannot be named by an absolute path")
            return False
        # All are taken, and the compiler chooses among them.
        found = [collector.take(name, Path(os.path.normpath(each / name))) for each in places]
        return any(found)

    beside, from_libraries = [], []
    for name, is_quoted in dict.fromkeys(_header_names(text)):
        if name == _EVERY_SITES_HEADER:
            continue
        is_beside = is_quoted and take(name, [folder])
        if take(name, include_folders):
            from_libraries.append(name)
        elif is_beside:
            beside.append(name)
    while collector.unread:
        header = collector.unread.pop()
        for name, is_quoted in dict.fromkeys(_header_names(decode(collector.files[header]).text)):
            take(name, [header.parent, folder, *include_folders] if is_quoted else include_folders)
    if not collector.files:  # so that the build does not depend on where the source is
        return collector.collection(OwnFiles(withheld=collector.reasons()))
    files = {f"{HEADERS}{path}": data for path, data in collector.files.items()}
    # A path such as ../lib/x.h leads nowhere from a folder that does not exist.
    files |= {f"{HEADERS}{each}/.keep": b"" for each in (folder, *include_folders)}
    own = OwnFiles(
        files=tuple(sorted(files.items())),
        folder=str(folder),
        include_folders=tuple(map(str, include_folders)),
        beside=tuple(beside),
        from_libraries=tuple(from_libraries),
        withheld=collector.reasons(),
    )
    return collector.collection(own)


def _module_paths(name: str, start: Path) -> Iterator[Path]:
    """Yields the files that importing `name` from a folder could run, with its packages'."""
    for part in filter(None, name.split(".")):
        start /= part
        yield start / "__init__.py"
        yield start.with_name(f"{part}.py")
        if not os.path.isdir(start):
            return


def _collect_modules(source: Path, text: str, objection: Objection) -> FoundFiles:
    """Follows the imports of a Python source to the modules and packages beside it."""
    folder = source.parent

    def objection_to_module(path: Path) -> Msg | None:
        # People keep exercises under names such as queue.py, and on the site `queue` is Python's.
        if path.relative_to(folder).parts[0].removesuffix(".py") in sys.stdlib_module_names:
            return Msg("Python has a module of that name, which is used instead")
        return objection(path)

    collector = _Collector(objection_to_module, _not_a_module)

    def follow(importer: Path, text: str) -> set[str]:
        found = set()
        for name in sorted(modules_named_in(text)):
            dots = len(name) - len(name.lstrip("."))
            start = Path(os.path.normpath(importer.joinpath(*[".."] * dots))) if dots else folder
            if not start.is_relative_to(folder):
                continue
            for path in _module_paths(name, start):
                if path != source and collector.take(module_name(path.relative_to(folder)), path):
                    found.add(name.partition(".")[0])
        return found

    beside = follow(source, text)
    while collector.unread:
        module = collector.unread.pop()
        follow(module, decode(collector.files[module]).text)
    files = {str(path.relative_to(folder)): data for path, data in collector.files.items()}
    own = OwnFiles(
        tuple(sorted(files.items())), beside=tuple(sorted(beside)), withheld=collector.reasons()
    )
    return collector.collection(own)


def module_name(file: Path) -> str:
    """Gives the name by which a file is imported, from its path beside the source."""
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def collect(
    path: Path,
    data: bytes,
    language: Language,
    objection: Objection,
    include_folders: Sequence[Path] = (),
    defines: Sequence[str] = (),
) -> FoundFiles:
    """Collects the own files of the source at `path`. Only C, C++ and Python have any."""
    folder = path.parent.resolve()
    if language.kind.has_preprocessor:
        text = "".join(f"#define {each}\n" for each in defines) + decode(data).text
        return _collect_headers(folder, text, include_folders, objection)
    if language.kind.imports_modules:
        return _collect_modules(folder / path.name, decode(data).text, objection)
    return FoundFiles(OwnFiles())
