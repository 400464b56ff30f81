"""Other forms that Python gives to the same values, and the way there and back.

A port uses a form for all the values that can take it, on every case, or not at all.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Literal

import numpy as np

from mparity.model.cases import Case, Interface, Observation
from mparity.model.values import Array, Numbers, Value, is_vector

Form = Literal[
    "indices from 0",
    "matrices packed by rows",
    "diagonals returned as vectors",
    "diagonals taken as vectors",
]


@dataclass(frozen=True)
class Block:
    """A matrix that lies in a vector, from the zero-based `start` on."""

    start: int
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Forms:
    """The parameters and outputs that can take each form. Blocks go by name, then by case."""

    index_inputs: tuple[str, ...] = ()
    index_outputs: tuple[str, ...] = ()
    # Index outputs in which the original marks "none" with a negative number, and not with 0.
    marked_outputs: tuple[str, ...] = ()
    diagonal_inputs: tuple[str, ...] = ()
    diagonal_outputs: tuple[str, ...] = ()
    packed_inputs: dict[str, dict[str, tuple[Block, ...]]] = field(default_factory=dict)
    packed_outputs: dict[str, dict[str, tuple[Block, ...]]] = field(default_factory=dict)

    def choices(self) -> list[tuple[Form, ...]]:
        """Each set of forms that a port could use, the smallest first."""
        having: dict[Form, object] = {
            "indices from 0": self.index_inputs or self.index_outputs,
            "matrices packed by rows": self.packed_inputs,
            "diagonals returned as vectors": self.diagonal_outputs,
            "diagonals taken as vectors": self.diagonal_inputs,
        }
        forms = [form for form, names in having.items() if names]
        return [chosen for size in range(len(forms) + 1) for chosen in combinations(forms, size)]

    def given(self, case: Case, interface: Interface, used: Sequence[Form]) -> Case:
        """The case as the port wants it. Indices are left to `Convention.zero_based`."""

        def given(name: str, value: Value) -> Value:
            if not isinstance(value, Array):
                return value
            if "diagonals taken as vectors" in used and name in self.diagonal_inputs:
                return Array(np.diagonal(value.data).reshape(-1, 1))
            if "matrices packed by rows" in used and name in self.packed_inputs:
                order = _row_order(self.packed_inputs[name].get(case.id, ()), value.data.size)
                return Array(value.data.ravel()[order].reshape(value.shape))
            return value

        names = interface.param_names(len(case.args))
        return replace(case, args=tuple(map(given, names, case.args))) if used else case

    def taken(
        self, got: Observation, case: Case, answer: Observation, used: Sequence[Form]
    ) -> Observation:
        """What the port gave, in the forms of the original's `answer`."""

        def taken(name: str, value: Value) -> Value:
            wanted = answer.values.get(name)
            if not (isinstance(value, Array) and isinstance(wanted, Array)):
                return value
            data, is_flat = value.data, value.data.size == 1 or is_vector(value.shape)
            if "indices from 0" in used and name in self.index_outputs and data.dtype.kind in "iuf":
                is_mark = (data < 0) & (name in self.marked_outputs)
                return Array(np.asarray(np.where(is_mark, data, data + 1.0)))
            is_diagonal = "diagonals returned as vectors" in used and name in self.diagonal_outputs
            if is_diagonal and is_flat and data.size == min(wanted.shape):
                full = np.zeros(wanted.shape, data.dtype)
                np.fill_diagonal(full, data.ravel())
                return Array(full)
            is_packed = "matrices packed by rows" in used and name in self.packed_outputs
            if is_packed and is_flat and data.size == wanted.data.size:
                order = _row_order(self.packed_outputs[name].get(case.id, ()), data.size)
                return Array(data.ravel()[np.argsort(order)].reshape(data.shape))
            return value

        return replace(got, values={k: taken(k, v) for k, v in got.values.items()}) if used else got


def _row_order(blocks: Sequence[Block], size: int) -> Numbers:
    """For each place of a vector that is packed by rows, the place in one packed by columns."""
    order = np.arange(size)
    for block in blocks:
        places = slice(block.start, block.start + math.prod(block.shape))
        order[places] = order[places].reshape(block.shape, order="F").flatten()
    return order
