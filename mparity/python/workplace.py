"""A port's process, made ready: its files, its limits, and what stands in for its libraries."""

import ast
import gc
import importlib.machinery
import os
import shutil
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from mparity.python import binding, old_numpy, output, prompts, solvers
from mparity.python.drawing import Drawing
from mparity.python.importing import after_import
from mparity.python.overlay import LIBRARIES, Overlay
from mparity.python.protocol import Setting
from mparity.system.staging import Staging, copy_of, origin_of
from mparity.system.write_guard import confine_writes

if TYPE_CHECKING:
    from mparity.python.randomness import Stream
    from mparity.python.sandbox.limits import Limits

# Python's own, under which a port's cycles do not pile up.
_USUAL_THRESHOLD = 700
_NOT_THE_USERS = (*LIBRARIES, f"{Path(__file__).parents[1]}{os.sep}")


class Workplace:
    """Files are in `root`, which is `staged` or is copied from it. Nothing here can be undone."""

    def __init__(
        self, setting: Setting, staged: str | None, root: str, bounds: "Limits | None"
    ) -> None:
        self.root, self.bounds = root, bounds
        sys.dont_write_bytecode = True
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
        self.random: Stream | None = None
        if setting.may_draw:
            from mparity.python import randomness

            self.random = randomness.install(keeps_own=setting.own_draws)
        if setting.calls_solver:
            solvers.install()
        self.drawing = Drawing()
        after_import("matplotlib.pyplot", lambda _: self.drawing.watch())
        if staged and staged != root:
            shutil.copytree(staged, root)
        places = setting.places
        places.write(Path(root))
        self._folder = places.folder
        os.chdir(self.place(places.folder))
        scratch = os.environ["TMPDIR"]
        confine_writes(root, scratch, "/dev/shm")
        if bounds:
            # First, since it must name the real files.
            bounds.apply()
        self.overlay = Overlay(root, tuple(map(str, places.hidden)), scratch)
        if not bounds:
            # With limits, `scratch` is this process's alone. Without, all ports have the same.
            _use_for_temporary_files(self.overlay.temporary)
        self.overlay.install()
        if places.finds_modules and not bounds:
            self.overlay.show_modules()
        output.print_in_full(setting.longest_shown)
        sys.path[:0] = map(self.place, places.search_path)
        sys.breakpointhook = prompts.refuse
        warnings.simplefilter("ignore")
        if setting.old_numpy:
            old_numpy.install()
        _compile_once(root, is_old=setting.old_numpy)
        self._sources: Mapping[Path, str] = {}
        self._main, self._module_count = sys.modules["__main__"], len(sys.modules)
        self._looked_at = self._module_count
        self._first_state = self._state()
        gc.freeze()
        gc.set_threshold(_USUAL_THRESHOLD)

    def place(self, path: Path) -> str:
        return copy_of(str(path), self.root)

    def stage(self, sources: Mapping[Path, str]) -> None:
        """In place of those that were there."""
        with self.overlay.paused():
            for path in self._sources.keys() - sources.keys():
                Path(self.place(path)).unlink()
            if changed := {p: text for p, text in sources.items() if text != self._sources.get(p)}:
                Staging(self._folder, changed).write(Path(self.root))
        self._sources = sources

    def note_code(self, files: Iterable[str]) -> None:
        """Python reads code without the overlay."""
        own = (file for file in files if os.sep in file and not file.startswith(_NOT_THE_USERS))
        self.overlay.used |= {origin_of(file, self.root) for file in own}

    def take_files_used(self) -> tuple[str, ...]:
        """Since the last time. Of code that is not trusted, nobody asks."""
        if self.bounds:
            return ()
        if len(sys.modules) != self._looked_at:
            self._looked_at = len(sys.modules)
            self.note_code(str(members.get("__file__")) for _, members in self._new_modules())
        used, self.overlay.used = self.overlay.used, set()
        return tuple(used)

    def _new_modules(self) -> Iterator[tuple[str, Mapping[str, object]]]:
        count = max(len(sys.modules) - self._module_count, 0)
        for name, module in list(islice(reversed(sys.modules.items()), count)):
            # A lazy module would load at any other look.
            is_module = issubclass(type(module), ModuleType)
            yield name, object.__getattribute__(module, "__dict__") if is_module else {}

    def forget_port(self) -> bool:
        """Whether the process is then as good as new, given that the port's code was contained."""
        sys.modules["__main__"] = self._main
        for name, members in self._new_modules():
            if self.root in str(members.get("__file__") or members.get("__path__")):
                del sys.modules[name]
        self._looked_at = len(sys.modules)
        for folder in [path for path in sys.path_importer_cache if path.startswith(self.root)]:
            del sys.path_importer_cache[folder]
        binding.forget_ports()
        gc.collect()
        return self._state() == self._first_state

    def _state(self) -> list[object]:
        plotting = sys.modules.get("matplotlib")
        return [
            (self.overlay.written(), self.overlay.has_written_scratch),
            (np.geterr(), np.get_printoptions(), np.getbufsize(), old_numpy.has_restored_scipy()),
            # Reading its items one by one would choose a backend.
            plotting and repr(dict.items(plotting.rcParams)),
        ]


def _use_for_temporary_files(folder: str) -> None:
    Path(folder).mkdir()
    os.environ["TMPDIR"] = folder
    if tempfile := sys.modules.get("tempfile"):
        # A library that the worker loaded may have made it choose.
        vars(tempfile)["tempdir"] = folder


def _compile_once(root: str, *, is_old: bool) -> None:
    """A module that the port imports from `root` is compiled again only if it has changed."""
    loader: Any = importlib.machinery.SourceFileLoader
    compile_source = loader.source_to_code

    @lru_cache(maxsize=64)
    def compiled(data: bytes, path: str) -> Any:
        source: Any = old_numpy.adapted(ast.parse(data, path)) if is_old else data
        return compile(source, path, "exec", dont_inherit=True)

    def source_to_code(self: Any, data: Any, path: str, *args: Any, **options: Any) -> Any:
        if isinstance(data, bytes) and str(path).startswith(root):
            return compiled(data, path)
        return compile_source(self, data, path, *args, **options)

    loader.source_to_code = source_to_code
