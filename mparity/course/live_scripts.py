"""The code of a Live Script. An `.mlx` file is a zip, with its paragraphs in one XML document."""

import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

from mparity.model import limits
from mparity.model.errors import MparityError

SUFFIX = ".mlx"

_DOCUMENT = "matlab/document.xml"
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, KeyError, EOFError, RuntimeError)


def read_code(path: Path) -> str:
    """Without the prose, so that lines are numbered as in MATLAB's Live Editor."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_DOCUMENT) as member:
            document = member.read(limits.LIVE_SCRIPT_BYTES + 1)
        if len(document) > limits.LIVE_SCRIPT_BYTES:
            raise _too_large(path, "text", limits.LIVE_SCRIPT_BYTES)
        paragraphs = ElementTree.fromstring(document).iter(f"{_WORD}p")
    except OSError as error:
        raise MparityError(f"Cannot read {path}: {error.strerror}.") from error
    except _DAMAGE as error:
        raise MparityError(f"{path.name} is no Live Script, or is damaged.") from error
    code = "".join(f"{_text(paragraph)}\n" for paragraph in paragraphs if _is_code(paragraph))
    if len(code.encode()) > limits.SOURCE_BYTES:
        raise _too_large(path, "code", limits.SOURCE_BYTES)
    return code


def _is_code(paragraph: ElementTree.Element) -> bool:
    return any(style.get(f"{_WORD}val") == "code" for style in paragraph.iter(f"{_WORD}pStyle"))


def _text(paragraph: ElementTree.Element) -> str:
    return "".join(run.text or "" for run in paragraph.iter(f"{_WORD}t"))


def _too_large(path: Path, part: str, limit: int) -> MparityError:
    megabytes = limit // limits.MEGABYTE
    return MparityError(f"The {part} of {path.name} is larger than {megabytes} MB, the limit.")
