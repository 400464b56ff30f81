"""What `mparity port` writes, leaves alone and reports."""

import json
import re
import subprocess
import sys
from contextlib import closing, nullcontext
from dataclasses import replace

import nbformat
import pytest

from mparity.course.course import open_course
from mparity.reference.cache import CachedOracle
from mparity.reference.live import LiveOracle
from mparity.system.progress import no_progress
from mparity.system.store import Store, cache_folder
from mparity.translate import writing
from mparity.translate.accepting import notes_on_time
from mparity.translate.drafting import Draft
from mparity.translate.porting import port_course
from mparity.verify.course_run import Options, open_live_oracle

FILES = {
    "halve.m": "function y = halve(x)\nif numel(x) > 99\n  x = -x;\nend\ny = round(x / 2);\n",
    "kept.m": "function y = kept(x)\ny = x + 1;\n",
    "taken.m": "function y = taken(x)\ny = x + 2;\n",
    "odd.m": "function y = odd(x)\nif rat(x(1)) == '?'\n  x = 2 * x;\nend\ny = x + 3;\n",
    "rare.m": "function y = rare(x)\ny = x;\nif numel(x) > 99\n  y = rat(x);\nend\n",
    "lesson.m": "%% Data\nx = [1.5 5 -3];\n%% Halves <b>\ny = halve(kept(x))\n",
    "others.m": "x = [0.5 2];\ny = taken(x) + odd(x) + rare(x)\n",
    "mine.py": "def kept(x):\n    return x + 1\n",
    "taken.py": "NOTES = 'not a port'\n",
}


# Each is run on its example alone, and all in one course, since starting takes the longest.
EXAMPLES = {
    "mask.m": "s = 'notebook';\ns(1:2:5) = 'XYZ'",
    "store.m": "x = [1.5 2.5]\nif numel(x) > 99\n  parts = {x' * x};\n"
    "  row = parts{1}(1, :) * parts{1};\n  save('ROOT/results.txt', 'row');\nend",
    "through.m": "t = [0.5; 1.5; 4];\nV = t .^ 0;\nfor j = 1:length(t) - 1\n"
    "  V(:, j + 1) = t .* V(:, j);\nend\nc = V \\ sin(t)",
    "limit.m": "function y = limit(q, h)\ny = [min(q, 4), max(0.5, q), min(q * h, h), max(h, q)];",
    "plate.m": "T = gallery('tridiag', 100);\nA = kron(T, speye(100)) + 2 * speye(10000);\n"
    "u = A \\ ones(size(A, 1), 1);\ny = sum(A * u + u)",
    "waves.m": "A = speye(9000);\ny = nnz(sin(A))",
    "dice.m": "rng(42);\nA = rand(2, 3)\nk = randi(6, 2, 2)\np = randperm(5)",
    "turn.m": "i = 3;\nf = inline('x * i');\ny = f(2.5)",
    "tick.m": "function y = tick(x)\npersistent n = 0;\nn += x;\ny = n + tock(x);\nend\n"
    "function y = tock(x)\npersistent n = 1;\nn *= x;\ny = n;\nend",
    "rate.m": "global k = 2.5;\ny = 2 * k",
    "decay.m": "f = @(t, y, varargin) -y;\n[t, y] = ode45(f, 0:0.5:1, 1, [], 2)",
    "descend.m": "function x = descend(f, x)\n[cost, slope] = f(x);\nx = x - cost / slope;",
    "evaled.m": "function x = evaled(f, x)\n[cost, slope] = eval('f(x)');\nx = x - cost / slope;",
    **{
        f"{name}.py": f"def {name}(f, x):\n    cost, slope = f(x)\n    return x - cost / slope"
        for name in ("descend", "evaled")
    },
    "bowl.m": "function [cost, slope] = bowl(x, a)\ncost = a * x^2;\nslope = 2 * a * x;",
    "fit.m": "a = 1.5;\nx = descend(@(t) bowl(t, a), 2.5)\ny = evaled(@(t) bowl(t, a), 2.5)",
    "week 1/weather.m": "rain = load('rain.txt');\ntemps = load('data\\temps.txt');\n"
    "name = sprintf('Day%d.txt', 1);\nwet = total(rain) + sum(temps) + load(name)\n"
    "f = fopen('notes.txt', 'w');\nfprintf(f, '%g', wet);\nfclose(f);\n"
    "save('rain.mat', 'rain');",
    "week 1/Rain.TXT": "3.2\n9\n",
    "week 1/Day1.txt": "0.25\n",
    "week 1/notes.txt": "mine",
    "week 1/data/temps.txt": "1.5\n2\n",
    "my tools/total.m": "function y = total(x)\ny = sum(whole(x)) / 4;",
    "lib/whole.m": "function y = whole(x)\ny = round(x);",
    # The harness would find this port's file, which lies beside the original.
    "tare.m": "function y = tare(x)\ny = x - load('tare.txt');",
    "tare.txt": "0.5\n",
    "tare.py": "def tare(x):\n    return x - float(open('tare.txt').read())",
    "weigh.m": "y = tare(2.75)",
    "live.m": "%[text] # Areas\n%[text] Of a *disc*: $\\\\pi r\\_0^2$\n%[text] - one\n"
    "%[text] - two \\\n% Radius\nr = 1.5;\n%%\n%[text] Then\ny = pi * r^2\n\n"
    '%[appendix]{"version":"1.0"}\n',
}


