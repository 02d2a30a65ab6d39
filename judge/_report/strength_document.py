"""The JSON of `judge strength`. It is released: a field may be added, but never changed."""

import json
from dataclasses import asdict

from judge._model.problem import content
from judge._model.strength import KillingInput, SolutionStrength, StrengthResult, Survivor
from judge._report.documents import FORMAT

_KEPT_BYTES = 64 * 1024


def _text(data: bytes) -> str:
    """Gives the start of an input or an output as text."""
    return data[:_KEPT_BYTES].decode(errors="replace")


def _telling(killing_input: KillingInput | None) -> dict[str, object]:
    """Gives the fields for the input that shows a program to be wrong, if one was found."""
    if not killing_input:
        return {"input": None, "expected": None, "printed": None, "input_bytes": None}
    data = content(killing_input.case.input)
    return {
        "input": _text(data),
        "expected": _text(content(killing_input.case.answer)),
        "printed": None if killing_input.printed is None else _text(killing_input.printed),
        "input_bytes": len(data),
    }


def _survivor(solution: SolutionStrength, survivor: Survivor) -> dict[str, object]:
    """Reports a mutant that was not caught."""
    place = {"solution": solution.name, "line": survivor.line, "diff": survivor.diff}
    return place | _telling(survivor.killing_input)


def _counts(*solutions: SolutionStrength) -> dict[str, int]:
    """Adds up the mutants of some solutions by their fate."""
    return {
        "caught": sum(each.caught for each in solutions),
        "missed": sum(len(each.missed) for each in solutions),
        "alike": sum(len(each.alike) for each in solutions),
        "undecided": sum(len(each.undecided) for each in solutions),
    }


def strength_json(result: StrengthResult) -> str:
    """Writes the result as one line of JSON."""
    solutions = result.solutions
    document = {
        "format": FORMAT,
        "problem": result.problem.id,
        "cases": result.cases,
        "mutants": _counts(*solutions),
        "solutions": [
            {
                "name": each.name,
                "mutants": _counts(each),
                "cases_run": each.cases_run,
                "hunted": each.hunted,
                "cut_short": each.is_cut_short,
            }
            for each in solutions
        ],
        "missed": [_survivor(each, mutant) for each in solutions for mutant in each.missed],
        "alike": [_survivor(each, mutant) for each in solutions for mutant in each.alike],
        "undecided": [_survivor(each, mutant) for each in solutions for mutant in each.undecided],
        "bounds": [asdict(bound) for bound in result.bounds],
        "weakly_caught": [
            {"solution": each.name, "case": each.case, **_telling(each.killing_input)}
            for each in result.weakly_caught
        ],
        "added": result.hardening.added if result.hardening else (),
        "warnings": list(map(str, result.warnings)),
        "interrupted": result.interrupted,
        "seconds": round(result.seconds, 3),
    }
    return json.dumps(document)
