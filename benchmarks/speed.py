"""Each speed target, beside its peer. Arguments choose among the rows."""

import compileall
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import grading, lessons, porting, verifying
from benchmarks.measure import REPOSITORY
from benchmarks.rows import Row

ROWS: dict[str, Callable[[Path], Row]] = {
    "edit": verifying.after_an_edit,
    "make": verifying.make_verify,
    "watch": verifying.watching,
    "cases": verifying.many_cases,
    "recorded": verifying.recorded,
    "help": verifying.help_text,
    "check": grading.students_check,
    "grade": grading.beside_otter,
    "grade-half-wrong": grading.half_wrong,
    "port": porting.port_course,
    "vectorised": lessons.vectorised_sweep,
    "closed-form": lessons.closed_form_sweep,
    "least-squares": lessons.least_squares,
}


def main() -> None:
    if unknown := set(sys.argv[1:]) - ROWS.keys():
        raise SystemExit(f"There is no row {unknown.pop()}. The rows are: {', '.join(ROWS)}.")
    # pip does this for an installed package, and a checkout may not be allowed to by itself.
    compileall.compile_dir(REPOSITORY / "mparity", quiet=1)
    for name in sys.argv[1:] or ROWS:
        with tempfile.TemporaryDirectory() as folder:
            print(ROWS[name](Path(folder)), flush=True)


if __name__ == "__main__":
    main()
