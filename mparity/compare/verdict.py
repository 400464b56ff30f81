"""The verdict: a pure function of the two sides. docs/architecture.md gives the rule.

A caller fetches the spreads that `spreads_wanted` names until it names none, then calls `judge`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mparity.compare import tolerance
from mparity.compare.comparison import PLOTS, Comparison
from mparity.model.cases import Fault, Observation, Reference
from mparity.model.results import Verdict
from mparity.model.values import Array, is_whole

_ERROR = "<error>"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    # Why, where no mismatch says it.
    fault: Fault | None = None
    # A result whose numbers the port has typed in.
    typed_result: str | None = None


def work_of(answer: Observation) -> int:
    """A run that was not counted is taken to be long."""
    return tolerance.MOST_WORK_OF_A_VARIANT if answer.work is None else answer.work


def spreads_wanted(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """The cases to measure next, cheapest first.

    Once a result has convicted the port, its other cases are measured only as far as that is cheap.
    """
    measured = [c for c in comparisons if c.spread is not None]
    convicted = {name for c in comparisons if _is_proven(c) for name in _charges(c)}
    left = tolerance.WORK_PER_CASE - sum(work_of(c.expected) for c in measured)
    wanted: list[Comparison] = []
    for c in sorted(comparisons, key=lambda c: work_of(c.expected)):
        # A spread may show that what the port lacks only counts a solver's work.
        certain = {
            n for n, o in c.outcomes.items() if o.is_certain and not c.interface.calls_solver
        }
        charges = set(_charges(c)) - certain
        if c.spread is not None or not charges or (_ERROR in charges & convicted):
            continue
        left -= work_of(c.expected)
        if left >= 0 or (not wanted and not charges <= convicted):
            wanted.append(c)
    return wanted


def _charges(c: Comparison) -> list[str]:
    """The results that differ, or the port's error."""
    return [_ERROR] if c.got.status == "raised" and c.has_failed else c.differing


def _is_proven(c: Comparison) -> bool:
    """Whether a spread can no longer excuse it. An example is never taken for ill-posed."""
    return c.spread is not None or not (c.got.returned or c.case.generated)


