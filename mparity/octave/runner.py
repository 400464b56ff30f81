"""Running a batch of cases in Octave, and surviving those that hang or crash."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent import futures
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mparity.compare import tolerance
from mparity.model import limits
from mparity.model.cases import Case, Fault, Interface, Observation
from mparity.model.errors import CodecError
from mparity.model.files import Access
from mparity.model.values import Cell, Struct, Value, matrix, row_of, struct_of, text, texts
from mparity.octave.session import Session
from mparity.system.staging import Staging

if TYPE_CHECKING:
    from mparity.octave.job import Event, Job
    from mparity.octave.replies import RecordedCall

# Gathers the accesses to files of each job.
AccessLog = set[tuple[Access, ...]]

_LOADING_SECONDS = 60.0
# More are shared out, to use every core. A job costs as much as a hundred small runs.
_RUNS_PER_JOB = 500
_RECORDED_BYTES = 64 * limits.MEGABYTE
_CONVERGING = struct_of(
    {
        "tolerance": matrix(tolerance.SOLVER_TOLERANCE),
        "loosening": matrix(tolerance.SOLVER_LOOSENING),
        "absolute": matrix(tolerance.SOLVER_ABSOLUTE),
        "accuracy": struct_of({k: matrix(v) for k, v in tolerance.SOLVER_ACCURACY.items()}),
        "start_move": matrix(tolerance.SOLVER_START_MOVE),
        "effort": matrix(tolerance.SOLVER_EFFORT),
        "longest_step": matrix(tolerance.LONGEST_STEP),
        "early_steps": matrix(tolerance.EARLY_STEPS),
    }
)


@dataclass(frozen=True)
class Watched:
    """A function whose copy calls `__mp_record__`."""

    params: tuple[str, ...]
    globals: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Run:
    """`rerun` numbers a perturbed run from 1, and `perturbations` bounds those of one place.

    With `steps`, its solvers converge, and may give NaN for their counts. `turn` chooses the signs
    or the order of a factorisation.
    """

    case: Case
    most_work: float = math.inf
    rerun: int = 0
    perturbations: int = 0
    steps: int = 0
    hides_counts: bool = False
    turn: int = 0


class OctaveRunner:
    """What a job needs is imported by the first, since a check from the cache runs none."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._cores = threading.Semaphore(os.cpu_count() or 1)

    def run_function(
        self,
        staging: Staging,
        interface: Interface,
        runs: Sequence[Run],
        seconds: float,
        log: AccessLog | None = None,
    ) -> list[Observation]:
        """After a run passes its time, the rest are not tried."""
        run_batch = partial(self._run_batch, staging, interface, seconds=seconds, log=log)
        if (count := math.ceil(len(runs) / _RUNS_PER_JOB)) <= 1:
            return run_batch(runs)
        size, observed = math.ceil(len(runs) / count), []
        pool = futures.ThreadPoolExecutor(os.cpu_count())
        try:
            for found in pool.map(
                run_batch, (runs[k : k + size] for k in range(0, len(runs), size))
            ):
                observed += found
                if any(answer.status == "timed-out" for answer in found):
                    break
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return observed + [Observation("not-run")] * (len(runs) - len(observed))

    def _run_batch(
        self,
        staging: Staging,
        interface: Interface,
        runs: Sequence[Run],
        seconds: float,
        log: AccessLog | None,
    ) -> list[Observation]:
        from mparity.octave.job import Job
        from mparity.octave.replies import read_run

        observed: dict[int, Observation] = {}
        crashed_once: set[int] = set()
        at_once = len(runs)
        while len(observed) < len(runs):
            waiting = [k for k in range(len(runs)) if k not in observed][:at_once]
            settings: dict[str, Value] = {
                "kind": text("function"),
                "calls_per_case": matrix(interface.calls_per_case),
                "runs": runs_value([runs[k] for k in waiting]),
            }
            with self._cores, closing(Job(self.session, staging)) as job:
                settings["target"] = text(staging.package + job.alias(interface.name))
                event = _supervise(job, settings, seconds)
                accesses = job.accesses()
                if len(waiting) > 1 and any(a.kind in ("write", "append") for a in accesses):
                    # One case must not find the files of another.
                    at_once = 1
                    continue
                if log is not None:
                    log.add(accesses)
                try:
                    for position, report in enumerate(_reports(job)):
                        names = interface.output_names(runs[waiting[position]].case.nargout)
                        printed = job.printed[position + 1]
                        observed[waiting[position]] = read_run(
                            report, names, printed, staging, job.mirror
                        )
                except CodecError as error:
                    observed |= dict.fromkeys(waiting, _unreadable(error))
            culprit = waiting[max(job.current - 1, 0)]
            if culprit in observed:
                continue
            # Something else may have killed Octave, so a crash counts only when it repeats.
            if event == "timed-out" or culprit in crashed_once:
                observed[culprit] = lost_run(event, seconds, job)
                if event == "timed-out":
                    break
            crashed_once.add(culprit)
        return [observed.get(k, Observation("not-run")) for k in range(len(runs))]

    def run_script(
        self,
        staging: Staging,
        script: Path,
        run: Run,
        seconds: float,
        wanted: Sequence[str] = (),
        watched: Sequence[Watched] = (),
        log: AccessLog | None = None,
    ) -> tuple[Observation, list[RecordedCall]]:
        """The script's `wanted` variables, and the calls that it made before it ended or failed."""
        from mparity.octave.job import Job
        from mparity.octave.replies import read_call, read_run

        records = tuple((texts(*w.params), texts(*w.globals)) for w in watched)
        for is_last_attempt in (False, True):
            with self._cores, closing(Job(self.session, staging)) as job:
                settings: dict[str, Value] = {
                    "kind": text("script"),
                    "target": text(str(job.mirror.place(script.with_stem(job.alias(script.stem))))),
                    "runs": runs_value([run]),
                    "wanted": texts(*wanted),
                    "watched": Struct((1, len(watched)), ("params", "globals"), records),
                    "recorded_bytes": matrix(_RECORDED_BYTES),
                }
                event = _supervise(job, settings, seconds)
                if log is not None:
                    log.add(job.accesses())
                try:
                    calls = [read_call(saved, job.mirror) for saved in job.saved("call-*")]
                    for report in _reports(job):
                        return read_run(report, (), job.printed[1], staging, job.mirror), calls
                except CodecError as error:
                    return _unreadable(error), []
                if event == "timed-out" or is_last_attempt:
                    return lost_run(event, seconds, job), calls
        raise AssertionError("the last attempt returns")


