"""What is asked of a piece of code, and what it did."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mparity.model.files import FileUse
from mparity.model.freedom import Freedom
from mparity.model.plots import Series
from mparity.model.shown import Section, Site
from mparity.model.stored import Findings
from mparity.model.values import Numbers, Value

Kind = Literal["function", "script"]
# "unloadable": the port's file failed before any call. "unserved": the harness failed the port.
# "over-budget": the original passed its count of work.
# "flagged": the original met a difference between Octave and MATLAB that cannot be mended.
# "stalled": the harness gave up waiting, which says nothing about the port.
Status = Literal[
    "returned",
    "raised",
    "over-budget",
    "flagged",
    "timed-out",
    "crashed",
    "unloadable",
    "unserved",
    "stalled",
    "not-run",
]

EDGE_PREFIX = "edge-"


@dataclass(frozen=True, eq=False)
class Case:
    """One run. `variables` are a script's changed inputs, or the globals that a function reads."""

    id: str
    origin: str
    args: tuple[Value, ...] = ()
    nargout: int = 0
    seed: int = 0
    variables: dict[str, Value] = field(default_factory=dict)
    generated: bool = False
    # No example has this many arguments, so a port need not take the call.
    optional: bool = False
    # The original is given [] for so many further arguments, to take their defaults.
    empty_args: int = 0
    # For a port: the `streams` of the original's answer.
    streams: tuple[int, ...] = ()

    @property
    def inputs(self) -> tuple[Value, ...]:
        return (*self.args, *self.variables.values())


@dataclass(frozen=True)
class Fault:
    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        if self.file is None:
            return self.message
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.message}"


@dataclass(frozen=True, eq=False)
class Held:
    """The values that a port's variable had outside loops, and its numbers inside them."""

    settled: tuple[Value, ...]
    passing: Numbers


@dataclass(frozen=True, eq=False)
class Observation:
    """`values` are a function's outputs or a script's variables, under the original's names.

    The original's also hold the numbers that it showed, under the key of each site.
    """

    status: Status
    values: dict[str, Value] = field(default_factory=dict)
    fault: Fault | None = None
    series: tuple[Series, ...] = ()
    printed: str = ""
    changed_args: tuple[str, ...] = ()
    # Of a script port: the original's literals that it also sets, and results that it has typed in.
    shared_inputs: tuple[str, ...] = ()
    typed_results: tuple[str, ...] = ()
    # How often the original reached each site, and those at which it passed the limit.
    shows: dict[str, int] = field(default_factory=dict)
    cut_short: tuple[str, ...] = ()
    # Of a port: its namesakes of shown variables, the text of the files that it wrote, the named
    # arrays in those, and the numbers that its source spells out.
    held: dict[str, Held] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    saved: dict[str, Value] = field(default_factory=dict)
    typed_numbers: tuple[float, ...] = ()
    # What a script's port prints whatever it computes.
    fixed_text: str = ""
    captions: str = ""
    warned: bool = False
    # CPU time, which sets limits and decides nothing.
    seconds: float = 0.0
    # The original's loop passes, calls and elements, if they were counted.
    work: int | None = None
    # The one-based numbers of the original's branches that it ran, if they were noted.
    reached: tuple[int, ...] = ()
    # If the original seeds its draws: the stream that it starts on, and that of each seed in turn.
    # Each is a seed of MATLAB's twister, or -1 for a stream that only the check has.
    streams: tuple[int, ...] = ()
    # Whether it then drew, or seeded, in a way that gives other numbers in MATLAB.
    draws_unlike_matlab: bool = False

    @property
    def returned(self) -> bool:
        return self.status == "returned"


Answered = Sequence[tuple[Case, Observation]]


@dataclass(frozen=True, eq=False)
class Moves:
    """How far the reruns moved each element of an array. Those past the end did not move."""

    largest: Numbers
    typical: Numbers


@dataclass(frozen=True, eq=False)
class Spread:
    """What the perturbed reruns of one case showed, by the path of each array."""

    moves: dict[str, Moves] = field(default_factory=dict)
    # Where some rerun had another structure, or other text.
    reshaped: tuple[str, ...] = ()
    # Why nothing was measured, if that is so.
    problem: str | None = None
    # The answer with its library solvers run to convergence. The moves are then from this one.
    converged: Observation | None = None
    # What MATLAB leaves open, by result, and the results that may only change together.
    freedoms: dict[str, Freedom] = field(default_factory=dict)
    ties: tuple[tuple[str, ...], ...] = ()
    # What other signs of a factorisation give, as far as no freedom describes it.
    flipped: tuple[Observation, ...] = ()


