"""Graphics, translated, compared with what Octave draws, and then really rendered.

All examples are the sections of one script, so that Octave runs once for them.
"""

import ast
import io
import re
import sys
import warnings
from contextlib import ExitStack, chdir
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt
import pytest

from mparity.compare.figures import compare_figures
from mparity.compare.outputs import Terms, compare_output
from mparity.course.course import open_course
from mparity.matlab.names import variables
from mparity.matlab.parser import parse
from mparity.model.results import Verdict
from mparity.python.convert import Converter
from mparity.python.port_folder import port_folder
from mparity.reference.live import LiveOracle, Sampling
from mparity.translate.builtins.plotting import BUILTINS
from mparity.translate.builtins.plotting.tex import shown_text
from mparity.translate.drafting import Drafter
from mparity.translate.kinds import ROW, kind_of
from mparity.translate.modules import HELPER_MODULE
from mparity.translate.observe.run import merged, observe
from mparity.translate.terms import natural

matplotlib.use("Agg")

EXAMPLES = {
    f"{builtin.name}-{k}": example
    for builtin in BUILTINS
    for k, example in enumerate([*builtin.examples, *(form.example for form in builtin.forms)])
}
# Their entries say that the contours beneath a surface are left out.
WITH_A_PART_LEFT_OUT = {"meshc-0", "surfc-0"}

A, B, C = "plot([1 2.5])", "plot([2 3.5])", "plot([3 4.5])"
MESH = "mesh([1 2; 3 4.5])"
# For each figure that is left: for each of its axes, the number of lines, or else the projection.
LAYOUTS = {
    f"{A}; hold on; {B}": [[2]],
    f"{A}; hold on; {B}; hold off; {C}": [[2], [1]],
    f"{A}; line([1 2], [3 4.5])": [[2]],
    f"{A}; hold; {B}": [[2]],
    f"for k = 1:3, {A}; end": [[1]],
    f"for k = 1:3, {A}; hold on; end": [[3]],
    f"{A}; for k = 1:3, {B}; hold on; end": [[1], [3]],
    f"for k = 1:3, {A}; hold on; {B}; hold off; end": [[2]],
    f"for k = 1:3, figure; {A}; end": [[1], [1], [1]],
    f"{A}; for k = 1:3, subplot(1, 3, k); {B}; end": [[1], [1, 1, 1]],
    f"subplot(211); {A}; hold on; subplot(212); {B}; {C}; subplot(211); {C}": [[2, 1]],
    f"subplot(211); {A}; subplot(121); {B}": [[1], [1]],
    f"subplot(221); {A}; subplot(212); {B}": [[1, 1]],
    f"subplot(121); {MESH}; subplot(122); {MESH}; {A}": [["3d", 1]],
    f"for k = 1:2, {MESH}; {A}; end": [[1]],
    f"{A}; hold on; {MESH}": [["3d"]],
    f"{A}; {MESH}": [[1], ["3d"]],
    f"rectangle; {A}": [[0], [1]],
    f"tiledlayout(2, 2); for k = 1:3, nexttile; {A}; end": [[1, 1, 1]],
    f"yyaxis left; {A}; yyaxis right; {B}; yyaxis left; hold on; {C}": [[2, 1]],
    "for k = 1:3, imagesc(eye(2)); colorbar; end": [[0, 0]],
}
STYLING = f"{A}; h = camlight; set(h, 'Color', 'r'); plot([1 2.5], 'Tag', 'a'); zlabel z"
NAMED_BARS = "bar([1 2; 3 4.5]); set(gca, 'XTickLabel', {'a', 'b'})"
UNTRANSLATED = [
    "comet([1 2.5], [3 4])",
    "h = zeros(1, 2); h(1) = plot([1 2.5]); set(h(1), 'YData', [3 4])",
    f"{A}; r = xlim; if r(2) > 0, disp(1); end",
    f"{A}; r = xlim; fprintf('%g', r(2))",
    f"{A}; p = get(gca, 'TightInset'); plot(p)",
]


