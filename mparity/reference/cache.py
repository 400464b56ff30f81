"""The original's side, kept between runs. Octave starts only for what the cache lacks.

An entry's key holds what is known before a run: the sources, the options, Octave and mparity.
The entry holds the fingerprint of the files that the run turned out to use.
"""

import json
import os
import platform
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from mparity.codec import wire
from mparity.course.config import FILE_NAME
from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import builtins
from mparity.model import limits, paging
from mparity.model.cases import Answered, Reference, Spread
from mparity.model.errors import CodecError
from mparity.octave.locate import files_that_identify
from mparity.python.launcher import PACKAGE
from mparity.python.runner import HandleServer
from mparity.reference.fingerprint import (
    digest_of,
    file_digest,
    fingerprint,
    has_changed_since,
    needs_of,
)
from mparity.reference.live import LiveOracle
from mparity.system.memo import Memo
from mparity.system.staging import LARGEST_COPIED_BYTES
from mparity.system.store import Store

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class _Entry:
    fingerprint: dict[str, str]
    reference: Reference


class CachedOracle:
    def __init__(self, live: LiveOracle, store: Store) -> None:
        self._live, self._store, self._course = live, store, live.course
        self.seed = live.seed
        self._started_ns = time.time_ns()
        self._key: Memo[Original, str] = Memo(self._key_of)
        self._entry: Memo[Original, _Entry] = Memo(self._find_entry)

    def reference(self, original: Original) -> Reference:
        return self._entry(original).reference

    def keep(self, original: Original) -> None:
        """Store its reference for later runs, without holding it here."""
        self._find_entry(original)

    def fingerprint(self, original: Original) -> dict[str, str]:
        return self._entry(original).fingerprint

    def spreads(
        self, original: Original, reference: Reference, answered: Answered
    ) -> dict[str, Spread]:
        keys = {case.id: self._part_key(original, f"spread {case.id}") for case, _ in answered}
        known = {case_id: s for case_id, key in keys.items() if (s := self._get(key, Spread))}
        lacking = [(case, answer) for case, answer in answered if case.id not in known]
        measured = self._live.spreads(original, reference, lacking)
        if measured and self._is_current(self._entry(original)):
            for case_id, spread in measured.items():
                if not spread.problem:
                    self._put(keys[case_id], spread)
        return known | measured

    def small_cases(self, original: Original, reference: Reference) -> Answered:
        key = self._part_key(original, "small cases")
        if stored := self._get(key, Reference):
            return stored.answered
        answered = self._live.small_cases(original, reference)
        if self._is_current(self._entry(original)):
            self._put(key, Reference.of(reference.interface, answered))
        return answered

    def handles(
        self, original: Original, reference: Reference
    ) -> AbstractContextManager[HandleServer]:
        return self._live.handles(original, reference)

    def versions(self) -> dict[str, str]:
        return self._stored(f"versions {self._tools}", dict[str, str], self._live.versions)

    def _find_entry(self, original: Original) -> _Entry:
        stored = self._get(self._key(original), _Entry)
        if stored and fingerprint(self._course, original, stored.fingerprint) == stored.fingerprint:
            return stored
        reference = self._live.reference(original)
        entry = _Entry(self._live.fingerprint(original), reference)
        if reference.is_settled and self._is_current(entry):
            self._put(self._key(original), entry)
        return entry

    def _is_current(self, entry: _Entry) -> bool:
        """A file that changed during the run may have been read before that."""
        uses = entry.fingerprint.keys() - {FILE_NAME}
        return not has_changed_since(self._course, uses, self._started_ns)

    def _part_key(self, original: Original, part: str) -> str:
        return json.dumps([self._key(original), self.fingerprint(original), part])

    def _key_of(self, original: Original) -> str:
        sampling, typed = self._live.sampling, self._live.typed_calls(original)
        needs = needs_of(self._course, original, typed)
        known: list[object] = [self._tools, str(original.path), self._course.key(original), typed]
        known += [sampling.seed, sampling.edges, fingerprint(self._course, original, ())]
        return digest_of(repr([known, *(list(_surroundings(need)) for need in needs)]))

    @cached_property
    def _tools(self) -> str:
        octave = files_that_identify(self._live.session.installation)
        # The BLAS picks its kernels by the processor, and a home folder may serve several machines.
        found = [_own_code(), np.__version__, platform.node(), *map(_stamp, octave)]
        return digest_of(repr(found))

    def _stored(self, key: str, kind: type[T], find: Callable[[], T]) -> T:
        if (found := self._get(key, kind)) is None:
            self._put(key, found := find())
        return found

    def _get(self, key: str, kind: type[T]) -> T | None:
        with suppress(CodecError):
            return wire.decode(data, kind) if (data := self._store.get(key)) else None
        return None

    def _put(self, key: str, record: object) -> None:
        with suppress(CodecError, OSError):
            self._store.put(key, paging.joined(wire.chunks(record, limits.CACHED_ENTRY_BYTES)))


def _surroundings(needs: Needs) -> Iterator[object]:
    """What a run is given, whether or not it is then seen to use it."""
    staging = needs.staging
    yield sorted(staging.sources.items()), staging.folders, staging.search_path
    for wanted, found in sorted(staging.data.items()):
        is_small = found.stat().st_size <= LARGEST_COPIED_BYTES
        yield wanted, found, file_digest(found) if is_small else _stamp(found)
    if not needs.external.isdisjoint(("getenv", "isenv")):
        # The variable's name may be built at run time.
        yield sorted(os.environ.items())
    if not needs.external.isdisjoint(builtins.DATES):
        yield time.strftime("%F")


def _stamp(path: Path) -> object:
    with suppress(OSError):
        info = path.stat()
        return path, info.st_size, info.st_mtime_ns
    return path


@cache
def _own_code() -> str:
    """Another version of mparity may find other cases, also where its number is the same."""
    return digest_of(repr(sorted(_code_stamps(str(PACKAGE)))))


def _code_stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".m")):
                yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.name != "__pycache__" and entry.is_dir():
                yield from _code_stamps(entry.path)
