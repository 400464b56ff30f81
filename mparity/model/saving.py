"""Writing a file whole or not at all."""

import os
from pathlib import Path

from mparity.model.errors import MparityError

# Nothing that mparity writes in one piece has one of these endings.
_SOURCE_SUFFIXES = (".m", ".py", ".ipynb", ".toml", ".mat")


def check_destination(path: Path) -> None:
    if path.is_dir():
        raise MparityError(f"{path} is a folder. Name a file to write.")
    if path.exists() and path.suffix.casefold() in _SOURCE_SUFFIXES:
        raise MparityError(f"{path} is one of your source files, and will not be written over.")


def save(path: Path, contents: str | bytes, *, is_ours: bool = False) -> None:
    """With `is_ours`, the file is one that this very run created."""
    if not is_ours:
        check_destination(path)
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            # Such as /dev/stdout, which must be written to and not replaced.
            path.write_bytes(data)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise MparityError(f"Cannot write {path}: {error.strerror}.") from error
