"""Filling in the templates of self-contained pages, all of which extend `base.html`."""

import re
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mparity.report.printable import printable

_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# From a Hebrew or Arabic letter to the end of its comment or string.
_IN_CODE = re.compile(f"({_RIGHT_TO_LEFT}[^'\"\n]*)")
# In an English sentence, only as far as the end of the name.
_BETWEEN = "[^A-Za-z()'\"\n]*"
_IN_PROSE = re.compile(rf"({_RIGHT_TO_LEFT}(?:{_BETWEEN}(?:{_RIGHT_TO_LEFT}|\({_BETWEEN}\)))*)")


def render(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(**values))


def _isolate(stretch: re.Pattern[str], text: str) -> Markup:
    """Keeps right-to-left text from reordering what is around it."""
    pieces = enumerate(stretch.split(text))
    return Markup().join(Markup("<bdi>%s</bdi>") % piece if k % 2 else piece for k, piece in pieces)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("mparity.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["isolate"] = partial(_isolate, _IN_CODE)
    environment.filters["isolate_names"] = partial(_isolate, _IN_PROSE)
    return environment
