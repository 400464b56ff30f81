"""A function in a `+package` folder, which a file names as if it were a field of the package."""

from dataclasses import replace
from functools import lru_cache

from mparity.course.library import Needs
from mparity.course.originals import Original
from mparity.matlab import nodes as n
from mparity.translate.splicing import spliced

_BUILT_IN = ("matlab.project.rootProject", "matlab.project.currentProject")


def full_name(original: Original) -> str:
    return original.package + original.name


@lru_cache(maxsize=256)
def resolved(needs: Needs) -> n.File:
    """The spliced tree of the first original, in which `geo.span` is one name."""
    file, entry = spliced(needs), needs.originals[0]
    members = {full_name(o): full_name(o) for o in needs.originals if o.package}
    members |= {name: name for name in _BUILT_IN if name in file.text}
    if not members:
        return file
    members[full_name(entry)] = entry.name

    def joined(node: n.Node) -> n.Node:
        if isinstance(node, n.Field) and (name := members.get(file.source_of(node))):
            return n.Name(name, span=node.span)
        return node

    return replace(file, body=n.rewritten(file.body, joined))
