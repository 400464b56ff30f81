"""What is known about MATLAB's built-in functions, for every analysis of the text."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# For each function, the arguments from this position on are sizes or counts.
SIZES_FROM = {
    **dict.fromkeys(_names("zeros ones eye rand randn cell nan NaN"), 0),
    **dict.fromkeys(_names("randperm factorial nchoosek hilb magic randi"), 0),
    "reshape": 1,
    "repmat": 1,
    "size": 1,
    "linspace": 2,
    "logspace": 2,
    "polyfit": 2,
}
# The shape of their result is written in their arguments.
SIZED_BY_ARGUMENTS = _names("zeros ones eye rand randn reshape cell nan NaN")
# Their results are whole numbers, whatever they are given.
COUNTING = _names("size numel length ndims rows columns nnz nargin nargout")
# For each function, which of its outputs are positions.
INDEX_OUTPUTS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(_names("max min sort sortrows ismember"), (1,)),
    **dict.fromkeys(_names("unique intersect"), (1, 2)),
    **dict.fromkeys(_names("find ind2sub"), (0, 1)),
    **dict.fromkeys(_names("sub2ind strfind randperm"), (0,)),
}
# Their result holds elements of their first argument.
REARRANGING = _names("reshape repmat sort unique flip fliplr flipud transpose squeeze double")
ROUNDING = _names("round floor ceil fix")
# Their results are steps or text, which rounding changes only at a tie.
DECIDING = ROUNDING | _names("sign sprintf num2str int2str mat2str int32 int64 uint8 uint16")
# They select, rearrange, test or load values, and round nothing.
EXACT = COUNTING | _names(
    """
    zeros ones eye speye cell true false nan NaN inf Inf eps magic randi randperm sub2ind ind2sub
    abs real imag conj max min sort sortrows unique ismember find any all logical double full sparse
    isempty isnan isinf isfinite isequal isfield isreal isscalar isvector exist strcmp strcmpi
    reshape repmat cat horzcat vertcat permute squeeze circshift flip fliplr flipud rot90 diag triu
    tril transpose meshgrid ndgrid toeplitz fftshift ifftshift deal struct num2cell cell2mat
    cellfun arrayfun feval char strcat inline str2func load csvread dlmread fopen tic toc rng
    disp display fprintf printf error warning assert save
    """
)
# Their second output is a position, which rounding decides among equal values.
RANKING = _names("max min sort")
# Their rounding error grows with the number of terms.
SUMMING = _names("sum cumsum mean dot trapz cumtrapz sumsq")
# Their rounding error is that of a change to their first argument, in proportion to its norm.
SOLVING = _names(
    "pinv eig eigs svd svds qr expm logm sqrtm null orth cond lscov roots poly polyfit"
)
# The same, but in proportion to each of its rows and columns.
ELIMINATING = _names("inv det lu chol linsolve mldivide")
# Their results round to exactly 1 or -1 over a whole range of arguments.
SATURATING = _names("exp cos sin cosh tanh erf")
# Each element of their result carries the rounding of the largest.
TRANSFORMING = _names("fft ifft fft2 ifft2 fftn ifftn fftconv fftfilt")
# So does theirs, but they often give whole numbers, which are exact.
MIXING = _names(
    """
    interp1 interp2 interp3 interpn interpft griddata spline pchip makima ppval xcorr xcov hilbert
    dct idct
    """
)
# They stop at a tolerance, or by steps of their own. Each kind converges as far as
# `tolerance.SOLVER_ACCURACY` says.
SOLVERS = {
    **dict.fromkeys(_names("ode45 ode23 ode23s ode15s lsode"), "ode"),
    **dict.fromkeys(_names("integral integral2 integral3 quad2d dblquad"), "integral"),
    **dict.fromkeys(_names("quad quadl quadv quadgk quadcc"), "integral"),
    **dict.fromkeys(_names("fminsearch fminbnd fminunc"), "minimum"),
    "fsolve": "root",
    **dict.fromkeys(_names("fzero lsqnonneg"), "exact"),
}
# The manual leaves open the signs of their vectors,
FACTORISING = _names("eig eigs svd svds qr null orth")
# and the order of their values, or of the roots at zero.
UNORDERED = _names("eig eigs roots")
# A later argument chooses an axis or a mode.
TAKING_A_MODE = _names("sum mean prod cumsum size std var norm cat sort any")
# Code that calls one of these is written for square matrices.
NEEDING_SQUARE = _names(
    "inv det eig chol lu trace diag expm eye length triu tril qr svd pinv cond linsolve mldivide"
)
RANDOM = _names("rand randn randi randperm")
# Their results change from one day to the next.
DATES = _names("clock now date datetime time")
# For each reduction, the position of the argument that gives its dimensions.
DIMENSION_AT = {
    **dict.fromkeys(_names("sum prod mean median mode any all cumsum cumprod"), 1),
    **dict.fromkeys(_names("max min std var skewness kurtosis"), 2),
}
# They can give complex numbers for real ones, or for none.
MAKING_COMPLEX = TRANSFORMING | _names(
    """
    i j I J complex roots eig eigs polyeig schur residue sqrt sqrtm log log2 log10 logm acos asin
    acosh atanh load freqz freqs hilbert pole zero tf2zp
    """
)
REAL = COUNTING | _names("abs norm real imag angle rand randn")
