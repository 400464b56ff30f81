"""Drafts of functions: how they are called, and what they do with other kinds of input."""

import runpy
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from mparity.course.course import open_course
from mparity.reference.live import LiveOracle, Sampling
from mparity.system.progress import no_progress
from mparity.translate.observe.run import observe_cases
from mparity.translate.porting import port_course
from mparity.verify.course_run import Options

FILES = {
    "energy.m": "function e = energy(x)\ne = x' * x;",
    "standard.m": "function z = standard(x)\nz = (x - mean(x)) ./ std(x);",
    "fit.m": "function x = fit(A, b)\nx = A \\ b;",
    "running.m": """
        function s = running(x)
        %RUNNING Sums so far, over the largest.
        s = zeros(size(x));
        for k = 1:length(x)
          s(k) = sum(x(1:k)) / max(x(:));
        end
        """,
    "spread.m": "function y = spread(a, b)\ny = sqrt(a - b) + log(a) + b ^ 0.25;",
    "logs.m": "function y = logs(x)\ny = x;\ny(1) = log(x(1));",
    "+geo/twice.m": "function y = twice(x, c)\nif nargin < 2 | isempty(c), c = 2; end\ny = c * x;",
    "decay.m": """
        function y = decay(t, scale, options)
        arguments
          t (1,1) double
          scale (1,1) double {mustBePositive} = 2.5
          options.Rate (1,1) double = 0.5
        end
        y = scale * exp(-options.Rate * t);
        if nargout == 0, fprintf('%.3f\\n', y); end
        end
        """,
    "halved.m": """
        function y = halved(x)
        y = x;
        for k = 1:numel(x), y(k) = x(k) / 2; end
        end
        """,
    "edited.m": """
        function [a, b, c, d, e, f, g] = edited(x, s, first)
        z = x(2:end); a = z; a(1) = 0.5;
        b = -2 * x + 1; b(1) = 0.5;
        c = reshape([x x], 2, []); c(1, 1) = 0.5;
        [d, order] = sort(x); d(1) = 0.5;
        e = s.v; e(1) = 0.5;
        s.v(2) = 0.5; f = s.v;
        g = first; g(2) = 0.5;
        end
        """,
    "above.m": """
        function [value, found] = above(x, k, places)
        value = x(k) + sum(x(places));
        found = find(x >= x(k));
        end
        """,
    "masked.m": """
        function [out, far] = masked(s)
        out = s; m = s >= 'a' & s <= 'y';
        out(m) = char(s(m) + 1);
        out(~m) = '_'; out(1:4:end) = '*';
        far = [1/0, -1/0, 0/0];
        end
        """,
    "lesson.m": """
        t = input('Time: ');
        a = energy([t; -2; 3]) + standard([t 2 7 4]) + running([t 2 7 4])
        x = fit([4 1 0.5; 1 3 2; 0 2 5], [t; 2; 3])
        y = decay(geo.twice(t), Rate=0.25) + decay(t, 3.5)
        decay(t);
        z = spread(4 * t, 1.25) + logs([t 2.5]) + halved([t 2.5])
        s.v = [1.5 t 4]; edited([t 0.2 7], s, t);
        [value, found] = above([t 0.2 7], 1, [3 2]);
        top = max(found);
        masked('ab, cd');
        """,
    "mparity.toml": """
        cases = 3
        [originals.lesson]
        answers = ["1.5"]
        outputs.top.index_base = 0
        [originals.above]
        inputs = { k.index_base = 0, places.index_base = 0 }
        outputs.found.index_base = 0
        """,
}


@pytest.fixture(scope="module")
def ports(tmp_path_factory):
    root = tmp_path_factory.mktemp("functions")
    (root / "reference_m" / "+geo").mkdir(parents=True)
    for name, text in FILES.items():
        (root / ("reference_m" if name.endswith(".m") else "") / name).write_text(text.strip())
    ported = port_course(open_course(root), Options(), lambda _: nullcontext(no_progress))
    assert [result for result in ported.report.results if not result.passed] == []
    return {result.original: root / result.port for result in ported.report.results}


def function(ports, name):
    sys.modules.pop("matlab_helpers", None)
    with patch.object(sys, "path", [str(ports[name].parent), *sys.path]):
        found = runpy.run_path(str(ports[name]))[name]
    sys.modules.pop("matlab_helpers", None)
    return found


