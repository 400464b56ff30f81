import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from mparity.course.course import open_course
from mparity.model.errors import MparityError
from mparity.reference import baseline
from mparity.reference.recorded import RecordedOracle
from mparity.verify.course_run import Options, Verifier, planned_checks
from mparity.verify.recording import entry_of

# Recorded once and never renewed: every later release must still read it.
FORMAT_1 = Path(__file__).parent / "format_1"
FILES = {
    "solveFor.m": "function x = solveFor(A, b)\n  x = doubled(A \\ b);\nend\n",
    "doubled.m": "function y = doubled(x)\n  y = 2 * x;\nend\n",
    "lesson.m": "b = load('b.txt');\nx = solveFor(hilb(7), b)\n",
    "m:b.txt": "1.5\n2\n3.5\n4\n5\n6\n7.25\n",
    "solve_for.py": "import numpy as np\ndef solve_for(A, b):\n"
    "    return 2 * np.linalg.inv(A) @ b\n",
    "mparity.toml": "cases = 8\n",
}


@pytest.fixture
def recorded(make_course, verifier_of):
    root = make_course(FILES)
    course = open_course(root)
    original = next(o for o in course.originals if o.name == "solveFor")
    entries = {"solveFor": entry_of(course, verifier_of(course).oracle, original)}
    (root / baseline.FILE_NAME).write_bytes(baseline.encode(baseline.Header(0, False, {}), entries))
    return root


@pytest.fixture
def check_recorded(port_runner):
    def run(root, name="solveFor"):
        course = open_course(root)
        verifier = Verifier(course, RecordedOracle(course, None, False), port_runner)
        return verifier.check(*planned_checks(course, [name])[0][0])

    return run


def test_stored_spreads_let_a_right_port_pass_and_a_wrong_one_fail(recorded, check_recorded):
    assert check_recorded(recorded).verdict == "equivalent"
    port = recorded / "ports/solve_for.py"
    port.write_text(port.read_text().replace("2 * ", ""))
    result = check_recorded(recorded)
    assert (result.verdict, result.causes[0].id) == ("different", "constant-factor")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("reference_m/solveFor.m", "A \\ b", "A' \\ b"),
        ("reference_m/doubled.m", "2 *", "3 *"),
        ("reference_m/lesson.m", "hilb(7)", "hilb(7) + 1"),
        ("reference_m/b.txt", "1.5", "1.6"),
        ("mparity.toml", "8", "9"),
    ],
)
def test_a_stale_baseline_fails_and_says_how_to_renew_it(recorded, check_recorded, file, old, new):
    path = recorded / file
    path.write_text(path.read_text().replace(old, new))
    result = check_recorded(recorded)
    assert result.verdict == "inconclusive"
    assert f"{path.name} changed. Renew it with `mparity record`" in result.message


def test_other_line_ends_and_a_moved_course_do_not_make_it_stale(recorded, check_recorded):
    moved = recorded.rename(recorded.with_name("moved"))
    path = moved / "reference_m/solveFor.m"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert check_recorded(moved).passed


def test_an_original_that_was_not_recorded_does_not_pass(recorded, check_recorded):
    (recorded / "ports/doubled.py").write_text("def doubled(x):\n    return 2 * x\n")
    assert "no answers for doubled" in check_recorded(recorded, "doubled").message


def test_format_1_still_opens_whole(check_recorded, tmp_path):
    root = shutil.copytree(FORMAT_1, tmp_path / "course")
    assert [check_recorded(root, name).passed for name in ("summary", "lesson")] == [True, True]
    port = root / "ports/summary.py"
    port.write_text(port.read_text().replace("x[1] * t", "x[1] * abs(t)"))
    assert check_recorded(root, "summary").verdict == "different"


def test_damage_gives_a_message_and_never_a_traceback(tmp_path):
    whole = (FORMAT_1 / baseline.FILE_NAME).read_bytes()
    path, rng, refused = tmp_path / baseline.FILE_NAME, np.random.default_rng(0), 0
    for _ in range(300):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.integers(1, len(whole))])])
        damaged[rng.integers(len(damaged))] ^= int(rng.integers(1, 256))
        path.write_bytes(damaged)
        try:
            for key in ("summary", "lesson"):
                baseline.Baseline(path).entry(key)
        except MparityError as error:
            assert "mparity record" in str(error)
            refused += 1
    assert refused > 200


def test_a_newer_format_is_refused(tmp_path):
    path = tmp_path / baseline.FILE_NAME
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("index.json", json.dumps({"format": baseline.FORMAT + 1}))
    with pytest.raises(MparityError, match="newer mparity"):
        baseline.Baseline(path)


@pytest.mark.parametrize("options", [Options(seed=5), Options(edges=True)])
def test_options_that_the_baseline_cannot_serve_are_refused(options):
    with pytest.raises(MparityError, match="mparity record --"):
        RecordedOracle(open_course(FORMAT_1), options.seed, options.edges)


def test_record_then_verify_with_no_octave(make_course, mparity):
    root = make_course(FILES)
    assert "mparity record" in mparity("verify", root, "--recorded").stderr
    assert mparity("record", root, "--seed", 3).returncode == 0
    command = [sys.executable, "-X", "importtime", "-m", "mparity", "verify", root]
    finished = subprocess.run(
        [*command, "--recorded", "-k", "solve_for"],
        env=os.environ | {"OCTAVE_EXECUTABLE": str(root / "no-octave")},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stdout
    assert "1 of 1 passed" in finished.stdout
    assert "oct2py" not in finished.stderr
