"""The handout's README.md."""

import re
from collections.abc import Sequence

from mparity.grade.handout.starters import Part
from mparity.grade.spreadsheet import number_text
from mparity.report.printable import printable

_INSTRUCTIONS = """\
## What to do

1. Fill in each part in the file that the table names. Keep the names and the arguments.{notebooks}
2. Run `python check.py` in this folder. In a notebook, save it and then run `%run check.py`.
   The check needs Python 3.11 or newer and NumPy, and `check.lib` beside it.
3. Hand in your files, or the whole folder.

The check tries a few public cases and explains what fails. Grading uses other cases and more of
them, so write code that is right for any input: a letter in a shape, such as `m`, stands for any
size. Vectors are 1-D arrays. A script may use your functions: `from assignment import name`.
"""
_NOTEBOOKS = "\n   Each file is there as a notebook too. Work in only one of the two."


def readme(title: str, parts: Sequence[Part], *, has_notebooks: bool) -> str:
    total = number_text(sum(part.exercise.points for part in parts))
    rows = ["| Part | File | Points |", "|---|---|---|"]
    rows += [
        f"| {_text(p.exercise.label)} | {_text(str(p.file))} | {number_text(p.exercise.points)} |"
        for p in parts
    ]
    blocks = [f"# {_text(title)}", "\n".join([*rows, f"| Total | | {total} |"])]
    blocks.append(_INSTRUCTIONS.format(notebooks=_NOTEBOOKS * has_notebooks).rstrip())
    for part in parts:
        call = f"{part.signature}\n\n" if part.interface.kind == "function" else ""
        blocks += [f"## {_text(part.exercise.label)}", _verbatim(call + part.description)]
        blocks += [f"The check: {_text(part.limit)}"] * bool(part.limit)
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    """Markdown that shows as this text. An underscore inside a word marks nothing."""
    special = r"[\\`*<>\[\]&$#|~!]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(special, r"\\\g<0>", printable(" ".join(text.split())))


def _verbatim(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
