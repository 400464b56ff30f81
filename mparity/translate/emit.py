"""From a tree to formatted text: imports, comments, and ruff."""

import ast
import re
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ruff.__main__ import find_ruff_bin

from mparity.model.libraries import INSTALL_COMMANDS
from mparity.system.scratch import scratch_folder
from mparity.translate.naming import settle_names
from mparity.translate.trees import blocks_in, comment, comment_of, is_authored, statements

_IMPORTS = {
    "np": "import numpy as np",
    "plt": "import matplotlib.pyplot as plt",
    "ListedColormap": "from matplotlib.colors import ListedColormap",
    "control": "import control",
    "sympy": "import sympy",
    "Any": "from typing import Any",
    "Callable": "from collections.abc import Callable",
    "Path": "from pathlib import Path",
    "SimpleNamespace": "from types import SimpleNamespace",
    **{name: f"import {name}" for name in ("copy", "math", "re", "sys", "time", "warnings")},
}
# An author may call an image `I`.
_RULES = ("--extend-select", "E4,E7,F", "--ignore", "E741")
_PLACEHOLDER = re.compile(r"\n( *)__comment_(\d+)__(?=\n)")


def free_names(module: ast.AST) -> set[str]:
    return {
        node.id
        for node in ast.walk(module)
        if isinstance(node, ast.Name) and not is_authored(node.id)
    }


def library_imports(module: ast.AST) -> list[str]:
    packages = (node for node in ast.walk(module) if isinstance(node, ast.Attribute))
    parts = {
        f"import {p.value.id}.{p.attr}"
        for p in packages
        if isinstance(p.value, ast.Name) and p.value.id in ("scipy", "skimage")
    }
    # A helper imports an extra library itself, so that the others do not need it.
    own = {ast.unparse(node) for node in ast.walk(module) if isinstance(node, ast.Import)}
    return sorted(parts | {_IMPORTS[name] for name in free_names(module) & _IMPORTS.keys()} - own)


def _with_install_commands(imports: Iterable[str]) -> Iterator[ast.stmt]:
    for line in imports:
        yield from statements(line)
        if command := INSTALL_COMMANDS.get(line.split()[1].partition(".")[0]):
            yield comment(f"# {command}", trailing=True)


def emit(module: ast.Module, own_imports: Iterable[ast.stmt]) -> str:
    """Text that has yet to be `formatted`. `own_imports` bring in the course's other ports."""
    own = list(own_imports)
    libraries = library_imports(ast.Module([*own, *module.body], []))
    start = 1 if ast.get_docstring(module) else 0
    module.body[start:start] = [*_with_install_commands(libraries), *own]
    settle_names(module)
    return unparsed(_BareTuples().visit(_RawMathtext().visit(module)))


class _RawMathtext(ast.NodeTransformer):
    """`ast.unparse` would double each backslash of a label's mathematics."""

    def visit_Constant(self, node: ast.Constant | ast.JoinedStr) -> ast.expr:
        text = ast.unparse(node)
        is_plain = "$" in text and "\\\\" in text and "\\" not in text.replace("\\\\", "")
        raw = "r" + text.replace("\\\\", "\\")
        return ast.Name(raw) if is_plain and not text[:-1].endswith("\\") else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return self.visit_Constant(node)


class _BareTuples(ast.NodeTransformer):
    """`ast.unparse` would put brackets around several values that are assigned or returned."""

    def visit_Assign(self, node: ast.Assign | ast.Return) -> ast.stmt:
        if isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
            node.value = ast.Name(ast.unparse(node.value)[1:-1])
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        return self.visit_Assign(node)


def unparsed(module: ast.Module) -> str:
    """With its comments, which are used up."""
    comments: list[tuple[str, bool]] = []
    for block in blocks_in(module):
        while block and comment_of(block[-1]) == ("", False):
            block.pop()
        if all(map(comment_of, block)) and block is not module.body:
            block.append(ast.Pass())
        for k, statement in enumerate(block):
            if found := comment_of(statement):
                block[k] = ast.Expr(ast.Name(f"__comment_{len(comments)}__"))
                comments.append(found)
    text = f"\n{ast.unparse(ast.fix_missing_locations(module))}\n"

    def written(found: re.Match[str]) -> str:
        comment, is_trailing = comments[int(found[2])]
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        # A comment that would force its statement over several lines stands below it instead.
        fits = (
            is_trailing
            and "__comment_" not in before
            and len(before) + len(comment) < 86
            and before.strip()
        )
        return f"  {comment}" if fits else f"\n{found[1]}{comment}".rstrip(" ")

    return _PLACEHOLDER.sub(written, text).lstrip("\n")


def formatted(sources: Sequence[str]) -> list[str]:
    """All at once, since starting ruff takes longer than its work."""
    if not sources:
        return []
    with scratch_folder() as folder:
        paths = [folder / f"port_{k}.py" for k in range(len(sources))]
        for path, source in zip(paths, sources, strict=True):
            path.write_bytes(source.encode(errors="replace"))
        _ruff(paths, "check", "--fix", "--extend-select", "I", "--unfixable", "F841", "--quiet")
        _ruff(paths, "format")
        found = _ruff(paths, "check", "--output-format", "concise", *_RULES)
        files = [path.read_bytes().decode().split("\n") for path in paths]
    codes: dict[tuple[int, int], list[str]] = {}
    for file, line, code in re.findall(r"port_(\d+)\.py:(\d+):\d+: ([A-Z]+\d+)", found):
        codes.setdefault((int(file), int(line) - 1), []).append(code)
    for (file, line), broken in codes.items():
        files[file][line] += f"  # noqa: {', '.join(dict.fromkeys(broken))}"
    return ["\n".join(lines) for lines in files]


def _ruff(paths: Sequence[Path], *arguments: str) -> str:
    command = [find_ruff_bin(), *arguments, "--isolated", "--no-cache", *map(str, paths)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", check=False
    ).stdout
