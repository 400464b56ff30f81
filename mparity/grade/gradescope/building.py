"""Making the autograder's zip."""

import io
import stat
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from mparity.codec import wire
from mparity.grade.assignment import Assignment
from mparity.grade.gradescope.running import ASSIGNMENT_FILE
from mparity.model.errors import MparityError
from mparity.python.launcher import PACKAGE
from mparity.system.saving import check_destination, save

_SIGNATURE = b"mparity autograder"
_SCRIPTS = ("setup.sh", "run_autograder")
# What grading imports, then what students may import. Each is taken if the instructor has it.
_LIBRARIES = (
    *("msgspec", "numpy", "platformdirs", "psutil"),
    *("matplotlib", "pandas", "scipy", "scikit-learn", "seaborn", "statsmodels", "sympy"),
)
# These confine students' code. An instructor has them only on Linux.
_CONFINING = ("landlock>=1.0.0.dev5", "pyseccomp>=0.1.2")


def check_autograder_path(path: Path) -> None:
    check_destination(path)
    if path.exists() and not _is_autograder(path):
        raise MparityError(
            f"{path} exists, and mparity did not make it. Move it, or name another with --out."
        )


def save_autograder(path: Path, assignment: Assignment) -> None:
    check_autograder_path(path)
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        archive.comment = _SIGNATURE
        for name, data in _members(assignment):
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    save(path, contents.getvalue())


def _is_autograder(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _SIGNATURE
    except (OSError, zipfile.BadZipFile):
        return False


def _members(assignment: Assignment) -> Iterator[tuple[str, str | bytes]]:
    for name in _SCRIPTS:
        yield name, Path(__file__).with_name(name).read_bytes()
    yield "python-version", f"{sys.version_info.major}.{sys.version_info.minor}\n"
    yield "requirements.txt", "".join(_requirements())
    # The instructor's choices name students, by ids that Gradescope does not know.
    yield ASSIGNMENT_FILE, wire.encode(replace(assignment, choices={}))
    for path in sorted(PACKAGE.rglob("*.py")):
        if not path.is_relative_to(PACKAGE / "lessons"):
            yield f"mparity/{path.relative_to(PACKAGE).as_posix()}", path.read_bytes()


def _requirements() -> Iterator[str]:
    """The versions with which the instructor's own ports have just passed."""
    for name in _LIBRARIES:
        if installed := next(iter(metadata.distributions(name=name)), None):
            # What follows a plus names a private build, which no index has.
            yield f"{name}=={installed.version.partition('+')[0]}\n"
    yield from (f"{requirement}\n" for requirement in _CONFINING)
