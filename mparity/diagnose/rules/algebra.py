"""Mistakes in linear algebra."""

import ast
import re

from mparity.diagnose.rules.site import Rewrites, Site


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
    elif isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.MatMult | ast.Mult):
        for side in (site.node.left, site.node.right):
            if not isinstance(side, ast.Constant):
                yield site.replacing(side, f"np.conj({site.text_of(side)})")


def matrix_product(site: Site) -> Rewrites:
    match site.node:
        case ast.BinOp(ast.Constant(1), ast.Div(), matrix) | ast.BinOp(
            matrix, ast.Pow(), ast.UnaryOp()
        ):
            yield f"np.linalg.inv({site.text_of(matrix)})"
        case ast.AugAssign(ast.Name(name), ast.Mult(), value):
            yield f"{name} = {name} @ {site.atom(value)}"
        case ast.Call(ast.Attribute(_, "exp" | "sqrt" as name), [matrix]) if isinstance(
            matrix, ast.Name | ast.BinOp
        ):
            yield f"scipy.linalg.{name}m({site.text_of(matrix)})"
        case ast.BinOp(left, ast.Pow(), right):
            yield f"np.linalg.matrix_power({site.text_of(left)}, {site.text_of(right)})"
        case ast.BinOp(left, ast.Mult() | ast.MatMult() as operator, right):
            if not isinstance(left, ast.Constant) and not isinstance(right, ast.Constant):
                yield site.with_operator(site.node, "@" if isinstance(operator, ast.Mult) else "*")
                yield f"np.outer({site.text_of(left)}, {site.text_of(right)})"
                yield re.sub(r"(?<!\*)\*(?!\*)", "@", site.text)
    call = site.calls("dot", "matmul", "multiply", "matrix_power", "power")
    if call and len(site.operands(call)) == 2:
        first, second = map(site.atom, site.operands(call))
        yield from (f"({first} {operator} {second})" for operator in ("*", "@", "**"))
        yield f"np.linalg.matrix_power({first}, {second})"


def transposed(site: Site) -> Rewrites:
    match site.node:
        case ast.Attribute(value, "T"):
            yield site.atom(value)
        case ast.BinOp(left, ast.MatMult(), right):
            yield f"{site.atom(left)}.T @ {site.atom(right)}"
            yield f"{site.atom(left)} @ {site.atom(right)}.T"
        case ast.Call(ast.Attribute(_, "outer") as called, [left, right]):
            yield f"{site.text_of(called)}({site.text_of(right)}, {site.text_of(left)})"
        case ast.Return(ast.expr() as value):
            for part in value.elts if isinstance(value, ast.Tuple) else [value]:
                yield site.replacing(part, f"{site.atom(part)}.T")
    if call := site.calls("meshgrid"):
        yield from (site.with_keyword(call, "indexing", order) for order in (None, '"ij"'))
    elif call := site.calls("vstack", "column_stack"):
        yield site.renamed(call, "column_stack" if site.calls("vstack") else "vstack")
    elif call := site.calls("cov", "corrcoef"):
        yield site.with_keyword(call, "rowvar", "False")


def less_accurate(site: Site) -> Rewrites:
    """Normal equations, in their usual spellings."""
    if not isinstance(site.node, ast.BinOp | ast.Call) or not re.search(
        r"(inv|solve)\(", site.text
    ):
        return
    written = [n for n in ast.walk(site.node) if isinstance(n, ast.expr)]
    meant = [part for n in written for part in ast.walk(site.meaning(n))]
    names = dict.fromkeys(n.id for n in (*written, *meant) if isinstance(n, ast.Name))
    transposes = (n for n in meant if isinstance(n, ast.Attribute) and n.attr == "T")
    for matrix in dict.fromkeys(site.text_of(n.value) for n in transposes):
        for target in (name for name in names if name not in (matrix, "np")):
            yield f"np.linalg.lstsq({matrix}, {target}, rcond=None)[0]"
