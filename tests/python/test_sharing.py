"""Runs share a process only where none can tell."""

import os
import signal
import socket
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from mparity.model.cases import Case, Interface
from mparity.model.values import Array, matrix
from mparity.python.footprint import footprint
from mparity.python.hosting import sharing_processes
from mparity.python.launcher import Launcher
from mparity.python.policy import Policy
from mparity.python.protocol import next_order, order
from mparity.python.runner import PortRunner, Target
from mparity.system.staging import Staging

FILE, HELPER = Path("/course/f.py"), Path("/course/tools/helper.py")
NUMPY = "import numpy as np\n"
TEMPORARY = "__import__('pathlib').Path(__import__('tempfile').gettempdir(), 'left')"


@pytest.mark.parametrize(
    ("source", "is_contained", "may_draw"),
    [
        (NUMPY + "def f(x): x[0] = np.pi", True, False),
        ("from tools import helper\nimport tools.helper\nfrom .helper import g", True, False),
        ("class A:\n def __init__(self): self.x = 1", True, False),
        ("with __import__('contextlib').suppress(): a = 1", True, False),
        ("from numpy import *\nx = random.rand()", True, True),
        ("from numpy.random import normal", True, True),
        ("from scipy import stats", True, True),
        ("__import__('random')", False, True),
        ("__import__(name)", False, True),
        ("import unstaged", False, True),
        ("def f():\n import os", False, True),
        (NUMPY + "np.pi = 3", False, True),
        (NUMPY + "a, np.pi = 2, 3", False, True),
        (NUMPY + "del np.pi", False, True),
        (NUMPY + "np.__dict__['pi'] = 3", False, True),
        (NUMPY + "setattr(np, 'pi', 3)", False, True),
        ("from numpy import empty as blank", False, True),
        (NUMPY + "y = np.divide(a, b, where=b != 0)", False, True),
        (NUMPY + "y: np.ndarray = np.divide(a, b, out=c, where=b != 0)", True, False),
        (NUMPY + "y = np.ndarray(3)", False, True),
        ("from scipy.io import mmwrite", False, True),
        ("def f(:", False, True),
    ],
)
def test_what_code_can_reach(source, is_contained, may_draw):
    assert footprint({FILE: source, HELPER: ""})[:2] == (is_contained, may_draw)


def test_a_file_does_not_stand_for_the_standard_module_of_its_name():
    assert not footprint({FILE: "import time", Path("/course/time.py"): ""}).is_contained


class CountingLauncher(Launcher):
    forks = 0

    def fork(self, preload):
        self.forks += 1
        return super().fork(preload)


@pytest.fixture(scope="module")
def counting():
    with closing(CountingLauncher()) as launcher:
        yield launcher


def run(launcher, body, helper=None):
    sources = {FILE: f"{NUMPY}def f(x):\n    {body}\n"} | ({HELPER: helper} if helper else {})
    staging = Staging(FILE.parent, sources, search_path=(FILE.parent,))
    interface = Interface("f", "function", ("x",), ("y",))
    target = Target(staging, FILE, "f", interface, 5, policy=Policy(old_numpy=True))
    case = Case("only", "", (Array(np.zeros((1, 1))),), nargout=1)
    (observed,) = PortRunner(launcher).run(target, [case])
    return observed.fault.message if observed.fault else observed.values["y"].data.tolist()


def test_each_run_in_one_process_has_its_own_sources(counting):
    before, body = counting.forks, "from tools.helper import a; return a"
    with sharing_processes():
        assert [run(counting, body, f"a = {k}") for k in (1, 2)] == [1, 2]
        assert "ZeroDivisionError" in run(counting, "1 / 0")
        assert run(counting, body, "a = 3") == 3
        assert counting.forks == before + 1
        assert "No module named" in run(counting, body)
    assert run(counting, "return 4") == 4
    assert counting.forks == before + 3


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("np.pi = 3", "return np.pi > 3"),
        ("np.seterr(all='raise')", "return np.isinf(np.float64(1) / 0)"),
        ("np.set_printoptions(precision=1)", "return str(np.ones(1) / 8) == '[0.125]'"),
        (f"{TEMPORARY}.touch()", f"return not {TEMPORARY}.exists()"),
        ("np.save('left', 1)", "import pathlib; return not pathlib.Path('left.npy').exists()"),
    ],
)
def test_no_run_finds_what_another_left(counting, first, second):
    with sharing_processes():
        assert run(counting, f"{first}; return 0") == 0
        assert run(counting, second) is True


def test_arrays_arrive_in_row_order_and_cases_without_their_origin():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        order(ours, np.asfortranarray([[0.5, 1.5], [2.5, 3.5]]))
        assert next_order(theirs).ravel("K").tolist() == [0.5, 1.5, 2.5, 3.5]
        order(ours, Case("first", "solution.m:3", seed=4))
        assert vars(next_order(theirs)) == vars(Case("first", "", seed=4))


def test_ports_that_plot_have_a_worker_of_their_own_which_is_replaced_if_lost(counting):
    parent = "import os; return os.getppid()"
    plain, plotting = run(counting, parent), run(counting, f"{parent}  # matplotlib")
    assert plain == run(counting, parent) != plotting
    os.kill(plotting, signal.SIGKILL)
    assert run(counting, f"{parent}  # matplotlib") not in (plain, plotting)
    assert run(counting, "import sys; return 'matplot' 'lib' in sys.modules") is False


def test_the_files_that_a_port_used_are_known(counting, tmp_path):
    (tmp_path / "listed").mkdir()
    (tmp_path / "data.txt").write_text("2")
    (tmp_path / "sound.py").touch()
    (tmp_path / "damaged.py").write_text("(")
    runner = PortRunner(counting)
    source = (
        f"import os, sys, numpy.ma\ndef f():\n sys.path.append(home := {str(tmp_path)!r})\n"
        " open(home + '/data.txt'); os.listdir(home + '/listed'); os.path.realpath(home + '/no')\n"
        " open(home + '/out.txt', 'w'); import sound, damaged"
    )
    target = Target(Staging(FILE.parent, {FILE: source}), FILE, "f", Interface("f", "function"), 5)
    assert "SyntaxError" in runner.run(target, [Case("only", "")])[0].fault.message
    names = ("data.txt", "listed", "no", "sound.py", "damaged.py")
    assert runner.files_used == {FILE, *(tmp_path / name for name in names)}


def test_each_run_of_a_script_starts_afresh(counting):
    source = "from tools.helper import seen\na = 2\nseen.append(a)\ny = sum(seen)\n"
    staging = Staging(FILE.parent, {FILE: source, HELPER: "seen = []"}, search_path=(FILE.parent,))
    interface = Interface("f", "script", outputs=("y",), literals={"a": matrix(2)})
    cases = [Case("a", ""), Case("b", "", variables={"a": matrix(5)}), Case("c", "")]
    before = counting.forks
    observed = PortRunner(counting).run(Target(staging, FILE, None, interface, 5), cases)
    assert [(o.values["y"].data, o.shared_inputs) for o in observed] == [
        (k, ("a",)) for k in (2, 5, 2)
    ]
    assert counting.forks == before + 1


def test_a_process_that_wrote_beside_its_copy_is_replaced(counting):
    before = counting.forks
    with sharing_processes():
        run(counting, "import pathlib; pathlib.Path('../../left').write_text(''); return 0")
        run(counting, "return 0")
    assert counting.forks == before + 2
