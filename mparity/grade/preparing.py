"""From a course to an assignment, once the instructor's own ports have passed."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mparity.course.config import FILE_NAME as SETTINGS_FILE
from mparity.course.config import setting_error, suggestion
from mparity.course.course import Course
from mparity.course.file_guess import files_used
from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.diagnose.catalogue import CAUSE_IDS
from mparity.grade import scope
from mparity.grade.assignment import Assignment, Exercise
from mparity.grade.other_forms import forms_of
from mparity.grade.rules import RULE, Rules
from mparity.matlab.names import strings
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.files import FileUse
from mparity.model.results import Result
from mparity.model.stored import disagreement
from mparity.model.values import Numbers
from mparity.python.port_folder import port_folder
from mparity.reference.baseline import FILE_NAME, Entry
from mparity.report.details import detail_lines, place_of
from mparity.system.progress import Progress, in_parallel
from mparity.verify.check import port_seconds
from mparity.verify.course_run import Options, Verifier, open_verifier
from mparity.verify.recording import entry_of


def prepare(course: Course, seed: int | None, progress: Progress) -> Assignment:
    """Octave runs once here, or not at all if the course has a baseline."""
    options = Options(seed=seed, recorded=(course.root / FILE_NAME).is_file())
    with open_verifier(course, options) as verifier:
        originals = scope.candidates(course)
        found = in_parallel(lambda original: _exercise(verifier, original), originals, progress)
    exercises = tuple(exercise for exercise in found if isinstance(exercise, Exercise))
    labelled = zip(map(course.label, originals), found, strict=True)
    unscored = {label: why for label, why in labelled if isinstance(why, str)}
    if not exercises:
        reasons = "".join(f"\n  {label} is not scored, as {why}" for label, why in unscored.items())
        raise MparityError(
            "There is nothing to grade: no original has a port under ports/, "
            "points in mparity.toml, or a script that calls it. "
            f"`mparity verify` says what each one lacks.{reasons}"
        )
    grading = course.config.grading
    _check_names(course, exercises)
    names = tuple(original.name for original in course.everything)
    return Assignment(
        course.root.name,
        exercises,
        names,
        grading.costs,
        grading.show_fixes,
        grading.megabytes,
        grading.students,
        unscored=unscored,
    )


def _exercise(verifier: Verifier, original: Original) -> Exercise | str:
    """Or why it is not scored."""
    course = verifier.course
    settings, ports = course.settings(original), port_folder(course).ports(original)
    if settings.points is None and (why := scope.why_supplied_by_its_place(course, original)):
        return why
    reference = verifier.oracle.reference(original)
    is_optional = not ports and settings.points is None
    if reference.problem and (not is_optional or "mparity record" in reference.problem.message):
        raise MparityError(f"{course.label(original)} cannot be graded. {reference.problem}")
    if is_optional and (reference.problem or not reference.interface.outputs):
        return "it has no cases" if reference.problem else "it returns nothing"
    if settings.points is None and (
        why := scope.why_supplied_by_its_cases(course, original, reference)
    ):
        return why
    if reason := disagreement(reference.stored):
        raise MparityError(f"{course.label(original)} cannot be graded. {reason}.")
    _require_passing([verifier.check(original, port) for port in ports])
    needs = course.library.needs_on(original, reference.cases)
    files = files_used(needs, reference)
    entry = entry_of(course, verifier.oracle, original)
    return Exercise(
        course.label(original),
        course.key(original),
        _without_demand_to_print(entry),
        1.0 if settings.points is None else settings.points,
        port_seconds(course.timeout(original), reference),
        {
            name: output.credit
            for name, output in settings.outputs.items()
            if output.credit is not None
        },
        settings.freedoms,
        settings.zero_based,
        _contents(needs, files),
        files.written,
        tuple(
            name for path in needs.staging.paths(files.folders) for name in _spellings(path, needs)
        ),
        forms=forms_of([other.file for other in needs.originals], entry, settings),
        strict=course.config.grading.strict,
        rules=Rules(tuple(settings.require), tuple(settings.forbid)),
    )


def _without_demand_to_print(entry: Entry) -> Entry:
    """A student's function is asked for its outputs. If it also prints, that must be right."""
    interface = entry.reference.interface
    if interface.kind == "script" or not interface.outputs:
        return entry
    sites = tuple(
        replace(site, need="optional")
        if (site.medium, site.need) == ("screen", "required")
        else site
        for site in interface.sites
    )
    return replace(
        entry, reference=replace(entry.reference, interface=replace(interface, sites=sites))
    )


def _contents(needs: Needs, files: FileUse) -> dict[str, Numbers]:
    """The bytes of each file, by the paths at which a student's code finds it.

    A file that the original only listed or looked for is there too, but empty.
    """
    staging, reader = needs.staging, needs.originals[0]
    found = staging.located(files.read)
    sizes = {path: path.stat().st_size for path in found.values()}
    if sum(sizes.values()) > limits.STAGED_BYTES:
        raise MparityError(
            f"The data files that {reader.path.name} reads pass "
            f"{limits.STAGED_BYTES // limits.MEGABYTE} MB, the limit for grading. "
            f"The largest is {max(sizes, key=sizes.__getitem__)}."
        )
    contents = {wanted: np.fromfile(path, np.uint8) for wanted, path in found.items()}
    # A student cannot know where the instructor keeps a file, so its bare name serves too.
    elsewhere = {
        w.name: data for w, data in contents.items() if not w.is_relative_to(staging.folder)
    }
    contents |= dict.fromkeys(staging.located(files.seen), np.zeros(0, np.uint8))
    return elsewhere | {name: data for w, data in contents.items() for name in _spellings(w, needs)}


def _spellings(path: Path, needs: Needs) -> list[str]:
    """From the original's folder and, if the original may name it so, from the root."""
    texts = (text for original in needs.originals for text in strings(original.file))
    is_named = any(text.startswith("/") and text.count("/") > 1 for text in texts)
    return [os.path.relpath(path, needs.staging.folder), *[str(path)] * is_named]


def _require_passing(results: Sequence[Result]) -> None:
    for result in (result for result in results if not result.passed):
        details = "".join(f"\n  {label:<8} {line}" for label, line in detail_lines(result))
        raise MparityError(
            f"Nobody was graded, because the course's own port of {result.original} "
            f"({place_of(result)}) is {result.verdict}.{details}"
        )


def _check_names(course: Course, exercises: Sequence[Exercise]) -> None:
    labels = [exercise.label for exercise in exercises]
    for cause in course.config.grading.costs.keys() - CAUSE_IDS - {RULE}:
        problem = f"there is no cause `{cause}`. {suggestion(cause, sorted(CAUSE_IDS))}"
        raise setting_error(course.root / SETTINGS_FILE, ["costs", cause], problem)
    for student, choices in course.config.grading.students.items():
        for label in choices.keys() - set(labels):
            problem = f"`{label}` is not graded. {suggestion(label, labels)}"
            raise setting_error(course.root / SETTINGS_FILE, [student, label], problem)
