"""From each kind of download to each student's files."""

import io
import random
import stat
import zipfile

import pytest

from mparity.grade.intake.submissions import open_submissions
from mparity.grade.pages import page_names
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.grades import RefusedError, Student

PERSIAN = "دانشجوی نمونه‌ای"
ROSTER = f"""---
submission_9:
  :submitters:
  - :name: Student A
    :sid: '007'
    :email: a@example.edu
  :created_at: 2026-01-02 10:00:00.000000000 Z
submission_10:
  :submitters:
  - :name: Student A
    :sid: '007'
    :email: a@example.edu
  - :name: {PERSIAN}
    :sid:
    :email: b@example.edu
  :created_at: !ruby/object:Time 2026-01-03 10:00:00.000000000 Z
"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return contents.getvalue()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def handed_in(path):
    """The layout, and each student's files or the reason that they were refused."""
    found = {}
    with open_submissions(path, ["cost"]) as intake:
        for submission in intake.submissions:
            try:
                found[submission.student] = submission.read()
            except RefusedError as error:
                found[submission.student] = str(error)
    return intake.layout, found


NEW = {"cost.py": b"new"}
DOWNLOADS = {
    None: (
        {
            "a/cost.py": "new",
            "a/.ipynb_checkpoints/cost-checkpoint.py": "old",
            "__MACOSX/a/._cost.py": "",
            "b.zip": zipped({"cost.py": "new", "__MACOSX/._cost.py": ""}),
            f"{PERSIAN}.ipynb": "{}",
            "instructions.pdf": "",
        },
        {Student("a"): NEW, Student("b"): NEW, Student(PERSIAN): {f"{PERSIAN}.ipynb": b"{}"}},
    ),
    "Canvas": (
        {
            "astudent_11_999_cost.py": "old",
            "astudent_11_1000_cost-1.py": "new",
            "astudent_11_1001_part-2.py": "",
            "bstudent_LATE_12_1002_work.zip": zipped(NEW),
        },
        {
            Student("11", "astudent"): NEW | {"part-2.py": b""},
            Student("12", "bstudent", late=True): NEW,
        },
    ),
    "Moodle": (
        {
            "Student A_21_assignsubmission_file/cost.py": "new",
            "Student B_22_assignsubmission_file_/cost.py": "new",
            f"{PERSIAN}_23_assignsubmission_file_cost.py": "new",
        },
        {
            Student("21", "Student A"): NEW,
            Student("22", "Student B"): NEW,
            Student("23", PERSIAN): NEW,
        },
    ),
    "Blackboard": (
        {
            "Lab_1_user_a_attempt_2026-01-02-10-00-00_cost.py": "old",
            "Lab_1_user_a_attempt_2026-01-02-10-00-00_draft.py": "old",
            "Lab_1_user_a_attempt_2026-01-03-09-00-00_cost.py": "new",
            "Lab_1_user_a_attempt_2026-01-03-09-00-00.txt": "Name: Student A (user_a)\r\n",
            "Lab_1_b_attempt_2026-01-02-11-00-00_cost.py": "new",
        },
        {Student("user_a", "Student A"): NEW, Student("b"): NEW},
    ),
    "Gradescope": (
        {
            "submission_metadata.yml": ROSTER,
            "submission_9/cost.py": "old",
            "submission_10/cost.py": "new",
        },
        {
            Student("007", "Student A", ("a@example.edu",)): NEW,
            Student("b@example.edu", PERSIAN): NEW,
        },
    ),
}


@pytest.mark.parametrize("form", ["folder", "zip", "zip of a folder"])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_each_download_gives_the_latest_files_under_their_own_names(tmp_path, layout, form):
    files, expected = DOWNLOADS[layout]
    if form == "zip of a folder":
        files = {f"week 1/{name}": data for name, data in files.items()}
    path = write(tmp_path, files if form == "folder" else {"all.zip": zipped(files)})
    assert handed_in(path if form == "folder" else path / "all.zip") == (layout, expected)


def test_a_class_of_one_is_not_split_into_its_files(tmp_path):
    write(tmp_path, {"all.zip": zipped({"a/cost.py": "new", "a/helper.py": ""})})
    assert list(handed_in(tmp_path / "all.zip")[1]) == [Student("a")]


def test_a_name_survives_a_zip_that_does_not_flag_it_as_utf8(tmp_path):
    name = PERSIAN.encode()
    data = zipped({f"{'x' * len(name)}/cost.py": "new"}).replace(b"x" * len(name), name)
    write(tmp_path, {"all.zip": data})
    assert handed_in(tmp_path / "all.zip")[1] == {Student(PERSIAN): NEW}


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else NEW)


