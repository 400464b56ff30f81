"""What inference decides: how each variable is held, and how each function is called."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mparity.matlab import nodes as n
from mparity.matlab.dialect import Dialect
from mparity.translate.kinds import Kind
from mparity.translate.profile import Profile


@dataclass(frozen=True, eq=False)
class Web:
    """The assignments to one name that reach a common use. Each web has its own form in Python."""

    name: str
    kind: Kind = field(default_factory=Kind)
    line: int = 0
    assignments: int = 0
    is_parameter: bool = False
    is_loop_counter: bool = False
    is_error: bool = False
    is_changed_in_place: bool = False
    # Seen by the caller, or by the verifier, so it must hold MATLAB's own values.
    is_exposed: bool = False
    # It gets a value from a caller, a file or another function.
    is_set_elsewhere: bool = False
    may_be_unset: bool = False
    # The `clear`, or the scope, after which an assignment to a part creates the variable.
    created_after: tuple[n.Node | None, ...] = ()
    uses: int = 0
    subscript_uses: int = 0

    # Always an array of its kind's rank, even while MATLAB's value is a scalar.
    is_firm: bool = False
    holds_integers: bool = False
    # It may, or its members may, if a caller passes integers.
    may_hold_integers: bool = False
    # It is used for nothing but subscripts.
    is_index: bool = False
    is_zero_based: bool = False
    may_be_one_row: bool = False
    is_file: bool = False
    # Of a function: how many outputs a call gives.
    outputs: int = 1

    @property
    def is_read(self) -> bool:
        return bool(self.uses or self.subscript_uses or self.is_exposed)

    def __str__(self) -> str:
        traits = [name for name in _SHOWN_TRAITS if getattr(self, name)]
        traits += [f"{self.outputs} outputs"] * (self.outputs > 1)
        return "; ".join([f"{self.name} (line {self.line}): {self.kind}", *traits])


_SHOWN_TRAITS = (
    "is_firm",
    "holds_integers",
    "is_zero_based",
    "may_be_one_row",
    "is_file",
    "is_changed_in_place",
    "is_exposed",
)


@dataclass(frozen=True, eq=False)
class Webs:
    """Of one function or script, by the identity of a node and a name."""

    by_node: Mapping[tuple[int, str], Web]

    def of(self, node: n.Node | None, name: str) -> Web | None:
        """`node` is a Name, or the function that has the parameter, or None for an output."""
        return self.by_node.get((id(node), name))

    def named(self, node: n.Node) -> Web | None:
        return self.of(node, node.id) if isinstance(node, n.Name) else None

    def root(self, node: n.Expr) -> Web | None:
        """That of the `s` in `s(1).a{2}`."""
        while isinstance(node, n.Apply | n.Brace | n.Field):
            node = node.target
        return self.named(node)

    def all(self) -> list[Web]:
        return list(dict.fromkeys(self.by_node.values()))

    def called(self, name: str) -> Sequence[Web]:
        return self._by_name.get(name, ())

    @cached_property
    def _by_name(self) -> dict[str, list[Web]]:
        found: dict[str, list[Web]] = {}
        for web in self.all():
            found.setdefault(web.name, []).append(web)
        return found

    def changed(self, members: Mapping[Web, Mapping[str, Any]]) -> "Webs":
        renewed = {web: replace(web, **values) for web, values in members.items()}
        return Webs({key: renewed.get(web, web) for key, web in self.by_node.items()})


@dataclass(frozen=True)
class Slot:
    """A parameter or an output. With no `rank`, it takes whatever rank its value has."""

    name: str
    rank: int | None = None
    is_integer: bool = False
    # Of a parameter that is a function: how many outputs are taken from it.
    outputs: int = 1

    def __str__(self) -> str:
        return f"{self.name}{f'[{self.rank}]' * (self.rank is not None)}{': int' * self.is_integer}"


@dataclass(frozen=True)
class ZeroBased:
    """The names for which the settings say `index_base = 0`."""

    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Signature:
    python_name: str
    params: tuple[Slot, ...] = ()
    outputs: tuple[Slot, ...] = ()
    returns_an_argument: bool = False
    # A helper's own text, which says what it takes by keyword.
    definition: n.FunctionDef | None = field(default=None, compare=False)
    zero_based: ZeroBased = ZeroBased()

    def __str__(self) -> str:
        params, outputs = (", ".join(map(str, slots)) for slots in (self.params, self.outputs))
        return f"{self.python_name}({params}) -> ({outputs})"


@dataclass(frozen=True, eq=False)
class Unit:
    """One file to translate. A script's port must keep its `results` as MATLAB has them."""

    name: str
    file: n.File
    seen: Profile
    callees: Mapping[str, Signature] = field(default_factory=dict)
    data: Mapping[str, Path] = field(default_factory=dict)
    results: tuple[str, ...] = ()
    dialect: Dialect = "matlab"
    zero_based: ZeroBased = ZeroBased()


@dataclass(frozen=True, eq=False)
class Body:
    """A function or, with no `function`, a script. `callees` are the functions that it can see.

    It has its `inherited` variables in common with the function that it is nested in, and its
    `lent` ones with those that are `nested` in it.
    """

    unit: Unit
    name: str
    function: n.FunctionDef | None
    webs: Webs
    callees: Mapping[str, Signature]
    nested: tuple["Body", ...] = ()
    inherited: frozenset[str] = frozenset()
    lent: frozenset[str] = frozenset()
    # The identities of the assignments whose value may be a caller's integers.
    integer_assignments: frozenset[int] = frozenset()

    @property
    def block(self) -> n.Block:
        return (self.function or self.unit.file).body

    @property
    def params(self) -> list[Web]:
        names = self.function.params if self.function else ()
        return [self.webs.of(self.function, name) or Web(name) for name in names]

    @property
    def outputs(self) -> list[Web]:
        names = self.function.outputs if self.function else ()
        return [self.webs.of(None, name) or Web(name) for name in names]

    @property
    def zero_based(self) -> ZeroBased:
        """The settings are for the file's first function, or its script."""
        return self.unit.zero_based if self.function is self.unit.file.function else ZeroBased()

    def kind(self, node: n.Node) -> Kind:
        """What was seen there or, failing that, of its variable anywhere."""
        web = self.webs.named(node)
        return self.unit.seen.kind(node) or (web.kind if web else Kind())

    def refined(self, member: str, values: Mapping[Web, Any]) -> "Body":
        return replace(self, webs=self.webs.changed({w: {member: v} for w, v in values.items()}))


@dataclass(frozen=True, eq=False)
class TypedFile:
    """`signatures` are those of its `functions`, by name."""

    unit: Unit
    functions: tuple[Body, ...]
    signatures: Mapping[str, Signature]
    script: Body | None

    def __str__(self) -> str:
        def lines(body: Body, heading: str, indent: str = "") -> Iterator[str]:
            yield indent + heading
            yield from (f"{indent}  {web}" for web in body.webs.all())
            for inner in body.nested:
                yield from lines(inner, str(body.callees[inner.name]), f"{indent}  ")

        found = [line for f in self.functions for line in lines(f, str(self.signatures[f.name]))]
        return "\n".join([*found, *(lines(self.script, "script") if self.script else ())])
