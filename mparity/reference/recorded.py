"""The original's answers, from a baseline."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.model.cases import (
    EDGE_PREFIX,
    Answered,
    Fault,
    Interface,
    Observation,
    Reference,
    Spread,
)
from mparity.model.errors import MparityError
from mparity.model.values import Function, Value
from mparity.python.runner import HandleServer
from mparity.reference.baseline import FILE_NAME, Baseline, Entry
from mparity.reference.fingerprint import fingerprint, named_data
from mparity.system.memo import Memo


class RecordedOracle:
    def __init__(self, course: Course, seed: int | None, edges: bool) -> None:
        self._course, self._edges = course, edges
        self._baseline = Baseline(course.root / FILE_NAME)
        self._entry: Memo[Original, Entry] = Memo(self._current_entry)
        self.seed = self._baseline.header.seed
        if seed not in (None, self.seed):
            raise MparityError(
                f"The baseline has seed {self.seed}. Run `mparity record --seed {seed}` first."
            )
        if edges and not self._baseline.header.edges:
            raise MparityError(
                "The baseline has no edge cases. Run `mparity record --edges` first."
            )

    def _current_entry(self, original: Original) -> Entry:
        entry = self._baseline.entry(self._course.key(original))
        if entry is None:
            reason = f"The baseline has no answers for {original.name}"
        elif (now := self._present(original, entry)) != entry.fingerprint:
            changed = sorted({name for name, _ in now.items() ^ entry.fingerprint.items()})
            reason = f"The baseline is out of date: {', '.join(changed[:5])} changed"
        else:
            return entry
        problem = Fault(f"{reason}. Renew it with `mparity record`")
        return Entry({}, Reference(Interface(original.name, original.kind), problem=problem))

    def _present(self, original: Original, entry: Entry) -> dict[str, str]:
        is_format_1 = not (entry.reference.files or entry.reference.problem)
        guessed = named_data(self._course, original) if is_format_1 else ()
        return fingerprint(self._course, original, {*entry.fingerprint, *guessed})

    def reference(self, original: Original) -> Reference:
        reference = self._entry(original).reference
        cases = (c for c in reference.cases if self._edges or not c.id.startswith(EDGE_PREFIX))
        return replace(reference, cases=tuple(cases))

    def fingerprint(self, original: Original) -> dict[str, str]:
        return self._entry(original).fingerprint

    def spreads(
        self, original: Original, reference: Reference, answered: Answered
    ) -> dict[str, Spread]:
        return self._entry(original).spreads_of(answered)

    def small_cases(self, original: Original, reference: Reference) -> Answered:
        return self._entry(original).small_cases

    @contextmanager
    def handles(self, original: Original, reference: Reference) -> Iterator[HandleServer]:
        def refuse(function: Function, args: Sequence[Value], nargout: int) -> Observation:
            return Observation(
                "unserved",
                fault=Fault("only Octave can call this handle, so check it without a baseline"),
            )

        yield refuse

    def versions(self) -> dict[str, str]:
        return {
            name: f"{version} (recorded)"
            for name, version in self._baseline.header.versions.items()
        }
