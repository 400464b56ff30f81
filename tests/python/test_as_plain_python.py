"""A port that works in plain Python works in a check, and leaves the user's files alone."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from mparity.course.course import open_course
from mparity.model.cases import Case, Interface
from mparity.model.files import FileUse
from mparity.model.values import matrix
from mparity.python.port_folder import port_folder
from mparity.python.runner import Target
from mparity.system.staging import Staging

START = (
    "import importlib.util, logging, os, runpy, sqlite3, sys\nhere = os.path.dirname(__file__)\n"
)
FILES = {
    "f.m": "function y = f(x)\ny = x;",
    "params_1.py": "K = 2",
    "py:../common.py": "K = 3",
    "py:../lib/kit/__init__.py": "from .inner import K",
    "py:../lib/kit/inner.py": "K = 4",
    "py:../colorsys.py": "raise SystemExit",
}
CASES = [Case(str(k), "", (matrix(k),), nargout=1) for k in (1, 2)]


@pytest.fixture
def target_of(make_course):
    def target(port, files=FILES, **interface):
        course = open_course(make_course({**files, "f.py": START + port}))
        with closing(sqlite3.connect(course.root / "ports/k.db")) as database:
            database.executescript("create table t (k); insert into t values (5)")
        folder, original = port_folder(course), course.namesakes["f"][0]
        (found,) = folder.ports(original)
        staging = folder.staging(found, Staging(original.path.parent), FileUse())
        offered = Interface("f", "function", ("x",), ("y",), **interface)
        return Target(staging, found.path, "f", offered, 5)

    return target


def results(observed):
    return [o.fault.message if o.fault else o.values["y"].data.item() for o in observed]


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("K = importlib.import_module(f'params_{1}').K", 2),
        ("sys.path.insert(0, here + '/..')\nfrom common import K", 3),
        ("sys.path.append('../' + 'bil'[::-1])\nfrom kit import K", 4),
        ("K = runpy.run_path(here + '/../common.py')['K']", 3),
        (
            "spec = importlib.util.spec_from_file_location('m', here + '/params_1.py')\n"
            "spec.loader.exec_module(m := importlib.util.module_from_spec(spec))\nK = m.K",
            2,
        ),
        ("import colorsys\nK = colorsys.rgb_to_hsv(0, 0, 7)[2]", 7),
        ("K = os.read(__import__('posix').open(here + '/k.db', 0), 1)[0]", ord("S")),
    ],
)
def test_modules_and_data_are_found(target_of, port_runner, code, value):
    target = target_of(f"{code}\ndef f(x): return K * x")
    assert results(port_runner.run(target, CASES)) == [value, 2 * value]


def test_only_a_courses_own_port_finds_what_was_not_staged(target_of, port_runner):
    target = target_of("from common import K\ndef f(x): return K")
    target = replace(target, staging=replace(target.staging, finds_modules=False))
    assert results(port_runner.run(target, CASES[:1])) == [
        "ModuleNotFoundError: No module named 'common'"
    ]


@pytest.mark.parametrize("name", ["name", "f'file:{name}?mode=rw', uri=True"])
def test_a_database_is_changed_only_in_the_copy(target_of, port_runner, name):
    target = target_of(
        f"name = os.path.join(here, 'bd.k'[::-1])\ndb = sqlite3.connect({name})\n"
        "def f(x):\n    db.executescript('update t set k = k + 1')\n"
        "    return db.execute('select k from t').fetchone()[0]"
    )
    before = (file := target.file.with_name("k.db")).read_bytes()
    assert results(port_runner.run(target, CASES)) == [6, 7]
    assert file.read_bytes() == before


def test_text_is_caught_through_a_stream_that_was_kept(target_of, port_runner):
    target = target_of(
        "logging.basicConfig(stream=sys.stdout, format='%(message)s')\nprint('loading')\n"
        "def f(x, out=sys.stdout):\n    logging.error(x)\n    print(2 * x, file=out)\n"
        "    print(3 * x, file=sys.__stdout__)\n    return x"
    )
    assert [o.printed for o in port_runner.run(target, CASES)] == ["1\n2\n3\n", "2\n4\n6\n"]


def test_a_port_with_state_starts_each_case_with_new_modules_and_folders(target_of, port_runner):
    port = "import state\nos.mkdir('results')\ndef f(x):\n    state.t += x\n    return state.t"
    target = target_of(port, FILES | {"state.py": "t = 0"}, calls_per_case=3)
    assert results(port_runner.run(target, CASES)) == [3, 6]


def test_a_case_does_not_find_the_globals_of_the_last(target_of, port_runner):
    cases = [replace(CASES[0], variables={"G": matrix(7)}), CASES[1]]
    assert results(port_runner.run(target_of("G = 3\ndef f(x): return G * x"), cases)) == [7, 6]


def test_a_plot_is_seen_in_a_module_that_was_not_staged(target_of, port_runner):
    files = FILES | {"py:../chart.py": "from matplotlib.pyplot import plot"}
    target = target_of("from chart import plot\ndef f(x): plot([x, 9]); return x", files)
    (series,) = port_runner.run(target, CASES[:1])[0].series
    assert series.arrays[-1].tolist() == [1, 9]
