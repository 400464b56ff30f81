"""A mistake in mparity.toml is refused, with its line."""

import pytest

from mparity.course.course import open_course
from mparity.model.errors import MparityError

MISTAKES = [
    ("cases = 1\ntimout = 3", ["line 2", "`timout`", "Did you mean `timeout`?"]),
    ("[original.cost]\nskip = true", ["line 1", "Did you mean `originals`?"]),
    ("\n[originals.cost]\ncall = []", ["line 2", "Did you mean `calls`?"]),
    ("cases = 1\n[originals.cots]\nskip = true", ["line 2", "Did you mean `cost`?"]),
    ("[originals.cost.outputs.J]\nrtoll = 1", ["line 2", "Did you mean `rtol`?"]),
    ("[originals.cost]\ncalls = 'cost(1)'", ["line 2", "calls", "list"]),
    ("[originals.cost]\nskip = 3", ["line 2", "skip"]),
    ("timeout = 0", ["line 1", "greater than 0"]),
    ("timeout = nan", ["line 1", "timeout"]),
    ("[originals.cost.outputs.J]\nsign = 'any'", ["line 2", "J.sign", '"whole", "columns"']),
    ("[originals.cost.outputs.J]\natol = inf", ["line 2", "a finite number"]),
    ("[originals.cost]\n\nforbid = ['a b']", ["line 3", "`a b`"]),
    ("[grading.extensions]\na = 2026-03-06\nb = 'soon'", ["line 3", "without quotes"]),
    ("[grading.costs]\nraised = 0.5\nrule = 2", ["line 3", "at most 1"]),
    ("cases = 1\ncases 2", ["line 2"]),
]


@pytest.mark.parametrize(("settings", "phrases"), MISTAKES)
def test_a_mistake_is_located(make_course, settings, phrases):
    with pytest.raises(MparityError) as refusal:
        open_course(make_course({"cost.m": "J = 1;", "mparity.toml": settings}))
    for phrase in ("mparity.toml", *phrases):
        assert phrase in str(refusal.value)


def test_the_most_specific_setting_wins(make_course):
    settings = 'timeout = 5\n[originals.cost]\ntimeout = 6\n[originals."b/cost"]\ntimeout = 7'
    files = dict.fromkeys(["a/cost.m", "b/cost.m", "other.m"], "J = 1;")
    course = open_course(make_course(files | {"mparity.toml": settings}))
    timeouts = {course.label(original): course.timeout(original) for original in course.originals}
    assert timeouts == {"other": 5, "a/cost": 6, "b/cost": 7}
