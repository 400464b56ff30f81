"""check.lib: the public cases, and those of mparity's own modules that marking imports."""

import ast
import io
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mparity.codec import wire
from mparity.grade.handout.checking import CASES_FILE, PublicAssignment
from mparity.python.launcher import PACKAGE

# What check.py imports, and what its launchers start.
_ENTRIES = ("grade.handout.checking", "python.spawning", "python.spawned", "python.worker")


def library(public: PublicAssignment) -> bytes:
    """A zip, under a name that grading does not unpack."""
    members = {CASES_FILE: wire.encode(public)}
    members |= {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in modules()
    }
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return contents.getvalue()


@cache
def modules() -> dict[Path, set[str]]:
    """The file of each module that the check may load, and the names that it imports."""
    found: dict[Path, set[str]] = {}
    waiting = [f"mparity.{name}" for name in _ENTRIES]
    while waiting:
        name = waiting.pop()
        place = PACKAGE.parent.joinpath(*name.split("."))
        for path in (place.with_suffix(".py"), place / "__init__.py"):
            if path.is_file() and path not in found:
                found[path] = set(_imported(ast.parse(path.read_bytes())))
                waiting += [other for other in found[path] if other.startswith("mparity.")]
                waiting += [name.rpartition(".")[0]] * ("." in name)
    return dict(sorted(found.items()))


def _imported(node: ast.AST) -> Iterator[str]:
    """Also inside functions, but not what only a type checker imports."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(str(module), names):
            yield from (module, *(f"{module}.{alias.name}" for alias in names))
        case ast.If(ast.Name("TYPE_CHECKING"), _, others):
            yield from (name for other in others for name in _imported(other))
        case _:
            for child in ast.iter_child_nodes(node):
                yield from () if isinstance(child, ast.expr) else _imported(child)
