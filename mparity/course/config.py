"""`mparity.toml`."""

import json
import re
import sys
import tomllib
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

from msgspec import Meta, Struct, ValidationError, convert, field, structs

from mparity.course.files import read_text
from mparity.matlab.dialect import Dialect
from mparity.model import limits
from mparity.model.errors import MparityError
from mparity.model.freedom import Freedom

FILE_NAME = "mparity.toml"
DEFAULT_CASES = 40
_MOST_SUGGESTED = 20
_SYNTAX = "Write text in straight quotes, true and false in lower case, and 0.5 for .5."
# tomllib's time and memory grow with the square of the number of parts in a key.
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_KEY_PART}){{{limits.NESTING}}}")

# What a message of msgspec's says, and what someone who writes TOML calls it.
_PLAIN_WORDS = {
    r" \| null| - at `.*": "",
    r"`str` matching regex .*": "a file's name",
    r"`float` <= 1\.79.*": "a finite number",
    r"\barray\b": "a list",
    r"\bobject\b": "a table",
    r"\bstr\b": "text",
    "`int`, got `float`": "a whole number",
    r"\bint\b": "a whole number",
    r"\bfloat\b": "a number",
    r"\bbool\b": "true or false",
    " [|] ": ", or ",
    " > ": " greater than ",
    " >= ": " of at least ",
    " <= ": " of at most ",
    "^Expected": "expected",
    "`": "",
}

Seconds = Annotated[float, Meta(gt=0, le=limits.LONGEST_SECONDS)]
CaseCount = Annotated[int, Meta(ge=0, le=limits.CASES)]
FileName = Annotated[str, Meta(pattern=r"^[^\x00]+$", max_length=255)]
Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0, le=sys.float_info.max)]
if TYPE_CHECKING:
    Deadline = date
else:
    # msgspec cannot take either a day or a moment, so its table checks it.
    Deadline = Any


def _rule(text: str) -> str:
    name = text.strip().removeprefix("import ").removesuffix("()").strip()
    if name.casefold() in ("loop", "loops", "for", "while"):
        return "loops"
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(
            f'`{text}` is not "loops", or a name as Python spells it, such as "sklearn"'
        )
    return name


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """TOML has no null, so a setting that is None was not written."""


class OutputSettings(Table, frozen=True):
    index_base: Literal[0, 1] | None = None
    sign: Literal["fixed", "whole", "columns", "rows"] | None = None
    order: Literal["fixed", "any", "columns", "rows"] | None = None
    rtol: Amount | None = None
    atol: Amount | None = None
    ignore: bool | None = None
    credit: Share | None = None

    @property
    def freedom(self) -> Freedom:
        settings = structs.asdict(self).items()
        written = {key: value for key, value in settings if value is not None and key != "credit"}
        return Freedom(**written, written=tuple(sorted(written)))


class InputSettings(Table, frozen=True):
    index_base: Literal[0, 1] | None = None
    pin: Literal["value", "size", "rows", "columns"] | None = None


class OriginalSettings(Table, frozen=True):
    ports: list[FileName] = []
    calls: list[str] = []
    answers: list[str] = []
    results: list[str] | None = None
    skip: str | bool = False
    examples: bool = True
    shown: bool = True
    stored: bool = True
    dialect: Dialect | None = None
    timeout: Seconds | None = None
    cases: CaseCount | None = None
    points: Amount | None = None
    require: list[str] = []
    forbid: list[str] = []
    inputs: dict[str, InputSettings] = {}
    outputs: dict[str, OutputSettings] = {}

    def __post_init__(self) -> None:
        for rules in (self.require, self.forbid):
            rules[:] = map(_rule, rules)

    @property
    def zero_based(self) -> tuple[str, ...]:
        return tuple(name for name, given in self.inputs.items() if given.index_base == 0)

    @property
    def freedoms(self) -> dict[str, Freedom]:
        return {name: output.freedom for name, output in self.outputs.items()}


