"""An Octave that stays up to call function handles for a port."""

import os
from collections.abc import Sequence
from dataclasses import replace

from mparity.codec import tagged
from mparity.model.cases import Case, Fault, Observation
from mparity.model.errors import CodecError
from mparity.model.values import Function, Value, matrix, row_of, struct_of, text
from mparity.octave.job import Event, Job
from mparity.octave.replies import read_run
from mparity.octave.runner import Run, runs_value
from mparity.octave.session import Session
from mparity.system.staging import Staging


class HandleService:
    """Starts at the first call. For one thread at a time."""

    def __init__(self, session: Session, staging: Staging, seconds: float) -> None:
        self._session, self._staging, self._seconds = session, staging, seconds
        self._job: Job | None = None
        self._requests = -1
        self._used = 0.0
        self._function: Function | None = None

    def call(self, function: Function, args: Sequence[Value], nargout: int) -> Observation:
        """The answer's `seconds` are the CPU time that Octave spent on the whole request."""
        try:
            return self._call(function, args, nargout)
        except (CodecError, ValueError, OverflowError) as error:
            self.close()
            return Observation("unserved", fault=Fault(f"the handle cannot be called: {error}"))

    def _call(self, function: Function, args: Sequence[Value], nargout: int) -> Observation:
        # Something else may have killed Octave, so it is given a second try.
        for _ in range(2):
            job, event = self._ask(function, args, nargout)
            if event == "mark":
                names = [str(k) for k in range(nargout)]
                answer = read_run(next(job.saved("reply")), names, b"", self._staging, job.mirror)
                before, self._used = self._used, job.cpu_seconds()
                return replace(answer, seconds=max(self._used - before, 0.0))
            self.close()
            if event == "timed-out":
                break
        return Observation("unserved", fault=Fault("Octave did not answer"))

    def _ask(self, function: Function, args: Sequence[Value], nargout: int) -> tuple[Job, Event]:
        job = self._job or self._start()
        request: dict[str, Value] = {"args": row_of(*args), "nargout": matrix(nargout)}
        if function is not self._function:
            request["handle"] = self._function = function
        (job.folder / "request.mat").write_bytes(tagged.encode(struct_of(request)))
        os.write(self._requests, b"+")
        return job, job.wait(self._seconds)

    def _start(self) -> Job:
        job = self._job = Job(self._session, self._staging)
        os.mkfifo(job.folder / "requests")
        self._requests = os.open(job.folder / "requests", os.O_RDWR)
        job.start({"kind": text("handles"), "runs": runs_value([Run(Case("", ""))])})
        job.wait(self._seconds)
        self._used = job.cpu_seconds()
        return job

    def close(self) -> None:
        if self._job:
            self._job.close()
            os.close(self._requests)
        self._job = self._function = None