def test_a_short_general_form_is_written(ports):
    assert function(ports, "energy")(np.array([1 + 2j, 3])) == 14
    columns = function(ports, "standard")(np.array([[1.0, 10], [2, 30], [3, 50]]))
    assert columns.tolist() == [[-1, -1], [0, 0], [1, 1]]
    assert function(ports, "fit")(np.ones((2, 1)), np.array([1.0, 3])) == pytest.approx(2)


def test_a_fraction_survives_among_the_integers_of_a_caller(ports):
    x = np.array([3, 1, 2])
    assert function(ports, "halved")(x).tolist() == [1.5, 0.5, 1]
    found = function(ports, "edited")(x, SimpleNamespace(v=x), 4)
    assert [array.ravel().tolist() for array in found] == [
        [0.5, 2],
        [0.5, -1, -3],
        [0.5, 2, 1, 1, 3, 2],
        [0.5, 2, 3],
        [0.5, 1, 2],
        [3, 0.5, 2],
        [4, 0.5],
    ]
    assert x.tolist() == [3, 1, 2]


def test_a_declared_index_base_is_followed(ports):
    x = np.array([5.0, 1, 7])
    value, found = function(ports, "above")(x, 0, np.array([1, 2]))
    assert (value, x[found].tolist()) == (13, [5, 7])


def test_scattered_letters_are_replaced_and_a_written_zero_divides(ports):
    with np.errstate(all="ignore"):
        text, far = function(ports, "masked")("abc, def")
    assert text == "*cd_*efg"
    np.testing.assert_array_equal(far, [np.inf, -np.inf, np.nan])


def test_a_root_of_a_negative_number_is_complex_or_is_ruled_out(ports):
    spread = function(ports, "spread")
    assert spread(-5.0, -1.0) == pytest.approx(2j + np.log(5) + np.pi * 1j + (1 + 1j) / 2**0.5)
    assert np.isrealobj(spread(5.0, 1.0))
    assert "no root, logarithm or power turns complex" in function(ports, "logs").__doc__


@pytest.mark.parametrize(
    ("name", "args", "message"),
    [
        ("running", [np.eye(2)], "x must be a vector"),
        ("running", [np.array([1j, 2])], "x must be real"),
        ("decay", [1.0, -2.0], "scale must be positive"),
    ],
)
def test_what_would_get_another_answer_is_refused(ports, name, args, message):
    with pytest.raises(AssertionError, match=message):
        function(ports, name)(*args)


def test_what_is_still_assumed_follows_the_help(ports):
    lines = [line.strip() for line in function(ports, "running").__doc__.strip().split("\n")]
    assert lines == ["Sums so far, over the largest.", "", "Assumes that x has no NaN."]


def test_a_function_that_is_right_anyway_stays_plain(ports):
    assert not any(word in ports["twice"].read_text() for word in ("assert", "Assumes"))


def test_defaults_and_options_stand_in_the_signature(ports):
    decay = function(ports, "decay")
    assert (decay.__defaults__, decay.__kwdefaults__) == ((2.5,), {"Rate": 0.5, "nargout": 1})
    text = ports["lesson"].read_text()
    for code in ("decay(twice(t), Rate=0.25)", "decay(t, nargout=0)", 'float(input("Time: "))'):
        assert code in text


def test_a_long_loop_shows_its_rare_branch_and_its_last_growth(make_course, octave_runner):
    source = """
        x = zeros(1, 2999); y = zeros(1, 3000);
        for k = 1:3000
          x(k) = k; y(k) = k;
          if k == 2718, z = 1i * k; end
        end
        """
    course = open_course(make_course({"lesson.m": source}))
    (original,) = course.originals
    oracle = LiveOracle(course, Sampling(), octave_runner)
    listing = observe_cases(original, oracle, [oracle.first_case(original)]).listing(original.file)
    assert "grew `x(k) = k`" in listing
    assert "grew `y(k) = k`" not in listing
    assert "after `z`: double 1x1 complex" in listing


def test_a_text_that_is_shown_only_for_no_output_need_not_be_printed(check):
    results = check(
        {
            "label.m": "function s = label(x)\nt = sprintf('%.2f m', 2 * x);\n"
            "if nargout == 0, disp(t); else, s = t; end",
            "label.py": "def label(x):\n    return f'{2 * x:.2f} m'",
            "mparity.toml": "cases = 3\n[originals.label]\ncalls = ['label(1.3)']",
        }
    )
    assert results["label"].passed, results["label"]
