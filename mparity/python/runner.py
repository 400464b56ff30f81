"""Running a batch of cases on a port, and surviving those that hang or crash."""

import re
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from mparity.model import limits
from mparity.model.cases import Case, Fault, Interface, Observation, Status
from mparity.model.errors import CodecError, MparityError
from mparity.model.values import Function, Sample, Value
from mparity.python import solvers
from mparity.python.binding import Binding
from mparity.python.convention import Convention
from mparity.python.launcher import Launcher, PortProcess
from mparity.python.policy import STRICT, Policy
from mparity.python.protocol import Pause, Reply, Task, UntrustedReplies, receive, send
from mparity.python.time_limit import OverrunError, TimeLimit
from mparity.system.staging import Mirror, Staging

HandleServer = Callable[[Function, Sequence[Value], int], Observation]

_STARTS = 3
_STARTING_SECONDS = 60.0
_FAULT_LENGTH = 500
_PRELOADED = 40
# Octave cannot call a handle in less, so the original's time bounds its number of calls.
_QUICKEST_CALL_SECONDS = 1e-6
_ADVICE = " (raise `timeout` in mparity.toml if it needs longer)"
_SLOW_LIBRARIES = re.compile(
    r"\b(?:matplotlib|pylab|seaborn|pandas|scipy(?:\.| import )[a-z]{1,20})"
)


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

    An installed `module` is imported in place of `file`.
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


class PortRunner:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher

    def run(self, target: Target, cases: Sequence[Case]) -> list[Observation]:
        """After a case hangs, stalls or crashes, the rest are not tried: the port cannot pass."""
        observed: list[Observation] = []
        crashed_at, is_script = None, target.interface.kind == "script"
        while len(observed) < len(cases):
            # A script changes its module and its folder, so each run gets fresh ones.
            end = len(observed) + 1 if is_script or target.interface.writes_files else None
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
        for _ in range(_STARTS):
            with self._process(target, cases) as (process, task):
                if _starts(process, task):
                    return self._observe(process, task, target)
                ending = process.end()
        reason = f"Python could not be started ({self._launcher.complaint or ending})"
        return [Observation("stalled", fault=Fault(reason))]

    @contextmanager
    def _process(self, target: Target, cases: Sequence[Case]) -> Iterator[tuple[PortProcess, Task]]:
        launcher = self._launcher
        converging = solvers.MODULES * target.interface.calls_solver
        process = launcher.fork([*_libraries_of(target.staging), *converging])
        with ExitStack() as stack:
            try:
                folder = tempfile.TemporaryDirectory(
                    dir=launcher.scratch, ignore_cleanup_errors=True
                )
                staged = target.staging.write(
                    Path(stack.enter_context(folder)), link=not launcher.limits
                ).root
                yield process, _task(target, cases, *launcher.share(staged))
            finally:
                process.end()

    def _observe(self, process: PortProcess, task: Task, target: Target) -> list[Observation]:
        next_reply: Callable[[Pause], Reply] = partial(receive, process.channel, Reply)
        if bounds := self._launcher.limits:
            next_reply = UntrustedReplies(process.channel, bounds.megabytes * limits.MEGABYTE // 4)
        observed: list[Observation] = []
        try:
            for observation in _converse(process, next_reply, task, target):
                observed.append(observation)
        except _GivenUpError as error:
            reason = f"{error}{'' if bounds else _ADVICE}"
            observed.append(Observation(error.status, fault=Fault(reason, str(target.file))))
        except CodecError as error:
            observed.append(Observation("crashed", fault=Fault(f"it sent {error}"[:_FAULT_LENGTH])))
        except (EOFError, OSError) as error:
            if self._launcher.is_closed:
                raise MparityError("The run was stopped.") from error
            fault = Fault(f"Python crashed ({process.end()})")
            observed.append(Observation("crashed", fault=fault))
        return observed


def _libraries_of(staging: Staging) -> list[str]:
    found = {m for source in staging.sources.values() for m in _SLOW_LIBRARIES.findall(source)}
    names = {name.replace(" import ", ".") for name in found}
    names = {n if n.startswith(("scipy", "pandas")) else "matplotlib.pyplot" for n in names}
    return sorted(names)[:_PRELOADED]


def _task(target: Target, cases: Sequence[Case], staged: Path, root: Path) -> Task:
    mirror = Mirror(root)
    # Where a case came from says which script called the original, and is no input.
    inputs = tuple(replace(case, origin="") for case in cases)
    return Task(
        file=str(mirror.place(target.file)),
        function=target.function,
        staged=str(staged),
        root=str(root),
        folder=str(mirror.place(target.staging.folder)),
        import_paths=tuple(str(mirror.place(path)) for path in target.staging.search_path),
        interface=target.interface,
        convention=target.convention,
        cases=inputs,
        probes={case.id: target.probes[case.id] for case in cases if case.id in target.probes},
        hidden=tuple(map(str, target.staging.hidden)),
        policy=target.policy,
        binding=target.binding,
        module=target.module,
        longest_shown=target.longest_shown,
    )


def _starts(process: PortProcess, task: Task) -> bool:
    try:
        process.channel.settimeout(_STARTING_SECONDS)
        send(process.channel, task)
        receive(process.channel, Reply)
    except (EOFError, OSError, CodecError):
        return False
    return True


def _converse(
    process: PortProcess, next_reply: Callable[[Pause], Reply], task: Task, target: Target
) -> Iterator[Observation]:
    limit = TimeLimit(process, max(target.seconds, limits.PORT_LOADING_SECONDS))
    try:
        loaded = next_reply(limit.pause)
    except OverrunError:
        reason = f"the code outside its functions is {_still_running(limit)}"
        raise _GivenUpError("unloadable", reason) from None
    except TimeoutError:
        raise _stalled(limit) from None
    if loaded.observation:
        yield _believed(replace(loaded.observation, status="unloadable"), {"unloadable"})
        return
    function = Function("")
    for case in task.cases:
        observation, function = _await_case(process, next_reply, target, case, function)
        yield observation


def _await_case(
    process: PortProcess,
    next_reply: Callable[[Pause], Reply],
    target: Target,
    case: Case,
    function: Function,
) -> tuple[Observation, Function]:
    """`function` is the handle that was called last, which the port does not send again."""
    limit, calls = TimeLimit(process, target.seconds), 0
    possible = {"returned", "raised", "not-run"} if case.optional else {"returned", "raised"}
    try:
        while not (reply := next_reply(limit.pause)).observation:
            if not reply.call:
                continue
            asked = time.thread_time()
            function = reply.call.function or function
            answer = target.serve_handle(function, reply.call.args, reply.call.nargout)
            if answer.status not in ("returned", "raised"):
                possible.add("unserved")
            calls += 1
            limit.serving += answer.seconds + time.thread_time() - asked
            process.channel.settimeout(limit.wall_seconds)
            send(process.channel, answer)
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
    if fault:
        fault = Fault(fault.message[:_FAULT_LENGTH], fault.file and fault.file[:4096], fault.line)
    return replace(
        observation, fault=fault, printed=observation.printed[: limits.PRINTED_CHARACTERS]
    )
