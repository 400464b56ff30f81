"""The `.m` files of a course, and what each needs in order to run."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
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
from mparity.matlab import dialect, names, nodes
from mparity.matlab.expressions import TOO_DEEP
from mparity.matlab.lexer import without_comments
from mparity.matlab.lowering import lowered
from mparity.matlab.parser import parse
from mparity.model.cases import Case, Kind
from mparity.model.errors import MparityError
from mparity.model.stored import StoredOutput
from mparity.model.values import Array, Function, String, Strings, Text, Value, parts
from mparity.system.staging import Staging

SUFFIXES = (".m", live_scripts.SUFFIX)

_IDENTIFIER = re.compile(r"[A-Za-z]\w*")
_WORD_OR_FORMAT = re.compile(r"[\w%]+")
_RUNNING_BY_NAME = frozenset({"feval", "run", "source", *names.EVALUATORS})
_PARENT_FOLDER = re.compile(r"\.\.(?<!\.\.\.)(?!\.)")
# Among a file's words: it may reach any other, by a name that it builds or from outside the tree.
_ANY_NAME = "*"


@dataclass(frozen=True, eq=False)
class Original:
    path: Path
    library: "Library"

    def __str__(self) -> str:
        return self.path.name

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def staged_path(self) -> Path:
        return self.path.with_suffix(".m")

    @property
    def home(self) -> Path:
        """The folder from which it is called, which lies outside its `+package` or `@Class`."""
        return next(f for f in self.path.parents if not f.name.startswith(("+", "@")))

    @property
    def package(self) -> str:
        """What comes before its name in a call: `geo.` for `+geo/span.m`."""
        folders = self.path.parent.relative_to(self.home).parts
        return "".join(f"{name[1:]}." for name in folders if name.startswith("+"))

    @cached_property
    def class_name(self) -> str:
        """Of the class that it defines, or whose `@` folder it lies in."""
        folders = (f.name[1:] for f in self.path.parents[:2] if f.name.startswith("@"))
        return next(folders, self.name if self._written.class_def else "")

    @cached_property
    def methods(self) -> frozenset[str]:
        if definition := self._written.class_def:
            return frozenset(method.name for method in definition.methods) - {self.name}
        return frozenset([self.name] if self.class_name not in ("", self.name) else [])

    @cached_property
    def file(self) -> nodes.File:
        """As it is run and analysed: without the syntax that Octave lacks."""
        return lowered(self._written, self.library.dialect(self), self.library.members)

    @cached_property
    def _written(self) -> nodes.File:
        try:
            return _tree(self.path)
        except MparityError as error:
            # One unreadable file fails where it is used, and does not stop the rest.
            reason = str(error).replace("'", "''").replace("\n", " ")
            return parse(f"error('%s', '{reason}');")

    @cached_property
    def is_live(self) -> bool:
        """Whether it is a Live Script that can be read."""
        try:
            return live_scripts.is_live(self.path) and bool(live_scripts.read_code(self.path))
        except MparityError:
            return False

    @cached_property
    def stored(self) -> tuple[StoredOutput, ...] | str:
        """The outputs that MATLAB stored in a Live Script, or why they cannot be read."""
        try:
            return live_scripts.read_outputs(self.path)
        except MparityError as error:
            return str(error)

    @cached_property
    def kind(self) -> Kind:
        first = next((s for s in self.file.body if not isinstance(s, nodes.Comment)), None)
        is_damaged_function = isinstance(first, nodes.Unparsed) and first.text.startswith(
            ("function", "classdef")
        )
        is_defining = isinstance(first, nodes.FunctionDef | nodes.ClassDef)
        return "function" if is_defining or is_damaged_function else "script"

    @cached_property
    def free_names(self) -> dict[str, int]:
        unparsed = (
            node for node in nodes.walk(*self.file.body) if isinstance(node, nodes.Unparsed)
        )
        words = {
            word: node.span.line
            for node in unparsed
            for word in _IDENTIFIER.findall(without_comments(node.text))
        }
        return words | names.free_names(self.file)

    @cached_property
    def bare_calls(self) -> Collection[str]:
        return set(names.bare_calls(self.file))

    @cached_property
    def words(self) -> set[str]:
        """Every name that it may use, and many more, found without parsing it."""
        try:
            text = live_scripts.read_code(self.path)
        except MparityError:
            return set()
        words = set(_IDENTIFIER.findall(text))
        is_open = _PARENT_FOLDER.search(text) or any(
            re.search(rf"(?:^|[;,])\s*{name}\b|@{name}\b|\b{name} *\(", text, re.M)
            for name in words & _RUNNING_BY_NAME
        )
        return words | {_ANY_NAME} if is_open else words

    @cached_property
    def octave_line(self) -> int | None:
        return dialect.octave_line(self._written)

    @cached_property
    def argument_counts(self) -> dict[str, int]:
        return names.argument_counts(self.file)

    @cached_property
    def strings(self) -> list[str]:
        return path_like(names.strings(self.file))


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
        words = [next(iter(_IDENTIFIER.findall(spelling)), "") for spelling in spellings]
        return [user for word in (*words, _ANY_NAME) for user in self._by_word.get(word, ())]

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
        if _RUNNING_BY_NAME.isdisjoint(user.free_names):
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


def _tree(path: Path) -> nodes.File:
    if "\0" in (text := live_scripts.read_code(path)):
        raise MparityError(f"{path.name} holds NUL bytes, as UTF-16 does. Save it as UTF-8.")
    file = parse(text)
    # Octave would run what was left unread, and its results would go unchecked.
    for node in nodes.walk(*file.body):
        if isinstance(node, nodes.Unparsed) and node.reason == TOO_DEEP:
            raise MparityError(f"In line {node.span.line} of {path.name}, {TOO_DEEP}.")
    return file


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
            yield from _IDENTIFIER.findall(string)
        yield string.rpartition("/")[2].removesuffix(".m")


def _loads_a_computed_name(file: nodes.File) -> bool:
    calls = (node for node in nodes.walk(*file.body) if isinstance(node, nodes.Apply))
    loads = (call for call in calls if call.target == nodes.Name("load") and call.args)
    return any(not isinstance(call.args[0], nodes.String) for call in loads)
