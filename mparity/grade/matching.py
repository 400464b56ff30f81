"""Lenient matching: which of a student's functions or files is named like an original."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mparity.grade.name_fit import (
    Fit,
    file_completes,
    has_other_purpose,
    likeness,
    mentions,
    name_fit,
)
from mparity.grade.stubs import is_empty
from mparity.grade.work import EARLIER
from mparity.model.cases import Interface
from mparity.model.naming import fold, match_roles
from mparity.python.dependencies import variables
from mparity.python.discovery import Port, functions_in, imported_names
from mparity.python.source import Source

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
class Match:
    candidate: Port
    explanation: str
    # Whether only a part of the name speaks for it, or only the lack of other scripts.
    is_guess: bool = False


def candidates_in(sources: Sequence[Source], kind: str) -> Iterator[Port]:
    """Each file for a script, and otherwise each function that is no alias."""
    if kind == "script":
        return map(Port, sources)
    return (port for s in sources for port in functions_in(s, guarded=True) if not port.is_alias)


def aliases_of(sources: Sequence[Source], name: str) -> list[Port]:
    """What is imported or assigned under this name or a near spelling, the closest first."""
    found = (port for s in sources for port in (*imported_names(s), *functions_in(s)))
    fits = {port: name_fit(port.name, name) for port in found if port.is_alias}
    return sorted((p for p in fits if fits[p] <= Fit.NEAR_SPELLING), key=fits.__getitem__)


def partners_of(
    port: Port, sources: Sequence[Source], output: str, arity: int, spare: int
) -> list[Port]:
    """The functions that may give an output which `port` lacks, likeliest first."""
    found = (c for c in candidates_in(sources, "function") if c.takes(arity, spare))
    return sorted(
        (c for c in found if c != port and _returns_a_value(c)),
        key=lambda c: (
            not mentions(c.name, output),
            c.params != port.params,
            c.path != port.path,
            -likeness(c.name, port.name),
            -(c.line or 1),
        ),
    )


def _fit(candidate: Port, interface: Interface, arity: int, rivals: Sequence[str]) -> Fit:
    fit = name_fit(candidate.name, interface.name)
    source = candidate.source
    may_take = candidate.takes(arity) or candidate.is_damaged
    if may_take and file_completes(candidate.name, source.path.stem, interface.name):
        return Fit.WORDS_WITH_FILE
    if fit is not Fit.SAME_NAME and _suits_a_rival(candidate.name, fit, rivals):
        return Fit.NONE
    if interface.kind == "script":
        return min(fit, Fit.CONTENTS) if _assigns(source, interface.final) else fit
    if fit > Fit.SAME_WORDS and not candidate.takes(arity):
        return Fit.NONE
    is_alone = sum(isinstance(s.tree, ast.FunctionDef) for s in source.statements) == 1
    is_in_named_file = name_fit(source.path.stem, interface.name) <= Fit.NEAR_SPELLING
    return min(fit, Fit.NAMED_FILE) if is_alone and is_in_named_file else fit


def _suits_a_rival(name: str, fit: Fit, rivals: Sequence[str]) -> bool:
    """A name that suits another original better, or closely and as well, is not this one's."""
    best = min((name_fit(name, rival) for rival in rivals), default=Fit.NONE)
    if fit < Fit.SOME_WORDS:
        return best <= fit
    return best < Fit.SOME_WORDS


def _assigned(source: Source) -> set[str]:
    trees = (s.tree for s in source.statements if s.tree and s.name in (None, "main"))
    return {fold(name) for tree in trees for name in variables(tree, ast.Store)}


def _is_earlier(port: Port) -> bool:
    return port.path.parts[0] == EARLIER


def _returns_a_value(port: Port) -> bool:
    nodes = ast.walk(port.definition) if port.definition else ()
    return any(isinstance(node, ast.Return) and node.value for node in nodes)


def _assigns(source: Source, names: Sequence[str]) -> bool:
    return bool(names) and set(map(fold, names)) <= _assigned(source)


def _fits(
    sources: Sequence[Source], interface: Interface, arity: int, rivals: Sequence[str]
) -> dict[Port, Fit]:
    fits = {c: _fit(c, interface, arity, rivals) for c in candidates_in(sources, interface.kind)}
    fitting: dict[Port, Fit] = {
        candidate: fit for candidate, fit in fits.items() if fit is not Fit.NONE
    }
    if fitting or interface.kind != "script":
        return fitting
    unclaimed = (c for c in fits if not _suits_a_rival(c.name, Fit.NONE, rivals))
    scripts = [candidate for candidate in unclaimed if _assigned(candidate.source)]
    scripts = [script for script in scripts if not _is_earlier(script)] or scripts
    return dict.fromkeys(scripts, Fit.ONLY_SCRIPT) if len(scripts) == 1 else {}


def best_match(
    sources: Sequence[Source],
    interface: Interface,
    folder: str,
    arity: int,
    rivals: Sequence[str],
) -> Match | None:
    """The best fitting candidate, or None. No code is run, so no score sways the choice."""
    if not (fits := _fits(sources, interface, arity, rivals)):
        return None
    weakest = Fit.ONLY_SCRIPT if interface.kind == "script" else Fit.SOME_WORDS
    # A stub that was left in place gives way to any work that is more than a guess.
    fits = {c: fit for c, fit in fits.items() if fit is not weakest and not is_empty(c)} or fits

    def drawbacks(c: Port) -> dict[str, object]:
        path = c.path
        return {
            "its name is closer": fits[c],
            "the other is an earlier version": _is_earlier(c),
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
            "it is defined last, and so replaces the other": -(c.line or 1),
        }

    chosen, *others = sorted(fits, key=lambda c: tuple(drawbacks(c).values()))
    explanation = f"Graded {chosen}: {_REASONS[fits[chosen]]}."
    if others:
        ours, theirs = drawbacks(chosen), drawbacks(others[0])
        why = next((reason for reason in ours if ours[reason] != theirs[reason]), "it comes first")
        explanation += f" Chosen over {others[0]} because {why}."
    is_stub = bool(chosen.function) and is_empty(chosen)
    return Match(chosen, explanation, fits[chosen] is weakest or is_stub)


def otherwise_named(
    sources: Sequence[Source], interface: Interface, arity: int, rivals: Sequence[str], spare: int
) -> tuple[list[Port], list[Port]]:
    """The functions that could be the port, likeliest first: those with a name of the student's
    own, and those that are named for a kindred original, as `cost` is beside `costMulti`.
    They may lack `spare` of the arguments."""
    params = interface.param_names(arity)
    possible = sorted(
        (
            c
            for c in candidates_in(sources, "function")
            if c.takes(arity, spare)
            and _returns_a_value(c)
            and not has_other_purpose(c.name, interface.name)
        ),
        key=lambda c: (name_fit(c.name, interface.name), -len(match_roles(params, c.params))),
    )
    own = [c for c in possible if not _suits_a_rival(c.name, Fit.NONE, rivals)]
    akin = [c for c in possible if name_fit(c.name, interface.name) is not Fit.NONE]
    return own, [c for c in akin if c not in own]


def named_match(
    sources: Sequence[Source], kind: str, file: str, function: str | None
) -> Match | None:
    """The instructor's choice. A function may be named without its file."""
    for candidate in reversed(list(candidates_in(sources, kind))):
        path = candidate.path
        in_file = not file or f"/{path}".endswith(f"/{file}")
        if in_file and (kind == "script" or function in (candidate.name, candidate.function)):
            return Match(candidate, f"Graded {candidate}, as mparity.toml says.")
    return None
