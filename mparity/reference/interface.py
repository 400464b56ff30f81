"""What a port has to offer, read from the original's text."""

from collections.abc import Collection
from dataclasses import replace

from mparity.course.config import FILE_NAME, setting_error, suggestion
from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.matlab import builtins, usage
from mparity.matlab.names import variables
from mparity.matlab.results import ScriptFacts, script_facts
from mparity.model.cases import Interface
from mparity.octave.standins import DRAWING, GRAPHICS

_CALLS_TO_SHOW_STATE = 3


def facts_of(original: Original) -> ScriptFacts:
    return script_facts(original.file, GRAPHICS, DRAWING)


def interface_of(course: Course, original: Original) -> Interface:
    calls_solver = not course.library.needs(original).external.isdisjoint(builtins.SOLVERS)
    is_script = original.kind == "script"
    interface = _script_interface(course, original) if is_script else _function_interface(original)
    return replace(interface, calls_solver=calls_solver)


def _function_interface(original: Original) -> Interface:
    if not (function := original.file.function):
        return Interface(original.name, "function")
    keeps_state = usage.declared(original.file.body, "persistent")
    return Interface(
        original.name,
        "function",
        function.params,
        function.outputs,
        final=function.outputs,
        counts=tuple(sorted(usage.counts(function.body, function.params) & {*function.params})),
        handle_outputs=usage.handle_outputs(function),
        calls_per_case=_CALLS_TO_SHOW_STATE if keeps_state else 1,
    )


def _script_interface(course: Course, original: Original) -> Interface:
    facts = facts_of(original)
    named = course.settings(original).results
    return Interface(
        original.name,
        "script",
        outputs=facts.results if named is None else tuple(named),
        final=tuple(sorted(facts.leaves) if named is None else named),
        variables=facts.order,
        literals={name: value for name, _, value in usage.literal_inputs(original.file)},
        computed=tuple(sorted(usage.computed(original.file.body))),
        counts=tuple(sorted(usage.counts(original.file.body))),
    )


def limited_to(interface: Interface, present: Collection[str]) -> Interface:
    """A script's interface without the names that turned out not to be variables."""
    outputs, final, known = (
        tuple(name for name in names if name in present)
        for names in (interface.outputs, interface.final, interface.variables)
    )
    return replace(interface, outputs=outputs, final=final, variables=known)


def check_settings(course: Course, original: Original) -> None:
    """A setting for an input or output that does not exist would silently do nothing."""
    settings = course.settings(original)
    if not settings.inputs and not settings.outputs:
        return
    interface = interface_of(course, original)
    if original.kind == "script":
        inputs = outputs = (*variables(original.file.body), *interface.outputs)
    else:
        inputs, outputs = interface.param_names(20), interface.output_names(20)
    for table, given, known in (
        ("inputs", settings.inputs, inputs),
        ("outputs", settings.outputs, outputs),
    ):
        for name in given.keys() - set(known):
            choices = [n for n in known if not n.startswith("vararg")]
            problem = (
                f"{original.name} has no `{name}` among its {table}. {suggestion(name, choices)}"
            )
            raise setting_error(course.root / FILE_NAME, [original.name, table, name], problem)
