"""Equations, minima, integrals and differential equations, with SciPy's solvers.

These take other steps than MATLAB's, so they are asked for all the accuracy that they can give.
"""

import ast
import copy
from dataclasses import replace
from typing import cast

from mparity.matlab import nodes as n
from mparity.matlab.names import root_name
from mparity.translate.builtins.entries import Call, Lowered, Outputs, special
from mparity.translate.builtins.signatures import word_fits
from mparity.translate.kinds import Kind
from mparity.translate.terms import Term, as_seen, at_rank, firm, known, natural, with_outputs
from mparity.translate.trees import UntranslatableError, build, called_name, is_authored

_ODE_METHODS = {"ode45": "RK45", "ode23": "RK23", "ode15s": "BDF", "ode23s": "Radau"}
_ODE_OPTIONS: tuple[str, ...] = (
    "RelTol",
    "AbsTol",
    "MaxStep",
    "InitialStep",
    "Refine",
    "Stats",
    "Vectorized",
)
_ODE_OPTIONS += ("Events",)
_ODE_KEYWORDS = {"reltol": "rtol", "abstol": "atol", "maxstep": "max_step"}
_ODE_KEYWORDS |= {"initialstep": "first_step"}
_OPTIMISER_OPTIONS = ("Display", "GradObj", "MaxIter", "MaxFunEvals", "TolX", "TolFun")
_OPTIMISERS = {
    "fminunc": "scipy.optimize.minimize(f, start, tol=1e-10)",
    "fminsearch": 'scipy.optimize.minimize(f, start, method="Nelder-Mead", tol=1e-10)',
    "fsolve": "scipy.optimize.root(f, start, tol=1e-12)",
}
_ACCURATE = "epsabs=1e-13, epsrel=1e-13"


def _function(call: Call) -> Term:
    """The first argument, which may be a function's name. Every solver is given one."""
    name = call.text(0)
    term = call.scope.term(n.Handle(name)) if name else call.args[0]
    if term.family != "function":
        raise UntranslatableError(f"{call.name}() is translated only for a function")
    return term


def _of_first(function: Term, template: str, **parts: ast.expr | list[ast.expr]) -> ast.expr:
    """In the template, `f` gives the function's first output."""
    return _inlined(build(template, f=with_outputs(function, 1).code, **parts))


def _inlined(code: ast.expr) -> ast.expr:
    """`(lambda x: x + 1)(y[0])` is `y[0] + 1`."""

    class Inliner(ast.NodeTransformer):
        def __init__(self, values: dict[str, ast.expr]) -> None:
            self._values = values

        def visit_Name(self, node: ast.Name) -> ast.expr:
            value = self._values.get(node.id) if is_authored(node.id) else None
            return copy.deepcopy(value) if value else node

        def visit_Call(self, node: ast.Call) -> ast.AST:
            match node.func:
                case ast.Lambda(ast.arguments(args=params, kwonlyargs=[], vararg=None), body) if (
                    not any(isinstance(x, ast.Lambda | ast.comprehension) for x in ast.walk(body))
                ):
                    values = {p.arg: arg for p, arg in zip(params, node.args, strict=True)}
                    return cast(ast.AST, Inliner(values).visit(body))
            return self.generic_visit(node)

    return cast(ast.expr, Inliner({}).visit(code))


def _numbers(call: Call, position: int, rank: int) -> ast.expr:
    term = firm(known(call.args[position]))
    if term.family != "number" or term.rank > rank:
        raise UntranslatableError(f"this form of {call.name}() is not translated")
    return at_rank(term, rank).code


def _ends(call: Call, position: int) -> list[ast.expr]:
    """The elements of an argument, each as an argument."""
    code = _numbers(call, position, 1)
    if isinstance(code, ast.Call) and called_name(code) == "np.array":
        return list(getattr(code.args[0], "elts", [ast.Starred(code)]))
    return [ast.Starred(code)]


def _outputs(call: Call, *outputs: tuple[ast.expr, int]) -> Lowered:
    """From the code and the rank of each output that is translated."""
    if len(call.kinds) > len(outputs):
        raise UntranslatableError(
            f"the further outputs of {call.name}() describe MATLAB's own steps"
        )
    kinds = call.kinds or [call.result]
    terms = [
        as_seen(Term(c, kind, rank), kind) for (c, rank), kind in zip(outputs, kinds, strict=False)
    ]
    return terms[0] if len(terms) == 1 else Outputs(terms)


def _once(call: Call, code: ast.expr, stem: str) -> ast.expr:
    return call.scope.named(code, stem) if len(call.kinds) > 1 else code


