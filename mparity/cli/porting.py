"""`mparity port`."""

from typing import Annotated

from typer import Exit, Option

from mparity.cli import options


def port(
    folder: options.CourseFolder = None,
    reference: options.Reference = None,
    ports: options.Ports = None,
    selection: options.Selection = None,
    calls: options.Calls = None,
    seed: options.Seed = None,
    notebook: Annotated[
        bool, Option("--notebook", help="Also write each script as a Jupyter notebook.")
    ] = False,
    json_file: options.Json = None,
) -> None:
    """Translate each original that has no port yet, and verify the draft."""
    from mparity.cli import output
    from mparity.course.course import open_course
    from mparity.translate.porting import port_course
    from mparity.verify.course_run import Options

    files = output.ReportFiles(json_file)
    chosen = Options(seed=seed, calls=calls or (), selection=selection or ())
    ported = port_course(
        open_course(folder, reference, ports), chosen, output.progress_bar, notebooks=notebook
    )
    status = output.deliver(ported.report, files) if ported.report.results else 0
    if not ported.report.results:
        output.write_files(ported.report, files)
    if ported.kept:
        print(f"Left alone: {len(ported.kept)} originals that have a port already.")
    raise Exit(status)
