"""A variable's separate lives. MATLAB code reuses a name freely, and each use gets its own form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mparity.matlab import nodes as n
from mparity.matlab.branches import blocks_of
from mparity.matlab.names import root_name, subscripts
from mparity.translate.kinds import Kind
from mparity.translate.observe.profile import Profile, parameter

CLEARERS = ("clear", "clearvars")


@dataclass(eq=False)
class Web:
    """The assignments to one name that reach a common use."""

    name: str
    kind: Kind = field(default_factory=Kind)
    assignments: int = 0
    is_parameter: bool = False
    is_loop_counter: bool = False
    is_error: bool = False
    is_changed_in_place: bool = False
    # Seen by the caller, or by the verifier, so it must hold MATLAB's own values.
    is_exposed: bool = False
    may_be_unset: bool = False
    # The `clear`, or the scope, after which an assignment to a part creates the variable.
    created_after: list[n.Node | None] = field(default_factory=list)
    uses: set[int] = field(default_factory=set)
    subscript_uses: set[int] = field(default_factory=set)

    # What lowering finds out, and acts on in its next pass.
    is_firm: bool = False
    wants_integers: bool = False
    holds_floats: bool = False
    is_zero_based: bool = False
    may_be_one_row: bool = False
    is_inferred: bool = False
    is_file: bool = False
    outputs: int = 1

    @property
    def holds_integers(self) -> bool:
        return (
            self.wants_integers
            or self.is_zero_based
            or (self.kind.is_whole and not self.holds_floats)
        )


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


class Webs:
    """For one function or script. `loadable` has the variables of each file that it loads.

    `shared` variables have one life, since a nested function may read or set them at any time.
    """

    def __init__(
        self,
        owner: n.FunctionDef | None,
        body: n.Block,
        names: Iterable[str],
        exposed: Iterable[str],
        seen: Profile,
        loadable: Mapping[str, tuple[str, ...]],
        shared: Iterable[str] = (),
    ) -> None:
        self._shared = {name: _Definition(name) for name in shared}
        self._loadable = loadable
        self._seen = seen
        self._exposed = tuple(exposed)
        self._definitions: dict[tuple[int, str], _Definition] = {}
        self._events: dict[tuple[int, str, str], tuple[_Definition, n.Node | None]] = {}
        self._jumps: list[_Reaching] = []
        self._names = {*names, *(name for found in loadable.values() for name in found)}
        self._now: _Reaching = {name: frozenset([self._unset(None, name)]) for name in self._names}
        for name in self._shared:
            self._define(owner, name, "share")
        for name in owner.params if owner else ():
            self._define(owner, name, "parameter")
        self._block(body)
        self._leave()
        self._webs: dict[_Definition, Web] = {}
        self._by_node: dict[tuple[int, str], Web] = {}
        for (_, name, event), (definition, node) in self._events.items():
            web = self._webs.setdefault(definition.root, Web(name))
            self._by_node[id(node), name] = web
            self._apply(web, event, node)

    def of(self, node: n.Node | None, name: str) -> Web | None:
        """`node` is a Name, or the function that has the parameter, or None for an output."""
        return self._by_node.get((id(node), name))

    def all(self) -> list[Web]:
        return list(self._webs.values())

    def _apply(self, web: Web, event: str, node: n.Node | None) -> None:
        roles = {"parameter": parameter(web.name), "use": "value", "subscript": "value"}
        web.kind |= self._seen.kind(node, roles.get(event, "after")) if node else Kind()
        web.assignments += event in ("parameter", "assign", "count", "change", "load")
        web.is_parameter |= event == "parameter"
        web.is_error |= event == "catch"
        web.is_loop_counter |= event == "count"
        web.is_changed_in_place |= event == "change"
        web.is_exposed |= event in ("leave", "leave unset", "share")
        web.may_be_unset |= event == "leave unset"
        web.holds_floats |= event in ("parameter", "change", "load", "share")
        if event == "create":
            web.created_after.append(node)
        if event in ("use", "subscript", "change"):
            (web.subscript_uses if event == "subscript" else web.uses).add(id(node))

    def _unset(self, node: n.Node | None, name: str) -> _Definition:
        return self._definitions.setdefault(
            (id(node), f"unset {name}"), _Definition(name, node, True)
        )

    def _define(self, node: n.Node | None, name: str, event: str) -> None:
        is_own = isinstance(node, n.Lambda) or name not in self._shared
        fresh = _Definition(name) if is_own else self._shared[name]
        definition = self._definitions.setdefault((id(node), name), fresh)
        self._events[id(node), name, event] = definition, node
        self._now[name] = frozenset([definition])

    def _use(self, node: n.Node | None, name: str, event: str) -> None:
        reaching = [d for d in self._now.get(name, ()) if not d.is_unset]
        if earlier := self._events.get((id(node), name, event)):
            reaching.append(earlier[0])
        if reaching:
            self._events[id(node), name, event] = reaching[0], node
        for definition in reaching:
            if definition.root is not reaching[0].root:
                definition.root.merged_into = reaching[0].root

    def _read(self, node: n.Node, event: str = "use") -> None:
        match node:
            case n.Name(name):
                self._use(node, name, event)
            case n.Lambda(params, body):
                outside = dict(self._now)
                for name in params:
                    self._define(node, name, "parameter")
                self._read(body)
                self._now = outside
            case n.Apply(target, args) | n.Brace(target, args):
                self._read(target)
                is_index = (
                    root_name(node) in self._now and self._seen.kind(target).family != "function"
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
            for unset in (d for d in self._now[name] if d.is_unset):
                self._events[id(unset.unset_at), name, "create"] = own, unset.unset_at
                self._now[name] |= {self._definitions.setdefault((id(unset), "created"), own)}
            self._now[name] |= {own}
            self._use(root, name, "change")
            self._now[name] = frozenset([own])

    def _leave(self) -> None:
        for name in self._exposed:
            self._use(None, name, "leave")
            if any(definition.is_unset for definition in self._now.get(name, ())):
                self._use(None, name, "leave unset")

    def _merge(self, *others: _Reaching) -> None:
        for other in others:
            self._now = {name: found | other.get(name, found) for name, found in self._now.items()}

    def _block(self, block: n.Block) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: n.Stmt) -> None:
        match statement:
            case n.Assign(targets, value, _, op):
                self._read(value)
                for target in targets:
                    if op:
                        self._update(target)
                    self._assign(target, "assign")
            case n.ExprStmt(value):
                self._command(statement, value)
            case n.For() | n.While() | n.DoUntil():
                self._loop(statement)
            case n.Jump("return"):
                self._leave()
            case n.Jump():
                self._jumps.append(dict(self._now))
            case n.Declare(_, names):
                for name in names:
                    self._define(statement, name, "share")
            case n.If() | n.Switch() | n.Try() | n.UnwindProtect():
                self._branches(statement)

    def _update(self, target: n.Expr) -> None:
        if isinstance(target, n.Name):
            self._now[target.id] |= {
                self._definitions.setdefault((id(target), target.id), _Definition(target.id))
            }
            self._use(target, target.id, "use")

    def _command(self, statement: n.Stmt, value: n.Expr) -> None:
        self._read(value)
        words = {arg.value for arg in getattr(value, "args", ()) if isinstance(arg, n.String)}
        if root_name(value) in CLEARERS:
            for name in (
                self._names if words <= {"all", "-all", "variables"} else words & self._names
            ):
                self._now[name] = frozenset([self._unset(statement, name)])
        elif root_name(value) == "load" and (args := getattr(value, "args", ())):
            named = args[0].value if isinstance(args[0], n.String) else ""
            everything = [name for names in self._loadable.values() for name in names]
            for name in self._loadable.get(
                named.removeprefix("./").removesuffix(".mat"), everything
            ):
                self._define(statement, name, "load")

    def _branches(self, statement: n.Stmt) -> None:
        for child in n.children(statement):
            if isinstance(child, n.Expr | n.Clause):
                self._read(child.test if isinstance(child, n.Clause) else child)
        if isinstance(statement, n.Try) and statement.error_name:
            self._define(statement, statement.error_name, "catch")
        before = dict(self._now)
        ends: list[_Reaching] = []
        for block in blocks_of(statement):
            self._now = dict(before)
            if isinstance(statement, n.Try | n.UnwindProtect):
                self._merge(*ends)
            self._block(block)
            ends.append(self._now)
        self._merge(*ends)

    def _loop(self, loop: n.For | n.While | n.DoUntil) -> None:
        if isinstance(loop, n.For):
            self._read(loop.values)
        outer, self._jumps = self._jumps, []
        while True:
            before = dict(self._now)
            if isinstance(loop, n.For):
                self._assign(loop.target, "count")
            else:
                self._read(loop.test)
            self._block(loop.body)
            self._merge(before, *self._jumps)
            if self._now == before:
                break
        self._jumps = outer
