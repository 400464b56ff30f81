"""A script that another file runs shares that file's variables, so it is translated in place."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import nodes as n
from mparity.matlab.parser import parse
from mparity.matlab.rewrite import Edit, apply_edits
from mparity.model import limits
from mparity.translate.inlines import inline_edits
from mparity.translate.symbols import syms_edits


@lru_cache(maxsize=256)
def spliced(needs: Needs) -> n.File:
    """The first original's tree. What another script brings in has the line of its call."""
    entry, *reached = needs.originals
    # Of two with one name, the nearer is found first, and wins.
    scripts = {o.name: o for o in reversed(reached) if o.name != entry.name}
    edits = list(_edits(entry, scripts))
    if not edits:
        return entry.file
    own_lines = list(range(1, entry.file.text.count("\n") + 2))
    for edit in reversed(edits):
        line = entry.file.text.count("\n", 0, edit.start) + 1
        own_lines[line:line] = [line] * edit.text.count("\n")
    file = parse(apply_edits(entry.file.text, edits))
    body = n.with_spans(file.body, lambda span: span._replace(line=own_lines[span.line - 1]))
    return replace(file, body=body)


def _edits(caller: Original, scripts: Mapping[str, Original]) -> Iterator[Edit]:
    if "inline" in caller.free_names and "inline" not in scripts:
        yield from inline_edits(caller.file)
    if "syms" in caller.free_names and "syms" not in scripts:
        yield from syms_edits(caller.file)
    room = limits.SOURCE_BYTES
    for statement in n.walk(*caller.file.body):
        script = scripts.get(_script_name(statement, caller))
        if not script or not _can_be_spliced(script):
            continue
        others = {name: other for name, other in scripts.items() if other is not script}
        text = apply_edits(script.file.text, _edits(script, others)).strip("\n")
        if (room := room - len(text)) < 0:
            return
        start, end, _ = statement.span
        name = script.path.name
        mark = "%%" if any(statement is outermost for outermost in caller.file.body) else "%"
        yield Edit(start, end, f"\n{mark} From {name}\n{text}\n% End of {name}\n")


def _script_name(statement: n.Node, caller: Original) -> str:
    match statement:
        case n.ExprStmt(n.Name(name) | n.Apply(n.Name(name), ())) if name in caller.free_names:
            return name
        case n.ExprStmt(n.Apply(n.Name("run"), (n.String(name),))):
            return name.removesuffix(".m")
    return ""


def _can_be_spliced(script: Original) -> bool:
    """Its `return` would leave the caller too."""
    return script.kind == "script" and not any(
        isinstance(node, n.FunctionDef | n.Unparsed) or node == n.Jump("return")
        for node in n.walk(*script.file.body)
    )
