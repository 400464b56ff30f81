"""Checking a whole course."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import TypeVar

import numpy as np

from mparity.course.course import Course
from mparity.course.originals import SUFFIXES, Original
from mparity.matlab.names import free_names
from mparity.matlab.parser import parse
from mparity.model.cases import Reference
from mparity.model.errors import MparityError
from mparity.model.libraries import INSTALL_COMMANDS
from mparity.model.naming import fold, snake_case
from mparity.model.results import Report, Result, Verdict
from mparity.model.stored import Findings, disagreement
from mparity.octave.runner import OctaveRunner
from mparity.octave.session import Session
from mparity.python.discovery import Port
from mparity.python.launcher import Launcher
from mparity.python.port_folder import exists, port_folder
from mparity.python.runner import PortRunner
from mparity.python.spawning import trusting_launcher
from mparity.reference.cache import CachedOracle
from mparity.reference.live import LiveOracle, Sampling
from mparity.reference.oracle import Oracle
from mparity.system.progress import Progress, in_parallel, no_progress
from mparity.system.store import Store, cache_folder
from mparity.verify.pair import blank_result, check_port

R = TypeVar("R")
Check = tuple[Original, Port | None]

_CLASS = (
    "A class is checked through the scripts and functions that use it, and none of those is "
    "checked here. Write one, or give this original a `skip` in mparity.toml"
)


@dataclass(frozen=True)
class Options:
    exact: bool = False
    # None: 0, or whatever the baseline was recorded with.
    seed: int | None = None
    calls: Sequence[str] = ()
    selection: Sequence[str] = ()
    edges: bool = False
    recorded: bool = False


class Verifier:
    """A course with Octave and a worker at hand."""

    def __init__(self, course: Course, oracle: Oracle, runner: PortRunner) -> None:
        self.course, self.oracle, self.runner = course, oracle, runner

    def check(
        self, original: Original, port: Port | None, reference: Reference | None = None
    ) -> Result:
        """On the oracle's cases, or on those of `reference`."""
        if original.class_name:
            return replace(
                blank_result(self.course, original, Verdict.INCONCLUSIVE), message=_CLASS
            )
        if port is None or not exists(port):
            return _missing(self.course, original, port)
        reference = reference or self.oracle.reference(original)
        result = check_port(self.course, original, port, self.oracle, self.runner, reference)
        return _with_stored(_unless_a_library_is_absent(result), reference.stored)

    def report(self, results: Sequence[Result], originals: Sequence[Original]) -> Report:
        """With the text of these originals, and of each port that has been read."""
        course, opened = self.course, port_folder(self.course).opened
        sources = {course.shown(original.path): original.file.text for original in originals}
        sources |= {course.shown(path): file.text for path, file in opened.items()}
        return Report(
            tuple(_with_failing_helpers(result, results) for result in results),
            seed=self.oracle.seed,
            versions=self.oracle.versions() | {"NumPy": np.__version__},
            sources=sources,
        )


def _unless_a_library_is_absent(result: Result) -> Result:
    """A port is not at fault if the library that stands for a toolbox is not installed."""
    for name, command in INSTALL_COMMANDS.items():
        if result.verdict is Verdict.BROKEN and f"No module named '{name}'" in str(result.message):
            message = f"The port needs {name}, which is not installed. Run `{command}`"
            unjudged = replace(result, causes=(), mismatch=None, repeat=None)
            return replace(unjudged, verdict=Verdict.INCONCLUSIVE, message=message)
    return result


def _with_stored(result: Result, stored: Findings) -> Result:
    """Numbers that MATLAB is known not to give neither pass a port nor convict it."""
    result = replace(result, stored=stored)
    if result.verdict is Verdict.BROKEN or not (reason := disagreement(stored)):
        return result
    return replace(result, verdict=Verdict.INCONCLUSIVE, message=reason, causes=(), repeat=None)


@contextmanager
def open_live_oracle(
    course: Course, options: Options, session: Session | None = None
) -> Iterator[LiveOracle]:
    """A `session` that is given is left open."""
    if not hasattr(os, "fork"):
        raise MparityError(
            "Octave cannot be driven on Windows. Use WSL, or run `mparity record` elsewhere "
            "and `mparity verify --recorded` here."
        )
    _check_settings(course)
    sampling = Sampling(options.seed or 0, calls_by_original(course, options.calls), options.edges)
    with nullcontext(session) if session else closing(Session()) as octave:
        yield LiveOracle(course, sampling, OctaveRunner(octave))


@contextmanager
def open_oracle(
    course: Course, options: Options, session: Session | None = None
) -> Iterator[Oracle]:
    """The baseline, or else the cache with Octave behind it."""
    if not options.recorded:
        with (
            open_live_oracle(course, options, session) as live,
            closing(Store(cache_folder())) as store,
        ):
            yield CachedOracle(live, store)
        return
    if options.calls:
        raise MparityError("--call needs Octave. Give it to `mparity record` instead.")
    _check_settings(course)
    from mparity.reference.recorded import RecordedOracle

    yield RecordedOracle(course, options.seed, options.edges)


