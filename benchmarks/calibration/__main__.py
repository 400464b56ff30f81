"""Verifies the corpus, and reports each port whose verdict is not what its label calls for.

The exit status is 0 if each half that was run meets the target, 1 if one does not, and 2 if there
are no verdicts to judge. The target: no wrong port passes, no right one is `different` or `broken`,
and at most 5% of the right ones are `inconclusive`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.calibration.corpus import HALVES, LABELS, Port, Problem, read_corpus, write_course

_PASSING = ("identical", "equivalent")
_VERDICTS = (*_PASSING, "different", "broken", "inconclusive")
_INCONCLUSIVE_PERCENT = 5


class NoVerdictError(Exception):
    """`mparity verify` left some port without a verdict."""


@dataclass(frozen=True)
class Outcome:
    """A port's verdict, with the message or mismatch that came with it."""

    problem: Problem
    port: Port
    verdict: str
    detail: str

    @property
    def is_expected(self) -> bool:
        return self.verdict in (_PASSING if self.port.label == "right" else ("different",))


def verify(course: Path, problems: Sequence[Problem], seed: int) -> list[Outcome]:
    """Write `course`, verify it with the report in `report.json`, and give each port's outcome."""
    write_course(course, problems)
    report = course / "report.json"
    options = ["--seed", str(seed), "--json", str(report)]
    command = [sys.executable, "-m", "mparity", "verify", str(course), *options]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1) or not report.exists():
        raise NoVerdictError(f"mparity verify ended with status {run.returncode}:\n{run.stderr}")
    return read_outcomes(report, problems)


def read_outcomes(report: Path, problems: Sequence[Problem]) -> list[Outcome]:
    """Give one outcome for each port of `problems`, or raise NoVerdictError."""
    results = json.loads(report.read_text(encoding="utf-8"))["results"]
    by_file = {Path(result["port"]).name: result for result in results if result["port"]}
    outcomes = []
    for problem in problems:
        for port in problem.ports:
            result = by_file.get(port.file)
            if result is None or result["verdict"] not in _VERDICTS:
                raise NoVerdictError(f"mparity verify gave no verdict on {port.file}")
            detail = " ".join(str(result[key]) for key in ("message", "mismatch") if result[key])
            outcomes.append(Outcome(problem, port, result["verdict"], detail))
    return outcomes


def table(half: str, outcomes: Sequence[Outcome]) -> str:
    """Count the verdicts, in one row for right ports and one for wrong ones."""
    lines = [f"{half:<8}" + "".join(f"{heading:>14}" for heading in ("ports", *_VERDICTS))]
    for label in LABELS:
        counts = _counts(outcomes, label)
        row = (counts.total(), *(counts[verdict] for verdict in _VERDICTS))
        lines.append(f"{label:<8}" + "".join(f"{count:>14}" for count in row))
    return "\n".join(lines)


def meets_target(outcomes: Sequence[Outcome]) -> bool:
    """Whether the outcomes meet the target that this module's docstring states."""
    right, wrong = _counts(outcomes, "right"), _counts(outcomes, "wrong")
    return (
        not any(wrong[verdict] for verdict in _PASSING)
        and right["different"] == right["broken"] == 0
        and 100 * right["inconclusive"] <= _INCONCLUSIVE_PERCENT * right.total()
    )


def _counts(outcomes: Sequence[Outcome], label: str) -> Counter[str]:
    return Counter(outcome.verdict for outcome in outcomes if outcome.port.label == label)


def _print_report(half: str, outcomes: Sequence[Outcome]) -> None:
    print(table(half, outcomes), end="\n\n")
    for outcome in outcomes:
        if not outcome.is_expected:
            problem, port = outcome.problem, outcome.port
            print(f"{problem.field}/{problem.name}, {port.label} port ({port.description}):")
            print(f"    {port.file} is {outcome.verdict}. {outcome.detail}".rstrip())
    met = "meets" if meets_target(outcomes) else "misses"
    print(f"The {half} half {met} the target.\n", flush=True)


def main() -> int:
    """Run the command line, and return the exit status."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--half", choices=(*HALVES, "both"), default="both")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument(
        "-k", default="", metavar="TEXT", help="only problems whose FIELD/NAME holds TEXT"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave each course in DIR/HALF, which must be new"
    )
    options = parser.parse_args()

    halves: dict[str, list[Problem]] = {}
    for problem in read_corpus():
        if (
            options.half in (problem.half, "both")
            and options.k in f"{problem.field}/{problem.name}"
        ):
            halves.setdefault(problem.half, []).append(problem)
    if not halves:
        parser.error(f"no problem fits -k {options.k} and --half {options.half}")
    for half in halves:
        if options.keep and (options.keep / half).exists():
            parser.error(f"{options.keep / half} exists; remove it, or choose another folder")

    met = []
    with tempfile.TemporaryDirectory(prefix="calibration-") as scratch:
        for half in sorted(halves):
            try:
                outcomes = verify(
                    (options.keep or Path(scratch)) / half, halves[half], options.seed
                )
            except NoVerdictError as error:
                print(error, file=sys.stderr)
                return 2
            _print_report(half, outcomes)
            met.append(meets_target(outcomes))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
