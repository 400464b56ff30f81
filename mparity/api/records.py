"""Result records that print as the command prints them, and are true only if they passed."""

from dataclasses import dataclass
from typing import Any

from mparity.model import results
from mparity.report.text import report_text, result_text


@dataclass(frozen=True, repr=False)
class Result(results.Result):
    exact: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict.passes(self.exact)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return result_text(self, self.exact)


@dataclass(frozen=True, repr=False)
class Report(results.Report):
    results: tuple[Result, ...]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return report_text(self)


def readable(report: results.Report) -> Report:
    members: dict[str, Any] = vars(report) | {
        "results": tuple(Result(**vars(result), exact=report.exact) for result in report.results)
    }
    return Report(**members)
