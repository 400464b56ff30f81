"""The numbers at which `round` of a scaled value, as in `round(10 * x)`, meets a half."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction

from mparity.matlab import nodes as n
from mparity.matlab.usage import names_in

# What is tried for the d of `round(x * 10^d)`.
_LIKELY_DIGITS = (1, 2, 3)
_MOST_DIGITS = 6


def rounding_ties(nodes: list[n.Node], counts: Collection[str]) -> tuple[float, ...]:
    """For each scale, the least tie that a float holds exactly: 0.25 for 10, and not 0.05.

    Every odd multiple of it is a tie too. Halves, which all originals get, are left out.
    """
    values = {s.targets[0]: s.value for s in nodes if isinstance(s, n.Assign) and not s.op}
    scales = (scale for node in nodes for scale in _scales(node, values, counts))
    ties = (s.denominator / (2 * (s.numerator & -s.numerator)) for s in scales)
    return tuple(dict.fromkeys(tie for tie in ties if tie != 0.5))


def _scales(
    node: n.Node, values: Mapping[n.Expr, n.Expr], counts: Collection[str]
) -> Iterator[Fraction]:
    def defined(value: n.Expr) -> n.Expr:
        return n.unbracketed(values.get(n.unbracketed(value), value))

    match node:
        case n.Apply(n.Name("round"), (_, digits)):
            yield from _powers_of_ten(defined(digits))
        case n.Apply(n.Name("round"), (value,)) if not names_in(value) <= {*counts}:
            match defined(value):
                case n.Binary("*" | ".*", left, right):
                    yield from (*_constants(defined(left)), *_constants(defined(right)))
                case n.Binary("/" | "./", _, right):
                    yield from (1 / divisor for divisor in _constants(defined(right)))


def _constants(node: n.Expr) -> Iterator[Fraction]:
    match node:
        case n.Number(value, False) if 10**-_MOST_DIGITS <= value <= 10**_MOST_DIGITS:
            yield Fraction(str(value))
        case n.Binary("^" | ".^", n.Number(10), digits):
            yield from _powers_of_ten(n.unbracketed(digits))


def _powers_of_ten(digits: n.Expr) -> Iterator[Fraction]:
    match digits:
        case n.Unary("-", operand):
            yield from (1 / power for power in _powers_of_ten(operand))
        case n.Number(value):
            yield from (Fraction(10**k) for k in range(_MOST_DIGITS + 1) if k == value)
        case _:
            yield from (Fraction(10**k) for k in _LIKELY_DIGITS)
