"""Whatever befalls the cache's files, an entry is either what was put there or not there."""

import shutil
from contextlib import closing

from mparity.model import limits
from mparity.system.store import Store
from tests.fuzz.mutating import mutated_bytes


def _damage(random, path, other):
    data, other_data = path.read_bytes(), other.read_bytes()
    path.unlink()
    match random.randrange(6):
        case 0:
            path.write_bytes(other_data)
        case 1:
            path.write_bytes(data[: random.randrange(len(data))] + other_data[len(data) // 2 :])
        case 2:
            path.mkdir()
        case 3:
            path.symlink_to(random.choice((path, other)))
        case 4:
            path.with_name(f".{path.name}.1.part").write_bytes(data[:-1])
        case _:
            path.write_bytes(mutated_bytes(random, data))


def test_damaged_entries(fuzz, tmp_path, monkeypatch):
    def trial(random):
        monkeypatch.setattr(limits, "CACHE_BYTES", random.choice((0, 10_000, 10**6)))
        shutil.rmtree(folder := tmp_path / "cache", ignore_errors=True)
        entries = {key: random.randbytes(random.choice((1, 40, 5000))) for key in "abcd"}
        with closing(Store(folder)) as store:
            for key, data in entries.items():
                store.put(key, data)
            _damage(random, *random.sample(sorted(folder.iterdir()), 2))
            lost = [key for key, data in entries.items() if store.get(key) != data]
            assert len(lost) <= 1 and not any(map(store.get, lost))
            for key in lost:
                store.put(key, entries[key])
            assert all(store.get(key) == entries[key] for key in entries.keys() - lost)
        assert all(store.get(key) in (None, data) for key, data in entries.items())
        sizes = (path.stat().st_size for path in folder.iterdir() if path.is_file())
        assert sum(sizes) <= limits.CACHE_BYTES

    fuzz(trial, 100)
