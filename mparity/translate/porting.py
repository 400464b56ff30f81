"""`mparity port`: observe, draft, write, and verify on cases that the drafts have not seen."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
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
from mparity.reference.live import LiveOracle
from mparity.system.progress import ProgressBar, in_parallel, no_progress
from mparity.translate import writing
from mparity.translate.accepting import accept
from mparity.translate.drafting import Draft, Drafter, importable_ports
from mparity.translate.generalising import generalised
from mparity.translate.observe.run import Seen, merged, observe, observe_helpers, probe
from mparity.translate.profile import Profile
from mparity.translate.rounds import seen_rounds, unseen_rounds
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
    with closing(Launcher()) as launcher, open_live_oracle(course, options) as oracle:
        originals = _with_unported_helpers(course, wanted)

        def watch(original: Original) -> Seen:
            reached = course.library.needs(original).originals[1:]
            helpers = [helper for helper in reached if helper in originals]
            if original not in originals:
                return observe_helpers(original, oracle, helpers)
            rounds, observed = seen_rounds(oracle, original), partial(observe, original, oracle)
            # Unlike a loop's variable, `map` lets go of a round before the next is found.
            return merged([observed(next(rounds), helpers), *map(observed, rounds)])

        # A script that has a port already still shows how its helpers are used.
        callers = (caller for original in originals for caller in course.callers(original))
        with progress_bar("Observing") as progress:
            seen = merged(in_parallel(watch, list(dict.fromkeys([*originals, *callers])), progress))
            seen = _completed(oracle, {original: seen[original] for original in originals})
            seen, assumed = generalised(oracle, PortRunner(launcher), seen)
        drafts, helper_files = Drafter(course, seen, assumed).drafts()
        written = writing.write_drafts(drafts, helper_files)
        ported = replace(course, port_tree=Tree(course.port_tree.root))
        verifier = Verifier(ported, oracle, PortRunner(launcher))

        def finish(draft: Draft) -> Result:
            if draft in written or draft in earlier:
                return accept(draft, verifier, unseen_rounds(oracle, draft.original), notebooks)
            message = f"{course.shown(draft.path)} holds other code, so nothing was written"
            return replace(verifier.check(draft.original, None), message=message)

        with progress_bar("Verifying") as progress:
            results = in_parallel(finish, [*drafts, *earlier], progress, lambda d: str(d.original))
        versions = oracle.versions() | {"NumPy": np.__version__}
    report = Report(tuple(results), seed=oracle.seed, versions=versions, skipped=skipped)
    return Ported(report, kept)


def _with_unported_helpers(course: Course, wanted: Sequence[Original]) -> list[Original]:
    reached = {helper for o in wanted for helper in course.library.needs(o).originals[1:]}
    helpers = (o for o in course.everything if o in reached and o.kind == "function")
    helpers = (helper for helper in helpers if not helper.class_name)
    return list(dict.fromkeys([*wanted, *(o for o in helpers if not importable_ports(course, o))]))


def _completed(oracle: LiveOracle, seen: Seen) -> Seen:
    """Lines that are refused only because no case reaches them are probed, and tried again."""

    def probed(original: Original) -> Profile:
        return probe(original, oracle, seen[original], drafter.refused_lines(original))

    drafter = Drafter(oracle.course, seen)
    for _ in range(_PROBING_ROUNDS):
        refused = [original for original in seen if drafter.refused_lines(original)]
        found = dict(zip(refused, in_parallel(probed, refused, no_progress), strict=True))
        if all(profile == seen[original] for original, profile in found.items()):
            break
        seen = seen | found
        drafter = Drafter(oracle.course, seen)
    return seen
