"""What the text says about the files that an original uses, where a run does not say it."""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from mparity.course.data import is_spelled_by
from mparity.course.library import Needs
from mparity.matlab import nodes
from mparity.model.cases import Reference
from mparity.model.files import Access, FileUse
from mparity.model.values import Text, parts

_WRITERS = {"save", "csvwrite", "dlmwrite", "writematrix", "imwrite", "audiowrite"}


def files_used(needs: Needs, reference: Reference) -> FileUse:
    """What it was seen to use. For a baseline of format 1, the files whose names it spells out."""
    if reference.files:
        return reference.files
    inputs = parts(*(value for case in reference.cases for value in case.inputs))
    strings = [string for original in needs.originals for string in original.strings]
    strings += [value.string for value in inputs if isinstance(value, Text)]
    names = [os.path.relpath(wanted, needs.staging.folder) for wanted in needs.staging.data]
    outputs = list(_strings_in_writes(needs))
    written = [name for name in names if is_spelled_by(name, outputs)]
    read = [name for name in names if name not in written and is_spelled_by(name, strings)]
    return FileUse(tuple(read), tuple(written))


def earlier_outputs(needs: Needs, jobs: Collection[Sequence[Access]]) -> tuple[Path, ...]:
    """The files that a run read, and that it or a branch that it did not take writes."""
    accesses = [access for job in jobs for access in job]
    written = {access.path for access in accesses if access.kind == "write"}
    read = needs.staging.located(needs.staging.file_use(jobs).read) if accesses else {}
    outputs = list(_strings_in_writes(needs)) if read else []
    return tuple(p for p in read if str(p) in written or is_spelled_by(p.name, outputs))


def _strings_in_writes(needs: Needs) -> Iterator[str]:
    for original in needs.originals:
        code = list(nodes.walk(*original.file.body))
        assigned = [node for node in code if isinstance(node, nodes.Assign)]
        for call in filter(_is_write, code):
            assert isinstance(call, nodes.Apply)
            # The name may have been put in a variable first.
            values = [a.value for a in assigned if a.targets[0] in call.args[:1]]
            found = nodes.walk(*call.args, *values)
            yield from (node.value for node in found if isinstance(node, nodes.String))


def _is_write(node: nodes.Node) -> bool:
    match node:
        case nodes.Apply(nodes.Name("fopen"), (_, nodes.String(mode), *_)):
            return not mode.startswith("r")
        case nodes.Apply(nodes.Name(name)):
            return name in _WRITERS
    return False
