"""The one type that the lessons pass around. Vectors are 1-D, matrices 2-D."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
