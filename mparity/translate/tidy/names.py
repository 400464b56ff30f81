"""The author's names, where Python or NumPy has a use for the same."""

import ast
import keyword

from mparity.translate.trees import is_authored

_SCOPES_OF_THEIR_OWN = (ast.ListComp, ast.GeneratorExp, ast.Lambda)


def keep_names_apart(module: ast.Module) -> None:
    """The author's `len` or `lambda` becomes `len_` or `lambda_`, but only where it has to."""
    own: set[int] = set()
    for scope in (node for node in ast.walk(module) if isinstance(node, _SCOPES_OF_THEIR_OWN)):
        binders = (
            ast.walk(scope.args)
            if isinstance(scope, ast.Lambda)
            else (n for g in scope.generators for n in ast.walk(g.target))
        )
        bound = {_name_of(node) for node in binders if not is_authored(node)} - {""}
        inside = [node for node in ast.walk(scope) if _name_of(node) in bound]
        clashing = {_name_of(node) for node in inside if is_authored(node)}
        for node in (node for node in inside if not is_authored(node)):
            own.add(id(node))
            _rename(node, clashing)
    named = [node for node in ast.walk(module) if _name_of(node)]
    taken = {_name_of(node) for node in named if not is_authored(node) and id(node) not in own}
    taken |= set(keyword.kwlist)
    for node in filter(is_authored, named):
        _rename(node, taken)
    for node in ast.walk(module):
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [f"{name}_" if name in taken else name for name in node.names]


def _member(node: ast.AST) -> str:
    return {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node), "")


def _name_of(node: ast.AST) -> str:
    return str(getattr(node, _member(node), ""))


def _rename(node: ast.AST, taken: set[str]) -> None:
    if _name_of(node) in taken:
        setattr(node, _member(node), f"{_name_of(node)}_")
