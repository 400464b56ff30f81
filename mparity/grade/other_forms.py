"""Finding the values of an original that Python may hold in another form.

The text and the values on every case must both show it. What `mparity.toml` declares stays so.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mparity.course.config import OriginalSettings
from mparity.matlab import nodes as n
from mparity.matlab.indices import Indices
from mparity.matlab.packing import unpacked
from mparity.model.values import Array, Function, Numbers, Value, is_vector, is_whole
from mparity.python.forms import Block, Forms
from mparity.reference.baseline import Entry

# The arrays of one parameter or output, by case.
_Arrays = dict[str, Numbers]
_Packed = dict[str, dict[str, tuple[Block, ...]]]


def forms_of(files: Sequence[n.File], entry: Entry, settings: OriginalSettings) -> Forms:
    """`files` are the original's own, and then those of its helpers."""
    if not (function := files[0].function):
        return Forms()
    interface, answered = entry.reference.interface, [*entry.reference.answered, *entry.small_cases]
    args = {
        case.id: dict(zip(interface.param_names(len(case.args)), case.args, strict=True))
        for case, _ in answered
    }
    inputs = _arrays(args, interface.params)
    outputs = _arrays({case.id: answer.values for case, answer in answered}, interface.outputs)
    helpers = {s.name: s for f in files for s in f.body if isinstance(s, n.FunctionDef)}
    handles = (k for given in args.values() for k, v in given.items() if isinstance(v, Function))
    indices = Indices(function, helpers, frozenset(handles))
    index_inputs = (
        name
        for name in _whole(indices.params, inputs)
        if all((data >= 1).all() for data in inputs[name].values())
        and not (name in settings.inputs and settings.inputs[name].index_base is not None)
    )
    declared = {name for name, free in settings.freedoms.items() if free.declares("index_base")}
    index_outputs = [name for name in _whole(indices.outputs, outputs) if name not in declared]
    return Forms(
        tuple(index_inputs),
        tuple(index_outputs),
        tuple(k for k in index_outputs if any((data < 0).any() for data in outputs[k].values())),
        tuple(name for name, arrays in inputs.items() if _is_diagonal(arrays)),
        tuple(
            name
            for name, arrays in outputs.items()
            if _is_diagonal(arrays) and not any(_is_diagonal_of(v, arrays) for v in inputs.values())
        ),
        *_packed(function, helpers, args, inputs, outputs),
    )


def _arrays(values: Mapping[str, Mapping[str, Value]], names: Iterable[str]) -> dict[str, _Arrays]:
    """Of the names that never hold anything but an array."""
    found = {}
    for name in names:
        held = {case: named[name] for case, named in values.items() if name in named}
        arrays = {case: value.data for case, value in held.items() if isinstance(value, Array)}
        if len(arrays) == len(held) > 0:
            found[name] = arrays
    return found


def _whole(names: Iterable[str], arrays: Mapping[str, _Arrays]) -> list[str]:
    def is_position(data: Numbers) -> bool:
        return data.dtype.kind in "iuf" and is_whole(data[~np.isnan(data)])

    return [
        name for name in names if name in arrays and all(map(is_position, arrays[name].values()))
    ]


def _is_diagonal(arrays: _Arrays) -> bool:
    """A multiple of the identity is not: its place on the diagonal is all that there is to it."""
    every = list(arrays.values())
    return all(
        data.ndim == 2 and np.count_nonzero(data) == np.count_nonzero(np.diagonal(data))
        for data in every
    ) and any(np.unique(np.diagonal(data)).size > 1 for data in every)


def _is_diagonal_of(vectors: _Arrays, matrices: _Arrays) -> bool:
    """Then the task is to build the matrix, and the vector is only the input."""
    shared = vectors.keys() & matrices.keys()
    return all(np.array_equal(vectors[k].ravel(), np.diagonal(matrices[k])) for k in shared)


def _packed(
    function: n.FunctionDef,
    helpers: Mapping[str, n.FunctionDef],
    args: Mapping[str, Mapping[str, Value]],
    inputs: Mapping[str, _Arrays],
    outputs: Mapping[str, _Arrays],
) -> tuple[_Packed, _Packed]:
    """Only a vector that is packed again counts. Otherwise the order is what was asked for."""
    packed_inputs: _Packed = {}
    packed_outputs: _Packed = {}
    reshapes = n.Name("reshape") in n.walk(*helpers.values())
    for param, vectors in inputs.items() if reshapes else ():
        alike = [name for name, arrays in outputs.items() if _are_as_long(arrays, vectors)]
        blocks = {
            case: tuple(Block(*found) for found in unpacked(function, helpers, args[case], param))
            for case in (vectors if alike else ())
        }
        if any(blocks.values()):
            packed_inputs[param] = blocks
            packed_outputs = dict.fromkeys(alike, blocks) | packed_outputs
    return packed_inputs, packed_outputs


def _are_as_long(ours: _Arrays, theirs: _Arrays) -> bool:
    pairs = ((ours[case], theirs[case]) for case in ours.keys() & theirs.keys())
    return all(is_vector(a.shape) and is_vector(b.shape) and a.size == b.size for a, b in pairs)
