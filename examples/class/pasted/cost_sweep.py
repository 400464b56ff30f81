"""The right numbers, copied from Octave's output."""

import numpy as np

theta = np.linspace(-5, 5, 21)
x = np.array([1, 2, 3])
y = np.array([1, 2, 3])
thirds = [252, 211.75, 175, 141.75, 112, 85.75, 63, 43.75, 28, 15.75, 7]
thirds += [1.75, 0, 1.75, 7, 15.75, 28, 43.75, 63, 85.75, 112]
J = np.array(thirds) / 3
print(J)
