"""One small course, answered once by Octave, against which submissions are marked."""

import json
import textwrap
from dataclasses import replace

import pytest

from mparity.course.course import open_course
from mparity.grade.marking import Marker
from mparity.grade.preparing import prepare
from mparity.model.grades import Student
from mparity.python.launcher import Launcher
from mparity.system.progress import no_progress

ORIGINALS = {
    "computeCost.m": """
        function J = computeCost(X, y, theta)
        instructorsOwnLine = X * theta - y;
        J = sum(instructorsOwnLine .^ 2) / (2 * numel(y));
        end
    """,
    "scaleColumns.m": """
        function [Z, mu, sigma] = scaleColumns(X)
        mu = mean(X, 1);
        sigma = std(X, 0, 1);
        Z = (X - mu) ./ sigma;
        end
    """,
    "sweep.m": """
        theta = -2:0.5:2;
        x = [1 2 4];
        y = [1.5 2 3];
        J = zeros(size(theta));
        for j = 1:numel(theta)
            J(j) = sum((theta(j) * x - y) .^ 2) / (2 * numel(x));
        end
        disp(J)
    """,
}
SETTINGS = """
cases = 6
[originals.computeCost]
calls = ["computeCost([1 2.5; 1 3.5; 1 7.25], [1.5; 2.25; 4.5], [0.3; 0.8])"]
[originals.scaleColumns]
calls = ["scaleColumns([1.5 20; 2.5 35; 7 41])"]
[originals.sweep]
points = 2
"""


@pytest.fixture(scope="session")
def small_assignment(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (root / "reference_m").mkdir()
    for name, source in ORIGINALS.items():
        (root / "reference_m" / name).write_text(textwrap.dedent(source).lstrip())
    (root / "mparity.toml").write_text(SETTINGS)
    return prepare(open_course(root), None, no_progress)


def _saved(contents):
    if isinstance(contents, str):
        return textwrap.dedent(contents).lstrip("\n").encode()
    cells = [{"cell_type": "code", "source": cell} for cell in contents]
    return json.dumps({"cells": cells}).encode()


@pytest.fixture(scope="session")
def mark(small_assignment):
    """Marks one original. A list of cells is a notebook; `settings` change the assignment."""

    def run(files, original="computeCost", **settings):
        exercises = tuple(e for e in small_assignment.exercises if e.label == original)
        marker = Marker(replace(small_assignment, **{"exercises": exercises} | settings), Launcher)
        saved = {name: _saved(contents) for name, contents in files.items()}
        return marker.grade(Student("a"), saved).marks[0]

    return run
