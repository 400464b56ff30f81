"""Which of a student's functions or files is their port of an original."""

import ast
import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from mparity.grade.code.documents import Document, Statement
from mparity.model.cases import Interface
from mparity.model.naming import fold, snake_case

_NEAR_SPELLING = 0.85
_FILLER_WORDS = {
    "compute",
    "calculate",
    "calc",
    "get",
    "my",
    "function",
    "func",
    "fun",
    "fn",
    "run",
    "do",
}
_PANDAS_ONLY = {"values", "iloc", "loc", "columns", "to_numpy", "apply", "iterrows", "DataFrame"}
_OTHER_PURPOSES = {"plot", "test", "print", "show", "draw", "check", "visualize", "display", "load"}


class Fit(IntEnum):
    SAME_NAME = 0
    NEAR_SPELLING = 1
    SAME_WORDS = 2
    NAMED_FILE = 3
    SOME_WORDS = 4
    CONTENTS = 5
    NONE = 6


_REASONS = {
    Fit.SAME_NAME: "its name is the original's",
    Fit.NEAR_SPELLING: "its name is a near spelling",
    Fit.SAME_WORDS: "its name has the same key words",
    Fit.NAMED_FILE: "it is the function in the file of that name",
    Fit.SOME_WORDS: "its name shares key words, and it takes as many arguments",
    Fit.CONTENTS: "it assigns the script's results",
}


@dataclass(frozen=True, eq=False)
class Candidate:
    """A function, or a method of `statement`; with no statement, the whole file as a script."""

    document: Document
    statement: Statement | None = None
    method: ast.FunctionDef | None = None

    @property
    def definition(self) -> ast.FunctionDef | None:
        tree = self.method or (self.statement and self.statement.tree)
        return tree if isinstance(tree, ast.FunctionDef) else None

    @property
    def name(self) -> str:
        own = self.method.name if self.method else self.statement and self.statement.name
        return own or self.document.path.stem

    @property
    def line(self) -> int:
        return (
            self.definition.lineno
            if self.definition
            else self.statement.first
            if self.statement
            else 1
        )

    @cached_property
    def params(self) -> list[str]:
        names = [arg.arg for arg in self.definition.args.args] if self.definition else []
        return names[1:] if self.method and names[:1] in (["self"], ["cls"]) else names

    def takes(self, count: int) -> bool:
        if not self.definition:
            return False
        required = len(self.params) - len(self.definition.args.defaults)
        return required <= count <= len(self.params) + len(self.definition.args.kwonlyargs)

    def __str__(self) -> str:
        place = f"{self.document.path}, {self.document.label(self.line)}"
        return f"{self.name} ({place})" if self.statement else str(self.document.path)


@dataclass(frozen=True, eq=False)
class Match:
    candidate: Candidate
    explanation: str


def candidates_in(documents: Sequence[Document], kind: str) -> Iterator[Candidate]:
    for document in documents:
        for statement in document.statements if kind == "function" else ():
            if isinstance(statement.tree, ast.ClassDef):
                methods = (m for m in statement.tree.body if isinstance(m, ast.FunctionDef))
                yield from (Candidate(document, statement, method) for method in methods)
            elif statement.name:
                yield Candidate(document, statement)
        if kind == "script":
            yield Candidate(document)


def _words(name: str) -> list[str]:
    american = snake_case(name).replace("ise", "ize").replace("isation", "ization")
    return re.findall(r"[^\W_]+", american)