def _check_settings(course: Course) -> None:
    for original in course.originals:
        if (settings := course.settings(original)).inputs or settings.outputs:
            # It analyses MATLAB, which a check from the cache has no other need of.
            from mparity.reference.interface import check_settings

            check_settings(course, original)


@contextmanager
def open_verifier(
    course: Course, options: Options, launcher: Launcher | None = None
) -> Iterator[Verifier]:
    """A `launcher` that was started early saves waiting for one."""
    worker = nullcontext(launcher) if launcher else closing(trusting_launcher())
    with worker as started, open_oracle(course, options) as oracle:
        yield Verifier(course, oracle, PortRunner(started))


def is_selected(key: str, selection: Sequence[str]) -> bool:
    """In any letter case and with or without underscores, so that a port's name selects too."""
    patterns = (_pattern(wanted if "*" in wanted else f"*{wanted}*") for wanted in selection)
    paths = (fold(key), *(fold(key) + suffix for suffix in SUFFIXES))
    return not selection or any(fnmatchcase(path, p) for p in patterns for path in paths)


def _pattern(wanted: str) -> str:
    """Folded, but for a range such as `[1-5]`."""
    return re.sub(r"(\[[^]]+\])|[^[]+", lambda part: (part[1] or fold(part[0])).casefold(), wanted)


def selected(course: Course, selection: Sequence[str]) -> list[Original]:
    return [o for o in course.originals if is_selected(course.key(o), selection)]


def planned_checks(
    course: Course, selection: Sequence[str] = ()
) -> tuple[list[Check], dict[str, str]]:
    return checks_of(course, selected(course, selection))


def checks_of(course: Course, originals: Sequence[Original]) -> tuple[list[Check], dict[str, str]]:
    """Each original with each of its ports, and the reasons for those that are skipped."""
    checks: list[Check] = []
    skipped: dict[str, str] = {}
    for original in originals:
        if not course.pair and (reason := course.skip(original)):
            skipped[course.label(original)] = reason
        else:
            ports = port_folder(course).ports(original)
            checks += [(original, port) for port in ports] or [(original, None)]
    return checks, skipped


def nothing_to_check(skipped: Mapping[str, str]) -> MparityError:
    why = (
        "mparity.toml skips every original that is selected"
        if skipped
        else "-k selects no original"
    )
    why = next((reason for reason in skipped.values() if reason.startswith("the class ")), why)
    return MparityError(f"There is nothing to check: {why}.")


def for_each_check(
    work: Callable[[Original, Port | None], R], checks: Sequence[Check], progress: Progress
) -> list[R]:
    """In the order of `checks`. Scripts take longest, so they are started first."""
    started = sorted(checks, key=lambda check: check[0].kind != "script")
    done = in_parallel(lambda check: work(*check), started, progress, lambda check: str(check[0]))
    by_check = dict(zip(started, done, strict=True))
    return [by_check[check] for check in checks]


def verify_course(
    course: Course,
    options: Options,
    progress: Progress = no_progress,
    launcher: Launcher | None = None,
) -> Report:
    checks, skipped = planned_checks(course, options.selection)
    if not checks:
        raise nothing_to_check(skipped)
    with open_verifier(course, options, launcher) as verifier:
        results = for_each_check(verifier.check, checks, progress)
        report = verifier.report(results, [original for original, _ in checks])
    return replace(report, exact=options.exact, skipped=skipped)


def _with_failing_helpers(result: Result, results: Sequence[Result]) -> Result:
    if not result.helpers or any(cause.helper for cause in result.causes):
        return result
    failed = (r for r in results if r.verdict in (Verdict.DIFFERENT, Verdict.BROKEN))
    notes = (
        f"it calls the helper {r.port_function} ({r.port}:{r.port_line}), "
        f"which is itself {r.verdict}; mend that first"
        for r in failed
        if r.port_function in result.helpers
    )
    return replace(result, notes=(*result.notes, *notes))


def calls_by_original(course: Course, calls: Sequence[str]) -> dict[Original, list[str]]:
    found: dict[Original, list[str]] = {}
    for call in calls:
        named = list(free_names(parse(call)))
        functions = [o for o in course.originals if o.kind == "function" and o.name in named]
        if not functions:
            raise MparityError(
                f"--call {call!r} calls none of the functions that are being checked. "
                "Write it in MATLAB syntax, with the original's name: f([1 2 3], 0.5)."
            )
        outermost = min(named.index(original.name) for original in functions)
        for original in functions:
            if original.name == named[outermost]:
                found.setdefault(original, []).append(call)
    return found


def _missing(course: Course, original: Original, port: Port | None) -> Result:
    name = snake_case(original.name)
    wanted = f"def {name}" if original.kind == "function" else f"{name}.py"
    message = (
        f"There is no installed module {port.module}"
        if port and port.module
        else f"mparity.toml names the port {course.shown(port.path)}, which does not exist"
        if port
        else f"No {wanted} under {course.shown(course.port_tree.root)}/. "
        "Write it, or give this original a `skip` in mparity.toml"
    )
    return replace(blank_result(course, original, Verdict.MISSING), message=message)
