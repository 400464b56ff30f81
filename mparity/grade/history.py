"""What has changed since the last run into the same folder."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mparity.codec import wire
from mparity.grade.spreadsheet import number_text
from mparity.model.errors import CodecError
from mparity.model.grades import Adjustment, Grade
from mparity.system.saving import save


@dataclass(frozen=True)
class History:
    """The digest of each student's files at the last run, and of those that each adjustment was
    made for."""

    submissions: dict[str, str] = field(default_factory=dict)
    adjusted: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def load(path: Path) -> "History":
        try:
            return wire.decode(path.read_bytes(), History)
        except (OSError, CodecError):
            return History()

    def save_with(self, grades: Sequence[Grade], path: Path) -> None:
        submissions = self.submissions | {grade.student.id: grade.digest for grade in grades}
        adjusted = {
            _key(grade, original, adjustment): self._made_for(grade, original, adjustment)
            for grade in grades
            for original, adjustment in grade.adjustments.items()
        }
        save(path, wire.encode(History(submissions, adjusted)))

    def flagged(self, grade: Grade, adjustments: Mapping[str, Adjustment]) -> dict[str, Adjustment]:
        """The student's adjustments, of which those made for other files are stale."""
        return {
            original: replace(one, is_stale=self._made_for(grade, original, one) != grade.digest)
            for original, one in adjustments.items()
        }

    def _made_for(self, grade: Grade, original: str, adjustment: Adjustment) -> str:
        # A new or edited row was written while looking at the last run's pages.
        last_seen = self.submissions.get(grade.student.id, grade.digest)
        return self.adjusted.get(_key(grade, original, adjustment), last_seen)


def _key(grade: Grade, original: str, adjustment: Adjustment) -> str:
    return json.dumps([grade.student.id, original, adjustment.score, adjustment.comment.split()])


def scores_in(results: Path) -> dict[str, float | None]:
    """By id, from the results.json of an earlier run, if there was one."""
    try:
        return {s["id"]: s["score"] for s in json.loads(results.read_bytes())["students"]}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def changes(before: Mapping[str, float | None], grades: Sequence[Grade]) -> Iterator[str]:
    def said(score: float | None) -> str:
        return number_text(score) or "under review"

    for grade in grades if before else ():
        key, label = grade.student.id, grade.student.label
        if key not in before:
            yield f"New since the last run: {label}: {said(grade.score)}"
        elif before[key] != grade.score:
            yield f"Score changed: {label}: was {said(before[key])}, is {said(grade.score)}"
    for key in sorted(before.keys() - {grade.student.id for grade in grades}):
        yield f"No longer among the submissions: {key}"