def _abbreviates(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    letters = iter(long)
    shares_a_stem = len(short) > 5 and short[:-1] == long[: len(short) - 1]
    return (
        short == long
        or shares_a_stem
        or (len(short) > 1 and short[0] == long[0] and all(c in letters for c in short))
    )


def name_fit(name: str, wanted: str) -> Fit:
    if fold(name) == fold(wanted):
        return Fit.SAME_NAME
    theirs, ours = _words(name), _words(wanted)
    if _OTHER_PURPOSES & (set(theirs) - set(ours)):
        return Fit.NONE
    is_near = (
        difflib.SequenceMatcher(None, "".join(theirs), "".join(ours)).ratio() >= _NEAR_SPELLING
    )
    if (
        is_near
        and abs(len(fold(name)) - len(fold(wanted))) <= 2
        and re.findall(r"\d+", name) == re.findall(r"\d+", wanted)
    ):
        return Fit.NEAR_SPELLING
    theirs, ours = (
        [w for w in words if w not in _FILLER_WORDS] or words for words in (theirs, ours)
    )
    shared = sum(any(_abbreviates(word, other) for other in theirs) for word in ours)
    if shared >= len(ours) == len(theirs):
        return Fit.SAME_WORDS
    return Fit.SOME_WORDS if shared and shared >= min(len(ours), len(theirs)) else Fit.NONE


def _fit(candidate: Candidate, interface: Interface, arity: int, rivals: Sequence[str]) -> Fit:
    fit = name_fit(candidate.name, interface.name)
    # A name that suits another original as well is not taken for this one.
    if fit and any(
        name_fit(candidate.name, rival) <= fit
        for rival in rivals
        if fit < Fit.SOME_WORDS or name_fit(candidate.name, rival) < fit
    ):
        return Fit.NONE
    if interface.kind == "script":
        return (
            fit
            if fit < Fit.SOME_WORDS
            else Fit.CONTENTS
            if _assigns(candidate.document, interface.final)
            else fit
        )
    if fit > Fit.NEAR_SPELLING and not candidate.takes(arity):
        return Fit.NONE
    is_alone = sum(isinstance(s.tree, ast.FunctionDef) for s in candidate.document.statements) == 1
    is_in_named_file = name_fit(candidate.document.path.stem, interface.name) <= Fit.NEAR_SPELLING
    return min(fit, Fit.NAMED_FILE) if is_alone and is_in_named_file else fit


def _assigns(document: Document, names: Sequence[str]) -> bool:
    nodes = (
        node
        for s in document.statements
        if s.tree and not (s.name and s.name != "main")
        for node in ast.walk(s.tree)
    )
    assigned = {
        fold(n.id) for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    return bool(names) and set(map(fold, names)) <= assigned


def best_match(
    documents: Sequence[Document],
    interface: Interface,
    folder: str,
    arity: int,
    rivals: Sequence[str],
) -> Match | None:
    """The choice never depends on which candidate would score higher."""
    fits = {c: _fit(c, interface, arity, rivals) for c in candidates_in(documents, interface.kind)}
    fitting = [c for c, fit in fits.items() if fit is not Fit.NONE]
    if not fitting:
        return None

    def drawbacks(c: Candidate) -> dict[str, object]:
        path = c.document.path
        return {
            "its name is closer": fits[c],
            "it is in the original's folder": folder not in path.parts,
            "it has no syntax error": bool(c.statement and not c.statement.tree),
            "it takes the original's arguments": not c.takes(arity),
            "its file is named after the original": fold(path.stem) != fold(interface.name),
            "it is a plain function": bool(c.method),
            "it is nearer the top of the submission": len(path.parts),
            "its name is more alike": -difflib.SequenceMatcher(
                None, fold(c.name), fold(interface.name)
            ).ratio(),
            "its file comes first by name": str(path),
            "it is defined last, and so replaces the other": -c.line,
        }

    chosen, *others = sorted(fitting, key=lambda c: tuple(drawbacks(c).values()))
    explanation = f"Graded {chosen}: {_REASONS[fits[chosen]]}."
    if others:
        ours, theirs = drawbacks(chosen), drawbacks(others[0])
        why = next((reason for reason in ours if ours[reason] != theirs[reason]), "it comes first")
        explanation += f" Chosen over {others[0]} because {why}."
    return Match(chosen, explanation)


def named_match(
    documents: Sequence[Document], kind: str, file: str, function: str | None
) -> Match | None:
    """The instructor's choice. A function may be named without its file."""
    for candidate in reversed(list(candidates_in(documents, kind))):
        path = candidate.document.path
        in_file = not file or f"/{path}".endswith(f"/{file}")
        if in_file and (kind == "script" or candidate.name == function):
            return Match(candidate, f"Graded {candidate}, as mparity.toml says.")
    return None


def returned_names(candidate: Candidate) -> tuple[str, ...]:
    """The variables in the function's closing `return a, b`."""
    match candidate.definition:
        case ast.FunctionDef(body=[*_, ast.Return(ast.Tuple(items))]):
            return tuple(
                item.id if isinstance(item, ast.Name) else f"_{k}" for k, item in enumerate(items)
            )
    return ()


def works_on_pandas(candidate: Candidate) -> bool:
    """Only on evidence: a table's `std` divides by n-1, which would excuse an array's that does not."""
    nodes = list(ast.walk(candidate.definition)) if candidate.definition else []
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    bare_calls = (
        n.func for n in nodes if isinstance(n, ast.Call) and not n.args and not n.keywords
    )
    reduces_columns = any(getattr(func, "attr", "") in ("std", "mean") for func in bare_calls)
    imports_pandas = any("pandas" in line for line in candidate.document.lines)
    return bool(attributes & _PANDAS_ONLY) or (reduces_columns and imports_pandas)
