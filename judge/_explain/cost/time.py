"""Says where a program's time goes, and which kind of slowness that is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter

from judge._explain.cost.remarks import remark_on
from judge._judging.runner import Runner
from judge._model.costs import Cost, CostlyLine, Resource, Slowness, TimeGrowth
from judge._model.results import Trial
from judge._model.runs import Run, Stop
from judge._model.text import Msg
from judge._programs.profiles import Profile, profile
from judge._source.edits.dialects import PRINTING, READING
from judge._source.edits.parts import parts_of
from judge._source.syntax import Syntax, grammar_of

_SECONDS, _SECONDS_UNCUT = 0.8, 1.5  # of sampling, on an input that was cut down or was not
_LEAST_SAMPLES, _LEAST_SHARE, _LEAST_SAMPLED_MS = 8, 0.01, 50
_LINEAR = 1.35  # the greatest power that reading and printing can have
_WORSE_BY, _SAME_WITHIN = 0.5, 0.35  # between a program's power and the reference's
_BEYOND_ANY_CONSTANT = 1000  # times the reference's time
_A_WEEK_MS = 7 * 24 * 3600 * 1000  # past which an estimate has no digit worth giving
_TINY_BYTES, _TINY_NUMBER, _TINY_WORDS = 200, 12, 14
_INPUT_OUTPUT = re.compile(f"{READING}|{PRINTING}")
_CHARGED = Msg("The site charges dearly for each flush or input() here.")
_KINDS = {
    Slowness.WORSE_METHOD: Msg("Its method does more work than the problem needs."),
    Slowness.HEAVY_CONSTANT: Msg(
        "It grows as the reference does, so the method may do. Each step costs too much."
    ),
    Slowness.INPUT_OUTPUT: Msg("Most of the time goes on reading and printing."),
    Slowness.EXPONENTIAL: Msg(
        "Look for the same work being done again and again, or for a search that is never cut off."
    ),
    Slowness.ENDLESS: Msg(
        "It was still running when it was stopped, on an input this small. Look for a loop that "
        "never ends, or for much work that is the same for every input."
    ),
}
Charges = dict[str, float]  # by the pattern of the lines that they are for


def _charges(run: Run, runner: Runner) -> Charges:
    """Gives the shares of a run's time that the site's clock added for reading and for printing."""
    clock = runner.setup.limits.clock
    if not clock or not run.cpu_ms:
        return {}
    return {
        READING: clock.site_ms(0, 0, run.inputs) / run.cpu_ms,
        PRINTING: clock.site_ms(0, run.writes, 0) / run.cpu_ms,
    }


def _costly_lines(
    sampled: Profile, source: tuple[str, ...], charges: Charges
) -> Iterator[CostlyLine]:
    """Yields the lines that take a share of the time, costliest first.

    What the site's clock charged goes to the lines that read, or to those that print.
    """
    counts = Counter(each.line for each in sampled.samples if each.line <= len(source))
    charged: dict[int, float] = defaultdict(float)
    for pattern, charge in charges.items():
        own = {line: n for line, n in counts.items() if re.search(pattern, source[line - 1])}
        for line, count in own.items():
            charged[line] += charge * count / sum(own.values())
    measured = 1 - sum(charged.values())
    shares = {line: charged[line] + measured * n / counts.total() for line, n in counts.items()}
    for line, share in sorted(shares.items(), key=itemgetter(1), reverse=True):
        if share >= _LEAST_SHARE:
            samples = [each for each in sampled.samples if each.line == line]
            remark = remark_on(source[line - 1], samples, sampled.containers)
            yield CostlyLine(line, share, _CHARGED if charged[line] > share / 2 else remark)


def _is_tiny(data: bytes) -> bool:
    """Says whether an input is too small for any method that ends to take long."""
    words = data.split()
    if len(data) > _TINY_BYTES or len(words) > _TINY_WORDS:
        return False
    numbers = (abs(int(each)) for each in re.findall(rb"\d+", data))
    return max(numbers, default=0) <= _TINY_NUMBER and all(
        len(each) <= _TINY_NUMBER for each in words
    )


def _is_in_recursion(syntax: Syntax, cost: Cost) -> bool:
    """Says whether time goes on a function that calls itself, which even a tiny input can swamp."""
    for function in (part for part in parts_of(syntax) if part.kind == "function"):
        called = re.findall(r"(\w+)\s*\(", function.text)
        if called and called[0] in called[1:]:
            lines = range(syntax.line_at(function.start), syntax.line_at(function.end) + 1)
            if any(each.number in lines for each in cost.lines):
                return True
    return False


def _is_stuck(syntax: Syntax, cost: Cost, trial: Trial) -> bool:
    """Says whether a program was stopped on an input that cannot account for its time."""
    was_stopped = trial.outcome.run.stop is Stop.CPU
    return was_stopped and _is_tiny(trial.input) and not _is_in_recursion(syntax, cost)


def _open_loops(syntax: Syntax, cost: Cost) -> list[range]:
    """Gives the lines of each loop that holds a costly line and does not just count its rounds."""
    loops = [
        range(syntax.line_at(part.start), syntax.line_at(part.end - 1) + 1)
        for part in parts_of(syntax)
        if part.kind in ("while", "do") or (part.kind == "for" and not part.child("update"))
    ]
    return [loop for loop in loops if any(each.number in loop for each in cost.lines)]


def _slowness(syntax: Syntax, cost: Cost, trial: Trial, charged: float) -> Slowness | None:
    """Names the kind of slowness that the figures fit, if they fit one."""
    growth = cost.growth
    on_streams = sum(n.share for n in cost.lines if _INPUT_OUTPUT.search(cost.source[n.number - 1]))
    if charged > 0.5:
        return Slowness.INPUT_OUTPUT
    if not growth:
        is_endless = _is_stuck(syntax, cost, trial) and _open_loops(syntax, cost)
        return Slowness.ENDLESS if is_endless else None
    if growth.power is None:
        return Slowness.EXPONENTIAL
    is_linear = (growth.power_of_length or 0) <= _LINEAR and growth.points[-1].length > _TINY_BYTES
    if is_linear and on_streams > 0.7:
        return Slowness.INPUT_OUTPUT
    if growth.reference_power is not None:
        gap = growth.power - growth.reference_power
        if gap >= _WORSE_BY:
            return Slowness.WORSE_METHOD
        if abs(gap) <= _SAME_WITHIN and growth.full_ms < _BEYOND_ANY_CONSTANT * (
            growth.reference_ms or 0
        ):
            return Slowness.HEAVY_CONSTANT
    if growth.reference_ms is None:
        return None
    is_far_behind = growth.full_ms > _BEYOND_ANY_CONSTANT * max(growth.reference_ms, 1)
    return Slowness.WORSE_METHOD if is_far_behind else None


def _loop_around(syntax: Syntax, cost: Cost) -> int | None:
    """Finds the innermost loop that holds all the costly lines which are in such loops."""
    loops = _open_loops(syntax, cost)
    held = {each.number for each in cost.lines if any(each.number in loop for loop in loops)}
    return next((loop.start for loop in reversed(loops) if held.issubset(loop)), None)


def _rounded(value: float) -> float:
    """Keeps two digits of an estimate."""
    return float(f"{value:.2g}")


def _about_growth(growth: TimeGrowth, seconds: float) -> Iterator[Msg]:
    """Puts a curve into words."""
    name = growth.variable or Msg("the input's length")
    if growth.power is None:
        low, high = growth.points[0], growth.points[-1]
        yield Msg(
            "The time explodes: {few:.2g} s where {name} is {low:,}, and {many:.2g} s where it is "
            "{high:,}. It may be as large as {full:,}.",
            name=name,
            few=low.milliseconds / 1000,
            low=low.size,
            many=high.milliseconds / 1000,
            high=high.size,
            full=growth.full_size,
        )
        return
    estimate = Msg("about {seconds:,g} s", seconds=_rounded(growth.full_ms / 1000))
    yield Msg(
        "The time grows as {name}^{power:.1f}: {estimate} where {name} is {full:,}, against "
        "{seconds:g} s.",
        name=name,
        power=growth.power,
        estimate=estimate if growth.full_ms < _A_WEEK_MS else Msg("over a week"),
        full=growth.full_size,
        seconds=seconds,
    )
    if growth.in_proportion:
        yield Msg(
            "That is with {names} rising in proportion.", names=", ".join(growth.in_proportion)
        )
    if growth.reference_power is not None:
        yield Msg(
            "The reference's grows as {name}^{power:.1f}.", name=name, power=growth.reference_power
        )
    elif growth.reference_ms is not None:
        yield Msg("The reference takes {ms:,.0f} ms there.", ms=max(growth.reference_ms, 1))


def time_cost(
    runner: Runner, trial: Trial, source: tuple[str, ...], growth: TimeGrowth | None
) -> Cost:
    """Samples a program that ran out of time, on a smaller input of the same shape if it can."""
    limits, middling = runner.setup.limits, growth and growth.middling_input
    charges = _charges(trial.outcome.run, runner)
    if middling and charges and sum(charges.values()) < 0.5:  # a stopped run counted no input()
        charges = _charges(runner.run_unanswered(middling).outcome.run, runner)
    charged = sum(charges.values())
    # Where the charge is most of the time, a smaller input would end before it was sampled.
    is_long_enough = growth and growth.points[-1].milliseconds >= _LEAST_SAMPLED_MS
    data = middling if middling and is_long_enough and charged < 0.5 else trial.input
    seconds = (
        _SECONDS if data is middling else _SECONDS_UNCUT
    ) + runner.program.language.kind.runs_on_jvm
    sampled = profile(runner.program, data, replace(limits, seconds=seconds, output_mb=256))
    is_enough = len(sampled.samples) >= (1 if charged > 0.5 else _LEAST_SAMPLES)
    lines = tuple(_costly_lines(sampled, source, charges)) if is_enough else ()
    cost = Cost(Resource.TIME, source, lines, growth=growth)
    syntax = Syntax("\n".join(source), grammar_of(runner.program.language) or "c")
    slowness = _slowness(syntax, cost, trial, charged)
    sentences = list(_about_growth(growth, limits.seconds)) if growth else []
    loop = _loop_around(syntax, cost) if slowness is Slowness.ENDLESS else None
    if loop:
        sentences.append(
            Msg("The loop on line {line} does not end in time, on an input this small.", line=loop)
        )
    elif slowness:
        sentences.append(_KINDS[slowness])
    elif not growth and _is_stuck(syntax, cost, trial):
        sentences.append(_KINDS[Slowness.ENDLESS])
    elif not growth:
        sentences.append(Msg("No steady growth with the input's size could be measured."))
    if (
        lines
        and data is not middling
        and sampled.outcome.run.stop is Stop.CPU
        and slowness is not Slowness.ENDLESS
    ):
        sentences.append(Msg("Only the start of the run was sampled."))
    return replace(cost, slowness=slowness, sentences=tuple(sentences), endless_loop=loop)
