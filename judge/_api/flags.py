"""The one table of flags, from which the command line's options and the API's checks follow.

A flag that means different things to different commands has a row for each meaning.
"""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from judge._api import readers
from judge._api.readers import FILE, FOLDER, NAME, SWITCH, ValueReader, choice, path, whole, word
from judge._jury.checkers.flags import MODES
from judge._model.errors import UsageError, suggestion
from judge._model.text import Msg, clip
from judge._report.wording import LANGUAGES

# The values of the arguments and flags that were given, by their names.
Given = dict[str, Any]


class Flag(NamedTuple):
    """An option of some commands, and a keyword of the API's functions for them."""

    name: str  # as a keyword
    reader: ValueReader
    commands: str  # parted by spaces; "judge" is the command itself, and "*" is every one
    help: str
    short: str = ""
    many: bool = False  # it may be repeated, and its value is a list

    @property
    def spellings(self) -> list[str]:
        """Gives the ways in which it may be typed, the long one first."""
        long = "--" + self.name.replace("_", "-")
        return [long, self.short] if self.short else [long]


_SEARCH = "stress fix check"
_SUITE = "run grade"
_ONE_PROBLEM = f"run {_SEARCH}"
_JUDGING = f"{_SUITE} {_SEARCH}"
_BUILDING = f"{_JUDGING} trace"
_POOLED = f"{_JUDGING} cases verify strength export"

# Help lists the flags in this order.
FLAGS = (
    # The inputs and their answers
    Flag("cases", FOLDER, "run", "Judge on this folder's cases."),
    Flag("cases", FOLDER, "strength", "Measure these cases instead."),
    Flag("group", NAME, "run strength", "Only this group; may be repeated.", many=True),
    Flag("seconds", readers.seconds("S"), "stress", "How long to search; 10 by default."),
    Flag("seconds", readers.seconds("S"), "fix check", "How long to take in all; 20 by default."),
    Flag("seconds", readers.seconds("S"), "strength", "The budget; 120 by default."),
    Flag("count", whole(1), _SEARCH, "How many inputs, or tests of a batch, to try."),
    Flag("count", whole(1), "strength", "New inputs to hunt through; 1,200 by default."),
    Flag("seed", whole(), f"{_SEARCH} gen", "Random by default."),
    Flag("against", FILE, _SEARCH, "Take the answers from this program."),
    Flag(
        "gen",
        readers.PROGRAM_CALL,
        _SEARCH,
        "Take the inputs from this program, run as: FILE ARGS SEED SIZE.",
    ),
    Flag("input", FILE, _SEARCH, "Make the inputs from this description of them."),
    Flag("family", NAME, _SEARCH, "Only this family; may be repeated.", many=True),
    Flag("family", NAME, "gen", "Chosen by the seed by default."),
    Flag("size", whole(1, 100), _SEARCH, "Only inputs of this size, 1 to 100."),
    Flag("size", whole(1, 100), "gen", "From 1 to 100; 50 by default."),
    # What the paths of a graded folder do not say
    Flag("match", word("GLOB=PROBLEM"), "grade", "These files are for that problem.", many=True),
    Flag("member", word("GLOB=NAME"), "grade", "These files are that member's.", many=True),
    Flag("only", word("GLOB"), "grade", "Judge only these files.", many=True),
    Flag("skip", word("GLOB"), "grade", "Pass over these files.", many=True),
    # A problem's rules
    Flag("site", NAME, _ONE_PROBLEM, "Judge as baekjoon, swea, codeforces or atcoder does."),
    Flag(
        "compare",
        choice("MODE", MODES),
        _JUDGING,
        "tokens: words, in any case. lines: layout too. baekjoon: its rule. exact: bytes.",
    ),
    Flag(
        "tolerance",
        readers.TOLERANCE,
        _ONE_PROBLEM,
        "Numbers may differ by this much, absolutely or relatively.",
    ),
    Flag("checker", FILE, _ONE_PROBLEM, "Judge outputs by: FILE INPUT OUTPUT ANSWER."),
    Flag("validator", FILE, _ONE_PROBLEM, "A program that exits with 0 on valid input."),
    # Where the work is done
    Flag("jobs", whole(1, 1024), _POOLED, "Workers; one for each usable core by default.", "-j"),
    Flag("cluster", word("ADDRESS"), _JUDGING, "Run on this Dask scheduler's workers."),
    # How programs are built, limited and explained
    Flag("time_limit", readers.seconds("SECONDS"), _JUDGING, "Final: no allowance is added."),
    Flag("memory_limit", whole(1, 1 << 20, "MB"), _JUDGING, "Final: no allowance is added."),
    Flag("language", NAME, _BUILDING, "Such as pypy; by extension otherwise."),
    Flag("strict", SWITCH, _JUDGING, "Adapt nothing, and judge as the site would."),
    Flag("sanitize", SWITCH, _JUDGING, "Build C and C++ with AddressSanitizer and UBSan."),
    Flag("include", FOLDER, _BUILDING, "Look here for C and C++ headers too.", "-I", many=True),
    Flag(
        "define", word("NAME[=VALUE]"), _BUILDING, "Define a macro for C and C++.", "-D", many=True
    ),
    Flag("no_shrink", SWITCH, _JUDGING, "Report a failure as found, with no diagnosis."),
    Flag("fix", SWITCH, _JUDGING, "Look for the faulty line and a tested fix, as judge fix does."),
    Flag("save", FOLDER, _JUDGING, "Where to save counterexamples; the cache by default."),
    Flag("cold", SWITCH, _JUDGING, "Start Python and Java afresh for every input."),
    Flag("require_sandbox", SWITCH, _JUDGING, "Refuse to run unless fully confined."),
    Flag(
        "trust",
        SWITCH,
        f"{_POOLED} solve gen validate",
        "Run the problem's own code unconfined, with all your rights.",
    ),
    Flag("fail_fast", SWITCH, _SUITE, "Stop each submission at its first failure."),
    Flag("all_cases", SWITCH, _SUITE, "Go on even with a program that keeps timing out."),
    # What only one command does
    Flag("watch", SWITCH, "run check", "Judge again on each save."),
    Flag("explain", SWITCH, "solve", "Draw the best play, move by move."),
    Flag("families", SWITCH, "gen", "List the families instead."),
    Flag("check", SWITCH, "cases", "Verify the hashes, and which groups catch which mistake."),
    Flag("harden", SWITCH, "strength", "Add a pinned group of cases that catch what is missed."),
    Flag("port", whole(0, 65535), "listen", "0 takes any free one; 10043 by default."),
    Flag("name", NAME, "collection/add", "The end of SOURCE by default."),
    Flag("trust", SWITCH, "collection/add", "Let its Python functions run with all your rights."),
    # What is written
    Flag("out", FILE, "fix check", "Write the mended copy to this new file."),
    Flag("out", FOLDER, "cases", "Write each suite to DIR/<id>/."),
    Flag("out", FOLDER, "strength", "Write the cases that --harden would add here instead."),
    Flag("out", path("PATH"), "export", "A new folder or .zip; ./<id> by default."),
    Flag("json", SWITCH, f"{_BUILDING} strength", "Print one JSON document and nothing else."),
    Flag("csv", FILE, _SUITE, "Also write a gradebook for Excel."),
    Flag("junit", FILE, _SUITE, "Also write JUnit XML."),
    Flag("html", FILE, _BUILDING, "Also write a self-contained page."),
    Flag("resume", FILE, _SUITE, "Record results here, and go on from them."),
    Flag(
        "lang",
        choice("en|ko", LANGUAGES, may_be_empty=True),
        "*",
        "Language of messages; the locale's by default.",
    ),
    Flag("verbose", SWITCH, f"judge {_POOLED} listen", "Log to standard error.", "-v"),
    Flag("log_file", FILE, f"judge {_POOLED}", "Log to a file."),
)
# A call from Python prints nothing and returns once, so these are not among its keywords.
_TERMINAL_ONLY = ("json", "verbose", "watch")
# The API's arguments that are no flags.
_PARAMETERS = (
    Flag("problem", readers.PROBLEM, "", ""),
    Flag("files", FILE, "", "", many=True),
    Flag("file", FILE, "", ""),
    Flag("folder", FOLDER, "", ""),
    Flag("text", readers.INPUT_TEXT, "", ""),
)


