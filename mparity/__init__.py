"""Check that a Python port gives the numbers that its MATLAB original gives."""

__version__ = "0.2.0"

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["MparityError", "Report", "Result", "Verdict", "check_course", "check_port"]

if TYPE_CHECKING:
    from mparity.api import MparityError, Report, Result, Verdict, check_course, check_port
else:
    # Loaded on first use: the command, its workers and every run of pytest import this package.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'mparity' has no attribute {name!r}")
        return getattr(import_module("mparity.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
