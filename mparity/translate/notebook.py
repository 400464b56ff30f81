"""A script's port as a Jupyter notebook, with a cell for each section."""

import re

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def as_notebook(script: str) -> str:
    # A notebook has no file of its own, and runs in its folder.
    script = script.replace("Path(__file__)", 'Path("notebook")')
    first, *sections = re.split(r"^# %%(.*)\n", script, flags=re.M)
    cells = [new_code_cell(first.strip())] if first.strip() else []  # type: ignore[no-untyped-call]
    for title, code in zip(sections[::2], sections[1::2], strict=True):
        heading = re.sub(r"([\\`*_<>\[\]&$#])", r"\\\1", title.strip(" =-"))
        cells += [new_markdown_cell(f"## {heading}")] if heading else []  # type: ignore[no-untyped-call]
        cells += [new_code_cell(code.strip())] if code.strip() else []  # type: ignore[no-untyped-call]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))) + "\n"  # type: ignore[no-untyped-call]
