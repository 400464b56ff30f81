from pathlib import Path

import pytest

from mparity.matlab.parser import parse
from mparity.matlab.results import script_facts

DRAWING = frozenset({"plot", "scatter", "contour", "hist"})
GRAPHICS = DRAWING | {"xlabel", "ylabel", "title", "grid", "axis", "ylim"}
GRAPHICS |= {"set", "get", "gca", "subplot"}
LESSON = Path(__file__).parents[3] / "shared/lesson/published_sweep.m"


def facts(text):
    return script_facts(parse(text), GRAPHICS, DRAWING)


@pytest.mark.parametrize(
    ("text", "results"),
    [
        # Shown.
        ("a = 1; b = a; c = b; plot(2*a)", "a c"),
        ("a = 1, b = a; c = b; b", "a b c"),
        ("a = 1; b = a; c = b; fmt = '%g'; fprintf(1, fmt, a)", "a c"),
        ("a = 1; b = a; s = num2str(a); t = ['a=' s]; title(t)", "a b"),
        ("a = 1; b = a; c = b; save f a", "a c"),
        ("a = 1; b = a; c = b; name = 'f'; save(name, '-ascii', 'b')", "b c"),
        ("a = 1; b = a; save f; c = b; d = c;", "a b d"),
        ("a = 1; b = a; name = 'f'; csvwrite(name, a)", "a b"),
        ("a = 1; b = a; showData(a);", "a b"),
        ("a = 1; b = a; h = plot(0); set(h, 'YData', a)", "a b"),
        ("f = @(t) t; x = 1:3; y = x; plot(f(x))", "x y"),
        ("x = 1:3; y = 2*x; z = y; plot(x, x, 'r--', x, y)", "x y z"),
        # Decoration.
        ("x = 1:3; w = 2; c = {'r'}; s = c{1}; plot(x, x, s, 'LineWidth', w)", "x"),
        ("x = 1:3; m = max(x); lim = [0 m]; plot(x); axis(lim); d = 1; pause(d)", "x"),
        ("x = 1:3; k = x > 1; plot(x(k))", "x"),
        ("x = f(); k = x > 1; y = 1:3; plot(y(k))", "x y"),
        ("x = 1:3; levels = 10.^(1:3); contour(x, x, x, levels)", "x"),
        ("x = 1:3; c = 2*x; sz = 9; scatter(x, x, sz, c)", "x c"),
        ("h = plot(1); fs = 9; h.FontSize = fs;", ""),
        ("verbose = true; x = f(); if verbose, disp(x), end", "x"),
        # Feeding.
        ("n = 3; s = 0; for k = 1:n, s = s + 1; end", "s"),
        ("c = f(); if c, y = 1; else, y = 2; end", "y"),
        ("k = 2; y(k) = 1;", "y"),
        ("tol = f(); for k = 1:9, x = g(k); if k > tol, break, end, end", "x"),
        ("a = 1; b = 1; for k = 1:9, t = a; a = b; b = t + b; end", "a b t"),
        ("a = 1; b = 1; for k = 1:9, t = a; a = b; b = t + b; end; r = a;", "r"),
        ("a = 1; b = 1; for k = 1:9, t = a; a = b; b = t + b; end; disp(a)", "a"),
        ("p = 1; for k = 1:9, y(k) = p; p = 2*p; end", "y"),
        ("x = 1; y = x; x = 2*x;", "x y"),
        ("x = f(); y = x; x = 0;", "y"),
        ("x = f(); t = x; clear t", "x"),
        ("x = f(); t = x; y = t; clear t", "y"),
        ("x = 1; y = 2; z = 3; clearvars -except y", "y"),
        ("x = f(); e = abs(x - 1); assert(e < 1)", "e"),
        # Never results.
        ("for k = 1:3, disp(k), end", ""),
        ("for k = 1:3, end; k = f();", "k"),
        ("tic; x = f(); t = toc; rate = x/t", "x"),
        ("t = toc; t = 1:3; y = t;", "y"),
        ("h = 0.1; x = 0:h:1; h = plot(0); p = get(h);", "x"),
        ("n = 0; while toc < 1, n++; end", ""),
        ("fid = fopen('f'); if fid > 0, d = fscanf(fid, '%f'); end; fclose(fid);", "d"),
        ("x = f(); [counts, ~] = hist(x);", "counts"),
        ("o = optimset(); o.TolX = 1; ans = 1; f = @sin", ""),
        ("try, x = f(); catch err, m = err.message; end", "x"),
        # Loaded.
        ("load data; plot(time, y(:, 1))", "time y"),
        ("plot(sin(pi))", ""),
    ],
)
def test_results(text, results):
    assert facts(text).results == tuple(results.split())


def test_order_lines_and_leaves():
    found = facts("a = 1;\nx = a;\nfor k = 1:2\ny = x;\nend\nh = plot(x, y);\na = 0;")
    assert found.order == ("a", "x", "y")
    assert [found.lines[name] for name in found.order] == [7, 2, 4]
    assert found.leaves == {"y"}


def test_only_volatile_data_marks_a_drawing():
    text = """t = toc; ax = subplot(1, 1, 1); x = 1:3;
        plot(ax, x); title(num2str(t))
        plot(x, ...
             t)
        plot(gca, x, 'Color', get(ax, 'Color'))"""
    assert facts(text).volatile_lines == {3, 4}


@pytest.mark.skipif(not LESSON.exists(), reason="../shared is absent")
def test_the_published_sweep():
    assert facts(LESSON.read_text()).results == ("theta", "J")


def test_a_plot_of_axis_limits_is_volatile():
    lines = [
        "y = [1 2]; plot(y)",
        "plot(get(gca, 'xlim'), [1 1])",
        "plot([1 1], ylim)",
        "ax = gca; plot(ax.XLim, y)",
        "a = axis; plot(a(1:2), y)",
    ]
    assert facts("\n".join(lines)).volatile_lines == {2, 3, 4, 5}
