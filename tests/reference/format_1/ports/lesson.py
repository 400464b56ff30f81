import numpy as np

houses = np.vstack([np.loadtxt("houses1.txt"), np.loadtxt("houses2.txt")])
X = np.column_stack([np.ones(len(houses)), houses[:, :2]])
theta = np.linalg.lstsq(X, houses[:, 2], rcond=None)[0]
area = 1650
price = np.array([1, area, 3]) @ theta