def proven_failures(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """The failing cases, without those that an unmeasured spread might have excused."""
    failing = (c for c in comparisons if c.has_failed)
    return [
        c
        for c in failing
        if c.spread or c.numbers_agree or c.overall.is_certain or not c.got.returned
    ]


def judge(
    reference: Reference, comparisons: Sequence[Comparison], *, varies_every_input: bool = False
) -> Judgement:
    """`varies_every_input`: an input that a script's port lacks may hide pasted answers."""
    tried = [c for c in comparisons if c.got.status != "not-run"]
    if failing := [c for c in tried if c.has_failed]:
        if any(c.got.returned for c in tried):
            return Judgement(Verdict.DIFFERENT)
        return Judgement(Verdict.BROKEN, failing[0].got.fault)
    if unserved := next((c for c in tried if not (c.got.returned or c.agrees)), None):
        return Judgement(Verdict.INCONCLUSIVE, unserved.got.fault)
    if typed := _typed_result(tried[0]):
        return Judgement(Verdict.DIFFERENT, typed_result=typed)
    if reason := next(_gaps_in_evidence(tried), None):
        return Judgement(Verdict.INCONCLUSIVE, Fault(reason))
    if varies_every_input and (unvaried := ", ".join(_unvaried_inputs(reference, tried[0]))):
        reason = f"The results agree, but no variable holds {unvaried} to try other values of"
        return Judgement(Verdict.INCONCLUSIVE, Fault(reason))
    identical = all(c.overall.identical and not c.leeway for c in tried)
    return Judgement(Verdict.IDENTICAL if identical else Verdict.EQUIVALENT)


def _gaps_in_evidence(tried: Sequence[Comparison]) -> Iterator[str]:
    """Why comparisons that convict nobody do not prove the port right."""
    yield from (c.spread.problem for c in tried if c.spread and c.spread.problem)
    results = list(dict.fromkeys(name for c in tried for name in c.outcomes))
    if not results and tried[0].interface.kind == "script":
        yield "The script leaves no results to compare. Name some with `results` in mparity.toml"
    elif not results:
        yield "It returns nothing, and the two sides draw nothing that can be compared"
    for name in results:
        having = [c for c in tried if name in c.outcomes]
        if name != PLOTS or len(results) == 1 or any(c.outcomes[name].is_near_miss for c in having):
            yield from _gaps_in_result(name, having)
    if {*results} <= {*tried[0].interface.constants, PLOTS}:
        found, left_out = tried[0].figure_lines
        if left_out and not found:
            yield f"Only constants were compared, and not the figure of line {left_out[0]}"
    if len(tried) == 1 and (typed := _typed_site(tried[0])):
        yield f"The port's source spells out {typed}, and has no input that could be varied"
    if not any(c.overall.has_numbers or c.overall.is_noise for c in tried):
        yield f"There is no number in {', '.join(results)} to check: all are empty or NaN"


def _gaps_in_result(name: str, tried: Sequence[Comparison]) -> Iterator[str]:
    """More cases must confirm a result than leave it unsettled."""
    confirmed, unsettled, is_only_noise = 0, [], False
    for c in tried:
        outcome = c.outcomes[name]
        if outcome.unchecked:
            yield outcome.unchecked
        elif outcome.unsettled:
            unsettled += [outcome.unsettled] * (
                tolerance.CASES_PER_NEAR_MISS if outcome.is_near_miss else 1
            )
        elif outcome.is_noise and not _has_computed_evidence(c):
            is_only_noise = True
        else:
            confirmed += outcome.has_evidence or outcome.is_noise
    if unsettled and confirmed <= len(unsettled):
        first = unsettled[0]
        yield (
            f"Rounding decides {name}: the original does not repeat it when its arithmetic is "
            f"perturbed, so nothing shows whether {first.where} is right (Octave {first.expected}, "
            f"Python {first.got}). Declare `rtol`, `order` or `ignore` for it in mparity.toml"
        )
    elif is_only_noise and not confirmed:
        yield f"{name} is rounding noise, and nothing that it is computed from could be compared"


def _has_computed_evidence(c: Comparison) -> bool:
    """Inputs, literals and sizes are none: no rerun moves them."""
    sources = (o for o in c.shared_variables.values() if o.agrees)
    return c.overall.has_computed_evidence or any(o.has_computed_evidence for o in sources)


def _typed_result(first: Comparison) -> str | None:
    interface = first.interface
    for name in first.got.typed_results:
        value = first.expected.values.get(name)
        is_count = isinstance(value, Array) and value.data.size == 1 and is_whole(value.data)
        if name in interface.computed and (name in interface.final or not is_count):
            return name
    return None


def _typed_site(only: Comparison) -> str | None:
    """The title of a computed value, if the port prints none but numbers that it has typed in."""
    needed = [found for found in only.findings if found.site.need == "required" and found.outcome]
    is_computed = any(
        o.has_evidence
        for k, o in only.outcomes.items()
        if k in only.interface.computed and not o.is_printed
    )
    typed = [found.site.title for found in needed if found.is_typed]
    return typed[0] if typed and not is_computed else None


def _unvaried_inputs(reference: Reference, first: Comparison) -> list[str]:
    """A script's inputs that matter to its results, and that the port has no variable for."""

    def is_idle(name: str) -> bool:
        alone = [pair for pair in reference.answered if pair[0].variables.keys() == {name}]
        changes = (replace(first, expected=a, got=first.expected, spread=None) for _, a in alone)
        return bool(alone) and all(change.numbers_agree for change in changes)

    cases = reference.cases if reference.interface.kind == "script" else ()
    changes = (change for case in cases for change in case.variables.items())
    varied = dict.fromkeys(name for name, value in changes if isinstance(value, Array))
    return [name for name in varied if name not in first.got.shared_inputs and not is_idle(name)]
