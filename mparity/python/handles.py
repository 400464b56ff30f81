"""A MATLAB function handle as a Python callable."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mparity.model.cases import Observation
from mparity.model.errors import MparityError
from mparity.model.values import Array, Function, Shape, Value, map_arrays, number_count, parts
from mparity.python.convert import Converter
from mparity.python.protocol import Channel, HandleCall, Reply, next_order, reply


class UnservedError(BaseException):
    """The harness cannot call a handle. It is no Exception, so that no port swallows it."""


@dataclass
class Caller:
    """Evaluates simple handles here, and asks the harness to have Octave call the others."""

    channel: Channel
    _last_sent: Function | None = None

    def call(self, function: Function, args: Sequence[Value], nargout: int) -> list[Value]:
        # Few ports need the MATLAB parser, which is slow to load.
        from mparity.matlab import evaluate

        if nargout == 1:
            try:
                return [Array(evaluate.call(function, args))]
            except (evaluate.UnsupportedError, MparityError):
                pass
        is_new, self._last_sent = function is not self._last_sent, function
        reply(
            self.channel, Reply(call=HandleCall(function if is_new else None, tuple(args), nargout))
        )
        answer: Observation = next_order(self.channel)
        if answer.returned:
            return list(answer.values.values())
        message = f"{function.source}: {answer.fault.message if answer.fault else answer.status}"
        raise ValueError(message) if answer.status == "raised" else UnservedError(message)


@dataclass
class Handle:
    """`prefers_rows` says how the original most likely oriented the vectors that it passed."""

    function: Function
    nargout: int
    prefers_rows: bool
    caller: Caller
    to_python: Callable[[Value], Any]

    @property
    def __name__(self) -> str:
        """As `func2str` gives it."""
        source = self.function.source
        return source if source.startswith("@(") else source.removeprefix("@")

    def __call__(self, *args: Any) -> Any:
        values = [Converter().to_value(arg) for arg in args]
        flat = [p.data.size for p in parts(*values) if isinstance(p, Array) and p.data.ndim == 1]
        if max(flat, default=0) > 1:
            outputs = self._in_fitting_orientation(values, max(flat))
        else:
            outputs = self._call(values, self.prefers_rows)
        results = [self.to_python(output) for output in outputs]
        if len(results) > 1:
            return tuple(results)
        # An elementwise function of a one-element array is still an array.
        return np.atleast_1d(results[0]) if flat == [1] and len(args) == 1 else results[0]

    def _in_fitting_orientation(self, values: Sequence[Value], length: int) -> list[Value]:
        """The wrong orientation gives an error, or spreads a vector over a matrix. A sum or a norm
        can hide that, so a captured column of the same length counts as a vote for columns."""
        shapes = {s for s in _captured_shapes(self.function) if s in ((1, length), (length, 1))}
        as_rows = self.prefers_rows and shapes != {(length, 1)}
        try:
            outputs = self._call(values, as_rows)
        except (ValueError, IndexError):
            self.prefers_rows = not as_rows
            return self._call(values, not as_rows)
        if number_count(outputs[0]) < length * 2:
            return outputs
        try:
            other = self._call(values, not as_rows)
        except (ValueError, IndexError):
            return outputs
        return min(outputs, other, key=lambda found: number_count(found[0]))

    def _call(self, values: Sequence[Value], as_rows: bool) -> list[Value]:
        def as_matlab(array: Array) -> Array:
            data = array.data.astype(float) if array.data.dtype == np.int64 else array.data
            return Array(data if data.ndim > 1 else data.reshape((1, -1) if as_rows else (-1, 1)))

        args = [map_arrays(value, as_matlab) for value in values]
        return self.caller.call(self.function, args, self.nargout)


def _captured_shapes(function: Function) -> Iterator[Shape]:
    for part in parts(*function.captured.values()):
        if isinstance(part, Function):
            yield from _captured_shapes(part)
        elif isinstance(part, Array):
            yield part.shape
