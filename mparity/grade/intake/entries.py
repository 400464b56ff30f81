"""The files in a folder or zip: listed at once, read on demand, and never extracted."""

import io
import os
import re
import stat
import struct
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
_READING = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
_ESCAPES = "lies outside its folder"
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
# Browsers and editors add an ending of their own, and number a second download before it.
_MISNAMED = re.compile(r"(.+?\.(?:py|ipynb))(?:[ -]*\(?\d+\)?|w)?(?:\.txt|\.json)*", re.I | re.S)


def code_name(name: str) -> str | None:
    """The name of a file of code, such as `hw.py` for `hw.py.txt`. None for any other file."""
    if PurePosixPath(name).suffix.casefold() in CODE_SUFFIXES:
        return name
    return found[1] if (found := _MISNAMED.fullmatch(name)) else None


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
    def code_name(self) -> str | None:
        return code_name(self.parts[-1]) if self.open else None

    @property
    def may_hold_code(self) -> bool:
        return bool(self.problem or self.code_name) or self.suffix in (".zip", *UNOPENED_SUFFIXES)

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
    if not any(map(code_name, names)):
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
    return os.fdopen(os.open(path, _READING), "rb")


def _member_name(info: ZipInfo) -> str:
    stored = info.orig_filename.encode("utf-8" if info.flag_bits & _UTF8_FLAG else "cp437")
    name = _name_of(_unicode_path(info.extra, stored) or stored)
    return name.partition("\0")[0].replace("\\", "/")


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """The name in UTF-8 that some archivers add. Python reads it only from 3.12 on."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH_FIELD and field[:5] == struct.pack("<BL", 1, zlib.crc32(stored)):
            return field[5:]
    return None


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
    """macOS and Linux write UTF-8 without saying so, and Windows writes its code page."""
    try:
        return unicodedata.normalize("NFC", stored.decode())
    except UnicodeDecodeError:
        # It has the accented letters of code page 437, the zip format's own, and the rest of
        # Western Europe's.
        return stored.decode("cp850")
