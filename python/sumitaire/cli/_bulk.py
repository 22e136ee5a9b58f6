"""What the commands for many deals share: their deals, their workers and their outputs."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import ModuleType
from typing import Any

import click

import sumitaire as sm
from sumitaire.cli import _deals
from sumitaire.cli._output import emit, say, warn

deals_option = click.option(
    "--deals",
    metavar="FIRST..LAST",
    help="Deal numbers, both ends included: 1..1000000, or pysol:1..500.",
)
file_option = _deals.file_option
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers."
)
quiet_option = click.option("--quiet", is_flag=True, help="Show no progress.")


def read_source(game: sm.Game, deals: str | None, file: str | None, *, endless: bool) -> Any:
    """The deals of --deals or --file. A range needs no last deal if it may be ``endless``."""
    from sumitaire.analysis._deals import parse_range, read_file

    if (deals is None) == (file is None):
        raise ValueError("give the deals with either --deals FIRST..LAST or --file PATH")
    if file is None:
        if (deals or "").strip().endswith("..") and not endless:
            raise ValueError(
                f"--deals {deals} has no last deal: give one, or analyze for a time with --seconds"
            )
        return parse_range(game, deals or "")
    source = read_file(game, _deals.source(file), lambda problem: warn(f"error: {problem}"))
    if not source.keys:
        raise ValueError(f"{'standard input' if file == '-' else file} holds no deals of {game}")
    return source


@contextmanager
def running(scheduler: str | None, threads: int | None, out: str | None) -> Iterator[Any]:
    """Give the executor of a run, if it has one, and say how to go on after Ctrl-C."""
    from sumitaire.analysis._work.workers import connect

    if scheduler is not None and threads is not None:
        raise ValueError("--threads is for this machine; with --scheduler, the workers set theirs")
    with nullcontext() if scheduler is None else connect(scheduler) as client:
        try:
            yield client
        except KeyboardInterrupt:
            if out is not None:
                warn(f"Interrupted. Finished deals are in {out}; the same command resumes.")
            raise


def check_csv(csv: str | None, *, as_json: bool, out: str | None = None) -> None:
    """Refuse a --csv that would fail, before any work is done."""
    from sumitaire.analysis._report import export

    if csv == "-" and as_json:
        raise ValueError("--json and --csv - would both write to standard output; choose one")
    if csv not in (None, "-"):
        export.check_target(Path(csv or ""), Path(out) if out else None)


def present(result: Any, csv: str | None, *, as_json: bool, **options: object) -> None:
    """Print a report or a comparison, and export it. CSV has standard output to itself."""
    if as_json:
        emit(result.to_dict())
    else:
        (warn if csv == "-" else say)(str(result))
    if csv is not None:
        sys.stdout.flush()
        result.to_csv(_StandardOutput() if csv == "-" else csv, **options)


class _StandardOutput(io.RawIOBase):
    """Takes bytes, whether or not standard output has been replaced by a stream of text."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if hasattr(sys.stdout, "buffer"):
            return sys.stdout.buffer.write(data)
        sys.stdout.write(bytes(data).decode())
        return len(data)


def plots_for(picture: Path) -> ModuleType:
    """The module that draws, once it is clear that the picture can be made."""
    if picture.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ValueError(f"cannot write {picture}: a picture's name ends in .png, .svg or .pdf")
    if not picture.resolve().parent.is_dir():
        raise ValueError(f"cannot write {picture}: there is no folder {picture.parent}")
    try:
        from sumitaire import plots
    except ImportError as error:
        raise ValueError(str(error)) from None
    return plots


def save_figure(figure: Any, picture: Path) -> None:
    from sumitaire._whole import written_whole

    with written_whole(picture) as file:
        figure.savefig(file, format=picture.suffix.lower().lstrip("."))
