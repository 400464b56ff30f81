"""A whole file: its functions, and its script if it has one."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from mparity.matlab import nodes as n
from mparity.translate.lower.comments import docstring, split_help
from mparity.translate.lower.expressions import scope_of
from mparity.translate.lower.functions import lower_function
from mparity.translate.lower.statements import lower_block
from mparity.translate.scope import Remark
from mparity.translate.trees import as_written, assign, authored, build
from mparity.translate.typed import Signature, TypedFile
from mparity.translate.variables import handed_out


@dataclass(frozen=True, eq=False)
class LoweredFile:
    body: list[ast.stmt]
    signature: Signature | None
    remarks: list[Remark]


def _defined_before_use(file: n.File) -> Iterator[str]:
    """The functions that stand among a script's statements, and that only later ones name."""
    code = [s for s in file.body if not isinstance(s, n.Comment | n.FunctionDef)]
    functions = [s for s in file.body if isinstance(s, n.FunctionDef)]
    for function in (f for f in functions if code and f.span.start < code[-1].span.start):
        others = [*(s for s in code if s.span.start < function.span.start), *functions]
        if not any(function.name in file.source_of(s) for s in others if s is not function):
            yield function.name


def lower_file(typed: TypedFile) -> LoweredFile:
    """In one pass, which changes nothing that inference decided."""
    unit, lowered = typed.unit, list(map(lower_function, typed.functions))
    definitions = [line for f in lowered for line in (*f.module_lines, f.definition)]
    remarks = [remark for function in lowered for remark in function.remarks]
    if not typed.script:
        return LoweredFile(definitions, typed.signatures[unit.name], remarks)
    help_text, body = split_help(unit.file.body)
    scope = scope_of(typed.script)
    named = {as_written(f.definition.name): [*f.module_lines, f.definition] for f in lowered}
    in_place = {
        name: named[python_name]
        for name in _defined_before_use(unit.file)
        if (python_name := typed.signatures[name].python_name) in named
    }
    definitions = [line for line in definitions if not any(line in d for d in in_place.values())]
    lines = lower_block(scope, body, is_top=True, definitions=in_place)
    for name in unit.zero_based.outputs:
        if (web := scope.webs.of(None, name)) and web.kind.family == "number":
            lines.append(assign(authored(name), handed_out(scope, web)))
    if any("plt." in ast.unparse(line) for line in (*definitions, *lines)):
        lines.append(ast.Expr(build("plt.show()")))
    module = [*docstring(help_text, unit.name), *definitions, *lines]
    return LoweredFile(module, None, remarks + scope.remarks)
