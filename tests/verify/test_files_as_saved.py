"""Files and paths as editors and people make them, and folders that stay as they were."""

import pytest

from mparity.course.course import open_course
from mparity.verify.course_run import planned_checks

REMARK = "محاسبه تابع"
FILES = {
    "third.m": f"% {REMARK}\nfunction y = third(x) % {REMARK}\n  y = x / ...\n    3;\nend",
    "lesson.m": f"%{{\n{REMARK}\n%}}\ny = third([1 2\n  4 5]); % {REMARK}",
    "third.py": f"# {REMARK}\ndef third(x):\n    return x / \\\n        3",
    "lesson.py": "from numpy import array\nfrom third import *\ny = third(array([[1, 2], [4, 5]]))",
    "mparity.toml": f"# {REMARK}\ncases = 0",
}
NAMES = ["two words", 'it\'s "so"', "درس ۱", "a:b;c", "50% $HOME [1]*", "back\\slash"]


def verdicts(verifier):
    results = [verifier.check(*planned) for planned in planned_checks(verifier.course)[0]]
    return {(result.verdict, result.message) for result in results}


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1256", "\r\n"), ("utf-8", "\r")],
)
def test_encodings_and_line_ends(check, encoding, newline):
    results = check({n: text.replace("\n", newline).encode(encoding) for n, text in FILES.items()})
    assert {(r.verdict, r.message) for r in results.values()} == {("identical", None)}


def test_a_line_number_counts_windows_line_ends_once(check):
    script = f"% {REMARK}\r\nx = 1;\r\ny = nowhere;".encode("cp1256")
    assert "lesson.m, line 3" in check({"lesson.m": script, "lesson.py": "y = 1"})["lesson"].message


@pytest.mark.parametrize("name", NAMES)
def test_any_name_for_a_course_or_a_script(make_course, verifier_of, name):
    files = {
        "m:helpers/third.m": FILES["third.m"],
        "third.py": FILES["third.py"],
        f"m:{name.replace(':', '')}.m": FILES["lesson.m"],
        f"py:{name.replace(':', '')}.py": FILES["lesson.py"],
        "mparity.toml": "cases = 0",
    }
    root = make_course(files)
    course = open_course(root.rename(root.with_name(name)))
    assert verdicts(verifier_of(course)) == {("identical", None)}


@pytest.mark.parametrize("name", NAMES[1:3])
@pytest.mark.parametrize("line", ["y = (;", "y = nowhere;"])
def test_an_error_names_a_file_of_any_name(check, name, line):
    result = check({f"{name}.m": f"x = 1;\n{line}\n", f"{name}.py": "y = 1"})[name]
    assert f"reference_m/{name}.m, line 2" in result.message


def test_what_either_side_writes_stays_out_of_the_course(make_course, verifier_of):
    root = make_course(
        {
            "lesson.m": """
                y = load('numbers.txt') / 7;
                save('numbers.txt', 'y', '-ascii'); save('../up.mat', 'y');
                save('out/y.mat', 'y'); save(fullfile('out', 'deep', 'y.mat'), 'y');
                delete('numbers.txt');
            """,
            "lesson.py": """
                from pathlib import Path
                import numpy as np
                import helper
                y = np.loadtxt("numbers.txt") / 7
                np.savetxt("numbers.txt", y)
                np.savetxt("results/y.txt", y)
                Path(__file__).write_text("")
                (Path(__file__).parent.parent / "figures" / "y.txt").write_text("")
            """,
            "helper.py": "",
            "m:numbers.txt": "1 2 3\n",
            "m:out/deep/keep": "",
            "py:results/keep": "",
            "figures/keep": "",
            "mparity.toml": "cases = 0",
        }
    )

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}

    before = contents()
    assert verdicts(verifier_of(open_course(root))) == {("identical", None)}
    assert contents() == before


@pytest.mark.parametrize(
    ("reading", "verdict"),
    [("errors='surrogateescape'", "identical"), ("encoding='cp1252'", "inconclusive")],
)
def test_text_data_in_a_windows_code_page_keeps_its_letters(check, reading, verdict):
    files = {
        "city.m": "function name = city()\nname = strtrim(fileread('city.txt'));\nend",
        "m:city.txt": " Évora\n".encode("cp1252"),
        "city.py": f"def city():\n    return open('city.txt', {reading}).read().strip()",
    }
    assert check(files)["city"].verdict == verdict
