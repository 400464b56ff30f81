"""A result or a report as plain text, for a test's message or a notebook."""

from io import StringIO

from rich.console import Console

from mparity.model.results import Report, Result
from mparity.report.details import agreement, grounds, port_name
from mparity.report.terminal import plain, print_failure, print_report


def result_text(result: Result, exact: bool) -> str:
    console = _console(text := StringIO())
    if result.verdict.passes(exact):
        extent = f"(cases: {result.cases}, agreement: {agreement(result)})"
        title = f"{result.original}  {result.verdict}  {port_name(result)}  {extent}"
        for line in (title, *(f"  {label:<8} {text}" for label, text in grounds(result))):
            console.print(plain(line), soft_wrap=True)
    else:
        print_failure(console, result)
    return text.getvalue().rstrip()


def report_text(report: Report) -> str:
    print_report(_console(text := StringIO()), report)
    return text.getvalue().rstrip()


def _console(text: StringIO) -> Console:
    return Console(file=text, color_system=None, force_jupyter=False)
