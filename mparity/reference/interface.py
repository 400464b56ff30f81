"""What a port has to offer, read from the original's text."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache

from mparity.course.config import FILE_NAME, setting_error, suggestion
from mparity.course.course import Course
from mparity.course.originals import Original
from mparity.matlab import builtins, usage
from mparity.matlab.arguments import options_of
from mparity.matlab.names import variables
from mparity.matlab.nodes import FunctionDef
from mparity.matlab.results import ScriptFacts, script_facts
from mparity.matlab.showing import sections_of, showing_of
from mparity.matlab.sites import Showing, Vocabulary
from mparity.model.cases import Interface
from mparity.octave.standins import DRAWING, GRAPHICS

_CALLS_TO_SHOW_STATE = 3


def facts_of(original: Original, procedures: frozenset[str] = frozenset()) -> ScriptFacts:
    return script_facts(original.file, *_graphics(original), procedures)


def _graphics(original: Original) -> tuple[frozenset[str], frozenset[str]]:
    """All graphics functions, and those that draw. A method called `area` is neither."""
    methods = original.library.needs(original).methods
    return GRAPHICS - methods, DRAWING - methods


@lru_cache(maxsize=64)
def showings_of(course: Course, original: Original) -> dict[Original, Showing]:
    """Of its own file, and of the scripts and procedures that it runs.

    What a helper with outputs shows is checked with that helper's own port.
    """
    settings = course.settings(original)
    if not settings.shown or settings.results is not None:
        return {}
    return showings_in(course, original, _returns_nothing)


def showings_in(
    course: Course, original: Original, is_watched: Callable[[Original], bool]
) -> dict[Original, Showing]:
    """Of its own file, and of the watched ones among those that it runs."""
    reached, showings = course.library.needs(original).originals, {}
    scripts = frozenset(other.name for other in reached if other.kind == "script")
    words, numbered = Vocabulary(*_graphics(original), scripts), 0
    for other in reached:
        if other is original or is_watched(other):
            name = "" if other is original else other.path.name
            showings[other] = showing_of(other.file, words, numbered, name)
            numbered += len(showings[other].sites)
    return showings


def _returns_nothing(original: Original) -> bool:
    return not (original.file.function and original.file.function.outputs)


def interface_of(course: Course, original: Original) -> Interface:
    sites = (site for showing in showings_of(course, original).values() for site in showing.sites)
    interface = _interface_of(course, original)
    called = course.library.needs(original).external
    return replace(
        interface,
        draws=not called.isdisjoint(builtins.RANDOM),
        calls_solver=not called.isdisjoint(builtins.SOLVERS),
        answers=tuple(course.settings(original).answers),
        sites=tuple(sites),
        sections=sections_of(original.file),
    )


def _interface_of(course: Course, original: Original) -> Interface:
    if original.kind == "script":
        return _script_interface(course, original)
    if not (function := original.file.function):
        return Interface(original.name, "function")
    required, options = options_of(function)
    files = [other.file for other in course.library.needs(original).originals]
    return Interface(
        original.name,
        "function",
        function.params,
        function.outputs,
        final=function.outputs,
        counts=tuple(sorted(usage.counts(function.body, function.params) & {*function.params})),
        handle_outputs=usage.handle_outputs(function),
        options=options,
        required=required,
        calls_per_case=_CALLS_TO_SHOW_STATE if usage.keeps_state(function, files) else 1,
    )


def _script_interface(course: Course, original: Original) -> Interface:
    helpers = (o for o in course.library.needs(original).originals[1:] if not o.class_name)
    local = (s.name for s in original.file.body if isinstance(s, FunctionDef) and not s.outputs)
    facts = facts_of(
        original, frozenset([*local, *(o.name for o in helpers if _returns_nothing(o))])
    )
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
        lines=dict(facts.lines),
        constants=facts.constants if named is None else (),
        drawn=facts.drawn if named is None else {},
        throwaways=facts.throwaways if named is None else (),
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
