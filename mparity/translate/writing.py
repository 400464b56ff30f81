"""Drafts on disk. No file is written over, and one that has not passed says so at its top."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from mparity.course.files import read_text
from mparity.course.originals import Original
from mparity.model.results import Verdict
from mparity.python.discovery import Port
from mparity.system.saving import create, save
from mparity.translate.drafting import Draft
from mparity.translate.scope import Remark

# Every warning is this long, so that a result's line numbers hold whichever one stays.
WARNING_LINES = 2
_WARNING = re.compile(r"\A\ufeff?# DRAFT: this port .*\n# Check it with .*\n")
_REFUSAL = re.compile(r"""raise NotImplementedError\(\s*["']line (\d+): (.*)["']""")


def _warning(state: str) -> str:
    return (
        f"# DRAFT: this port {state}.\n"
        "# Check it with `mparity verify`, and remove these two lines once it passes.\n"
    )


def write_drafts(drafts: Sequence[Draft], helper_files: Mapping[Path, str]) -> set[Draft]:
    """Returns those whose file was free."""
    for path, text in helper_files.items():
        create(path, text)
    return {draft for draft in drafts if create(draft.path, _unverified(draft))}


def withdraw(draft: Draft) -> bool:
    """Remove a draft that this run has written, unless the user has edited it since."""
    if is_untouched := draft.path.read_bytes() == _unverified(draft):
        draft.path.unlink()
    return is_untouched


def _unverified(draft: Draft) -> bytes:
    return (_warning("has not been verified yet") + draft.text).encode(errors="replace")


def unsettled_draft(original: Original, port: Port) -> Draft | None:
    """The draft that an earlier run left at a port's path, if it still has its warning."""
    text = read_text(port.path) if port.is_importable and port.path.is_file() else ""
    if not (warning := _WARNING.match(text)):
        return None
    text = text[warning.end() :]
    refusals = (Remark("untranslated", int(m[1]), m[2]) for m in _REFUSAL.finditer(text))
    return Draft(original, port.path, text, tuple(refusals))


def settle(draft: Draft, verdict: Verdict) -> str:
    """Give a written draft the warning that its verdict calls for, and change nothing else."""
    warning = "" if verdict.passes() else _warning(f"did not pass: its verdict is {verdict}")
    # The user may have edited it since it was written.
    text = draft.path.read_bytes().decode(errors="surrogateescape")
    text = _WARNING.sub(warning, text, count=1)
    save(draft.path, text.encode(errors="surrogateescape"), is_ours=True)
    return text


def write_notebook(draft: Draft, text: str, imported: Sequence[str]) -> bool:
    """`imported` is the text of each port that it uses."""
    from mparity.translate.notebook import as_notebook

    return create(draft.path.with_suffix(".ipynb"), as_notebook(text, imported))
