"""The mistakes that ports make, each as a way to rewrite one expression or statement.

A rule yields every rewrite that could mend its mistake at a node. Most are wrong; only running the
cases tells.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mparity.diagnose.rules import algebra, arithmetic, arrays, counting, defaults, formulas
from mparity.diagnose.rules.site import Rewrites, Site


@dataclass(frozen=True)
class Rule:
    """A rule with no `cause` finds edits that mend a port but belong to no named kind."""

    cause: str | None
    explanation: str
    rewrites: Callable[[Site], Rewrites]


# The most specific come first, since the first edit that works names the cause.
RULES = (
    Rule("sample-std", "np.std divides by n; MATLAB's std divides by n-1", formulas.sample_std),
    Rule(
        "percentile-method",
        "NumPy interpolates percentiles between other points than MATLAB does",
        defaults.percentile,
    ),
    Rule("svd-factor", "NumPy's svd returns V'; MATLAB's returns V", defaults.svd_factor),
    Rule(
        "convolution-centre",
        "NumPy's and SciPy's 'same' keep another part of the convolution than MATLAB's",
        defaults.convolution_centre,
    ),
    Rule(
        "window",
        "np.hanning is MATLAB's hann; MATLAB's hanning has no zeros at the ends",
        defaults.window_ends,
    ),
    Rule("window", "one window is symmetric and the other periodic", defaults.window_symmetry),
    Rule(
        "filter-padding",
        "SciPy's filtfilt pads each end with 3 more samples than MATLAB's",
        defaults.filter_padding,
    ),
    Rule(
        "sort-ties",
        "MATLAB's sort keeps equal elements in their order, also when it descends",
        defaults.sort_ties,
    ),
    Rule(
        "eigen-order",
        "MATLAB's eig sorts the eigenvalues of a symmetric matrix; in NumPy only eigh does",
        defaults.symmetric_eigenvalues,
    ),
    Rule(
        "eigen-order",
        "eigh takes the matrix as symmetric and sorts; MATLAB's eig does so only if it is",
        defaults.general_eigenvalues,
    ),
    Rule(
        "pinv-cutoff",
        "MATLAB's pinv drops the singular values below max(size(A)) * eps of the largest",
        defaults.pinv_cutoff,
    ),
    Rule(
        "rounding-ties",
        "Python rounds halves to even; MATLAB rounds them away from zero",
        arithmetic.rounding_ties,
    ),
    Rule(
        "remainder-sign",
        "rem has the sign of the dividend; mod and % that of the divisor",
        arithmetic.remainder_sign,
    ),
    Rule(
        "single-precision",
        "float32 keeps 7 digits; MATLAB computes with 16",
        arithmetic.single_precision,
    ),
    Rule(
        "element-order",
        "NumPy reads an array row by row; MATLAB, column by column",
        arrays.element_order,
    ),
    Rule("conjugate", "MATLAB's ' conjugates; its .' and NumPy's .T do not", algebra.conjugate),
    Rule(
        "integer-truncation",
        "an integer array or // drops the fractions",
        arithmetic.integer_truncation,
    ),
    Rule(
        "saturation",
        "MATLAB's integers round, and stop at their limits; NumPy's truncate, and wrap around",
        defaults.saturation,
    ),
    Rule("aliasing", "two names share one array; in MATLAB, assignment copies", arrays.aliasing),
    Rule(
        "matrix-product",
        "MATLAB's * and ^ work on matrices; NumPy's * and ** on elements",
        algebra.matrix_product,
    ),
    Rule("index-base", "Python counts from 0; MATLAB counts from 1", counting.index_base),
    Rule("broadcast", "a column and a 1-D array broadcast to a matrix", arrays.broadcast),
    Rule("transposed", "a matrix is used the wrong way round", algebra.transposed),
    Rule("constant-factor", "a constant factor is missing or extra", formulas.constant_factor),
    Rule("off-by-one", "a bound is off by one; MATLAB's a:b includes b", counting.range_bound),
    Rule("off-by-one", "the loop runs once too often or too seldom", counting.loop_bound),
    Rule(
        "strict-comparison",
        "equal values fall on the wrong side of a comparison",
        counting.strict_comparison,
    ),
    Rule("off-by-one", "a count or an index is off by one", counting.count),
    Rule("fixed-size", "a size of the example is written into the port", counting.fixed_size),
    Rule("fixed-value", "the example's value stands in place of an input", counting.fixed_value),
    Rule(
        "less-accurate",
        "the normal equations lose twice the digits that X\\y loses",
        algebra.less_accurate,
    ),
    Rule("less-accurate", "a constant is typed in with too few digits", arithmetic.short_constant),
    Rule(None, "another axis", arrays.other_axis),
    Rule(None, "another operator", formulas.other_operator),
)
