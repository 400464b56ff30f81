"""Where a live Python object comes from, and whether another process can import it."""

import inspect
import re
import site
import sys
import sysconfig
from collections.abc import Callable, Mapping
from pathlib import Path

_TEST_FILE = re.compile(r"test_.*|.*_test|conftest")


def is_installed(path: Path) -> bool:
    libraries = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    return any(path.is_relative_to(folder) for folder in libraries)


def is_importable(namespace: Mapping[str, object]) -> bool:
    """Importing a notebook, a running script or a test would run the caller again."""
    is_test = _TEST_FILE.fullmatch(Path(str(namespace.get("__file__"))).stem)
    return bool(namespace.get("__spec__")) and namespace["__name__"] != "__main__" and not is_test


def home_of(function: Callable[..., object]) -> str | None:
    """As `file.py:name`, for a function at the top level of a module that the user wrote."""
    namespace = getattr(inspect.unwrap(function), "__globals__", {})
    file = Path(namespace.get("__file__") or "")
    if not is_importable(namespace) or file.suffix != ".py" or is_installed(file):
        return None
    return next((f"{file}:{name}" for name, value in namespace.items() if value is function), None)


def import_of(value: object) -> str | None:
    """The `from ... import ...` that gives this very object."""
    name = getattr(value, "__name__", None)
    if not isinstance(name, str):
        return None
    own = getattr(value, "__module__", None)
    # NumPy's and SciPy's compiled functions do not always know their module.
    for module in [own] if own else sorted(sys.modules, key=lambda m: ("._" in f".{m}", len(m))):
        namespace = getattr(sys.modules.get(module), "__dict__", {})
        if namespace.get(name) is value and is_importable(namespace):
            return f"from {module} import {name}"
    return None
