"""Builds many edits of a program at once, in a folder that lasts as long as this judge."""

import json
import logging
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from judge._files.folders import session_folder
from judge._programs.adapt.attempts import STEM, Attempt, next_attempt, runtime_file
from judge._programs.adapt.plan import attempts
from judge._programs.compiler import complaint_of_compiler
from judge._programs.program import Program
from judge._programs.recipes import Recipe
from judge._programs.toolchains import toolchain_for
from judge._source.edit import Edit, applied
from judge._source.instrument.schema import Owner, Schema, slots_of
from judge._source.instrument.slots import Picks, Slots
from judge._source.syntax import Syntax, grammar_of

CHOICE_FILE = "choice"
_MOST_TRIES = 6  # each of which drops the variants that the compiler refused
# Linked so, each fork need not look the library's functions up again. Apple's linker has no -z.
_C_FLAGS = ("-O0", "-w", *(["-Wl,-z,now"] if sys.platform == "linux" else []))
_FLAGS: dict[str | None, tuple[str, ...]] = {
    "c": _C_FLAGS,
    "cpp": (*_C_FLAGS, "-ftemplate-backtrace-limit=1"),
    "java": ("-Xmaxerrs", "5000", "-Xdiags:compact"),
}
_BLAMING = r"(?m)^(?:\./)?{}:(\d+):(?:\d+:)? +(?:error|required from|note: in expansion)"
_FAULTY_NAME = re.compile(r"(?:undefined symbol: |(?:error: |undefined ).*?[`'\u2018])(\w+)")
_DEAD_CODE = re.compile(
    rb"(?:\A|[;{}])\s*(?:return\b[^;]*|continue|break);\s*(?!case\b|default\b)[^\s}/]"
)
_IMPORT = re.compile(rb"(?m)^(?:import|from) .*")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class VariantBuild:
    """A program that runs as the original or as any of some edits, by its choice file."""

    program: Program
    original: bytes  # the choice that makes no edit
    choices: Mapping[int, bytes]  # by the number of the edit; one that did not compile is left out
    places: Mapping[int, frozenset[int]]  # of each edit; it matters only if one of them is run


@lru_cache(maxsize=2)
def parsed(text: str, grammar: str) -> tuple[Syntax, Slots | None]:
    """Parses a source, and finds its slots unless it is Python."""
    syntax = Syntax(text, grammar)
    return syntax, None if grammar == "python" else slots_of(syntax)


def _new_folder() -> Path:
    """Makes a folder to build in."""
    return Path(tempfile.mkdtemp(prefix="variants-", dir=session_folder()))


def _python_build(
    program: Program, syntax: Syntax, edits: Mapping[int, Edit]
) -> VariantBuild | None:
    """Builds the script that runs whichever source the choice file holds."""
    folder, built = _new_folder(), program.folder
    own = (path for path in built.rglob("*") if path.is_file() and path.suffix != ".json")
    files = {str(path.relative_to(built)): path.read_bytes() for path in own}
    # The warm runtime loads ahead of time the modules that a program's code names.
    modules = set(re.findall(rb"\w+", b" ".join(_IMPORT.findall(syntax.data)))) - {
        b"import",
        b"from",
        b"as",
    }
    named = b"".join(b"\nTYPE_CHECKING and %b" % name for name in sorted(modules))
    files["banrye_variants.py"] = runtime_file("variants.py") + named
    attempt = Attempt(program.language, "banrye_variants.py", files)
    if complaint_of_compiler(program.recipe, attempt, folder, static=False):
        return None
    # Adapting changes whole lines, such as an import that would fail, and moves none.
    pairs = zip(syntax.data.split(b"\n"), files[program.file].split(b"\n"), strict=False)
    adapted = {saved: line for saved, line in pairs if saved != line.rstrip(b"\r")}

    def choice(edit: Edit | None) -> bytes:
        text = applied(syntax.data, edit.changes if edit else ())
        return (
            b"\n".join(adapted.get(line, line) for line in text.split(b"\n")) if adapted else text
        )

    return VariantBuild(
        replace(program, folder=folder, _requests={}),
        original=choice(None),
        choices={number: choice(edit) for number, edit in edits.items()},
        places={number: _lines_near(syntax, edit) for number, edit in edits.items()},
    )


def _lines_near(syntax: Syntax, edit: Edit) -> frozenset[int]:
    """Lists the lines of an edit and their neighbours, which tell when a new line would run."""
    lines = (syntax.line_at(change.start) for change in edit.changes)
    return frozenset(near for line in lines for near in (line - 1, line, line + 1))


def _with_source(program: Program, data: bytes) -> Recipe:
    """Gives the recipe for another text of the same program, built to be quick to compile."""
    recipe = program.recipe
    flags = (*recipe.extra_flags, *_FLAGS[grammar_of(program.language)], *program.standard)
    if program.language.family == "c":
        is_clang = "clang" in toolchain_for(program.language).version
        flags += (
            ("-fno-caret-diagnostics", "-ferror-limit=0")
            if is_clang
            else ("-fno-diagnostics-show-caret",)
        )
    return replace(
        recipe,
        source=replace(recipe.source, data=data),
        site=replace(recipe.site, newest_cpp=None),
        extra_flags=flags,
        sanitize=False,
        is_temporary=True,
    )


