"""Whether Octave's run of a Live Script shows what MATLAB stored in it, to the digits stored."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from mparity.compare import tolerance
from mparity.compare.printed import Sought, Tokens, search, search_unordered, tokens_of
from mparity.model.cases import Observation, Spread
from mparity.model.shown import Site
from mparity.model.stored import Findings, Standing, StoredFinding, StoredOutput
from mparity.model.values import Array, Numbers

_SCALE = re.compile(r"^ *(1\.0e[-+]\d{1,3}) \*$", re.M)
_COLUMNS = re.compile(r"^ *Columns? \d+(?: through \d+)? *$", re.M)
_ONLY_NUMBERS = re.compile(r"(?:[-+/\d.\sei]|NaN|Inf)*")
_IMAGINARY = re.compile(r"\di\b")
_FRACTION = re.compile(r"(-?\d{1,9})/([1-9]\d{0,8})")
_BEST_FIRST = ("agrees", "varies", "not-compared", "differs")

_Judged = tuple[Standing, str]
_UNTRACED: _Judged = "not-compared", "no numbers of this run could be traced to it"


@dataclass(frozen=True, eq=False)
class Variation:
    """What further runs showed: the spread, and the sites that depend on random draws."""

    spread: Spread = field(default_factory=Spread)
    random: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class _Shown:
    """One site's numbers in the order of their display, each with its index in the answer."""

    site: Site
    numbers: Numbers
    places: Numbers
    # Unless it was reached more than once.
    shape: tuple[int, ...] | None


def findings(
    outputs: Sequence[StoredOutput],
    sites: Sequence[Site],
    answer: Observation,
    variation: Variation,
    in_functions: Sequence[Site] = (),
) -> Findings:
    """One for each output. MATLAB lays what is shown `in_functions` to the line of the call."""
    judge = _Judge(answer, variation)
    # A fixed message has no numbers. What its site records only says that it was printed.
    sites, in_functions = (
        [s for s in some if s.extent != "message"] for some in (sites, in_functions)
    )
    on_line: defaultdict[int, list[Site]] = defaultdict(list)
    for site in (site for site in sites if site.medium == "screen"):
        on_line[site.line].append(site)
    displays: defaultdict[tuple[Site, ...], list[int]] = defaultdict(list)
    texts: defaultdict[tuple[Site, ...], list[int]] = defaultdict(list)
    for k, output in enumerate(outputs):
        own = [site for line in dict.fromkeys(output.lines) for site in on_line[line]]
        if output.name and not output.text.startswith(("'", '"')):
            named = _displaying(own, output.name) or _displaying(in_functions, output.name)
            displays[named].append(k)
        else:
            own += (s for s in in_functions if s.words.strip() and s.words.strip() in output.text)
            texts[tuple(s for s in own if s.medium == "screen" and not _name_of(s))].append(k)
    judged: dict[int, _Judged] = {}
    for group, members in displays.items():
        judged |= zip(members, judge.displays([outputs[k] for k in members], group), strict=True)
    for group, members in _merged(texts).items():
        judged |= zip(members, judge.texts([outputs[k] for k in members], group), strict=True)
    return tuple(StoredFinding(o.lines[0], o.name, *judged[k]) for k, o in enumerate(outputs))


def _name_of(site: Site) -> str:
    """The variable that it displays for want of a semicolon."""
    return site.variable if site.words == site.variable and site.extent != "part" else ""


def _displaying(sites: Sequence[Site], name: str) -> tuple[Site, ...]:
    return tuple(s for s in sites if s.medium == "screen" and (_name_of(s) or "ans") == name)


def _merged(groups: Mapping[tuple[Site, ...], list[int]]) -> dict[tuple[Site, ...], list[int]]:
    """MATLAB joins the text of neighbouring lines, so one site may be in several groups."""
    merged: dict[tuple[Site, ...], list[int]] = {}
    group_of: dict[Site, tuple[Site, ...]] = {}
    for sites, members in groups.items():
        shared = dict.fromkeys(group_of[site] for site in sites if site in group_of)
        union = tuple(dict.fromkeys(site for group in (*shared, sites) for site in group))
        merged[union] = sorted([*members, *(k for other in shared for k in merged.pop(other))])
        group_of |= dict.fromkeys(union, union)
    return merged


