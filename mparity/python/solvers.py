"""SciPy's solvers, run to convergence, so that a check is of the equation and not of the method.

`__mp_converge__.m` does the same to the original's. Nothing here depends on the original's answers.
"""

import contextlib
import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from mparity.compare import tolerance

Solver = Callable[..., Any]
Arguments = dict[str, Any]
# From a call's arguments and its answer: the arguments to change, so that it converges.
Tightening = Callable[[Arguments, Any], Arguments]

MODULES = ("scipy.integrate", "scipy.optimize")

_TIGHT = tolerance.SOLVER_TOLERANCE
_EPS = float(np.finfo(float).eps)
_WITH_GRADIENT = ("bfgs", "cg", "l-bfgs-b", "tnc", "slsqp", "trust-constr")


def install() -> None:
    """Before the port is loaded."""
    integrate, optimize = map(importlib.import_module, MODULES)
    _replace(integrate, "solve_ivp", _solve_ivp)
    _replace(integrate, "odeint", _odeint)
    for module, table in ((integrate, _INTEGRALS), (optimize, _POINTS)):
        for name, tightening in table.items():
            _replace(module, name, functools.partial(_refined, tightening))


def _replace(module: Any, name: str, converged: Callable[[Solver, Arguments], Any]) -> None:
    solver = getattr(module, name)
    signature = inspect.signature(solver)

    @functools.wraps(solver)
    def converging(*args: Any, **kwargs: Any) -> Any:
        names = signature.bind(*args, **kwargs).arguments
        return converged(solver, dict(zip(names, args, strict=False)) | kwargs)

    setattr(module, name, converging)


def _accuracy(given: Arguments, span: Any) -> tuple[Arguments, float]:
    """An ODE solver's tolerances, and its longest step."""
    size = float(np.max(np.abs(given["y0"]))) or 1.0
    own = np.inf if given.get("atol") is None else np.min(given["atol"]) or np.inf
    tolerances = {"rtol": _TIGHT, "atol": min(_TIGHT * tolerance.SOLVER_ABSOLUTE * size, own)}
    return tolerances, abs(span[-1] - span[0]) * tolerance.LONGEST_STEP or np.inf


def _odeint(odeint: Solver, given: Arguments) -> Any:
    tolerances, longest = _accuracy(given, np.asarray(given["t"], float))
    longest = min(longest, given.get("hmax") or np.inf)
    steps = tolerance.SOLVER_EFFORT * tolerance.ODE_STEPS
    return odeint(**given | tolerances | {"hmax": longest * (longest < np.inf), "mxstep": steps})


def _solve_ivp(solve_ivp: Solver, given: Arguments) -> Any:
    span = [float(end) for end in given["t_span"]]
    tolerances, longest = _accuracy(given, span)
    changes = tolerances | {"max_step": min(longest, given.get("max_step", np.inf))}
    if given.get("method", "RK45") in ("RK23", "RK45"):
        # The same answer, in far fewer steps.
        changes["method"] = "DOP853"
    has_own_steps = given.get("t_eval") is None
    solution = solve_ivp(**given | changes | ({"dense_output": True} if has_own_steps else {}))
    if not solution.success:
        return solve_ivp(**given)
    if has_own_steps:
        first, last = solution.t[0], solution.t[-1]
        solution.t = np.append(first + tolerance.step_shares()[:-1] * (last - first), last)
        solution.y = solution.sol(solution.t)
        solution.sol = solution.sol if given.get("dense_output") else None
    solution.update(_matlab_fields(solution))
    return solution


def _matlab_fields(solution: Any) -> Arguments:
    """With these, the solution stands for the struct that MATLAB's solvers return."""
    if solution.t_events is None:
        return {"x": solution.t}
    times = np.concatenate(solution.t_events)
    order = np.argsort(np.abs(times - solution.t[:1].sum()), kind="stable")
    states = np.concatenate([np.reshape(y, (-1, len(solution.y))) for y in solution.y_events])
    kinds = np.concatenate([np.full(len(t), k) for k, t in enumerate(solution.t_events, 1)])
    return {"x": solution.t, "xe": times[order], "ye": states[order].T, "ie": kinds[order]}


