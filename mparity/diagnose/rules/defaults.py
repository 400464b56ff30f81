"""Functions of NumPy and SciPy whose defaults are not those of their namesakes in MATLAB."""

import ast
import re
from functools import lru_cache

import numpy as np

from mparity.diagnose.rules.site import Rewrites, Site

_WINDOWS = ("hann", "hamming", "blackman", "bartlett", "kaiser")


def percentile(site: Site) -> Rewrites:
    if call := site.calls("percentile", "quantile", "nanpercentile", "nanquantile"):
        yield site.with_keyword(call, "method", '"hazen"')
    elif (call := site.calls("iqr")) and call.args:
        args = [site.text_of(call.args[0]), "[75, 25]", *map(site.text_of, call.keywords)]
        yield f'np.subtract(*np.percentile({", ".join(args)}, method="hazen"))'


def svd_factor(site: Site) -> Rewrites:
    match site.node:
        case ast.Assign([ast.Tuple([_, _, ast.Name(name)])], value) if name != "_":
            if site.at(value).calls("svd"):
                yield f"{site.text}; {name} = {name}.conj().T"
        case ast.Subscript(value, index) if site.at(value).calls("svd"):
            if site.text_of(index) in ("2", "-1"):
                yield f"{site.text}.conj().T"


def convolution_centre(site: Site) -> Rewrites:
    call = site.calls("convolve", "fftconvolve", "convolve2d")
    if not call or len(call.args) < 2 or "same" not in site.text:
        return
    called, (signal, kernel) = site.text_of(call.func), call.args[:2]
    if site.calls("convolve2d"):
        turned = ", ".join(f"np.flip({site.text_of(part)})" for part in (signal, kernel))
        yield f'np.flip({called}({turned}, "same"))'
    else:
        x, h = site.text_of(signal), site.text_of(kernel)
        yield f"{called}({x}, {h})[len({h}) // 2 :][: len({x})]"


def window_ends(site: Site) -> Rewrites:
    if (call := site.calls("hanning", "hann")) and call.args:
        yield f"{site.text_of(call.func)}({site.text_of(call.args[0])} + 2)[1:-1]"
    match site.node:
        case ast.Subscript(ast.Call(called, [ast.BinOp(size, ast.Add(), ast.Constant(2))]) as call):
            if site.at(call).calls("hanning", "hann"):
                yield f"{site.text_of(called)}({site.text_of(size)})"


def window_symmetry(site: Site) -> Rewrites:
    if call := site.calls("get_window"):
        yield site.with_keyword(call, "fftbins", None if "fftbins" in site.text else "False")
    elif (call := site.calls("hanning", *_WINDOWS)) and call.args:
        size = call.args[0]
        yield (
            site.with_keyword(call, "sym", None)
            if "sym" in (keyword.arg for keyword in call.keywords)
            else site.replacing(size, f"{site.text_of(size)} + 1") + "[:-1]"
        )


def filter_padding(site: Site) -> Rewrites:
    if (call := site.calls("filtfilt")) and len(call.args) > 1:
        b, a = map(site.text_of, call.args[:2])
        yield site.with_keyword(call, "padlen", f"3 * (max(np.size({b}), np.size({a})) - 1)")


def sort_ties(site: Site) -> Rewrites:
    if call := site.calls("argsort"):
        yield site.with_keyword(call, "kind", '"stable"')
    if not (forward := _reversed_part(site)):
        return
    ascending = site.at(site.meaning(forward))
    if call := ascending.calls("sorted"):
        yield ascending.with_keyword(call, "reverse", "True")
    elif (call := ascending.calls("argsort")) and site.operands(call):
        keys, *rest = site.operands(call)
        axis = [*rest[:1], *(keyword for keyword in call.keywords if keyword.arg == "axis")]
        args = ", ".join([f"-{site.atom(keys)}", *map(site.text_of, axis)])
        yield f'np.argsort({args}, kind="stable")'


def _reversed_part(site: Site) -> ast.expr | None:
    if isinstance(site.node, ast.Subscript) and "::-1" in site.text_of(site.node.slice):
        return site.node.value
    call = site.calls("flip", "flipud", "fliplr")
    return call.args[0] if call and call.args else None


def symmetric_eigenvalues(site: Site) -> Rewrites:
    if call := site.calls("eig", "eigvals"):
        yield site.renamed(call, "eigh" if site.calls("eig") else "eigvalsh")


def general_eigenvalues(site: Site) -> Rewrites:
    if call := site.calls("eigh", "eigvalsh"):
        yield site.renamed(call, "eig" if site.calls("eigh") else "eigvals")


def pinv_cutoff(site: Site) -> Rewrites:
    if (call := site.calls("pinv")) and call.args:
        matrix = site.text_of(call.args[0])
        yield f"np.linalg.pinv({matrix}, rcond=max(np.shape({matrix})) * np.finfo(float).eps)"


@lru_cache(maxsize=8)
def _narrow_types(source: str) -> list[str]:
    return re.findall(r"u?int(?:8|16)", source)


def saturation(site: Site) -> Rewrites:
    """Only where the original has integers, or the port has narrow ones."""
    if not isinstance(site.node, ast.Call | ast.BinOp | ast.AugAssign):
        return
    for name in dict.fromkeys((*site.integer_types, *_narrow_types(site.source))):
        match site.node:
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() as operator, right):
                yield _saturated_result(site, left, operator, right, name)
            case ast.AugAssign(left, ast.Add() | ast.Sub() | ast.Mult() as operator, right):
                result = _saturated_result(site, left, operator, right, name)
                yield f"{site.text_of(left)} = {result}"
            case ast.Call() as call if site.calls("astype", "array", "asarray", name):
                words = (call.func, *call.args[-1:], *call.keywords)
                is_cast = any(re.search(rf"\b{name}\W?$", site.text_of(word)) for word in words)
                if is_cast and site.operands(call):
                    yield _saturated(_rounded(site.atom(site.operands(call)[0]), name), name)


def _saturated_result(
    site: Site, left: ast.expr, operator: ast.operator, right: ast.expr, name: str
) -> str:
    sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}[type(operator)]
    exact = f"np.float64({site.text_of(left)}) {sign} {site.atom(right)}"
    return _saturated(exact if sign in "+-" else _rounded(exact, name), name)


def _rounded(value: str, name: str) -> str:
    """The cast that follows drops the fraction."""
    return f"{value} + " + ("0.5" if name.startswith("u") else f"np.copysign(0.5, {value})")


def _saturated(value: str, name: str) -> str:
    limits = np.iinfo(name)
    return f"np.clip({value}, {limits.min}, {limits.max}).astype(np.{name})"
