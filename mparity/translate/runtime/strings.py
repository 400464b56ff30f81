"""Text as MATLAB formats it."""

import re
from typing import Any

import numpy as np


def sprintf(template: str, *args: Any) -> str:
    """MATLAB's sprintf, which reads arrays in column order and repeats the template as needed."""
    template = template.replace("\\n", "\n").replace("\\t", "\t").replace("\\\\", "\\")
    values = [
        x for arg in args for x in ([arg] if isinstance(arg, str) else np.ravel(arg, order="F"))
    ]
    pieces = re.split(r"(%[-+ 0#]*\d*(?:\.\d+)?[diufeEgGsc])", template)
    text, used = "", 0
    while True:
        for k, piece in enumerate(pieces):
            if k % 2 == 0:
                text += piece.replace("%%", "%")
            elif used < len(values):
                value, used = values[used], used + 1
                if isinstance(value, str):
                    text += (piece[:-1] + "s") % value
                else:
                    is_whole = np.isfinite(value) and value == np.trunc(np.real(value))
                    text += (
                        piece[:-1] + "g" if piece[-1] in "dius" and not is_whole else piece
                    ) % np.real(value)
            elif values:
                return text
        if used >= len(values) or len(pieces) == 1:
            return text


def num2str(x: Any) -> str:
    """MATLAB's num2str: whole numbers in full, and others to about five digits."""
    if np.ndim(x):
        return "  ".join(num2str(item) for item in np.ravel(x))
    if np.iscomplexobj(x) or not np.isfinite(x):
        return f"{x:.5g}"
    return f"{x:.0f}" if x == np.trunc(x) else f"{x:.{max(int(np.log10(abs(x))) + 5, 5)}g}"
