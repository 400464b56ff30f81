"""Calls of a function with kinds of input that none of its cases has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mparity.model.cases import Case, Interface
from mparity.model.values import Array, Function, Numbers, is_whole
from mparity.translate.assumptions import Assumption
from mparity.translate.kinds import MATRIX, Kind

_LARGEST_SQUARE = 100
_FAR = 30

_Arguments = Mapping[str, Numbers]
# The trait that is taken away, the parameters that lose it, and the arguments that are new.
_Change = tuple[str, Sequence[str], _Arguments]


@dataclass(frozen=True, eq=False)
class Probe:
    """A call on which none of the assumptions that it `breaks` holds. All are of one trait."""

    case: Case
    breaks: tuple[Assumption, ...]

    @property
    def trait(self) -> str:
        return self.breaks[0].trait


def probes_of(
    case: Case,
    interface: Interface,
    kinds: Mapping[str, Kind],
    *,
    searches: bool,
    takes_roots: bool,
) -> Iterator[Probe]:
    """`kinds` are what each parameter has been seen to be. Counts and subscripts are left alone."""
    names = interface.param_names(len(case.args))
    given = {
        name: arg.data
        for name, arg in zip(names, case.args, strict=True)
        if isinstance(arg, Array) and arg.data.dtype in (np.float64, np.complex128)
        if arg.data.ndim == 2 and arg.data.size and kinds.get(name) and kinds[name].rank <= 2
        if name not in interface.counts or not is_whole(arg.data)
    }
    # Beside an array or a function, a number is a setting, such as a tolerance.
    has_data = any(kinds[name].rank for name in given)
    has_data |= any(isinstance(arg, Function) for arg in case.args)
    changes = [
        change
        for name in given
        if given[name].size <= _LARGEST_SQUARE**2 and (kinds[name].rank or not has_data)
        for changing in (_of_values, _of_shape)
        for change in changing(name, given, kinds)
    ]
    changes += _finding_nothing(given) if searches else ()
    changes += _leaving_the_reals(given) if takes_roots else ()
    for k, (trait, params, new) in enumerate(changes):
        args = (Array(new[p]) if p in new else arg for p, arg in zip(names, case.args, strict=True))
        other = replace(case, id=f"other-{case.id}-{k}", args=tuple(args), generated=True)
        yield Probe(other, tuple(Assumption(trait, param) for param in params))


def _of_values(name: str, given: _Arguments, kinds: Mapping[str, Kind]) -> Iterator[_Change]:
    data, kind = given[name], kinds[name]
    size = np.max(np.abs(data)) or 1.0
    if not kind.complex:
        # Equal elements stay equal, so that a symmetric matrix does.
        yield "real", [name], {name: data + 0.5j * size * np.cos(1 + 3 * data / size)}
    if not kind.has_nan:
        holed = data.copy()
        holed.flat[data.size // 2] = np.nan
        yield "no NaN", [name], {name: holed}
    if kind.extents == {MATRIX} and not kind.asymmetric:
        yield "symmetric", [name], {name: data + 0.3 * size * np.triu(np.ones(data.shape), 1)}
    if min(data.shape) > 1 and not (kind.was_singular or kind.had_spare_columns):
        yield "full rank", [name], {name: np.column_stack([data[:, :-1], data[:, 0]])}


def _of_shape(name: str, given: _Arguments, kinds: Mapping[str, Kind]) -> Iterator[_Change]:
    data, kind = given[name], kinds[name]
    alike = [p for p in given if given[p].shape == data.shape and kinds[p].rank == kind.rank]

    def together(trait: str, change: Callable[[Numbers], Numbers]) -> Iterator[_Change]:
        if name == alike[0]:
            yield trait, alike, {other: change(given[other]) for other in alike}

    if not kind.rank:
        yield "scalar", [name], {name: data * np.array([[1, 0.6, -1.3]])}
    elif kind.rank == 1 and data.size > 1:
        # NumPy may broadcast a square matrix where it refuses any other.
        for count in sorted({3 + (data.size == 3), min(data.size, _LARGEST_SQUARE)}):
            yield from together("vector", partial(_as_matrix, count=count))
            if len(alike) > 1:
                yield "vector", [name], {name: _as_matrix(data, count)}
        if kind.has_rows != kind.has_columns:
            yield from together("row" if kind.has_rows else "column", np.transpose)
        if not kind.may_be_empty:
            yield from together("not empty", lambda a: a[:0] if len(a) > 1 else a[:, :0])
    elif kind.extents == {MATRIX}:
        rows, columns = data.shape
        if kind.is_square:
            yield "square", [name], {name: _taller(data)}
            if len(tied := [other for other in given if len(given[other]) == rows]) > 1:
                yield "square", [name], {other: _taller(given[other]) for other in tied}
        else:
            yield from (("matrix", [name], {name: part}) for part in (data[:, :1], data[:1]))
        if not kind.had_spare_columns and columns <= rows <= _LARGEST_SQUARE:
            yield "tall", [name], {name: _taller(data.T, rows - columns + 1).T}


def _finding_nothing(given: _Arguments) -> Iterator[_Change]:
    far = 10 * max((float(np.max(np.abs(data))) for data in given.values()), default=0) + 0.5
    for name, data in given.items():
        for shift in (far, -far):
            yield "found", [name], {name: data + shift}


def _leaving_the_reals(given: _Arguments) -> Iterator[_Change]:
    """What is under a root may turn negative with an argument, or when that grows or shrinks."""
    for name, data in given.items():
        for factor in (-1, _FAR, 1 / _FAR):
            yield "stays real", [name], {name: factor * data}


def _scrambled(data: Numbers, turn: int) -> Numbers:
    """Other numbers of the same signs, which do not depend linearly on these."""
    waves = np.cos(turn * (1 + np.arange(data.size)) ** 1.5).reshape(data.shape)
    return np.asarray(data * (1 + 0.6 * waves))


def _as_matrix(vector: Numbers, count: int) -> Numbers:
    copies = [vector, *(_scrambled(vector, turn) for turn in range(1, count))]
    return np.concatenate(copies, axis=int(len(vector) > 1))


def _taller(data: Numbers, more: int = 1) -> Numbers:
    return np.vstack([data, *(_scrambled(data, turn + 1).sum(axis=0) for turn in range(more))])
