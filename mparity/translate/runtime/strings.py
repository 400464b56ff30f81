"""Text as MATLAB formats and parses it."""

import re
from typing import Any

import numpy as np


def sprintf(template: str, *args: Any, fractions: str = "e") -> str:
    """MATLAB's sprintf, which reads arrays in column order and repeats the template as needed."""
    escapes = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\"}
    template = re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[0]), template)
    pieces = re.split(r"(%%|%[-+ 0#]*[\d*]*(?:\.[\d*]+)?l?[diuxXofeEgGsc])", template)
    values = [x for arg in args for x in ([arg] if isinstance(arg, str) else np.ravel(arg, "F"))]
    text, has_values = "", bool(values)
    while True:
        for k, piece in enumerate(pieces):
            if k % 2 == 0 or piece == "%%":
                text += piece.replace("%%", "%")
            elif values:
                text += convert_next(piece.replace("l", ""), values, fractions)
            elif has_values:
                return text
        if not values or set(pieces[1::2]) <= {"%%"}:
            return text


def convert_next(conversion: str, values: list[Any], fractions: str) -> str:
    """One conversion of sprintf, such as %5d. It takes from the list what it uses."""
    while "*" in conversion:
        conversion = conversion.replace("*", str(int(values.pop(0))), 1)
    start, letter = conversion[:-1], conversion[-1]
    if isinstance(values[0], str) and values[0] and letter != "s":
        values[:1] = map(ord, values[0])
    if isinstance(value := values.pop(0), str):
        return str(f"{start}s" % value)
    if not np.isfinite(value := np.real(value)):
        return str(
            f"{start.split('.')[0]}s" % str(value).replace("nan", "NaN").replace("inf", "Inf")
        )
    if letter in "feEgG":
        return str(conversion % value)
    if value != int(value):
        return str(f"{start}{fractions}" % value)
    return f"{start}s" % chr(int(value)) if letter in "sc" else conversion % int(value)


def num2str(x: Any) -> str:
    """MATLAB's num2str of a number or a row: whole numbers in full, others to 4 decimals or so."""
    parts = np.abs(np.append(np.real(x), np.imag(x)), dtype=float)
    parts = parts[np.isfinite(parts)]
    magnitude = int(np.floor(np.log10(np.max(parts, initial=1))))
    digits = min(magnitude + 5, 16)
    is_whole = magnitude <= 15 and np.all(parts % 1 == 0)
    width, ending = (magnitude + 3, ".0f") if is_whole else (digits + 7, f".{digits}g")
    if np.any(np.imag(x)):
        return sprintf(f"%{ending}%+{ending}i", np.real(x), np.imag(x))
    return sprintf(f"%{width}{ending}", x).strip()


def mat2str(A: np.ndarray, digits: int = 15) -> str:
    """A matrix as it is typed in MATLAB."""
    rows = ";".join(sprintf(f"%.{digits}g ", row).rstrip() for row in A)
    return rows if A.size == 1 else f"[{rows}]"


def str2double(text: str) -> float:
    """The number that the text spells, or NaN."""
    try:
        return float(text.replace(",", ""))
    except ValueError:
        return np.nan


def strtok(text: str, delimiters: str = " \t\n\r\f\v\0") -> tuple[str, str]:
    """The first word, and the rest of the text from the delimiter that ends it."""
    text = text.lstrip(delimiters)
    end = next((k for k, letter in enumerate(text) if letter in delimiters), len(text))
    return text[:end], text[end:]


def with_letters(text: str, places: Any, letters: str) -> str:
    """The text with these letters at `places`, which are a mask, indices or a slice."""
    changed = np.array(list(text), dtype=object)
    changed[places] = list(letters)
    return "".join(changed)


def sscanf(text: str, template: str) -> np.ndarray:
    """The numbers that a template of %d, %f and %g reads, as often as it fits."""
    real = r"(?i:[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[-+]?inf|nan)"
    pieces = re.findall(r"%l?[dufeg]|\S", re.sub(r"\\[nt]", " ", template))
    if "%" in pieces or not any(piece[1:] for piece in pieces):
        raise NotImplementedError(f"only numbers are read, and {template} asks for more")
    numbers: list[float] = []
    while True:
        for piece in pieces:
            number = r"[-+]?\d+" if piece[-1] in "du" else real
            if not (found := re.match(rf"\s*({number if piece[1:] else re.escape(piece)})", text)):
                return np.array(numbers)
            numbers += [float(found[1])] if piece[1:] else []
            text = text[found.end() :]
