"""The branches of a file, and edits that make a run say which of them it reached."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from mparity.matlab import nodes as n
from mparity.matlab import usage
from mparity.matlab.counting import runs_to_its_end
from mparity.matlab.names import root_name
from mparity.matlab.rewrite import Edit, opening

_RAISING = ("error", "rethrow", "throw", "print_usage")
_Loop = n.For | n.While | n.DoUntil


@dataclass(frozen=True, eq=False)
class Branch:
    """Statements that run all or not at all. `tests` decide which."""

    statements: n.Block
    tests: tuple[n.Expr, ...]
    # The loop whose passes it begins.
    loop: n.For | None = None

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(statement.span.line for statement in self.statements)


@lru_cache(maxsize=64)
def branches_of(file: n.File) -> tuple[Branch, ...]:
    """Without those that only raise an error. Code that cannot branch has none."""
    functions = (node.body for node in n.walk(*file.body) if isinstance(node, n.FunctionDef))
    found = tuple(branch for body in (file.body, *functions) for branch in _branches(body, ()))
    return found if len(found) > 1 else ()


def reaching_edits(file: n.File) -> Iterator[Edit]:
    """Each branch reports its one-based number to `__mp_reach__.m`."""
    for number, branch in enumerate(branches_of(file), 1):
        if branch.loop and runs_to_its_end(branch.loop):
            # Once for all passes, which costs nothing.
            start, end, _ = branch.loop.values.span
            yield from (opening(file.text, start, f"__mp_reach__({number}, "), Edit(end, end, ")"))
        else:
            start = branch.statements[0].span.start
            yield Edit(start, start, f" __mp_reach__({number}); ")


def _branches(
    block: n.Block, tests: tuple[n.Expr, ...], loop: n.For | None = None
) -> Iterator[Branch]:
    for statements in _stretches(block):
        if any(isinstance(s, n.ExprStmt) and root_name(s.value) in _RAISING for s in statements):
            return
        if usage.without_guards(statements):
            yield Branch(statements, tests, loop)
        for statement in statements:
            own = statement if isinstance(statement, n.For) else None
            for body in blocks_of(statement):
                yield from _branches(body, (*tests, *tests_of(statement)), own)
        tests, loop = (*tests, *(t for s in n.walk(statements[-1]) for t in tests_of(s))), None


def _stretches(block: n.Block) -> Iterator[n.Block]:
    """The block's code, cut after each statement that may leave it."""
    stretch: list[n.Stmt] = []
    for statement in block:
        if isinstance(statement, n.Comment | n.Unparsed | n.FunctionDef):
            continue
        stretch.append(statement)
        jumps = {node.keyword for node in n.walk(statement) if isinstance(node, n.Jump)}
        if "return" in jumps or (jumps and not isinstance(statement, _Loop)):
            yield tuple(stretch)
            stretch = []
    if stretch:
        yield tuple(stretch)


def tests_of(node: n.Node) -> list[n.Expr]:
    match node:
        case n.If(clauses):
            return [clause.test for clause in clauses]
        case n.Switch(test) | n.For(_, test) | n.While(test) | n.DoUntil(_, test):
            return [test]
    return []


def blocks_of(statement: n.Stmt) -> list[n.Block]:
    match statement:
        case n.If(clauses, otherwise) | n.Switch(_, clauses, otherwise):
            return [*(clause.body for clause in clauses), otherwise]
        case n.For(body=body) | n.While(body=body) | n.DoUntil(body=body):
            return [body]
        case n.Try(body, _, other) | n.UnwindProtect(body, other):
            return [body, other]
    return []
