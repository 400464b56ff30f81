"""The original's side of a course, from the cache."""

from contextlib import closing

import pytest

from mparity.octave.runner import OctaveRunner
from mparity.octave.session import Session
from mparity.reference.cache import CachedOracle
from mparity.reference.live import LiveOracle, Sampling
from mparity.system.store import Store


@pytest.fixture(scope="session")
def no_octave():
    """A runner that raises if it is used."""
    with closing(Session()) as session:
        return OctaveRunner(session)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def cached(cache, octave_runner):
    """An oracle as a new run has it: all that it knows of earlier ones is in the folder."""

    def oracle(course, octave=octave_runner, **sampling):
        return CachedOracle(LiveOracle(course, Sampling(**sampling), octave), Store(cache))

    return oracle
