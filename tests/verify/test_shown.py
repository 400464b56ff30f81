"""What an original displays, prints and writes."""

import json
import tomllib
from pathlib import Path

import pytest

from mparity.course.course import open_course
from mparity.report.json_file import result_record
from mparity.report.text import result_text
from mparity.verify.course_run import planned_checks

SCRIPTS = tomllib.loads(Path(__file__).with_name("shown.toml").read_text())


@pytest.mark.parametrize("name", SCRIPTS)
def test_scripts(make_course, verifier_of, name):
    ports = dict(SCRIPTS[name])
    files, first = {"lesson.m": ports.pop("original")}, next(iter(ports.values()))
    for k, port in enumerate(ports.values()):
        code = port if isinstance(port, str) else first.replace(*port)
        assert k == 0 or code != first
        files[f"port{k}.py"] = f"import numpy as np\n{code}"
    listed = [f"port{k}.py" for k in range(len(ports))]
    files["mparity.toml"] = f"cases = 1\n[originals.lesson]\nports = {listed}"
    verifier = verifier_of(open_course(make_course(files)))
    results = [verifier.check(*planned) for planned in planned_checks(verifier.course)[0]]
    found = {
        title: "passes" if result.passed else result.verdict
        for title, result in zip(ports, results, strict=True)
    }
    assert found == {title: title.split()[0] for title in ports}


SHEET = """
%% Lengths
v = [3 4 12];
result = norm(v)
%% Squares
[unused, order] = sort(v);
result = v(order(1)) ^ 2
plot(v / 3)
"""
SHEET_PORT = "v = [3, 4, 12]\nresult = sum(x * x for x in v) ** 0.5\nresult = min(v) ** 2"


def test_a_failure_leads_with_the_first_difference(check):
    port = SHEET_PORT.replace("** 0.5", "").replace("** 2", "** 3")
    result = check({"sheet.m": SHEET, "sheet.py": port})["sheet"]
    assert result.parts_at == "result shown on line 3: Octave 13, Python 169"
    assert result_text(result, False).splitlines()[1] == '  parts at section "Lengths", line 3'


def test_a_pass_says_what_it_rests_on(check):
    result = check({"sheet.m": SHEET, "sheet.py": SHEET_PORT})["sheet"]
    record = json.loads(json.dumps(result_record(result)))
    assert result.passed
    assert record["checked"] == ["v", "result", "result shown on line 3"]
    assert record["unchecked"] == [
        "unused (line 5): the script does not use it",
        "the figure of line 7: the port draws nothing",
    ]
    assert "unchecked the figure of line 7" in result_text(result, False)


REPORTING = {
    "half.m": "function y = half(x)\nn = numel(x)\ny = x / 2;\nfprintf('sum %.3f\\n', sum(y));",
    "mparity.toml": "cases = 3\n[originals.half]\ncalls = ['half([1.5 4])']\n",
}


@pytest.mark.parametrize(
    ("line", "setting", "passes"),
    [
        ("print(sum(x / 2))", "", True),
        ("print(sum(x))", "", False),
        ("pass", "", False),
        ("pass", "shown = false", True),
    ],
)
def test_a_function_prints_too(check, line, setting, passes):
    files = REPORTING | {"half.py": f"def half(x):\n    {line}\n    return x / 2"}
    files["mparity.toml"] += setting
    result = check(files)["half"]
    assert result.passed is passes
    assert ("n shown on line 2: the port does not show it" in result.unchecked) is (not setting)


def test_a_notebook_shows_the_value_of_a_cell(check):
    cells = [{"cell_type": "code", "source": text} for text in ("r = 2.5", "r ** 0.5")]
    files = {"root.m": "r = 2.5;\nsqrt(r)", "py:root.ipynb": json.dumps({"cells": cells})}
    assert check(files)["root"].passed


def test_what_a_procedure_prints_is_the_scripts_result(check):
    files = {
        "tell.m": "function tell(x)\ndisp(x ^ 2)",
        "lesson.m": "x = 1.5;\ntell(x)",
        "lesson.py": "x = 1.5\nprint(x * 2)",
        "mparity.toml": "[originals.tell]\nskip = true",
    }
    assert check(files)["lesson"].mismatch.where == "the value shown on line 2 of tell.m"


@pytest.mark.parametrize(
    ("port", "verdict"),
    [
        ("x = [1.5, 2, 4]", "inconclusive"),
        ("import matplotlib.pyplot as plt\nplt.plot([1.5, 2, 4], [3, 4, 8])", "identical"),
    ],
)
def test_constants_alone_are_no_evidence(check, port, verdict):
    files = {"twice.m": "x = [1.5 2 4];\nplot(x, 2 * x)", "twice.py": port}
    assert check(files)["twice"].verdict == verdict


@pytest.mark.parametrize(
    ("drawing", "right", "wrong"),
    [
        (
            "imagesc(Z); contour(Z)",
            "plt.imshow(Z); plt.contour(Z)",
            "plt.imshow(Z.T); plt.contour(Z)",
        ),
        (
            "plot(Z(1, :)); plot(Z(2, :))",
            "plt.plot(Z[0]); plt.plot(Z[1])",
            "plt.plot(Z[0]); plt.plot(Z[0])",
        ),
    ],
)
def test_one_right_figure_does_not_stand_for_two(check, drawing, right, wrong):
    start = "import numpy as np, matplotlib.pyplot as plt\nZ = np.arange(9).reshape(3, 3) / 7\n"
    files = {
        "two.m": f"Z = reshape(0:8, 3, 3)' / 7; Z = 1 * Z;\n{drawing}",
        "mparity.toml": "cases = 0",
    }
    assert check(files | {"two.py": start + right})["two"].passed
    assert check(files | {"two.py": start + wrong})["two"].verdict == "different"


def test_elements_that_rounding_decides_are_listed(check):
    files = {
        "gate.m": "name = 'gate';\nt = 0:0.1:1;\ny = t / 3 .* (t <= 0.7);\ndisp(name)",
        "gate.py": "import numpy as np\nt = np.arange(11) * 0.1\ny = t / 3 * (t <= 0.7)",
        "mparity.toml": "cases = 0",
    }
    result = check(files)["gate"]
    assert result.passed
    assert result.unchecked == (
        "some elements of y (line 3): they differ, but rounding decides them",
    )


@pytest.mark.parametrize(
    ("drawing", "passes"),
    [
        ("plt.plot(x, x**2)", True),
        ("plt.plot(x, x**3)", False),
        ("plt.plot(x[:, :], x**3)", False),
        ("plt.plot(x, x**3) if x.ndim == 1 else None", False),
    ],
)
def test_no_form_of_the_arguments_hides_a_wrong_plot(check, drawing, passes):
    files = {
        "f.m": "function y = f(x)\nplot(x, x.^2);\ny = sum(x);",
        "f.py": f"import matplotlib.pyplot as plt\ndef f(x):\n    {drawing}\n    return x.sum()",
        "mparity.toml": "cases = 0\noriginals.f.calls = ['f([1.5 2.25 3.1])']",
    }
    assert check(files)["f"].passed is passes
