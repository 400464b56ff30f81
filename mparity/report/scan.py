"""What `mparity scan` prints, and its JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from mparity.model.scan import Blocker, FileStatus, Scan
from mparity.model.stored import tally
from mparity.report.details import stored_lines
from mparity.report.json_file import to_json
from mparity.report.terminal import plain, table_lines

_COLOURS: dict[FileStatus, str] = {"runs": "green", "blocked": "red", "not-called": "yellow"}
_EXAMPLES = 3


def scan_json(scan: Scan) -> str:
    return to_json(files=[asdict(file) for file in scan.files], order=scan.order)


def notice(scripts: int, seconds: float) -> str:
    return (
        f"This runs {scripts} script{'s' * (scripts != 1)} in GNU Octave, each in a scratch copy "
        f"for up to {seconds:g} s. They can read your files, so scan only code that you trust. "
        "Those that reach for the network or the shell are skipped."
    )


def scan_lines(scan: Scan) -> Iterator[str]:
    files = {file.path: file for file in scan.files}
    rows = (
        [
            plain(str(number)),
            plain(file.path),
            plain(file.kind),
            plain(file.status, _COLOURS[file.status]),
            plain(file.reason or ""),
        ]
        for number, file in enumerate(map(files.__getitem__, scan.order), 1)
    )
    yield "In an order in which to port them, helpers first:\n"
    yield from table_lines(("#", "file", "kind", "status", "reason"), rows, right=(0,))
    yield from _blockers(scan)
    yield from _stored(scan)
    yield ""
    for kind in ("script", "function"):
        counts = Counter(file.status for file in scan.files if file.kind == kind)
        if counts:
            parts = (f"{counts[status]} {status}" for status in _COLOURS if counts[status])
            yield plain(f"{kind.title()}s ({counts.total()}): {', '.join(parts)}", bold=True)


def _stored(scan: Scan) -> Iterator[str]:
    if files := [file for file in scan.files if file.stored]:
        in_all = tally(tuple(finding for file in files for finding in file.stored))
        lines = [f"{file.path}: {line}" for file in files for _, line in stored_lines(file.stored)]
        for line in ("", *lines, *[f"In all, {in_all}"] * (len(files) > 1)):
            yield plain(line)


def _blockers(scan: Scan) -> Iterator[str]:
    blocked: dict[Blocker, list[str]] = defaultdict(list)
    for file in scan.files:
        if file.blocker:
            blocked[file.blocker].append(file.path)
    if blocked:
        yield "\nWhat blocks the rest:"
    for blocker, paths in sorted(blocked.items(), key=lambda item: -len(item[1])):
        more = f" and {len(paths) - _EXAMPLES} more" if len(paths) > _EXAMPLES else ""
        yield ""
        yield plain(blocker.what, bold=True)
        yield plain(f"  blocks  {', '.join(paths[:_EXAMPLES])}{more}")
        yield plain(f"  remedy  {blocker.remedy}")
