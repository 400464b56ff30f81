"""The handout, and the check in it, as a student with nothing but NumPy runs it."""

import ast
import io
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import venv
import zipfile
from contextlib import closing, nullcontext
from pathlib import Path

import nbformat
import numpy as np
import pytest

from mparity.codec import wire
from mparity.course.course import open_course
from mparity.grade.feedback import State, state_of
from mparity.grade.handout import starters
from mparity.grade.handout.building import _write, write_handout
from mparity.grade.handout.checking import CASES_FILE, PublicAssignment
from mparity.grade.handout.help_text import help_text, is_code
from mparity.grade.handout.library import modules
from mparity.grade.handout.readme import _text, _verbatim
from mparity.grade.intake.entries import files_of, folder_entries
from mparity.grade.marking import Marker
from mparity.grade.preparing import prepare
from mparity.grade.stubs import is_untouched_starter
from mparity.matlab.parser import parse
from mparity.model.cases import Case, Interface
from mparity.model.errors import MparityError
from mparity.model.grades import Student
from mparity.model.values import Array
from mparity.python.discovery import Port
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner, Target
from mparity.python.source import read_source
from mparity.python.spawning import SpawningLauncher
from mparity.system.progress import no_progress
from mparity.system.staging import Staging
from mparity.verify.course_run import Options
from mparity.verify.recording import record_course

