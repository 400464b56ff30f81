"""The outputs that MATLAB stored in a Live Script, and Live Scripts under each command."""

import io
import json
import zipfile
from contextlib import nullcontext
from html import escape

import pytest

from mparity.api import check_course
from mparity.course.course import open_course
from mparity.course.live_scripts import read_code, read_outputs
from mparity.grade.handout.building import write_handout
from mparity.grade.marking import Marker
from mparity.grade.preparing import prepare
from mparity.model import limits
from mparity.model.grades import Student
from mparity.model.results import Report
from mparity.python.launcher import Launcher
from mparity.report.html import report_html
from mparity.report.json_file import report_json
from mparity.report.scan import scan_lines
from mparity.system.progress import no_progress
from mparity.verify.course_run import Options
from mparity.verify.recording import record_course
from mparity.verify.scan import open_tree, scan_course
from tests.verify.test_language import OUTER, live_script


def output_xml(*outputs):
    """Each output is its line, its type and its fields."""
    elements = "".join(
        f"<element><type>{kind}</type><outputData>"
        + "".join(f"<{tag}>{escape(str(text))}</{tag}>" for tag, text in fields.items())
        + f"</outputData><lineNumbers><element>{line}</element></lineNumbers></element>"
        for line, kind, fields in outputs
    )
    return f"<embeddedOutputs><outputArray>{elements}</outputArray></embeddedOutputs>"


def mlx(code, xml):
    packed = io.BytesIO(live_script(("text", "Prose."), ("code", escape(code))))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("matlab/output.xml", xml)
    return packed.getvalue()


def plain_text(code, kind, fields):
    data = json.dumps({"dataType": kind, "outputData": fields})
    appendix = f'%[appendix]{{"version":"1.0"}}\n%---\n%[output:0a1b]\n%   data: {data}\n%---\n'
    return f"%[text] # Title\n{code} %[output:0a1b]\n\n{appendix}"


def value(name, text):
    return "variable", {"name": name, "value": text}


def matrix(name, text, rows, columns):
    return "matrix", {"name": name, "value": text, "rows": rows, "columns": columns}


def text(printed):
    return "text", {"text": printed}


# A line of code, what is stored for it, and how each of those stands.
LINES = [
    ("a = pi", [value("a", "3.1416")], "agrees"),
    ("b = pi", [value("b", "3.1415")], "differs"),
    ("if a > 3, disp('Over 3'), end", [text("Over 3\n")], "agrees"),
    ("c = 3.2", [value("c", "3")], "differs"),
    ("a / 1e7", [value("ans", "3.1416e-07")], "agrees"),
    ("d = [a; 1] * 1e3", [matrix("d", "1.0e+03 *\n\n 3.1416\n 1.0000", 2, 1)], "agrees"),
    ("e = [a; 1] * 1e4", [matrix("e", "1.0e+03 *\n\n 3.1416\n 1.0000", 2, 1)], "differs"),
    ("F = (1:12)' * (1:3)", [matrix("F", " 1 2\n 2 4", 12, 3)], "agrees"),
    ("g = [1 2]", [matrix("g", " 1\n 2", 2, 1)], "differs"),
    ("h = [1-2i, 10i]", [matrix("h", " 1.0000 - 2.0000i 0.0000 +10.0000i", 1, 2)], "agrees"),
    ("m = 1+2i", [value("m", "1.0000 - 2.0000i")], "differs"),
    ("n = [1 -1 0] / 0", [matrix("n", " Inf -Inf NaN", 1, 3)], "agrees"),
    ("for k = 1:2, p = k / 3, end", [value("p", "0.3333"), value("p", "0.6667")], "agrees"),
    ("fprintf('Step 1: %.2f, %d\\n', a, 7 * k)", [text("Step 1: 3.14, 14\n")], "agrees"),
    ("fprintf('%d\\n', a)", [text("3\n")], "differs"),
    ("disp([a 1] * 1e3)", [text("   1.0e+03 *\n\n    3.1416    1.0000\n")], "agrees"),
    ("q = third(2);", [value("inner", "0.6667")], "agrees"),
    ("[a, -1.5]", [matrix("ans", " 355/113  -3/2", 1, 2)], "agrees"),
    ("for k = 1:2, w = k, w = -k, end", [value("w", w) for w in ("1", "-1", "2", "-2")], "agrees"),
    ("r = rand()", [value("r", "0.8147")], "varies"),
    ("s = sin(a / 3) * 2 - sqrt(3)", [value("s", "6.6613e-16")], "varies"),
    ("[V, ~] = eig([2 1; 1 2]); V = abs(V(1)) * sign(V(1))", [value("V", "0.7071")], "varies"),
    ("rng(1); z = randn()", [value("z", "-0.6490")], "varies"),
    ("tic; t = toc", [value("t", "0.0012")], "not-compared"),
    ("% u = 1", [value("u", "1")], "not-compared"),
]


def test_each_stored_output_is_held_to_its_digits(check):
    outputs = [(k, *output) for k, (_, stored, _) in enumerate(LINES, 1) for output in stored]
    files = {
        "m:demo.mlx": mlx("\n".join(code for code, *_ in LINES), output_xml(*outputs)),
        "third.m": "function y = third(x)\ninner = x / 3\ny = inner;",
        "demo.py": "from math import pi as a",
        "third.py": "def third(x):\n    return x / 3",
        "mparity.toml": "cases = 0\noriginals.demo.results = ['a']",
    }
    results = check(files)
    result = results["demo"]
    assert "demo.mlx calls it, and Octave does not reproduce" in results["third"].notes[0]
    found = [(LINES[finding.line - 1][0], finding.standing) for finding in result.stored]
    assert found == [(code, standing) for code, stored, standing in LINES for _ in stored]
    assert result.verdict == "inconclusive"
    assert "b on line 2: MATLAB 3.1415, Octave 3.14159" in result.message
    report = Report((result,))
    assert "Octave reproduces 17 of 29 outputs" in report_html(report)
    assert json.loads(report_json(report))["results"][0]["stored"][1]["standing"] == "differs"


