from pathlib import Path

import pytest

from mparity.course.lessons import init_course
from mparity.model.errors import MparityError

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", [".", "new/درس 'one'"])
def test_a_new_or_empty_folder_gets_the_lessons(tmp_path, name):
    course = tmp_path / name
    init_course(course)
    assert {path.name for path in course.iterdir()} == {"reference_m", "ports", "mparity.toml"}
    for file in ("reference_m/cost_sweep.m", "ports/cost_sweep.py", "mparity.toml"):
        assert (course / file).read_bytes() == (ROOT / file).read_bytes()
    assert not list(course.rglob("__pycache__"))


@pytest.mark.parametrize("name", [".", "mparity.toml", "mparity.toml/below"])
def test_nothing_is_written_over(tmp_path, name):
    mine = tmp_path / "mparity.toml"
    mine.write_text("mine")
    with pytest.raises(MparityError, match=r"not an empty folder|Cannot create"):
        init_course(tmp_path / name)
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"
