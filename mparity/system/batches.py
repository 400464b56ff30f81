"""Work whose cost is not known in advance."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def doubling(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Batches that start small, so that slow work can stop early and quick work has few."""
    start = 0
    while start < len(items):
        yield items[start : 2 * start + 1]
        start = 2 * start + 1
