"""Trying a port on every case, called in the way that suits it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from mparity.compare.comparison import Comparison
from mparity.model.cases import Answered, Reference
from mparity.model.values import number_count
from mparity.python.convention import conventions
from mparity.python.hosting import sharing_processes
from mparity.verify.trial import Bench

_SCREENING_CASES = 6


@sharing_processes()
def try_port(bench: Bench, reference: Reference) -> tuple[Bench, list[Comparison]]:
    """The way of calling that suits the port best, and every case that it can take."""
    found = _try_conventions(bench, reference)
    if is_seeded(reference) and not (all(c.agrees for c in found[1]) or is_stuck(found[1])):
        own = try_own_draws(found[0], reference)
        return own if all(c.agrees for c in own[1]) else found
    return found


def is_seeded(reference: Reference) -> bool:
    return any(answer.streams for answer in reference.expected.values())


def try_own_draws(bench: Bench, reference: Reference) -> tuple[Bench, list[Comparison]]:
    """With the seeded draws that the port makes outside the check."""
    convention = replace(bench.target.convention, own_draws=True)
    bench = bench.with_target(replace(bench.target, convention=convention))
    if reference.interface.kind == "script":
        return bench, _try_script(bench, reference.answered)
    found = bench.try_on(reference.answered)
    return bench, [c for c in found if not c.case.optional or c.got.status != "not-run"]


def _try_conventions(bench: Bench, reference: Reference) -> tuple[Bench, list[Comparison]]:
    if reference.interface.kind == "script":
        target, tried = bench.target, []
        for convention in conventions(reference.interface, (), target.convention, target.policy):
            other = bench.with_target(replace(target, convention=convention))
            tried.append((other, _try_script(other, reference.answered)))
            if tried[-1][1][0].agrees:
                return tried[-1]
        return max(tried, key=lambda found: merit(found[1]))
    bench, found = _try_function(bench, reference, reference.answered)
    return bench, bench.comparer.settled(found)


def _try_function(
    bench: Bench, reference: Reference, answered: Answered
) -> tuple[Bench, list[Comparison]]:
    others = conventions(
        reference.interface, reference.cases, bench.target.convention, bench.target.policy
    )
    bench = bench.with_target(replace(bench.target, convention=next(others)))
    taken = [c for c in bench.screen(answered) if not c.case.optional or c.got.status != "not-run"]
    best, answered = (bench, taken), [(c.case, c.expected) for c in taken]
    if is_stuck(best[1]) or all(c.numbers_agree for c in best[1]):
        return best
    for convention in others:
        other = bench.with_target(replace(bench.target, convention=convention))
        failing = sorted(
            (c for c in best[1] if not c.numbers_agree), key=lambda c: number_count(*c.case.inputs)
        )
        failing = failing[:: math.ceil(len(failing) / _SCREENING_CASES)]
        found = other.screen([(c.case, c.expected) for c in failing])
        if merit(found) <= merit(failing) and not _has_stalled(found):
            continue
        if not _has_stalled(found):
            found = other.screen(answered)
        if _has_stalled(found):
            # This may be the right way to call it, so its failures in other ways prove nothing.
            return other, [c for c in found if c.got.status == "stalled"]
        if merit(found) > merit(best[1]) and not _hides_a_difference(found, best[1]):
            best = other, found
            if all(c.numbers_agree for c in found):
                break
    return best


def is_stuck(comparisons: Sequence[Comparison]) -> bool:
    """Whether trying other ways of calling it would be in vain, or too slow."""
    endings = ("unloadable", "timed-out", "crashed", "stalled")
    return any(c.got.status in endings for c in comparisons)


def _has_stalled(comparisons: Sequence[Comparison]) -> bool:
    return any(c.got.status == "stalled" for c in comparisons)


def _hides_a_difference(found: Sequence[Comparison], before: Sequence[Comparison]) -> bool:
    """Whether something that was wrong is now not compared, which does not make it right."""
    wrong = {c.case.id: c.differing for c in before}
    return any(
        name not in c.outcomes or c.outcomes[name].unchecked
        for c in found
        if c.got.returned
        for name in wrong.get(c.case.id, ())
    )


def merit(comparisons: Sequence[Comparison]) -> tuple[int, int, int]:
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
    (first,) = bench.try_on(answered[:1])
    if not first.agrees:
        return [first]
    shared = bench.target.interface.literals.keys() & first.got.shared_inputs
    usable = [(case, answer) for case, answer in answered[1:] if case.variables.keys() <= shared]
    # The port may have derived one input from another, so it gets all of them every time.
    literals = {name: bench.target.interface.literals[name] for name in sorted(shared)}
    complete = [
        (replace(case, variables=literals | case.variables), answer) for case, answer in usable
    ]
    others = bench.comparer.by_the_floor(usable, bench.run(complete))
    return bench.comparer.settled([first, *others])
