"""Precompiles <bits/stdc++.h>, which is most of the time that g++ spends on such a source."""

import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from judge._files.folders import cache_folder
from judge._files.writing import fill_once
from judge._model.errors import JudgeError
from judge._model.runs import Run, Stop
from judge._programs.adapt.attempts import Attempt
from judge._programs.dependencies import library_stamps
from judge._programs.recipes import Recipe
from judge._programs.toolchains import toolchain_for

_INCLUDED = re.compile(rb'#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h')
_USES_WHEN_BUSY = 6
_HEADER = "bits/stdc++.h.gch"


def _is_whole(folder: Path) -> bool:
    """Says whether the header is there, and of the size that it was made with."""
    size = folder / "size"
    if not size.exists():
        return False
    return size.read_text("ascii", "replace") == str((folder / _HEADER).stat().st_size)


def header_folder(
    recipe: Recipe,
    attempt: Attempt,
    flags: tuple[str, ...],
    run_compiler: Callable[[Recipe, Attempt, tuple[str, ...], Path], Run],
) -> tuple[Path, ...]:
    """Gives the folder to search first, if any. g++ passes over a header that does not fit."""
    toolchain = toolchain_for(attempt.language)
    is_implicit = "bits/stdc++.h" in attempt.flags
    wanted = attempt.language.is_cpp and (
        is_implicit or _INCLUDED.search(attempt.files[attempt.main])
    )
    if not wanted or "clang" in toolchain.version or recipe.is_jurys:
        return ()
    inputs = (toolchain, flags, library_stamps(attempt.language, flags, ()))
    folder = cache_folder("headers") / sha256(ascii(inputs).encode()).hexdigest()[:24]

    def precompile(fresh: Path) -> None:
        (fresh / "bits").mkdir()
        (fresh / "all.h").write_text("#include <bits/stdc++.h>\n")
        argv = (toolchain.tool, *flags, "-pthread", "-c", "-xc++-header", "all.h", "-o", _HEADER)
        run = run_compiler(recipe, attempt, argv, fresh)
        if run.exit_code or run.stop is not Stop.NONE:
            raise OSError
        (fresh / "size").write_text(str((fresh / _HEADER).stat().st_size))

    with suppress(JudgeError, OSError):
        # Making it costs three compiles, so the first uses only leave a mark each. A problem's own
        # programs and temporary ones come at times when there is enough to build without it.
        uses = folder.with_suffix(".used")
        needed = _USES_WHEN_BUSY if recipe.confined_to or recipe.is_temporary else 1
        if _is_whole(folder) or (uses.exists() and uses.stat().st_size >= needed):
            fill_once(folder, lambda: _is_whole(folder), precompile)
            return (folder,)
        uses.parent.mkdir(parents=True, exist_ok=True)
        with uses.open("ab") as marks:
            marks.write(b".")
    return ()
