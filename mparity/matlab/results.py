"""Which variables of a script are its results, judged from its text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from mparity.matlab.flow import Definition, Flow, Kind, assignments
from mparity.matlab.names import root_name, scope_nodes
from mparity.matlab.nodes import Apply, Assign, File
from mparity.matlab.roles import Role
from mparity.matlab.tracing import trace
from mparity.matlab.usage import names_in

_CONSTANTS = (Kind.CONSTANT, Kind.TEXT)
_SETTINGS = (*_CONSTANTS, Kind.FORMULA)
_NEVER_RESULTS = (Kind.COUNTER, Kind.FUNCTION, Kind.OPTIONS)


@dataclass(frozen=True)
class ScriptFacts:
    """After a bare `load`, every unknown name that is shown is listed: it may be a variable."""

    results: tuple[str, ...]
    """The variables that a port must have, in order of first assignment."""
    order: tuple[str, ...]
    """All variables that can be compared, in that order."""
    lines: Mapping[str, int]
    """The line of each variable's last assignment."""
    leaves: frozenset[str]
    """The results that feed no other result, except in a cycle with it."""
    volatile_lines: frozenset[int]
    """The lines of drawing calls whose data changes from run to run."""
    throwaways: tuple[str, ...]
    """Outputs that a script which shows its results takes only to get at another."""
    constants: tuple[str, ...]
    """The results that are written out in the text."""
    drawn: dict[str, tuple[int, ...]]
    """The results that are passed to a function that may draw them, as in `Interface.drawn`."""


@lru_cache(maxsize=64)
def script_facts(
    file: File,
    graphics: frozenset[str],
    drawing: frozenset[str],
    procedures: frozenset[str] = frozenset(),
) -> ScriptFacts:
    """`graphics` names every plotting function, and `drawing` those that draw data.

    `procedures` are the course's functions that return nothing.
    """
    flow = trace(file, graphics, drawing)
    graph = _Graph(flow)
    volatile = graph.volatile()
    finals = _comparable_finals(flow, volatile)
    shown = {value for value in _shown(flow) if value.name in finals}
    results = {value.name for value in shown} | _unconsumed(graph, flow, finals, shown)
    results |= flow.shown_unknowns.keys() & finals.keys()
    throwaways = results & _throwaways(file, flow) if _shown(flow) else set()
    # The numbers of a printed message are compared where they are shown. Its wording is free.
    printed = _texts(_used(flow, Role.SHOWN))
    results -= throwaways | {value.name for value in printed if value.is_message}
    leaves = graph.ends(value for name in results for value in finals[name])

    assigned = [value for value in flow.definitions if value.name]
    lines = {value.name: value.line for value in sorted(assigned, key=lambda value: value.line)}
    loaded = {name: at.line for name, at in flow.shown_unknowns.items() if name not in lines}
    firsts = [(value.line, value.name) for value in assigned if value.name in finals]
    firsts += [(line, name) for name, line in loaded.items()]
    order = tuple(dict.fromkeys(name for _, name in sorted(firsts, key=lambda first: first[0])))
    return ScriptFacts(
        results=tuple(name for name in order if name in results or name in loaded),
        order=order,
        lines=lines | loaded,
        leaves=frozenset({value.name for value in leaves} or loaded),
        volatile_lines=frozenset(
            line for data, span in flow.drawing_lines.items() if data in volatile for line in span
        ),
        throwaways=tuple(sorted(throwaways)),
        constants=tuple(k for k in sorted(results) if all(d.kind in _CONSTANTS for d in finals[k])),
        drawn=_passed_on(file, results, graphics, procedures),
    )


def volatile_values(flow: Flow) -> set[Definition]:
    """Those that change from run to run."""
    return _Graph(flow).volatile()


def _throwaways(file: File, flow: Flow) -> set[str]:
    used = {value.name for use in flow.uses for value in assignments(use.definitions)}
    statements = (s for s in scope_nodes(file.body) if isinstance(s, Assign))
    together = ({root_name(target) or "" for target in s.targets} for s in statements)
    return {name for names in together if names & used for name in names - used}


def _passed_on(
    file: File, results: set[str], graphics: frozenset[str], procedures: frozenset[str]
) -> dict[str, tuple[int, ...]]:
    found: dict[str, set[int]] = defaultdict(set)
    drawing = graphics | procedures
    for call in (node for node in scope_nodes(file.body) if isinstance(node, Apply)):
        called, first = root_name(call), call.span.line
        if called in drawing:
            lines = range(first, first + file.source_of(call).count("\n") + 1)
            for name in names_in(call) & results:
                found[name].update([0] if called in procedures else lines)
    return {name: tuple(sorted(found[name])) for name in sorted(found)}


