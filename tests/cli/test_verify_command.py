"""The whole command: exit statuses, JSON, and what it leaves behind."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from mparity.verify.course_run import is_selected

THIRD = {
    "third.m": "function y = third(x)\n  y = x / 3;\nend\n",
    "third.py": "def third(x):\n    return x * (1 / 3)\n",
    "mparity.toml": "cases = 0",
}


def test_a_passing_run_in_awkward_places_leaves_all_as_it_was(mparity, make_course, tmp_path):
    root = make_course(THIRD | {"octave-workspace": "rescued work"})
    root = root.rename(tmp_path / "درس 'one'")
    scratch = tmp_path / "موقت it's 5%"
    scratch.mkdir()
    before = sorted(root.rglob("*"))
    environment = os.environ | {"TMPDIR": str(scratch), "LC_ALL": "C"}
    run = mparity("verify", "--call", "third(2.5)", cwd=root, env=environment)
    assert run.returncode == 0, run.stdout
    assert all(line.startswith("Checking") for line in run.stderr.splitlines())
    for phrase in ("15 digits", "equivalent", "Octave", "BLAS", "NumPy"):
        assert phrase in run.stdout
    assert sorted(root.rglob("*")) == before
    assert (root / "octave-workspace").read_text() == "rescued work"
    assert not list(scratch.iterdir())


def test_exact_fails_an_equivalent_port_and_json_is_still_written(mparity, make_course):
    root = make_course(THIRD | {"lesson.m": "third(2.5);"})
    pair = ("reference_m/third.m", "ports/third.py")
    (scratch := root / 'a:b "c"').mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    run = mparity("verify", *pair, "--exact", "--json", "out.json", cwd=root, env=environment)
    assert run.returncode == 1
    report = json.loads((root / "out.json").read_text())
    (result,) = report["results"]
    assert report["format"] == 1
    expected = {"original": "third", "kind": "function", "port": "ports/third.py", "causes": []}
    assert result.items() >= (expected | {"verdict": "equivalent"}).items()


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["absent"], "absent is not a folder"),
        (["ports/third.py", "reference_m/third.m"], "ORIGINAL.m PORT.py"),
        (["--call", "thrid(1)"], "calls none of the functions"),
        (["--json", "ports/third.py"], "will not be written over"),
    ],
)
def test_a_command_that_cannot_do_its_job_says_why(mparity, make_course, arguments, phrase):
    run = mparity("verify", *arguments, cwd=make_course(THIRD))
    assert run.returncode == 2
    (line,) = run.stderr.splitlines()
    assert phrase in line


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def names_under(folder):
    return {name for *_, names in os.walk(folder) for name in names}


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill -9"])
def test_an_interrupted_run_leaves_no_process_and_no_folder(make_course, tmp_path, ending):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    files = {
        "a.m": "fclose(fopen('in_octave', 'w'));\nwhile true, y = svd(rand(900)); end",
        "a.py": "",
        "b.m": "y = sqrt(2);",
        "b.py": "open('in_python', 'w')\nwhile True: pass",
        "mparity.toml": "timeout = 200\ncases = 0",
    }
    command = psutil.Popen(
        [sys.executable, "-m", "mparity", "verify", make_course(files)],
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    started = [command]
    try:
        assert eventually(lambda: {"in_octave", "in_python"} <= names_under(scratch))
        started += command.children(recursive=True)
        command.send_signal(ending)
        assert "Traceback" not in command.communicate(timeout=60)[1]
        assert command.returncode not in (0, 1)
        assert eventually(lambda: not any(map(is_running, started)))
        assert eventually(lambda: not list(scratch.iterdir()))
    finally:
        for process in filter(is_running, started):
            process.kill()


@pytest.mark.parametrize(
    ("wanted", "fitting"), [("Week_[1-3]", ["week1", "week2"]), ("*k[!2]", ["week1", "week4"])]
)
def test_a_selection_may_hold_a_range(wanted, fitting):
    assert [key for key in ("week1", "week2", "week4") if is_selected(key, [wanted])] == fitting
