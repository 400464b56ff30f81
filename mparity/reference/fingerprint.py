"""Digests of all that an original's answers depend on, by which a stale answer is known."""

import glob
import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from mparity.course.config import FILE_NAME
from mparity.course.course import Course
from mparity.course.originals import Needs, Original
from mparity.model.files import Access

# A file that was read goes by its path. Any other use is named after the path.
_USE = re.compile(r"(.*) \((look|list|enter|match)\)", re.S)


def needs_of(course: Course, original: Original, typed: Sequence[str]) -> list[Needs]:
    """Those of the original, and of each script that calls it."""
    library = course.library
    return [library.needs(original, tuple(typed)), *map(library.needs, course.callers(original))]


def uses_of(course: Course, accesses: Iterable[Access]) -> set[str]:
    """The names under which a fingerprint watches what these accesses saw."""
    root = course.library.tree.root
    return {
        Path(os.path.relpath(source, root)).as_posix() + ("" if kind == "read" else f" ({kind})")
        for kind, _, source in accesses
        if kind not in ("write", "append")
    }


def fingerprint(course: Course, original: Original, uses: Collection[str]) -> dict[str, str]:
    """The sources, the settings, and the present state of `uses`.

    Given an earlier fingerprint as `uses`, it equals that one unless something has changed.
    """
    settings, root = course.settings(original), course.library.tree.root
    digests = {
        Path(os.path.relpath(source.path, root)).as_posix(): digest_of(source.file.text)
        for needs in needs_of(course, original, settings.calls)
        for source in needs.originals
    }
    # Only what bears on the cases and spreads, so that other settings can change freely.
    pins = {name: given.pin for name, given in settings.inputs.items() if given.pin}
    free = {
        n: [o.sign, o.order] for n, o in settings.outputs.items() if {o.sign, o.order} != {"fixed"}
    }
    bearing = [settings.calls, settings.results, course.case_count(original), pins, free]
    digests[FILE_NAME] = digest_of(json.dumps(bearing, sort_keys=True))
    return digests | {use: _state(root, use) for use in sorted(uses) if use not in digests}


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def file_digest(path: Path) -> str:
    try:
        info = path.stat()
        return _contents_digest(path, info.st_size, info.st_mtime_ns, info.st_ctime_ns)
    except OSError:
        return "absent"


def _state(root: Path, use: str) -> str:
    name, kind = found.groups() if (found := _USE.fullmatch(use)) else (use, "read")
    path = Path(os.path.normpath(root / name))
    if kind == "read":
        # `load` tries this name too.
        return file_digest(path if path.exists() else Path(f"{path}.mat"))
    if kind == "look":
        return f"{path.stat().st_size} bytes" if path.is_file() else f"folder: {path.is_dir()}"
    if kind == "match":
        matches = glob.glob(name, root_dir=root)  # noqa: PTH207 - the pattern may hold `..`
        return digest_of("\0".join(sorted(matches)))
    entries = sorted(path.iterdir()) if path.is_dir() else []
    if kind == "list":
        return digest_of("\0".join(entry.name for entry in entries))
    # Its functions may be called. Those of the course are watched where they are needed.
    strangers = (e for e in entries if e.suffix == ".m" and not path.is_relative_to(root))
    return digest_of(f"{path.is_dir()}{[(e.name, file_digest(e)) for e in strangers]}")


@lru_cache(maxsize=4096)
def _contents_digest(path: Path, *_stamps: int) -> str:
    """Kept, because a script's data is in the fingerprint of every function that it calls."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
