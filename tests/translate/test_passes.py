"""What each pass makes of a few files. `MPARITY_RENEW=1 pytest` rewrites the expected listings."""

import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from mparity.course.course import open_course
from mparity.matlab.dataflow import UnsettledError, settled
from mparity.reference.live import LiveOracle, Sampling
from mparity.translate import infer
from mparity.translate.drafting import Drafter
from mparity.translate.listing import listings
from mparity.translate.observe.run import observe_cases

GOLDEN = sorted(Path(__file__).with_name("golden").glob("*.txt"))


def sections_of(path):
    _, *parts = re.split(r"^\[(\w+)\]\n", path.read_text(), flags=re.M)
    return {name: text.strip() for name, text in zip(parts[::2], parts[1::2], strict=True)}


@pytest.fixture
def drafter_of(make_course, octave_runner):
    def drafter(source):
        course = open_course(make_course({"lesson.m": source + "\n"}))
        oracle = LiveOracle(course, Sampling(), octave_runner)
        (original,) = course.originals
        profile = observe_cases(original, oracle, [oracle.first_case(original)])
        return Drafter(course, {original: profile}), original

    return drafter


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_each_pass_gives_its_listing(drafter_of, path):
    source = sections_of(path)["matlab"]
    drafter, original = drafter_of(source)
    passes = {name: text.strip() for name, text in listings(drafter.unit_of(original)).items()}
    found = {"matlab": source} | passes
    if os.environ.get("MPARITY_RENEW"):
        path.write_text("\n".join(f"[{name}]\n{text}\n" for name, text in found.items()))
    assert found == sections_of(path)


def test_a_step_that_keeps_changing_is_an_error():
    assert settled(lambda k: min(k + 1, 3), 0, 3, "it") == 3
    with pytest.raises(UnsettledError, match="the count did not settle"):
        settled(lambda k: k + 1, 0, 3, "the count")


def test_a_file_whose_types_do_not_settle_is_refused(drafter_of):
    drafter, _ = drafter_of("y = twice([1 2.5])\nfunction y = twice(x)\ny = 2 * x;\nend")
    with patch.object(infer, "_ROUNDS_PER_FUNCTION", 0):
        (draft,), _ = drafter.drafts()
    assert [remark.text for remark in draft.remarks] == [
        "the types of its functions did not settle"
    ]
    assert draft.text.startswith("raise NotImplementedError")
