"""`mparity verify --watch`."""

import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NoReturn

import watchfiles
from watchfiles import Change

from mparity.cli import output
from mparity.course.course import Course
from mparity.model.errors import MparityError
from mparity.octave.session import Session
from mparity.python.launcher import Launcher
from mparity.report.terminal import plain, report_lines, result_lines, tally
from mparity.report.waiting import progress_bar
from mparity.verify.course_run import Options
from mparity.verify.watching import Watch

# An editor saves in several steps, which come closer together than this.
_QUIET_MILLISECONDS = 15
_WAITING = "Watching for saved files. Press Ctrl-C to stop."


def watch_course(
    opened: Callable[[], Course], options: Options, launcher: Launcher, files: output.ReportFiles
) -> NoReturn:
    """Only a mistake in the first round ends it. A later one may be half of an edit."""
    with nullcontext() if options.recorded else closing(Session()) as session:
        watch = Watch(opened, options, launcher, session)
        saves = _saves(watch.folders, ignored={path.absolute() for path in files.paths})
        next(saves)
        with progress_bar("Checking") as progress:
            _, shown = watch.recheck((), progress)
        output.write_files(shown, files)
        output.show([*report_lines(shown), _WAITING])
        saved, problem = set[Path](), ""
        while True:
            saved |= next(saves)
            try:
                with progress_bar("Checking") as progress:
                    again, whole = watch.recheck(saved, progress)
                if again.results or problem or len(whole.results) != len(shown.results):
                    output.write_files(whole, files)
                    rows = result_lines(again) if again.results else ()
                    output.show(["", plain(time.strftime("%X"), bold=True), *rows, tally(whole)])
                saved, problem, shown = set(), "", whole
            except (MparityError, OSError) as error:
                # Once only, since the output may go to a file that is being watched.
                if problem != (problem := str(error)):
                    print(f"mparity: {plain(problem)}", file=sys.stderr)


def _saves(folders: Callable[[], set[Path]], ignored: Collection[Path]) -> Iterator[set[Path]]:
    """What has changed in the folders, which are asked for again each time."""
    watched: set[Path] = set()
    changes: Iterator[set[Path]] = iter(())
    while True:
        if (wanted := folders()) == watched:
            yield next(filter(None, changes))
            continue
        # Anything may have happened in a folder before it was watched.
        unseen = {folder / "*" for folder in wanted - watched}
        earlier, changes, watched = changes, _changes(wanted, ignored), wanted
        # The new watch starts before the old one is read, so that no save falls between.
        yield next(changes) | next(earlier, set()) | unseen


def _changes(folders: Collection[Path], ignored: Collection[Path]) -> Iterator[set[Path]]:
    """Saved files, and the folder of each that came or went. After a quiet moment, nothing."""
    for events in watchfiles.watch(
        *folders,
        recursive=False,
        watch_filter=watchfiles.DefaultFilter(ignore_dirs=()),
        step=_QUIET_MILLISECONDS,
        rust_timeout=_QUIET_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        added = {Path(path) for change, path in events if change is Change.added}
        deleted = {Path(path) for change, path in events if change is Change.deleted}
        temporary = {path for path in added & deleted if not path.exists()}
        saved = {Path(path) for _, path in events} - temporary - set(ignored)
        yield saved | {path.parent for path in saved & (added | deleted)}
