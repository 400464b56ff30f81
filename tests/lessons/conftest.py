"""Plain Octave for the lessons' tests, so that they hold whatever the harness does."""

import os
import subprocess

import pytest
from scipy.io import loadmat, savemat

from mparity.octave.locate import find_octave

DRAWING = ["scatter", "plot", "grid", "xlabel", "ylabel"]


@pytest.fixture
def octave(repository, tmp_path):
    """Runs code with reference_m/ on the path and no drawing, and returns its variables."""
    installation = find_octave()
    for name in DRAWING:
        source = f"function h = {name}(varargin)\n h.Position = [1 1 0];\nend\n"
        (tmp_path / f"{name}.m").write_text(source)

    def run(code, **variables):
        savemat(tmp_path / "in.mat", {"unused": 0, **variables})
        program = f"addpath(getenv('LESSONS')); load in.mat; {code}; save -v7 out.mat"
        finished = subprocess.run(
            [installation.executable, "--norc", "--no-history", "--quiet", "--eval", program],
            cwd=tmp_path,
            env={
                **os.environ,
                **installation.environment,
                "LESSONS": str(repository / "reference_m"),
            },
            capture_output=True,
            timeout=120,
        )
        assert finished.returncode == 0, finished.stderr
        return loadmat(tmp_path / "out.mat", squeeze_me=True)

    return run
