"""A course's own ports: which belongs to which original, and what each needs in order to run."""

import ast
import importlib.util
import os
import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from mparity.course.course import Course
from mparity.course.data import mentioned_data, path_like, reachable_folders
from mparity.course.files import read_text
from mparity.course.originals import Original
from mparity.course.port_names import PORT_SUFFIXES, is_dotted_name, split_port
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.files import FileUse
from mparity.model.naming import fold, snake_case
from mparity.model.results import Result
from mparity.python import dependencies
from mparity.python.discovery import Port, functions_in
from mparity.python.source import Source, read_source
from mparity.system.staging import Staging

# Within the ports folder: where drafts save their files.
OUTPUT_FOLDER = "output"


class PortFolder:
    """Matches strictly: a name may differ from the original's only in case and underscores."""

    def __init__(self, course: Course) -> None:
        self._course, self._tree = course, course.port_tree
        self.opened: dict[Path, Source] = {}

    def ports(self, original: Original) -> list[Port]:
        """Those that `ports` lists, after those found by name that it does not displace."""
        course = self._course
        listed = [self._named(original, *split_port(s)) for s in course.settings(original).ports]
        if course.pair:
            port = self._named(*course.pair)
            in_file = [other for other in listed if other.path == port.path]
            return in_file if in_file and not (course.pair[2] or port.line) else [port]
        found = self._by_name(original)
        if listed:
            is_named = any(p.function and fold(p.name) == fold(original.name) for p in listed)
            files = () if is_named else [port.path for port in listed]
            found = [p for p in found if p in listed or (p.path in files and p.is_defined)]
        return list(dict.fromkeys([*found, *listed]))

    def port_in(self, path: Path, original: Original, function: str | None = None) -> Port:
        """The port in one file: `function`, or the one of the original's name, or its only one."""
        source, name = self._source(path), original.name
        if function is None and original.kind == "script":
            return Port(source)
        defined = _functions(source)
        if function is None:
            named = [n for n in (snake_case(name), name) if n in defined]
            named += [n for n, port in defined.items() if fold(port.name) == fold(name)]
            public = [n for n in defined if not re.search(r"^_|^main$|\.", n)]
            function = next(iter(named or (public if len(public) == 1 else ())), snake_case(name))
        return defined.get(function) or Port(source, function)

    def _named(self, original: Original, place: str, function: str | None) -> Port:
        """`place` is a module, or a path from the ports folder or from the course's."""
        paths = [Path(os.path.normpath(b / place)) for b in (self._tree.root, self._course.root)]
        path = next((path for path in paths if path.is_file()), None)
        is_module = function and not path and is_dotted_name(place)
        if original.kind == "script" and (is_module or "." in (function or "")):
            raise MparityError(
                f"{place}:{function} cannot be the port of the script {original.name}. "
                "Name a file, or a function at the top level of one."
            )
        if is_module:
            return Port(Source(Path(place), ()), function, module=place)
        return self.port_in(path or paths[0], original, function)

    def _by_name(self, original: Original) -> list[Port]:
        """The best fitting, outside the folders that mirror those of the original's namesakes."""
        name, is_script = original.name, original.kind == "script"
        mirrors = {
            other: (self._tree.root / self._course.key(other)).parent
            for other in self._course.namesakes[name]
        }
        folder = mirrors.pop(original, self._tree.root)
        taken = set(mirrors.values()) - {self._tree.root}
        paths = [path for path in self._mentions.get(fold(name), ()) if path.parent not in taken]
        # A file of the right name counts even if it lacks the function, unless another has it.
        files = [self.port_in(path, original) for path in paths if fold(path.stem) == fold(name)]
        functions = (port for path in paths for port in _functions(self._source(path)).values())
        defined = [p for p in functions if fold(p.name) == fold(name)]
        defined = [p for p in defined if not (is_script and p.method)]
        found = list(dict.fromkeys([*files, *([] if is_script and files else defined)]))
        # A notebook or a class often holds a copy, which must not displace the port.
        if any(port.is_importable and port.is_defined for port in found):
            found = [port for port in found if port.is_importable]

        def misfit(port: Port) -> tuple[bool, ...]:
            return (
                port.path.parent != folder,
                not is_script and port not in defined,
                port.name.startswith("_"),
                fold(port.path.stem) != fold(name),
                port.name not in (name, snake_case(name)),
            )

        best = min(map(misfit, found), default=None)
        return [port for port in found if misfit(port) == best]

    @cached_property
    def _mentions(self) -> dict[str, list[Path]]:
        """The files that have each folded word in their name or text. No other need be parsed."""
        mentions = defaultdict(list)
        for path in (path for suffix in PORT_SUFFIXES for path in self._tree.with_suffix(suffix)):
            text = "\n".join(self._source(path).written).replace("_", "").casefold()
            for word in {fold(path.stem), *re.findall(r"\w+", text)}:
                mentions[word].append(path)
        return mentions

    def _source(self, path: Path) -> Source:
        return self.opened.get(path) or self.opened.setdefault(path, _read(path))

    def annotated(self, result: Result, original: Original, port: Port) -> Result:
        """The result with a notebook's lines as cells, and a note on each displaced namesake."""
        shown, notes = self._course.shown(port.path), list(result.notes)
        if port.source.cells and result.port_line and not result.passed:
            notes.append(f"{shown}:{result.port_line} is {port.source.label(result.port_line)}")
        if self._course.settings(original).ports and not self._course.pair:
            judged = self.ports(original)
            for other in (p for p in self._by_name(original) if p.is_defined and p not in judged):
                place = ":".join(filter(None, [self._course.shown(other.path), other.function]))
                notes.append(f"{place} is not checked, as `ports` does not list it")
        message = result.message and port.source.with_cells(result.message, shown)
        return replace(result, message=message, notes=tuple(notes))

    def staging(self, port: Port, original: Staging, used: FileUse) -> Staging:
        """The port runs in its own folder, and finds there the data that the original reads.

        It finds no file that the original writes, nor one of that name beside itself.
        """
        home, course_root = self._tree.root if port.module else port.path.parent, self._course.root
        files = [] if port.module else self.with_imports(port.source)
        texts = (text for file in files for text in dependencies.strings(file.nodes))
        # A slash may join a name to its folder, as in `here + "/data.db"`.
        strings = path_like(text.lstrip("/") for text in texts)
        data = original.located((*used.read, *used.seen))
        beside = {_moved(wanted, original.folder, home): path for wanted, path in data.items()}
        needed = original.paths(used.folders)
        folders = {*needed, *(_moved(folder, original.folder, home) for folder in needed)}
        # A port may count its way up with `Path(__file__).parent`, which no string shows.
        for base in (course_root, original.folder, home):
            bases = reachable_folders(self._tree, base, strings)
            folders |= {*bases, *(_moved(folder, base, home) for folder in bases)}
            found = mentioned_data(self._tree, bases, strings)
            data |= found | {_moved(wanted, base, home): path for wanted, path in found.items()}
        search_path = dict.fromkeys([home, self._tree.root, self._tree.root.parent])
        bases = [course_root, original.folder, home, self._tree.root / OUTPUT_FOLDER]
        hidden = {Path(os.path.normpath(base / name)) for base in bases for name in used.written}
        data = {w: path for w, path in (beside | data).items() if hidden.isdisjoint((w, path))}
        return Staging(
            home,
            {file.path: file.text for file in files},
            data,
            tuple(folders - data.keys()),
            tuple(search_path),
            hidden=tuple(path for path in sorted(hidden) if not path.is_dir()),
            finds_modules=True,
        )

    def with_imports(self, first: Source) -> list[Source]:
        files = [first]
        for file in files:
            paths = [file.path.with_name("__init__.py")] if file is not first else []
            dotted = ".".join(found.dotted for found in dependencies.imports(file.nodes))
            words = set(re.findall(r"\w+", dotted))
            for word in sorted(words):
                paths += self._tree.named(f"{word}.py", file.path.parent)
                for folder in {file.path.parent, self._tree.root}:
                    paths.append(folder / f"{word}.py")
                    if (package := folder / word).is_dir():
                        inside = ("__init__", *words)
                        paths += [package / f"{inner}.py" for inner in inside]
            present = (self._source(path) for path in dict.fromkeys(paths) if path.is_file())
            files += [source for source in present if source not in files]
        return files


