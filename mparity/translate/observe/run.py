"""Observing originals: each on its own cases, and each helper also as its scripts use it."""

import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from mparity.compare import tolerance
from mparity.compare.verdict import work_of
from mparity.course.originals import Original
from mparity.model.cases import Case, Reference
from mparity.reference.copies import Mode
from mparity.reference.live import LiveOracle
from mparity.system.batches import doubling
from mparity.translate.observe.instrument import Forced, Instrumenter
from mparity.translate.observe.probing import branches_to_force, is_safe_to_force
from mparity.translate.packages import resolved
from mparity.translate.profile import Place, Profile, read_log

Seen = dict[Original, Profile]

# Watching is far slower than running, so the later cases of a slow original are left out.
_MOST_WORK = 10 * tolerance.WORK_PER_CASE
_CASES_WITH_HELPERS = 2
_FORCED_RUNS, _FORCED_RUNS_IF_SLOW = 24, 2


def observe(
    original: Original, oracle: LiveOracle, reference: Reference, helpers: Collection[Original] = ()
) -> Seen:
    """`helpers` are watched too, on its first cases, which show them in use."""
    return merged([{original: Profile()}, *_runs(original, oracle, reference, helpers)])


def observe_helpers(caller: Original, oracle: LiveOracle, helpers: Collection[Original]) -> Seen:
    """For a caller that is not itself to be translated, and so is not watched."""
    # One that passed its time will do so again.
    is_late = oracle.recorder.recording(caller).observation.status == "timed-out"
    watcher = _Watcher(caller, helpers, oracle)
    return watcher.run([oracle.first_case(caller)], "plain" if is_late else "counted")[0]


def observe_cases(original: Original, oracle: LiveOracle, cases: Sequence[Case]) -> Profile:
    return _Watcher(original, [original], oracle).run(cases)[0][original]


def probe(original: Original, oracle: LiveOracle, seen: Profile, lines: Collection[int]) -> Profile:
    """`seen`, completed by forcing the way to `lines`."""
    needs = oracle.course.library.needs(original)
    forced = branches_to_force(resolved(needs), seen, lines)
    if not forced or not is_safe_to_force(needs):
        return seen
    reference = oracle.reference(original)
    cases = sorted(reference.cases, key=lambda case: work_of(reference.expected[case.id]))
    if not cases:
        return seen
    # A forced branch may end its run, with an error or a `return`, before another has its turn.
    slowest = max(work_of(reference.expected[case.id]) for case in cases[:_FORCED_RUNS])
    count = _FORCED_RUNS if slowest * _FORCED_RUNS < _MOST_WORK else _FORCED_RUNS_IF_SLOW
    runs = list(islice(cycle(cases), count)) if original.file.function else reference.cases[:1]
    shown, _ = _Watcher(original, [original], oracle, forced).run(runs, "counted")
    return seen.completed_by(shown[original])


def merged(parts: Iterable[Seen]) -> Seen:
    seen: Seen = {}
    for part in parts:
        for original, profile in part.items():
            seen[original] = seen.get(original, Profile()) | profile
    return seen


def _runs(
    original: Original, oracle: LiveOracle, reference: Reference, helpers: Collection[Original]
) -> Iterator[Seen]:
    cases = reference.cases
    function, runs_alone = original.file.function, oracle.course.runs_alone(original)
    if not cases:
        # A script that fails half way still shows what its first half does.
        if runs_alone:
            first_case = oracle.first_case(original)
            # One that passed its time will do so again.
            allowed_as: Mode = "counted" if reference.is_settled else "plain"
            watcher = _Watcher(original, [original, *helpers], oracle)
            yield watcher.run([first_case], allowed_as)[0]
        return
    batches = list(doubling(cases)) if function else [(case,) for case in cases]
    if helpers:
        first = cases[:_CASES_WITH_HELPERS] if function else cases[:1]
        seen, has_finished = _Watcher(original, [original, *helpers], oracle).run(first)
        yield seen
        # Watching the helpers too may have taken more than the time allowed.
        batches = batches[has_finished:]
    work_left, watcher = _MOST_WORK, _Watcher(original, [original], oracle)
    for batch in batches:
        yield watcher.run(batch)[0]
        work_left -= sum(reference.expected[case.id].work or 0 for case in batch)
        if work_left < 0:
            return


class _Watcher:
    """Runs `entry`, with copies of the `watched` originals that log what they compute."""

    def __init__(
        self,
        entry: Original,
        watched: Collection[Original],
        oracle: LiveOracle,
        forced: Forced | None = None,
    ) -> None:
        self._entry, self._oracle, self._count = entry, oracle, 0
        self._texts: dict[Original, str] = {}
        self._places: dict[Original, dict[int, Place]] = {}
        for original in watched:
            file = resolved(oracle.course.library.needs(original))
            instrumenter = Instrumenter(file, self._count, forced or {}, is_entry=original is entry)
            self._texts[original], self._places[original] = instrumenter.text(), instrumenter.places
            self._count += len(instrumenter.places)

    def run(self, cases: Sequence[Case], allowed_as: Mode = "perturbed") -> tuple[Seen, bool]:
        """Also says whether it ran to its end.

        Cases that are known to end get the longest time, so that watching is never what stops them.
        """
        folder, runner = self._entry.home, self._oracle.runner(self._entry)
        with tempfile.NamedTemporaryFile(dir=self._oracle.session.scratch, suffix=".log") as log:
            sources = {folder / name: text for name, text in _logging_functions().items()}
            sources[folder / "__mp_log__.m"] = (
                "function [places, file] = __mp_log__()\n"
                f"  places = {self._count + 1};\n"
                f"  file = char({list(log.name.encode())});\n"
                "end\n"
            )
            answers = runner.run_edited(self._texts, sources, cases, allowed_as)
            logged = Path(log.name).read_text()
        seen = {original: read_log(logged, places) for original, places in self._places.items()}
        return seen, all(answer.returned for answer in answers)


@cache
def _logging_functions() -> dict[str, str]:
    return {file.name: file.read_text() for file in (Path(__file__).parent / "m").glob("*.m")}
