"""Where the original's answers come from."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from mparity.course.originals import Original
from mparity.model.cases import Case, Observation, Reference, Spread
from mparity.python.runner import HandleServer


class Oracle(Protocol):
    seed: int

    def reference(self, original: Original) -> Reference: ...

    def spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        """By case id. A case whose spread could not be measured is left out."""

    def rough_spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        """Those that are cheap to come by. They may be too small."""

    def closer_spreads(
        self, original: Original, answered: Sequence[tuple[Case, Observation]]
    ) -> dict[str, Spread]:
        """From many more reruns, where a search may go astray too seldom for a few to show it."""

    def allow_more_time(self, original: Original) -> None:
        """For measuring its spreads."""

    def small_cases(self, original: Original) -> Sequence[tuple[Case, Observation]]:
        """Further cases, as small as they can be, with which to show a failure."""

    def handles(self, original: Original) -> AbstractContextManager[HandleServer]: ...

    def versions(self) -> dict[str, str]: ...
