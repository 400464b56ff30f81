"""Whatever changes the original's answers, the cache does not give the old ones."""

import os
import shutil
from contextlib import closing

import pytest

from mparity.course.course import open_course
from mparity.octave.runner import OctaveRunner
from mparity.octave.session import Session
from mparity.reference.fingerprint import fingerprint

ONE, TWO = "1\n", "2\n"


def function(name, body, params="x"):
    return f"function y = {name}({params})\ny = {body};\nend\n"


# The original `f`, the files beside it, and their changes, after which its `y` is 2 and not 1.
# None removes a file. AWAY is a folder outside the course.
CHANGES = {
    "the original": ("y = 1", {}, {"f.m": "y = 2"}),
    "a helper": ("y = g(0)", {"g.m": function("g", 1)}, {"g.m": function("g", 2)}),
    "a nearer helper": ("y = g(0)", {"lib/g.m": function("g", 1)}, {"g.m": function("g", 2)}),
    "a helper that shadows a built-in": ("y = cosh(0)", {}, {"cosh.m": function("cosh", 2)}),
    "a shadow that goes": ("y = cosh(0) + 1", {"cosh.m": function("cosh", 0)}, {"cosh.m": None}),
    "a helper outside the course": (
        "addpath('AWAY'); y = g(0)",
        {"AWAY/g.m": function("g", 1)},
        {"AWAY/g.m": function("g", 2)},
    ),
    "a helper whose name is built": (
        "addpath('lib'); y = feval(sprintf('g%d', 1), 0)",
        {"lib/g1.m": function("g1", 1)},
        {"lib/g1.m": function("g1", 2)},
    ),
    "a script found by a pattern": (
        "y = 0; run(dir('step*.m').name); y",
        {"step1.m": "y = 1;"},
        {"step1.m": "y = 2;"},
    ),
    "the calling script": (function("f", "x"), {"demo.m": "f(1)"}, {"demo.m": "f(2)"}),
    "the calling script's data": (
        function("f", "x"),
        {"demo.m": "f(load('AWAY/a.txt'))", "AWAY/a.txt": ONE},
        {"AWAY/a.txt": TWO},
    ),
    "data": ("y = load('a.txt')", {"a.txt": ONE}, {"a.txt": TWO}),
    "data without its ending": ("y = load('AWAY/a')", {"AWAY/a.mat": ONE}, {"AWAY/a.mat": TWO}),
    "data whose name is built": ("y = load(char([97 98]))", {"ab": ONE}, {"ab": TWO}),
    "data by absolute path": ("y = csvread('AWAY/a')", {"AWAY/a": ONE}, {"AWAY/a": TWO}),
    "data after cd": ("cd AWAY; y = str2num(fileread('a'))", {"AWAY/a": ONE}, {"AWAY/a": TWO}),
    "data along the path": ("addpath AWAY; y = load('a')", {"AWAY/a": ONE}, {"AWAY/a": TWO}),
    "data that is copied": (
        "copyfile('AWAY/a', 'b'); y = load('b')",
        {"AWAY/a": ONE},
        {"AWAY/a": TWO},
    ),
    "data that is renamed": (
        "rename('AWAY/a', 'b'); y = load('b')",
        {"AWAY/a": ONE},
        {"AWAY/a": TWO},
    ),
    "data that is opened to append": (
        "function y = f()\nid = fopen('AWAY/a', 'a+'); frewind(id); y = fscanf(id, '%d');",
        {"AWAY/a": ONE},
        {"AWAY/a": TWO},
    ),
    "nearer data": ("y = load('a.txt')", {"lib/a.txt": ONE}, {"a.txt": TWO}),
    "a file where exist looked": ("y = 1 + (exist('AWAY/a', 'file') > 0)", {}, {"AWAY/a": ""}),
    "a file where isfile looked": ("y = 1 + isfile(char([97 98]))", {}, {"ab": ""}),
    "a file that could not be opened": (
        function("f", "1 + (fopen('AWAY/a') > 0)", ""),
        {},
        {"AWAY/a": ""},
    ),
    "a folder where it looked": ("y = 1 + isfolder('AWAY/d')", {}, {"AWAY/d/a": ""}),
    "a file that goes": ("y = 2 - isfile('AWAY/a')", {"AWAY/a": ""}, {"AWAY/a": None}),
    "a file's size": ("y = dir('AWAY/a').bytes", {"AWAY/a": "x"}, {"AWAY/a": "xx"}),
    "a listed folder": ("y = numel(dir('AWAY')) - 2", {"AWAY/a": ""}, {"AWAY/b": ""}),
    "a pattern's matches": ("y = numel(glob('AWAY/*.x'))", {"AWAY/a.x": ""}, {"AWAY/b.x": ""}),
    "a typed call": (
        function("f", "x"),
        {"../mparity.toml": "cases = 0\noriginals.f.calls = ['f(1)']"},
        {"../mparity.toml": "cases = 0\noriginals.f.calls = ['f(2)']"},
    ),
}


