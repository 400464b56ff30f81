"""Right ports pass however they sum, solve or shape their vectors."""

import pytest

from tests.cases.judging import PASSING, judge_of

DESCENT = """\
path = [np.ravel(theta)]
for _ in range(steps):
    w = path[-1]
    path.append({step})
return path[-1], [np.mean((X @ w - y) ** 2) / 2 for w in path], np.array(path)"""

REWRITES = {
    ("designMatrix", "features"): [
        "return np.insert(features, 0, 1, axis=1)",
        "return np.pad(features, ((0, 0), (1, 0)), constant_values=1)",
        "return [[1, *row] for row in features]",
    ],
    ("hypothesis", "X, theta"): [
        "return (X * theta).sum(axis=1)",
        "return X[:, ::-1] @ theta[::-1]",
        "return X @ theta.reshape(-1, 1)",
        "return [math.fsum(row * theta) for row in X]",
    ],
    ("residualSumOfSquares", "X, y, theta"): [
        "return np.linalg.norm(y - X @ theta) ** 2",
        "return sum(sorted((X @ theta - y) ** 2))",
        "r = X @ theta.reshape(-1, 1) - y.reshape(-1, 1)\nreturn r.T @ r",
    ],
    ("computeCost", "X, y, theta"): [
        "return np.mean((X @ theta - y) ** 2) / 2",
        "return math.fsum((X @ theta - y) ** 2 / (2 * len(y)))",
        "r = X @ theta - y\nreturn (r.var() + r.mean() ** 2) / 2",
        "return 0.5 * np.sum((X @ theta - y[:, :1]) ** 2) / y.shape[0]",
    ],
    ("costSurface", "theta0, theta1, x, y"): [
        "return ((theta0[:, None] + theta1[:, None, None] * x - y) ** 2).mean(axis=2) / 2",
        "a, b = np.meshgrid(theta0, theta1)\n"
        "return sum((a + b * u - v) ** 2 for u, v in zip(x, y)) / (2 * len(x))",
    ],
    ("scaleFeatures", "features"): [
        "mu = features.mean(0, keepdims=True)\nsigma = features.std(0, ddof=1, keepdims=True)\n"
        "return (features - mu) / sigma, mu, sigma",
        "mu = features[::-1].sum(0) / len(features)\nsigma = np.diag(np.cov(features.T)) ** 0.5\n"
        "return features / sigma - mu / sigma, mu, sigma",
    ],
    ("gradientDescent", "X, y, theta, alpha, steps"): [
        DESCENT.format(step="w - alpha * np.mean((X @ w - y)[:, None] * X, axis=0)"),
        DESCENT.format(step="w - alpha / len(y) * (X.T @ X @ w - X.T @ y)"),
        DESCENT.format(step="w + sum(alpha * (v - u @ w) * u for u, v in zip(X, y)) / len(y)"),
    ],
    ("normalEquation", "X, y"): [
        "return np.linalg.solve(X.T @ X, X.T @ y)",
        "return np.linalg.lstsq(X, y, rcond=None)[0]",
        "return np.linalg.pinv(X) @ y.reshape(-1, 1)",
        "Q, R = np.linalg.qr(X)\nreturn np.linalg.solve(R, Q.T @ y)",
        "L = np.linalg.cholesky(X.T @ X)\nreturn np.linalg.solve(L.T, np.linalg.solve(L, X.T @ y))",
    ],
    ("leastSquares", "X, y"): [
        "return np.linalg.lstsq(X, y, rcond=None)[0]",
        "return np.linalg.pinv(X, 1e-13) @ y",
    ],
    ("sweepCost", "theta, x, y"): [
        "return ((np.outer(theta, x) - y) ** 2).mean(axis=1) / 2",
        "return [math.fsum((t * x - y) ** 2) / (2 * len(x)) for t in theta]",
        "return sum((theta * u - v) ** 2 for u, v in zip(x[::-1], y[::-1])) / (2 * len(x))",
        "return np.linalg.norm(np.outer(x, theta) - y[:, None], axis=0)[None] ** 2 / (2 * len(x))",
    ],
}
EVERY = [
    pytest.param(name, parameters, body, id=f"{name}-{k}")
    for (name, parameters), bodies in REWRITES.items()
    for k, body in enumerate(bodies)
]


@pytest.mark.parametrize(("name", "parameters", "body"), EVERY)
def test_a_right_rewrite_passes(repository, verifier_of, name, parameters, body):
    judge = judge_of(repository, verifier_of)
    lines = [f"def {judge.pairs[name][1].function}({parameters}):", *body.splitlines()]
    source = "import math\nimport numpy as np\n" + "\n    ".join(lines)
    assert judge.verdict(name, source) in PASSING
