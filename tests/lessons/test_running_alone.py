import os
import subprocess
import sys

import pytest
from matplotlib.image import imread


def run_python(*arguments, folder):
    environment = {**os.environ, "MPLBACKEND": "Agg"}
    finished = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.mark.parametrize(("script", "lines"), [("cost_sweep.py", 0), ("house_prices.py", 2)])
def test_script_runs_from_any_folder(repository, tmp_path, script, lines):
    assert len(run_python(repository / "ports" / script, folder=tmp_path).splitlines()) == lines


def test_importing_the_scripts_loads_only_numpy(repository):
    code = "import sys, cost_sweep, house_prices, sweeps; print(*sys.modules)"
    loaded = set(run_python("-c", code, folder=repository / "ports").split())
    assert "numpy" in loaded
    assert not loaded & {"matplotlib", "scipy", "mparity"}


def test_figures_are_drawn_into_the_given_folder(repository, tmp_path):
    run_python(repository / "ports" / "figures.py", "new/figures", folder=tmp_path)
    drawn = sorted((tmp_path / "new" / "figures").iterdir())
    assert [path.name for path in drawn] == ["cost_sweep.png", "descent.png", "residuals.png"]
    assert all(imread(path).std() > 0 for path in drawn)
