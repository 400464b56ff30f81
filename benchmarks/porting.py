"""`mparity port`, beside running the same scripts in plain Octave."""

import shutil
import tempfile
import tomllib
from pathlib import Path

from benchmarks.measure import MPARITY, REPOSITORY, measure, write_files
from benchmarks.rows import Row, side_by_side
from mparity.octave.locate import find_octave

_SCRIPTS = 20
_CORPUS = REPOSITORY / "benchmarks" / "mutations" / "scripts.toml"


def course_files() -> dict[str, str]:
    """Evenly spaced through the corpus, which is ordered by subject."""
    corpus = list(tomllib.loads(_CORPUS.read_text(encoding="utf-8")).items())
    chosen = (corpus[k * len(corpus) // _SCRIPTS] for k in range(_SCRIPTS))
    return {f"reference_m/{name}.m": script["original"] for name, script in chosen}


def port_course(folder: Path) -> Row:
    """Every draft must pass. The peer builds its figures with Octave's own graphics, unseen."""
    files, octave = course_files(), find_octave()
    course, copy = write_files(folder / "course", files), write_files(folder / "copy", files)

    def ours() -> float:
        shutil.rmtree(course / "ports", ignore_errors=True)
        with tempfile.TemporaryDirectory() as cache:
            command = [*MPARITY, "port"]
            return measure(command, cwd=course, environment={"MPARITY_CACHE": cache}).seconds

    def theirs() -> float:
        command = [str(octave.executable), "--no-init-file", "--no-history", "--no-window-system"]
        runs = (
            measure([*command, name], cwd=copy, environment=octave.environment) for name in files
        )
        return sum(run.seconds for run in runs)

    work, peer = f"Port {_SCRIPTS} scripts, nothing cached", "each in a plain Octave, in turn"
    return Row(work, peer, *side_by_side(ours, theirs, 3), slower=10)
