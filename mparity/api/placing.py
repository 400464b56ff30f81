"""Giving an excerpt a file, and pointing its result back at the lines that the user wrote."""

import contextlib
import re
import sys
from dataclasses import replace
from pathlib import Path

from mparity.api.excerpt import Excerpt
from mparity.api.namespaces import is_installed
from mparity.api.records import Result
from mparity.model.results import Cause

_FILE_NAME = "mparity_excerpt.py"


def write_excerpt(excerpt: Excerpt, folder: Path) -> Path:
    """The user's own modules are linked beside it, so that it imports what the caller would."""
    file = folder / _FILE_NAME
    file.write_text(excerpt.text, encoding="utf-8")
    for root in (Path(entry).absolute() for entry in sys.path):
        if root.is_dir() and not is_installed(root):
            for module in (*root.glob("*.py"), *root.glob("*/")):
                with contextlib.suppress(FileExistsError):
                    (folder / module.name).symlink_to(module)
    return file


def as_written(result: Result, excerpt: Excerpt, file: Path) -> Result:
    shown = result.port or str(file)
    folder = shown.removesuffix(_FILE_NAME)

    def place(name: str | None, line: int | None) -> tuple[str | None, int | None]:
        if name == shown:
            source, number = excerpt.origins.get(line or 0, ("", None))
            return _shown(Path(source)) if Path(source).is_file() else "<cell>", number
        if name and name.startswith(folder):
            return _shown((file.parent / name.removeprefix(folder)).resolve()), line
        return name, line

    def reworded(text: str) -> str:
        def new_place(found: re.Match[str]) -> str:
            name, line = place(found["file"], int(found["before"] or found["after"] or 0))
            return f"{name}:{line}" if line else f"{name}"

        path = rf"(?P<file>{re.escape(folder)}[\w/]+\.py)"
        return re.sub(
            rf"(?:line (?P<before>\d+) of )?{path}(?:(?::|, line )(?P<after>\d+))?", new_place, text
        )

    def moved(cause: Cause) -> Cause:
        name, line = place(cause.file, cause.line)
        return replace(cause, file=name, line=line)

    port, line = place(result.port, result.port_line)
    return replace(
        result,
        port=port,
        port_line=line,
        message=result.message and reworded(result.message),
        notes=tuple(map(reworded, result.notes)),
        causes=tuple(map(moved, result.causes)),
    )


def _shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
