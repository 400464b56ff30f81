"""What MATLAB has and NumPy lacks. A course gets a copy of those functions that its ports use."""

import ast
from collections.abc import Iterable
from functools import cache
from pathlib import Path


@cache
def definitions() -> dict[str, str]:
    """The source of each function, by name."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        source = path.read_text(encoding="utf-8")
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef):
                found[node.name] = ast.get_source_segment(source, node) or ""
    return found


def with_dependencies(names: Iterable[str]) -> list[str]:
    needed = sorted(names)
    for name in needed:
        used = (
            node.id
            for node in ast.walk(ast.parse(definitions()[name]))
            if isinstance(node, ast.Name)
        )
        needed += [
            other for other in dict.fromkeys(used) if other in definitions() and other not in needed
        ]
    return needed
