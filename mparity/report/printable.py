"""Users' text, without the characters that XML and HTML forbid."""

import re

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _FORBIDDEN.sub("\ufffd", text)
