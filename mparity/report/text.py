"""A result or a report as plain text, for a test's message or a notebook."""

import click

from mparity.model.results import Report, Result
from mparity.report.details import agreement, grounds, port_name
from mparity.report.terminal import failure_lines, plain, report_lines


def result_text(result: Result, exact: bool) -> str:
    if not result.verdict.passes(exact):
        return click.unstyle("\n".join(failure_lines(result)))
    extent = f"(cases: {result.cases}, agreement: {agreement(result)})"
    title = f"{result.original}  {result.verdict}  {port_name(result)}  {extent}"
    lines = (title, *(f"  {label:<8} {text}" for label, text in grounds(result)))
    return "\n".join(map(plain, lines))


def report_text(report: Report) -> str:
    return click.unstyle("\n".join(report_lines(report)))
