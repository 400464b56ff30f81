"""New arrays."""

import ast
import re
from dataclasses import replace

from mparity.matlab import nodes as n
from mparity.matlab.meaning import is_compared
from mparity.translate.builtins import table
from mparity.translate.builtins.entries import Builtin, Call, Form, Lowered, builtin, special
from mparity.translate.builtins.forms import lower_builtin
from mparity.translate.offsets import shifted
from mparity.translate.scope import Scope, once_per_scope
from mparity.translate.terms import Term, as_integer, natural, retyped
from mparity.translate.trees import build, called_name

_NON_FINITE = {"NaN": "np.nan", "nan": "np.nan", "Inf": "np.inf", "inf": "np.inf"}
_CLASSES = {"double": "float", "single": "np.float32"}
_CLASSES |= {f"{u}int{bits}": f"np.{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)}
_SHAPES = ("tuple", "np.shape")
_PEAKS_GRID = "np.meshgrid(*[np.linspace(-3, 3, a)] * 2)"


def _shaped(before: str, template: str, scalar: str, example: str = "") -> list[Form]:
    """The ways to give a size, after the words in `before`. SHAPE stands for it in the template."""
    a, b, c, *_ = list("abcde")[len(before.split()) :]
    shapes = {"n 1": (a, 1), "1 n": (b, 1), "n n": (f"({a}, {b})", 2), "n": (f"({a}, {a})", 2)}
    shapes |= {"n n n": (f"({a}, {b}, {c})", 3)}

    def form(words: str, code: str, rank: int, sizes: str = "") -> Form:
        written = sizes or ", ".join(words.replace("n", "3", 1).replace("n", "2").split())
        shown = example.replace("SIZE", written).replace(", )", ")")
        return Form(f"{before} {words}".strip(), code, rank=rank, example=shown)

    listed = template.replace("SHAPE", f"tuple({a})")
    return [
        *(form(words, scalar, 0) for words in ("", "1", "1 1")),
        *(form(w, template.replace("SHAPE", shape), rank) for w, (shape, rank) in shapes.items()),
        form("N:vector -> 3d", listed, 3, "[2 3 2]"),
        form("N:vector", listed, 2, "[2 3]"),
    ]


def _filled(name: str, template: str, scalar: str) -> Builtin:
    def like(call: Call) -> Lowered:
        if call.nodes and (named := call.text(len(call.nodes) - 1)) in _CLASSES:
            term = lower_builtin(table()[name], replace(call, nodes=call.nodes[:-1]))
            assert isinstance(term, Term)
            code = retyped(term.code, _CLASSES[named]) if term.rank else None
            return replace(term, code=code or build(f"{_CLASSES[named]}(a)", a=term.code))
        match call.nodes:
            case (n.Apply(n.Name("size"), (model,)),):
                term = call.scope.term(model)
            case _:
                return None
        if term.family != "number":
            return None
        if not term.kind.rank:
            code = build(scalar)
        else:
            # Not `zeros_like`, which would give integers to a caller who passes integers.
            shape = build("np.shape(a)" if term.loose else "a.shape", a=term.code)
            code = build(template, SHAPE=shape)
        return Term(code, call.result or term.kind, term.rank, loose=term.loose)

    def seeding_or_like(call: Call) -> Lowered:
        if call.text(0) in ("seed", "state", "twister") and len(call.nodes) == 2 and not call.kinds:
            return [ast.Expr(build("np.random.seed(int(a))", a=call.args[1].code))]
        return like(call)

    is_random = name.startswith("rand")
    example = f"y = {name}(size([1.5 2; 3 4; 5 6])), z = {name}(size(1:3)), w = {name}(size(2))"
    example += f", u = {name}(2, 3, 'uint8')" * (name in ("zeros", "ones"))
    return special(
        name,
        seeding_or_like if is_random else like,
        example,
        *([f"{name}('state', 3); y = {name}(2); {name}('state', 3); z = {name}(2)"] * is_random),
        forms=tuple(_shaped("", template, scalar, f"y = {name}(SIZE)")),
    )


def _compared_points(call: Call) -> Lowered:
    """Where the last bit matters."""
    if call.scope.dialect != "matlab" or not is_compared(call.span, call.scope.file):
        return None
    if call.result.rank != 1 or any(term.rank for term in call.args):
        return None
    args = [term.code for term in (*call.args[:2], *map(as_integer, call.args[2:]))]
    return natural(build("nearest_linspace(args)", args=args), call.result)


@once_per_scope
def _draws_as_matlab(scope: Scope) -> bool:
    """Whether a script seeds the generator, and then draws only what NumPy can draw as MATLAB does.

    A port is given the original's stream either by rows or by columns, so all its draws must agree.
    """
    called = [x for x in n.walk(*scope.file.body) if isinstance(x, n.Name)]
    names = [x.id for x in sorted(called, key=lambda x: x.span.start) if not scope.web(x)]
    drawing = [name for name in names if re.fullmatch(r"rng|.*rand.*|.*rnd", name)]
    if scope.function or drawing[:1] != ["rng"] or not scope.callees.keys().isdisjoint(names):
        return False
    calls = [x for x in n.walk(*scope.body) if isinstance(x, n.Apply)]
    samples = (x for x in calls if x.target == n.Name("randperm") and len(x.args) > 1)
    return set(drawing) <= {"rng", "rand", "randi", "randperm"} and not any(samples)


def _seeded(entry: Builtin) -> Builtin:
    """After `rng`, NumPy's uniform numbers are MATLAB's, though it fills an array by rows."""

    def lower(call: Call) -> Lowered:
        if not _draws_as_matlab(call.scope):
            return entry.lower(call) if entry.lower else None
        term = lower_builtin(entry, call)
        return replace(term, code=_from_uniform(term.code)) if isinstance(term, Term) else term

    return replace(entry, lower=lower)


def _from_uniform(code: ast.expr) -> ast.expr:
    match code:
        case ast.Call(_, [shape]) if called_name(code) == "np.random.random":
            if isinstance(shape, ast.Tuple):
                return build("np.random.rand(sizes).T", sizes=shape.elts[::-1])
            is_shape = ast.unparse(shape).endswith(".shape") or called_name(shape) in _SHAPES
            return build("np.random.random(a[::-1]).T", a=shape) if is_shape else code
        case ast.Call(_, [low, high, *shape]) if called_name(code) == "np.random.randint":
            uniform = _from_uniform(build("np.random.random(shape)", shape=shape))
            template = "(u * count).astype(int) + low" if shape else "int(u * count) + low"
            count = shifted(ast.BinOp(high, ast.Sub(), low), 0)
            return build(template, u=uniform, count=count, low=low)
        case ast.BinOp(ast.Call(_, [count]) as drawn) if "permutation" in called_name(drawn):
            return build("np.argsort(np.random.rand(a)) + 1", a=count)
        case ast.Call(ast.Attribute(drawn, "ravel") as method, args, keywords):
            return ast.Call(ast.Attribute(_from_uniform(drawn), method.attr), args, keywords)
    return code


def _randi(word: str, bounds: str, written: str) -> list[Form]:
    function = f"np.random.randint({bounds}"
    forms = _shaped(word, f"{function}, SHAPE)", f"{function})", f"y = randi({written}, SIZE)")
    return [replace(form, integers=(0,)) for form in forms]


BUILTINS = (
    _filled("zeros", "np.zeros(SHAPE)", "0.0"),
    _filled("ones", "np.ones(SHAPE)", "1.0"),
    _filled("true", "np.ones(SHAPE, dtype=bool)", "True"),
    _filled("false", "np.zeros(SHAPE, dtype=bool)", "False"),
    *(_filled(name, f"np.full(SHAPE, {code})", code) for name, code in _NON_FINITE.items()),
    _seeded(_filled("rand", "np.random.random(SHAPE)", "np.random.random()")),
    _filled("randn", "np.random.standard_normal(SHAPE)", "np.random.standard_normal()"),
    _seeded(
        builtin(
            "randi", *_randi("n", "1, a + 1", "9"), *_randi("N:vector", "a[0], a[1] + 1", "[-4 9]")
        )
    ),
    *(
        builtin(
            name,
            *_shaped("s s", f"{code}(a, b, SHAPE)", f"{code}(a, b)", f"y = {name}(1, 3, SIZE)"),
        )
        for name, code in {"normrnd": "np.random.normal", "unifrnd": "np.random.uniform"}.items()
    ),
    _seeded(
        builtin(
            "randperm",
            Form("n", "np.random.permutation(a) + 1", integers=(0,), rank=1),
            Form("n n", "np.random.permutation(a)[:b] + 1", integers=(0,), rank=1),
        )
    ),
    builtin(
        "eye",
        Form("n", "np.eye(a)", rank=2),
        Form("n n", "np.eye(a, b)", rank=2),
        Form("N:vector", "np.eye(*a)", rank=2, example="y = eye([2 3])"),
    ),
    special(
        "linspace",
        _compared_points,
        "t = linspace(0, 1, 11); y = t == 0.3, z = linspace(-1, 1, 21) >= 0.3",
        forms=(
            Form("s s 1", "b"),
            Form("s s n", "np.linspace(a, b, c)", rank=1),
            Form("s s", "np.linspace(a, b, 100)", rank=1),
        ),
    ),
    builtin(
        "logspace",
        Form("s s:literal n", "np.logspace(a, b, c)", rank=1, example="y = logspace(0, 2, 5)"),
        Form("s s:literal", "np.logspace(a, b)", rank=1, example="y = logspace(0, 2)"),
        Form("s s n", "logspace(a, b, c)", rank=1),
        Form("s s", "logspace(a, b)", rank=1),
    ),
    builtin(
        "meshgrid",
        Form("v v", "np.meshgrid(a, b)", outputs=2, rank=2, keeps_integers=True),
        Form("v v v", "np.meshgrid(a, b, c)", outputs=3, rank=3, keeps_integers=True),
        Form("v", "np.meshgrid(a, a)", outputs=2, rank=2, keeps_integers=True),
        Form("v", "np.meshgrid(a, a)[0]", rank=2, keeps_integers=True),
    ),
    builtin(
        "ndgrid",
        Form("v v", 'np.meshgrid(a, b, indexing="ij")', outputs=2, rank=2, keeps_integers=True),
        Form("v v v", 'np.meshgrid(a, b, c, indexing="ij")', outputs=3, rank=3),
        Form("v", 'np.meshgrid(a, a, indexing="ij")', outputs=2, rank=2, keeps_integers=True),
    ),
    builtin(
        "toeplitz",
        Form("v v", "scipy.linalg.toeplitz(a, b)", rank=2),
        Form("v:real", "scipy.linalg.toeplitz(a)", rank=2),
    ),
    builtin(
        "hankel",
        Form("v v", "scipy.linalg.hankel(a, b)", rank=2),
        Form("v", "scipy.linalg.hankel(a)", rank=2),
    ),
    builtin("hilb", Form("n", "scipy.linalg.hilbert(a)", rank=2)),
    builtin("invhilb", Form("n", "scipy.linalg.invhilbert(a)", rank=2)),
    builtin("pascal", Form("n", "scipy.linalg.pascal(a).astype(float)", rank=2)),
    builtin("hadamard", Form("n", "scipy.linalg.hadamard(a, float)", example="y = hadamard(4)")),
    builtin("compan", Form("v", "scipy.linalg.companion(a)", rank=2)),
    builtin(
        "vander",
        Form("v:integer", "np.vander(a.astype(float))", rank=2, example="y = vander(1:25)"),
        Form("v", "np.vander(a)", rank=2),
    ),
    builtin(
        "magic", Form("n", "magic(a)", rank=2, example="y = magic(5), z = magic(8), w = magic(6)")
    ),
    builtin(
        "wilkinson",
        Form(
            "n",
            "np.diag(np.abs(np.arange(a) - (a - 1) / 2)) + np.eye(a, k=1) + np.eye(a, k=-1)",
            rank=2,
        ),
    ),
    builtin(
        "peaks",
        Form("m m", "peaks(a, b)"),
        Form("s s", "peaks(a, b)"),
        Form("n", f"peaks(*{_PEAKS_GRID})", rank=2),
        Form("n", f"{_PEAKS_GRID}[0]", (f"{_PEAKS_GRID}[1]", f"peaks(*{_PEAKS_GRID})"), rank=2),
    ),
)
