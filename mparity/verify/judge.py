"""From comparisons to a verdict."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mparity.compare.allowance import SPREAD_FACTOR
from mparity.compare.outputs import combine
from mparity.compare.typical import LARGEST_TYPICAL_SPREAD, at_least_typical
from mparity.model.cases import Fault, Interface, Reference, ingredients
from mparity.model.results import Verdict
from mparity.model.values import Array, is_whole, magnitude, number_count
from mparity.python.convention import conventions
from mparity.verify.doubts import why_unsettled, without_shuffled_variants
from mparity.verify.trial import PLOTS, Answered, Bench, Comparer, Comparison

_SCREENING_CASES = 6
# Noise this small beside the inputs is a residual's: it shows that the value is zero.
_NEGLIGIBLE = 1e-6
_MOST_TYPICAL_ULPS = 2 * SPREAD_FACTOR * LARGEST_TYPICAL_SPREAD / math.ulp(1)


def try_port(bench: Bench, reference: Reference) -> tuple[Bench, list[Comparison]]:
    """The port on every case that it can take, called in the way that suits it best."""
    answered = [(case, reference.expected[case.id]) for case in reference.cases]
    if reference.interface.kind == "script":
        found = _try_script(bench, answered)
    else:
        bench, found = _try_function(bench, reference, answered)
    return bench, without_shuffled_variants(found)


def _try_function(
    bench: Bench, reference: Reference, answered: Answered
) -> tuple[Bench, list[Comparison]]:
    first, *others = conventions(
        reference.interface, reference.cases, bench.target.convention, bench.target.policy
    )
    bench = bench.with_target(replace(bench.target, convention=first))
    best = bench, _try_cases(bench, answered)
    stuck = any(c.got.status in ("unloadable", "timed-out", "crashed") for c in best[1])
    if stuck or _has_stalled(best[1]) or all(c.numbers_agree for c in best[1]):
        return best
    for convention in others:
        other = bench.with_target(replace(bench.target, convention=convention))
        failing = sorted(
            (c for c in best[1] if not c.numbers_agree), key=lambda c: number_count(*c.case.inputs)
        )
        failing = failing[:: math.ceil(len(failing) / _SCREENING_CASES)]
        found = other.try_on([(c.case, c.expected) for c in failing])
        if _merit(found) <= _merit(failing) and not _has_stalled(found):
            continue
        if not _has_stalled(found):
            found = _try_cases(other, answered)
        if _has_stalled(found):
            # This may be the right way to call it, so its failures in other ways prove nothing.
            return other, [c for c in found if c.got.status == "stalled"]
        if _merit(found) > _merit(best[1]):
            best = other, found
            if all(c.numbers_agree for c in found):
                break
    return best


def _has_stalled(comparisons: Sequence[Comparison]) -> bool:
    return any(c.got.status == "stalled" for c in comparisons)


def _try_cases(bench: Bench, answered: Answered) -> list[Comparison]:
    return _measured_fully(bench, bench.try_on(answered))


def _measured_fully(bench: Bench, found: list[Comparison]) -> list[Comparison]:
    return _with_typical_rounding(bench, bench.comparer.look_closer(found))


def _with_typical_rounding(bench: Bench, found: list[Comparison]) -> list[Comparison]:
    """Every case's spread is measured only for a port that misses by a hair."""
    answered = [(c.case, c.expected) for c in found]
    failing = [c for c in found if not c.numbers_agree]
    if not failing or not all(
        c.rounding_may_explain and c.overall.ulps < _MOST_TYPICAL_ULPS for c in failing
    ):
        return found
    answers = {case.id: answer for case, answer in answered}
    spreads = at_least_typical(bench.comparer.spreads(answered), answers)
    return [
        bench.comparer.compare_case(c.case, c.expected, c.got, spreads.get(c.case.id))
        if c in failing
        else c
        for c in found
    ]


def _merit(comparisons: Sequence[Comparison]) -> tuple[int, int, int]:
    """More agreement is better; then a result of the right shape; then any result at all."""
    outcomes = [outcome for c in comparisons for outcome in c.outcomes.values()]
    return (
        sum(not outcome.mismatch for outcome in outcomes)
        + sum(c.numbers_agree for c in comparisons),
        sum(not outcome.mismatch or bool(outcome.mismatch.total) for outcome in outcomes),
        sum(c.got.returned for c in comparisons),
    )


