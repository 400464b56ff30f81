"""Draw the figures of the lessons as PNG files."""

import argparse
from pathlib import Path

import numpy as np
from cost_sweep import J, theta, x, y
from descent import gradient_descent
from linear_model import cost_surface, design_matrix
from matplotlib.figure import Figure
from sweeps import sweep_closed_form, sweep_cost

SLOPES = np.array([1.0, 0.5, 0.0])


def draw_residuals() -> Figure:
    """The line over the samples for three slopes, with the errors that J squares."""
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    panels = figure.subplots(1, len(SLOPES), sharey=True)
    ends = np.array([0, x.max() + 0.5])
    for axes, slope, cost in zip(panels, SLOPES, sweep_cost(SLOPES, x, y), strict=True):
        axes.plot(ends, slope * ends, label=r"$h(x) = \theta_1 x$")
        axes.vlines(x, slope * x, y, colors="C3", linestyles="dashed", label="residuals")
        axes.scatter(x, y, color="black", zorder=3, label="samples")
        axes.set(title=rf"$\theta_1$ = {slope:g},  J = {cost:.3g}", xlabel="x")
    panels[0].set_ylabel("y")
    panels[0].legend()
    return figure


def draw_cost_sweep() -> Figure:
    """J against the slope: the points of the sweep, on the parabola of the closed form."""
    figure = Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.subplots()
    fine = np.linspace(theta.min(), theta.max(), 201)
    axes.plot(fine, sweep_closed_form(fine, x, y), color="0.6", label="closed form")
    axes.scatter(theta, J, zorder=3, label="nested loops")
    best = J.argmin()
    axes.scatter(theta[best], J[best], color="C3", zorder=4, label=f"minimum at {theta[best]:g}")
    axes.set(xlabel=r"$\theta_1$", ylabel=r"$J(\theta_1)$")
    axes.grid(alpha=0.3)
    axes.legend()
    return figure


def draw_descent() -> Figure:
    """Contours of the cost over both parameters, and the path that descent takes across them."""
    figure = Figure(figsize=(6, 4.2), layout="constrained")
    axes = figure.subplots()
    theta0, theta1 = np.linspace(-2, 3, 101), np.linspace(-1, 2.5, 101)
    levels = [0.1, 0.25, 0.5, 1, 2, 4, 8]
    surface = cost_surface(theta0, theta1, x, y)
    axes.clabel(axes.contour(theta0, theta1, surface, levels, colors="0.6"), fmt="%g")
    start = np.array([2.0, 2.0])
    end, _, thetas = gradient_descent(design_matrix(x), y, start, alpha=0.25, steps=250)
    axes.plot(*thetas.T, marker=".", label="gradient descent")
    axes.scatter(end[0], end[1], color="C3", zorder=3, label="minimum")
    axes.set(title=r"$J(\theta_0, \theta_1)$", xlabel=r"$\theta_0$", ylabel=r"$\theta_1$")
    axes.legend(loc="lower left", framealpha=1)
    return figure


FIGURES = {"residuals": draw_residuals, "cost_sweep": draw_cost_sweep, "descent": draw_descent}


def save_figures(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, draw in FIGURES.items():
        path = folder / f"{name}.png"
        draw().savefig(path, dpi=100)
        print(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("docs/figures"), help="default: %(default)s"
    )
    try:
        save_figures(parser.parse_args().folder)
    except OSError as error:
        parser.error(str(error))
