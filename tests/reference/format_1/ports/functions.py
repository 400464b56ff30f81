import numpy as np


def normal_eqn(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


def slope(x):
    return np.exp(x)


def closest(x, first):
    return np.argmin(abs(x - x[first] / 2)), np.sort(x)[::-1]
