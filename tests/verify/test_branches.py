"""Cases reach the branches that the examples do not, and the result names those that are left."""

import pytest

from mparity.course.course import open_course
from mparity.matlab.branches import branches_of
from mparity.matlab.parser import parse
from mparity.report.json_file import result_record
from tests.cases.judging import PASSING, Judge

# An original, its one example, a right port, and edits that are wrong only off the example's path.
STEERED = {
    "labels and defaults": (
        """function d = f(x, kind, scale)
        if nargin < 3, scale = 2; end
        if ~exist('kind', 'var'), kind = 'sum'; end
        d = scale * measure(x, kind);
        function d = measure(x, how)
        switch lower(how)
          case 'sum', d = sum(x);
          case {'max', 'top'}, d = max(x);
          otherwise, error('unknown');
        end""",
        "f([1.5 4 2], 'sum', 0.5)",
        "def f(x, kind='sum', scale=2):\n"
        "    return scale * {'sum': sum, 'max': max, 'top': max}[kind](x)",
        [("scale=2", "scale=1"), ("kind='sum'", "kind='max'"), ("'top': max", "'top': min")],
    ),
    "an argument that no example gives": (
        """function y = f(x, side)
        if nargin < 2, side = 'up'; end
        if strcmpi(side, 'down'), y = floor(x); else, y = ceil(x); end""",
        "f([1.2 4.7 2.1])",
        "def f(x, side='up'):\n    return np.floor(x) if side == 'down' else np.ceil(x)",
        [("floor", "round")],
    ),
    "a default for [], and a field": (
        """function y = f(opts, rate)
        if isempty(rate), rate = 0.25; end
        y = opts.x * rate;
        if isequal(opts.unit, 'percent'), y = y / 100; end""",
        "f(struct('x', 1.5, 'unit', 'share'), 0.5)",
        "def f(opts, rate=0.25):\n"
        "    return opts['x'] * rate / (100 if opts['unit'] == 'percent' else 1)",
        [("0.25", "0.5"), ("100", "10")],
    ),
    "far thresholds, and nothing found": (
        """function y = f(x, level)
        k = find(x > level, 1);
        if isempty(k), y = NaN; return, end
        y = x(k);
        if y > 500, y = 500; end""",
        "f([0.1 0.5 2.3 4], 0.3)",
        "def f(x, level):\n    return min(x[x > level][0], 500) if any(x > level) else np.nan",
        [("np.nan", "0"), ("500", "5000")],
    ),
    "a loop that converges": (
        "function x = f(x, n)\nfor k = 1:n, x = min(x, 0.1); end",
        "f(2.5, 10)",
        "def f(x, n):\n    for k in range(n):\n        x = min(x, 0.1)\n    return x",
        [("range(n)", "range(n - 1)")],
    ),
    "a script's labels": (
        """clear all
        rule = 'left'; mode = 3; x = [1.5 4 2];
        if strcmp(rule, 'right'), y = x(end); else, y = x(1); end
        switch mode, case 3, z = 2 * y, case 7, z = -y, end""",
        None,
        "rule = 'left'\nmode = 3\nx = [1.5, 4, 2]\n"
        "y = x[-1] if rule == 'right' else x[0]\nz = -y if mode == 7 else 2 * y",
        [("x[-1]", "x[1]"), ("-y", "y")],
    ),
}


def files(original, call, port):
    calls = f'calls = ["{call}"]' if call else ""
    settings = f"cases = 10\n[originals.f]\n{calls}"
    return {"f.m": original, "f.py": f"import numpy as np\n{port}", "mparity.toml": settings}


@pytest.mark.parametrize("kind", STEERED)
def test_a_mistake_off_the_examples_path_is_found(make_course, verifier_of, kind):
    *exercise, edits = STEERED[kind]
    course = files(*exercise)
    judge = Judge(verifier_of(open_course(make_course(course))))
    assert judge.verdict("f") in PASSING
    assert judge.reference("f").unreached_lines(judge.reference("f").cases) == ()
    for edit in edits:
        assert judge.verdict("f", course["f.py"].replace(*edit)) == "different", edit


def test_a_port_may_demand_all_arguments_and_is_told_what_is_unchecked(check):
    original = """function y = f(x, scale)
        if nargin < 2
          scale = 2;
        end
        if ~isreal(x), error('x must be real'); end
        y = scale * x;
        if isa(x, 'single')
          y = double(y);
          y = y + 1;
        end"""
    result = check(files(original, "f(1.5, 3)", "def f(x, scale):\n    return scale * x"))["f"]
    assert (result.passed, result.outputs) == (True, {"y": True})
    assert result_record(result)["unreached_lines"] == (3, 8, 9)
    assert result.notes == (
        "no case reaches lines 8-9 of the original",
        "the port does not take the arguments that lead to line 3 of the original",
    )


def test_a_note_says_when_only_the_examples_were_tried(check):
    original = "function n = f(word)\nn = numel(word) / 3;"
    result = check(files(original, "f('abcd')", "def f(word):\n    return len(word) / 3"))["f"]
    assert (result.passed, result.cases) == (True, 1)
    assert "no variant of its inputs could be made" in result.notes[0]


def test_a_branch_ends_where_it_may_be_left_and_errors_are_none():
    text = """y = 1;
        for k = x
          if k, continue, end
          y = k;
        end
        if y, message = 'no'; error(message); end
        if ~y, return, end
        y = 2;"""
    lines = [branch.lines for branch in branches_of(parse(text))]
    assert lines == [(1, 2, 6, 7), (3,), (3,), (4,), (7,), (8,)]
