"""Chooses the attempts at building a source."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from judge._files.reading import decode, without_invisibles
from judge._model.text import Msg
from judge._programs.adapt import c_family, jvm, others
from judge._programs.adapt.attempts import Attempt, runtime_file
from judge._programs.adapt.lexing import code_only
from judge._programs.languages import Language, language_of
from judge._programs.recipes import Recipe

_ADAPTERS: dict[str, Callable[[Language, str, list[str]], Iterator[Attempt]]] = {
    "c": c_family.attempts,
    "java": jvm.java_attempts,
    "kotlin": jvm.kotlin_attempts,
    "python": others.python_attempts,
    "javascript": others.javascript_attempts,
    "go": others.go_attempts,
    "rust": others.rust_attempts,
}
_BOOTSTRAPS = {
    "python": ("_banrye.py", "bootstrap.py"),
    "javascript": ("_banrye.cjs", "bootstrap.cjs"),
}
_TYPOGRAPHY = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2212\uff1b\uff08\uff09\uff0c", "''\"\"--;(),"
)


def _unchanged(recipe: Recipe) -> Attempt:
    source, language = recipe.source, recipe.source.language
    if language.family == "java":
        name = f"{recipe.site.java_class}.java" if recipe.site.java_class else source.name
        return Attempt(language, name, {name: source.data})
    if source.companions and language.family == "executable":
        return Attempt(language, "run", {})
    return others.plain(language, source.data, extension=".mjs" * source.name.endswith(".mjs"))


def _adapted(recipe: Recipe, errors: list[str]) -> Iterator[Attempt]:
    language = recipe.source.language
    saved, encoding = decode(recipe.source.data)
    text = without_invisibles(saved)
    notes = [Msg("Read as {encoding}.", encoding=encoding)] if encoding else []
    if text != saved and code_only(text, language.family) != code_only(saved, language.family):
        notes.append(
            Msg(
                "Invisible characters, as from a web page, were removed; the site would refuse "
                "them."
            )
        )
    elif text != saved:
        notes.append(Msg("Invisible characters in strings or comments were replaced."))
    versions = [(text, notes)]
    if (straight := text.translate(_TYPOGRAPHY)) != text:
        versions.append(
            (
                straight,
                [
                    *notes,
                    Msg("Curly quotes or dashes were straightened; the site would refuse them."),
                ],
            )
        )
    for version, changes in versions:
        for attempt in _ADAPTERS[language.family](language, version, errors):
            yield replace(attempt, notes=(*changes, *attempt.notes))


def attempts(recipe: Recipe, errors: list[str]) -> Iterator[Attempt]:
    """The caller appends the compiler's message to `errors` before it asks for the next."""
    source, family = recipe.source, recipe.source.language.family
    as_saved = recipe.strict or family not in _ADAPTERS or (recipe.trusted and family != "java")
    extra = dict(source.companions)
    further = tuple(name for name in extra if language_of(name) == source.language)
    if family in _BOOTSTRAPS:
        extra[_BOOTSTRAPS[family][0]] = runtime_file(_BOOTSTRAPS[family][1])
        further = ()
    for attempt in [_unchanged(recipe)] if as_saved else _adapted(recipe, errors):
        yield replace(attempt, files={**extra, **attempt.files}, sources=attempt.sources + further)
