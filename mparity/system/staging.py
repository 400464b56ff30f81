"""The files that one run needs, and the private copy of them that it gets."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

# A larger file is not worth copying for every run.
_LARGEST_COPIED_BYTES = 2**22


@dataclass(frozen=True)
class Mirror:
    """A scratch folder that stands for `/`, so that paths such as `../data` still lead home."""

    root: Path

    def place(self, path: Path) -> Path:
        return self.root / path.relative_to(path.anchor)

    def origin(self, copy: Path) -> Path | None:
        return "/" / copy.relative_to(self.root) if copy.is_relative_to(self.root) else None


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

    def located(self, names: Iterable[str]) -> dict[Path, Path]:
        """Those of these paths from `folder` that are data files, in the form of `data`."""
        wanted = (Path(os.path.normpath(self.folder / name)) for name in names)
        found = {path: self.data.get(path, path) for path in wanted}
        return {
            w: path for w, path in found.items() if path.is_file() and path.suffix.lower() != ".m"
        }

    def with_sources(self, sources: dict[Path, str]) -> "Staging":
        return replace(self, sources=self.sources | sources)

    def write(self, root: Path, *, link: bool = False) -> Mirror:
        """With `link`, large data files are linked, for a run that can see the user's files."""
        mirror = Mirror(root)
        parents = {path.parent for path in (*self.sources, *self.data)}
        for folder in {self.folder, *self.folders, *self.search_path, *parents}:
            mirror.place(folder).mkdir(parents=True, exist_ok=True)
        for wanted, found in self.data.items():
            if link and found.stat().st_size > _LARGEST_COPIED_BYTES:
                mirror.place(wanted).symlink_to(found)
            else:
                shutil.copyfile(found, mirror.place(wanted))
        for path, source in self.sources.items():
            mirror.place(path).unlink(missing_ok=True)
            mirror.place(path).write_text(source, encoding="utf-8")
        return mirror
