"""Mistakes in indices, bounds and sizes."""

import ast

from mparity.diagnose.rules.site import Rewrites, Site


def index_base(site: Site) -> Rewrites:
    if site.calls(
        "argmin", "argmax", "argsort", "flatnonzero", "searchsorted", "index", "argwhere"
    ):
        yield f"({site.text} + 1)"
    match site.node:
        case ast.Subscript(ast.Call(ast.Attribute(_, "nonzero" | "where")), ast.Constant()):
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
    indices = (n.slice for n in ast.walk(site.scope) if isinstance(n, ast.Subscript))
    return name.id in map(site.text_of, indices) or "arg" in site.text_of(site.meaning(name))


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


def off_by_one(site: Site) -> Rewrites:
    if call := site.calls("range", "arange", "linspace"):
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
        case ast.Compare(left, [operator], [right]):
            other = {ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">"}.get(type(operator))
            if other:
                yield f"{site.text_of(left)} {other} {site.text_of(right)}"
        case ast.BinOp(ast.Name() | ast.Call(), ast.Add() | ast.Sub(), ast.Constant(1)):
            yield from _neighbours(site, site.node)
        case ast.BinOp(_, ast.Pow(), ast.Name() as exponent):
            yield from (site.replacing(exponent, f"({new})") for new in _neighbours(site, exponent))


def fixed_size(site: Site) -> Rewrites:
    if isinstance(site.node, ast.Constant) and type(site.node.value) in (int, float):
        yield from next(
            (names for size, names in site.sizes.items() if size == site.node.value), ()
        )
