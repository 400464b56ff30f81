"""The bindings for a student's function that takes inputs from its object or from globals."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from mparity.grade.name_fit import shortens
from mparity.model.naming import match_roles
from mparity.model.results import Cause
from mparity.python.binding import Binding, Supply, match_parameters
from mparity.python.discovery import Port
from mparity.python.policy import Policy
from mparity.python.source import Source

_SIZE = re.compile(
    r"(?P<float>float\()?(?:(?P<how>len|np\.size|np\.shape)\((?P<called>\w+)(?P<part>[\w.]*)"
    r"(?:, (?P<axis>[01]))?\)|(?P<dotted>\w+)\.(?:size|shape))(?:\[(?P<index>[01])\])?\)?"
)
_SAMPLE_COUNT = "m"


def bindings(
    port: Port,
    params: Sequence[str],
    globals_read: Mapping[Source, set[str]],
    policy: Policy,
) -> list[tuple[Binding, list[Cause]]]:
    """The binding for the function as it is written. If it reads global sizes such as
    `m = len(y)`, a second one measures them on the arguments, and has a cause for each."""
    read = sorted({name for names in globals_read.values() for name in names})
    short = _shortened(port, params, policy)
    dropped = _sizes_left_out(port, params, policy, _attributes(port) if port.method else read)
    long = {theirs: name for name, theirs in short.items()}
    passed, left = _parameters(port, [short.get(k, k) for k in params if k not in dropped])
    passed = {k: replace(s, argument=long.get(s.argument, s.argument)) for k, s in passed.items()}
    left += dropped
    is_moved = passed != _parameters(port, params)[0]
    if port.method:
        return [(_of_method(port, params, passed, left), [])]
    outside = _by_role(left, read)
    sizes = [s for source, read in globals_read.items() for s in _sizes(source, params, read)]
    # Where the data are globals too, their size is set along with them.
    data = {supply.argument for supply in outside.values()}
    outside = {name: size for name, size, _ in sizes if size.argument in data} | outside
    siblings = tuple(s.path.stem for s, read in globals_read.items() if read and s != port.source)
    is_plain = not (outside or dropped or is_moved) and len(passed) <= len(params)
    written = Binding() if is_plain else Binding(passed, outside, siblings)
    if not (fixed := {name: size for name, size, _ in sizes if name not in outside}):
        return [(written, [])]
    causes = {name: cause for name, _, cause in sizes if name in fixed}
    return [(written, []), (Binding(passed, outside | fixed, siblings), list(causes.values()))]


def _shortened(port: Port, params: Sequence[str], policy: Policy) -> dict[str, str]:
    """The function's short name for each argument that has one. A doubtful match is no match."""
    named = match_roles(params, port.params)
    free = [theirs for theirs in port.params if policy.short_names and theirs not in named.values()]
    pairs = [
        (k, theirs) for k in params if k not in named for theirs in free if shortens(theirs, k)
    ]
    times = Counter(name for pair in pairs for name in pair)
    return {name: theirs for name, theirs in pairs if times[name] == times[theirs] == 1}


def _sizes_left_out(
    port: Port, params: Sequence[str], policy: Policy, outside: Iterable[str]
) -> list[str]:
    """As many of the spare sizes as the function lacks parameters for, if that is enough.
    It needs none for what it reads from `outside`."""
    if not port.definition or port.definition.args.vararg:
        return []
    named = match_roles(params, port.params) | _shortened(port, params, policy)
    elsewhere = match_roles((name for name in params if name not in named), outside)
    params = [name for name in params if name not in elsewhere]
    unnamed = [name for name in policy.spare_sizes if name in params and name not in named]
    flags = [name for name, default in _defaults(port).items() if isinstance(default, bool)]
    takers = [name for name in port.params if name not in flags or name in named.values()]
    lacking = len(params) - len(takers) - len(port.definition.args.kwonlyargs)
    return unnamed[:lacking] if 0 < lacking <= len(unnamed) else []


