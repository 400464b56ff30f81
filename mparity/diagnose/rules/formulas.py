"""Mistakes in a formula."""

import ast
import re

from mparity.diagnose.rules.site import Rewrites, Site, binds_as_tightly, of_the_scope
from mparity.diagnose.sizes import scaling_by


def sample_std(site: Site) -> Rewrites:
    if call := site.calls("std", "var", "nanstd", "nanvar", "zscore", "cov"):
        yield site.with_keyword(call, "ddof", "1")
        yield site.with_keyword(call, "ddof", "0")
    elif site.calls("pstdev", "pvariance"):
        yield site.text.replace("pstdev", "stdev").replace("pvariance", "variance")
    elif not isinstance(site.node, ast.BinOp | ast.Call) or not _takes_deviations(site):
        return
    elif isinstance(site.node, ast.BinOp) and isinstance(site.node.op, ast.Div):
        yield f"{site.atom(site.node.left)} / ({site.text_of(site.node.right)} - 1)"
    elif (call := site.calls("mean")) and site.operands(call):
        count = f"len({site.text_of(site.operands(call)[0])})"
        yield f"({site.renamed(call, 'sum')} / ({count} - 1))"


@of_the_scope
def _takes_deviations(site: Site) -> bool:
    """Differences from a mean: any other wrong divisor is not this mistake."""
    differences = (
        n for n in ast.walk(site.scope) if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Sub)
    )
    centres = (site.text_of(site.meaning(difference.right)) for difference in differences)
    is_centred = any(re.search(r"mean|average|sum\(.*/|^mu$", centre) for centre in centres)
    return is_centred and bool(re.search(r"\*|@|square|dot", site.text_of(site.scope)))


def constant_factor(site: Site) -> Rewrites:
    factor = site.factor
    match site.node:
        case ast.BinOp(ast.Constant(), ast.Mult(), kept) | ast.BinOp(
            kept, ast.Mult() | ast.Div(), ast.Constant()
        ):
            yield (
                site.text_of(kept)
                if isinstance(kept, ast.BinOp) and binds_as_tightly(kept)
                else site.atom(kept)
            )
        case ast.BinOp(left, ast.Div(), right):
            operator, number = scaling_by(factor or 0.5) or ("/", "2")
            yield (
                f"{site.atom(left)} / ({number} * {site.atom(right)})"
                if operator == "/"
                else f"{number} * {site.atom(left)} / {site.atom(right)}"
            )
        case ast.BinOp(_, ast.Mult(), _) if not factor:
            yield from (f"{times} * {site.text}" for times in ("0.5", "2"))
            yield from (f"{site.text} / {count}" for count in site.counts)
        case ast.Return(value) | ast.Assign(_, value) if (
            factor and value and not isinstance(value, ast.Tuple)
        ):
            scaling = " ".join(scaling_by(factor) or ())
            yield site.replacing(
                value, f"-{site.atom(value)}" if factor == -1 else f"{site.atom(value)} {scaling}"
            )
        case ast.Return(value) | ast.Assign(_, value) if (
            site.size_factor and value and not isinstance(value, ast.Tuple)
        ):
            for scaling in map(site.size_factor.mending, site.counts):
                yield site.replacing(value, f"{site.atom(value)} {scaling}")
    if call := site.calls("sum", "mean"):
        yield site.renamed(call, "mean" if site.calls("sum") else "sum")


def other_operator(site: Site) -> Rewrites:
    if isinstance(site.node, ast.BinOp):
        other = {ast.Add: "-", ast.Sub: "+", ast.Mult: "/", ast.Div: "*"}.get(type(site.node.op))
        if other:
            yield site.with_operator(site.node, other)
