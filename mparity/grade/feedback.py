"""What a student is told about a mark: on their page, on Gradescope and by their own check."""

import re
from collections.abc import Iterator
from enum import StrEnum

from mparity.compare.wording import ABSENT
from mparity.model.grades import Mark
from mparity.model.results import UNNAMED_FIX, Cause, Mismatch, Result, Verdict

# Settings and commands are the instructor's, and so are the original's lines and a case's origin.
_INSTRUCTORS_ASIDE = re.compile(r" \([^()]*mparity\.toml[^()]*\)|; it came from .*")
_INSTRUCTORS_ADVICE = re.compile(r"mparity\.toml|`mparity |mparity failed|\d of the original$")
_NOT_RETURNED = re.compile(r"the port has no (.+) in what it returns")
_ELEMENT = re.compile(r"(\w+)\((\d+(?:, ?\d+)*)\)")
_LONG_DECIMAL = re.compile(r"\d+\.\d{7,}(e[-+]\d+)?")
SHORT_INPUT = 240


class State(StrEnum):
    RIGHT = "right"
    RIGHT_NUMBERS = "right numbers"
    PARTLY_RIGHT = "partly right"
    WRONG = "wrong"
    BROKEN = "does not run"
    NOT_ATTEMPTED = "not attempted"
    NOT_FOUND = "not found"
    REVIEW = "under review"
    BY_HAND = "scored by hand"


def state_of(mark: Mark) -> State:
    """A mark in a student's words. `RIGHT_NUMBERS` has a habit or a broken rule to report."""
    result = mark.result
    if mark.score is None:
        return State.REVIEW
    if result.verdict is Verdict.INCONCLUSIVE:
        return State.BY_HAND
    if result.passed:
        return State.RIGHT_NUMBERS if result.causes else State.RIGHT
    if mark.is_stub:
        return State.NOT_ATTEMPTED
    if result.verdict is not Verdict.DIFFERENT:
        return State.NOT_FOUND if result.verdict is Verdict.MISSING else State.BROKEN
    are_right = list(result.outputs.values())
    if are_right and all(are_right) and result.causes and not result.mismatch:
        return State.RIGHT_NUMBERS
    return State.PARTLY_RIGHT if any(are_right) else State.WRONG


def feedback_lines(mark: Mark, *, show_fixes: bool) -> list[tuple[str, str]]:
    """All that a student is told about one mark, as labelled sentences."""
    result, state = mark.result, state_of(mark)
    if state is State.NOT_ATTEMPTED:
        return [("result", f"Not attempted: your {result.kind} is still the empty starter.")]
    lines = []
    for label, text in _findings(result, state, show_fixes):
        shown = _INSTRUCTORS_ASIDE.sub("", text)
        if not _INSTRUCTORS_ADVICE.search(shown):
            is_code = label in ("fix", "input", "error")
            lines.append((label, shown if is_code else _sentence(shown, result)))
    if state is State.RIGHT_NUMBERS and mark.score == mark.points:
        lines.append(("note", "This costs you no points."))
    lines += [("graded", mark.matched), ("called with", result.convention or "")]
    return [(label, text) for label, text in lines if text]


def _findings(result: Result, state: State, show_fixes: bool) -> Iterator[tuple[str, str]]:
    cases = "the one case" if result.cases == 1 else f"all {result.cases} cases"
    if state is State.REVIEW:
        yield "review", "This was not scored. Your instructor will look at it"
    elif state is State.BY_HAND:
        yield "review", "This could not be checked automatically, so your instructor scored it"
    elif state in (State.RIGHT, State.RIGHT_NUMBERS):
        yield "right", f"Your numbers are right on {cases}"
    elif state is State.PARTLY_RIGHT:
        right = [name for name, is_right in result.outputs.items() if is_right]
        yield "right", f"You get {_listed(right)} right on {cases}"
    elif 0 < result.failed_cases < result.cases:
        passed = result.cases - result.failed_cases
        yield "right", f"Your {result.kind} is right on {passed} of {result.cases} cases"
    if state is State.RIGHT:
        return
    has_raised = any(cause.id == "raised" for cause in result.causes)
    if result.message:
        yield "error" if has_raised else "problem", result.message
    yield from _causes(result, show_fixes)
    if result.repeat:
        yield "input", _shortened(result.repeat)
    is_said = any(cause.id == "missing-output" for cause in result.causes)
    if result.mismatch and not (is_said and result.mismatch.got in (ABSENT, "None")):
        yield "wrong", _mismatch(result.mismatch, bool(result.repeat))
        if "indices from 0" in (result.convention or ""):
            yield "note", "Indices in a result are given here as counted from 1"
    parting = re.fullmatch(r"(.+): Octave (.+), Python (.+)", result.parts_at or "")
    if parting and not (result.mismatch and result.mismatch.where == parting[1]):
        first = Mismatch(parting[1], parting[2], parting[3])
        yield "starts at", _mismatch(first, has_input=False)
    for note in result.notes:
        if show_fixes or not note.startswith(UNNAMED_FIX):
            yield "note", note


def _causes(result: Result, show_fixes: bool) -> Iterator[tuple[str, str]]:
    """A cause that spoils several lines or outputs is given once. Each rule is its own."""
    said = set()
    for cause in result.causes:
        key = (cause.id, cause.explanation if cause.id == "rule" else "")
        # The message says more than that the code stopped.
        if key not in said and not (cause.id in ("raised", "timed-out") and result.message):
            yield "cause", _cause(cause, result)
        said.add(key)
        if cause.after and show_fixes:
            yield "fix", f"{cause.before}  ->  {cause.after}"


def _cause(cause: Cause, result: Result) -> str:
    text = cause.explanation.rstrip(".")
    if absent := _NOT_RETURNED.fullmatch(text):
        names = absent[1].split(", ")
        others = _listed([name for name in result.outputs if name not in names])
        verb = f"returns {others}, but not" if others else "does not return"
        text = f"Your function {verb} {_listed(names)}"
    if cause.helper:
        text += f". The mistake is in {cause.helper}, which this calls"
    return f"{text} [{cause.id}]"


def _mismatch(mismatch: Mismatch, has_input: bool) -> str:
    where = mismatch.where
    if element := _ELEMENT.fullmatch(where):
        where = f"{element[1]}[{', '.join(str(int(k) - 1) for k in element[2].split(','))}]"
    start = "For this input, " if has_input else "Here "
    text = f"{start}{where} should be {mismatch.expected}, but yours is {mismatch.got}"
    if mismatch.total > 1:
        text += f". Wrong elements: {mismatch.differing} of {mismatch.total}"
    return text


def _shortened(call: str) -> str:
    rounded = _LONG_DECIMAL.sub(lambda number: repr(float(f"{float(number[0]):.5g}")), call)
    return call if len(call) <= SHORT_INPUT or rounded == call else f"{rounded}  # rounded"


def _sentence(text: str, result: Result) -> str:
    text = re.sub(r"\b[Tt]he port\b", f"your {result.kind}", text)
    text = re.sub(r"\bOctave\b", "the original", text)
    # A name from the code keeps its case.
    if re.match(r"(your|the|it|its|an?|no|only|every|two|time|rounding) (?!is |has )|it ", text):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "]", "?")) else f"{text}."


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