def drafted(root, octave):
    course = open_course(root)
    oracle = LiveOracle(course, Sampling(), octave)
    seen = merged(observe(o, oracle, oracle.reference(o)) for o in course.everything)
    drafts, helpers = Drafter(course, seen).drafts()
    (root / "ports").mkdir(exist_ok=True)
    for path, text in (helpers | {draft.path: draft.text for draft in drafts}).items():
        path.write_text(text)
    return {draft.original.name: draft for draft in drafts}, oracle


def render():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for number in plt.get_fignums():
            plt.figure(number).canvas.print_figure(io.BytesIO(), format="raw", dpi=20)


def shown(example, number):
    """The `y` that an example gives gets a name of its own, and so is a result of the script."""
    gives_numbers = re.search(r"\by(, c\])? = \w+\([^;]*$", example)
    return f"{example}; shown_{number} = y" if gives_numbers else example


class Gallery:
    def __init__(self, sections, root, octave):
        self.sections = list(dict.fromkeys(sections))
        text = "".join(f"%% {k}\nclose all; {shown(s, k)}\n" for k, s in enumerate(self.sections))
        # A variable that is first set from a literal would be varied, which takes further runs.
        unvaried = "".join(f"{name} = 0; " for name in sorted(variables(parse(text).body)))
        (root / "reference_m").mkdir()
        (root / "reference_m" / "gallery.m").write_text(f"if false, {unvaried}end\n{text}")
        drafts, oracle = drafted(root, octave)
        self.draft = drafts["gallery"]
        reference = oracle.reference(self.draft.original)
        assert not reference.problem, reference.problem
        (self.expected,) = reference.expected.values()
        self.header, *self.code = re.split(r"# %% \d+\n", self.draft.text.replace("plt.show()", ""))

    def line(self, example):
        return 2 * self.sections.index(example) + 3

    def remarks(self, example):
        found = (r for r in self.draft.remarks if r.line == self.line(example))
        return [remark for remark in found if remark.topic != "tolerance"]

    def run(self, example):
        names, folder = {"__file__": str(self.draft.path)}, self.draft.path.parent
        with ExitStack() as stack:
            stack.enter_context(patch.object(sys, "path", [str(folder), *sys.path]))
            stack.enter_context(chdir(folder))
            stack.callback(sys.modules.pop, HELPER_MODULE, None)
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            exec(self.header + self.code[self.sections.index(example)], names)
        return names


@pytest.fixture(scope="module")
def gallery(tmp_path_factory, octave_runner):
    sections = [*EXAMPLES.values(), STYLING, NAMED_BARS, *UNTRANSLATED]
    return Gallery(sections, tmp_path_factory.mktemp("gallery"), octave_runner)


@pytest.fixture(scope="module")
def layouts(tmp_path_factory, octave_runner):
    """Apart, since a script that numbers its figures gets no new ones."""
    return Gallery(LAYOUTS, tmp_path_factory.mktemp("layouts"), octave_runner)


@pytest.fixture(autouse=True)
def no_figures_left():
    with matplotlib.rc_context():
        yield
    plt.close("all")


def test_every_entry_has_an_example():
    assert {name.rpartition("-")[0] for name in EXAMPLES} == {b.name for b in BUILTINS}
    assert all(EXAMPLES.values())


@pytest.mark.parametrize("name", EXAMPLES)
def test_entry_draws_what_octave_draws_and_renders(gallery, watching, name):
    example = EXAMPLES[name]
    assert len(gallery.remarks(example)) == (name in WITH_A_PART_LEFT_OUT), gallery.remarks(example)
    with watching() as drawing:
        names = gallery.run(example)
        results = [key for key in names if key.startswith("shown_")]
        assert results or any(plt.figure(k).axes for k in plt.get_fignums())
        render()
        got, _ = drawing.take()
    drawn = (s for s in gallery.expected.series if s.line == gallery.line(example))
    if expected := [s for s in drawn if s.kind != "other"]:
        outcome = compare_figures(expected, got).outcome
        assert outcome.has_evidence and not outcome.unchecked, outcome
    for key in results:
        value = Converter().to_value(names[key])
        outcome = compare_output(key, gallery.expected.values[key], value, Terms())
        assert not (outcome.mismatch or outcome.unchecked), outcome


