"""Where the original's side comes from: Octave, the cache or a baseline. All give the same."""

from contextlib import AbstractContextManager
from typing import Protocol

from mparity.course.originals import Original
from mparity.model.cases import Answered, Reference, Spread
from mparity.python.runner import HandleServer


class Oracle(Protocol):
    seed: int

    def reference(self, original: Original) -> Reference: ...

    def spreads(
        self, original: Original, reference: Reference, answered: Answered
    ) -> dict[str, Spread]:
        """One for each of these cases, by id."""

    def small_cases(self, original: Original, reference: Reference) -> Answered:
        """Further cases, as small as they can be, with which to show a failure."""

    def handles(
        self, original: Original, reference: Reference
    ) -> AbstractContextManager[HandleServer]: ...

    def fingerprint(self, original: Original) -> dict[str, str]:
        """A digest of each file and setting that the reference was made from."""

    def versions(self) -> dict[str, str]: ...
