"""Which data files a piece of code may read, judged by the strings in it."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from mparity.course.files import Tree

_SOURCE_SUFFIXES = (".m", ".py", ".pyc")
# The end of a name that is built at run time: '.txt', 'set%d.txt', '*.txt'.
_BUILT_NAME = re.compile(r"(?:^|.*[%*{}_].*)(\.[A-Za-z]\w{0,4})")
_NUMBER_FORMAT = re.compile(r"%[\d.]*[dfgi]")
_LONGEST_PATH = 260
_MOST_JOINED = 4


def path_like(strings: Iterable[str]) -> list[str]:
    plausible = (s for s in strings if 0 < len(s) < _LONGEST_PATH and not re.search(r"[\0\n]", s))
    return [s for s in dict.fromkeys(plausible) if not s.startswith("/")]


def mentioned_folders(tree: Tree, base: Path, strings: Sequence[str]) -> list[Path]:
    found = (tree.find(base, string) for string in strings)
    return list(dict.fromkeys(path for path in found if path and path != base and path.is_dir()))


def reachable_folders(tree: Tree, base: Path, strings: Sequence[str]) -> list[Path]:
    """Where the code may read or write, joining strings as in `fullfile('..', 'data', name)`."""
    names = (string.replace("\\", "/") for string in strings)
    steps = dict.fromkeys(step for name in names for step in (name, name.rpartition("/")[0]))
    routes: dict[Path, tuple[str, ...]] = {base: ()}
    folders = [base]
    for folder in folders:
        route = routes[folder]
        for step in steps if len(route) < _MOST_JOINED else ():
            # Only `..` is worth repeating, and an endless climb would reach strangers' files.
            may_follow = route.count(step) < (2 if step == ".." else 1)
            found = tree.find(folder, step) if may_follow else None
            if found and found not in routes and found.is_dir():
                routes[found] = (*route, step)
                folders.append(found)
    return folders


def mentioned_data(tree: Tree, bases: Sequence[Path], strings: Sequence[str]) -> dict[Path, Path]:
    """Where the code would look for each file, and where the file is."""
    data: dict[Path, Path] = {}
    suffixes = {m[1].casefold() for string in strings if (m := _BUILT_NAME.fullmatch(string))}
    for base in bases:
        folders = [base]
        for string in strings:
            for name in (string, f"{string}.mat"):
                found = tree.find(base, name.replace("\\", "/"))
                if found and _is_data(found):
                    data[Path(os.path.normpath(base / name))] = found
            if "/" in string and (folder := tree.find(base, string.rpartition("/")[0])):
                folders.append(folder)
        for folder in folders if suffixes else ():
            listed = (path for paths in tree.listing(folder).values() for path in paths)
            data |= {p: p for p in listed if p.suffix.casefold() in suffixes and _is_data(p)}
    return data


def data_along_the_path(
    tree: Tree, home: Path, strings: Sequence[str], found: Iterable[Path]
) -> dict[Path, Path]:
    """MATLAB also looks along its path, for a name and for the end of a path, as `Data/a.mat`."""
    present, data = {path.name.casefold() for path in found}, {}
    for name in (name for string in strings for name in (string, f"{string}.mat")):
        *folders, last = name.split("/")
        fitting = (
            path
            for path in (() if last.casefold() in present else tree.named(last, home))
            if path.suffix != ".m" and list(path.parts[-1 - len(folders) : -1]) == folders
        )
        if path := next(fitting, None):
            data[home / name] = path
            if not folders and path.parent.name in strings:
                data[home / path.parent.name / name] = path
    return data


def is_spelled_by(path: str, strings: Sequence[str]) -> bool:
    """Whether the file's name is made of these strings and of numbers, or fits one as a pattern."""
    name = PurePath(path.replace("\\", "/")).name.casefold()
    texts = [PurePath(string.replace("\\", "/")).name.casefold() for string in strings]
    if any("*" in text and PurePath(name).match(text) for text in texts):
        return True
    pieces = {piece for text in texts for piece in _NUMBER_FORMAT.split(text) if piece}
    ends = {0}
    for start in range(len(name)):
        if start in ends:
            ends |= {start + len(piece) for piece in pieces if name.startswith(piece, start)}
            ends |= {start + 1} if start and name[start].isdigit() else set()
    return len(name) in ends or len(name.removesuffix(".mat")) in ends


def _is_data(path: Path) -> bool:
    return path.suffix.casefold() not in _SOURCE_SUFFIXES and path.is_file()
