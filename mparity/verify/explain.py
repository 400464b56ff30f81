"""Explaining a failure: the smallest case that shows it, its cause, and the edit that mends it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from mparity.compare.comparison import Comparison
from mparity.compare.coverage import first_parting, place_in
from mparity.compare.verdict import proven_failures
from mparity.compare.wording import ABSENT
from mparity.diagnose.repairs import Edit, Repair, Search
from mparity.diagnose.sizes import SizeFactor, fixed_size, shapes_of, size_sources
from mparity.diagnose.symptoms import (
    Failure,
    differs_by_signs,
    missing_factor,
    size_factor,
    symptoms,
)
from mparity.model.cases import Interface
from mparity.model.results import UNNAMED_FIX, Cause
from mparity.model.values import Array, Value, magnitude, parts
from mparity.verify.repair_search import RepairSearch
from mparity.verify.trial import Bench

# These say only "some factor" or "inexact", which adds nothing to an edit that mends the port.
_VAGUE = ("constant-factor", "less-accurate", "fixed-size", "sample-std")
# Beside one of these edits, a pattern in the output is its effect, and would name another mistake.
_PRECISE = (
    "strict-comparison",
    "svd-factor",
    "convolution-centre",
    "sort-ties",
    "eigen-order",
    "rounding-ties",
)
_MOST_RUN_ALONE = 5
_KEEPS_STATE = Cause(
    "keeps-state",
    "this call is right by itself, but not after others: the port keeps something from call to "
    "call, such as a global, a cache or a mutable default",
)


@dataclass(frozen=True, eq=False)
class Explainer:
    """`shown` is the failing case that the user will see."""

    bench: Bench
    comparisons: Sequence[Comparison]
    shown: Comparison
    path_of: Callable[[Path], str]

    @property
    def _interface(self) -> Interface:
        return self.bench.target.interface

    @property
    def _is_of_last_call(self) -> bool:
        """A port that forgets to add up its calls is then off by a factor, but needs none."""
        return self._interface.calls_per_case > 1

    @cached_property
    def _failing(self) -> list[Comparison]:
        return proven_failures(self.comparisons)

    @cached_property
    def _failures(self) -> list[Failure]:
        """Empty unless every failure is one of numbers, which a transformation could explain."""
        found = []
        for c in self._failing:
            sizes = tuple(
                sorted({n for shape in shapes_of(self._inputs_of(c)).values() for n in shape})
            )
            # A mismatch with a line is of what the port shows, which need not be its variable.
            for name in (k for k, o in c.outcomes.items() if o.mismatch and not o.mismatch.line):
                ours, theirs = c.expected.values.get(name), c.got.values.get(name)
                if isinstance(ours, Array) and isinstance(theirs, Array):
                    terms = c.terms(name)
                    found.append(Failure(name, ours.data, theirs.data, terms, sizes))
        return found

    @cached_property
    def search(self) -> Search:
        target = self.bench.target
        return Search(target.staging.sources, target.file, target.function)

    @np.errstate(all="ignore")
    def causes(self) -> tuple[list[Cause], list[str]]:
        """The confirmed causes, and notes for what has no name."""
        observed = list(self._observed())
        if self.shown.got.status in ("unloadable", "timed-out", "crashed"):
            return observed, []
        if self._is_right_alone():
            return [_KEEPS_STATE], []
        if all(c.numbers_agree for c in self._failing):
            repair = self._first_that_mends(self.search.copies_of_arguments())
            return self._causes_of(repair) if repair else observed, []
        shown_in_output, parting = self._shown_in_output(), first_parting(self.shown)
        search = replace(
            self.search,
            likely=[cause.id for cause in shown_in_output],
            factor=None if self._is_of_last_call else missing_factor(self._failures),
            size_factor=self._size_factor,
            sizes=size_sources(self._inputs_of(self.comparisons[0]), self.search.parameters()),
            integer_types=self._integer_types(),
            suspect=re.split(r"\W", parting.where)[0] if parting else "",
        )
        repair = self._first_that_mends(search.repairs())
        mended = self._causes_of(repair) if repair else []
        if any(cause.id == "less-accurate" for cause in mended) and self._is_more_than_inexact():
            mended = []
        if repair:
            # Beside an edit, a pattern in a case or two is as likely to be chance.
            is_pattern = len(self._failures) > 2 or len(self.comparisons) == 1
            is_whole_story = any(cause.id in _PRECISE for cause in mended)
            shown_in_output = [
                c
                for c in shown_in_output
                if is_pattern and not is_whole_story and c.id not in _VAGUE
            ]
            if any(cause.id == "off-by-one" for cause in mended):
                # A count that is one short looks like an index that counts from 0.
                shown_in_output = [c for c in shown_in_output if c.id != "index-base"]
        elif ignored := self._ignored_input():
            return [ignored, *observed], []
        named = {cause.id for cause in mended}
        others = {c.id: c for c in (*shown_in_output, *observed) if c.id not in named}
        notes = [] if mended else list(self._notes(repair))
        if not mended and not notes and others.keys() == {"mutates-input"}:
            notes.append("its numbers are wrong too, and none of the known causes explains that")
        return [*mended, *others.values()], notes

    def _is_right_alone(self) -> bool:
        """Whether the failing cases agree where no other call has come before them."""
        if self.bench.target.runs_each_case_alone or not self.comparisons[0].agrees:
            return False
        cases = dict.fromkeys([self.shown, *self._failing[:_MOST_RUN_ALONE]])
        alone = (c for old in cases for c in self.bench.try_on([(old.case, old.expected)]))
        return all(c.agrees and c.overall.agrees for c in alone)

    def _is_more_than_inexact(self) -> bool:
        """An edit for accuracy replaces a whole formula, and so mends any mistake in it."""
        faults = (c.got.fault for c in self._failing if c.got.fault)
        has_error = any("Singular" not in fault.message for fault in faults)
        return has_error or not all(failure.has_right_shape for failure in self._failures)

    def _integer_types(self) -> tuple[str, ...]:
        values = (*self._inputs_of(self.shown).values(), *self.shown.expected.values.values())
        types = (part.data.dtype for part in parts(*values) if isinstance(part, Array))
        return tuple(sorted({t.name for t in types if t.kind in "iu" and t.itemsize < 8}))

    def _ignored_input(self) -> Cause | None:
        """Of a script that is right on its own inputs, and gives the same results on others."""
        first = self.comparisons[0]
        if self._interface.kind != "script" or not first.agrees:
            return None
        for c in sorted(self._failing, key=lambda c: len(c.case.variables)):
            again = replace(first, got=c.got, spread=None).outcomes
            unmoved = [
                name
                for name, outcome in c.outcomes.items()
                if outcome.mismatch and name in again and again[name].agrees
            ]
            if unmoved:
                return Cause(
                    "ignores-input",
                    f"{unmoved[0]}: right only for the inputs as given, and the same with "
                    f"other values of {', '.join(c.case.variables)}, as pasted numbers do",
                )
        return None

    def _shown_in_output(self) -> list[Cause]:
        found = list(symptoms(self._failures))
        if self.search.solvers() or any(not f.is_slight for f in self._failures):
            found = [cause for cause in found if cause.id != "less-accurate"]
        if self._is_of_last_call or (self._is_sometimes_right() and not self._size_factor):
            found = [cause for cause in found if cause.id != "constant-factor"]
        return found or list(filter(None, [self._fixed_size]))

    @cached_property
    def _fixed_size(self) -> Cause | None:
        tried = [
            (c.numbers_agree, shapes_of(self._inputs_of(c)))
            for c in self.comparisons
            if c.got.status != "not-run"
        ]
        return fixed_size(tried)

    @cached_property
    def _size_factor(self) -> SizeFactor | None:
        """A size that is written in gives such a factor too, and is the better explanation."""
        return None if self._fixed_size else size_factor(self._failures)

    def _is_sometimes_right(self) -> bool:
        """A constant factor spares nothing but zero."""
        names = {failure.name for failure in self._failures}
        right = (c.expected.values for c in self.comparisons if c.numbers_agree)
        return any(magnitude(values[name]) for values in right for name in names & values.keys())

    def _notes(self, unnamed: Repair | None) -> Iterator[str]:
        if self._is_of_last_call:
            calls = self._interface.calls_per_case
            yield f"the original keeps state, so the last of {calls} equal calls is compared"
        if unnamed:
            edit = unnamed.edits[0]
            yield (
                f"{UNNAMED_FIX} once line {edit.line} of {self.path_of(edit.path)} "
                f"has {edit.after} for {edit.before}"
            )
        elif differs_by_signs(self._failures):
            yield (
                "only signs differ. If they do not matter, "
                "declare `sign` for the output in mparity.toml"
            )
        elif self._failures and not self._interface.calls_solver and self.search.solvers():
            names = ", ".join(dict.fromkeys(failure.name for failure in self._failures))
            yield (
                f"{self.search.solvers()[0]} stands for a method that the original spells out. If "
                f"that is the whole difference, declare `rtol` for {names} in mparity.toml"
            )

    def _inputs_of(self, comparison: Comparison) -> dict[str, Value]:
        interface, case = self._interface, comparison.case
        if interface.kind == "script":
            return interface.literals | case.variables
        return dict(zip(interface.param_names(len(case.args)), case.args, strict=True))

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
            yield Cause("missing-output", self._absence(list(absent)))

    def _absence(self, names: Sequence[str]) -> str:
        interface = self._interface
        outputs = [name for name in names if interface.kind == "function" and " " not in name]
        if outputs:
            return f"the port has no {', '.join(outputs)} in what it returns"
        return f"the port neither holds nor prints {', '.join(names)}"

    def _first_that_mends(self, repairs: Iterable[Repair]) -> Repair | None:
        return RepairSearch(self.bench, self.comparisons, self.shown).first_that_mends(repairs)

    def _causes_of(self, repair: Repair) -> list[Cause]:
        if not repair.is_named:
            return []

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
            return Cause(
                edit.rule.cause or "",
                edit.rule.explanation,
                self.path_of(edit.path),
                edit.line,
                before or "(add)",
                after,
                helper,
            )

        return [cause(edit) for edit in sorted(repair.edits, key=lambda edit: edit.line)]

    def parting(self) -> tuple[str | None, str | None]:
        """The first variable or shown value that differs, and its place in the original."""
        found = first_parting(self.shown)
        if not found or not found.line:
            return None, None
        values = f"{found.where}: Octave {found.expected}, Python {found.got}"
        return values, place_in(self._interface, found.line)
