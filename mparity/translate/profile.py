"""What was seen at each place in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

from mparity.matlab import nodes as n
from mparity.translate.kinds import FLAGS, Extent, Kind

# "value" is of an expression, and "after" of a variable once it is assigned. See also `parameter`.
# "by columns" is of a call that is given a vector, and for which a matrix may come instead.
Role = Literal["value", "after", "reached", "grew", "by columns"] | str
Place = tuple[int, int, str]


def place_of(node: n.Node, role: Role = "value") -> Place:
    return node.span.start, node.span.end, role


def parameter(name: str) -> Role:
    return f"parameter {name}"


@dataclass(frozen=True)
class Profile:
    kinds: dict[Place, Kind] = field(default_factory=dict)

    def kind(self, node: n.Node, role: Role = "value") -> Kind:
        return self.kinds.get(place_of(node, role), Kind())

    def __or__(self, other: "Profile") -> "Profile":
        shared = self.kinds.keys() & other.kinds.keys()
        both = {place: self.kinds[place] | other.kinds[place] for place in shared}
        return Profile(self.kinds | other.kinds | both)

    def completed_by(self, forced: "Profile") -> "Profile":
        """What a forced run saw fills the gaps, but none of it counts as reached."""
        kinds = {place: kind for place, kind in forced.kinds.items() if place[2] != "reached"}
        return Profile(kinds | self.kinds)

    def widened_by(self, probed: "Profile") -> "Profile":
        """With the kinds that other inputs gave. No case has reached what only they did."""
        return self | Profile({p: kind for p, kind in probed.kinds.items() if p[2] != "reached"})

    def listing(self, file: n.File) -> str:
        def line(place: Place) -> str:
            start, end, role = place
            number, source = (
                file.text.count("\n", 0, start) + 1,
                file.text[start:end].split("\n")[0],
            )
            kind = f": {self.kinds[place]}" * bool(self.kinds[place])
            return f"{number}: {role} `{source}`{kind}"

        return "\n".join(map(line, sorted(self.kinds)))

    def happened(self, node: n.Node, role: Role) -> bool:
        return place_of(node, role) in self.kinds


def read_log(log: str, places: Mapping[int, Place]) -> Profile:
    """A run that was killed may have left its last line unfinished."""
    kinds: dict[Place, Kind] = {}
    for line in log.split("\n")[:-1]:
        number, _, described = line.partition(" ")
        if place := places.get(int(number)):
            kind = _kind(described)
            kinds[place] = kinds[place] | kind if place in kinds else kind
    return Profile(kinds)


@lru_cache(maxsize=1024)
def _kind(described: str) -> Kind:
    """Its words are the class, three for the extent, one for each of FLAGS, and the text."""
    if not described:
        return Kind()
    class_name, *words = described.split()
    rows, columns, axes, *flags = map(int, words[: 3 + len(FLAGS)])
    text = bytes.fromhex("".join(words[3 + len(FLAGS) :])).decode(errors="replace")
    kind = Kind(frozenset([class_name]), frozenset([Extent(rows, columns, axes)]))
    texts = frozenset([text] if class_name == "char" else [])
    traits: dict[str, Any] = dict(zip(FLAGS, map(bool, flags), strict=True))
    return replace(kind, texts=texts, **traits)
