"""Changes one token of each script's right port, and reports the changes that are not caught.

A change counts if the port still runs, and prints, draws or writes other numbers. It is caught if
the verdict is `different` or `broken`. The exit status is 0 if every right port passes and at
least 98% of the changes that count are caught.
"""

import argparse
import random
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.calibration.corpus import with_imports
from benchmarks.mutations.judging import FAILING, PASSING, Judge
from benchmarks.mutations.plain import are_alike, results_of
from benchmarks.mutations.tokens import SWAPS, mutants
from mparity.course.course import open_course
from mparity.octave.runner import OctaveRunner
from mparity.octave.session import Session
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner
from mparity.reference.live import LiveOracle, Sampling
from mparity.verify.course_run import Verifier

_TARGET_PERCENT = 98
_SWAPS = SWAPS | {"sin": "cos", "cos": "sin", "max": "min", "min": "max", "argmax": "argmin"}
_SWAPS |= {"sum": "mean", "median": "mean", "var": "std", "exp": "expm1", "log": "log10"}
_SWAPS |= {"log10": "log", "sqrt": "square", "fft": "ifft", "ifft": "fft", "real": "imag"}
_SWAPS |= {"+=": "-=", "-=": "+=", "cumsum": "cumprod", "a": "b", "b": "a"}


def outcomes(judge: Judge, name: str, count: int, seed: int) -> Iterator[str]:
    """One for each of `count` mutants, or a single one if the right port does not pass."""
    source = judge.pairs[name][1].path.read_text(encoding="utf-8")
    expected, verdict = results_of(source), judge.verdict(name)
    if expected is None or verdict not in PASSING:
        print(f"{name}: the right port is {verdict.value if expected else 'not runnable'}")
        yield "right ports that fail"
        return
    every = list(mutants(source, _SWAPS))
    for mutant in random.Random(f"{seed} {name}").sample(every, min(count, len(every))):
        if (got := results_of(mutant.source)) is None:
            yield "crash"
        elif are_alike(expected, got):
            yield "alter no result"
        elif (verdict := judge.verdict(name, mutant.source)) in FAILING:
            yield "caught"
        else:
            print(f"{name}, line {mutant.row}, is {verdict.value}: {mutant.line}", flush=True)
            yield "missed"


def write_course(root: Path, scripts: dict[str, dict[str, str]]) -> None:
    for folder in ("reference_m", "ports"):
        (root / folder).mkdir()
    for name, script in scripts.items():
        (root / "reference_m" / f"{name}.m").write_text(script["original"], "utf-8")
        (root / "ports" / f"{name}.py").write_text(with_imports(script["port"]), "utf-8")


def main() -> int:
    """Run the command line, and return the exit status."""
    corpus = tomllib.loads(Path(__file__).with_name("scripts.toml").read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutations", description=__doc__)
    parser.add_argument("scripts", nargs="*", help="only these scripts")
    parser.add_argument("--mutants", type=int, default=12, metavar="N", help="for each script")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the sample")
    options = parser.parse_args()
    if unknown := sorted(set(options.scripts) - set(corpus)):
        parser.error(f"no script is called {unknown[0]}")
    scripts = {name: corpus[name] for name in options.scripts or corpus}

    counts: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory(prefix="mutations-") as scratch,
        closing(Session()) as session,
        closing(Launcher()) as launcher,
    ):
        write_course(Path(scratch), scripts)
        course = open_course(Path(scratch))
        oracle = LiveOracle(course, Sampling(0), OctaveRunner(session))
        judge = Judge(Verifier(course, oracle, PortRunner(launcher)))
        for name in scripts:
            counts.update(outcomes(judge, name, options.mutants, options.seed))

    altering = counts["caught"] + counts["missed"]
    print(f"{len(scripts)} scripts:", ", ".join(f"{n} {what}" for what, n in counts.most_common()))
    percent = 100 * counts["caught"] / max(altering, 1)
    print(f"{counts['caught']} of the {altering} that alter a result are caught: {percent:.1f}%")
    return 0 if percent >= _TARGET_PERCENT and not counts["right ports that fail"] else 1


if __name__ == "__main__":
    sys.exit(main())