def port(root, mparity, files, settings, *options):
    for name, text in files.items():
        path = root / ("ports" if name.endswith(".py") else "reference_m") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace("ROOT", str(root)))
    (root / "mparity.toml").write_text(settings)
    ran = mparity("port", root, *options, "--json", root / "out.json")
    results = json.loads((root / "out.json").read_text())["results"]
    return root / "ports", ran, {result["original"]: result for result in results}


@pytest.fixture(scope="module")
def ported(tmp_path_factory, mparity):
    return port(tmp_path_factory.mktemp("porting"), mparity, FILES, "cases = 6", "--notebook")


@pytest.fixture(scope="module")
def examples(tmp_path_factory, mparity):
    settings = "cases = 0\noriginals.tick.calls = ['tick(1.5)']"
    root = tmp_path_factory.mktemp("examples")
    return port(root, mparity, EXAMPLES, settings, "--call", "limit(2.5, 0.3)")


def refused(examples):
    return set(re.findall(r"(\w+.m:\d): not translated", examples[1].stdout))


def passes(examples, name):
    return examples[2][name]["verdict"] in ("identical", "equivalent")


def test_a_draft_that_passed_has_no_warning_and_uses_the_port_that_exists(ported):
    ports, _, results = ported
    assert [results[name]["verdict"] for name in ("halve", "lesson")] == ["identical"] * 2
    assert list(results).index("halve") < list(results).index("lesson")
    text = (ports / "lesson.py").read_text()
    assert "DRAFT" not in text
    assert "from mine import kept" in text


def test_verify_finds_the_cases_of_port_in_the_cache(ported):
    course = open_course(ported[0].parent)
    with open_live_oracle(course, Options()) as live, closing(Store(cache_folder())) as store:
        (halve,) = (original for original in course.originals if original.name == "halve")
        assert CachedOracle(live, store).reference(halve).cases
        assert not live.runner(halve).accesses


def test_no_file_is_written_over(ported):
    ports, _, results = ported
    assert [(ports / name).read_text() for name in ("mine.py", "taken.py")] == [
        FILES["mine.py"],
        FILES["taken.py"],
    ]
    assert not {"kept", "taken"} & results.keys()


def test_what_is_not_translated_raises_and_is_listed_and_the_rest_is_kept(ported):
    ports, ran, results = ported
    text = (ports / "odd.py").read_text()
    assert text.startswith("# DRAFT: this port did not pass: its verdict is broken.")
    for line in ("# MATLAB: rat(x(1)) == '?'", "raise NotImplementedError", "x = 2 * x", "x + 3"):
        assert line in text
    assert any("odd.m:2: not translated" in note for note in results["odd"]["notes"])
    assert ran.returncode == 1


def test_an_incomplete_draft_does_not_pass_even_if_no_case_shows_it(ported):
    ports, _, results = ported
    assert results["rare"]["verdict"] == "inconclusive"
    assert (ports / "rare.py").read_text().startswith("# DRAFT")


def test_a_branch_that_no_case_reached_is_listed(ported):
    _, ran, _ = ported
    assert "halve.m:3: unverified" in ran.stdout


def test_the_helper_module_holds_only_what_is_needed(ported):
    text = (ported[0] / "matlab_helpers.py").read_text()
    assert re.findall(r"^def (\w+)", text, re.M) == ["round_half_away"]


def test_a_notebook_has_a_cell_for_each_section(ported):
    notebook = nbformat.read(ported[0] / "lesson.ipynb", as_version=4)
    nbformat.validate(notebook)
    headings = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    assert headings == ["## Data", r"## Halves \<b\>"]
    assert "halve(kept(x))" in notebook.cells[-1].source


def test_the_sweep_of_the_lesson_is_identical_and_keeps_its_loops(repository, mparity, make_course):
    source = (repository / "reference_m/cost_sweep.m").read_bytes()
    root = make_course({"cost_sweep.m": source, "mparity.toml": "cases = 0"})
    assert mparity("port", root, "--json", root / "out.json").returncode == 0
    (result,) = json.loads((root / "out.json").read_text())["results"]
    assert result["verdict"] == "identical"
    assert "a = (theta[j] * x[i] - y[i]) ** 2" in (root / "ports/cost_sweep.py").read_text()


def test_assigning_to_every_other_letter_is_translated(examples):
    assert "mask.m:2" not in refused(examples)
    assert examples[2]["mask"]["verdict"] == "identical"


def test_a_branch_that_could_write_a_file_is_never_forced(examples):
    assert "store.m:4" in refused(examples)
    assert not (examples[0].parent / "results.txt").exists()


def test_an_original_that_nearly_ran_out_of_time_gets_advice():
    assert not notes_on_time(1.4, 3)
    assert "raise `timeout`" in notes_on_time(1.6, 3)[0]


