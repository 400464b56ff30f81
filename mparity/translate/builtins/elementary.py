"""Constants, and functions of one element at a time."""

from mparity.translate.builtins.entries import Builtin, Form, builtin

_CONSTANTS = {
    "pi": "np.pi",
    "e": "np.e",
    "Inf": "np.inf",
    "inf": "np.inf",
    "NaN": "np.nan",
    "nan": "np.nan",
}
_CONSTANTS |= {
    "eps": "np.finfo(float).eps",
    "realmin": "np.finfo(float).tiny",
    "realmax": "np.finfo(float).max",
}
_CONSTANTS |= {"i": "1j", "j": "1j", "true": "True", "false": "False", "flintmax": "2.0**53"}
_SAME_NAME = "sin cos tan sinh cosh tanh exp expm1 log1p abs real imag conj sign angle floor ceil"
_SAME_NAME += " isnan isinf isfinite deg2rad rad2deg"
_ONE_ARGUMENT = {name: f"np.{name}(a)" for name in _SAME_NAME.split()} | {
    "atan": "np.arctan(a)",
    "asinh": "np.arcsinh(a)",
    "fix": "np.trunc(a)",
    "round": "round_half_away(a)",
    "sec": "1 / np.cos(a)",
    "csc": "1 / np.sin(a)",
    "cot": "1 / np.tan(a)",
    "sech": "1 / np.cosh(a)",
    "coth": "1 / np.tanh(a)",
    "sind": "scipy.special.sindg(a)",
    "cosd": "scipy.special.cosdg(a)",
    "tand": "scipy.special.tandg(a)",
    "atand": "np.degrees(np.arctan(a))",
    "erf": "scipy.special.erf(a)",
    "erfc": "scipy.special.erfc(a)",
    "gamma": "scipy.special.gamma(a)",
    "gammaln": "scipy.special.gammaln(a)",
    "sinc": "np.sinc(a)",
    "not": "np.logical_not(a)",
}
# These leave the real numbers for some arguments, where NumPy's plain versions give NaN.
_PARTIAL = {
    "sqrt": "sqrt",
    "log": "log",
    "log2": "log2",
    "log10": "log10",
    "asin": "arcsin",
    "acos": "arccos",
}
_TWO_ARGUMENTS = {
    "atan2": "np.arctan2(a, b)",
    "hypot": "np.hypot(a, b)",
    "mod": "a % b",
    "rem": "np.fmod(a, b)",
    "plus": "a + b",
    "minus": "a - b",
    "times": "a * b",
    "rdivide": "a / b",
    "power": "np.float_power(a, b)",
    "eq": "a == b",
    "and": "np.logical_and(a, b)",
    "or": "np.logical_or(a, b)",
    "xor": "np.logical_xor(a, b)",
    "complex": "a + 1j * b",
    "besselj": "scipy.special.jv(a, b)",
}
_FILLED = {
    "Inf": "np.inf",
    "inf": "np.inf",
    "NaN": "np.nan",
    "nan": "np.nan",
    "true": "True",
    "false": "False",
}


def _constant(name: str, code: str) -> Builtin:
    forms = [Form("", code)]
    if name in _FILLED:
        forms += [
            Form("n 1", f"np.full(a, {code})", rank=1),
            Form("1 n", f"np.full(b, {code})", rank=1),
            Form("n n", f"np.full((a, b), {code})", rank=2),
            Form("n", f"np.full((a, a), {code})", rank=2),
        ]
    return builtin(name, *forms, *[Form("x", "np.spacing(np.abs(a))")] * (name == "eps"))


BUILTINS = (
    *(_constant(name, code) for name, code in _CONSTANTS.items()),
    *(builtin(name, Form("x", template)) for name, template in _ONE_ARGUMENT.items()),
    *(builtin(name, Form("x x", template)) for name, template in _TWO_ARGUMENTS.items()),
    *(
        builtin(
            name,
            Form("x:real -> complex", f"np.emath.{theirs}(a)", example=f"y = {name}([-2.5 0.5])"),
            Form("x", f"np.{theirs}(a)"),
        )
        for name, theirs in _PARTIAL.items()
    ),
    builtin("factorial", Form("x", "scipy.special.factorial(a)", example="y = factorial([3 5])")),
    builtin(
        "nchoosek", Form("n n", "math.comb(a, b)", integers=(0,), example="y = nchoosek(5, 2)")
    ),
    builtin(
        "nthroot", Form("x s", "np.sign(a) * np.abs(a) ** (1 / b)", example="y = nthroot(-8.5, 3)")
    ),
    builtin("airy", Form("0 x", "scipy.special.airy(b)[0]"), Form("x", "scipy.special.airy(a)[0]")),
    builtin(
        "double",
        Form("s:logical", "float(a)"),
        Form("x:logical", "np.asarray(a, dtype=float)"),
        Form("x:double", "a", is_view=True),
        Form("x", "np.asarray(a, dtype=float)"),
    ),
    builtin("logical", Form("x", "a != 0")),
    builtin("isreal", Form("?", "np.isrealobj(a)")),
    builtin("pol2cart", Form("x x", "b * np.cos(a)", ("b * np.sin(a)",))),
    builtin("cart2pol", Form("x x", "np.arctan2(b, a)", ("np.hypot(a, b)",))),
)
