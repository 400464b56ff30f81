"""What MATLAB scripts do, and Octave alone would trip over."""

import pytest

PORT = "import math\ny = math.sqrt(2)\n"
HELPER = "function y = root_of(x)\n  y = sqrt(x);\nend\n"
SCRIPTS = {
    "clear all": "clc; clear all; close all; format long\ny = sqrt(2);",
    "plots": "y = sqrt(2); figure; plot(y, 'o'); h = xlabel('x'); h.Position(2) = 1;",
    "pause": "pause; y = sqrt(2); pause(600);",
    "exit": "y = sqrt(2); disp(y); exit; y = 0;",
    "exit inside try": "y = sqrt(2); disp(y); try, quit(0); catch, end; y = 0;",
    "return": "y = sqrt(2); disp(y); return; y = 0;",
    "local functions": "clear all\ny = root_of(2);\n" + HELPER,
    "functions first": "1;\n" + HELPER.replace("end", "endfunction") + "y = root_of(2);",
    "printed prompts": "disp('debug> '); disp('octave:1> '); y = sqrt(2);",
    "closed files": "fclose('all'); y = sqrt(2);",
    "another folder": "cd ..; y = sqrt(2);",
    "own folder": "cd(fileparts(mfilename('fullpath'))); addpath(genpath(pwd)); y = sqrt(2);",
    "full identity": "y = sqrt(max(max(eye(2) + [1 0])));",
    "shadowing variables": "who = 2; exit = who; source = exit; y = sqrt(source);",
    "Octave syntax": """
        # remark
        n = 0;
        do n++; until n != 1
        unwind_protect
          if !false, n *= 1; endif
        unwind_protect_cleanup
          y = sqrt([n](1));
        end_unwind_protect
    """,
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_runs_unmodified(check, script):
    result = check({"lesson.m": script, "lesson.py": PORT, "mparity.toml": "cases = 0"})["lesson"]
    assert result.verdict == "identical", result.message


@pytest.mark.parametrize(
    "ending",
    [
        "sys.exit()",
        "exit(0)",
        "sys.stdout.reconfigure(encoding='utf-8'); print('درس')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8'); print('درس')",
    ],
)
def test_a_port_may_do_what_programs_do(check, ending):
    port = f"import io, sys\n{PORT}{ending}"
    result = check({"lesson.m": "y = sqrt(2);", "lesson.py": port})["lesson"]
    assert result.verdict == "identical", result.message


@pytest.mark.parametrize(
    ("place", "matlab", "python"),
    [
        ("m:d.txt", "load('d.txt')", "'d.txt'"),
        ("data/d.txt", "load('../data/d.txt')", "'../data/d.txt'"),
        ("data/d.txt", "load(fullfile('..', 'data', 'd.txt'))", "HERE.parent / 'data' / 'd.txt'"),
        ("data/d.txt", r"load('..\data\D.TXT')", "'data/d.txt'"),
        ("m:d1.txt", "load(sprintf('d%d.txt', 1))", "f'd{1}.txt'"),
        ("m:داده ها.csv", "csvread('داده ها.csv')", "'داده ها.csv'"),
        ("py:d.txt", "[1 2 4]", "HERE / 'd.txt'"),
    ],
)
def test_data_files_are_found(check, place, matlab, python):
    port = f"""
        from pathlib import Path
        import numpy as np
        HERE = Path(__file__).parent
        y = np.loadtxt({python}) / 7
    """
    files = {"lesson.m": f"y = {matlab} / 7;", "lesson.py": port, place: "1\n2\n4\n"}
    result = check(files | {"mparity.toml": "cases = 0"})["lesson"]
    assert result.verdict == "identical", result.message


def test_a_script_leaves_nothing_for_the_next(check):
    files = {
        "first.m": "global g; g = 5; left = 1; y = sqrt(2);",
        "first.py": PORT,
        "second.m": "global g; y = sqrt(2 + numel(g) + exist('left'));",
        "second.py": PORT,
    }
    result = check(files)["second"]
    assert result.verdict == "identical", result.message


def test_an_edit_within_the_same_second_counts(check):
    port = "def f():\n    return 2 ** 0.5\n"
    for number, verdict in ((2, "identical"), (3, "different")):
        original = f"function y = f()\n  y = sqrt({number});\nend"
        assert check({"f.m": original, "f.py": port})["f"].verdict == verdict


def test_watching_calls_does_not_change_what_a_function_sees(check):
    files = {
        "probe.m": """
            function y = probe(x, unused)
              y = x / (nargin('probe') + nargin + numel(mfilename()));
            end
        """,
        "lesson.m": "clear all\ny = probe(1.5);",
        "probe.py": "def probe(x):\n    return x / 8\n",
        "lesson.py": "from probe import probe\ny = probe(1.5)",
        "mparity.toml": "cases = 0",
    }
    assert {result.verdict for result in check(files).values()} == {"identical"}


def test_the_calls_of_a_long_loop_are_sampled_to_its_end(check):
    files = {
        "third.m": "function y = third(x)\n  y = x / 3;\nend",
        "lesson.m": "for k = 1:2000, y = third(k + 0.5); end",
        "third.py": "def third(x):\n    return x / 3 if x < 1000 else 0.5\n",
        "mparity.toml": "cases = 0",
    }
    result = check(files)["third"]
    assert result.verdict == "different"
    assert result.cases < 100


def test_random_numbers_are_the_same_on_both_sides(check):
    port = "import numpy as np\ny = np.random.rand(3)"
    assert (
        check({"lesson.m": "y = rand(1, 3);", "lesson.py": port})["lesson"].verdict == "identical"
    )


def test_a_function_finds_the_data_file_that_only_its_caller_names(check):
    files = {
        "tools/columnSums.m": "function s = columnSums(name)\ns = sum(csvread(name));\nend",
        "report.m": "s = columnSums('rain.csv')",
        "m:rain.csv": "1.5,2\n3,4.25\n",
        "sums.py": "import numpy as np\n"
        "def column_sums(name):\n    return np.loadtxt(name, delimiter=',').sum(axis=0)",
    }
    assert check(files)["columnSums"].passed


REACHING = {
    "a folder beside the course's": "addpath('../common'); y = outer(-2.5)",
    "a built function name": "for k = 1:1, y = feval(sprintf('size%d', k), -2.5), end",
    "a built expression": "k = 1; y = eval(['size' num2str(k) '(-2.5)'])",
    "a built script name": "for k = 1:1, run(sprintf('part%d.m', k)); end; y = v",
}


@pytest.mark.parametrize("script", REACHING.values(), ids=REACHING)
def test_calls_are_followed_however_the_function_is_reached(check, script):
    files = {
        "lesson.m": script,
        "lesson.py": "y = abs(-2.5)",
        "m:../common/outer.m": "function y = outer(x)\ny = size1(x);",
        "part1.m": "v = size1(-2.5);",
        "size1.m": "function y = size1(x)\ny = abs(x);",
        "size1.py": "def size1(x):\n    return x",
        "mparity.toml": "cases = 0\noriginals.part1 = {skip = true, examples = false}",
    }
    results = check(files)
    assert (results["lesson"].verdict, results["size1"].verdict) == ("identical", "different")
