"""Each run finds the files and folders that the original found, and no earlier run's output."""

import pytest

from mparity.course.course import open_course
from mparity.grade.marking import Marker
from mparity.grade.preparing import prepare
from mparity.model.grades import Student
from mparity.python.sandbox.launchers import student_launcher
from mparity.system.progress import no_progress

HEAD = "import glob, os, shutil\nimport numpy as np\n"
SETTINGS = {"mparity.toml": "cases = 0\n[originals.lesson]\npoints = 1\n"}


@pytest.fixture
def away(tmp_path):
    folder = tmp_path / "away"
    folder.mkdir()
    (folder / "a.txt").write_text("3\n")
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.txt": "3\n"}


def test_a_student_finds_what_the_original_needs_and_no_more(make_course, away, tmp_path):
    original = f"""
        listed = numel(dir('scans/*.csv'))
        found = isfile('marks.txt') + isfolder('empty')
        y = 2 * load('{away}/a.txt')
        if isfile('out/y.txt'), y = load('out/y.txt'); end
        save('out/y.txt', 'y', '-ascii');
    """
    work = f"""{HEAD}
listed = len(glob.glob('scans/*.csv'))
found = int(os.path.isfile('marks.txt')) + os.path.isdir('empty')
y = 2 * np.loadtxt('{away}/a.txt')
np.savetxt('out/y.txt', [y])
y += sum(len(open(name).read()) for name in ['marks.txt', *glob.glob('scans/*')])
y += len(os.listdir('empty')) + np.loadtxt('a.txt') - 3
"""
    names = ("scans/1.csv", "scans/2.csv", "scans/key.txt", "marks.txt", "empty/x", "out/y.txt")
    files = {f"m:{name}": "97\n" for name in names} | {"lesson.m": original}
    assignment = prepare(open_course(make_course(SETTINGS | files)), None, no_progress)
    (exercise,) = assignment.exercises
    assert b"97" not in b"".join(data.tobytes() for data in exercise.data.values())
    marker = Marker(assignment, student_launcher(1024, [tmp_path], is_confined=True))
    (mark,) = marker.grade(Student("a"), {"lesson.py": work.encode()}).marks
    assert (mark.result.verdict, mark.result.message) == ("identical", None)


REUSING = """
    rate = 4;
    if exist('fit.txt', 'file')
      y = load('fit.txt');
    else
      y = 5 * rate;
      save('fit.txt', 'y', '-ascii');
    end
    y
"""


@pytest.mark.parametrize(
    ("port", "verdict"),
    [("y = 5 * rate", "identical"), ("y = np.loadtxt('fit.txt')", "broken")],
    ids=["computes", "loads"],
)
def test_an_earlier_output_is_hidden_if_the_original_can_do_without(check, port, verdict):
    files = {"lesson.m": REUSING, "m:fit.txt": "7\n", "lesson.py": f"{HEAD}rate = 4\n{port}"}
    assert check(files)["lesson"].verdict == verdict


def test_a_file_that_is_updated_is_data_if_the_original_needs_it(check):
    files = {
        "lesson.m": "y = load('n.txt') + 1\nsave('n.txt', 'y', '-ascii');",
        "lesson.py": f"{HEAD}y = np.loadtxt('n.txt') + 1\nnp.savetxt('n.txt', [y])",
    }
    assert check(files | {"m:n.txt": "7\n"})["lesson"].verdict == "identical"


LOGGING = "dlmwrite('log.txt', x, '-append'); y = x * numel(load('log.txt'));"
LOGGING_PORT = "print(x, file=open('log.txt', 'a')); return x * np.loadtxt('log.txt').size"


@pytest.mark.parametrize(
    ("original", "port"),
    [(LOGGING, "return x"), (LOGGING, LOGGING_PORT)],
    ids=["original", "both"],
)
def test_a_function_that_writes_starts_each_case_afresh(check, original, port):
    files = {
        "f.m": f"function y = f(x)\n{original}",
        "f.py": f"{HEAD}def f(x):\n    {port}",
        "mparity.toml": "cases = 3\noriginals.f.calls = ['f(1.5)', 'f(2.5)']",
    }
    result = check(files)["f"]
    assert result.verdict == "identical"
    assert result.cases > 2


