"""Checking one port of one original, from first run to result record."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mparity.compare.answers import leeway_notes
from mparity.compare.comparison import Comparison
from mparity.compare.coverage import checked, first_parting, unchecked
from mparity.compare.verdict import judge, proven_failures
from mparity.model.cases import Answered, Fault, Observation, Reference
from mparity.model.paging import blocks, in_columns
from mparity.model.results import UNFILLED, Cause, Curves, Result, Verdict
from mparity.model.values import Array, Function, Numbers, number_count, parts
from mparity.verify.calling import is_seeded, try_own_draws, try_port
from mparity.verify.trial import Bench

# A port may loop where the original is vectorised, but an endless one should not cost long.
_PORT_SHARE_OF_TIMEOUT = 1 / 3
_PORT_SLOWDOWN = 20
# Each call of a handle goes through the harness, which is far slower than Octave's own call.
_PORT_SLOWDOWN_WITH_HANDLES = 100
_CURVE_POINTS = 400
_MOST_LINES_NAMED = 8
_SHARED_DRAWS = (
    "the original seeds its draws, and the two agree on those that the check gave both; {}"
)


def port_seconds(timeout: float, reference: Reference) -> float:
    inputs = parts(*(value for case in reference.cases for value in case.inputs))
    has_handles = any(isinstance(part, Function) for part in inputs)
    slowdown = _PORT_SLOWDOWN_WITH_HANDLES if has_handles else _PORT_SLOWDOWN
    return max(_PORT_SHARE_OF_TIMEOUT * timeout, slowdown * reference.slowest_seconds)


@dataclass(frozen=True, eq=False)
class Examiner:
    """`shown` gives a file's name for the user; `small_cases` are asked for on failure."""

    reference: Reference
    shown: Callable[[Path], str]
    small_cases: Callable[[], Answered] = tuple
    # A student's script may hide pasted answers behind any input that cannot be changed.
    varies_every_input: bool = False

    def worded(self, fault: Fault) -> str:
        return str(replace(fault, file=fault.file and self.shown(Path(fault.file))))

    def examine(self, result: Result, bench: Bench) -> Result:
        bench, comparisons = try_port(bench, self.reference)
        judged = judge(self.reference, comparisons, varies_every_input=self.varies_every_input)
        result = replace(self._summary(result, bench, comparisons), verdict=judged.verdict)
        if typed := judged.typed_result:
            explanation = f"the numbers of {typed} are typed in; the original computes them"
            causes = (Cause("missing-output", explanation),)
            return replace(result, causes=causes, outputs=result.outputs | {typed: False})
        if judged.verdict in (Verdict.DIFFERENT, Verdict.BROKEN):
            return self._explained(result, bench, comparisons)
        if judged.verdict != Verdict.INCONCLUSIVE and (note := self._borrowed_draws(bench)):
            result = replace(result, verdict=Verdict.EQUIVALENT, notes=(*result.notes, note))
        message = self.worded(judged.fault) if judged.fault else None
        result = replace(result, notes=(*result.notes, *self._unreached(result)))
        curves = _curves(comparisons[0], self.reference.interface.final)
        return replace(result, message=message, curves=curves)

    def _borrowed_draws(self, bench: Bench) -> str | None:
        """A note, if MATLAB repeats its draws and the port agrees only on those of the check."""
        if not (self.reference.interface.draws and is_seeded(self.reference)):
            return None
        if any(answer.draws_unlike_matlab for answer in self.reference.expected.values()):
            return _SHARED_DRAWS.format("MATLAB's own cannot be had for this generator or function")
        if bench.target.convention.own_draws or all(
            c.agrees for c in try_own_draws(bench, self.reference)[1]
        ):
            return None
        return _SHARED_DRAWS.format(
            "by itself the port draws others. MATLAB's `rng(42); rand(2, 3)` is "
            "`np.random.RandomState(42).rand(3, 2).T`, and its seed 0 is 5489"
        )

    def _summary(self, result: Result, bench: Bench, comparisons: Sequence[Comparison]) -> Result:
        tried = [c for c in comparisons if c.got.status != "not-run"]
        returned = [c for c in tried if c.got.returned or c.agrees]
        outputs = {
            name: len(returned) == len(comparisons)
            and not any(c.outcomes[name].mismatch for c in returned if name in c.outcomes)
            for name in dict.fromkeys(name for c in returned for name in c.outcomes)
        }
        unreached = self.reference.unreached_lines(c.case for c in comparisons)
        return replace(
            result,
            unreached_lines=unreached,
            cases=len(tried),
            failed_cases=sum(not c.agrees for c in tried),
            dropped_cases=self.reference.dropped,
            worst_ulps=max((c.overall.ulps for c in returned), default=None),
            digits=_digits(returned),
            convention=str(bench.target.convention) if result.kind == "function" else None,
            outputs=outputs,
            checked=checked(returned),
            unchecked=unchecked(returned),
            notes=(
                *result.notes,
                *self.reference.notes,
                *_unsettled(returned),
                *leeway_notes(returned),
            ),
        )

    def _unreached(self, result: Result) -> Iterator[str]:
        by_any = self.reference.unreached_lines(self.reference.cases)
        if by_any:
            yield f"no case reaches {_lines(by_any)} of the original"
        if others := [line for line in result.unreached_lines if line not in by_any]:
            lacks = "take the arguments" if result.kind == "function" else "set the inputs"
            yield f"the port does not {lacks} that lead to {_lines(others)} of the original"

    def _explained(self, result: Result, bench: Bench, comparisons: Sequence[Comparison]) -> Result:
        # Loaded only on failure, so that a run that passes starts sooner.
        from mparity.python.snippet import snippet
        from mparity.verify.explain import Explainer

        failing = proven_failures(comparisons)
        smallest = self._smallest(bench, failing)
        explainer = Explainer(bench, comparisons, smallest, self.shown)
        causes, notes = explainer.causes()
        parts_at, parts_in = explainer.parting()
        target, fault = bench.target, smallest.got.fault
        lines = (cause.line for cause in causes if cause.line and cause.file == result.port)
        repeat = snippet(
            bench.as_given(smallest.case),
            target.interface,
            target.convention,
            target.function or "",
            explainer.search.parameters(),
        )
        if not causes and _ignores_its_inputs(comparisons):
            notes.append(UNFILLED)
        if not repeat and result.kind == "function" and smallest.got.status != "unloadable":
            notes.append(
                f"the failing case is too large to print; it came from {smallest.case.origin}"
            )
        return replace(
            result,
            port_line=next(lines, result.port_line),
            message=self.worded(fault) if fault else None,
            mismatch=first_parting(smallest, of_results=True),
            causes=tuple(causes),
            parts_at=parts_at,
            parts_in=parts_in,
            repeat=None if smallest.got.status == "unloadable" else repeat,
            notes=(*result.notes, *notes),
            curves=_curves(smallest, target.interface.final),
            helpers=tuple(sorted(explainer.search.called_functions())),
        )

    def _smallest(self, bench: Bench, failing: list[Comparison]) -> Comparison:
        """Shrinking draws small cases afresh, so that they keep what the examples keep."""
        can_go_on = all(c.got.status in ("returned", "raised") for c in failing)
        if can_go_on and (small := self.small_cases()):
            kinds = {c.got.status for c in failing}
            failing = failing + [
                c for c in proven_failures(bench.try_on(small)) if c.got.status in kinds
            ]
        return min(failing, key=_length_in_print)


