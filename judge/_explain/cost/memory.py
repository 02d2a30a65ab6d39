"""Says which line and which structure hold a program's memory."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge._explain.crashes import line_in_traceback
from judge._judging.runner import Runner
from judge._model.costs import Cost, CostlyLine, Resource
from judge._model.results import Trial
from judge._model.text import Msg
from judge._programs.profiles import Container, Profile, StackSample, profile
from judge._programs.symbols import largest_globals

_LEAST_SHARE, _MAIN_SHARE = 0.03, 0.5
_MOST_SECONDS = 5
_FAR_MORE = 1000  # times the input's length
_GROWS = re.compile(
    r"(\w+)(?:\[[^;]*\])*\s*\.\s*(?:push|emplace|append|add|offer|insert|put)\w*\(|heappush\(\s*(\w+)"
)
_ASSIGNS_OR_CALLS = re.compile(r"(?<![=!<>])=(?!=)|\b(?!(?:if|while|len|range)\b)\w+\s*\(|\bnew\b")


def _global_arrays(runner: Runner, source: tuple[str, ...]) -> tuple[CostlyLine, ...]:
    """Names the global arrays of a C or C++ program, if they take most of its limit."""
    arrays = largest_globals(runner.program) if runner.program.language.family == "c" else []
    total = sum(kb for _, kb in arrays)
    lines: dict[int, CostlyLine] = {}
    for name, kb in arrays if total > _MAIN_SHARE * runner.setup.limits.memory_mb * 1024 else ():
        declared = re.compile(rf"\b{re.escape(name)}\s*(?:\[[^\]]*\]\s*)+")
        places = ((n, declared.search(text)) for n, text in enumerate(source, 1))
        number, found = next(((n, found) for n, found in places if found), (0, None))
        if found and kb >= _LEAST_SHARE * total:
            remark = Msg("{array} takes {mb:,} MB.", array=found[0].strip(), mb=kb // 1024)
            first = lines.get(number, CostlyLine(number, 0, remark))
            lines[number] = replace(first, share=first.share + kb / total)
    return tuple(lines.values())


def _growth_by_line(
    samples: Sequence[StackSample], final_kb: int, adding: set[int]
) -> Counter[int]:
    """Charges each rise in the peak memory to the lines that were sampled during it.

    If some of those are `adding` to a container, the others only happened to run.
    """
    charged: Counter[int] = Counter()
    peak, waiting = 0, []
    # One long call, such as that which makes a table, may be the last thing that was seen.
    for sample in (*samples, *(replace(each, peak_kb=final_kb) for each in samples[-1:])):
        waiting.append(sample.line)
        if sample.peak_kb is not None:
            blamed = [line for line in waiting if line in adding] or waiting
            for line in blamed if peak or len(waiting) > 1 else ():  # the first is the runtime's
                charged[line] += max(sample.peak_kb - peak, 0) // len(blamed)
            peak, waiting = max(peak, sample.peak_kb), []
    return charged


def _apart_from_bystanders(charged: Counter[int], source: Sequence[str]) -> Counter[int]:
    """Moves the charge on a line that only tests or reads to one nearby that can take memory.

    Samples fall where the time goes, which in a loop that stores its input is on the reading.
    """
    numbered = dict(enumerate(source, 1))
    takers = {line for line in charged if _ASSIGNS_OR_CALLS.search(numbered.get(line, ""))}
    takers |= {line for line, text in numbered.items() if _GROWS.search(text)}
    moved: Counter[int] = Counter()
    for line in charged.keys() & numbered.keys():
        nearby = (line + step for step in (0, 1, -1, 2, -2))
        moved[next((each for each in nearby if each in takers), line)] += charged[line]
    return moved


def _about_container(held: Container) -> Msg:
    """Says how large a Python container had grown."""
    facts = {"name": held.name, "length": held.length, "mb": held.kb // 1024}
    if held.has_repeats:
        return Msg(
            "{name} had grown to {length:,} items ({mb:,} MB), and holds the same ones again and "
            "again. Mark each when it is added, and not when it is taken out.",
            **facts,
        )
    if held.width > 5:
        return Msg(
            "{name} is a table of {length:,} by {width:,} ({mb:,} MB).", width=held.width, **facts
        )
    return Msg("{name} had grown to {length:,} items ({mb:,} MB).", **facts)


def _remark(text: str, kb: int, sampled: Profile, trial: Trial) -> Msg:
    """Names the structure that grows on a line, with its size."""
    held = (sampled.containers[n] for n in re.findall(r"\w+", text) if n in sampled.containers)
    largest = max(held, key=lambda each: each.kb, default=None)
    if largest and largest.kb >= _MAIN_SHARE * kb:
        return _about_container(largest)
    if grows := _GROWS.search(text):
        facts = {"name": grows[1] or grows[2], "mb": kb // 1024}
        if kb * 1024 > _FAR_MORE * len(trial.input):
            return Msg(
                "{name} grew by {mb:,} MB here, far more than the input. Look for the same item "
                "being added again and again.",
                **facts,
            )
        return Msg("{name} grew by {mb:,} MB here.", **facts)
    return Msg("Memory grew by {mb:,} MB here.", mb=kb // 1024)


def _growing_lines(runner: Runner, trial: Trial, source: tuple[str, ...]) -> Iterator[CostlyLine]:
    """Yields the lines on which memory grew, or else the one that asked for too much at once."""
    limits = runner.setup.limits
    limits = replace(limits, seconds=min(limits.seconds, _MOST_SECONDS), output_mb=256)
    sampled = profile(runner.program, trial.input, limits)
    final_kb = sampled.outcome.run.memory_kb - runner.program.language.kind.runtime_mb * 1024
    adding = {number for number, text in enumerate(source, 1) if _GROWS.search(text)}
    charged = _growth_by_line(sampled.samples, final_kb, adding)
    total = sum(charged.values())
    if total < _MAIN_SHARE / 2 * limits.memory_mb * 1024:
        fatal = (each.line for each in sampled.samples if each.is_fatal)
        if line := next(fatal, None) or line_in_traceback(trial, runner.program):
            yield CostlyLine(line, 1, Msg("It asked here for more memory than it could have."))
        return
    for line, kb in _apart_from_bystanders(charged, source).most_common():
        if kb >= _LEAST_SHARE * total:
            yield CostlyLine(line, kb / total, _remark(source[line - 1], kb, sampled, trial))


def memory_cost(runner: Runner, trial: Trial, source: tuple[str, ...]) -> Cost:
    """Finds where the memory of a program went, on an input on which it had too little."""
    lines = _global_arrays(runner, source) or tuple(_growing_lines(runner, trial, source))
    return Cost(Resource.MEMORY, source, tuple(n for n in lines if n.number <= len(source)))
