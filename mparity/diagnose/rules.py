"""The mistakes that ports make, each as a way to rewrite one expression or statement.

A rule yields every rewrite that could mend its mistake at a node. Most are wrong; only running the
cases tells.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

Rewrites = Iterator[str]


@dataclass(frozen=True)
class Site:
    """`factor` is by how much the output is known to be off; `sizes` say where a size comes from."""

    node: ast.expr | ast.stmt
    text_of: Callable[[ast.AST], str]
    factor: float | None = None
    sizes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.text_of(self.node)

    def atom(self, node: ast.AST) -> str:
        """The node's text, safe beside any operator."""
        is_atom = isinstance(
            node, ast.Name | ast.Call | ast.Attribute | ast.Subscript | ast.Constant
        )
        return self.text_of(node) if is_atom else f"({self.text_of(node)})"

    def calls(self, *names: str) -> ast.Call | None:
        match self.node:
            case ast.Call(ast.Attribute(_, name) | ast.Name(name)) if name in names:
                return self.node
        return None

    def operands(self, call: ast.Call) -> list[ast.expr]:
        """The arguments, counting the `x` of `x.f()` as the first, unless it is a module."""
        if isinstance(call.func, ast.Attribute) and self.text_of(call.func.value) not in _MODULES:
            return [call.func.value, *call.args]
        return list(call.args)

    def with_keyword(self, call: ast.Call, name: str, value: str | None) -> str:
        kept = [self.text_of(a) for a in (*call.args, *(k for k in call.keywords if k.arg != name))]
        return f"{self.text_of(call.func)}({', '.join(kept + [f'{name}={value}'] * bool(value))})"

    def renamed(self, call: ast.Call, name: str) -> str:
        called = self.text_of(call.func)
        return called[: called.rfind(".") + 1] + name + self.text[len(called) :]

    def replacing(self, part: ast.AST, new: str) -> str:
        head, _, tail = self.text.rpartition(self.text_of(part))
        return head + new + tail

    def with_operator(self, node: ast.BinOp, operator: str) -> str:
        left, right = (
            self.text_of(side) if side is node.left and _binds_as_tightly(side) else self.atom(side)
            for side in (node.left, node.right)
        )
        return f"{left} {operator} {right}"


_MODULES = ("np", "numpy", "math", "np.linalg", "linalg", "scipy.linalg", "statistics", "stats")


def _binds_as_tightly(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add | ast.Sub)


def sample_std(site: Site) -> Rewrites:
    if call := site.calls("std", "var", "nanstd", "nanvar", "zscore", "cov"):
        yield site.with_keyword(call, "ddof", "1")
        yield site.with_keyword(call, "ddof", "0")
    elif call := site.calls("pstdev", "pvariance"):
        yield site.text.replace("pstdev", "stdev").replace("pvariance", "variance")
    elif isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.Div):
        if "sum" in site.text and "**" in site.text:
            yield site.replacing(site.node.right, f"({site.text_of(site.node.right)} - 1)")


def element_order(site: Site) -> Rewrites:
    if call := site.calls("ravel", "flatten", "reshape"):
        yield site.with_keyword(call, "order", '"F"')
        yield site.with_keyword(call, "order", None)
    elif (call := site.calls("flatnonzero")) and call.args:
        yield f'np.flatnonzero(np.ravel({site.text_of(call.args[0])}, order="F"))'
    elif isinstance(site.node, ast.Subscript) and isinstance(site.node.slice, ast.Compare):
        yield f"{site.atom(site.node.value)}.T[{site.atom(site.node.slice)}.T]"


def conjugate(site: Site) -> Rewrites:
    if isinstance(site.node, ast.Attribute) and site.node.attr == "T":
        yield f"{site.atom(site.node.value)}.conj().T"
    elif site.calls("transpose"):
        yield f"{site.text}.conj()"
    elif (call := site.calls("conj", "conjugate")) and site.operands(call):
        yield site.atom(site.operands(call)[0])
    elif (call := site.calls("dot", "inner", "vdot", "outer")) and len(site.operands(call)) == 2:
        left, right = map(site.text_of, site.operands(call))
        is_outer = site.calls("outer")
        yield f"np.outer({left}, np.conj({right}))" if is_outer else f"np.vdot({left}, {right})"
        yield f"np.dot({left}, {right})"
    elif isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.MatMult):
        yield f"{site.atom(site.node.left)}.conj() @ {site.atom(site.node.right)}"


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


