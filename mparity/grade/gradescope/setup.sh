#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022

source="${MPARITY_AUTOGRADER:-/autograder}/source"
# Outside /autograder and /root, since the user who runs students' code must be able to read it.
prefix="${MPARITY_PREFIX:-/opt/mparity}"

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-pip
fi
if ! python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y libseccomp2
fi

# The image's Python may be too old, so the instructor's version is taken from conda-forge.
tools="$(mktemp -d)"
trap 'rm -rf "$tools"' EXIT
python3 -m pip install --quiet --target "$tools" 'py-rattler>=0.30,<0.31'
PYTHONPATH="$tools" python3 - "$(cat "$source/python-version")" "$prefix" "$tools" <<'PYTHON'
import asyncio, os, pathlib, sys
import rattler

version, prefix, cache = sys.argv[1], sys.argv[2], pathlib.Path(sys.argv[3], "cache")

async def install():
    records = await rattler.solve(
        ["conda-forge"],
        [f"python {version}.*", "pip"],
        rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache / "packages", show_progress=False)

asyncio.run(install())
# rattler's threads can crash an interpreter that is shutting down.
os._exit(0)
PYTHON

"$prefix/bin/python" -m pip install --quiet --no-cache-dir -r "$source/requirements.txt"
# A fault should stop the build, not a student. This also makes matplotlib's list of fonts.
cd "$source"
"$prefix/bin/python" -c 'import landlock, pyseccomp'
"$prefix/bin/python" -c 'import matplotlib.font_manager, mparity.grade.gradescope.running'
