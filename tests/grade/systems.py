"""Systems that lack what a sandbox needs. Each `WITHOUT_` goes in front of a command."""

import sys

_WITHOUT = """
import errno, os, sys
from pyseccomp import ALLOW, EQ, ERRNO, Arg, SyscallFilter

rules = SyscallFilter(ALLOW)
rules.add_rule(ERRNO(errno.ENOSYS), sys.argv[1])
if sys.argv[1] == "seccomp":
    rules.add_rule(ERRNO(errno.EINVAL), "prctl", Arg(0, EQ, 22))  # PR_SET_SECCOMP
rules.load()
os.execv(sys.argv[2], sys.argv[2:])
"""
WITHOUT_LANDLOCK = (sys.executable, "-c", _WITHOUT, "landlock_create_ruleset")
WITHOUT_SECCOMP = (sys.executable, "-c", _WITHOUT, "seccomp")


def stopped_bubblewrap(folder):
    """A `PATH` on which bubblewrap fails as it does under Ubuntu 24.04's AppArmor."""
    (folder / "bwrap").write_text(
        '#!/bin/sh\n[ "$1" = --help ] && echo --size && exit\n'
        'echo "bwrap: setting up uid map: Permission denied" >&2; exit 1\n'
    )
    (folder / "bwrap").chmod(0o755)
    return str(folder)
