"""One `.m` file or Live Script of a course."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mparity.course import live_scripts
from mparity.course.data import (
    path_like,
)
from mparity.matlab import dialect, names, nodes
from mparity.matlab.expressions import TOO_DEEP
from mparity.matlab.lexer import without_comments
from mparity.matlab.lowering import lowered
from mparity.matlab.parser import parse
from mparity.model.cases import Kind
from mparity.model.errors import MparityError
from mparity.model.stored import StoredOutput

if TYPE_CHECKING:
    from mparity.course.library import Library

SUFFIXES = (".m", live_scripts.SUFFIX)

IDENTIFIER = re.compile(r"[A-Za-z]\w*")
RUNNING_BY_NAME = frozenset({"feval", "run", "source", *names.EVALUATORS})
_PARENT_FOLDER = re.compile(r"\.\.(?<!\.\.\.)(?!\.)")
# Among a file's words: it may reach any other, by a name that it builds or from outside the tree.
ANY_NAME = "*"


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
            for word in IDENTIFIER.findall(without_comments(node.text))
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
        words = set(IDENTIFIER.findall(text))
        is_open = _PARENT_FOLDER.search(text) or any(
            re.search(rf"(?:^|[;,])\s*{name}\b|@{name}\b|\b{name} *\(", text, re.M)
            for name in words & RUNNING_BY_NAME
        )
        return words | {ANY_NAME} if is_open else words

    @cached_property
    def octave_line(self) -> int | None:
        return dialect.octave_line(self._written)

    @cached_property
    def argument_counts(self) -> dict[str, int]:
        return names.argument_counts(self.file)

    @cached_property
    def strings(self) -> list[str]:
        return path_like(names.strings(self.file))


def _tree(path: Path) -> nodes.File:
    if "\0" in (text := live_scripts.read_code(path)):
        raise MparityError(f"{path.name} holds NUL bytes, as UTF-16 does. Save it as UTF-8.")
    file = parse(text)
    # Octave would run what was left unread, and its results would go unchecked.
    for node in nodes.walk(*file.body):
        if isinstance(node, nodes.Unparsed) and node.reason == TOO_DEEP:
            raise MparityError(f"In line {node.span.line} of {path.name}, {TOO_DEEP}.")
    return file
