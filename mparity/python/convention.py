"""Calling conventions: the form of a port's arguments, and of its outputs.

Several may be tried, but one must serve for every case.
"""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

from mparity.model.cases import Case, Interface
from mparity.model.naming import match_names, match_roles
from mparity.model.values import Array, Function, Numbers, is_vector, is_whole
from mparity.python.binding import match_parameters
from mparity.python.forms import Form
from mparity.python.policy import Policy

Vectors = Literal["flat", "matlab", "matrix", "pandas"]

_VECTOR_WORDS = {
    "flat": "1-D vectors",
    "matlab": "2-D vectors, shaped as in MATLAB",
    "matrix": "np.matrix",
    "pandas": "pandas tables",
}


@dataclass(frozen=True)
class Convention:
    vectors: Vectors = "flat"
    # Parameters that keep two axes, and those that keep one, however few elements they have.
    matrices: tuple[str, ...] = ()
    arrays: tuple[str, ...] = ()
    # Which whole numbers become integers: every scalar, only counts, arrays too, or none.
    integers: Literal["scalars", "counts", "all", "none"] = "scalars"
    # Parameters that have a fraction in some case, and so are floats in all.
    floats: tuple[str, ...] = ()
    zero_based: tuple[str, ...] = ()
    handles_return_pairs: bool = False
    extra_outputs: bool = False
    draws_by_rows: bool = False
    # Once the port seeds NumPy's twister, it gets the draws that it would get outside the check.
    own_draws: bool = False
    # Among 2-D vectors: the parameters that have one axis all the same, and those that are turned.
    flat: tuple[str, ...] = ()
    turned: tuple[str, ...] = ()
    # Those of the policy's forms that the port uses.
    forms: tuple[Form, ...] = ()

    def __str__(self) -> str:
        words = [_VECTOR_WORDS[self.vectors]]
        words += [f"{', '.join(self.flat)} 1-D"] * bool(self.flat)
        words += [f"{', '.join(self.turned)} transposed"] * bool(self.turned)
        if self.matrices:
            words.append(f"{', '.join(self.matrices)} always 2-D")
        if self.arrays:
            words.append(f"{', '.join(self.arrays)} always an array")
        integers = {"counts": "int for counts only", "all": "int arrays", "none": "floats only"}
        words += [integers[self.integers]] if self.integers in integers else []
        words += ["functions return two outputs"] * self.handles_return_pairs
        words += ["further outputs ignored"] * self.extra_outputs
        words += ["random arrays filled by rows"] * self.draws_by_rows
        return ", ".join([*words, *self.forms])


def conventions(
    interface: Interface, cases: Sequence[Case], first: Convention, policy: Policy
) -> Iterator[Convention]:
    """The conventions that would make a difference on these cases, likeliest first."""
    if interface.kind == "script":
        yield from [first, *[replace(first, draws_by_rows=True)] * interface.draws]
        return
    seen: dict[str, list[Numbers]] = {}
    for case in cases:
        for name, arg in zip(interface.param_names(len(case.args)), case.args, strict=True):
            if isinstance(arg, Array):
                seen.setdefault(name, []).append(arg.data)
    floats = (name for name, arrays in seen.items() if not all(map(is_whole, arrays)))
    first = replace(first, floats=tuple(floats), forms=())
    # Most ports need no other.
    yield first
    has_handles = any(isinstance(arg, Function) for case in cases for arg in case.args)
    shaped = list(dict.fromkeys(_by_shape(seen, first)))
    unusual = list(dict.fromkeys(_mixed(seen, first, policy))) if policy.mixed_vectors else []
    typed = [replace(c, integers=kind) for kind in _integer_kinds(seen, interface) for c in shaped]
    paired = [replace(c, handles_return_pairs=True) for c in shaped if has_handles]
    longer = [replace(c, extra_outputs=True) for c in shaped if len(interface.outputs) == 1]
    by_rows = [replace(c, draws_by_rows=True) for c in shaped if interface.draws]
    every = (
        _with_forms(convention, forms, policy)
        for group in (shaped, unusual, typed, paired, longer, by_rows)
        for forms in policy.forms.choices()
        for convention in group
    )
    yield from islice(every, 1, None)


def _with_forms(convention: Convention, forms: tuple[Form, ...], policy: Policy) -> Convention:
    indices = policy.forms.index_inputs if "indices from 0" in forms else ()
    return replace(convention, forms=forms, zero_based=(*convention.zero_based, *indices))


def _by_shape(seen: Mapping[str, list[Numbers]], first: Convention) -> Iterator[Convention]:
    yield first
    narrow = {name for name, arrays in seen.items() if any(is_vector(a.shape) for a in arrays)}
    wide = {name for name, arrays in seen.items() if not all(is_vector(a.shape) for a in arrays)}
    varying = {name for name, arrays in seen.items() if len({a.size == 1 for a in arrays}) == 2}
    arrays = tuple(sorted(varying - wide))
    yield replace(first, matrices=tuple(sorted(narrow & wide)), arrays=arrays)
    # By custom a capital names a matrix, even one that has a single column in every case.
    capitals = {name for name in narrow if name[0].isupper() and seen[name][0].size > 1}
    yield replace(first, matrices=tuple(sorted(narrow & wide | capitals)), arrays=arrays)
    if any(is_vector(a.shape) and a.size > 1 for arrays in seen.values() for a in arrays):
        yield replace(first, vectors="matlab", arrays=tuple(sorted(varying)))


