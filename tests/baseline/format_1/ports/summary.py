import numpy as np


def summary(A, b, weigh):
    x = np.linalg.lstsq(A, weigh(b))[0]
    stats = {"name": "least squares", "parts": [x, A.T @ A, len(b)]}
    return stats, lambda t: x[0] + x[1] * t, A.T @ (A @ x - weigh(b))
