"""SciPy's solvers, run to convergence, so that a check is of the equation and not of the method.

`__mp_converge__.m` does the same to the original's. Nothing here depends on the original's answers.
"""

import contextlib
import functools
import importlib.util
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
# These stop short of what BFGS reaches, however small their tolerances.
_WITH_GRADIENT = ("fmin_bfgs", "fmin_cg", "fmin_l_bfgs_b", "fmin_tnc")
_WITHOUT_GRADIENT = ("nelder-mead", "powell", "cobyla", "cobyqa")


def install() -> None:
    """Before the port is loaded. A student's own check may lack SciPy."""
    if not importlib.util.find_spec("scipy"):
        return
    integrate, optimize = map(importlib.import_module, MODULES)
    _replace(integrate, "solve_ivp", _solve_ivp)
    _replace(integrate, "odeint", _odeint)
    for name in _WITH_GRADIENT:
        _replace(optimize, name, functools.partial(_descended, optimize.minimize))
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
    quiet = {k: v for k, v in (("callback", None), ("disp", False)) if k in given}
    return _improved(solver(**given), lambda x: solver(**given | quiet | tightening(given, x)))


def _descended(minimize: Solver, solver: Solver, given: Arguments) -> Any:
    # With no `fprime`, the function of those that take `approx_grad` gives its gradient too.
    jac = given.get("fprime") or ("func" in given and not given.get("approx_grad"))
    call = {"fun": given.get("func") or given["f"], "jac": jac}
    call |= {key: given[key] for key in ("args", "bounds") if key in given}
    return _improved(solver(**given), lambda x: minimize(**call | _minimize(call, x)))


def _improved(own: Any, converge: Callable[[Any], Any]) -> Any:
    """The call as it is written gives the flags and counts, and a second one the answer."""
    try:
        with contextlib.redirect_stdout(None):
            better = converge(_answer(own))
    except (ArithmeticError, RuntimeError, TypeError, ValueError):
        return own
    if not np.isfinite(answer := _answer(better)).all():
        return own
    if isinstance(own, dict):
        own.update({k: better[k] for k in ("x", "root", "fun", "cost") if k in own})
        return own
    if not isinstance(own, tuple):
        return answer
    if isinstance(own[1], float):
        # The least value, or the error of an integral.
        return answer, better["fun"] if isinstance(better, dict) else better[1], *own[2:]
    return answer, *own[1:]


def _answer(result: Any) -> Any:
    if isinstance(result, tuple):
        return result[0]
    return result.get("x", result.get("root")) if isinstance(result, dict) else result


def _effort(x: Any) -> int:
    return tolerance.SOLVER_EFFORT * int(np.size(x))


def _small(x: Any) -> float:
    return _TIGHT * (float(np.max(np.abs(x))) or _EPS)


def _integral(_: Arguments, q: Any) -> Arguments:
    return {"epsabs": _small(q), "epsrel": _TIGHT}


def _minimize(given: Arguments, x: Any) -> Arguments:
    changes = {"x0": x, "tol": _EPS, "options": {"maxiter": _effort(x)}}
    if str(given.get("method")).lower() in _WITHOUT_GRADIENT:
        return changes | {"tol": _small(x)}
    has_gradient = callable(given.get("jac")) or given.get("jac") is True
    # With no method, SciPy takes BFGS, or its kin that keeps to bounds or to constraints.
    return changes | {"method": None, "jac": given["jac"] if has_gradient else "3-point"}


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
    "fminbound": lambda _, x: {"xtol": _small(x)},
    **dict.fromkeys(("least_squares", "leastsq", "curve_fit"), _least_squares),
    **dict.fromkeys(("brentq", "brenth", "bisect", "ridder", "root_scalar"), _bracketed),
    "newton": lambda _, x: {"x0": x, "tol": _small(x)},
    "fsolve": lambda _, x: {"x0": x, "xtol": _TIGHT},
    "root": lambda _, x: {"x0": x, "tol": _TIGHT, "options": None},
}
