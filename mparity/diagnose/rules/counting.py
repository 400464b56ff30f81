"""Mistakes in indices, bounds and sizes."""

import ast
import re

from mparity.diagnose.rules.site import Rewrites, Site, of_the_scope


def index_base(site: Site) -> Rewrites:
    if site.calls(
        "argmin", "argmax", "argsort", "flatnonzero", "searchsorted", "index", "argwhere"
    ):
        yield f"({site.text} + 1)"
    match site.node:
        case ast.Subscript(ast.Call(ast.Attribute(_, "nonzero" | "where")), ast.Constant()):
            yield f"({site.text} + 1)"
        case ast.Subscript(value, ast.Slice()) if site.at(value).calls("argsort"):
            yield f"({site.text} + 1)"
        case ast.Subscript(_, index):
            for part in index.elts if isinstance(index, ast.Tuple) else [index]:
                if isinstance(part, ast.Name | ast.Call | ast.Subscript):
                    yield site.replacing(part, f"{site.text_of(part)} - 1")
                elif isinstance(part, ast.Constant) and isinstance(part.value, int):
                    yield site.replacing(part, str(part.value - 1))
        case ast.Call(ast.Name("enumerate"), [items]):
            yield f"enumerate({site.text_of(items)}, 1)"
        case ast.Return(ast.expr() as value):
            for part in value.elts if isinstance(value, ast.Tuple) else [value]:
                if isinstance(part, ast.Name) and _is_position(site, part):
                    yield site.replacing(part, f"{part.id} + 1")


def _is_position(site: Site, name: ast.Name) -> bool:
    return name.id in _subscripts(site) or "arg" in site.text_of(site.meaning(name))


@of_the_scope
def _subscripts(site: Site) -> set[str]:
    return {site.text_of(n.slice) for n in ast.walk(site.scope) if isinstance(n, ast.Subscript)}


def _neighbours(site: Site, node: ast.expr) -> Rewrites:
    match node:
        case ast.Constant(int(value)):
            yield from (str(value - 1), str(value + 1))
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, ast.Constant(int(value))):
            offset = value if isinstance(operator, ast.Add) else -value
            for new in (offset - 1, offset + 1):
                yield site.text_of(left) + (f" {'+' if new > 0 else '-'} {abs(new)}" if new else "")
        case _:
            yield from (f"{site.text_of(node)} {sign} 1" for sign in "+-")


def range_bound(site: Site) -> Rewrites:
    if call := site.calls("range", "arange"):
        args = list(map(site.text_of, call.args))
        rest = list(map(site.text_of, call.keywords))
        options = [
            [*args[:k], new, *args[k + 1 :]]
            for k, a in enumerate(call.args)
            for new in _neighbours(site, a)
        ]
        if len(args) == 1:
            options += [["1", args[0]], ["1", f"{args[0]} + 1"]]
        elif len(args) == 2:
            options += [[new] for new in _neighbours(site, call.args[1])]
        elif len(args) == 3:
            options += [[args[0], f"{args[1]} + {site.atom(call.args[2])} / 2", args[2]]]
        for option in options:
            shortest = option[1:] if len(option) == 2 and option[0] == "0" else option
            yield f"{site.text_of(call.func)}({', '.join(shortest + rest)})"
    match site.node:
        case ast.Slice(lower, upper, None):
            first, last = (site.text_of(bound) if bound else "" for bound in (lower, upper))
            yield from (f"{new}:{last}" for new in (_neighbours(site, lower) if lower else ["1"]))
            yield from (
                f"{first}:{new}" for new in ([*_neighbours(site, upper), ""] if upper else ["-1"])
            )


def loop_bound(site: Site) -> Rewrites:
    if _ends_a_loop(site):
        yield from _other_strictness(site)


def strict_comparison(site: Site) -> Rewrites:
    if not _ends_a_loop(site):
        yield from _other_strictness(site)


def _ends_a_loop(site: Site) -> bool:
    return isinstance(site.node, ast.Compare) and site.node in _in_tests_of_loops(site)


@of_the_scope
def _in_tests_of_loops(site: Site) -> set[ast.AST]:
    loops = (node for node in ast.walk(site.scope) if isinstance(node, ast.While))
    return {node for loop in loops for node in ast.walk(loop.test)}


def _other_strictness(site: Site) -> Rewrites:
    if not isinstance(site.node, ast.Compare):
        return
    others = {ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">"}
    start = site.span_of(site.node)[0]
    for left, operator in zip(
        (site.node.left, *site.node.comparators), site.node.ops, strict=False
    ):
        if other := others.get(type(operator)):
            end = site.span_of(left)[1] - start
            yield site.text[:end] + re.sub("[<>]=?", other, site.text[end:], count=1)


def count(site: Site) -> Rewrites:
    match site.node:
        case ast.Call(_, args) if site.calls("linspace"):
            yield from (site.replacing(a, new) for a in args[::-1] for new in _neighbours(site, a))
        case ast.BinOp(ast.Name() | ast.Call(), ast.Add() | ast.Sub(), ast.Constant(1)):
            yield from _neighbours(site, site.node)
        case ast.BinOp(_, ast.Pow(), ast.Name() as exponent):
            yield from (site.replacing(exponent, f"({new})") for new in _neighbours(site, exponent))


def fixed_size(site: Site) -> Rewrites:
    yield from (source for source in _sources(site) if _is_size(site, source))


def fixed_value(site: Site) -> Rewrites:
    yield from (source for source in _sources(site) if not _is_size(site, source))


def _sources(site: Site) -> tuple[str, ...]:
    """What gives this number in the example."""
    match site.node:
        case ast.Constant(int() | float() as value) if not isinstance(value, bool):
            return next((names for size, names in site.sizes.items() if size == value), ())
    return ()


def _is_size(site: Site, source: str) -> bool:
    """A bare name is a scalar input, which is a size only where it is used as one."""
    return not source.isidentifier() or site.node in _in_sizes(site)


@of_the_scope
def _in_sizes(site: Site) -> set[ast.AST]:
    calls = (site.at(node) for node in ast.walk(site.scope) if isinstance(node, ast.Call))
    sized = (call.calls("range", "zeros", "ones", "empty", "eye", "reshape") for call in calls)
    args = (arg for call in sized if call for arg in call.args)
    return {node for arg in args for node in ast.walk(arg)}
