"""An original's help text, without any line that is code."""

import ast
import re
import textwrap
import warnings
from collections.abc import Collection, Iterable, Iterator

from mparity.matlab import nodes
from mparity.matlab.parser import parse

_ASSIGNMENT = re.compile(r"(?:\[[\w ,~]+\]|\b[A-Za-z]\w*(?:[(\[{][^=]*[)\]}])?)\s*[-+*/]?=(?!=)")
# What prose does not hold: elementwise operators, a continuation, and NumPy's names.
_SIGN_OF_CODE = re.compile(r"[\w)\]'] ?\.[*/^] ?[\w(]|[-+*/,=(] *\.\.\.$|\b(?:np|numpy)\.[\w.]+\(")
_BLOCK_LINE = re.compile(
    r"end(if|for|while|function)?;?|else:?|(for \w+ ?=|for .+ in .+:$|(while|if|elif|elseif)\b"
    r"(?!.* [a-z]+ [a-z]+\b).*[<>=~(]|def \w+\().*"
)
_PLAIN = (nodes.Name, nodes.Number, nodes.String)
# A shorter formula, such as `x + 1`, may stand in prose by chance.
_SHORTEST_FORMULA = 5


def help_text(file: nodes.File, name: str, ports: Iterable[ast.AST] = ()) -> tuple[str, int]:
    """What `help` shows, less its code; and how many lines were left out.

    `ports` are the syntax nodes of the instructor's own ports.
    """
    formulas = _formulas(file, ports, name)
    lines = _first_comment(file)
    kept = [line for line in lines if not is_code(line, name, formulas)]
    if kept and kept[0].strip():
        # The first line is often not indented, and the others are.
        kept = [kept[0].strip(), *textwrap.dedent("\n".join(kept[1:])).splitlines()]
    return textwrap.dedent("\n".join(kept)).strip("\n"), len(lines) - len(kept)


def _first_comment(file: nodes.File) -> list[str]:
    """The block that follows the function's first line, or else the one that opens the file."""
    function = file.function
    for block in (function.body if function else (), file.body):
        comments: list[nodes.Comment] = []
        for statement in block:
            if not isinstance(statement, nodes.Comment):
                break
            if comments and statement.span.line > comments[-1].span.line + 1:
                break
            comments.append(statement)
        lines = [comment.text.lstrip("%#").expandtabs().rstrip() for comment in comments]
        if lines := [line for line in lines if line not in ("{", "}")]:
            return lines
    return []


def _formulas(file: nodes.File, ports: Iterable[ast.AST], name: str) -> set[str]:
    """What the solutions assign or return, in either language."""
    assignments = (node for node in nodes.walk(*file.body) if isinstance(node, nodes.Assign))
    texts = [file.source_of(a.value) for a in assignments if not isinstance(a.value, _PLAIN)]
    texts += [
        ast.unparse(node.value)
        for node in ports
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return)
        and isinstance(node.value, ast.BinOp | ast.Call | ast.Subscript)
    ]
    squashed = (_squashed(text) for text in texts if not text.startswith(f"{name}("))
    return {text for text in squashed if len(text) >= _SHORTEST_FORMULA}


def _squashed(text: str) -> str:
    return "".join(text.split())


def is_code(line: str, name: str = "", formulas: Collection[str] = ()) -> bool:
    """In MATLAB or Python, alone or after words. How to call the function `name` is no code."""
    line = line.strip()
    if _SIGN_OF_CODE.search(line) or _BLOCK_LINE.fullmatch(line):
        return True
    if any(formula in _squashed(line) for formula in formulas):
        return True
    return any(_is_matlab(piece, name) or _is_python(piece, name) for piece in _pieces(line))


def _pieces(line: str) -> Iterator[str]:
    """The stretches of a line that could be a statement."""
    yield line
    yield from re.findall(r"`([^`]+)`", line)
    for found in _ASSIGNMENT.finditer(line):
        rest = line[found.start() :]
        yield from (rest.rstrip("."), rest.partition(";")[0])


def _is_matlab(text: str, name: str) -> bool:
    body = parse(text).body
    if any(isinstance(statement, nodes.Unparsed) for statement in body):
        return False
    for statement in body:
        match statement:
            case nodes.ExprStmt(command=True):
                return False
            # As in "alpha - rate" and "theta (n x 1)".
            case nodes.ExprStmt(value) if not text.endswith(";") and not re.search(
                r"[*/^\\]", text
            ):
                continue
            case nodes.Assign(op=op) if op:
                return True
            case nodes.Assign(value=value) | nodes.ExprStmt(value) if _computes(value, name):
                return True
    return False


def _computes(value: nodes.Expr, name: str) -> bool:
    for node in nodes.walk(value):
        match node:
            case nodes.Apply(nodes.Name(called)) if called.casefold() == name.casefold():
                return False
            case nodes.Apply() | nodes.Brace() | nodes.Binary() | nodes.Lambda():
                return True
    return False


def _is_python(text: str, name: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return False
    for statement in body:
        match statement:
            case ast.Assign(value=ast.Call(ast.Name(called))) if (
                called.casefold() == name.casefold()
            ):
                continue
            case ast.Assign(value=value) | ast.Return(value) if value:
                if any(
                    isinstance(n, ast.BinOp | ast.Call | ast.Subscript) for n in ast.walk(value)
                ):
                    return True
    return False
