"""One forked Octave: its folder, its output, and the watchdog that ends it."""

import contextlib
import os
import secrets
import select
import signal
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from mparity.codec import tagged
from mparity.compare import tolerance
from mparity.matlab.builtins import DATES
from mparity.matlab.differences import SHADOWED
from mparity.model import limits, paging
from mparity.model.files import Access
from mparity.model.values import Value, matrix, struct_of, text, texts
from mparity.octave import clashes, language
from mparity.octave.file_standins import ON_DEMAND
from mparity.octave.session import M_FILES, Session
from mparity.system.cpu_time import cpu_seconds
from mparity.system.staging import Staging

Event = Literal["mark", "ended", "timed-out"]

_SECONDS_BETWEEN_LOOKS = 0.1
# Waking for each mark would cost a tenth of what a small case does.
_SECONDS_OF_GATHERING = 0.003
# Octave's text is kept only for its warnings and last words. `__mp_show__` notes the numbers.
_KEPT_OUTPUT_BYTES = 20_000
# A seed may be made from one of these, and no answer may depend on when it was asked for.
_CLOCKS = DATES | {"cputime", "getpid", "feature"}
_SUPPLIED = M_FILES / "matlab"


def _overrides(staging: Staging, session: Session) -> Iterator[Path]:
    yield from (session.standins[0] / name for name in ON_DEMAND if name in staging.external)
    for name, arguments in SHADOWED.items():
        if staging.external.get(name, -1) >= arguments:
            yield _SUPPLIED / "overrides" / name


