"""From a result to points."""

from collections.abc import Mapping

from mparity.grade.assignment import Exercise
from mparity.model.results import Cause, Result, Verdict


def score_of(result: Result, exercise: Exercise, costs: Mapping[str, float]) -> float | None:
    """None if the result says nothing about the student's work."""
    if result.verdict is Verdict.INCONCLUSIVE:
        return None
    if result.passed:
        return exercise.points
    if result.verdict is not Verdict.DIFFERENT:
        return 0.0
    are_right = bool(result.outputs) and all(result.outputs.values())
    if are_right and result.causes and all(map(_is_bad_habit, result.causes)):
        return round(exercise.points * _share_left({c.id for c in result.causes}, costs), 6)
    share = max(_share_by_output(result, exercise.credit), _share_by_cause(result, costs))
    return round(exercise.points * share, 6)


def _is_bad_habit(cause: Cause) -> bool:
    """It spoils no number that was compared, so it costs nothing unless the instructor says so."""
    # Only a global size, which grading measures afresh, has a line but no edit.
    is_global_size = cause.id == "fixed-size" and cause.line is not None and not cause.after
    return is_global_size or cause.id == "mutates-input"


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
    habits = {cause.id for cause in result.causes if _is_bad_habit(cause)}
    others = {cause.id for cause in result.causes if not _is_bad_habit(cause)}
    causes = (mending or others) - {"mutates-input"}
    wrong_outputs = sum(not is_right for is_right in result.outputs.values())
    accounted_for = mending or len(causes) >= wrong_outputs
    if not causes or not accounted_for or not causes <= costs.keys():
        return 0.0
    return _share_left(causes | habits, costs)


def _share_left(causes: set[str], costs: Mapping[str, float]) -> float:
    return max(1 - sum(costs.get(cause, 0.0) for cause in sorted(causes)), 0.0)
