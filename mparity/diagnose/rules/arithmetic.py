"""Mistakes in how a number is computed or stored."""

import ast
import math

from mparity.diagnose.rules.site import Rewrites, Site

_ARRAY_MAKERS = (
    "array",
    "asarray",
    "zeros",
    "empty",
    "ones",
    "full",
    "arange",
    "fromiter",
    "zeros_like",
    "empty_like",
    "ones_like",
    "full_like",
)


def rounding_ties(site: Site) -> Rewrites:
    if (call := site.calls("round", "round_", "around", "rint")) and site.operands(call):
        value, *digits = (*site.operands(call), *(keyword.value for keyword in call.keywords))
        scale = f"10.0 ** {site.atom(digits[0])}" if digits else ""
        x = f"{site.atom(value)} * {scale}" if scale else site.text_of(value)
        away = f"np.trunc({x} + np.copysign(0.5, {site.text_of(value)}))"
        yield (
            f"({away} / {scale})"
            if scale
            else f"int({away})"
            if site.text.startswith("round")
            else away
        )
        yield away
    elif (call := site.calls("floor", "int")) and call.args:
        match call.args[0]:
            case ast.BinOp(value, ast.Add(), ast.Constant(0.5)):
                x = site.text_of(value)
                yield f"np.trunc({x} + np.copysign(0.5, {x}))"


def remainder_sign(site: Site) -> Rewrites:
    if isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.Mod | ast.FloorDiv):
        left, right = site.node.left, site.node.right
        is_remainder = isinstance(site.node.op, ast.Mod)
        yield (
            f"np.fmod({site.text_of(left)}, {site.text_of(right)})"
            if is_remainder
            else f"np.trunc({site.atom(left)} / {site.atom(right)})"
        )
    elif call := site.calls("mod", "remainder", "fmod"):
        args = ", ".join(map(site.text_of, call.args))
        yield from (f"np.{name}({args})" for name in ("fmod", "mod"))
    elif isinstance(site.node, ast.AugAssign) and isinstance(site.node.op, ast.Mod):
        target = site.text_of(site.node.target)
        yield f"{target} = np.fmod({target}, {site.text_of(site.node.value)})"
    elif (call := site.calls("divmod")) and len(call.args) == 2:
        x, y = map(site.atom, call.args)
        yield f"(np.trunc({x} / {y}), np.fmod({x}, {y}))"


def single_precision(site: Site) -> Rewrites:
    match site.node:
        case ast.Attribute(_, "float32" | "single" | "float16" | "half") | ast.Name("float32"):
            yield "np.float64"
        case ast.Attribute(_, "complex64") | ast.Constant("complex64"):
            yield "np.complex128"
        case ast.Constant("float32" | "f" | "f4" | "single" | "float16"):
            yield "float"


def integer_truncation(site: Site) -> Rewrites:
    if isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.FloorDiv):
        yield site.with_operator(site.node, "/")
    elif isinstance(site.node, ast.AugAssign) and isinstance(site.node.op, ast.FloorDiv):
        yield site.text.replace("//=", "/=", 1)
    elif call := site.calls(*_ARRAY_MAKERS):
        yield site.with_keyword(call, "dtype", "float")
    elif (call := site.calls("int", "astype", "copy", "int64", "int32")) and site.operands(call):
        value = site.atom(site.operands(call)[0])
        is_cast = not site.calls("copy") and "float" not in site.text.rpartition("(")[2]
        if is_cast:
            yield value
        elif site.calls("copy"):
            yield f"{value}.astype(float)"


def short_constant(site: Site) -> Rewrites:
    match site.node:
        case ast.Constant(float(value)):
            for name, exact in (("np.pi", math.pi), ("np.e", math.e), ("2 ** 0.5", 2**0.5)):
                if math.isclose(value, exact, rel_tol=1e-3):
                    yield name if name.startswith("np") else f"({name})"
