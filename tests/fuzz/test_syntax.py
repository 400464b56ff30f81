"""Any text can be parsed, analysed and edited, and no edit moves a line."""

from contextlib import suppress

import pytest

from mparity.cases.clues import clues_of
from mparity.matlab import evaluate, names, rewrite, usage
from mparity.matlab.branches import reaching_edits
from mparity.matlab.counting import counting_edits
from mparity.matlab.lexer import KEYWORDS
from mparity.matlab.parser import parse
from mparity.matlab.perturbing import perturbing_edits
from mparity.matlab.results import script_facts
from mparity.model.errors import MparityError
from mparity.model.values import Function, matrix
from mparity.octave.standins import DRAWING, GRAPHICS
from tests.fuzz.mutating import mutated_text

OPERATORS = ("+", "-", "*", "/", "^", ".^", "\\", ":", "<", "&", "||", "=", "+=", ",", ";", " ")
ATOMS = ("x", "n", "0", "2", "0.5", "1e400", "3i", "pi", "[]", "'a'", "(1:3)", "(1:2:9)", "end")
CALLS = ("", "", "x", "sum", "norm", "linspace", "size", "zeros", "max", "inv", "log", "@(x)")
CALLS += ("plot", "set", "fprintf", "save", "load", "clear", "eval", "sprintf", "disp", "axis")
WORDS = (
    *(f" {keyword} " for keyword in sorted(KEYWORDS)),
    *OPERATORS,
    *ATOMS,
    *"()[]{}'\"@.~%#\n\t\f\r\x85٣é",
    *("...\n", "\n%{\n", "\n%}\n", "++", "+1", "+n", "(1)", ".a", "0x", "0b_", "1_", "0x1s", "\\x"),
    *("\narguments\n", "\nif x\n", "\nfunction f\n", "\nclear -x [\n", "\nylabel \\a\n", "[~,a]="),
    "x||x&&x|x&x<x:x+x*x^x(",
)
FRAMES = ("y = {}", "{}", "x({}) = 1;", "for k = 1:{}, y(k) = k; end", "if {}, y = 1, end")
FRAMES += ("while {}, x += n; end", "[a, b] = {};", "function y = f(x, n)\ny = {};\nend")


def expression(random, depth=3):
    if not depth or random.random() < 0.25:
        return random.choice(ATOMS)
    left, right = (expression(random, depth - 1) for _ in range(2))
    joined, name = left + random.choice(OPERATORS) + right, random.choice(CALLS)
    forms = (joined, joined, f"[{joined}]", f"{left}'", f"-{left}", f"{name}({left})", f"{name}()")
    return random.choice((*forms, f"{name}({left}, {right})", f"{name}({left}, {right}, 3)"))


def analyse(text):
    file = parse(text)
    names.free_names(file)
    script_facts(file, GRAPHICS, DRAWING)
    list(usage.literal_inputs(file))
    usage.computed(file.body)
    clues_of([file.body])
    commands = list(rewrite.command_edits(file))
    instrumented = (
        perturbing_edits(file, GRAPHICS),
        [*reaching_edits(file), *counting_edits(file, 1000)],
    )
    copies = [rewrite.apply_edits(text, [*edits, *commands]) for edits in instrumented]
    if file.function:
        usage.handle_outputs(file.function)
        copies.append(rewrite.apply_edits(text, [rewrite.entry_edit(file, "f;"), *commands]))
    else:
        copies.append(rewrite.split_local_functions(parse(copies[0]))[0])
    assert {copy.count("\n") for copy in copies} == {text.count("\n")}


def test_mutated_files(fuzz, repository):
    paths = [*repository.glob("reference_m/**/*.m"), *repository.glob("mparity/octave/m/*/*.m")]
    texts = [path.read_text()[:900] for path in sorted(paths)]
    fuzz(lambda random: analyse(mutated_text(random, random.choice(texts), WORDS)), 60)


def test_generated_files(fuzz):
    def trial(random):
        lines = (random.choice(FRAMES).format(expression(random)) for _ in range(2))
        text = "\n".join(["x = 1; n = 2;"] * random.randrange(2) + list(lines))
        analyse(mutated_text(random, text, WORDS) if random.random() < 0.5 else text)

    fuzz(trial, 150)


def test_a_handle_gives_a_matrix_or_an_error_that_its_caller_expects(fuzz):
    def trial(random):
        source = f"@(x) {expression(random)}"
        source = mutated_text(random, source, WORDS) if random.random() < 0.3 else source
        with suppress(evaluate.UnsupportedError, MparityError, ValueError, IndexError):
            assert evaluate.call(Function(source, {"n": matrix(2)}), [matrix([1, -2])]).ndim == 2

    fuzz(trial, 400)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("y = 1" + "+1" * 1100, id="long sum"),
        pytest.param("n = 1; y = zeros(n" + "+n" * 1100 + ")", id="long size"),
        pytest.param("y = " + "x||x&&x|x&x<x:x+x*x^x(" * 60 + "1" + ")" * 60, id="precedence"),
        "y = (1:1:1e6)' * (1:1:1e6)",
        "y = (1:1:1e6)' + (1:1:1e6)",
    ],
)
def test_inputs_that_once_crashed(text):
    analyse(text)