@pytest.mark.parametrize("example", LAYOUTS)
def test_only_what_matlab_replaces_is_cleared(layouts, example):
    layouts.run(example)
    figures = map(plt.figure, plt.get_fignums())
    layout = [[a.name if a.name == "3d" else len(a.lines) for a in f.axes] for f in figures]
    assert layout == LAYOUTS[example]


def test_a_held_line_stays_when_its_axes_gain_depth(layouts):
    layouts.run(f"{A}; hold on; {MESH}")
    assert len(plt.gca().lines) == 1


def test_a_plot_without_x_counts_from_one(layouts):
    layouts.run(next(iter(LAYOUTS)))
    assert list(plt.gca().lines[0].get_xdata()) == [1, 2]


def test_tick_labels_name_the_bars(gallery):
    gallery.run(NAMED_BARS)
    assert [(t.get_position()[0], t.get_text()) for t in plt.gca().get_xticklabels()] == [
        (1, "a"),
        (2, "b"),
    ]


def test_styling_that_is_left_out_is_listed_and_stops_nothing(gallery):
    assert [remark.topic for remark in gallery.remarks(STYLING)] == ["appearance"] * 4
    gallery.run(STYLING)
    assert len(plt.gca().lines) == 1


@pytest.mark.parametrize("example", UNTRANSLATED)
def test_data_and_numbers_from_handles_are_never_guessed(gallery, example):
    assert "untranslated" in {remark.topic for remark in gallery.remarks(example)}
    with pytest.raises(NotImplementedError):
        gallery.run(example)


@pytest.mark.parametrize(("name", "file"), [("print-0", "drawn.png"), ("saveas-0", "drawn.svg")])
def test_figures_are_saved(gallery, name, file):
    gallery.run(EXAMPLES[name])
    assert (gallery.draft.path.parent / "output" / file).stat().st_size


@pytest.mark.parametrize(
    ("tex", "mathtext"),
    [
        (r"J(\theta_1)", r"$J(\theta_1)$"),
        ("error in x^2", "error in $x^2$"),
        (r"\Deltat (\mus)", r"$\Delta t$ $(\mu s)$"),
        (r"T (^\circC)", r"T $(^\circ C)$"),
        (r"\bf5%_{a b}", r"$5\%_{a\ b}$"),
        (r"\nosuch and \pi", r"\nosuch and $\pi$"),
        (r"file_name, a\_b", "file_name, a_b"),
        (r"$\nosuch$", r"\$\nosuch\$"),
    ],
)
def test_tex_becomes_mathtext_only_where_that_renders(tex, mathtext):
    assert shown_text(natural(ast.Constant(tex), kind_of("char", ROW))).value == mathtext


COURSE = {
    "sweep.m": r"""
        x = linspace(0, 1, 5);
        J = x.^2;
        picture(x, J);
        hold on
        plot(x, 2 * J, get(gca, 'xlim'), [0 0])
        label = ylabel('J(\theta_1)', 'Rotation', 0);
        label.Position(2) = label.Position(2) - abs(label.Position(2) * 0.05);
        label.Position(1) = label.Position(1) - abs(label.Position(1) * 0.1);
    """,
    "picture.m": """
        function h = picture(x, y, varargin)
          h = plot(x, y, 'o', varargin{:});
          title('Points');
        end
    """,
    "width.m": """
        function w = width(x)
          plot(x);
          limits = xlim;
          w = limits(2) - limits(1);
        end
    """,
}


def test_drafts_that_plot_pass_verification(make_course, octave_runner, verifier_of):
    root = make_course(COURSE)
    drafts, _ = drafted(root, octave_runner)
    assert 'label = plt.ylabel(r"$J(\\theta_1)$", rotation=0)' in drafts["sweep"].text
    assert drafts["sweep"].text.count('label.set_horizontalalignment("right")') == 1
    assert "raise NotImplementedError" in drafts["width"].text

    verifier = verifier_of(open_course(root))
    original = next(o for o in verifier.course.everything if o.name == "sweep")
    (port,) = port_folder(verifier.course).ports(original)
    assert verifier.check(original, port).verdict is Verdict.IDENTICAL