def test_a_matrix_that_grows_to_be_square_is_solved(examples):
    assert passes(examples, "through")
    assert "np.linalg.solve(V, np.sin(t))" in (examples[0] / "through.py").read_text()


def test_the_smaller_of_two_numbers_passes_over_a_nan_that_no_case_showed(examples, mparity):
    assert passes(examples, "limit")
    assert "min(4, q), max(0.5, q)" in (examples[0] / "limit.py").read_text()
    options = ("-k", "limit", "--call", "limit(NaN, 0.3)")
    assert mparity("verify", examples[0].parent, *options).returncode == 0


def test_a_vast_sparse_matrix_stays_sparse_and_is_refused_where_it_could_not(examples):
    assert passes(examples, "plate")
    assert "waves.m:2" in refused(examples)


def test_a_seeded_script_draws_matlabs_own_numbers(examples):
    assert passes(examples, "dice")
    draft = (examples[0] / "dice.py").read_text()
    assert "np.random.rand(3, 2).T" in draft and "np.argsort(np.random.rand(5))" in draft


def test_an_inline_formula_that_would_capture_a_variable_is_refused(examples):
    assert "turn.m:2" in refused(examples)


def test_what_python_would_share_or_pass_otherwise_is_refused(examples):
    assert {"tick.m:2", "tick.m:7", "rate.m:1", "decay.m:2"} <= refused(examples)


def test_a_helper_that_has_a_port_gets_every_output_that_it_takes_from_a_handle(examples):
    assert passes(examples, "fit")


def test_a_draft_finds_its_data_and_helpers_from_anywhere_and_saves_apart(examples, tmp_path):
    ports = examples[0]
    assert passes(examples, "weather"), examples[2]["weather"]
    assert not (ports / "output").exists()
    command = [sys.executable, "-B", ports / "week 1" / "weather.py"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.stdout == "wet = 6.75\n", ran.stderr
    assert (ports / "output" / "notes.txt").read_text() == "6.75"
    assert (ports.parent / "reference_m" / "week 1" / "notes.txt").read_text() == "mine"
    assert not any(tmp_path.iterdir())
    assert not any("sys.path" in path.read_text() for path in ports.rglob("*.py"))


def test_a_draft_that_only_runs_under_the_harness_does_not_pass(examples):
    result = examples[2]["weigh"]
    assert result["verdict"] == "broken"
    assert re.search("as plain Python.*FileNotFoundError.*tare.txt", result["message"])
    assert (examples[0] / "weigh.py").read_text().startswith("# DRAFT")


def test_a_live_script_becomes_a_notebook_with_its_prose(examples):
    assert passes(examples, "live")
    cells = nbformat.read(examples[0] / "live.ipynb", as_version=4).cells
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert prose == ["# Areas\n\nOf a *disc*: $\\pi r_0^2$\n\n- one\n- two", "Then"]
    assert "# Radius\nr = 1.5" in [cell.source for cell in cells]


def test_a_draft_that_fails_is_made_again_from_further_rounds(make_course, monkeypatch):
    find, rounds = LiveOracle.other_reference, []

    def with_a_blind_first_round(oracle, original, round_=0):
        rounds.append(round_)
        found = find(oracle, original, round_)
        as_the_example = tuple(replace(case, variables={}) for case in found.cases)
        return found if round_ else replace(found, cases=as_the_example)

    monkeypatch.setattr(LiveOracle, "other_reference", with_a_blind_first_round)
    # It saves a file, so the branch is not forced.
    source = "x = 3.5;\nif 2 * x == 7\n  y = x\nelse\n  c = {[x 1]};\n  y = c{1} * c{1}'\nend\n"
    root = make_course({"rare.m": source + "save('x.mat', 'x');", "mparity.toml": "cases = 1"})
    ported = port_course(open_course(root), Options(), lambda _: nullcontext(no_progress))
    assert ported.report.results[0].passed
    assert rounds.count(1) == 2
    assert not (root / "ports/rare.py").read_text().startswith("# DRAFT")


def test_a_draft_that_the_user_has_edited_is_not_withdrawn(tmp_path):
    drafts = [Draft(None, tmp_path / name, "x = 1\n", ()) for name in ("a.py", "b.py")]
    writing.write_drafts(drafts, {})
    drafts[1].path.write_text("mine = 2\n")
    assert [writing.withdraw(draft) for draft in drafts] == [True, False]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine = 2\n"]


def test_a_helper_of_a_script_that_gives_no_examples_imports_across_folders(make_course, mparity):
    root = make_course(
        {
            "week/lesson.m": "addpath('../lib');\ny = outer(1.5)",
            "lib/outer.m": "function y = outer(x)\ny = inner(x) + 1;",
            "lib/inner.m": "function y = inner(x)\ny = x / 4;",
            "mparity.toml": "cases = 0\n[originals.lesson]\nexamples = false",
        }
    )
    mparity("port", root)
    assert not (root / "ports/week/lesson.py").read_text().startswith("# DRAFT")
