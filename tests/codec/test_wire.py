import json
import struct

import numpy as np
import pytest

from mparity.codec import wire
from mparity.model.cases import Fault, Observation
from mparity.model.errors import CodecError
from mparity.model.plots import Series
from mparity.model.values import Array, Function, Opaque, Sample, matrix, text


def observation(values):
    sampled = Function("", samples=(Sample((matrix(1),), Opaque("none")),))
    extras = [sampled, Array(np.array(True)), Array(np.arange(3.0)), text("\udcff")]
    named = {f"v{k}": value for k, value in enumerate([*values, *extras])}
    return Observation("returned", named, Fault("m", "f", 3), (Series(None, np.ones(2)),))


def test_every_value_survives(values, bits):
    sent = observation(values)
    assert bits(wire.decode(wire.encode(sent), Observation)) == bits(sent)


def is_refused(data):
    try:
        assert isinstance(wire.decode(data, Observation), Observation)
    except CodecError:
        return True
    return False


def test_damaged_bytes_give_a_record_or_a_codec_error(values):
    rng = np.random.default_rng(0)
    data = wire.encode(observation(values[:175:12]))
    assert all(is_refused(data[:end]) for end in range(0, len(data), 37))
    refusals = 0
    for _ in range(300):
        damaged = bytearray(data)
        damaged[rng.integers(len(data))] = rng.choice(list(b'0179-.e"[]{},\xff'))
        refusals += is_refused(bytes(damaged))
    assert refusals > 150


def slots(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from slots(tree[key])


@pytest.mark.parametrize(
    "intruder", [None, -1, 10**400, 1.5, True, "Array", [], {}, [[]]], ids=type
)
def test_any_member_may_be_of_the_wrong_kind(intruder):
    data = wire.encode(observation([]))
    end = 8 + struct.unpack_from("<Q", data)[0]
    tree, refusals = json.loads(data[8:end]), 0
    for holder, key in list(slots(tree)):
        kept, holder[key] = holder[key], intruder
        header = json.dumps(tree).encode()
        refusals += is_refused(struct.pack("<Q", len(header)) + header + data[end:])
        holder[key] = kept
    assert refusals > 30
