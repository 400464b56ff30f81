"""Which `.m` files of a tree run here. Each script runs just as it does under `verify`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from msgspec import structs

from mparity.course.config import FILE_NAME, load_config
from mparity.course.course import REFERENCE_FOLDER, Course
from mparity.course.files import Tree
from mparity.course.library import Library
from mparity.course.originals import Original
from mparity.matlab.exactness import scopes
from mparity.model import limits
from mparity.model.cases import Fault, Kind, Observation
from mparity.model.errors import MparityError
from mparity.model.scan import Blocker, Scan, ScannedFile
from mparity.model.stored import Findings
from mparity.octave.runner import OctaveRunner
from mparity.reference.examples import Recorder, Recording, reaches_outside
from mparity.reference.stored import stored_findings
from mparity.system.progress import Progress, in_parallel, no_progress
from mparity.verify.scan_blockers import UNREADABLE, blocker_of, certain_blocker

_FILE_NAME = re.compile(r"[\w ./-]*\w\.[A-Za-z]\w{1,3}")


@dataclass(frozen=True)
class _Outcome:
    """One script's run: the functions that it called, and those of them in which it failed.

    With a `flag` it ran to its end, but met something that has another meaning in MATLAB.
    """

    fault: Fault | None
    called: frozenset[Original]
    failed_in: frozenset[Original]
    stored: Findings = ()
    flag: Fault | None = None


def open_tree(folder: Path, timeout: float | None = None) -> Course:
    """Any folder of `.m` files, as a course that needs no ports."""
    if not folder.is_dir():
        raise MparityError(f"{folder} is not a folder.")
    if timeout is not None and not 0 < timeout <= limits.LONGEST_SECONDS:
        raise MparityError(
            f"--timeout takes more than 0 and at most {limits.LONGEST_SECONDS} seconds."
        )
    tree = Tree(folder.resolve())
    is_in_course = tree.root.name == REFERENCE_FOLDER and not (tree.root / FILE_NAME).exists()
    config = load_config((tree.root.parent if is_in_course else tree.root) / FILE_NAME)
    if timeout:
        own = {n: structs.replace(s, timeout=None) for n, s in config.originals.items()}
        config = structs.replace(config, timeout=timeout, originals=own)
    course = Course(tree.root, Library(tree), tree, config)
    if not course.originals:
        raise MparityError(f"{folder} holds no .m files.")
    return course


def scan_course(course: Course, octave: OctaveRunner, progress: Progress = no_progress) -> Scan:
    scripts = [original for original in course.originals if original.kind == "script"]
    ran = in_parallel(lambda script: _run(course, octave, script), scripts, progress)
    outcomes = dict(zip(scripts, ran, strict=True))
    working = {function for o in ran for function in o.called - o.failed_in}
    failures = {script: outcome for script, outcome in outcomes.items() if outcome.fault}

    def entry(original: Original) -> ScannedFile:
        if original in outcomes:
            return _script_entry(course, original, outcomes[original])
        if original in working:
            return _entry(course, original, None)
        return _function_entry(course, original, failures)

    files = map(entry, course.originals)
    order = dict.fromkeys(_helpers_first(course, [*scripts, *course.originals]))
    known = set(course.originals)
    unread = list(_unreadable(course))
    paths = [*(course.shown(o.path) for o in order if o in known), *(file.path for file in unread)]
    return Scan((*files, *unread), tuple(paths))


def _unreadable(course: Course) -> Iterator[ScannedFile]:
    for path, suffix in _unreadable_files(course):
        what, blocker = UNREADABLE[suffix]
        kind: Kind = "function" if suffix.startswith((".p", ".mex")) else "script"
        if suffix == ".p" and path.stem in course.namesakes:
            yield ScannedFile(course.shown(path), kind, "not-called", "its .m file runs instead")
        else:
            reason = f"it is {what}. {blocker.remedy}"
            yield ScannedFile(course.shown(path), kind, "blocked", reason, blocker)


def _unreadable_files(course: Course) -> list[tuple[Path, str]]:
    tree = course.library.tree
    return [(path, suffix) for suffix in UNREADABLE for path in tree.with_suffix(suffix)]


def _run(course: Course, octave: OctaveRunner, script: Original) -> _Outcome:
    try:
        # A recorder keeps every value, so each script gets one that is soon dropped.
        recording = Recorder(course, octave, seed=0).whole_run(script)
    except MparityError as error:
        # If it is Octave itself that does not run, this ends the scan.
        octave.session.ask("")
        recording = Recording(Observation("raised", fault=Fault(str(error))))
    if recording.observation.status == "flagged":
        return _Outcome(
            None, frozenset(recording.calls), frozenset(), flag=recording.observation.fault
        )
    failed_in = frozenset(_failed_in(course, recording))
    stored = stored_findings(course, script, octave, recording, seed=0)
    return _Outcome(recording.observation.fault, frozenset(recording.calls), failed_in, stored)


def _failed_in(course: Course, recording: Recording) -> Iterator[Original]:
    if (fault := recording.observation.fault) is None:
        return
    if recording.observation.status != "raised":
        # A run that is stopped leaves no stack. It may never have left its newest function.
        yield from (f for f in [*recording.calls][-1:] if len(recording.calls[f]) == 1)
    for function in recording.calls:
        if any(str(used.path) == fault.file for used in _used_by(course, function)):
            yield function


def _used_by(course: Course, original: Original) -> Sequence[Original]:
    """The original, and all that it may call."""
    try:
        return course.library.needs(original).originals
    except MparityError:
        return (original,)


def _helpers_first(course: Course, originals: Sequence[Original]) -> Iterator[Original]:
    for original in originals:
        # A caller reaches all that its helper does, and the helper too.
        yield from sorted(_used_by(course, original)[1:], key=lambda o: len(_used_by(course, o)))
        yield original


def _script_entry(course: Course, script: Original, outcome: _Outcome) -> ScannedFile:
    if not outcome.flag:
        return replace(_entry(course, script, outcome.fault), stored=outcome.stored)
    flag = replace(outcome.flag, file=outcome.flag.file and course.shown(outcome.flag.file))
    return ScannedFile(course.shown(script.path), "script", "runs", f"inconclusive: {flag}")


def _function_entry(
    course: Course, function: Original, failures: dict[Original, _Outcome]
) -> ScannedFile:
    """For one that no script ran to its end."""
    for outcome in failures.values():
        # A function that does not parse fails before its call is noted.
        if outcome.fault and (
            function in outcome.failed_in or outcome.fault.file == str(function.path)
        ):
            return _entry(course, function, outcome.fault)
    try:
        if fault := reaches_outside(course.library.needs(function)):
            return _entry(course, function, fault)
    except MparityError as error:
        return _entry(course, function, Fault(str(error)))
    stopped = (script for script in failures if function in _used_by(course, script))
    script = next(stopped, None)
    reason = (
        f"{course.shown(script.path)} is blocked before it calls this"
        if script
        else "no script calls it; give it cases with `verify --call`"
    )
    return ScannedFile(course.shown(function.path), "function", "not-called", reason)


def _entry(course: Course, original: Original, fault: Fault | None) -> ScannedFile:
    path = course.shown(original.path)
    if fault is None:
        return ScannedFile(path, original.kind, "runs")
    unreadable = {file.stem: suffix for file, suffix in _unreadable_files(course)}
    absent, setters = _absent_files(course, original), partial(_setters, course, original, fault)
    problem, blocker = blocker_of(fault.message, absent, unreadable, setters)
    if blocker.kind == "time" and (
        later := certain_blocker(course.library.needs(original).external)
    ):
        # More time would only lead to that.
        problem, blocker = f"{problem}, and {later[0]}", later[1]
    shown = replace(fault, message=problem, file=fault.file and course.shown(fault.file))
    return ScannedFile(path, original.kind, "blocked", _reason(shown, path, blocker), blocker)


def _setters(course: Course, original: Original, fault: Fault, name: str) -> list[str]:
    """The file that failed, as "", or else the scripts that assign the name, nearest first."""
    failed = next((o for o in _used_by(course, original) if str(o.path) == fault.file), original)
    if any(name in scope.variables for scope in scopes(failed.file)):
        return [""]
    scripts = (o for o in course.originals if o.kind == "script" and name in o.file.text)
    setting = [script for script in scripts if name in scopes(script.file)[0].variables]
    setting.sort(key=lambda script: script.home != failed.home)
    # A function sees no script's variables.
    return [course.shown(script.path) for script in setting if failed.kind == "script"]


def _absent_files(course: Course, original: Original) -> list[str]:
    mentioned = dict.fromkeys(s for used in _used_by(course, original) for s in used.strings)
    tree, home = course.library.tree, original.path.parent
    return [s for s in mentioned if _FILE_NAME.fullmatch(s) and not tree.find(home, s)]


def _reason(fault: Fault, path: str, blocker: Blocker) -> str:
    is_here = fault.file == path and fault.line
    problem = f"line {fault.line}: {fault.message}" if is_here else str(fault)
    return problem if blocker.kind == "error" else f"{problem}. {blocker.remedy}"
