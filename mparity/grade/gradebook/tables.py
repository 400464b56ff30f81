"""The rows of an export, whether it was saved as text or as an Excel workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from mparity.model import limits
from mparity.model.errors import MparityError

_ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = 'Save it as .xlsx or as "CSV UTF-8".'
_FIXED_FORMAT = re.compile(r"(?P<whole>0+)(?:\.(?P<part>0+))?%?")


@dataclass(frozen=True)
class Row:
    """`cells` are for reading, and lack the spaces around them. `written` go back as they came."""

    line: int
    cells: list[str]
    written: list[str]

    def respell(self, column: int, text: str) -> None:
        if self.cells[column] != text:
            self.cells[column] = self.written[column] = text


@dataclass(frozen=True)
class Table:
    """Either the workbook's sheet `title`, or the text as split at `delimiter`."""

    rows: list[Row]
    title: str = ""
    delimiter: str = ""


def tables_in(path: Path, most_bytes: int = limits.ROSTER_BYTES) -> Iterator[Table]:
    """Each way to read the file, without empty rows and columns, and with rows of one width."""
    try:
        with path.open("rb") as stream:
            data = stream.read(most_bytes + 1)
    except OSError as error:
        raise MparityError(f"{error.strerror}.") from error
    _check_size(len(data), most_bytes)
    if data.startswith(_OLD_EXCEL_SIGNATURE):
        raise MparityError(f"it is an .xls workbook, or one with a password. {_SAVE_AGAIN}")
    is_workbook = data.startswith(_ZIP_SIGNATURE)
    return iter(_sheets(data, most_bytes)) if is_workbook else _splittings(data)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise MparityError(f"it is over {most // limits.MEGABYTE} MB.")


def _check_cells(count: int) -> None:
    if count > limits.TABLE_CELLS:
        raise MparityError(f"it has more than {limits.TABLE_CELLS:,} cells, counting empty ones.")


def _rows(lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    filled, count = [], 0
    for line, cells in lines:
        # A workbook may skip any number of rows, which are read as empty.
        _check_cells(count := count + max(len(cells), 1))
        if any(map(str.strip, cells)):
            filled.append((line, cells))
    used = sorted({k for _, cells in filled for k, cell in enumerate(cells) if cell.strip()})
    _check_cells(len(filled) * len(used))
    even = ((line, [cells[k] if k < len(cells) else "" for k in used]) for line, cells in filled)
    return [Row(line, [cell.strip() for cell in cells], cells) for line, cells in even]


def _splittings(data: bytes) -> Iterator[Table]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MparityError(f"it is not UTF-8 text. {_SAVE_AGAIN}") from error
    for delimiter in ",;\t|":
        is_spaced = _is_spaced(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_spaced)
        yield Table(_rows((reader.line_num, cells) for cells in reader), delimiter=delimiter)


def _is_spaced(rows: Iterable[list[str]]) -> bool:
    """Whether the header has a space after each separator, so that those belong to no cell."""
    header = next((row for row in rows if sum(map(bool, row)) > 2), ["", ""])
    return all(cell.startswith(" ") for cell in header[1:] if cell)


def _sheets(data: bytes, most_bytes: int) -> list[Table]:
    from openpyxl import load_workbook

    try:
        members = ZipFile(io.BytesIO(data)).infolist()
        _check_size(sum(member.file_size for member in members), most_bytes)
        with (
            # It warns of styles and extensions that it would not save again.
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            return [
                Table(_rows(_lines(sheet, formulas[sheet.title])), title=sheet.title)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except MparityError:
        raise
    except Exception as error:
        # openpyxl passes on whatever its zip and XML readers raise.
        raise MparityError(f"it is not a whole .xlsx workbook. {_SAVE_AGAIN}") from error


def _lines(values: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs state a wrong size, at which reading would stop.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for line, (cells, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        for cell, source in zip(cells, typed, strict=True):
            is_uncomputed = source.data_type == "f" and (cell.data_type, cell.value) == ("n", None)
            if is_uncomputed or cell.data_type == "e":
                raise MparityError(
                    f"cell {source.coordinate} of the sheet {values.title} holds "
                    f"{cell.value or 'a formula that was never computed'}. "
                    "Type in what it should hold, or use the export itself."
                )
        yield line, [_cell_text(cell.value, cell.number_format) for cell in cells]


def _cell_text(value: object, number_format: str | None) -> str:
    """As Excel shows it, but never rounded."""
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        from openpyxl.utils.escape import unescape

        return "" if value is None else unescape(str(value))
    percent = "%" if (number_format or "").endswith("%") else ""
    text = f"{value * 100 if percent else value:.15g}"
    if (fixed := _FIXED_FORMAT.fullmatch(number_format or "")) and "e" not in text:
        whole, _, part = text.partition(".")
        text = f"{whole.zfill(len(fixed['whole']))}.{part.ljust(len(fixed['part'] or ''), '0')}"
    return text.removesuffix(".") + percent