def _mixed(
    seen: Mapping[str, list[Numbers]], first: Convention, policy: Policy
) -> Iterator[Convention]:
    """Those that treat the longest vectors, the data, one way and the other vectors another."""
    longest = max((max(arrays[0].shape) for arrays in seen.values()), default=0)
    vectors = {
        name: a[0].size for name, a in seen.items() if is_vector(a[0].shape) and a[0].size > 1
    }
    data = tuple(name for name, size in vectors.items() if size == longest)
    others = tuple(name for name in vectors if name not in data)
    kinds: list[Vectors] = ["matlab"] if vectors else []
    if policy.np_matrix:
        kinds.append("matrix")
    for kind in kinds:
        for turned in ((), others, data, (*data, *others)):
            yield replace(first, vectors=kind, turned=turned)
    for flat, rest in ((others, data), (data, others)) if data and others else ():
        yield from (
            replace(first, vectors="matlab", flat=flat, turned=turned) for turned in ((), rest)
        )
    if policy.pandas:
        yield replace(first, vectors="pandas", flat=others)
        yield replace(first, vectors="pandas", flat=others, matrices=data)
        yield replace(first, vectors="pandas", matrices=tuple(vectors))


def _integer_kinds(
    seen: Mapping[str, list[Numbers]], interface: Interface
) -> Iterator[Literal["counts", "all", "none"]]:
    whole = [
        (name, a) for name, arrays in seen.items() if all(map(is_whole, arrays)) for a in arrays
    ]
    if any((a.size == 1) != (name in interface.counts) for name, a in whole):
        yield "counts"
    if any(a.size == 1 for _, a in whole):
        yield "none"
    if any(a.size > 1 for _, a in whole):
        yield "all"


def argument(data: Numbers, name: str, convention: Convention, is_count: bool) -> Any:
    """A fresh Python object for one array."""
    if name in convention.zero_based:
        data, wants_integers = data - 1, True
    else:
        rules = {"scalars": data.size == 1, "counts": is_count, "all": True, "none": False}
        wants_integers = rules[convention.integers] and name not in convention.floats
    if wants_integers and data.dtype == np.float64 and is_whole(data):
        data = data.astype(np.int64)
    if name in convention.matrices:
        return _in_pandas(data.copy()) if convention.vectors == "pandas" else data.copy()
    if data.size == 1 and name not in convention.arrays:
        scalar = data.ravel()[0]
        return scalar.item() if data.dtype in (np.int64, np.bool_) else scalar
    is_flat = convention.vectors in ("flat", "pandas") or name in convention.flat
    if is_flat and (is_vector(data.shape) or data.shape == (0, 0)):
        data = data.ravel()
    data = (data.T if name in convention.turned else data).copy()
    if convention.vectors == "pandas" and name not in convention.flat:
        return _in_pandas(data)
    return np.matrix(data) if convention.vectors == "matrix" and data.ndim == 2 else data


def _in_pandas(data: Numbers) -> Any:
    pandas = importlib.import_module("pandas")
    if data.ndim == 1:
        return pandas.Series(data)
    return pandas.DataFrame(data) if data.ndim == 2 else data


def outputs_of(
    returned: Any, interface: Interface, nargout: int, convention: Convention, policy: Policy
) -> dict[str, Any]:
    """The port's return value under the original's output names. Absent ones are left out."""
    names = interface.output_names(nargout)
    several = len(interface.outputs) > 1 or "varargout" in interface.outputs
    if returned is None and nargout != 1:
        return {}
    if several and (members := members_of(returned)):
        spelled = (match_roles if policy.output_synonyms else match_names)(names, members)
        if len(spelled) == len(names) or (spelled and not isinstance(returned, tuple)):
            return {name: members[theirs] for name, theirs in spelled.items()}
    is_sequence = isinstance(returned, tuple) or (isinstance(returned, list) and nargout > 1)
    # Too few outputs keep their order, so that the ones reported missing are the last.
    if is_sequence and len(names) <= len(returned) == len(order := policy.output_order):
        matched = match_parameters(names, order, order)
        returned = tuple(returned[order.index(matched[name])] for name in names)
    if is_sequence and (several or convention.extra_outputs):
        return dict(zip(names, returned, strict=False))
    return dict(zip(names, [returned], strict=False))


def members_of(item: Any) -> dict[str, Any] | None:
    """The named members of a dict, named tuple, dataclass or plain object."""
    if isinstance(item, Mapping):
        return {str(key): member for key, member in item.items()}
    if isinstance(item, tuple) and hasattr(item, "_asdict"):
        return dict(item._asdict())
    if hasattr(item, "__dataclass_fields__") and not isinstance(item, type):
        return {name: getattr(item, name) for name in item.__dataclass_fields__}
    if hasattr(item, "__dict__") and not callable(item) and not hasattr(item, "shape"):
        members = {k: v for k, v in vars(item).items() if not k.startswith("_")}
        return members if members or isinstance(item, SimpleNamespace) else None
    return None
