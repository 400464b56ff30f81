"""A student's files, read but not run."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os.path import normpath
from pathlib import Path

from mparity.grade.code_files import read_code
from mparity.grade.intake.entries import CODE_SUFFIXES
from mparity.model.results import Result
from mparity.python.source import Source
from mparity.system.scratch import scratch_folder

# Deep enough for any `../data` that an original reads.
HOME = Path("/submission/of/one/student")
# The folder for the versions of a file that a later upload replaces.
EARLIER = "earlier"
_EXCERPT_LINES = 2
_EXCERPT_WIDTH = 300


@dataclass(frozen=True, eq=False)
class Work:
    """`unreadable` says why the files may hold work that the sources lack."""

    files: Mapping[str, bytes]
    sources: list[Source]
    unreadable: list[str]

    @staticmethod
    def of(files: Mapping[str, bytes]) -> "Work":
        return Work(files, *read_code(files))

    def data_named_in(self, code: str, folder: Path) -> dict[str, bytes]:
        """The student's own data files under `folder`, by their path from there."""
        return {
            str(path.relative_to(folder)): self.files[path.as_posix()]
            for path in map(Path, self.files)
            if path.is_relative_to(folder)
            and path.name in code
            and path.suffix not in CODE_SUFFIXES
        }

    def excerpt(self, result: Result) -> tuple[tuple[str, ...], ...]:
        """The lines around the fault: a marker, a label and the text of each."""
        cause = next((cause for cause in result.causes if cause.line), None)
        file, line = (cause.file, cause.line) if cause else (result.port, result.port_line)
        source = next((d for d in self.sources if str(d.path) == file), None)
        if result.passed or not source or not line:
            return ()
        return tuple(
            (">" if k == line else "", source.label(k), text[:_EXCERPT_WIDTH])
            for k, text in enumerate(source.written, 1)
            if abs(k - line) <= _EXCERPT_LINES
        )


@contextmanager
def staged_data(contents: Mapping[str, bytes]) -> Iterator[dict[Path, Path]]:
    """Where the student's code looks for each file, and where the file is."""
    with scratch_folder() as scratch:
        files = {}
        for k, (name, data) in enumerate(contents.items()):
            files[Path(normpath(HOME / name))] = path = Path(scratch, str(k))
            path.write_bytes(data)
        yield files
