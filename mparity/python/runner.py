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
from mparity.model.cases import Case, Fault, Interface, Observation
from mparity.model.errors import CodecError, MparityError
from mparity.model.staging import Mirror, Staging
from mparity.model.values import Function, Sample, Value
from mparity.python.convention import Convention
from mparity.python.launcher import Launcher, PortProcess
from mparity.python.protocol import Reply, Task, UntrustedReplies, receive, send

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


class _SlowServiceError(Exception):
    """Time ran out on calls of a handle that the original may have made too."""


def _no_octave(function: Function, args: Sequence[Value], nargout: int) -> Observation:
    return Observation("unserved", fault=Fault("only Octave can call this handle"))


@dataclass(frozen=True, eq=False)
class Target:
    """A port, and all that calling it takes."""

    staging: Staging
    file: Path
    function: str | None
    interface: Interface
    seconds: float
    convention: Convention = field(default_factory=Convention)
    probes: Mapping[str, tuple[Sample, ...]] = field(default_factory=dict)
    serve_handle: HandleServer = _no_octave
    original_seconds: float = 0.0


class PortRunner:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher

    def run(self, target: Target, cases: Sequence[Case]) -> list[Observation]:
        """After a case hangs or crashes, the rest are not tried: the port has failed anyway."""
        observed: list[Observation] = []
        crashed_at = None
        while len(observed) < len(cases):
            # A script changes its module and its folder, so each run gets fresh ones.
            end = len(observed) + 1 if target.interface.kind == "script" else None
            observed += self._attempt(target, cases[len(observed) : end])
            last = observed[-1]
            # Something else may have killed the process, so a crash counts only when it repeats.
            if last.status == "crashed" and crashed_at != len(observed):
                crashed_at = len(observed)
                observed.pop()
            elif last.status in ("timed-out", "crashed", "unloadable"):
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
        return [Observation("unserved", fault=Fault(reason))] * len(cases)

    @contextmanager
    def _process(self, target: Target, cases: Sequence[Case]) -> Iterator[tuple[PortProcess, Task]]:
        launcher = self._launcher
        process = launcher.fork(_libraries_of(target.staging))
        with ExitStack() as stack:
            try:
                folder = tempfile.TemporaryDirectory(
                    dir=launcher.scratch, ignore_cleanup_errors=True
                )
                staged = target.staging.write(Path(stack.enter_context(folder))).root
                yield process, _task(target, cases, *launcher.share(staged))
            finally:
                process.end()

    def _observe(self, process: PortProcess, task: Task, target: Target) -> list[Observation]:
        next_reply: Callable[[float], Reply] = partial(receive, process.channel, Reply)
        if bounds := self._launcher.limits:
            next_reply = UntrustedReplies(process.channel, bounds.megabytes * limits.MEGABYTE // 4)
        observed: list[Observation] = []
        try:
            for observation in _converse(process, next_reply, task, target):
                observed.append(observation)
        except _SlowServiceError as error:
            observed.append(Observation("unserved", fault=Fault(f"{error}{_ADVICE}")))
            observed += [Observation("not-run")] * (len(task.cases) - len(observed))
        except TimeoutError:
            reason = f"still running after {target.seconds:.3g} s{'' if bounds else _ADVICE}"
            observed.append(Observation("timed-out", fault=Fault(reason, str(target.file))))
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
    )


def _starts(process: PortProcess, task: Task) -> bool:
    try:
        process.channel.settimeout(_STARTING_SECONDS)
        send(process.channel, task)
        receive(process.channel, Reply, time.monotonic() + _STARTING_SECONDS)
    except (EOFError, OSError, CodecError):
        return False
    return True


def _converse(
    process: PortProcess, next_reply: Callable[[float], Reply], task: Task, target: Target
) -> Iterator[Observation]:
    seconds = max(target.seconds, limits.PORT_LOADING_SECONDS)
    try:
        loaded = next_reply(time.monotonic() + seconds)
    except TimeoutError:
        reason = f"the code outside its functions is still running after {seconds:.3g} s"
        loaded = Reply(Observation("unloadable", fault=Fault(reason, str(target.file))))
    if loaded.observation:
        yield _believed(replace(loaded.observation, status="unloadable"), {"unloadable"})
        return
    function = Function("")
    for _ in task.cases:
        observation, function = _await_case(process, next_reply, target, function)
        yield observation


def _await_case(
    process: PortProcess, next_reply: Callable[[float], Reply], target: Target, function: Function
) -> tuple[Observation, Function]:
    """`function` is the handle that was called last, which the port does not send again."""
    started = time.monotonic()
    calls, serving = 0, 0.0
    possible = {"returned", "raised"}
    try:
        # The round trip is not the port's time, but a loop of calls must still end.
        while not (reply := next_reply(started + target.seconds + 0.8 * serving)).observation:
            if not reply.call:
                continue
            asked = time.monotonic()
            function = reply.call.function or function
            answer = target.serve_handle(function, reply.call.args, reply.call.nargout)
            if answer.status not in ("returned", "raised"):
                possible.add("unserved")
            calls, serving = calls + 1, serving + time.monotonic() - asked
            send(process.channel, answer)
    except TimeoutError:
        is_like_original = calls * _QUICKEST_CALL_SECONDS <= target.original_seconds
        if is_like_original and serving > (time.monotonic() - started) / 2:
            reason = f"time ran out while Octave called a handle for the port, {calls:,} times"
            raise _SlowServiceError(reason) from None
        raise
    return _believed(reply.observation, possible), function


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