def _settings(call: Call) -> Lowered:
    names = _ODE_OPTIONS if call.name == "odeset" else _OPTIMISER_OPTIONS
    spelled, given = {name.lower(): name for name in names}, call.options(0)
    if unknown := sorted(given.keys() - spelled.keys()):
        raise UntranslatableError(f"the option '{unknown[0]}' is not translated")
    fields = [ast.keyword(spelled[name], value.code) for name, value in given.items()]
    return natural(ast.Call(build("SimpleNamespace"), [], fields), call.result)


def _sources(call: Call, position: int) -> list[n.Expr]:
    """What is written as the argument or, for a variable, every value that it is given here."""
    node = n.unbracketed(call.nodes[position])
    if not (web := call.scope.web(node)) or web.is_set_elsewhere or web.is_parameter:
        return [node]
    own = [s for s in call.scope.assignments if web in map(call.scope.root_web, s.targets)]
    is_whole = own and all(s.targets == (node,) for s in own)
    return [n.unbracketed(s.value) for s in own] if is_whole else [node]


def _ode_options(call: Call) -> tuple[dict[str, ast.expr] | None, list[ast.expr]]:
    """The options by their names in lower case, and the further arguments for the function.

    There are None if the text does not show which are set.
    """
    further = [term.code for term in call.args[4:]]
    if len(call.args) < 4 or word_fits("[]", call.args[3]):
        if further:
            raise UntranslatableError("Octave passes this [] on, and MATLAB does not")
        return {}, []
    if (options := call.args[3]).family != "struct":
        return {}, [options.code, *further]
    if isinstance(options.code, ast.Call) and called_name(options.code) == "SimpleNamespace":
        return {str(field.arg).lower(): field.value for field in options.code.keywords}, further
    spelled = {name.lower(): name for name in _ODE_OPTIONS}
    match _sources(call, 3):
        case [n.Apply(n.Name("odeset"), args)]:
            names = [str(getattr(arg, "value", "")).lower() for arg in args[::2]]
            if set(names) <= spelled.keys():
                return {name: ast.Attribute(options.code, spelled[name]) for name in names}, further
    return None, further


def _times(call: Call) -> tuple[ast.expr, dict[str, ast.expr]]:
    """The span, and the keyword for the times between its ends, if they are asked for."""
    sources, times = _sources(call, 1), _numbers(call, 1, 1)
    listed = [[x for row in s.rows for x in row] for s in sources if isinstance(s, n.Matrix)]
    pairs = [x for x in listed if len(x) == 2 and not any(_is_array(call, end) for end in x)]
    if len(pairs) == len(sources):
        ends = _ends(call, 1)
        return ast.Tuple(ends) if len(ends) == 2 else times, {}
    times = call.scope.named(times, "times")
    names = [type(s).__name__ if not isinstance(s, n.Apply) else root_name(s) for s in sources]
    wanted = "a" if set(names) <= {"Range", "linspace"} else "a if len(a) > 2 else None"
    keywords = {"t_eval": build(wanted, a=times)} if len(call.kinds) > 1 else {}
    return build("(a[0], a[-1])", a=times), keywords


def _is_array(call: Call, node: n.Expr) -> bool:
    return bool(call.scope.kind(node).rank)


def _of_state(function: ast.expr, is_scalar: bool, further: list[ast.expr]) -> ast.expr:
    """SciPy's state is a vector, even that of a single equation."""
    if not is_scalar and not further:
        return function
    template = f"lambda t, y: f(t, {'y[0]' if is_scalar else 'y'}, further)"
    return _inlined(build(template, f=function, further=further))


def _solved(call: Call, is_scalar: bool) -> ast.Call:
    options, further = _ode_options(call)
    slope = _of_state(with_outputs(_function(call), 1).code, is_scalar, further)
    span, keywords = _times(call)
    start = build("[a]", a=_numbers(call, 2, 0)) if is_scalar else _numbers(call, 2, 1)
    if (method := _ODE_METHODS[call.name]) != "RK45":
        keywords = {"method": ast.Constant(method)} | keywords
    if is_scalar and method in ("BDF", "Radau") and isinstance(slope, ast.Lambda):
        slope.body = ast.List([slope.body])
    named: dict[str | None, ast.expr] = dict(keywords.items())
    if options is None:
        named[None] = build("ode_settings(a)", a=call.args[3].code)
    else:
        named |= {"rtol": build("1e-8"), "atol": build("1e-10")}
        named |= {word: options[name] for name, word in _ODE_KEYWORDS.items() if name in options}
    if options and "events" in options:
        events = _of_state(options["events"], is_scalar, further)
        first = span.elts[0] if isinstance(span, ast.Tuple) else build("a[0]", a=span)
        named["events"] = build("events_of(f, t0, y0)", f=events, t0=first, y0=start)
    solver = build("scipy.integrate.solve_ivp")
    return ast.Call(solver, [slope, span, start], [ast.keyword(*pair) for pair in named.items()])


