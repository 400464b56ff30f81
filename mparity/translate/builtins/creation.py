"""New arrays."""

import ast

from mparity.msyntax import nodes as n
from mparity.translate.builtins.entries import Builtin, Call, Form, Lowered, builtin, special
from mparity.translate.terms import Term
from mparity.translate.trees import build


def _filled(name: str, template: str, scalar: str) -> Builtin:
    """In the template, SHAPE stands for the shape."""

    def like(call: Call) -> Lowered:
        match call.nodes:
            case (n.Apply(n.Name("size"), (model,)),):
                term = call.scope.term(model)
                if (
                    name in ("zeros", "ones")
                    and term.family == "number"
                    and not term.is_integer
                    and not term.kind.is_logical
                    and not term.kind.complex
                ):
                    code = build(
                        f"np.{name}_like(a, dtype=float)"
                        if term.kind.is_whole
                        else f"np.{name}_like(a)",
                        a=term.code,
                    )
                else:
                    code = build(template, SHAPE=build("np.shape(a)", a=term.code))
                return Term(code, call.result or term.kind, term.rank, loose=term.loose)
        return None

    def form(signature: str, shape: str, rank: int) -> Form:
        return Form(signature, ast.unparse(build(template, SHAPE=build(shape))), rank=rank)

    forms = (
        *(Form(signature, scalar, rank=0) for signature in ("", "1", "1 1")),
        form("n 1", "a", 1),
        form("1 n", "b", 1),
        form("n n", "(a, b)", 2),
        form("n n n", "(a, b, c)", 3),
        form("n", "(a, a)", 2),
        Form(
            "v",
            ast.unparse(build(template, SHAPE=build("tuple(int(size) for size in a)"))),
            rank=2,
            example=f"y = {name}([2 3])",
        ),
    )
    return special(name, like, f"y = {name}(size([1.5 2; 3 4; 5 6]))", forms=forms)


def _identity(name: str) -> Builtin:
    return builtin(
        name,
        Form("n", "np.eye(a)", rank=2),
        Form("n n", "np.eye(a, b)", rank=2),
        Form("v", "np.eye(*map(int, a))", rank=2, example=f"y = {name}([2 3])"),
    )


BUILTINS = (
    _filled("zeros", "np.zeros(SHAPE)", "0.0"),
    _filled("ones", "np.ones(SHAPE)", "1.0"),
    _filled("rand", "np.random.random(SHAPE)", "np.random.random()"),
    _filled("randn", "np.random.standard_normal(SHAPE)", "np.random.standard_normal()"),
    _identity("eye"),
    _identity("speye"),
    builtin(
        "randperm",
        Form("n", "np.random.permutation(a) + 1", integers=(0,)),
        Form(
            "n n", "np.random.permutation(a)[:b] + 1", integers=(0,), example="y = randperm(6, 3)"
        ),
    ),
    builtin(
        "randi",
        Form("n", "np.random.randint(1, a + 1)", integers=(0,)),
        Form("n n 1", "np.random.randint(1, a + 1, b)", integers=(0,), rank=1),
        Form("n 1 n", "np.random.randint(1, a + 1, c)", integers=(0,), rank=1),
        Form("n n n", "np.random.randint(1, a + 1, (b, c))", integers=(0,), rank=2),
    ),
    builtin(
        "linspace",
        Form("s s n", "np.linspace(a, b, c)", rank=1),
        Form("s s", "np.linspace(a, b, 100)"),
    ),
    builtin(
        "logspace", Form("s s n", "np.logspace(a, b, c)", rank=1), Form("s s", "np.logspace(a, b)")
    ),
    builtin(
        "meshgrid",
        Form("v v", "np.meshgrid(a, b)", outputs=2, keeps_integers=True),
        Form("v", "np.meshgrid(a, a)", outputs=2, keeps_integers=True),
    ),
    builtin(
        "ndgrid",
        Form("v v", 'np.meshgrid(a, b, indexing="ij")', outputs=2, keeps_integers=True),
        Form("v", 'np.meshgrid(a, a, indexing="ij")', outputs=2, keeps_integers=True),
    ),
    builtin(
        "toeplitz",
        Form("v v", "scipy.linalg.toeplitz(a, b)"),
        Form("v:real", "scipy.linalg.toeplitz(a)"),
    ),
    builtin(
        "hankel", Form("v v", "scipy.linalg.hankel(a, b)"), Form("v", "scipy.linalg.hankel(a)")
    ),
    builtin("hilb", Form("n", "scipy.linalg.hilbert(a)", rank=2)),
    builtin("vander", Form("v", "np.vander(a)", rank=2)),
    builtin("magic", Form("n", "magic(a)", rank=2)),
    builtin("sparse", Form("x", "a", is_view=True), Form("n n", "np.zeros((a, b))", rank=2)),
    builtin("full", Form("x", "a", is_view=True)),
)
