from contextlib import closing

import pytest

from mparity.model.errors import MparityError
from mparity.octave.session import Session

FAILING_FORK = """\
function [pid, reason] = fork()
  pid = -1;
  reason = 'Cannot allocate memory';
end
"""


def test_a_failed_fork_is_an_error_and_gives_no_process_id(tmp_path):
    (tmp_path / "fork.m").write_text(FAILING_FORK)
    with closing(Session()) as session:
        session.standins.append(tmp_path)
        with pytest.raises(MparityError, match=r"another process \(Cannot allocate memory\)"):
            session.ask("__mp_spawn__", str(session.scratch))


def test_oct2py_starts_without_the_modules_that_are_left_out():
    with closing(Session()) as session:
        session.start()
        first = session._host
        assert session.versions()["Octave"]
        assert session._host is first
