"""The table and the explanations that `mparity verify` prints."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from mparity.model.results import Report, Result, Verdict
from mparity.report.details import agreement, detail_lines, grounds, place_of, port_name

_STYLES = {
    Verdict.IDENTICAL: "green",
    Verdict.EQUIVALENT: "green",
    Verdict.DIFFERENT: "bold red",
    Verdict.BROKEN: "bold red",
    Verdict.MISSING: "yellow",
    Verdict.INCONCLUSIVE: "yellow",
}
_MOST_MISSING_EXPLAINED = 3
_CHECKED_WIDTH = 32
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str, style: str = "") -> Text:
    """Users' text, which must be read neither as markup nor as commands to the terminal."""
    return Text(_CONTROL_CHARACTERS.sub("\ufffd", text), style)


def print_table(
    console: Console,
    header: Sequence[str],
    rows: Iterable[Sequence[Text]],
    right: Sequence[int] = (),
) -> None:
    """No cell is cut or wrapped, so that a row can be searched and copied at any width."""
    table = [[Text(title, "bold") for title in header], *rows]
    widths = [max(cell_len(row[k].plain) for row in table) for k in range(len(header))]
    for row in table:
        for k, cell in enumerate(row):
            cell.align("right" if k in right else "left", widths[k])
        line = Text("  ").join(row)
        line.rstrip()
        console.print(line, soft_wrap=True)


def print_report(console: Console, report: Report) -> None:
    header = ("original", "port", "cases", "verdict", "agreement", "checked")
    print_table(console, header, map(_row, report.results), right=(2, 4))
    missing = [result for result in report.failures if result.verdict is Verdict.MISSING]
    # In a course that is being migrated, these would bury the failures that need reading.
    unexplained = missing[_MOST_MISSING_EXPLAINED:]
    for result in (result for result in report.failures if result not in unexplained):
        console.print()
        print_failure(console, result)
    if unexplained:
        console.print(f"\n{len(unexplained)} more originals have no port.", highlight=False)
    console.print()
    for result in report.results:
        for label, text in grounds(result) if result not in report.failures else ():
            if label != "checked":
                console.print(plain(f"{label}: {result.original}: {text}"), soft_wrap=True)
    for name, reason in report.skipped.items():
        console.print(plain(f"skipped: {name} ({reason})"), soft_wrap=True)
    console.print(plain(_tally(report), "green" if report.passed else "bold red"), soft_wrap=True)
    versions = ", ".join(f"{name} {version}" for name, version in report.versions.items())
    console.print(plain(versions, "dim"), soft_wrap=True)


def _row(result: Result) -> list[Text]:
    return [
        plain(result.original),
        plain(port_name(result)),
        plain(str(result.cases or "-")),
        plain(result.verdict, _STYLES[result.verdict]),
        plain(agreement(result)),
        plain(_first_few(result.checked)),
    ]


def _first_few(names: Sequence[str]) -> str:
    count = max(sum(width <= _CHECKED_WIDTH for width in accumulate(len(n) + 2 for n in names)), 1)
    more = f" and {len(names) - count} more" if len(names) > count else ""
    return ", ".join(names[:count]) + more or "-"


def print_failure(console: Console, result: Result) -> None:
    verdict = plain(result.verdict, _STYLES[result.verdict])
    title = Text("  ").join([plain(result.original, "bold"), verdict, plain(place_of(result))])
    title.rstrip()
    console.print(title, soft_wrap=True)
    for label, line in detail_lines(result):
        console.print(Text.assemble(plain(f"  {label:<8} ", "cyan"), plain(line)), soft_wrap=True)


def _tally(report: Report) -> str:
    counts = Counter(result.verdict for result in report.results)
    kinds = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    total = len(report.results)
    dropped = sum({r.path: r.dropped_cases for r in report.results}.values())
    tally = f"{total - len(report.failures)} of {total} passed: {kinds}."
    return f"{tally} Cases that the originals rejected: {dropped}." if dropped else tally
