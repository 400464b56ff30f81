"""Course functions that are named like a function that the harness calls.

The current folder wins over everything else, so a course's `source.m` or `rename.m` would be
called in place of Octave's. In the copy, such a function and the course's uses of it get a suffix.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from mparity.matlab import names, nodes
from mparity.matlab.parser import parse
from mparity.matlab.rewrite import Edit, apply_edits
from mparity.octave.standins import STANDINS
from mparity.system.staging import Staging

# __mp_pack__.m and __mp_unpack__.m know this too.
SUFFIX = "__mp"
# The harness uses these only inside strings, or through Octave's own library.
_CALLED_UNSEEN = ("source", "clear", "getenv", "rows", "columns", "merge", "lookup")


def find(staging: Staging) -> list[str]:
    here = (p.stem for p in staging.sources if p.parent == staging.folder and p.suffix == ".m")
    return [name for name in here if name in _CALLED_UNSEEN or _harness_calls(name)]


def renamed(staging: Staging, clashing: Collection[str]) -> Staging:
    if not clashing:
        return staging
    by_name = not names.CALL_BY_NAME.isdisjoint(staging.external)
    sources = {}
    for path, source in staging.sources.items():
        is_clashing = path.parent == staging.folder and path.stem in clashing
        file = parse(source)
        own = {path.stem} if is_clashing else set()
        used = own | (names.free_names(file).keys() & clashing)
        edits = [*_uses(file, used), *_quoted(file, clashing if by_name else ())]
        if is_clashing and file.function:
            edits += _header(file, file.function)
        copy = path.with_stem(path.stem + SUFFIX) if is_clashing else path
        sources[copy] = apply_edits(source, edits)
    return replace(staging, sources=sources)


def _uses(file: nodes.File, functions: set[str]) -> Iterator[Edit]:
    defined = [node for node in nodes.walk(*file.body) if isinstance(node, nodes.FunctionDef)]
    scopes = [(f.body, (*f.params, *f.outputs)) for f in defined]
    for block, params in [(file.body, ()), *scopes]:
        called = functions - names.variables(block, params)
        for node in names.scope_nodes(block):
            match node:
                case nodes.Name(name) | nodes.Handle(name) if name in called:
                    yield Edit(node.span.end, node.span.end, SUFFIX)


def _quoted(file: nodes.File, functions: Collection[str]) -> Iterator[Edit]:
    """Names that are passed as text, as in `feval('source', x)`."""
    for call in nodes.walk(*file.body):
        for arg in call.args if isinstance(call, nodes.Apply) else ():
            if isinstance(arg, nodes.String) and arg.value in functions:
                yield Edit(arg.span.start, arg.span.end, f"'{arg.value}{SUFFIX}'")


def _header(file: nodes.File, function: nodes.FunctionDef) -> Iterator[Edit]:
    name = re.compile(rf"\b{re.escape(function.name)}\b(?![\w, \t]*[\]=])")
    if found := name.search(file.text, function.span.start):
        yield Edit(found.end(), found.end(), SUFFIX)


@cache
def _harness_calls(name: str) -> bool:
    """Parsing the whole harness would be slow, so only the code that holds the word is parsed."""
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    holding = (code for code in _harness() if name in code and word.search(code))
    return any(name in names.free_names(parse(code)) for code in holding)


@cache
def _harness() -> list[str]:
    files = (path.read_bytes().decode() for path in (Path(__file__).parent / "m").rglob("*.m"))
    return [*files, *set(STANDINS.values())]
