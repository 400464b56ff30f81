"""Follows the statements of a script, without running them, to build its `Flow`."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from mparity.matlab import nodes as n
from mparity.matlab import roles
from mparity.matlab.dataflow import Loop, Walker
from mparity.matlab.expressions import targets_of
from mparity.matlab.flow import Definition, Flow, Kind, Use, Workspace, merged
from mparity.matlab.names import (
    defined_functions,
    joined_terms,
    makes_function,
    root_name,
    subscripts,
    variables,
)
from mparity.matlab.reading import Read, Reader
from mparity.matlab.roles import Role

_LITERALS = (n.Number, n.String, n.Matrix, n.CellLiteral, n.Unary, n.Paren)
_NAMED_CONSTANTS = frozenset({"true", "false", "pi", "Inf", "inf", "NaN", "nan", "eps"})
_LASTING_KINDS = (Kind.AXES, Kind.HANDLE, Kind.OPTIONS, Kind.FUNCTION)


@lru_cache(maxsize=16)
def trace(file: n.File, graphics: frozenset[str], drawing: frozenset[str]) -> Flow:
    """Callers share the result, and must not change it."""
    flow = Flow()
    own = defined_functions(file)
    tracer = _Tracer(flow, Reader(flow, file.text, graphics - own, drawing - own))
    tracer.block(file.body)
    flow.workspace = merged([flow.workspace, *tracer.returns])
    return flow


class _Loop(NamedTuple):
    control: Definition
    counters: list[Definition]


class _Tracer(Walker[Workspace]):
    def __init__(self, flow: Flow, reader: Reader) -> None:
        self.returns: list[Workspace] = []
        self._flow = flow
        self._reader = reader
        self._loops: list[_Loop] = []
        # The decision that the current statement runs under.
        self._control = flow.define(Kind.CONTROL)
        super().__init__({})

    @property
    def state(self) -> Workspace:
        return self._flow.workspace

    @state.setter
    def state(self, workspace: Workspace) -> None:
        self._flow.workspace = workspace

    def joined(self, *states: Workspace) -> Workspace:
        return merged(states)

    def simple(self, statement: n.Assign | n.ExprStmt | n.Declare) -> None:
        match statement:
            case n.Assign():
                self._assign(statement, self._control)
            case n.ExprStmt(value, prints=False) if owner := self._owner(value):
                # `account.deposit(x);` changes the account.
                self._assign(n.Assign((owner,), value, False, span=statement.span), self._control)
            case n.ExprStmt():
                self._evaluate(statement, self._control)
            case n.Declare():
                for name in statement.names:
                    self._bind(self._flow.define(Kind.CONSTANT, name, statement.span.line))
                    self._use(Role.STEERS, name, statement)

    def _owner(self, call: n.Expr) -> n.Expr | None:
        """The object whose method is called, unless it is one of a figure's."""
        match call.target if isinstance(call, n.Apply) else call:
            case n.Field(n.Name(name) as owner) if name in self._flow.workspace:
                return None if self._flow.kinds(name).intersection(_LASTING_KINDS) else owner
        return None

    def _read(self, read: Read, control: Definition) -> None:
        for inner in self._reader.read(read):
            # The reader lists the assignments inside `inner` too, so none is followed from here.
            plain = n.Assign(
                targets_of(inner.target), inner.value, False, inner.op, span=inner.span
            )
            self._assign(plain, control, follow_inner=False)

    def _bind(self, definition: Definition) -> None:
        self._flow.workspace[definition.name] = frozenset({definition})

    def _use(self, role: Role, name: str, statement: n.Stmt) -> None:
        self._flow.uses.append(Use(role, self._flow.workspace[name], statement.span.end))

    def _assign(self, statement: n.Assign, control: Definition, follow_inner: bool = True) -> None:
        flow = self._flow
        kind, is_string = self._kind_of(statement.value), flow.holds_string(statement.value)
        is_message = kind is Kind.JOINED and any(
            map(self._formats_a_number, n.walk(statement.value))
        )
        value = flow.define(Kind.JOINED if kind is Kind.JOINED else Kind.DATA, sources=[control])
        read = Read(statement.value, self._value_role(statement.targets[0]), value)
        if follow_inner:
            self._read(read, control)
        else:
            self._reader.read(read)
        for target in statement.targets:
            if not (name := root_name(target)):
                continue
            assigned = flow.define(kind, name, statement.span.line, [value])
            assigned.is_string, assigned.is_message = is_string, is_message
            if statement.op or not isinstance(target, n.Name):
                assigned.kind = self._updated_kind(name, kind)
                assigned.sources |= flow.workspace.get(name, frozenset())
            for index in subscripts(target):
                self._reader.read(Read(index, Role.FEED, assigned))
            self._bind(assigned)
            if statement.prints:
                self._use(Role.SHOWN, name, statement)

    def _formats_a_number(self, node: n.Node) -> bool:
        flow = self._flow
        parts: Sequence[n.Expr] = joined_terms(node, flow.holds_string)
        if isinstance(node, n.Apply) and root_name(node) in roles.FORMATTERS - {*flow.workspace}:
            parts = node.args
        return any(
            not isinstance(part, n.String)
            and not flow.holds_string(part)
            and flow.kinds(root_name(part)) != {Kind.TEXT}
            for part in parts
        )

    def _value_role(self, target: n.Expr) -> Role:
        if isinstance(target, n.Name):
            return Role.FEED
        fields = [part.name for part in n.walk(target) if isinstance(part, n.Field)]
        if not fields or not self._flow.kinds(root_name(target)) & {Kind.HANDLE, Kind.AXES}:
            return Role.FEED
        is_data = isinstance(fields[0], str) and fields[0].lower() in roles.DATA_PROPERTIES
        return Role.DRAWN if is_data else Role.LABEL

    def _kind_of(self, value: n.Expr) -> Kind:
        name = root_name(value)
        if joined_terms(value, self._flow.holds_string):
            return Kind.JOINED
        if name in self._flow.workspace:
            return _kind_of_part(value, self._flow.kinds(name))
        if self._reader.makes_handle(name):
            return Kind.AXES if name in roles.AXES_MAKERS else Kind.HANDLE
        if name in roles.OPTION_MAKERS:
            return Kind.OPTIONS
        items = [i for row in value.rows for i in row] if isinstance(value, n.CellLiteral) else []
        if any(map(makes_function, [value, *items])):
            return Kind.FUNCTION
        if all(map(_is_literal, n.walk(value))):
            literals = {type(part) for part in n.walk(value)} & {n.String, n.Number}
            return Kind.TEXT if literals == {n.String} else Kind.CONSTANT
        if all(_is_literal(part) or isinstance(part, n.Binary | n.Range) for part in n.walk(value)):
            return Kind.FORMULA
        joins = name in roles.JOINERS or isinstance(value, n.Matrix | n.CellLiteral)
        return Kind.JOINED if joins else Kind.DATA

    def _updated_kind(self, name: str, part: Kind) -> Kind:
        """The kind of a variable after one part of it is assigned."""
        before = self._flow.kinds(name)
        if part in (Kind.AXES, Kind.HANDLE) or (before <= {part} and part is not Kind.CONSTANT):
            return part
        return next((kind for kind in _LASTING_KINDS if kind in before), Kind.JOINED)

    def _evaluate(self, statement: n.ExprStmt, control: Definition) -> None:
        flow, value = self._flow, statement.value
        name = root_name(value)
        args = value.args if isinstance(value, n.Apply) else ()
        role = Role.SHOWN if statement.prints else Role.FEED
        if name and name not in flow.workspace:
            role = Role.DECORATION if name in roles.HOUSEKEEPING | roles.LOADERS else Role.DRAWN
        elif args and Kind.FUNCTION in flow.kinds(name):
            role = Role.DRAWN
        first_drawing = len(flow.definitions)
        self._read(Read(value, role), control)
        for drawing in flow.definitions[first_drawing:]:
            drawing.sources.add(control)
        if name not in flow.workspace:
            self._command(name, args, statement)

    def _command(self, name: str | None, args: tuple[n.Expr, ...], statement: n.ExprStmt) -> None:
        flow = self._flow
        words = [arg.value if isinstance(arg, n.String) else "" for arg in args]
        if name in ("clear", "clearvars"):
            for variable in _cleared(words, list(flow.workspace)):
                del flow.workspace[variable]
        elif name == "save":
            patterns = [word for word in words if not word.startswith("-")][1:]
            for variable in _matching(patterns or ["*"], list(flow.workspace)):
                self._use(Role.SHOWN, variable, statement)
        elif name in roles.LOADERS or self._may_be_script(statement.value):
            flow.loader = flow.define(Kind.DATA, line=statement.span.line)

    def _may_be_script(self, value: n.Expr) -> bool:
        known = roles.HOUSEKEEPING | self._reader.graphics
        return isinstance(value, n.Name) and value.id not in known

    def test(self, value: n.Expr) -> None:
        decision = self._flow.define(Kind.CONTROL, sources=[self._control])
        self._read(Read(value, Role.STEERS, decision), self._control)
        self._control = decision

    def loop_test(self, value: n.Expr) -> None:
        self._read(Read(value, Role.STEERS, self._control), self._control)

    def branches(self, statement: n.If | n.Switch) -> None:
        outer = self._control
        super().branches(statement)
        self._control = outer

    def loop(self, loop: Loop) -> None:
        """One pass is enough, since a stand-in takes the place of what the last one assigned."""
        flow, outer = self._flow, self._control
        self._control = flow.define(Kind.CONTROL, sources=[outer])
        counters = self._counters(loop) if isinstance(loop, n.For) else []
        carried = {name: flow.define(Kind.CARRIED) for name in sorted(variables(loop.body))}
        self.state = merged([self.state, {k: frozenset({v}) for k, v in carried.items()}])
        self._loops.append(_Loop(self._control, counters))
        exits = self.one_pass(loop)
        for name, stand_in in carried.items():
            stand_in.sources |= self.state.get(name, frozenset())
        self.state = merged([self.state, *exits])
        for counter in self._loops.pop().counters:
            self._bind(counter)
        self._control = outer

    def count(self, loop: n.For) -> None:
        for counter in self._loops[-1].counters:
            self._bind(counter)

    def _counters(self, loop: n.For) -> list[Definition]:
        values = self._flow.define(Kind.DATA)
        self._read(Read(loop.values, Role.STEERS, values), self._control)
        self._control.sources.add(values)
        names = sorted(variables((n.For(loop.target, loop.values, ()),)))
        return [self._flow.define(Kind.COUNTER, k, loop.span.line, [values]) for k in names]

    def jump(self, statement: n.Jump) -> None:
        super().jump(statement)
        if statement.keyword == "return":
            self.returns.append(dict(self.state))
        if self._loops:
            self._loops[-1].control.sources.add(self._control)

    def catch(self, statement: n.Try) -> None:
        if statement.error_name:
            caught = self._flow.define(Kind.DATA, statement.error_name, statement.span.line)
            caught.reads_surroundings = True
            self._bind(caught)


def _kind_of_part(value: n.Expr, whole: set[Kind]) -> Kind:
    """The kind of `value`, which copies, indexes or calls a variable of the kinds `whole`."""
    if whole == {Kind.TEXT}:
        return Kind.TEXT
    held = whole if isinstance(value, n.Name | n.Brace) else set()
    default = Kind.DATA if Kind.FUNCTION in whole else Kind.JOINED
    return next((kind for kind in _LASTING_KINDS if kind in held), default)


def _is_literal(node: n.Node) -> bool:
    return isinstance(node, _LITERALS) or (isinstance(node, n.Name) and node.id in _NAMED_CONSTANTS)


def _matching(patterns: list[str], names: list[str]) -> list[str]:
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]


def _cleared(words: list[str], names: list[str]) -> list[str]:
    split = next((at for at, word in enumerate(words) if word in ("-except", "-x")), len(words))
    patterns, kept = words[:split], _matching(words[split:], names)
    if set(patterns) <= {"all", "-all", "-a", "variables", "-variables", "-v"}:
        patterns = ["*"]
    return [name for name in _matching(patterns, names) if name not in kept]
