"""Notebooks, static methods and installed functions as ports."""

import json

import pytest

from mparity.course.course import open_course, open_pair
from mparity.model.errors import MparityError
from mparity.verify.course_run import planned_checks

SCRIPT = {"calc.m": "x = [1.5 2 7 4];\nspread = std(x)\n", "mparity.toml": "cases = 0"}
ORIGINAL = "function s = spreadOf(x)\ns = std(x);\nend\n"
SETTINGS = 'cases = 4\n[originals.spreadOf]\ncalls = ["spreadOf([1.5 2 7 4])"]\n'
PLAIN = "def spread_of(x):\n    return x.std(ddof=1)\n"
STATIC = "class Stats:\n    @staticmethod\n    def spread_of(x):\n        return x.std(ddof=1)\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# A title"}, *code]})


def function_course(files, *listed):
    return {"spreadOf.m": ORIGINAL, "mparity.toml": f"{SETTINGS}ports = {list(listed)}"} | files


def found(course):
    return [
        port and ":".join(filter(None, [course.shown(port.path), port.function]))
        for _, port in planned_checks(course)[0]
    ]


def test_a_notebook_is_a_scripts_port(check):
    cells = [
        "%matplotlib inline\n!ls\nimport numpy as np\nfrom numbers_used import values",
        "%%bash\nfor f in *; do echo $f; done",
        "  x = np.array(values)",
        "%time spread = x.std(ddof=1)\ndisplay(spread)",
    ]
    files = {"py:calc.ipynb": notebook(*cells), "numbers_used.py": "values = [1.5, 2, 7, 4]"}
    assert check(SCRIPT | files)["calc"].passed


def test_a_notebooks_mistake_is_mended_and_placed_in_its_cell(check):
    cells = ["import numpy as np", "y = 1\n" + PLAIN.replace("ddof=1", "")]
    result = check(function_course({"py:week.ipynb": notebook(*cells)}))["spreadOf"]
    assert (result.verdict, result.causes[0].id) == ("different", "sample-std")
    assert "ports/week.ipynb:4 is cell 2, line 3" in result.notes


@pytest.mark.parametrize(
    ("contents", "phrase"),
    [
        (notebook("x = 1", "spread = absent"), "calc.ipynb, cell 2, line 1: NameError"),
        (notebook("x = 1", "spread = ("), "calc.ipynb, cell 2, line 1: SyntaxError"),
        ('{"cells": [', "not a notebook that Jupyter could open"),
    ],
)
def test_a_notebook_that_does_not_run_is_broken(check, contents, phrase):
    result = check(SCRIPT | {"py:calc.ipynb": contents})["calc"]
    assert result.verdict == "broken"
    assert phrase in result.message


@pytest.mark.parametrize("rest", ["%matplotlib inline", "print 'done'", "raise ValueError"])
def test_a_py_file_is_run_whole_and_as_it_is_written(check, rest):
    assert check(function_course({"a.py": PLAIN + rest}))["spreadOf"].verdict == "broken"


def test_a_notebook_beside_its_script_is_no_second_port(make_course):
    files = SCRIPT | {"calc.py": "spread = 1", "py:calc.ipynb": notebook("spread = 1")}
    assert found(open_course(make_course(files))) == ["ports/calc.py"]


@pytest.mark.parametrize(
    ("files", "listed", "ports"),
    [
        ({"a.py": STATIC}, [], ["ports/a.py:Stats.spread_of"]),
        ({"a.py": STATIC.replace("    @staticmethod\n", "")}, [], [None]),
        ({"a.py": f'"""\n{PLAIN}"""'}, [], [None]),
        (
            {"lib/a.py": PLAIN, "b.py": STATIC, "py:spread_of.ipynb": notebook(PLAIN)},
            [],
            ["ports/lib/a.py:spread_of"],
        ),
        ({"a.py": PLAIN, "py:b.ipynb": notebook(PLAIN)}, ["b.ipynb"], ["ports/b.ipynb:spread_of"]),
        ({"a.py": PLAIN + STATIC}, ["a.py:Stats.spread_of"], ["ports/a.py:Stats.spread_of"]),
        ({"a.py": PLAIN, "b.py": "def f(x): ..."}, ["b.py:f"], ["ports/b.py:f"]),
        ({"a.py": PLAIN + "def f(x): ..."}, ["a.py:f"], ["ports/a.py:spread_of", "ports/a.py:f"]),
    ],
)
def test_which_ports_are_checked(make_course, files, listed, ports):
    assert found(open_course(make_course(function_course(files, *listed)))) == ports


@pytest.mark.parametrize("spec", ["b.ipynb", "b.ipynb:spread_of", "a.py:Stats.spread_of"])
def test_one_pair_takes_each_form(make_course, verifier_of, spec):
    root = make_course(function_course({"a.py": STATIC, "py:b.ipynb": notebook(PLAIN)}))
    course = open_pair(root / "reference_m/spreadOf.m", f"{root}/ports/{spec}")
    assert verifier_of(course).check(*planned_checks(course)[0][0]).passed


def test_a_static_methods_mistake_is_mended(check):
    result = check(function_course({"a.py": STATIC.replace("ddof=1", "")}))["spreadOf"]
    (cause,) = result.causes
    assert (cause.id, cause.line, cause.helper) == ("sample-std", 4, None)
    assert result.repeat.startswith("Stats.spread_of(")


@pytest.mark.parametrize(
    ("spec", "verdict", "phrase"),
    [
        ("scipy.stats:tstd", "equivalent", ""),
        ("numpy:std", "different", ""),
        ("numpy:absent", "broken", "numpy defines no function absent"),
        ("numpy.absent:std", "broken", "No module named 'numpy.absent'"),
        ("absent_package.stats:std", "missing", "no installed module absent_package.stats"),
    ],
)
def test_an_installed_function_is_a_port(check, spec, verdict, phrase):
    result = check(function_course({}, spec))["spreadOf"]
    assert result.verdict.replace("identical", "equivalent") == verdict
    assert phrase in (result.message or "")


def test_a_displaced_namesake_is_named(check):
    result = check(function_course({"old.py": PLAIN}, "scipy.stats:tstd"))["spreadOf"]
    assert (result.port, result.port_function) == ("scipy.stats", "tstd")
    assert "ports/old.py:spread_of is not checked, as `ports` does not list it" in result.notes


@pytest.mark.parametrize("spec", ["numpy:std", "a.py:Stats.spread_of"])
def test_a_scripts_port_is_no_method_or_installed_function(make_course, spec):
    files = SCRIPT | {"a.py": STATIC, "mparity.toml": f"originals.calc.ports = ['{spec}']"}
    with pytest.raises(MparityError, match="cannot be the port of the script calc"):
        planned_checks(open_course(make_course(files)))
