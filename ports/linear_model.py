"""A linear model with any number of features: its predictions and their cost."""

import numpy as np
from arrays import Array


def design_matrix(features: Array) -> Array:
    """One row per sample: a one for the intercept, then its features. A vector is one feature."""
    return np.column_stack([np.ones(len(features)), features])


def hypothesis(X: Array, theta: Array) -> Array:
    """The prediction for each row of the design matrix X."""
    return X @ np.ravel(theta)


def residual_sum_of_squares(X: Array, y: Array, theta: Array) -> float:
    """The squared errors of the predictions, added up."""
    if np.size(y) == 0 or np.size(y) != len(X):
        raise ValueError("y must hold one value for each row of X, at least one")
    residuals = hypothesis(X, theta) - np.ravel(y)
    return float(residuals @ residuals)


def compute_cost(X: Array, y: Array, theta: Array) -> float:
    """Half the mean squared error. The half cancels in the gradient."""
    m = np.size(y)
    return residual_sum_of_squares(X, y, theta) / (2 * m)


def cost_surface(theta0: Array, theta1: Array, x: Array, y: Array) -> Array:
    """The cost of h(x) = theta0 + theta1*x over a grid.

    Rows follow theta1 and columns theta0, as contour(theta0, theta1, J) expects.
    """
    X = design_matrix(np.ravel(x))
    J = np.zeros((np.size(theta1), np.size(theta0)))
    for row, slope in enumerate(np.ravel(theta1)):
        for column, intercept in enumerate(np.ravel(theta0)):
            J[row, column] = compute_cost(X, y, np.array([intercept, slope]))
    return J