def _ode(call: Call) -> Lowered:
    if len(call.args) < 3 or not call.kinds:
        return None
    is_scalar = not call.args[2].kind.rank
    solved = _solved(call, is_scalar)
    solution = call.scope.named(solved, "solution")
    has_events = any(keyword.arg == "events" for keyword in solved.keywords)
    if len(call.kinds) == 1:
        template = f"SimpleNamespace(x=a.t, y=a.y{'[0]' * is_scalar})"
        return None if has_events else natural(build(template, a=solution), call.result)
    if has_events:
        kinds, code = [*call.kinds, *[Kind()] * 3][:5], build("with_events(a)", a=solution)
        terms = [Term(code, kind, rank) for kind, rank in zip(kinds, (1, 2, 1, 2, 1), strict=True)]
        return Outputs(terms, code, lambda term, k: as_seen(term, kinds[k]))
    values = build("a.y[0]" if is_scalar else "a.y.T", a=solution)
    return _outputs(call, (build("a.t", a=solution), 1), (values, 1 if is_scalar else 2))


def _lsode(call: Call) -> Lowered:
    """Unlike MATLAB's solvers, it takes the state before the time, as `odeint` does."""
    if len(call.args) != 3:
        return None
    is_scalar = not call.args[1].kind.rank
    slope = _of_first(_function(call), "lambda y, t: f(y[0], t)" if is_scalar else "f")
    template = "scipy.integrate.odeint(slope, start, times, rtol=1e-10, atol=1e-10)"
    code = build(template, slope=slope, start=_numbers(call, 1, 1), times=_numbers(call, 2, 1))
    return _outputs(call, (code, 2))


def _fzero(call: Call) -> Lowered:
    if not 2 <= len(call.args) <= 3:
        return None
    function = with_outputs(_function(call), 1)
    if call.args[1].kind.rank:
        template = "scipy.optimize.brentq(f, ends, xtol=1e-15)"
        found = _of_first(function, template, ends=_ends(call, 1))
    else:
        found = _of_first(function, "root_near(f, x)", x=_numbers(call, 1, 0))
    root = _once(call, found, "root")
    return _outputs(call, (root, 0), (_of_first(function, "f(x)", x=root), 0))


def _fminbnd(call: Call) -> Lowered:
    if not 3 <= len(call.args) <= 4:
        return None
    template = 'scipy.optimize.minimize_scalar(f, bounds=(a, b), options={"xatol": 1e-10})'
    found = _of_first(_function(call), template, a=_numbers(call, 1, 0), b=_numbers(call, 2, 0))
    result = _once(call, found, "result")
    return _outputs(call, (build("a.x", a=result), 0), (build("a.fun", a=result), 0))


def _has_gradient(call: Call) -> bool:
    """Whether the options that are passed, or every assignment to them, turn `GradObj` on."""
    if call.name != "fminunc" or len(call.nodes) < 3:
        return False

    def turns_on(source: n.Expr) -> bool:
        args = source.args if isinstance(source, n.Apply) else ()
        words = [arg.value.lower() if isinstance(arg, n.String) else "" for arg in args]
        return ("gradobj", "on") in zip(words[::2], words[1::2], strict=False)

    return all(map(turns_on, _sources(call, 2)))


def _optimise(call: Call) -> Lowered:
    if not 2 <= len(call.args) <= 3:
        return None
    function, is_scalar = _function(call), not call.args[1].kind.rank
    uses_gradient = function.outputs == 2 and _has_gradient(call)
    if not uses_gradient:
        function = with_outputs(function, 1)
    if is_scalar:
        function = replace(function, code=_inlined(build("lambda x: f(x[0])", f=function.code)))
    template = _OPTIMISERS[call.name].replace(
        "start", "start, jac=True" if uses_gradient else "start"
    )
    result = _once(call, build(template, f=function.code, start=_numbers(call, 1, 1)), "result")
    value = build("a.fun", a=result), int(call.name == "fsolve")
    if len(call.kinds) == 3:
        call.scope.remark("tolerance", f"{call.name}: the exit flag says only if SciPy converged")
    converged = build("int(a.success)", a=result), 0
    return _outputs(call, (build("a.x", a=result), 1), value, converged)


def _integral(call: Call) -> Lowered:
    is_named = call.name in ("integral", "quadgk")
    further = call.options(3).keys() - {"abstol", "reltol"} if is_named else call.args[4:]
    if further or any(term.kind.complex for term in call.args[1:3]):
        return None
    options = f"{_ACCURATE}, limit=200" + ", complex_func=True" * call.result.complex
    template = f"scipy.integrate.quad(f, a, b, {options})[0]"
    code = _of_first(_function(call), template, a=_numbers(call, 1, 0), b=_numbers(call, 2, 0))
    return _outputs(call, (code, 0))


