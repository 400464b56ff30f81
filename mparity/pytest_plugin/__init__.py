"""`pytest --mparity`, and the `assert_parity` fixture.

Every run of pytest loads this module, so the rest of mparity is imported only when it is used.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from mparity.api import Result


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("mparity", "checking ports against their MATLAB originals").addoption
    add("--mparity", action="store_true", help="Collect each original and its port as a test.")
    add("--mparity-course", metavar="DIR", help="The course, if not here. Implies --mparity.")
    add("--mparity-seed", metavar="N", type=int, help="Seed of the generated cases.")
    add("--mparity-exact", action="store_true", help="Pass only identical bits.")
    add("--mparity-edges", action="store_true", help="Also try one row, empty inputs and NaN.")
    add("--mparity-recorded", action="store_true", help="Use recorded answers, and no Octave.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("mparity") or config.getoption("mparity_course"):
        from mparity.pytest_plugin.collecting import CoursePlugin

        config.pluginmanager.register(CoursePlugin(config, _chosen(config)), "mparity-course")


@pytest.fixture
def assert_parity(pytestconfig: pytest.Config) -> "Callable[..., Result]":
    """Takes the arguments of `mparity.check_port`, and fails the test unless the port passes."""
    from mparity.api import MparityError, check_port

    def check(original: Any, port: Any, **options: Any) -> "Result":
        __tracebackhide__ = True
        try:
            result = check_port(original, port, **_chosen(pytestconfig) | options)
        except MparityError as error:
            raise AssertionError(f"could not check: {error}") from None
        if not result.passed:
            raise AssertionError(str(result))
        return result

    return check


def _chosen(config: pytest.Config) -> dict[str, Any]:
    names = ("seed", "exact", "edges", "recorded")
    return {name: config.getoption(f"mparity_{name}") for name in names}
