"""Which files of a course an original needs in order to run, and which may need it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mparity.course import live_scripts
from mparity.course.data import (
    data_along_the_path,
    is_spelled_by,
    mentioned_data,
    mentioned_folders,
    path_like,
    reachable_folders,
)
from mparity.course.files import Tree, distance
from mparity.course.originals import ANY_NAME, IDENTIFIER, RUNNING_BY_NAME, SUFFIXES, Original
from mparity.matlab import dialect, names, nodes
from mparity.matlab.parser import parse
from mparity.model.cases import Case
from mparity.model.values import Array, Function, String, Strings, Text, Value, parts
from mparity.system.staging import Staging

_WORD_OR_FORMAT = re.compile(r"[\w%]+")


@dataclass(frozen=True, eq=False)
class Needs:
    """`originals` starts with the one whose needs these are. `external` are the other names."""

    originals: tuple[Original, ...]
    external: frozenset[str]
    staging: Staging
    has_complex_inputs: bool = False

    @property
    def methods(self) -> frozenset[str]:
        return frozenset(name for original in self.originals for name in original.methods)


class Library:
    """Resolves names as MATLAB would with the whole course on its path, nearest folder first."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        # A course puts its own here, which know the settings.
        self.dialect: Callable[[Original], dialect.Dialect] = lambda _: "matlab"
        self.answers: Callable[[Original], list[str]] = lambda _: []
        self._originals: dict[Path, Original] = {}
        self._needs: dict[tuple[Original, tuple[str, ...]], Needs] = {}

    def original(self, path: Path) -> Original:
        return self._originals.setdefault(path, Original(path, self))

    def all(self) -> list[Original]:
        """A Live Script gives way to a `.m` file of its name, which is usually its export."""
        plain = self.tree.with_suffix(".m")
        taken = {path.with_suffix("") for path in plain}
        live = self.tree.with_suffix(live_scripts.SUFFIX)
        paths = [*plain, *(path for path in live if path.with_suffix("") not in taken)]
        return [self.original(path) for path in paths]

    def mentioning(self, original: Original) -> list[Original]:
        """Those whose text may name it, or a package or class that holds it."""
        spellings = [original.name, *original.path.parent.relative_to(original.home).parts]
        spellings += [f.name for f in original.home.parents if f.name.startswith(("+", "@"))]
        # A script that is run by name may be called anything, such as `1-intro`.
        words = [next(iter(IDENTIFIER.findall(spelling)), "") for spelling in spellings]
        return [user for word in (*words, ANY_NAME) for user in self._by_word.get(word, ())]

    def leading_to(self, original: Original) -> list[Original]:
        """Those that may need it, in the course's order. No other has to be parsed to tell."""
        found, waiting = set[Original](), [original]
        while waiting:
            users = set(self.mentioning(waiting.pop())) - found
            found |= users
            waiting += users
        return sorted(found, key=self._order.__getitem__)

    @cached_property
    def _order(self) -> dict[Original, int]:
        return {original: place for place, original in enumerate(self.all())}

    @cached_property
    def _by_word(self) -> dict[str, list[Original]]:
        found = defaultdict(list)
        for original in self._order:
            for word in ("", *original.words):
                found[word].append(original)
        return found

    def members(self, package: str) -> list[str]:
        return [original.name for original in self.all() if original.package == f"{package}."]

    def needs(self, entry: Original, typed_code: tuple[str, ...] = ()) -> Needs:
        """`typed_code` is MATLAB that will run beside the original."""
        if (entry, typed_code) not in self._needs:
            self._needs[entry, typed_code] = self._find_needs(entry, typed_code)
        return self._needs[entry, typed_code]

    def needs_on(
        self, entry: Original, cases: Iterable[Case], typed_code: tuple[str, ...] = ()
    ) -> Needs:
        """Also the data files that the cases name in their arguments."""
        needs = self.needs(entry, typed_code)
        inputs = [part for case in cases for part in parts(*case.inputs)]
        if any(isinstance(part, Array) and part.data.dtype.kind == "c" for part in inputs):
            needs = replace(needs, has_complex_inputs=True)
        if given := frozenset(_kinds_of_text(inputs)):
            needs = replace(needs, staging=replace(needs.staging, given_text=given))
        texts = (part for part in inputs if isinstance(part, Text))
        if not (strings := path_like(text.string for text in texts)):
            return needs
        named = self._staging(list(needs.originals), strings, {})
        staging = replace(needs.staging, data=named.data | needs.staging.data)
        return replace(needs, staging=staging)

    def _find_needs(self, entry: Original, typed_code: tuple[str, ...]) -> Needs:
        home = entry.home
        typed = parse("\n".join(typed_code))
        found, folders = [entry], [home]
        strings = path_like(names.strings(typed))
        external: set[str] = set()
        for user in found:
            strings += user.strings
            folders += [f for f in mentioned_folders(self.tree, home, strings) if f not in folders]
            used = [*user.free_names, *(names.free_names(typed) if user is entry else ())]
            for name in dict.fromkeys(
                [*used, *_names_in_strings(user), *self._built_names(user, folders)]
            ):
                paths = list(self._resolve(name, [*folders, user.home], home))
                found += [o for o in map(self.original, paths) if o not in found]
                if not paths and name in used:
                    external.add(name)
        counts = [names.argument_counts(typed), *(user.argument_counts for user in found)]
        widths = {name: max(count.get(name, 0) for count in counts) for name in sorted(external)}
        return Needs(tuple(found), frozenset(external), self._staging(found, strings, widths))

    def _built_names(self, user: Original, folders: list[Path]) -> Iterator[str]:
        """The files that it may name at run time, as with `feval(sprintf('method%d', k))`."""
        if RUNNING_BY_NAME.isdisjoint(user.free_names):
            return
        listed = (p for folder in folders for ps in self.tree.listing(folder).values() for p in ps)
        strings = [*user.strings, *(w for s in user.strings for w in _WORD_OR_FORMAT.findall(s))]
        for path in (path for path in listed if path.suffix == ".m"):
            if is_spelled_by(path.stem, strings) or is_spelled_by(path.name, strings):
                yield path.stem

    def _resolve(self, name: str, folders: list[Path], home: Path) -> Iterator[Path]:
        file_names = [name + suffix for suffix in SUFFIXES]
        for folder in folders:
            for place in (inner + file for inner in ("private/", "") for file in file_names):
                if (path := self.tree.find(folder, place)) and path.stem == name and path.is_file():
                    yield path
                    return
            for prefix in "@+":
                if package := self.tree.find(folder, prefix + name):
                    yield from sorted(package.rglob("*.m"))
                    return
        named = (path for file in file_names for path in self.tree.named(file, home))
        elsewhere = (p for p in named if p.stem == name and p.is_file())
        if on_path := [p for p in elsewhere if not _is_off_the_path(p.parent)]:
            yield on_path[0]
        elif packages := self._packages.get(name):
            yield from sorted(min(packages, key=lambda p: distance(p, home)).rglob("*.m"))

    @cached_property
    def _packages(self) -> dict[str, list[Path]]:
        """The outermost `+` and `@` folders, by name."""
        found: dict[str, list[Path]] = {}
        for original in self.all():
            for name in original.path.parent.relative_to(original.home).parts[:1]:
                found.setdefault(name[1:], []).append(original.home / name)
        return found

    def _staging(
        self, found: list[Original], strings: list[str], external: dict[str, int]
    ) -> Staging:
        home = found[0].home
        folders = reachable_folders(self.tree, home, strings)
        if any(_loads_a_computed_name(original.file) for original in found):
            strings = [*strings, ".mat"]
        data = mentioned_data(self.tree, folders, strings)
        data |= data_along_the_path(self.tree, home, strings, data)
        on_path = (o.home for o in found if not _is_off_the_path(o.home))
        return Staging(
            home,
            {original.staged_path: original.file.text for original in found},
            data,
            tuple(folders),
            tuple(folder for folder in dict.fromkeys(on_path) if folder != home),
            external,
            package=found[0].package,
            answers=tuple(self.answers(found[0])),
            written={
                o.staged_path: o.file.text if self.dialect(o) == "matlab" else None for o in found
            },
        )


def _kinds_of_text(values: Iterable[Value]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Function):
            yield from _kinds_of_text(parts(*value.captured.values()))
            yield from ["string"] * ("__mp_string__" in value.source)
        if isinstance(value, String | Strings):
            yield "string"
        if isinstance(value, Text) and not value.string.isascii():
            yield "wide"


def _is_off_the_path(folder: Path) -> bool:
    return folder.name == "private" or folder.name.startswith(("@", "+"))


def _names_in_strings(original: Original) -> Iterator[str]:
    """A function can be named in a string, as in `feval('f', x)`."""
    takes_names = original.kind == "script" or names.CALL_BY_NAME & original.free_names.keys()
    for string in original.strings if takes_names else ():
        if names.EVALUATORS & original.free_names.keys():
            yield from IDENTIFIER.findall(string)
        yield string.rpartition("/")[2].removesuffix(".m")


def _loads_a_computed_name(file: nodes.File) -> bool:
    calls = (node for node in nodes.walk(*file.body) if isinstance(node, nodes.Apply))
    loads = (call for call in calls if call.target == nodes.Name("load") and call.args)
    return any(not isinstance(call.args[0], nodes.String) for call in loads)
