import numpy as np
from summary import summary

b = np.array([0.9, 2.2, 2.8])
_, fit, _ = summary(np.array([[1, 0.5], [1, 1.5], [1, 2.75]]), b, lambda v: 2 * v)
y = fit(b)
