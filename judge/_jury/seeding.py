"""Makes a contestant's generator follow its seed, though it was written to ignore one.

The generator is run as `FILE SEED SIZE`. A prelude from the language's kind replaces the usual
sources of chance, the clock among them, with ones that follow from SEED.
"""

from dataclasses import replace

from judge._programs.recipes import Recipe


def seeded(recipe: Recipe) -> Recipe | None:
    """Adds the prelude to a generator's recipe. Returns None for a language that has none."""
    source, language = recipe.source, recipe.source.language
    changed = language.kind.seeded(source.data, language.extension)
    if not changed:
        return None
    source = replace(source, data=changed.data, companions=(*source.companions, changed.companion))
    return replace(recipe, source=source, extra_flags=(*recipe.extra_flags, *changed.flags))
