"""The sandbox where bubblewrap is stopped, tried on files, servers and processes made here."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from mparity.grade.marking import Marker
from mparity.model.grades import Student
from mparity.python.sandbox.launchers import LimitedLauncher
from tests.grade.systems import WITHOUT_LANDLOCK, WITHOUT_SECCOMP, stopped_bubblewrap
from tests.grade.test_guards import landlocked, printed, run  # noqa: F401

# posix reaches the real files, where os is sent to the copy.
TRYING = """
import ctypes, fcntl, posix, resource
def call(*args):
    if ctypes.CDLL(None).syscall(*args) < 0:
        raise OSError
for attempt in {}:
    try:
        exec(attempt)
    except OSError:
        continue
    print(attempt)
"""


@pytest.fixture(scope="module", params=["as found", "as the grader's own user"])
def launcher(request, landlocked):  # noqa: F811
    """Root hands the code to another user, which would hide what the kernel's rules leave open."""
    if request.param == "as found":
        yield landlocked
        return
    limits = replace(landlocked.limits, user=None, ignores_modes=False)
    with closing(LimitedLauncher(limits)) as own:
        yield own


def succeeding(launcher, *attempts):
    return printed(launcher, TRYING.format(attempts)).splitlines()


def test_only_its_own_files_and_the_libraries_are_read(launcher, repository, tmp_path):
    (tmp_path / "answers").write_text("42")
    paths = [tmp_path / "answers", tmp_path, repository / "ports", repository / "mparity.toml"]
    paths += [Path.home(), launcher.scratch, f"/proc/{os.getpid()}/cmdline"]
    allowed = ["posix.open('f.py', 0)", "posix.open(np.__file__, 0)"]
    attempts = [f"posix.open({str(path)!r}, 0)" for path in paths]
    assert succeeding(launcher, *attempts, *allowed) == allowed


def test_nothing_outside_its_folder_is_changed(launcher, tmp_path):
    (file := tmp_path / "marks").write_text("42")
    before, name = file.stat(), repr(str(file))
    calls = ["open({}, os.O_WRONLY)", "truncate({}, 0)", "unlink({})", "link({}, 'mine')"]
    calls += ["rename({}, 'mine')", "mkdir({} + '2')", "chown({}, 1, 1)"]
    calls += ["setxattr({}, 'user.a', b'')"]
    assert succeeding(launcher, *(f"posix.{call.format(name)}" for call in calls)) == []
    succeeding(launcher, f"posix.chmod({name}, 0)", f"posix.utime({name}, (0, 0))")
    assert file.stat() == before


def test_there_is_no_network_of_any_kind(launcher, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
    ):
        local.bind(f"\0{tmp_path.name}-{os.getpid()}")
        attempts = [
            f"socket.socket().connect({server.getsockname()})",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {local.getsockname()})",
            *(f"socket.socket({int(kind)}, socket.SOCK_DGRAM)" for kind in socket.AddressFamily),
            "call(425, 1, ctypes.create_string_buffer(120))  # io_uring_setup",
        ]
        assert succeeding(launcher, *attempts) == []


def test_other_processes_are_out_of_reach(launcher):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        attempts = [
            "os.kill({}, signal.SIGTERM)",
            "signal.pidfd_send_signal(os.pidfd_open({}), signal.SIGTERM)",
            "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {})",
            "resource.prlimit({}, resource.RLIMIT_CORE, (0, 0))",
            "os.setpriority(os.PRIO_PROCESS, {}, 19)",
            "ctypes.CDLL(None).ptrace(0x4206, {}, 0, 0) and call(-1)  # PTRACE_SEIZE",
        ]
        assert succeeding(launcher, *(attempt.format(other.pid) for attempt in attempts)) == []
        other.communicate(b"\n")
    assert other.returncode == 0


def test_the_folder_is_bounded(launcher):
    body = "for k in range(9): open(str(k), 'w').truncate(2**25)\ntime.sleep(9)"
    assert "MB of files" in run(launcher, body).fault.message


def test_ordinary_work_goes_on(launcher):
    body = """
        import asyncio, concurrent.futures, shutil, tempfile
        import pandas, scipy.io
        from matplotlib import pyplot
        pandas.DataFrame({"a": [1]}).to_csv("a.csv")
        scipy.io.savemat("a.mat", {"a": 1})
        shutil.copy2("a.csv", tempfile.mkdtemp())
        pyplot.plot([1, 2]); pyplot.savefig("a.png")
        asyncio.run(asyncio.sleep(0))
        print(*concurrent.futures.ThreadPoolExecutor(1).map(abs, [-1]), end=" ")
        print(subprocess.check_output(["/bin/cat", "a.csv"], text=True).split())
    """
    assert printed(launcher, body) == "1 [',a', '0,1']"


@pytest.fixture
def command(tmp_path, octave_executable):
    environment = os.environ | {"OCTAVE_EXECUTABLE": str(octave_executable)}
    environment["PATH"] = stopped_bubblewrap(tmp_path) + os.pathsep + os.environ["PATH"]

    def run(system, *arguments):
        words = [*system, sys.executable, "-m", "mparity", *arguments]
        return subprocess.run(words, env=environment, capture_output=True, text=True)

    return run


def test_setup_says_which_sandbox_is_used(command):
    assert "Sandbox: Landlock and seccomp" in command((), "setup").stdout


@pytest.mark.parametrize(
    ("system", "cause"), [(WITHOUT_LANDLOCK, "no Landlock"), (WITHOUT_SECCOMP, "not allow seccomp")]
)
def test_with_no_sandbox_the_causes_and_a_remedy_are_named(
    command, system, cause, repository, tmp_path
):
    students, out = repository / "examples/class", tmp_path / "out"
    grading = command(system, "grade", students, "--course", repository, "--out", out)
    assert grading.returncode != 0
    for done in (grading, command(system, "setup")):
        said = " ".join(done.stderr.split())
        assert all(part in said for part in ("AppArmor", "bwrap-userns-restrict", cause)), said


def test_a_pool_that_the_sandbox_refuses_goes_to_review(landlocked, small_assignment):  # noqa: F811
    limits = replace(landlocked.limits, user=None, ignores_modes=False)
    assignment = replace(small_assignment, exercises=small_assignment.exercises[:1])
    code = b"import multiprocessing\ndef computeCost(X, y, theta):\n    multiprocessing.Pool(2)\n"
    marker = Marker(assignment, lambda: LimitedLauncher(limits))
    (mark,) = marker.grade(Student("a"), {"hw.py": code}).marks
    assert mark.score is None
    assert "The sandbox refused" in mark.result.message
