"""Kinds for code that no case reaches, from runs in which its branches are forced."""

from collections.abc import Collection

from mparity.course.library import Needs
from mparity.matlab import nodes as n
from mparity.matlab.branches import blocks_of
from mparity.translate.builtins import table
from mparity.translate.observe.instrument import Forced
from mparity.translate.profile import Profile, place_of

_MAY_WRITE_FILES = {"save", "fopen", "print", "saveas"}


def is_safe_to_force(needs: Needs) -> bool:
    """The author may have turned a branch off because it changes files."""
    return needs.external <= {*table(), "func2str"} - _MAY_WRITE_FILES


def branches_to_force(file: n.File, seen: Profile, lines: Collection[int]) -> Forced:
    """The unreached branches that hold one of `lines`, or call a function that does."""

    def holds_a_line(*nodes: n.Node) -> bool:
        return any(node.span.line in lines for node in n.walk(*nodes))

    functions = [node for node in n.walk(*file.body) if isinstance(node, n.FunctionDef)]
    leading = {f.name for f in functions if holds_a_line(f) and not seen.happened(f, "reached")}
    for _ in functions:
        leading |= {f.name for f in functions if _calls(f.body, leading)}

    def is_wanted(block: n.Block) -> bool:
        is_reached = any(seen.happened(statement, "reached") for statement in block)
        return not is_reached and (holds_a_line(*block) or _calls(block, leading))

    choices = (node for node in n.walk(*file.body) if isinstance(node, n.If | n.Switch))
    return {
        place_of(choice): wanted
        for choice in choices
        if (wanted := [k for k, block in enumerate(blocks_of(choice), 1) if is_wanted(block)])
    }


def _calls(block: n.Block, names: Collection[str]) -> bool:
    return any(isinstance(node, n.Name) and node.id in names for node in n.walk(*block))
