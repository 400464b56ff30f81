"""A live function's definition, cut out of the cell or the file that holds it."""

import ast
import builtins
import linecache
from dataclasses import dataclass
from types import FunctionType

from mparity.model.errors import MparityError
from mparity.python.dependencies import globals_read


def refusal(problem: str) -> MparityError:
    return MparityError(
        f"The port runs in a process of its own, and {problem}. "
        "Put the port in a .py file, and pass that file's path."
    )


@dataclass(frozen=True)
class Definition:
    function: FunctionType
    node: ast.FunctionDef | ast.Lambda
    lines: list[str]

    @classmethod
    def of(cls, function: FunctionType) -> "Definition":
        code = function.__code__
        lines = linecache.getlines(code.co_filename, function.__globals__)
        try:
            nodes = list(ast.walk(ast.parse("".join(lines))))
        except SyntaxError:
            nodes = []
        found = [
            node
            for node in nodes
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and (getattr(node, "name", "<lambda>"), _first_line(node))
            == (code.co_name, code.co_firstlineno)
        ]
        if not found:
            raise refusal(f"Python has not kept the source of `{code.co_name}`")
        if len(found) > 1:
            raise refusal(f"line {code.co_firstlineno} holds several lambdas")
        return cls(function, found[0], lines)

    @property
    def decorators(self) -> list[ast.expr]:
        return getattr(self.node, "decorator_list", [])

    def outer_values(self) -> dict[str, object]:
        """What it reads from around it, as that is now."""
        code = self.function.__code__
        namespace = vars(builtins) | self.function.__globals__
        read = globals_read(self.node, only_when_called=True)
        values = {name: namespace[name] for name in read if name in namespace}
        for node in ast.walk(self.node):
            if isinstance(node, ast.Nonlocal) and set(node.names) & set(code.co_freevars):
                raise refusal(f"`{code.co_name}` assigns to a variable of the function around it")
        for name, cell in zip(code.co_freevars, self.function.__closure__ or (), strict=True):
            try:
                values[name] = cell.cell_contents
            except ValueError:
                raise refusal(f"`{name}` has no value yet") from None
        return values

    def defaults(self) -> list[tuple[ast.expr, object]]:
        """Each default's expression, with the value that it had when the function was defined."""
        arguments, by_name = self.node.args, self.function.__kwdefaults__ or {}
        named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        return [
            *zip(arguments.defaults, self.function.__defaults__ or (), strict=False),
            *((default, by_name[parameter.arg]) for parameter, default in named if default),
        ]

    def text(self, replacements: dict[ast.expr, str]) -> list[str]:
        """Its lines from `def` or `lambda` on, unindented. No replacement moves a line."""
        source = "".join(self.lines).encode()
        start, end = self._span(self.node)
        for node in sorted(replacements, key=self._span, reverse=True):
            first, last = self._span(node)
            breaks = "\n" * source.count(b"\n", first, last)
            new = (f"({replacements[node]}{breaks})" if breaks else replacements[node]).encode()
            source, end = source[:first] + new + source[last:], end + len(new) - (last - first)
        within_strings = {
            number
            for node in ast.walk(self.node)
            if isinstance(node, ast.Constant | ast.JoinedStr)
            for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)
        }
        head = self.lines[self.node.lineno - 1]
        indent = head[: len(head) - len(head.lstrip())]
        numbered = enumerate(source[start:end].decode().split("\n"), self.node.lineno)
        return [line if n in within_strings else line.removeprefix(indent) for n, line in numbered]

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        def offset(line: int, column: int) -> int:
            return len("".join(self.lines[: line - 1]).encode()) + column

        assert node.end_lineno and node.end_col_offset
        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
