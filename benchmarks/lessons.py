"""The lessons' ports, beside Octave and beside plain NumPy."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measure import REPOSITORY, measure
from benchmarks.rows import Row, side_by_side, timed
from mparity.octave.locate import find_octave

_ERRORS_PER_BLOCK = 2**20


def port(module: str, function: str) -> Callable[..., Any]:
    """The ports import each other by their bare names."""
    sys.path.append(str(REPOSITORY / "ports"))
    found: Callable[..., Any] = getattr(import_module(module), function)
    return found


def _sweep_data(samples: int, thetas: int) -> tuple[Any, Any, Any]:
    random = np.random.default_rng(0)
    x = random.random(samples)
    return np.linspace(-5, 5, thetas), x, 2 * x + random.standard_normal(samples)


def vectorised_sweep(folder: Path) -> Row:
    sweep, data = port("sweeps", "sweep_vectorised"), _sweep_data(1000, 1000)
    in_octave = (
        "x = rand(1, 1000); y = rand(1, 1000); theta = linspace(-5, 5, 1000);"
        "tic; sweepCost(theta, x, y); printf('%g\\n', toc)"
    )
    octave = find_octave()

    def original() -> float:
        command = [str(octave.executable), "--no-init-file", "--no-history", "--eval", in_octave]
        run = measure(command, cwd=REPOSITORY / "reference_m", environment=octave.environment)
        return float(run.output.split()[-1])

    seconds = side_by_side(timed(lambda: sweep(*data)), original, 3)
    return Row("The vectorised sweep, 1,000 by 1,000", "Octave's loops", *seconds, faster=80)


def closed_form_sweep(folder: Path) -> Row:
    sweep, (theta, x, y) = port("sweeps", "sweep_closed_form"), _sweep_data(100_000, 10_000)

    def broadcast() -> Any:
        blocks = np.array_split(theta, theta.size * x.size // _ERRORS_PER_BLOCK)
        return np.concatenate([((t[:, None] * x - y) ** 2).mean(axis=1) / 2 for t in blocks])

    np.testing.assert_allclose(sweep(theta, x, y), broadcast(), rtol=1e-12)
    seconds = side_by_side(timed(lambda: sweep(theta, x, y)), timed(broadcast), 3)
    work = "The closed-form sweep, 100,000 by 10,000"
    return Row(work, "blocked broadcasting", *seconds, faster=1000)


def least_squares(folder: Path) -> Row:
    solve, random = port("least_squares", "least_squares"), np.random.default_rng(0)
    X, y = random.standard_normal((100_000, 50)), random.standard_normal(100_000)
    seconds = side_by_side(timed(lambda: solve(X, y)), timed(lambda: np.linalg.lstsq(X, y)))
    return Row("least_squares, 100,000 by 50", "np.linalg.lstsq", *seconds, slower=3)


def sweep_megabytes() -> float:
    """Of a whole process that runs the vectorised sweep at 100,000 by 10,000."""
    code = (
        "import numpy as np; from sweeps import sweep_vectorised as sweep;"
        "sweep(np.linspace(-5, 5, 10**4), *np.random.random((2, 10**5)))"
    )
    return measure([sys.executable, "-c", code], cwd=REPOSITORY / "ports").megabytes
