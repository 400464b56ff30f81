"""What students' code may see, whichever sandbox it runs in."""

import site
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from mparity.python.launcher import PACKAGE

_SYSTEM = (
    *("/usr", "/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache"),
)


def library_folders() -> list[str]:
    """Where libraries are installed. The rest of the path may hold the course, so is left out."""
    known = {*site.getsitepackages(), site.getusersitepackages(), str(Path(np.__file__).parents[1])}
    return [folder for folder in sys.path if folder in known]


def added_library_folders() -> list[str]:
    """Those that Python would not find without the user's home folder and environment."""
    return [folder for folder in library_folders() if folder not in site.getsitepackages()]


def visible_paths() -> dict[Path, Path]:
    """Each path as the worker will name it, and where it really is."""
    # Not the whole of a prefix: a venv may have been made in the course's own folder.
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    python = [Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in parts]
    python += [Path(sys.executable).resolve(), PACKAGE, *map(Path, library_folders())]
    wanted = [path for path in (*map(Path, _SYSTEM), *python) if path.exists()]
    paths = {*wanted, *(path.resolve() for path in wanted)}

    def is_reached_by_link(path: Path) -> bool:
        return any(
            path.resolve() != above.resolve() / path.relative_to(above)
            for above in paths.intersection(path.parents)
        )

    return {path: path.resolve() for path in paths if not is_reached_by_link(path)}


def secret_paths(hidden: Sequence[Path]) -> set[Path]:
    """Where `hidden`, the home folder and the lessons' solutions really are."""
    return {path.resolve() for path in (*hidden, *_always_hidden()) if path.exists()}


def _always_hidden() -> Iterator[Path]:
    yield Path.home()
    libraries = [*library_folders(), *site.getsitepackages([sys.base_prefix])]
    for folder in (PACKAGE.parent, *map(Path, libraries)):
        yield folder / "mparity" / "lessons"
    if str(PACKAGE.parent) not in libraries:
        yield PACKAGE.parent
