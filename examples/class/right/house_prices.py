import numpy as np
from regression import design_matrix, gradient_descent, normal_equation, scale_features

houses = np.array(
    [[62, 2], [75, 3], [84, 2], [96, 4], [105, 3], [118, 2], [127, 5], [140, 3], [156, 4], [183, 5]]
)
prices = np.array([151, 187, 192, 243, 244, 259, 312, 309, 358, 421])
for_sale = np.array([[90, 3], [150, 4]])
alpha = 0.8
steps = 80

scaled, mu, sigma = scale_features(houses)
X = design_matrix(scaled)
theta, costs, _ = gradient_descent(X, prices, np.zeros(X.shape[1]), alpha, steps)
by_descent = design_matrix((for_sale - mu) / sigma) @ theta
by_normal_equation = design_matrix(for_sale) @ normal_equation(design_matrix(houses), prices)
print(by_descent, by_normal_equation)
