"""Which values of a scope can carry a rounding error, as far as the text shows."""

from collections.abc import Collection, Iterator

from mparity.matlab import builtins
from mparity.matlab import nodes as n
from mparity.matlab.names import root_name, scope_nodes, variables

ARITHMETIC = frozenset({"+", "-", "*", "/", "\\", "^", ".*", "./", ".\\", ".^"})


class Scope:
    """The body of one script or function. `outer` are its parameters and what it shares."""

    def __init__(self, body: n.Block, outer: frozenset[str]) -> None:
        self.body, self.variables = body, variables(body, outer)
        assigned = list(_assignments(body))
        declared = (s.names for s in scope_nodes(body) if isinstance(s, n.Declare))
        self._whole = {name for name, _ in assigned}.difference(outer, *declared)
        while others := {k for k, v in assigned if k in self._whole and not self.is_whole(v)}:
            self._whole -= others
        self._computed: set[str] = set()
        while more := {k for k, v in assigned if k not in self._computed and self.is_computed(v)}:
            self._computed |= more

    def called(self, node: n.Node) -> str | None:
        """The function that `node` calls by name."""
        if isinstance(node, n.Apply) and isinstance(node.target, n.Name):
            return None if node.target.id in self.variables else node.target.id
        return None

    def is_whole(self, node: n.Node) -> bool:
        """Whether it is made of counters, sizes and whole literals."""
        match node:
            case n.Number(value):
                return value.is_integer()
            case n.Name(name):
                return name in self._whole
            case n.Paren() | n.Unary() | n.Range() | n.Binary("+" | "-" | "*"):
                return all(map(self.is_whole, n.children(node)))
        return isinstance(node, n.End) or self.called(node) in builtins.COUNTING

    def is_computed(self, node: n.Node) -> bool:
        """Whether it may have been rounded here. Inputs and literals are the same for any port."""
        if self.is_whole(node):
            return False
        match node:
            case n.Name(name):
                return name in self._computed
            case n.Binary(op):
                return op in ARITHMETIC
            case n.Range():
                return True
            case n.Apply() if called := self.called(node):
                return called not in builtins.EXACT or any(map(self.is_computed, node.args))
            case n.Apply(target) | n.Brace(target) | n.Field(target):
                return self.is_computed(target)
        return any(map(self.is_computed, n.children(node)))


def scopes(file: n.File, outer: Collection[str] = ()) -> Iterator[Scope]:
    """The file's own body, and that of each function in it."""
    pending = [(file.body, frozenset(outer), False)]
    for body, known, nests in pending:
        yield (scope := Scope(body, known))
        shared = scope.variables if nests else frozenset()
        functions = (node for node in scope_nodes(body) if isinstance(node, n.FunctionDef))
        pending += [(f.body, shared.union(f.params), True) for f in functions]


def _assignments(body: n.Block) -> Iterator[tuple[str, n.Expr]]:
    for node in scope_nodes(body):
        match node:
            case n.Assign(targets, value, _, op):
                assigned = [(t, n.Binary(op, t, value) if op else value) for t in targets]
            case n.For(target, value) | n.InlineAssign(target, _, value):
                assigned = [(target, value)]
            case _:
                continue
        yield from ((name, value) for target, value in assigned if (name := root_name(target)))
