"""Seeded fuzzing. FUZZ_SCALE=20 tries twenty times as many inputs, and FUZZ_SEED other ones."""

import os
import random
import traceback

import pytest

SCALE = float(os.environ.get("FUZZ_SCALE", 1))
SEED = os.environ.get("FUZZ_SEED", "0")


@pytest.fixture
def fuzz():
    """Runs `trial` on many random generators, and fails with one example of each kind of error."""

    def run(trial, rounds):
        kinds = {}
        for k in range(round(rounds * SCALE)):
            try:
                trial(random.Random(f"{SEED}-{k}"))
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                ours = [f for f in frames if "/mparity/" in f.filename] or frames
                kind = f"{type(error).__name__} at {ours[-1].filename}:{ours[-1].lineno}"
                kinds.setdefault(kind, f"round {k}: {str(error)[:200]}")
        assert not kinds, "\n".join(f"{kind}, {example}" for kind, example in kinds.items())

    return run