class _Judge:
    def __init__(self, answer: Observation, variation: Variation) -> None:
        self._answer, self._spread, self._random = answer, variation.spread, variation.random
        self._printed = _by_lines(answer.printed)

    def displays(self, outputs: Sequence[StoredOutput], sites: Sequence[Site]) -> Iterator[_Judged]:
        """Each output is the next display at one of these sites."""
        recorded = [shown for site in sites if (shown := self._shown(site))]
        starts = dict.fromkeys(recorded, 0)
        grids = [_grid(output) for output in outputs]
        if not recorded or None in grids:
            yield from [_UNTRACED] * len(outputs)
            return
        for output, grid in zip(outputs, filter(None, grids), strict=True):
            shape = output.shape or grid[0].shape
            waiting = [s for s in recorded if starts[s] < s.numbers.size] or recorded
            judged = {s: self._next_display(s, starts[s], shape, grid) for s in waiting}
            best = min(judged, key=lambda shown: _BEST_FIRST.index(judged[shown][0]))
            starts[best] += shape[0] * shape[1]
            yield judged[best]

    def _next_display(
        self, shown: _Shown, start: int, shape: tuple[int, ...], grid: tuple[Numbers, Numbers]
    ) -> _Judged:
        if start + shape[0] * shape[1] <= shown.numbers.size and shown.shape in (None, shape):
            return self._display(shown, start, shape[1], *grid)
        if shown.site.key in self._answer.cut_short:
            return "not-compared", "it shows more numbers than are recorded"
        if cause := self._open_structure(shown):
            return "varies", cause
        if shown.shape and not start:
            return "differs", f"MATLAB's is {_size(shape)}, Octave's {_size(shown.shape)}"
        return "differs", "MATLAB showed more numbers than Octave"

    @np.errstate(all="ignore")
    def _display(
        self, shown: _Shown, start: int, width: int, stored: Numbers, half_units: Numbers
    ) -> _Judged:
        rows, columns = np.indices(stored.shape)
        at = start + rows * width + columns
        ours = shown.numbers[at]
        same = (ours == stored) | (np.isnan(ours) & np.isnan(stored))
        half_units = half_units * tolerance.PRINTED_EDGE + np.nan_to_num(np.spacing(np.abs(stored)))

        def is_off(allowed: Numbers | float) -> Numbers:
            parts = (np.abs(part(ours - stored)) for part in (np.real, np.imag))
            # Noise may be an exact zero elsewhere, and then give Inf or NaN.
            is_noise = (allowed > tolerance.UNSTABLE_SHARE * np.abs(ours)) & (ours != 0)
            is_near = np.where(
                np.isfinite(stored), np.maximum(*parts) <= half_units + allowed, is_noise
            )
            return np.asarray(~same & ~is_near)

        if not (off := is_off(0.0)).any():
            return "agrees", ""
        for cause, allowed in self._allowances(shown):
            if np.all(allowed[at][off] == np.inf) or not (off := is_off(allowed[at])).any():
                return "varies", cause
        if self._is_free(shown):
            sizes = Tokens.exact(np.abs(shown.numbers))
            sought = Sought(np.abs(stored).ravel(), 2 * half_units.ravel(), np.zeros(stored.size))
            if search_unordered(sought, sizes, sizes.every)[1]:
                return "varies", "MATLAB leaves its signs or order open"
        first = tuple(np.argwhere(off)[0])
        where = f" at ({first[0] + 1},{first[1] + 1})" * (stored.size > 1)
        return "differs", f"MATLAB {stored[first]:.15g}, Octave {ours[first]:.15g}{where}"

    def texts(self, outputs: Sequence[StoredOutput], sites: Sequence[Site]) -> list[_Judged]:
        """Text that has no site must be among Octave's own, word for word."""
        recorded = [shown for site in sites if (shown := self._shown(site))]
        if not recorded or any(output.is_cut for output in outputs):
            kept = (o.text.rpartition("\n")[0] if o.is_cut else o.text for o in outputs)
            return [
                ("agrees", "") if _by_lines(text) in self._printed else _UNTRACED for text in kept
            ]
        text = "\n".join(output.text for output in outputs)
        tokens = Tokens(*np.vstack([_tokens(output.text, sites) for output in outputs]).T)
        judged = [self._text(shown, text, tokens) for shown in recorded]
        worst = max(judged, key=lambda pair: _BEST_FIRST.index(pair[0]))
        return [worst] * len(outputs)

    def _text(self, shown: _Shown, text: str, tokens: Tokens) -> _Judged:
        is_complex = np.iscomplexobj(shown.numbers) and bool(_IMAGINARY.search(text))
        parts = [shown.numbers.real, *[shown.numbers.imag] * is_complex]
        numbers = np.column_stack(parts).ravel()
        missed = 0

        def is_there(allowed: Numbers) -> bool:
            nonlocal missed
            allowed = np.repeat(allowed, len(parts)) + np.nan_to_num(np.spacing(np.abs(numbers)))
            sought = Sought(numbers, allowed, np.full(numbers.size, np.inf))
            # A wide matrix is printed in blocks of columns.
            find = search_unordered if _COLUMNS.search(text) else search
            found, is_whole = find(sought, tokens, tokens.every)
            missed = len(found)
            return is_whole

        if is_there(np.zeros(shown.numbers.size)):
            return "agrees", ""
        for cause, allowed in self._allowances(shown):
            if is_there(allowed):
                return "varies", cause
        if unfixed := self._open_structure(shown):
            return "varies", unfixed
        if self._is_free(shown):
            return "varies", "MATLAB leaves its signs or order open"
        return "differs", f"Octave shows {numbers[missed]:.15g}, which MATLAB did not"

    def _shown(self, site: Site) -> _Shown | None:
        value, shows = self._answer.values.get(site.key), self._answer.shows.get(site.key)
        if not isinstance(value, Array) or not shows:
            return None
        places = np.arange(value.data.size).reshape(value.shape, order="F")
        places = places.ravel("F" if site.by_columns else "C")
        numbers = value.data.ravel("F")[places].astype(np.result_type(value.data, float))
        return _Shown(site, numbers, places, value.shape if shows == 1 else None)

    @np.errstate(all="ignore")
    def _allowances(self, shown: _Shown) -> Iterator[tuple[str, Numbers]]:
        """Each reason for MATLAB to show other numbers, with how far off each of them may be."""
        key, size = shown.site.key, shown.numbers.size
        if cause := self._open_structure(shown):
            yield cause, np.full(size, np.inf)
        value, moved = self._answer.values[key], np.zeros(size)
        assert isinstance(value, Array)
        if moves := self._spread.moves.get(key):
            moved[: moves.largest.size] = moves.largest[:size]
        sizes = np.nan_to_num(np.abs(shown.numbers), posinf=0)
        eps = np.finfo(value.data.dtype if value.data.dtype.kind in "fc" else float).eps
        floor = tolerance.floor_share(float(eps)) * np.where(sizes, sizes, np.median(sizes))
        rounding = floor + tolerance.SPREAD_MULTIPLE * moved[shown.places]
        converged = self._spread.converged and self._spread.converged.values.get(key)
        error = 0.0
        if isinstance(converged, Array):
            error = np.nan_to_num(np.abs(converged.data * 1.0 - value.data)).max()
        if error:
            bound = max(tolerance.SPREAD_MULTIPLE * error, tolerance.EVIDENCE_SHARE * sizes.max())
            yield "it depends on a solver's method", rounding + bound
        else:
            yield "rounding decides the digits that differ", rounding

    def _open_structure(self, shown: _Shown) -> str | None:
        """Why not even the number of its elements is fixed."""
        key, converged = shown.site.key, self._spread.converged
        if key in self._random:
            return "it depends on random draws"
        if converged and getattr(converged.values.get(key), "shape", None) != getattr(
            self._answer.values[key], "shape", None
        ):
            return "it depends on a solver's steps"
        return "rounding decides its size" if key in self._spread.reshaped else None

    def _is_free(self, shown: _Shown) -> bool:
        key = shown.site.key
        free = self._spread.freedoms.get(key)
        is_turned = free is not None and {free.sign, free.order} != {"fixed"}
        return is_turned or any(key in other.values for other in self._spread.flipped)


