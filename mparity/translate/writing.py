"""Drafts on disk. No file is written over, and one that has not passed says so at its top."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from mparity.model.results import Verdict
from mparity.model.saving import create, save
from mparity.translate.drafting import Draft

# Every warning is this long, so that a result's line numbers hold whichever one stays.
WARNING_LINES = 2


def _warning(state: str) -> str:
    return (
        f"# DRAFT: this port {state}.\n"
        "# Check it with `mparity verify`, and remove these two lines once it passes.\n"
    )


def write_drafts(drafts: Sequence[Draft], helper_files: Mapping[Path, str]) -> set[Draft]:
    """Returns those whose file was free."""
    for path, text in helper_files.items():
        create(path, text)
    warning = _warning("has not been verified yet")
    return {draft for draft in drafts if create(draft.path, warning + draft.text)}


def settle(draft: Draft, verdict: Verdict) -> str:
    """Give a written draft its final text."""
    warning = "" if verdict.passes() else _warning(f"did not pass: its verdict is {verdict}")
    save(draft.path, warning + draft.text, is_ours=True)
    return warning + draft.text


def write_notebook(draft: Draft, text: str) -> bool:
    from mparity.translate.notebook import as_notebook

    return create(draft.path.with_suffix(".ipynb"), as_notebook(text))
