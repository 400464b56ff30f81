"""Work that several threads need, done by the first that asks."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Memo(Generic[K, V]):
    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._futures: dict[K, Future[V]] = {}

    def __call__(self, key: K) -> V:
        with self._lock:
            is_first = key not in self._futures
            future = self._futures.setdefault(key, Future())
        if is_first:
            try:
                future.set_result(self._work(key))
            except BaseException as error:
                future.set_exception(error)
        return future.result()

    def forget(self, key: K) -> V | None:
        """Gives what was known, and starts no work."""
        with self._lock:
            future = self._futures.pop(key, None)
        return future.result() if future and not future.exception() else None
