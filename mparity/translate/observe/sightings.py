"""What was seen at each place in a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from mparity.msyntax import nodes as n
from mparity.translate.kinds import Extent, Kind

# "value" is of an expression, and "after" of a variable once it is assigned. See also `parameter`.
Role = Literal["value", "after", "reached", "grew"] | str
Place = tuple[int, int, str]


def place_of(node: n.Node, role: Role = "value") -> Place:
    return node.span.start, node.span.end, role


def parameter(name: str) -> Role:
    return f"parameter {name}"


@dataclass(frozen=True)
class Sightings:
    kinds: dict[Place, Kind] = field(default_factory=dict)

    def kind(self, node: n.Node, role: Role = "value") -> Kind:
        return self.kinds.get(place_of(node, role), Kind())

    def __or__(self, other: "Sightings") -> "Sightings":
        both = {place: self.kinds.get(place, Kind()) | kind for place, kind in other.kinds.items()}
        return Sightings(self.kinds | both)

    def happened(self, node: n.Node, role: Role) -> bool:
        return place_of(node, role) in self.kinds


def read_log(log: str, places: Sequence[Place]) -> Sightings:
    """A run that was killed may have left its last line unfinished."""
    kinds: dict[Place, Kind] = {}
    for line in log.split("\n")[:-1]:
        number, *words = line.split()
        place = places[int(number) - 1]
        kinds[place] = kinds.get(place, Kind()) | (_kind(*words) if words else Kind())
    return Sightings(kinds)


def _kind(class_name: str, *words: str) -> Kind:
    rows, columns, axes, *flags = map(int, words[:10])
    is_complex, fractional, asymmetric, oblong, singular, has_nan, has_inf = map(bool, flags)
    text = bytes.fromhex("".join(words[10:])).decode(errors="replace")
    return Kind(
        frozenset([class_name]),
        frozenset([Extent(rows, columns, axes)]),
        is_complex,
        fractional,
        asymmetric,
        oblong,
        singular,
        has_nan,
        has_inf,
        frozenset([text] if class_name == "char" else []),
    )
