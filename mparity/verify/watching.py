"""Keeping a course's verdicts current, by checking again only what saved files bear on."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mparity.course.config import FILE_NAME as SETTINGS_FILE
from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.course.port_names import PORT_SUFFIXES
from mparity.model.files import FileUse
from mparity.model.naming import fold
from mparity.model.results import Report, Result
from mparity.octave.session import Session
from mparity.python.discovery import Port
from mparity.python.launcher import Launcher
from mparity.python.port_folder import exists, port_folder
from mparity.python.runner import PortRunner
from mparity.reference.baseline import FILE_NAME as BASELINE_FILE
from mparity.reference.fingerprint import fingerprint, needs_of, places_of
from mparity.reference.oracle import Oracle
from mparity.system.progress import Progress
from mparity.system.staging import Staging
from mparity.verify.course_run import (
    Options,
    Verifier,
    calls_by_original,
    checks_of,
    for_each_check,
    nothing_to_check,
    open_oracle,
    selected,
)


@dataclass(frozen=True, eq=False)
class _Checked:
    """A result, which stands while its `grounds` are the same and none of its `places` is saved.

    `uses` are the keys of the original's fingerprint.
    """

    result: Result
    grounds: object
    uses: Collection[str]
    places: frozenset[Path]

    def rests_on(self, saved: Collection[Path]) -> bool:
        return not self.places.isdisjoint(saved)


class Watch:
    """The course is opened afresh for each round, so nothing that was read from it can be stale."""

    def __init__(
        self,
        opened: Callable[[], Course],
        options: Options,
        launcher: Launcher,
        session: Session | None,
    ) -> None:
        self._opened, self._options = opened, options
        self._launcher, self._session = launcher, session
        self._course = opened()
        # By the path of each original.
        self._checked: dict[Path, list[_Checked]] = {}
        self._skipped: dict[Path, dict[str, str]] = {}
        self._sources: dict[str, str] = {}

    def folders(self) -> set[Path]:
        """Those in which a change can matter. One that is absent has its nearest parent watched."""
        course = self._course
        places = {course.root}.union(*(c.places for found in self._checked.values() for c in found))
        for tree in (course.library.tree, course.port_tree):
            places |= {tree.root, *tree.folders}
        # An editor may write to where a link leads.
        places |= {place.resolve() for place in places}
        return {next(f for f in (place, *place.parents) if f.is_dir()) for place in places}

    def recheck(self, saved: Collection[Path], progress: Progress) -> tuple[Report, Report]:
        """What was checked again, and the whole course. After an error, it keeps what it knew.

        `saved` are the files that changed, and each folder in which one came or went.
        """
        course = self._opened()
        originals = selected(course, self._options.selection)
        looked_at = self._may_be_affected(course, originals, saved)
        plans = {original.path: checks_of(course, [original]) for original in looked_at}
        checks = [check for planned, _ in plans.values() for check in planned]
        known = {c: last for c in checks if (last := self._standing(course, *c, saved))}
        stale = [check for check in checks if check not in known]
        with open_oracle(course, self._options, self._session) as oracle:
            fresh = for_each_check(partial(self._check, course, oracle), stale, progress)
            known |= zip(stale, fresh, strict=True)
            checked = self._checked | {k: [known[c] for c in plan[0]] for k, plan in plans.items()}
            skipped = self._skipped | {path: plan[1] for path, plan in plans.items()}
            reasons = {k: why for o in originals for k, why in skipped[o.path].items()}
            if not (standing := [found for o in originals for found in checked[o.path]]):
                raise nothing_to_check(reasons)
            verifier = Verifier(course, oracle, PortRunner(self._launcher))
            whole = verifier.report([found.result for found in standing], looked_at)
        self._checked = {original.path: checked[original.path] for original in originals}
        self._course, self._skipped, self._sources = course, skipped, self._sources | whole.sources
        whole = replace(whole, exact=self._options.exact, skipped=reasons, sources=self._sources)
        again = (r for found, r in zip(standing, whole.results, strict=True) if found in fresh)
        return replace(whole, results=tuple(again)), whole

    def _may_be_affected(
        self, course: Course, originals: Sequence[Original], saved: Collection[Path]
    ) -> list[Original]:
        """An edited port matters only where it was used, or to an original whose name it holds."""
        present = set(self._course.port_tree.files) & set(course.port_tree.files)
        ports = {p for p in present.intersection(saved) if p.suffix.casefold() in PORT_SUFFIXES}
        if not {*ports, *(path.parent for path in ports)}.issuperset(saved):
            return list(originals)
        text = fold("".join(path.read_text("utf-8", "replace") for path in ports))
        return [
            original
            for original in originals
            if fold(original.name) in text
            or original.path not in self._checked
            or any(found.rests_on(saved) for found in self._checked[original.path])
        ]

    def _standing(
        self, course: Course, original: Original, port: Port | None, saved: Collection[Path]
    ) -> _Checked | None:
        earlier = (c for c in self._checked.get(original.path, ()) if not c.rests_on(saved))
        same = (c for c in earlier if c.grounds == self._grounds(course, original, port, c.uses))
        return next(same, None)

    def _check(
        self, course: Course, oracle: Oracle, original: Original, port: Port | None
    ) -> _Checked:
        runner = PortRunner(self._launcher)
        result = Verifier(course, oracle, runner).check(original, port)
        has_run = port and exists(port) and not original.class_name
        uses = oracle.fingerprint(original).keys() - {SETTINGS_FILE} if has_run else set()
        places = {original.path, *places_of(course, uses), *runner.files_used}
        places |= {course.root / BASELINE_FILE} if self._options.recorded else set()
        if port:
            staged = _staged(course, original, port)
            places |= {*staged.sources, *staged.data.values()}
        places |= {place.resolve() for place in places}
        grounds = self._grounds(course, original, port, uses)
        return _Checked(result, grounds, uses, frozenset(places))

    def _grounds(
        self, course: Course, original: Original, port: Port | None, uses: Collection[str]
    ) -> object:
        """All that a check is given, on both sides."""
        settings = course.settings(original)
        typed = [*calls_by_original(course, self._options.calls).get(original, ()), *settings.calls]
        staged = [need.staging for need in needs_of(course, original, typed)]
        staged += [_staged(course, original, port)] if port else []
        return (
            (course.label(original), settings, course.timeout(original)),
            port and (port.path, port.function, exists(port)),
            fingerprint(course, original, uses),
            [(staging.sources, staging.data) for staging in staged],
        )


def _staged(course: Course, original: Original, port: Port) -> Staging:
    """The port's own files. The data that it shares with the original is in the fingerprint."""
    return port_folder(course).staging(port, course.library.needs(original).staging, FileUse())
