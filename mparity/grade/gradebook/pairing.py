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
# What Moodle, or unzipping on Windows, takes out of a group's name to make it a folder's.
_NOT_IN_FOLDER_NAMES = re.compile(r"&?amp;|[\s_&<>\"`|':\\/*?]")


def pair(students: Sequence[Student], people: Sequence[Person]) -> dict[int, int]:
    """By index, the student whose grade each person gets: their own, or else their group's."""
    members = _members(students, people)
    teams = set(members.values())
    alone = {k: student for k, student in enumerate(students) if k not in teams}
    return members | {j: k for k, j in _individuals(alone, people).items()}


def _members(students: Sequence[Student], people: Sequence[Person]) -> dict[int, int]:
    """A group is known by its name alone, since no gradebook lists its number."""
    teams = {k: _group_keys(student.name or student.id) for k, student in enumerate(students)}
    columns: list[dict[int, int]] = [{}]
    for title in people[0].groups if people else ():
        names = sorted({person.groups[title] for person in people})
        found = _unique_pairs(teams, dict(enumerate(map(_group_keys, names))), {})
        team_of = {names[group]: k for k, group in found.items()}
        groups = enumerate(person.groups[title] for person in people)
        columns.append({j: team_of[group] for j, group in groups if group in team_of})
    return max(columns, key=len)


def _group_keys(name: str) -> set[str]:
    return {_NOT_IN_FOLDER_NAMES.sub("", _normal(name))} - {""}


def _individuals(students: Mapping[int, Student], people: Sequence[Person]) -> dict[int, int]:
    """The index of each student's person: by ids and addresses, and failing those by name."""
    ids = {k: _keys(student.id, *student.aliases) for k, student in students.items()}
    columns = [
        {k: _keys(person.keys[title]) for k, person in enumerate(people)}
        for title in (people[0].keys if people else ())
    ]
    pairs: dict[int, int] = {}

    def by_id(column: Keys) -> dict[int, int]:
        found = _unique_pairs(ids, column, pairs).items()
        return {k: j for k, j in found if _may_be(students[k], people[j], ids[k] & column[j])}

    for column in sorted(columns, key=lambda column: -len(by_id(column))):
        found = by_id(column)
        pairs |= found
        # Numbers from two systems coincide by chance, so only one column of them is believed.
        if any(key.isdecimal() for k, j in found.items() for key in ids[k] & column[j]):
            ids = {k: {key for key in keys if not key.isdecimal()} for k, keys in ids.items()}
    # Where the class is known by number, one whose number is absent is only a namesake.
    is_numbered = any(students[k].id.isdecimal() for k in pairs)
    names = {
        k: _names(student.name or student.id)
        for k, student in students.items()
        if not (is_numbered and student.id.isdecimal())
    }
    listed = {k: _names(person.name) for k, person in enumerate(people)}
    pairs |= _unique_pairs(names, listed, pairs)
    clipped = {k: listed[k] | _names(_clipped(person.name)) for k, person in enumerate(people)}
    return pairs | _unique_pairs(names, clipped, pairs)


def _may_be(student: Student, person: Person, shared: set[str]) -> bool:
    """Whether the names bear out the keys that they share."""
    ours, theirs = _words(student.name), _words(person.name)
    if not ours or _spells(_words(person.pseudonym), ours):
        return True
    if not theirs:
        # A number that comes with a name may be a group's.
        return not person.groups
    # Logins and addresses do not coincide by chance, so beside those a nickname may differ.
    if not all(map(str.isdecimal, shared)) and set(ours) & set(theirs):
        return True
    spellings = (theirs, _words(_clipped(person.name)))
    return any(words and (_spells(ours, words) or _spells(words, ours)) for words in spellings)


def _clipped(name: str) -> str:
    """Canvas drops accented letters whole: "García, José" becomes `garcajos`."""
    letters = unicodedata.normalize("NFC", name)
    return "".join(c for c in letters if c.isascii() or "LATIN" not in unicodedata.name(c, ""))


def _spells(words: Sequence[str], name: Sequence[str]) -> bool:
    """Whether some of the words, in any order, give the name. Canvas runs its words together."""
    letters, reached = "".join(name), {0}
    for start in range(len(letters)):
        if start in reached:
            reached |= {start + len(word) for word in words if letters.startswith(word, start)}
    return len(letters) in reached


def _words(name: str) -> list[str]:
    """Without accents, which downloads may drop."""
    letters = unicodedata.normalize("NFKD", _normal(name))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M"))


def _normal(name: str) -> str:
    return unicodedata.normalize("NFKC", name).translate(_SAME_LETTERS).casefold()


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
    family, _, given = _normal(name).partition(",")
    return {re.sub(r"[\W_]", "", text) for text in (family + given, given + family)} - {""}
