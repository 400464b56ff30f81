"""Input past each limit is refused by name, with little memory to spare."""

import json
import os
import re
import resource
import socket
import zipfile
from contextlib import closing

import numpy as np
import psutil
import pytest

from mparity.course.course import open_course
from mparity.course.live_scripts import read_code
from mparity.course.markdown import WORD
from mparity.model import limits
from mparity.model.cases import Interface, Reference
from mparity.model.errors import MparityError
from mparity.model.limits import MEGABYTE
from mparity.python.protocol import Replies
from mparity.reference import baseline
from mparity.system.store import Store

FIGURES = {
    "One `.m`, `.py` or `.toml` file, or the code of a notebook": [limits.SOURCE_BYTES / MEGABYTE],
    "The code of a Live Script; its code and prose, unpacked": [
        limits.SOURCE_BYTES // limits.MEGABYTE,
        limits.LIVE_SCRIPT_BYTES // limits.MEGABYTE,
    ],
    "The stored outputs of a Live Script, unpacked; their text": [
        limits.LIVE_SCRIPT_BYTES // MEGABYTE,
        limits.STORED_TEXT_BYTES // MEGABYTE,
    ],
    "One notebook with its outputs": [limits.SUBMISSION_BYTES / limits.MEGABYTE],
    "Blocks and brackets inside each other in MATLAB code": [limits.SYNTAX_NESTING],
    "Files in a course": [limits.COURSE_FILES],
    "Data files that one graded original reads": [limits.STAGED_BYTES / MEGABYTE],
    "One result, or the arguments of one call": [limits.VALUE_BYTES / MEGABYTE],
    "One original's part of a baseline, or one reply of a port": [limits.MESSAGE_BYTES / MEGABYTE],
    "Cells and structs inside each other; parts of a key": [limits.NESTING],
    "The cache; one entry of it": [
        limits.CACHE_BYTES // MEGABYTE,
        limits.CACHED_ENTRY_BYTES // MEGABYTE,
    ],
    "`cases`": [limits.CASES],
    "`timeout`": [limits.LONGEST_SECONDS],
    "Loading a port": [limits.PORT_LOADING_SECONDS],
    "Plotted data of one run": [
        limits.PLOTTED_SERIES,
        limits.PLOTTED_POINTS,
        limits.PLOTTED_PIXELS,
    ],
    "Text that a port prints or writes in one run": [limits.PRINTED_CHARACTERS],
    "Numbers that one place of an original shows in one run": [limits.SHOWN_NUMBERS],
    "Earlier values of one variable of a port": [limits.HELD_NUMBERS],
}


def test_the_manual_gives_the_figures_that_the_code_uses(repository):
    manual = (repository / "docs/reference.md").read_text()
    rows = re.findall(r"^\| (.*?) \| (\d.*?) \|", manual.partition("## Limits")[2], re.M)
    stated = {what: [int(n) for n in re.findall(r"\d+", f.replace(",", ""))] for what, f in rows}
    assert stated == FIGURES
    assert f"| `timeout` | {limits.SECONDS_PER_RUN:g} |" in manual


@pytest.fixture
def little_memory():
    before = resource.getrlimit(resource.RLIMIT_AS)
    cap = psutil.Process().memory_info().vms + 128 * MEGABYTE
    resource.setrlimit(resource.RLIMIT_AS, (cap, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_AS, before)


def hollow_file(path, size):
    with path.open("wb") as file:
        file.truncate(size)


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        (f"cases = {limits.CASES + 1}", "10000"),
        (f"timeout = {limits.LONGEST_SECONDS + 1}", "86400"),
        ("a" + ".a" * limits.NESTING + " = 1", "limit of 32"),
    ],
)
def test_settings(make_course, little_memory, settings, phrase):
    with pytest.raises(MparityError, match=phrase):
        open_course(make_course({"s.m": "y = 1", "mparity.toml": settings}))


def test_a_huge_settings_file(make_course, little_memory):
    root = make_course({"s.m": "y = 1"})
    hollow_file(root / "mparity.toml", 2**32)
    with pytest.raises(MparityError, match="2 MB"):
        open_course(root)


def test_too_many_files(make_course, little_memory):
    folder = make_course({"s.m": "y = 1"}) / "reference_m"
    for k in range(limits.COURSE_FILES):
        (folder / str(k)).hardlink_to(folder / "s.m")
    with pytest.raises(MparityError, match="50,000 files"):
        open_course(folder.parent)


def test_a_long_reply(little_memory):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.sendall((limits.MESSAGE_BYTES + 1).to_bytes(8, "little"))
        with pytest.raises(MparityError, match="past the limit"):
            Replies(ours).next()


@pytest.mark.parametrize(("claimed", "phrase"), [(2**31, "1024 MB"), (10, "damaged")])
def test_a_baseline_that_inflates(tmp_path, little_memory, claimed, phrase):
    path = tmp_path / baseline.FILE_NAME
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("index.json", "w") as member:
            for _ in range(160 if claimed < limits.MESSAGE_BYTES else 1):
                member.write(bytes(MEGABYTE))
        archive.getinfo("index.json").file_size = claimed
    with pytest.raises(MparityError, match=phrase):
        baseline.Baseline(path)


