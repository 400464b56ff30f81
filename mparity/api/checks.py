"""What `mparity verify` does, as functions."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from mparity.api.excerpt import Excerpt
from mparity.api.namespaces import home_of
from mparity.api.placing import as_written, write_excerpt
from mparity.api.records import Report, Result, readable
from mparity.course.course import Course, open_course, open_pair
from mparity.model.errors import MparityError
from mparity.report.waiting import progress_bar
from mparity.system.scratch import scratch_folder
from mparity.verify.course_run import Options, verify_course

Location = str | os.PathLike[str]
_LARGEST_SEED = 2**31


def check_course(
    course: Location = ".",
    *,
    reference: Location | None = None,
    ports: Location | None = None,
    select: str | Sequence[str] = (),
    calls: str | Sequence[str] = (),
    seed: int | None = None,
    exact: bool = False,
    edges: bool = False,
    recorded: bool = False,
) -> Report:
    """Compare every port of a course with its original. `select` is the command's `-k`."""
    options = Options(exact, valid_seed(seed), _listed(calls), _listed(select), edges, recorded)
    folders = (None if folder is None else Path(folder) for folder in (course, reference, ports))
    return _verified(open_course(*folders), options)


def check_port(
    original: Location,
    port: Location | Callable[..., object],
    *,
    calls: str | Sequence[str] = (),
    seed: int | None = None,
    exact: bool = False,
    edges: bool = False,
    recorded: bool = False,
) -> Result:
    """Compare a `.m` file with a port: a function, or what `ports` in mparity.toml takes.

    `calls` are further cases in MATLAB syntax, such as "f([1 2 3], 0.5)".
    """
    options = Options(exact, valid_seed(seed), _listed(calls), (), edges, recorded)

    def check(port_spec: str) -> Result:
        results = _verified(open_pair(Path(original), port_spec), options).results
        # mparity.toml may list several ports in one file, and all must pass.
        return min(results, key=bool)

    if isinstance(port, str | os.PathLike):
        return check(os.fspath(port))
    if not callable(port):
        raise MparityError(f"A port is a path or a function, not a {type(port).__name__}.")
    if home := home_of(port):
        return check(home)
    excerpt = Excerpt.of(port)
    with scratch_folder() as folder:
        file = write_excerpt(excerpt, folder)
        return as_written(check(f"{file}:{excerpt.entry}"), excerpt, file)


def _verified(course: Course, options: Options) -> Report:
    with progress_bar("Checking") as progress:
        return readable(verify_course(course, options, progress))


def valid_seed(seed: int | None) -> int | None:
    if seed is not None and not (isinstance(seed, int) and 0 <= seed <= _LARGEST_SEED):
        raise MparityError(f"The seed must be a whole number from 0 to {_LARGEST_SEED}.")
    return seed


def _listed(texts: str | Sequence[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)