def flags_of(command: str) -> dict[str, Flag]:
    """Gives a command's flags by their names."""
    return {flag.name: flag for flag in FLAGS if {command, "*"} & set(flag.commands.split())}


def _from_python(flag: Flag, value: Any) -> Any:
    """Reads one argument of a call. One value may stand for a list."""
    try:
        if not flag.many:
            return flag.reader.from_python(value)
        items = [value] if isinstance(value, str | os.PathLike) else value
        return [flag.reader.from_python(item) for item in items]
    except (TypeError, ValueError, OverflowError):
        cause = Msg("{key} cannot be {value}", key=flag.name, value=clip(repr(value)))
        raise UsageError(cause) from None


def checked(command: str, keywords: Mapping[str, object], **required: object) -> Given:
    """Gives a call's arguments in the form that its job takes, less the keywords that are None."""
    known = {name: flag for name, flag in flags_of(command).items() if name not in _TERMINAL_ONLY}
    for name in keywords:
        if name not in known:
            hint = suggestion(name, sorted(known))
            raise UsageError(Msg("unknown keyword '{name}'. {hint}", name=name, hint=hint))
    known |= {parameter.name: parameter for parameter in _PARAMETERS}
    given = required | {name: value for name, value in keywords.items() if value is not None}
    return {name: _from_python(known[name], value) for name, value in given.items()}


def command_line(command: str, names: Sequence[str], given: Given) -> list[str]:
    """Writes a command with these arguments, and with those of the given flags that it takes."""
    flags, options = flags_of(command), []
    for name, value in given.items():
        if name not in flags or value is False:
            continue
        for each in value if flags[name].many else [value]:
            options.append(flags[name].spellings[0])
            if isinstance(each, float):
                options.append(str(each).removesuffix(".0"))
            elif each is not True:
                options.append(str(each))
    if any(name.startswith("-") for name in names):
        return ["judge", command, *options, "--", *names]
    return ["judge", command, *names, *options]