class GradingSettings(Table, frozen=True):
    show_fixes: bool = False
    strict: bool = False
    megabytes: Annotated[int, Meta(ge=256, le=2**20)] = limits.STUDENT_MEGABYTES
    costs: dict[str, Share] = {}
    students: dict[str, dict[str, str]] = {}
    due: Deadline | None = None
    late_penalty: Share = 0.0
    extensions: dict[str, Deadline] = {}

    def __post_init__(self) -> None:
        for key, deadline in [("due", self.due), *self.extensions.items()]:
            if not isinstance(deadline, date | None):
                raise ValueError(
                    f"`{key}`: write a date without quotes, like 2026-03-06 or 2026-03-06T17:00:00."
                )


class Config(Table, frozen=True):
    timeout: Seconds = limits.SECONDS_PER_RUN
    cases: CaseCount = DEFAULT_CASES
    dialect: Dialect | None = None
    originals: dict[str, OriginalSettings] = {}
    grading: GradingSettings = field(default_factory=GradingSettings)


def suggestion(mistyped: str, known: Iterable[str]) -> str:
    import difflib

    names = {name.casefold(): name for name in known}
    if close := difflib.get_close_matches(mistyped.casefold(), names, n=1):
        return f"Did you mean `{names[close[0]]}`?"
    return f"Known here: {', '.join(list(names.values())[:_MOST_SUGGESTED]) or 'none'}."


def setting_error(path: Path, keys: Iterable[object], problem: str) -> MparityError:
    """An error that names the line on which the keys, read in order, end."""
    source, position = read_text(path), 0
    for key in keys:
        pattern = rf"^[^#\n]*?(?<!\w){re.escape(str(key))}(?!\w)"
        if isinstance(key, str) and (found := re.compile(pattern, re.M).search(source, position)):
            position = found.start()
    return MparityError(f"{path}, line {source.count(chr(10), 0, position) + 1}: {problem}")


def _tables(path: Path) -> dict[str, Any]:
    source = read_text(path)
    too_deep = MparityError(f"{path} is nested past the limit of {limits.NESTING}.")
    if _DEEP_KEY.search(source):
        raise too_deep
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise MparityError(f"{path}: {error}. {_SYNTAX}") from error


def load_config(path: Path) -> Config:
    tables = _tables(path) if path.is_file() else {}
    try:
        return convert(tables, Config)
    except ValidationError as error:
        raise setting_error(path, *_mistake(tables, Config, error, [])) from error


def _mistake(
    given: Any, kind: Any, error: ValidationError, keys: list[str]
) -> tuple[list[str], str]:
    """The keys that lead to the first mistake, which msgspec does not name, and what it is."""
    kinds: dict[str, Any] = {}
    if isinstance(given, dict) and get_origin(kind) is dict:
        kinds = dict.fromkeys(given, get_args(kind)[1])
    elif isinstance(given, dict) and kind in Table.__subclasses__():
        kinds = {setting.name: setting.type for setting in structs.fields(kind)}
    for key, value in given.items() if kinds else ():
        if key not in kinds:
            return [*keys, key], f"unknown key `{key}`. {suggestion(key, kinds)}"
        try:
            convert(value, kinds[key])
        except ValidationError as inner:
            return _mistake(value, kinds[key], inner, [*keys, key])
    problem = str(error)
    if isinstance(error.__cause__, ValueError):
        return [*keys, *re.findall(r"`(.*?)`", problem)[:1]], problem
    if choices := [c for part in (kind, *get_args(kind)) for c in _choices(part)]:
        problem = f"expected one of {', '.join(map(json.dumps, choices))}"
    for jargon, plain in _PLAIN_WORDS.items():
        problem = re.sub(jargon, plain, problem)
    return keys, f"`{'.'.join(keys)}`: {problem}."


def _choices(kind: Any) -> tuple[object, ...]:
    return get_args(kind) if get_origin(kind) is Literal else ()
