"""From a correct tree to one that a Python programmer would have written."""

import ast
import keyword
from collections.abc import Iterator

from mparity.translate.trees import comment, comment_of, function_definition, is_authored

_SCOPES_OF_THEIR_OWN = (ast.ListComp, ast.GeneratorExp, ast.Lambda)


def tidy(module: ast.Module) -> None:
    for block in list(blocks_in(module)):
        block[:] = map(_lambda_as_def, block)
    for function in (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
        _lift_defaults(function)
        _drop_unused_assignments(function)
        if isinstance(last := function.body[-1], ast.Return) and last.value is None:
            function.body.pop()
    for block in list(blocks_in(module)):
        block[:] = (statement for statement in block if not _does_nothing(statement))
    _blank_unused_counters(module)
    _keep_names_apart(module)


def blocks_in(root: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(root):
        for member in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, member, None), list) and (
                block or member == "body"
            ):
                yield block


def _blank_unused_counters(module: ast.Module) -> None:
    loops = [node for node in ast.walk(module) if isinstance(node, ast.For)]
    counters = {id(loop.target) for loop in loops}
    used = {
        node.id
        for node in ast.walk(module)
        if isinstance(node, ast.Name) and id(node) not in counters
    }
    for loop in loops:
        if isinstance(loop.target, ast.Name) and loop.target.id not in used:
            loop.target = ast.Name("_")


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(target)], ast.Name(value)):
            return target == value
    return False


def _lambda_as_def(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)):
            definition = function_definition(name, arguments, [ast.Return(body)], None)
            vars(definition).update(is_authored=True)
            return definition
    return statement


def _lift_defaults(function: ast.FunctionDef) -> None:
    """`if tol is None: tol = 1e-6` moves into the signature, and `if x is None: raise` goes."""
    arguments = function.args
    for statement in list(function.body):
        match statement:
            case ast.If(ast.Compare(ast.Name(name), [ast.Is()], [ast.Constant(None)]), body, []):
                optional = arguments.args[len(arguments.args) - len(arguments.defaults) :]
                names = [argument.arg for argument in optional]
            case _:
                continue
        tests = (
            n
            for n in ast.walk(function)
            if isinstance(n, ast.Compare) and isinstance(n.ops[0], ast.Is | ast.IsNot)
        )
        if (
            name not in names
            or sum(ast.unparse(test.left) == name for test in tests) > 1
            or "argument is not None" in ast.unparse(function)
        ):
            continue
        position = names.index(name)
        match [line for line in body if not comment_of(line)]:
            case [ast.Assign([ast.Name(target)], default)] if target == name and _is_immutable(
                default
            ):
                arguments.defaults[position] = default
            case [ast.Raise()] if position == 0:
                del arguments.defaults[0]
            case _:
                continue
        annotation = optional[position].annotation
        optional[position].annotation = (
            annotation.left if isinstance(annotation, ast.BinOp) else annotation
        )
        place = function.body.index(statement)
        function.body[place : place + 1] = (
            comment(found[0]) for line in body if (found := comment_of(line))
        )


def _is_immutable(node: ast.expr) -> bool:
    return all(
        isinstance(part, ast.Constant | ast.UnaryOp | ast.unaryop) for part in ast.walk(node)
    )


def _drop_unused_assignments(function: ast.FunctionDef) -> None:
    """Such as the `m = length(y)` that an exercise's template offers and its solution ignores."""
    targets = {
        id(t) for s in ast.walk(function) if isinstance(s, ast.Assign) for t in _plain_targets(s)
    }
    read = {
        node.id
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and id(node) not in targets
    }
    read |= {
        name for node in ast.walk(function) if isinstance(node, ast.Global) for name in node.names
    }
    if any(
        isinstance(node, ast.Raise) and "NotImplementedError" in ast.unparse(node)
        for node in ast.walk(function)
    ):
        return
    for block in list(blocks_in(function)):
        for statement in list(block):
            if (
                isinstance(statement, ast.Assign)
                and isinstance(target := statement.targets[0], ast.Name)
                and target.id not in read
                and _is_pure(statement.value)
            ):
                place = block.index(statement)
                following = comment_of(block[place + 1]) if place + 1 < len(block) else None
                block[place : place + 1 + bool(following and following[1])] = []
                return _drop_unused_assignments(function)
    return


def _plain_targets(statement: ast.Assign) -> list[ast.expr]:
    target = statement.targets[0]
    return target.elts if isinstance(target, ast.Tuple) else [target]


def _is_pure(value: ast.expr) -> bool:
    called = (ast.unparse(node.func) for node in ast.walk(value) if isinstance(node, ast.Call))
    return all(
        name in ("len", "max") or (name.startswith("np.") and "random" not in name)
        for name in called
    )


def _keep_names_apart(module: ast.Module) -> None:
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
    for node in filter(is_authored, named):
        _rename(node, taken | set(keyword.kwlist))


def _member(node: ast.AST) -> str:
    return {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node), "")


def _name_of(node: ast.AST) -> str:
    return str(getattr(node, _member(node), ""))


def _rename(node: ast.AST, taken: set[str]) -> None:
    if _name_of(node) in taken:
        setattr(node, _member(node), f"{_name_of(node)}_")
