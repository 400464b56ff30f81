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
class Adapter:
    """`source` follows the student's code, and redefines the function with the original's
    parameters. `supplied` are the names that it sets outside the function."""

    source: str = ""
    supplied: tuple[str, ...] = ()


def adapters(
    candidate: Candidate, params: Sequence[str], globals_read: Collection[str]
) -> list[Adapter]:
    """Likeliest first: a global size may be that of an argument, or may be a true constant."""
    ours = {name: f"{name}_" for name in params}
    passed, left = _passed(candidate, ours)
    if candidate.method:
        return [_method_adapter(candidate, ours, passed, left)]
    outside = {theirs: ours[name] for name, theirs in match_roles(left, globals_read).items()}
    sizes = dict(_sizes(candidate.document, ours, globals_read)) if ours else {}
    is_complete = not outside and len(passed) <= len(ours)
    plain = Adapter() if is_complete else _function_adapter(candidate, ours, passed, outside)
    if not sizes:
        return [plain]
    return [_function_adapter(candidate, ours, passed, sizes | outside), plain]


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


def _sizes(
    document: Document, ours: Mapping[str, str], globals_read: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Globals such as `m = len(y)`, measured on the arguments instead of the student's data."""
    for name, value in _assigned(document):
        if name in globals_read and (size := _SIZE.fullmatch(value)):
            subject = size["called"] or size["dotted"]
            if same := match_roles([subject], ours).get(subject):
                yield name, re.sub(rf"\b{subject}\b(\.index)?", ours[same], value)
            elif _ROW_COUNT.fullmatch(value):
                yield name, f"len({next(iter(ours.values()))})"


def _assigned(document: Document) -> Iterator[tuple[str, str]]:
    for statement in dict.fromkeys(statement for _, statement in document.assignments):
        match statement:
            case ast.Assign([ast.Name(name)], value):
                yield name, ast.unparse(value)
            case ast.Assign([ast.Tuple(items)], value):
                for k, item in enumerate(items):
                    yield ast.unparse(item), f"{ast.unparse(value)}[{k}]"


def _function_adapter(
    candidate: Candidate,
    ours: Mapping[str, str],
    passed: Mapping[str, str],
    outside: Mapping[str, str],
) -> Adapter:
    body = [f"globals().update({_keywords(outside)})", f"return _mp_own({_keywords(passed)})"]
    source = f"\n_mp_own = {candidate.name}{_definition(candidate, ours, body)}"
    return Adapter(source, tuple(outside))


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
