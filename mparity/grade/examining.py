"""Running one function or script of a student's against the original's answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mparity.grade.assignment import Exercise
from mparity.grade.code.calling import Adapter, adapters
from mparity.grade.code.documents import Document
from mparity.grade.code.matching import Candidate, returned_names, works_on_pandas
from mparity.grade.code.slicing import Slice
from mparity.grade.renaming import with_own_names
from mparity.grade.work import HOME, Work, staged_data
from mparity.model.results import Result, Verdict
from mparity.model.staging import Staging
from mparity.python.convention import Convention
from mparity.python.runner import PortRunner, Target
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
        code = "".join(text for _, text in self._sliced.values())
        contents = self.work.data_named_in(code, self.candidate.document.path.parent)
        contents |= {name: data.tobytes() for name, data in self.exercise.data.items()}
        with staged_data(contents) as data:
            examine = self._examine_function if self.candidate.statement else self._examine_script
            return examine(data)

    def _examine_script(self, data: dict[Path, Path]) -> tuple[Result, str]:
        bench = with_own_names(self._bench(data, Adapter()), self.exercise.entry.reference)
        pairs = [f"{theirs} for {ours}" for ours, theirs in bench.names.items() if theirs != ours]
        return self._result(bench), f"Took {', '.join(pairs)}." if pairs else ""

    def _examine_function(self, data: dict[Path, Path]) -> tuple[Result, str]:
        reference = self.exercise.entry.reference
        counts = {len(case.args) for case in reference.cases}
        params = reference.interface.param_names(max(counts))
        read = self._slice.globals_read
        # An adapter has a fixed number of parameters, which only a method cannot do without.
        is_adaptable = len(counts) == 1 or self.candidate.method
        tried = []
        for adapter in adapters(self.candidate, params, read) if is_adaptable else [Adapter()]:
            result = self._result(self._bench(data, adapter))
            tried.append((result, adapter))
            if result.passed:
                break
        result, adapter = max(tried, key=lambda pair: pair[0].passed)
        if not result.passed and (others := sorted(read - set(adapter.supplied))):
            named = ", ".join(others[:_MOST_GLOBALS_NAMED])
            note = f"it reads {named} from outside the function; use its arguments"
            result = replace(result, notes=(*result.notes, note))
        supplied = ", ".join(adapter.supplied)
        return result, f"Set {supplied} from the original's arguments." if supplied else ""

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
        sources = {path: text for path, (_, text) in self._sliced.items()}
        sources[file] += adapter.source
        convention = Convention(
            zero_based=exercise.zero_based,
            lenient=True,
            may_want_pandas=works_on_pandas(self.candidate),
            returned=returned_names(self.candidate),
        )
        staging = Staging(HOME, sources, data, search_path=(HOME,))
        target = Target(staging, file, self._function, interface, exercise.seconds, convention)
        return Bench(self.runner, target, Comparer(interface, exercise.freedoms, exercise.spreads))

    def _result(self, bench: Bench) -> Result:
        blank = replace(
            self.exercise.result(Verdict.INCONCLUSIVE),
            port=str(self.candidate.document.path),
            port_function=self._function,
            port_line=self.candidate.line,
        )
        examiner = Examiner(self.exercise.entry.reference, self._shown, varies_every_input=True)
        return replace(examiner.examine(blank, bench), curves=None)

    def _shown(self, path: Path) -> str:
        return str(self._sliced[path][0].path) if path in self._sliced else path.name
