"""Results as JSON."""

import dataclasses
import json
import math

from mparity.model.results import FORMAT, Report, Result


def result_record(result: Result) -> dict[str, object]:
    record = dataclasses.asdict(dataclasses.replace(result, curves=None))
    del record["curves"]
    if not math.isfinite(result.worst_ulps or 0):
        record["worst_ulps"] = None
    return record


def to_json(**members: object) -> str:
    return json.dumps({"format": FORMAT, **members}, indent=2) + "\n"


def report_json(report: Report) -> str:
    return to_json(
        passed=report.passed,
        seed=report.seed,
        versions=report.versions,
        results=[result_record(result) for result in report.results],
        skipped=report.skipped,
    )