def _integral2(call: Call) -> Lowered:
    if len(call.args) != 5:
        return None
    # SciPy's integrand takes the inner variable first.
    template = f"scipy.integrate.dblquad(lambda y, x: f(x, y), a, b, inner, {_ACCURATE})[0]"
    a, b, inner = _numbers(call, 1, 0), _numbers(call, 2, 0), [t.code for t in call.args[3:]]
    return _outputs(call, (_of_first(_function(call), template, a=a, b=b, inner=inner), 0))


_PENDULUM = "f = @(t, u) [u(2); -sin(u(1))]; o = odeset('reltol', 1e-7, 'AbsTol', 1e-9);"
_BOWL = (
    "f = @(x) (x(1) - 1)^2 + 2 * (x(2) + 0.5)^2 + 3; o = optimset('TolX', 1e-9, 'TolFun', 1e-12);"
)

BUILTINS = (
    special("odeset", _settings, "o = odeset('reltol', 1e-7); y = o.RelTol"),
    special("optimset", _settings, "o = optimset('maxiter', 50, 'GradObj', 'on'); y = o.MaxIter"),
    *(
        special(
            name,
            _ode,
            f"o = odeset('RelTol', 1e-5); [t, y] = {name}(@(t, y) t - y, 0:0.25:1, 1, o)",
        )
        for name in ("ode23", "ode15s", "ode23s")
    ),
    special(
        "ode45",
        _ode,
        f"{_PENDULUM} [t, u] = ode45(f, 0:0.5:2, [1 0], o)",
        "t = 0.5; [~, y] = ode45(@(y, u) y - t * u, [0 1], 2); last = y(end)",
        "t = 0.5; y = 2; [~, u] = ode45(@(s, u, a, b) a * u + b, 0:2, 1, odeset(), t, y), "
        "[~, v] = ode45(@(s, v, a) a * flipud(v), 0:2, [1; 2], t)",
        "o = odeset('RelTol', 1e-6); o.AbsTol = 1e-9; s = [0 1]; s(3) = 2; "
        "[t, y] = ode45(@(t, y) -y, s, 1, o)",
        "o = odeset('Events', @landing, 'RelTol', 1e-8, 'MaxStep', 0.01); "
        "[~, y, te, ye, ie] = ode45(@(t, y) [y(2); -9.8], [0 3], [0; 5], o); "
        "te = te, v = ye(2), ie = ie, w = y(end, 2)\n"
        "function [h, stops, way] = landing(t, y)\nh = y(1); stops = 1; way = -1;\nend",
        f"{_PENDULUM} s = ode45(f, [0 2], [1; 0], o); t = s.x(end), u = s.y(:, end)",
    ),
    special(
        "lsode",
        _lsode,
        "y = lsode(@(u, t) [u(2); t - u(1)], [1 0], 0:0.5:2), z = lsode(@(u, t) t - u, 1, 0:2)",
    ),
    special(
        "fzero",
        _fzero,
        "f = @(x) x^2 - 2; y = fzero(f, [0 2]), [z, value] = fzero(f, -1), w = fzero('cos', 1)",
    ),
    special("fminbnd", _fminbnd, "[y, value] = fminbnd(@(x) x^2 - sin(x), 0, 2)"),
    special("fminsearch", _optimise, f"{_BOWL} [y, value, flag] = fminsearch(f, [0 0], o)"),
    special(
        "fminunc",
        _optimise,
        f"{_BOWL} y = fminunc(f, [0; 0], o), z = fminunc(@(x) (x - 2)^2, 0)",
        "o = optimset('GradObj', 'on'); [y, value] = fminunc(@(x) sloped(x, 2), [0; 0], o)\n"
        "function [J, g] = sloped(x, c)\nJ = sum((x - c).^2) + 1; g = 2 * (x - c);\nend",
    ),
    special(
        "fsolve",
        _optimise,
        "[y, value] = fsolve(@(x) [x(1)^2 - 2; x(1) + x(2)], [1; 0]), z = fsolve(@(x) x^3 - 2, 1)",
    ),
    special(
        "integral",
        _integral,
        "y = integral(@(x) exp(-x.^2), 0, Inf), z = integral(@sin, 0, 1, 'AbsTol', 1e-12)",
    ),
    special("quadgk", _integral, "y = quadgk(@(x) exp(1i * x), 0, 1)"),
    *(
        special(name, _integral, f"y = {name}(@(x) x.^2, 0, 2, 1e-8)")
        for name in ("quad", "quadl", "quadv")
    ),
    special("integral2", _integral2, "y = integral2(@(x, y) x .* y.^2, 0, 1, 0, @(x) 1 + x)"),
    special("dblquad", _integral2, "y = dblquad(@(x, y) x .* y.^2, 0, 1, 0, 2)"),
)
