"""The files in a folder or zip: listed at once, read on demand, and never extracted."""

import io
import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mparity.model import limits
from mparity.model.grades import RefusedError

CODE_SUFFIXES = (".py", ".ipynb")
UNOPENED_SUFFIXES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
READ_ERRORS = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error)
_IGNORED = {"__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"}
_ESCAPES = "lies outside its folder"
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class Entry:
    """A folder has no `open`. Whoever owns an entry with a `problem` is refused."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    problem: str = ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.parts[-1]).suffix.casefold() if self.open else ""

    @property
    def may_hold_code(self) -> bool:
        return bool(self.problem) or self.suffix in (*CODE_SUFFIXES, ".zip", *UNOPENED_SUFFIXES)

    def at(self, *parts: str) -> "Entry":
        # Restoring a file's own name can leave one that means a folder.
        problem = _ESCAPES if {".", ".."}.intersection(parts) else self.problem
        return replace(self, parts=parts, problem=problem)

    def read(self) -> bytes:
        if self.problem or not self.open:
            raise RefusedError(f"{self.path} {self.problem or 'is a folder'}")
        try:
            with self.open() as stream:
                # A zip may understate a size, and no more than it states is unpacked.
                return stream.read(self.size + 1)
        except READ_ERRORS as error:
            raise RefusedError(f"{self.path} cannot be read ({error})") from error


def folder_entries(folder: Path) -> Iterator[Entry]:
    """Links are listed, and never followed."""
    waiting: list[tuple[str, tuple[str, ...]]] = [(str(folder), ())]
    while waiting:
        path, parts = waiting.pop()
        try:
            with os.scandir(path) as listing:
                children = [
                    (child.name, child.path, child.stat(follow_symlinks=False))
                    for child in listing
                    if not _is_ignored(child.name)
                ]
        except OSError as error:
            if not parts:
                raise
            yield Entry(parts, problem=f"cannot be read ({error.strerror})")
            continue
        for name, child, status in children:
            place = (*parts, _name_of(os.fsencode(name)))
            if stat.S_ISDIR(status.st_mode):
                yield Entry(place)
                waiting.append((child, place))
            else:
                opener = partial(_open_file, child)
                yield Entry(place, status.st_size, opener, _kind_problem(status.st_mode))


def zip_entries(archive: ZipFile) -> Iterator[Entry]:
    for info in archive.infolist():
        name = _member_name(info)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if re.match("/|[A-Za-z]:/", name):
            parts = ("..", *parts)
        opener = None if name.endswith("/") else partial(archive.open, info)
        if ".." in parts:
            yield Entry(parts, info.file_size, opener, _ESCAPES)
        elif parts and not any(map(_is_ignored, parts)):
            yield Entry(parts, info.file_size, opener, _member_problem(info))


def files_of(entries: Sequence[Entry]) -> dict[str, bytes]:
    """One student's files by relative path, with the contents of their zips."""
    files = _Unpacker().unpack(entries, depth=0)
    names = sorted(files, key=str.casefold)
    if not any(name.casefold().endswith(CODE_SUFFIXES) for name in names):
        for name in (name for name in names if name.casefold().endswith(UNOPENED_SUFFIXES)):
            raise RefusedError(f"{name} is an archive, and only zips are opened")
    return files


@dataclass
class _Unpacker:
    size: int = 0
    count: int = 0

    def unpack(self, entries: Sequence[Entry], depth: int) -> dict[str, bytes]:
        self._admit(entries)
        found = [entry for entry in entries if entry.open]
        files = {entry.path: entry.read() for entry in found if entry.suffix != ".zip"}
        for entry in (entry for entry in found if entry.suffix == ".zip"):
            # Beside other files, a zip stays a folder of its own and so replaces none of them.
            folder = entry.parts if len(found) > 1 else entry.parts[:-1]
            inner = [member.at(*folder, *member.parts) for member in _members(entry, depth + 1)]
            files |= self.unpack(inner, depth + 1)
        return files

    def _admit(self, entries: Sequence[Entry]) -> None:
        for entry in (entry for entry in entries if entry.problem):
            raise RefusedError(f"{entry.path} {entry.problem}")
        self.size += sum(entry.size for entry in entries)
        self.count += len(entries)
        if self.size > limits.SUBMISSION_BYTES:
            raise RefusedError(
                f"it unpacks to more than {limits.SUBMISSION_BYTES // limits.MEGABYTE} MB"
            )
        if self.count > limits.SUBMISSION_FILES:
            raise RefusedError(f"it holds more than {limits.SUBMISSION_FILES:,} files")


def _members(entry: Entry, depth: int) -> list[Entry]:
    if depth > limits.ARCHIVE_NESTING:
        raise RefusedError(f"its zips are nested more than {limits.ARCHIVE_NESTING} deep")
    try:
        return list(zip_entries(ZipFile(io.BytesIO(entry.read()))))
    except READ_ERRORS as error:
        raise RefusedError(f"{entry.path} is not a zip that can be opened ({error})") from error


def _open_file(path: str) -> IO[bytes]:
    return os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW), "rb")


def _member_name(info: ZipInfo) -> str:
    # The zip tools of macOS and Linux write UTF-8 without setting its flag.
    stored = info.filename.encode("utf-8" if info.flag_bits & _UTF8_FLAG else "cp437")
    return _name_of(stored.replace(b"\\", b"/"))


def _member_problem(info: ZipInfo) -> str:
    if info.flag_bits & _ENCRYPTED_FLAG:
        return "is encrypted"
    # Python unpacks the other methods with no bound on the memory that one block takes.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "is compressed by a method other than Deflate"
    return "is a link" if stat.S_ISLNK(info.external_attr >> 16) else ""


def _kind_problem(mode: int) -> str:
    if stat.S_ISREG(mode):
        return ""
    return "is a link" if stat.S_ISLNK(mode) else "is not an ordinary file"


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in _IGNORED


def _name_of(stored: bytes) -> str:
    return unicodedata.normalize("NFC", stored.decode(errors="backslashreplace"))
