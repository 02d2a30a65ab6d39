"""Lays a problem's subtasks out as the groups of a legacy scoring package."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge._authoring.export.programs import Files
from judge._model.groups import Group
from judge._model.problem import Case, Problem
from judge._model.results import SubmissionResult
from judge._model.runs import Verdict
from judge._model.scores import needed_by
from judge._model.subtasks import Combine, Scoring, Unit
from judge._model.text import Msg

# It is called as a checker is, with the group's points as a fourth argument. The checker proper
# ends with 1 where testlib gives a number, and leaves any other share in score_multiplier.txt.
_SCORER = r"""#!/bin/sh
SCORED=1 "$(dirname "$0")/check" "$1" "$2" "$3"
status=$? points=${4:-0} message=$3/judgemessage.txt score=
if [ $status = 1 ] && [ -f "$message" ]; then
  number=$(sed -n 's/^points \([0-9][0-9.]*\).*/\1/p' "$message" | tail -n 1)
  percent=$(sed -n 's/.*partially correct (\([0-9]*\)).*/\1/p' "$message" | tail -n 1)
  [ -n "$percent" ] && score="$percent / 100 * $points"
  [ -n "$number" ] && score="$number QUITP"
  [ -n "$score" ] || exit 1
  [ "$number" = 0 ] && exit 43
elif [ $status != 42 ]; then
  exit $status
elif [ -f "$3/score.txt" ]; then
  exit 42
elif [ -f "$3/score_multiplier.txt" ]; then
  score="$(tr -cd '0-9.eE+-' < "$3/score_multiplier.txt") * $points"
  rm "$3/score_multiplier.txt"
fi
LC_ALL=C awk "BEGIN { printf \"%.9f\\n\", ${score:-$points} }" > "$3/score.txt" && exit 42
"""
_QUITP = {Unit.SHARE: "* $points", Unit.PERCENT: "/ 100 * $points", Unit.POINTS: ""}


@dataclass(frozen=True)
class ScoredGroup:
    """A folder of data/secret/, which earns its points times the least share of its cases."""

    name: str
    points: float
    cases: Sequence[Case]


def scored_groups(scoring: Scoring, cases: Sequence[Case]) -> list[ScoredGroup]:
    """Puts the cases into groups. The format has no `needs`, so a group repeats those cases."""
    groups, spare = [], []
    for subtask in scoring.whole.walk():
        own = [case for case in cases if scoring.whole.innermost(case.name) is subtask]
        needs = [Group(name) for name in needed_by(scoring, subtask)]
        needed = [case for case in cases if any(each.holds(case.name) for each in needs)]
        if subtask.combine is Combine.SUM and not subtask.must_pass:
            pieces = [(case.name, subtask.worth(case.name), [case]) for case in own]
        else:
            pieces = [(subtask.name, subtask.points or 0, own)]
        for name, points, members in pieces:
            if points:
                groups.append(ScoredGroup(name, points, [*needed, *members]))
            else:
                spare += [case for case in members if not case.name.startswith("sample/")]
    return [*groups, ScoredGroup("unscored", 0, spare)] if spare else groups


def group_settings(points: float, has_checker: bool) -> bytes:
    """Writes the testdata.yaml of a group that earns so many points."""
    lines = ["on_reject: break", "grader_flags: min", f"accept_score: {points!r}"]
    lines += [f"range: 0 {points!r}"]
    lines += [f"output_validator_flags: '{points!r}'"] if has_checker else []
    return "".join(f"{line}\n" for line in lines).encode()


def outer_settings(groups: Sequence[ScoredGroup]) -> Files:
    """Writes the testdata.yaml files that add the groups up."""
    total = round(sum(group.points for group in groups), 6)
    shared = f"on_reject: continue\nrange: 0 {total!r}\n"
    return {
        "data/testdata.yaml": f"{shared}grader_flags: ignore_sample\n".encode(),
        "data/secret/testdata.yaml": f"{shared}grader_flags: accept_if_any_accepted\n".encode(),
    }


def with_scorer(files: Files, place: str, scoring: Scoring) -> Files:
    """Makes the folder of a checker write score.txt, as a scoring package's has to."""
    script = _SCORER.replace("QUITP", _QUITP[scoring.testlib_unit])
    return files | {f"{place}/check": files[f"{place}/run"], f"{place}/run": script.encode()}


def passes_a_group(groups: Sequence[ScoredGroup], result: SubmissionResult) -> bool:
    """Says whether the package's grader would accept a solution, with whatever score."""
    accepted = {
        case.name
        for case in result.cases
        if case.verdict is Verdict.AC or (case.award and case.award.number)
    }
    return any(all(case.name in accepted for case in group.cases) for group in groups)


def notes_on(problem: Problem) -> Iterator[Msg]:
    """Tells of what the package does in another way than the problem."""
    if problem.inputs.constraints:
        yield Msg("The groups' own constraints are not exported. The cases do obey them.")
    if problem.scoring and any(each.needs for each in problem.scoring.whole.walk()):
        yield Msg("The format has no 'needs', so a group repeats the cases that it needs.")
        if problem.arbiter:
            yield Msg("There, a needed case that is partly right costs only part of the points.")
