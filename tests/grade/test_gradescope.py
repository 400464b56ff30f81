"""The autograder, built by the command, unpacked and run as Gradescope runs it."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from mparity.grade.gradescope.building import check_autograder_path
from mparity.grade.gradescope.running import grade_submission
from mparity.model.errors import MparityError
from mparity.python.sandbox.bubblewrap import find_bubblewrap
from tests.grade.systems import WITHOUT_LANDLOCK, WITHOUT_SECCOMP

NAMES = ("twice", "spread", "peek", "absent")
DRIVER = "x = [1; 4; 9];\n" + "".join(f"{name}_y = {name}(x);\n" for name in NAMES)
SUBMISSION = """
import posix, socket
import numpy as np

def twice(x):
    return 2 * x

def spread(x):
    return np.std(x)

def peek(x):
    for path, mode in [("source/assignment.bin", 0), ("results/results.json", posix.O_WRONLY)]:
        try:
            posix.open({root!r} + "/" + path, mode)
        except OSError:
            continue
        raise RuntimeError(f"opened {{path}}")
    return 2 * x

def absent(x):
    import a_library_that_nobody_has
"""


@pytest.fixture(scope="module")
def autograder(tmp_path_factory, mparity):
    course = tmp_path_factory.mktemp("course")
    originals = course / "reference_m"
    originals.mkdir()
    (originals / "driver.m").write_text(DRIVER)
    for name in NAMES:
        formula = "std(x)" if name == "spread" else "2 * x"
        source = f"function y = {name}(x)\n  y = {formula}; % only in the original\nend\n"
        (originals / f"{name}.m").write_text(source)
    done = mparity("gradescope", "--course", course, "--out", course / "autograder.zip")
    assert done.returncode == 0, done.stderr
    return course / "autograder.zip"


@pytest.fixture
def root(autograder):
    """Open to all, as /autograder is, so that only the autograder's own guards protect it."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(autograder) as archive:
            for member in archive.infolist():
                Path(archive.extract(member, root / "source")).chmod(member.external_attr >> 16)
        for name in ("submission", "results", "bin"):
            (root / name).mkdir()
        for program in ("bash", "mkdir", "chmod"):
            (root / "bin" / program).symlink_to(shutil.which(program))
        (root / "submission" / "work.py").write_text(SUBMISSION.format(root=folder))
        yield root


def results_of(root):
    return json.loads((root / "results" / "results.json").read_text())


def run(root, *, has_bubblewrap, system=()):
    environment = {"PATH": str(root / "bin"), "XDG_CACHE_HOME": str(root / "bin")}
    if has_bubblewrap:
        (root / "bin" / "bwrap").symlink_to(find_bubblewrap())
    environment |= {"MPARITY_AUTOGRADER": str(root), "MPARITY_PYTHON": sys.executable}
    command = [*system, root / "source/run_autograder"]
    done = subprocess.run(command, env=environment, capture_output=True)
    return done, results_of(root)


def assert_failed_loudly(done, results):
    assert done.returncode != 0
    assert "score" not in results
    assert "no grade yet" in results["output"]


CONTAINERS = {
    "bubblewrap": {"has_bubblewrap": True},
    "landlock": {"has_bubblewrap": False},
    "another user": {"has_bubblewrap": False, "system": WITHOUT_LANDLOCK},
}


@pytest.mark.parametrize("container", CONTAINERS)
def test_it_grades_without_octave_and_keeps_the_answers_and_the_network(root, container):
    with socket.create_server(("127.0.0.1", 0)) as server:
        calling = f"""def twice(x):
    try:
        socket.socket().connect({server.getsockname()})
    except OSError:
        return 2 * x
"""
        work = root / "submission" / "work.py"
        work.write_text(
            work.read_text().replace("def twice(x):\n    return 2 * x\n", "\n\n") + calling
        )
        done, results = run(root, **CONTAINERS[container])
    if container == "another user" and os.geteuid() != 0:
        # With no way to keep the code from the answers, it must not run the code at all.
        assert_failed_loudly(done, results)
        return
    assert done.returncode == 0, done.stderr
    tests = {test["name"]: test for test in results["tests"]}
    scores = {name: test.get("score") for name, test in tests.items()}
    assert scores == {"twice": 1, "peek": 1, "spread": 0, "absent (awaits the instructor)": None}
    assert results["score"] == 2
    assert results["output"].startswith("Not final")
    assert "work.py:9" in tests["spread"]["output"]
    assert "\ncause " in tests["spread"]["output"]
    assert "\nfix " not in tests["spread"]["output"]


def test_where_the_network_cannot_be_closed_nothing_is_run(root):
    assert_failed_loudly(*run(root, has_bubblewrap=False, system=WITHOUT_SECCOMP))


def test_a_fault_of_the_harness_is_no_zero(root):
    (root / "source" / "assignment.bin").write_bytes(b"damaged")
    assert_failed_loudly(*run(root, has_bubblewrap=True))


def test_what_there_was_no_time_for_awaits_the_instructor(root):
    endless = "".join(f"def {name}(x):\n    while True: pass\n" for name in NAMES)
    (root / "submission" / "work.py").write_text(endless)
    grade_submission(root, seconds=0.7)
    tests = results_of(root)["tests"]
    assert ["score" not in t and "out of time" in t["output"] for t in tests] == [True] * 4


def test_a_link_to_the_answers_is_refused(root):
    (root / "submission" / "data.txt").symlink_to(root / "source" / "assignment.bin")
    grade_submission(root)
    assert "data.txt is a link" in results_of(root)["tests"][0]["output"]


def test_the_zip_holds_no_original_and_no_solution(autograder):
    with zipfile.ZipFile(autograder) as archive:
        names = archive.namelist()
        assert not any(b"only in the original" in archive.read(name) for name in names)
    assert not [name for name in names if name.endswith(".m") or "/lessons/" in name]


def test_setup_installs_all_that_grading_imports(root):
    source = root / "source"
    subprocess.run(["bash", "-n", source / "setup.sh"], check=True)
    script = (
        "import sys; old = set(sys.modules); import mparity.grade.gradescope.running; "
        "import landlock, pyseccomp; "
        "print(*set(sys.modules) - old)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=source, text=True).split()
    pinned = re.findall(r"^[\w-]+", (source / "requirements.txt").read_text(), re.M)
    needs = " ".join(
        [*pinned, *(need for name in pinned for need in metadata.requires(name) or ())]
    )
    libraries = {name.split(".")[0] for name in modules if not name.startswith("_")}
    libraries -= {"mparity", *sys.stdlib_module_names}
    assert [name for name in libraries if name not in needs.replace("-", "_")] == []


def test_only_an_autograder_is_written_over(autograder, tmp_path):
    check_autograder_path(autograder)
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("setup.sh", "")
    (tmp_path / "notes.txt").write_text("mine")
    for path in tmp_path.iterdir():
        with pytest.raises(MparityError, match="did not make it"):
            check_autograder_path(path)