def test_a_disagreement_neither_passes_nor_accuses_unless_it_is_waived(check):
    fields = {
        "name": "y",
        "rows": 1,
        "columns": 2,
        "exponent": "3",
        "value": [["1.5000", "2.0000"]],
    }
    original = plain_text("y = [1 2] * 1e3", "matrix", fields)
    files = {
        **dict.fromkeys(("a.m", "b.m", "c.m"), original),
        **dict.fromkeys(("a.py", "c.py"), "y = [k * 1e3 for k in (1, 2)]"),
        "b.py": "y = [k * 1e3 for k in (1.5, 2)]",
        "mparity.toml": "cases = 0\noriginals.c.stored = false",
    }
    verdicts = {name: result.verdict for name, result in check(files).items()}
    assert verdicts == {"a": "inconclusive", "b": "inconclusive", "c": "identical"}


def test_a_live_script_is_recorded_handed_out_and_graded(make_course, tmp_path):
    code = "k = 1.5;\nr = input('Rate? ');\nB = outer([r k], Shift=2);\ntotal = sum(B(:))"
    demo = "import numpy as np\nk = 1.5\nr = float(input())\nB = np.outer([r, k], [r, k]) / 2 + 2"
    demo += "\ntotal = B.sum()"
    root = make_course(
        {
            "m:demo.mlx": mlx(code, output_xml((4, *value("total", "9.6200")))),
            "outer.m": OUTER,
            "demo.py": demo,
            "mparity.toml": "cases = 2\n[originals]\nouter.points = 1\ndemo.answers = ['0.3']",
        }
    )
    record_course(open_course(root), Options(), no_progress)
    (result,) = check_course(root, select="demo.mlx", recorded=True).results
    assert result.passed
    assert result.cases > 1
    assert [finding.standing for finding in result.stored] == ["agrees"]

    def bar(_):
        return nullcontext(no_progress)

    write_handout(open_course(root), tmp_path / "out", None, bar, notebooks=False)
    assert "answered, in turn: '0.3'" in (tmp_path / "out/demo.py").read_text()
    stub = (tmp_path / "out/assignment.py").read_text()
    assert "def outer(v, scale=None, *, shift=None):" in stub
    body = "return (scale or 0.5) * np.outer(v, v) + (1 if shift is None else shift)"
    work = {"assignment.py": stub.replace("raise NotImplementedError", body), "demo.py": demo}
    marker = Marker(prepare(open_course(root), None, no_progress), Launcher)
    grade = marker.grade(Student("a"), {name: code.encode() for name, code in work.items()})
    assert [mark.score for mark in grade.marks] == [1, 1]

    (root / "reference_m/demo.mlx").write_bytes(mlx(code, output_xml((4, *value("total", "9")))))
    (result,) = check_course(root, select="demo", recorded=True).results
    assert "out of date: demo.mlx changed" in result.message


def test_scan_counts_stored_outputs(make_course, octave_runner):
    stored = output_xml((1, *value("a", "3.1416")), (2, *value("b", "1")))
    root = make_course({"m:demo.mlx": mlx("a = pi\nb = 2", stored)})
    printed = "\n".join(scan_lines(scan_course(open_tree(root / "reference_m"), octave_runner)))
    assert "demo.mlx: Octave reproduces 1 of 2 outputs that MATLAB stored; differing: 1" in printed
    assert "demo.mlx: b on line 2: MATLAB 1, Octave 2" in printed


def test_a_live_script_finds_its_project_and_is_named_in_a_fault(check):
    code = "a = load(fullfile('Data', 'a.txt'));\n"
    code += "b = a / load(fullfile(currentProject().RootFolder, 'Data', 'b.txt'));"
    results = check(
        {
            "m:Scripts/demo.mlx": live_script(("code", code)),
            "m:bad.mlx": live_script(("code", "x = 1;\nerror('no')")),
            "m:Course.prj": "",
            "m:Data/a.txt": "1.5",
            "m:Data/b.txt": "7",
            "demo.py": "a = 3 / 2\nb = a / 7",
            "bad.py": "x = 1",
            "mparity.toml": "cases = 0",
        }
    )
    assert results["demo"].passed, results["demo"]
    assert results["bad"].message == "reference_m/bad.mlx, line 2: no"


@pytest.mark.parametrize(
    ("size", "part"), [(limits.STORED_TEXT_BYTES, "text"), (limits.LIVE_SCRIPT_BYTES, "output")]
)
def test_outputs_past_the_limit_are_refused(check, size, part):
    large = mlx("x = 1", output_xml((1, *text("1" * (size + 1)))))
    result = check({"m:a.mlx": large, "a.py": "x = 1"})["a"]
    assert result.verdict == "inconclusive"
    assert f"The stored {part} of a.mlx is larger than" in result.message


def test_a_plain_live_script_may_hold_large_pictures(tmp_path):
    path = tmp_path / "a.m"
    path.write_text(plain_text("plot(1)", "image", {"dataUri": "A" * limits.SOURCE_BYTES}))
    assert (read_code(path), read_outputs(path)) == ("% # Title\nplot(1)\n\n", ())
