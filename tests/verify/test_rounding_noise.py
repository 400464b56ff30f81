"""Scripts whose results or plots are in part only rounding noise."""

import pytest

from mparity.model.results import Verdict

# An original, a right port, and a change that makes the port wrong.
SCRIPTS = {
    # The port's sum is exact where the original's is not, so it has infinitely many digits.
    "digits": (
        """
        for k = 1:12
          total = sum(0.1 * ones(1, 50 * k));
          digits(k) = -log10(abs(total / (5 * k) - 1 + 0.3^(3 * k) * (k < 6)));
        end
        plot(1:12, digits); clear digits total
        """,
        """
        k = np.arange(1, 13)
        sums = np.array([math.fsum([0.1] * 50 * j) for j in k])
        plt.plot(k, -np.log10(abs(sums / (5 * k) - 1 + 0.3 ** (3 * k) * (k < 6))))
        """,
        ("0.3 **", "0.301 **"),
    ),
    # The spline's last piece cancels at its far end, and leaves one or two bits.
    "edge": (
        """
        x = cos(pi * (0:12) / 12);
        [xx, yy] = meshgrid(x, x);
        v = (1 - xx.^2) .* (1 - yy.^2) .* exp(xx + yy) / 7 + 3e-18 * exp(xx .* yy);
        z = interp2(xx, yy, v, -1:1/32:1, (-1:1/32:1)', 'spline');
        """,
        """
        x = np.cos(np.pi * np.arange(13) / 12)[::-1]
        xx, yy = np.meshgrid(x, x)
        v = (1 - xx**2) * (1 - yy**2) * np.exp(xx + yy) / 7 + 3e-18 * np.exp(xx * yy)
        weights = CubicSpline(x, np.eye(13))(np.linspace(-1, 1, 65))
        z = weights @ v @ weights.T
        """,
        ("np.eye(13))", "np.eye(13), bc_type='natural')"),
    ),
}
IMPORTS = """
        import math
        import matplotlib.pyplot as plt
        import numpy as np
        from scipy.interpolate import CubicSpline"""


@pytest.mark.parametrize("name", SCRIPTS)
def test_noise_convicts_no_right_port_and_hides_no_wrong_one(check, name):
    original, port, slip = SCRIPTS[name]
    files = {"right.m": original, "right.py": IMPORTS + port, "mparity.toml": "cases = 0"}
    results = check(files | {"wrong.m": original, "wrong.py": IMPORTS + port.replace(*slip)})
    assert results["right"].verdict is Verdict.EQUIVALENT, results["right"]
    assert results["wrong"].verdict is Verdict.DIFFERENT
