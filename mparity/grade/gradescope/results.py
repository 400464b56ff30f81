"""A grade as Gradescope's results.json."""

import json

from mparity.grade.feedback import State, feedback_lines, state_of
from mparity.model.grades import Grade, Mark
from mparity.report.details import place_of
from mparity.report.printable import printable

_AWAITING = "This has no score yet: it awaits the instructor."


def results_json(grade: Grade, *, with_fix: bool) -> str:
    summary = f"{grade.settled_score:g} of {grade.max_score:g} points."
    if labels := ", ".join(mark.result.original for mark in grade.to_review):
        summary = f"Not final: {summary} Not scored yet, and awaiting the instructor: {labels}."
    results = {
        "score": grade.settled_score,
        "output": printable(summary),
        "output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test(mark, with_fix) for mark in grade.marks],
    }
    return json.dumps(results, indent=2)


def _test(mark: Mark, with_fix: bool) -> dict[str, object]:
    name = printable(mark.result.original)
    test: dict[str, object] = {
        "name": name,
        "max_score": mark.points,
        "status": "passed" if mark.score == mark.points else "failed",
        "output": printable(_feedback(mark, with_fix)),
        "output_format": "text",
    }
    if mark.score is None:
        return test | {"name": f"{name} (awaits the instructor)"}
    return test | {"score": mark.score}


def _feedback(mark: Mark, with_fix: bool) -> str:
    state = state_of(mark)
    heading = _AWAITING if mark.score is None else f"{state} {place_of(mark.result)}".strip()
    shown = () if state in (State.RIGHT, State.NOT_ATTEMPTED) else mark.excerpt
    details = feedback_lines(mark, show_fixes=with_fix)
    excerpt = [f"{pointer:1} {label:<8}  {text}" for pointer, label, text in shown]
    return "\n".join([heading, *(f"{label:<11} {line}" for label, line in details), *excerpt])
