"""Marking one student. Their code runs only in the launcher's processes; all else happens here."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from os.path import normpath
from pathlib import Path, PurePosixPath

from mparity.course.course import split_port
from mparity.grade.assignment import Assignment, Exercise
from mparity.grade.code.documents import Document, read_document
from mparity.grade.code.matching import (
    Candidate,
    Match,
    best_match,
    named_match,
    returned_names,
    works_on_pandas,
)
from mparity.grade.code.slicing import Slice
from mparity.grade.scoring import score_of
from mparity.model.grades import Grade, Mark, Student
from mparity.model.naming import fold
from mparity.model.results import Result, Verdict
from mparity.model.staging import Staging
from mparity.python.convention import Convention
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner, Target
from mparity.verify.check import Examiner
from mparity.verify.trial import Bench, Comparer

# Deep enough for any `../data` that an original reads.
_HOME = Path("/submission/of/one/student")
_ABSENT_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)'")
_EXCERPT_LINES = 2


@dataclass(frozen=True, eq=False)
class Marker:
    assignment: Assignment
    new_launcher: Callable[[], Launcher]

    def grade(self, student: Student, files: Mapping[str, bytes]) -> Grade:
        with closing(self.new_launcher()) as launcher:
            work = _Work.of(files)
            runner = PortRunner(launcher)
            return Grade(
                student,
                tuple(self._mark(student, work, e, runner) for e in self.assignment.exercises),
            )

    def unmarked(self, student: Student, reason: str) -> Grade:
        marks = (
            Mark(_result(e, Verdict.INCONCLUSIVE, reason), None, e.points)
            for e in self.assignment.exercises
        )
        return Grade(student, tuple(marks))

    def _mark(
        self, student: Student, work: "_Work", exercise: Exercise, runner: PortRunner
    ) -> Mark:
        choice = self.assignment.choices.get(student.id, {}).get(exercise.label)
        try:
            match = self._match(work, exercise, choice)
            if match is None:
                result = _unmatched(exercise, work, choice)
                return Mark(result, score_of(result, exercise, {}), exercise.points)
            result = self._examine(work, exercise, match.candidate, runner)
        except Exception as error:
            # Whatever went wrong out here, it was not the student's code that ran.
            reason = f"mparity failed while grading this ({type(error).__name__}: {error})"
            return Mark(_result(exercise, Verdict.INCONCLUSIVE, reason), None, exercise.points)
        score = score_of(result, exercise, self.assignment.costs)
        return Mark(result, score, exercise.points, match.explanation, _excerpt(work, result))

    def _match(self, work: "_Work", exercise: Exercise, choice: str | None) -> Match | None:
        reference = exercise.entry.reference
        interface = reference.interface
        if choice:
            file, function = ("", choice) if choice.isidentifier() else split_port(choice)
            return named_match(work.documents, interface.kind, file, function)
        rivals = [name for name in self.assignment.other_names if name != interface.name]
        folder = PurePosixPath(exercise.key).parent.name
        return best_match(work.documents, interface, folder, len(reference.cases[0].args), rivals)

    def _examine(
        self, work: "_Work", exercise: Exercise, candidate: Candidate, runner: PortRunner
    ) -> Result:
        reference = exercise.entry.reference
        is_script = candidate.statement is None
        needed = Slice(work.documents)
        if candidate.statement:
            needed.keep_function(candidate.document, candidate.statement)
        else:
            needed.keep_script(candidate.document)
        sliced = needed.sources(is_script=is_script)
        sources = {_HOME / name: text for name, (_, text) in sliced.items()}
        documents = {_HOME / name: document for name, (document, _) in sliced.items()}
        file = _HOME / f"{candidate.document.path.stem}.py"
        sources[file] += _method_wrapper(candidate)
        function = None if is_script else candidate.name
        convention = Convention(
            zero_based=exercise.zero_based,
            lenient=True,
            may_want_pandas=works_on_pandas(candidate),
            returned=returned_names(candidate),
        )
        examiner = Examiner(
            reference, lambda path: str(documents[path].path) if path in documents else path.name
        )
        blank = replace(
            _result(exercise, Verdict.INCONCLUSIVE),
            port=str(candidate.document.path),
            port_function=function,
            port_line=candidate.line,
        )
        with _data_files(work, exercise, candidate, sources) as data:
            staging = Staging(_HOME, sources, data, search_path=(_HOME,))
            target = Target(
                staging, file, function, reference.interface, exercise.seconds, convention
            )
            comparer = Comparer(reference.interface, exercise.freedoms, exercise.spreads)
            result = examiner.examine(blank, Bench(runner, target, comparer))
        if not result.passed and needed.globals_read and not is_script:
            note = f"it reads {', '.join(sorted(needed.globals_read)[:4])} from outside the function; use its arguments"
            result = replace(result, notes=(*result.notes, note))
        return self._with_doubts(replace(result, curves=None), exercise)

    def _with_doubts(self, result: Result, exercise: Exercise) -> Result:
        absent = _ABSENT_MODULE.search(result.message or "")
        # A module named after an original is a file that the student left out.
        if absent and fold(absent[1]) not in map(fold, self.assignment.other_names):
            reason = f"It imports {absent[1]}, which is neither in the submission nor on the grader's machine"
        elif (
            result.passed
            and result.cases == 1 < len(exercise.entry.reference.cases)
            and result.kind == "script"
        ):
            inputs = ", ".join(exercise.entry.reference.interface.literals)
            reason = f"The results agree, but it sets none of {inputs}, so it could not be tried on other inputs"
        else:
            return result
        return replace(
            result,
            verdict=Verdict.INCONCLUSIVE,
            message=reason,
            causes=(),
            mismatch=None,
            repeat=None,
        )


@dataclass(frozen=True, eq=False)
class _Work:
    """A student's files. `unreadable` says what is wrong with code files that cannot be opened."""

    files: Mapping[str, bytes]
    documents: list[Document]
    unreadable: list[str]

    @staticmethod
    def of(files: Mapping[str, bytes]) -> "_Work":
        documents, unreadable = [], []
        for path in map(PurePosixPath, sorted(files)):
            if path.suffix.casefold() in (".py", ".ipynb"):
                try:
                    documents.append(read_document(path, files[str(path)]))
                except ValueError as error:
                    unreadable.append(f"{path} was not read: {error}")
        return _Work(files, documents, unreadable)


