"""The graphics stand-ins, in one run of real Octave."""

import os
import subprocess
from pathlib import Path

import pytest

import mparity.octave
from mparity.octave.locate import find_octave
from mparity.octave.standins import DRAWING, GRAPHICS, INTERACTIVE, STANDINS, write_standins

HELPERS = Path(mparity.octave.__file__).parent / "m" / "graphics"

# A call, and the series that it reports, as {x, y; x, y; ...}.
SERIES = {
    "plot([4 5])": "{[], [4;5]}",
    "plot([1 2], [4;5], 'ro-', 'LineWidth', 2)": "{[1;2], [4;5]}",
    "plot([4 5], 'Color', [1 0 0], 'linew', 3)": "{[], [4;5]}",
    "plot([4 5], 'ks-', [6 7], 'red', [8 9])": "{[], [4;5]; [], [6;7]; [], [8;9]}",
    "plot([1 2], [3 4], [5 6], [7 8], '--')": "{[1;2], [3;4]; [5;6], [7;8]}",
    "plot([1 2; 3 4])": "{[], [1;3]; [], [2;4]}",
    "plot(1:3, [1 2 3; 4 5 6])": "{[1;2;3], [1;2;3]; [1;2;3], [4;5;6]}",
    "plot([1 2; 3 4], [5 6])": "{[1;3], [5;6]; [2;4], [5;6]}",
    "plot(1, [5 6], 'o')": "{1, 5; 1, 6}",
    "plot(1, 2)": "{1, 2}",
    "plot(gca, int8([1 2]), [true false])": "{[1;2], [1;0]}",
    "plot([1+2i, 3+4i])": "{[1;3], [2;4]}",
    "plot([1 2], [1+2i, 3+4i])": "{[1;2], [1;3]}",
    "plot([], [])": "cell(0, 2)",
    "loglog(sparse([1 2]), single([3 4]))": "{[1;2], [3;4]}",
    "line('XData', [1 2], 'YData', [3 4])": "{[1;2], [3;4]}",
    "scatter([1 2], [3 4], 20, [1 0 0], 'filled')": "{[1;2], [3;4]}",
    "stem([3 4], 'filled')": "{[], [3;4]}",
    "bar([3 4], 0.5)": "{[], [3;4]}",
    "bar(3, 4)": "{3, 4}",
    "area([1 2], [3 4], 0)": "{[1;2], [3;4]}",
    "errorbar([3 4], [1 1])": "{[], [3;4]}",
    "errorbar([1 2], [3 4], [1 1], [2 2], 'o')": "{[1;2], [3;4]}",
    "plotyy(1, 2, 3, 4)": "{1, 2; 3, 4}",
    "[xs, ys] = stairs([1 2])": "cell(0, 2)",
    "hist([1 2 2 3])": "cell(0, 2)",
    "freqz([1 1], 1)": "cell(0, 2)",
}

