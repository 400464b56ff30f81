"""Finding further cases for an original: propose variants, and keep those that it accepts."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from mparity.cases import options
from mparity.cases.clues import Clues, clues_of
from mparity.cases.steering import Inputs, Steerer
from mparity.cases.variants import Variant, Variator
from mparity.codec import wire
from mparity.compare import tolerance
from mparity.compare.verdict import work_of
from mparity.course.config import DEFAULT_CASES
from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.matlab import builtins, nodes, usage
from mparity.matlab.branches import branches_of
from mparity.matlab.parser import parse
from mparity.model.cases import (
    EDGE_PREFIX,
    Answered,
    Case,
    Fault,
    Observation,
    Reference,
)
from mparity.model.values import Array, Function, Sparse, parts
from mparity.reference.branches import BranchSearch

_FEWEST_VARIANTS = 6
# A script's run costs as much as many calls.
_CASES_PER_SCRIPT_RUN = 10
_MOST_SCRIPT_INPUTS = 8
_SMALL_CASES = 24
_REDRAWS = 2
_STOPPED_PER_KEPT = 5
_NO_VARIANT = "no variant of its inputs could be made, so only examples were tried"


class OutOfTimeError(Exception):
    """A variant passed its time. Leaving it out would let the machine choose the cases."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def work_budget(course: Course, original: Original) -> int:
    """The work that its examples may take, and its variants again."""
    return tolerance.WORK_PER_CASE * max(course.case_count(original), DEFAULT_CASES)


