"""The original's side, from Octave.

A check from the cache asks nothing of Octave, so what runs an original is imported on first use.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from mparity.compare.verdict import work_of
from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.model.cases import Answered, Case, Fault, Interface, Observation, Reference, Spread
from mparity.model.stored import Findings
from mparity.octave.runner import OctaveRunner
from mparity.python.runner import HandleServer
from mparity.reference.fingerprint import fingerprint, uses_of
from mparity.system.memo import Memo
from mparity.system.staging import Staging

if TYPE_CHECKING:
    from mparity.reference.examples import Recorder
    from mparity.reference.runs import OriginalRunner
    from mparity.reference.variants import CaseFinder

# An example that ends so cannot be left out, as one that the original rejects is.
_ENDING_THE_CHECK = ("timed-out", "crashed", "flagged")


@dataclass(frozen=True)
class Sampling:
    """The options that decide which cases there are."""

    seed: int = 0
    calls: Mapping[Original, Sequence[str]] = field(default_factory=dict)
    edges: bool = False


class LiveOracle:
    """Safe to share between threads. Each answer is found once."""

    def __init__(self, course: Course, sampling: Sampling, octave: OctaveRunner) -> None:
        self.course, self.sampling, self.session = course, sampling, octave.session
        self.seed, self._octave = sampling.seed, octave
        self._recorders = Memo(self._new_recorder)
        self.runner = Memo(self._new_runner)
        self._examples = Memo(self._find_examples)
        self._stored = Memo(self._find_stored)
        self._references = Memo(self.other_reference)
        self._small_cases: dict[Original, Answered] = {}
        self._spreads: dict[tuple[Original, str], Spread] = {}

    @property
    def recorder(self) -> Recorder:
        return self._recorders(self.seed)

    def _new_recorder(self, seed: int) -> Recorder:
        from mparity.reference.examples import Recorder

        return Recorder(self.course, self._octave, seed)

    def _new_runner(self, original: Original) -> OriginalRunner:
        from mparity.reference.runs import OriginalRunner

        return OriginalRunner(self.course, original, self._octave, self.typed_calls(original))

    def versions(self) -> dict[str, str]:
        return self.session.versions()

    def typed_calls(self, original: Original) -> tuple[str, ...]:
        return (*self.sampling.calls.get(original, ()), *self.course.settings(original).calls)

    def first_case(self, script: Original) -> Case:
        return Case("script", script.path.name, seed=self.seed)

    def reference(self, original: Original) -> Reference:
        return self._references(original)

    def other_reference(self, original: Original, round_: int = 0) -> Reference:
        """Each round has other variants of the same examples. The answer is not kept."""
        self.session.start()
        from mparity.reference.variants import OutOfTimeError

        try:
            examples = self._examples(original)
            if examples.problem:
                return examples
            finder = self._finder(original, examples, round_)
            answered = [*examples.answered, *finder.find(edges=self.sampling.edges)]
        except OutOfTimeError as error:
            return Reference(examples.interface, problem=error.fault, is_settled=False)
        except RecursionError:
            fault = Fault("An expression is too long to analyse. Split it up", str(original.path))
            return Reference(Interface(original.name, original.kind), problem=fault)
        files = self._staging_of(original).file_use(list(self.runner(original).accesses))
        return replace(
            examples,
            interface=replace(examples.interface, writes_files=files.has_writes),
            cases=tuple(case for case, _ in answered),
            expected={case.id: answer for case, answer in answered},
            dropped=examples.dropped + finder.dropped,
            files=files,
            notes=(*examples.notes, *finder.notes),
            branches=finder.branch_lines,
        )

    def forget(self, original: Original) -> None:
        """Frees its variants' answers, which can be as large as a script's whole workspace."""
        self._references.forget(original)
        self._small_cases.pop(original, None)
        for key in [key for key in list(self._spreads) if key[0] is original]:
            self._spreads.pop(key, None)

    def small_cases(self, original: Original, reference: Reference) -> Answered:
        if original not in self._small_cases:
            self._small_cases[original] = self.other_small_cases(original, reference, 0)
        return self._small_cases[original]

    def other_small_cases(self, original: Original, reference: Reference, round_: int) -> Answered:
        """Each round has other ones. They are not kept."""
        return self._finder(original, reference, round_).find_small()

    def spreads(
        self, original: Original, reference: Reference, answered: Answered
    ) -> dict[str, Spread]:
        if lacking := [pair for pair in answered if (original, pair[0].id) not in self._spreads]:
            measured = self._runner_for(original, reference).spreads(lacking)
            self._spreads |= {(original, case_id): found for case_id, found in measured.items()}
        return {case.id: self._spreads[original, case.id] for case, _ in answered}

    @contextmanager
    def handles(self, original: Original, reference: Reference) -> Iterator[HandleServer]:
        with ExitStack() as stack:

            @cache
            def server() -> HandleServer:
                service = self.runner(original).handle_service(reference.cases)
                return stack.enter_context(service).call

            yield lambda function, args, nargout: server()(function, args, nargout)

    def fingerprint(self, original: Original) -> dict[str, str]:
        """With the files used in finding its reference, also by the scripts that call it."""
        jobs = [*self.runner(original).accesses, *self.recorder.accesses(original)]
        return fingerprint(self.course, original, uses_of(self.course, jobs))

    def _staging_of(self, original: Original) -> Staging:
        return self.course.library.needs(original).staging.hiding(self.runner(original).hidden)

    def _runner_for(self, original: Original, reference: Reference) -> OriginalRunner:
        """The reference may have come from the cache, and a rerun must find the same files."""
        runner = self.runner(original)
        if reference.files:
            runner.hidden = self._staging_of(original).paths(reference.files.stale)
        return runner

    def _finder(self, original: Original, reference: Reference, round_: int) -> CaseFinder:
        from mparity.reference.variants import CaseFinder

        ask, seed = self._runner_for(original, reference).counted, self.seed + (round_ << 32)
        return CaseFinder(self.course, original, reference, seed, ask)

    def _find_examples(self, original: Original) -> Reference:
        find = self._script_run if original.kind == "script" else self._function_examples
        return find(original, self.runner(original))

    def _script_run(self, original: Original, runner: OriginalRunner) -> Reference:
        from mparity.matlab.branches import branches_of
        from mparity.reference.interface import limited_to

        if self.course.settings(original).stored and isinstance(original.stored, str):
            reason = f"{original.stored} Clear its outputs, or set `stored = false` in mparity.toml"
            return Reference(runner.interface, problem=Fault(reason))
        recording = self.recorder.whole_run(original)
        runner.accesses |= recording.accesses
        runner.hidden = recording.hidden
        answer = runner.tidied(replace(recording.observation, work=None))
        if not answer.returned:
            return _failure(runner.interface, answer, original)
        for name in self.course.settings(original).results or ():
            if name not in answer.values:
                reason = f"mparity.toml names the result `{name}`, which the script does not leave"
                return Reference(runner.interface, problem=Fault(reason, str(original.path)))
        case = self.first_case(original)
        if branches_of(original.file):
            (counted,) = runner.counted([case])
            if counted.status == "timed-out":
                return _failure(runner.interface, counted, original)
            answer = replace(answer, reached=counted.reached if counted.returned else ())
        interface = limited_to(runner.interface, answer.values)
        return Reference(interface, (case,), {case.id: answer}, stored=self._stored(original))

    def _find_stored(self, script: Original) -> Findings:
        if not script.stored:
            return ()
        from mparity.reference.stored import stored_findings

        recording = self.recorder.whole_run(script)
        return stored_findings(self.course, script, self._octave, recording, self.seed)

    def _notes_on_callers(self, function: Original) -> Iterator[str]:
        """What a script gets wrong may come from the function, or from anywhere else."""
        for caller in self.course.callers(function):
            if differing := [f for f in self._stored(caller) if f.standing == "differs"]:
                yield (
                    f"it may have another meaning in MATLAB: {caller.path.name} calls it, and "
                    f"Octave does not reproduce what MATLAB stored there for {differing[0]}"
                )

    def _function_examples(self, original: Original, runner: OriginalRunner) -> Reference:
        from mparity.reference.examples import reaches_outside

        if fault := reaches_outside(self.course.library.needs(original)):
            return Reference(runner.interface, problem=fault)
        examples = self.recorder.examples(original, self.typed_calls(original))
        if examples.problem:
            return Reference(
                runner.interface, problem=examples.problem, is_settled=examples.is_settled
            )
        answered = _with_most_outputs(runner, self._affordable(original, runner, examples.cases))
        kept = {case: answer for case, answer in answered if answer.returned}
        lost = [answer for _, answer in answered if answer.status in _ENDING_THE_CHECK]
        if lost or not kept:
            return _failure(runner.interface, (lost or [answered[0][1]])[0], original)
        notes = [*examples.notes, *self._notes_on_callers(original)]
        if len(answered) < len(examples.cases):
            used = f"{len(answered)} of its {len(examples.cases)} examples"
            notes.append(f"the original takes many steps, so only {used} were used")
        expected = {case.id: answer for case, answer in kept.items()}
        dropped = len(answered) - len(kept)
        return Reference(runner.interface, tuple(kept), expected, dropped, notes=tuple(notes))

    def _affordable(
        self, original: Original, runner: OriginalRunner, cases: Sequence[Case]
    ) -> Answered:
        """The typed calls, and of the recorded ones those that come before the budget is spent."""
        from mparity.reference.examples import TYPED
        from mparity.reference.variants import work_budget

        most = len(runner.interface.outputs) - ("varargout" in runner.interface.outputs)
        asked = [replace(case, nargout=max(case.nargout, most)) for case in cases]
        left, chosen = work_budget(self.course, original), []
        for case, answer in zip(cases, runner.counted(asked), strict=True):
            if left > 0 or case.origin == TYPED:
                chosen.append((case, answer))
                left -= work_of(answer)
        return chosen


def _with_most_outputs(runner: OriginalRunner, counted: Answered) -> Answered:
    """A port must give every output, not only those that the script happened to take."""
    most = len(runner.interface.outputs) - ("varargout" in runner.interface.outputs)
    answered = []
    for taken, answer in counted:
        case = replace(taken, nargout=max(taken.nargout, most))
        answer = runner.to_the_end(case, answer)
        # The original may leave its later outputs unset.
        while answer.status == "raised" and case.nargout > max(taken.nargout, 1):
            case = replace(case, nargout=case.nargout - 1)
            answer = runner.to_the_end(case, *runner.counted([case]))
        answered.append((case, answer))
    return answered


def _failure(interface: Interface, answer: Observation, original: Original) -> Reference:
    fault = answer.fault or Fault(answer.status)
    fault = replace(fault, file=fault.file or str(original.path))
    return Reference(interface, problem=fault, is_settled=answer.status in ("raised", "flagged"))