def test_a_baseline_that_could_not_be_read_is_not_written(little_memory):
    spreads = {"case": {"y": np.broadcast_to(0.0, limits.MESSAGE_BYTES // 8 + 1)}}
    entry = baseline.Entry({}, Reference(Interface("f", "function")), spreads)
    with pytest.raises(MparityError, match="answers of f pass 1024 MB"):
        baseline.encode(baseline.Header(0, False, {}), {"f": entry})


def entities(depth):
    """XML that expands to ten to this power of letters."""
    levels = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 10}">' for k in range(depth))
    return f'<!DOCTYPE a [<!ENTITY e0 "x">{levels}]><a>&e{depth};</a>'.encode()


CODE = f'<p xmlns:w="{WORD[1:-1]}"><w:p><w:pStyle w:val="code"/><w:t>{{}}</w:t></w:p></p>'


@pytest.mark.parametrize(
    ("pieces", "phrase"),
    [
        ([bytes(MEGABYTE)] * 160, "text of a.mlx is larger than 20 MB"),
        ([CODE.format("x" * limits.SOURCE_BYTES).encode()], "code of a.mlx is larger than 2 MB"),
        ([entities(12)], "damaged"),
    ],
    ids=["inflating", "long code", "entities"],
)
def test_a_live_script(tmp_path, little_memory, pieces, phrase):
    with (
        zipfile.ZipFile(tmp_path / "a.mlx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("matlab/document.xml", "w") as member,
    ):
        member.writelines(pieces)
    with pytest.raises(MparityError, match=phrase):
        read_code(tmp_path / "a.mlx")


@pytest.mark.parametrize("start", ["", "x = 1\n%[appendix]"])
def test_a_huge_plain_live_script(tmp_path, little_memory, start):
    (path := tmp_path / "a.m").write_text(start)
    os.truncate(path, 2**32)
    with pytest.raises(MparityError, match="20 MB" if start else "2 MB"):
        read_code(path)


def test_a_huge_entry_of_the_cache_is_not_read_and_is_removed(tmp_path, little_memory):
    with closing(Store(tmp_path)) as store:
        store.put("a", b"1")
        os.truncate(next(tmp_path.iterdir()), 2**32)
        assert store.get("a") is None
    assert not any(tmp_path.iterdir())


def brackets(depth):
    return f"y = {'(' * depth}0.5{')' * depth}\nz = 0.25"


HALF = "y = 0.5\nz = 0.25\n"
NESTED = "y = {0.5}; for k = 1:40, y = {y}; end"
# By name: the original, its port, the verdict, and a phrase of the result.
RUNS = {
    "long_original": ("%" * limits.SOURCE_BYTES + "\n" + HALF, HALF, "inconclusive", "2 MB"),
    "long_port": (HALF, "#" * limits.SOURCE_BYTES + "\n" + HALF, "broken", "2 MB"),
    "most_brackets": (brackets(limits.SYNTAX_NESTING), HALF, "identical", ""),
    "brackets": (brackets(limits.SYNTAX_NESTING + 1), "z = 0.25", "inconclusive", "limit of 64"),
    "blocks": ("if 1\n" * 900 + HALF + "end\n" * 900, HALF, "inconclusive", "limit of 64"),
    "large": ("y = zeros(6000);", HALF, "inconclusive", "limit of 256 MB"),
    "long_range": ("y = 1:1e10;", HALF, "inconclusive", "limit of 256 MB"),
    "large_port": (HALF, "import numpy\ny = z = numpy.zeros(2**25 + 1)", "different", "256 MB"),
    "deep": (NESTED, "y = [0.5]", "different", ""),
    "deep_port": (HALF, "y = z = ['a']\ny.append(y)", "different", ""),
    "hollow": ("y = char(zeros(1e10, 0));", HALF, "inconclusive", "empty rows"),
    "takes_much": (
        "function y = takes_much(x)\ny = 0.5;",
        "def takes_much(x=0):\n    return 0.5",
        "inconclusive",
        "limit of 256 MB",
    ),
    "caller": ("y = takes_much(zeros(6000))", HALF, "identical", ""),
    "plots": ("y = 1 / 2\nplot(zeros(1, 1e6 + 1))", HALF, "identical", ""),
    "talks": ("y = 0.5\ndisp(blanks(1e7))", HALF + "print(' ' * 10**7)", "identical", ""),
    "talks_first": ("disp(1 / 3)", "print(' ' * 10**7, 1 / 3)", "inconclusive", "8,000,000 char"),
    "endless": ("while 1, end", HALF, "inconclusive", "still running after 0.2 s"),
}


def test_one_refusal_does_not_stop_the_others(make_course, mparity, tmp_path):
    files = {f"{name}.m": run[0] for name, run in RUNS.items()}
    files |= {f"{name}.py": run[1] for name, run in RUNS.items()}
    root = make_course(files | {"mparity.toml": "cases = 0\noriginals.endless.timeout = 0.2"})
    cap = (2048 * MEGABYTE,) * 2
    run = mparity(
        *("verify", root, "--json", tmp_path / "out.json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap),
    )
    assert run.returncode == 1, run.stderr
    results = {r["original"]: r for r in json.loads((tmp_path / "out.json").read_text())["results"]}
    unexpected = {
        name: (results[name]["verdict"], results[name]["message"], results[name]["mismatch"])
        for name, (_, _, verdict, phrase) in RUNS.items()
        if results[name]["verdict"] != verdict or phrase not in str(results[name])
    }
    assert not unexpected
