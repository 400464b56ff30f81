"""Observing an original on its cases."""

import tempfile
from collections.abc import Sequence
from functools import reduce
from operator import or_
from pathlib import Path

from mparity.course.originals import Original
from mparity.model.cases import Case
from mparity.translate.observe.instrument import Instrumenter
from mparity.translate.observe.sightings import Sightings, read_log
from mparity.verify.live import LiveOracle

_WATCHERS = Path(__file__).parent / "m"
_SCRIPT_RUNS = 13


def observe(original: Original, oracle: LiveOracle) -> Sightings:
    cases = oracle.reference(original).cases
    if original.kind == "function":
        return _watch(original, cases, oracle) if cases else Sightings()
    # A script that fails half way still shows what its first half does.
    runs = cases[:_SCRIPT_RUNS] or [oracle.first_case(original)]
    return reduce(or_, (_watch(original, [case], oracle) for case in runs))


def _watch(original: Original, cases: Sequence[Case], oracle: LiveOracle) -> Sightings:
    instrumenter = Instrumenter(original.file, cases[0].variables)
    text = instrumenter.text()
    folder = original.path.parent
    with tempfile.NamedTemporaryFile(dir=oracle.scratch, suffix=".log") as log:
        sources = {folder / file.name: file.read_text() for file in _WATCHERS.glob("*.m")}
        sources[folder / "__mp_log__.m"] = (
            "function [places, file] = __mp_log__()\n"
            f"  places = {len(instrumenter.places) + 1};\n"
            f"  file = char({list(log.name.encode())});\n"
            "end\n"
        )
        oracle.run_edited(original, text, sources, cases)
        return read_log(Path(log.name).read_text(), instrumenter.places)
