"""Running code that was written for NumPy 1 as it ran then. No number changes by this.

NumPy 1 took an array of one element wherever a number was wanted, and had names that are gone;
so had the pandas and the Python of its day. Waiting for Enter is left out.
"""

import ast
import builtins
import functools
import importlib
from typing import Any

import numpy as np

_ALIASES = {"mat": np.asmatrix, "float": float, "int": int, "float_": np.float64, "NaN": np.nan}
_ALIASES |= {"Inf": np.inf, "product": np.prod, "row_stack": np.vstack, "alen": len}
_METHODS = {"as_matrix": "to_numpy", "iteritems": "items", "itervalues": "values"}


def _number(value: Any, container: Any = np.empty(0)) -> Any:  # noqa: B008 - it is only inspected
    is_one = isinstance(container, np.ndarray) and isinstance(value, np.ndarray) and value.size == 1
    return np.asarray(value).ravel()[0] if is_one else value


class _Adapter(ast.NodeTransformer):
    def visit_Name(self, node: ast.AST) -> ast.AST:
        return node

    visit_Constant = visit_Name

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute):
            node.func.attr = _METHODS.get(node.func.attr, node.func.attr)
        if _takes_numbers(node.func):
            node.args = [
                arg if isinstance(arg, ast.Starred) else _as_number(arg) for arg in node.args
            ]
        return node

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return _after_old_scipy(node, [alias.name for alias in node.names])

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        return _after_old_scipy(node, [node.module or ""])

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Name("input" | "raw_input")):
                # With its answer unused, it only stands for MATLAB's `pause`.
                return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        self.generic_visit(node)
        node.value = (
            _stored_in(node.targets[0], node.value) if len(node.targets) == 1 else node.value
        )
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AugAssign:
        self.generic_visit(node)
        node.value = _stored_in(node.target, node.value)
        return node


def _takes_numbers(function: ast.expr) -> bool:
    match function:
        case ast.Name("float" | "int") | ast.Attribute(ast.Name("np"), "float" | "int"):
            return True
        case ast.Attribute(ast.Name("math"), _):
            return True
    return False


@functools.cache
def _restore_scipy() -> None:
    """SciPy once offered all of NumPy's names too."""
    scipy = importlib.import_module("scipy")
    gone = [name for name in np.__all__ if name not in scipy.__all__ and name in vars(np)]
    vars(scipy).update({name: vars(np)[name] for name in gone}, __all__=[*scipy.__all__, *gone])


def has_restored_scipy() -> bool:
    return bool(_restore_scipy.cache_info().currsize)


def _after_old_scipy(node: ast.stmt, modules: list[str]) -> list[ast.stmt]:
    call = ast.Expr(ast.Call(ast.Name("_mp_restore_scipy", ast.Load()), [], []))
    return (
        [ast.fix_missing_locations(ast.copy_location(call, node)), node]
        if "scipy" in modules
        else [node]
    )


def _as_number(*args: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name("_mp_number", ast.Load()), args[0])
    return ast.copy_location(ast.Call(name, list(args), []), args[0])


def _stored_in(target: ast.expr, value: ast.expr) -> ast.expr:
    while isinstance(target, ast.Subscript):
        if isinstance(target := target.value, ast.Name):
            return _as_number(value, ast.copy_location(ast.Name(target.id, ast.Load()), target))
    return value


def adapted(tree: ast.Module) -> ast.Module:
    _Adapter().visit(tree)
    return tree


def install() -> None:
    vars(builtins).update(_mp_number=_number, _mp_restore_scipy=_restore_scipy, xrange=range)
    vars(np).update(_ALIASES, asscalar=lambda array: array.item())
