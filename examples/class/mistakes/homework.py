"""Habits from MATLAB that give other numbers in NumPy."""

import numpy as np


def designMatrix(features):
    return np.column_stack([np.ones(len(features)), features])


def hypothesis(X, theta):
    return X @ theta


def residualSumOfSquares(X, y, theta):
    residuals = hypothesis(X, theta) - y
    return residuals @ residuals


def computeCost(X, y, theta):
    return residualSumOfSquares(X, y, theta) / len(y)


def sweepCost(theta, x, y):
    J = np.zeros(len(theta))
    for j in range(len(theta)):
        for i in range(1, len(x)):
            J[j] += (theta[j] * x[i] - y[i]) ** 2
    return J / (2 * len(x))


def costSurface(theta0, theta1, x, y):
    return np.array([[np.mean((a + b * x - y) ** 2) / 2 for b in theta1] for a in theta0])


def scaleFeatures(features):
    mu = np.mean(features, axis=0)
    sigma = np.std(features, axis=0)
    return (features - mu) / sigma, mu, sigma


def normalEquation(X, y):
    return np.linalg.inverse(X.T @ X) @ X.T @ y


def leastSquares(X, y):
    return np.linalg.pinv(X) @ y
