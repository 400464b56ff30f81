import pytest

from mparity.model.errors import MparityError
from mparity.octave.locate import COMPLETION_MARKER, Installation, find_octave, octave_prefix


@pytest.fixture(autouse=True)
def machine_without_octave(tmp_path, monkeypatch):
    monkeypatch.delenv("OCTAVE_EXECUTABLE", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o755)
    return path


def conda_build(prefix):
    (prefix / "conda-meta").mkdir(parents=True)
    return program(prefix / "bin" / "octave-cli")


def test_each_source_wins_over_the_one_before(tmp_path, monkeypatch):
    cached = conda_build(octave_prefix())
    (octave_prefix() / COMPLETION_MARKER).touch()
    assert find_octave() == Installation(cached, {"OCTAVE_HOME": str(octave_prefix())})
    for name in ("octave", "octave-cli"):
        on_path = program(tmp_path / "bin" / name)
        assert find_octave() == Installation(on_path, {})
    named = program(tmp_path / "my octave")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OCTAVE_EXECUTABLE", "./my octave")
    assert find_octave() == Installation(named, {})


def test_an_unfinished_installation_is_not_used():
    conda_build(octave_prefix())
    with pytest.raises(MparityError, match="mparity setup"):
        find_octave()


@pytest.mark.parametrize("name", ["absent", "text", "bin"])
def test_a_wrong_variable_is_an_error_even_with_octave_on_the_path(tmp_path, monkeypatch, name):
    program(tmp_path / "bin" / "octave-cli")
    (tmp_path / "text").touch()
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(tmp_path / name))
    with pytest.raises(MparityError, match=r"OCTAVE_EXECUTABLE.*not an executable"):
        find_octave()


@pytest.mark.parametrize("variable", ["", "octave-cli", "~/bin/octave-cli"])
def test_a_linked_conda_build_gets_its_home(tmp_path, monkeypatch, variable):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "octave-cli").symlink_to(conda_build(tmp_path / "env"))
    monkeypatch.setenv("OCTAVE_EXECUTABLE", variable)
    assert find_octave().environment == {"OCTAVE_HOME": str(tmp_path / "env")}
