"""Where a package of Octave Forge means something else than MATLAB's toolbox."""

from typing import NamedTuple

from mparity.matlab.differences.row import Difference


class Guard(NamedTuple):
    """Functions that run as the package has them, and flag the run if `condition` then holds.

    That is Octave code, which may read `nargin`, `nargout`, the arguments `in` and the outputs
    `out`. One that `draws` when no output is asked for is then only noted as a plot. `mend` is code
    that first puts the outputs into MATLAB's form.
    """

    calls: str
    toolbox: str
    reason: str
    example: str
    condition: str = "true"
    draws: bool = False
    mend: str = ""


_SYSTEM = "tf(1, [1 3 2])"

GUARDS = (
    Guard(
        "butter cheby1 cheby2 besself",
        "signal",
        "orders zeros and poles, and chooses states, in its own way; ask for [b, a]",
        "[~, y, ~] = butter(3, 0.2)",
        "nargout > 2",
        mend="if nargout == 2, out{1} = prepad(out{1}, numel(out{2}), 0, 2); end",
    ),
    Guard(
        "chirp",
        "signal",
        "starts a logarithmic sweep at another phase than MATLAB's",
        "y = chirp(0:0.1:1, 1, 3, 4, 'logarithmic')",
        "nargin > 4 && strncmpi(in{5}, 'lo', 2)",
    ),
    Guard(
        "zp2sos tf2sos zp2ss sos2ss residuez",
        "signal",
        "orders and scales its sections or terms in its own way",
        "y = tf2sos([1 2 1], [1 0.5 0.2])",
    ),
    Guard(
        "ellip fir2 firpm remez impinvar resample decimate interp",
        "signal",
        "designs another filter than MATLAB's",
        "y = decimate(1:40, 2)",
    ),
    Guard(
        "cpsd mscohere tfestimate pburg pyulear specgram",
        "signal",
        "has other defaults and units than MATLAB's",
        "y = pyulear(sin(1:40), 2)",
        draws=True,
    ),
    Guard(
        "impz stepz",
        "signal",
        "chooses another length than MATLAB's; give it one",
        "y = impz(1, [1 -0.5])",
        "nargin < 3 || ~isscalar(in{3})",
        draws=True,
        mend="out{end} = out{end}(:);",
    ),
    Guard(
        "filtfilt",
        "signal",
        "takes no second-order sections",
        "y = filtfilt([1 2 1 1 0 0; 1 1 0 1 0 0], 1, 1:40)",
        "~isvector(in{1})",
    ),
    Guard(
        "stepinfo gensig",
        "control",
        "chooses other times than MATLAB's",
        "y = gensig('sin', 1)",
        "isobject(in{1}) || nargin < 4",
    ),
    Guard(
        "rlocus pzmap sigma",
        "control",
        "chooses other points or another order than MATLAB's",
        f"[y, ~] = pzmap({_SYSTEM})",
        draws=True,
    ),
    Guard(
        "margin",
        "control",
        "reports a margin that is absent or negative in its own way",
        f"[~, y] = margin({_SYSTEM})",
        "~(out{1} > 1 && (nargout < 2 || (0 < out{2} && out{2} < 180)) && ~any(isnan([out{:}])))",
        draws=True,
    ),
    Guard(
        "place",
        "control",
        "picks another of the many gains for several inputs than MATLAB's",
        "y = place([0 1; 2 3], eye(2), [-1 -2])",
        "~isvector(out{1})",
    ),
    Guard(
        "ss ssdata",
        "control",
        "gives a transfer function other states than MATLAB's; use tf2ss",
        f"y = ssdata({_SYSTEM})",
        "isobject(in{1}) && ~isa(in{1}, 'ss')",
    ),
    Guard(
        "minreal",
        "control",
        "keeps other states than MATLAB's",
        "y = dcgain(minreal(ss(-eye(2), [1; 0], [1 1], 0)))",
        "isa(in{1}, 'ss')",
    ),
    Guard(
        "fitlm stepwisefit mnrfit",
        "statistics",
        "takes or gives other things than MATLAB's; regress does not",
        "y = numel(fitlm((1:5)', [1 3 2 5 4]', 'display', 'off'))",
    ),
    Guard(
        "regress",
        "statistics",
        "spreads the fit over dependent columns, where MATLAB drops some",
        "y = regress([1; 2; 4], ones(3, 2))",
        "rank(in{2}(~any(isnan(in{2}), 2), :)) < columns(in{2})",
    ),
    Guard(
        "trimmean",
        "statistics",
        "rounds half a sample up in some versions, where MATLAB rounds it down",
        "y = trimmean((1:20)', 25)",
        "mod(numel(in{1}) / numel(out{1}) * in{2}, 200) == 100",
    ),
    Guard(
        "kmeans",
        "statistics",
        "starts from random centres; give it a matrix as 'Start'",
        "y = kmeans([1; 2; 8; 9], 2)",
        "~any(strcmpi(in(1:end - 1), 'start') & cellfun(@isnumeric, in(2:end)))",
    ),
    Guard(
        "betarnd binornd chi2rnd crossval cvpartition datasample fitgmdist frnd gamrnd geornd "
        "lognrnd mnrnd mvnrnd random raylrnd trnd unidrnd wblrnd",
        "statistics",
        "makes random draws that a port cannot share",
        "y = trnd(3)",
    ),
    Guard(
        "edge histeq imnoise imsharpen radon iradon deconvwnr",
        "image",
        "uses another method or other defaults than MATLAB's",
        "y = histeq(magic(4) / 16)",
    ),
    Guard(
        "imrotate",
        "image",
        "samples another grid than MATLAB's, except at right angles",
        "y = imrotate(magic(4), 30)",
        "mod(in{2}, 90) ~= 0",
    ),
    Guard(
        "fspecial",
        "image",
        "makes another 'log' or 'motion' kernel than MATLAB's",
        "y = fspecial('log')",
        "any(strcmpi(in{1}, {'log', 'motion'}))",
    ),
    Guard(
        "solve vpasolve",
        "symbolic",
        "may give other solutions than MATLAB's, or in another order",
        "x = sym('x'); y = double(solve(x^2 + 1 == 0, x))",
        "iscell(out{1}) || strcmp('NAME', 'vpasolve') && nargin < 3 || numel(out{1}) > 1 && "
        "~(nargout < 2 && isallconstant(out{1}) && isreal(double(out{1})) "
        "&& issorted(double(out{1})))",
    ),
)


