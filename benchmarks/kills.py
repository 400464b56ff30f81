"""Kill Octave, a worker or mparity itself, and see what comes of it and of the next run.

Arguments: the number of kills (50) and the seed (0). Only the command and its descendants are
killed: at a random moment, or just as it changes its cache.
"""

import fcntl
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.kill_course import COMMANDS, Findings, write_course
from benchmarks.measure import MPARITY, adopt_orphans
from mparity.model import limits

VICTIMS = ("mparity", "Octave's job", "Octave", "Octave's host", "worker", "port's process")
# What mparity is doing to its cache when it is killed, and the kernel's name for that.
CHANGES = {
    "starting an entry": fcntl.DN_CREATE,
    "writing an entry": fcntl.DN_MODIFY,
    "trimming the cache": fcntl.DN_DELETE,
}
# A full cache is past its limit. A shared one is cold, and another command is using it.
CACHES = ("cold", "warm", "full", "shared")

_TRIES = 4
_OLD_ENTRIES = 64
_LONGEST_SECONDS = 300
_FAREWELL_SECONDS = 15
_SECONDS_BETWEEN_LOOKS = 0.02


def role_of(process: psutil.Process) -> str | None:
    """A fork has the command line of its parent."""
    line, parent = process.cmdline(), process.parent()
    is_fork = parent is not None and parent.cmdline() == line
    if not line or "bwrap" in line[0]:
        return None
    if "octave" in Path(line[0]).name:
        return "Octave's job" if is_fork else "Octave"
    if any("mparity.octave.host" in word for word in line):
        return "Octave's host"
    if any("mparity.python.worker" in word for word in line):
        return "port's process" if is_fork else "worker"
    return None


@dataclass(frozen=True)
class Usual:
    """What a command does when it is left alone."""

    findings: Findings
    status: int
    seconds: float


