"""`mparity port`: observe, draft, write, and verify on cases that the drafts have not seen."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mparity.course.course import Course
from mparity.course.files import Tree
from mparity.course.originals import Original
from mparity.course.ports import PortFolder
from mparity.model.errors import MparityError
from mparity.model.results import Report, Result, Verdict
from mparity.model.saving import save
from mparity.translate.drafting import Draft, Drafter
from mparity.translate.lower.scope import Remark
from mparity.translate.observe.run import observe
from mparity.verify.course_run import (
    Options,
    Progress,
    Verifier,
    in_parallel,
    open_verifier,
    planned_checks,
)
from mparity.verify.live import LiveOracle

ProgressBar = Callable[[str], AbstractContextManager[Progress]]

_UNSEEN_ROUNDS = 2
_NOTES = {
    "untranslated": "not translated",
    "unverified": "unverified, as no case reaches it",
    "appearance": "left out, as it only styles a figure",
    "tolerance": "declare a tolerance in mparity.toml",
}


@dataclass(frozen=True, eq=False)
class Ported:
    """`kept` are the originals that had a port already."""

    report: Report
    kept: tuple[str, ...]


def port_course(
    course: Course, options: Options, progress_bar: ProgressBar, *, notebooks: bool = False
) -> Ported:
    checks, skipped = planned_checks(course, options.selection)
    if not checks:
        raise MparityError("There is nothing to port: every original is skipped, or not selected.")
    wanted = [original for original, port in checks if port is None]
    kept = tuple(dict.fromkeys(course.label(original) for original, port in checks if port))
    if not wanted:
        return Ported(Report((), skipped=skipped), kept)
    with open_verifier(course, options) as verifier:
        oracle = verifier.oracle
        assert isinstance(oracle, LiveOracle)
        originals = _with_unported_helpers(course, wanted)
        with progress_bar("Observing") as progress:
            seen = in_parallel(lambda original: observe(original, oracle), originals, progress)
        drafts, helper_files = Drafter(course, dict(zip(originals, seen, strict=True))).drafts()
        for path, text in helper_files.items():
            _create(path, text)
        written = [
            d for d in drafts if _create(d.path, _warning("has not been verified yet") + d.text)
        ]
        ported = replace(course, port_folder=PortFolder(Tree(course.port_folder.tree.root)))
        unseen = [
            Verifier(ported, oracle.with_other_variants(k + 1), verifier.runner)
            for k in range(_UNSEEN_ROUNDS)
        ]
        with progress_bar("Verifying") as progress:
            results = in_parallel(
                lambda d: _finish(d, unseen, d in written, notebooks), drafts, progress
            )
        return Ported(
            Report(
                tuple(results),
                seed=oracle.seed,
                versions=oracle.versions() | {"NumPy": np.__version__},
                skipped=skipped,
            ),
            kept,
        )


def _with_unported_helpers(course: Course, wanted: Sequence[Original]) -> list[Original]:
    reached = (
        helper for original in wanted for helper in course.library.needs(original).originals[1:]
    )
    inside = (o for o in reached if o.kind == "function" and o in course.everything)
    return list(
        dict.fromkeys([*wanted, *(helper for helper in inside if not course.ports(helper))])
    )


def _create(path: Path, text: str) -> bool:
    """False if the file is there already."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def _warning(state: str) -> str:
    """Always two lines, so that the line numbers of a result hold whatever it says."""
    return f"# DRAFT: this port {state}.\n# Check it with `mparity verify`, and remove these two lines once it passes.\n"


def _finish(
    draft: Draft, verifiers: Sequence[Verifier], is_written: bool, notebooks: bool
) -> Result:
    course, original = verifiers[0].course, draft.original
    port = course.port_folder.port_in(draft.path, original.name, original.kind == "script")
    if not is_written:
        message = f"{course.shown(draft.path)} exists and is not its port, so nothing was written"
        return replace(verifiers[0].check(original, None), message=message)
    result = verifiers[0].check(original, port)
    for verifier in verifiers[1:]:
        if result.passed:
            again = verifier.check(original, port)
            is_worse = again.verdict is not Verdict.IDENTICAL
            result = (
                replace(again if is_worse else result, cases=result.cases + again.cases)
                if again.passed
                else again
            )
    notes = [_note(course.shown(original.path), remark) for remark in draft.remarks]
    text = (
        draft.text
        if result.passed
        else _warning(f"did not pass: its verdict is {result.verdict}") + draft.text
    )
    save(draft.path, text, is_ours=True)
    if notebooks and original.kind == "script":
        from mparity.translate.notebook import as_notebook

        if not _create(path := draft.path.with_suffix(".ipynb"), as_notebook(text)):
            notes.append(f"{course.shown(path)} exists, and was left as it is")
    line = result.port_line - 2 if result.passed and result.port_line else result.port_line
    return replace(result, port_line=line, notes=(*result.notes, *notes))


def _note(path: str, remark: Remark) -> str:
    return f"{path}:{remark.line}: {_NOTES[remark.topic]}: {remark.text}"
