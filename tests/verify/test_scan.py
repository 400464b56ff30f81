"""`mparity scan`, and what it shares with `verify` in running other people's code."""

import json
import os
import subprocess
import tarfile

import pytest

from mparity.model.errors import MparityError
from mparity.octave.locate import find_octave
from mparity.verify.scan import open_tree, scan_course

TREE = {
    "a/main.m": "y = apply(2);",
    "a/apply.m": "function y = apply(x)\ny = twice(x);",
    "a/twice.m": "function y = twice(x)\ny = 2 * x;",
    "a/unused.m": "function unused\nerror('must not run');",
    "b/main.m": "y = twice(2); z = later(y);",
    "b/twice.m": "function y = twice(x)\ny = x(5);",
    "b/later.m": "function y = later(x)\ny = x;",
    "data.m": "load('absent.mat');",
    "reads.m": "f = fopen('table.txt'); x = fgetl(f);",
    "label.m": r"xlabel q, ylabel \lambda",
    "toolbox.m": "x = fitrm(1);",
    "records.m": "r = audiorecorder();",
    "compiled.m": "y = fast(1);",
    "fast.mexw64": "",
    "window.mlapp": "",
    "plant.slx": "",
    "a/twice.p": "",
    "unsure.m": "[~, ~, widths] = findpeaks([0 1 0]);",
    "hinted.m": "x = containers_of(1);",
    "sheet.m": "x = xlsread('a.xls');",
    "optimum.m": "x = linprog(1);",
    "early.m": "if 0, gain = 1; end; x = gain;",
    "second.m": "x = 2 * widths;",
    "unwritten.m": "x = bvp4c(1);",
    "shell.m": "system('true');",
    "installs.m": "pkg uninstall nothing",
    "prompt.m": "n = input('n');",
    "wide.m": "x = 1;".encode("utf-16"),
    "path.m": "restoredefaultpath; pkg load absent; h = plot(1); h.Color = 'r';",
    "own/use.m": "assert(rms(2) == 7 && normpdf(0) < 1);",
    "own/lib/rms.m": "function y = rms(x)\ny = 7;",
}


def write(root, files):
    for name, contents in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return root


@pytest.fixture(scope="module")
def scan(tmp_path_factory, octave_runner):
    return scan_course(open_tree(write(tmp_path_factory.mktemp("tree"), TREE)), octave_runner)


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("a/main.m", "runs", ""),
        ("a/twice.m", "runs", ""),
        ("a/unused.m", "not-called", "no script calls it"),
        ("b/main.m", "blocked", "b/twice.m, line 2"),
        ("b/twice.m", "blocked", "line 2"),
        ("b/later.m", "not-called", "b/main.m is blocked"),
        ("data.m", "blocked", "data file absent.mat is absent"),
        ("reads.m", "blocked", "data file table.txt is absent"),
        ("label.m", "runs", ""),
        ("toolbox.m", "blocked", "fitrm, from the Statistics"),
        ("records.m", "blocked", "Read a recording with audioread"),
        ("compiled.m", "blocked", "fast is a MEX file"),
        ("fast.mexw64", "blocked", "Add a .m file"),
        ("window.mlapp", "blocked", "Move its calculations"),
        ("plant.slx", "blocked", "Simulink"),
        ("a/twice.p", "not-called", "its .m file runs instead"),
        ("unsure.m", "runs", "inconclusive: unsure.m, line 1"),
        ("hinted.m", "blocked", "add containers_of.m"),
        ("sheet.m", "blocked", "Save the sheet as a CSV file"),
        ("optimum.m", "blocked", "package optim"),
        ("early.m", "blocked", "gain is used before it is set"),
        ("second.m", "blocked", "widths is not set here, but in unsure.m"),
        ("unwritten.m", "blocked", "neither Octave nor Octave Forge has bvp4c"),
        ("shell.m", "blocked", "reaches for the shell"),
        ("installs.m", "blocked", "would change the installed packages"),
        ("prompt.m", "blocked", "Assign the answer"),
        ("wide.m", "blocked", "Save it as UTF-8"),
        ("path.m", "runs", ""),
        ("own/use.m", "runs", ""),
    ],
)
def test_status_and_reason(scan, path, status, words):
    (file,) = (file for file in scan.files if file.path == path)
    assert file.status == status, file.reason
    assert words in (file.reason or "")


