"""Gathering an original's outputs from several functions, or from one with a flag."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from mparity.compare.comparison import Comparison
from mparity.grade.name_fit import mentions
from mparity.model.cases import Answered, Observation
from mparity.python.binding import Binding
from mparity.python.discovery import Port
from mparity.python.runner import Target
from mparity.verify.calling import is_stuck, merit, try_port
from mparity.verify.trial import Bench


@dataclass(frozen=True, eq=False)
class Piece:
    """A call that gives one `output` or, with none named, the first outputs."""

    port: Port
    target: Target
    output: str | None = None

    def __str__(self) -> str:
        return f"Took {self.output} from {self.port}{flags_in_words(self.target.binding)}."


def flags_in_words(binding: Binding) -> str:
    return "".join(f" with {name}={value}" for name, value in binding.flags.items())


@dataclass(frozen=True, eq=False)
class SplitBench(Bench):
    """Runs every piece under one convention. `target` stands for the piece at `lead`, so that is
    the one which a repair edits."""

    pieces: tuple[Piece, ...] = ()
    lead: int = 0

    def run(self, answered: Answered) -> list[Observation]:
        observed = self._run_piece(0, answered)
        for k, piece in enumerate(self.pieces[1:], 1):
            wanted = [
                i
                for i, (_, answer) in enumerate(answered)
                if observed[i].returned and piece.output in answer.values
            ]
            further = self._run_piece(k, [answered[i] for i in wanted])
            for i, got in zip(wanted, further, strict=True):
                observed[i] = _joined(observed[i], got)
        return observed

    def _run_piece(self, k: int, answered: Answered) -> list[Observation]:
        piece = self.pieces[k]
        target = self.target if k == self.lead else piece.target
        target = replace(target, convention=self.target.convention)
        if piece.output:
            target = replace(target, interface=replace(target.interface, outputs=(piece.output,)))
            answered = [(replace(case, nargout=1), answer) for case, answer in answered]
        return Bench(self.runner, target, self.comparer).run(answered)

    def led_by_the_fault(self) -> "SplitBench":
        """By the first piece that fails, so that the feedback points at its lines."""
        tried, found = try_port(self, self.comparer.reference)
        if not (failing := next((c for c in found if c.has_failed), None)):
            return self
        assert isinstance(tried, SplitBench)
        places = {piece.output: k for k, piece in enumerate(self.pieces)}
        faulty = [places.get(name, 0) for name in failing.differing]
        if not failing.got.returned:
            case = [(failing.case, failing.expected)]
            faulty = [k for k in places.values() if not tried._run_piece(k, case)[0].returned]
        lead = min(faulty, default=0)
        return replace(self, target=self.pieces[lead].target, lead=lead)


def _joined(first: Observation, further: Observation) -> Observation:
    if not further.returned:
        return further
    changed = tuple(dict.fromkeys((*first.changed_args, *further.changed_args)))
    return replace(first, values=first.values | further.values, changed_args=changed)


def completed(
    port: Port, benches: Sequence[Bench], pieces: Callable[[str], Iterable[Piece]]
) -> Bench:
    """The best of `benches`, with one of the `pieces` for each output that it still lacks.

    A function that is not named for the output counts only if all is then right.
    """
    reference = benches[0].comparer.reference
    best, found = benches[0], try_port(benches[0], reference)[1]
    for bench in benches[1:]:
        if is_stuck(found) or (any(c.got.returned for c in found) and not _lacking(found)):
            break
        tried = try_port(bench, reference)[1]
        # A flag may swap the first output for another, and is then a piece.
        if merit(tried) > merit(found):
            best, found = bench, tried
    chosen: tuple[Piece, ...] = (Piece(port, best.target),)
    is_right_so_far = not any(name in c.got.values for c in found for name in c.differing)
    for output in () if is_stuck(found) else _lacking(found):
        trials = []
        for piece in pieces(output):
            is_named = mentions(piece.port.name, output)
            if not (is_named or is_right_so_far):
                continue
            bench = SplitBench(best.runner, best.target, best.comparer, (*chosen, piece))
            tried = try_port(bench, reference)[1]
            if all(_is_right(c, output) for c in tried if output in c.expected.values):
                trials = [(bench, tried)]
                break
            if is_named:
                trials.append((bench, tried))
        if trials:
            best = split = max(trials, key=lambda trial: merit(trial[1]))[0]
            chosen = split.pieces
    return best


def _lacking(found: Sequence[Comparison]) -> list[str]:
    """The outputs that are compared on some case, and returned on none."""
    given = {name for c in found for name in c.got.values}
    asked = (name for c in found for name in c.outcomes if name in c.interface.outputs)
    return [name for name in dict.fromkeys(asked) if name not in given]


def _is_right(c: Comparison, output: str) -> bool:
    return output in c.outcomes and not c.outcomes[output].mismatch
