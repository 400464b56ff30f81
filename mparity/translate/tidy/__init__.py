"""From a correct tree to one that a Python programmer would have written."""

import ast

from mparity.translate.tidy.defaults import lift_defaults
from mparity.translate.tidy.idioms import Idioms
from mparity.translate.tidy.names import keep_names_apart
from mparity.translate.tidy.unused import (
    blank_unused_counters,
    drop_unused_assignments,
    without_idle_lines,
)
from mparity.translate.trees import blocks_in, build, function_definition, types_of


def tidy(module: ast.Module) -> None:
    for function in [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]:
        lift_defaults(function)
        if isinstance(last := function.body[-1], ast.Return) and last.value is None:
            function.body.pop()
    for outermost in (node for node in module.body if isinstance(node, ast.FunctionDef)):
        drop_unused_assignments(outermost)
    for block in reversed(blocks_in(module)):
        block[:] = [_lambda_as_def(line) for line in without_idle_lines(block)]
    Idioms().visit(module)
    blank_unused_counters(module)
    keep_names_apart(module)


def _lambda_as_def(statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body) as function):
            types, returned = types_of(function)
            for argument, annotation in zip(arguments.args, types, strict=False):
                argument.annotation = build(annotation)
            definition = function_definition(name, arguments, [ast.Return(body)], build(returned))
            vars(definition).update(is_authored=True)
            return definition
    return statement
