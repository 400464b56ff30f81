"""Running one function or script of a student's against the original's answers."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mparity.compare.verdict import judge
from mparity.grade.assignment import Exercise
from mparity.grade.code.calling import Adapter, Size, adapters
from mparity.grade.code.documents import Document
from mparity.grade.code.habits import returned_names, works_on_matrices, works_on_pandas
from mparity.grade.code.matching import Candidate
from mparity.grade.code.slicing import Slice
from mparity.grade.renaming import RenamingBench, with_own_names
from mparity.grade.work import HOME, Work, staged_data
from mparity.model.results import Cause, Result, Verdict
from mparity.python.convention import Convention
from mparity.python.runner import PortRunner, Target
from mparity.system.staging import Staging
from mparity.verify.calling import try_port
from mparity.verify.check import Examiner
from mparity.verify.trial import Bench, Comparer

_MOST_GLOBALS_NAMED = 4


@dataclass(frozen=True, eq=False)
class Attempt:
    work: Work
    exercise: Exercise
    candidate: Candidate
    runner: PortRunner

    def examine(self) -> tuple[Result, str]:
        """The result, and a sentence on any names that had to be matched to get it."""
        with self._staged_data() as data:
            examine = self._examine_function if self.candidate.statement else self._examine_script
            return examine(data)

    def gives_the_answers(self) -> bool:
        """Without looking for the cause of a failure."""
        with self._staged_data() as data:
            if not self.candidate.statement:
                return self._agrees(self._script_bench(data))
            return any(self._agrees(self._bench(data, a)) for a in reversed(self._adapters()))

    def _agrees(self, bench: Bench) -> bool:
        bench, found = try_port(bench, self.exercise.entry.reference)
        is_proven = judge(self.exercise.entry.reference, found).verdict is not Verdict.INCONCLUSIVE
        return is_proven and all(c.numbers_agree for c in found)

    @contextmanager
    def _staged_data(self) -> Iterator[dict[Path, Path]]:
        code = "".join(text for _, text in self._sliced.values())
        contents = self.work.data_named_in(code, self.candidate.document.path.parent)
        contents = {k: v for k, v in contents.items() if k not in self.exercise.written}
        contents |= {name: data.tobytes() for name, data in self.exercise.data.items()}
        with staged_data(contents) as data:
            yield data

    def _script_bench(self, data: dict[Path, Path]) -> RenamingBench:
        return with_own_names(self._bench(data, Adapter()), self.exercise.entry.reference)

    def _examine_script(self, data: dict[Path, Path]) -> tuple[Result, str]:
        bench = self._script_bench(data)
        pairs = [f"{theirs} for {ours}" for ours, theirs in bench.names.items() if theirs != ours]
        return self._result(bench), f"Took {', '.join(pairs)}." if pairs else ""

    def _adapters(self) -> list[Adapter]:
        reference = self.exercise.entry.reference
        counts = {len(case.args) for case in reference.cases}
        params = reference.interface.param_names(max(counts))
        # An adapter has a fixed number of parameters, which only a method cannot do without.
        if len(counts) > 1 and not self.candidate.method:
            return [Adapter()]
        return adapters(self.candidate, params, self._slice.globals_read)

    def _examine_function(self, data: dict[Path, Path]) -> tuple[Result, str]:
        adapter, *measuring = self._adapters()
        # A global size may be a true constant, and then the function is right as it is written.
        if measuring and not self._agrees(self._bench(data, adapter)):
            adapter = measuring[0]
        result = self._result(self._bench(data, adapter))
        if not result.passed:
            result = replace(result, notes=(*result.notes, *self._hints(adapter)))
        if adapter.fixed and result.verdict is not Verdict.INCONCLUSIVE:
            verdict = Verdict.DIFFERENT if result.passed else result.verdict
            causes = (*result.causes, *map(_fixed_size, adapter.fixed))
            result = replace(result, verdict=verdict, causes=causes)
        supplied = ", ".join(adapter.supplied)
        return result, f"Set {supplied} from the original's arguments." if supplied else ""

    def _hints(self, adapter: Adapter) -> Iterator[str]:
        read = {name for names in self._slice.globals_read.values() for name in names}
        if others := sorted(read - set(adapter.supplied)):
            named = ", ".join(others[:_MOST_GLOBALS_NAMED])
            yield f"it reads {named} from outside the function; use its arguments"
        if unused := self.candidate.unused_params:
            yield f"it never uses {', '.join(unused)}"

    @cached_property
    def _slice(self) -> Slice:
        return Slice.of(self.work.documents, self.candidate.document, self.candidate.statement)

    @cached_property
    def _sliced(self) -> Mapping[Path, tuple[Document, str]]:
        return {HOME / name: source for name, source in self._slice.sources().items()}

    @property
    def _function(self) -> str | None:
        return self.candidate.name if self.candidate.statement else None

    def _bench(self, data: dict[Path, Path], adapter: Adapter) -> Bench:
        exercise, interface = self.exercise, self.exercise.entry.reference.interface
        file = HOME / f"{self.candidate.document.path.stem}.py"
        documents, candidate = self.work.documents, self.candidate
        needed = Slice.of(documents, candidate.document, candidate.statement, adapter.supplied)
        sources = {HOME / name: text for name, (_, text) in needed.sources().items()}
        sources[file] += adapter.source
        convention = Convention(
            zero_based=exercise.zero_based,
            lenient=True,
            may_want_matrix=works_on_matrices(documents),
            may_want_pandas=works_on_pandas(candidate, documents),
            returned=returned_names(self.candidate),
        )
        staging = Staging(HOME, sources, data, Staging(HOME).paths(exercise.folders), (HOME,))
        target = Target(staging, file, self._function, interface, exercise.seconds, convention)
        return Bench(self.runner, target, Comparer(interface, exercise.freedoms, exercise.spreads))

    def _result(self, bench: Bench) -> Result:
        blank = replace(
            self.exercise.result(Verdict.INCONCLUSIVE),
            port=str(self.candidate.document.path),
            port_function=self._function,
            port_line=self.candidate.line,
        )
        examiner = Examiner(
            self.exercise.entry.reference,
            self._shown,
            lambda: self.exercise.entry.small_cases,
            varies_every_input=True,
        )
        result = examiner.examine(blank, bench)
        return replace(
            result,
            message=result.message and self._with_cells(result.message),
            port_line=self._own_line(result.port, result.port_line),
            causes=tuple(replace(c, line=self._own_line(c.file, c.line)) for c in result.causes),
            curves=None,
        )

    def _own_line(self, file: str | None, line: int | None) -> int | None:
        """A fault in the adapter, which follows the student's code, is shown at the definition."""
        document = self.candidate.document
        is_adapter = file == str(document.path) and (line or 0) > len(document.lines)
        return self.candidate.line if is_adapter else line

    def _with_cells(self, message: str) -> str:
        """A notebook's lines are run as one file, but its author knows them by cell."""
        for document, _ in self._sliced.values():
            if place := re.match(rf"{re.escape(str(document.path))}, line (\d+)", message):
                label = document.label(self._own_line(str(document.path), int(place[1])) or 1)
                return f"{document.path}, {label}{message[place.end() :]}"
        return message

    def _shown(self, path: Path) -> str:
        return str(self._sliced[path][0].path) if path in self._sliced else path.name


def _fixed_size(size: Size) -> Cause:
    explanation = (
        f"{size.name} is measured once, outside the function, which is therefore right only for "
        "data of that size"
    )
    return Cause("fixed-size", explanation, str(size.document.path), size.statement.lineno)
