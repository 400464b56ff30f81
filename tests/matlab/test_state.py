"""Which functions may carry state from one call to the next."""

import pytest

from mparity.matlab.parser import parse
from mparity.matlab.usage import keeps_state


@pytest.mark.parametrize(
    ("body", "helper", "expected"),
    [
        ("global G; y = G * x;", "", False),
        ("global G; G = x; G = 2 * G; y = g(1);", "global G; y = G;", False),
        ("global G; y = x;", "G = 1; y = G;", False),
        ("global G; G = G + x; y = G;", "", True),
        ("global G; G += x; y = G;", "", True),
        ("global G; G(end + 1) = x; y = G;", "", True),
        ("global G; if x, G = x; end; y = G;", "", True),
        ("global G; y = g(1); G = x;", "global G; y = G;", True),
        ("y = g(x);", "global G; G = G + x; y = G;", True),
        ("y = g(x);", "persistent s; s(end + 1) = x; y = s;", True),
    ],
)
def test_state_is_found(body, helper, expected):
    files = [parse(f"function y = {n}(x)\n{text}\nend") for n, text in (("f", body), ("g", helper))]
    assert keeps_state(files[0].function, files) is expected
