"""Running a batch of cases on a port, and surviving those that hang or crash."""

import re
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mparity.model.cases import Case, Fault, Interface, Observation
from mparity.model.errors import CodecError
from mparity.model.staging import Staging
from mparity.model.values import Function, Sample, Value
from mparity.python.convention import Convention
from mparity.python.launcher import Launcher, PortProcess
from mparity.python.protocol import Reply, Task, receive, send

HandleServer = Callable[[Function, Sequence[Value], int], Observation]

_LOADING_SECONDS = 30.0
_SLOW_LIBRARIES = re.compile(r"\b(?:matplotlib|pylab|seaborn|pandas|scipy(?:\.| import )\w+)")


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
        observed: list[Observation] = []
        process = self._launcher.fork(_libraries_of(target.staging))
        try:
            with tempfile.TemporaryDirectory(
                dir=self._launcher.scratch, ignore_cleanup_errors=True
            ) as root:
                task = _task(target, cases, Path(root))
                try:
                    for observation in _converse(process, task, target):
                        observed.append(observation)
                except TimeoutError:
                    reason = (
                        f"still running after {target.seconds:.3g} s "
                        "(raise `timeout` in mparity.toml if it needs longer)"
                    )
                    observed.append(Observation("timed-out", fault=Fault(reason, str(target.file))))
                except CodecError as error:
                    observed.append(Observation("crashed", fault=Fault(f"it sent {error}")))
                except (EOFError, OSError):
                    fault = Fault(f"Python crashed ({process.end()})")
                    observed.append(Observation("crashed", fault=fault))
                process.end()
        finally:
            process.end()
        return observed


def _libraries_of(staging: Staging) -> list[str]:
    found = {m for source in staging.sources.values() for m in _SLOW_LIBRARIES.findall(source)}
    names = {name.replace(" import ", ".") for name in found}
    return sorted({n if n.startswith(("scipy", "pandas")) else "matplotlib.pyplot" for n in names})


def _task(target: Target, cases: Sequence[Case], root: Path) -> Task:
    mirror = target.staging.write(root)
    # Where a case came from says which script called the original, and is no input.
    inputs = tuple(replace(case, origin="") for case in cases)
    return Task(
        file=str(mirror.place(target.file)),
        function=target.function,
        root=str(root),
        folder=str(mirror.place(target.staging.folder)),
        import_paths=tuple(str(mirror.place(path)) for path in target.staging.search_path),
        interface=target.interface,
        convention=target.convention,
        cases=inputs,
        probes={case.id: target.probes[case.id] for case in cases if case.id in target.probes},
    )


def _converse(process: PortProcess, task: Task, target: Target) -> Iterator[Observation]:
    process.channel.settimeout(_LOADING_SECONDS)
    send(process.channel, task)
    seconds = max(target.seconds, _LOADING_SECONDS)
    try:
        loaded = receive(process.channel, Reply, time.monotonic() + seconds)
    except TimeoutError:
        reason = f"the code outside its functions is still running after {seconds:.3g} s"
        loaded = Reply(Observation("unloadable", fault=Fault(reason, str(target.file))))
    if loaded.observation:
        yield replace(loaded.observation, status="unloadable")
        return
    function = Function("")
    for _ in task.cases:
        deadline = time.monotonic() + target.seconds
        while not (reply := receive(process.channel, Reply, deadline)).observation:
            if reply.call:
                asked = time.monotonic()
                function = reply.call.function or function
                answer = target.serve_handle(function, reply.call.args, reply.call.nargout)
                # The round trip is not the port's time, but a loop of calls must still end.
                deadline += 0.8 * (time.monotonic() - asked)
                send(process.channel, answer)
        yield reply.observation
