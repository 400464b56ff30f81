"""The edits that perturb a file's arithmetic, and those that count its work."""

import re

import pytest

from mparity.matlab.counting import counting_edits
from mparity.matlab.parser import parse
from mparity.matlab.perturbing import perturbing_edits
from mparity.matlab.rewrite import apply_edits


def perturbed(text):
    return apply_edits(text, perturbing_edits(parse(text), ()))


def counted(text):
    return apply_edits(text, counting_edits(parse(text), 1000))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y = a - 0.1", "y = P(a) - P(0.1)"),
        ("y = 2*a + 1", "y = addend(2*a) + 1"),
        ("y = X'*X", "y = factor(X)'*factor(X)"),
        ("x = A\\b", "x = scaled(A)\\P(b)"),
        ("[V, D] = eig(A)", "[V, D] = __mp_factorise__(@eig, matrix(A))"),
        ("q = quad(@f, 0, 1)", "q = __mp_converge__('integral', @quad, @f, 0, 1)"),
        ("s = sum(x)", "s = sum(terms(x))"),
        ("f = @(x) log(x)", "f = @(x) log(P(x))"),
        ("y = erf(x)", "y = __mp_saturating__(@erf, P(x))"),
        ("if(a/3) > c, end", "if P((a/3)) > c, end"),
    ],
)
def test_operands_are_perturbed(text, expected):
    wrapper = re.compile(r"__mp_perturb_?([a-z]*)__\(\d+, ")
    assert wrapper.sub(lambda found: (found[1] or "P") + "(", perturbed(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "x = [1 -2; 3 4]; k = 2; x(2*k-1, :) = []; y = -x'; w = [x y]; r = 1:2*k-1;",
        "s = 'a'; t = ['a' s]; c = {t}; h = @sin; v = c{:}; u = q.a; b = x < 1;",
        "z = zeros(2*n-1); k = numel(z); k++; inv = 1; y = inv(1); hold on",
    ],
)
def test_what_cannot_round_is_left_alone(text):
    assert perturbed(text) == text


SCRIPT = """A = [2 1; 1 3]; c = {A}; a = 0.5;
    m = [a*2 -a, a*2 - a, -a*3 + 1 det(A)' -inv(A)(1)]
    [V, D] = eig(c{:})
    x = A\\[1; 2] - A(:, end) ... continued
        + 1
    x(end) = []
    f = {@(t) t^2 - 1, 2}; f{1}(3)
    k = j = a/3
    [both{1:2}] = max(x)
    for t = 0:a/2:1, a += t; end
    while a > 1, a /= 3; end
    function y = last(v, g), y = v(numel(v)) - g(1); y = g(y); end
    last([a 2.5], @sin)
"""


@pytest.mark.parametrize("edited", [perturbed, counted])
def test_wrappers_that_do_nothing_change_nothing(tmp_path, bare_octave, edited):
    (tmp_path / "plain.m").write_text(SCRIPT)
    (tmp_path / "edited.m").write_text(edited(SCRIPT))
    wrappers = set(re.findall(r"__mp_\w+__", edited(SCRIPT)))
    assert wrappers
    for name in wrappers:
        value = "colon(varargin{:})" if name == "__mp_range__" else "varargin{end}"
        (tmp_path / f"{name}.m").write_text(f"function x = {name}(varargin)\nx = {value};")
    (tmp_path / "__mp_factorise__.m").write_text(
        "function varargout = __mp_factorise__(f, varargin)\n"
        "[varargout{1:nargout}] = f(varargin{:});"
    )
    run = bare_octave("--eval", "plain; disp('--'); clear; edited", cwd=tmp_path)
    assert run.returncode == 0, run.stderr
    before, after = run.stdout.split("--\n")
    assert before == after
