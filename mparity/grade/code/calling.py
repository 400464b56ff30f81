"""Calling a function that takes some of its inputs from its object or from global variables."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from mparity.grade.code.documents import Document
from mparity.grade.code.matching import Candidate
from mparity.model.naming import match_roles

_SIZE = re.compile(
    r"(?:float\()?(?:(?:len|np\.size|np\.shape)\((?P<called>\w+)[\w.]*(?:, [01])?\)"
    r"|(?P<dotted>\w+)\.(?:size|shape))(?:\[[01]\])?\)?"
)
_ROW_COUNT = re.compile(r"(float\()?len\(.*|.*\[0\]\)?")
_SAMPLE_COUNT = "m"


@dataclass(frozen=True)
class Size:
    """A global such as `m = len(y)`. `measure` gives it from the original's argument `of`."""

    name: str
    document: Document
    statement: ast.stmt
    of: str
    measure: str


@dataclass(frozen=True)
class Adapter:
    """`source` follows the student's code, and redefines the function with the original's
    parameters. `supplied` are the names that it sets outside the function, and `fixed` are those
    of them that, as the student wrote it, would not follow the arguments."""

    source: str = ""
    supplied: tuple[str, ...] = ()
    fixed: tuple[Size, ...] = ()


def adapters(
    candidate: Candidate, params: Sequence[str], globals_read: Mapping[Document, set[str]]
) -> list[Adapter]:
    """The function as it is written, and then with its global sizes measured on the arguments."""
    ours = {name: f"{name}_" for name in params}
    passed, left = _passed(candidate, ours)
    if candidate.method:
        return [_method_adapter(candidate, ours, passed, left)]
    names = sorted({name for read in globals_read.values() for name in read})
    outside = {theirs: ours[name] for name, theirs in match_roles(left, names).items()}
    sizes = [size for d, read in globals_read.items() if ours for size in _sizes(d, ours, read)]
    # Where the data are globals too, their size is set along with them.
    outside = {s.name: s.measure for s in sizes if s.of in outside.values()} | outside
    siblings = [d.path.stem for d, read in globals_read.items() if read and d != candidate.document]

    def setting(values: Mapping[str, str], fixed: Sequence[Size] = ()) -> Adapter:
        body = [*_setting(values, siblings), f"return _mp_own({_keywords(passed)})"]
        source = f"\n_mp_own = {candidate.name}{_definition(candidate, ours, body)}"
        return Adapter(source, tuple(values), tuple(fixed))

    written = Adapter() if not outside and len(passed) <= len(ours) else setting(outside)
    if not (fixed := {size.name: size for size in sizes if size.name not in outside}):
        return [written]
    measures = {name: size.measure for name, size in fixed.items()}
    return [written, setting(outside | measures, list(fixed.values()))]


def _passed(candidate: Candidate, ours: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """What each of the function's parameters gets, and the arguments that none of them takes."""
    spelled = match_roles(ours, candidate.params)
    free = [name for name in candidate.params if name not in spelled.values()]
    passed = {}
    if ours and _SAMPLE_COUNT in free and not candidate.takes(len(ours)):
        free.remove(_SAMPLE_COUNT)
        passed[_SAMPLE_COUNT] = f"len({next(iter(ours.values()))})"
    if len(candidate.params) < len(ours) or candidate.method:
        free = [name for name in free if name in candidate.required]
    spelled |= zip([name for name in ours if name not in spelled], free, strict=False)
    passed |= {theirs: ours[name] for name, theirs in spelled.items()}
    return passed, [name for name in ours if name not in spelled]


def _sizes(document: Document, ours: Mapping[str, str], read: Collection[str]) -> Iterator[Size]:
    for name, value, statement in _assigned(document):
        if name in read and (size := _SIZE.fullmatch(value)):
            subject, first = size["called"] or size["dotted"], next(iter(ours.values()))
            if same := match_roles([subject], ours).get(subject):
                measure = re.sub(rf"\b{subject}\b(\.index)?", ours[same], value)
                yield Size(name, document, statement, ours[same], measure)
            elif _ROW_COUNT.fullmatch(value):
                yield Size(name, document, statement, first, f"len({first})")


def _assigned(document: Document) -> Iterator[tuple[str, str, ast.stmt]]:
    for statement in dict.fromkeys(statement for _, statement in document.assignments):
        match statement:
            case ast.Assign([ast.Name(name)], value):
                yield name, ast.unparse(value), statement
            case ast.Assign([ast.Tuple(items)], value):
                for k, item in enumerate(items):
                    yield ast.unparse(item), f"{ast.unparse(value)}[{k}]", statement


def _setting(values: Mapping[str, str], siblings: Sequence[str]) -> Iterator[str]:
    """A sibling that only fed one of these values is no longer there to import."""
    update = f"update({_keywords(values)})"
    yield f"globals().{update}"
    for stem in siblings:
        yield "with __import__('contextlib').suppress(ImportError):"
        yield f"    vars(__import__({stem!r})).{update}"


def _method_adapter(
    candidate: Candidate, ours: Mapping[str, str], passed: Mapping[str, str], left: Sequence[str]
) -> Adapter:
    """The constructor may want data that is not here, or change what it gets: so it may fail,
    and the arguments that the method does not take are then put on the object as they are."""
    assert candidate.statement
    owner = candidate.statement.tree
    assert isinstance(owner, ast.ClassDef)
    constructors = (m for m in owner.body if getattr(m, "name", "") == "__init__")
    wanted = [n.arg for m in constructors for n in ast.walk(m) if isinstance(n, ast.arg)]
    given = {theirs: ours[name] for name, theirs in match_roles(ours, wanted).items()}
    attributes = {
        node.attr
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    }
    held = {theirs: ours[name] for name, theirs in match_roles(left, attributes).items()}
    is_static = candidate.method and len(candidate.params) == len(candidate.method.args.args)
    body = [
        f"_mp_self = object.__new__({owner.name})",
        f"with __import__('contextlib').suppress(Exception): _mp_self.__init__({_keywords(given)})",
        *(f"_mp_self.{name} = {value}" for name, value in held.items()),
        f"return {owner.name if is_static else '_mp_self'}.{candidate.name}({_keywords(passed)})",
    ]
    return Adapter(_definition(candidate, ours, body), tuple(f"self.{name}" for name in held))


def _definition(candidate: Candidate, ours: Mapping[str, str], body: Sequence[str]) -> str:
    return "\n    ".join([f"\ndef {candidate.name}({', '.join(ours.values())}):", *body]) + "\n"


def _keywords(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())
