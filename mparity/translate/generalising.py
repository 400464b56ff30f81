"""Making a function's draft right, or loud, on kinds of input that its cases lack.

The draft is run on the probes that the original accepts. Where the two part, a draft for the wider
profile takes its place if that agrees and is hardly longer. Otherwise the draft gets a check.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from mparity.compare import tolerance
from mparity.compare.answers import with_spread
from mparity.compare.comparison import Comparison
from mparity.compare.verdict import work_of
from mparity.course.file_guess import files_used
from mparity.course.originals import Original
from mparity.matlab import nodes as n
from mparity.matlab.meaning import makes_complex
from mparity.model.cases import Answered, Case, Observation, Reference
from mparity.model.naming import snake_case
from mparity.model.values import Array, number_count, parts
from mparity.python.convention import Convention
from mparity.python.discovery import Port
from mparity.python.port_folder import port_folder
from mparity.python.runner import HandleServer, PortRunner, Target
from mparity.python.source import Source
from mparity.reference.live import LiveOracle
from mparity.system.progress import Progress, in_parallel
from mparity.translate.assumptions import Assumption
from mparity.translate.drafting import Drafter
from mparity.translate.kinds import Kind
from mparity.translate.observe.run import Seen, observe_cases
from mparity.translate.other_inputs import Probe, probes_of
from mparity.translate.packages import resolved
from mparity.translate.profile import Profile, parameter, place_of
from mparity.verify.calling import try_port
from mparity.verify.check import port_seconds
from mparity.verify.trial import Bench, Comparer

Assumed = Mapping[Original, Sequence[Assumption]]

_PROBED_CASES, _KNOWN_CASES = 2, 6
# A probe that takes this many times the work of its case may never end.
_MOST_SLOWDOWN = 10
# The traits that a general form can do without. For those that are worth it, one is sought even if
# the draft raises by itself.
_WORTH_WIDENING = ("square", "vector", "found", "stays real")
_WIDENED = (*_WORTH_WIDENING, "tall", "symmetric", "real")
# In nodes of its tree: about two calls.
_MOST_GROWTH = 20
_CLUTTER = re.compile(r"\bcomplex\b|np\.real\(|emath|atleast_|NotImplemented")
# All that a draft may gain of it, where real arguments can give a complex result.
_COMPLEX_ROOTS = re.compile(r"emath|(?<![(=])complex")
_SEARCHES = {"find", "ismember", "strfind"}
# A draft that checks the first trait has no need to check the second.
_IMPLIED = (("square", "tall"), ("symmetric", "square"), ("symmetric", "tall"))


def generalised(
    oracle: LiveOracle, runner: PortRunner, seen: Seen, progress: Progress
) -> tuple[Seen, Assumed]:
    """Helpers come first, since what they check their callers need not."""
    seen, assumed = dict(seen), dict[Original, Sequence[Assumption]]()
    left = [o for o in seen if o.file.function and o.file.function.outputs and not o.class_name]
    needs = oracle.course.library.needs
    while left:
        ready = [o for o in left if not any(h in left for h in needs(o).originals[1:])] or left
        work = partial(_generalised, oracle, runner, dict(seen), dict(assumed))
        for original, found in zip(ready, in_parallel(work, ready, progress), strict=True):
            seen[original], assumed[original] = found
        left = [original for original in left if original not in ready]
    return seen, assumed


def _generalised(
    oracle: LiveOracle, runner: PortRunner, seen: Seen, assumed: Assumed, original: Original
) -> tuple[Profile, Sequence[Assumption]]:
    reference, profile = oracle.reference(original), seen[original]
    if reference.problem or not (probes := _accepted_probes(oracle, original, profile)):
        return profile, ()
    with oracle.handles(original, reference) as serve:
        prober = _Prober(oracle, runner, original, seen, assumed, probes, serve)
        if not (best := prober.attempt(profile)):
            return profile, ()
        for trait in _WIDENED:
            best = prober.widened(best, trait) or best
    return best.profile, _assumptions([probe for probe in probes if probe in best.wrong])


def _accepted_probes(
    oracle: LiveOracle, original: Original, profile: Profile
) -> dict[Probe, Observation]:
    reference, function = oracle.reference(original), original.file.function
    assert function
    kinds = {name: profile.kind(function, parameter(name)) for name in function.params}
    needs = oracle.course.library.needs(original)
    made = partial(
        probes_of,
        searches=bool(_SEARCHES & needs.external),
        takes_roots=makes_complex([o.file for o in needs.originals], needs.external),
    )
    models = _models(reference)
    probes = [probe for case, _ in models for probe in made(case, reference.interface, kinds)]
    if not probes:
        return {}
    most_work = _MOST_SLOWDOWN * max(20, *(work_of(answer) for _, answer in models))
    answers = oracle.runner(original).counted([probe.case for probe in probes], most_work)
    usual = {name for _, answer in reference.answered for name in _complex_results(answer)}
    return {
        probe: answer
        for probe, answer in zip(probes, answers, strict=True)
        if answer.returned and (probe.trait != "stays real" or _complex_results(answer) - usual)
    }


def _complex_results(answer: Observation) -> set[str]:
    return {
        name
        for name, value in answer.values.items()
        if any(isinstance(part, Array) and part.data.dtype.kind == "c" for part in parts(value))
    }


def _models(reference: Reference) -> Answered:
    """The cases to make probes of: quick ones, with every argument, and no array cut very short."""

    def merit(pair: tuple[Case, Observation]) -> tuple[int, int, int, int]:
        case, answer = pair
        lengths = (k for arg in case.args if isinstance(arg, Array) for k in arg.shape)
        is_slow = work_of(answer) > tolerance.WORK_PER_CASE / _MOST_SLOWDOWN
        return is_slow, -len(case.args), -sum(min(k, 3) for k in lengths), number_count(*case.args)

    quick = (pair for pair in reference.answered if work_of(pair[1]) <= tolerance.WORK_PER_CASE)
    ranked = sorted(quick, key=merit)
    return ranked[: 1 if ranked and merit(ranked[0])[0] else _PROBED_CASES]


def _assumptions(wrong: Sequence[Probe]) -> list[Assumption]:
    """Where one parameter alone makes the draft wrong, those changed with it are not blamed."""
    alone = {probe.breaks[0] for probe in wrong if len(probe.breaks) == 1}
    blamed = (p for p in wrong if len(p.breaks) == 1 or alone.isdisjoint(p.breaks))
    found = dict.fromkeys(assumption for probe in blamed for assumption in probe.breaks)
    implied = {Assumption(weak, a.param) for a in found for t, weak in _IMPLIED if a.trait == t}
    return [assumption for assumption in found if assumption not in implied]


@dataclass(frozen=True, eq=False)
class _Attempt:
    """A draft that agrees on known cases, and the probes on which it is `wrong`, or `raises`."""

    profile: Profile
    text: str
    wrong: frozenset[Probe]
    raises: frozenset[Probe]


@dataclass(frozen=True, eq=False)
class _Prober:
    oracle: LiveOracle
    runner: PortRunner
    original: Original
    seen: Seen
    assumed: Assumed
    probes: Mapping[Probe, Observation]
    serve_handle: HandleServer

    def widened(self, narrow: _Attempt, trait: str) -> _Attempt | None:
        failing = narrow.wrong | narrow.raises if trait in _WORTH_WIDENING else narrow.wrong
        if not (probes := [p for p in self.probes if p.trait == trait and p in failing]):
            return None
        shown = observe_cases(self.original, self.oracle, [probe.case for probe in probes])
        wider = self._by_columns if trait == "vector" else Profile.widened_by
        wide = self.attempt(wider(narrow.profile, shown), narrow.text, trait)
        return wide if wide and (wide.wrong | wide.raises).isdisjoint(probes) else None

    def _by_columns(self, narrow: Profile, shown: Profile) -> Profile:
        """Vectors stay 1-D, and the calls that were given matrices in their place are marked."""
        nodes = n.walk(*resolved(self.oracle.course.library.needs(self.original)).body)
        calls = (node for node in nodes if isinstance(node, n.Apply) and node.args)
        marked = (c for c in calls if narrow.kind(c.args[0]).rank == 1 < shown.kind(c.args[0]).rank)
        return narrow | Profile({place_of(call, "by columns"): Kind() for call in marked})

    def attempt(self, profile: Profile, rival: str = "", trait: str = "") -> _Attempt | None:
        """None if the draft fails on known cases, or reads much worse than its `rival`."""
        text, bench = self._drafted(profile)
        if text == rival or (rival and not _reads_as_well(text, rival, trait)):
            return None
        reference = bench.comparer.reference
        known = sorted(reference.answered, key=lambda pair: work_of(pair[1]))
        known = known[:: -(-len(known) // _KNOWN_CASES)]
        bench, comparisons = try_port(bench, replace(reference, cases=tuple(c for c, _ in known)))
        if not all(comparison.agrees for comparison in comparisons):
            return None
        failed = {probe: c for probe, c in self._compared(bench) if not c.numbers_agree}
        raises = frozenset(probe for probe, c in failed.items() if _refuses(c.got))
        return _Attempt(profile, text, frozenset(failed) - raises, raises)

    def _compared(self, bench: Bench) -> Iterator[tuple[Probe, Comparison]]:
        """A difference that rounding could explain is measured, in one job for all."""
        found: list[Comparison] = []
        answered = [(probe.case, answer) for probe, answer in self.probes.items()]
        while len(found) < len(answered):
            # One that hangs ends the batch.
            first, *rest = bench.screen(answered[len(found) :])
            found += [first, *takewhile(lambda c: c.got.status != "not-run", rest)]
        doubtful = [c for c in found if c.got.returned and c.differing and not c.overall.is_certain]
        spreads = bench.comparer.spreads([(c.case, c.expected) for c in doubtful])
        for probe, c in zip(self.probes, found, strict=True):
            measured = with_spread(c, spreads[c.case.id]) if c in doubtful else c
            # What rounding decides on a singular matrix is worth a warning all the same.
            yield probe, c if probe.trait == "full rank" and measured.is_ill_posed else measured

    def _drafted(self, profile: Profile) -> tuple[str, Bench]:
        """The draft's text, and a bench on which it runs with its helpers. No file is written."""
        course, original = self.oracle.course, self.original
        reference, needs = self.oracle.reference(original), course.library.needs(original)
        seen = {o: self.seen[o] for o in needs.originals if o in self.seen} | {original: profile}
        drafts, sources = Drafter(course, seen, self.assumed).drafts()
        sources |= {draft.path: draft.text for draft in drafts}
        (draft,) = (draft for draft in drafts if draft.original is original)
        # As one file, they show every import of a port that exists already.
        everything = "\n".join(sources.values()).split("\n")
        port = Port(Source(draft.path, tuple(everything)))
        staging = port_folder(course).staging(port, needs.staging, files_used(needs, reference))
        target = Target(
            staging.with_sources(sources),
            draft.path,
            snake_case(original.name),
            reference.interface,
            port_seconds(course.timeout(original), reference),
            Convention(zero_based=course.settings(original).zero_based),
            serve_handle=self.serve_handle,
            original_seconds=reference.slowest_seconds,
        )
        spreads = partial(self.oracle.spreads, original, reference)
        comparer = Comparer(reference, course.settings(original).freedoms, spreads)
        return draft.text, Bench(self.runner, target, comparer)


def _refuses(answer: Observation) -> bool:
    """A subscript that is out of range here may be in range, and wrong, for other numbers."""
    return answer.status == "raised" and "IndexError" not in str(answer.fault)


def _reads_as_well(text: str, rival: str, trait: str) -> bool:
    size, rival_size = (len(list(ast.walk(ast.parse(code)))) for code in (text, rival))
    if trait == "stays real":
        text, rival = (_COMPLEX_ROOTS.sub("", code) for code in (text, rival))
    is_cluttered = len(_CLUTTER.findall(text)) > len(_CLUTTER.findall(rival))
    return size <= rival_size + _MOST_GROWTH and not is_cluttered
