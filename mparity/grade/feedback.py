"""What a student is told about a mark, on their page or on Gradescope."""

import re

from mparity.model.grades import Mark
from mparity.report.details import detail_lines

# Settings and commands are the instructor's, and so is the place that a case came from.
_INSTRUCTORS_ASIDE = re.compile(r" \([^()]*mparity\.toml[^()]*\)|; it came from .*")
_INSTRUCTORS_ADVICE = re.compile(r"mparity\.toml|`mparity |mparity failed")


def feedback_lines(mark: Mark, *, show_fixes: bool) -> list[tuple[str, str]]:
    """All that a student is told about one mark, as labelled lines."""
    result = mark.result
    lines = []
    if mark.score is None:
        lines.append(("review", "This was not scored. Your instructor will look at it"))
    if not result.passed:
        lines += detail_lines(result, with_fix=show_fixes)
    lines += [("graded", mark.matched), ("called with", result.convention or "")]
    shown = ((label, _INSTRUCTORS_ASIDE.sub("", text)) for label, text in lines)
    return [
        ("fails on" if label == "repeat" else label, text)
        for label, text in shown
        if text and (label == "graded" or not _INSTRUCTORS_ADVICE.search(text))
    ]
