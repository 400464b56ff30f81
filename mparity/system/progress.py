"""Doing several pieces of work at once, and saying which is being waited for."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Progress(Protocol):
    def __call__(self, done: int, total: int, waiting_for: str, /) -> None: ...


ProgressBar = Callable[[str], AbstractContextManager[Progress]]


def no_progress(done: int, total: int, waiting_for: str) -> None:
    """For callers that show none."""


def in_parallel(
    work: Callable[[T], R], items: Sequence[T], progress: Progress, name: Callable[[T], str] = str
) -> list[R]:
    """`progress` is told the `name` of the item that has been under way for longest."""
    under_way: dict[int, str] = {}
    done, lock = 0, threading.Lock()

    def announce(index: int, *, has_ended: bool) -> None:
        nonlocal done
        with lock:
            if has_ended:
                done += 1
                del under_way[index]
            else:
                under_way[index] = name(items[index])
            progress(done, len(items), next(iter(under_way.values()), ""))

    def announced(index: int) -> R:
        announce(index, has_ended=False)
        result = work(items[index])
        announce(index, has_ended=True)
        return result

    # The threads only wait for processes, and one more than the cores keeps those busy.
    pool = ThreadPoolExecutor((os.cpu_count() or 1) + 1)
    try:
        futures = [pool.submit(announced, index) for index in range(len(items))]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]
    finally:
        # On Ctrl-C, threads that are under way end when their processes are closed.
        pool.shutdown(wait=False, cancel_futures=True)
