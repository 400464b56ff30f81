"""Writing a handout."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.grade.assignment import Exercise
from mparity.grade.handout import starters
from mparity.grade.handout.checking import PublicAssignment, PublicExercise
from mparity.grade.handout.help_text import help_text
from mparity.grade.handout.library import library
from mparity.grade.handout.public import public_exercise
from mparity.grade.handout.readme import readme
from mparity.grade.handout.starters import Part
from mparity.grade.preparing import prepare
from mparity.grade.scope import scope_lines
from mparity.model.errors import MparityError
from mparity.model.naming import snake_case
from mparity.python.port_folder import port_folder
from mparity.system.progress import ProgressBar, in_parallel
from mparity.system.saving import create
from mparity.verify.course_run import Options, open_live_oracle

_FUNCTIONS, _CHECK, _LIBRARY, _README = "assignment.py", "check.py", "check.lib", "README.md"
# A starter with one of these names would be imported in the module's place.
_TAKEN_NAMES = {"assignment", "check", "numpy", "scipy", "pandas", *sys.stdlib_module_names}


def write_handout(
    course: Course, out: Path, seed: int | None, progress_bar: ProgressBar, *, notebooks: bool
) -> list[str]:
    """Returns lines for the terminal. If any file is in the way, none is written."""
    _check_folder(course, out)
    with progress_bar("Checking the course") as progress:
        assignment = prepare(course, seed, progress)
    by_key = {course.key(original): original for original in course.originals}
    originals = {exercise: by_key[exercise.key] for exercise in assignment.exercises}
    solutions = list(
        {o: None for s in originals.values() for o in course.library.needs(s).originals}
    )
    with (
        open_live_oracle(course, Options(seed=seed)) as oracle,
        progress_bar("Finding public cases") as progress,
    ):
        public = in_parallel(
            lambda e: public_exercise(oracle, originals[e], e, solutions),
            assignment.exercises,
            progress,
            lambda e: str(originals[e]),
        )
    parts, data, notes = _laid_out(course, originals, public)
    settings = replace(assignment, exercises=(), choices={}, unscored={})
    texts = dict(_starters(parts, notebooks=notebooks))
    texts[_README] = readme(assignment.title, parts, has_notebooks=notebooks)
    texts[_CHECK] = Path(__file__).with_name("check.py.txt").read_text(encoding="utf-8")
    files = {name: text.encode() for name, text in texts.items()}
    files[_LIBRARY] = library(PublicAssignment(settings, tuple(public)))
    if clash := files.keys() & data.keys():
        raise MparityError(f"The data file {min(clash)} has the name of a file of the handout.")
    _write(out, files | data)
    return [
        *scope_lines(assignment),
        *notes,
        f"In {out}: {', '.join(sorted(files | data))}.",
        "Read it before you hand it out: help text is copied from your originals.",
    ]


def _check_folder(course: Course, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise MparityError(f"{out} is a file. Name a folder with --out.")
    for root in (course.library.tree.root, course.port_tree.root):
        is_inside = root != course.root and out.resolve().is_relative_to(root.resolve())
        if is_inside or root.resolve().is_relative_to(out.resolve()):
            raise MparityError(
                f"{out} would put the handout among your solutions in {course.shown(root)}. "
                "Name another folder with --out."
            )


def _laid_out(
    course: Course, originals: Mapping[Exercise, Original], public: Sequence[PublicExercise]
) -> tuple[list[Part], dict[str, bytes], list[str]]:
    """The parts, the data files, and notes for the instructor.

    All lies at the top, but for a part whose name or data would clash with another's.
    """
    parts: list[Part] = []
    files: dict[str, bytes] = {}
    notes = []
    for (exercise, original), one in zip(originals.items(), public, strict=True):
        # What lies outside the original's folder is also there under its bare name.
        data = {
            k: v.tobytes()
            for k, v in one.exercise.data.items()
            if v.size and ".." not in k.split("/")
        }
        name = snake_case(original.name)
        file = (
            _FUNCTIONS
            if original.kind == "function"
            else f"{name}{'_' * (name in _TAKEN_NAMES)}.py"
        )
        clashes = any(snake_case(part.interface.name) == name for part in parts)
        clashes |= any(files.get(path, contents) != contents for path, contents in data.items())
        folder = PurePosixPath(exercise.key).parent if clashes else PurePosixPath()
        files |= {str(folder / path): contents for path, contents in data.items()}
        ported = (
            node for port in port_folder(course).ports(original) for node in port.source.nodes
        )
        text, left_out = help_text(original.file, original.name, ported)
        parts.append(Part(exercise, folder / file, text, tuple(data), one.limit))
        interface = exercise.entry.reference.interface
        if interface.outputs and interface.literals.keys() >= {*interface.outputs}:
            notes.append(f"{exercise.label}: its starter's inputs are all of its result variables.")
        if left_out:
            count = f"{left_out} line{'s' * (left_out > 1)}"
            notes.append(f"{exercise.label}: left out {count} of its help text, as code.")
        notes += [f"{exercise.label}, in the check: {one.limit}"] * bool(one.limit)
    return parts, files, notes


def _starters(parts: Sequence[Part], *, notebooks: bool) -> Iterator[tuple[str, str]]:
    for file in dict.fromkeys(part.file for part in parts):
        own = [part for part in parts if part.file == file]
        is_script = own[0].interface.kind == "script"
        cells = starters.script_cells(own[0]) if is_script else starters.function_cells(own)
        yield str(file), starters.as_script(cells)
        if notebooks:
            check = "../" * (len(file.parts) - 1) + _CHECK
            yield str(file.with_suffix(".ipynb")), starters.as_notebook(cells, check)
    if all(str(part.file) != _FUNCTIONS for part in parts):
        yield (
            _FUNCTIONS,
            f'"""For any functions that your scripts share."""\n\n{starters.IMPORTS}\n',
        )


def _write(out: Path, files: Mapping[str, bytes]) -> None:
    present = [name for name in sorted(files) if os.path.lexists(out / name)]
    others = [n for n in present if not (out / n).is_file() or (out / n).read_bytes() != files[n]]
    if others:
        raise MparityError(
            f"{out} already holds another {', '.join(others)}, so nothing was written. "
            "Move what you want to keep and remove the rest, or name a new folder with --out."
        )
    for name, contents in files.items():
        create(out / name, contents)
