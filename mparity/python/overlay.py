"""Sending every path that a port uses into its scratch copy, which stands for `/`.

`__mp_place__.m` does the same for originals.
"""

import builtins
import contextlib
import functools
import importlib.machinery
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote, unquote

from mparity.python.importing import after_import
from mparity.system.staging import copy_of, link_or_copy, origin_of

Access = Literal["read", "list", "write", "append"]

# How each function of `os` uses the paths that it is given first.
_ACCESS: dict[str, tuple[Access, ...]] = {
    **dict.fromkeys(("stat", "lstat", "access", "readlink"), ("read",)),
    **dict.fromkeys(("listxattr", "getxattr"), ("read",)),
    **dict.fromkeys(("chdir", "listdir", "scandir"), ("list",)),
    **dict.fromkeys(("remove", "unlink", "rmdir"), ("write",)),
    **dict.fromkeys(("mkdir", "chmod", "utime", "truncate", "setxattr"), ("append",)),
    **dict.fromkeys(("rename", "replace"), ("append", "write")),
}
_SYSTEM = ("/dev/", "/proc/", "/sys/", "\\\\.\\")
_SQLITE_URI = r"(?s)file:(?://(?:localhost)?(?=/))?([^?#]*)(.*)"
_HAS_LINKS = os.name != "nt"
LIBRARIES = tuple(
    os.path.join(prefix, "Lib" if os.name == "nt" else "lib", "")
    for prefix in (sys.prefix, sys.base_prefix)
)


