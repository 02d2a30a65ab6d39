"""Finds what a site turns away without running it."""

import re

from judge._files.reading import typed_text
from judge._model.text import Msg
from judge._programs.adapt.lexing import code_only
from judge._programs.recipes import Recipe


def refusals(recipe: Recipe) -> list[Msg]:
    language = recipe.source.language
    rules = recipe.site.refuses.get(language.id) or recipe.site.refuses.get(language.family, {})
    code = code_only(typed_text(recipe.source.data), language.family) if rules else ""
    return [
        Msg(
            "{site} refuses {what} (line {line}).",
            site=recipe.site.name or Msg("The site"),
            what=Msg(what.replace("{", "{{").replace("}", "}}")),
            line=code.count("\n", 0, match.end()) + 1,
        )
        for what, pattern in rules.items()
        if (match := re.search(pattern, code, re.MULTILINE))
    ]
