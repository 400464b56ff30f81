"""The edited copies of originals that Octave runs. No edit moves a line."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mparity.course.originals import Needs, Original
from mparity.matlab import rewrite, usage
from mparity.matlab.parser import parse
from mparity.matlab.rewrite import Edit
from mparity.system.staging import Staging


def plain(*needs: Needs) -> Staging:
    return _staging(needs, {})


def watching(needs: Needs, watched: Sequence[Original]) -> Staging:
    """Each watched function reports its calls, under its one-based place in `watched`."""
    edits = {
        original: [rewrite.entry_edit(original.file, f"__mp_record__({k}, nargin, nargout);")]
        for k, original in enumerate(watched, 1)
    }
    return _staging([needs], edits)


def varied(
    needs: Sequence[Needs], inputs: Collection[str] = (), *, nudged: bool = False
) -> Staging:
    """The first script reads `inputs` from its case. With `nudged`, all rounding is disturbed."""
    originals = {original for need in needs for original in need.originals}
    edits = {original: list(_nudges(original)) for original in originals if nudged}
    entry = needs[0].originals[0]
    for name, literal, _ in usage.literal_inputs(entry.file) if inputs else ():
        if name in inputs:
            start, end, _ = literal.span
            continuations = " ...\n" * entry.file.source_of(literal).count("\n")
            read = f"__mp_input__('{name}'{continuations})"
            outside = [e for e in edits.get(entry, ()) if e.end < start or e.start > end]
            edits[entry] = [*outside, Edit(start, end, f"__mp_nudge__({read})" if nudged else read)]
    return _staging(needs, edits)


def replaced(needs: Sequence[Needs], texts: Mapping[Original, str]) -> Staging:
    """With other texts for some of the originals."""
    runnable = {
        original: rewrite.apply_edits(text, rewrite.command_edits(parse(text)))
        for original, text in texts.items()
    }
    return _staging(needs, {}, runnable)


@lru_cache(maxsize=256)
def _nudges(original: Original) -> list[Edit]:
    return rewrite.nudge_edits(original.file)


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
        if original.kind == "script" and usage.defines_functions(original.file):
            # Octave does not see functions at the end of a script, so each gets its own file.
            text, functions = rewrite.split_local_functions(parse(text))
            for name, source in functions.items():
                path = first.folder / f"{name}.m"
                local_sources[path], cut_from[path] = source, original.path
        sources[original.staged_path] = text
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