class Trials:
    """Every command gets a fresh course, and all share one folder for temporary files.

    The course is always in one place, since that is a part of the cache's keys.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._root, self._cache = folder, folder / "course", folder / "cache"
        self._temporary = folder / "temporary"
        self._temporary.mkdir()
        self.usual: dict[str, Usual] = {}
        for name in COMMANDS:
            self._prepare(name, "cold")
            self.usual[name] = self._run_alone(name)
            shutil.copytree(self._cache, folder / f"warm-{name}")

    def _prepare(self, name: str, cache: str) -> None:
        shutil.rmtree(self._cache, ignore_errors=True)
        if cache == "warm":
            shutil.copytree(self._folder / f"warm-{name}", self._cache)
        self._cache.mkdir(exist_ok=True)
        for k in range(_OLD_ENTRIES if cache == "full" else 0):
            with (self._cache / f"{k:064x}.mparity").open("wb") as hollow:
                hollow.truncate(2 * limits.CACHE_BYTES // _OLD_ENTRIES)
        self._renew_course()

    def _renew_course(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)
        write_course(self._root)

    def _start(self, name: str) -> "subprocess.Popen[bytes]":
        with (self._root / "log").open("ab") as log:
            folders = {"TMPDIR": str(self._temporary), "MPARITY_CACHE": str(self._cache)}
            command = [*MPARITY, *COMMANDS[name].arguments]
            return subprocess.Popen(
                command, cwd=self._root, env=os.environ | folders, stdout=log, stderr=log
            )

    def _run_alone(self, name: str) -> Usual:
        started = time.monotonic()
        status = self._start(name).wait(_LONGEST_SECONDS)
        if status not in (0, 1) or not (findings := COMMANDS[name].findings(self._root)):
            raise SystemExit((self._root / "log").read_text())
        return Usual(findings, status, time.monotonic() - started)

    def kill(self, name: str, victim: str, cache: str, chance: random.Random) -> list[str] | None:
        """What went wrong, or None if the command ended before a victim was found."""
        self._prepare(name, cache)
        # The two must write different files.
        other = "verify" if name in ("record", "grade") else "record"
        commands = {each: self._start(each) for each in (name, other)[: 1 + (cache == "shared")]}
        with suppress(subprocess.TimeoutExpired):
            share = chance.random() / (4 if cache == "warm" else 1)
            commands[name].wait(share * self.usual[name].seconds)
        if victim in CHANGES:
            is_killed = _kill_at_change(commands[name], self._cache, CHANGES[victim])
        else:
            is_killed = _kill_one(commands[name], victim, chance)
        statuses: dict[str, int | None] = {k: c.wait(_LONGEST_SECONDS) for k, c in commands.items()}
        if not is_killed:
            return None
        if victim in ("mparity", *CHANGES):
            statuses[name] = None
        faults = [fault for item in statuses.items() for fault in self._faults(*item)]
        return [*self._with_log([*faults, *_survivors()]), *self._next_run(name)]

    def _next_run(self, name: str) -> list[str]:
        """With the cache as it was left."""
        self._renew_course()
        status = self._start(name).wait(_LONGEST_SECONDS)
        return self._with_log([f"in the next run, {f}" for f in self._faults(name, status)])

    def _with_log(self, faults: list[str]) -> list[str]:
        return [f"{fault}\n{(self._root / 'log').read_text()}" for fault in faults]

    def two_at_once(self, name: str) -> list[str]:
        """Two graders cannot share an output folder, and two translators share out the drafts."""
        self._prepare(name, "full")
        commands = [self._start(name) for _ in range(2)]
        statuses: list[int | None] = [*sorted(c.wait(_LONGEST_SECONDS) for c in commands)]
        if name == "port":
            (self._root / "results.json").unlink()
            statuses = [None]
        elif "Another run is grading" in (self._root / "log").read_text():
            del statuses[1:]
        faults = [fault for status in statuses for fault in self._faults(name, status)]
        return [*self._with_log([*faults, *_survivors()]), *self._next_run(name)]

    def _faults(self, name: str, status: int | None) -> Iterator[str]:
        """A command that was itself killed has no status, and may have left less than usual."""
        usual, found = self.usual[name], COMMANDS[name].findings(self._root)
        if status not in (None, usual.status):
            yield f"exit status {status}"
        for key in found if status is None else found | usual.findings:
            if found.get(key) != usual.findings.get(key):
                yield f"{key} is {found.get(key)!r}, not {usual.findings.get(key)!r}"

    def litter(self) -> list[str]:
        """What is in the folder for temporary files after one more run."""
        self._prepare("record", "cold")
        self._run_alone("record")
        return [*_survivors(), *(f"{path.name} was left" for path in self._temporary.iterdir())]


def _kill_one(command: "subprocess.Popen[bytes]", victim: str, chance: random.Random) -> bool:
    while command.poll() is None:
        with suppress(psutil.Error):
            first = psutil.Process(command.pid)
            others = (p for p in first.children(recursive=True) if role_of(p) == victim)
            if found := [first] if victim == "mparity" else list(others):
                chance.choice(found).send_signal(
                    chance.choice([signal.SIGKILL] * 3 + [signal.SIGTERM])
                )
                return True
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return False


def _kill_at_change(command: "subprocess.Popen[bytes]", folder: Path, change: int) -> bool:
    """Writing an entry takes too short a time to watch for, so the kernel sends the signal."""
    if command.poll() is not None:
        return False
    watched = os.open(folder, os.O_RDONLY)
    try:
        fcntl.fcntl(watched, fcntl.F_SETOWN, command.pid)
        fcntl.fcntl(watched, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(watched, fcntl.F_NOTIFY, change)
        return command.wait(_LONGEST_SECONDS) == -signal.SIGKILL
    finally:
        os.close(watched)


def _plans(chance: random.Random) -> list[tuple[str, str, str]]:
    """Each command, victim and cache that go together. Every victim has its turn early."""
    plans = [
        (name, victim, cache)
        for name, victim, cache in itertools.product(COMMANDS, (*VICTIMS, *CHANGES), CACHES)
        if name != "record" or victim not in ("worker", "port's process")
        # The translator keeps nothing in the cache.
        if name != "port" or (cache == "cold" and victim not in CHANGES)
        if cache != "warm" or victim not in CHANGES
        if cache == "full" or victim != "trimming the cache"
    ]
    chance.shuffle(plans)
    turns = {victim: itertools.count() for victim in (*VICTIMS, *CHANGES)}
    return sorted(plans, key=lambda plan: next(turns[plan[1]]))


def _survivors() -> Iterator[str]:
    """Orphans become this process's children."""
    me, deadline = psutil.Process(), time.monotonic() + _FAREWELL_SECONDS
    while (left := me.children()) and time.monotonic() < deadline:
        psutil.wait_procs(left, timeout=_SECONDS_BETWEEN_LOOKS)
    for process in me.children(recursive=True):
        with suppress(psutil.Error):
            yield f"{process.name()} ({role_of(process)}) was left running"
            process.kill()


def main() -> None:
    count, seed = map(int, [*sys.argv[1:], *["50", "0"][len(sys.argv) - 1 :]])
    chance, faults, kills = random.Random(seed), [], Counter[str]()
    caches = Counter[str]()
    adopt_orphans()
    with tempfile.TemporaryDirectory() as folder:
        # Students' code runs as another user, who has to reach its files.
        Path(folder).chmod(0o755)
        trials = Trials(Path(folder))
        print("Left alone:", trials.usual["verify"].findings, flush=True)
        plans = itertools.cycle(_plans(chance))
        while kills.total() < count:
            name, victim, cache = next(plans)
            tries = (trials.kill(name, victim, cache, chance) for _ in range(_TRIES))
            # With a warm cache, some victims are never started.
            if (found := next((f for f in tries if f is not None), None)) is None:
                print(f"{name}, {cache} cache, {victim}: no chance to kill", flush=True)
                continue
            kills[victim] += 1
            caches[cache] += 1
            faults += found
            print(f"{name}, {cache} cache, {victim}:", "\n".join(found) or "sound", flush=True)
        for name in COMMANDS:
            faults += (found := trials.two_at_once(name))
            print(f"{name}, two at once:", "\n".join(found) or "sound", flush=True)
        faults += (found := trials.litter())
        print("Temporary files:", "\n".join(found) or "none left")
    if count >= _TRIES * len(VICTIMS) and (spared := {*VICTIMS, *CHANGES} - kills.keys()):
        faults += spared
        print("Never found:", ", ".join(sorted(spared)))
    print(f"{kills.total()} kills {dict(kills)}, with caches {dict(caches)}: {len(faults)} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