def _subject(calls: str) -> str:
    return ", ".join(f"`{name}`" for name in calls.split())


def _mended(calls: str, toolbox: str, rule: str, example: str, matlab: str) -> Difference:
    source = f"MathWorks' page on {'each' if ' ' in calls else _subject(calls)}"
    return Difference(_subject(calls), rule, example, matlab, source, calls, toolbox=toolbox)


def _flagged(calls: str, toolbox: str, rule: str, example: str) -> Difference:
    source = "The package's code, and MathWorks' pages"
    return Difference(_subject(calls), rule, example, None, source, calls, toolbox=toolbox)


ROWS: tuple[Difference, ...] = (
    _mended(
        "fir1",
        "",
        "The ideal response times a window. The package samples the response.",
        "y = fir1(2, 0.5, [1 1 1])",
        "[2 pi 2] / (4 + pi)",
    ),
    _mended(
        "buttord",
        "",
        "The cutoff meets the stop band exactly. The package's meets the pass band.",
        "[~, y] = buttord(1, 4, 3, 20, 's')",
        "4 / 99^0.25",
    ),
    _mended(
        "cheb2ord",
        "signal",
        "The cutoff is the edge of the stop band.",
        "[~, y] = cheb2ord(0.2, 0.3, 1, 40)",
        "0.3",
    ),
    _mended(
        "butter cheby1",
        "signal",
        "The numerator of an analog filter is as long as its denominator.",
        "[y, ~] = butter(2, 5, 's')",
        "[0 0 25]",
    ),
    _mended(
        "firls",
        "signal",
        "The coefficients are a row. Older packages give a column.",
        "y = size(firls(4, [0 0.3 0.5 1], [1 1 0 0]))",
        "[1 5]",
    ),
    _mended(
        "nanstd nanvar nanmedian",
        "",
        "They skip NaN. The package has dropped them.",
        "x = [1 NaN 3 5]; y = [nanstd(x), nanvar(x, 1), nanmedian(x)]",
        "[2 8/3 3]",
    ),
    _mended(
        "flattopwin",
        "",
        "The window has other coefficients than the package's.",
        "y = flattopwin(3)",
        "[-0.000421051; 1.000000003; -0.000421051]",
    ),
    _mended(
        "pade",
        "",
        "The denominator is led by 1.",
        "[y, ~] = pade(1, 2)",
        "[1 -6 12]",
    ),
    _mended(
        "bilinear",
        "signal",
        "It takes a sampling frequency. The package takes a period.",
        "[~, y] = bilinear(1, [1 1], 2)",
        "[1 -0.6]",
    ),
    _mended(
        "findpeaks",
        "",
        "Every sample above its neighbours is a peak. The package fits parabolas, above zero.",
        "[~, y] = findpeaks([-3 -1 -2 4 4 0 1])",
        "[2 4]",
    ),
    _mended(
        "pwelch periodogram spectrogram",
        "",
        "The overlap counts samples, no mean is removed, and the defaults are MATLAB's.",
        "y = pwelch([1 1 1 1 1 1], [1 1 1 1], 2, 4, 1)",
        "[4; 0; 0]",
    ),
    _mended(
        "tf2ss ss2tf tf2zp zp2tf",
        "",
        "The states are the controller canonical ones, a numerator is padded, and nothing cancels.",
        "[A, B, C, D] = tf2ss(1, [1 3 2]); y = [A(1, :), ss2tf(A, B, C, D)]",
        "[-3 -2 0 0 1]",
    ),
    _mended(
        "tfdata",
        "control",
        "The numerator is as long as the denominator.",
        f"y = tfdata({_SYSTEM}, 'v')",
        "[0 0 1]",
    ),
    _mended(
        "lsim",
        "control",
        "The input is linear between its samples, or is held with `'zoh'`.",
        "y = lsim(tf(1, [1 0]), 0:3, 0:3)",
        "[0; 0.5; 2; 4.5]",
    ),
    _mended(
        "bode nichols nyquist",
        "control",
        "The frequencies run along the third dimension, and each lag adds to the phase.",
        "[~, y] = bode(tf(1, [1 0 0 0]), [1 2])",
        "cat(3, -270, -270)",
    ),
    _mended(
        "corr",
        "",
        "It takes `'Type'` and `'Rows'`, and gives p for Pearson's coefficient.",
        "[~, y] = corr([1; 2; 3], [1; 3; 2])",
        "2 / 3",
    )._replace(when=lambda use: use.outputs > 1 or len(use.args) > 2),
    _mended(
        "rgb2gray",
        "",
        "The weights have all their digits. Octave rounds them to six.",
        "y = rgb2gray(cat(3, 1, 0, 0))",
        "0.298936021293775",
    ),
    _mended(
        "imresize",
        "",
        "It is bicubic unless told otherwise, mirrors the edges, and smooths when it shrinks.",
        "y = imresize([1 2 3 4], [1 2], 'bilinear')",
        "[1.625 3.375]",
    ),
    _flagged(
        "step impulse initial",
        "control",
        "MATLAB chooses its own times, unless it is given evenly spaced ones from 0.",
        f"y = step({_SYSTEM})",
    ),
    _flagged(
        "bode nichols nyquist",
        "control",
        "MATLAB chooses its own frequencies unless it is given some, and its own turn of the phase "
        "for a negative gain or a root on the right.",
        f"y = bode({_SYSTEM})",
    ),
    _flagged(
        "lsim",
        "control",
        "MATLAB chooses how to join the samples of an input with jumps, unless it is told.",
        f"y = lsim({_SYSTEM}, [0 1 1], 0:2)",
    ),
    _flagged(
        "findpeaks buttord pwelch imresize corr",
        "",
        "Only the common forms are mended: not widths of peaks, bands, matrices of signals, "
        "lists of frequencies, p for ranks, or further options.",
        "[~, ~, y] = findpeaks([0 1 0])",
    ),
    *(
        _flagged(g.calls, g.toolbox, f"The package's version {g.reason}.", g.example)
        for g in GUARDS
    ),
)
