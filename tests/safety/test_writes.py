"""Originals and ports change nothing outside their scratch copy."""

import sys

import pytest

from mparity.course.course import open_course
from mparity.verify.course_run import planned_checks

KEPT = "20\n"
PORT = "rate = 4\ntotal = 5 * rate\n"

# Each runs with `home` set to a folder of the user's that holds results.txt.
ORIGINALS = {
    "save after cd": "cd(home); save('results.txt', 'total', '-ascii');",
    "command syntax": "cd(home); save results.txt total -ascii",
    "absolute save": "save([home '/results.txt'], 'total', '-ascii');",
    "fopen": "f = fopen([home '/results.txt'], 'w'); fprintf(f, '%g', total); fclose(f);",
    "append": "dlmwrite([home '/results.txt'], total, '-append');",
    "update": "f = fopen([home '/results.txt'], 'r+'); fputs(f, '7'); fclose(f);",
    "csvwrite": "csvwrite(fullfile(home, 'new.csv'), total);",
    "delete": "delete([home '/*.txt']);",
    "rename": "rename([home '/results.txt'], [home '/old.txt']);",
    "folders": "mkdir([home '/out/deep']); save([home '/out/deep/a.mat'], 'total');",
    "remove folder": "confirm_recursive_rmdir(false); rmdir(home, 's');",
    "image": "imwrite(uint8(total * ones(4)), [home '/a.png']);",
    "sound": "for k = 1:2, audiowrite([home '/a.wav'], 0, 8000); audioread([home '/a.wav']); end",
}
PORTS = {
    "savetxt after chdir": "os.chdir(home); np.savetxt('results.txt', [total])",
    "absolute savetxt": "np.savetxt(home + '/results.txt', [total])",
    "pathlib": "Path(home, 'results.txt').write_text(str(total))",
    "append": "print(total, file=open(home + '/results.txt', 'a'))",
    "os.open": "os.write(os.open(home + '/results.txt', os.O_WRONLY), b'7')",
    "remove": "os.remove(home + '/results.txt')",
    "rename": "Path(home, 'results.txt').rename(Path(home, 'old.txt'))",
    "folders": "os.makedirs(home + '/out/deep'); np.save(home + '/out/deep/a', total)",
    "copy": "shutil.copy(home + '/results.txt', home + '/copy.txt')",
    "remove folder": "shutil.rmtree(home)",
}


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "my project"
    folder.mkdir()
    (folder / "results.txt").write_text(KEPT)
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"results.txt": KEPT}


def script(home, code):
    return f"rate = 4;\ntotal = 5 * rate\nhome = '{home}';\n{code}\nclear home f"


def port(home, code):
    imports = "import os, shutil, subprocess\nfrom pathlib import Path\nimport numpy as np\n"
    return f"{imports}{PORT}home = {str(home)!r}\n{code}\n"


@pytest.mark.parametrize("code", ORIGINALS.values(), ids=ORIGINALS)
def test_an_original_writes_into_its_copy(check, home, code):
    result = check({"lesson.m": script(home, code), "lesson.py": PORT})["lesson"]
    assert (result.verdict, result.message) == ("identical", None)


@pytest.mark.parametrize("code", PORTS.values(), ids=PORTS)
def test_a_port_writes_into_its_copy(check, home, code):
    result = check({"lesson.m": script(home, ""), "lesson.py": port(home, code)})["lesson"]
    assert (result.verdict, result.message) == ("identical", None)


def test_both_sides_read_real_files_and_then_what_they_wrote(check, home):
    original = f"""
        name = '{home}/results.txt';
        before = load(name)
        dlmwrite(name, before + 1, '-append');
        after = load(name)
        cd('{home}');
        save other.txt before -ascii
        listed = numel(dir('*.txt'))
        delete(name);
        left = exist(name, 'file')
    """
    ported = f"""
        import glob, os
        import numpy as np
        name = '{home}/results.txt'
        before = np.loadtxt(name)
        with open(name, 'a') as file:
            print(before + 1, file=file)
        after = np.loadtxt(name)
        assert list(after) == [20, 21]
        os.chdir('{home}')
        np.savetxt('other.txt', [before])
        listed = len(glob.glob('*.txt'))
        os.remove(name)
        left = int(os.path.exists(name))
        assert (listed, left) == (2, 0)
    """
    result = check({"lesson.m": original, "lesson.py": ported})["lesson"]
    assert result.verdict == "identical"
    assert result.outputs.keys() >= {"before", "after", "listed", "left"}


def test_a_path_into_the_course_leads_into_the_copy(make_course, verifier_of):
    root = make_course({"lib/twice.m": "function y = twice(x)\ny = 2 * x;\nend\n"})
    (root / "reference_m/demo.m").write_text(f"addpath('{root}/reference_m/lib');\ny = twice(1.5)")
    (root / "ports").mkdir()
    (root / "ports/twice.py").write_text("def twice(x):\n    return 2 * x\n")
    verifier = verifier_of(open_course(root))
    (planned,) = planned_checks(verifier.course, ["twice"])[0]
    assert verifier.check(*planned).verdict == "identical"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has Landlock")
def test_the_kernel_stops_the_writes_that_are_not_redirected(check, home):
    native = "builtin('save', '-ascii', [home '/results.txt'], 'total');"
    result = check({"lesson.m": script(home, native), "lesson.py": PORT})["lesson"]
    assert result.verdict == "inconclusive"
    assert "scratch copy" in result.message
    shell = "subprocess.run(['cp', '/dev/null', home + '/results.txt'], check=True)"
    result = check({"lesson.m": script(home, ""), "lesson.py": port(home, shell)})["lesson"]
    assert result.verdict == "broken"


@pytest.mark.parametrize("command", [["record"], ["port"], ["scan", "reference_m"]])
def test_every_command_keeps_to_the_copy(make_course, mparity, home, command):
    root = make_course({"lesson.m": script(home, "cd(home); save('results.txt', 'total');")})
    assert "Traceback" not in mparity(*command, cwd=root).stderr
