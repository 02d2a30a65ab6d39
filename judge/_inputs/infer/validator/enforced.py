"""Finds the rules that a validator enforces, by having it judge many short inputs."""

from collections import Counter
from dataclasses import dataclass, replace

from judge._inputs.infer.validator.complaints import wording
from judge._inputs.infer.validator.suspects import Suspects
from judge._inputs.infer.validator.trials import Proposal, Trials, Validated
from judge._inputs.language.model import Expr

_ASKED = (
    *(("random", size) for size in (2, 4, 6, 8, 12, 16, 20, 24, 32, 40, 50, 60, 80, 100, 100)),
    *((family, size) for family in ("near-largest", "extremes") for size in (8, 30, 100)),
    *((family, size) for family in ("largest", "lowest", "few-values") for size in (12, 100)),
)
_SHORT_COUNT, _MOST_ROUNDS = 12, 14


@dataclass(frozen=True)
class Survey:
    """What became of the short inputs of one proposal."""

    proposal: Proposal
    accepted: int
    refused: tuple[Validated, ...]

    @property
    def wordings(self) -> set[str | None]:
        """Gives the different complaints."""
        return {wording(trial.complaint) for trial in self.refused}


def _survey(proposal: Proposal, trials: Trials) -> Survey:
    """Tries inputs with small counts, but with values from all over their ranges."""
    short = proposal.with_tops(trials.short_tops(_SHORT_COUNT))
    made = [trials.of(short, family, size, index) for index, (family, size) in enumerate(_ASKED)]
    refused = tuple(trial for trial in made if trial and trial.complaint is not None)
    return Survey(proposal, len(list(filter(None, made))) - len(refused), refused)


def _without_needless(survey: Survey, trials: Trials) -> Survey:
    """Drops each rule without which about as many inputs are accepted."""
    for rule in reversed(survey.proposal.rules):
        others = tuple(each for each in survey.proposal.rules if each != rule)
        fewer = _survey(replace(survey.proposal, rules=others), trials)
        is_as_good = fewer.accepted >= survey.accepted and fewer.wordings <= survey.wordings
        if is_as_good:
            survey = fewer
    return survey


def with_enforced_rules(proposal: Proposal, trials: Trials, suspects: Suspects) -> Survey:
    """Adds the rule that explains the most refusals, until none is left to explain.

    This is a greedy cover. If 20 refused inputs break `distinct(A)` and 12 break `sorted(A)`, the
    first is added and the inputs are drawn again. Rules that prove needless are dropped at the end.
    """
    best = survey = _survey(proposal, trials)
    tried: set[Expr] = set()
    for _ in range(_MOST_ROUNDS):
        broken = (rule for trial in survey.refused for rule in suspects.broken_by(trial.values))
        blamed = Counter(rule for rule in broken if rule not in tried)
        if not blamed:
            break
        [(rule, _)] = blamed.most_common(1)
        tried.add(rule)
        stricter = _survey(survey.proposal.with_rules(rule), trials)
        if 2 * (stricter.accepted + len(stricter.refused)) > len(_ASKED):  # it can be met
            survey = stricter
        if survey.accepted >= best.accepted:
            best = survey
    return _without_needless(best, trials)