def _tokens(text: str, sites: Sequence[Site] = ()) -> Numbers:
    """A row for each, with its value and half unit. A common scale factor is multiplied out.

    A whole number is one, unless a site rounds.
    """
    rounds = any(site.decimals == 0 or site.digits < Site.digits for site in sites)
    tokens = []
    parts = ["1", *_SCALE.split(_COLUMNS.sub("", text))]
    for factor, part in zip(map(float, parts[::2]), parts[1::2], strict=True):
        scaled, *rest = re.split(r"\n(?=[^\W\d])", part, maxsplit=1)
        for scale, piece in ((factor, scaled), (1.0, "".join(rest))):
            found = tokens_of(piece)
            short = np.abs(found.values) * tolerance.SHORT_DISPLAY_SHARE
            most = np.where(found.is_integer & (not rounds), short, np.inf)
            tokens.append(np.column_stack([found.values, np.fmin(found.half_units, most)]) * scale)
    return np.vstack(tokens)


def _grid(output: StoredOutput) -> tuple[Numbers, Numbers] | None:
    """The displayed elements and their half units, if it is a plain matrix."""
    scale, text = _SCALE.search(output.text), _SCALE.sub("", output.text)
    if not _ONLY_NUMBERS.fullmatch(text) or (output.is_cut and not output.shape):
        return None
    lines = [line for line in text.splitlines() if line.strip()][: -1 if output.is_cut else None]
    rows = [_tokens(f"{scale[0]}\n {line}" if scale else line) for line in lines]
    if "/" in text:
        rows = [np.vstack([_rational(cell) for cell in line.split()]) for line in lines]
    parts = 2 if _IMAGINARY.search(text) else 1
    if len({len(row) for row in rows}) != 1 or not rows[0].size or len(rows[0]) % parts:
        return None
    cells = np.array(rows).reshape(len(rows), -1, parts, 2)
    if output.shape and not np.less_equal(cells.shape[:2], output.shape).all():
        return None
    values = cells[..., 0].copy()
    return (values.view(complex) if parts == 2 else values)[..., 0], cells[..., 1].max(axis=2)


def _rational(cell: str) -> Numbers:
    """`format rat` shows a convergent of the continued fraction, of five digits or more."""
    if not (fraction := _FRACTION.fullmatch(cell)):
        return _tokens(cell)
    value, denominator = int(fraction[1]) / int(fraction[2]), int(fraction[2])
    return np.array([[value, min(1 / denominator**2, abs(value) * tolerance.SHORT_DISPLAY_SHARE)]])


def _by_lines(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.splitlines() if line.strip())
    return "\n" + "\n".join(lines) + "\n"


def _size(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape))
