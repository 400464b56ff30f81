"""The time of a submission, as each system writes it."""

import re
from contextlib import suppress
from datetime import datetime

_SPELLINGS = (
    # Blackboard, Gradescope, and a workbook's cell.
    "%Y-%m-%d-%H-%M-%S",
    "%Y-%m-%d %H:%M:%S %z",
    "%Y-%m-%dT%H:%M:%S%z",
    "%Y-%m-%d %H:%M:%S",
    # Moodle in English.
    *(f"%A, {day}, {hour}" for day in ("%d %B %Y", "%B %d, %Y") for hour in ("%I:%M %p", "%H:%M")),
)


def time_in(text: str) -> datetime | None:
    """None for any other spelling, such as 01/02/2026, which could be misread."""
    whole_seconds = re.sub(r"(?<=:\d\d)\.\d+", "", text)
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            return datetime.strptime(whole_seconds, spelling)
    return None
