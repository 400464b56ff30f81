"""Large arrays are compared in blocks, and mapped from files. Neither changes an outcome."""

import mmap

import numpy as np

from mparity.codec import wire
from mparity.compare.outputs import Terms, compare_output
from mparity.compare.spread import measure_spread
from mparity.model import paging
from mparity.model.cases import Observation
from mparity.model.values import Array

ODD = [0, -0.0, 1, 3, 1e-17, 0.3, 0.7, 1e15, np.nan, np.inf]


def moved(data, rng):
    share, shift = rng.choice([0, 1e-15, 1e-7, 0.3]), rng.choice([0, 0, 1e-17])
    with np.errstate(invalid="ignore"):
        return Array(data + (share * data + shift) * rng.standard_normal(data.shape))


def test_the_size_of_a_block_changes_no_spread_and_no_outcome(monkeypatch):
    rng, kinds = np.random.default_rng(0), set()
    for _ in range(150):
        data = rng.choice(rng.choice(ODD, 3), (2, 3))
        answer, got = Observation("returned", {"y": Array(data)}), moved(data, rng)
        reruns = [Observation("returned", {"y": moved(data, rng)}) for _ in range(6)]
        found = []
        for size in (100, 4, 1):
            monkeypatch.setattr(paging, "BLOCK", size)
            spread = measure_spread(answer, reruns, {})
            every = (Terms(), Terms(spread, scale=1.0))
            outcomes = [compare_output("y", Array(data), got, terms) for terms in every]
            found.append((wire.encode(spread), outcomes))
        assert found[0] == found[1] == found[2]
        kinds |= {(o.identical, bool(o.mismatch), bool(o.unsettled)) for o in outcomes}
    assert len(kinds) >= 4


def test_one_wrong_element_of_a_mapped_array_is_found():
    data = np.arange(1, 700_001).reshape(700, 1000) / 7
    expected = wire.decode(wire.encode(Array(np.asfortranarray(data))), Array)
    data[698, 999] *= 1.001
    mismatch = compare_output("y", expected, Array(data), Terms()).mismatch
    assert (mismatch.where, mismatch.differing) == ("y(699,1000)", 1)


def test_large_bytes_stay_in_memory_only_if_the_disk_refuses_them(monkeypatch, tmp_path):
    data = np.arange(600_000).tobytes()
    assert isinstance(paging.paged(data).obj, mmap.mmap)
    assert paging.paged(data) == data
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    assert paging.paged(data) is data
