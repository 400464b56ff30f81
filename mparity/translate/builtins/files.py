"""Reading data files."""

import ast
import re
from functools import cache
from pathlib import Path

from scipy.io import loadmat

from mparity.msyntax import nodes as n
from mparity.msyntax.names import scope_nodes
from mparity.translate.builtins.entries import Call, Lowered, special
from mparity.translate.lower.variables import stored
from mparity.translate.terms import Term, natural
from mparity.translate.trees import UntranslatableError, assign, authored, build


@cache
def _is_mat_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6) == b"MATLAB"


@cache
def variables_in(path: Path) -> tuple[str, ...]:
    """The variables that a bare `load` of this file creates."""
    if not _is_mat_file(path):
        return (path.stem,) if path.stem.isidentifier() else ()
    try:
        return tuple(name for name in loadmat(path) if not name.startswith("__"))
    except (ValueError, NotImplementedError, OSError, TypeError):
        return ()


def _file_of(call: Call) -> tuple[ast.expr, Path]:
    name = call.args[0]
    for text in sorted(name.kind.texts):
        for spelled in (text, f"{text}.mat"):
            if path := call.scope.data.get(spelled.removeprefix("./")):
                return (
                    ast.Constant(spelled) if isinstance(name.code, ast.Constant) else name.code
                ), path
    raise UntranslatableError("its file was not found, so what it holds is unknown")


def _table(name: ast.expr, path: Path) -> ast.expr:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        start = file.read(10_000)
    options = ', delimiter=","' if re.search(r"^[^%#\n]*,", start, re.M) else ""
    options += ', comments=("%", "#")' if "%" in start else ""
    return build(f"np.loadtxt(a{options})", a=name)


def _load(call: Call) -> Lowered:
    name, path = _file_of(call)
    if not _is_mat_file(path) and call.kinds:
        return natural(_table(name, path), call.result)
    contents = build(
        "scipy.io.loadmat(a, squeeze_me=True, mat_dtype=True, struct_as_record=False)", a=name
    )
    if call.kinds:
        return natural(build("SimpleNamespace(**a)", a=contents), call.result)
    scope = call.scope
    body = scope.function.body if scope.function else scope.file.body
    statement = next(
        s
        for s in scope_nodes(body)
        if isinstance(s, n.ExprStmt) and getattr(s.value, "args", None) is call.nodes
    )
    webs = [
        web
        for variable in variables_in(path)
        if (web := scope.webs.of(statement, variable))
        and (web.uses or web.subscript_uses or web.is_exposed)
    ]
    if not _is_mat_file(path):
        return [assign(authored(web.name), _table(name, path)) for web in webs]
    holder = authored(scope.fresh_name("data"))
    values = (
        Term(build("a[name]", a=holder, name=web.name), web.kind, web.kind.rank) for web in webs
    )
    return [
        assign(holder, contents),
        *(
            assign(authored(web.name), stored(web, value))
            for web, value in zip(webs, values, strict=True)
        ),
    ]


def _read_table(call: Call) -> Lowered:
    return natural(_table(*_file_of(call)), call.result) if len(call.args) == 1 else None


BUILTINS = (
    special("load", _load),
    special("csvread", _read_table),
    special("dlmread", _read_table),
)
