"""The table and the explanations that `mparity verify` prints."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import click
from rich.cells import cell_len

from mparity.model.results import Report, Result, Verdict
from mparity.report.details import agreement, detail_lines, grounds, place_of, port_name

_COLOURS = {
    Verdict.IDENTICAL: "green",
    Verdict.EQUIVALENT: "green",
    Verdict.DIFFERENT: "red",
    Verdict.BROKEN: "red",
    Verdict.MISSING: "yellow",
    Verdict.INCONCLUSIVE: "yellow",
}
_MOST_MISSING_EXPLAINED = 3
_CHECKED_WIDTH = 32
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str, colour: str | None = None, *, bold: bool = False) -> str:
    """Users' text, which must not be read as commands to the terminal."""
    text = _CONTROL_CHARACTERS.sub("\ufffd", text)
    return click.style(text, colour, bold=bold or None) if colour or bold else text


def table_lines(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[int] = ()
) -> Iterator[str]:
    """No cell is cut or wrapped, so that a row can be searched and copied at any width."""
    table = [[plain(title, bold=True) for title in header], *rows]
    lengths = [[cell_len(click.unstyle(cell)) for cell in row] for row in table]
    widths = [max(column) for column in zip(*lengths, strict=True)]
    for row, own in zip(table, lengths, strict=True):
        gaps = [" " * (width - length) for width, length in zip(widths, own, strict=True)]
        cells = (gaps[k] + cell if k in right else cell + gaps[k] for k, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def report_lines(report: Report) -> Iterator[str]:
    yield from result_lines(report)
    for name, reason in report.skipped.items():
        yield plain(f"skipped: {name} ({reason})")
    yield tally(report)
    versions = ", ".join(f"{name} {version}" for name, version in report.versions.items())
    yield click.style(plain(versions), dim=True)


def result_lines(report: Report) -> Iterator[str]:
    """The table, then each failure, then what the passes rest on."""
    header = ("original", "port", "cases", "verdict", "agreement", "checked")
    yield from table_lines(header, map(_row, report.results), right=(2, 4))
    missing = 0
    for result in report.failures:
        missing += result.verdict is Verdict.MISSING
        # In a course that is being migrated, these would bury the failures that need reading.
        if result.verdict is not Verdict.MISSING or missing <= _MOST_MISSING_EXPLAINED:
            yield from ("", *failure_lines(result))
    if missing > _MOST_MISSING_EXPLAINED:
        yield from ("", f"{missing - _MOST_MISSING_EXPLAINED} more originals have no port.")
    yield ""
    for result in (result for result in report.results if result.verdict.passes(report.exact)):
        for label, text in grounds(result):
            if label != "checked":
                yield plain(f"{label}: {result.original}: {text}")


def _row(result: Result) -> list[str]:
    return [
        plain(result.original),
        plain(port_name(result)),
        str(result.cases or "-"),
        plain(result.verdict, _COLOURS[result.verdict]),
        agreement(result),
        plain(_first_few(result.checked)),
    ]


def _first_few(names: Sequence[str]) -> str:
    count = max(sum(width <= _CHECKED_WIDTH for width in accumulate(len(n) + 2 for n in names)), 1)
    more = f" and {len(names) - count} more" if len(names) > count else ""
    return ", ".join(names[:count]) + more or "-"


def failure_lines(result: Result) -> Iterator[str]:
    verdict = plain(result.verdict, _COLOURS[result.verdict])
    yield f"{plain(result.original, bold=True)}  {verdict}  {plain(place_of(result))}".rstrip()
    for label, line in detail_lines(result):
        yield plain(f"  {label:<8} ", "cyan") + plain(line)


def tally(report: Report) -> str:
    counts = Counter(result.verdict for result in report.results)
    kinds = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    total = len(report.results)
    dropped = sum({r.path: r.dropped_cases for r in report.results}.values())
    text = f"{total - len(report.failures)} of {total} passed: {kinds}."
    text += f" Cases that the originals rejected: {dropped}." if dropped else ""
    return plain(text, "green" if report.passed else "red", bold=not report.passed)
