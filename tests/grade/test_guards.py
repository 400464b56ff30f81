"""Each guard on students' code, tried on files and servers that are made here."""

import os
import socket
import subprocess
import sys
import textwrap
import uuid
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from mparity.model.cases import Case, Interface
from mparity.python.runner import PortRunner, Target
from mparity.python.sandbox import limits as sandbox_limits
from mparity.python.sandbox.bubblewrap import find_bubblewrap
from mparity.python.sandbox.launchers import student_launcher
from mparity.system.staging import Staging
from tests.grade.systems import stopped_bubblewrap

MEGABYTES = 128
FILE = Path("/course/f.py")
PRELUDE = """
import gc, os, signal, socket, struct, subprocess, sys, time
import numpy as np

def channel():
    return next(o for o in gc.get_objects() if type(o).__name__ == "Execution")._channel

def say(header):
    channel().sendall(struct.pack("<QQ", len(header) + 808, len(header)) + header + bytes(800))
    time.sleep(9)

def f():
"""


def run(launcher, body, seconds=10):
    source = PRELUDE + textwrap.indent(textwrap.dedent(body), "    ")
    interface = Interface("f", "function", outputs=("y",))
    target = Target(Staging(FILE.parent, {FILE: source}), FILE, "f", interface, seconds)
    return PortRunner(launcher).run(target, [Case("only", "", nargout=1)])[0]


def printed(launcher, body):
    observed = run(launcher, textwrap.dedent(body) + "\nreturn 0")
    assert observed.returned, observed.fault
    return observed.printed.strip()


