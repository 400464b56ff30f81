import pytest

from mparity.matlab.parser import parse
from mparity.matlab.rewrite import (
    Edit,
    apply_edits,
    entry_edit,
    nudge_edits,
    split_local_functions,
)

WRAPPERS = {
    "__mp_nudge_result__": "R",
    "__mp_nudge__": "N",
    "__mp_nudge_term__": "T",
    "__mp_nudge_all__": "S",
}


def nudged(text):
    return apply_edits(text, nudge_edits(parse(text)))


def printed_by(run):
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_insertions_keep_their_order():
    edits = [Edit(0, 1, "x"), Edit(0, 0, "f("), Edit(0, 0, "g("), Edit(1, 1, ")"), Edit(2, 2, ")")]
    assert apply_edits("ab", edits) == "f(g(x)b)"


def test_local_functions_keep_their_lines():
    text = "x = 1;\nfunction f\nend\nfunction g, end\nfunction g, end\ny = 2;"
    script, functions = split_local_functions(parse(text))
    assert functions == {"f": "\nfunction f\nend\n"}
    assert [line.strip() for line in script.split("\n")][:4] == [
        "x = 1;",
        "",
        "",
        "function g, end",
    ]


def test_the_entry_statement_runs_first(tmp_path, bare_octave):
    shapes = [
        "function NAME",
        "function NAME() end",
        "function [y, ...\n z] = NAME(a, ...\n b) % help",
        "function NAME(x) disp(0); end",
        "function NAME\n% help\ndisp 0\nfunction other\ndisp 1",
        "function NAME(x)\narguments\nx\nend\nend",
        "function NAME(x)\narguments\nx\nend\ndisp(0)\nend",
    ]
    for at, shape in enumerate(shapes):
        text = shape.replace("NAME", f"f{at}")
        edited = apply_edits(text, [entry_edit(parse(text), "disp(7)")])
        assert edited.count("\n") == text.count("\n")
        (tmp_path / f"f{at}.m").write_text(edited)
    printed = printed_by(bare_octave("--eval", "f0; f1; f2; f3; f4; f5(1); f6(1);", cwd=tmp_path))
    assert "".join(printed.split()) == "7777070770"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y = a*b - c", "y = N(T(a*b) - c)"),
        ("y = 0.1; z = -f(y) + y", "y = N(0.1); z = N(T(-f(y)) + y)"),
        ("for k = 1:2*n-1, y = a*b + c; end", "for k = 1:2*n-1, y = N(a*b + c); end"),
        ("f = @(x) x^2 - x^3 + 1; y = f(1)", "f = @(x) T(x^2) - x^3 + 1; y = N(f(1))"),
        ("x = A\\b", "x = N(S(S(A)\\b))"),
        ("[V, D] = eig(A*B - C)", "[V, D] = eig(S(T(A*B) - C))"),
        ("g = @(A) eig(A)", "g = @(A) eig(S(A))"),
        ("if(a*b) - c, end", "if T((a*b)) - c, end"),
        ("function y = f(x)\ny = x(:); y = x/2;", "function y = f(x)\ny = x(:); y = N(x/2);"),
        ("function y = f(g)\ny = g(1) - 2;", "function y = f(g)\ny = N(R(g, g(1)) - 2);"),
    ],
)
def test_nudges(text, expected):
    result = nudged(text)
    for wrapper, short in WRAPPERS.items():
        result = result.replace(wrapper, short)
    assert result == expected


@pytest.mark.parametrize(
    "text",
    [
        "x = [1 -2; 3 4]; x(2*k-1, :) = []; y = -x'; z = x(2*k-1); w = [x y]; r = 1:2*k-1;",
        "s = 'a'; t = ['a' f(1)]; c = {f(1)}; h = @sin; v = c{:}; u = q.a; b = x < 1;",
        "z = zeros(2*n-1); k = numel(z); k++; inv = 1; y = inv(1); hold on",
    ],
)
def test_what_cannot_round_is_left_alone(text):
    assert nudged(text) == text


def test_nudging_by_nothing_changes_nothing(tmp_path, bare_octave):
    text = """A = [2 1; 1 3]; c = {A}; a = 0.5;
        m = [a*2 -a, a*2 - a, -a*3 + 1 det(A)' -inv(A)(1)]
        [V, D] = eig(c{:})
        x = A\\[1; 2] - A(:, end) ... continued
            + 1
        x(end) = []
        f = {@(t) t^2 - 1, 2}; f{1}(3)
        k = j = a/3
        function y = last(v, g), y = v(numel(v)) - g(1); y = g(y); end
        last([1 2.5], @sin)
    """
    (tmp_path / "plain.m").write_text(text)
    (tmp_path / "edited.m").write_text(nudged(text))
    for wrapper in WRAPPERS:
        assert wrapper in nudged(text)
        (tmp_path / f"{wrapper}.m").write_text(
            f"function x = {wrapper}(varargin)\nx = varargin{{end}};"
        )
    run = bare_octave("--eval", "plain; disp('--'); clear; edited", cwd=tmp_path)
    before, after = printed_by(run).split("--\n")
    assert before == after
