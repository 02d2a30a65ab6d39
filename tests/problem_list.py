"""Lists the bundled problems and their families for the manual.

`python tests/problem_list.py` writes the list at the end of docs/suites.md.
"""

import json
from pathlib import Path

from judge._formats.catalog import bundled_problems
from judge._jury.jury import Jury

PAGE = Path(__file__).resolve().parent.parent / "docs" / "suites.md"
MARK = "<!-- What follows is written by: python tests/problem_list.py -->\n"


def _row(problem):
    cases = json.loads((problem.folder / "cases.lock").read_text())["cases"]
    usual = sum(not problem.is_optional(name) for name in cases)
    folder = f"../cases/{problem.id}"
    korean = "statement.ko.md" if (problem.folder / "statement.ko.md").exists() else "statement.tex"
    limits = f"{problem.limits.seconds:g} s, {problem.limits.memory_mb} MB"
    name = f"[`{problem.id}`]({folder}/statement.tex)"
    return f"| {name} | [{problem.title}]({folder}/{korean}) | {limits} | {usual} |"


def _families(problem):
    jury = Jury(problem)
    for name, family in jury.families.items():
        if not jury.is_described(name):
            summary = getattr(family, "func", family).__doc__.partition("\n\n")[0]
            yield f"| `{name}` | {' '.join(summary.split())} |"


def listing():
    problems = bundled_problems()
    lines = ["", "## The problems", "", "| Id | Title | Limits | Cases |", "|---|---|---|---|"]
    lines += map(_row, problems)
    users, sharing = {}, {}
    for problem in problems:
        for row in _families(problem):
            users.setdefault(row, []).append(problem.id)
    for row, names in users.items():
        sharing.setdefault(tuple(names), []).append(row)
    for names, rows in sharing.items():
        lines += ["", f"| Families of {', '.join(names)} | |", "|---|---|", *rows]
    return "\n".join(lines) + "\n"


def page():
    return PAGE.read_text().partition(MARK)[0] + MARK + listing()


if __name__ == "__main__":
    PAGE.write_text(page())
