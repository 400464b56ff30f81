import os
import subprocess

import pytest

from mparity.octave.locate import find_octave


@pytest.fixture
def bare_octave():
    """Runs Octave without the harness."""

    def run(*arguments, **options):
        octave = find_octave()
        command, environment = (
            [octave.executable, "-qf", *arguments],
            os.environ | octave.environment,
        )
        return subprocess.run(command, env=environment, capture_output=True, text=True, **options)

    return run
