"""Where Octave means something else than MATLAB. docs/matlab.md is made from this table."""

from typing import NamedTuple


class Difference(NamedTuple):
    """`example` is code that leaves `y`, which in MATLAB has the value `matlab`.

    `shadows` names a function that is replaced in both dialects, for Octave's library too, once a
    course gives it so many arguments. `meaning.py` edits the code for every other difference.
    """

    subject: str
    rule: str
    example: str
    matlab: str
    source: str
    shadows: tuple[str, int] | None = None


DIFFERENCES = (
    Difference(
        r"`\`, `mldivide` and `linsolve`",
        "A wide system, or a tall one of deficient rank, gets a basic solution by pivoted QR. "
        "Octave gives the one of least norm.",
        r"y = [[2 1] \ 1, [1 2; 2 4; 3 6] \ [2; 4; 6]]",
        "[0.5 0; 0 1]",
        "MathWorks' pages on `mldivide` and `lsqminnorm`",
    ),
    Difference(
        "`<`, `<=`, `>` and `>=`",
        "Complex numbers are ordered by their real parts. Octave orders them by size.",
        "y = [-3+4i, 1i] < 0.5",
        "[1 1]",
        "MathWorks' page on `lt`",
    ),
    Difference(
        "A range that is compared",
        "Its second half is counted back from its end. Octave counts all of it from the start.",
        "t = 0:0.1:1; y = sum(t <= 0.7)",
        "8",
        "MathWorks' `colonop`, at second hand",
    ),
    Difference(
        "`interp1` past the ends",
        "`'spline'` and `'pchip'` extrapolate. Octave gives NaN.",
        "y = interp1(1:4, [1 8 27 64], 5, 'spline')",
        "125",
        "MathWorks' page on `interp1`",
    ),
    Difference(
        "`interp1` with `'cubic'`",
        "Cubic convolution, or a spline if the points are uneven. Octave uses `'pchip'`.",
        "y = interp1(1:4, [1 8 27 64], [1.5 2.25 5], 'cubic')",
        "[3 11.484375 NaN]",
        "MathWorks' page on `interp1`, since R2020b",
    ),
    Difference(
        "`hanning`",
        "The window has no zeros at its ends. Octave's is MATLAB's `hann`.",
        "y = hanning(3)",
        "[0.5; 1; 0.5]",
        "MATLAB's `help hanning`",
    ),
    Difference(
        "Several dimensions",
        "`sum`, `prod`, `mean`, `median`, `mode`, `max`, `min`, `std`, `var`, `any` and `all` take "
        "`'all'` or a vector of dimensions. Octave refuses some, and misreads others.",
        "A = [1 2; 3 4]; y = [sum(A, 'all'), max(A, [], [1 2]), var(A, 1, [1 2])]",
        "[10 4 1.25]",
        "MathWorks' page on each",
    ),
    Difference(
        "`'omitnan'` and `'includenan'`",
        "Those that take them in MATLAB take them here, as do `cumsum` and `cumprod`.",
        "x = [1 NaN 3]; y = [cumsum(x, 'omitnan'), mean(x, 'omitnan'), max(x, [], 'includenan')]",
        "[1 1 4 2 NaN]",
        "MathWorks' page on each",
    ),
    Difference(
        "`skewness` and `kurtosis`",
        "They skip NaN. Octave gives NaN.",
        "y = [skewness([1 NaN 2 3]), kurtosis([1 NaN 2 3])]",
        "[0 1.5]",
        "MathWorks' page on each",
    ),
    Difference(
        "`ismember`",
        "The second output is the first place of a value. Octave gives the last.",
        "[~, y] = ismember([3 5 1], [3 1 3])",
        "[1 0 2]",
        "MathWorks' page on `ismember`",
    ),
    Difference(
        "`unique`",
        "The places are the first of each value, in columns. Older Octaves give the last, in rows.",
        "[~, y] = unique([3 1 3])",
        "[2; 1]",
        "MathWorks' page on `unique`",
    ),
    Difference(
        "`cov` of two arrays",
        "It is a 2-by-2 matrix. Older Octaves give one number.",
        "y = cov([1 2 3], [2 4 6])",
        "[1 2; 2 4]",
        "MathWorks' page on `cov`",
    ),
    Difference(
        "`quantile`",
        "A whole number above 1 asks for so many evenly spaced quantiles.",
        "y = quantile([1 2 3 4], 3)",
        "[1.5 2.5 3.5]",
        "MathWorks' page on `quantile`",
    ),
    Difference(
        "`idivide`",
        "It rounds towards zero unless told otherwise. Octave may round down.",
        "y = idivide(int32([-7 7]), int32(2))",
        "[-3 3]",
        "MathWorks' page on `idivide`",
    ),
    Difference(
        "`fzero` from one point",
        "An interval about the point grows until the sign changes. Octave tries other points, and "
        "may find another root.",
        "y = fzero(@sin, 2)",
        "pi",
        "The search that MathWorks' page on `fzero` displays",
    ),
    Difference(
        "`round` to digits",
        "It takes a count of decimals or of significant digits.",
        "y = round(2.345, 1)",
        "2.3",
        "MathWorks' page on `round`",
        shadows=("round", 2),
    ),
    Difference(
        "`polyfit` through too few points",
        "It warns that the polynomial is not unique, so the case counts as singular.",
        "polyfit([1 2], [3 5], 2); y = ~isempty(strfind(lastwarn, 'not unique'))",
        "1",
        "MathWorks' page on `polyfit`",
        shadows=("polyfit", 3),
    ),
    Difference(
        "`verLessThan`",
        "It answers as a current MATLAB does.",
        "y = verLessThan('matlab', '8.4')",
        "0",
        "MathWorks' page on `verLessThan`",
        shadows=("verLessThan", 0),
    ),
)
SHADOWED = dict(entry.shadows for entry in DIFFERENCES if entry.shadows)


def manual_table() -> str:
    rows = [
        ("What", "In MATLAB, and so here", "Example", "`y`", "Source"),
        ("---",) * 5,
        *((d.subject, d.rule, f"`{d.example}`", f"`{d.matlab}`", d.source) for d in DIFFERENCES),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


if __name__ == "__main__":
    print(manual_table(), end="")
