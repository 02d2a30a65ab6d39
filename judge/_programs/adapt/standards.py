"""Chooses the C++ standards that a source is built with."""

from dataclasses import replace

from judge._model.text import Msg
from judge._programs.adapt.attempts import Attempt, Attempts, next_attempt
from judge._programs.recipes import Recipe
from judge._programs.toolchains import CPP_STANDARDS, toolchain_for


def _in_each_standard(attempt: Attempt, recipe: Recipe, may_adapt: bool) -> list[Attempt]:
    """Lists an attempt in each standard that it may be built with, the likeliest first.

    A site's newest comes first. The language's own is kept, as sites offer that too, and
    `cin >> (text + 1)` is no longer C++20.
    """
    site, flags = recipe.site, recipe.flags_for(attempt.language)
    if not attempt.language.is_cpp or any(flag.startswith("-std=") for flag in flags):
        return [attempt]
    newest = min(toolchain_for(attempt.language).newest_cpp, site.newest_cpp or max(CPP_STANDARDS))
    shared = [standard for standard in CPP_STANDARDS if standard <= newest]
    if not shared:
        return [attempt]
    newer = replace(attempt, standard=(CPP_STANDARDS[max(shared)],))
    if site.newest_cpp:
        return [newer, attempt]
    if not site.name:
        return [attempt, newer]
    note = Msg("Built as C++{standard}, since it is not C++17.", standard=max(shared))
    return [attempt, replace(newer, notes=(*newer.notes, note))] if may_adapt else [attempt]


def with_standards(offered: Attempts, recipe: Recipe, may_adapt: bool) -> Attempts:
    """Yields each attempt in each standard, and answers it with the mildest of their failures."""
    attempt = next(offered, None)
    while attempt:
        messages = []
        for each in _in_each_standard(attempt, recipe, may_adapt):
            message = yield each
            messages.append(message)
        mildest = min(messages, key=lambda message: message.count("error: "))
        attempt = next_attempt(offered, mildest)
