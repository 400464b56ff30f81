"""Which row of a gradebook is whose. A doubtful match is no match."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from mparity.grade.gradebook.formats import Person
from mparity.model.grades import Student

Keys = Mapping[int, set[str]]
# Arabic and Persian keyboards give different characters for the same two letters.
_SAME_LETTERS = str.maketrans("يىك", "ییک")


def pair(students: Sequence[Student], people: Sequence[Person]) -> dict[int, int]:
    """The index of each student's person: by ids and addresses, and failing those by name."""
    ids = {k: _keys(student.id, *student.aliases) for k, student in enumerate(students)}
    columns = [
        {k: _keys(person.keys[title]) for k, person in enumerate(people)}
        for title in (people[0].keys if people else ())
    ]
    pairs: dict[int, int] = {}
    for column in sorted(columns, key=lambda column: -len(_unique_pairs(ids, column, {}))):
        found = _unique_pairs(ids, column, pairs)
        pairs |= found
        # Numbers from two systems coincide by chance, so only one column of them is believed.
        if any(key.isdecimal() for k, j in found.items() for key in ids[k] & column[j]):
            ids = {k: {key for key in keys if not key.isdecimal()} for k, keys in ids.items()}
    # Where the class is known by number, one whose number is absent is only a namesake.
    is_numbered = any(students[k].id.isdecimal() for k in pairs)
    names = {
        k: _names(student.name or student.id)
        for k, student in enumerate(students)
        if not (is_numbered and student.id.isdecimal())
    }
    listed = {k: _names(person.name) for k, person in enumerate(people)}
    return pairs | _unique_pairs(names, listed, pairs)


def _unique_pairs(ours: Keys, theirs: Keys, settled: Mapping[int, int]) -> dict[int, int]:
    holders = defaultdict(set)
    for j, keys in theirs.items():
        for key in keys:
            holders[key].add(j)
    fits = {k: {j for key in keys for j in holders[key]} for k, keys in ours.items()}
    wanted = Counter(j for k, found in fits.items() if k not in settled for j in found)
    taken = set(settled.values())
    return {
        k: j
        for k, found in fits.items()
        if len(found) == 1 and k not in settled
        for j in found - taken
        if wanted[j] == 1
    }


def _keys(*texts: str) -> set[str]:
    """An address also stands for its user name. Excel drops a number's leading zeros."""
    keys = {key for text in texts for key in (text, text.partition("@")[0]) if key}
    return {
        str(int(found[1]))
        if (found := re.fullmatch(r"(\d{1,30})([.,]0+)?", key))
        else key.casefold()
        for key in keys
    }


def _names(name: str) -> set[str]:
    """The letters alone, with the family name first and with it last."""
    family, _, given = unicodedata.normalize("NFKC", name).translate(_SAME_LETTERS).partition(",")
    return {re.sub(r"[\W_]", "", text).casefold() for text in (family + given, given + family)} - {
        ""
    }