def _lines(numbers: Sequence[int]) -> str:
    """As in "lines 3, 7-9"."""
    firsts = [k for k in numbers if k - 1 not in numbers]
    lasts = [k for k in numbers if k + 1 not in numbers]
    runs = [f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]
    more = " and more" * (len(runs) > _MOST_LINES_NAMED)
    return f"line{'s' * (len(numbers) > 1)} {', '.join(runs[:_MOST_LINES_NAMED])}{more}"


def _digits(returned: Sequence[Comparison]) -> int | None:
    """None if no number was compared, or none but constants and printed ones."""
    outcomes = {(k, o) for c in returned for k, o in c.outcomes.items()}
    if any(o.mismatch and not o.mismatch.total for _, o in outcomes):
        return None
    if any(o.is_printed for _, o in outcomes):
        constants = returned[0].interface.constants
        outcomes = {(k, o) for k, o in outcomes if not o.is_printed and k not in constants}
    errors = [o.relative_error for _, o in outcomes if o.has_numbers or o.mismatch]
    return int(-math.log10(min(max(*errors, 1e-16), 1))) if errors else None


def _unsettled(returned: Sequence[Comparison]) -> list[str]:
    counts = Counter(name for c in returned for name, o in c.outcomes.items() if o.unsettled)
    return [
        f"rounding decides {name} on {count} of {len(returned)} cases, which prove nothing about it"
        for name, count in counts.items()
        if count < len(returned)
    ]