def flags_of(port: Port, params: Sequence[str], binding: Binding) -> Iterator[dict[str, bool]]:
    """Each setting of a parameter that gets no argument, and may ask for other outputs."""
    keyword_only = [arg.arg for arg in port.definition.args.kwonlyargs] if port.definition else []
    theirs, defaults = [*port.params, *keyword_only], _defaults(port)
    taken = binding.parameters or match_parameters(params, theirs, port.params).values()
    for name in (name for name in theirs if name not in taken):
        if name not in defaults:
            yield from ({name: True}, {name: False})
        elif defaults[name] in (None, False, True):
            yield {name: not defaults[name]}


def _defaults(port: Port) -> dict[str, object]:
    """By parameter: the constant, or else the tree."""
    if not port.definition:
        return {}
    args = port.definition.args
    pairs = [
        *zip(reversed(args.args), reversed(args.defaults), strict=False),
        *zip(args.kwonlyargs, args.kw_defaults, strict=True),
    ]
    return {arg.arg: d.value if isinstance(d, ast.Constant) else d for arg, d in pairs if d}


def _by_role(params: Iterable[str], theirs: Iterable[str]) -> dict[str, Supply]:
    return {name: Supply(param) for param, name in match_roles(params, theirs).items()}


def _parameters(port: Port, params: Sequence[str]) -> tuple[dict[str, Supply], list[str]]:
    """What each of the function's parameters gets, and the arguments that none of them takes."""
    fillable = port.required if len(port.params) < len(params) or port.method else port.params
    passed = {}
    is_unmatched = _SAMPLE_COUNT in port.params - _by_role(params, port.params).keys()
    if params and is_unmatched and not port.takes(len(params)):
        passed[_SAMPLE_COUNT] = Supply(params[0], "shape", 0)
    matched = match_parameters(params, port.params, (p for p in fillable if p not in passed))
    passed |= {theirs: Supply(name) for name, theirs in matched.items()}
    return passed, [name for name in params if name not in matched]


def _of_method(
    port: Port, params: Sequence[str], passed: dict[str, Supply], left: Sequence[str]
) -> Binding:
    owner = port.statement and port.statement.tree
    assert port.method and isinstance(owner, ast.ClassDef)
    if len(port.params) == len(port.method.args.args):
        return Binding(passed)
    constructors = (m for m in owner.body if getattr(m, "name", "") == "__init__")
    wanted = [n.arg for m in constructors for n in ast.walk(m) if isinstance(n, ast.arg)]
    held = _by_role(left, _attributes(port))
    return Binding(passed, constructor=_by_role(params, wanted), attributes=held)


def _attributes(method: Port) -> set[str]:
    owner = method.statement and method.statement.tree
    members = (
        node for node in (ast.walk(owner) if owner else ()) if isinstance(node, ast.Attribute)
    )
    return {node.attr for node in members if ast.unparse(node.value) == "self"}


def _sizes(
    source: Source, params: Sequence[str], read: Collection[str]
) -> Iterator[tuple[str, Supply, Cause]]:
    """A number of rows of something that is no argument is taken to be the first argument's."""
    for name, value, line in _assigned(source) if params else ():
        if name in read and (found := _SIZE.fullmatch(value)):
            axis = found["axis"] or found["index"]
            if found["how"] == "len":
                axis = -1 if found["part"] in (".T", ".columns") else 0
            size = Supply(params[0], "shape" if "shape" in value else "size")
            size = replace(size, axis=None if axis is None else int(axis))
            subject = found["called"] or found["dotted"]
            if (same := match_roles([subject], params).get(subject)) or size.axis == 0:
                size = replace(size, argument=same or params[0], as_float=bool(found["float"]))
                why = (
                    f"{name} is measured once, outside the function, which is therefore right "
                    "only for data of that size"
                )
                yield name, size, Cause("fixed-size", why, str(source.path), line)


def _assigned(source: Source) -> Iterator[tuple[str, str, int]]:
    for statement in dict.fromkeys(statement for _, statement in source.assignments):
        match statement:
            case ast.Assign([ast.Name(name)], value):
                yield name, ast.unparse(value), statement.lineno
            case ast.Assign([ast.Tuple(items)], value):
                for k, item in enumerate(items):
                    yield ast.unparse(item), f"{ast.unparse(value)}[{k}]", statement.lineno
