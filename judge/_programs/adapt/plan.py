"""Chooses the attempts at building a source."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

from judge._model.problem import Site
from judge._model.text import Msg
from judge._programs.adapt import pasted
from judge._programs.adapt.attempts import (
    STEM,
    Attempt,
    Attempts,
    next_attempt,
    plain,
    runtime_file,
)
from judge._programs.adapt.standards import with_standards
from judge._programs.languages.table import language_of
from judge._programs.own_files import HEADERS, OwnFiles
from judge._programs.recipes import Recipe


def _is_adapted(recipe: Recipe) -> bool:
    """Says whether the source has an adapter, and may be given to it."""
    kind = recipe.source.language.kind
    if recipe.strict or not kind.adapter:
        return False
    return kind.adapts_trusted_code or not recipe.is_jurys


def _own_files(recipe: Recipe) -> dict[str, bytes]:
    """Gives the headers or modules to build with, in UTF-8 unless nothing is adapted."""
    source = recipe.source
    is_python = source.language.kind.imports_modules
    if not _is_adapted(recipe):
        # A site has no modules. Headers stay, as `refusals` turns away a source that needs one.
        return {} if is_python else dict(source.own.files)
    texts = {name: pasted.source_text(data) for name, data in source.own.files}
    if is_python:
        texts = {name: pasted.declared_as_utf8(text) for name, text in texts.items()}
    return {name: text.encode() for name, text in texts.items()}


def _macro_flags(recipe: Recipe) -> tuple[str, ...]:
    """Gives the flags for the macros of -D."""
    return tuple(f"-D{macro}" for macro in recipe.defines)


def _search_flags(own: OwnFiles) -> tuple[str, ...]:
    """Gives the flags that lead the compiler to the copies of the source's headers."""
    if not own.folder:
        return ()
    libraries = (f"-I{HEADERS}{folder}" for folder in own.include_folders)
    return ("-iquote", f"{HEADERS}{own.folder}", *libraries)


def _site_with_macros(recipe: Recipe) -> Site:
    """Adds the macros of -D to the site's, so that an adapter sees the code that is compiled."""
    site = replace(recipe.site, java_class=None) if recipe.source.driver else recipe.site
    flags = {name: (*site.flags.get(name, ()), *_macro_flags(recipe)) for name in ("c", "cpp")}
    return replace(site, flags={**site.flags, **flags})


def _with_given_driver(recipe: Recipe, attempt: Attempt) -> Attempt:
    """Adds the file that has `main`, with its first repairs, such as for reading a sample file."""
    driver = recipe.source.driver
    assert driver
    given = next(_repairs(replace(recipe, source=driver)))
    name = f"banrye_driver{driver.language.extension}" if STEM in given.main else given.main
    files = {name if each == given.main else each: data for each, data in given.files.items()}
    return replace(
        attempt,
        files={**files, **attempt.files},
        sources=tuple(dict.fromkeys((*attempt.sources, name, *given.sources))),
        flags=(*attempt.flags, *given.flags),
        notes=(*attempt.notes, *given.notes),
    )


def _completed(recipe: Recipe, attempt: Attempt, notes: Sequence[Msg] = ()) -> Attempt:
    """Adds the source's other files, its kind's bootstrap and earlier notes to an attempt."""
    language = recipe.source.language
    files = dict(recipe.source.companions)
    sources = attempt.sources
    if language.kind.bootstrap:
        name, original = language.kind.bootstrap
        files[name] = runtime_file(original)
    else:
        sources += tuple(name for name in files if language_of(name) == language)
    attempt = replace(
        attempt,
        files={**_own_files(recipe), **files, **attempt.files},
        sources=sources,
        flags=(*attempt.flags, *_macro_flags(recipe), *_search_flags(recipe.source.own)),
        notes=(*notes, *attempt.notes),
    )
    if recipe.calls:
        from judge._programs.calls.drivers import with_driver

        return with_driver(attempt, recipe.calls)
    return _with_given_driver(recipe, attempt) if recipe.source.driver else attempt


def _as_saved(recipe: Recipe) -> Attempt:
    """Makes the attempt that leaves the source as it is."""
    source, kind = recipe.source, recipe.source.language.kind
    site = replace(recipe.site, java_class=None) if source.driver else recipe.site
    main = kind.main_file(source.name, site, has_companions=bool(source.companions))
    if not main:
        attempt = plain(source.language, source.data, extension=kind.extension(source.name))
    else:  # an executable's main file is among its companions, or is made by its build script
        attempt = Attempt(source.language, main, {main: source.data} if kind.is_text else {})
    return _completed(recipe, attempt)


def _repairs(recipe: Recipe) -> Attempts:
    """Yields the source as it is saved, or else whatever its language's adapter makes of it."""
    if not _is_adapted(recipe):
        yield _as_saved(recipe)
        return
    language = recipe.source.language
    adapter = resolve_name(language.kind.adapter)
    if recipe.source.own.files:
        adapter = partial(adapter, own=recipe.source.own)
    for text, notes in pasted.versions(recipe.source.data, language.family):
        offered = adapter(language, text, _site_with_macros(recipe))
        attempt = next(offered, None)
        while attempt:
            message = yield _completed(recipe, attempt, notes)
            attempt = next_attempt(offered, message)


def attempts(recipe: Recipe) -> Attempts:
    """Yields the attempts at a source, least changed first.

    Answer each that fails with the compiler's message, through `next_attempt`. The message is
    passed on to the language's adapter, which chooses its next repair by it.
    """
    return with_standards(_repairs(recipe), recipe, _is_adapted(recipe))


def improved(recipe: Recipe, built: Attempt, warnings: str) -> Attempt | None:
    """Finds an attempt to prefer to one that built, going by the compiler's warnings.

    Where the verdict is to be the site's own, a source that builds is run as the site would run it.
    """
    improver = None if recipe.site.clocks else built.language.kind.improver
    return resolve_name(improver)(built, warnings) if improver and _is_adapted(recipe) else None


def is_unchanged(recipe: Recipe, built: Attempt) -> bool:
    """Says whether an attempt is the one that --strict makes, line ends aside."""

    def with_even_line_ends(attempt: Attempt) -> Attempt:
        files = {name: data.replace(b"\r\n", b"\n") for name, data in attempt.files.items()}
        return replace(attempt, files=files)

    as_saved = replace(_as_saved(replace(recipe, strict=True)), standard=built.standard)
    return with_even_line_ends(built) == with_even_line_ends(as_saved)
