"""Whether a written draft passes, and what its user is told about it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from mparity.course.course import Course
from mparity.model.cases import Reference
from mparity.model.libraries import INSTALL_COMMANDS
from mparity.model.results import Result, Verdict
from mparity.python.port_folder import port_folder
from mparity.translate import writing
from mparity.translate.drafting import Draft
from mparity.translate.plain_run import NOT_RUN, TOO_SLOW, PlainRunner
from mparity.verify.course_run import Verifier

# One run can take twice as long as another on the same machine.
_SAFE_SHARE_OF_TIMEOUT = 0.5
_ONCE_IT_RUNS = "Once it runs, delete the draft and port it again"
_NOTES = {
    "untranslated": "not translated",
    "unverified": "unverified, as no case reaches it",
    "appearance": "left out, as it only styles a figure",
    "tolerance": "declare a tolerance in mparity.toml",
}


def verified(
    draft: Draft, verifier: Verifier, plain: PlainRunner, references: Iterable[Reference]
) -> Result:
    """Verify a draft on each of `references`, and run it alone. Gives the worst result."""
    course = verifier.course
    original, folder = draft.original, port_folder(course)
    port = folder.port_in(draft.path, original)
    rounds: list[Result] = []
    slowest = 0.0
    for reference in references:
        rounds.append(verifier.check(original, port, reference))
        if not rounds[-1].passed:
            return rounds[-1]
        slowest = max(slowest, reference.slowest_seconds)
    worst = max(rounds, key=lambda r: (r.verdict is Verdict.EQUIVALENT, -(r.digits or 0)))
    if any(remark.topic == "untranslated" for remark in draft.remarks):
        message = "The cases agree, but none of them reaches what is not translated"
        return replace(worst, verdict=Verdict.INCONCLUSIVE, message=message)
    if fault := plain.run(course, original, port, reference):
        verdict = Verdict.INCONCLUSIVE if fault in (TOO_SLOW, NOT_RUN) else Verdict.BROKEN
        message = f"The cases agree, but as plain Python, from another folder, {fault.message}"
        worst = replace(worst, verdict=verdict, message=message, port_line=fault.line)
    notes = (*worst.notes, *notes_on_time(slowest, course.timeout(original)))
    return replace(worst, cases=sum(result.cases for result in rounds), notes=notes)


def notes_on_time(seconds: float, timeout: float) -> list[str]:
    if seconds <= _SAFE_SHARE_OF_TIMEOUT * timeout:
        return []
    return [
        f"raise `timeout` in mparity.toml: the original took {seconds:.1f} s of its {timeout:g} s, "
        "so a later check may run out of time"
    ]


def finished(draft: Draft, result: Result, course: Course, notebooks: bool) -> Result:
    """`result` with the notes on the draft, which loses its warning if it has passed."""
    source = course.shown(draft.original.path)
    notes = [f"{source}:{r.line}: {_NOTES[r.topic]}: {r.text}" for r in draft.remarks]
    if not result.cases and any(remark.topic == "untranslated" for remark in draft.remarks):
        # Nearly every line would be listed, all for the one reason.
        notes = [f"{source} is translated as far as it ran. {_ONCE_IT_RUNS}"]
    notes += [
        f"the draft needs {name}: {command}"
        for name, command in INSTALL_COMMANDS.items()
        if re.search(rf"^import {name}\b", draft.text, re.M)
    ]
    callers = [o for o in course.callers(draft.original) if o is not draft.original]
    if not result.cases and draft.original.kind == "script" and callers:
        notes.append(f"if it only works inside {callers[0].path.name}, `skip` it in mparity.toml")
    text = writing.settle(draft, result.verdict)
    if (notebooks or draft.original.is_live) and draft.original.kind == "script":
        folder = port_folder(course)
        imported = folder.with_imports(folder.port_in(draft.path, draft.original).source)[1:]
        if not writing.write_notebook(draft, text, [file.text for file in imported]):
            notes.append("its notebook exists already, and was left as it is")
    if result.passed and result.port_line:
        result = replace(result, port_line=result.port_line - writing.WARNING_LINES)
    return replace(result, notes=(*result.notes, *notes))
