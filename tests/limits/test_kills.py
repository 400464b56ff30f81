"""A process that is killed once changes no verdict. benchmarks/kills.py kills at random moments."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from mparity.system.saving import create
from mparity.system.scratch import Scratch, scratch_folder

HALVE = "function y = halve(x)\n{}\ny = x / 2;\n"
PORT = "import os\ndef halve(x):\n    {}\n    return x / 2\n"
SETTINGS = 'cases = 6\noriginals.halve.calls = ["halve(0.7)"]'


@pytest.fixture
def flag(octave_runner, tmp_path):
    """A file that outlasts a job: only the scratch folders can be written to."""
    return octave_runner.session.scratch / f"killed-{tmp_path.name}"


def once_in_octave(flag, victim, when="true"):
    return (
        f"if {when} && ~exist('{flag}', 'file'), fclose(fopen('{flag}', 'w')); "
        f"kill({victim}(), 9); end"
    )


@pytest.mark.parametrize("victim", ["getpid", "getppid"])
def test_octave_is_killed(check, flag, victim):
    original = HALVE.format(once_in_octave(flag, victim, "x ~= 0.7"))
    files = {"halve.m": original, "halve.py": PORT.format(""), "mparity.toml": SETTINGS}
    results = check(files | {"later.m": "y = 0.5", "later.py": "y = 0.5"})
    assert flag.exists()
    assert (results["halve"].verdict, results["halve"].dropped_cases) == ("identical", 0)
    assert results["later"].verdict == "identical"


def test_the_octave_that_calls_a_handle_for_the_port_is_killed(check, flag):
    files = {
        "halve.m": HALVE.format(once_in_octave(flag, "getpid", "x == 3")),
        "at.m": "function y = at(f)\ny = f(1);",
        "at.py": "def at(f):\n    return f(3) / 3",
        "mparity.toml": 'cases = 0\noriginals.at.calls = ["at(@halve)"]',
    }
    assert check(files)["at"].verdict == "identical"
    assert flag.exists()


@pytest.mark.parametrize("victim", ["getpid", "getppid"])
@pytest.mark.parametrize(("divisor", "verdict"), [("2", "identical"), ("2 + 1", "different")])
def test_python_is_killed(check, launcher, tmp_path, victim, divisor, verdict):
    flag = launcher.scratch / f"killed-{tmp_path.name}"
    killing = f"if not os.path.exists('{flag}'): os.mkdir('{flag}'); os.kill(os.{victim}(), 9)"
    port = PORT.format(killing).replace("/ 2", f"/ {divisor}")
    result = check({"halve.m": HALVE.format(""), "halve.py": port, "mparity.toml": SETTINGS})[
        "halve"
    ]
    assert flag.exists()
    assert (result.verdict, result.message) == (verdict, None)


def test_a_killed_recording_leaves_the_old_baseline_and_no_process(make_course, tmp_path):
    script = "fclose(fopen('running', 'w')); while 1, svd(rand(500)); end"
    root = make_course({"s.m": script, "mparity.baseline": "old"})
    command = psutil.Popen(
        [sys.executable, "-m", "mparity", "record", root],
        env=os.environ | {"TMPDIR": str(tmp_path)},
    )
    while not any("running" in names for *_, names in os.walk(tmp_path)) and command.poll() is None:
        time.sleep(0.02)
    descendants = command.children(recursive=True)
    command.kill()
    command.wait()
    assert len(descendants) >= 3
    _, alive = psutil.wait_procs(descendants, timeout=20)
    assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []
    assert (root / "mparity.baseline").read_text() == "old"


def test_the_next_run_removes_only_abandoned_scratch_folders(tmp_path):
    live, other = Scratch(tmp_path), tmp_path / "mparity-notes"
    other.mkdir()
    (other / "kept").touch()
    link = tmp_path / f"mparity-{'0' * 16}.scratch"
    link.symlink_to(other)
    leaves_one = "from mparity.system.scratch import Scratch; print(Scratch().path, end='')"
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    for _ in range(2):
        left = subprocess.check_output(
            [sys.executable, "-c", leaves_one], env=environment, text=True
        )
        assert set(map(str, tmp_path.iterdir())) == {*map(str, (live.path, other, link)), left}
    assert (other / "kept").exists()
    live.close()


def test_a_file_is_created_whole_and_only_once():
    with scratch_folder() as folder:
        assert [create(folder / "port.py", text) for text in ("first", "second")] == [True, False]
        assert [(p.name, p.read_text()) for p in folder.iterdir()] == [("port.py", "first")]
    assert not folder.exists()
