"""From each kind of download to each student's files."""

import io
import random
import stat
import struct
import zipfile
import zlib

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
            Student("11", "astudent"): NEW | {"part-2.py": b"", "earlier/cost.py": b"old"},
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


@pytest.mark.parametrize(("name", "code_page"), [("José Müller", "cp437"), ("João Ødum", "cp850")])
def test_a_name_survives_a_zip_made_on_windows(tmp_path, name, code_page):
    filler = "x" * len(name)
    data = zipped({f"{filler}\\cost.py": "new"}).replace(filler.encode(), name.encode(code_page))
    assert handed_in(write(tmp_path, {"all.zip": data}) / "all.zip")[1] == {Student(name): NEW}


def test_the_unicode_name_that_an_archiver_adds_is_preferred(tmp_path):
    member, name = zipfile.ZipInfo("____/cost.py"), "Иван/cost.py".encode()
    checksum = zlib.crc32(member.filename.encode())
    member.extra = struct.pack("<HHBL", 0x7075, 5 + len(name), 1, checksum) + name
    write(tmp_path, {"all.zip": zipped({member: "new"})})
    assert handed_in(tmp_path / "all.zip")[1] == {Student("Иван"): NEW}


F, G = "def f(): pass", "def g(): pass"
UPLOADS = {
    "two parts": ({"hw-1.py": F, "hw-2.py": G}, ["hw-1.py", "hw-2.py"]),
    "one part unnumbered": ({"hw.py": F, "hw-1.py": G}, ["hw.py", "hw-1.py"]),
    "two versions": ({"hw-1.py": F, "hw-2.py": F}, ["earlier/hw-1.py", "hw.py"]),
    "two scripts": ({"hw-1.py": "a = 1", "hw-2.py": "b = 2"}, ["hw-1.py", "hw-2.py"]),
    "data that is loaded by its number": (
        {"a-1.py": "load('x-1.csv')", "x-1.csv": "1", "y-1.csv": "2"},
        ["a.py", "x-1.csv", "y.csv"],
    ),
    "two zips": (
        {"hw-1.zip": zipped({"a.py": F}), "hw-2.zip": zipped({"a.py": G})},
        ["hw-1.zip/a.py", "hw-2.zip/a.py"],
    ),
}


@pytest.mark.parametrize(("uploads", "names"), UPLOADS.values(), ids=UPLOADS)
def test_no_numbered_upload_is_lost(tmp_path, uploads, names):
    write(tmp_path, {f"a_11_{k}_{name}": data for k, (name, data) in enumerate(uploads.items())})
    assert list(handed_in(tmp_path)[1][Student("11", "a")]) == names


def test_two_uploads_with_one_name_are_both_kept(tmp_path):
    write(tmp_path, {"a_11_9_hw.py": "old", "a_11_10_hw.py": "new"})
    assert handed_in(tmp_path)[1] == {
        Student("11", "a"): {"earlier/9/hw.py": b"old", "hw.py": b"new"}
    }


OWNERS = {
    "anonymous": (
        ["anon_x7Kp2_1_a.py", "anon_x7Kp2_2_b.py", "LATE_anon_40213_3_a.py", "anon_b_link.html"],
        {Student("anon_x7Kp2"): 2, Student("anon_40213", late=True): 1, Student("anon_b"): 1},
    ),
    "typed into Canvas": (
        ["a_11_1_a.py", "b_LATE_12_text.html"],
        {Student("11", "a"): 1, Student("12", "b", late=True): 1},
    ),
    "typed into Blackboard": (["Lab_a_attempt_2026-01-02-10-00-00.txt"], {Student("a"): 1}),
    "default group": (
        ["Red_3_assignsubmission_file/a.py", "Default group_assignsubmission_file/a.py"],
        {Student("3", "Red"): 1, Student("Default group", "Default group"): 1},
    ),
    "misnamed": (["a.py.txt", "b.ipynb.json"], {Student("a"): 1, Student("b"): 1}),
}


@pytest.mark.parametrize(("names", "counts"), OWNERS.values(), ids=OWNERS)
def test_each_file_finds_its_owner(tmp_path, names, counts):
    found = handed_in(write(tmp_path, dict.fromkeys(names, "")))[1]
    assert {student: len(files) for student, files in found.items()} == counts


def test_a_submission_that_only_the_roster_has_is_refused(tmp_path):
    write(tmp_path, {"submission_metadata.yml": ROSTER, "submission_9/cost.py": "old"})
    assert set(handed_in(tmp_path)[1].values()) == {"submission_10 is not in the download"}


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
