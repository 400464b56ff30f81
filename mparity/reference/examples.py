"""The calls that a course's own scripts make, and those that the user typed."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mparity.cases.capture import unpassable, varied_sample
from mparity.codec import wire
from mparity.compare import tolerance
from mparity.course.course import Course
from mparity.course.file_guess import earlier_outputs
from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import usage
from mparity.matlab.rewrite import quoted
from mparity.model.cases import Case, Fault, Observation
from mparity.model.values import text
from mparity.octave.replies import RecordedCall
from mparity.octave.runner import AccessLog, OctaveRunner, Run, Watched
from mparity.octave.shadows import NETWORK, SHELL
from mparity.reference import copies
from mparity.reference.interface import interface_of, showings_of
from mparity.system.memo import Memo

TYPED = "a typed call"

_CALLS_FILE = "mparity_calls.m"


@dataclass(frozen=True, eq=False)
class Recording:
    """One run of a script: how it ended, and the calls that it made to each function."""

    observation: Observation
    calls: dict[Original, list[RecordedCall]] = field(default_factory=dict)
    accesses: AccessLog = field(default_factory=set)
    # Outputs of an earlier run, which it was kept from reading.
    hidden: tuple[Path, ...] = ()


@dataclass(frozen=True, eq=False)
class Examples:
    cases: tuple[Case, ...] = ()
    problem: Fault | None = None
    notes: tuple[str, ...] = ()
    is_settled: bool = True


def reaches_outside(needs: Needs) -> Fault | None:
    for original in needs.originals:
        for names, what in ((NETWORK, "the network"), (SHELL, "the shell")):
            for name in needs.external.intersection(names, original.free_names):
                reason = f"{name}() reaches for {what}, so this was not run"
                return Fault(reason, str(original.path), original.free_names[name])
    return None


class Recorder:
    """Runs each script once, however many originals need it."""

    def __init__(self, course: Course, octave: OctaveRunner, seed: int) -> None:
        self._course, self._octave, self._seed = course, octave, seed
        self.recording = Memo(self._record)
        self._typed_accesses: defaultdict[Original, AccessLog] = defaultdict(set)

    def whole_run(self, script: Original) -> Recording:
        """Also of a script whose recording was stopped."""
        recording = self.recording(script)
        if recording.observation.status != "over-budget":
            return recording
        needs = self._course.library.needs(script)
        whole = self._run(needs, None, recording.hidden, counted=False)
        return replace(whole, calls=recording.calls)

    def accesses(self, original: Original) -> AccessLog:
        """Those of the scripts and the typed calls that gave it its examples."""
        callers = self._course.callers(original) if original.kind == "function" else ()
        logs = (self.recording(caller).accesses for caller in callers)
        return self._typed_accesses[original].union(*logs)

    def _record(self, caller: Original) -> Recording:
        needs = self._course.library.needs(caller)
        if fault := reaches_outside(needs):
            return Recording(Observation("raised", fault=fault))
        call = f"feval({quoted(caller.package + caller.name)});"
        code = None if caller.kind == "script" else call
        recording = self._run(needs, code)
        # It may load its own earlier output if there is one. If it can do without, it must.
        if earlier := earlier_outputs(needs, recording.accesses):
            afresh = self._run(needs, code, earlier)
            return afresh if afresh.observation.returned else recording
        return recording

    def _run(
        self, needs: Needs, code: str | None, hidden: tuple[Path, ...] = (), *, counted: bool = True
    ) -> Recording:
        """Run the first original or, beside it, `code`."""
        entry = needs.originals[0]
        functions = [original for original in needs.originals if original.file.function]
        shared = tuple({n for o in needs.originals for n in usage.declared(o.file.body, "global")})
        watched = [Watched(o.file.function.params, shared) for o in functions if o.file.function]
        showings = showings_of(self._course, entry) if code is None else {}
        staging = copies.watching(needs, functions if counted else (), showings, counted=counted)
        script, wanted = entry.staged_path, []
        if code is None:
            interface = interface_of(self._course, entry)
            wanted = [*interface.outputs, *interface.variables]
        else:
            script = script.with_name(_CALLS_FILE)
            staging = staging.with_sources({script: copies.typed(code, needs)})
        run = Run(Case("", "", seed=self._seed), tolerance.MOST_WORK_RECORDED)
        log: AccessLog = set()
        observation, calls = self._octave.run_script(
            staging.hiding(hidden), script, run, self._course.timeout(entry), wanted, watched, log
        )
        by_function: dict[Original, list[RecordedCall]] = {}
        if observation.returned:
            # The calls of a class are not recorded, but it has been used.
            by_function |= {original: [] for original in needs.originals if original.class_name}
        for call in calls:
            by_function.setdefault(functions[call.watched], []).append(call)
        return Recording(observation, by_function, log, hidden)

    def examples(self, original: Original, typed: Sequence[str]) -> Examples:
        given = self._typed(original, typed) if typed else Examples()
        if given.problem:
            return given
        recorded: list[Case] = []
        notes = []
        for caller in self._course.callers(original):
            recording = self.recording(caller)
            if recording.observation.status in ("timed-out", "crashed"):
                return Examples(problem=self._why_cut_short(original, caller), is_settled=False)
            if recording.observation.status == "over-budget":
                notes.append(f"{caller.path.name} takes many steps, so only its first were used")
            calls = recording.calls.get(original, ())
            recorded += [self._case(original, call, caller.path.name) for call in calls]
        if not recorded and not given.cases and self._course.runs_alone(original):
            recorded = [self._case(original, RecordedCall(0, 0, False, (), {}), "its only call")]
        cases = tuple({case.id: case for case in (*given.cases, *varied_sample(recorded))}.values())
        if not cases and recorded:
            reason = f"Its calls hold {unpassable(recorded[0])}, which cannot be given to a port"
            return Examples(problem=Fault(reason, str(original.path)))
        return Examples(cases, None if cases else self._why_uncalled(original), tuple(notes))

    def _why_cut_short(self, original: Original, caller: Original) -> Fault:
        """The calls that it had made by then would depend on the machine."""
        key = _toml_key(self._course.label(caller))
        return Fault(
            f"{self.recording(caller).observation.fault}. So not all its calls of {original.name} "
            f"are known. To do without them, set `examples = false` under [originals.{key}]",
            str(caller.path),
        )

    def _typed(self, original: Original, typed: Sequence[str]) -> Examples:
        if not original.file.function:
            return Examples(problem=self._why_uncalled(original))
        calls, fault = self._run_typed(original, typed)
        if not fault:
            return Examples(tuple(self._case(original, call, TYPED) for call in calls))
        # A call may use the variables of those before it, so the culprit is sought in order.
        for count in range(1, len(typed)):
            if earlier := self._run_typed(original, typed[:count])[1]:
                return Examples(problem=earlier, is_settled=False)
        return Examples(problem=fault, is_settled=False)

    def _run_typed(
        self, original: Original, typed: Sequence[str]
    ) -> tuple[list[RecordedCall], Fault | None]:
        """Any fault is laid to the last of the calls."""
        if original.package:
            # A call of the function itself may leave out its package.
            bare = re.compile(rf"(?<![\w.])(?={re.escape(original.name)}\()")
            typed = [bare.sub(original.package, call) for call in typed]
        needs = self._course.library.needs(original, tuple(typed))
        code = "".join(f"__mp_record__(1);\n{call.strip().rstrip(';,')};\n" for call in typed)
        recording = self._run(needs, code)
        self._typed_accesses[original] |= recording.accesses
        calls = [call for call in recording.calls.get(original, ()) if call.typed]
        last = " ".join(typed[-1].split())
        if not (fault := recording.observation.fault):
            uncalled = Fault(f"The typed call {last} does not call {original.name}")
            return calls, uncalled if len(calls) < len(typed) else None
        if fault.file and Path(fault.file).name == _CALLS_FILE:
            return calls, Fault(f"The typed call {last} fails: {fault.message}")
        reason = f"{fault.message}, in the typed call {last}"
        return calls, replace(fault, message=reason, file=fault.file or str(original.path))

    def _case(self, original: Original, call: RecordedCall, origin: str) -> Case:
        needs = self._course.library.needs(original)
        read = (
            {n for o in needs.originals for n in usage.declared(o.file.body, "global")}
            if call.globals
            else ()
        )
        shared = {name: value for name, value in call.globals.items() if name in read}
        digest = hashlib.sha256(wire.encode([call.args, shared])).hexdigest()[:10]
        return Case(digest, origin, call.args, call.nargout, self._seed, shared)

    def _syntax_error(self, original: Original) -> Fault | None:
        needs = self._course.library.needs(original)
        code = "__parse_file__(fullfile(pwd(), __mp_input__('file')));"
        script = original.path.with_name(_CALLS_FILE)
        staging = copies.plain(needs).with_sources({script: code})
        file = original.staged_path.relative_to(original.home).as_posix()
        run = Run(Case("", "", variables={"file": text(file)}))
        return self._octave.run_script(staging, script, run, self._course.timeout(original))[
            0
        ].fault

    def _why_uncalled(self, original: Original) -> Fault:
        if fault := self._syntax_error(original):
            return fault
        function = original.file.function
        if function is None:
            return Fault("mparity cannot read this function's header", str(original.path))
        call = f"{original.package}{original.name}({', '.join(function.params)})"
        remedy = (
            f'Give values in MATLAB syntax: --call "{call}", or in mparity.toml under '
            f'[originals.{_toml_key(self._course.label(original))}]: calls = ["{call}"]'
        )
        for caller in self._course.callers(original):
            if fault := self.recording(caller).observation.fault:
                reason = f"{fault.message}. So {caller.path.name} never calls {original.name}."
                return replace(
                    fault, message=f"{reason} {remedy}", file=fault.file or str(caller.path)
                )
        return Fault(f"No script calls it, so there are no cases. {remedy}")


def _toml_key(label: str) -> str:
    return label if label.isascii() and label.isidentifier() else f'"{label}"'
