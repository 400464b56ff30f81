"""Running one original on given cases: plainly, with its work counted, or perturbed."""

import math
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from mparity.compare import tolerance
from mparity.compare.verdict import work_of
from mparity.course.course import Course
from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import builtins
from mparity.model.cases import Answered, Case, Interface, Observation, Spread
from mparity.model.values import Function, Opaque, Value, number_count, parts
from mparity.octave.handles import HandleService
from mparity.octave.runner import AccessLog, OctaveRunner, Run
from mparity.reference import copies
from mparity.reference.interface import facts_of, interface_of, showings_of
from mparity.system.staging import Staging

# An edited copy is slower than the original, whose limit `timeout` is.
_SLOWDOWN: dict[copies.Mode, int] = {"plain": 1, "counted": 3, "perturbed": 10}


class OriginalRunner:
    """`hidden` are files that no run finds. `accesses` gathers what the runs did with files."""

    def __init__(
        self, course: Course, original: Original, octave: OctaveRunner, typed: tuple[str, ...]
    ) -> None:
        self._course, self._original, self._octave, self._typed = course, original, octave, typed
        self.accesses: AccessLog = set()
        self.hidden: tuple[Path, ...] = ()

    @cached_property
    def interface(self) -> Interface:
        return interface_of(self._course, self._original)

    @cached_property
    def showings(self) -> copies.Showings:
        """The sites whose numbers the runs record."""
        return showings_of(self._course, self._original)

    def counted(
        self, cases: Sequence[Case], most_work: int = tolerance.MOST_WORK_OF_A_VARIANT
    ) -> list[Observation]:
        """A case that needs more work is stopped, as "over-budget"."""
        runs = [Run(case, most_work) for case in cases]
        return [_with_stored_elements(answer) for answer in self._run(runs, "counted")]

    def plain(self, cases: Sequence[Case]) -> list[Observation]:
        return self._run([Run(case) for case in cases], "plain")

    def to_the_end(self, case: Case, counted: Observation) -> Observation:
        """The counted answer or, if that was stopped, one whose work is not counted."""
        if counted.status != "over-budget":
            return counted
        return replace(self.plain([case])[0], work=None)

    def spreads(self, answered: Answered) -> dict[str, Spread]:
        """By case id. Where a rerun passes its time, the spread holds only that problem."""
        from mparity.compare.leeway import Reruns, spread_of

        freedoms = self._course.settings(self._original).freedoms
        plans = [self._reruns(case, answer) for case, answer in answered]
        runs = [run for plan in plans for kind in plan.values() for run in kind]
        observed, spreads = iter(self._run(runs, "perturbed")), {}
        for (case, answer), plan in zip(answered, plans, strict=True):
            own = {kind: [next(observed) for _ in planned] for kind, planned in plan.items()}
            statuses = {rerun.status for reruns in own.values() for rerun in reruns}
            if statuses & {"timed-out", "not-run", "crashed"}:
                spreads[case.id] = Spread(
                    problem="The numbers differ, and the original's own rounding could not be "
                    "measured. If it is slow, raise `timeout` in mparity.toml"
                )
            elif not case.generated and (faults := [r.fault for r in own["converged"] if r.fault]):
                spreads[case.id] = Spread(
                    problem="The numbers differ, and the original fails when its solver is run to "
                    f"convergence ({faults[0].message}). Declare `rtol` in mparity.toml"
                )
            else:
                spreads[case.id] = spread_of(answer, Reruns(**own), freedoms)
        return spreads

    def _reruns(self, case: Case, answer: Observation) -> dict[str, list[Run]]:
        """By the fields of `Reruns`."""
        called, solves = self._needs([case])[0].external, self.interface.calls_solver
        plain = Run(case, math.inf, rerun=1, steps=tolerance.ODE_STEPS * solves)
        # Past this many, a loop that perturbations keep from converging is let end.
        most = min(2 * work_of(answer) + 100, tolerance.PERTURBATIONS_PER_PLACE)
        kinds = {kind for name, kind in builtins.SOLVERS.items() if name in called}
        coarse = tolerance.COARSE_STEPS if "ode" in kinds else ()
        flips = tolerance.FLIPS if called & builtins.FACTORISING else 0
        orders = tolerance.REORDERINGS if called & builtins.UNORDERED else 0
        return {
            "converged": [plain] * solves,
            "perturbed": [
                replace(plain, rerun=k + 1, perturbations=most) for k in range(tolerance.RERUNS)
            ],
            "coarse": [replace(plain, steps=steps) for steps in coarse],
            "uncounted": [replace(plain, hides_counts=True)] * bool(kinds - {"ode"}),
            "flipped": [replace(plain, turn=k + 1) for k in range(flips)],
            "reordered": [replace(plain, turn=-k - 1) for k in range(orders)],
        }

    def run_edited(
        self,
        texts: Mapping[Original, str],
        beside: dict[Path, str],
        cases: Sequence[Case],
        allowed_as: copies.Mode,
    ) -> list[Observation]:
        """With `texts` in place of files, for what they do on the way. A script runs one case.

        It has as much time as a copy of the mode `allowed_as`.
        """
        staging = copies.replaced(self._needs(cases), texts).with_sources(beside)
        runs = [Run(case) for case in (cases if self._original.kind == "function" else cases[:1])]
        return self._in_octave(staging, runs, allowed_as, set())

    def handle_service(self, cases: Sequence[Case]) -> closing[HandleService]:
        staging, seconds = copies.plain(*self._needs(cases)), self._course.timeout(self._original)
        return closing(HandleService(self._octave.session, staging, seconds))

    def tidied(self, answer: Observation) -> Observation:
        """A script's answer without graphics handles, and without plots of clock times."""
        volatile = facts_of(self._original).volatile_lines if answer.series else ()
        values = {name: value for name, value in answer.values.items() if not _is_graphics(value)}
        series = tuple(series for series in answer.series if series.line not in volatile)
        return replace(answer, values=values, series=series)

    def _run(self, runs: Sequence[Run], mode: copies.Mode) -> list[Observation]:
        """After a run passes its time, the rest are not tried."""
        needs = self._needs([run.case for run in runs])
        showings = self.showings
        if self._original.kind == "function":
            edited = [
                replace(run, case=copies.with_edited_handles(run.case, needs, mode))
                if _has_handles(run.case)
                else run
                for run in runs
            ]
            return self._in_octave(
                copies.varied(needs, mode, showings), edited, mode, self.accesses
            )
        answers: list[Observation] = []
        for run in runs:
            if answers and answers[-1].status in ("timed-out", "not-run"):
                answers.append(Observation("not-run"))
            else:
                staging = copies.varied(needs, mode, showings, run.case.variables)
                answers += map(self.tidied, self._in_octave(staging, [run], mode, self.accesses))
        return answers

    def _in_octave(
        self, staging: Staging, runs: Sequence[Run], mode: copies.Mode, log: AccessLog
    ) -> list[Observation]:
        staging, interface = staging.hiding(self.hidden), self.interface
        seconds = _SLOWDOWN[mode] * self._course.timeout(self._original)
        if self._original.kind == "function":
            return self._octave.run_function(staging, interface, runs, seconds, log)
        wanted, script = (*interface.outputs, *interface.variables), self._original.staged_path
        return [self._octave.run_script(staging, script, runs[0], seconds, wanted, log=log)[0]]

    def _needs(self, cases: Sequence[Case]) -> list[Needs]:
        """A handle among the arguments may name any function that its script could reach."""
        library = self._course.library
        callers = self._course.callers(self._original) if any(map(_has_handles, cases)) else ()
        return [library.needs_on(self._original, cases, self._typed), *map(library.needs, callers)]


def _has_handles(case: Case) -> bool:
    return any(isinstance(part, Function) for part in parts(*case.inputs))


def _with_stored_elements(answer: Observation) -> Observation:
    """Results have to be passed on and kept, which costs more than computing them."""
    stored = 10 * number_count(*answer.values.values()) // tolerance.ELEMENTS_PER_UNIT
    return replace(answer, work=(answer.work or 0) + stored + 1)


def _is_graphics(value: Value) -> bool:
    return any(isinstance(p, Opaque) and "mp_handle" in p.description for p in parts(value))
