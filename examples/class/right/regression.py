"""Every function, with the originals' names in snake case and 1-D vectors."""

import numpy as np


def design_matrix(features):
    return np.column_stack([np.ones(len(features)), features])


def hypothesis(X, theta):
    return X @ theta


def residual_sum_of_squares(X, y, theta):
    return np.sum((hypothesis(X, theta) - y) ** 2)


def compute_cost(X, y, theta):
    return residual_sum_of_squares(X, y, theta) / (2 * len(y))


def sweep_cost(theta, x, y):
    return np.mean((np.outer(theta, x) - y) ** 2, axis=1) / 2


def cost_surface(theta0, theta1, x, y):
    X = design_matrix(x)
    return np.array([[compute_cost(X, y, [a, b]) for a in theta0] for b in theta1])


def scale_features(features):
    mu = features.mean(axis=0)
    sigma = features.std(axis=0, ddof=1)
    return (features - mu) / sigma, mu, sigma


def gradient_descent(X, y, theta, alpha, steps):
    thetas = [theta]
    for _ in range(steps):
        theta = theta - alpha * X.T @ (hypothesis(X, theta) - y) / len(y)
        thetas.append(theta)
    costs = [compute_cost(X, y, visited) for visited in thetas]
    return theta, np.array(costs), np.array(thetas)


def normal_equation(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


def least_squares(X, y):
    return np.linalg.lstsq(X, y)[0]
