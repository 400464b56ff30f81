"""The files that one run needs, and the private copy of them that it gets."""

import glob
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from mparity.model.files import Access, FileUse

# A larger file is not worth copying for every run.
LARGEST_COPIED_BYTES = 2**22
_DRIVE = "drive-"
# A run may look for any name. Path's own tests raise for one that is too long, or is forbidden.
_is_file, _is_folder = os.path.isfile, os.path.isdir


@dataclass(frozen=True)
class Mirror:
    """A scratch folder that stands for `/`, so that paths such as `../data` still lead home."""

    root: Path

    def place(self, path: Path) -> Path:
        return Path(copy_of(str(path), str(self.root)))

    def origin(self, copy: Path) -> Path | None:
        is_inside = copy.is_relative_to(self.root)
        return Path(origin_of(str(copy), str(self.root))) if is_inside else None


def copy_of(path: str, root: str) -> str:
    """Where an absolute path lies in the mirror at `root`. A drive of Windows is a folder there."""
    drive, rest = os.path.splitdrive(path)
    return f"{root}{os.sep}{_DRIVE}{drive.encode().hex()}{rest}" if drive else root + rest


def origin_of(copy: str, root: str) -> str:
    """The reverse of `copy_of`."""
    path = copy.removeprefix(root) or os.sep
    if os.name == "nt" and path.startswith(os.sep + _DRIVE):
        drive, _, rest = path.removeprefix(os.sep + _DRIVE).partition(os.sep)
        return bytes.fromhex(drive).decode() + os.sep + rest
    return path


def link_or_copy(file: str | Path, link: str | Path) -> None:
    """Windows lets only administrators make links."""
    if os.name == "nt":
        shutil.copyfile(file, link)
    else:
        os.symlink(file, link)  # noqa: PTH211 - pathlib is slow for the overlay


@dataclass(frozen=True)
class Staging:
    """All paths are absolute, and name the user's own files. The run starts in `folder`."""

    folder: Path
    sources: dict[Path, str] = field(default_factory=dict)
    # Data files: where the code looks for each, and where it is.
    data: dict[Path, Path] = field(default_factory=dict)
    folders: tuple[Path, ...] = ()
    search_path: tuple[Path, ...] = ()
    # The names that the course leaves to Octave, and the most arguments that each is given.
    external: dict[str, int] = field(default_factory=dict)
    # Sources that were cut out of another file, and that file.
    cut_from: dict[Path, Path] = field(default_factory=dict)
    # Files that the run must not find, though they exist.
    hidden: tuple[Path, ...] = ()
    # What comes before the name of the function that is run, such as `geo.`.
    package: str = ""
    # What is typed at the prompts, in turn.
    answers: tuple[str, ...] = ()
    # Each source before its edits, the original's first, or None if it keeps Octave's meaning.
    written: dict[Path, str | None] = field(default_factory=dict)
    # Whether the cases hold a "string", and "wide" text, which is beyond ASCII.
    given_text: frozenset[str] = frozenset()
    # Whether a port may also import the user's modules that are not among `sources`.
    finds_modules: bool = False

    def paths(self, names: Iterable[str]) -> tuple[Path, ...]:
        """Where these paths from `folder` lead."""
        return tuple(Path(os.path.normpath(self.folder / name)) for name in names)

    def located(self, names: Iterable[str]) -> dict[Path, Path]:
        """Those of these paths from `folder` that are data files, in the form of `data`."""
        found = {path: self.data.get(path, path) for path in self.paths(names)}
        return {w: p for w, p in found.items() if _is_file(p) and p.suffix.lower() != ".m"}

    def hiding(self, paths: Sequence[Path]) -> "Staging":
        data = {wanted: found for wanted, found in self.data.items() if wanted not in paths}
        return replace(self, data=data, hidden=tuple(paths))

    def file_use(self, jobs: Iterable[Sequence[Access]]) -> FileUse:
        """`jobs` are the accesses of separate runs, each of which began with the user's files."""
        read: set[Path] = set()
        written: set[Path] = set()
        seen: set[Path] = set()
        for accesses in jobs:
            replaced = set(self.hidden)
            for kind, path in ((access.kind, Path(access.path)) for access in accesses):
                if kind in ("write", "append"):
                    written.add(path)
                    replaced |= {path} if kind == "write" else set()
                elif path not in replaced:
                    (read if kind == "read" else seen).update(_seen_by(kind, path))
        folders = {path for path in (*seen, *(path.parent for path in written)) if _is_folder(path)}
        files = {path for path in seen - read - written if _is_file(path)}
        groups = (read, (written | {*self.hidden}) - read, files, folders, self.hidden)
        names = [tuple(sorted(os.path.relpath(p, self.folder) for p in group)) for group in groups]
        return FileUse(names[0], names[1], names[2], names[3], names[4], has_writes=bool(written))

    def with_sources(self, sources: dict[Path, str]) -> "Staging":
        return replace(self, sources=self.sources | sources)

    def write(self, root: Path, *, link: bool = False) -> Mirror:
        """With `link`, large data files are linked, for a run that can see the user's files."""
        mirror = Mirror(root)
        parents = {path.parent for path in (*self.sources, *self.data)}
        for folder in {self.folder, *self.folders, *self.search_path, *parents}:
            mirror.place(folder).mkdir(parents=True, exist_ok=True)
        for wanted, found in self.data.items():
            if link and found.stat().st_size > LARGEST_COPIED_BYTES:
                link_or_copy(found, mirror.place(wanted))
            else:
                shutil.copyfile(found, mirror.place(wanted))
        for path, source in self.sources.items():
            mirror.place(path).unlink(missing_ok=True)
            mirror.place(path).write_text(source, encoding="utf-8")
        return mirror


def _seen_by(kind: str, path: Path) -> Iterator[Path]:
    if kind == "match":
        yield from map(Path, glob.glob(str(path)))  # noqa: PTH207 - the whole path is a pattern
    else:
        yield path
        with suppress(OSError):
            yield from path.iterdir() if kind == "list" else ()