BEHAVIOURS = [
    "h = xlabel('a'); p = h.Position; h.Position(2) = h.Position(2) - 1;"
    "assert(h.Position, p - [0 1 0])",
    "ax = gca; ax.XAxis.FontSize = 3; other = gca; assert(other.XAxis.FontSize, 3)",
    "h = plot(eye(2)); h(2).LineWidth = 2; assert([h(1).LineWidth, h(end).LineWidth], [0.5 2])",
    "for i = 1:3, h(i) = plot(i, 2 * i); end; assert(numel(h), 3); assert(h(3).YData, 6)",
    "h = zeros(1, 2); h(2) = plot(1, 2); set(h(2), 'Tag', 'a'); assert(get(h(2), 'tag'), 'a')",
    "h = [];\nh(end + 1) = subplot(2, 1, 1);\nxlim(h(1), [2 3]); assert(xlim, [2 3])",
    "h = gobjects(1, 2); h(1) = plot(1); assert(isgraphics(h), [true false])",
    "h = [plot(1) plot(2)]; h = [h, plot(3)]; h(1) = []; assert(size(h), [1 2]); legend(h, 'a')",
    "h = []; h = [h; plot(1)]; h = [h; plot(2)]; assert(get(h, 'YData'), {1; 2})",
    "s.line = plot(1); s.line.Color = 'r'; c = {s.line}; assert(c{1}.Color, 'r')",
    "p = pie([1 2]); p(4).FontSize = 9; set(p(2), 'Color', 'r'); assert(p(3).LineWidth, 0.5)",
    "c = get(gca, 'Children'); c(1).Tag = 'a'; assert(get(gca, 'Children').Tag, 'a')",
    "h = findobj(gca, 'Type', 'line'); h(1).Tag = 'a'; assert(h(1).Tag, 'a')",
    "close all; figure; figure; figure; close(2); assert(figure().Number, 2)",
    "h = plot(eye(2)); arrayfun(@(one) set(one, 'Tag', 'a'), h); assert(h(2).Tag, 'a')",
    "h = plot(1); c = cell(1); c{1} = h; save('h.mat', 'c'); assert(evalc('h'), evalc('h'))",
    "h = plot(1); s = struct('h', h); assert(isequal(s.h, h)); if h, else, error('false'); end",
    "ax(2) = subplot(1, 2, 2); ax(1) = subplot(1, 2, 1); linkaxes(ax); axes(ax(2));"
    "assert(gca == ax(2))",
    "for i = 1:2, h(i, :) = plot(eye(2)); end; assert(size(h), [2 2])",
    "h = zeros(1, 2); [c, h(1)] = contour(magic(3)); assert(ishandle(h(1)))",
    "h = plot(1, 'LineWidth', 4); assert(h.LineWidth, 4)",
    "h = plot(eye(2)); [h.LineWidth] = deal(3); assert(get(h, 'LineWidth'), {3; 3})",
    "c = colorbar; c.Label.String = 'a'; c.Unknown.Part = 1; assert(c.Label.String, 'a')",
    "set(gca, 'XLim', [2 3]); assert(get(gca, 'xlim'), [2 3]); assert(xlim, [2 3])",
    "axis([1 2 3 4]); axis equal; assert(axis, 1:4); figure; assert(ylim, [0 1])",
    "assert(size(get(0, 'ScreenSize')), [1 4]); assert(isempty(get(0, 'children')))",
    "f = figure(7); assert(f.Number, 7); assert(gcf == f); assert(ishandle(7))",
    "f = figure; close(f); assert(~ishandle(f))",
    "close all; f = figure; g = figure; assert([f.Number, g.Number], [1 2])",
    "h = plot(1); assert(isvalid(h)); delete(h); assert(~ishandle(h))",
    "h = []; h(1) = plot(1); delete(h(1)); assert(~ishandle(h(1)))",
    "fclose(fopen('a.txt', 'w')); delete('a.txt'); assert(~isfile('a.txt'))",
    "figure; hold on; assert(ishold); hold off; assert(~ishold)",
    "xlim([5 6]); clear all; assert(xlim, [5 6])",
    "colormap gray; assert(colormap, gray(256)); colormap(jet(4)); assert(colormap, jet(4))",
    "view(10, 20); [az, el] = view; assert([az, el], [10 20])",
    "yyaxis right; ax = gca; ax.YAxis(2).Color = 'k'; assert(ax.YAxis(2).Color, 'k')",
    "[ax, a, b] = plotyy(1, 2, 3, 4); ylabel(ax(2), 'b'); assert(b.YData, 4)",
    "[n, centres] = hist([1 2 2 3], 1:3); assert([n; centres], [1 2 1; 1 2 3])",
    "[xs, ys] = stairs([5 6 7]); assert([xs, ys], [1 5; 2 5; 2 6; 3 6; 3 7])",
    "[x, y] = meshgrid(1:3); [c, h] = contour(x, y, x + y, [3 4], 'k'); clabel(c, h);"
    "assert(c, contourc(1:3, 1:3, x + y, [3 4]))",
    "h = histogram([1 2 2 3]); assert(h.Values, [1 2 1]); assert(h.BinEdges, 0.5:3.5)",
    "assert(histogram([0 1 2 9], [0 1 2], 'Normalization', 'probability').Values, [1 2] / 4)",
    "h = histogram([2 3 5 7 11 13 17 19 23 29], 6); assert(h.Values, [2 2 2 2 1 1]);"
    "assert(h.BinEdges, 4.9 * (0:6), 1e-12)",
    "h = histogram([0.1 0.6 0.7], 'BinWidth', 0.5); assert(h.Values, [1 2])",
    "[x, y, z] = sphere(4); assert(x.^2 + y.^2 + z.^2, ones(5), 1e-12); sphere; peaks; cylinder;",
    "[t, y] = ode45(@(t, y) -y, [0 1], 1); assert(y(end), exp(-1), 1e-3)",
    "ode45(@(t, y) -y, [0 1], 1)",
    "close all; assert(freqz([1 1], 1, 4)(1), 2); assert(size(jet), [256 3])",
    "print('-dpng', 'a.png'); saveas(gcf, 'a.png'); assert(~isfile('a.png'))",
    "try, plot(1:2, 1:3); catch problem, end; assert(problem.identifier, 'mparity:graphics')",
]

