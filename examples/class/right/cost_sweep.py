import numpy as np
from regression import sweep_cost

theta = np.linspace(-5, 5, 21)
x = np.array([1, 2, 3])
y = np.array([1, 2, 3])
J = sweep_cost(theta, x, y)
print(J)
