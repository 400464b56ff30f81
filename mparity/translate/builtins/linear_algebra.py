"""Norms, inverses and factorisations."""

import ast
from dataclasses import replace

from mparity.translate.builtins.entries import Call, Form, Lowered, builtin, special
from mparity.translate.lower.operators import solve
from mparity.translate.terms import as_seen
from mparity.translate.trees import build


def _solve(call: Call) -> Lowered:
    return as_seen(solve(*call.args[:2]), call.result)


def _norm(call: Call) -> Lowered:
    """The order 'inf' may be written as a string."""
    if (
        len(call.args) == 2
        and isinstance(call.args[1].code, ast.Constant)
        and str(call.args[1].code.value).lower() == "inf"
    ):
        call.args[1] = replace(
            call.scope.term(call.nodes[0]),
            code=build("np.inf"),
            rank=0,
            kind=call.result,
            loose=frozenset(),
        )
    return None


BUILTINS = (
    special(
        "norm",
        _norm,
        "y = norm([1 -2.5 3], 'inf')",
        forms=(
            Form("s", "np.abs(a)", rank=0),
            Form("s ?", "np.abs(a)", rank=0),
            Form("v", "np.linalg.norm(a)", rank=0),
            Form("m", "np.linalg.norm(a, 2)", rank=0),
            Form("x 'fro'", "np.linalg.norm(a)", rank=0),
            Form("v s", "np.linalg.norm(a, b)", rank=0),
            Form("m s", "np.linalg.norm(a, b)", rank=0, example="y = norm([1 2; 3 -4.5], 1)"),
        ),
    ),
    special("mldivide", _solve, "y = mldivide([2 1; 1 3.5], [1; 2])"),
    special("linsolve", _solve, "y = linsolve([2 1; 1 3.5], [1; 2])"),
    builtin("inv", Form("s", "1 / a"), Form("m:square", "np.linalg.inv(a)")),
    builtin("pinv", Form("M", "np.linalg.pinv(a, rtol=None)", rank=2)),
    builtin("det", Form("M:square", "np.linalg.det(a)", rank=0)),
    builtin("trace", Form("M:square", "np.trace(a)", rank=0)),
    builtin("rank", Form("M", "np.linalg.matrix_rank(a)", integers=(0,), rank=0)),
    builtin(
        "cond",
        Form("M", "np.linalg.cond(a)", rank=0),
        Form("m:square s", "np.linalg.cond(a, b)", rank=0, example="y = cond([2 1; 1 3.5], 1)"),
    ),
    builtin("expm", Form("M:square", "scipy.linalg.expm(a)", rank=2)),
    builtin("sqrtm", Form("M:square", "scipy.linalg.sqrtm(a)", rank=2)),
    builtin(
        "chol",
        Form("M:square", "scipy.linalg.cholesky(a)", rank=2, example="y = chol([2 1; 1 3.5])"),
    ),
    builtin(
        "eig",
        Form("m:symmetric", "np.linalg.eigvalsh(a)"),
        Form("M:square", "np.linalg.eigvals(a)", rank=1),
        Form("m:square", "eig(a)", outputs=2),
        Form("m:square m:square", "eig(a, b)", outputs=2),
        Form("m:square m:square", "np.diag(eig(a, b)[1])"),
    ),
    builtin(
        "svd",
        Form("M", "np.linalg.svd(a, compute_uv=False)", rank=1),
        *(Form("M", "svd(a)", outputs=count) for count in (3,)),
        *(Form(signature, "svd(a, economy=True)", outputs=3) for signature in ("M 0", "M 'econ'")),
    ),
    builtin(
        "qr",
        Form("M", 'np.linalg.qr(a, mode="complete")', outputs=2),
        *(Form(signature, "np.linalg.qr(a)", outputs=2) for signature in ("M 0", "M 'econ'")),
    ),
    builtin(
        "lu",
        Form("m", "scipy.linalg.lu(a, permute_l=True)", outputs=2),
        Form("m", "lu(a)", outputs=3),
    ),
)
