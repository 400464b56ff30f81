"""Taking off the `-1`, `-2` and so on that Canvas adds to a name that a student uploads again."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

from mparity.grade.work import EARLIER, Work
from mparity.model.naming import fold

_NUMBERED = re.compile(r"(?P<stem>.+?)(?:-[0-9]{1,2})+(?P<suffix>\.\w+)")
_PART = re.compile(r"(.*[\W_])?(part|ex|exercise|problem|question|task|q|p)", re.I)


def with_first_names(
    files: Mapping[str, bytes], uploads: Sequence[str], originals: Collection[str]
) -> dict[str, bytes]:
    """Every file is kept. `uploads` are names, oldest first, and `originals` are folded.

    A version that a later upload replaces moves into a folder, where it counts only for what
    no other file holds. Files that differ in more than their version keep their numbers.
    """
    if not any(map(_NUMBERED.fullmatch, uploads)):
        return dict(files)
    sources = Work.of(files).sources
    code = "\n".join(line for source in sources for line in source.written)
    namesakes = defaultdict(list)
    for upload in uploads:
        namesakes[_first_name(upload, code, originals)].append(upload)
    places: dict[str, str] = {}
    for first, group in namesakes.items():
        defined = [_defined_in(upload, files) if len(group) > 1 else set() for upload in group]
        replaced = [
            upload
            for k, upload in enumerate(group)
            if any(_replaces(later, defined[k]) for later in defined[k + 1 :])
        ]
        places |= {upload: f"{EARLIER}/{upload}" for upload in replaced}
        if len(replaced) == len(group) - 1:
            places[group[-1]] = first
    paths = ((path.partition("/"), data) for path, data in files.items())
    return {places.get(top, top) + slash + rest: data for (top, slash, rest), data in paths}


def _first_name(upload: str, code: str, originals: Collection[str]) -> str:
    """The number is the student's own in `part-2.py`, and where code or an original has it."""
    found = _NUMBERED.fullmatch(upload)
    if not found or _PART.fullmatch(found["stem"]):
        return upload
    is_known = fold(PurePosixPath(upload).stem) in originals or any(
        f"{before}{upload}" in code for before in "'\"/"
    )
    return upload if is_known else found["stem"] + found["suffix"]


def _defined_in(upload: str, files: Mapping[str, bytes]) -> set[str]:
    """Its functions and classes or, if it has none, its variables."""
    own = {path: data for path, data in files.items() if path.partition("/")[0] == upload}
    sources = Work.of(own).sources
    names = {fold(s.name) for source in sources for s in source.statements if s.name}
    return names or {name for source in sources for name, _ in source.assignments}


def _replaces(later: set[str], earlier: set[str]) -> bool:
    return not earlier or 2 * len(earlier & later) > len(earlier)