CHECKS = {
    **{
        call: f"global drawn; drawn = cell(0, 2); {call}; assert(drawn, {series})"
        for call, series in SERIES.items()
    },
    **{code: code for code in BEHAVIOURS},
    **{
        name: f"try, {name}(); catch e, end; assert(e.identifier, 'mparity:interactive')"
        for name in sorted(INTERACTIVE)
    },
    "every entry parses and shadows": "".join(
        f"assert(nargin('{name}'), -1); assert(strfind(which('{name}'), 'standins'));\n"
        for name in STANDINS
    ),
    "every plot returns a result": "".join(
        f"result = {name}(magic(4), magic(4), magic(4), magic(4)); assert(~isempty(result));\n"
        for name in sorted(
            DRAWING - {"hist", "rose", "histogram", "contour", "contourf", "contour3"}
        )
    ),
}

DRIVER = r"""
warning('off', 'all');
addpath(getenv('HELPERS'), fullfile(pwd, 'standins'));
for file = glob('check*.m')'
  try
    evalc('run_check(file{1})');
    disp('passed');
  catch problem
    disp(strrep(problem.message, "\n", ' '));
  end
end
"""


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graphics")
    write_standins(folder / "standins")
    (folder / "__mp_series__.m").write_text(
        "function __mp_series__(kind, data, id)\nglobal drawn\n"
        "if any(strcmp(kind, {'curve', 'bars'})), drawn = [drawn; data]; end\nend\n"
    )
    for number, code in enumerate(CHECKS.values()):
        (folder / f"check{number:03}.m").write_text(code)
    (folder / "run_check.m").write_text("function run_check(file)\nsource(file);\nend\n")
    (folder / "driver.m").write_text(DRIVER)
    octave = find_octave()
    run = subprocess.run(
        [octave.executable, "--norc", "--quiet", "--no-history", "driver.m"],
        cwd=folder,
        env={**os.environ, **octave.environment, "HELPERS": str(HELPERS)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    lines = run.stdout.splitlines()
    assert len(lines) == len(CHECKS), run.stdout + run.stderr
    return dict(zip(CHECKS, lines, strict=True))


@pytest.mark.parametrize("check", CHECKS)
def test_standin(outcomes, check):
    assert outcomes[check] == "passed"


def test_drawing_is_told_from_decoration():
    assert {"plot", "surf", "hist"} <= DRAWING < GRAPHICS
    assert {"xlabel", "figure", "set"} <= GRAPHICS - DRAWING