REFUSED = {
    "escaping": (zipped({"../../cost.py": ""}), "outside its folder"),
    "escaping on Windows": (zipped({"..\\cost.py": ""}), "outside its folder"),
    "absolute": (zipped({"/cost.py": ""}), "outside its folder"),
    "link": (zipped({link("cost.py"): "../b/cost.py"}), "is a link"),
    "large": (zipped({"cost.py": bytes(limits.MEGABYTE + 1)}), "more than 1 MB"),
    "many": (zipped({f"{k}.py": "" for k in range(21)}), "more than 20 files"),
    "deep": (nested(limits.ARCHIVE_NESTING), "nested more than"),
    "cut short": (zipped(NEW)[:-9], "not a zip"),
    "unbounded method": (zipped(NEW, zipfile.ZIP_BZIP2), "other than Deflate"),
}


@pytest.mark.parametrize(("archive", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_archive_refuses_that_student_alone(tmp_path, monkeypatch, archive, reason):
    monkeypatch.setattr(limits, "SUBMISSION_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(limits, "SUBMISSION_FILES", 20)
    found = handed_in(write(tmp_path, {"a.zip": archive, "b/cost.py": "new"}))[1]
    assert reason in found[Student("a")]
    assert found[Student("b")] == NEW


def test_a_link_to_a_classmate_is_not_followed(tmp_path):
    write(tmp_path, {"a/notes.txt": "", "b/cost.py": "new"})
    (tmp_path / "a/cost.py").symlink_to(tmp_path / "b/cost.py")
    (tmp_path / "c").symlink_to(tmp_path / "b")
    assert list(handed_in(tmp_path)[1].values()) == ["cost.py is a link", NEW, "c is a link"]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"text", "neither a folder nor a whole zip"),
        (zipped({}), "holds no submissions"),
        (zipped({"submission_metadata.yml": "[", "submission_1/a.py": ""}), "Export it again"),
    ],
    ids=["no zip", "empty", "damaged roster"],
)
def test_what_holds_no_class_gets_a_message(tmp_path, contents, message):
    with pytest.raises(MparityError, match=message):
        handed_in(write(tmp_path, {"all.zip": contents}) / "all.zip")


def assert_read_or_refused(path):
    try:
        found = handed_in(path)[1]
    except MparityError:
        return
    pages = page_names(found).values()
    assert len({page.casefold() for page in pages}) == len(found)
    assert all(page.count("/") == 1 and len(page.encode()) < 230 for page in pages)
    names = [name for files in found.values() if isinstance(files, dict) for name in files]
    assert not [name for name in names if {"", ".."} & set(name.split("/"))]


def test_any_names_are_read_or_refused(tmp_path):
    pieces = [
        *("a", "A", "7", "_", "_7_8_", "/", "/", "..", ".", "\\", " ", "\n", "-1", "۷", "²", "C:"),
        *(".py", ".zip", ".txt", "_LATE", "_7_assignsubmission_file", "submission_9", PERSIAN),
        *("x_y_attempt_2026-01-02-10-00-00", "9" * 5000),
    ]
    draw = random.Random(0)
    for _ in range(1000):
        names = ["".join(draw.choices(pieces, k=draw.randint(1, 5))) for _ in range(3)]
        files = dict.fromkeys(names[: draw.randint(1, 3)], draw.choice([b"", zipped(NEW)]))
        files |= {"submission_metadata.yml": ROSTER} if draw.random() < 0.03 else {}
        assert_read_or_refused(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip")


@pytest.mark.parametrize("layout", DOWNLOADS)
def test_a_damaged_download_is_read_or_refused(tmp_path, layout):
    draw = random.Random(0)
    for _ in range(100):
        files = dict(DOWNLOADS[layout][0])
        name = draw.choice(list(files))
        is_inside = draw.random() < 0.4 and files[name]
        whole = files[name] if is_inside else zipped(files)
        data = bytearray(whole.encode() if isinstance(whole, str) else whole)
        for _ in range(draw.randint(1, 4)):
            data[draw.randrange(len(data))] = draw.choice([draw.randrange(256), *b"\xff:[- "])
        archive = zipped(files | {name: data}) if is_inside else data
        assert_read_or_refused(write(tmp_path, {"all.zip": archive}) / "all.zip")
