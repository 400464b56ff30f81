"""A large batch is shared out between jobs, and answers as one job would."""

from pathlib import Path

import pytest

from mparity.model.cases import Case, Interface
from mparity.model.values import matrix
from mparity.octave import runner
from mparity.system.staging import Staging

FOLDER = Path("/course")
SOURCE = "function y = twice(x)\n  while x < 0, end\n  printf('%d', x);\n  y = 2 * x;\nend\n"


@pytest.fixture
def run(octave_runner, monkeypatch):
    monkeypatch.setattr(runner, "_RUNS_PER_JOB", 3)
    staging = Staging(FOLDER, {FOLDER / "twice.m": SOURCE})
    interface = Interface("twice", "function", ("x",), ("y",))

    def answers(numbers, seconds):
        runs = [runner.Run(Case("", "", (matrix(x),), 1)) for x in numbers]
        return octave_runner.run_function(staging, interface, runs, seconds)

    return answers


def test_answers_and_printed_text_keep_their_order(run):
    found = [(answer.values["y"].data.item(), answer.printed) for answer in run(range(8), 60)]
    assert found == [(2 * x, str(x)) for x in range(8)]


def test_no_run_counts_after_one_that_passes_its_time(run):
    statuses = [answer.status for answer in run([0, 1, 2, -1, 4, 5, 6, 7], 0.3)]
    assert statuses == ["returned"] * 3 + ["timed-out"] + ["not-run"] * 4
