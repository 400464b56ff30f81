"""Each kind of figure, drawn by real Octave and by real matplotlib.

All originals are the lines of one script, so that Octave runs once for them.
"""

import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest
import scipy.sparse
from matplotlib.animation import FuncAnimation

from mparity.compare.figures import compare_figures
from mparity.compare.spread import measure_spread
from mparity.course.course import open_course
from mparity.model import limits
from mparity.model.cases import Observation
from mparity.model.plots import on_grid
from mparity.model.results import Verdict
from mparity.reference.live import LiveOracle, Sampling

SETUP = (
    "x = linspace(-1, 2, 6); y = linspace(1, 3, 6); [X, Y] = meshgrid(x, y); Z = X .* exp(-Y) + 2;"
    "v = sin((1:200).^2); G = Z / 3; C = cat(3, G, G', G.^2);"
)
NAMES = """
x = np.linspace(-1, 2, 6); y = np.linspace(1, 3, 6); X, Y = np.meshgrid(x, y)
Z = X * np.exp(-Y) + 2; v = np.sin(np.arange(1, 201)**2); G = Z / 3; C = np.dstack([G, G.T, G**2])
n, e = np.histogram(v, 7); t = np.linspace(0, 3, 50)
"""

# An original: its right ports, and its wrong ones. A port draws on `ax`, `space` or `polar`.
PORTS = {
    "imagesc(x, y, Z)": (
        [
            "ax.imshow(Z, cmap='hot', extent=[0, 1, 0, 1])",
            "ax.matshow(Z)",
            "ax.imshow(np.flipud(Z), origin='lower')",
            "ax.pcolormesh(x, y, Z)",
            "ax.pcolor(Z)",
            "ax.pcolormesh(X.T, Y.T, Z.T)",
            "image = ax.imshow(0 * Z); image.set_data(Z)",
        ],
        ["ax.imshow(Z.T)", "ax.imshow(Z[::-1])", "ax.imshow(Z[:, ::-1])", "ax.pcolor(Z[1:])"],
    ),
    "imagesc(log10(Z)); axis xy": (
        ["ax.imshow(np.log10(Z), origin='lower')", "ax.imshow(np.log10(Z)[::-1])"],
        ["ax.imshow(np.log(Z), origin='lower')", "ax.imshow(np.log10(Z)[::-1], origin='lower')"],
    ),
    "imshow(uint8(255 * G))": (
        ["ax.imshow(G)", "ax.imshow(np.round(255 * G))"],
        ["ax.imshow(G**2)"],
    ),
    "image(C)": (["ax.imshow(C)", "ax.imshow(np.uint8(255 * C))"], ["ax.imshow(C[..., ::-1])"]),
    "pcolor(x, y, Z)": (
        ["ax.pcolormesh(x, y, Z[:-1, :-1])", "ax.imshow(Z, origin='lower')"],
        ["ax.pcolor(x, y, Z.T)", "ax.pcolor(x, y, Z[1:, 1:])"],
    ),
    "pcolor(X + Y, X - Y, Z)": (
        ["ax.pcolormesh(X + Y, X - Y, Z)"],
        ["ax.pcolor(X + Y, X - Y, Z.T)"],
    ),
    "spy(triu(Z))": (
        [
            "ax.spy(np.triu(Z))",
            "ax.spy(sparse.csr_array(np.triu(Z)))",
            "ax.imshow(np.triu(Z) != 0)",
        ],
        ["ax.spy(np.tril(Z))", "ax.spy(Z)"],
    ),
    "contour(x, y, Z, 20)": (
        ["ax.contourf(X, Y, Z, 3)", "ax.contour(X.T, Y.T, Z.T)", "ax.contour(x, y[::-1], Z[::-1])"],
        ["ax.contour(x, y, Z.T)", "ax.contour(y, x, Z)", "ax.contour(x, y, Z[::-1])"],
    ),
    "surfc(X', Y', Z')": (
        ["space.plot_surface(X, Y, Z)", "space.plot_wireframe(x, y[:, None], Z)"],
        ["space.plot_surface(Y, X, Z)", "space.contour3D(X, Y, -Z)"],
    ),
    "mesh(Z)": (["space.plot_wireframe(X, Y, Z)"], ["space.plot_wireframe(X, Y, Z.T)"]),
    "surf(Y .* cos(X), Y .* sin(X), Z)": (
        ["space.plot_surface((Y * np.cos(X)).T, (Y * np.sin(X)).T, Z.T)"],
        ["space.plot_surface(Y * np.sin(X), Y * np.cos(X), Z)"],
    ),
    "hist(v)": (
        [
            "ax.hist(v, 23)",
            "ax.stairs(n, e)",
            "ax.bar(e[:-1], n, 0.1)",
            "ax.bar(e[:-1], n, np.diff(e), align='edge')",
            "ax.hist(e[:-1], e, weights=n)",
            "ax.step(e[1:], n)",
        ],
        ["ax.hist(1.001 * v)", "ax.hist(v[1:])", "ax.stairs(n[::-1], e)", "ax.bar(e[:-1], n + 1)"],
    ),
    "hist([v; v.^2]', -1:0.5:1)": (["ax.hist([v, v**2])"], ["ax.hist(np.c_[v, v**3])"]),
    "histogram(v, 'Normalization', 'pdf')": (
        ["ax.hist(v, density=True)", "ax.hist(v, range=(-0.5, 1), density=True)"],
        ["ax.hist(v)"],
    ),
    "histogram(v, 9, 'Normalization', 'cdf')": (
        ["ax.hist(v, density=True, cumulative=True)"],
        ["ax.hist(v, density=True)"],
    ),
    "[n, c] = hist(v, 7); bar(c, n)": (["ax.hist(v, 7)"], ["ax.bar(e[:-1], n[::-1])"]),
    "bar(1:6, [x; y]')": (
        ["ax.bar(np.arange(6) + 0.8, x); ax.bar(np.arange(6) + 1.2, y)"],
        ["ax.bar(np.arange(6) + 0.8, x); ax.bar(np.arange(6) + 1.2, y[::-1])"],
    ),
    "quiver(x, y, Z, X, 2)": (["ax.quiver(X.T, Y.T, Z.T, X.T)"], ["ax.quiver(X, Y, X, Z)"]),
    "quiver(Z, X)": (["ax.quiver(Z, X)"], ["ax.quiver(Z, -X)"]),
    "quiver3(X, Y, Z, Y, X, G)": (
        ["space.quiver(X, Y, Z, Y, X, G)"],
        ["space.quiver(X, Y, Z, X, Y, G)"],
    ),
    "fill([x fliplr(x)], [y fliplr(y.^2)], 'r')": (
        [
            "ax.fill_between(x, y, y**2)",
            "ax.add_patch(plt.Polygon(np.c_[np.r_[x, x[::-1]], np.r_[y, y[::-1]**2]]))",
        ],
        ["ax.fill_between(x, y, y**3)"],
    ),
    "patch(x, x.^2, [1 0 0])": (
        ["ax.fill(x, x**2)"],
        ["ax.fill(x**2, x)", "ax.fill(x[1:], x[1:]**2)"],
    ),
    "plot3(x, y, x .* y, 'o')": (
        ["space.plot3D(x, y, x * y)", "space.scatter(x, y, zs=x * y)"],
        ["space.plot(y, x, x * y)", "space.scatter(x, y, x + y)"],
    ),
    "polar(x, y)": (
        ["polar.plot(x, y)", "ax.plot(y * np.cos(x), y * np.sin(x))"],
        ["polar.plot(np.degrees(x), y)"],
    ),
    "yline([1 2.5])": (["ax.axhline(1); ax.axhline(2.5)"], []),
    "pie(y)": (["ax.pie(y / y.sum())"], ["ax.pie(y**2)"]),
    "errorbar(x, y, y / 9, y / 7, 'o')": (
        ["ax.errorbar(x, y, [y / 9, y / 7], fmt='none')"],
        ["ax.errorbar(x, y, y / 9)", "ax.errorbar(x, y, xerr=[y / 9, y / 7])"],
    ),
    "fplot(@(t) t^2 * sin(t), [0 3])": (
        ["ax.plot(t, t**2 * np.sin(t))"],
        ["ax.plot(t, 1.01 * t**2 * np.sin(t))", "ax.plot(t / 2, (t / 2)**2 * np.sin(t / 2))"],
    ),
    "ezplot('1 / (x - 1.01)', [0 3])": (
        ["ax.plot(t, 1 / (t - 1.01))"],
        ["ax.plot(t, 1 / (t + 1))"],
    ),
    "plot(x, y)": (["ax.plot(x, y); ax.axhline(2)"], ["ax.plot(x[1:], y[1:])", "ax.plot(y, x)"]),
    "plot(mod(1:200, 2))": (["ax.plot(np.arange(1, 201) % 2)"], ["ax.plot(np.arange(200) // 199)"]),
    "plot(1:200, (1:200) > 100)": ([], ["ax.plot(np.arange(1, 201), np.arange(200) > 110)"]),
    "for k = 1:3, plot(x, k * y); hold on; end": (
        ["ax.plot(x, np.outer(y, [3, 2, 1]))"],
        ["ax.plot(x, np.outer(y, [0, 2, 3]))", "ax.plot(x, np.outer(y, [1, 2]))"],
    ),
    "plot(x, Z)": (["ax.plot(x, Z)"], ["ax.plot(x, Z[:, 1:])"]),
    "for k = 1:6, hold on; plot(x(k), y(k), 'o'); end": (
        ["ax.plot(x, y)"],
        ["ax.plot(x[1:], y[1:])"],
    ),
    "for k = 1:2, subplot(1, 2, k); imagesc(k * Z); end": ([], ["ax.imshow(Z)"]),
    **{
        original: (["ax.plot(x, np.exp(-9 * y))"], ["ax.plot(x, np.exp(-9 * y) + 1e-15)"])
        for original in (
            "semilogy(x, exp(-9 * y)); cla; set(gca, 'YScale', 'linear')",
            "plot(x, exp(-9 * y)); set(gca, 'YScale', 'log')",
            "ax = gca; ax.YScale = 'log'; hold on; scatter(x, exp(-9 * y))",
        )
    },
    "loglog(exp(-9 * y), y)": (
        ["ax.plot(np.exp(-9 * y), y)"],
        ["ax.plot(np.exp(-9 * y) + 1e-15, y)"],
    ),
    "semilogy(x, y); plot(x, exp(-9 * y))": (["ax.plot(x, y, x, np.exp(-9 * y) + 1e-15)"], []),
    "plot(x, 1e12 * y, x, log2(y))": ([], ["ax.plot(x, 1e12 * y, x, np.log(y))"]),
    "for k = 1:2, figure; plot(x, k * y); end": ([], ["ax.plot(x, -y, x, 2 * y)"]),
    "for k = 1:2, subplot(211); plot(x, k * y); hold on; end": ([], ["ax.plot(x, -y, x, 2 * y)"]),
    "h = plot(x, y); for k = 2:4, set(h, 'YData', k * y); end": (
        ["(line,) = ax.plot(x, y); line.set_ydata(4 * y)"],
        ["ax.plot(x, 3 * y)", "(line,) = ax.plot(x, y); line.set_ydata(5 * y)"],
    ),
    "h = plot([], []); h.XData = x; h.YData = y;": (["ax.plot(x, y)"], ["ax.plot(x, -y)"]),
    "for k = 1:3, plot(x, k * y); end": (
        ["for k in 1, 2, 3: ax.clear(); ax.plot(x, k * y)"],
        ["ax.plot(x, 4 * y)", "for k in 1, 2: ax.clear(); ax.plot(x, k * y)"],
    ),
}
LAST_FRAME = "ax.plot(x, 3 * y); ax.plot(x, x**2)"
# Neither a mismatch nor checked.
UNCHECKED = {
    "for k = 1:3, plot(x, k * y); drawnow; end": LAST_FRAME,
    "for k = 1:3, clf; subplot(121); plot(x, k * y); end": LAST_FRAME,
    "for k = 1:3, hold on; h = plot(x, k * y); if k < 3, delete(h); end; end": LAST_FRAME,
    "h = plot(x, y); for k = 2:3, h.YData = k * y; end": LAST_FRAME,
    "for k = 1:3, plot(x, -k * y); end": "ax.plot(x, 0 * y);"
    "FuncAnimation(ax.figure, id, 2)._draw_was_started = True",
    "for k = 1:2, hold on; plot(x, y.^-k); end": "ax.plot(x, 1 / y);"
    "FuncAnimation(ax.figure, id, 2)._draw_was_started = True",
    "plot(x, y); figure; plot(x, y.^2)": "ax.plot(x, y)",
    "plot(x, y.^2, 1, 7, 'o')": "ax.plot(x, y**2)",
    "plot(x, y.^2, x, 0 * x)": "ax.plot(x, y**2); ax.axhline(0)",
    "plot(x, y.^2, x, x)": "ax.plot(x, y**2); ax.axline((0, 0), slope=1)",
    "plot(feval('xlim'), [2 2])": "ax.plot([-5, 5], [2, 2])",
    "errorbar(x, y, y / 9)": "ax.errorbar(x, y)",
    "boxplot(v)": "ax.boxplot(v); ax.plot(x, y)",
    "sphere(4)": "space.plot_surface(X, Y, Z)",
    f"imagesc(false(1, {limits.PLOTTED_PIXELS + 1}))": "ax.imshow(Z)",
    "plot(x, y + 1)": f"ax.plot(x, y); ax.plot(np.zeros({limits.PLOTTED_POINTS}))",
}
ORIGINALS = [*PORTS, *UNCHECKED]


