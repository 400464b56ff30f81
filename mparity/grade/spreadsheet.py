"""CSV that Excel reads rightly, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from mparity.report.printable import printable

# Where Excel splits at semicolons, a cell also begins after each of those, and after a new line.
_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_HARMLESS = re.compile(r"-?[0-9.]*")


def number_text(number: float | None) -> str:
    return "" if number is None else f"{number:.6f}".rstrip("0").rstrip(".")


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    """For a person to open: no cell can be taken for a formula."""
    return verbatim_csv(map(_inert, row) for row in rows)


def verbatim_csv(rows: Iterable[Iterable[str]]) -> str:
    """For a system to import, which would keep an added apostrophe as part of the cell."""
    # Without the byte order mark, Excel garbles every name that is not in Latin letters.
    text = io.StringIO()
    text.write("\ufeff")
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _inert(cell: str) -> str:
    return cell if _HARMLESS.fullmatch(cell) else _FORMULA.sub(r"\1'", printable(cell))
