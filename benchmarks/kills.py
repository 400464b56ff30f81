"""Kill Octave, a worker or mparity itself at a random moment, and see what comes of it.

Arguments: the number of kills (50) and the seed (0). Only descendants of the command are killed.
"""

import itertools
import os
import random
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

VICTIMS = ("mparity", "Octave's job", "Octave", "Octave's host", "worker", "port's process")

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
    if line[-1].endswith("host.py"):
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
    """Every command gets a fresh course, and all share one folder for temporary files."""

    def __init__(self, folder: Path) -> None:
        self._courses = (write_course(folder / f"course{k}") for k in itertools.count())
        self._temporary = folder / "temporary"
        self._temporary.mkdir()
        self.usual = {name: self._run_alone(name) for name in COMMANDS}

    def _start(self, name: str, root: Path) -> "subprocess.Popen[bytes]":
        with (root / "log").open("ab") as log:
            environment = os.environ | {"TMPDIR": str(self._temporary)}
            command = [*MPARITY, *COMMANDS[name].arguments]
            return subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)

    def _run_alone(self, name: str) -> Usual:
        root, started = next(self._courses), time.monotonic()
        status = self._start(name, root).wait(_LONGEST_SECONDS)
        if status not in (0, 1) or not (findings := COMMANDS[name].findings(root)):
            raise SystemExit((root / "log").read_text())
        return Usual(findings, status, time.monotonic() - started)

    def kill(self, name: str, victim: str, chance: random.Random) -> list[str] | None:
        """What went wrong, or None if the command ended before a victim was found."""
        root = next(self._courses)
        command = self._start(name, root)
        with suppress(subprocess.TimeoutExpired):
            command.wait(chance.random() * self.usual[name].seconds)
        if not _kill_one(command, victim, chance):
            return None
        status = command.wait(_LONGEST_SECONDS)
        faults = [*self._faults(name, root, None if victim == "mparity" else status), *_survivors()]
        return [f"{fault}\n{(root / 'log').read_text()}" for fault in faults]

    def two_at_once(self, name: str) -> list[str]:
        """Two graders cannot share an output folder, and two translators share out the drafts."""
        root = next(self._courses)
        commands = [self._start(name, root) for _ in range(2)]
        statuses = sorted(command.wait(_LONGEST_SECONDS) for command in commands)
        if name == "port":
            (root / "results.json").unlink()
            return [*self._faults(name, root, None), *_survivors()]
        is_refused = "Another run is grading" in (root / "log").read_text()
        judged = statuses[:1] if is_refused else statuses
        return [*(f for status in judged for f in self._faults(name, root, status)), *_survivors()]

    def _faults(self, name: str, root: Path, status: int | None) -> Iterator[str]:
        """A command that was itself killed has no status, and may have left less than usual."""
        usual, found = self.usual[name], COMMANDS[name].findings(root)
        if status not in (None, usual.status):
            yield f"exit status {status}"
        for key in found if status is None else found | usual.findings:
            if found.get(key) != usual.findings.get(key):
                yield f"{key} is {found.get(key)!r}, not {usual.findings.get(key)!r}"

    def litter(self) -> list[str]:
        """What is in the folder for temporary files after one more run."""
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
    plans = [(n, v) for n in COMMANDS for v in VICTIMS if n != "record" or v in VICTIMS[:4]]
    adopt_orphans()
    with tempfile.TemporaryDirectory() as folder:
        # Students' code runs as another user, who has to reach its files.
        Path(folder).chmod(0o755)
        trials = Trials(Path(folder))
        print("Left alone:", trials.usual["verify"].findings, flush=True)
        for name, victim in itertools.islice(
            itertools.cycle(chance.sample(plans, len(plans))), count
        ):
            while (found := trials.kill(name, victim, chance)) is None:
                pass
            kills[victim] += 1
            faults += found
            print(f"{name}, killing {victim}:", "\n".join(found) or "sound", flush=True)
        for name in COMMANDS:
            faults += (found := trials.two_at_once(name))
            print(f"{name}, two at once:", "\n".join(found) or "sound", flush=True)
        faults += (found := trials.litter())
        print("Temporary files:", "\n".join(found) or "none left")
    print(f"{kills.total()} kills {dict(kills)}: {len(faults)} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
