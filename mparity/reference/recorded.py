"""The original's answers, from a baseline."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mparity.course.course import Course
from mparity.course.originals import Needs, Original
from mparity.model.cases import EDGE_PREFIX, Case, Fault, Interface, Observation, Reference, Spread
from mparity.model.errors import MparityError
from mparity.model.values import Function, Value
from mparity.python.runner import HandleServer
from mparity.reference.baseline import FILE_NAME, Baseline, Entry
from mparity.system.memo import Memo


def fingerprint(course: Course, original: Original) -> dict[str, str]:
    """The original, the scripts that call it, their helpers and data, and the settings."""
    settings = course.settings(original)
    library = course.library
    needs = [
        library.needs(original, tuple(settings.calls)),
        *map(library.needs, course.callers(original)),
    ]
    digests: dict[str, str] = {}
    for need in needs:
        digests |= _file_digests(need, library.tree.root)
    # Only what bears on the cases and spreads, so that other settings can change freely.
    pins = {name: given.pin for name, given in settings.inputs.items() if given.pin}
    free = {
        n: [o.sign, o.order] for n, o in settings.outputs.items() if {o.sign, o.order} != {"fixed"}
    }
    bearing = [settings.calls, settings.results, course.case_count(original), pins, free]
    return digests | {"mparity.toml": _digest(json.dumps(bearing, sort_keys=True).encode())}


@lru_cache(maxsize=256)
def _file_digests(needs: Needs, root: Path) -> dict[str, str]:
    """Kept, because every function that a script calls has that script in its fingerprint."""
    digests = {original.path: _digest(original.file.text.encode()) for original in needs.originals}
    for path in set(needs.staging.data.values()):
        with path.open("rb") as file:
            digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
    return {Path(os.path.relpath(path, root)).as_posix(): sha for path, sha in digests.items()}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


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
        elif (now := fingerprint(self._course, original)) != entry.fingerprint:
            changed = sorted({name for name, _ in now.items() ^ entry.fingerprint.items()})
            reason = f"The baseline is out of date: {', '.join(changed[:5])} changed"
        else:
            return entry
        problem = Fault(f"{reason}. Renew it with `mparity record`")
        return Entry({}, Reference(Interface(original.name, original.kind), problem=problem))

    def reference(self, original: Original) -> Reference:
        reference = self._entry(original).reference
        cases = (c for c in reference.cases if self._edges or not c.id.startswith(EDGE_PREFIX))
        return replace(reference, cases=tuple(cases))

    def spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        stored = self._entry(original).spreads
        return {case.id: stored[case.id] for case, _ in answered if case.id in stored}

    rough_spreads = closer_spreads = spreads

    def allow_more_time(self, original: Original) -> None:
        """What was not measured in recording cannot be measured now."""

    def small_cases(self, original: Original) -> Sequence[tuple[Case, Observation]]:
        return ()

    @contextmanager
    def handles(self, original: Original) -> Iterator[HandleServer]:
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
