"""Running a batch of cases on a port, and surviving those that hang or crash."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mparity.model import limits
from mparity.model.cases import Case, Fault, Interface, Observation, Status
from mparity.model.errors import CodecError, MparityError
from mparity.model.values import Function, Sample, Value, parts
from mparity.python import solvers
from mparity.python.binding import Binding
from mparity.python.convention import Convention
from mparity.python.footprint import footprint
from mparity.python.hosting import Host, keeper, sharing_processes
from mparity.python.launcher import Launcher
from mparity.python.policy import STRICT, Policy
from mparity.python.protocol import Batch, Setting, Task, order
from mparity.python.time_limit import OverrunError, TimeLimit
from mparity.system.staging import Staging

HandleServer = Callable[[Function, Sequence[Value], int], Observation]

_STARTS = 3
_FAULT_LENGTH = 500
# Octave cannot call a handle in less, so the original's time bounds its number of calls.
_QUICKEST_CALL_SECONDS = 1e-6
_ADVICE = " (raise `timeout` in mparity.toml if it needs longer)"


class _GivenUpError(Exception):
    """The port's process is not waited for any longer."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def _no_octave(function: Function, args: Sequence[Value], nargout: int) -> Observation:
    return Observation("unserved", fault=Fault("only Octave can call this handle"))


@dataclass(frozen=True, eq=False)
class Target:
    """A port, and all that calling it takes. `seconds` is its CPU time for one case.

    An installed `module` is imported in place of `file`. `unedited` has the sources without a
    repair, which reaches no further than they do.
    """

    staging: Staging
    file: Path
    function: str | None
    interface: Interface
    seconds: float
    convention: Convention = field(default_factory=Convention)
    probes: Mapping[str, tuple[Sample, ...]] = field(default_factory=dict)
    serve_handle: HandleServer = _no_octave
    original_seconds: float = 0.0
    policy: Policy = STRICT
    binding: Binding = field(default_factory=Binding)
    module: str | None = None
    longest_shown: int = 0
    unedited: Staging | None = None

    @property
    def runs_each_case_alone(self) -> bool:
        """The original changes its variables or its folder, so each case gets fresh ones."""
        interface = self.interface
        return interface.kind == "script" or interface.writes_files or interface.calls_per_case > 1


class PortRunner:
    """`files_used` grows by the real paths that trusted ports read, list or look for."""

    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self.files_used: set[Path] = set()

    @sharing_processes()
    def run(self, target: Target, cases: Sequence[Case]) -> list[Observation]:
        """After a case hangs, stalls or crashes, the rest are not tried: the port cannot pass."""
        observed: list[Observation] = []
        crashed_at = None
        while len(observed) < len(cases):
            end = len(observed) + 1 if target.runs_each_case_alone else None
            observed += self._attempt(target, cases[len(observed) : end])
            last = observed[-1]
            # Something else may have killed the process, so a crash counts only when it repeats.
            if last.status == "crashed" and crashed_at != len(observed):
                crashed_at = len(observed)
                observed.pop()
            elif last.status in ("timed-out", "stalled", "crashed", "unloadable"):
                observed += [Observation("not-run")] * (len(cases) - len(observed))
        return observed

    def _attempt(self, target: Target, cases: Sequence[Case]) -> list[Observation]:
        """No port's code runs before its process says that it has started, so a failure until
        then is the harness's own."""
        batch, (setting, is_contained) = _batch(target, cases), _setting(target)
        ending = ""
        for host in self._hosts(setting, target.staging.data, cases, is_contained):
            try:
                if host.starts(batch):
                    observed = self._observe(host, cases, target)
                    self.files_used.update(map(Path, host.replies.files_used))
                    if is_contained and observed[-1].status in ("returned", "raised", "not-run"):
                        keeper.host = host
                    return observed
            finally:
                ending = "" if host is keeper.host else host.end()
        reason = f"Python could not be started ({self._launcher.complaint or ending})"
        return [Observation("stalled", fault=Fault(reason))]

    def _hosts(
        self, setting: Setting, data: dict[Path, Path], cases: Sequence[Case], is_contained: bool
    ) -> Iterator[Host]:
        """The process that was kept, if it suits, and then new ones."""
        if kept := keeper.take():
            if is_contained and kept.suits(self._launcher, setting, data):
                yield kept
            kept.end()
        for _ in range(_STARTS):
            yield Host(self._launcher, setting, data, list(_preloads(setting, cases)))

    def _observe(self, host: Host, cases: Sequence[Case], target: Target) -> list[Observation]:
        observed: list[Observation] = []
        try:
            for observation in _converse(host, cases, target):
                observed.append(observation)
        except _GivenUpError as error:
            reason = f"{error}{'' if self._launcher.limits else _ADVICE}"
            observed.append(Observation(error.status, fault=Fault(reason, str(target.file))))
        except CodecError as error:
            observed.append(Observation("crashed", fault=Fault(f"it sent {error}"[:_FAULT_LENGTH])))
        except (EOFError, OSError) as error:
            if self._launcher.is_closed:
                raise MparityError("The run was stopped.") from error
            fault = Fault(f"Python crashed ({host.end()})")
            observed.append(Observation("crashed", fault=fault))
        return observed