def _try_script(bench: Bench, answered: Answered) -> list[Comparison]:
    """An input is changed only if the port sets it too, and to the same value."""
    (first,) = _try_cases(bench, answered[:1])
    if not first.agrees:
        return [first]
    shared = bench.target.interface.literals.keys() & first.got.shared_inputs
    usable = [(case, answer) for case, answer in answered[1:] if case.variables.keys() <= shared]
    # The port may have derived one input from another, so it gets all of them every time.
    literals = {name: bench.target.interface.literals[name] for name in sorted(shared)}
    complete = [
        (replace(case, variables=literals | case.variables), answer) for case, answer in usable
    ]
    found = bench.comparer.compare(usable, bench.run(complete))
    return [first, *_measured_fully(bench, found)]


def verdict_of(
    comparer: Comparer, comparisons: Sequence[Comparison]
) -> tuple[Verdict, Fault | None]:
    tried = [c for c in comparisons if c.got.status != "not-run"]
    failing = [c for c in tried if c.has_failed]
    if failing and not any(c.got.returned for c in tried):
        return Verdict.BROKEN, failing[0].got.fault
    if failing:
        doubt = why_unsettled(comparer, tried)
        return (Verdict.INCONCLUSIVE, Fault(doubt)) if doubt else (Verdict.DIFFERENT, None)
    if unserved := next((c for c in tried if not c.got.returned), None):
        return Verdict.INCONCLUSIVE, unserved.got.fault
    if unproven := _why_unproven(comparer, tried):
        return Verdict.INCONCLUSIVE, Fault(unproven)
    identical = all(c.overall.identical for c in tried)
    return (Verdict.IDENTICAL if identical else Verdict.EQUIVALENT), None


def _why_unproven(comparer: Comparer, tried: Sequence[Comparison]) -> str | None:
    interface = comparer.interface
    names = dict.fromkeys(name for c in tried for name in c.outcomes)
    totals = {n: combine(c.outcomes[n] for c in tried if n in c.outcomes) for n in names}
    for name, total in totals.items():
        if total.unchecked and (name != PLOTS or len(totals) == 1):
            return total.unchecked
    if not totals:
        if interface.kind == "script":
            return (
                "The script leaves no results to compare. Name some with `results` in mparity.toml"
            )
        return "It returns nothing, and the two sides draw nothing that can be compared"
    if typed := typed_in(interface, tried[0]):
        return f"The port has the numbers of {typed} typed in, where the original computes them"
    if all(total.informative for total in totals.values()):
        return None
    scale = max(magnitude(*ingredients(interface, c.case, c.expected)) for c in tried)
    drowned = [n for n, t in totals.items() if not t.informative and t.noise > _NEGLIGIBLE * scale]
    final_is_checked = any(totals[name].informative for name in interface.final if name in totals)
    is_checked = any(total.informative for total in totals.values())
    if not is_checked and not drowned and any(total.noise for total in totals.values()):
        # The results are residuals, so what they were computed from has to be the evidence.
        shared = comparer.shared_variables(tried[0])
        is_checked = any(shared[name].informative for name in interface.computed if name in shared)
    if not is_checked or (drowned and not final_is_checked):
        unproven = ", ".join(drowned or totals)
        return f"No significant digit of {unproven} to check: it is empty, NaN or rounding noise"
    return None


def unvaried_inputs(comparer: Comparer, reference: Reference, first: Comparison) -> list[str]:
    """A script's inputs that matter to its results, and that the port has no variable for."""
    varied = dict.fromkeys(name for case in reference.cases for name in case.variables)

    def is_idle(name: str) -> bool:
        alone = [case for case in reference.cases if case.variables.keys() == {name}]
        changes = (
            comparer.compare_case(c, reference.expected[c.id], first.expected) for c in alone
        )
        return bool(alone) and all(change.numbers_agree for change in changes)

    return [name for name in varied if name not in first.got.shared_inputs and not is_idle(name)]


def typed_in(interface: Interface, first: Comparison) -> str | None:
    for name in first.got.typed_results:
        value = first.expected.values.get(name)
        is_count = isinstance(value, Array) and value.data.size == 1 and is_whole(value.data)
        is_input = name not in interface.computed
        if not is_input and (name in interface.final or not is_count):
            return name
    return None
