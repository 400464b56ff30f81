"""Verdicts on edited ports, with no time spent on diagnosis."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from mparity.compare.comparison import Comparison
from mparity.compare.verdict import judge
from mparity.course.file_guess import files_used
from mparity.course.originals import Original
from mparity.model.cases import Reference
from mparity.model.results import Verdict
from mparity.python.discovery import Port
from mparity.python.port_folder import port_folder
from mparity.python.runner import Target
from mparity.verify.calling import try_port
from mparity.verify.course_run import Verifier, planned_checks
from mparity.verify.trial import Bench, Comparer

PASSING = (Verdict.IDENTICAL, Verdict.EQUIVALENT)
FAILING = (Verdict.DIFFERENT, Verdict.BROKEN)
_ALL = slice(None)


class Judge:
    """Of the first port of each original in the verifier's course."""

    def __init__(self, verifier: Verifier) -> None:
        self.verifier = verifier
        self.pairs: dict[str, tuple[Original, Port]] = {}
        for original, port in planned_checks(verifier.course)[0]:
            if port:
                self.pairs.setdefault(original.name, (original, port))

    def reference(self, name: str) -> Reference:
        return self.verifier.oracle.reference(self.pairs[name][0])

    def comparisons(
        self, name: str, source: str | None = None, cases: slice = _ALL
    ) -> tuple[Reference, Sequence[Comparison]]:
        """`source` takes the place of the file that holds the port of `name`."""
        course, oracle = self.verifier.course, self.verifier.oracle
        original, port = self.pairs[name]
        reference = oracle.reference(original)
        assert not reference.problem, reference.problem
        reference = replace(reference, cases=reference.cases[cases])
        interface = reference.interface
        needs = course.library.needs(original)
        staging = port_folder(course).staging(port, needs.staging, files_used(needs, reference))
        if source:
            staging = replace(staging, sources={**staging.sources, port.path: source})
        comparer = Comparer(reference, {}, partial(oracle.spreads, original, reference))
        with oracle.handles(original, reference) as serve:
            target = Target(staging, port.path, port.function, interface, 10, serve_handle=serve)
            return reference, try_port(Bench(self.verifier.runner, target, comparer), reference)[1]

    def verdict(self, name: str, source: str | None = None, cases: slice = _ALL) -> Verdict:
        return judge(*self.comparisons(name, source, cases)).verdict
