"""Finding cases for what the examples and their variants leave untried."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from mparity.cases import options
from mparity.cases.counts import sources
from mparity.cases.steering import Inputs, Steerer
from mparity.compare import tolerance
from mparity.matlab import nodes as n
from mparity.matlab.branches import branches_of
from mparity.matlab.usage import names_in
from mparity.model.cases import Answered, Case, Observation
from mparity.model.values import text

_NON_FINITE = ("NaN", "nan", "Inf", "inf")


@dataclass(eq=False)
class BranchSearch:
    """`changed` gives a case other inputs, `ask` runs cases as far as the budget reaches, and
    `oddities` are the signs that an answer's inputs have left the original's domain."""

    file: n.File
    steerer: Steerer
    inputs_of: Callable[[Case], Inputs]
    changed: Callable[[Case, Inputs], Case]
    ask: Callable[[Sequence[Case]], Iterable[tuple[Case, Observation]]]
    oddities: Callable[[Observation], set[str]]
    _tried: set[str] = field(default_factory=set)

    def find(self, examples: Answered, variants: Answered, wanted: int) -> Answered:
        """Cases for each option that the text offers, then for the branches that are left."""
        self._tried = {case.id for case, _ in (*examples, *variants)}
        shown = [self.inputs_of(case) for case, _ in examples]
        models = self._models(examples, variants)
        offered = self._new(case for model in models for case in self._options(model, shown))
        answered = self.ask(list(itertools.islice(offered, tolerance.PROBES_PER_CASE * wanted)))
        found = [(case, a) for case, a in answered if a.returned and not self.oddities(a)]
        if not all(answer.reached for _, answer in examples):
            return found
        reached = {number for _, a in (*examples, *variants, *found) for number in a.reached}
        # What lies behind an option is reached only from a case that has it.
        by_path = {answer.reached: case for case, answer in reversed([*examples, *found])}
        starts = [*reversed(by_path.values()), *models]
        return [*found, *self._probed(list(dict.fromkeys(starts)), reached, wanted)]

    def _models(self, examples: Answered, variants: Answered) -> list[Case]:
        """A script's port may lack an input, so its cases change no more than they must."""
        more = variants[: tolerance.CASES_PER_BRANCH - 1] if self.file.function else ()
        lengths = {len(case.args): case for case, _ in reversed(examples)}
        return [*reversed(lengths.values()), *(case for case, _ in more)]

    def _new(self, cases: Iterable[Case]) -> Iterator[Case]:
        for case in cases:
            if case.id not in self._tried:
                self._tried.add(case.id)
                yield case

    def _options(self, model: Case, shown: Sequence[Inputs]) -> Iterator[Case]:
        inputs, steerer = self.inputs_of(model), self.steerer
        for other in (*steerer.relabelled(inputs, shown), *steerer.with_one_pass(inputs)):
            yield self.changed(model, other)
        if function := self.file.function:
            lengths = {len(example) for example in shown}
            calls = (*self._shorter(function, model), *self._longer(function, model))
            yield from (case for case in calls if len(case.args) not in lengths)

    def _shorter(self, function: n.FunctionDef, model: Case) -> Iterator[Case]:
        given, may_be_empty = self.inputs_of(model), set(options.default_if_empty(function))
        names = list(given)
        for count in reversed(range(len(names))):
            if names[count] in self.steerer.pinned:
                return
            inputs = {name: given[name] for name in names[:count]}
            if options.counts_its_arguments(function):
                yield self.changed(model, inputs)
            elif may_be_empty.issuperset(names[count:]):
                yield self.changed(replace(model, empty_args=len(names) - count), inputs)

    def _longer(self, function: n.FunctionDef, model: Case) -> Iterator[Case]:
        """With the default, and each label, of the parameters that the model leaves out."""
        inputs, defaults = self.inputs_of(model), options.defaults(function)
        for name in function.params[len(inputs) :]:
            labels = self.steerer.clues.labels.get(name, ())
            if name in self.steerer.pinned or not (labels or name in defaults):
                return
            inputs = inputs | {name: defaults.get(name) or text(labels[0])}
            others = self.steerer.relabelled({name: inputs[name]}, ())
            yield from (self.changed(model, inputs | other) for other in ({}, *others))
            if name not in defaults:
                return

    def _probed(self, starts: Sequence[Case], reached: set[int], wanted: int) -> Answered:
        branches = enumerate(branches_of(self.file), 1)
        left = {number: branch for number, branch in branches if number not in reached}
        tested = names_in(*(test for branch in left.values() for test in branch.tests))
        deciding = sources(tested, list(n.walk(*self.file.body)))
        probes = (
            [self.changed(start, p) for p in self.steerer.probes(self.inputs_of(start), deciding)]
            for start in starts
        )
        cases = self._new(filter(None, itertools.chain(*itertools.zip_longest(*probes))))
        found, times = [], Counter[int]()
        for _ in range(tolerance.PROBES_PER_CASE):
            if all(times[number] >= tolerance.CASES_PER_BRANCH for number in left):
                break
            for case, answer in self.ask(list(itertools.islice(cases, wanted))):
                new = [k for k in answer.reached if k in left]
                oddities = self.oddities(answer)
                # A branch that spells out NaN means it.
                if any(names_in(*left[k].statements).intersection(_NON_FINITE) for k in new):
                    oddities = {kind for kind in oddities if not kind.startswith("non-finite")}
                is_wanted = any(times[k] < tolerance.CASES_PER_BRANCH for k in new)
                if answer.returned and is_wanted and not oddities:
                    found.append((case, answer))
                    times.update(new)
        return found
