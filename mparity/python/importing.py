"""Acting on a library as soon as it is imported, which most ports never do."""

import importlib.machinery
import sys
from collections.abc import Callable, Sequence
from typing import Any


def after_import(name: str, action: Callable[[Any], None]) -> None:
    """Runs `action` on the module: now, if it is already loaded."""
    if name in sys.modules:
        action(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Finder(name, action))


class _Finder:
    def __init__(self, name: str, action: Callable[[Any], None]) -> None:
        self._name, self._action = name, action

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: Any) -> Any:
        spec = name == self._name and importlib.machinery.PathFinder.find_spec(name, path)
        if not spec:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_act(module: Any) -> None:
            execute(module)
            self._action(module)

        loader.exec_module = execute_and_act
        return spec