COURSE = {
    "reference_m/ridge.m": '''
        function [J, scaled] = ridge(X, w, lambda)
        % RIDGE  A penalised cost, """quoted""" \\N ```.
        %   J = ridge(X, w, lambda)
        %   J = sum(secretResidual .^ 2) + lambda;
        secretResidual = X * w;
        J = sum(secretResidual .^ 2) + lambda;
        scaled = @(t) t * J + 0.125 * lambda;
        end
    ''',
    "reference_m/growth.m": """
        % Growth from a measured start.
        rate = 0.37;
        measured = load('start.txt');
        start = mean(measured);
        later = start * exp(rate * measured);
        disp(start)
    """,
    "reference_m/summary.m": """
        measured = load('start.txt');
        spread = max(measured) / min(measured)
    """,
    "reference_m/start.txt": "1.25\n2.5\n4.125\n",
    "reference_m/unread.txt": "7\n",
    "mparity.toml": """
        cases = 6
        [originals.ridge]
        calls = ["ridge([1 2.5; 1.5 3.5; 2 7.25], [0.3; 0.8], 0.7)"]
        forbid = ["loops"]
        [originals.growth]
        points = 2
        [originals.summary]
        points = 1
    """,
}
RIDGE = "J = np.sum((X @ w) ** 2) + lambda_\n    return J, lambda t: t * J + 0.125 * lambda_"
LOAD = "measured = np.loadtxt('start.txt')\n"
GROWTH = LOAD + "start = measured.mean()\nlater = start * np.exp(rate * measured)\nprint(start)"
SUMMARY = LOAD + "spread = measured.max() / measured.min()\nprint(spread)"
STUB = "raise NotImplementedError  # Replace this line with your code."
BLANK = "# Your code goes here."
# Without these, the module that names one goes on.
OPTIONAL = {
    "compare/freedom.py": "scipy",
    "compare/sampling.py": "scipy",
    "system/cpu_time.py": "psutil",
    "system/write_guard.py": "landlock",
    # Only for a port that has imported it, or that takes its arrays.
    "python/drawing.py": "matplotlib",
    "python/artists.py": "matplotlib",
    "python/worker.py": "matplotlib",
    "python/convert.py": "scipy",
    # Only for grading's sandbox.
    "python/sandbox/limits.py": "psutil",
    "python/sandbox/kernel.py": "landlock pyseccomp",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for name, text in COURSE.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(textwrap.dedent(text).lstrip())
    return open_course(root)


@pytest.fixture(scope="module")
def handout(course, tmp_path_factory):
    out = tmp_path_factory.mktemp("handout")
    write_handout(course, out, None, lambda _: nullcontext(no_progress), notebooks=True)
    return out


@pytest.fixture(scope="module")
def assignment(course, handout):
    return prepare(course, None, no_progress)


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    home = tmp_path_factory.mktemp("bare")
    venv.create(home, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", vars={"base": str(home)}))
    for folder in Path(np.__file__).parents[1].glob("numpy*"):
        (libraries / folder.name).symlink_to(folder)
    return home / "bin" / "python"


@pytest.fixture(scope="module")
def compiled(handout, bare_python, tmp_path_factory):
    """After one run of the check, and what that said."""
    folder = shutil.copytree(handout, tmp_path_factory.mktemp("first") / "work")
    return folder, run_check([bare_python], folder)


@pytest.fixture
def work(compiled, tmp_path):
    return shutil.copytree(compiled[0], tmp_path / "my work")


def fill(folder, ridge=RIDGE, growth=GROWTH, summary=SUMMARY, suffix=".py"):
    for name, old, new in (
        ("assignment", STUB, ridge),
        ("growth", BLANK, growth),
        ("summary", BLANK, summary),
    ):
        path = folder / f"{name}{suffix}"
        new = new if suffix == ".py" else json.dumps(new)[1:-1]
        path.write_text(path.read_text().replace(old, new))


def run_check(python, folder):
    command = [*python, "check.py"]
    return subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300
    )


def graded(assignment, folder):
    files = files_of(list(folder_entries(folder)))
    return Marker(assignment, Launcher).grade(Student("a"), files)


def packed(handout):
    with zipfile.ZipFile(io.BytesIO((handout / "check.lib").read_bytes())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_it_holds_stubs_starters_and_the_data_that_is_read(handout):
    stems = ("assignment", "growth", "summary")
    code = {stem + suffix for stem in stems for suffix in (".py", ".ipynb")}
    others = {"README.md", "check.py", "check.lib", "start.txt"}
    assert {path.name for path in handout.iterdir()} == code | others
    stub = ast.parse((handout / "assignment.py").read_text()).body[-1]
    assert ast.unparse(stub.args) == "X, w, lambda_"
    for words in ('"""quoted""" \\N', "J = ridge(X, w, lambda)", "X: an array of shape (m, n)"):
        assert words in ast.get_docstring(stub)
    assert ast.get_docstring(stub).endswith("Do not use loops.\n1 point.")
    assert "rate = 0.37" in (handout / "growth.py").read_text()
    nbformat.validate(nbformat.read(handout / "growth.ipynb", 4))


def test_it_holds_no_solution_and_no_graded_case(handout, assignment, course):
    members = packed(handout)
    everything = b"".join([*members.values(), *(p.read_bytes() for p in handout.iterdir())])
    for secret in ("secretResidual", "0.125 *", "exp(rate", "max(measured", str(course.root)):
        assert secret.encode() not in everything
    public = wire.decode(members[CASES_FILE], PublicAssignment)
    assert [one.has_answers for one in public.exercises] == [True, True, False]
    for exercise in assignment.exercises:
        for case, answer in exercise.entry.reference.answered:
            results = (answer.values.get(name) for name in ("J", "later", "start", "spread"))
            for value in filter(None, [*case.args[:1] * (not case.generated), *results]):
                assert value.data.tobytes() not in members[CASES_FILE]
        (ours,) = (p.exercise for p in public.exercises if p.exercise.key == exercise.key)
        shared = {
            c.id for c in ours.entry.reference.cases
        } & exercise.entry.reference.expected.keys()
        assert shared == ({"script"} if exercise.key == "summary" else set())


def test_untouched_stubs_are_not_attempted(compiled, assignment):
    folder, done = compiled
    assert (done.returncode, done.stdout.count("Not attempted")) == (1, 3), done
    assert {state_of(mark) for mark in graded(assignment, folder).marks} == {State.NOT_ATTEMPTED}


def test_a_starter_is_untouched_until_code_is_added():
    def is_untouched(text):
        return is_untouched_starter(Port(read_source(Path("a.py"), text.encode())))

    assert is_untouched(f"import numpy as np\nx = np.ones(3)\n{BLANK}\n")
    assert not is_untouched(f"import numpy as np\n{BLANK}\nx = np.ones(3)\n")
    assert not is_untouched(f"x = 2\ny = x + 1\n{BLANK}\n")
    assert not is_untouched("x = 2\n")


@pytest.mark.parametrize("suffix", [".py", ".ipynb"])
def test_right_work_passes_and_gets_full_marks(work, bare_python, assignment, suffix):
    fill(work, suffix=suffix)
    # A notebook's `%run` is in a Python that has loaded IPython.
    as_notebook = "import sys, runpy; sys.modules['IPython'] = sys; "
    as_notebook += "runpy.run_path('check.py', run_name='__main__')"
    done = run_check([bare_python, *["-c", as_notebook] * (suffix == ".ipynb")], work)
    assert done.returncode == 0, done
    assert "untested  summary" in done.stdout and "Of start, only the shape" in done.stdout
    assert "Nothing failed" in done.stdout
    assert graded(assignment, work).score == 4


def test_wrong_work_is_explained(work, bare_python):
    looping = RIDGE.replace("np.sum((X @ w) ** 2)", "sum(r * r for r in X @ w)")
    fill(work, looping, GROWTH.replace("rate *", "0.37 *"), LOAD + "spread = measured")
    done = run_check([bare_python], work)
    assert (done.returncode, done.stdout.count("FAILED")) == (1, 3), done
    for words in ("forbids loops", "later[", "spread should be a number"):
        assert words in done.stdout


def test_the_check_accepts_what_grading_does(make_course, bare_python, tmp_path):
    original = """
        function g = pull(v, X)
        W = reshape(v, size(X));
        G = W .* X;
        g = G(:);
        end
    """
    settings = 'cases = 6\n[originals.pull]\ncalls = ["pull([1.5;2;3;4;5;6.5], [1 2.5 3; 4 5 7])"]'
    course = open_course(make_course({"pull.m": original, "mparity.toml": settings}))
    out = tmp_path / "out"
    write_handout(course, out, None, lambda _: nullcontext(no_progress), notebooks=False)
    (out / "own.py").write_text("def pull(v, X):\n    return (v.reshape(X.shape) * X).ravel()")
    done = run_check([bare_python], out)
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["passed", "pull"]), done


def test_what_is_printed_from_withheld_data_is_checked(make_course, bare_python, tmp_path):
    files = {
        "rain.m": "x = load('mm.txt');\nlevel = 2.5;\nx = 2 * x;\n"
        "fprintf('Excess: %f', sum(x - level));\nfprintf('Mean: %f', mean(x));",
        "m:mm.txt": "1.5\n4\n7.25\n",
        "mparity.toml": "[originals.rain]\npoints = 1",
    }
    course, out = open_course(make_course(files)), tmp_path / "out"
    write_handout(course, out, None, lambda _: nullcontext(no_progress), notebooks=False)
    start = "import numpy as np\nlevel = 2.5\nx = 2 * np.loadtxt('mm.txt')\n"
    for formula, status in (("x + level", 1), ("x - level", 0)):
        (out / "rain.py").write_text(f"{start}print(sum({formula}))")
        done = run_check([bare_python], out)
        assert done.returncode == status, done
    assert 'Only grading checks the value for "Mean"' in " ".join(done.stdout.split())


def test_the_library_needs_only_numpy():
    for path, imported in modules().items():
        optional = OPTIONAL.get(path.as_posix().rpartition("mparity/")[2], "").split()
        libraries = {name.partition(".")[0] for name in imported} - {"mparity", "numpy", *optional}
        assert libraries <= sys.stdlib_module_names, path


def test_nothing_is_written_over(tmp_path):
    (tmp_path / "assignment.py").write_text("mine")
    with pytest.raises(MparityError, match=r"another assignment\.py, so nothing was written"):
        _write(tmp_path, {"README.md": b"new", "assignment.py": b"stub"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    _write(tmp_path, {"README.md": b"new", "assignment.py": b"mine"})
    assert (tmp_path / "README.md").read_text() == "new"


@pytest.mark.parametrize(
    "line",
    [
        "J = mean((X*t - y).^2) / 2;",
        "Old way: grad = X' * (h - y) / m;",
        "theta(j) = theta(j) - alpha * g",
        "X' * (h - y)",
        "for i = 1:m",
        "if x > 0",
        "end",
        "total += x;",
        "return (X @ w - y).mean()",
        "In Python, use np.linalg.solve(A, b) here",
        "h = X @ theta",
        "Try `inv(A) * b` first",
    ],
)
def test_commented_out_code_is_known(line):
    assert is_code(line, "cost")


@pytest.mark.parametrize(
    "line",
    [
        "COST Compute the cost of a fit",
        "J = COST(X, y, theta) computes the cost",
        "[J, grad] = cost(X, y, theta)",
        "alpha - rate",
        "theta (n x 1)",
        "Inputs:",
        "if the step is too long (or NaN) it stops",
        "The default is tol = 1e-6.",
    ],
)
def test_prose_is_kept(line):
    assert not is_code(line, "cost")


def test_help_ends_at_a_blank_line_and_quotes_no_formula():
    file = parse(
        "function h = f(X, t)\n% F Predicts.\n% Just take X*t+1 and go.\n\n% Step 1\nh = X * t + 1;"
    )
    assert help_text(file, "f") == ("F Predicts.", 1)


def test_text_stays_text_in_markdown():
    assert _text("<b>a_b</b> | *c* _d") == r"\<b\>a_b\</b\> \| \*c\* \_d"
    assert _verbatim("```\n# x") == "````text\n```\n# x\n````"


@pytest.mark.parametrize(
    "data",
    [
        np.arange(0, 3, 0.1),
        np.linspace(0, 1, 50),
        np.ones((4, 4)),
        np.eye(30),
        [np.nan, -np.inf, 1j],
    ],
)
def test_a_starter_has_the_very_same_inputs(data):
    written = starters._literal(Array(np.atleast_2d(data)), is_count=False)
    np.testing.assert_array_equal(eval(written), data)


def test_a_spawned_process_may_print_crash_or_hang():
    source = "import os\ndef f():\n    os.write(1, b'x')\n    return 1\n"
    source += "def crash():\n    os._exit(3)\ndef hang():\n    while True: pass\n"
    file = Path("/work/port.py")
    staging, interface = (
        Staging(file.parent, {file: source}),
        Interface("f", "function", (), ("y",)),
    )
    with closing(SpawningLauncher()) as launcher:
        statuses = [
            PortRunner(launcher).run(Target(staging, file, name, interface, 0.1), [Case("a", "")])
            for name in ("f", "crash", "hang")
        ]
    assert [observed.status for (observed,) in statuses] == ["returned", "crashed", "timed-out"]


@pytest.fixture
def windows_python():
    if not (shutil.which("wine") and (python := os.environ.get("MPARITY_WINE_PYTHON"))):
        pytest.skip("needs Wine, and in MPARITY_WINE_PYTHON a python.exe with the libraries")
    return ["wine", python]


def test_the_check_runs_on_windows(work, windows_python):
    fill(work, RIDGE.replace("** 2", "** 3"))
    done = run_check(windows_python, work)
    assert (done.returncode, done.stdout.count("FAILED")) == (1, 1), done
    assert "J should be" in done.stdout


def test_a_baseline_is_verified_on_windows(course, work, windows_python, repository, tmp_path):
    root = shutil.copytree(course.root, tmp_path / "course")
    record_course(open_course(root), Options(), no_progress)
    outside = "open('../left.txt', 'w').close()\n"
    fill(work, growth=outside + GROWTH, summary=SUMMARY + "\nraise ValueError('here')")
    shutil.copytree(
        work, root / "ports", ignore=shutil.ignore_patterns("check*", "*.ipynb", "*.txt")
    )
    command = [*windows_python, "-m", "mparity", "verify", "--recorded", f"Z:{root}"]
    report = tmp_path / "report.json"
    done = subprocess.run(
        [*command, "--json", f"Z:{report}"],
        cwd=repository,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    assert done.returncode == 1, done
    growth, ridge, summary = json.loads(report.read_text())["results"]
    assert {growth["verdict"], ridge["verdict"]} <= {"identical", "equivalent"}
    assert summary["message"].startswith("ports/summary.py, line ")
    assert not (root / "left.txt").exists()
