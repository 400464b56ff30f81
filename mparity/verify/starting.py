"""Starting Octave while the rest of mparity loads, where it is sure to be needed."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from mparity.model.errors import MparityError
from mparity.octave.session import Session
from mparity.system.store import Store, cache_folder


@contextmanager
def early_session(place: Path) -> Iterator[Session | None]:
    """A session that is starting, if the cache has never been used for this course or original.

    Whatever keeps Octave from starting is reported by the check that needs it.
    """
    store, key = Store(cache_folder()), f"checked {place.absolute()}"
    with ExitStack() as stack:
        session = None
        if hasattr(os, "fork") and place.exists() and store.get(key) is None:
            with suppress(MparityError):
                session = stack.enter_context(closing(Session()))
                session.start()
                store.put(key, b"")
        yield session
