"""The files that a run was seen to use."""

from dataclasses import dataclass
from typing import NamedTuple


class Access(NamedTuple):
    """A run's use of the file at an absolute path. `__mp_place__.m` lists the kinds."""

    kind: str
    path: str
    # The user's file that stood there, which may be in another folder or letter case.
    source: str = ""


@dataclass(frozen=True)
class FileUse:
    """The files that an original was seen to use, by their paths from its folder.

    `read` are its inputs. `written` are its outputs, which it never reads before it writes them.
    """

    read: tuple[str, ...] = ()
    written: tuple[str, ...] = ()
    # Other files that it only listed or looked for, and the folders that it needs.
    seen: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    # Outputs of an earlier run, which it would read if they were not hidden from it.
    stale: tuple[str, ...] = ()
    has_writes: bool = False
