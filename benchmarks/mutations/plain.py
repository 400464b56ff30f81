"""What a script prints, draws and writes as plain Python. Nothing here uses mparity."""

import contextlib
import io
import multiprocessing
import re
import resource
import tempfile
import warnings
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import scipy.io
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from mpl_toolkits.mplot3d import Axes3D
from numpy.typing import NDArray

Results = list[NDArray[np.complex128]]

_NUMBER = re.compile(r"-?(?:\d+\.?\d*(?:e[-+]?\d+)?|\bnan\b|\binf\b)")
_CPU_SECONDS = 2
# Their artists hold bins, levels and facets, which are style, so the data are taken from the call.
_DERIVED = {Axes: ("hist", "contour"), Axes3D: ("plot_surface", "plot_wireframe")}


def results_of(source: str) -> Results | None:
    """Runs it in a fork. None if it raises or does not end."""
    plt.switch_backend("Agg")
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as folder, receiver:
        child = context.Process(target=_run, args=(source, folder, sender))
        child.start()
        sender.close()
        try:
            results: Results | None = receiver.recv()
        except EOFError:
            results = None
        child.join()
    return results


def are_alike(ours: Results, theirs: Results) -> bool:
    """Whether they differ by rounding error at most."""
    return len(ours) == len(theirs) and all(
        a.shape == b.shape and np.allclose(a, b, 1e-9, 1e-12, equal_nan=True)
        for a, b in zip(ours, theirs, strict=True)
    )


def _run(source: str, folder: str, sender: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
    warnings.simplefilter("ignore")
    given: list[Any] = []
    for owner, names in _DERIVED.items():
        for name in names:
            setattr(owner, name, _recording(getattr(owner, name), given))
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(source, {"__name__": "__main__"})
        except Exception:
            return
    found = [_numbers(printed.getvalue()), *given, *_drawn(), *_written(Path(folder))]
    sender.send([np.asarray(data, complex) for data in found])


def _recording(method: Any, given: list[Any]) -> Any:
    def record(axes: Axes, *data: Any, **style: Any) -> Any:
        given.extend(map(np.array, data))
        before = set(axes.get_children())
        drawn = method(axes, *data, **style)
        for artist in set(axes.get_children()) - before:
            artist.set_visible(False)
        return drawn

    return record


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _drawn() -> Iterator[Any]:
    every: list[Any] = [axes for number in plt.get_fignums() for axes in plt.figure(number).axes]
    for axes in every:
        yield _numbers(axes.get_title())
        yield from (line.get_xydata() for line in axes.lines)
        yield from (image.get_array() for image in axes.images)
        bars = filter(Artist.get_visible, axes.patches)
        yield from ((*bar.get_center(), bar.get_height()) for bar in bars)
        for collection in filter(Artist.get_visible, axes.collections):
            yield collection.get_offsets()
            yield from (path.vertices for path in collection.get_paths())


def _written(folder: Path) -> Iterator[Any]:
    for path in sorted(folder.iterdir()):
        if path.suffix == ".mat":
            yield from (v for name, v in scipy.io.loadmat(path).items() if name[0] != "_")
        else:
            yield _numbers(path.read_text(encoding="utf-8"))
