"""What a port's code can reach, as far as its text shows. In doubt, it can reach anything."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mparity.python.dependencies import imports, nodes_in

# These draw no random numbers unless asked by name, and `Workplace` knows their settings.
_PLAIN = {
    *("numpy", "math", "cmath", "typing", "__future__", "collections", "contextlib"),
    *("dataclasses", "functools", "itertools", "pathlib"),
}
_KNOWN = {*_PLAIN, "scipy", "matplotlib", "mpl_toolkits"}
# The names that reach past the text, change a library, show what memory held before, or make a
# file that the overlay does not see.
_OPEN_ENDED = re.compile(
    r"(get|set|del)attr|exec|eval|globals|vars|__(?!(name|file|doc|init|future)__).*__"
    r"|(un)?register.*|seterr.*|set_(global_backend|default_printstyle|bit_generator)"
    r"|empty(_like)?|mmwrite|(sym|hard)link_to"
)
_SLOW_LIBRARIES = re.compile(
    r"\b(?:matplotlib|pylab|seaborn|pandas|scipy(?:\.| import )[a-z]{1,20})"
)
_MOST_SLOW_LIBRARIES = 40


class Footprint(NamedTuple):
    """Code that `is_contained` changes nothing outside itself but files and libraries' settings."""

    is_contained: bool
    may_draw: bool
    slow_libraries: tuple[str, ...]


class _Text(NamedTuple):
    # Each import, as the modules that it may name.
    imported: set[tuple[str, ...]]
    is_open_ended: bool
    names_a_draw: bool
    slow_libraries: set[str]


def footprint(sources: Mapping[Path, str]) -> Footprint:
    texts = list(map(_read, sources.values()))
    own = [path.with_suffix("").as_posix() for path in sources]
    libraries = {
        names[0].partition(".")[0]
        for text in texts
        for names in text.imported
        # A file called `time.py` does not take the place of a module that is already loaded.
        if names[0].partition(".")[0] in sys.stdlib_module_names
        or not any(path.endswith("/" + name.replace(".", "/")) for name in names for path in own)
    }
    is_contained = bool(texts) and libraries <= _KNOWN and not any(t.is_open_ended for t in texts)
    may_draw = not (is_contained and libraries <= _PLAIN) or any(t.names_a_draw for t in texts)
    slow = sorted({name for text in texts for name in text.slow_libraries})
    return Footprint(is_contained, may_draw, tuple(slow[:_MOST_SLOW_LIBRARIES]))


@lru_cache(maxsize=32)
def _read(source: str) -> _Text:
    mentioned = {name.replace(" import ", ".") for name in _SLOW_LIBRARIES.findall(source)}
    slow = {n if n.startswith(("scipy", "pandas")) else "matplotlib.pyplot" for n in mentioned}
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = nodes_in(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _Text(set(), True, True, slow)
    imported: set[tuple[str, ...]] = set()
    names = set()
    for found in imports(nodes):
        imported.add((found.origin, found.dotted) if found.origin else (found.alias.name,))
        names |= {*found.dotted.split(".")}
    read = dict(_imports_by_call(nodes))
    imported |= {(module,) for module in read.values()}
    attributes = [node for node in nodes if type(node) is ast.Attribute]
    names |= {node.id for node in nodes if type(node) is ast.Name and node not in read}
    names |= {*read.values(), *(node.attr for node in attributes)}
    owners = (node.value for node in attributes if type(node.ctx) is not ast.Load)
    changes_an_object = any(getattr(owner, "id", "") != "self" for owner in owners)
    is_open_ended = (
        changes_an_object
        or any(map(_OPEN_ENDED.fullmatch, names))
        or any(_leaves_unfilled(node) for node in nodes if type(node) is ast.Call)
    )
    return _Text(imported, is_open_ended, any("rand" in name for name in names), slow)


def _leaves_unfilled(call: ast.Call) -> bool:
    """`np.ndarray(3)` and `np.divide(a, b, where=b != 0)` hold what the memory held before."""
    keywords = {keyword.arg for keyword in call.keywords}
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    return name == "ndarray" or ("where" in keywords and "out" not in keywords)


def _imports_by_call(nodes: list[ast.AST]) -> Iterator[tuple[ast.AST, str]]:
    """Each `__import__` that spells out its module, as a slice does, and that module."""
    for node in (node for node in nodes if type(node) is ast.Call):
        match node:
            case ast.Call(ast.Name("__import__") as name, [ast.Constant(str(module))]):
                yield name, module