def _refusals_of_original(program: Program, folder: Path) -> Iterator[str]:
    """Yields the compiler's messages by which the adapter came to the attempt that builds."""
    first = next(attempts(program.recipe))
    if set(program.notes) <= set(first.notes) or program.is_unchanged:  # each repair adds a note
        return
    recipe = _with_source(program, program.recipe.source.data)
    offered = attempts(recipe)
    attempt = next(offered, None)
    while attempt and (message := complaint_of_compiler(recipe, attempt, folder, static=False)):
        yield message
        attempt = next_attempt(offered, message)


def _attempt_after(recipe: Recipe, refusals: Sequence[str]) -> Attempt | None:
    """Has the adapter repair a source as it did the original."""
    offered = attempts(recipe)
    attempt = next(offered, None)
    for message in refusals:
        attempt = attempt and next_attempt(offered, message)
    return attempt


def _with_harness(attempt: Attempt, folder: Path, slots: Slots) -> Attempt:
    """Adds the code that reads the choice file."""
    is_java = attempt.language.kind.runs_on_jvm
    text = runtime_file("Variants.java" if is_java else "variants.c").decode()
    text = text.replace("@SLOTS@", str(len(slots.all)))
    text = text.replace("@CHOICE@", json.dumps(str(folder / CHOICE_FILE)))
    name = "Variants.java" if is_java else f"_variants{attempt.language.extension}"
    files = {**attempt.files, name: text.encode()}
    return replace(attempt, files=files, sources=(*attempt.sources, name))


def _refused(message: str, program: Program, attempt: Attempt, schema: Schema) -> set[Owner]:
    """Finds the variants that a compiler's message blames."""
    names = "|".join(map(re.escape, (program.recipe.source.name, attempt.main, STEM)))
    lines = map(int, re.findall(_BLAMING.format(f"(?:{names})"), message))
    owners = {schema.owners[line] for line in lines if line in schema.owners}
    # An error in a variant often brings one in the lines that choose it.
    blamed = {slot for slot, variant in owners if variant}
    return {(slot, variant) for slot, variant in owners if variant or slot not in blamed}


def _naming(message: str, numbers: Mapping[int, Mapping[bytes, int]]) -> set[Owner]:
    """Finds the variants that use a name which an error quotes, such as an undefined function."""
    names = {name.encode() for name in _FAULTY_NAME.findall(message)}
    return {
        (slot, variant)
        for slot, texts in numbers.items()
        for text, variant in texts.items()
        if names and names.intersection(re.findall(rb"\w+", text))
    }


def _compiled_build(
    program: Program, syntax: Syntax, slots: Slots, picks: dict[int, Picks]
) -> VariantBuild | None:
    """Compiles the variants, and again without any that do not compile."""
    folder = _new_folder()
    refusals = list(_refusals_of_original(program, folder))
    for _ in range(_MOST_TRIES):
        numbers: dict[int, dict[bytes, int]] = {}
        for slot, text in (pick for each in picks.values() for pick in each):
            own = numbers.setdefault(slot, {})
            own.setdefault(text, len(own) + 1)
        schema = Schema(syntax, slots, {slot: list(texts) for slot, texts in numbers.items()})
        recipe = _with_source(program, schema.text)
        if not (attempt := _attempt_after(recipe, refusals)):
            return None
        # A static C program forks sooner. For C++ the linking would take longer than that saves.
        attempt, is_static = _with_harness(attempt, folder, slots), not attempt.language.is_cpp
        message = complaint_of_compiler(recipe, attempt, folder, is_static)
        chosen = {
            n: [(slot, numbers[slot][text]) for slot, text in own] for n, own in picks.items()
        }
        if message is None:
            return VariantBuild(
                replace(program, recipe=recipe, folder=folder, _requests={}),
                original=b"",
                choices={
                    n: b" ".join(b"%d %d" % each for each in own) for n, own in chosen.items()
                },
                places={
                    n: frozenset(slots.all[slot].place for slot, _ in own)
                    for n, own in chosen.items()
                },
            )
        refused = _refused(message, program, attempt, schema) or _naming(message, numbers)
        _log.info("%d variants do not compile: %s", len(refused), message[:600])
        if not refused:
            return None
        picks = {
            number: picks[number]
            for number, own in chosen.items()
            if not any(each in refused or (each[0], 0) in refused for each in own)
        }
    return None


def build_variants(
    program: Program, text: str, grammar: str, edits: Mapping[int, Edit]
) -> VariantBuild | None:
    """Builds some edits of a program, whose source is `text`. Gives None if that cannot be done."""
    syntax, slots = parsed(text, grammar)
    if not slots:
        return _python_build(program, syntax, edits)
    picks = {number: own for number, edit in edits.items() if (own := slots.picks_for(edit))}
    if grammar == "java":  # javac finds these only on a further run, once all else is right
        picks = {
            n: own for n, own in picks.items() if not any(_DEAD_CODE.search(t) for _, t in own)
        }
    return _compiled_build(program, syntax, slots, picks)
