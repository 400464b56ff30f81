"""Code for Octave is told by its syntax."""

import pytest

from mparity.matlab.dialect import octave_line
from mparity.matlab.parser import parse


@pytest.mark.parametrize(
    "code",
    [
        "# note",
        "x += 1",
        "y = !x",
        "y = x != 1",
        "y = x ** 2",
        "if x, y = 1; endif",
        "pkg load signal",
    ],
)
def test_octaves_own_syntax_is_found(code):
    assert octave_line(parse(f"x = 1;\n{code}")) == 2


@pytest.mark.parametrize("code", ["% # note", "y = '!= #'", "y = ~x ~= 1", "if x, y = x ^ 2; end"])
def test_matlabs_is_not(code):
    assert octave_line(parse(f"x = 1;\n{code}")) is None
