"""Where each port goes, and how it imports the others."""

import ast
import os
import re
import sys
from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path

from mparity.model.libraries import INSTALL_COMMANDS
from mparity.model.naming import snake_case
from mparity.translate import runtime
from mparity.translate.data_files import folder_from
from mparity.translate.emit import formatted, library_imports

HELPER_MODULE = "matlab_helpers"
_PACKAGE = "ports"
_LINK = '''"""Lets the files here import from the package `ports` without installing it."""

from pathlib import Path

ROOT = {root}
# An import leaves out a folder whose name is no Python name, such as "week 1".
UNNAMED = [folder for folder in ROOT.rglob("*/") if not folder.name.isidentifier()]
__path__ = [str(folder) for folder in (ROOT, *sorted(UNNAMED))]
'''

# A port that took one of these names would hide the library from every port beside it.
_LIBRARIES = {
    *sys.stdlib_module_names,
    "numpy",
    "scipy",
    "matplotlib",
    *INSTALL_COMMANDS,
    HELPER_MODULE,
    _PACKAGE,
}


def port_path(folder: Path, name: str) -> Path:
    stem = snake_case(name)
    return folder / (f"{stem}_.py" if stem in _LIBRARIES else f"{stem}.py")


def own_imports(
    root: Path, path: Path, homes: Mapping[str, Path], *, is_shared: bool
) -> tuple[list[ast.stmt], dict[Path, str]]:
    """The imports of the draft at `path`, given the file of each name, and any module they need.

    Ports that reach across folders, or are reached across them (`is_shared`), import from the
    package. The others import from beside them.
    """
    is_packaged = is_shared or any(home.parent != path.parent for home in homes.values())
    lines: list[ast.stmt] = []
    for home in sorted(set(homes.values())):
        names = [ast.alias(name) for name in sorted(homes) if homes[name] == home]
        lines.append(ast.ImportFrom(_dotted(home, root) if is_packaged else home.stem, names, 0))
    if not (is_packaged and lines):
        return lines, {}
    link = _LINK.format(root=ast.unparse(folder_from(path, root)))
    return lines, {path.with_name(f"{_PACKAGE}.py"): link}


def _dotted(home: Path, root: Path) -> str:
    folders = reversed(Path(os.path.relpath(home.parent, root)).parts)
    return ".".join([_PACKAGE, *reversed([*takewhile(str.isidentifier, folders)]), home.stem])


def helper_homes(root: Path, needed: Iterable[str]) -> tuple[dict[str, Path], dict[Path, str]]:
    """The file of each helper, and the module to write for those that no earlier run left."""
    homes: dict[str, Path] = {}
    paths = (root / f"{HELPER_MODULE}{f'_{k}' if k > 1 else ''}.py" for k in range(1, sys.maxsize))
    while (path := next(paths)).exists():
        defined = re.findall(
            r"^def (\w+)", path.read_text(encoding="utf-8", errors="replace"), re.M
        )
        homes |= dict.fromkeys(defined, path)
    if not (lacking := set(needed) - homes.keys()):
        return homes, {}
    code = "\n\n\n".join(runtime.definitions()[name] for name in runtime.with_dependencies(lacking))
    header = [
        '"""The few things that MATLAB has and NumPy lacks."""',
        *library_imports(ast.parse(code)),
    ]
    (text,) = formatted(["\n".join([*header, code, ""])])
    return homes | dict.fromkeys(lacking, path), {path: text}
