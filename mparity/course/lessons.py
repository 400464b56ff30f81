"""Start a new course from the bundled lessons."""

import shutil
from pathlib import Path

from mparity.model.errors import MparityError

_FOLDERS = ("reference_m", "ports")
_SETTINGS = "mparity.toml"


def init_course(folder: Path) -> None:
    """Copy the lessons into a new or empty folder."""
    lessons = _bundled_lessons()
    try:
        _require_empty(folder)
        for source in _lesson_files(lessons):
            target = folder / source.relative_to(lessons)
            target.parent.mkdir(parents=True, exist_ok=True)
            # Contents only: the files of a read-only installation must come out editable.
            shutil.copyfile(source, target)
    except OSError as error:
        raise MparityError(f"Cannot create the course in {folder}: {error.strerror}.") from error


def _require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise MparityError(f"{folder} exists and is not an empty folder. Name a new or empty one.")


def _bundled_lessons() -> Path:
    """A wheel has the lessons inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent.parent
    packaged = package / "lessons"
    return packaged if packaged.is_dir() else package.parent


def _lesson_files(lessons: Path) -> list[Path]:
    found = [path for name in _FOLDERS for path in (lessons / name).rglob("*")]
    files = [path for path in found if path.is_file() and path.parent.name != "__pycache__"]
    return [*files, lessons / _SETTINGS]
