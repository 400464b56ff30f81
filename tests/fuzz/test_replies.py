"""Whatever Octave, a port's process or a baseline holds, there is a result or a clear error."""

import io
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.io import loadmat, savemat

from mparity.codec import tagged, wire
from mparity.course.course import open_course
from mparity.model.cases import Fault, Observation
from mparity.model.errors import CodecError, MparityError
from mparity.model.results import Report
from mparity.model.values import Array
from mparity.octave import replies
from mparity.octave.job import Job
from mparity.python import runner
from mparity.reference import baseline
from mparity.reference.recorded import RecordedOracle
from mparity.report.html import report_html
from mparity.report.json_file import report_json
from mparity.report.junit import report_junit
from mparity.report.terminal import report_lines
from mparity.system.staging import Mirror, Staging
from mparity.verify.course_run import Verifier, planned_checks
from mparity.verify.recording import entry_of
from tests.fuzz.mutating import mutated_bytes, mutated_record

FILES = {
    "reference_m/f.m": """function [y, s, c, p, g] = f(x)
y = x / 3; s.a = 'text'; s.b = x > 1; c = {int8(1), x}; p = sparse([1 0; 0 2i]); g = @(t) t + 1;
""",
    "reference_m/s.m": "a = 0.3;\ny = f([1 2 4] * a)\nk = [3 1 2] + round(a)\nplot(y)\n",
    "reference_m/fails.m": "error('no')",
    "ports/f.py": """import numpy as np
def f(x):
    c = [1, x]
    return x * (1 / 3), {"a": "text", "b": x > 1}, c, np.diag([1, 2j]), lambda t: t + 1
""",
    "ports/s.py": """import numpy as np
a = 0.3
y = np.array([1, 2, 4]) * a / 3
k = np.array([2, 0, 1]) + round(a)
""",
    "mparity.toml": 'cases = 1\noriginals.s.outputs.k = {index_base=0, order="any", sign="whole"}\n'
    "originals.f.cases = 0\n",
}


class Replay:
    """Gives, in place of a port's process, what `change` makes of that process's real replies."""

    def __init__(self, real):
        self._real, self._replies = real, {}
        self.change = lambda reply: reply

    def run(self, target, cases):
        return [self._reply(target, case) for case in cases]

    def _reply(self, target, case):
        assert 0 < target.seconds < 1e9, "no socket takes such a time-out"
        if (key := (target.file, case.id)) not in self._replies:
            (reply,) = self._real.run(target, [case])
            series = self.series if target.interface.kind == "script" else ()
            self._replies[key] = replace(reply, series=series, seconds=0.0)
        return self.change(self._replies[key])


@pytest.fixture(scope="module")
def recorded(tmp_path_factory, verifier_of, port_runner):
    """The course, a replay of its ports, and the files that Octave saved while it was recorded."""
    root, saved, read_saved = tmp_path_factory.mktemp("fuzz"), [], Job.saved
    for name, text in FILES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)

    def keep(job, pattern):
        saved.extend((pattern, f.read_bytes()) for f in sorted(job.folder.glob(f"{pattern}.mat")))
        return read_saved(job, pattern)

    course = open_course(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Job, "saved", keep)
        oracle = verifier_of(course).oracle
        entries = {o.name: entry_of(course, oracle, o) for o in course.originals}
    (root / baseline.FILE_NAME).write_bytes(baseline.encode(baseline.Header(0, False, {}), entries))
    replay = Replay(port_runner)
    replay.series = entries["s"].reference.expected["script"].series
    for name in "fs":
        assert verify(course, replay, name).passed
    return course, replay, saved


def verify(course, replay, name, *, shows=False):
    verifier = Verifier(course, RecordedOracle(course, None, False), replay)
    result = verifier.check(*next(c for c in planned_checks(course)[0] if c[0].name == name))
    if shows:
        sources = {file: FILES[file] for file in (result.path, result.port)}
        report = Report((result,), sources=sources)
        "".join(report_lines(report)).encode()
        for render in (report_json, report_html, report_junit):
            render(report)
    return result


