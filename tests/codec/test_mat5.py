"""The MAT files that cross to and from Octave are those that SciPy writes and reads."""

import io

import numpy as np
import pytest
from scipy.io import loadmat, savemat

from mparity.codec import mat5, tagged
from mparity.model.errors import CodecError
from mparity.model.values import matrix, row_of

DTYPES = ["f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]
SHAPES = [(1, 1), (0, 3), (3, 1), (2, 3, 2), (1, 2, 1, 2, 2)]
ARRAYS = [np.arange(np.prod(shape)).reshape(shape).astype(d) for d in DTYPES for shape in SHAPES]


def described(arrays):
    return [(array.dtype, array.shape, array.tolist()) for array in arrays]


def test_scipy_reads_what_is_written():
    data = mat5.write("value", ["word", *ARRAYS])
    word, *arrays = loadmat(io.BytesIO(data), mat_dtype=True)["value"].ravel()
    assert (word.item(), described(arrays)) == ("word", described(ARRAYS))


def test_what_scipy_writes_is_read():
    savemat(stream := io.BytesIO(), {"value": np.array(["word", *ARRAYS], object)})
    word, *arrays = mat5.read(stream.getvalue())
    assert (word, described(arrays)) == ("word", described(ARRAYS))


def test_a_cut_file_is_refused():
    data = tagged.encode(row_of(matrix([1, 2]), row_of(matrix(3))))
    for end in range(len(data)):
        with pytest.raises(CodecError):
            tagged.decode(data[:end])
