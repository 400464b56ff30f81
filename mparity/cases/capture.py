"""Which of a function's recorded calls become its examples."""

from collections import Counter
from collections.abc import Sequence

from mparity.model.cases import Case
from mparity.model.values import Array, Opaque, number_count, parts

# For each argument and axis its length, or for what is no array its type.
_Sizes = frozenset[tuple[tuple[int, int], object]]

_MOST_RECORDED = 12
_MOST_RECORDED_NUMBERS = 4_000_000


def unpassable(case: Case) -> str | None:
    opaque = (part.description for part in parts(*case.args) if isinstance(part, Opaque))
    return next((description for description in opaque if "mp_handle" not in description), None)


def varied_sample(cases: Sequence[Case]) -> list[Case]:
    """One call of each combination of sizes first, then calls from all along the run."""
    by_sizes: dict[_Sizes, list[Case]] = {}
    for case in {case.id: case for case in cases}.values():
        if not unpassable(case):
            by_sizes.setdefault(_sizes_of(case), []).append(case)
    groups = [by_sizes[sizes] for sizes in _most_unlike(list(by_sizes))]
    # First, last, second, last but one, and so on.
    ranked = sorted(
        (
            (min(2 * k, 2 * (len(group) - k) - 1), case)
            for group in groups
            for k, case in enumerate(group)
        ),
        key=lambda ranking: ranking[0],
    )
    chosen: list[Case] = []
    numbers = 0
    for _, case in ranked[:_MOST_RECORDED]:
        numbers += number_count(*case.inputs)
        if not chosen or numbers <= _MOST_RECORDED_NUMBERS:
            chosen.append(case)
    return chosen


def _sizes_of(case: Case) -> _Sizes:
    return frozenset(
        ((position, axis), size)
        for position, arg in enumerate(case.args)
        for axis, size in enumerate(arg.shape if isinstance(arg, Array) else [type(arg).__name__])
    )


def _most_unlike(candidates: list[_Sizes]) -> list[_Sizes]:
    """In their own order. A size that a loop runs through must not crowd out one that the script
    changes only later, so a new value counts for more where fewer have been chosen."""
    chosen: set[_Sizes] = set()

    def news(sizes: _Sizes) -> int:
        shown = frozenset().union(*chosen)
        values = Counter(place for place, _ in shown)
        return min((values[place] for place, _ in sizes - shown), default=_MOST_RECORDED)

    while len(chosen) < min(len(candidates), _MOST_RECORDED):
        chosen.add(min((sizes for sizes in candidates if sizes not in chosen), key=news))
    return [sizes for sizes in candidates if sizes in chosen]
