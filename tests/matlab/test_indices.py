"""Which values are indices, and which matrices are unpacked from a vector."""

import numpy as np
import pytest

from mparity.matlab.indices import Indices
from mparity.matlab.packing import unpacked
from mparity.matlab.parser import parse
from mparity.model.values import matrix


def function(outputs, params, body, name="f"):
    return parse(f"function [{outputs}] = {name}({params})\n{body}\nend").function


HELPERS = {
    "nearest": function("i", "v", "[~, i] = min(v);"),
    "square": function("A", "v, n", "A = reshape(v, n, n);"),
    "at": function("y", "v, i", "y = v(i);"),
}
SEARCH = "{0} = 0; for j = 1:numel(v), if v(j) > 0, {0} = j; end, end"


@pytest.mark.parametrize(
    ("name", "body", "is_index"),
    [
        ("k", "[~, k] = max(v);", True),
        ("k", "k = zeros(3, 1); for j = 1:3, [~, c] = min(v(j, :)); k(j) = c; end", True),
        ("k", "k = find(v > 0)';", True),
        ("k", "k = nearest(v);", True),
        ("k", SEARCH.format("k"), True),
        ("k", "k = []; for j = 1:numel(v), if v(j), k = [k j]; end, end", True),
        ("k", "k = 1; while v(k) > 0, k = k + 1; end", True),
        ("idx", "idx = find(cumsum(v) > 0.5, 1);", True),
        ("k", "share = cumsum(v) / sum(v); k = find(share > 0.99, 1);", False),
        ("k", "s = 0; for k = 1:numel(v), s = s + v(k); if s > 9, break, end, end", False),
        ("k", "k = find(v < 0, 1); w = v(1:k);", False),
        ("k", "k = max(v);", False),
        ("k", "k = sum(v > 0);", False),
        ("k", "k = numel(find(v));", False),
        ("k", "k = find(v, 1) - 1;", False),
        ("k", "k = 0; s = 0; while s < 9, k = k + 1; s = s + v(k); end", False),
        ("k", "x = v; for k = 1:50, x(k + 1) = x(k) / 2; if x(k) < 1, break, end, end", False),
        ("k", "for k = 1:50, v = v / 2; if v < 1, break, end, end", False),
        ("numTerms", "numTerms = find(cumsum(v) > 9, 1);", False),
        ("count", SEARCH.format("count"), False),
    ],
)
def test_an_output_is_an_index_only_if_it_holds_positions(name, body, is_index):
    assert Indices(function(name, "v", body), HELPERS).outputs == [name] * is_index


@pytest.mark.parametrize(
    ("body", "is_index"),
    [
        ("y = v(k);", True),
        ("y = v(k + 1) - v(k);", True),
        ("y = at(v, k);", True),
        ("I = eye(10); y = I(k(:), :);", True),
        ("for c = 1:max(k), y(c) = sum(v(k == c)); end", True),
        ("y = zeros(size(v)); for t = 1:numel(k), c = k(t); y(t, c) = 1; end", True),
        ("y = v(k + 1);", False),
        ("y = v(1:k);", False),
        ("y = v(k) / k;", False),
        ("y = g(k);", False),
        ("days = [31 28 31]; y = v * days(k);", False),
        ("F = v; for j = 2:k, F(j) = 2 * F(j - 1); end, y = F(k);", False),
    ],
)
def test_a_parameter_is_an_index_only_if_it_does_nothing_but_select(body, is_index):
    indices = Indices(function("y", "v, k, g", body), HELPERS, frozenset("g"))
    assert indices.params == ["k"] * is_index


@pytest.mark.parametrize(
    ("body", "blocks"),
    [
        ("[m, n] = size(Y); A = reshape(p(1:m * n), m, n);", [(0, (2, 3))]),
        (
            "A = reshape(p(1:6), size(Y)); q = p(numel(A) + 1:end); B = reshape(q, [], 2)';",
            [(0, (2, 3)), (6, (2, 2))],
        ),
        ("A = square(p(7:end), size(Y, 1));", [(6, (2, 2))]),
        (
            "at = 0; for k = 2:3, W{k} = reshape(p(at + 1:at + 2 * k), 2, k); at += 2 * k; end",
            [(0, (2, 2)), (4, (2, 3))],
        ),
        ("A = reshape(p, 1, []);", []),
        ("p = sort(p); A = reshape(p, 2, 5);", []),
    ],
)
def test_the_matrices_in_a_vector_are_found(body, blocks):
    args = {"p": matrix(np.ones((10, 1))), "Y": matrix(np.ones((2, 3)))}
    assert unpacked(function("g", "p, Y", body), HELPERS, args, "p") == blocks