class Job:
    def __init__(self, session: Session, staging: Staging) -> None:
        self._session = session
        self._staging = staging
        self.folder = Path(tempfile.mkdtemp(prefix="job-", dir=session.scratch))
        self._clashing = clashes.find(staging)
        self._language = language.prepare(staging, self.folder, session.scratch)
        self.mirror = clashes.renamed(self._language.staging, self._clashing).write(
            self.folder / "files", link=True
        )
        if self._clashing:
            (self.folder / "renamed").write_text("|".join(self._clashing))
        os.mkfifo(self.folder / "channel")
        self._channel = os.open(self.folder / "channel", os.O_RDONLY | os.O_NONBLOCK)
        self._output, self._ending = select.poll(), select.poll()
        self._output.register(self._channel, select.POLLIN)
        self._ending.register(self._channel, select.POLLHUP)
        self._is_quiet = False
        self._marker = f"\1{secrets.token_hex(8)}:".encode()
        self._unread = b""
        self._pid: int | None = None
        # The one-based run that is under way; 0 before the first.
        self.current = 0
        self.printed: defaultdict[int, bytes] = defaultdict(bytes)

    def start(self, settings: Mapping[str, Value]) -> None:
        staging = self._staging
        request = {
            "marker": text(self._marker.decode()),
            "folder": text(str(self.mirror.place(staging.folder))),
            "mirror": text(str(self.mirror.root)),
            "scratch": text(str(self._session.scratch)),
            "hidden": texts(*(f"{path}/" for path in staging.hidden)),
            "external": texts(*staging.external),
            "reads_clock": matrix(float(not _CLOCKS.isdisjoint(staging.external))),
            "answers": texts(*staging.answers),
            "supplied": text(str(_SUPPLIED)),
            "first_paths": texts(*_overrides(staging, self._session)),
            "classes": texts(*self._language.classes),
            "last_paths": texts(*map(self._path_entry, staging.search_path)),
            "ulps": matrix(tolerance.PERTURBATION_ULPS),
            "nearly_whole": matrix(tolerance.NEARLY_WHOLE),
            "nesting": matrix(limits.NESTING),
            "value_bytes": matrix(limits.VALUE_BYTES),
            "shown_limit": matrix(limits.SHOWN_NUMBERS),
            "pixel_limit": matrix(limits.PLOTTED_PIXELS),
            "graph_samples": matrix(tolerance.GRAPH_SAMPLES),
            "series_limit": matrix(limits.PLOTTED_SERIES),
            "point_limit": matrix(limits.PLOTTED_POINTS),
            **settings,
        }
        (self.folder / "job.mat").write_bytes(tagged.encode(struct_of(request)))
        if self._language.paths:
            (self.folder / "paths").write_bytes(b":".join(map(os.fsencode, self._language.paths)))
        self._pid = int(self._session.ask("__mp_spawn__", str(self.folder)))

    def alias(self, name: str) -> str:
        """What a function or script in the run's folder is called in the copy."""
        if self._staging.package:
            return name
        return name + clashes.SUFFIX if name in self._clashing else name

    def _path_entry(self, folder: Path) -> Path:
        """`addpath` splits a name at its colons, so such a folder goes by a link."""
        copy = self.mirror.place(folder)
        if os.pathsep not in str(copy):
            return copy
        link = self.folder / f"path-{secrets.token_hex(8)}"
        link.symlink_to(copy)
        return link

    def wait(self, seconds: float, *, in_bulk: bool = False) -> Event:
        """Gather output until the job marks its next step, ends, or has used `seconds` of CPU time.

        A job that only waits is given up after a multiple of that on the clock. With `in_bulk`, no
        answer waits for a mark, so short output is left to gather for a moment.
        """
        looked = started = time.monotonic()
        used_before: float | None = None
        while not self._take_mark():
            # A quick step ends before the first look, and so costs nothing to watch.
            # A look reads the list of all processes, so a long step gets ever fewer.
            if (now := time.monotonic()) - looked >= max(
                _SECONDS_BETWEEN_LOOKS, (now - started) / 20
            ):
                looked, used = now, self.cpu_seconds()
                used_before = used if used_before is None else used_before
                if used - used_before > seconds or now - started > limits.wall_seconds(seconds):
                    return "timed-out"
            if in_bulk and self._is_quiet:
                self._ending.poll(_SECONDS_OF_GATHERING * 1000)
            if not self._output.poll(_SECONDS_BETWEEN_LOOKS * 1000):
                continue
            with contextlib.suppress(BlockingIOError):
                if not (chunk := os.read(self._channel, 1 << 16)):
                    self._keep(self._unread)
                    self._pid = None
                    return "ended"
                self._unread += chunk
                self._is_quiet = len(chunk) < select.PIPE_BUF
        return "mark"

    def _take_mark(self) -> bool:
        before, marker, after = self._unread.partition(self._marker)
        number, newline, rest = after.partition(b"\n")
        if newline:
            self._keep(before)
            self.current, self._unread = int(number), rest
        elif not marker:
            # The tail may be the start of a marker.
            self._keep(before[: -len(self._marker)])
            self._unread = before[-len(self._marker) :]
        return bool(newline)

    def _keep(self, output: bytes) -> None:
        room = _KEPT_OUTPUT_BYTES - len(self.printed[self.current])
        self.printed[self.current] += output[:room]

    def saved(self, pattern: str) -> Iterator[Value]:
        for file in sorted(self.folder.glob(f"{pattern}.mat")):
            with file.open("rb") as stream:
                data = paging.read(stream)
            yield tagged.decode(data)

    def cpu_seconds(self) -> float:
        """What it and its children, such as SymPy, have used so far, or 0 once it has ended."""
        return cpu_seconds(self._pid) if self._pid else 0.0

    def accesses(self) -> tuple[Access, ...]:
        """The job's first use of each kind of each file, in order."""
        log = self.folder / "accesses"
        entries = os.fsdecode(log.read_bytes()).split("\0")[:-1] if log.exists() else []
        accesses = [Access(*entry.split(" ", 1)) for entry in entries]
        return tuple(
            access._replace(source=str(self._staging.data.get(Path(access.path), access.path)))
            for access in accesses
        )

    def stop(self) -> None:
        if self._pid:
            import psutil

            # The symbolic package starts a Python, which may be deep in a hard integral.
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self._pid).children():
                    child.kill()
            with contextlib.suppress(OSError):
                os.kill(self._pid, signal.SIGKILL)
            self._pid = None

    def close(self) -> None:
        self.stop()
        os.close(self._channel)
        self._session.discard(self.folder)
