"""The cost J of the line h(x) = theta*x through three points, for a range of slopes."""

import numpy as np

# The slopes to try, and the samples
theta = np.linspace(-5, 5, 21)
x = np.array([1.0, 2.0, 3.0])
y = np.array([1.0, 2.0, 3.0])
m = len(x)

# For each slope, add up the squared errors in b
b = 0.0
J = np.zeros(len(theta))
for j in range(len(theta)):
    for i in range(m):
        a = (theta[j] * x[i] - y[i]) ** 2
        b = a + b
    J[j] = (1 / (2 * m)) * b
    b = 0.0

# A parabola, lowest at the slope that fits best
if __name__ == "__main__":
    import matplotlib.pyplot as plt

    plt.scatter(theta, J)
    plt.grid(True)
    plt.xlabel(r"$\theta_1$")
    cost_label = plt.ylabel(r"$J(\theta_1)$", rotation=0)
    # An upright label needs more room beside the axis.
    cost_label.set_horizontalalignment("right")
    plt.show()
