"""The original's answers, from Octave."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from mparity.course.course import Course
from mparity.course.originals import Needs, Original
from mparity.model.cases import (
    Case,
    Fault,
    Interface,
    Observation,
    Reference,
    Spread,
)
from mparity.model.files import file_use
from mparity.model.values import Function, Opaque, Value, number_count, parts
from mparity.octave.handles import HandleService
from mparity.octave.runner import AccessLog, OctaveRunner, Run
from mparity.python.runner import HandleServer
from mparity.reference import copies
from mparity.reference.examples import TYPED, Recorder, reaches_outside
from mparity.reference.interface import facts_of, interface_of, limited_to
from mparity.reference.spreads import Nudger
from mparity.reference.variants import Answered, CaseFinder
from mparity.system.memo import Memo

# A call that is this many times as large as one that ends is taken to be slow, and not endless.
_MUCH_LARGER = 10


@dataclass(frozen=True)
class Sampling:
    """The options that decide which cases there are."""

    seed: int = 0
    calls: Mapping[Original, Sequence[str]] = field(default_factory=dict)
    edges: bool = False
    # Another round has other variants of the same examples. Drafts are judged in such rounds.
    round: int = 0


class LiveOracle:
    def __init__(
        self,
        course: Course,
        sampling: Sampling,
        octave: OctaveRunner,
        earlier: "LiveOracle | None" = None,
    ) -> None:
        self.course, self._sampling, self._octave = course, sampling, octave
        self.scratch = octave.session.scratch
        self.recorder: Recorder = (
            earlier.recorder if earlier else Recorder(course, octave, sampling.seed)
        )
        # The examples are the same in every round, and are often the largest cases by far.
        self._answered_examples: Memo[Original, Answered | Fault] = (
            earlier._answered_examples if earlier else Memo(self._answer_examples)
        )
        self.seed = sampling.seed
        self._accesses: defaultdict[Original, AccessLog] = (
            earlier._accesses if earlier else defaultdict(set)
        )
        self._finders: dict[Original, CaseFinder] = {}
        self._small_cases: Memo[Original, Answered] = Memo(
            lambda original: self._finders[original].find_small()
        )
        self._references = Memo(self._find_reference)
        self._interface: Memo[Original, Interface] = Memo(
            lambda original: interface_of(course, original)
        )
        measured = earlier._nudger.measured if earlier else {}
        self._nudger: Nudger = Nudger(
            course, self._interface, self._run, measured, is_for_drafts=sampling.round > 0
        )

    def with_other_variants(self, round_: int) -> "LiveOracle":
        return LiveOracle(self.course, replace(self._sampling, round=round_), self._octave, self)

    def forget_variants(self, original: Original) -> None:
        """Frees their answers and spreads, which can be as large as a script's whole workspace."""
        if reference := self._references.forget(original):
            self._nudger.forget(original, [case for case in reference.cases if case.generated])
        self._small_cases.forget(original)

    def first_case(self, script: Original) -> Case:
        return Case("script", script.path.name, seed=self.seed)

    def run_edited(
        self,
        original: Original,
        texts: Mapping[Original, str],
        beside: dict[Path, str],
        cases: Sequence[Case],
    ) -> list[Observation]:
        """Run an original with `texts` in place of files, for what they do on the way."""
        staging = copies.replaced(self._needs(original, cases), texts).with_sources(beside)
        runs, seconds = [Run(case) for case in cases], self.course.timeout(original)
        if original.kind == "function":
            return self._octave.run_function(staging, self._interface(original), runs, seconds)
        return [self._octave.run_script(staging, original.staged_path, runs[0], seconds)[0]]

    def versions(self) -> dict[str, str]:
        return self._octave.session.versions()

    def reference(self, original: Original) -> Reference:
        return self._references(original)

    def small_cases(self, original: Original) -> Answered:
        return self._small_cases(original)

    def _find_reference(self, original: Original) -> Reference:
        find = self._script_reference if original.kind == "script" else self._function_reference
        try:
            return find(original)
        except RecursionError:
            fault = Fault("An expression is too long to analyse. Split it up", str(original.path))
            return Reference(Interface(original.name, original.kind), problem=fault)

    def _function_reference(self, original: Original) -> Reference:
        interface = self._interface(original)
        answered = self._answered_examples(original)
        if isinstance(answered, Fault):
            return Reference(interface, problem=answered)
        kept = [(case, answer) for case, answer in answered if answer.returned]
        return self._with_variants(original, interface, kept, len(answered) - len(kept))

    def _answer_examples(self, original: Original) -> Answered | Fault:
        if fault := reaches_outside(self.course.library.needs(original)):
            return fault
        examples = self.recorder.examples(original, self._typed_calls(original))
        if examples.problem:
            return examples.problem
        answered = self._with_most_outputs(original, examples.cases)
        sizes = [number_count(*case.inputs) for case, answer in answered if answer.returned]
        huge = _MUCH_LARGER * max(*sizes, 1) if sizes else math.inf
        for case, answer in answered:
            is_lost = answer.status == "timed-out" and (
                case.origin == TYPED or number_count(*case.inputs) <= huge
            )
            if is_lost or answer.status == "crashed":
                return answer.fault or Fault(answer.status)
        return answered if sizes else answered[0][1].fault or Fault(answered[0][1].status)

    def _with_variants(
        self, original: Original, interface: Interface, examples: Answered, dropped: int
    ) -> Reference:
        ask, seed = partial(self.answers, original), self.seed + (self._sampling.round << 32)
        finder = CaseFinder(self.course, original, interface, examples, seed, ask, dropped)
        self._finders[original] = finder
        answered = [*examples, *finder.find(edges=self._sampling.edges)]
        expected = {case.id: answer for case, answer in answered}
        files = file_use(list(self._accesses[original]), original.path.parent)
        cases = tuple(case for case, _ in answered)
        return Reference(interface, cases, expected, finder.dropped, files=files)

    def _typed_calls(self, original: Original) -> tuple[str, ...]:
        return (*self._sampling.calls.get(original, ()), *self.course.settings(original).calls)

    def _with_most_outputs(
        self, original: Original, cases: Sequence[Case]
    ) -> list[tuple[Case, Observation]]:
        """A port must give every output, not only those that the script happened to take."""
        declared = self._interface(original).outputs
        most = len(declared) - ("varargout" in declared)
        asked = [replace(case, nargout=max(case.nargout, most)) for case in cases]
        answers = self.answers(original, asked)
        # The original may leave its later outputs unset.
        while fewer := [
            k
            for k, case in enumerate(cases)
            if answers[k].status == "raised" and asked[k].nargout > max(case.nargout, 1)
        ]:
            again = [replace(asked[k], nargout=asked[k].nargout - 1) for k in fewer]
            for k, case, answer in zip(fewer, again, self.answers(original, again), strict=True):
                asked[k], answers[k] = case, answer
        return list(zip(asked, answers, strict=True))

    def _script_reference(self, original: Original) -> Reference:
        interface = self._interface(original)
        answer = self._tidied(original, self.recorder.recording(original).observation)
        if not answer.returned:
            fault = answer.fault or Fault(answer.status)
            return Reference(
                interface, problem=replace(fault, file=fault.file or str(original.path))
            )
        if absent := [
            n for n in self.course.settings(original).results or () if n not in answer.values
        ]:
            reason = f"mparity.toml names the result `{absent[0]}`, which the script does not leave"
            return Reference(interface, problem=Fault(reason, str(original.path)))
        self._accesses[original] |= self.recorder.recording(original).accesses
        case = self.first_case(original)
        return self._with_variants(
            original, limited_to(interface, answer.values), [(case, answer)], 0
        )

    def _tidied(self, original: Original, answer: Observation) -> Observation:
        """Without graphics handles, and without plots of clock times."""
        if original.kind == "function":
            return answer
        volatile = facts_of(original).volatile_lines if answer.series else ()
        values = {name: value for name, value in answer.values.items() if not _is_graphics(value)}
        series = tuple(series for series in answer.series if series.line not in volatile)
        return replace(answer, values=values, series=series)

    def answers(
        self, original: Original, cases: Sequence[Case], seconds: float | None = None
    ) -> list[Observation]:
        return self._run(original, [Run(case) for case in cases], seconds, nudged=False)

    def _run(
        self, original: Original, runs: Sequence[Run], seconds: float | None, nudged: bool
    ) -> list[Observation]:
        interface = self._interface(original)
        seconds = seconds or self.course.timeout(original)
        needs = self._needs(original, [run.case for run in runs])
        log = self._accesses[original]
        if original.kind == "function":
            staging = copies.varied(needs, nudged=nudged)
            return self._octave.run_function(staging, interface, runs, seconds, log)
        answers: list[Observation] = []
        for run in runs:
            if sum(answer.status == "timed-out" for answer in answers) >= 2:
                answers.append(Observation("not-run"))
                continue
            staging = copies.varied(needs, run.case.variables, nudged=nudged)
            wanted = (*interface.outputs, *interface.variables)
            answer, _ = self._octave.run_script(
                staging, original.staged_path, run, seconds, wanted, log=log
            )
            answers.append(self._tidied(original, answer))
        return answers

    def _needs(self, original: Original, cases: Sequence[Case]) -> list[Needs]:
        """A handle among the arguments may name any function that its script could reach."""
        library = self.course.library
        has_handles = any(isinstance(p, Function) for case in cases for p in parts(*case.inputs))
        callers = self.course.callers(original) if has_handles else ()
        own = library.needs_on(original, cases, self._typed_calls(original))
        return [own, *map(library.needs, callers)]

    def spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        return self._nudger.spreads(original, answered)

    def rough_spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        return self._nudger.rough_spreads(original, answered)

    def closer_spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        return self._nudger.closer_spreads(original, answered)

    def allow_more_time(self, original: Original) -> None:
        self._nudger.allow_more_time(original)

    @contextmanager
    def handles(self, original: Original) -> Iterator[HandleServer]:
        staging = copies.plain(*self._needs(original, self.reference(original).cases))
        seconds = self.course.timeout(original)
        with closing(HandleService(self._octave.session, staging, seconds)) as service:
            yield service.call


def _is_graphics(value: Value) -> bool:
    return any(isinstance(p, Opaque) and "mp_handle" in p.description for p in parts(value))
