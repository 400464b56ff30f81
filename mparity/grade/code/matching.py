"""Which of a student's functions or files is their port of an original."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mparity.grade.code.documents import Document, Statement, as_definition
from mparity.grade.code.names import Fit, file_completes, has_other_purpose, likeness, name_fit
from mparity.model.cases import Interface
from mparity.model.naming import fold, match_roles

_REASONS = {
    Fit.SAME_NAME: "its name is the original's",
    Fit.NEAR_SPELLING: "its name is a near spelling",
    Fit.SAME_WORDS: "its name has the same key words",
    Fit.NAMED_FILE: "it is the function in the file of that name",
    Fit.WORDS_WITH_FILE: "its name and its file's name together have the key words",
    Fit.SOME_WORDS: "its name shares key words, and it takes as many arguments",
    Fit.CONTENTS: "it assigns the script's results",
    Fit.ONLY_SCRIPT: "it is the only script",
}


@dataclass(frozen=True, eq=False)
class Candidate:
    """A function, or a method of `statement`; with no statement, the whole file as a script."""

    document: Document
    statement: Statement | None = None
    method: ast.FunctionDef | None = None

    @property
    def definition(self) -> ast.FunctionDef | None:
        return self.method or as_definition(self.statement.tree if self.statement else None)

    @property
    def name(self) -> str:
        own = self.method.name if self.method else self.statement and self.statement.name
        return own or self.document.path.stem

    @property
    def line(self) -> int:
        if self.definition:
            return self.definition.lineno
        return self.statement.first if self.statement else 1

    @cached_property
    def params(self) -> list[str]:
        names = [arg.arg for arg in self.definition.args.args] if self.definition else []
        return names[1:] if self.method and names[:1] in (["self"], ["cls"]) else names

    @property
    def required(self) -> list[str]:
        optional = len(self.definition.args.defaults) if self.definition else 0
        return self.params[: len(self.params) - optional]

    def takes(self, count: int) -> bool:
        if not self.definition:
            return False
        keywords = len(self.definition.args.kwonlyargs)
        return len(self.required) <= count <= len(self.params) + keywords

    @property
    def is_damaged(self) -> bool:
        return bool(self.statement and not self.statement.tree)

    @property
    def unused_params(self) -> list[str]:
        nodes = ast.walk(self.definition) if self.definition else ()
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        return [name for name in self.required if name not in used]

    @property
    def returns_a_value(self) -> bool:
        nodes = ast.walk(self.definition) if self.definition else ()
        return any(isinstance(node, ast.Return) and node.value for node in nodes)

    def __str__(self) -> str:
        place = f"{self.document.path}, {self.document.label(self.line)}"
        return f"{self.name} ({place})" if self.statement else str(self.document.path)


@dataclass(frozen=True, eq=False)
class Match:
    candidate: Candidate
    explanation: str
    # Whether only a part of the name speaks for it, or only the lack of other scripts.
    is_guess: bool = False


def candidates_in(documents: Sequence[Document], kind: str) -> Iterator[Candidate]:
    for document in documents:
        for statement in (*document.statements, *document.guarded) if kind == "function" else ():
            if isinstance(statement.tree, ast.ClassDef):
                methods = (m for m in statement.tree.body if isinstance(m, ast.FunctionDef))
                yield from (Candidate(document, statement, method) for method in methods)
            elif statement.name:
                yield Candidate(document, statement)
        if kind == "script":
            yield Candidate(document)


def _fit(candidate: Candidate, interface: Interface, arity: int, rivals: Sequence[str]) -> Fit:
    fit = name_fit(candidate.name, interface.name)
    document = candidate.document
    may_take = candidate.takes(arity) or candidate.is_damaged
    if may_take and file_completes(candidate.name, document.path.stem, interface.name):
        return Fit.WORDS_WITH_FILE
    if fit is not Fit.SAME_NAME and _suits_a_rival(candidate.name, fit, rivals):
        return Fit.NONE
    if interface.kind == "script":
        return min(fit, Fit.CONTENTS) if _assigns(document, interface.final) else fit
    if fit > Fit.SAME_WORDS and not candidate.takes(arity):
        return Fit.NONE
    is_alone = sum(isinstance(s.tree, ast.FunctionDef) for s in document.statements) == 1
    is_in_named_file = name_fit(document.path.stem, interface.name) <= Fit.NEAR_SPELLING
    return min(fit, Fit.NAMED_FILE) if is_alone and is_in_named_file else fit


def _suits_a_rival(name: str, fit: Fit, rivals: Sequence[str]) -> bool:
    """A name that suits another original better, or closely and as well, is not this one's."""
    best = min((name_fit(name, rival) for rival in rivals), default=Fit.NONE)
    if fit < Fit.SOME_WORDS:
        return best <= fit
    return best < Fit.SOME_WORDS