def test_senseless_replies_of_a_port(fuzz, recorded, monkeypatch):
    course, replay, _ = recorded

    def trial(random):
        seed, mutate = random.random(), random.choice([mutated_record] * 9 + [mutated_bytes])

        def change(reply):
            random.seed(seed)
            try:
                sent = wire.decode(mutate(random, wire.encode(reply)), Observation)
                return runner._believed(sent, {"returned", "raised"})
            except CodecError as error:
                return Observation("crashed", fault=Fault(f"it sent {error}"))

        monkeypatch.setattr(replay, "change", change)
        verify(course, replay, random.choice("fs"), shows=True)

    fuzz(trial, 80)


def slightly_off(reply):
    """So that the spreads are looked at."""
    return replace(reply, values=reply.values | {"y": Array(reply.values["y"].data * (1 + 1e-6))})


def test_damaged_and_senseless_baselines(fuzz, recorded, monkeypatch):
    course, replay, _ = recorded
    path = course.root / baseline.FILE_NAME
    whole = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}

    def trial(random):
        name, member = random.choice([("f", "originals/0"), ("s", "originals/2")])
        if is_damaged := random.random() < 0.3:
            path.write_bytes(mutated_bytes(random, whole))
        else:
            changed = members | {member: mutated_record(random, members[member])}
            with zipfile.ZipFile(path, "w") as archive:
                for key, data in changed.items():
                    archive.writestr(key, data)
        is_off = random.random() < 0.5
        monkeypatch.setattr(replay, "change", slightly_off if is_off else lambda reply: reply)
        with suppress(MparityError):
            result = verify(course, replay, name, shows=not is_damaged)
            assert not is_damaged or result.verdict == "inconclusive" or result.passed != is_off

    try:
        fuzz(trial, 80)
    finally:
        path.write_bytes(whole)


def test_a_handle_that_is_given_what_octave_cannot_hold(check):
    files = {
        "at.m": "function y = at(f)\ny = f('a');",
        "at.py": "def at(f):\n    return f(chr(0xD800))",
        "mparity.toml": 'originals.at.calls = ["at(@ischar)"]\ncases = 0',
    }
    result = check(files)["at"]
    assert result.verdict == "inconclusive"
    assert "the handle cannot be called" in result.message


def cells_in(packed):
    if packed.dtype == object and packed.size:
        yield packed
        for item in packed.flat:
            yield from cells_in(item)


@pytest.mark.filterwarnings("ignore:invalid value")
def test_cut_and_senseless_replies_of_octave(fuzz, recorded):
    odd = [np.zeros((0, 0)), "cell", "struct", "char", "sparse", np.empty((1, 0), object)]
    odd += [np.array([size], float) for size in ([-1, 1], [np.nan], [1e18, 1e18], [1e12, 0], [2])]

    def trial(random):
        pattern, data = random.choice(recorded[2])
        if random.random() < 0.1:
            data = data[: random.randrange(len(data))]
        else:
            packed = loadmat(io.BytesIO(data), mat_dtype=True)["value"]
            cells = list(cells_in(packed))
            cell = random.choice(cells)
            swapped = random.choice(
                [*odd, *(c.flat[-1] for c in cells if c.flat[-1].dtype != object)]
            )
            cell[0, random.randrange(cell.size)] = swapped
            savemat(stream := io.BytesIO(), {"value": packed})
            data = stream.getvalue()
        with suppress(CodecError):
            value = tagged.decode(data)
            if pattern == "call-*":
                replies.read_call(value)
            for report in replies.items_of(value) if pattern == "runs-*" else ():
                replies.read_run(report, "abcde", b"", Staging(Path("/")), Mirror(Path("/copy")))

    fuzz(trial, 100)
