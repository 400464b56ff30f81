"""Whatever the evaluator does not leave to Octave, it must evaluate as Octave does."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from mparity.matlab import evaluate
from mparity.model.cases import Case, Interface
from mparity.model.values import Array, Function, row_of
from mparity.octave.runner import Run
from mparity.system.staging import Staging

OPERANDS = [
    Array(np.array(data, ndmin=2))
    for data in (
        0.0,
        3.0,
        -2.5,
        0.5 - 2j,
        True,
        [0.3, -1.5, 2.0],
        [[2.0], [0.0], [-0.25]],
        [[1.5, -2.0], [3.0, 0.5]],
        [np.nan, np.inf, -np.inf],
        [1e200, -1e200, 1e-200],
        [1j, -4, 0],
    )
]
BINARY = "+ - * / \\ ^ .* ./ .^ < <= > >= == ~= & | && || :"
BODIES = {
    **{f"{name}({', '.join('abc'[:n])})": n for name, n in evaluate.FUNCTIONS if n < 3},
    **{f"a {op} b": 2 for op in BINARY.split()},
    **dict.fromkeys(["-a", "+a", "~a", "a'", "a.'", "-a.^2", "2^-a", "a(2)", "a(2, 1)"], 1),
    **dict.fromkeys(["0:0.1:a", "a:-0.7:-3", "linspace(0, 1, a)", "[a -1]", "[a - 1]"], 1),
    **dict.fromkeys(["[a, b]", "[a; b]", "linspace(a, b, 4)", "a(b)"], 2),
}
EACH = """function y = each(calls)
  y = cell(size(calls));
  for k = 1:numel(calls)
    try
      y{k} = calls{k}{1}(calls{k}{2}{:});
    catch
      y{k} = 'error';
    end
  end
end
"""


def calls_of(body):
    function = Function(f"@({', '.join('ab'[: BODIES[body]])}) {body}")
    for args in itertools.product(OPERANDS, repeat=BODIES[body]):
        try:
            yield function, args, evaluate.call(function, args)
        except evaluate.UnsupportedError:
            continue
        except (ValueError, IndexError):
            yield function, args, None


@pytest.fixture(scope="module")
def answers(octave_runner):
    folder = Path("/course")
    batches = (row_of(*(row_of(f, row_of(*args)) for f, args, _ in calls_of(b))) for b in BODIES)
    runs = [Run(Case("", "", (batch,), 1)) for batch in batches]
    interface = Interface("each", "function", ("calls",), ("y",))
    found = octave_runner.run_function(
        Staging(folder, {folder / "each.m": EACH}), interface, runs, 60
    )
    return {body: answer.values["y"].items for body, answer in zip(BODIES, found, strict=True)}


def agrees(ours, theirs):
    if ours is None or not isinstance(theirs, Array):
        return ours is None and not isinstance(theirs, Array)
    if (ours.shape, ours.dtype == bool) != (theirs.shape, theirs.data.dtype == bool):
        return False
    return np.allclose(ours, theirs.data, rtol=1e-13, atol=0, equal_nan=True)


@pytest.mark.parametrize("body", BODIES)
def test_it_agrees_with_octave(answers, body):
    disagreements = [
        f"{[arg.data.tolist() for arg in args]}: {ours} for {theirs}"
        for (_, args, ours), theirs in zip(calls_of(body), answers[body], strict=True)
        if not agrees(ours, theirs)
    ]
    assert not disagreements, "\n".join(disagreements[:3])


def test_every_function_is_served_for_plain_numbers():
    for name, count in evaluate.FUNCTIONS:
        assert evaluate.call(Function(f"@{name}"), [OPERANDS[1]] * count).size
