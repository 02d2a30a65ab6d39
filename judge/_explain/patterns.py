"""Says what can be seen in a program's outputs, such as that it always prints the same thing."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from judge._explain.inquiry import Inquiry
from judge._jury.checkers.boards import lines_by_board, wrong_boards
from judge._jury.draws import EVERYDAY_SIZE, cheap_boards, everyday_families
from judge._jury.jury import Jury
from judge._model.errors import JudgeError
from judge._model.problem import Function
from judge._model.results import Trial
from judge._model.runs import Verdict
from judge._model.text import Msg, clip

_SURVEY_SECONDS, _RUN_SECONDS = 5, 1
_DRAWS, _MOST_BOARDS, _BOARDS_PER_ANSWER, _FAVOURED_BOARDS = 200, 80, 4, 12
_LEAST_WRONG = 3
_LONGEST_NUMBER = 30
_LIMITS_OF_TYPES = {2**63 - 1: 64, 2**64 - 1: 64}  # 2^31 - 1 is as often a minimum's first value
# A pattern in where it is wrong is told only if chance would give it less often than this.
_CHANCE = 0.01


@dataclass(frozen=True)
class Answered:
    """What was expected and what was printed for one board, without its label."""

    expected: str
    printed: str
    is_right: bool


def answers_in(jury: Jury, trials: Iterable[Trial]) -> list[Answered]:
    """Lists the boards of the trials that ran to their end. A repeated input counts once."""
    label = jury.structure.label_of(1)

    def bare(line: bytes) -> str:
        return b" ".join(line.split()).removeprefix(label).decode(errors="replace")

    found = []
    for trial in {trial.input: trial for trial in trials}.values():
        if trial.verdict in (Verdict.AC, Verdict.WA):
            lines = lines_by_board(jury, trial)
            wrong: Iterable[int] = ()
            if trial.verdict is Verdict.WA:
                wrong = wrong_boards(jury, trial) if len(lines) > 1 else [0]
            found += [
                Answered(bare(expected), bare(printed), index not in wrong)
                for index, (expected, printed) in enumerate(lines)
            ]
    return found


def _as_numbers(answers: Iterable[Answered]) -> list[tuple[int, int]]:
    """Gives each expected and printed value, or nothing unless all are whole numbers."""
    pairs = [(each.expected, each.printed) for each in answers]
    digits = (text.removeprefix("-") for pair in pairs for text in pair)
    if all(text.isascii() and text.isdigit() and len(text) < _LONGEST_NUMBER for text in digits):
        return [(int(expected), int(printed)) for expected, printed in pairs]
    return []


def _constant(answers: Sequence[Answered]) -> Msg | None:
    """Notices a program that prints the same whatever the input."""
    printed = {each.printed for each in answers}
    if len(printed) > 1 or len({each.expected for each in answers}) < 2:
        return None
    [value] = printed
    if not value:
        return Msg("It prints nothing, in all {count:,} tries.", count=len(answers))
    return Msg(
        "It always prints {value}, in all {count:,} tries.", value=clip(value), count=len(answers)
    )


def _bound(answers: Sequence[Answered]) -> Msg | None:
    """Notices a program that is right up to some value, and prints that value beyond it."""
    numbers = _as_numbers(answers)
    if len({expected for expected, printed in numbers if expected != printed}) < 2:
        return None
    highest = max(printed for _, printed in numbers)
    lowest = min(printed for _, printed in numbers)
    if (bits := _LIMITS_OF_TYPES.get(highest)) and any(
        expected > highest for expected, _ in numbers
    ):
        return Msg(
            "It prints {value} where the answer is larger. That is the largest {bits}-bit number, "
            "so a type is too small.",
            value=highest,
            bits=bits,
        )
    if all(printed == min(expected, highest) for expected, printed in numbers):
        return Msg(
            "It never prints more than {value}, and is right wherever the answer is no larger "
            "({count:,} tries). One cause of that is a minimum that starts too low.",
            value=highest,
            count=len(answers),
        )
    if all(printed == max(expected, lowest) for expected, printed in numbers):
        return Msg(
            "It never prints less than {value}, and is right wherever the answer is no smaller "
            "({count:,} tries). One cause of that is a maximum that starts too high.",
            value=lowest,
            count=len(answers),
        )
    return None


def trivial_pattern(answers: Sequence[Answered]) -> Msg | None:
    """Notices a constant or a bound, either of which many different mistakes can cause."""
    if len(answers) < _LEAST_WRONG:
        return None
    return _constant(answers) or _bound(answers)


def _is_beyond_chance(spread: Sequence[Answered], suspect: Sequence[Answered]) -> bool:
    """Says whether it is telling that all the wrong answers of `spread` are among `suspect`."""
    wrong = sum(not each.is_right for each in spread)
    return wrong >= _LEAST_WRONG and (len(suspect) / len(spread)) ** wrong < _CHANCE


def _one_answer(answers: Sequence[Answered], spread: Sequence[Answered]) -> Msg | None:
    """Notices a program that is wrong only where the answer has one value."""
    values = {each.expected for each in answers if not each.is_right}
    if len(values) != 1 or not _is_beyond_chance(
        spread, [a for a in spread if a.expected in values]
    ):
        return None
    return Msg(
        "It is wrong only where the answer is {value} ({count:,} tries).",
        value=clip(values.pop()),
        count=len(answers),
    )


def _large_answers(answers: Sequence[Answered], spread: Sequence[Answered]) -> Msg | None:
    """Notices a program that is right on every small answer and wrong on every large one."""
    numbers = _as_numbers(answers)
    right = [expected for expected, printed in numbers if expected == printed]
    wrong = [expected for expected, printed in numbers if expected != printed]
    if not right or not wrong or min(wrong) <= max(right):
        return None
    if not _is_beyond_chance(spread, [each for each in spread if not each.is_right]):
        return None
    return Msg(
        "It is right wherever the answer is at most {right}, and wrong wherever it is at least "
        "{wrong} ({count:,} tries).",
        right=max(right),
        wrong=min(wrong),
        count=len(answers),
    )


def _offset(answers: Sequence[Answered]) -> Msg | None:
    """Notices a program that is wrong by the same amount every time."""
    numbers = _as_numbers(answers)
    gaps = {printed - expected for expected, printed in numbers}
    if len(gaps) != 1 or len({expected for expected, _ in numbers}) < _LEAST_WRONG:
        return None
    return Msg(
        "It is always off by {gap:+}, in all {count:,} tries.", gap=gaps.pop(), count=len(answers)
    )


def find_pattern(spread: Sequence[Answered], nearby: Sequence[Answered]) -> Msg | None:
    """Finds a simple rule that every output follows.

    `spread` are of inputs of all kinds. `nearby` are of inputs like the failing one: they can
    refute a rule about where the program is wrong, but are too alike to prove one.
    """
    answers = [*spread, *nearby]
    if all(each.is_right for each in answers):
        return None
    return (
        trivial_pattern(answers)
        or _offset(answers)
        or _one_answer(answers, spread)
        or _large_answers(answers, spread)
    )


def _within_budget(inquiry: Inquiry, runs: Iterable[Trial]) -> list[Trial]:
    """Makes the runs, unless the program is too slow for that."""
    budget = inquiry.budget.part(_SURVEY_SECONDS)
    return list(takewhile(lambda _: budget.has_time(), runs))


def _boards_of_every_answer(inquiry: Inquiry) -> list[bytes]:
    """Picks cheap boards of all sizes: a few with each answer, and more with the failing one's."""
    jury, budget = inquiry.jury, inquiry.budget.part(_SURVEY_SECONDS)
    by_answer: dict[bytes, list[bytes]] = {}
    largest = EVERYDAY_SIZE if jury.large_families else 100
    is_quick = isinstance(inquiry.problem.answers.reference, Function)
    count = _DRAWS if is_quick else _DRAWS // 3
    with suppress(JudgeError):  # a brute-force reference cannot keep up with the larger ones
        for board in cheap_boards(jury, everyday_families(jury), count, largest):
            answer = inquiry.runner.oracle.answer(board.data, warm=True, seconds=_RUN_SECONDS)
            by_answer.setdefault(answer, []).append(board.data)
            if not budget.has_time():
                break
    boards = by_answer.pop(inquiry.smallest.answer, [])[:_FAVOURED_BOARDS]
    # The longest and shortest answers come first, since a bound shows only on those.
    ranked = sorted(by_answer, key=lambda answer: (len(answer), answer))
    outside_in = [answer for pair in zip(reversed(ranked), ranked, strict=True) for answer in pair]
    for turn in range(_BOARDS_PER_ANSWER):
        for answer in outside_in[: len(ranked)]:
            boards += by_answer[answer][turn : turn + 1]
    return boards[: _MOST_BOARDS if inquiry.runner.starts_quickly else _MOST_BOARDS // 4]


def survey(inquiry: Inquiry) -> Inquiry:
    """Runs the program on generated boards with all kinds of answers, for the steps after it."""
    runner, limits = inquiry.runner, inquiry.runner.setup.limits
    is_wanted = inquiry.smallest.verdict is Verdict.WA or inquiry.problem.teaching.mistakes
    can_draw = inquiry.jury.families and not inquiry.problem.interactor
    if not (is_wanted and inquiry.may_have_a_name and can_draw):
        return inquiry
    limits = replace(limits, seconds=min(limits.seconds, _RUN_SECONDS))
    runs = (runner.run_warm(board, limits) for board in _boards_of_every_answer(inquiry))
    trials = _within_budget(inquiry, runs)
    return replace(inquiry, survey=[trial for trial in trials if trial.verdict is not Verdict.TLE])


def describe_outputs(inquiry: Inquiry) -> Inquiry:
    """Says what can be seen in the outputs, where nothing else explains them."""
    finding, jury = inquiry.finding, inquiry.jury
    is_explained = inquiry.is_settled or finding.diagnosis or finding.sibling
    needs_several_boards = not inquiry.is_one_board and not finding.is_given_case
    if (
        is_explained
        or needs_several_boards
        or inquiry.original.excerpts  # then its outputs are cut short
        or inquiry.smallest.verdict is not Verdict.WA
        or inquiry.problem.interactor
    ):
        return inquiry
    cases = _within_budget(inquiry, map(inquiry.runner.run_case, inquiry.other_cases))
    spread = [inquiry.original, *cases, *inquiry.survey, *inquiry.refutations]
    inputs = {trial.input for trial in spread}
    nearby = [trial for trial in inquiry.nearby if trial.input not in inputs]
    return inquiry.found(pattern=find_pattern(answers_in(jury, spread), answers_in(jury, nearby)))
