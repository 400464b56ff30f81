"""MATLAB's strings, and its text beyond ASCII, where the code shows that a value is one.

Octave reads `"a"` as characters. So one string stays a row of characters, which is all that plain
text needs, and an array of strings is held as a cell array. Only an operation that tells the two
meanings apart is rewritten or, failing that, refused.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from mparity.matlab import nodes as n
from mparity.matlab.arguments import CHECK
from mparity.matlab.names import variables
from mparity.matlab.rewrite import Edit, apply_edits, opening, refusal

# "strings" are any number of them. "maybe" is a string on some paths only. "element" is a loop's
# counter over strings. "wide" may be characters beyond ASCII, which Octave holds as bytes.
Kind = Literal["string", "strings", "maybe", "element", "wide", "other"]
Kinds = dict[str, Kind]

_SURE = ("string", "strings")
_MEASURES = {"numel", "length", "size", "isscalar", "isvector", "isrow", "iscolumn"}
_ARRANGERS = {"sort", "unique", "flip", "fliplr", "flipud", "repmat", "reshape", "circshift"}
_SPLITTERS = {"split", "join", "strsplit"}
_EDITORS = {"upper", "lower", "strtrim", "strrep", "regexprep", "strcat", "sprintf"}
_INSPECTORS = {"class", "isa", "iscell", "iscellstr", "cellfun", "arrayfun", "horzcat", "vertcat"}
_SEARCHERS = {"strfind", "regexp", "regexpi", "find"}
_DISPLAYS = {"disp", "display", "title", "xlabel", "ylabel", "zlabel", "sgtitle"}
_FORMATTERS = {"fprintf", "sprintf", "error", "warning"}


class _Text(NamedTuple):
    code: str
    kind: Kind = "other"


class _RefusedError(Exception):
    def __init__(self, node: n.Node, what: str) -> None:
        self.statement = refusal(node.span.line, what)


def string_edits(file: n.File) -> Iterator[Edit]:
    if not any(map(_makes_text, n.walk(*file.body))):
        return
    functions = [node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef)]
    for body, params in [(file.body, ()), *((f.body, f.params) for f in functions)]:
        scope = _Scope(file, variables(body, params))
        kinds: Kinds = dict.fromkeys(params, "other")
        for statement in body:
            try:
                yield from list(scope.statement(statement, kinds))
            except _RefusedError as error:
                # Before the outermost statement, so that no branch or `try` there can hide it.
                yield Edit(statement.span.start, statement.span.start, error.statement)


def _makes_text(node: n.Node) -> bool:
    if isinstance(node, n.String):
        return node.double_quoted or not node.value.isascii()
    return isinstance(node, n.Name) and node.id in ("string", CHECK)


def _path(node: n.Node) -> str:
    """`s.a.b` for a variable or a chain of fields, and otherwise nothing."""
    match node:
        case n.Name(name):
            return name
        case n.Field(target, str(name)) if holder := _path(target):
            return f"{holder}.{name}"
    return ""


def _merge(kinds: Kinds, other: Kinds) -> None:
    for name, kind in other.items():
        both = {kind, kinds.get(name, kind)}
        if len(both) == 1:
            kinds[name] = kind
        elif both <= {"wide", "other"}:
            kinds[name] = "wide"
        elif both <= {*_SURE, "element"}:
            kinds[name] = "element" if "element" in both else "strings"
        else:
            kinds[name] = "maybe"


class _Scope:
    """Follows the kinds of one workspace's variables through its statements."""

    def __init__(self, file: n.File, names: frozenset[str]) -> None:
        self._file, self._variables = file, names

    def statement(self, node: n.Node, kinds: Kinds) -> Iterator[Edit]:
        match node:
            case n.FunctionDef() | n.ExprStmt(command=True):
                return
            case n.Assign(targets, value):
                text = self._value(value, kinds)
                yield from self._edit(value, text.code)
                for target in targets:
                    yield from self._assign(target, text.kind, kinds, is_first=target is targets[0])
            case n.For(target, values, body):
                code, kind = self._value(values, kinds)
                if kind in ("wide", "maybe"):
                    raise _RefusedError(values, "a loop over this text")
                yield from self._edit(values, f"__mp_strings__({code})" if kind in _SURE else code)
                yield from self._loop(body, kinds, {_path(target): _counter_kind(kind)})
            case n.While(test, body):
                yield from self._loop((test, *body), kinds, {})
            case n.If(clauses, otherwise) | n.Switch(_, clauses, otherwise):
                if isinstance(node, n.Switch):
                    yield from self.statement(node.subject, kinds)
                yield from self._branches([*((c.test, *c.body) for c in clauses), otherwise], kinds)
            case n.Try(body, _, handler):
                yield from self._block(body, kinds)
                yield from self._branches([handler, ()], kinds)
            case n.Expr():
                yield from self._edit(node, self._value(node, kinds).code)
            case _:
                yield from self._block(n.children(node), kinds)

    def _block(self, nodes: Iterable[n.Node], kinds: Kinds) -> list[Edit]:
        return [edit for node in nodes for edit in self.statement(node, kinds)]

    def _branches(self, branches: list[tuple[n.Node, ...]], kinds: Kinds) -> Iterator[Edit]:
        before = dict(kinds)
        kinds.clear()
        for branch in branches:
            yield from self._block(branch, after := dict(before))
            _merge(kinds, after)

    def _loop(self, body: tuple[n.Node, ...], kinds: Kinds, counter: Kinds) -> list[Edit]:
        while True:
            before = {name: kind for name, kind in kinds.items() if kind != "other"}
            edits = self._block(body, after := kinds | counter)
            _merge(kinds, after)
            if before == {name: kind for name, kind in kinds.items() if kind != "other"}:
                return edits

    def _assign(
        self, target: n.Expr, kind: Kind, kinds: Kinds, *, is_first: bool
    ) -> Iterator[Edit]:
        kind = kind if is_first else "other"
        if path := _path(target):
            for field in [name for name in kinds if name.startswith(f"{path}.")]:
                del kinds[field]
            kinds[path] = kind
            kinds.setdefault(path.partition(".")[0], "other")
        elif isinstance(target, n.Apply | n.Brace):
            held = kinds.get(_path(target.target))
            is_new = held is None and isinstance(target, n.Apply) and kind in _SURE
            if held not in (None, "other") or (is_new and isinstance(target.target, n.Name)):
                raise _RefusedError(target, "an assignment to a part of this text")
            yield from self._block(target.args, kinds)

    def _edit(self, node: n.Expr, code: str) -> Iterator[Edit]:
        if code != self._file.source_of(node):
            start, end, _ = node.span
            yield opening(self._file.text, start, code)._replace(end=end)

    def _value(self, node: n.Expr, kinds: Kinds) -> _Text:
        source = self._file.source_of(node)
        if not any(_makes_text(x) or kinds.get(_path(x), "other") != "other" for x in n.walk(node)):
            return _Text(source)
        try:
            return self._text(node, kinds)
        except RecursionError:
            raise _RefusedError(node, "text in so long an expression") from None

    def _text(self, node: n.Expr, kinds: Kinds) -> _Text:
        source = self._file.source_of(node)
        match node:
            case n.String(_, double_quoted):
                return _Text(source, "string" if double_quoted else "wide")
            case n.Name() | n.Field() if path := _path(node):
                kind = kinds.get(path, "other")
                return _strings(source) if kind == "element" else _Text(source, kind)
            case n.Lambda(params):
                kinds = {name: kind for name, kind in kinds.items() if name not in params}
            case n.Apply(n.Name(name)) if name not in self._variables:
                return self._call(node, name, kinds)
        parts = [self._value(child, kinds) for child in _operands(node)]
        found = {part.kind for part in parts}
        code = self._spliced(node, parts)
        match node:
            case n.Paren():
                return _Text(code, parts[0].kind)
            case n.Apply() | n.Brace() if parts[0].kind in _SURE:
                code = self._spliced(node, [_as_cell(parts[0]), *parts[1:]])
                return _strings(code) if isinstance(node, n.Apply) else _Text(code)
            case n.Apply() | n.Brace() if parts[0].kind != "other":
                raise _RefusedError(node, "an index into this text")
            case n.Matrix(rows) if found & {*_SURE}:
                taken = iter(parts)
                cells = ", ".join(f"{{{', '.join(next(taken).code for _ in r)}}}" for r in rows)
                return _Text(self._called(node, "__mp_string_array__", cells), "strings")
            case n.Matrix() if "maybe" not in found:
                return _Text(code, "wide" if "wide" in found else "other")
            case n.Binary("+") if found & {*_SURE}:
                both = f"{parts[0].code}, {parts[1].code}"
                return _Text(self._called(node, "__mp_string_plus__", both), "strings")
            case n.Binary("==" | "~=" as op) if found & {*_SURE}:
                same = self._called(node, "strcmp", f"{parts[0].code}, {parts[1].code}")
                return _Text(same if op == "==" else f"~{same}")
            case n.Unary("'" | ".'") if found & {*_SURE}:
                return _strings(self._spliced(node, [_as_cell(parts[0])]))
            case n.Binary() | n.Unary() | n.Range() | n.Matrix() if found != {"other"}:
                raise _RefusedError(node, "this operation on text")
        return _Text(code)

    def _call(self, node: n.Apply, name: str, kinds: Kinds) -> _Text:
        read = self._message if name in _DISPLAYS | _FORMATTERS else self._value
        args = [read(arg, kinds) for arg in node.args]
        first = args[0].kind if args else "other"
        found = {arg.kind for arg in args}

        def call(*leading: _Text) -> str:
            return self._spliced(node, [_Text(name), *leading, *args[len(leading) :]])

        if name == CHECK:
            return _Text(call(), _declared_kind(node, first))
        if name == "string":
            return _Text(call(), "strings")
        if name in _EDITORS and (first in _SURE or name == "strcat") and found & {*_SURE}:
            return _Text(call(), "strings" if "strings" in found else "string")
        if name in _EDITORS:
            return _Text(call(), "maybe" if first == "maybe" else _width(found))
        if name in ("ischar", "isstring") and first in _SURE:
            return _Text(self._called(node, "logical", str(int(name == "isstring"))))
        if name in ("numel", "length", "isempty") and first == "string" and _path(node.args[0]):
            # In plain MATLAB, which the translator knows.
            return _Text(self._padded(node, "false" if name == "isempty" else "1"))
        if name in (*_MEASURES, "isempty") and first in _SURE:
            return _Text(call(_as_cell(args[0])))
        if name in (*_MEASURES, "double") and first == "wide":
            return _Text(call(_Text(f"__mp_characters__({args[0].code})")))
        if name in _ARRANGERS and first in _SURE and name not in ("sort", "unique"):
            return _strings(call(_as_cell(args[0])))
        if name in ("sort", "unique") and first in _SURE:
            # They have further outputs, which no call around them would pass on.
            return _Text(call(_as_cell(args[0])), "strings")
        if name in _SPLITTERS and first in _SURE:
            return _strings(call())
        if name == "strjoin" and first in _SURE:
            return _Text(call(_as_cell(args[0])), "string")
        if name == "double" and first in _SURE:
            return _Text(self._called(node, "str2double", args[0].code))
        if _tells_apart(name, first) or (name == "struct" and "strings" in found):
            raise _RefusedError(node, f"{name}() of this text")
        return _Text(call())

    def _message(self, node: n.Expr, kinds: Kinds) -> _Text:
        """Text that is only shown is joined as characters, so that its numbers are compared."""
        if isinstance(node, n.Matrix) and len(node.rows) == 1:
            parts = [self._value(piece, kinds) for piece in node.rows[0]]
            return _Text(self._spliced(node, parts), _width({part.kind for part in parts}))
        text = self._value(node, kinds)
        if not (isinstance(node, n.Binary) and text.kind in _SURE):
            return text
        pieces = [self._value(term, kinds) for term in self._terms(node, kinds)]
        codes = (p.code if p.kind in _SURE else f"num2str({p.code})" for p in pieces)
        return _Text(f"[{self._padded(node, ', '.join(codes))}]", "string")

    def _terms(self, node: n.Expr, kinds: Kinds) -> list[n.Expr]:
        if isinstance(node, n.Binary) and self._value(node, kinds).kind in _SURE:
            return [*self._terms(node.left, kinds), node.right]
        return [node]

    def _spliced(self, node: n.Expr, parts: list[_Text]) -> str:
        start = node.span.start
        edits = (
            Edit(child.span.start - start, child.span.end - start, part.code)
            for child, part in zip(_operands(node), parts, strict=True)
        )
        return apply_edits(self._file.source_of(node), edits)

    def _called(self, node: n.Expr, function: str, args: str) -> str:
        return f"{function}({self._padded(node, args)})"

    def _padded(self, node: n.Expr, code: str) -> str:
        return code + " ...\n" * (self._file.source_of(node).count("\n") - code.count("\n"))


def _operands(node: n.Expr) -> list[n.Expr]:
    return [child for child in n.children(node) if isinstance(child, n.Expr)]


def _as_cell(text: _Text) -> _Text:
    return _Text(f"__mp_strings__({text.code})")


def _strings(code: str) -> _Text:
    return _Text(f"__mp_string__({code})", "strings")


def _width(found: set[Kind]) -> Kind:
    return "wide" if "wide" in found else "other"


def _counter_kind(values: Kind) -> Kind:
    return "element" if values in _SURE else "other"


def _declared_kind(check: n.Apply, given: Kind) -> Kind:
    match check.args:
        case (_, _, n.Matrix(((n.Number(1), n.Number(1)),)), n.String("string")):
            return "string"
        case (_, _, _, n.String("string")):
            return "strings"
        case (_, _, _, n.String("")):
            return given
    return "other"


def _tells_apart(function: str, first: Kind) -> bool:
    """Whether Octave's function would treat its first argument otherwise than MATLAB's."""
    if first == "wide":
        return function in _SEARCHERS | _ARRANGERS - {"repmat"}
    sensitive = _MEASURES | _ARRANGERS | _INSPECTORS | {"double", "ischar", "isstring"}
    return first != "other" and function in sensitive
