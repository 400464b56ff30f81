"""A folder of bytes by key, of bounded size, which several runs may use at once."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from mparity.model import limits, paging
from mparity.model.errors import MparityError
from mparity.model.paging import Buffer
from mparity.system.saving import save

_SUFFIX = ".mparity"
_ENTRIES = f"*{'[0-9a-f]' * 64}{_SUFFIX}*"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("MPARITY_CACHE") or user_cache_path("mparity") / "answers")


class Store:
    """Whatever goes wrong with an entry or with the folder, the entry is simply not there."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._has_grown = False

    def get(self, key: str) -> Buffer | None:
        path = self._path(key)
        with suppress(OSError):
            if (
                path.is_file()
                and path.stat().st_size <= limits.CACHED_ENTRY_BYTES + _CHECKSUM_BYTES
            ):
                with path.open("rb") as file:
                    contents = paging.read(file)
                data = contents[_CHECKSUM_BYTES:]
                if contents[:_CHECKSUM_BYTES] == _checksum(key, data):
                    with suppress(OSError):
                        os.utime(path)
                    return data
        return None

    def put(self, key: str, data: Buffer) -> None:
        if len(data) <= limits.CACHED_ENTRY_BYTES:
            with suppress(OSError, MparityError):
                # It holds the answers to graded work.
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                if (path := self._path(key)).is_symlink():
                    path.unlink()
                save(path, paging.joined([_checksum(key, data), data]))
                self._has_grown = True

    def close(self) -> None:
        """Removes the entries that were used longest ago, down to the limit."""
        sizes = {}
        # Also those that a killed run left unfinished.
        for path in self._folder.glob(_ENTRIES) if self._has_grown else ():
            with suppress(OSError):
                info = path.stat()
                sizes[info.st_mtime_ns, path] = max(info.st_size, info.st_blksize)
        excess = sum(sizes.values()) - limits.CACHE_BYTES
        for (_, path), size in sorted(sizes.items()):
            if excess <= 0:
                return
            excess -= size
            with suppress(OSError):
                path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / (hashlib.sha256(key.encode()).hexdigest() + _SUFFIX)


def _checksum(key: str, data: Buffer) -> bytes:
    checksum = hashlib.sha256(key.encode())
    for piece in paging.pieces(data):
        checksum.update(piece)
    return checksum.digest()