def runs_value(runs: Sequence[Run]) -> Struct:
    """By field, since every array of a MAT file costs time. `__mp_runs__.m` is the other end."""
    cases = [run.case for run in runs]
    args = [(*c.args, *[matrix(np.empty((0, 0)))] * c.empty_args) for c in cases]
    # Each value sits in a cell of its own, as `struct(...)` expects.
    named = (part for c in cases for k, v in c.variables.items() for part in (text(k), row_of(v)))
    return struct_of(
        {
            "args": row_of(*(arg for given in args for arg in given)),
            "arg_counts": matrix([len(given) for given in args]),
            "variables": row_of(*named),
            "variable_counts": matrix([len(case.variables) for case in cases]),
            # Packing it takes as long as all the rest.
            "converging": _CONVERGING if any(run.rerun for run in runs) else matrix(0),
            "nargout": matrix([case.nargout for case in cases]),
            "seed": matrix([case.seed for case in cases]),
            "most_work": matrix([run.most_work for run in runs]),
            "rerun": matrix([run.rerun for run in runs]),
            "perturbations": matrix([run.perturbations for run in runs]),
            "steps": matrix([run.steps for run in runs]),
            "hides_counts": matrix([run.hides_counts for run in runs]),
            "turn": matrix([run.turn for run in runs]),
        }
    )


def _supervise(job: Job, settings: dict[str, Value], seconds: float) -> Event:
    job.start(settings)
    while (event := job.wait(seconds if job.current else _LOADING_SECONDS, in_bulk=True)) == "mark":
        pass
    job.stop()
    return event


def _reports(job: Job) -> Iterator[Value]:
    for chunk in job.saved("runs-*"):
        yield from chunk.items if isinstance(chunk, Cell) else ()


def _unreadable(error: CodecError) -> Observation:
    return Observation("crashed", fault=Fault(str(error)[:300]))


def lost_run(event: Event, seconds: float, job: Job) -> Observation:
    printed = job.printed[job.current].decode(errors="replace")
    if event == "timed-out":
        reason = (
            f"still running after {seconds:g} s "
            "(raise `timeout` in mparity.toml if it needs longer)"
        )
        return Observation("timed-out", fault=Fault(reason), printed=printed, seconds=seconds)
    last_words = printed.strip().splitlines()[-1:]
    return Observation("crashed", fault=Fault(": ".join(["Octave crashed", *last_words])[:300]))