def single_precision(site: Site) -> Rewrites:
    match site.node:
        case ast.Attribute(_, "float32" | "single" | "float16" | "half"):
            yield "np.float64"
        case ast.Attribute(_, "complex64") | ast.Constant("complex64"):
            yield "np.complex128"
        case ast.Constant("float32" | "f" | "f4" | "single" | "float16"):
            yield "float"


def integer_truncation(site: Site) -> Rewrites:
    makers = ("array", "asarray", "zeros", "empty", "ones", "full", "arange", "fromiter")
    makers += ("zeros_like", "empty_like", "ones_like", "full_like")  # type: ignore[assignment]
    if isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.FloorDiv):
        yield site.with_operator(site.node, "/")
    elif isinstance(site.node, ast.AugAssign) and isinstance(site.node.op, ast.FloorDiv):
        yield site.text.replace("//=", "/=", 1)
    elif call := site.calls(*makers):
        yield site.with_keyword(call, "dtype", "float")
    elif (call := site.calls("int", "astype", "copy", "int64", "int32")) and site.operands(call):
        value = site.atom(site.operands(call)[0])
        yield f"{value}.astype(float)" if site.calls("copy") else value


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


def matrix_product(site: Site) -> Rewrites:
    match site.node:
        case ast.BinOp(ast.Constant(1), ast.Div(), matrix) | ast.BinOp(
            matrix, ast.Pow(), ast.UnaryOp()
        ):
            yield f"np.linalg.inv({site.text_of(matrix)})"
        case ast.BinOp(left, ast.Pow(), right):
            yield f"np.linalg.matrix_power({site.text_of(left)}, {site.text_of(right)})"
        case ast.BinOp(left, ast.Mult() | ast.MatMult() as operator, right):
            if not isinstance(left, ast.Constant) and not isinstance(right, ast.Constant):
                yield site.with_operator(site.node, "@" if isinstance(operator, ast.Mult) else "*")
                yield f"np.outer({site.text_of(left)}, {site.text_of(right)})"
    call = site.calls("dot", "matmul", "multiply", "matrix_power", "power")
    if call and len(site.operands(call)) == 2:
        first, second = map(site.atom, site.operands(call))
        yield from (f"({first} {operator} {second})" for operator in ("*", "@", "**"))
        yield f"np.linalg.matrix_power({first}, {second})"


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
                    yield (
                        site.replacing(side, shaped)
                        if side is right
                        else shaped + site.text[len(side.id) :]
                    )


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
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant(int())):
            yield from _neighbours(site, site.node)
        case ast.BinOp(_, ast.Pow(), ast.Name() as exponent):
            yield from (site.replacing(exponent, f"({new})") for new in _neighbours(site, exponent))


def transposed(site: Site) -> Rewrites:
    match site.node:
        case ast.Attribute(value, "T"):
            yield site.atom(value)
        case ast.BinOp(left, ast.MatMult(), right):
            yield f"{site.atom(left)}.T @ {site.atom(right)}"
            yield f"{site.atom(left)} @ {site.atom(right)}.T"
        case ast.Return(value) if value and not isinstance(value, ast.Tuple):
            yield f"return {site.atom(value)}.T"


