"""A runaway array fails its run. The bound is lowered here, so that a fault costs little."""

import resource
import subprocess
import sys
import weakref
from contextlib import closing, nullcontext

import pytest

from mparity.course.course import open_course
from mparity.model import limits
from mparity.octave.runner import OctaveRunner
from mparity.octave.session import Session
from mparity.python.launcher import Launcher
from mparity.python.runner import PortRunner
from mparity.reference.live import LiveOracle, Sampling
from mparity.system.memory import limit_memory
from mparity.system.progress import no_progress
from mparity.translate.porting import port_course
from mparity.verify.course_run import Options, Verifier, planned_checks

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the bound")

BOUND = 1024 * limits.MEGABYTE
TOO_MANY = BOUND // 8 + 1


@pytest.fixture(scope="module")
def runners():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "SHARE_OF_MEMORY", 0)
        patch.setattr(limits, "LEAST_MEMORY_BYTES", BOUND)
        with closing(Session()) as session, closing(Launcher()) as launcher:
            yield OctaveRunner(session), PortRunner(launcher)


@pytest.fixture
def result_of(runners, make_course):
    def run(original_size, port_size):
        files = {
            "total.m": f"y = sum(ones({original_size}, 1)) / {original_size}",
            "total.py": f"import numpy as np\ny = np.ones({port_size}).mean()",
        }
        course = open_course(make_course(files))
        verifier = Verifier(course, LiveOracle(course, Sampling(0), runners[0]), runners[1])
        return verifier.check(*planned_checks(course)[0][0])

    return run


def test_arrays_within_the_bound_pass(result_of):
    assert result_of(TOO_MANY // 100, TOO_MANY // 100).verdict == "identical"


def test_an_original_past_the_bound_cannot_be_checked(result_of):
    result = result_of(TOO_MANY, 1)
    assert result.verdict == "inconclusive"
    assert "out of memory" in result.message


def test_a_port_past_the_bound_does_not_pass(result_of):
    result = result_of(1, TOO_MANY)
    assert result.verdict == "broken"
    assert "MemoryError" in result.message


def test_a_lower_bound_that_the_user_set_stays():
    lower = (BOUND // 2, BOUND)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        resource.prlimit(process.pid, resource.RLIMIT_DATA, lower)
        limit_memory(process.pid)
        assert resource.prlimit(process.pid, resource.RLIMIT_DATA) == lower


def test_porting_holds_the_answers_of_few_rounds_at_a_time(make_course, monkeypatch):
    find, alive, counts = LiveOracle.other_reference, weakref.WeakSet(), []

    def counted(oracle, *arguments):
        alive.add(reference := find(oracle, *arguments))
        counts.append(len(alive))
        return reference

    monkeypatch.setattr(LiveOracle, "other_reference", counted)
    course = make_course({"grow.m": "rate = 0.35;\ny = exp(rate * (1:5))"})
    ported = port_course(open_course(course), Options(), lambda _: nullcontext(no_progress))
    assert ported.report.results[0].passed
    assert max(counts) <= 2 < len(counts)
