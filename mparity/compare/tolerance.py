"""Every constant that bears on a verdict, with its reason. `make calibrate` measures them.

None is a time, and none depends on the port.
"""

import math

import numpy as np

from mparity.model.values import Numbers

# --- How far a port's number may lie from the original's

# The floor is eps to this power, of the element's own size: half of its digits. Right ports of
# well-conditioned code keep far more, and real mistakes lose far more.
FLOOR_POWER = 0.5
# Past the floor, an element agrees within this multiple of its spread. The perturbations are
# already several times a rounding error, so the multiple only has to cover a small sample.
AGREEMENT_MULTIPLE = 3
# It convicts only past this one, since six reruns can miss how far a search may stray.
SPREAD_MULTIPLE = 30
# A case between the two is outweighed only by this many that agree.
CASES_PER_NEAR_MISS = 10
# An element is unstable if the reruns move it by this share: its first digit.
UNSTABLE_SHARE = 0.1
# Rounding noise has no digit to compare, so it is only checked for being as small.
NOISE_MULTIPLE = 1000
# An unstable element is rounding noise if it is this small beside the case's data.
NOISE_SHARE = 1e-5
# One that is larger than this may be the logarithm of noise, which can be infinite.
LARGEST_NOISE = 1.0
# Past the floor, agreement is evidence only if it reaches two digits, which chance seldom gives.
EVIDENCE_SHARE = 1e-2
# A printed number with fewer digits than the original's is taken for it if it is this near.
PRINTED_SHARE = 1e-3
# Whole numbers compare exactly if their neighbours are this many ULPs away. Nearer ones are just
# large floats, and rounding can give either.
ULPS_BETWEEN_WHOLE_NUMBERS = 64

# A stored output is taken for random if it changes with one of so many other seeds. A coin that
# falls the same way every time makes a result inconclusive, and never wrong.
OTHER_SEEDS = 4

# MATLAB's shortest display has five digits, and so rounds away at most this share.
SHORT_DISPLAY_SHARE = 5e-5
# Printing and reading back each cost a rounding, so half a unit of the last digit is taken to be
# so many times as long. A number at its very edge may be printed either way.
PRINTED_EDGE = 1 + 1e-9
# A site with so few numbers is easily found by chance among another's, and so chooses last.
FEW_SHOWN_NUMBERS = 2

# --- Figures

# Beside so many unstable points of a series, one more may stray: a further rerun would find that.
UNSTABLE_PER_STRAY = 6
# A series of so few points is a marker or a guide line, which ports add and leave out freely.
GUIDE_LINE_POINTS = 2
# A point is taken as drawn if so many points are near it along every single axis.
NEIGHBOURS_SEARCHED = 1024
# An image in 0..1 may be stored in bytes, and then loses less than one of so many levels.
IMAGE_LEVELS = 255
# A darker image would have no digit left in bytes.
FEWEST_IMAGE_LEVELS = 16
# A port's bins must hold this share of the samples that the original's do, as ranges are free.
BINNED_SHARE = 0.5
# The function of `fplot` is sampled so often, which gives a smooth one to three or four digits.
GRAPH_SAMPLES = 256
# This share of a port's points may be off that graph, since samples miss the height of a pole.
GRAPH_OUTLIER_SHARE = 0.02
# They must span this share of it, since a port may keep clear of the ends.
GRAPH_SPAN_SHARE = 0.9

# --- How the spread is measured

# Reruns come in pairs that push each value opposite ways, so that one of each pair tips a tie.
RERUNS = 6
# A perturbation moves a value by up to this many times eps, and by at least a sixth of that.
PERTURBATION_ULPS = 6
# A computed size this near to a whole number is made whole, or reruns would change every shape.
NEARLY_WHOLE = 1e-11
# One place in the code is perturbed at most this often in a rerun, which bounds its cost.
PERTURBATIONS_PER_PLACE = 20_000

# --- How library solvers are checked: both sides run theirs to convergence

# The relative tolerance that they are given. Much less would be lost in rounding.
SOLVER_TOLERANCE = 1e-11
# Each perturbed rerun adds this multiple of it, so that they show how far from converged it is.
SOLVER_LOOSENING = 50
# An ODE's absolute tolerance is the relative one, of this share of the size of its start.
SOLVER_ABSOLUTE = 1e-3
# Perturbed reruns move a solver's answer by this share, which any converged solver reaches. A
# function is flat at its minimum, so that has half of the digits at best. A bracketed root has all.
SOLVER_ACCURACY = {"ode": 1e-8, "integral": 1e-11, "minimum": 1e-5, "root": 1e-9, "exact": 0.0}
# Some reruns start this share away, to show whether another method may end somewhere else.
SOLVER_START_MOVE = 0.1
# The evaluations that converging may take, for each unknown.
SOLVER_EFFORT = 1000
# No step is longer than this share of the span, so that none passes over a pulse or an event.
LONGEST_STEP = 0.01
# Where an ODE solver would choose the times, both sides report after so many equal steps,
ODE_STEPS = 1000
# and at these shares of the span, where a stiff system has its transient.
EARLY_STEPS = tuple(10 ** (-k / 4) for k in range(36, 12, -1))
# Reruns with these fewer steps show what depends on the steps. Courses plot about so many points.
COARSE_STEPS = (97, 151)
# Fewer times of a port's own choice do not stand for a whole solution.
FEWEST_SAMPLES = 10
# The patterns of signs, and the orders, that `__mp_factorise__.m` can give.
FLIPS = 7
REORDERINGS = 2
# Arrays this near, beside their largest element, hold the same items. This only finds what is
# free: the elements are still held to their tolerance.
SAME_SHARE = 1e-6

# --- How many cases there are. A unit of work is a loop pass, a call or so many elements.

ELEMENTS_PER_UNIT = 1000
# An original may do this much work for each case that is asked for. A slow one gets fewer cases.
WORK_PER_CASE = 5_000
# A variant that needs more than this may be endless, and is dropped.
MOST_WORK_OF_A_VARIANT = 100_000
# A script that supplies calls may be endless too, so only this much of it is recorded.
MOST_WORK_RECORDED = 1_000_000
# A label, a default or a branch that no example shows gets this many cases, since one may agree
# by chance.
CASES_PER_BRANCH = 3
# The search for an unreached branch tries this many inputs for each case that is asked for.
PROBES_PER_CASE = 4
# A variable with this many values for each that is shown is sampled, as progress is, and a port
# may print other ones.
STEPS_PER_REPORT = 2


def step_shares() -> Numbers:
    """The times at which a converged ODE solver reports, as shares of its span."""
    return np.concatenate([[0], EARLY_STEPS, np.arange(1, ODE_STEPS + 1) / ODE_STEPS])


def floor_share(eps: float) -> float:
    """The floor, as a share of an element's size, for a class with this `eps`."""
    return math.pow(eps, FLOOR_POWER)
