"""Reading what a job saved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from mparity.codec import tagged
from mparity.model.cases import Fault, Observation, Status
from mparity.model.plots import GRIDS, PlotKind, PlotState, Series, omitted, on_grid
from mparity.model.shown import shown_key
from mparity.model.values import Array, Cell, Numbers, Opaque, Struct, Text, Value, map_parts
from mparity.octave.clashes import SUFFIX
from mparity.system.staging import Mirror, Staging
from mparity.system.write_guard import REFUSAL_HINT

_PARSE_ERROR = re.compile(
    r"parse error(?: near line (\d+))?.*? (?:of|in) file '?(.*?\.m)\b'?\s*(.*)", re.S
)
# Octave 10 puts the reason first, and quotes no code.
_SHORT_PARSE_ERROR = re.compile(r"(.*) near line (\d+), column \d+ in file (.*\.m)\s*", re.S)
_INSERTED = re.compile(r" ?__mp_(record|work|reach)__\([^)]*\); ?")
_DENIED = re.compile(r"permission denied|unable to open output file '/", re.I)
_FLAGGED = (
    "Octave cannot stand in for MATLAB here: {}. "
    'To check against Octave all the same, set `dialect = "octave"` in mparity.toml'
)
_POSITION = re.compile(r" near line \d+,? column \d+")


@dataclass(frozen=True, eq=False)
class RecordedCall:
    watched: int
    nargout: int
    typed: bool
    args: tuple[Value, ...]
    globals: dict[str, Value]


def items_of(value: Value) -> tuple[Value, ...]:
    return value.items if isinstance(value, Cell) else ()


def _numbers(value: Value) -> Numbers:
    assert isinstance(value, Array)
    return value.data.ravel()


def _string(value: Value) -> str:
    return value.string if isinstance(value, Text) else ""


@tagged.reading()
def read_call(saved: Value, mirror: Mirror) -> RecordedCall:
    def with_real_paths(part: Value) -> Value:
        """A path that was built from `pwd` names this run's copy, which will be gone."""
        if not isinstance(part, Text):
            return part
        return replace(part, rows=tuple(row.replace(str(mirror.root), "") for row in part.rows))

    header, args, shared = items_of(map_parts(saved, with_real_paths))
    watched, nargout, typed = map(int, _numbers(header))
    if refused := tuple(part for part in (args, shared) if isinstance(part, Opaque)):
        return RecordedCall(watched - 1, nargout, bool(typed), refused, {})
    values = shared.record() if isinstance(shared, Struct) else {}
    return RecordedCall(watched - 1, nargout, bool(typed), items_of(args), values)


@tagged.reading()
def read_run(
    report: Value, names: Sequence[str], printed: bytes, staging: Staging, mirror: Mirror
) -> Observation:
    values, failure, drawn, footer, shown, streams = items_of(report)
    seconds, warned, work, is_stopped, is_flagged, is_unlike, *reached = _numbers(footer)
    fault = _fault(failure.record(), staging, mirror) if isinstance(failure, Struct) else None
    status: Status = "raised" if fault else "returned"
    if fault and is_flagged:
        status, fault = "flagged", replace(fault, message=_FLAGGED.format(fault.message))
    results = (
        values.record()
        if isinstance(values, Struct)
        else dict(zip(names, items_of(values), strict=False))
    )
    shows, cut_short = {}, []
    for header, value in map(items_of, () if fault else items_of(shown)):
        site, count, is_cut = map(int, _numbers(header))
        if not isinstance(value, Array) or value.data.size:
            shows[shown_key(site)] = count
            results |= {shown_key(site): value} if isinstance(value, Array) else {}
            cut_short += [shown_key(site)] * is_cut
    return Observation(
        "over-budget" if is_stopped else status,
        results,
        fault,
        tuple(_series(*items_of(series)) for series in items_of(drawn)),
        printed.decode(errors="replace"),
        shows=shows,
        cut_short=tuple(cut_short),
        # A later warning takes the place of this one in `lastwarn`.
        warned=bool(warned) or b"singular to machine precision" in printed,
        seconds=float(seconds),
        work=int(work),
        streams=tuple(map(int, _numbers(streams))),
        draws_unlike_matlab=bool(is_unlike),
        reached=tuple(map(int, reached)),
    )


def _series(name: Value, state: Value, header: Value, *data: Value) -> Series:
    """Data that MATLAB would refuse to draw are not compared."""
    kind = cast(PlotKind, _string(name))
    line, call, is_downward, *are_log = map(int, _numbers(header))
    if _string(state) == "omitted":
        return omitted(kind, line)
    try:
        x, y, *more = (part.data for part in data if isinstance(part, Array))
        if kind in GRIDS:
            series = on_grid(kind, x if x.size else None, y if y.size else None, more[0])
        else:
            x, y, *more = (part.ravel("F").astype(float) for part in (x, y, *more))
            series = Series(x if x.size else None, y, kind=kind, more=tuple(more))
    except (ValueError, IndexError):
        return omitted("other", line)
    return replace(
        series,
        line=line,
        state=cast(PlotState, _string(state)),
        is_downward=bool(is_downward),
        log_axes=tuple(k for k, is_log in enumerate(are_log) if is_log),
        call=call,
    )


def _fault(failure: dict[str, Value], staging: Staging, mirror: Mirror) -> Fault:
    message = _string(failure["message"]).encode(errors="replace").decode().replace(SUFFIX, "")
    files = (_string(file).replace(SUFFIX, "") for file in items_of(failure["files"]))
    places = list(zip(files, _numbers(failure["lines"]), strict=True))
    if syntax := _SHORT_PARSE_ERROR.fullmatch(message):
        message, line, file = syntax.groups()
        places.insert(0, (file, int(line)))
    elif syntax := _PARSE_ERROR.search(message):
        line, file, details = syntax.groups()
        places.insert(0, (file, int(line or 0)))
        reason, *excerpt = (part.strip("> ") for part in details.splitlines() if part.strip(" ^"))
        message = ": ".join([reason, *excerpt[:1]])
    message = _INSERTED.sub("", message.replace(str(mirror.root), ""))
    message = _POSITION.sub("", " ".join(message.split()))
    if _DENIED.search(message):
        message += f" ({REFUSAL_HINT})"
    for file, line in places:
        if origin := mirror.origin(Path(file)):
            path = staging.cut_from.get(origin, origin)
            return Fault(message[:500], str(path), int(line) if line > 0 else None)
    return Fault(message[:500])