def _result(exercise: Exercise, verdict: Verdict, message: str | None = None) -> Result:
    kind = exercise.entry.reference.interface.kind
    return Result(exercise.label, kind, f"{exercise.key}.m", verdict, message=message)


def _unmatched(exercise: Exercise, work: _Work, choice: str | None) -> Result:
    if choice:
        return _result(
            exercise,
            Verdict.INCONCLUSIVE,
            f"mparity.toml names {choice}, which this submission lacks",
        )
    interface = exercise.entry.reference.interface
    defined = dict.fromkeys(s.name for d in work.documents for s in d.statements if s.name)
    found = f"Defined: {', '.join(list(defined)[:12])}" if defined else "It defines no functions"
    if interface.kind == "script":
        reason = f"No file is named like {interface.name}, or assigns {', '.join(interface.final)}"
    else:
        reason = (
            f"No function is named like {interface.name}({', '.join(interface.params)}). {found}"
        )
    reason = (
        reason if work.documents else "The submission has no .py or .ipynb file that can be read"
    )
    return _result(exercise, Verdict.MISSING, ". ".join([reason, *work.unreadable[:3]]))


def _method_wrapper(candidate: Candidate) -> str:
    """A method is called on an object whose constructor, which may want data, has not run."""
    if not candidate.method or not candidate.statement:
        return ""
    owner, params = candidate.statement.name, ", ".join(candidate.params)
    is_bound = len(candidate.params) < len(candidate.method.args.args)
    receiver = f"object.__new__({owner})" if is_bound else owner
    return f"\ndef {candidate.name}({params}):\n    return {receiver}.{candidate.name}({params})\n"


@contextmanager
def _data_files(
    work: _Work, exercise: Exercise, candidate: Candidate, sources: Mapping[Path, str]
) -> Iterator[dict[Path, Path]]:
    """The student's own data files that the code names, and over them the original's."""
    code, folder = "".join(sources.values()), candidate.document.path.parent
    contents = {
        Path(normpath(_HOME / path.relative_to(folder))): work.files[str(path)]
        for path in map(PurePosixPath, work.files)
        if path.is_relative_to(folder)
        and path.name in code
        and path.suffix not in (".py", ".ipynb")
    }
    contents |= {
        Path(normpath(_HOME / name)): data.tobytes() for name, data in exercise.data.items()
    }
    if not contents:
        yield {}
        return
    with tempfile.TemporaryDirectory(prefix="mparity-") as scratch:
        files = {wanted: Path(scratch, str(k)) for k, wanted in enumerate(contents)}
        for wanted, path in files.items():
            path.write_bytes(contents[wanted])
        yield files


def _excerpt(work: _Work, result: Result) -> tuple[tuple[str, ...], ...]:
    places = [(cause.file, cause.line) for cause in result.causes if cause.line] or [
        (result.port, result.port_line)
    ]
    file, line = places[0]
    document = next((d for d in work.documents if str(d.path) == file), None)
    if result.passed or not document or not line:
        return ()
    numbers = range(
        max(line - _EXCERPT_LINES, 1), min(line + _EXCERPT_LINES, len(document.written)) + 1
    )
    return tuple(
        (">" if k == line else "", document.label(k), document.written[k - 1][:300])
        for k in numbers
    )
