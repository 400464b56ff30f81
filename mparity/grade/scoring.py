"""From a result to points."""

from collections.abc import Mapping

from mparity.grade.assignment import Exercise
from mparity.model.results import Result, Verdict


def score_of(result: Result, exercise: Exercise, costs: Mapping[str, float]) -> float | None:
    """None if the result says nothing about the student's work."""
    if result.verdict is Verdict.INCONCLUSIVE:
        return None
    if result.passed:
        return exercise.points
    if result.verdict is not Verdict.DIFFERENT:
        return 0.0
    if _only_changes_its_input(result):
        return round(exercise.points * (1 - costs.get("mutates-input", 0.0)), 6)
    share = max(_share_by_output(result, exercise.credit), _share_by_cause(result, costs))
    return round(exercise.points * share, 6)


def _only_changes_its_input(result: Result) -> bool:
    """Every number is right, so it costs nothing unless the instructor says so."""
    are_right = bool(result.outputs) and all(result.outputs.values())
    return are_right and {cause.id for cause in result.causes} == {"mutates-input"}


def _share_by_output(result: Result, credit: Mapping[str, float]) -> float:
    """Outputs with no credit of their own divide what the others leave."""
    if not credit or all(result.outputs.values()):
        return 0.0
    others = [name for name in result.outputs if name not in credit]
    left = max(1 - sum(credit.values()), 0) / max(len(others), 1)
    shares = dict.fromkeys(others, left) | dict(credit)
    earned = sum(share for name, share in shares.items() if result.outputs.get(name))
    return earned / max(sum(shares.values()), 1)


def _share_by_cause(result: Result, costs: Mapping[str, float]) -> float:
    """A cause's cost applies only where the causes account for the whole failure."""
    mending = {cause.id for cause in result.causes if cause.after}
    every = {cause.id for cause in result.causes}
    causes = (mending or every) - {"mutates-input"}
    wrong_outputs = sum(not is_right for is_right in result.outputs.values())
    accounted_for = mending or len(causes) >= wrong_outputs
    if not causes or not accounted_for or not causes <= costs.keys():
        return 0.0
    charged = causes | (every & {"mutates-input"})
    return max(1 - sum(costs.get(cause, 0.0) for cause in charged), 0.0)