def test_a_port_finds_the_folders_that_the_original_lists(check):
    files = {
        "lesson.m": "y = numel(dir(['sc' 'ans'])) - 2 + numel(glob(['lo' 'gs/*.x']))",
        "lesson.py": f"{HEAD}y = len(os.listdir('sc' + 'ans')) + len(glob.glob('lo' + 'gs/*.x'))",
    }
    data = dict.fromkeys(("m:scans/a", "m:scans/b", "m:scans/deep/c", "m:logs/d.x"), "")
    assert check(files | data)["lesson"].verdict == "identical"


# Each leaves AWAY/a.txt's number in the file that it names last.
COPIES = {
    "copy": ("copyfile('AWAY/a.txt', 'AWAY/b.txt');", "AWAY/b.txt"),
    "copy a pattern": ("mkdir('d'); copyfile('AWAY/*.txt', 'd');", "d/a.txt"),
    "copy a pattern to a new folder": ("copyfile('AWAY/*.txt', 'AWAY/d');", "AWAY/d/a.txt"),
    "copy a folder": ("copyfile('AWAY', 'd');", "d/a.txt"),
    "copy here": ("copyfile('AWAY/a.txt');", "a.txt"),
    "copy over": ("csvwrite('b', 3); copyfile('b', 'AWAY/a.txt', 'f');", "AWAY/a.txt"),
    "move": ("movefile('AWAY/a.txt', 'AWAY/b.txt'); assert(~isfile('AWAY/a.txt'));", "AWAY/b.txt"),
    "move here": ("movefile('AWAY/a.txt');", "a.txt"),
    "move a folder": ("movefile('AWAY', 'd'); assert(~isfolder('AWAY'));", "d/a.txt"),
    "move into a folder": ("mkdir('d'); movefile('AWAY', 'd');", "d/away/a.txt"),
    "move onto itself": ("assert(~movefile('AWAY/a.txt', 'AWAY'));", "AWAY/a.txt"),
    "a failed copy": ("assert(~copyfile('AWAY/a.txt', 'no/such/b'));", "AWAY/a.txt"),
    "a failed move": ("assert(~movefile('AWAY/a.txt', 'no/such/b'));", "AWAY/a.txt"),
}


@pytest.mark.parametrize(("code", "name"), COPIES.values(), ids=COPIES)
def test_copyfile_and_movefile_work_within_the_copy(make_course, verifier_of, away, code, name):
    original = f"{code}\ny = load('{name}')".replace("AWAY", str(away))
    course = open_course(make_course(SETTINGS | {"lesson.m": original}))
    reference = verifier_of(course).oracle.reference(course.originals[0])
    assert reference.problem is None
    assert reference.expected["script"].values["y"].data.item() == 3
    assert [path.name for path in (course.root / "reference_m").iterdir()] == ["lesson.m"]


PORTS = {
    "os.remove": "os.remove('fit.txt')",
    "Path.unlink": "import pathlib; pathlib.Path('fit.txt').unlink()",
    "copy2": "shutil.copy2('AWAY/a.txt', 'AWAY/b.txt'); y *= np.loadtxt('AWAY/b.txt') / 3",
    "copy2 here": "shutil.copy2('AWAY/a.txt', '.'); y *= np.loadtxt('a.txt') / 3",
    "copytree": "shutil.copytree('AWAY', 'd'); y *= np.loadtxt('d/a.txt') / 3",
    "move": "shutil.move('AWAY/a.txt', 'b.txt'); y *= np.loadtxt('b.txt') / 3",
}


@pytest.mark.parametrize("code", PORTS.values(), ids=PORTS)
def test_a_port_may_copy_files_and_remove_a_hidden_one(check, away, tmp_path, code):
    port = f"{HEAD}rate = 4\ny = 5 * rate\n{code}".replace("AWAY", str(away))
    files = {"lesson.m": REUSING, "m:fit.txt": "7\n", "py:fit.txt": "7\n", "lesson.py": port}
    result = check(SETTINGS | files)["lesson"]
    assert (result.verdict, result.message) == ("identical", None)
    assert (tmp_path / "course0/ports/fit.txt").exists()