@lru_cache(maxsize=4)
def port_folder(course: Course) -> PortFolder:
    """The same one for a course that is in use, so that each file is read and parsed once."""
    return PortFolder(course)


def exists(port: Port) -> bool:
    """Whether its file is there, or its package is installed. Nothing is imported."""
    if port.module:
        return bool(importlib.util.find_spec(port.module.partition(".")[0]))
    return port.path.is_file()


def _read(path: Path) -> Source:
    """A file that cannot be read gives a source that says why when it is run."""
    try:
        if path.suffix.casefold() != ".ipynb":
            return Source(path, tuple(read_text(path).split("\n")))
        if path.stat().st_size > limits.SUBMISSION_BYTES:
            raise ValueError(f"it is larger than {limits.SUBMISSION_BYTES // limits.MEGABYTE} MB")
        return read_source(path, path.read_bytes())
    except (MparityError, OSError, ValueError) as error:
        return Source(path, (f"raise OSError({str(error)!r})",))


def _functions(source: Source) -> dict[str, Port]:
    """The last of each name, without the methods that need an object."""
    return {
        port.function or "": port
        for port in functions_in(source)
        if not port.method
        or {"staticmethod", "classmethod"} & set(map(ast.unparse, port.method.decorator_list))
    }


def _moved(path: Path, base: Path, new_base: Path) -> Path:
    return Path(os.path.normpath(new_base / os.path.relpath(path, base)))