class CaseFinder:
    """Varies the examples of `reference`. `ask` runs cases in Octave, and counts their work."""

    def __init__(
        self,
        course: Course,
        original: Original,
        reference: Reference,
        seed: int,
        ask: Callable[[Sequence[Case]], list[Observation]],
    ) -> None:
        self.course, self.original, self.seed, self.ask = course, original, seed, ask
        self.interface, self._reference = reference.interface, reference
        self.examples = [
            (case, answer) for case, answer in reference.answered if not case.generated
        ]
        self.dropped = self._too_long = 0
        self._work_left = work_budget(course, original)
        self.notes: list[str] = []
        self.branch_lines: tuple[tuple[int, ...], ...] = ()

    def find(self, *, edges: bool) -> Answered:
        """Also sets `notes` and `branch_lines`."""
        wanted = self.course.case_count(self.original)
        if self.interface.kind == "script":
            found = self._accepted([*self._redrawn_cases(wanted), *self._script_cases(wanted)])
        else:
            found = self._function_variants(wanted, edges)
        if left_out := self._too_long:
            self.notes.append(
                f"the original takes many steps, so {left_out} variants were left out"
            )
        usual = [pair for pair in found if not pair[0].id.startswith(EDGE_PREFIX)]
        steered = self._steered(usual, wanted) if wanted else []
        if wanted and not (usual or steered or left_out) and any(c.args for c, _ in self.examples):
            self.notes.append(_NO_VARIANT)
        branches = branches_of(self.original.file)
        reached = {number for _, a in (*self.examples, *usual, *steered) for number in a.reached}
        if len(reached) == len(branches) or all(answer.reached for _, answer in self.examples):
            self.branch_lines = tuple(branch.lines for branch in branches)
        else:
            self.notes.append("the original runs too long to tell which of its lines are reached")
        return [*usual, *steered, *found[len(usual) :]]

    def _steered(self, variants: Answered, wanted: int) -> Answered:
        """With a budget of their own. What the original rejects was a guess, and is not counted."""
        self._work_left = work_budget(self.course, self.original) // 2
        declared = self.course.settings(self.original).inputs
        pinned = {name for name, given in declared.items() if given.pin == "value"}
        if self.interface.kind == "script":
            wanted, pinned = -(-wanted // _CASES_PER_SCRIPT_RUN), pinned | self._written_twice()
        search = BranchSearch(
            self.original.file,
            Steerer(self._clues, pinned),
            self._inputs_of,
            self._changed,
            self._answered,
            self._unusual,
        )
        return search.find(self.examples, variants, wanted)

    def _function_variants(self, wanted: int, edges: bool) -> list[tuple[Case, Observation]]:
        wanted = max(wanted - len(self.examples), min(wanted, _FEWEST_VARIANTS))
        variants = self._variator(0).variants(wanted)
        cases = self._function_cases(variants)
        found = self._accepted(cases)
        if len(found) < 0.75 * wanted and self.dropped:
            # Sizes that no accepted variant changed are bound by some rule that is not known here.
            accepted = {case.id for case, _ in found}
            resized = [(self._case_of(v).id in accepted, v.resized) for v in variants]
            free = {size for is_accepted, sizes in resized if is_accepted for size in sizes}
            bound = {size for _, sizes in resized for size in sizes} - free
            more = self._variator(1).variants(2 * (wanted - len(found)), bound)
            found += self._accepted(self._function_cases(more, cases))[: wanted - len(found)]
        if edges:
            edge_cases = self._function_cases(self._variator(2).edge_variants(), cases)
            edge_cases = [replace(case, id=EDGE_PREFIX + case.id) for case in edge_cases]
            found += self._accepted(edge_cases, as_examples=False)
        return found

    def find_small(self) -> Answered:
        if self.interface.kind == "script" or not self.course.case_count(self.original):
            return []
        # If variants were rejected, the sizes that all the others share may be the only valid ones.
        arrays = (
            [p for p in parts(*c.args) if isinstance(p, Array)] for c in self._reference.cases
        )
        shared = set.intersection(*({n for a in found for n in a.shape} for found in arrays))
        bound = shared if self._reference.dropped else set()
        cases = self._function_cases(self._variator(3).small_variants(_SMALL_CASES, bound))
        self._work_left = tolerance.WORK_PER_CASE
        try:
            return self._accepted(cases)
        except OutOfTimeError:
            return []

    @cached_property
    def _clues(self) -> Clues:
        blocks = [o.file.body for o in self.course.library.needs(self.original).originals]
        inputs = parts(*(value for case, _ in self.examples for value in case.inputs))
        sources = dict.fromkeys(part.source for part in inputs if isinstance(part, Function))
        named = {source.removeprefix("@") for source in sources}
        blocks += [o.file.body for o in self.course.everything if sources and o.name in named]
        handles = {
            name
            for example in self._named_examples
            for name, value in example.items()
            if isinstance(value, Function)
        }
        return clues_of([*blocks, *(parse(source).body for source in sources)], handles)

    @property
    def _named_examples(self) -> list[Inputs]:
        return [self._inputs_of(case) for case, _ in self.examples]

    def _inputs_of(self, case: Case) -> Inputs:
        if self.interface.kind == "script":
            return self.interface.literals | case.variables
        return dict(zip(self.interface.param_names(len(case.args)), case.args, strict=True))

    def _variator(self, stream: int, pins: Iterable[str] = ()) -> Variator:
        name = zlib.crc32(self.course.key(self.original).encode(errors="replace"))
        declared = self.course.settings(self.original).inputs
        # A script's port may well write out a size that the script's own data has.
        pinned = dict.fromkeys(self.interface.literals, "size")
        pinned |= {name: given.pin for name, given in declared.items() if given.pin}
        return Variator(
            self._named_examples,
            self._clues,
            np.random.default_rng([self.seed, name, stream]),
            pinned | dict.fromkeys(pins, "value"),
        )

    def _case_of(self, variant: Variant) -> Case:
        args = tuple(variant.inputs.values())
        model = next(case for case, _ in self.examples if len(case.args) == len(args))
        return self._changed(model, variant.inputs)

    def _changed(self, model: Case, inputs: Inputs) -> Case:
        """`model` with other inputs."""
        if self.interface.kind == "script":
            literals = self.interface.literals
            changed = {
                n: v for n, v in inputs.items() if wire.encode(v) != wire.encode(literals[n])
            }
            name = _digest(changed) if changed else self.examples[0][0].id
            return Case(name, "changed inputs", seed=model.seed, variables=changed, generated=True)
        args = tuple(inputs.values())
        digest = _digest([args, model.variables, *[[]] * model.empty_args])
        return replace(
            model,
            id=digest,
            origin=model.origin if model.generated else f"a variant of a call from {model.origin}",
            args=args,
            seed=int(digest[:7], 16),
            generated=True,
            optional=all(len(case.args) != len(args) for case, _ in self.examples),
        )

    def _function_cases(
        self, variants: Iterable[Variant], known: Sequence[Case] = ()
    ) -> list[Case]:
        taken = {case.id for case in (*known, *(case for case, _ in self.examples))}
        cases = {case.id: case for case in map(self._case_of, variants)}
        return [case for case in cases.values() if case.id not in taken]

    def _redrawn_cases(self, wanted: int) -> list[Case]:
        """A script that draws random numbers has those as its inputs."""
        reached = self.course.library.needs(self.original).originals
        if not any(builtins.RANDOM.intersection(original.free_names) for original in reached):
            return []
        seeds = np.random.default_rng(self.seed).integers(2**28, size=min(wanted, _REDRAWS))
        return [Case(f"seed {k}", "other draws", seed=k, generated=True) for k in seeds.tolist()]

    def _script_cases(self, wanted: int) -> list[Case]:
        """All inputs changed together; then each alone, for ports that do not set them all."""
        literals = self.interface.literals
        fixed = self._written_twice()
        numbers = (name for name, value in literals.items() if isinstance(value, Array))
        names = [name for name in numbers if name not in fixed][:_MOST_SCRIPT_INPUTS]
        if not wanted or not names:
            return []
        together = -(-wanted // _CASES_PER_SCRIPT_RUN)
        variants = self._variator(0, literals.keys() - names).variants(together)
        for k, name in enumerate(names if len(names) > 1 else ()):
            variants += self._variator(10 + k, literals.keys() - {name}).variants(1)
        if not variants:
            self.notes.append(_NO_VARIANT)
        cases = (self._changed(self.examples[0][0], variant.inputs) for variant in variants)
        return list({case.id: case for case in cases if case.variables}.values())

    def _written_twice(self) -> set[str]:
        """Scalars whose value is also written out elsewhere, where a port may use the name."""
        file = self.original.file
        inputs = list(usage.literal_inputs(file))
        own = {id(node) for _, literal, _ in inputs for node in nodes.walk(literal)}
        tested = options.tested_labels(list(nodes.walk(*file.body)))
        own |= {id(label) for name, label in tested if name not in self._clues.counts}
        numbers = (n for n in nodes.walk(*file.body) if isinstance(n, nodes.Number))
        elsewhere = {number.value for number in numbers if id(number) not in own} - {0, 1, 2}
        scalars = (
            (name, v.data) for name, _, v in inputs if isinstance(v, Array) and v.data.size == 1
        )
        return {name for name, data in scalars if abs(data.item()) in elsewhere}

    def _accepted(
        self, cases: Sequence[Case], *, as_examples: bool = True
    ) -> list[tuple[Case, Observation]]:
        """Those that the original answers, as far as the budget of work reaches."""
        kept = []
        for case, answer in self._answered(cases):
            if answer.returned and not (as_examples and self._unusual(answer)):
                kept.append((case, answer))
            elif answer.status == "over-budget":
                self._too_long += 1
            else:
                self.dropped += 1
        return kept

    def _unusual(self, answer: Observation) -> set[str]:
        return _oddities(answer) - self._usual

    @cached_property
    def _usual(self) -> set[str]:
        return {kind for _, answer in self.examples for kind in _oddities(answer)}

    def _answered(self, cases: Sequence[Case]) -> Iterator[tuple[Case, Observation]]:
        for case, answer in self._within_budget(cases):
            if answer.status == "timed-out":
                reason = (
                    f"A variant of its inputs is {answer.fault}. Or `pin` the input that slows it"
                )
                raise OutOfTimeError(Fault(reason, str(self.original.path)))
            yield case, answer

    def _within_budget(self, cases: Sequence[Case]) -> Iterator[tuple[Case, Observation]]:
        """The cases in order, until their work has used up the budget.

        How they are put into batches only saves time, and changes nothing.
        """
        waiting, slowest = list(cases), max(work_of(answer) for _, answer in self.examples)
        while waiting and self._work_left > 0:
            batch = waiting[: max(self._work_left // max(slowest, 1), 1)]
            for case, answer in zip(batch, self.ask(batch), strict=True):
                if self._work_left > 0:
                    # One that was stopped is never run again, so it is charged only in part.
                    self._work_left -= work_of(answer) // (
                        1 if answer.returned else _STOPPED_PER_KEPT
                    )
                    slowest = max(slowest, work_of(answer))
                    waiting.pop(0)
                    yield case, answer
        self._too_long += len(waiting)


def _digest(inputs: object) -> str:
    return hashlib.sha256(wire.encode(inputs)).hexdigest()[:10]


def _oddities(answer: Observation) -> set[str]:
    """Signs that the inputs have left the original's domain, unless the examples show them too."""
    found = {"singular"} if answer.warned else set()
    for name, value in answer.values.items():
        for data in (p.data for p in parts(value) if isinstance(p, Array | Sparse)):
            if data.dtype.kind == "c":
                found.add(f"complex {name}")
            if not np.isfinite(data).all():
                found.add(f"non-finite {name}")
    return found
