"""`mparity port`: observe, draft, write, and verify on cases that the drafts have not seen."""

import threading
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from mparity.course.course import Course
from mparity.course.files import Tree
from mparity.course.originals import Original
from mparity.model.errors import MparityError
from mparity.model.results import Report, Result
from mparity.python.launcher import Launcher
from mparity.python.port_folder import exists
from mparity.python.runner import PortRunner
from mparity.reference.cache import CachedOracle
from mparity.reference.live import LiveOracle
from mparity.system.progress import Progress, ProgressBar, in_parallel, no_progress
from mparity.system.store import Store, cache_folder
from mparity.translate import writing
from mparity.translate.accepting import finished, verified
from mparity.translate.drafting import Draft, Drafter, importable_ports
from mparity.translate.generalising import Assumed, generalised
from mparity.translate.observe.run import Seen, merged, observe, observe_helpers, probe
from mparity.translate.plain_run import PlainRunner
from mparity.translate.profile import Profile
from mparity.translate.rounds import further_seen_rounds, is_quick_script, unseen_rounds
from mparity.verify.course_run import Options, Verifier, open_live_oracle, planned_checks

_PROBING_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Ported:
    """`kept` are the originals that had a port already."""

    report: Report
    kept: tuple[str, ...]


def port_course(
    course: Course, options: Options, progress_bar: ProgressBar, *, notebooks: bool = False
) -> Ported:
    checks, skipped = planned_checks(course, options.selection)
    if not checks:
        raise MparityError("There is nothing to port: every original is skipped, or not selected.")
    wanted = [original for original, port in checks if port is None or not exists(port)]
    earlier = [draft for o, port in checks if port and (draft := writing.unsettled_draft(o, port))]
    open_work = {*wanted, *(draft.original for draft in earlier)}
    kept = tuple(dict.fromkeys(course.label(o) for o, _ in checks if o not in open_work))
    if not open_work:
        return Ported(Report((), skipped=skipped), kept)
    with (
        closing(Launcher()) as launcher,
        closing(PlainRunner()) as plain,
        open_live_oracle(course, options) as oracle,
        closing(Store(cache_folder())) as store,
    ):
        originals, runner = _with_unported_helpers(course, wanted), PortRunner(launcher)
        with progress_bar("Observing") as progress:
            observed = _observed(oracle, CachedOracle(oracle, store), originals, progress)
        with progress_bar("Probing") as progress:
            drafter = _completed(oracle, Drafter(course, observed), observed, progress)
            seen, assumed = generalised(oracle, runner, dict(drafter.seen), progress)
        drafts, helper_files = drafter.renewed(seen, assumed).drafts()
        written = writing.write_drafts(drafts, helper_files)
        quick = {d for d in written if is_quick_script(oracle.reference(d.original))}
        redrafter = _Redrafter(oracle, observed, seen, assumed)
        with_drafts = _verifier(oracle, runner)

        def finish(draft: Draft) -> Result:
            original, verifier = draft.original, with_drafts
            if draft not in written and draft not in earlier:
                message = f"{course.shown(draft.path)} holds other code, so nothing was written"
                return replace(verifier.check(original, None), message=message)
            result = verified(draft, verifier, plain, unseen_rounds(oracle, original))
            if not result.passed and draft in quick and (wider := redrafter.replaced(draft)):
                draft, verifier = wider, _verifier(oracle, runner)
                result = verified(draft, verifier, plain, unseen_rounds(oracle, original))
            return finished(draft, result, verifier.course, notebooks)

        with progress_bar("Verifying") as progress:
            results = in_parallel(finish, [*drafts, *earlier], progress, lambda d: str(d.original))
        versions = oracle.versions() | {"NumPy": np.__version__}
    report = Report(tuple(results), seed=oracle.seed, versions=versions, skipped=skipped)
    return Ported(report, kept)


def _with_unported_helpers(course: Course, wanted: Sequence[Original]) -> list[Original]:
    reached = {helper for o in wanted for helper in course.library.needs(o).originals[1:]}
    helpers = (o for o in sorted(reached, key=course.key) if o.kind == "function")
    helpers = (helper for helper in helpers if not helper.class_name)
    return list(dict.fromkeys([*wanted, *(o for o in helpers if not importable_ports(course, o))]))


def _verifier(oracle: LiveOracle, runner: PortRunner) -> Verifier:
    """One that sees the ports as they are now."""
    course = oracle.course
    return Verifier(replace(course, port_tree=Tree(course.port_tree.root)), oracle, runner)


def _observed(
    oracle: LiveOracle, cache: CachedOracle, originals: Sequence[Original], progress: Progress
) -> Seen:
    """Their first rounds are the cases of `verify`, which then finds them in the `cache`."""
    course, is_wanted = oracle.course, set(originals).__contains__

    def watch(original: Original) -> Seen:
        helpers = list(filter(is_wanted, course.library.needs(original).originals[1:]))
        if not is_wanted(original):
            return observe_helpers(original, oracle, helpers)
        cache.keep(original)
        return observe(original, oracle, oracle.reference(original), helpers)

    # A script that has a port already still shows how its helpers are used.
    callers = (caller for original in originals for caller in course.callers(original))
    seen = merged(in_parallel(watch, list(dict.fromkeys([*originals, *callers])), progress))
    return {original: seen[original] for original in originals}


def _completed(
    oracle: LiveOracle, drafter: Drafter, originals: Collection[Original], progress: Progress
) -> Drafter:
    """Lines of `originals` that are refused only because no case reaches them are probed."""

    def probed(original: Original) -> Profile:
        return probe(original, oracle, drafter.seen[original], drafter.refused_lines(original))

    for _ in range(_PROBING_ROUNDS):
        refused = [original for original in originals if drafter.refused_lines(original)]
        found = dict(zip(refused, in_parallel(probed, refused, progress), strict=True))
        if all(profile == drafter.seen[original] for original, profile in found.items()):
            break
        drafter = drafter.renewed({**drafter.seen, **found}, drafter.assumed)
    return drafter


@dataclass(frozen=True, eq=False)
class _Redrafter:
    """Few scripts need more than one round of cases, so the rest are observed only on failure.

    `observed` is what the first round showed, and `seen` that with what probing added.
    """

    oracle: LiveOracle
    observed: Seen
    seen: Seen
    assumed: Assumed
    # Two drafts may each need a new helper module.
    _writing: threading.Lock = field(default_factory=threading.Lock)

    def replaced(self, draft: Draft) -> Draft | None:
        """The draft that has taken the place of a script's, if further rounds give another."""
        oracle, script = self.oracle, draft.original
        # Unlike a loop's variable, `map` lets go of a round before the next is found.
        further = map(partial(observe, script, oracle), further_seen_rounds(oracle, script))
        wider = merged([{script: self.observed[script]}, *further])
        if wider[script] == self.observed[script]:
            return None
        used = oracle.course.library.needs(script).originals
        seen = {o: self.seen[o] for o in used if o in self.seen} | wider
        drafter = Drafter(oracle.course, seen, self.assumed)
        drafter = _completed(oracle, drafter, [script], no_progress)
        with self._writing:
            drafts, helper_files = drafter.drafts()
            (new,) = (found for found in drafts if found.original is script)
            if new.text == draft.text or not writing.withdraw(draft):
                return None
            return new if writing.write_drafts([new], helper_files) else None