def _assigned(document: Document) -> set[str]:
    trees = (s.tree for s in document.statements if s.tree and s.name in (None, "main"))
    names = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {fold(node.id) for node in names if isinstance(node.ctx, ast.Store)}


def _assigns(document: Document, names: Sequence[str]) -> bool:
    return bool(names) and set(map(fold, names)) <= _assigned(document)


def _fits(
    documents: Sequence[Document], interface: Interface, arity: int, rivals: Sequence[str]
) -> dict[Candidate, Fit]:
    fits = {c: _fit(c, interface, arity, rivals) for c in candidates_in(documents, interface.kind)}
    fitting: dict[Candidate, Fit] = {
        candidate: fit for candidate, fit in fits.items() if fit is not Fit.NONE
    }
    if fitting or interface.kind != "script":
        return fitting
    unclaimed = (c for c in fits if not _suits_a_rival(c.name, Fit.NONE, rivals))
    scripts = [candidate for candidate in unclaimed if _assigned(candidate.document)]
    scripts = [script for script in scripts if not script.document.is_earlier] or scripts
    return dict.fromkeys(scripts, Fit.ONLY_SCRIPT) if len(scripts) == 1 else {}


def best_match(
    documents: Sequence[Document],
    interface: Interface,
    folder: str,
    arity: int,
    rivals: Sequence[str],
) -> Match | None:
    """The choice never depends on which candidate would score higher."""
    if not (fits := _fits(documents, interface, arity, rivals)):
        return None

    def drawbacks(c: Candidate) -> dict[str, object]:
        path = c.document.path
        return {
            "its name is closer": fits[c],
            "the other is an earlier version": c.document.is_earlier,
            "it is in the original's folder": folder not in path.parts,
            "it has no syntax error": c.is_damaged,
            "it takes the original's arguments": not c.takes(arity),
            "it uses its arguments": bool(c.unused_params),
            "its file is named after the original": fold(path.stem) != fold(interface.name),
            "the other's file is named for another original": any(
                file_completes(c.name, path.stem, rival) for rival in rivals
            ),
            "it is spelled exactly as the original is": c.name != interface.name,
            "it is a plain function": bool(c.method),
            "it is nearer the top of the submission": len(path.parts),
            "its name is more alike": -likeness(c.name, interface.name),
            "its file comes first by name": str(path),
            "it is defined last, and so replaces the other": -c.line,
        }

    chosen, *others = sorted(fits, key=lambda c: tuple(drawbacks(c).values()))
    explanation = f"Graded {chosen}: {_REASONS[fits[chosen]]}."
    if others:
        ours, theirs = drawbacks(chosen), drawbacks(others[0])
        why = next((reason for reason in ours if ours[reason] != theirs[reason]), "it comes first")
        explanation += f" Chosen over {others[0]} because {why}."
    weakest = Fit.ONLY_SCRIPT if interface.kind == "script" else Fit.SOME_WORDS
    return Match(chosen, explanation, fits[chosen] is weakest)


def otherwise_named(
    documents: Sequence[Document], interface: Interface, arity: int, rivals: Sequence[str]
) -> tuple[list[Candidate], list[Candidate]]:
    """The functions that could be the port, likeliest first: those with a name of the student's
    own, and those that are named for a kindred original, as `cost` is beside `costMulti`."""
    params = interface.param_names(arity)
    possible = sorted(
        (
            c
            for c in candidates_in(documents, "function")
            if c.takes(arity)
            and c.returns_a_value
            and not has_other_purpose(c.name, interface.name)
        ),
        key=lambda c: (name_fit(c.name, interface.name), -len(match_roles(params, c.params))),
    )
    own = [c for c in possible if not _suits_a_rival(c.name, Fit.NONE, rivals)]
    akin = [c for c in possible if name_fit(c.name, interface.name) is not Fit.NONE]
    return own, [c for c in akin if c not in own]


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