@pytest.fixture(scope="module")
def expected(tmp_path_factory, octave_runner):
    root = tmp_path_factory.mktemp("figures")
    (root / "reference_m").mkdir()
    lines = [SETUP, *(f"figure; {original}" for original in ORIGINALS)]
    (root / "reference_m" / "gallery.m").write_text("\n".join(lines))
    course = open_course(root)
    reference = LiveOracle(course, Sampling(), octave_runner).reference(course.everything[0])
    assert not reference.problem, reference.problem
    series = reference.expected["script"].series
    return {o: [s for s in series if s.line == line] for line, o in enumerate(ORIGINALS, 2)}


@pytest.fixture(scope="module")
def drawn_by(watching):
    with watching() as drawing:

        def run(port):
            names = {"np": np, "plt": plt, "sparse": scipy.sparse, "FuncAnimation": FuncAnimation}
            for name, projection in (("ax", None), ("space", "3d"), ("polar", "polar")):
                if f"{name}." in port:
                    names[name] = plt.axes(projection=projection)
            with warnings.catch_warnings(action="ignore"):
                exec(NAMES + port, names)
            return drawing.take()

        yield run


def ports(side):
    return [(original, port) for original, sides in PORTS.items() for port in sides[side]]


@pytest.mark.parametrize(("original", "port"), ports(0))
def test_a_right_port_is_checked(expected, drawn_by, original, port):
    ours, (theirs, _) = expected[original], drawn_by(port)
    outcome = compare_figures(ours, theirs).outcome
    assert outcome.has_evidence and not outcome.unchecked, outcome
    assert compare_figures(ours, theirs)[1:] == ([ours[0].line], [])


