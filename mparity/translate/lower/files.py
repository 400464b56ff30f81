"""A whole file: its functions, and its script if it has one."""

import ast
from dataclasses import dataclass

from mparity.matlab import nodes as n
from mparity.translate.lower.comments import docstring, split_help
from mparity.translate.lower.functions import declared_signature, lower_function
from mparity.translate.lower.inference import Unit, settled
from mparity.translate.lower.scope import Remark, Signature
from mparity.translate.lower.statements import lower_block
from mparity.translate.trees import build


@dataclass(frozen=True, eq=False)
class LoweredFile:
    body: list[ast.stmt]
    signature: Signature | None
    remarks: list[Remark]


def lower_file(unit: Unit) -> LoweredFile:
    main = unit.file.function
    functions = {
        unit.name if statement is main else statement.name: statement
        for statement in unit.file.body
        if isinstance(statement, n.FunctionDef)
    }
    callees = {
        **unit.callees,
        **{name: declared_signature(name, f) for name, f in functions.items()},
    }
    # The file's functions may call each other, so each first needs the others' signatures.
    for _ in range(2):
        lowered = {name: lower_function(unit, name, f, callees) for name, f in functions.items()}
        callees |= {name: function.signature for name, function in lowered.items()}
    definitions = [line for f in lowered.values() for line in (*f.module_lines, f.definition)]
    remarks = [remark for function in lowered.values() for remark in function.remarks]
    if main:
        return LoweredFile(definitions, callees[unit.name], remarks)
    help_text, body = split_help(unit.file.body)
    scope, lines = settled(
        unit, None, body, callees, lambda scope: lower_block(scope, body, is_top=True)
    )
    if any("plt." in ast.unparse(line) for line in (*definitions, *lines)):
        lines.append(ast.Expr(build("plt.show()")))
    module = [*docstring(help_text, unit.name), *definitions, *lines]
    return LoweredFile(module, None, remarks + scope.remarks)
