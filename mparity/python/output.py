"""What a port puts out beside its results: its text, its files and a notebook's cell outputs."""

import ast
import contextlib
import importlib
import io
import numbers
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from mparity.model import limits
from mparity.model.values import Value
from mparity.python.convert import Converter
from mparity.python.scripts import top_level_blocks

DISPLAY = "_mp_display"
_MOST_FILES = 200
_MOST_TYPED = 10_000


class Printed(io.BytesIO):
    """The start of what a port prints. It lies under a real text stream, which ports may rewrap."""

    def write(self, data: Any) -> int:
        super().write(data[: max(limits.PRINTED_CHARACTERS - self.tell(), 0)])
        return len(data)

    def take(self) -> str:
        """What was printed since the last time."""
        text = self.getvalue().decode(errors="replace")
        self.seek(0)
        self.truncate()
        return text

    def close(self) -> None:
        """A discarded wrapper closes what it wraps, which would lose the text."""


def print_in_full(size: int) -> None:
    """Arrays and tables of up to this many elements are no longer shortened with dots."""
    np.set_printoptions(threshold=max(size, np.get_printoptions()["threshold"]))
    if pandas := sys.modules.get("pandas"):
        for option in ("display.max_rows", "display.max_columns"):
            pandas.set_option(option, max(size, pandas.get_option("display.max_rows")))


def displaying(tree: ast.Module) -> ast.Module:
    """The tree passes each of its bare expressions to `DISPLAY`, which is to be `display`."""
    for statement in tree.body:
        if isinstance(statement, ast.Expr):
            call = ast.Call(ast.Name(DISPLAY, ast.Load()), [statement.value], [])
            statement.value = ast.copy_location(call, statement)
    return ast.fix_missing_locations(tree)


def display(item: Any) -> None:
    """Prints numbers as Jupyter would, but not what a call of matplotlib returns."""
    items = item if isinstance(item, tuple | list) else [item]
    if all(isinstance(i, numbers.Number | list | dict) or hasattr(i, "__array__") for i in items):
        print(item)


def typed_numbers(source: str) -> tuple[float, ...]:
    """The numbers that the port's text spells out."""
    spelled = re.findall(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", source, re.ASCII)
    return tuple(dict.fromkeys(map(float, spelled)))[:_MOST_TYPED]


def fixed_text(tree: ast.Module) -> str:
    """The constant parts of the `print` calls that are in no branch, loop or other function."""
    blocks = list(top_level_blocks(tree.body))
    blocks += [s.body for s in tree.body if isinstance(s, ast.FunctionDef) and s.name == "main"]
    pieces: list[ast.expr] = []
    for statement in (statement for block in blocks for statement in block):
        match statement:
            case ast.Expr(ast.Call(ast.Name("print"), args)):
                pieces += (
                    p for a in args for p in (a.values if isinstance(a, ast.JoinedStr) else [a])
                )
    texts = (str(piece.value) for piece in pieces if isinstance(piece, ast.Constant))
    return "\n".join(texts)[: limits.PRINTED_CHARACTERS]


def read_written(paths: Iterable[Path]) -> tuple[dict[str, str], dict[str, Value]]:
    """The numbers of each file as text, by its folded name; and the arrays that have names."""
    texts: dict[str, str] = {}
    saved: dict[str, Value] = {}
    left = limits.PRINTED_CHARACTERS
    for path in [path for path in paths if path.is_file()][:_MOST_FILES]:
        with contextlib.suppress(Exception):
            arrays = _arrays_in(path)
            small = {k: a for k, a in arrays.items() if a.size <= limits.SHOWN_NUMBERS}
            saved |= {name: Converter().to_value(array) for name, array in small.items()}
            text = "\n".join(str(array.tolist()) for array in small.values())
            if not arrays:
                with path.open(encoding="utf-8", errors="replace") as file:
                    text = file.read(left)
            if "\0" not in text:
                texts[path.name.casefold()] = text[:left]
                left -= len(text[:left])
    return texts, saved


def _arrays_in(path: Path) -> dict[str, Any]:
    match path.suffix.casefold():
        case ".npy":
            return {path.stem: np.load(path)}
        case ".npz":
            return dict(np.load(path))
        case ".mat" | ".h5" | ".hdf5" if "h5py" in sys.modules and sys.modules["h5py"].is_hdf5(
            path
        ):
            with sys.modules["h5py"].File(path, "r") as file:
                names: list[str] = []
                file.visit(names.append)
                sizes = {name: getattr(file[name], "size", 0) for name in names}
                small = (name for name in names if 0 < sizes[name] <= limits.SHOWN_NUMBERS)
                # MATLAB's layout has the axes in reverse.
                is_reversed = path.suffix.casefold() == ".mat"
                arrays = {name: np.squeeze(file[name][()]) for name in small}
                return {k: array.T if is_reversed else array for k, array in arrays.items()}
        case ".mat":
            loaded = importlib.import_module("scipy.io").loadmat(path, squeeze_me=True)
            return {k: np.asarray(v) for k, v in loaded.items() if not k.startswith("__")}
    return {}