@pytest.mark.parametrize(("original", "port"), ports(1))
def test_a_wrong_port_is_a_mismatch(expected, drawn_by, original, port):
    ours, (theirs, _) = expected[original], drawn_by(port)
    mismatch = compare_figures(ours, theirs).outcome.mismatch
    assert mismatch.where.endswith(f"the plot of line {mismatch.line}")
    assert mismatch.line == ORIGINALS.index(original) + 2
    assert compare_figures(ours, theirs)[1:] == ([], [])


@pytest.mark.parametrize("original", UNCHECKED)
def test_what_cannot_be_compared_is_unchecked(expected, drawn_by, original):
    ours, (theirs, _) = expected[original], drawn_by(UNCHECKED[original])
    outcome = compare_figures(ours, theirs).outcome
    assert outcome.unchecked and not outcome.mismatch, outcome
    assert (
        compare_figures(ours, theirs)[1:] == compare_figures(ours, ())[1:] == ([], [ours[0].line])
    )


def test_captions_are_gathered_without_ticks(drawn_by):
    _, captions = drawn_by(
        "ax.set_title('gone 1'); ax.clear(); ax.plot(x, y, label='a = 2'); ax.legend()\n"
        "ax.set_xlabel('t\\n3'); ax.annotate('peak 4', (0, 1)); ax.figure.suptitle('all 5')"
    )
    assert sorted(captions.splitlines()) == ["a = 2", "all 5", "gone 1", "peak 4", "t 3"]
    assert len(drawn_by("ax.set_title('a' * 10**7)")[1]) == limits.PRINTED_CHARACTERS