def constant_factor(site: Site) -> Rewrites:
    factor = site.factor
    match site.node:
        case ast.BinOp(ast.Constant(), ast.Mult(), kept) | ast.BinOp(
            kept, ast.Mult() | ast.Div(), ast.Constant()
        ):
            yield (
                site.text_of(kept)
                if isinstance(kept, ast.BinOp) and _binds_as_tightly(kept)
                else site.atom(kept)
            )
        case ast.BinOp(left, ast.Div(), right):
            yield f"{site.atom(left)} / ({1 / (factor or 0.5):.12g} * {site.atom(right)})"
        case ast.Return(value) | ast.Assign(_, value) if (
            factor and value and not isinstance(value, ast.Tuple)
        ):
            scaling = f"/ {1 / factor:.12g}" if abs(factor) < 1 else f"* {factor:.12g}"
            yield site.replacing(
                value, f"-{site.atom(value)}" if factor == -1 else f"{site.atom(value)} {scaling}"
            )
    if call := site.calls("sum", "mean"):
        yield site.renamed(call, "mean" if site.calls("sum") else "sum")


def fixed_size(site: Site) -> Rewrites:
    if isinstance(site.node, ast.Constant) and type(site.node.value) is int:
        yield from site.sizes.get(site.node.value, ())


def less_accurate(site: Site) -> Rewrites:
    """Normal equations, in their usual spellings."""
    if isinstance(site.node, ast.BinOp | ast.Call) and (
        "inv(" in site.text or "solve(" in site.text
    ):
        names = dict.fromkeys(n.id for n in ast.walk(site.node) if isinstance(n, ast.Name))
        transposes = (
            n for n in ast.walk(site.node) if isinstance(n, ast.Attribute) and n.attr == "T"
        )
        for matrix in dict.fromkeys(site.text_of(n.value) for n in transposes):
            for target in (name for name in names if name != matrix and name not in _MODULES):
                yield f"np.linalg.lstsq({matrix}, {target})[0]"


def other_axis(site: Site) -> Rewrites:
    reductions = (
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
    )
    if call := site.calls(*reductions, "argmax", "argmin", "norm"):
        yield from (site.with_keyword(call, "axis", axis) for axis in ("0", "1", None))


def other_operator(site: Site) -> Rewrites:
    if isinstance(site.node, ast.BinOp):
        other = {ast.Add: "-", ast.Sub: "+", ast.Mult: "/", ast.Div: "*"}.get(type(site.node.op))
        if other:
            yield site.with_operator(site.node, other)


@dataclass(frozen=True)
class Rule:
    """A rule with no `cause` finds edits that mend a port but belong to no named kind."""

    cause: str | None
    explanation: str
    rewrites: Callable[[Site], Rewrites]


# The most specific come first, since the first edit that works names the cause.
RULES = (
    Rule("sample-std", "np.std divides by n; MATLAB's std divides by n-1", sample_std),
    Rule(
        "rounding-ties",
        "Python rounds halves to even; MATLAB rounds them away from zero",
        rounding_ties,
    ),
    Rule(
        "remainder-sign",
        "rem has the sign of the dividend; mod and % that of the divisor",
        remainder_sign,
    ),
    Rule("single-precision", "float32 keeps 7 digits; MATLAB computes with 16", single_precision),
    Rule(
        "element-order", "NumPy reads an array row by row; MATLAB, column by column", element_order
    ),
    Rule("conjugate", "MATLAB's ' conjugates; its .' and NumPy's .T do not", conjugate),
    Rule("integer-truncation", "an integer array or // drops the fractions", integer_truncation),
    Rule("aliasing", "two names share one array; in MATLAB, assignment copies", aliasing),
    Rule(
        "matrix-product",
        "MATLAB's * and ^ work on matrices; NumPy's * and ** on elements",
        matrix_product,
    ),
    Rule("index-base", "Python counts from 0; MATLAB counts from 1", index_base),
    Rule("broadcast", "a column and a 1-D array broadcast to a matrix", broadcast),
    Rule("transposed", "a matrix is used the wrong way round", transposed),
    Rule("constant-factor", "a constant factor is missing or extra", constant_factor),
    Rule("off-by-one", "a bound is off by one; MATLAB's a:b includes b", off_by_one),
    Rule("fixed-size", "a size of the example is written into the port", fixed_size),
    Rule(
        "less-accurate", "the normal equations lose twice the digits that X\\y loses", less_accurate
    ),
    Rule(None, "another axis", other_axis),
    Rule(None, "another operator", other_operator),
)
