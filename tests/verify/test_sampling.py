"""A script's later calls are among the examples, however many came before."""

import pytest

LESSON = """
for m = 1:40
  a = total(sin((1:m)' * [1 2]));
end
b = total(cos((1:5)' * (1:9)))
c = total(cos((1:5)' * [1 2]), 2.5)
"""
TOTAL = "function s = total(X, w)\ns = sum(X(:));\nif nargin > 1\n  s = w * s;\nend"


@pytest.mark.parametrize(
    ("answer", "passes"),
    [("w * X.sum()", True), ("w * X.T[:8].sum()", False), ("X.sum()", False)],
)
def test_a_loop_over_sizes_does_not_hide_the_calls_after_it(check, answer, passes):
    files = {
        "lesson.m": LESSON,
        "total.m": TOTAL,
        "total.py": f"def total(X, w=1):\n    return {answer}",
        "mparity.toml": "cases = 0",
    }
    assert check(files)["total"].passed is passes