class Overlay:
    """What the copy lacks is read from its real place, unless it was changed or is `hidden`."""

    def __init__(self, root: str, hidden: Collection[str], scratch: str) -> None:
        self._root, self._hidden = root, hidden
        # No path of the user's leads here, and what is written here is no result.
        self.temporary = os.path.join(root, ".mparity-temporary")
        self.has_written_scratch = False
        self._changed = tuple((path + os.sep) for path in hidden)
        self._scratch = (scratch + os.sep, self.temporary + os.sep)
        self._written: dict[str, None] = {}
        self._is_placing = False
        # The real paths that were read, listed or looked for, but no folder that was only seen.
        self.used: set[str] = set()

    def install(self) -> None:
        for name, accesses in ((n, found) for n, found in _ACCESS.items() if hasattr(os, n)):
            setattr(os, name, self._redirecting(getattr(os, name), lambda *_, a=accesses, **__: a))
        for name in ("remove", "unlink"):
            setattr(
                os,
                name,
                _Function(getattr(os, name), functools.partial(self._remove, getattr(os, name))),
            )
        os.readlink = _Function(os.readlink, functools.partial(self._read_link, os.readlink))
        os.open = self._redirecting(os.open, _access_by_flags)
        io.open = builtins.open = self._redirecting(io.open, _access_by_mode)
        # NumPy's text functions took hold of `open` when they were imported.
        importlib.import_module("numpy.lib._datasource")._file_openers._file_openers[None] = io.open
        # These open their files without Python.
        after_import("h5py", self._redirect_hdf5)
        after_import("sqlite3", self._redirect_sqlite)

    def show_modules(self) -> None:
        """Python reads code without `open`, and would find only the modules that were staged."""
        loader: Any = importlib.machinery.SourceFileLoader
        get_data = loader.get_data

        def placed(path: Any) -> Any:
            # The user's bytecode is not that of an edited source.
            return self._call(lambda p: p, _reading, path) if str(path).endswith(".py") else path

        loader.get_data = lambda own, path: get_data(own, placed(path))
        io.open_code = self._redirecting(io.open_code, _reading)
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(importlib.machinery.PathFinder), self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, *_: object) -> None:
        """Links a module into the copy for Python to find, unless a library has that name."""
        folders = [os.path.abspath(f) for f in path or sys.path if isinstance(f, str)]
        copies = [folder for folder in folders if self._is_in_copy(folder)]
        if not copies or self._is_placing:
            return
        with self.paused():
            others = [folder for folder in folders if folder not in copies]
            if importlib.machinery.PathFinder.find_spec(name, others):
                return
            for folder in copies:
                stem = os.path.join(folder, name.rpartition(".")[2])
                package = os.path.join(stem, "__init__")
                self._place(stem, "read")
                for ending in (".py", *importlib.machinery.EXTENSION_SUFFIXES):
                    self._place(stem + ending, "read")
                    if os.path.isdir(stem):
                        self._place(package + ending, "read")
        for folder in [f for f in sys.path_importer_cache if self._is_in_copy(os.path.abspath(f))]:
            del sys.path_importer_cache[folder]

    def _redirect_sqlite(self, sqlite3: Any) -> None:
        connect = sqlite3.connect

        def placed(name: Any) -> Any:
            # Any statement may change the file.
            return name if name == ":memory:" else self._call(lambda p: p, _appending, name)

        def redirected(database: Any, *args: Any, **options: Any) -> Any:
            if options.get("uri") and (uri := re.fullmatch(_SQLITE_URI, os.fsdecode(database))):
                return connect(f"file:{quote(placed(unquote(uri[1])))}{uri[2]}", *args, **options)
            return connect(placed(database), *args, **options)

        sqlite3.connect = sqlite3.dbapi2.connect = redirected

    def _redirect_hdf5(self, h5py: Any) -> None:
        opening = h5py.File.__init__

        def redirected(file: Any, name: Any, mode: str = "r", *args: Any, **options: Any) -> None:
            place = self._call(lambda path, _: path, _access_by_mode, name, mode or "r")
            opening(file, place, mode, *args, **options)

        h5py.File.__init__ = redirected

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """For the harness's own use of the copy."""
        self._is_placing = True
        try:
            yield
        finally:
            self._is_placing = False

    def written(self) -> list[Path]:
        """The copies of the files that the port has changed or made."""
        return [Path(copy_of(path, self._root)) for path in self._written]

    def _remove(self, remove: Any, path: Any, **options: Any) -> None:
        """A hidden file is there as far as the user knows, so removing it is no error."""
        try:
            remove(path, **options)
        except FileNotFoundError:
            if origin_of(os.path.abspath(path), self._root) not in self._hidden:
                raise

    def _read_link(self, readlink: Any, path: Any, **options: Any) -> Any:
        """A listing shows a user's file as a link, which `shutil.copytree` then asks about."""
        try:
            return readlink(path, **options)
        except OSError as error:
            with contextlib.suppress(OSError):
                return readlink(copy_of(os.path.abspath(os.fsdecode(path)), self._root))
            raise error from None

    def _redirecting(self, function: Any, accesses_of: Callable[..., tuple[Access, ...]]) -> Any:
        return _Function(function, functools.partial(self._call, function, accesses_of))

    def _call(self, function: Any, accesses_of: Any, /, *args: Any, **options: Any) -> Any:
        if not args and (name := next((n for n in ("file", "path") if n in options), None)):
            args = (options.pop(name),)
        is_from_a_descriptor = any(v is not None for k, v in options.items() if "dir_fd" in k)
        if args and not (self._is_placing or is_from_a_descriptor):
            accesses = accesses_of(*args, **options)
            with self.paused():
                args = (*map(self._place, args, accesses), *args[len(accesses) :])
        return function(*args, **options)

    def _place(self, name: Any, access: Access) -> Any:
        if not isinstance(name, str | os.PathLike) or not (text := os.fsdecode(name)):
            return name
        path = os.path.abspath(text)
        if is_in_copy := self._is_in_copy(path):
            path = origin_of(path, self._root)
        elif (path + os.sep).startswith(self._scratch):
            self.has_written_scratch |= access in ("write", "append")
            return name
        elif self._is_left_alone(path, access):
            return name
        copy = copy_of(path, self._root)
        with contextlib.suppress(OSError, ValueError):
            if access == "list" or (access != "write" and not os.path.isdir(path)):
                self.used.add(path)
            if access in ("write", "append"):
                self._prepare_to_change(path, keeps_contents=access == "append")
            elif not (_HAS_LINKS or is_in_copy or self._is_changed(path) or os.path.exists(copy)):
                # Without links, listing a folder such as that of the fonts would copy all of it.
                return name
            elif is_in_copy or access == "list" or self._is_changed(path) or os.path.isdir(path):
                self._link_in(path)
                for entry in os.listdir(path) if access == "list" else ():
                    self._link_in(os.path.join(path, entry))
            elif not os.path.lexists(copy) or (os.path.islink(copy) and os.path.exists(path)):
                return name
        return name if is_in_copy else copy

    def _is_in_copy(self, path: str) -> bool:
        is_temporary = (path + os.sep).startswith(self.temporary + os.sep)
        return (path + os.sep).startswith(self._root + os.sep) and not is_temporary

    def _is_left_alone(self, path: str, access: Access) -> bool:
        is_library = access in ("read", "list") and path.startswith(LIBRARIES)
        is_system = path.startswith(_SYSTEM) and not path.startswith("/dev/shm/")
        return is_library or is_system

    def _is_changed(self, path: str) -> bool:
        return (path + os.sep).startswith(self._changed)

    def _link_in(self, path: str) -> None:
        copy = copy_of(path, self._root)
        if os.path.lexists(copy) or self._is_changed(path) or not os.path.exists(path):
            return
        if (parent := os.path.dirname(path)) != path:
            self._link_in(parent)
        if os.path.isdir(path):
            os.mkdir(copy)
        else:
            link_or_copy(path, copy)

    def _prepare_to_change(self, path: str, *, keeps_contents: bool) -> None:
        """A link leads to the user's own file, so a copy takes its place."""
        self._written[path] = None
        self._link_in(os.path.dirname(path))
        self._link_in(path)
        if os.path.islink(copy := copy_of(path, self._root)):
            target = os.readlink(copy)
            os.unlink(copy)
            shutil.copyfile(target if keeps_contents else os.devnull, copy)
        # What an existing folder holds stays in view when the port only tries to make it again.
        if not self._is_changed(path) and not (keeps_contents and os.path.isdir(copy)):
            self._changed += ((path + os.sep),)


class _Function:
    """Stands for a built-in function: unlike a Python one, it does not bind as a method."""

    def __init__(self, original: Any, call: Callable[..., Any]) -> None:
        functools.update_wrapper(self, original)
        self._call = call

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._call(*args, **options)


def _reading(*_: object, **__: object) -> tuple[Access]:
    return ("read",)


def _appending(*_: object) -> tuple[Access]:
    return ("append",)


def _access_by_mode(_: object, mode: str = "r", *__: object, **___: object) -> tuple[Access]:
    if "w" in mode:
        return ("write",)
    return ("append",) if {*"ax+"} & {*mode} else ("read",)


def _access_by_flags(_: object, flags: int, *__: object, **___: object) -> tuple[Access]:
    """A folder is opened in order to list it."""
    if flags & os.O_TRUNC:
        return ("write",)
    return ("append",) if flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT) else ("list",)
