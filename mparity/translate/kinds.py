"""What a value was seen to be, over every run."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from mparity.matlab import nodes as n
from mparity.matlab.dialect import Dialect

MANY = 2


class Extent(NamedTuple):
    """Rows and columns are 0, 1 or MANY."""

    rows: int
    columns: int
    axes: int = 2

    @property
    def rank(self) -> int:
        """The axes that NumPy gives such a value: none for a scalar, one for a vector or `[]`."""
        if self.axes > 2:
            return self.axes
        if self.rows == self.columns == 1:
            return 0
        return 1 if 1 in (self.rows, self.columns) or self.rows == self.columns == 0 else 2


NOTHING = Extent(0, 0)


@dataclass(frozen=True)
class Kind:
    """With no classes, the value was never seen."""

    classes: frozenset[str] = frozenset()
    extents: frozenset[Extent] = frozenset()
    complex: bool = False
    fractional: bool = False
    asymmetric: bool = False
    oblong: bool = False
    was_singular: bool = False
    has_nan: bool = False
    has_inf: bool = False
    has_zero: bool = False
    was_sparse: bool = False
    # Sparse, and too large to be made a plain array.
    was_vast: bool = False
    # Not square, and with columns that depend on the others.
    had_spare_columns: bool = False
    # One of MATLAB's strings. Its class and extent are those of its characters.
    is_string: bool = False
    # The strings that it held, up to a few.
    texts: frozenset[str] = frozenset()

    def __or__(self, other: "Kind") -> "Kind":
        if other is self:
            return self
        return Kind(**{name: mine | vars(other)[name] for name, mine in vars(self).items()})

    def __bool__(self) -> bool:
        return bool(self.classes)

    def __str__(self) -> str:
        sizes = (
            "x".join("01N"[k] for k in e[:2]) + "xN" * (e.axes - 2) for e in sorted(self.extents)
        )
        flags = (name for name in FLAGS if getattr(self, name))
        return (
            " ".join(["|".join(sorted(self.classes)), "|".join(sizes), *flags])
            if self
            else "unseen"
        )

    @property
    def family(self) -> str:
        """number, text, cell, struct, function, graphics, system, symbolic, other, or unknown."""
        found = {_FAMILIES.get(name, "other") for name in self.classes}
        # `[]` is the placeholder for anything, and the start of anything that grows. A sum
        # of formulas or a product of systems starts as a number.
        if len(found) > 1 and (NOTHING in self.extents or found & OBJECTS):
            found -= {"number"}
        return found.pop() if len(found) == 1 else "other" if found else "unknown"

    @property
    def is_logical(self) -> bool:
        return self.classes == {"logical"}

    @property
    def is_whole(self) -> bool:
        return self.family == "number" and not self.fractional and not self.complex

    @property
    def is_square(self) -> bool:
        return bool(self) and not self.oblong

    @property
    def may_be_empty(self) -> bool:
        return any(0 in extent for extent in self.extents)

    @property
    def rank(self) -> int:
        return max((extent.rank for extent in self.extents), default=0)

    @property
    def is_mixed(self) -> bool:
        return len({extent.rank for extent in self.extents}) > 1

    @property
    def has_rows(self) -> bool:
        return any(e.axes == 2 and e.rows == 1 != e.columns for e in self.extents)

    @property
    def has_columns(self) -> bool:
        return any(e.axes == 2 and e.columns == 1 != e.rows for e in self.extents)

    @property
    def is_column(self) -> bool:
        """Of a vector. One that was never seen longer than one element counts as a row."""
        return self.has_columns and not self.has_rows

    @property
    def or_one_row(self) -> "Kind":
        """Of rows that the data selects. With one, MATLAB's `mean` and its kin change direction."""
        return self.shaped(*self.extents, ROW)

    @property
    def transposed(self) -> "Kind":
        return replace(
            self, extents=frozenset(Extent(e.columns, e.rows, e.axes) for e in self.extents)
        )

    def shaped(self, *extents: Extent) -> "Kind":
        return replace(self, extents=frozenset(extents))


_FAMILIES = dict.fromkeys(("double", "single", "logical"), "number")
_FAMILIES |= {f"{sign}int{bits}": "number" for sign in ("", "u") for bits in (8, 16, 32, 64)}
_FAMILIES |= {"char": "text", "cell": "cell", "struct": "struct", "mp_handle": "graphics"}
_FAMILIES |= {"function_handle": "function", "inline": "function"}
_FAMILIES |= dict.fromkeys(("tf", "ss", "zpk"), "system") | {
    "sym": "symbolic",
    "symfun": "symbolic",
}
# The families of the toolboxes' objects.
OBJECTS = frozenset(["system", "symbolic"])

FLAGS = tuple(member.name for member in fields(Kind) if member.type is bool)

# Of an output that is not taken. It is told from other unseen kinds by identity.
IGNORED = Kind()
SCALAR, ROW, COLUMN, MATRIX = Extent(1, 1), Extent(1, MANY), Extent(MANY, 1), Extent(MANY, MANY)


def kind_of(class_name: str, extent: Extent = SCALAR, *, fractional: bool = False) -> Kind:
    return Kind(
        frozenset([class_name]),
        frozenset([extent]),
        fractional=fractional,
        asymmetric=extent == MATRIX,
    )


def literal_kind(node: n.Expr, dialect: Dialect) -> Kind:
    """Of a number or a text that is written out. Anything else is unseen."""
    match node:
        case n.Number(value, imaginary):
            kind = kind_of("double", fractional=not float(value).is_integer())
            return replace(kind, complex=imaginary)
        case n.String(value, double_quoted):
            extent = SCALAR if len(value) == 1 else ROW if value else NOTHING
            is_string = double_quoted and dialect == "matlab"
            return replace(kind_of("char", extent), texts=frozenset([value]), is_string=is_string)
    return Kind()


def is_integer_literal(node: n.Number) -> bool:
    """`2` is one, but neither `2.0` nor `2e3`."""
    is_whole = float(node.value).is_integer() and abs(node.value) < 2**53 and not node.imaginary
    return is_whole and (not node.text or node.text.isdigit())


def broadcast_kind(operands: Sequence[Kind], is_logical: bool = False) -> Kind:
    """Of an elementwise result that was never seen, if all its operands were."""
    if not all(operands):
        return Kind()
    widest = max(operands, key=lambda kind: kind.rank)
    crosses = len({kind.is_column for kind in operands if kind.rank}) > 1
    classes = frozenset(["logical" if is_logical else "double"])
    kind = replace(reduce(or_, operands), classes=classes, fractional=not is_logical)
    return kind.shaped(*([MATRIX] if widest.rank == 2 or crosses else widest.extents))
