"""The code of a Live Script, its prose, and the outputs that MATLAB stored in it.

An `.mlx` file is a zip of XML documents. A plain one is a `.m` file that ends in an appendix.
"""

import json
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from mparity.course import markdown
from mparity.course.files import read_text
from mparity.course.markdown import WORD
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.stored import StoredOutput

SUFFIX = ".mlx"

_DOCUMENT, _OUTPUTS = "matlab/document.xml", "matlab/output.xml"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, RuntimeError),
    *(LookupError, ValueError, TypeError, AttributeError),
)
_APPENDIX = re.compile(r"^%\[appendix\]", re.M)
_MARKER = re.compile(r"%\[output:(\w+)\]")
_ANNOTATION = re.compile(r" ?%\[output:[\w:]+\]")
_PROSE = re.compile(r"^%\[text\](?= |$)", re.M)
_MARKED_PROSE = re.compile(r"%\[text(?::\w+)?\](?:\{.*?\})? ?(.*)")
_ENTRY = re.compile(r"^%\[output:(\w+)\]\r?\n% +data: (.*)", re.M)
_MARKUP = re.compile(r"</?(?:a|strong)\b[^<>]*>")
# The others are figures, warnings and errors.
_KINDS = ("variable", "variableString", "textualVariable", "matrix", "text", "symbolic", "tabular")


def read_code(path: Path) -> str:
    """Of any original. An `.mlx` loses its prose, so lines are numbered as in the Live Editor."""
    if path.suffix.casefold() != SUFFIX:
        code, appendix = _code_and_appendix(path)
        return _PROSE.sub("%", _ANNOTATION.sub("", code)) if appendix else code
    code = "".join(f"{_text(p)}\n" for p in _paragraphs(path) if _is_code(p))
    if len(code.encode()) > limits.SOURCE_BYTES:
        raise _too_large(path, "code", limits.SOURCE_BYTES)
    return code


def is_live(path: Path) -> bool:
    return path.suffix.casefold() == SUFFIX or bool(_code_and_appendix(path)[1])


def read_prose(path: Path) -> dict[int, list[str]]:
    """Paragraphs of Markdown, by the line of `read_code` that they precede.

    In a plain Live Script, that line is the comment which the paragraph became.
    """
    prose: defaultdict[int, list[str]] = defaultdict(list)
    if path.suffix.casefold() != SUFFIX:
        code, appendix = _code_and_appendix(path)
        lines = enumerate(code.split("\n") if appendix else (), 1)
        marked = ((k, _MARKED_PROSE.fullmatch(line.strip())) for k, line in lines)
        return {k: [markdown.of_plain_text(found[1])] for k, found in marked if found}
    line = 1
    for paragraph in _paragraphs(path):
        if _is_code(paragraph):
            line += _text(paragraph).count("\n") + 1
        elif text := markdown.of_paragraph(paragraph):
            prose[line].append(text)
    return dict(prose)


def _paragraphs(path: Path) -> Iterator[Element]:
    with _reading(path), zipfile.ZipFile(path) as archive:
        document = _document(archive, _DOCUMENT, path, "text")
    # What is kept for older releases repeats the paragraphs beside it.
    for fallback in list(document.iter(_FALLBACK)):
        fallback.clear()
    return document.iter(f"{WORD}p")


def read_outputs(path: Path) -> tuple[StoredOutput, ...]:
    """Those that may hold numbers, in the order in which MATLAB showed them."""
    with _reading(path):
        outputs = list(_zipped(path) if path.suffix.casefold() == SUFFIX else _appended(path))
    if sum(len(output.text) for output in outputs) > limits.STORED_TEXT_BYTES:
        raise _too_large(path, "stored text", limits.STORED_TEXT_BYTES)
    return tuple(
        output
        for output in outputs
        if output.lines and re.search(r"\d|NaN|Inf", output.text)
        if not output.text.lstrip().startswith("@")
    )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MparityError(f"Cannot read {path}: {error.strerror}.") from error
    except _DAMAGE as error:
        raise MparityError(f"{path.name} is no Live Script, or is damaged.") from error


def _document(archive: zipfile.ZipFile, name: str, path: Path, part: str) -> Element:
    with archive.open(name) as member:
        data = member.read(limits.LIVE_SCRIPT_BYTES + 1)
    if len(data) > limits.LIVE_SCRIPT_BYTES:
        raise _too_large(path, part, limits.LIVE_SCRIPT_BYTES)
    return ElementTree.fromstring(data)


def _zipped(path: Path) -> Iterator[StoredOutput]:
    with zipfile.ZipFile(path) as archive:
        if _OUTPUTS not in archive.namelist():
            return
        document = _document(archive, _OUTPUTS, path, "stored output")
    for element in document.iterfind("outputArray/element"):
        if (kind := element.findtext("type")) in _KINDS:
            data = {field.tag: field.text or "" for field in element.iterfind("outputData/*")}
            flags = (flag.text for flag in element.iterfind("outputData/truncationInfo/*"))
            lines = [int(line.text or "") for line in element.iterfind("lineNumbers/element")]
            yield _output(kind, lines, data, is_cut="true" in flags)


def _code_and_appendix(path: Path) -> tuple[str, str]:
    """An appendix holds pictures too, so it has the limit of a Live Script."""
    with _reading(path), path.open("rb") as file:
        is_long = path.stat().st_size > limits.SOURCE_BYTES
        has_pictures = is_long and b"\n%[appendix]" in file.read(limits.SOURCE_BYTES)
    text = read_text(path, limits.LIVE_SCRIPT_BYTES if has_pictures else limits.SOURCE_BYTES)
    start = found.start() if (found := _APPENDIX.search(text)) else len(text)
    return text[:start], text[start:]


def _appended(path: Path) -> Iterator[StoredOutput]:
    code, appendix = _code_and_appendix(path)
    lines: defaultdict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(code.split("\n") if appendix else (), 1):
        for key in _MARKER.findall(line):
            lines[key].append(number)
    for key, encoded in _ENTRY.findall(appendix):
        entry = json.loads(encoded)
        kind, data = entry["dataType"], entry["outputData"]
        if kind == "matrix":
            scale = f"1.0e{int(data['exponent']):+} *\n" if data.get("exponent") else ""
            data["value"] = scale + "\n".join("   ".join(row) for row in data["value"])
        if kind in _KINDS:
            yield _output(kind, lines[key], data, is_cut=data.get("truncated") is True)


def _output(kind: str, lines: list[int], data: dict[str, str], *, is_cut: bool) -> StoredOutput:
    if kind == "text":
        return StoredOutput(tuple(lines), "", _MARKUP.sub("", data["text"]), is_cut=is_cut)
    is_sized = kind == "matrix" or "varSize" in data
    shape = (int(data["rows"]), int(data["columns"])) if is_sized else None
    # Of a formula or a table, only the fact is kept that it is there.
    text = f"<1 {kind}>" if kind in ("symbolic", "tabular") else data.get("value", "")
    name = _MARKUP.sub("", data.get("name") or "ans")
    return StoredOutput(tuple(lines), name, _MARKUP.sub("", text), shape, is_cut)


def _is_code(paragraph: Element) -> bool:
    return any(style.get(f"{WORD}val") == "code" for style in paragraph.iter(f"{WORD}pStyle"))


def _text(paragraph: Element) -> str:
    return "".join(run.text or "" for run in paragraph.iter(f"{WORD}t"))


def _too_large(path: Path, part: str, limit: int) -> MparityError:
    megabytes = limit // limits.MEGABYTE
    return MparityError(f"The {part} of {path.name} is larger than {megabytes} MB, the limit.")
