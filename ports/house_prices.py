"""Gradient descent and the normal equation arrive at the same house prices."""

import numpy as np
from descent import gradient_descent, scale_features
from linear_model import design_matrix, hypothesis
from normal_equation import normal_equation

# Made-up houses: area in square metres, rooms, and price in thousands
houses = np.array(
    [[62, 2], [75, 3], [84, 2], [96, 4], [105, 3], [118, 2], [127, 5], [140, 3], [156, 4], [183, 5]]
)
prices = np.array([151, 187, 192, 243, 244, 259, 312, 309, 358, 421])
for_sale = np.array([[90, 3], [150, 4]])

# Descent needs features of like size, a learning rate and many steps
alpha = 0.8
steps = 80
scaled, mu, sigma = scale_features(houses)
X = design_matrix(scaled)
theta, costs, _ = gradient_descent(X, prices, np.zeros(X.shape[1]), alpha, steps)
by_descent = hypothesis(design_matrix((for_sale - mu) / sigma), theta)

# The normal equation needs none of them
w = normal_equation(design_matrix(houses), prices)
by_normal_equation = hypothesis(design_matrix(for_sale), w)

# The same prices, both ways
if __name__ == "__main__":
    import matplotlib.pyplot as plt

    for descended, solved in zip(by_descent, by_normal_equation, strict=True):
        print(f"descent {descended:.4f}, normal equation {solved:.4f}")
    plt.plot(np.arange(steps + 1), costs)
    plt.xlabel("step")
    plt.ylabel("J")
    plt.show()
