"""The Python files of a course: which is the port of what, and what each needs in order to run."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mparity.course.data import mentioned_data, path_like, reachable_folders
from mparity.course.files import Tree, read_text
from mparity.model.errors import MparityError
from mparity.model.files import FileUse
from mparity.model.naming import fold, snake_case
from mparity.system.staging import Staging

# Patterns rather than a parser, so that a file with a syntax error is still found, and reported.
_LONG_STRING = re.compile(r"(\"\"\"|''').*?\1", re.S)
_DEFINITION = re.compile(
    r"^(?:def +(\w+)"
    r"|(\w+) *= *(?:lambda\b|[\w.]*(?:vectorize|partial)\(|[A-Za-z_][\w.]* *(?:#|$)))",
    re.M,
)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t](?:[^\n(]*\([^)]*|.*)", re.M)
_STRING = re.compile(r"'([^'\n]*)'|\"([^\"\n]*)\"")


@dataclass(frozen=True)
class Port:
    """For a script, `function` stands in for `main`."""

    path: Path
    function: str | None = None
    line: int | None = None


@dataclass(frozen=True, eq=False)
class PortFile:
    path: Path

    @cached_property
    def text(self) -> str:
        try:
            return read_text(self.path)
        except MparityError as error:
            return f"raise OSError({str(error)!r})"

    @cached_property
    def definitions(self) -> dict[str, int]:
        code = _LONG_STRING.sub(lambda found: "\n" * found[0].count("\n"), self.text)
        return {
            m[1] or m[2]: code.count("\n", 0, m.start()) + 1 for m in _DEFINITION.finditer(code)
        }

    @cached_property
    def imported_words(self) -> set[str]:
        return {word for line in _IMPORT.findall(self.text) for word in re.findall(r"\w+", line)}

    @cached_property
    def strings(self) -> list[str]:
        return path_like(single or double for single, double in _STRING.findall(self.text))


class PortFolder:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._files: dict[Path, PortFile] = {}

    def file(self, path: Path) -> PortFile:
        return self._files.setdefault(path, PortFile(path))

    @property
    def opened(self) -> list[PortFile]:
        return list(self._files.values())

    @cached_property
    def _index(self) -> tuple[dict[str, list[Path]], dict[str, list[Port]]]:
        by_stem: defaultdict[str, list[Path]] = defaultdict(list)
        by_definition: defaultdict[str, list[Port]] = defaultdict(list)
        for path in self.tree.with_suffix(".py"):
            by_stem[fold(path.stem)].append(path)
            for name, line in self.file(path).definitions.items():
                by_definition[fold(name)].append(Port(path, name, line))
        return by_stem, by_definition

    def matching(
        self, name: str, is_script: bool, folder: Path, taken: Sequence[Path]
    ) -> list[Port]:
        """The ports of an original. `folder` mirrors its own, `taken` those of its namesakes."""
        by_stem, by_definition = self._index
        files = [self.port_in(path, name, is_script) for path in by_stem.get(fold(name), ())]
        defined = by_definition.get(fold(name), [])
        # A file of the right name counts even if it lacks the function, unless another has it.
        candidates = [*files, *([] if is_script and files else defined)]
        candidates = [p for p in dict.fromkeys(candidates) if p.path.parent not in taken]

        def misfit(port: Port) -> tuple[bool, ...]:
            spelled = port.function or port.path.stem
            return (
                port.path.parent != folder,
                not is_script and port not in defined,
                spelled.startswith("_"),
                fold(port.path.stem) != fold(name),
                spelled not in (name, snake_case(name)),
            )

        best = min(map(misfit, candidates), default=None)
        return [port for port in candidates if misfit(port) == best]

    def port_in(self, path: Path, name: str, is_script: bool, function: str | None = None) -> Port:
        """The port in one given file: the function of that name, or else its only one."""
        definitions = self.file(path).definitions
        if function is None and not is_script:
            named = [n for n in (snake_case(name), name) if n in definitions]
            named += [n for n in definitions if fold(n) == fold(name)]
            public = [n for n in definitions if not n.startswith("_") and n != "main"]
            function = next(iter(named or (public if len(public) == 1 else ())), snake_case(name))
        return Port(path, function, definitions.get(function or ""))

    def staging(self, port: Port, original: Staging, used: FileUse, course_root: Path) -> Staging:
        """The port runs in its own folder, and finds there the data that the original reads.

        It finds no file that the original writes, nor one of that name beside itself.
        """
        home = port.path.parent
        files = self._with_imports(self.file(port.path))
        strings = [string for file in files for string in file.strings]
        data = original.located((*used.read, *used.seen))
        beside = {_moved(wanted, original.folder, home): path for wanted, path in data.items()}
        needed = original.paths(used.folders)
        folders = {*needed, *(_moved(folder, original.folder, home) for folder in needed)}
        # A port may count its way up with `Path(__file__).parent`, which no string shows.
        for base in (course_root, original.folder, home):
            bases = reachable_folders(self.tree, base, strings)
            folders |= {*bases, *(_moved(folder, base, home) for folder in bases)}
            found = mentioned_data(self.tree, bases, strings)
            data |= found | {_moved(wanted, base, home): path for wanted, path in found.items()}
        search_path = dict.fromkeys([home, self.tree.root, self.tree.root.parent])
        bases = [course_root, original.folder, home]
        hidden = {Path(os.path.normpath(base / name)) for base in bases for name in used.written}
        data = {w: path for w, path in (beside | data).items() if hidden.isdisjoint((w, path))}
        return Staging(
            home,
            {file.path: file.text for file in files},
            data,
            tuple(folders - data.keys()),
            tuple(search_path),
            hidden=tuple(path for path in sorted(hidden) if not path.is_dir()),
        )

    def _with_imports(self, first: PortFile) -> list[PortFile]:
        files = [first]
        for file in files:
            paths = [file.path.with_name("__init__.py")] if file is not first else []
            for word in sorted(file.imported_words):
                paths += self.tree.named(f"{word}.py", file.path.parent)
                for folder in {file.path.parent, self.tree.root}:
                    paths.append(folder / f"{word}.py")
                    if (package := folder / word).is_dir():
                        inside = ("__init__", *file.imported_words)
                        paths += [package / f"{inner}.py" for inner in inside]
            files += [
                f for p in dict.fromkeys(paths) if p.is_file() and (f := self.file(p)) not in files
            ]
        return files


def _moved(path: Path, base: Path, new_base: Path) -> Path:
    return Path(os.path.normpath(new_base / os.path.relpath(path, base)))
