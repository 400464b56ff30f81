"""Courses on disk, checked in real Octave."""

import itertools
import subprocess
import sys
import textwrap
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from mparity.course.course import open_course
from mparity.octave.locate import find_octave
from mparity.octave.runner import OctaveRunner
from mparity.octave.session import Session
from mparity.python.drawing import Drawing
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner
from mparity.reference.live import LiveOracle, Sampling
from mparity.verify.course_run import Verifier, planned_checks

REPOSITORY = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Tests neither read nor fill the user's cache of answers."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MPARITY_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def shared():
    folder = REPOSITORY.parent / "shared"
    if not any(folder.glob("*")):
        pytest.skip("../shared is absent or empty")
    return folder


@pytest.fixture(scope="session")
def octave_executable():
    return find_octave().executable


@pytest.fixture
def pytester(octave_executable, pytester, monkeypatch):
    """It moves HOME, which would hide the Octave in the user's cache folder."""
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(octave_executable))
    return pytester


@pytest.fixture(scope="session")
def octave_runner():
    with closing(Session()) as session:
        yield OctaveRunner(session)


@pytest.fixture(scope="session")
def launcher():
    with closing(Launcher()) as started:
        yield started


@pytest.fixture(scope="session")
def port_runner(launcher):
    return PortRunner(launcher)


@pytest.fixture(scope="session")
def watching():
    """Watches matplotlib in this process as a port's is watched, and then leaves it as it was."""
    from matplotlib import animation, axes, figure, pyplot
    from mpl_toolkits.mplot3d import Axes3D

    pyplot.switch_backend("Agg")

    @contextmanager
    def watched():
        owners = (axes.Axes, Axes3D, figure.Figure, animation.Animation, pyplot)
        before = [dict(vars(owner)) for owner in owners]
        drawing = Drawing()
        drawing.watch()
        try:
            yield drawing
        finally:
            for owner, members in zip(owners, before, strict=True):
                for name, member in dict(vars(owner)).items():
                    if name not in members:
                        delattr(owner, name)
                    elif member is not members[name]:
                        setattr(owner, name, members[name])

    return watched


@pytest.fixture
def make_course(tmp_path):
    """Writes a course. A `.m` goes under reference_m/ and a `.py` under ports/, as does any name
    that starts with `m:` or `py:`; anything else goes at the top."""
    numbers = itertools.count()

    def make(files):
        root = tmp_path / f"course{next(numbers)}"
        for name, contents in files.items():
            kind, _, relative = name.rpartition(":")
            folder = {"m": "reference_m", "py": "ports"}.get(kind or name.rpartition(".")[2], "")
            path = root / folder / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(contents, str)
            path.write_bytes(
                textwrap.dedent(contents).lstrip("\n").encode() if is_text else contents
            )
        return root

    return make


@pytest.fixture(scope="session")
def verifier_of(octave_runner, port_runner):
    def verifier(course, seed=0, **sampling):
        oracle = LiveOracle(course, Sampling(seed, **sampling), octave_runner)
        return Verifier(course, oracle, port_runner)

    return verifier


@pytest.fixture
def check(make_course, verifier_of):
    """Checks a course without starting Octave anew, and gives the results by original."""

    def run(files, seed=0, **sampling):
        verifier = verifier_of(open_course(make_course(files)), seed, **sampling)
        results = [verifier.check(*planned) for planned in planned_checks(verifier.course)[0]]
        return {result.original: result for result in results}

    return run


@pytest.fixture(scope="session")
def mparity():
    """Runs the whole command, which costs seconds."""

    def run(*arguments, cwd=REPOSITORY, **options):
        command = [sys.executable, "-m", "mparity", *map(str, arguments)]
        return subprocess.run(
            command, cwd=cwd, capture_output=True, text=True, timeout=240, **options
        )

    return run
