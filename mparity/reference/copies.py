"""The edited copies of originals that Octave runs. No edit moves a line."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from mparity.compare import tolerance
from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import meaning, nodes, rewrite, usage
from mparity.matlab.branches import reaching_edits
from mparity.matlab.counting import counting_edits
from mparity.matlab.parser import parse
from mparity.matlab.perturbing import perturbing_edits
from mparity.matlab.rewrite import Edit
from mparity.matlab.sites import Showing
from mparity.model.cases import Case
from mparity.model.values import Function, Value, map_parts
from mparity.octave.standins import GRAPHICS
from mparity.system.staging import Staging

Mode = Literal["plain", "counted", "perturbed"]
Showings = Mapping[Original, Showing]


def plain(*needs: Needs) -> Staging:
    return _staging(needs, {})


def watching(
    needs: Needs, watched: Sequence[Original], showings: Showings, *, counted: bool
) -> Staging:
    """Each watched function reports its calls, under its one-based place in `watched`."""
    edits = {o: counting_edits(o.file, None) if counted else [] for o in needs.originals}
    for k, original in enumerate(watched, 1):
        entry = rewrite.entry_edit(original.file, f"__mp_record__({k}, nargin, nargout);")
        edits[original].insert(0, entry)
    return _staging([needs], _with_showing(edits, showings))


def varied(
    needs: Sequence[Needs], mode: Mode, showings: Showings, inputs: Collection[str] = ()
) -> Staging:
    """The first script reads `inputs` from its case."""
    editor = _editor(needs, mode)
    edits = {o: editor(o.file, ()) for need in needs for o in need.originals}
    entry = needs[0].originals[0]
    if mode == "counted":
        edits[entry][:0] = reaching_edits(entry.file)
    for name, literal, _ in usage.literal_inputs(entry.file) if inputs else ():
        if name in inputs:
            start, end, _ = literal.span
            continuations = " ...\n" * entry.file.source_of(literal).count("\n")
            outside = [e for e in edits[entry] if e.end < start or e.start > end]
            edits[entry] = [*outside, Edit(start, end, f"__mp_input__('{name}'{continuations})")]
    return _staging(needs, _with_showing(edits, showings))


def _with_showing(
    edits: Mapping[Original, list[Edit]], showings: Showings
) -> dict[Original, list[Edit]]:
    return {
        original: [*showing.first, *others, *showing.last]
        for original, others in edits.items()
        for showing in [showings.get(original, Showing())]
    }


def with_edited_handles(case: Case, needs: Sequence[Needs], mode: Mode) -> Case:
    """An anonymous function among the arguments is code of the course too."""
    editor = _editor(needs, mode)

    def edited(value: Value) -> Value:
        if not isinstance(value, Function):
            return value
        edits = editor(parse(value.source), tuple(value.captured))
        captured = {name: map_parts(member, edited) for name, member in value.captured.items()}
        return Function(rewrite.apply_edits(value.source, edits), captured)

    shows_handles = any("func2str" in need.external for need in needs)
    if mode == "plain" or shows_handles:
        return case
    return replace(case, args=tuple(map_parts(arg, edited) for arg in case.args))


def replaced(needs: Sequence[Needs], texts: Mapping[Original, str]) -> Staging:
    """With other texts for some of the originals."""
    runnable = {
        original: rewrite.apply_edits(text, rewrite.command_edits(parse(text)))
        for original, text in texts.items()
    }
    return _staging(needs, {}, runnable)


def typed(code: str, needs: Needs) -> str:
    """Calls that the user typed, in the dialect of the original that they call."""
    entry = needs.originals[0]
    if entry.library.dialect(entry) == "octave":
        return code
    has_complex = meaning.makes_complex([parse(code)], needs.external)
    return meaning.as_in_matlab(code, code, needs.external, has_complex)


def _editor(
    needs: Sequence[Needs], mode: Mode
) -> Callable[[nodes.File, tuple[str, ...]], list[Edit]]:
    own = GRAPHICS | {original.name for need in needs for original in need.originals}
    return lambda file, captured: list(_edits(file.text, mode, own, captured))


@lru_cache(maxsize=256)
def _edits(text: str, mode: Mode, own: frozenset[str], captured: tuple[str, ...]) -> list[Edit]:
    if mode == "counted":
        return counting_edits(parse(text), tolerance.ELEMENTS_PER_UNIT)
    return perturbing_edits(parse(text), own, captured) if mode == "perturbed" else []


def _in_its_dialect(
    copy: str, original: Original, needs: Sequence[Needs], keeps_lines: bool
) -> str:
    if original.library.dialect(original) == "octave":
        return copy
    external = next(need.external for need in needs if original in need.originals)
    # A function may be handed complex numbers, which its own text does not show.
    has_complex = any(need.has_complex_inputs or _makes_complex(need) for need in needs)
    return meaning.as_in_matlab(copy, original.file.text, external, has_complex, keeps_lines)


@lru_cache(maxsize=256)
def _makes_complex(need: Needs) -> bool:
    return meaning.makes_complex([original.file for original in need.originals], need.external)


def _staging(
    needs: Sequence[Needs],
    edits: Mapping[Original, list[Edit]],
    texts: Mapping[Original, str] | None = None,
) -> Staging:
    first = needs[0].staging
    sources: dict[Path, str] = {}
    local_sources: dict[Path, str] = {}
    cut_from: dict[Path, Path] = {}
    # In reverse, so that where local functions share a name, those of the first script win.
    for original in reversed([original for need in needs for original in need.originals]):
        changes = [*edits.get(original, ()), *rewrite.command_edits(original.file)]
        text = (texts or {}).get(original) or rewrite.apply_edits(original.file.text, changes)
        text = _in_its_dialect(text, original, needs, original not in (texts or {}))
        if original.kind == "script" and usage.defines_functions(original.file):
            # Octave does not see functions at the end of a script, so each gets its own file.
            text, functions = rewrite.split_local_functions(parse(text))
            for name, source in functions.items():
                path = first.folder / f"{name}.m"
                local_sources[path], cut_from[path] = source, original.path
        sources[original.staged_path] = text
        if original.staged_path != original.path:
            cut_from[original.staged_path] = original.path
    local_sources.pop(needs[0].originals[0].staged_path, None)
    folders = (f for need in needs for f in (need.staging.folder, *need.staging.search_path))
    return replace(
        first,
        sources=sources | local_sources,
        data={wanted: found for need in needs for wanted, found in need.staging.data.items()},
        search_path=tuple(folder for folder in dict.fromkeys(folders) if folder != first.folder),
        external=dict(sorted(use for need in needs for use in need.staging.external.items())),
        cut_from=cut_from,
    )
