"""Works out, for sources that are judged together, which are programs and whose each folder is."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from judge._model.errors import UsageError
from judge._programs.adapt.pasted import source_text
from judge._programs.given_drivers import pair_of
from judge._programs.own_files import defines_main
from judge._programs.recipes import read_source

if TYPE_CHECKING:
    import ast

# Methods that a module calls to set itself up, as in sys.setrecursionlimit(...).
_SETTING_UP = ("setrecursionlimit", "append", "insert", "extend", "add", "update", "sort", "seed")


def _acts(node: "ast.AST") -> bool:
    """Says whether Python code calls something for its effect, outside any function."""
    import ast

    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
        return False
    if isinstance(node, ast.Raise):  # as in `raise SystemExit(main())`
        return True
    if not isinstance(node, ast.Expr):
        return any(map(_acts, ast.iter_child_nodes(node)))
    if isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
        return node.value.func.attr not in _SETTING_UP
    return not isinstance(node.value, ast.Constant)


def _is_program(path: Path) -> bool:
    """Says whether a source does more than define things. Any doubt makes it a program."""
    import ast
    import warnings

    try:
        source = read_source(path)
        if pair_of(path):
            return True
        if source.language.kind.has_preprocessor:
            return defines_main(source_text(source.data))
        if source.language.kind.imports_modules:
            with warnings.catch_warnings(action="ignore"):
                return _acts(ast.parse(source_text(source.data)))
    except (UsageError, SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    return True


def _absolute(path: Path) -> Path:
    """Makes a path absolute, and leaves its links as they are."""
    return Path(os.path.abspath(path))


class Members:
    """The sources of one command. Nothing is read until a program refers to a file that exists."""

    def __init__(
        self,
        named: Sequence[Path],
        sources: Sequence[Path],
        owners: Mapping[Path, str] | None = None,
    ) -> None:
        """`owners` gives each source's member, where the caller has worked that out."""
        self._named = set(map(_absolute, named))
        self._sources, self._owners = sources, owners

    @cached_property
    def programs(self) -> set[Path]:
        """Lists the sources that are somebody's submission, and not just a part of one."""
        return {
            path for path in self._sources if _absolute(path) in self._named or _is_program(path)
        }

    @cached_property
    def _programs_beneath(self) -> Counter[Path]:
        """Counts the programs in and beneath each folder."""
        return Counter(folder for path in self.programs for folder in _absolute(path).parents)

    def _owners_by_paths(self) -> dict[Path, str]:
        """Finds each program's member as `judge grade` would, if all are for one problem."""
        from judge._judging.matching.index import ProblemIndex
        from judge._judging.matching.labels import Placed
        from judge._judging.matching.owners import find_owners

        programs = sorted(self.programs)
        top = os.path.commonpath([_absolute(path).parent for path in programs])
        files = [Placed(os.path.relpath(path, top), "the problem") for path in programs]
        owners = find_owners(files, ProblemIndex([]), default="")
        return {path: owner.name for path, owner in zip(programs, owners, strict=True)}

    @cached_property
    def _members_beneath(self) -> dict[Path, set[str]]:
        """Names the members who have a program in or beneath each folder."""
        owners, members = self._owners or self._owners_by_paths(), defaultdict(set)
        for path in self.programs & owners.keys():
            for folder in _absolute(path).parents:
                members[folder].add(owners[path])
        return members

    @cached_property
    def _real_paths(self) -> set[Path]:
        """Holds every source, with its links followed."""
        return {Path(os.path.realpath(path)) for path in self._sources}

    def may_be_handed_in(self, file: Path, folder: Path) -> bool:
        """Says whether a file is one of the sources, in a folder that holds programs too."""
        return file in self._real_paths and any(
            folder in path.parent.resolve().joinpath(path.name).parents for path in self.programs
        )

    def _is_subfolder(self, folder: Path) -> bool:
        """Says whether a folder lies inside one that the command names."""
        return not self._named.isdisjoint(folder.parents)

    def home_of(self, source: Path) -> Path | None:
        """Gives the folder whose files are the source's own, or None if it lies loose in a class.

        A subfolder that holds several programs may be a section's. It is a home only if they are
        all one member's.
        """
        itself = int(source in self.programs)
        folder = _absolute(source).parent
        count = self._programs_beneath[folder]
        if count > itself:
            is_members = self._is_subfolder(folder) and count < len(self.programs)
            is_members = is_members and len(self._members_beneath[folder]) == 1
            return folder.resolve() if is_members else None
        while self._is_subfolder(folder.parent) and self._programs_beneath[folder.parent] == itself:
            folder = folder.parent
        return folder.resolve()

    def homes(self) -> Iterator[Path]:
        """Yields the folder of each program that has one."""
        return filter(None, map(self.home_of, self.programs))
