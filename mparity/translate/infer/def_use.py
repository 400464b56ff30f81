"""A variable's separate lives. MATLAB code reuses a name freely, and each use gets its own form."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce
from operator import or_

from mparity.matlab import nodes as n
from mparity.matlab.dataflow import Loop, Walker
from mparity.matlab.names import root_name, scope_nodes, subscripts, variables
from mparity.matlab.usage import declared, names_in
from mparity.translate.builtins.files import variables_in
from mparity.translate.kinds import Kind
from mparity.translate.profile import parameter
from mparity.translate.typed import Unit, Web, Webs

_CLEARERS = ("clear", "clearvars")


@dataclass(eq=False)
class _Definition:
    name: str
    unset_at: n.Node | None = None
    is_unset: bool = False
    merged_into: "_Definition | None" = None

    @property
    def root(self) -> "_Definition":
        while self.merged_into and self.merged_into.merged_into:
            self.merged_into = self.merged_into.merged_into
        return self.merged_into.root if self.merged_into else self


_Reaching = dict[str, frozenset[_Definition]]


def webs_of(unit: Unit, function: n.FunctionDef | None, shared: Collection[str] = ()) -> Webs:
    """`shared` variables have one life, since a nested function may use them at any time."""
    events = _Linker(unit, function, shared).events
    grouped: dict[_Definition, list[tuple[str, n.Node | None]]] = defaultdict(list)
    for (_, _, event), (definition, node) in events.items():
        grouped[definition.root].append((event, node))
    webs = {root: _web(unit, root.name, found) for root, found in grouped.items()}
    return Webs({key[:2]: webs[definition.root] for key, (definition, _) in events.items()})


def _web(unit: Unit, name: str, events: list[tuple[str, n.Node | None]]) -> Web:
    roles = {"parameter": parameter(name), "use": "value", "subscript": "value"}
    kinds = (unit.seen.kind(node, roles.get(event, "after")) for event, node in events if node)
    counts = Counter(event for event, _ in events)

    def count(*wanted: str) -> int:
        return sum(counts[event] for event in wanted)

    return Web(
        name,
        reduce(or_, kinds, Kind()),
        min((node.span.line for _, node in events if node), default=0),
        count("parameter", "assign", "count", "change", "load"),
        is_parameter="parameter" in counts,
        is_loop_counter="count" in counts,
        is_error="catch" in counts,
        is_changed_in_place="change" in counts,
        is_exposed=count("leave", "leave unset", "share") > 0,
        is_set_elsewhere=count("parameter", "load", "share") > 0,
        may_be_unset="leave unset" in counts,
        created_after=tuple(node for event, node in events if event == "create"),
        uses=count("use", "change"),
        subscript_uses=count("subscript"),
    )


def _loadable(unit: Unit, body: n.Block) -> dict[str, tuple[str, ...]]:
    """The variables of each file that it may load."""
    calls = (s.value for s in scope_nodes(body) if isinstance(s, n.ExprStmt))
    if "load" not in map(root_name, calls):
        return {}
    return {name.removesuffix(".mat"): variables_in(path) for name, path in unit.data.items()}


def _keeps_to_its_names(statement: n.Stmt) -> bool:
    """Whether it is a loop or a branch that is left only at its end, and touches no other name."""
    if not isinstance(statement, Loop | n.If | n.Switch):
        return False
    jumps = {node.keyword for node in n.walk(statement) if isinstance(node, n.Jump)}
    leaves = "return" in jumps if isinstance(statement, Loop) else bool(jumps)
    return not leaves and names_in(statement).isdisjoint((*_CLEARERS, "load"))


class _Linker(Walker[_Reaching]):
    """Merges the definitions that reach a common use. `events` has what happens to each."""

    def __init__(self, unit: Unit, owner: n.FunctionDef | None, shared: Collection[str]) -> None:
        body, params = (owner or unit.file).body, owner.params if owner else ()
        names = variables(body, params)
        lasting = names.intersection((*declared(body, "global"), *declared(body, "persistent")))
        self.events: dict[tuple[int, str, str], tuple[_Definition, n.Node | None]] = {}
        self._shared = {name: _Definition(name) for name in sorted({*shared, *lasting})}
        self._loadable, self._seen = _loadable(unit, body), unit.seen
        self._exposed = owner.outputs if owner else unit.results
        self._definitions: dict[tuple[int, str], _Definition] = {}
        self._names = names.union(*self._loadable.values())
        super().__init__(self._unset(None, self._names))
        for name in self._shared:
            self._define(owner, name, "share")
        for name in params:
            self._define(owner, name, "parameter")
        self.block(body)
        self._leave()

    def _unset(self, node: n.Node | None, names: Collection[str]) -> _Reaching:
        """One definition serves them all, since it is never merged."""
        unset = self._definitions.setdefault((id(node), " unset"), _Definition("", node, True))
        return dict.fromkeys(names, frozenset([unset]))

    def _define(self, node: n.Node | None, name: str, event: str) -> None:
        is_own = isinstance(node, n.Lambda) or name not in self._shared
        fresh = _Definition(name) if is_own else self._shared[name]
        definition = self._definitions.setdefault((id(node), name), fresh)
        self.events[id(node), name, event] = definition, node
        self.state[name] = frozenset([definition])

    def _use(self, node: n.Node | None, name: str, event: str) -> None:
        reaching = [d for d in self.state.get(name, ()) if not d.is_unset]
        if earlier := self.events.get((id(node), name, event)):
            reaching.append(earlier[0])
        if reaching:
            self.events[id(node), name, event] = reaching[0], node
        for definition in reaching:
            if definition.root is not reaching[0].root:
                definition.root.merged_into = reaching[0].root

    def _read(self, node: n.Node, event: str = "use") -> None:
        match node:
            case n.Name(name):
                self._use(node, name, event)
            case n.Lambda(params, body):
                outside = dict(self.state)
                for name in params:
                    self._define(node, name, "parameter")
                self._read(body)
                self.state = outside
            case n.Apply(target, args) | n.Brace(target, args):
                self._read(target)
                is_index = (
                    root_name(node) in self.state and self._seen.kind(target).family != "function"
                )
                for arg in args:
                    self._read(arg, "subscript" if is_index else "use")
            case _:
                is_offset = isinstance(node, n.Range | n.Paren) or getattr(node, "op", "") in (
                    "+",
                    "-",
                )
                for child in n.children(node):
                    self._read(child, event if is_offset else "use")

    def _assign(self, target: n.Expr, event: str) -> None:
        if isinstance(target, n.Name):
            self._define(target, target.id, event)
        elif name := root_name(target):
            for subscript in subscripts(target):
                self._read(subscript, "subscript")
            root = next(node for node in n.walk(target) if isinstance(node, n.Name))
            own = self._definitions.setdefault((id(root), name), _Definition(name))
            for unset in (d for d in self.state[name] if d.is_unset):
                self.events[id(unset.unset_at), name, "create"] = own, unset.unset_at
                self.state[name] |= {self._definitions.setdefault((id(unset), name), own)}
            self.state[name] |= {own}
            self._use(root, name, "change")
            self.state[name] = frozenset([own])

    def _leave(self) -> None:
        for name in self._exposed:
            self._use(None, name, "leave")
            if any(definition.is_unset for definition in self.state.get(name, ())):
                self._use(None, name, "leave unset")

    def joined(self, *states: _Reaching) -> _Reaching:
        found = dict(states[0])
        for other in states[1:]:
            found |= {k: found.get(k, theirs) | theirs for k, theirs in other.items()}
        return found

    def statement(self, statement: n.Stmt) -> None:
        """Each join copies the state, so a branch or a loop is given only the names that it has."""
        if not _keeps_to_its_names(statement):
            return super().statement(statement)
        names = variables((statement,)) | names_in(statement)
        outer = self.state
        self.state = {name: outer[name] for name in names if name in outer}
        super().statement(statement)
        outer.update(self.state)
        self.state = outer
        return None

    def simple(self, statement: n.Assign | n.ExprStmt | n.Declare) -> None:
        match statement:
            case n.Assign(targets, value, _, op):
                self._read(value)
                for target in targets:
                    if op:
                        self._update(target)
                    self._assign(target, "assign")
            case n.ExprStmt(value):
                self._command(statement, value)
            case n.Declare(_, names):
                for name in names:
                    self._define(statement, name, "share")

    def test(self, value: n.Expr) -> None:
        self._read(value)

    def count(self, loop: n.For) -> None:
        self._assign(loop.target, "count")

    def catch(self, statement: n.Try) -> None:
        if statement.error_name:
            self._define(statement, statement.error_name, "catch")

    def jump(self, statement: n.Jump) -> None:
        if statement.keyword == "return":
            self._leave()
        else:
            super().jump(statement)

    def _update(self, target: n.Expr) -> None:
        if isinstance(target, n.Name):
            self.state[target.id] |= {
                self._definitions.setdefault((id(target), target.id), _Definition(target.id))
            }
            self._use(target, target.id, "use")

    def _command(self, statement: n.Stmt, value: n.Expr) -> None:
        self._read(value)
        words = {arg.value for arg in getattr(value, "args", ()) if isinstance(arg, n.String)}
        if root_name(value) in _CLEARERS:
            clears_all = words <= {"all", "-all", "variables"}
            self.state |= self._unset(statement, self._names if clears_all else words & self._names)
        elif root_name(value) == "load" and (args := getattr(value, "args", ())):
            named = args[0].value if isinstance(args[0], n.String) else ""
            everything = [name for names in self._loadable.values() for name in names]
            for name in self._loadable.get(
                named.removeprefix("./").removesuffix(".mat"), everything
            ):
                self._define(statement, name, "load")