@dataclass(frozen=True, eq=False)
class Interface:
    """What a port has to offer, read from the original's text.

    `outputs` are a function's outputs or a script's results; `final` are those that feed no other.
    """

    name: str
    kind: Kind
    params: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    final: tuple[str, ...] = ()
    # A script's variables in order of first assignment, and the inputs that it sets from literals.
    variables: tuple[str, ...] = ()
    literals: dict[str, Value] = field(default_factory=dict)
    # The variables that it derives from other variables.
    computed: tuple[str, ...] = ()
    # Parameters that are used as sizes, bounds or subscripts.
    counts: tuple[str, ...] = ()
    # How many outputs the original takes from each parameter that it calls.
    handle_outputs: dict[str, int] = field(default_factory=dict)
    # What is typed at its prompts, in turn.
    answers: tuple[str, ...] = field(default=(), kw_only=True)
    # The names of its name-value arguments, which follow at least `required` others.
    options: tuple[str, ...] = field(default=(), kw_only=True)
    required: int = field(default=0, kw_only=True)
    # A function that keeps state is judged by the last of several calls, after a fresh start.
    calls_per_case: int = 1
    # A function that does must start each case with fresh files.
    writes_files: bool = False
    # Whether it may call a library solver that stops at a tolerance.
    calls_solver: bool = False
    # Whether it draws random numbers.
    draws: bool = False
    # Where it shows numbers; the sections of its text; the line that last assigns each variable.
    sites: tuple[Site, ...] = ()
    sections: tuple[Section, ...] = ()
    lines: dict[str, int] = field(default_factory=dict)
    # Results that a port may lack: constants, and those that are drawn, if it draws these lines.
    # Line 0 stands for all, where a procedure is given the result.
    constants: tuple[str, ...] = ()
    drawn: dict[str, tuple[int, ...]] = field(default_factory=dict)
    # Outputs that a script takes only to get at another, and that are not compared.
    throwaways: tuple[str, ...] = ()

    def param_names(self, count: int) -> tuple[str, ...]:
        return _expand(self.params, "varargin", count)

    def output_names(self, count: int) -> tuple[str, ...]:
        return _expand(self.outputs, "varargout", count)


def _expand(declared: tuple[str, ...], rest: str, count: int) -> tuple[str, ...]:
    named = [name for name in declared if name != rest][:count]
    return (*named, *(f"{rest}{k + 1}" for k in range(count - len(named))))


@dataclass(frozen=True, eq=False)
class Reference:
    """All that the original has to say: enough to judge a port without its source or Octave."""

    interface: Interface
    cases: tuple[Case, ...] = ()
    expected: dict[str, Observation] = field(default_factory=dict)
    dropped: int = 0
    # Why there are no cases, if there are none.
    problem: Fault | None = None
    # None in a baseline of format 1, which does not say.
    files: FileUse | None = None
    # What the reader should know about the choice of cases.
    notes: tuple[str, ...] = ()
    # False if a run passed its time or crashed, so that another try may end otherwise.
    is_settled: bool = True
    # The lines of each branch, unless it is not known which of them the examples reach.
    branches: tuple[tuple[int, ...], ...] = ()
    # How the first case's answer compares with the outputs that MATLAB stored in a Live Script.
    stored: Findings = ()

    @staticmethod
    def of(interface: Interface, answered: Answered) -> Reference:
        expected = {case.id: answer for case, answer in answered}
        return Reference(interface, tuple(case for case, _ in answered), expected)

    @property
    def answered(self) -> Answered:
        return [(case, self.expected[case.id]) for case in self.cases]

    def unreached_lines(self, cases: Iterable[Case]) -> tuple[int, ...]:
        """The lines with a statement that none of `cases` runs, unless it only raises an error."""
        reached = {number for case in cases for number in self.expected[case.id].reached}
        missed = (lines for k, lines in enumerate(self.branches, 1) if k not in reached)
        return tuple(sorted({line for lines in missed for line in lines}))

    @property
    def slowest_seconds(self) -> float:
        return max(answer.seconds for answer in self.expected.values())
