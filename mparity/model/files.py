"""The files that a run was seen to use."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Access(NamedTuple):
    """A run's use of the file at an absolute path. `__mp_place__.m` lists the kinds."""

    kind: str
    path: str


@dataclass(frozen=True)
class FileUse:
    """The files that an original was seen to use, by their paths from its folder.

    `read` are its inputs. `written` are its outputs, which it never reads before it writes them.
    """

    read: tuple[str, ...] = ()
    written: tuple[str, ...] = ()


def file_use(jobs: Iterable[Sequence[Access]], folder: Path) -> FileUse:
    """`jobs` are the accesses of separate runs, each of which began with the user's own files."""
    read: set[str] = set()
    written: set[str] = set()
    for accesses in jobs:
        replaced: set[str] = set()
        for kind, path in accesses:
            if kind == "read" and path not in replaced:
                read.add(path)
            elif kind in ("write", "append"):
                written.add(path)
                replaced |= {path} if kind == "write" else set()
    return FileUse(
        *(
            tuple(sorted(os.path.relpath(p, folder) for p in paths))
            for paths in (read, written - read)
        )
    )
