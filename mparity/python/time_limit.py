"""The time that a port has to load, or to answer one case."""

import time

from mparity.model import limits
from mparity.python.launcher import PortProcess

_SECONDS_BETWEEN_LOOKS = 0.05
# Calling a handle for a port takes several times the CPU time that the port spends on asking.
_SERVING_FACTOR = 5


class OverrunError(Exception):
    """The port has used up its CPU time."""


class TimeLimit:
    """`seconds` of CPU time, for a process and its descendants, from now on.

    The caller adds to `serving` the CPU time that others spend on the port's calls of handles.
    """

    def __init__(self, process: PortProcess, seconds: float) -> None:
        self._process, self.seconds = process, seconds
        self.used = self.serving = 0.0
        self._started = self._looked = time.monotonic()
        self._used_before: float | None = None

    @property
    def wall_seconds(self) -> float:
        return limits.wall_seconds(self.seconds + self.serving)

    def pause(self) -> float:
        """How long to wait for the port before asking again.

        Raises OverrunError past the CPU time, and TimeoutError past `wall_seconds`.
        """
        # A quick case ends before the first look, and so costs nothing to watch.
        if time.monotonic() - self._looked >= _SECONDS_BETWEEN_LOOKS:
            self._look()
        return _SECONDS_BETWEEN_LOOKS

    def _look(self) -> None:
        # The last look's figure decides, so that an answer sent before it has been read by now.
        if self.used > self.seconds or self.serving > _SERVING_FACTOR * self.seconds:
            raise OverrunError
        if (left := self._started + self.wall_seconds - time.monotonic()) <= 0:
            raise TimeoutError
        if (total := self._process.cpu_seconds(left)) is not None:
            if self._used_before is None:
                self._used_before = total
            self.used = total - self._used_before
        self._looked = time.monotonic()
