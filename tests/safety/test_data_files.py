"""A port gets the files that its original reads, and none that it writes."""

import numpy as np
import pytest

from mparity.course.course import open_course
from mparity.course.file_guess import files_used
from mparity.grade.preparing import prepare
from mparity.model import limits
from mparity.model.cases import Interface, Reference
from mparity.model.errors import MparityError
from mparity.system.progress import no_progress

MARKS = {"m:midterm-marks.csv": "1,97\n", "m:marks.mat": "1 97\n"}
COURSE = MARKS | {
    "lesson.m": """
        houses = csvread('house_data.csv');
        for k = 1:2
          extra(k) = load(sprintf('set%d.txt', k));
        end
        fit = sum(houses) + extra
        name = 'fit.txt';
        save(name, 'fit', '-ascii');
        again = load(name);
        clear again name
    """,
    "m:house_data.csv": "1,2\n3,4\n",
    "m:set1.txt": "1\n",
    "m:set2.txt": "2\n",
    "m:solutions.txt": "5 8\n",
    "m:fit.txt": "5 8\n",
    "mparity.toml": "[originals.lesson]\npoints = 1\n",
}
READ = {"house_data.csv", "set1.txt", "set2.txt"}


def hollow(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def test_students_get_only_the_files_that_were_read(make_course):
    (exercise,) = prepare(open_course(make_course(COURSE)), None, no_progress).exercises
    assert exercise.data.keys() == READ
    assert exercise.written == ("fit.txt",)


def test_without_a_record_of_its_reads_they_get_those_that_it_spells_out(make_course):
    course = open_course(make_course(COURSE))
    needs = course.library.needs(course.originals[0])
    files = files_used(needs, Reference(Interface("lesson", "script")))
    assert (set(files.read), files.written) == (READ, ("fit.txt",))


@pytest.mark.parametrize(
    "path", ["'fit.txt'", "'../reference_m/fit.txt'", "'ROOT/reference_m/fit.txt'"]
)
def test_a_port_that_loads_the_originals_output_does_not_pass(check, tmp_path, path):
    path = path.replace("ROOT", str(tmp_path / "course0"))
    ported = {"lesson.py": f"import numpy as np\nfit = np.loadtxt({path})", "py:fit.txt": "5 8\n"}
    result = check(COURSE | ported)["lesson"]
    assert result.verdict == "broken"
    assert "fit.txt" in result.message


def test_a_huge_file_beside_a_script_is_not_touched(make_course, mparity):
    files = {"lesson.m": "y = 2 * load('my_data.csv')", "m:my_data.csv": "3\n"}
    root = make_course(files | {"lesson.py": "import numpy\ny = 2 * numpy.loadtxt('my_data.csv')"})
    hollow(root / "reference_m/video.csv", 3 * 2**30)
    assert mparity("verify", cwd=root).returncode == 0


def test_a_large_file_is_read_in_place_and_changed_in_the_copy(check, tmp_path):
    data = np.arange(2**20, dtype=float).tobytes()
    original = """
        f = fopen('big.bin', 'r+'); fwrite(f, 7, 'double'); frewind(f);
        total = sum(fread(f, Inf, 'double'))
    """
    port = "import numpy as np\ntotal = np.fromfile('big.bin').sum() + 7\nopen('big.bin', 'w')"
    assert check({"lesson.m": original, "lesson.py": port, "m:big.bin": data})["lesson"].passed
    assert (tmp_path / "course0/reference_m/big.bin").read_bytes() == data


def test_data_too_large_for_grading_is_named(make_course, monkeypatch):
    monkeypatch.setattr(limits, "STAGED_BYTES", 2 * limits.MEGABYTE)
    settings = {"mparity.toml": "[originals.lesson]\npoints = 1\n"}
    root = make_course(settings | {"lesson.m": "f = fopen('huge.bin');\ny = fread(f, 2) + 1"})
    hollow(root / "reference_m/huge.bin", 3 * 2**20)
    with pytest.raises(MparityError, match=r"2 MB.*huge\.bin"):
        prepare(open_course(root), None, no_progress)
