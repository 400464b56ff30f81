"""A course: its originals, their settings, and the folder of their ports."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from mparity.course.config import (
    FILE_NAME,
    Config,
    OriginalSettings,
    load_config,
    setting_error,
    suggestion,
)
from mparity.course.files import Tree
from mparity.course.library import Library
from mparity.course.originals import SUFFIXES, Original
from mparity.course.port_names import PORT_SUFFIXES, is_dotted_name, split_port
from mparity.matlab.classes import IMPLICIT_METHODS
from mparity.matlab.dialect import Dialect
from mparity.matlab.names import words_in
from mparity.model.errors import MparityError

REFERENCE_FOLDER = "reference_m"
PORTS_FOLDER = "ports"


@dataclass(frozen=True, eq=False)
class Course:
    """With `pair`, only that original is checked, and only against that file or module."""

    root: Path
    library: Library
    port_tree: Tree
    config: Config
    pair: tuple[Original, str, str | None] | None = None

    def __post_init__(self) -> None:
        self.library.dialect = self.dialect
        self.library.answers = lambda original: self.settings(original).answers

    @cached_property
    def everything(self) -> list[Original]:
        return self.library.all()

    @property
    def originals(self) -> list[Original]:
        return [self.pair[0]] if self.pair else self.everything

    @cached_property
    def namesakes(self) -> dict[str, list[Original]]:
        by_name = defaultdict(list)
        for original in self.everything:
            by_name[original.name].append(original)
        return by_name

    def key(self, original: Original) -> str:
        """Its path within the reference folder, or from the folder that they share, less `.m`."""
        shared = os.path.commonpath([original.path, self.library.tree.root])
        return original.path.relative_to(shared).with_suffix("").as_posix()

    def label(self, original: Original) -> str:
        """Its name, or its key where the name is not unique."""
        return self.key(original) if len(self.namesakes[original.name]) > 1 else original.name

    def shown(self, path: Path | str) -> str:
        path = Path(path)
        base = next((b for b in (self.root, Path.cwd()) if path.is_relative_to(b)), None)
        return (path.relative_to(base) if base else path).as_posix()

    def settings(self, original: Original) -> OriginalSettings:
        named = self.config.originals
        found = named.get(self.key(original)) or named.get(original.name)
        fitting = (named[pattern] for pattern in self._patterns if self._fits(original, pattern))
        return found or next(fitting, None) or OriginalSettings()

    @cached_property
    def _patterns(self) -> list[str]:
        return [name for name in self.config.originals if "*" in name]

    def _fits(self, original: Original, pattern: str) -> bool:
        return fnmatchcase(self.key(original), pattern) or fnmatchcase(
            f"/{self.key(original)}", pattern
        )

    def dialect(self, original: Original) -> Dialect:
        """Whose meaning one file has: as declared, or else Octave's if its syntax is Octave's."""
        declared = self.settings(original).dialect or self.config.dialect
        return declared or ("octave" if original.octave_line else "matlab")

    def skip(self, original: Original) -> str | None:
        """Why it is not checked by itself, if it is not."""
        if declared := self.settings(original).skip:
            return declared if isinstance(declared, str) else "no reason given"
        if not original.class_name:
            return None
        others = (o for o in self.everything if not o.class_name and not self.skip(o))
        needs = [need for need in map(self.library.needs, others) if original in need.originals]
        if not needs:
            return None
        users = ", ".join(self.label(need.originals[0]) for need in needs)
        named = {name for need in needs for o in need.originals for name in words_in(o.file)}
        unused = sorted(m for m in original.methods - named - IMPLICIT_METHODS if "." not in m)
        return f"the class {original.class_name} is checked through {users}" + (
            f"; nothing calls {', '.join(unused)}" if unused else ""
        )

    def timeout(self, original: Original) -> float:
        return self.settings(original).timeout or self.config.timeout

    def case_count(self, original: Original) -> int:
        own = self.settings(original).cases
        return self.config.cases if own is None else own

    def runs_alone(self, original: Original) -> bool:
        """A script, or a function that has no parameters or that a script calls with none."""
        if function := original.file.function:
            scripts = (o for o in self.library.mentioning(original) if o.kind == "script")
            return not function.params or any(original.name in o.bare_calls for o in scripts)
        return original.kind == "script"

    def callers(self, original: Original) -> Sequence[Original]:
        """Those that run alone, and may reach this original."""
        if original not in self._callers:
            self._callers[original] = [
                user
                for user in self.library.leading_to(original)
                if self.runs_alone(user)
                and self.settings(user).examples
                and original in self.library.needs(user).originals[1:]
            ]
        return self._callers[original]

    @cached_property
    def _callers(self) -> dict[Original, list[Original]]:
        return {}


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 - a link keeps the name that the user gave it


def open_course(
    folder: Path | None = None, reference: Path | None = None, ports: Path | None = None
) -> Course:
    root = _absolute(folder or (_absolute(reference).parent if reference else Path()))
    if not root.is_dir():
        raise MparityError(f"{folder or reference} is not a folder.")
    reference_folder = _absolute(reference or root / REFERENCE_FOLDER)
    if not reference_folder.is_dir():
        raise MparityError(
            f"There is no folder {reference_folder}. A course keeps its .m files in "
            f"{REFERENCE_FOLDER}/; name another with --reference, or try `mparity init demo`."
        )
    if ports and ports.exists() and not ports.is_dir():
        raise MparityError(f"{ports} is not a folder.")
    port_tree = Tree(_absolute(ports or root / PORTS_FOLDER))
    config = load_config(root / FILE_NAME)
    course = Course(root, Library(Tree(reference_folder)), port_tree, config)
    if not course.originals:
        raise MparityError(f"{reference_folder} holds no .m files.")
    _check_names(course)
    return course


def open_pair(original: Path, port_spec: str) -> Course:
    """An original that lies in a course keeps that course's helpers and settings."""
    port_file, function = split_port(port_spec)
    path, port = _absolute(original), _absolute(Path(port_file))
    is_module = function and is_dotted_name(port_file) and not port.is_file()
    for file, suffixes in [(path, SUFFIXES), *([] if is_module else [(port, PORT_SUFFIXES)])]:
        if not file.is_file():
            raise MparityError(f"There is no file {file}.")
        if file.suffix.casefold() not in suffixes:
            kind = " or ".join(suffixes)
            raise MparityError(f"{file} is not a {kind} file. The order is ORIGINAL.m PORT.py.")
    home = next((folder for folder in path.parents if folder.name == REFERENCE_FOLDER), None)
    root = home.parent if home else path.parent
    library = Library(Tree(home or path.parent, shallow=not home))
    in_course = port.is_relative_to(root / PORTS_FOLDER)
    port_tree = Tree(root / PORTS_FOLDER) if in_course else Tree(port.parent, shallow=True)
    pair = (library.original(path), port_file if is_module else str(port), function)
    return Course(root, library, port_tree, load_config(root / FILE_NAME), pair)


def _check_names(course: Course) -> None:
    known = {name for o in course.everything for name in (o.name, course.key(o))}
    for name in course.config.originals:
        if name not in known and not any(
            fnmatchcase(f"{start}{other}", name) for other in known for start in ("", "/")
        ):
            problem = f"there is no original `{name}`. {suggestion(name, sorted(known))}"
            raise setting_error(course.root / FILE_NAME, ["originals", name], problem)
