"""Functions along an axis. MATLAB's default is the first axis that is longer than one."""

from mparity.translate.builtins.entries import Builtin, Form, builtin


def _along(
    function: str,
    options: str = "",
    between: str = "",
    *,
    keeps_axis: bool = False,
    counts: bool = False,
) -> list[Form]:
    """`between` is what the call has between the array and the dimension."""
    forms = []
    for signature, axis in (
        ("v", ""),
        ("m", "0"),
        (f"c {between} 1", ""),
        (f"r {between} 2", ""),
        (f"M {between} 1", "0"),
        (f"M {between} 2", "1"),
        (f"m:3d {between} 3", "2"),
    ):
        template = f"{function}(a{f', axis={axis}' if axis else ''}{options})"
        rank = None if signature.startswith("m") else keeps_axis + bool(axis)
        if counts:
            forms.append(
                Form(
                    signature.replace(signature[0], f"{signature[0]}:logical", 1),
                    template,
                    integers=(0,),
                    rank=rank,
                )
            )
        forms.append(Form(signature, template, rank=rank))
    return forms


def _deviation(name: str) -> Builtin:
    function = f"np.{name}"
    return builtin(
        name,
        *_along(function, ", ddof=1", "0"),
        *_along(function, ", ddof=1", "[]")[2:],
        *_along(function, "", "1")[2:],
        Form("v 1", f"{function}(a)"),
        Form("m 1", f"{function}(a, axis=0)"),
    )


def _extreme(name: str, pairwise: str) -> Builtin:
    forms = [
        Form("s:real s:real", f"{name}(a, b)", rank=0, keeps_integers=True),
        Form("x:real x:real", f"np.{pairwise}(a, b)"),
    ]
    # MATLAB passes over NaN, and NumPy does so only when asked.
    for trait, prefix in ((":real:nan", "nan"), (":real", "")):
        for shape, rest, axis in (
            ("v", "", ""),
            ("m", "", ", axis=0"),
            ("M", " [] 1", ", axis=0"),
            ("M", " [] 2", ", axis=1"),
        ):
            value, place = f"np.{prefix}{name}(a{axis})", f"np.{prefix}arg{name}(a{axis}) + 1"
            forms.append(
                Form(
                    f"{shape}{trait}{rest}",
                    value,
                    (place,),
                    integers=(1,),
                    rank=bool(axis) if shape != "m" else None,
                )
            )
    return builtin(
        name,
        *forms,
        Form(
            "v:complex",
            f"a[np.arg{name}(np.abs(a))]",
            (f"np.arg{name}(np.abs(a)) + 1",),
            integers=(1,),
        ),
    )


_ORDER = 'np.argsort(a, kind="stable")'

BUILTINS = (
    builtin("sum", *_along("np.sum", counts=True)),
    builtin("prod", Form("v:integer", "np.prod(a, dtype=float)"), *_along("np.prod")),
    *(builtin(name, *_along(f"np.{name}")) for name in ("mean", "median", "any", "all")),
    builtin("cumsum", *_along("np.cumsum", keeps_axis=True)),
    builtin(
        "cumprod",
        Form("v:integer", "np.cumprod(a, dtype=float)"),
        *_along("np.cumprod", keeps_axis=True),
    ),
    _deviation("std"),
    _deviation("var"),
    _extreme("max", "fmax"),
    _extreme("min", "fmin"),
    builtin(
        "sort",
        Form(
            "v:complex",
            "a[np.lexsort((np.angle(a), np.abs(a)))]",
            ("np.lexsort((np.angle(a), np.abs(a))) + 1",),
            integers=(1,),
        ),
        Form("v", "np.sort(a)", (f"{_ORDER} + 1",), integers=(1,)),
        Form("v:real 'ascend'", "np.sort(a)", (f"{_ORDER} + 1",), integers=(1,)),
        Form(
            "v:real 'descend'",
            "np.sort(a)[::-1]",
            ('np.argsort(-a, kind="stable") + 1',),
            integers=(1,),
        ),
        Form(
            "m:real",
            "np.sort(a, axis=0)",
            ('np.argsort(a, axis=0, kind="stable") + 1',),
            integers=(1,),
        ),
        Form(
            "m:real 2",
            "np.sort(a, axis=1)",
            ('np.argsort(a, axis=1, kind="stable") + 1',),
            integers=(1,),
        ),
    ),
    builtin(
        "find",
        Form("V", "np.flatnonzero(a) + 1", integers=(0,), rank=1),
        Form("V n", "np.flatnonzero(a)[:b] + 1", integers=(0,), rank=1),
        Form("V n 'first'", "np.flatnonzero(a)[:b] + 1", integers=(0,), rank=1),
        Form("V n 'last'", "np.flatnonzero(a)[-b:] + 1", integers=(0,), rank=1),
        Form("M", "np.nonzero(a.T)[1] + 1", ("np.nonzero(a.T)[0] + 1",), integers=(0, 1), rank=1),
    ),
    builtin(
        "diff",
        Form("v", "np.diff(a)", rank=1),
        Form("v n", "np.diff(a, b)", rank=1),
        Form("m", "np.diff(a, axis=0)", rank=2),
        Form("m n 2", "np.diff(a, b, axis=1)", rank=2),
        Form("m n 1", "np.diff(a, b, axis=0)", rank=2),
    ),
    builtin("unique", Form("V:real", "np.unique(a)", rank=1)),
    builtin("ismember", Form("x ?", "np.isin(a, b)")),
    builtin("nnz", Form("?", "np.count_nonzero(a)", integers=(0,), rank=0)),
    builtin("dot", Form("v:real v", "a @ b"), Form("v v", "np.vdot(a, b)")),
    builtin("cross", Form("v v", "np.cross(a, b)", example="y = cross([1 2 3.5], [4 5 6])")),
    builtin("trapz", Form("v", "np.trapezoid(a)"), Form("v v", "np.trapezoid(b, a)")),
    builtin("cumtrapz", Form("v v", "scipy.integrate.cumulative_trapezoid(b, a, initial=0)")),
    builtin("cov", Form("m", "np.cov(a, rowvar=False)")),
    builtin(
        "corrcoef", Form("m", "np.corrcoef(a, rowvar=False)"), Form("v v", "np.corrcoef(a, b)")
    ),
    builtin(
        "corr", Form("m", "np.corrcoef(a, rowvar=False)"), Form("c c", "np.corrcoef(a, b)[0, 1]")
    ),
)
