"""Results as one self-contained page."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import accumulate, groupby

from mparity.model.results import Report, Result
from mparity.report.charts import Chart, charts_of
from mparity.report.details import agreement, detail_lines, grounds, place_of, port_name
from mparity.report.pages import render

_SHORTEST_FOLD = 6
_LONGEST_UNFOLDED_FILE = 45


@dataclass(frozen=True)
class Stretch:
    lines: list[tuple[int, str]]
    folded: bool


@dataclass(frozen=True)
class Listing:
    name: str
    stretches: list[Stretch]
    marked: Collection[int]


@dataclass(frozen=True)
class Section:
    """What a page shows of one result; the macro `explained` in `result.html` lays it out."""

    result: Result
    passed: bool
    place: str
    details: list[tuple[str, str]]
    charts: list[Chart]
    original: Listing | None
    ports: list[Listing]


def report_html(report: Report) -> str:
    return render(
        "report.html",
        report=report,
        counts=Counter(result.verdict for result in report.results),
        sections=[section_of(result, report.sources, report.exact) for result in report.results],
        port_name=port_name,
        agreement=agreement,
    )


def section_of(
    result: Result, sources: Mapping[str, str], exact: bool = False, *, with_fix: bool = True
) -> Section:
    """A file that `sources` lacks is not listed."""
    passed = result.verdict.passes(exact)
    faults = {(c.file or result.port, c.line) for c in result.causes if c.line}
    if not faults and not passed and result.port_line:
        faults = {(result.port, result.port_line)}
    ports = []
    for name in dict.fromkeys([result.port, *(cause.file for cause in result.causes)]):
        if name and name in sources:
            marked = {line for file, line in faults if file == name}
            own = _definition_lines(result, sources[name]) if name == result.port else []
            focus = [*marked, *own] if result.kind == "function" else []
            ports.append(_listing(name, sources[name], marked, focus))
    original = sources.get(result.path)
    return Section(
        result,
        passed,
        place_of(result),
        grounds(result) if passed else detail_lines(result, with_fix=with_fix),
        charts_of(result.curves),
        None if original is None else _listing(result.path, original, (), ()),
        ports,
    )


def _definition_lines(result: Result, text: str) -> list[int]:
    before, found, _ = text.partition(f"def {result.port_function}(")
    return [before.count("\n") + 1] if found else []


def _listing(name: str, text: str, marked: Collection[int], focus: Collection[int]) -> Listing:
    """In a long file, the definitions that hold no line of `focus` are folded away."""
    lines = list(enumerate(text.removesuffix("\n").split("\n"), 1))
    if not focus or len(lines) <= _LONGEST_UNFOLDED_FILE:
        return Listing(name, [Stretch(lines, folded=False)], marked)
    starts = (int(line.startswith(("def ", "class "))) for _, line in lines)
    block_of = dict(enumerate(accumulate(starts), 1))
    shown = {block_of.get(number) for number in focus}
    groups = groupby(lines, lambda line: block_of[line[0]] not in shown)
    runs = [(far, list(run)) for far, run in groups]
    stretches = [Stretch(run, far and len(run) >= _SHORTEST_FOLD) for far, run in runs]
    return Listing(name, stretches, marked)
