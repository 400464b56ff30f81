"""Ways in which an output may differ. The user declares them; they are never guessed."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Freedom:
    index_base: Literal[0, 1] = 1
    sign: Literal["fixed", "whole", "columns", "rows"] = "fixed"
    order: Literal["fixed", "any", "columns", "rows"] = "fixed"
    rtol: float = 0.0
    atol: float = 0.0
    ignore: bool = False
