"""Filling in the templates of self-contained pages, all of which extend `base.html`."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mparity.report.printable import printable

# From a Hebrew or Arabic letter to the end of its comment or string.
_RIGHT_TO_LEFT = re.compile("([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][^'\"\n]*)")


def render(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(**values))


def _isolate(text: str) -> Markup:
    """Keeps right-to-left text from reordering the code around it."""
    pieces = enumerate(_RIGHT_TO_LEFT.split(text))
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
    environment.filters["isolate"] = _isolate
    return environment
