"""One row of the benchmark: a cost, a peer's cost in the same run, and the target for the two."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

Timer = Callable[[], float]


@dataclass(frozen=True)
class Row:
    """The target is to be `faster` times as fast, or else at most `slower` times as slow."""

    work: str
    peer: str
    seconds: float
    peer_seconds: float
    faster: float = 0
    slower: float = 0

    def __str__(self) -> str:
        if self.faster:
            ratio = self.peer_seconds / self.seconds
            outcome = f"{ratio:,.1f} times as fast (target: at least {self.faster:,g})"
            is_met = ratio >= self.faster
        else:
            ratio = self.seconds / self.peer_seconds
            outcome = f"{ratio:,.1f} times as long (target: at most {self.slower:g})"
            is_met = ratio <= self.slower
        return (
            f"{self.work}: {self.seconds:.4g} s\n  {self.peer}: {self.peer_seconds:.4g} s\n"
            f"  {outcome}{'' if is_met else '  MISSED'}"
        )


def side_by_side(ours: Timer, theirs: Timer, repeats: int = 5) -> tuple[float, float]:
    """Medians of runs that take turns, so that a change of load falls on both."""
    mine, peers = zip(*((ours(), theirs()) for _ in range(repeats)), strict=True)
    return statistics.median(mine), statistics.median(peers)


def timed(work: Callable[[], object]) -> Timer:
    def seconds() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return seconds
