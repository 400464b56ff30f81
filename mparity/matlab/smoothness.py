"""Whether code is known to have no step, such as `round` at a half or a comparison at a tie."""

from collections.abc import Collection

from mparity.matlab import nodes as n
from mparity.matlab.names import free_names, root_name

_COUNTING = frozenset({"size", "numel", "length", "ndims", "nargin", "nargout", "isempty"})
# Their values are continuous, and the indices that they also return are not.
_ORDERING = frozenset({"max", "min", "sort"})
# Listed is what is safe, so a function that is not known counts as a step. Factorisations are
# absent, since their signs and pivots flip.
_CONTINUOUS = frozenset(
    {"pi", "e", "eps", "i", "j", "realmin", "realmax", "zeros", "ones", "eye", "rand", "randn"}
    | {"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "sech", "sinc"}
    | {"exp", "expm1", "log", "log1p", "log10", "sqrt", "abs", "hypot", "erf", "erfc", "gamma"}
    | {"real", "imag", "conj", "double", "single", "factorial", "linspace", "logspace"}
    | {"sum", "prod", "cumsum", "cumprod", "diff", "mean", "median", "std", "var", "trapz"}
    | {"dot", "cross", "kron", "norm", "trace", "det", "cond", "inv", "pinv", "chol", "expm"}
    | {"diag", "triu", "tril", "hilb", "vander", "toeplitz", "magic", "meshgrid", "ndgrid"}
    | {"reshape", "repmat", "flipud", "fliplr", "polyval", "polyfit", "polyder", "poly", "conv"}
    | {"fzero", "fft", "ifft", "filter", "rng", "clear", "clc", "format", "warning", "error"}
    | {"disp", "fprintf", "printf", "sprintf", "num2str"}
)
# They draw, but also count what falls into each bin.
_BINNING = frozenset({"hist", "histogram", "rose"})
_DECIDING = frozenset({"<", "<=", ">", ">=", "==", "~=", "&", "|", "&&", "||", "~"})


def is_smooth(file: n.File, harmless: Collection[str]) -> bool:
    """`harmless` are further names that it may use."""
    unknown = free_names(file).keys() - _CONTINUOUS - _COUNTING - _ORDERING
    return unknown <= {*harmless} - _BINNING and not any(map(_may_step, n.walk(*file.body)))


def _may_step(node: n.Node) -> bool:
    match node:
        case n.Binary(op=op) | n.Unary(op=op) if op in _DECIDING:
            return not _is_count(node)
        case n.Clause(test=test) | n.While(test=test) | n.DoUntil(test=test):
            return not _is_count(test)
        case n.Assign(targets=targets, value=value):
            return len(targets) > 1 and root_name(value) in _ORDERING
        case n.Range():
            return not _has_firm_length(node)
    return isinstance(node, n.Unparsed | n.Switch | n.Try)


def _is_count(value: n.Node) -> bool:
    """Whether it is made of sizes and literals, which no nudge moves."""
    if isinstance(value, n.Binary | n.Unary | n.Paren):
        return all(map(_is_count, n.children(value)))
    if isinstance(value, n.Name | n.Apply):
        return root_name(value) in _COUNTING
    return isinstance(value, n.Number | n.End)


def _has_firm_length(span: n.Range) -> bool:
    """`0:h:1` and `1:T/h` lose their last element to a nudge. `1:n` does not."""
    if all(map(_is_count, n.children(span))):
        return True
    has_fraction = any(
        (isinstance(part, n.Number) and not part.value.is_integer())
        or (isinstance(part, n.Binary) and part.op not in ("+", "-"))
        or (isinstance(part, n.Apply) and not _is_count(part))
        for part in n.walk(span)
    )
    return not has_fraction and all(map(_is_count, filter(None, (span.first, span.step))))