def _setting(target: Target) -> tuple[Setting, bool]:
    """And whether the port's code is contained."""
    staging = target.staging
    # An installed module's code is not staged, and so is not known.
    is_contained, may_draw, libraries = footprint((target.unedited or staging).sources)
    setting = Setting(
        Staging(
            staging.folder,
            folders=staging.folders,
            search_path=staging.search_path,
            hidden=staging.hidden,
            finds_modules=staging.finds_modules,
        ),
        libraries + solvers.MODULES * target.interface.calls_solver,
        may_draw or bool(target.module),
        target.convention.own_draws,
        target.interface.calls_solver,
        target.policy.old_numpy,
        target.longest_shown,
    )
    return setting, is_contained and not target.module


def _preloads(setting: Setting, cases: Sequence[Case]) -> Iterator[str]:
    """What each such process would otherwise import for itself."""
    yield from setting.slow_libraries
    if setting.may_draw:
        yield "mparity.python.randomness"
    if any(isinstance(part, Function) for part in parts(*cases[0].inputs)):
        yield "mparity.matlab.evaluate"


def _batch(target: Target, cases: Sequence[Case]) -> Batch:
    task = Task(
        target.staging.sources,
        target.file,
        target.function,
        target.module,
        target.interface,
        target.convention,
        target.policy,
        target.binding,
    )
    probes = {case.id: target.probes[case.id] for case in cases if case.id in target.probes}
    return Batch(task, tuple(cases), probes)


def _converse(host: Host, cases: Sequence[Case], target: Target) -> Iterator[Observation]:
    limit = TimeLimit(host.process, max(target.seconds, limits.PORT_LOADING_SECONDS))
    try:
        loaded = host.replies.next(limit.pause)
    except OverrunError:
        reason = f"the code outside its functions is {_still_running(limit)}"
        raise _GivenUpError("unloadable", reason) from None
    except TimeoutError:
        raise _stalled(limit) from None
    if loaded.observation:
        yield _believed(replace(loaded.observation, status="unloadable"), {"unloadable"})
        return
    function = Function("")
    for case in cases:
        observation, function = _await_case(host, target, case, function)
        yield observation


def _await_case(
    host: Host, target: Target, case: Case, function: Function
) -> tuple[Observation, Function]:
    """`function` is the handle that was called last, which the port does not send again."""
    limit, calls = TimeLimit(host.process, target.seconds), 0
    possible = {"returned", "raised", "not-run"} if case.optional else {"returned", "raised"}
    try:
        while not (reply := host.replies.next(limit.pause)).observation:
            if not reply.call:
                continue
            asked = time.thread_time()
            function = reply.call.function or function
            answer = target.serve_handle(function, reply.call.args, reply.call.nargout)
            if answer.status not in ("returned", "raised"):
                possible.add("unserved")
            calls += 1
            limit.serving += answer.seconds + time.thread_time() - asked
            host.process.channel.settimeout(limit.wall_seconds)
            order(host.process.channel, answer)
    except OverrunError:
        is_like_original = calls * _QUICKEST_CALL_SECONDS <= target.original_seconds
        if is_like_original and limit.serving > limit.used:
            reason = f"time ran out while Octave called a handle for the port, {calls:,} times"
            raise _GivenUpError("stalled", reason) from None
        raise _GivenUpError("timed-out", _still_running(limit)) from None
    except TimeoutError:
        raise _stalled(limit) from None
    return _believed(reply.observation, possible), function


def _still_running(limit: TimeLimit) -> str:
    return f"still running after {limit.seconds:.3g} s of CPU time"


def _stalled(limit: TimeLimit) -> _GivenUpError:
    reason = (
        f"no answer after {limit.wall_seconds:.0f} s, though it had CPU time left: "
        "it waits for something, or the machine is too busy"
    )
    return _GivenUpError("stalled", reason)


def _believed(observation: Observation, possible: set[str]) -> Observation:
    """The port's code can write to the channel, so it could blame the harness or say too much."""
    fault = observation.fault
    if observation.status not in possible or observation.returned != (fault is None):
        raise CodecError("a forged reply")
    if not fault and len(observation.printed) <= limits.PRINTED_CHARACTERS:
        return observation
    if fault:
        fault = Fault(fault.message[:_FAULT_LENGTH], fault.file and fault.file[:4096], fault.line)
    return replace(
        observation, fault=fault, printed=observation.printed[: limits.PRINTED_CHARACTERS]
    )
