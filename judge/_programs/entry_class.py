"""Finds the class that a JVM program starts from, and what the site would say of it."""

import re
import unicodedata
from pathlib import Path

from judge._model.text import Msg
from judge._programs.adapt.lexing import code_only, top_level
from judge._programs.adapt.pasted import source_text
from judge._programs.classfiles import main_class
from judge._programs.program import CompileError
from judge._programs.recipes import Recipe
from judge._programs.solution_only import without_main

_PUBLIC = r"\bpublic\s++(?:(?:final|abstract)\s++)?(?:class|interface|enum|record)\s++([\w$]+)"
_MISPLACED = re.compile(r"error: \w+ (\S+) is public, should be declared in a file")


def _wrong_class(recipe: Recipe, name: str) -> Msg:
    """Words the note for a class that is not named as the site needs."""
    return Msg(
        "The class is {name}; {site} needs it to be {wanted}.",
        name=name,
        site=recipe.site.name or "the site",
        wanted=recipe.site.java_class,
    )


def wrong_class_notes(recipe: Recipe, name: str) -> list[Msg]:
    """Gives the note for a method's class, unless the site takes one of that name."""
    return [] if recipe.site.java_class in (None, name) else [_wrong_class(recipe, name)]


def explained(recipe: Recipe, error: CompileError) -> CompileError:
    """Rewords javac's complaint about the file's name, which on the site is not the user's."""
    found = _MISPLACED.search(error.output)
    if found and recipe.site.java_class:
        return CompileError(_wrong_class(recipe, found[1]), error.output)
    return error


def entry_class(recipe: Recipe, folder: Path) -> tuple[str, list[Msg]]:
    """Names the class to start, with notes on what the site would refuse.

    Under --strict it is the class that the site starts, whether or not there is one.
    """
    source, site = recipe.source, recipe.site
    wanted = source.language.kind.required_class(site)
    text = unicodedata.normalize("NFC", source_text((source.driver or source).data))
    outside = top_level(code_only(text, "java"))
    public = re.findall(_PUBLIC, outside)
    found = main_class(folder, [*public, wanted or "Main", Path(source.name).stem])
    if not found and wanted and recipe.strict:
        note = without_main(source)
        return wanted, [note] if note else []
    if not found:
        raise CompileError(without_main(source) or Msg("No class has a main method."))
    notes = []
    if wanted:
        names = [name for name in (found.rpartition(".")[2], *public) if name != wanted]
        if names:
            notes.append(_wrong_class(recipe, names[0]))
        rules = site.refuses.get("java", {}).values()
        is_refused = any(re.search(rule, "package p;", re.MULTILINE) for rule in rules)
        if re.search(r"\bpackage\s", outside) and not is_refused:  # or that note says it
            where = site.name or "the site"
            notes.append(Msg("It has a package line; {site} would refuse that.", site=where))
        if recipe.strict:
            return wanted, notes
    return found, notes
