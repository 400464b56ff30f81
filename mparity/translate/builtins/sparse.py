"""Sparse matrices, which a port holds as plain arrays, and iterative solvers."""

from mparity.translate.builtins.entries import Builtin, Form, builtin

_ITERATES = "SciPy's iteration stops at another point"
_SYSTEM = "A = gallery('poisson', 4); b = sin(1:16)';"
_ENTRIES = "[1 3 1], [2 1 2], [1.5 2 4]"


def _iterative(name: str, theirs: str, forms: dict[str, tuple[str, str]]) -> Builtin:
    """For each list of further arguments: SciPy's keywords, and values for the test."""
    return builtin(
        name,
        *(
            Form(
                f"m v {words}",
                f"scipy.sparse.linalg.{theirs}(a, b, {keywords})[0]",
                rank=1,
                caveat=_ITERATES,
                example=f"{_SYSTEM} y = {name}(A, b{values})",
            )
            for words, (keywords, values) in forms.items()
        ),
    )


_LIMITS = {
    "": ("rtol=1e-6, maxiter=20", ""),
    "s": ("rtol=c, maxiter=20", ", 1e-8"),
    "s n": ("rtol=c, maxiter=d", ", 1e-8, 40"),
}

BUILTINS = (
    builtin(
        "sparse",
        Form("x", "a", is_view=True),
        Form("n n", "np.zeros((a, b))", rank=2),
        Form("I I x", "assembled(a, b, c)", rank=2, example=f"y = sparse({_ENTRIES})"),
        Form(
            "I I x n n",
            "assembled(a, b, c, (d, e))",
            rank=2,
            example=f"y = sparse({_ENTRIES}, 3, 4), z = sparse(1:2, 2:3, 1, 3, 3)",
        ),
    ),
    builtin("full", Form("x", "a", is_view=True)),
    builtin("spalloc", Form("n n n", "np.zeros((a, b))", rank=2)),
    builtin("spones", Form("M", "(a != 0).astype(float)", rank=2)),
    builtin(
        "spdiags",
        Form(
            "M N n n -> square",
            "scipy.sparse.spdiags(a.T, b, c, d).toarray()",
            rank=2,
            example="y = spdiags([1 2 3; 4 5 6; 7 8 9.5], -1:1, 3, 3), "
            "z = spdiags([1; 2.5], 0, 2, 2)",
        ),
    ),
    _iterative("pcg", "cg", _LIMITS),
    _iterative("bicgstab", "bicgstab", _LIMITS),
    _iterative(
        "gmres",
        "gmres",
        {
            "[] s n": ("rtol=d, restart=e, maxiter=1", ", [], 1e-8, 16"),
            "n s": ("rtol=d, restart=c, maxiter=10", ", 12, 1e-8"),
            "n s n": ("rtol=d, restart=c, maxiter=e", ", 5, 1e-8, 40"),
        },
    ),
    builtin(
        "eigs",
        *(
            Form(
                f"m:square n {words}",
                f"np.array(sorted(np.linalg.eigvals(a), key={key})[:b])",
                rank=1,
                caveat="MATLAB's iteration finds them only to its own tolerance",
                example=f"y = sort(eigs(diag(1:6) + 0.25, 3{values}))",
            )
            for words, key, values in (
                ("", "abs, reverse=True", ""),
                ("'lm'", "abs, reverse=True", ", 'lm'"),
                ("'sm'", "abs", ", 'sm'"),
                ("s", "lambda value: abs(value - c)", ", 3.1"),
            )
        ),
    ),
)
