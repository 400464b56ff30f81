"""An original and its port refuse the same input, for the same reason."""

import numpy as np
import pytest
from descent import gradient_descent, scale_features
from least_squares import least_squares
from linear_model import compute_cost
from normal_equation import normal_equation
from sweeps import sweep_cost

LINE, Y = [[1, 1], [1, 2], [1, 3]], [1, 2, 3]
REFUSALS = [
    ("sweepCost", sweep_cost, ([1], [1, 2], Y), "same number of samples"),
    ("computeCost", compute_cost, (LINE, [1], [0, 1]), "one value for each row"),
    ("scaleFeatures", scale_features, ([[0.1, 1], [0.1, 2], [0.1, 3]],), "never varies"),
    ("scaleFeatures", scale_features, ([[1, 2]],), "never varies"),
    ("gradientDescent", gradient_descent, (LINE, Y, [0, 0], 1.0, 5), "diverges at step 1"),
    ("gradientDescent", gradient_descent, (LINE, Y, [0, 0], 0.0, 5), "must be positive"),
    ("gradientDescent", gradient_descent, (LINE, Y, [0, np.nan], 0.1, 5), "not finite"),
    ("normalEquation", normal_equation, ([[1, 2, 3], [1, 5, 4]], [1, 2]), "fewer samples"),
    ("normalEquation", normal_equation, ([[1, 10.76], [2, 21.52], [3, 32.28]], Y), "redundant"),
    ("normalEquation", normal_equation, ([[1, 1], [1, 1], [1, 1 + 1e-7]], Y), "or nearly so"),
    ("normalEquation", normal_equation, ([[1, 0], [2, 0], [3, 0]], Y), "redundant"),
    ("normalEquation", normal_equation, (LINE, [1, 2, np.inf]), "must be finite"),
    ("normalEquation", normal_equation, (LINE, [1, 2]), "one value for each"),
    ("leastSquares", least_squares, ([[1, np.nan], [1, 2], [1, 3]], Y), "must be finite"),
    ("leastSquares", least_squares, (LINE, [1, 2]), "one value for each"),
]


@pytest.mark.parametrize(("port", "arguments", "reason"), [row[1:] for row in REFUSALS])
def test_port_refuses(port, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        port(*(np.array(value) if isinstance(value, list) else value for value in arguments))


def test_originals_refuse(octave):
    calls = {
        f"call{k}": {"name": name} | {f"a{i}": np.array(a, float) for i, a in enumerate(arguments)}
        for k, (name, _, arguments, _) in enumerate(REFUSALS)
    }
    attempts = "; ".join(
        f"try, c = struct2cell({call}); feval(c{{:}}); {call} = 'accepted';"
        f" catch, {call} = lasterr; end"
        for call in calls
    )
    messages = octave(attempts, **calls)
    for call, (*_, reason) in zip(calls, REFUSALS, strict=True):
        assert reason in messages[call]
