"""Digests of all that an original's answers depend on, by which a stale answer is known."""

import glob
import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from mparity.course.config import FILE_NAME
from mparity.course.course import Course
from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import names
from mparity.model.files import Access

# A file that was read goes by its path. Any other use is named after the path.
_USE = re.compile(r"(.*) \((look|list|enter|match)\)", re.S)


def needs_of(course: Course, original: Original, typed: Sequence[str]) -> list[Needs]:
    """Those of the original, and of each script that calls it."""
    library = course.library
    return [library.needs(original, tuple(typed)), *map(library.needs, course.callers(original))]


def uses_of(course: Course, jobs: Iterable[Sequence[Access]]) -> set[str]:
    """The names under which a fingerprint watches what these jobs saw of the user's files."""
    uses = set()
    for accesses in jobs:
        replaced = set()
        for kind, path, source in accesses:
            if kind == "write":
                replaced.add(path)
            elif kind != "append" and path not in replaced:
                uses.add(_name(course, source) + ("" if kind == "read" else f" ({kind})"))
                # It was found elsewhere, and a file in its own place would come first.
                if path.casefold() != source.casefold():
                    uses.add(f"{_name(course, path)} (look)")
    return uses


def named_data(course: Course, original: Original) -> set[str]:
    """The uses that a baseline of format 1 watches: every file that the code seems to name."""
    needs = needs_of(course, original, course.settings(original).calls)
    return {_name(course, path) for need in needs for path in need.staging.data.values()}


def fingerprint(course: Course, original: Original, uses: Collection[str]) -> dict[str, str]:
    """The sources, the settings, and the present state of `uses`.

    Given an earlier fingerprint as `uses`, it equals that one unless something has changed.
    """
    settings = course.settings(original)
    needs = needs_of(course, original, settings.calls)
    sources = [source for need in needs for source in need.originals]
    digests = {_name(course, source.path): digest_of(source.file.text) for source in sources}
    for script in (need.originals[0] for need in needs):
        if course.settings(script).stored and script.stored:
            digests[_name(course, script.path)] = digest_of(repr([script.file.text, script.stored]))
    # Only what bears on the cases and spreads, so that other settings can change freely.
    pins = {name: given.pin for name, given in settings.inputs.items() if given.pin}
    free = {
        n: [o.sign, o.order] for n, o in settings.freedoms.items() if {o.sign, o.order} != {"fixed"}
    }
    bearing: list[object] = [
        settings.calls,
        settings.results,
        course.case_count(original),
        pins,
        free,
    ]
    bearing += [] if settings.shown else ["nothing shown"]
    bearing += filter(None, (course.settings(o).dialect or course.config.dialect for o in sources))
    bearing += [answers for need in needs if (answers := need.staging.answers)]
    digests[FILE_NAME] = digest_of(json.dumps(bearing, sort_keys=True))
    for use in sorted(set(uses) - digests.keys()):
        try:
            digests[use] = _state(course, use, sources)
        except OSError:
            digests[use] = "unreadable"
    return digests


def has_changed_since(course: Course, uses: Iterable[str], time_ns: int) -> bool:
    """Whether a run that began then may have seen another state of `uses` than the present."""
    for path, kind in (_parsed(course, use) for use in uses):
        watched = [path, *_code_in(path, kind)]
        if kind == "look" and os.path.isdir(path):  # noqa: PTH112 - it never raises
            continue
        if kind == "match":
            watched += (match.parent for match in _matches(path))
        if any(_change_time(file) >= time_ns for file in watched):
            return True
    return False


def places_of(course: Course, uses: Iterable[str]) -> Iterator[Path]:
    """The files and folders in which a change can alter the fingerprint of `uses`."""
    for path, kind in (_parsed(course, use) for use in uses):
        yield from {path.parent, *_matches(path)} if kind == "match" else [path]


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def file_digest(path: Path) -> str:
    try:
        info = path.stat()
        return _contents_digest(path, info.st_size, info.st_mtime_ns, info.st_ctime_ns)
    except OSError:
        return "absent"


def _name(course: Course, path: Path | str) -> str:
    return Path(os.path.relpath(path, course.library.tree.root)).as_posix()


def _parsed(course: Course, use: str) -> tuple[Path, str]:
    name, kind = found.groups() if (found := _USE.fullmatch(use)) else (use, "read")
    root = str(course.library.tree.root)
    return Path(os.path.normpath(Path(glob.escape(root) if kind == "match" else root, name))), kind


def _state(course: Course, use: str, sources: Sequence[Original]) -> str:
    path, kind = _parsed(course, use)
    if kind == "read":
        # `load` tries this name too.
        return file_digest(path if path.exists() else Path(f"{path}.mat"))
    if kind == "look":
        state = [f"{path.stat().st_size} bytes" if path.is_file() else f"folder: {path.is_dir()}"]
    elif kind == "enter":
        state = [f"folder: {path.is_dir()}"]
    else:
        found = _matches(path) if kind == "match" else _entries(path)
        state = [_name(course, entry) for entry in found]
    # Code that the run has seen is in its copy too, where it may be called.
    called = {name for source in sources for name in source.free_names}
    for file in _code_in(path, kind):
        if not file.is_relative_to(course.library.tree.root):
            state += [file.name, file_digest(file)]
        elif file.stem in called or called & names.CALL_BY_NAME:
            state += [file.name, course.library.original(file).file.text]
    return digest_of("\0".join(state))


def _code_in(path: Path, kind: str) -> list[Path]:
    found = _matches(path) if kind == "match" else [path] if kind == "look" else _entries(path)
    return [file for file in found if file.suffix == ".m"]


def _matches(pattern: Path) -> list[Path]:
    return sorted(map(Path, glob.glob(str(pattern))))  # noqa: PTH207 - the whole path is a pattern


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def _change_time(path: Path) -> int:
    """Of a file that is not there, that of the folder from which it may have been removed."""
    for place in (path, *path.parents):
        with suppress(OSError):
            return max(place.lstat().st_ctime_ns, place.stat().st_ctime_ns)
    return 0


@lru_cache(maxsize=4096)
def _contents_digest(path: Path, *_stamps: int) -> str:
    """Kept, because a script's data is in the fingerprint of every function that it calls."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
