"""Running one function or script of a student's against the original's answers."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mparity.compare.verdict import judge
from mparity.grade.assignment import Exercise
from mparity.grade.bindings import bindings, flags_of
from mparity.grade.leniency import grading_policy
from mparity.grade.matching import partners_of
from mparity.grade.renaming import RenamingBench, with_own_names
from mparity.grade.rules import Rules
from mparity.grade.splitting import Piece, SplitBench, completed, flags_in_words
from mparity.grade.work import HOME, Work, staged_data
from mparity.model.naming import fold
from mparity.model.results import Cause, Result, Verdict
from mparity.python.binding import Binding
from mparity.python.convention import Convention
from mparity.python.discovery import Port
from mparity.python.policy import Policy
from mparity.python.runner import PortRunner, Target
from mparity.python.slicing import Slice
from mparity.python.source import Source
from mparity.system.staging import Staging
from mparity.verify.calling import try_port
from mparity.verify.check import Examiner
from mparity.verify.trial import Bench

_MOST_GLOBALS_NAMED = 4
_MOST_PARTNERS_TRIED = 4


class Examined(NamedTuple):
    result: Result
    # Sentences on any names that had to be matched, and on how it was called.
    naming: str
    # All that was graded, beginning with the one that the result is about.
    ports: Sequence[Port]


@dataclass(frozen=True, eq=False)
class Attempt:
    work: Work
    exercise: Exercise
    port: Port
    runner: PortRunner

    def examine(self) -> Examined:
        with self._staged_data() as data:
            examine = self._examine_function if self.port.function else self._examine_script
            return examine(data)

    def broken_rules(self, ports: Sequence[Port], other_originals: Collection[str]) -> list[Cause]:
        """In the `ports` and their helpers, but not in the functions for other originals."""
        if self.exercise.rules == Rules():
            return []
        needed = self._new_slice()
        for port in ports:
            if port.statement and port != self.port:
                needed.include(port.source, port.statement)
        files = {str(source.path): text for source, text in needed.files().values()}
        if self.port.statement and isinstance(self.port.statement.tree, ast.ImportFrom):
            # Importing it is its only use, and rules go by uses.
            lines = files[str(self.port.path)].split("\n")
            lines[(self.port.line or 1) - 1] += f"; {self.port.name}"
            files[str(self.port.path)] = "\n".join(lines)
        exempt = [name for name in other_originals if fold(name) != fold(self.port.name)]
        return self.exercise.rules.broken_by(files, exempt)

    def gives_the_answers(self) -> bool:
        """Without looking for the cause of a failure."""
        with self._staged_data() as data:
            if not self.port.function:
                return self._agrees(self._script_bench(data))
            benches = (self._whole_bench(data, b) for b, _ in reversed(self._bindings()))
            return any(map(self._agrees, benches))

    def _agrees(self, bench: Bench) -> bool:
        bench, found = try_port(bench, self.exercise.entry.reference)
        is_proven = judge(self.exercise.entry.reference, found).verdict is not Verdict.INCONCLUSIVE
        return is_proven and all(c.numbers_agree for c in found)

    @contextmanager
    def _staged_data(self) -> Iterator[dict[Path, Path]]:
        code = "".join(text for _, text in self._sliced.values())
        contents = self.work.data_named_in(code, self.port.path.parent)
        contents = {k: v for k, v in contents.items() if k not in self.exercise.written}
        contents |= {name: data.tobytes() for name, data in self.exercise.data.items()}
        with staged_data(contents) as data:
            yield data

    def _script_bench(self, data: dict[Path, Path]) -> RenamingBench:
        return with_own_names(self._bench(data, Binding()), self.exercise.entry.reference)

    def _examine_script(self, data: dict[Path, Path]) -> Examined:
        bench = self._script_bench(data)
        pairs = [f"{theirs} for {ours}" for ours, theirs in bench.names.items() if theirs != ours]
        naming = f"Took {', '.join(pairs)}." if pairs else ""
        return Examined(self._result(bench), naming, [self.port])

    @cached_property
    def _policy(self) -> Policy:
        return grading_policy(self.port, self.work.sources, self.exercise)

    @cached_property
    def _params(self) -> tuple[str, ...]:
        reference = self.exercise.entry.reference
        most = max(len(case.args) for case in reference.cases if not case.optional)
        return reference.interface.param_names(most)

    def _bindings(self) -> list[tuple[Binding, list[Cause]]]:
        read = self._slice.globals_read
        return bindings(self.port, self._params, read, self._policy)

    def _examine_function(self, data: dict[Path, Path]) -> Examined:
        (binding, causes), *measuring = self._bindings()
        bench = self._whole_bench(data, binding)
        # A global size may be a true constant, and then the function is right as it is written.
        if measuring and not self._agrees(bench):
            binding, causes = measuring[0]
            bench = self._whole_bench(data, binding)
        sentences, ports = list(self._how_called(bench)), [self.port]
        if isinstance(bench, SplitBench):
            bench = bench.led_by_the_fault()
            ports = [piece.port for piece in (bench.pieces[bench.lead], *bench.pieces)]
        lead = self if ports[0] is self.port else replace(self, port=ports[0])
        result = lead._result(bench)
        if not result.passed:
            result = replace(result, notes=(*result.notes, *lead._hints(bench.target.binding)))
        if causes and result.verdict is not Verdict.INCONCLUSIVE:
            verdict = Verdict.DIFFERENT if result.passed else result.verdict
            result = replace(result, verdict=verdict, causes=(*result.causes, *causes))
        return Examined(result, " ".join(sentences), ports)

    def _how_called(self, bench: Bench) -> Iterator[str]:
        binding = bench.target.binding
        if supplied := [*binding.globals, *(f"self.{name}" for name in binding.attributes)]:
            yield f"Set {', '.join(supplied)} from the original's arguments."
        supplies = (binding.parameters or {}, binding.globals, binding.attributes)
        given = {supply.argument for wanted in supplies for supply in wanted.values()}
        if binding.parameters and (
            sizes := [k for k in self._policy.spare_sizes if k not in given]
        ):
            yield f"Left out {', '.join(sizes)}, which the data show."
        if binding.flags:
            yield f"Called it{flags_in_words(binding)}."
        if isinstance(bench, SplitBench):
            yield from map(str, bench.pieces[1:])

    def _whole_bench(self, data: dict[Path, Path], binding: Binding) -> Bench:
        """With the flag, or the other functions, that give the outputs which it lacks."""
        bench, reference = self._bench(data, binding), self.exercise.entry.reference
        count = len(reference.interface.outputs)
        if not self._policy.split_outputs or count < 2 or self.port.always_returns(count):
            return bench
        flagged = [
            self._bench(data, replace(binding, flags=flags))
            for flags in flags_of(self.port, self._params, binding)
        ]

        def pieces(output: str) -> Iterator[Piece]:
            yield from (Piece(self.port, other.target, output) for other in flagged)
            arity, spare = len(self._params), len(self._policy.spare_sizes)
            ports = partners_of(self.port, self.work.sources, output, arity, spare)
            for port in ports[:_MOST_PARTNERS_TRIED]:
                partner = replace(self, port=port)
                # It measures a global size afresh only where the first function does.
                ways = partner._bindings()[: 1 if binding == self._bindings()[0][0] else None]
                yield Piece(port, partner._bench(data, ways[-1][0]).target, output)

        return completed(self.port, [bench, *flagged], pieces)

    def _hints(self, binding: Binding) -> Iterator[str]:
        read = {name for names in self._slice.globals_read.values() for name in names}
        if others := sorted(read - binding.globals.keys()):
            named = ", ".join(others[:_MOST_GLOBALS_NAMED])
            yield f"it reads {named} from outside the function; use its arguments"
        if unused := self.port.unused_params:
            yield f"it never uses {', '.join(unused)}"

    @cached_property
    def _slice(self) -> Slice:
        return self._new_slice()

    def _new_slice(self) -> Slice:
        port = self.port
        alias = port.name if port.is_alias else ""
        return Slice.of(self.work.sources, port.source, port.statement, alias=alias)

    @cached_property
    def _sliced(self) -> Mapping[Path, tuple[Source, str]]:
        return {HOME / name: source for name, source in self._slice.files().items()}

    def _bench(self, data: dict[Path, Path], binding: Binding) -> Bench:
        exercise, port, sources = self.exercise, self.port, self.work.sources
        interface, needed = exercise.entry.reference.interface, self._slice
        if binding.globals:
            needed = Slice.of(sources, port.source, port.statement, binding.globals)
        files = {HOME / name: text for name, (_, text) in needed.files().items()}
        target = Target(
            Staging(HOME, files, data, Staging(HOME).paths(exercise.folders), (HOME,)),
            HOME / f"{port.path.stem}.py",
            port.function,
            interface,
            exercise.seconds,
            Convention(zero_based=exercise.zero_based),
            policy=self._policy,
            binding=binding,
        )
        return Bench(self.runner, target, exercise.comparer)

    def _result(self, bench: Bench) -> Result:
        blank = replace(
            self.exercise.result(Verdict.INCONCLUSIVE),
            port=str(self.port.path),
            port_function=self.port.function and self.port.name,
            port_line=self.port.line or 1,
        )
        entry = self.exercise.entry
        examiner = Examiner(
            entry.reference, self._shown, lambda: entry.small_cases, varies_every_input=True
        )
        result = examiner.examine(blank, bench)
        message = result.message
        for source, _ in self._sliced.values():
            message = message and source.with_cells(message, str(source.path))
        return replace(result, message=message, curves=None)

    def _shown(self, path: Path) -> str:
        return str(self._sliced[path][0].path) if path in self._sliced else path.name
