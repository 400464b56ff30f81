"""`mparity port`."""

import sys
from pathlib import Path

import click

from mparity.cli import options


@click.command(short_help="Translate originals to Python, and verify the drafts.")
@options.course_folder
@options.reference
@options.ports
@options.selection
@options.calls
@options.seed
@click.option("--notebook", is_flag=True, help="Also write each script as a Jupyter notebook.")
@options.json_file
def port(
    folder: Path | None,
    reference: Path | None,
    ports: Path | None,
    selection: tuple[str, ...],
    calls: tuple[str, ...],
    seed: int | None,
    notebook: bool,
    json_file: Path | None,
) -> None:
    """Translate each original that has no port yet, and verify the draft."""
    from mparity.cli import output
    from mparity.course.course import open_course
    from mparity.report.waiting import progress_bar
    from mparity.translate.porting import port_course
    from mparity.verify.course_run import Options

    files = output.ReportFiles(json_file)
    chosen = Options(seed=seed, calls=calls, selection=selection)
    ported = port_course(
        open_course(folder, reference, ports), chosen, progress_bar, notebooks=notebook
    )
    status = output.deliver(ported.report, files) if ported.report.results else 0
    if not ported.report.results:
        output.write_files(ported.report, files)
    if ported.kept:
        print(f"Originals left alone, as they have a port already: {len(ported.kept)}.")
    sys.exit(status)
