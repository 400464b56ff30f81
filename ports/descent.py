"""Gradient descent, and the scaling of features that lets it take large steps."""

import numpy as np
from arrays import Array
from linear_model import compute_cost, hypothesis


def scale_features(features: Array) -> tuple[Array, Array, Array]:
    """Give each column mean 0 and standard deviation 1.

    Returns (scaled, mu, sigma). Scale new samples with the same mu and sigma.
    """
    if len(features) < 2 or np.any(np.all(features == features[0], axis=0)):
        raise ValueError("a feature that never varies cannot be scaled")
    mu = np.mean(features, axis=0)
    # MATLAB's std divides by m - 1; NumPy's divides by m unless told otherwise.
    sigma = np.std(features, axis=0, ddof=1)
    scaled = (features - mu) / sigma
    return scaled, mu, sigma


def gradient_descent(
    X: Array, y: Array, theta: Array, alpha: float, steps: int
) -> tuple[Array, Array, Array]:
    """Walk downhill from theta, with learning rate alpha. Returns (theta, costs, thetas).

    costs and the rows of thetas hold the start, then the state after each step.
    """
    if not (alpha > 0 and steps >= 0):
        raise ValueError("alpha must be positive, and steps must not be negative")
    m = np.size(y)
    y, theta = np.ravel(y).astype(np.float64), np.ravel(theta).astype(np.float64)
    costs = np.zeros(steps + 1)
    thetas = np.zeros((steps + 1, len(theta)))
    costs[0] = compute_cost(X, y, theta)
    thetas[0] = theta
    if not np.isfinite(costs[0]):
        raise ValueError("the starting cost is not finite: look for NaN or Inf in X, y and theta")

    # With a small enough alpha the cost never rises, except by rounding.
    rounding = 1e-12 * (costs[0] + y @ y / m)
    for step in range(1, steps + 1):
        slope = X.T @ (hypothesis(X, theta) - y) / m
        theta = theta - alpha * slope
        costs[step] = compute_cost(X, y, theta)
        thetas[step] = theta
        if not costs[step] <= costs[step - 1] + rounding:
            raise ValueError(f"descent diverges at step {step}: lower alpha, or scale the features")
    return theta, costs, thetas
