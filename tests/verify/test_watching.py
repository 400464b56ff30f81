"""After a save, just the checks that it bears on are made again, and none is left stale."""

from functools import partial

import pytest

from mparity.course.course import open_course
from mparity.model.errors import MparityError
from mparity.system.progress import no_progress
from mparity.verify.course_run import Options
from mparity.verify.watching import Watch

COURSE = {
    "twice.m": "function y = twice(x)\ny = 2 * x;\n",
    "half.m": "function y = half(x)\ny = x / 2;\n",
    "absent.m": "function y = absent(x)\ny = -x;\n",
    "total.m": "s = twice(sum(load('marks.txt')))\n",
    "m:marks.txt": "1.5\n2.25\n",
    "twice.py": "from factors import TWO\n\ndef twice(x):\n    return TWO * x\n",
    "factors.py": "TWO = 2\n",
    "half.py": """
        from pathlib import Path

        def half(x):
            return x / float((Path(__file__).parent / "".join(reversed("rosivid"))).read_text())
        """,
    "py:divisor": "2",
    "total.py": "import numpy as np\n\ns = 2 * np.loadtxt('marks.txt').sum()\n",
    "mparity.toml": "cases = 0\noriginals.half.calls = ['half(3)']\n"
    "originals.absent.calls = ['absent(3)']\n",
}


@pytest.fixture
def save(make_course, launcher, octave_runner, tmp_path, monkeypatch):
    """Writes or removes a file, and gives the verdicts that were renewed and the failing ones."""
    monkeypatch.setenv("MPARITY_CACHE", str(tmp_path / "cache"))
    root = make_course(COURSE)
    watch = Watch(partial(open_course, root), Options(), launcher, octave_runner.session)
    assert [r.original for r in watch.recheck((), no_progress)[1].failures] == ["absent"]

    def saving(name, text):
        path = root / name
        comes_or_goes = text is None or not path.exists()
        path.unlink() if text is None else path.write_text(text)
        again, whole = watch.recheck({path, *[path.parent] * comes_or_goes}, no_progress)
        return {r.original: r.verdict for r in again.results}, [r.original for r in whole.failures]

    return saving


def test_on_the_ports_side(save):
    assert save("ports/factors.py", "TWO = 3\n") == ({"twice": "different"}, ["absent", "twice"])
    assert save("ports/divisor", "4")[0] == {"half": "different"}
    assert save("notes.txt", "to do") == ({}, ["absent", "half", "twice"])
    defining = "TWO = 2\n\ndef absent(x):\n    return -x\n"
    assert save("ports/factors.py", defining)[1] == ["half"]
    assert save("ports/twice.py", None) == ({"twice": "missing"}, ["half", "twice"])


def test_on_the_originals_side(save):
    tripling = "function y = twice(x)\ny = 3 * x;\n"
    assert save("reference_m/twice.m", tripling)[0] == {"twice": "different", "total": "different"}
    assert save("reference_m/marks.txt", "4.5\n")[0].keys() == {"twice", "total"}
    assert save("reference_m/more.m", "y = half(7.5)\n")[0].keys() == {"half", "more"}
    assert save("reference_m/more.m", None)[0].keys() == {"half"}


def test_a_mistake_in_the_settings_loses_nothing(save):
    with pytest.raises(MparityError, match="line 1"):
        save("mparity.toml", "cases = -1")
    settings = COURSE["mparity.toml"] + "originals.absent.skip = true\noriginals.half.timeout = 9"
    assert save("mparity.toml", settings) == ({"half": "identical"}, [])