def is_running(token):
    return any(token in (p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"]))


@pytest.fixture(scope="module")
def new_confined(repository):
    return student_launcher(MEGABYTES, [repository], is_confined=True)


@pytest.fixture(scope="module")
def confined(new_confined):
    with closing(new_confined()) as launcher:
        yield launcher


@pytest.fixture(scope="module")
def unconfined():
    with closing(student_launcher(MEGABYTES, [], is_confined=False)()) as launcher:
        yield launcher


@pytest.fixture(scope="module")
def landlocked(repository, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", stopped_bubblewrap(tmp_path_factory.mktemp("bin")))
        new_launcher = student_launcher(MEGABYTES, [repository], is_confined=True)
    with closing(new_launcher()) as launcher:
        yield launcher


@pytest.fixture(params=["confined", "landlocked", "unconfined"])
def launcher(request):
    return request.getfixturevalue(request.param)


SERIES = b",".join([b'{"x":null,"y":["|b1",[800],0]}'] * 50)
SHARED_BYTES = b'{"observation":{"status":"returned","series":[' + SERIES + b"]}}"
MISDEEDS = {
    "endless loop": ("while True: pass", "timed-out", "still running"),
    "flood": ("while True: print('x' * 999); os.write(1, bytes(999))", "timed-out", "running"),
    "huge allocation": ("return np.ones(2**28)", "raised", f"limit is {MEGABYTES} MB"),
    "huge result": ("return np.ones(2**22 + 9)", "crashed", "past the limit"),
    "huge file": ("open('big', 'wb').write(bytes(2**26))", "raised", "too large"),
    "exit": ("sys.exit(0)", "raised", "called exit(0)"),
    "hard exit": ("os._exit(3)", "crashed", "exit status 3"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed", "SIGSEGV"),
    "killing its group": ("os.kill(0, signal.SIGKILL)", "crashed", "SIGKILL"),
    "malformed reply": ("say(b'{]')", "crashed", "malformed"),
    "blaming the harness": (
        """say(b'{"observation":{"status":"unserved","fault":{"message":""}}}')""",
        "crashed",
        "forged",
    ),
    "arrays that share bytes": (f"say({SHARED_BYTES})", "crashed", "more numbers"),
    "memory spread over processes": (
        "for _ in range(2): os.fork()\nkept = np.ones(2**23); time.sleep(9)",
        "crashed",
        f"more than {MEGABYTES} MB",
    ),
}


@pytest.mark.parametrize(("body", "status", "message"), MISDEEDS.values(), ids=MISDEEDS)
def test_a_misdeed_costs_only_that_function(launcher, body, status, message):
    observed = run(launcher, body, seconds=0.2 if status == "timed-out" else 10)
    assert observed.status == status
    assert message in observed.fault.message
    assert printed(launcher, "print(np.ones(3).sum())") == "3.0"


def test_killing_the_worker_costs_at_most_that_function(launcher):
    observed = run(launcher, "os.kill(os.getppid(), signal.SIGKILL); time.sleep(9)", seconds=0.5)
    assert observed.status in ("crashed", "raised", "stalled")
    assert printed(launcher, "print(1)") == "1"


def test_an_object_that_equals_everything_arrives_as_no_number(confined):
    observed = run(confined, "return type('Any', (), {'__eq__': lambda *_: True})()")
    assert type(observed.values["y"]).__name__ != "Array"


def test_processes_are_limited_even_for_root(launcher):
    body = f"""
        for _ in range({sandbox_limits.PROCESSES + 4}):
            subprocess.Popen(["/bin/sleep", "9"])
        time.sleep(9)
    """
    message = run(launcher, body).fault.message
    assert "BlockingIOError" in message or "processes" in message


def test_no_process_or_file_outlasts_its_function(launcher):
    token = f"9.{uuid.uuid4().int}"
    start = f"subprocess.Popen(['/bin/sleep', '{token}'], start_new_session=True)"
    run(launcher, f"open(os.environ['TMPDIR'] + '/note', 'w'); {start}")
    assert not is_running(token)
    assert printed(launcher, "print(os.listdir(os.environ['TMPDIR']))") == "['files']"


SETTINGS = """
    print(os.nice(0), os.stat(os.environ["TMPDIR"]).st_mode, open("/proc/sysvipc/shm").readlines())
    print([line for line in open("/proc/self/limits") if "cpu time" in line])
"""
LEFTOVERS = {
    "priority": "os.setpriority(os.PRIO_PROCESS, os.getppid(), 19)",
    "limit": "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_CPU, (99, 99))",
    "folder": "os.chmod(os.environ['TMPDIR'], 0o700)",
    "shared memory": "import ctypes; ctypes.CDLL(None).shmget(0, 4096, 0o1666)",
}


@pytest.mark.parametrize("body", LEFTOVERS.values(), ids=LEFTOVERS)
def test_the_next_student_inherits_nothing(confined, body):
    before = printed(confined, SETTINGS)
    run(confined, body)
    assert printed(confined, SETTINGS) == before


def test_the_environment_is_not_inherited(new_confined, monkeypatch):
    monkeypatch.setenv("GRADER_NOTE", "private")
    with closing(new_confined()) as launcher:
        assert "private" not in printed(launcher, "print(os.environ)")


def test_there_is_no_network(confined, unconfined):
    with socket.create_server(("127.0.0.1", 0)) as server:
        body = f"print(socket.socket().connect_ex({server.getsockname()}) == 0)"
        assert (printed(confined, body), printed(unconfined, body)) == ("False", "True")


def test_the_course_and_other_files_are_out_of_view(confined, unconfined, repository, tmp_path):
    (tmp_path / "answers").write_text("42")
    paths = [str(path) for path in (tmp_path / "answers", repository / "ports")]
    body = f"print([os.path.exists(path) for path in {paths}])"
    assert printed(confined, body) == "[False, False]"
    assert printed(unconfined, body) == "[True, True]"


@pytest.mark.parametrize("has_bubblewrap", [True, False])
def test_what_is_hidden_is_masked_inside_a_visible_folder(tmp_path, has_bubblewrap):
    """The venv lies in the course, and more of the course, and the home folder, in the venv."""
    venv = tmp_path / "course" / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    libraries = next(venv.glob("lib/python*/site-packages"))
    (libraries / "ours.pth").write_text("\n".join(filter(None, sys.path)))
    names = ["shown", "../../answers", "graded/a", "class.zip", "home/a"]
    files = [venv / "lib" / name for name in names] + [libraries / "mparity/lessons/ports/f.py"]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("x")
    hidden = [str(path) for path in (venv.parent, venv / "lib/graded", venv / "lib/class.zip")]
    (venv / "lib/link").symlink_to(venv / "lib/graded")
    body = f"""
        def is_read(path):
            try:
                return open(path).read() == "x"
            except OSError:
                return False
        print([is_read(path) for path in {list(map(str, files))}])
    """
    programs = Path(find_bubblewrap()).parent if has_bubblewrap else stopped_bubblewrap(tmp_path)
    script = f"""
import runpy
from pathlib import Path
tests = runpy.run_path({__file__!r})
launcher = tests["student_launcher"](128, list(map(Path, {hidden})), is_confined=True)()
print(tests["printed"](launcher, {body!r}))
launcher.close()
"""
    environment = os.environ | {
        "HOME": str(venv / "lib/home"),
        "PATH": str(programs),
    }
    done = subprocess.run(
        [venv / "bin/python", "-c", script], env=environment, capture_output=True, text=True
    )
    assert done.stdout.strip() == str([True] + [False] * 5), done.stderr


def test_only_a_bounded_copy_can_be_written(confined):
    body = """
        places = [folder for folder, _, _ in os.walk("/.mparity/staged")]
        places += ["/", "/dev", "/usr", sys.prefix, os.path.dirname(np.__file__)]
        print([place for place in places if not os.statvfs(place).f_flag & os.ST_RDONLY])
        here = os.statvfs(".")
        print(here.f_blocks * here.f_frsize, open("f.py", "a").write("#"))
    """
    assert printed(confined, body) == f"[]\n{sandbox_limits.FOLDER_BYTES} 1"


def test_fonts_are_not_listed_anew(new_confined):
    from matplotlib.font_manager import FontManager

    with closing(new_confined()) as launcher:
        body = "from matplotlib import pyplot; pyplot.plot([1, 2]); return 0"
        assert len(run(launcher, body).series) == 1
        assert (launcher.scratch / f"fontlist-v{FontManager.__version__}.json").is_file()


@pytest.fixture
def broken_bubblewrap(tmp_path, monkeypatch):
    """Works until the file that is returned exists."""
    switch, program = tmp_path / "broken", tmp_path / "bwrap"
    program.write_text(
        f'#!/bin/sh\nif [ "$1" != --help ] && [ -e "{switch}" ]; then\n'
        f'echo "bwrap: no namespaces" >&2; exit 1; fi\nexec "{find_bubblewrap()}" "$@"\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return switch


def test_a_sandbox_that_fails_is_never_the_students_failure(broken_bubblewrap):
    new_launcher = student_launcher(MEGABYTES, [], is_confined=True)
    broken_bubblewrap.touch()
    with closing(new_launcher()) as launcher:
        observed = run(launcher, "return 1")
    assert observed.status == "stalled"
    assert "no namespaces" in observed.fault.message
