import pytest

from mparity.matlab.parser import parse
from mparity.matlab.smoothness import is_smooth


def judged(body):
    return is_smooth(parse(f"function y = f(x, n, h)\n{body}\nend"), {"plot", "hist"})


@pytest.mark.parametrize(
    "body",
    [
        "y = (exp(x + h) - exp(x)) / h;",
        "y = (x' * x) \\ (x' * x(:, 1)); plot(y)",
        "y = 0; for k = 1:n - 1, y = y + max(x(1:end - k)); end",
        "if nargin < 3 || isempty(h), h = 10 .^ (-1:-0.5:-9); end; y = sin(h) ./ h;",
    ],
)
def test_arithmetic_and_continuous_functions_are_smooth(body):
    assert judged(body)


@pytest.mark.parametrize(
    "body",
    [
        "y = round(x);",
        "y = x >= 0.5;",
        "y = ~(x - h);",
        "if x - h, y = 1; end",
        "switch x, case 0.5, y = 1; end",
        "[~, y] = max(x);",
        "[y, ~] = eig(x);",
        "y = hist(x);",
        "y = sum(0:h:1);",
        "y = sum(1:x / h);",
        "y = sum(x:h);",
        "y = arrayfun(@floor, x);",
        "y = unheard_of(x);",
    ],
)
def test_what_may_step_is_not_smooth(body):
    assert not judged(body)
