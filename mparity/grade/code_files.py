"""Which of a student's files are code, and which may be but cannot be read."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mparity.grade.intake.entries import CODE_SUFFIXES, code_name
from mparity.grade.stubs import CHECK_SIGNATURE, without_empty_twins
from mparity.python.source import Source, read_source

_TEXT_SUFFIXES = ("", ".txt", ".json")
# `data.csv.gz` is no archive, but one file of data.
_ARCHIVE = re.compile(r".*\.(rar|7z|tar|tgz|tar\.(gz|bz2|xz))", re.I | re.S)
# Such as `hw.py.docx` and `hw.ipynb - Colab.pdf`.
_CONVERTED = re.compile(r"(.+\.(?:py|ipynb))\b[^.]*\.(?:pdf|docx?|rtf|html?|gz)", re.I | re.S)
_NOT_PLAIN_TEXT = re.compile(rb"\s*(\{\\rtf|%PDF|<!doctype|<html)|[^\0]{0,99}\0", re.I)
_SIGN_OF_CODE = re.compile(rb'^[ \t]*def \w+\(|"cell_type"', re.M)
_CODE = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_MOST_FILES_NAMED = 3


def read_code(files: Mapping[str, bytes]) -> tuple[list[Source], list[str]]:
    """The sources, and a sentence on each file that may hold work which they lack.

    `hw.py.txt` is read as `hw.py`. A name like `hw.txt` may be that of notes or of a draft, so
    such a file is read only where there is no other code.
    """
    sources: dict[Path, Source] = {}
    unread: dict[Path, str] = {}
    contents = {Path(name): files[name] for name in sorted(files)}
    contents = {
        path: data for path, data in contents.items() if not data.startswith(CHECK_SIGNATURE)
    }
    unnamed = []
    for path, data in contents.items():
        own = path.with_name(name) if (name := code_name(path.name)) else None
        if not own:
            converted = _CONVERTED.fullmatch(path.name)
            is_only_copy = converted and path.with_name(converted[1]) not in contents
            if is_only_copy or _ARCHIVE.fullmatch(path.name):
                unread[path] = "only plain text, notebooks and zips are opened"
            elif path.suffix.casefold() in _TEXT_SUFFIXES:
                unnamed.append(path)
        elif own != path and (own in contents or own in sources):
            if contents.get(own) != data:
                unread[path] = f"{own.name} stands beside it"
        else:
            try:
                sources[own] = read_source(own, data)
            except ValueError as error:
                unread[path] = str(error)
            # What can be made out of it is still tried.
            if _NOT_PLAIN_TEXT.match(data):
                unread[path] = "it is not plain UTF-8 text"
    has_code = bool(sources or unread)
    for path in unnamed:
        if not has_code and (source := _if_code(path, contents[path])):
            sources[path] = source
        elif _SIGN_OF_CODE.search(contents[path]):
            unread[path] = f"it holds code, but is no {' or '.join(CODE_SUFFIXES)} file"
    reasons = [f"{path} was not read: {reason}" for path, reason in unread.items()]
    if files and not sources and not reasons:
        held = ", ".join(sorted(files)[:_MOST_FILES_NAMED])
        reasons = [f"The submission has no .py or .ipynb file. It holds {held}"]
    return without_empty_twins(list(sources.values())), reasons[:_MOST_FILES_NAMED]


def _if_code(path: Path, data: bytes) -> Source | None:
    """A notebook, or text that is Python throughout."""
    with suppress(ValueError):
        source = read_source(path, data)
        if source.cells:
            return source
        # Large tables of numbers are not worth parsing.
        if re.search(rb"\b(def|import) ", data):
            trees = [statement.tree for statement in source.statements]
            if all(trees) and any(isinstance(tree, _CODE) for tree in trees):
                return source
    return None
