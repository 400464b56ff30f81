"""Each speed target, beside its peer. Arguments choose among the rows."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import grading, lessons, verifying
from benchmarks.rows import Row

ROWS: dict[str, Callable[[Path], Row]] = {
    "cases": verifying.many_cases,
    "make": verifying.make_verify,
    "recorded": verifying.recorded,
    "help": verifying.help_text,
    "grade": grading.beside_otter,
    "vectorised": lessons.vectorised_sweep,
    "closed-form": lessons.closed_form_sweep,
    "least-squares": lessons.least_squares,
}


def main() -> None:
    if unknown := set(sys.argv[1:]) - ROWS.keys():
        raise SystemExit(f"There is no row {unknown.pop()}. The rows are: {', '.join(ROWS)}.")
    for name in sys.argv[1:] or ROWS:
        with tempfile.TemporaryDirectory() as folder:
            print(ROWS[name](Path(folder)), flush=True)


if __name__ == "__main__":
    main()
