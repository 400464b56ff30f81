"""A case as Python source, for the user to paste."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from mparity.model.cases import Case, Interface
from mparity.model.naming import match_roles
from mparity.model.values import Function, Sparse, Value, number_count, parts
from mparity.python.convention import Convention, argument
from mparity.python.convert import to_python

_MOST_NUMBERS = 120


def snippet(
    case: Case, interface: Interface, convention: Convention, function: str, params: Sequence[str]
) -> str | None:
    """None if the case is too large to read, or holds what has no literal."""
    has_sparse = any(isinstance(part, Sparse) for part in parts(*case.inputs))
    if has_sparse or number_count(*case.inputs) > _MOST_NUMBERS:
        return None
    names = interface.param_names(len(case.args))
    named = (
        dict(zip(names, case.args, strict=True)) if interface.kind == "function" else case.variables
    )

    def write(name: str, value: Value) -> str:
        is_count = name in interface.counts
        array = partial(argument, name=name, convention=convention, is_count=is_count)
        return _source(to_python(value, array, lambda function: function))

    written = {name: write(name, value) for name, value in named.items()}
    if interface.kind == "script":
        return "; ".join(f"{name} = {source}" for name, source in written.items()) or None
    spelled = match_roles(names, params)
    in_order = all(
        list(params).index(theirs) == names.index(ours) for ours, theirs in spelled.items()
    )
    args = (
        source if in_order else f"{spelled.get(name, name)}={source}"
        for name, source in written.items()
    )
    return f"{function}({', '.join(args)})"


def _source(item: Any) -> str:
    match item:
        case Function(source):
            return f"<{source}>"
        case np.matrix():
            return f"np.matrix({_source(item.tolist())})"
        case _ if type(item).__module__.startswith("pandas"):
            return f"pd.{type(item).__name__}({_source(item.to_numpy().tolist())})"
        case np.ndarray() if not item.size:
            return f"np.zeros({item.shape})"
        case np.ndarray():
            is_default = item.dtype in (np.float64, np.int64, np.complex128, np.bool_)
            return f"np.array({_source(item.tolist())}{'' if is_default else f', np.{item.dtype}'})"
        case np.generic():
            return _source(item.item())
        case list():
            return f"[{', '.join(map(_source, item))}]"
        case dict():
            return (
                "{" + ", ".join(f"{key!r}: {_source(member)}" for key, member in item.items()) + "}"
            )
        case float() if not math.isfinite(item):
            return repr(item).replace("nan", "np.nan").replace("inf", "np.inf")
    return repr(item)
