"""Mistakes in how arrays are laid out, shaped and shared."""

import ast

from mparity.diagnose.rules.site import Rewrites, Site

_ALONG_AN_AXIS = (
    "sum",
    "mean",
    "std",
    "var",
    "max",
    "min",
    "prod",
    "cumsum",
    "sort",
    "diff",
    "median",
    "argmax",
    "argmin",
    "norm",
)


def element_order(site: Site) -> Rewrites:
    if call := site.calls("ravel", "flatten", "reshape"):
        yield site.with_keyword(call, "order", '"F"')
        yield site.with_keyword(call, "order", None)
    elif (call := site.calls("flatnonzero")) and call.args:
        yield f'np.flatnonzero(np.ravel({site.text_of(call.args[0])}, order="F"))'
    elif isinstance(site.node, ast.Subscript) and isinstance(
        site.meaning(site.node.slice), ast.Compare
    ):
        yield f"{site.atom(site.node.value)}.T[{site.atom(site.node.slice)}.T]"
    elif isinstance(site.node, ast.Attribute) and site.node.attr == "flat":
        yield f"{site.atom(site.node.value)}.T.flat"
    elif call := site.calls("unravel_index", "ravel_multi_index"):
        yield site.with_keyword(call, "order", '"F"')
    elif (call := site.calls("nonzero", "where")) and len(site.operands(call)) == 1:
        yield f"np.nonzero({site.atom(site.operands(call)[0])}.T)[::-1]"


def aliasing(site: Site) -> Rewrites:
    match site.node:
        case ast.Assign([_], ast.Name() | ast.Subscript() | ast.Attribute() as value):
            yield site.replacing(value, f"{site.text_of(value)}.copy()")
            yield site.replacing(value, f"np.copy({site.text_of(value)})")
        case ast.Assign([_], ast.Tuple([ast.Subscript(), *_] as values)):
            copies = ", ".join(f"np.copy({site.text_of(value)})" for value in values)
            yield site.replacing(site.node.value, copies)
        case ast.Assign([_, _, *_] as targets, value):
            yield "; ".join(f"{site.text_of(t)} = {site.text_of(value)}" for t in targets)
        case ast.AugAssign(ast.Name(name), _, value):
            operator = site.text[len(name) :].split("=")[0].strip()
            yield f"{name} = {name} {operator} {site.atom(value)}"
        case ast.Call(ast.Attribute(_, "append"), [value]):
            yield site.replacing(value, f"np.copy({site.text_of(value)})")
        case ast.BinOp(ast.List([ast.BinOp() | ast.List() | ast.Call() as row]), ast.Mult(), count):
            yield f"[{site.text_of(row)} for _ in range({site.text_of(count)})]"
    if call := site.calls("asarray"):
        yield site.renamed(call, "array")
    elif site.calls("ravel", "reshape", "view"):
        yield f"{site.text}.copy()"


def broadcast(site: Site) -> Rewrites:
    if (
        call := site.calls("reshape", "atleast_2d", "expand_dims", "ravel", "flatten")
    ) and site.operands(call):
        yield site.atom(site.operands(call)[0])
    elif call := site.calls("sum", "mean", "std", "max", "min", "norm"):
        yield site.with_keyword(call, "keepdims", None if "keepdims" in site.text else "True")
    match site.node:
        case ast.Subscript(value, ast.Tuple() as index) if {"None", "np.newaxis"} & set(
            map(site.text_of, index.elts)
        ):
            yield site.atom(value)
            yield f"{site.atom(value)}[{', '.join(map(site.text_of, reversed(index.elts)))}]"
        case ast.BinOp(left, ast.Sub() | ast.Add() | ast.Mult() | ast.Div(), right):
            for side in (s for s in (right, left) if isinstance(s, ast.Name)):
                for shaped in (f"np.ravel({side.id})", f"{side.id}.reshape(-1, 1)"):
                    yield site.replacing(side, shaped)


def other_axis(site: Site) -> Rewrites:
    if call := site.calls(*_ALONG_AN_AXIS):
        yield from (site.with_keyword(call, "axis", axis) for axis in ("0", "1", None))
