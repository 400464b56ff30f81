"""Listing and reading a course's files."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from mparity.model import limits
from mparity.model.errors import MparityError

_NEVER_ENTERED = ("__pycache__", "__MACOSX", "node_modules", "site-packages")


def read_text(path: Path, limit: int = limits.SOURCE_BYTES) -> str:
    """Bytes that are not UTF-8, such as comments in a Windows code page, become U+FFFD."""
    try:
        if path.stat().st_size > limit:
            raise MparityError(
                f"{path} is larger than {limit // limits.MEGABYTE} MB, the limit for a source file."
            )
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise MparityError(f"Cannot read {path}: {error.strerror}.") from error


def distance(folder: Path, other: Path) -> int:
    """The number of steps from one folder to the other."""
    shared = len(Path(os.path.commonpath([folder, other])).parts)
    return len(folder.parts) + len(other.parts) - 2 * shared


def _walk(root: Path, *, shallow: bool) -> Iterator[tuple[Path, list[str]]]:
    """Each folder with its files. Linked folders follow the others, and none is entered twice.

    Raises MparityError for a folder that cannot be entered, since it may hold originals.
    """
    entered = set(root.resolve().parents)
    tops = [root] if root.is_dir() else []
    for top in tops:
        for folder, folders, names in os.walk(top, onerror=_refuse_folder):
            if (real := Path(folder).resolve()) in entered:
                folders.clear()
                continue
            entered.add(real)
            wanted = (f for f in folders if not f.startswith(".") and f not in _NEVER_ENTERED)
            folders[:] = [] if shallow or "pyvenv.cfg" in names else sorted(wanted)
            tops += [path for name in folders if (path := Path(folder, name)).is_symlink()]
            for path in (Path(folder, name) for name in names if "." not in name and not shallow):
                if not path.exists():
                    raise MparityError(f"{path} is a link that leads nowhere. Mend or remove it.")
            yield Path(folder), names


def _refuse_folder(error: OSError) -> None:
    raise MparityError(f"Cannot read the folder {error.filename}: {error.strerror}.")


def _may_be_file(path: Path) -> bool:
    """A broken link counts, so that it fails where it is read and is not passed over."""
    return path.is_file() or not path.exists()


class Tree:
    """The files under a folder, or with `shallow` only those directly in it."""

    def __init__(self, root: Path, *, shallow: bool = False) -> None:
        self.root = root
        self.files: list[Path] = []
        self.folders: list[Path] = []
        self._by_name: defaultdict[str, list[Path]] = defaultdict(list)
        self._listings: dict[Path, dict[str, list[Path]]] = {}
        for folder, names in _walk(root, shallow=shallow):
            self.folders.append(folder)
            for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                self.files.append(path)
                self._by_name[path.name.casefold()].append(path)
            if len(self.files) > limits.COURSE_FILES:
                raise MparityError(
                    f"{root} holds more than {limits.COURSE_FILES:,} files, the limit."
                )

    def with_suffix(self, suffix: str) -> list[Path]:
        return [
            path for path in self.files if path.suffix.casefold() == suffix and _may_be_file(path)
        ]

    def named(self, name: str, near: Path) -> list[Path]:
        """The files with this name in any letter case, nearest first."""
        return sorted(
            self._by_name.get(name.casefold(), ()), key=lambda p: distance(p.parent, near)
        )

    def listing(self, folder: Path) -> dict[str, list[Path]]:
        """What any folder holds, inside the tree or not, by case-folded name."""
        if folder not in self._listings:
            found: dict[str, list[Path]] = {}
            try:
                for path in sorted(folder.iterdir()):
                    found.setdefault(path.name.casefold(), []).append(path)
            except OSError:
                pass
            self._listings[folder] = found
        return self._listings[folder]

    def find(self, folder: Path, relative: str) -> Path | None:
        """The path as Windows or macOS would find it: in any letter case."""
        for part in relative.split("/"):
            if part == "..":
                folder = folder.parent
            elif part not in ("", "."):
                if not (entries := self.listing(folder).get(part.casefold())):
                    return None
                folder = next((entry for entry in entries if entry.name == part), entries[0])
        return folder