def test_helpers_come_first(scan):
    assert sorted(scan.order) == sorted(TREE)
    assert [p for p in scan.order if p[:2] == "a/"][:3] == ["a/twice.m", "a/apply.m", "a/main.m"]


def test_a_hang_is_laid_to_the_function_that_never_returned(tmp_path, octave_runner):
    files = {
        "main.m": "quick(); spin();",
        "tabled.m": "spin(); t = array2table(1);",
        "quick.m": "function quick\nx = 1;",
        "spin.m": "function spin\nwhile true, end",
    }
    scan = scan_course(open_tree(write(tmp_path, files), 1), octave_runner)
    main, quick, spin, tabled = scan.files
    assert "Tables" in tabled.blocker.what
    assert (main.blocker.kind, quick.status, spin.status) == ("time", "runs", "blocked")


@pytest.mark.parametrize(
    ("name", "timeout", "words"),
    [("absent", None, "not a folder"), ("", None, "no .m files"), ("", 0, "--timeout")],
)
def test_bad_input(tmp_path, name, timeout, words):
    with pytest.raises(MparityError, match=words):
        open_tree(tmp_path / name, timeout)


def test_functions_named_like_those_of_the_harness(check):
    results = check(
        {
            "source.m": "function source = source(x)\nsource = rename(x) + 1;",
            "rename.m": "function y = rename(x)\ny = 2 * x;",
            "toc.m": "function y = toc(f, x)\ny = f(x);",
            "demo.m": "a = feval('source', 1.5); b = toc(@source, 2.5);",
            "rename.py": "def rename(x):\n    return 2 * x",
            "source.py": "def source(x):\n    return 2 * x",
            "toc.py": "def toc(f, x):\n    return f(x)",
            "demo.py": "a = 2 * 1.5 + 1\nb = 2 * 2.5 + 1",
        }
    )
    verdicts = {name: result.verdict for name, result in results.items()}
    assert verdicts == dict.fromkeys(["rename", "toc", "demo"], "identical") | {
        "source": "different"
    }


def install_tiny_package(folder):
    """Gives the environment in which Octave finds it."""
    fields = "Name: tiny\nVersion: 1.0.0\nDate: 2020-01-01\n"
    fields += "".join(f"{k}: tiny\n" for k in ("Author", "Maintainer", "Title", "Description"))
    files = {
        "DESCRIPTION": fields + "Categories: tiny\n",
        "COPYING": "",
        "inst/tiny_draw.m": "function y = tiny_draw()\ny = randn();\nend",
        "inst/randn.m": "function y = randn()\ny = 7;\nend",
        "inst/helper.m": "function y = helper()\ny = 7;\nend",
    }
    with tarfile.open(folder / "tiny.tar.gz", "w:gz") as archive:
        archive.add(write(folder / "tiny", files), "tiny")
    octave = find_octave()
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    environment = os.environ | homes | {"OCTAVE_EXECUTABLE": str(octave.executable)}
    command = [octave.executable, "--norc", "--eval", "pkg install -local tiny.tar.gz"]
    subprocess.run(command, cwd=folder, env=environment | dict(octave.environment), check=True)
    return environment


def test_the_command_with_an_installed_package(tmp_path, mparity):
    draws = "rng(1); a = tiny_draw(); rng(1); assert(a == randn() && a ~= 7 && helper() == 1);"
    files = {
        "implicit.m": draws,
        "explicit.m": f"pkg load tiny\n{draws}",
        "lib/helper.m": "function y = helper()\ny = 1;",
        "needless.m": "assert(~exist('tiny_draw'));",
        "without.m": "x = lasso(1);",
    }
    folder, report = write(tmp_path / "course", files), tmp_path / "scan.json"
    done = mparity("scan", folder, "--json", report, env=install_tiny_package(tmp_path))
    assert done.returncode == 1, done.stderr
    assert "This runs 4 scripts" in done.stderr
    assert "Scripts (4): 3 runs, 1 blocked" in done.stdout
    found = json.loads(report.read_text())
    assert found["format"] == 1
    assert [f["path"] for f in found["files"] if f["status"] != "runs"] == ["without.m"]
