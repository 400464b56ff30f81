"""The edits that are proposed, with no original to confirm them."""

from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from scipy import signal, stats

from mparity.compare.outputs import Terms
from mparity.diagnose.repairs import Search
from mparity.diagnose.symptoms import Failure, missing_factor

PORT = Path("port.py")


def repairs(source, **hints):
    return list(Search({PORT: source}, PORT, None, **hints).repairs())


def results(source, cause):
    for repair in repairs(source):
        if repair.edits[0].rule.cause == cause:
            names = {"np": np, "signal": signal, "stats": stats, "v": np.array([1.0, 3, 3, 9])}
            exec(repair.applied_to({PORT: source})[PORT], names)
            yield np.asarray(names["y"]).tolist()


@pytest.mark.parametrize(
    ("source", "cause", "expected"),
    [
        ("y = stats.iqr(v)", "percentile-method", 4),
        (
            "y = signal.convolve2d([v], [[1, 1]], mode='same')",
            "convolution-centre",
            [[4, 6, 12, 9]],
        ),
        ("y = signal.get_window('hann', 3)", "window", [0, 1, 0]),
        ("y = np.hanning(3 + 2)[1:-1]", "window", [0, 1, 0]),
        ("if True:\n k = v.argsort()\n y = np.flip(k)", "sort-ties", [3, 1, 2, 0]),
        ("y = np.linalg.eigvalsh([[2, 0], [5, 2]])", "eigen-order", [2, 2]),
        ("y = np.int8(v * -20.5)", "saturation", [-21, -62, -62, -128]),
        ("y = [1 < (x) < 9 for x in v]", "strict-comparison", [False, True, True, True]),
        ('y = f"{np.percentile(v, 25)}"', "percentile-method", "2.0"),
        ("y = f'é {np.percentile(v, 25)}'", "percentile-method", "é 2.0"),
        ('y = f"""{v.size}\n  é {v.var():.0f}\n{v.var():.0f}"""', "sample-std", "4\n  é 12\n12"),
        ('y = ("a "\n  f"{v.var():.0f}")', "sample-std", "a 12"),
    ],
)
def test_an_edit_gives_matlabs_value(source, cause, expected):
    assert expected in results(source, cause)


@pytest.mark.parametrize("source", ["y = len(v) - 1", "y = v > 0", "y = np.linspace(0, 1, n)"])
def test_a_range_is_blamed_only_where_there_is_one(source):
    said = [repair.edits[0].rule.explanation for repair in repairs(source)]
    assert said
    assert not any("a:b" in explanation for explanation in said)


@pytest.mark.parametrize(
    ("expected", "factor", "is_written"),
    [
        ([1.3, 2.9, 4.1], 0.5, True),
        ([1.3, 2.9, 4.1], np.pi / 180, True),
        ([1.3, 2.9, 4.1], 7 / 8, False),
        ([1.3, 2.9, 4.1], 1.5, False),
        pytest.param([1.3, 2.9, 4.1], 1 / 8, False, id="the size of an input"),
        pytest.param([6.0], 2, False, id="one count"),
    ],
)
def test_a_factor_that_only_fits_the_numbers_is_not_written(expected, factor, is_written):
    failure = Failure("y", np.array(expected), np.array(expected) / factor, Terms(), (8,))
    assert missing_factor([failure]) == (pytest.approx(factor) if is_written else None)


def test_in_a_long_port_the_first_wrong_variable_is_tried_first():
    source = "\n".join(f"step_{k} = np.std(v) * {k} - v[{k}]" for k in range(60))
    first = islice(Search({PORT: source}, PORT, None, suspect="step50").repairs(), 150)
    edits = [repair.edits for repair in first]
    assert len(set(edits)) == len(edits)
    assert (51, "np.std(v) * 50 + v[50]") in [(edit.line, edit.after) for (edit,) in edits[:30]]
    assert edits[-1][0].line != 51