@pytest.fixture
def write(tmp_path):
    """Writes files beside the originals. One that was there keeps its time of modification."""
    away, originals = tmp_path / "away", tmp_path / "course/reference_m"
    away.mkdir()
    originals.mkdir(parents=True)
    (originals.parent / "mparity.toml").write_text("cases = 0\n")

    def write_files(files):
        for name, text in files.items():
            path = originals / name.replace("AWAY", str(away))
            path.parent.mkdir(exist_ok=True)
            before = path.stat() if path.exists() else None
            if text is None:
                path.unlink()
                continue
            path.write_text(text.replace("AWAY", str(away)))
            if before:
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        course = open_course(originals.parent)
        return course, course.namesakes["f"][0]

    return write_files


def y_of(oracle, original):
    reference = oracle.reference(original)
    assert reference.problem is None
    return [answer.values["y"].data.item() for _, answer in reference.answered]


@pytest.mark.parametrize(("code", "files", "changes"), CHANGES.values(), ids=CHANGES)
def test_a_change_renews_the_cache_and_outdates_a_baseline(
    write, cached, no_octave, code, files, changes
):
    course, f = write({"f.m": code} | files)
    assert y_of(cached(course), f) == [1]
    course, f = write({})
    again = cached(course, no_octave)
    assert y_of(again, f) == [1]
    recorded = again.fingerprint(f)
    course, f = write(changes)
    assert y_of(cached(course), f) == [2]
    assert fingerprint(course, f, recorded) != recorded


UNRELATED = {
    "another original": {"other.m": "z = 3"},
    "other data": {"b.txt": TWO},
    "its own output": {"AWAY/out": TWO},
    "the time limit and the points": {
        "../mparity.toml": "cases = 0\ntimeout = 9\noriginals.f.points = 2"
    },
}


@pytest.mark.parametrize("changes", UNRELATED.values(), ids=UNRELATED)
def test_what_it_does_not_depend_on_may_change(write, cached, no_octave, changes):
    code = "cd('.'); csvwrite('AWAY/out', load('a.txt')); y = load('AWAY/out')"
    course, f = write({"f.m": code, "a.txt": ONE})
    assert y_of(cached(course), f) == [1]
    course, f = write(changes)
    assert y_of(cached(course, no_octave), f) == [1]


SETTINGS = "cases = 3\n[originals.f]\ncalls = ['f(1.5)']\n"
CHOICES = {
    "seed": ("", {"seed": 1}),
    "edges": ("", {"edges": True}),
    "case count": ("cases = 5", {}),
    "pin": ("inputs.x.pin = 'value'", {}),
}


@pytest.mark.parametrize(("setting", "sampling"), CHOICES.values(), ids=CHOICES)
def test_what_chooses_the_cases_renews_them(write, cached, verifier_of, setting, sampling):
    course, f = write({"f.m": function("f", "sum(x(:))"), "../mparity.toml": SETTINGS})
    before = y_of(cached(course), f)
    course, f = write({"../mparity.toml": SETTINGS + setting})
    live = y_of(verifier_of(course, **sampling).oracle, f)
    assert repr(before) != repr(live) == repr(y_of(cached(course, **sampling), f))


def test_a_call_on_the_command_line_renews_them(write, cached):
    course, f = write({"f.m": function("f", "x")})
    assert [y_of(cached(course, calls={f: [f"f({k})"]}), f) for k in (1, 2)] == [[1], [2]]


def test_other_results_renew_a_scripts_answers(write, cached):
    for name in "yz":
        settings = f"cases = 0\noriginals.f.results = ['{name}']"
        course, f = write({"f.m": "y = 1\nz = 2", "../mparity.toml": settings})
        assert cached(course).reference(f).interface.outputs == (name,)


def test_an_environment_variable_renews_them(write, cached, monkeypatch):
    course, f = write({"f.m": function("f", "str2double(getenv(sprintf('RATE_%d', 1)))", "")})
    for value in (1, 2):
        monkeypatch.setenv("RATE_1", str(value))
        with closing(Session()) as session:
            assert y_of(cached(course, OctaveRunner(session)), f) == [value]


MEANWHILE = {
    "rewritten": lambda folder: (folder / "a").write_text("5\n"),
    "removed": lambda folder: (folder / "a").unlink(),
    "joined by another": lambda folder: (folder / "b").touch(),
    "removed with its folder": shutil.rmtree,
}


@pytest.mark.parametrize("change", MEANWHILE.values(), ids=MEANWHILE)
def test_nothing_is_kept_if_a_file_changes_during_the_run(write, cached, cache, tmp_path, change):
    """The script has run for one function when the file changes, and then serves another."""
    demo = "x = load('AWAY/a') + numel(readdir('AWAY')); g(x); f(x);"
    functions = {f"{name}.m": function(name, "x") for name in "fg"}
    course, f = write(functions | {"demo.m": demo, "AWAY/a": ONE})
    oracle = cached(course)
    assert y_of(oracle, course.namesakes["g"][0]) == [4]
    kept = set(cache.iterdir())
    change(tmp_path / "away")
    reference = oracle.reference(f)
    assert oracle.spreads(f, reference, reference.answered)
    assert set(cache.iterdir()) == kept


def test_a_run_that_passed_its_time_is_not_kept(write, cached, cache):
    course, f = write({"f.m": "for k = 1:1e12, y = k; end", "../mparity.toml": "timeout = 0.1"})
    assert "still running" in cached(course).reference(f).problem.message
    assert not cache.exists()


def test_a_name_that_no_file_can_have_is_no_error(write, cached):
    course, f = write({"f.m": "y = 1 + isfile(repmat('a', 1, 300))"})
    assert y_of(cached(course), f) == [1]
