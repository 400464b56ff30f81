"""Where gradient descent overtakes the normal equation as features grow."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from benchmarks.lessons import port
from benchmarks.measure import REPOSITORY
from benchmarks.rows import timed

SAMPLES = 10_000
FEATURES = (10, 30, 100, 300, 1000, 2000, 3000)
DIGITS = 6
# Past this, descent on correlated features takes minutes.
_MOST_CORRELATED = 1000


def _steps_needed(X: Any, y: Any, alpha: float, best: Any) -> int:
    w, steps = np.zeros_like(best), 0
    while np.linalg.norm(w - best) > 10.0**-DIGITS * np.linalg.norm(best):
        steps += 1
        w -= alpha * (X.T @ (X @ w - y)) / len(y)
    return steps


def _race(features: int, shared: float) -> tuple[float, float]:
    """Scaled features with the correlation `shared`, and descent at its best fixed rate."""
    descend, solve = port("descent", "gradient_descent"), port("normal_equation", "normal_equation")
    random = np.random.default_rng(0)
    own = random.standard_normal((SAMPLES, features))
    X = np.sqrt(1 - shared) * own + np.sqrt(shared) * random.standard_normal((SAMPLES, 1))
    y = X @ random.standard_normal(features) + random.standard_normal(SAMPLES)
    curvatures = np.linalg.eigvalsh(X.T @ X / SAMPLES)
    alpha = 2 / (curvatures[0] + curvatures[-1])
    steps = _steps_needed(X, y, alpha, solve(X, y))
    runs = (lambda: descend(X, y, np.zeros(features), alpha, steps), lambda: solve(X, y))
    descent, normal = (min(timed(run)() for _ in range(2)) for run in runs)
    print(f"{features:5} features: {steps:4} steps in {descent:.4f} s, normal {normal:.4f} s")
    return descent, normal


def main() -> None:
    figure = Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.subplots()
    descent, normal = zip(*(_race(features, 0) for features in FEATURES), strict=True)
    correlated = [_race(features, 0.01)[0] for features in FEATURES if features <= _MOST_CORRELATED]
    axes.loglog(FEATURES, normal, "o-", label="normal equation")
    axes.loglog(FEATURES, descent, "o-", label="descent, independent features")
    axes.loglog(
        FEATURES[: len(correlated)], correlated, "o--", label="descent, features correlated by 0.01"
    )
    axes.set(xlabel="features", ylabel="seconds", title=f"{SAMPLES:,} samples, {DIGITS} digits")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(REPOSITORY / "docs" / "figures" / "crossover.png", dpi=100)


if __name__ == "__main__":
    main()
