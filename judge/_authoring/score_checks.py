"""Checks that a labelled solution earns the points that its label promises."""

from judge._formats.icpc.labels import Expectation, matches
from judge._model.results import Score
from judge._model.subtasks import Scoring
from judge._model.text import Msg

_CLOSE = 1e-6


def _is_partial(scoring: Scoring, score: Score) -> bool:
    """Says whether a score is neither a rejection nor the best that there is."""
    best = score.most if scoring.best_if_minimised is None else scoring.best_if_minimised
    # Only a legacy grader rejects a submission as a whole. Elsewhere it has to earn something.
    is_accepted = score.passes if scoring.whole.must_pass else bool(score.points)
    return is_accepted and score.points not in (None, best)


def score_breach(rule: Expectation, scoring: Scoring, score: Score) -> Msg | None:
    """Says how a score breaks a rule, if it does."""
    if rule.is_partial and not _is_partial(scoring, score):
        return Msg("it should earn some of the points, and not all")
    if not rule.score:
        return None
    low, high = rule.score
    earned = [score.points]
    if rule.cases != "*":
        named = [each for each in score.subtasks if matches(rule.cases, each.name)]
        depth = rule.cases.strip("/").count("/")
        earned = [each.points for each in named if each.name.count("/") == depth]
    if not earned:
        return Msg("no scored group matches '{pattern}'", pattern=rule.cases)
    if all(points is not None and low - _CLOSE <= points <= high + _CLOSE for points in earned):
        return None
    wanted = f"{low:g}" if low == high else f"{low:g}-{high:g}"
    if rule.cases == "*":
        return Msg("it should earn {wanted}", wanted=wanted)
    return Msg("it should earn {wanted} in {group}", wanted=wanted, group=rule.cases)
