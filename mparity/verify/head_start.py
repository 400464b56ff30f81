"""Processes that are slow to start, begun before NumPy and the rest of mparity are loaded."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mparity.model.errors import MparityError
from mparity.python.launcher import Launcher

if TYPE_CHECKING:
    from mparity.octave.session import Session


@dataclass(frozen=True)
class HeadStart:
    """What is absent here is started when it is needed."""

    launcher: Launcher | None = None
    session: "Session | None" = None


NO_HEAD_START = HeadStart()


@contextmanager
def head_start(*, octave: bool) -> Iterator[HeadStart]:
    with ExitStack() as stack:
        session = None
        if octave:
            from mparity.octave.session import Session

            # That Octave is missing is said later, after any fault in the course.
            with suppress(MparityError):
                session = stack.enter_context(closing(Session()))
        yield HeadStart(stack.enter_context(closing(Launcher())), session)
