"""Imports and calls a problem's Python code, and turns its faults into messages."""

import importlib
import sys
import threading
import traceback
from collections.abc import Callable
from functools import reduce
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    SourceFileLoader,
)
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from judge._files.folders import BUNDLED_SET
from judge._model.errors import InputError, JudgeError, OutOfResources, UsageError, located
from judge._model.problem import Function, Problem
from judge._model.text import Msg
from judge._platform.signals import TooSlow, call_within

SECONDS = 60
_importing = threading.RLock()
# Two problem sets may both have a `generators`, so each root's modules are swapped in and out.
_shelved: dict[Path, dict[str, ModuleType]] = {}
_active: list[Path] = []


class _Uncached(SourceFileLoader):
    """Loads a module from its source. Cached bytecode can miss an edit made within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _finder_for_users_code(path: str) -> FileFinder:
    """Finds modules in a user's problem without bytecode, and declines any other folder."""
    place = Path(path)
    is_theirs = any(place.is_relative_to(folder) for folder in _active if folder != BUNDLED_SET)
    if not is_theirs or "site-packages" in place.parts or not place.is_dir():
        raise ImportError(path)
    return FileFinder(path, (ExtensionFileLoader, EXTENSION_SUFFIXES), (_Uncached, [".py"]))


def _is_from(module: ModuleType, name: str, folder: Path) -> bool:
    """Says whether a loaded module came from a problem's folder."""
    places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", ())]
    top = name.partition(".")[0]
    return top != "judge" and any(place.startswith(str(folder / top)) for place in places)


def _activate(problem: Problem) -> None:
    """Makes this problem's modules the ones that are imported, and shelves any other's."""
    assert problem.folder and problem.root
    if _finder_for_users_code not in sys.path_hooks:
        sys.path_hooks.insert(0, _finder_for_users_code)
    wanted = list(dict.fromkeys([problem.folder, problem.root]))
    for folder in [each for each in _active if each not in wanted]:
        names = [
            name for name, module in list(sys.modules.items()) if _is_from(module, name, folder)
        ]
        _shelved[folder] = {name: sys.modules.pop(name) for name in names}
        sys.path.remove(str(folder))
        _active.remove(folder)
    for folder in reversed([each for each in wanted if each not in _active]):
        sys.modules.update(_shelved.pop(folder, {}))
        sys.path.insert(0, str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        _active.append(folder)


def as_bytes(name: object, returned: object) -> bytes:
    """Turns what a function returned into an input or an answer that ends with a line break."""
    if not isinstance(returned, str | int | float):
        raise not_text(name, returned)
    text = str(returned)
    return (text if text.endswith("\n") else text + "\n").encode()


def not_text(name: object, returned: object) -> JudgeError:
    """Makes the error for a function that returned the wrong kind of value."""
    kind = type(returned).__name__
    return JudgeError(Msg("{name} should return text, not {kind}", name=str(name), kind=kind))


class Functions:
    """Imports and calls one problem's functions."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._resolved: dict[Function, Any] = {}

    def resolve(self, function: Function) -> Any:
        """Gives the object that a function's name stands for, importing its module if need be."""
        if function in self._resolved:
            return self._resolved[function]
        with _importing:
            _activate(self.problem)
            module = self.guard(function, importlib.import_module, function.module)
        try:
            self._resolved[function] = reduce(getattr, function.attribute.split("."), module)
        except AttributeError:
            where = getattr(module, "__file__", None) or function.module
            cause = Msg("{file} has no '{name}'", file=where, name=function.attribute)
            raise UsageError(located(self.problem.manifest, function.line, cause)) from None
        return self._resolved[function]

    def call(self, function: Function, *texts: bytes, seconds: float = SECONDS) -> Any:
        """Calls a function with inputs or outputs as its arguments."""
        arguments = [text.decode(errors="replace") for text in texts]
        return self.guard(function, self.resolve(function), *arguments, seconds=seconds)

    def guard(
        self, name: object, target: Callable[..., Any], *args: object, seconds: float = SECONDS
    ) -> Any:
        """Runs some of the problem's code within a time limit.

        An InputError passes through. Anything else that goes wrong is the jury's fault, and is
        raised as a JudgeError that gives `name` and the line.
        """
        try:
            return call_within(seconds, target, *args)
        except InputError:
            raise
        except TooSlow:
            cause = Msg("{name} did not finish in {seconds:g} s", name=str(name), seconds=seconds)
            raise OutOfResources(cause) from None
        except (Exception, SystemExit) as error:
            raise JudgeError(self._describe(name, error)) from None

    def _describe(self, name: object, error: BaseException) -> Msg:
        """Describes an exception, at the last line of the problem's own code that it passed."""
        cause = Msg(
            "{name} failed: {error}", name=str(name), error=f"{type(error).__name__}: {error}"
        )
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename.startswith(str(self.problem.root)) and frame.filename != __file__:
                return located(frame.filename, frame.lineno, cause)
        return cause
