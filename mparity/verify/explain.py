"""Explaining a failure: the smallest case that shows it, its cause, and the edit that mends it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mparity.diagnose.repairs import Edit, Repair, Search
from mparity.diagnose.symptoms import Failure, common_factor, differs_by_signs, symptoms
from mparity.model.cases import Case, Interface
from mparity.model.naming import match_names
from mparity.model.results import Cause
from mparity.model.values import Array, Value, parts
from mparity.verify.trial import ABSENT, Bench, Comparison

_SEARCH_SECONDS = 20.0
_MOST_REPAIRS = 400


@dataclass(frozen=True, eq=False)
class Explainer:
    """`shown` is the failing case that the user will see, and the first that a repair must pass."""

    bench: Bench
    comparisons: Sequence[Comparison]
    shown: Comparison
    path_of: Callable[[Path], str]

    @property
    def _interface(self) -> Interface:
        return self.bench.target.interface

    @cached_property
    def _failing(self) -> list[Comparison]:
        return [c for c in self.comparisons if c.has_failed]

    @cached_property
    def _failures(self) -> list[Failure]:
        """Empty unless every failure is one of numbers, which a transformation could explain."""
        found = []
        for c in self._failing:
            sizes = tuple(
                sorted({n for _, shape in _shapes(self._interface, c.case).items() for n in shape})
            )
            for name in (name for name, outcome in c.outcomes.items() if outcome.mismatch):
                ours, theirs = c.expected.values.get(name), c.got.values.get(name)
                if isinstance(ours, Array) and isinstance(theirs, Array):
                    terms = self.bench.comparer.terms(name, c.case, c.expected, c.spread)
                    found.append(Failure(name, ours.data, theirs.data, terms, sizes))
        return found

    @cached_property
    def search(self) -> Search:
        target = self.bench.target
        return Search(target.staging.sources, target.file, target.function)

    def causes(self) -> tuple[list[Cause], list[str]]:
        """The confirmed causes, and notes for what has no name."""
        observed = list(self._observed())
        if self.shown.got.status in ("unloadable", "timed-out", "crashed"):
            return observed, []
        shown_in_output = list(symptoms(self._failures))
        if not shown_in_output and (fixed := self._fixed_size()):
            shown_in_output.append(fixed)
        if all(c.numbers_agree for c in self._failing):
            repair = self._first_that_mends(self.search.copies_of_arguments())
            return self._causes_of(repair) if repair else observed, []
        likely = [cause.id for cause in shown_in_output]
        search = replace(
            self.search,
            likely=likely,
            factor=common_factor(self._failures),
            sizes=self._size_sources(),
        )
        repair = self._first_that_mends(search.repairs())
        notes = []
        if repair and not repair.rule.cause:
            edit = repair.edits[0]
            notes = [
                f"every case agrees once line {edit.line} of {self.path_of(edit.path)} "
                f"has {edit.after} for {edit.before}"
            ]
        elif not repair and differs_by_signs(self._failures):
            notes = [
                "only signs differ. If they are free, as for eigenvectors, "
                "declare `sign` for the output in mparity.toml"
            ]
        mended = self._causes_of(repair) if repair and repair.rule.cause else []
        # A transformation adds to an edit only where it says more than "some factor" or "inexact".
        vague = {"constant-factor", "less-accurate", "fixed-size"} if mended else set()
        named = vague | {cause.id for cause in mended}
        others = {c.id: c for c in (*shown_in_output, *observed) if c.id not in named}
        return [*mended, *others.values()], notes

    def _observed(self) -> Iterator[Cause]:
        by_status = {c.got.status: c.got.fault for c in reversed(self._failing)}
        for status, fault in by_status.items():
            if fault and status == "timed-out":
                yield Cause("timed-out", "the port does not finish")
            elif fault and status != "unserved":
                file = self.path_of(Path(fault.file)) if fault.file else None
                yield Cause("raised", "the port fails where the original runs", file, fault.line)
        if changed := next((c.got.changed_args for c in self._failing if c.got.changed_args), None):
            yield Cause(
                "mutates-input",
                f"the port changes its argument {changed[0]}; MATLAB works on a copy",
            )
        mismatches = (o.mismatch for c in self._failing for o in c.outcomes.values() if o.mismatch)
        if absent := dict.fromkeys(m.where for m in mismatches if m.got in (ABSENT, "None")):
            place = (
                "at module level, or in what main() returns"
                if self._interface.kind == "script"
                else "in what it returns"
            )
            yield Cause("missing-output", f"the port has no {', '.join(absent)} {place}")

    def _first_that_mends(self, repairs: Iterable[Repair]) -> Repair | None:
        target = self.bench.target
        answered = [(c.case, c.expected) for c in self.comparisons]
        # An edit can make a loop endless, so it gets little more time than the port took.
        slowest = max(c.got.seconds + c.expected.seconds for c in self.comparisons)
        seconds = min(1 + 10 * slowest, target.seconds)
        deadline = time.monotonic() + _SEARCH_SECONDS
        for count, repair in enumerate(repairs):
            if count >= _MOST_REPAIRS or time.monotonic() > deadline:
                break
            staging = target.staging.with_sources(repair.applied_to(target.staging.sources))
            bench = self.bench.with_target(replace(target, staging=staging, seconds=seconds))
            trials = ([(self.shown.case, self.shown.expected)], answered)
            if all(c.agrees for cases in trials for c in bench.try_on(cases)):
                return repair
        return None

    def _causes_of(self, repair: Repair) -> list[Cause]:
        def cause(edit: Edit) -> Cause:
            target = self.bench.target
            is_own = edit.path == target.file and (
                edit.function == target.function or not target.function
            )
            before, after = (
                "; ".join(filter(None, map(str.strip, t.splitlines())))
                for t in (edit.before, edit.after)
            )
            helper = None if is_own else edit.function
            assert repair.rule.cause
            return Cause(
                repair.rule.cause,
                repair.rule.explanation,
                self.path_of(edit.path),
                edit.line,
                before or "(add)",
                after,
                helper,
            )

        return [cause(edit) for edit in sorted(repair.edits, key=lambda edit: edit.line)]

    def _fixed_size(self) -> Cause | None:
        """Confirmed if the port is right at one size of an input, and wrong at the others."""
        tried = [
            (c, _shapes(self._interface, c.case))
            for c in self.comparisons
            if c.got.status != "not-run"
        ]
        for name, shape in tried[0][1].items():
            for axis, size in enumerate(shape):
                at_size = [
                    (c.numbers_agree, shapes.get(name, ())[axis : axis + 1] == (size,))
                    for c, shapes in tried
                ]
                same = [agrees for agrees, is_same in at_size if is_same]
                others = [agrees for agrees, is_same in at_size if not is_same]
                if (
                    len(same) > 1
                    and all(same)
                    and len(others) > 1
                    and sum(others) <= len(others) / 4
                ):
                    unit = "elements" if 1 in shape else ("rows", "columns", "pages")[min(axis, 2)]
                    return Cause(
                        "fixed-size",
                        f"the port is right only when {name} has {size} {unit}, as in the example",
                    )
        return None

    def _size_sources(self) -> dict[int, tuple[str, ...]]:
        """For each size of the example, the expressions that would give it in the port."""
        inputs = _inputs(self._interface, self.comparisons[0].case)
        spelled = match_names(inputs, self.search.parameters() or inputs)
        sources: dict[int, tuple[str, ...]] = {}
        for name, value in inputs.items():
            if isinstance(value, Array) and name in spelled:
                ours = spelled[name]
                if value.data.size == 1:
                    options = [(value.data.item(), ours)]
                elif 1 in value.shape:
                    options = [(value.data.size, f"len({ours})")]
                else:
                    options = [
                        (size, f"{ours}.shape[{axis}]") for axis, size in enumerate(value.shape)
                    ]
                for size, source in options:
                    sources[size] = (*sources.get(size, ()), source)
        return sources

    def parts_at(self) -> str | None:
        """The first of a script's variables that both sides have, and that differs."""
        outcomes = self.bench.comparer.shared_variables(self.shown).values()
        found = next((outcome.mismatch for outcome in outcomes if outcome.mismatch), None)
        return f"{found.where}: Octave {found.expected}, Python {found.got}" if found else None


def _inputs(interface: Interface, case: Case) -> dict[str, Value]:
    if interface.kind == "script":
        return interface.literals | case.variables
    return dict(zip(interface.param_names(len(case.args)), case.args, strict=True))


def _shapes(interface: Interface, case: Case) -> dict[str, tuple[int, ...]]:
    arrays = ((n, p) for n, v in _inputs(interface, case).items() for p in parts(v))
    return {
        name: part.shape for name, part in arrays if isinstance(part, Array) and part.data.size > 1
    }
