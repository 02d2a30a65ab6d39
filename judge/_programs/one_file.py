"""Tells a user what a program's own files mean on a site, and why one was not given to it."""

import re
from pathlib import Path

from judge._model.text import Msg
from judge._programs.adapt.lexing import code_only
from judge._programs.adapt.pasted import source_text
from judge._programs.adapt.preprocessor import compiled_code
from judge._programs.dependencies import modules_named_in
from judge._programs.libraries import UNOPENED_HEADER
from judge._programs.own_files import module_name
from judge._programs.recipes import Recipe

_INCLUDE = re.compile(r'(?m)^[ \t]*+(#)[ \t]*+include[ \t]*+[<"]([^>"\n]++)')
_TOP_LEVEL_IMPORT = re.compile(r"(?m)^(?:import|from)\b.*")
_FAILED_IMPORT = re.compile(
    r"(?m)^(?:ModuleNotFoundError: No module named '(?P<missing>[\w.]+)'"
    r"|ImportError: cannot import name '(?P<name>\w+)' from '(?P<package>[\w.]+)'"
    r"|AttributeError: module '(?P<module>[\w.]+)' has no attribute)"
)


def _one_file(names: list[str]) -> Msg:
    """Words the note for files that a site will not have."""
    return Msg("It refers to your own {names}, but a site takes only one file.", names=names)


def _included_on_the_site(recipe: Recipe, names: tuple[str, ...]) -> list[str]:
    """Picks the names that the source includes under the site's macros, without those of -D."""
    if not names:
        return []
    language, text = recipe.source.language, source_text(recipe.source.data)
    flags = (*language.flags, *recipe.site.flags.get(language.id, ()))
    if not recipe.site.name:
        flags += ("-DONLINE_JUDGE",)  # as most sites do
    code = compiled_code(text, flags, language.is_cpp)
    included = {match[2] for match in _INCLUDE.finditer(text) if code[match.start(1)] == "#"}
    return [name for name in names if name in included]


def header_refusals(recipe: Recipe) -> list[Msg]:
    """Gives a note if the source cannot be compiled on a site without a header beside it."""
    if not recipe.source.language.kind.has_preprocessor:
        return []
    names = _included_on_the_site(recipe, recipe.source.own.beside)
    return [_one_file(names)] if names else []


def own_file_notes(recipe: Recipe) -> list[Msg]:
    """Gives a note for the modules, or the libraries of -I, that the program relies on."""
    source = recipe.source
    if names := _included_on_the_site(recipe, source.own.from_libraries):
        note = Msg(
            "It includes {names} through -I. A site takes only one file, so it must have the same "
            "library.",
            names=names,
        )
        return [note]
    if source.own.beside and source.language.kind.imports_modules:
        # An import under `try` or `if` may be meant for home only. The run as saved settles that.
        lines = _TOP_LEVEL_IMPORT.findall(code_only(source_text(source.data), "python"))
        imported = {name.partition(".")[0] for name in modules_named_in("\n".join(lines))}
        if names := [name for name in source.own.beside if name in imported]:
            files = dict(source.own.files)
            return [_one_file([f"{n}.py" if f"{n}.py" in files else f"{n}/" for n in names])]
    return []


def _withheld(name: str, reason: Msg) -> Msg:
    """Words the reason for a failure that is due to a withheld file."""
    return Msg("{name} was withheld: {reason}", name=name, reason=reason)


def withheld_header(recipe: Recipe, message: str) -> Msg | None:
    """Says why the header that a compiler could not open was withheld, if it was."""
    reasons = dict(recipe.source.own.withheld)
    for match in UNOPENED_HEADER.finditer(message):
        if (name := match[1] or match[2]) in reasons:
            return _withheld(name, reasons[name])
    return None


def withheld_module(recipe: Recipe, errors: bytes) -> Msg | None:
    """Says why the module that a Python program died for was withheld, if it was."""
    own = recipe.source.own
    if not recipe.source.language.kind.imports_modules:
        return None
    reasons = dict(own.withheld)
    if recipe.strict:
        one_file = Msg("a site takes only one file")
        reasons |= {module_name(Path(file)): one_file for file, _ in own.files}
    failure = _FAILED_IMPORT.search(errors.decode(errors="replace")) if reasons else None
    if not failure:
        return None
    missing, member = failure["missing"], f"{failure['package']}.{failure['name']}"
    wanted = (missing, failure["module"], failure["package"], member)
    for name, reason in reasons.items():
        if name in wanted or (missing and name.startswith(f"{missing}.")):
            return _withheld(name, reason)
    return None
