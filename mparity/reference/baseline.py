"""The file in which `mparity record` stores Octave's answers. docs/reference.md has its format."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from mparity.codec import wire
from mparity.compare.pairs import Pair, pairs
from mparity.model import limits, paging
from mparity.model.cases import Answered, Observation, Reference, Spread
from mparity.model.errors import CodecError, MparityError
from mparity.model.paging import Buffer
from mparity.reference.baseline_upgrade import (
    HOLDS_LESS,
    RETIRED_FIELDS,
    Format1Entry,
    upgraded_spread,
)

T = TypeVar("T")

FILE_NAME = "mparity.baseline"
FORMAT = 2

_INDEX = "index.json"
# A fixed date, so that recording the same answers again changes little in version control.
_DATE = (1980, 1, 1, 0, 0, 0)
_DAMAGE = (zipfile.BadZipFile, zlib.error, CodecError, ValueError, KeyError, TypeError, EOFError)
_UNREADABLE = (*_DAMAGE, AttributeError, NotImplementedError, OSError, RuntimeError)


@dataclass(frozen=True, eq=False)
class Entry:
    """One original's answers. `fingerprint` holds a digest of each thing that they depend on."""

    fingerprint: dict[str, str]
    reference: Reference
    spreads: dict[str, Spread] = field(default_factory=dict)
    # Further cases, with which to show a failure.
    small: Reference | None = None

    def spreads_of(self, answered: Answered) -> dict[str, Spread]:
        lacking = Spread(
            problem="The numbers differ, and the baseline does not hold the original's own "
            "rounding on that case. Renew it with `mparity record`"
        )
        return {case.id: self.spreads.get(case.id, lacking) for case, _ in answered}

    @property
    def small_cases(self) -> Answered:
        return self.small.answered if self.small else ()


@dataclass(frozen=True)
class Header:
    seed: int
    edges: bool
    versions: dict[str, str]


def encode(header: Header, entries: Mapping[str, Entry]) -> Buffer:
    members = {key: f"originals/{number}" for number, key in enumerate(entries)}
    index = {"format": FORMAT, **vars(header), "originals": members}
    contents: dict[str, Iterable[Buffer]] = {_INDEX: [json.dumps(index, indent=2).encode()]}
    contents |= {members[key]: _encoded(key, entry) for key, entry in entries.items()}
    with paging.spool() as file:
        with zipfile.ZipFile(file, "w") as archive:
            for name, chunks in contents.items():
                member = zipfile.ZipInfo(name, _DATE)
                member.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(member, "w") as stream:
                    for chunk in chunks:
                        stream.writelines(paging.pieces(chunk))
        return paging.read(file)


def _encoded(key: str, entry: Entry) -> Iterable[Buffer]:
    try:
        return wire.chunks(entry, limits.MESSAGE_BYTES)
    except CodecError:
        raise MparityError(
            f"The answers of {key} pass {limits.MESSAGE_BYTES // limits.MEGABYTE} MB, the limit "
            "for one original in a baseline. Give it fewer `cases` in mparity.toml."
        ) from None


class Baseline:
    """Entries are decoded only when they are asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.is_file():
            raise MparityError(f"There is no {path}. Make it with `mparity record`.")
        try:
            self._archive = zipfile.ZipFile(path)
            index = json.loads(bytes(self._read(_INDEX)))
            self._format = _checked(index["format"], int)
            if self._format > FORMAT:
                raise MparityError(
                    f"{path} was recorded by a newer mparity. Upgrade, or record it again."
                )
            versions = {name: _checked(version, str) for name, version in index["versions"].items()}
            self.header = Header(
                _checked(index["seed"], int), _checked(index["edges"], bool), versions
            )
            self._members: dict[str, str] = _checked(index["originals"], dict)
        except _UNREADABLE as error:
            raise self._damaged(error) from error

    def entry(self, key: str) -> Entry | None:
        if key not in self._members:
            return None
        try:
            data = self._read(self._members[key])
            entry = wire.decode(data, Entry) if self._format == FORMAT else _upgraded(data)
            _check_sense(entry)
        except _UNREADABLE as error:
            raise self._damaged(error) from error
        return entry

    def _read(self, member: str) -> Buffer:
        if self._archive.getinfo(member).file_size > limits.MESSAGE_BYTES:
            raise ValueError(f"an entry passes {limits.MESSAGE_BYTES // limits.MEGABYTE} MB")
        # Given no size, zipfile inflates all that there is, whatever the member claims.
        with self._archive.open(member) as stream:
            return paging.joined(iter(lambda: stream.read(paging.LARGE_BYTES), b""))

    def _damaged(self, error: Exception) -> MparityError:
        return MparityError(f"{self._path} is damaged ({error}). Renew it with `mparity record`.")


def _upgraded(data: Buffer) -> Entry:
    old = wire.decode(data, Format1Entry, RETIRED_FIELDS)
    answers = old.reference.expected
    spreads = {key: upgraded_spread(found, answers[key]) for key, found in old.spreads.items()}
    # Its work was not counted, and its spreads cost nothing to fetch.
    expected = {key: replace(answer, work=0) for key, answer in answers.items()}
    return Entry(
        old.fingerprint, replace(old.reference, expected=expected, notes=(HOLDS_LESS,)), spreads
    )


def _check_sense(entry: Entry) -> None:
    if not entry.reference.cases and not entry.reference.problem:
        raise ValueError("it has neither cases nor a reason")
    if not all(entry.reference.interface.params):
        raise ValueError("a parameter has no name")
    for reference in filter(None, (entry.reference, entry.small)):
        if {case.id for case in reference.cases} != reference.expected.keys():
            raise ValueError("its cases and answers do not match")
        for case_id, answer in reference.expected.items():
            if not answer.returned or not abs(answer.seconds) <= 2 * limits.LONGEST_SECONDS:
                raise ValueError("an answer is not that of a finished run")
            if (spread := entry.spreads.get(case_id)) and not _fits(spread, answer):
                raise ValueError("a spread does not fit its answer")


def _fits(spread: Spread, answer: Observation) -> bool:
    answer = spread.converged or answer
    if any(len(pair) != 2 or {*pair} - spread.freedoms.keys() for pair in spread.ties):
        return False
    if any(len(other.series) not in (0, len(answer.series)) for other in spread.flipped):
        return False
    matches = (m for name, value in answer.values.items() for m in pairs(name, value, value))
    sizes = {pair.path: pair.expected.size for pair in matches if isinstance(pair, Pair)}
    return all(
        move.ndim == 1 and move.dtype.kind == "f" and move.size <= sizes.get(path, move.size)
        for path, moves in spread.moves.items()
        for move in (moves.largest, moves.typical)
    )


def _checked(item: Any, kind: type[T]) -> T:
    if not isinstance(item, kind):
        raise TypeError(f"expected {kind.__name__}")
    return item
