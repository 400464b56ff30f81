"""Ways in which an output may differ: declared by the user, or shown by the original's reruns."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

# From the least freedom to the most.
Sign = Literal["fixed", "whole", "columns", "rows"]
Order = Literal["fixed", "any", "columns", "rows", "diagonal"]


@dataclass(frozen=True)
class Freedom:
    index_base: Literal[0, 1] = 1
    sign: Sign = "fixed"
    order: Order = "fixed"
    rtol: float = 0.0
    atol: float = 0.0
    ignore: bool = False
    # The settings that the user wrote out, even if with their default values.
    written: tuple[str, ...] = field(default=(), compare=False)

    @property
    def lets_differ(self) -> bool:
        """Whether what is made from the result may differ. An endless tolerance only hides it."""
        return self != Freedom() and self.atol != float("inf")

    def declares(self, setting: str) -> bool:
        return setting in self.written or getattr(self, setting) != getattr(Freedom, setting)

    def widened(self, found: Freedom) -> Freedom:
        """With what was `found` wherever nothing is declared."""
        keys = ("sign", "order", "rtol", "atol", "ignore")
        return replace(self, **{key: getattr(found, key) for key in keys if not self.declares(key)})
