"""A student's files, read but not run."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os.path import normpath
from pathlib import Path

from mparity.compare.wording import ABSENT
from mparity.grade.code_files import read_code
from mparity.grade.intake.entries import CODE_SUFFIXES
from mparity.grade.similarity import fingerprint, steps
from mparity.grade.stubs import is_empty, is_untouched_starter
from mparity.model.grades import Mark
from mparity.model.results import UNFILLED, Result
from mparity.python.discovery import Port
from mparity.python.source import Source
from mparity.system.scratch import scratch_folder

# Deep enough for any `../data` that an original reads.
HOME = Path("/submission/of/one/student")
# The folder for the versions of a file that a later upload replaces.
EARLIER = "earlier"
_MOST_EXCERPT_LINES = 80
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

    def described(self, mark: Mark, port: Port) -> Mark:
        """The mark, with what can be read off the code that was graded."""
        mark = replace(mark, excerpt=tuple(self._excerpt(mark.result, port)))
        if not mark.result.passed and _is_stub(port, mark.result):
            return replace(mark, is_stub=True)
        if UNFILLED in mark.result.notes:
            return mark
        return replace(mark, fingerprint=fingerprint(port, self.sources), steps=steps(port))

    def _excerpt(self, result: Result, port: Port) -> Iterator[tuple[str, ...]]:
        """The whole function or script, and each other statement in which a cause has a line."""
        for source in (port.source, *(s for s in self.sources if s is not port.source)):
            file, is_own = str(source.path), source is port.source
            faults = {c.line for c in result.causes if c.line and (c.file or result.port) == file}
            spans = [_span(port)] * is_own
            for line in sorted(faults):
                around = (range(s.first, s.last + 1) for s in source.statements)
                if not any(line in span for span in spans):
                    spans.append(next((r for r in around if line in r), range(line, line + 1)))
            for span in spans:
                focus = min(faults.intersection(span), default=span.start)
                first = min(focus - _MOST_EXCERPT_LINES // 2, span.stop - _MOST_EXCERPT_LINES)
                for k in span[max(first - span.start, 0) :][:_MOST_EXCERPT_LINES]:
                    label = source.label(k) if is_own else f"{file}, {source.label(k)}"
                    text = "".join(source.written[k - 1 : k])[:_EXCERPT_WIDTH]
                    yield ">" if k in faults else "", label, text


def _span(port: Port) -> range:
    if port.method:
        return range(port.method.lineno, (port.method.end_lineno or port.method.lineno) + 1)
    if port.statement:
        return range(port.statement.first, port.statement.last + 1)
    return range(1, len(port.source.written) + bool(port.source.written[-1:] != ("",)))


def _is_stub(port: Port, result: Result) -> bool:
    """A script is one if it sets inputs, computes nothing, and has none of the results."""
    if port.function:
        return is_empty(port)
    lacks_results = result.mismatch and result.mismatch.got in (ABSENT, "None")
    return is_untouched_starter(port) or (bool(lacks_results) and not steps(port))


@contextmanager
def staged_data(contents: Mapping[str, bytes]) -> Iterator[dict[Path, Path]]:
    """Where the student's code looks for each file, and where the file is."""
    if not contents:
        yield {}
        return
    with scratch_folder() as scratch:
        files = {}
        for k, (name, data) in enumerate(contents.items()):
            files[Path(normpath(HOME / name))] = path = Path(scratch, str(k))
            path.write_bytes(data)
        yield files
