"""Values come back from Octave bit for bit, and are there what they claim to be."""

from pathlib import Path

import numpy as np

from mparity.model.cases import Case, Interface
from mparity.model.values import Array, Function, Text, matrix, parts, row_of, struct_of, text
from mparity.octave.runner import Run
from mparity.system.staging import Staging

FOLDER = Path("/course")


def through(octave_runner, expression, values):
    source = f"function y = relay(x)\n  y = {expression};\nend\n"
    staging = Staging(FOLDER, {FOLDER / "relay.m": source})
    runs = [Run(Case("", "", (value,), 1)) for value in values]
    answers = octave_runner.run_function(
        staging, Interface("relay", "function", ("x",), ("y",)), runs, 60
    )
    assert [answer.fault for answer in answers if not answer.returned] == []
    return [answer.values["y"] for answer in answers]


def test_every_value_survives_octave(octave_runner, values, bits):
    # A returned function is also sampled, unless another function has captured it.
    holder = Function("@() held", {"held": row_of(*values)})
    (back,) = through(octave_runner, "x", [holder])
    for sent, returned in zip(values, back.captured["held"].items, strict=True):
        assert bits(returned) == bits(sent)


def test_values_survive_as_arguments_and_outputs(octave_runner, values, bits):
    plain = [v for v in values[::4] if not any(isinstance(p, Function) for p in parts(v))]
    for sent, returned in zip(plain, through(octave_runner, "x", plain), strict=True):
        assert bits(returned) == bits(sent)


def test_octave_sees_the_class_and_the_order_of_elements(octave_runner):
    spelled = {
        "int64([intmin('int64'), intmax('int64')])": Array(np.array([[-(2**63), 2**63 - 1]])),
        "single([1 2; 3 4])": Array(np.array([[1, 2], [3, 4]], np.float32)),
        "[true false; true true]": Array(np.array([[True, False], [True, True]])),
        "cat(3, [1 2], [3 4])": Array(np.array([[[1.0, 3], [2, 4]]])),
        "[1+2i, 3]": Array(np.array([[1 + 2j, 3]])),
        "['ab'; 'cd']": Text(("ab", "cd")),
        "'سلام'": text("سلام"),
        "struct('a', 1, 'b', {{2}})": struct_of({"a": matrix(1), "b": row_of(matrix(2))}),
    }
    same = f"cellfun(@(a, b) isequal(a, b) && isa(a, class(b)), x, {{{', '.join(spelled)}}})"
    (answer,) = through(octave_runner, same, [row_of(*spelled.values())])
    assert dict(zip(spelled, answer.data.ravel(), strict=True)) == dict.fromkeys(spelled, True)


def test_lazy_values_arrive_in_full(octave_runner, bits):
    (answer,) = through(octave_runner, "{1:3, eye(2), -(0:1), 1:0, 1:2^17}", [matrix(0)])
    full = [[1, 2, 3], np.eye(2), [-0.0, -1], np.zeros((1, 0)), np.arange(1, 2**17 + 1)]
    assert bits(answer) == bits(row_of(*map(matrix, full)))
