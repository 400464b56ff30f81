"""Code that is the same but for its names, comments and layout."""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mparity.model.grades import Grade, Student
from mparity.python.dependencies import nodes_in
from mparity.python.discovery import Port
from mparity.python.source import Source

# Honest students write anything shorter alike.
_FEWEST_STEPS = 3
_NAME_FIELDS = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name"}
_PASSED_OVER = ("annotation", "returns", "type_comment", "ctx")


def alike(grades: Sequence[Grade]) -> list[list[Student]]:
    """The groups of students who have the same code for all that they attempted."""
    groups = defaultdict(list)
    for grade in grades:
        if sum(mark.steps for mark in grade.marks if mark.steps > 1) >= _FEWEST_STEPS:
            groups[tuple(mark.fingerprint for mark in grade.marks)].append(grade.student)
    return [group for group in groups.values() if len(group) > 1]


def fingerprint(port: Port, sources: Sequence[Source]) -> str:
    """Of the function or script, and of the student's functions that it calls."""
    defined = {s.name: s.tree for d in (*sources, port.source) for s in d.statements if s.name}
    trees = _trees(port)
    for tree in trees:
        for node in (node for node in nodes_in(tree) if isinstance(node, ast.Name)):
            if (helper := defined.get(node.id)) and helper not in trees:
                trees.append(helper)
    words = [word for tree in trees for word in _words(tree)]
    own = _bound(trees) | {
        alias.asname or alias.name
        for node in port.source.nodes
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    numbers: dict[str, int] = {}
    renamed = [numbers.setdefault(w, len(numbers)) if w in own else w for w in words]
    return hashlib.sha256(repr(renamed).encode(errors="replace")).hexdigest()


def steps(port: Port) -> int:
    """How many of its statements compute from its own variables. A starter's inputs do not."""
    trees = _trees(port)
    own = _bound(trees)

    def computes(statement: ast.stmt) -> bool:
        parts = (part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr))
        names = (node for part in parts for node in nodes_in(part) if isinstance(node, ast.Name))
        return any(isinstance(name.ctx, ast.Load) and name.id in own for name in names)

    return sum(computes(n) for tree in trees for n in nodes_in(tree) if isinstance(n, ast.stmt))


def _trees(port: Port) -> list[ast.stmt]:
    statements = [port.statement] if port.statement else port.source.statements
    return [port.method] if port.method else [s.tree for s in statements if s.tree]


def _bound(trees: Sequence[ast.stmt]) -> set[str]:
    return {
        getattr(node, _NAME_FIELDS[type(node)])
        for tree in trees
        for node in nodes_in(tree)
        if type(node) in _NAME_FIELDS and not isinstance(getattr(node, "ctx", None), ast.Load)
    }


def _words(tree: ast.AST) -> Iterator[str]:
    """The tree in prefix order. Only a variable's name is a bare identifier."""
    waiting: list[object] = [tree]
    while waiting:
        match item := waiting.pop():
            case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                pass
            case ast.AST():
                yield f"<{type(item).__name__}"
                naming = _NAME_FIELDS.get(type(item), "")
                yield getattr(item, naming, "")
                fields = (v for k, v in ast.iter_fields(item) if k not in (naming, *_PASSED_OVER))
                waiting += reversed(list(fields))
            case list():
                waiting += [")", *reversed(item)]
            case _:
                yield f"={item!r}"
