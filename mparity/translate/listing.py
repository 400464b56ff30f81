"""What each pass makes of one file, as text."""

import ast
import copy

from mparity.translate.emit import emit, formatted, unparsed
from mparity.translate.infer import infer
from mparity.translate.lower.files import lower_file
from mparity.translate.tidy import tidy
from mparity.translate.typed import Unit


def listings(unit: Unit) -> dict[str, str]:
    """By the name of the pass, in their order. Until `emit`, the author's names end in a dot."""
    typed = infer(unit)
    module = ast.Module(lower_file(typed).body, [])
    lowered = unparsed(copy.deepcopy(module))
    tidy(module)
    return {
        "profile": unit.seen.listing(unit.file),
        "infer": str(typed),
        "lower": lowered,
        "tidy": unparsed(copy.deepcopy(module)),
        "emit": formatted([emit(module, ())])[0],
    }
