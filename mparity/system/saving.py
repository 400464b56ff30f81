"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mparity.model.errors import MparityError
from mparity.model.paging import Buffer, pieces

# Nothing that mparity writes in one piece has one of these endings.
_SOURCE_SUFFIXES = (".m", ".mlx", ".py", ".ipynb", ".toml", ".mat")


def check_destination(path: Path) -> None:
    if path.is_dir():
        raise MparityError(f"{path} is a folder. Name a file to write.")
    if path.exists() and path.suffix.casefold() in _SOURCE_SUFFIXES:
        raise MparityError(f"{path} is one of your source files, and will not be written over.")


def save(path: Path, contents: str | Buffer, *, is_ours: bool = False) -> None:
    """With `is_ours`, the file is one that this very run created."""
    if not is_ours:
        check_destination(path)
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            # Such as /dev/stdout, which must be written to and not replaced.
            _write(path, data)
            return
        with _written_beside(path, data) as whole:
            whole.replace(path)
    except OSError as error:
        raise MparityError(f"Cannot write {path}: {error.strerror}.") from error


def create(path: Path, contents: str | bytes) -> bool:
    """False if the file is there already."""
    if os.path.lexists(path):
        return False
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    try:
        with _written_beside(path, data) as whole:
            try:
                path.hardlink_to(whole)
            except OSError:
                if os.path.lexists(path):
                    return False
                # Some file systems have no links.
                whole.replace(path)
    except OSError as error:
        raise MparityError(f"{path} cannot be written: {error.strerror}.") from error
    return True


def _write(path: Path, data: Buffer) -> None:
    with path.open("wb") as file:
        file.writelines(pieces(data))


@contextmanager
def _written_beside(path: Path, data: Buffer) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Another thread, or a run on another machine, may be writing the same file.
    partial = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
    try:
        _write(partial, data)
        yield partial
    finally:
        partial.unlink(missing_ok=True)