def test_the_spread_of_an_image_widens_its_tolerance():
    def image(error):
        return (on_grid("image", None, None, np.arange(6.0).reshape(2, 3) + error),)

    answer, rerun = (Observation("returned", series=image(error)) for error in (0, 1e-6))
    spread = measure_spread(answer, [rerun] * 6, {})
    assert compare_figures(image(0), image(2e-6)).outcome.mismatch
    assert compare_figures(image(0), image(2e-6), spread).outcome.has_evidence
    assert compare_figures(image(0), image(1e-3), spread).outcome.mismatch


def test_a_function_is_judged_by_its_figure_at_its_own_line(check):
    files = {"private/paint.m": "function paint(A)\n\n\n\nimagesc(A);\nend"}
    files["demo.m"] = "right([1 2.5; 3 4]); wrong([1 2.5; 3 4]);"
    for name, turn in (("right", ""), ("wrong", ".T")):
        files[f"{name}.m"] = f"function {name}(A)\npaint(exp(A / 3));\nend"
        files[f"{name}.py"] = (
            "import matplotlib.pyplot as plt, numpy as np\n"
            f"def {name}(A): plt.imshow(np.exp(A / 3){turn})"
        )
    results = check(files | {"mparity.toml": "cases = 2"})
    assert results["right"].verdict in (Verdict.IDENTICAL, Verdict.EQUIVALENT)
    assert (results["wrong"].verdict, results["wrong"].mismatch.line) == (Verdict.DIFFERENT, 2)


def test_a_loop_that_stops_short_is_not_mended_by_drawing_nothing(check):
    port = "import matplotlib.pyplot as plt, numpy as np\nt = np.arange(5) / 4\n"
    files = {
        "waves.m": "t = (0:4) / 4; hold on\nfor k = 1:4, plot(t, sin(k * t)); end",
        "waves.py": port + "for k in range(1, 2):\n    plt.plot(t, np.sin(k * t))",
    }
    result = check(files | {"mparity.toml": "cases = 1"})["waves"]
    assert (result.verdict, result.mismatch.line) == (Verdict.DIFFERENT, 2)
    assert "range(2, 2)" not in repr(result)