def _refined(tightening: Tightening, solver: Solver, given: Arguments) -> Any:
    """The call as it is written gives the flags and counts, and a second one the answer."""
    own = solver(**given)
    quiet = {k: v for k, v in (("callback", None), ("disp", False)) if k in given}
    with contextlib.suppress(ArithmeticError, RuntimeError, TypeError, ValueError):
        with contextlib.redirect_stdout(None):
            better = solver(**given | quiet | tightening(given, _answer(own)))
        if np.isfinite(_answer(better)).all():
            return _with_answer_of(better, own, solver.__name__)
    return own


def _answer(result: Any) -> Any:
    if isinstance(result, tuple):
        return result[0]
    return result.get("x", result.get("root")) if isinstance(result, dict) else result


def _with_answer_of(better: Any, own: Any, name: str) -> Any:
    if isinstance(own, dict):
        own.update({k: better[k] for k in ("x", "root", "fun", "cost") if k in own})
        return own
    # These give the least value second.
    count = 1 + (name.startswith("fmin") and name != "fmin_tnc")
    return (*better[:count], *own[count:]) if isinstance(own, tuple) else better


def _effort(x: Any) -> int:
    return tolerance.SOLVER_EFFORT * int(np.size(x))


def _small(x: Any) -> float:
    return _TIGHT * (float(np.max(np.abs(x))) or _EPS)


def _integral(_: Arguments, q: Any) -> Arguments:
    return {"epsabs": _small(q), "epsrel": _TIGHT}


def _minimize(given: Arguments, x: Any) -> Arguments:
    options = {"maxiter": _effort(x)}
    method = str(given.get("method") or "bfgs").lower()
    if method in ("nelder-mead", "powell"):
        options["maxfev"] = _effort(x)
    changes = {"x0": x, "tol": _small(x) if method == "nelder-mead" else _EPS, "options": options}
    if method in _WITH_GRADIENT and not (callable(given.get("jac")) or given.get("jac") is True):
        changes["jac"] = "3-point"
    return changes


def _minimize_scalar(given: Arguments, x: Any) -> Arguments:
    key, value = ("xtol", _TIGHT) if given.get("bounds") is None else ("xatol", _small(x))
    return {"tol": None, "options": {key: value}}


def _least_squares(given: Arguments, x: Any) -> Arguments:
    start = "x0" if "x0" in given else "p0"
    return {start: x, **dict.fromkeys(("xtol", "ftol", "gtol"), 2 * _EPS)}


def _bracketed(_: Arguments, x: Any) -> Arguments:
    return {"xtol": _EPS * _small(x), "rtol": 4 * _EPS, "maxiter": _effort(x)}


_INTEGRALS: dict[str, Tightening] = {
    "quad": lambda given, q: _integral(given, q) | {"limit": max(given.get("limit", 0), 200)},
    **dict.fromkeys(("dblquad", "tplquad", "quad_vec"), _integral),
}
_POINTS: dict[str, Tightening] = {
    "minimize": _minimize,
    "minimize_scalar": _minimize_scalar,
    **dict.fromkeys(
        ("fmin", "fmin_powell"),
        lambda _, x: {"x0": x, "xtol": _small(x), "ftol": _TIGHT, "maxfun": _effort(x)},
    ),
    **dict.fromkeys(("fmin_bfgs", "fmin_cg"), lambda _, x: {"x0": x, "gtol": _EPS}),
    "fmin_l_bfgs_b": lambda _, x: {"x0": x, "factr": 1, "pgtol": _EPS},
    "fmin_tnc": lambda _, x: {"x0": x, "ftol": 0, "xtol": 0, "pgtol": 0, "maxfun": _effort(x)},
    "fminbound": lambda _, x: {"xtol": _small(x)},
    **dict.fromkeys(("least_squares", "leastsq", "curve_fit"), _least_squares),
    **dict.fromkeys(("brentq", "brenth", "bisect", "ridder", "root_scalar"), _bracketed),
    "newton": lambda _, x: {"x0": x, "tol": _small(x)},
    "fsolve": lambda _, x: {"x0": x, "xtol": _TIGHT},
    "root": lambda _, x: {"x0": x, "tol": _TIGHT, "options": None},
}
