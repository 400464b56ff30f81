"""Differences that may be no fault of the port. They do not pass, but accuse nobody."""

from collections.abc import Sequence

from mparity.compare.steadiness import is_only_shuffled, is_sensitive, is_unsteady
from mparity.verify.trial import PLOTS, Comparer, Comparison, is_complete

_SLIGHT_ULPS = 1e10
_STEADY_CASES_TO_CONVICT = 3
_UNMEASURED = (
    "The numbers differ, and the original's own rounding could not be measured. "
    "If it is slow, raise `timeout` in mparity.toml"
)


def why_unsettled(comparer: Comparer, tried: Sequence[Comparison]) -> str | None:
    """None if some failure is certainly the port's."""
    failing = [c for c in tried if c.has_failed]
    if any(c.got.changed_args or not c.got.returned for c in failing):
        return None
    has_excused = any(c.is_excused for c in tried)
    measured = [c for c in failing if not _lacks_its_spread(c, has_excused)]
    if not measured:
        return _UNMEASURED
    if not comparer.interface.converges:
        return None
    if names := _unsteady_outputs(comparer, measured):
        return (
            f"Rounding decides the course of its iteration: where the port differs, the original "
            f"does not repeat its own {', '.join(names)} when nudged by a few ULPs. "
            "Declare `rtol`, `order` or `ignore` for that in mparity.toml"
        )
    return None if _convicts_an_iteration(comparer, measured, has_excused) else _UNMEASURED


def without_shuffled_variants(tried: list[Comparison]) -> list[Comparison]:
    """A made-up case whose order the original does not repeat is no test, if most cases are."""
    kept = [c for c in tried if not c.has_failed]
    is_harmless = all(_is_a_shuffled_variant(c) for c in tried if c.has_failed)
    return kept if is_harmless and 2 * sum(c.agrees for c in kept) > len(tried) else tried


def _is_a_shuffled_variant(c: Comparison) -> bool:
    if not c.case.generated or c.got.changed_args or not c.spread:
        return False
    names = [name for name, outcome in c.outcomes.items() if outcome.mismatch and name != PLOTS]
    return bool(names) and all(
        name in c.got.values
        and is_only_shuffled(name, c.expected.values[name], c.got.values[name], c.spread)
        for name in names
    )


def _convicts_an_iteration(
    comparer: Comparer, failing: Sequence[Comparison], has_excused: bool
) -> bool:
    """Rounding can change even its counts, so that no difference convicts unmeasured.

    Nudging the inputs alone is measure enough only while the original has not magnified them.
    """
    magnifies = []
    for c in failing:
        spread = comparer.spreads([(c.case, c.expected)]).get(c.case.id)
        if is_complete(spread) or c.outcomes.keys() - {PLOTS, *c.got.values}:
            return True
        if spread is not None:
            magnifies.append(has_excused or is_sensitive(c.expected.values, spread))
    return bool(magnifies) and not any(magnifies)


def _lacks_its_spread(comparison: Comparison, has_excused: bool) -> bool:
    """`has_excused`: on another case, measuring showed a difference to be rounding."""
    return not is_complete(comparison.spread) and all(
        outcome.rounding_may_explain and (has_excused or outcome.ulps < _SLIGHT_ULPS)
        for outcome in comparison.outcomes.values()
        if outcome.mismatch
    )


def _unsteady_outputs(comparer: Comparer, failing: Sequence[Comparison]) -> list[str]:
    """The outputs that differ, if on half of these cases the original's own reruns differ too.

    Half and not all, since six reruns can miss a turn that rounding takes only now and then.
    """
    differing: dict[str, None] = {}
    unsteady: set[str] = set()
    lead = 0
    # One by one, since measuring is slow and a wrong port soon shows.
    for c in sorted(failing, key=lambda c: c.expected.seconds):
        spread = comparer.spreads([(c.case, c.expected)]).get(c.case.id)
        outcomes = comparer.compare_case(c.case, c.expected, c.got, spread).outcomes
        names = [name for name, outcome in outcomes.items() if outcome.mismatch]
        names = [name for name in names if name != PLOTS] or names
        shown = {name for name in names if is_unsteady(name, spread)}
        lead += 1 if shown == {*names} else -is_complete(spread)
        if lead <= -_STEADY_CASES_TO_CONVICT:
            return []
        differing |= dict.fromkeys(names)
        unsteady |= shown
    return list(differing) if lead >= 0 and unsteady == differing.keys() else []