def _ignores_its_inputs(comparisons: Sequence[Comparison]) -> bool:
    """Sizes aside: a template may return zeros of the right shape."""

    def numbers(answer: Observation) -> bytes:
        arrays = [v.data.ravel() for v in answer.values.values() if isinstance(v, Array)]
        return np.unique(np.concatenate(arrays)).tobytes() if arrays else b""

    def are_alike(answers: Iterator[Observation]) -> bool:
        first = numbers(next(answers))
        return all(numbers(answer) == first for answer in answers)

    returned = [c for c in comparisons if c.got.returned]
    if not returned or not numbers(returned[0].got):
        return False
    return are_alike(c.got for c in returned) and not are_alike(c.expected for c in returned)


def _length_in_print(comparison: Comparison) -> tuple[bool, bool, int]:
    """Wrong numbers say more than an error does, and an error more than a changed argument."""
    inputs = comparison.case.inputs
    arrays = [value.data for value in inputs if isinstance(value, Array) and value.data.size <= 200]
    digits = sum(len(repr(array.tolist())) for array in arrays)
    length = 10 * number_count(*inputs) + digits
    return comparison.numbers_agree, not comparison.got.returned, length


def _curves(comparison: Comparison, final: Sequence[str]) -> Curves | None:
    """Of an output that differs, or else of the longest final one."""
    candidates = [
        (bool(outcome.mismatch), name in final, ours.data.size, name, ours.data, theirs.data)
        for name, outcome in comparison.outcomes.items()
        if isinstance(ours := comparison.expected.values.get(name), Array)
        and isinstance(theirs := comparison.got.values.get(name), Array)
        and ours.data.size == theirs.data.size > 0
    ]
    if not candidates:
        return None
    _, _, size, name, *sides = max(candidates, key=lambda candidate: candidate[:3])
    flat = [in_columns(side) for side in sides]
    is_complex = any(map(np.iscomplexobj, flat))

    def drawn(where: slice | Numbers) -> list[Numbers]:
        return [np.abs(side[where]) if is_complex else side[where].astype(float) for side in flat]

    def widest_gap(block: slice) -> tuple[float, int]:
        with np.errstate(all="ignore"):
            gaps = np.nan_to_num(np.abs(np.subtract(*drawn(block))))
        return gaps.max(), block.start + int(gaps.argmax())

    _, worst = max(map(widest_gap, blocks(size)), key=lambda found: found[0])
    evenly = np.linspace(0, size - 1, min(size, _CURVE_POINTS)).astype(int)
    kept = np.array(sorted({*evenly, worst}))
    thinned = (tuple(float(x) if np.isfinite(x) else None for x in side) for side in drawn(kept))
    return Curves(name, tuple((kept + 1).tolist()), *thinned)