class _Graph:
    def __init__(self, flow: Flow) -> None:
        self._definitions = flow.definitions
        self._consumers: dict[Definition, list[Definition]] = defaultdict(list)
        self.named: dict[str, list[Definition]] = defaultdict(list)
        for definition in flow.definitions:
            self.named[definition.name].append(definition)
            for source in definition.sources:
                self._consumers[source].append(definition)

    def volatile(self) -> set[Definition]:
        """Testing the clock decides what is computed; testing a handle or a file id does not."""
        timed = closure((d for d in self._definitions if d.reads_clock), self._fed_directly)
        placed = closure(
            (d for d in self._definitions if d.reads_surroundings and d.kind is not Kind.CONTROL),
            lambda source: (d for d in self._consumers[source] if d.kind is not Kind.CONTROL),
        )
        return timed | placed

    def feeds(self, source: Definition, wanted: Callable[[Definition], bool]) -> bool:
        return any(map(wanted, closure([source], self._fed_directly)))

    def ends(self, values: Iterable[Definition]) -> set[Definition]:
        """Those of `values` that feed none of another name, unless it feeds them in turn."""
        members = list(values)
        bits = {value: 1 << at for at, value in enumerate(members)}
        reach = self._reach(bits)
        names: dict[str, int] = defaultdict(int)
        alike: dict[int, int] = defaultdict(int)
        for value, bit in bits.items():
            names[value.name] |= bit
            # Members reach the same members exactly when they share a cycle.
            alike[reach[value]] |= bit
        return {v for v in members if not reach[v] & ~(names[v.name] | alike[reach[v]])}

    def _reach(self, bits: dict[Definition, int]) -> dict[Definition, int]:
        """For each definition, its own bit and those of all that it feeds."""
        reach = {definition: bits.get(definition, 0) for definition in self._definitions}
        pending = list(self._definitions)
        queued = set(pending)
        while pending:
            queued.remove(definition := pending.pop())
            for source in definition.sources:
                if reach[definition] & ~reach[source]:
                    reach[source] |= reach[definition]
                    if source not in queued:
                        queued.add(source)
                        pending.append(source)
        return reach

    def _fed_directly(self, source: Definition) -> list[Definition]:
        return self._consumers[source]


def closure(
    starts: Iterable[Definition], step: Callable[[Definition], Iterable[Definition]]
) -> set[Definition]:
    seen = set(starts)
    pending = list(seen)
    while pending:
        new = set(step(pending.pop())) - seen
        seen |= new
        pending += new
    return seen


def _used(flow: Flow, *roles: Role) -> set[Definition]:
    return assignments(value for use in flow.uses if use.role in roles for value in use.definitions)


def _comparable_finals(flow: Flow, volatile: set[Definition]) -> dict[str, set[Definition]]:
    finals = {name: assignments(values) for name, values in flow.workspace.items()}
    return {
        name: values
        for name, values in finals.items()
        if values and name != "ans"
        if not any(value in volatile or value.kind in _NEVER_RESULTS for value in values)
    }


def _texts(values: set[Definition]) -> set[Definition]:
    """With all that was joined to make them."""
    return closure(values, lambda d: d.sources if d.kind in (Kind.JOINED, Kind.CARRIED) else ())


def _shown(flow: Flow) -> set[Definition]:
    shown = _used(flow, Role.SHOWN)
    shown |= {value for value in _used(flow, Role.DRAWN) if value.kind is not Kind.TEXT}
    shown |= {value for value in _used(flow, Role.STYLE) if value.kind not in _SETTINGS}
    pieces = _texts(shown | _used(flow, Role.LABEL))
    formatted = assignments(value for piece in pieces for value in piece.formatted)
    return shown | {value for value in formatted if value.kind is not Kind.TEXT}


def _unconsumed(
    graph: _Graph, flow: Flow, finals: dict[str, set[Definition]], shown: set[Definition]
) -> set[str]:
    """The variables whose last value goes into no other result, and is there for no other end."""
    consumed = closure(shown, lambda value: value.sources) | _incidental(flow)
    ends = graph.ends(value for values in finals.values() for value in values - consumed)
    resets = {value for value in ends if _is_reset(value, graph)}
    return {value.name for value in ends - resets}


def _incidental(flow: Flow) -> set[Definition]:
    """Values that serve the look of a figure, pick what it shows, or are mere settings."""
    styles = {d for d in _used(flow, Role.DRAWN, Role.STYLE) if d.kind in _SETTINGS}
    decoration = closure(
        _used(flow, Role.LABEL, Role.DECORATION) | styles,
        lambda value: (source for source in value.sources if source.kind is not Kind.CONTROL),
    )
    settings = {value for value in _used(flow, Role.STEERS) if value.kind in _CONSTANTS}
    return decoration | settings | _used(flow, Role.SELECTS)


def _is_reset(value: Definition, graph: _Graph) -> bool:
    """Whether a constant replaces a value that has done its work."""
    return value.kind in _CONSTANTS and any(
        graph.feeds(earlier, lambda fed: fed.name not in ("", value.name))
        for earlier in graph.named[value.name]
        if earlier is not value
    )
