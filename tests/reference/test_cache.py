"""The cache saves Octave's start, and nothing that befalls its folder changes an answer."""

import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mparity.course.course import open_course
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.octave.locate import find_octave
from mparity.system.store import Store
from mparity.verify.course_run import Options, verify_course

COURSE = {
    "slope.m": "function y = slope(x)\ny = (exp(x + 1e-10) - exp(x)) / 1e-10;",
    "twice.m": "function y = twice(g, x)\ny = 2 * g(x);",
    "lesson.m": "y = slope(load('x.txt'))\nz = twice(@(t) t + 1, half(3))",
    "m:x.txt": "0.7\n",
    "slope.py": "from numpy import exp\ndef slope(x):\n    return exp(x)",
    "twice.py": "def twice(g, x):\n    return 2 * g(x)",
    "half.m": "function y = half(x)\ny = x / 2;",
    "half.py": "def half(x):\n    return x // 2",
    "lesson.py": "import numpy as np\ny = np.exp(np.loadtxt('x.txt'))\nz = 2 * (3 / 2 + 1)",
    "mparity.toml": "cases = 2\n",
}
VERDICTS = ["different", "equivalent", "equivalent", "identical"]
SCRIPT = {"lesson.m": "y = sqrt(16)", "mparity.toml": "cases = 0\n"}


def test_a_second_verify_starts_no_octave_unless_it_is_another(
    make_course, launcher, tmp_path, cache, monkeypatch
):
    real, octave, switch = find_octave(), tmp_path / "octave-cli", tmp_path / "off"
    command = shlex.join(["env", *map("=".join, real.environment.items()), str(real.executable)])
    octave.write_text(f"#!/bin/sh\n[ -e '{switch}' ] && exit 1\nexec {command} \"$@\"\n")
    octave.chmod(0o755)
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(octave))
    monkeypatch.setenv("MPARITY_CACHE", str(cache))
    root = make_course(COURSE)

    first = verify_course(open_course(root), Options(), launcher=launcher)
    assert [result.verdict for result in first.results] == VERDICTS
    switch.touch()
    assert verify_course(open_course(root), Options(), launcher=launcher) == first
    octave.write_text(octave.read_text() + "# Another build\n")
    with pytest.raises(MparityError, match="does not run"):
        verify_course(open_course(root), Options(selection=["slope"]), launcher=launcher)


def test_two_runs_at_once_share_the_cache(make_course, mparity, cache, cached, no_octave):
    root, environment = make_course(COURSE), os.environ | {"MPARITY_CACHE": str(cache)}
    with ThreadPoolExecutor() as pool:
        one, two = pool.map(lambda _: mparity("verify", cwd=root, env=environment), range(2))
    assert (one.returncode, one.stderr, one.stdout) == (1, "", two.stdout)
    assert "3 of 4 passed" in one.stdout
    course = open_course(root)
    assert all(cached(course, no_octave).reference(o).cases for o in course.originals)
    assert not list(cache.glob("*.part"))


def y_of(oracle, course):
    return oracle.reference(course.originals[0]).expected["script"].values["y"].data.item()


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:-3],
    "one bit": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_entry_is_replaced(make_course, cache, cached, no_octave, damage):
    course = open_course(make_course(SCRIPT))
    y_of(cached(course), course)
    (entry,) = cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert y_of(cached(course), course) == 4 == y_of(cached(course, no_octave), course)


def test_an_entry_under_another_keys_name_is_not_believed(cache):
    store = Store(cache)
    store.put("a", b"1")
    store.put("b", b"2")
    one, other = cache.iterdir()
    one.replace(other)
    assert (store.get("a"), store.get("b")) == (None, None)


def test_a_folder_that_cannot_be_written_is_done_without(make_course, cache, cached):
    # Permissions would not stop root.
    cache.write_text("in the way")
    course = open_course(make_course(SCRIPT))
    assert y_of(cached(course), course) == 4
    assert cache.read_text() == "in the way"


def test_only_its_owner_may_read_the_answers(cache):
    Store(cache).put("a", b"1")
    assert cache.stat().st_mode & 0o077 == 0


def test_past_its_size_the_least_recently_used_go_and_no_other_file(cache, monkeypatch):
    data = bytes(limits.MEGABYTE * 2)
    monkeypatch.setattr(limits, "CACHE_BYTES", 5 * limits.MEGABYTE)
    cache.mkdir()
    (cache / "notes.mparity").write_text("mine")
    with closing(Store(cache)) as store:
        for key in "abc":
            store.put(key, data)
            for path in cache.iterdir():
                os.utime(path, (0, path.stat().st_mtime - 60))
        store.get("a")
    assert [key for key in "abc" if store.get(key)] == ["a", "c"]
    assert (cache / "notes.mparity").exists()


def test_an_entry_past_its_own_limit_is_not_kept(make_course, cache, cached, monkeypatch):
    monkeypatch.setattr(limits, "CACHED_ENTRY_BYTES", 100)
    course = open_course(make_course(SCRIPT))
    assert y_of(cached(course), course) == 4
    assert not cache.exists()
