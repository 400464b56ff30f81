"""A course as pytest's tests: one for each original and port."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from mparity.api.checks import valid_seed
from mparity.course.course import open_course
from mparity.course.originals import Original
from mparity.model.errors import MparityError
from mparity.python.discovery import Port
from mparity.report.text import result_text
from mparity.report.waiting import progress_lines
from mparity.verify.course_run import Options, Verifier, open_verifier, planned_checks


class CoursePlugin:
    def __init__(self, config: pytest.Config, chosen: dict[str, Any]) -> None:
        folder = config.invocation_params.dir / (config.getoption("mparity_course") or "")
        try:
            valid_seed(chosen["seed"])
            self.course = open_course(folder)
            self.checks, self.skipped = planned_checks(self.course)
        except (MparityError, OSError) as error:
            raise pytest.UsageError(f"mparity: {error}") from error
        if not self.checks:
            raise pytest.UsageError("mparity: mparity.toml skips every original.")
        self.options = Options(**chosen)
        self._open = ExitStack()
        config.add_cleanup(self._open.close)
        self._verifier: Verifier | None = None

    def verifier(self) -> Verifier:
        """The run's one Octave, started by the first test that needs it."""
        if self._verifier is None:
            self._verifier = self._open.enter_context(open_verifier(self.course, self.options))
        return self._verifier

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            report.result.append(
                CourseTests.from_parent(collector, name="mparity", nodeid="mparity", plugin=self)
            )
        return report

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for name, reason in self.skipped.items():
            terminalreporter.line(f"mparity skips {name}: {reason}", yellow=True)


class CourseTests(pytest.Collector):
    def __init__(self, *, plugin: CoursePlugin, **node: Any) -> None:
        super().__init__(**node)
        self.plugin = plugin

    def collect(self) -> Iterator["PairTest"]:
        course = self.plugin.course
        port_counts = Counter(original for original, _ in self.plugin.checks)
        for original, port in self.plugin.checks:
            name = course.label(original)
            if port and port_counts[original] > 1:
                name += f"[{':'.join(filter(None, [course.shown(port.path), port.function]))}]"
            yield PairTest.from_parent(self, name=name, plugin=self.plugin, pair=(original, port))


class PairTest(pytest.Item):
    def __init__(
        self, *, plugin: CoursePlugin, pair: tuple[Original, Port | None], **node: Any
    ) -> None:
        super().__init__(**node)
        self._plugin, self._pair = plugin, pair

    def runtest(self) -> None:
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        try:
            with progress_lines("mparity", terminal.write_line if terminal else print) as progress:
                progress(0, 0, str(self._pair[0]))
                result = self._plugin.verifier().check(*self._pair)
        except MparityError as error:
            raise pytest.fail.Exception(f"could not check: {error}", pytrace=False) from None
        exact = self._plugin.options.exact
        if not result.verdict.passes(exact):
            pytest.fail(result_text(result, exact), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self._pair[0].path, 0, self.name
