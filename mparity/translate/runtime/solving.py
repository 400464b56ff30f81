"""SciPy's solvers and interpolants, on arguments as MATLAB takes them."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
import scipy.integrate
import scipy.interpolate
import scipy.optimize


def solve_ode(
    slope: Callable[..., Any],
    times: np.ndarray,
    start: np.ndarray,
    method: Any,
    options: SimpleNamespace | None = None,
) -> Any:
    """solve_ivp, which reports at its own steps if `times` has only the two ends."""
    names = {"RelTol": "rtol", "AbsTol": "atol", "MaxStep": "max_step", "InitialStep": "first_step"}
    given = {
        k: v for k, v in (vars(options) if options else {}).items() if v is not None and np.size(v)
    }
    if unknown := given.keys() - names.keys() - {"Refine", "Stats", "Vectorized"}:
        raise NotImplementedError(f"solve_ivp needs another form of {sorted(unknown)}")
    settings: dict[str, Any] = {"rtol": 1e-8, "atol": 1e-10}
    settings |= {names[k]: given[k] for k in names if k in given}
    wanted = times if len(times) > 2 else None
    return scipy.integrate.solve_ivp(
        slope, (times[0], times[-1]), start, method, wanted, **settings
    )


def root_near(f: Callable[[float], float], x: float) -> float:
    """MATLAB's fzero from one point: it widens an interval about x until f changes sign."""
    reach, sign = abs(x) / 50 or 1 / 50, np.sign(f(x))
    while np.isfinite(reach := reach * 2**0.5):
        for end in (x - reach, x + reach):
            if np.sign(f(end)) * sign <= 0:
                return float(scipy.optimize.brentq(f, x, end, xtol=1e-15))
    raise ValueError(f"the function keeps its sign on both sides of {x}")


def spline(x: np.ndarray, y: np.ndarray) -> Any:
    """MATLAB's cubic spline: not-a-knot, or clamped if y has a slope before and after it."""
    order = np.argsort(x)
    if len(y) == len(x) + 2:
        slopes: Any = (1, y[0]), (1, y[-1])
        return scipy.interpolate.CubicSpline(x[order], y[1:-1][order], bc_type=slopes)
    return scipy.interpolate.CubicSpline(x[order], y[order])


def interp2(X: Any, Y: Any, Z: np.ndarray, xi: Any, yi: Any, method: Any = "linear") -> Any:
    """MATLAB's interp2, on a grid that is given by two vectors or by meshgrid's matrices."""
    grid = (Y[:, 0], X[0]) if np.ndim(X) == 2 else (Y, X)
    surface = scipy.interpolate.RegularGridInterpolator(grid, Z, method, bounds_error=False)
    return surface((yi, xi))[()]
