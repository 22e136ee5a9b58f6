"""The `sumitaire` command: one module a subcommand, registered here.

Every run imports all of them, so each imports what is slow to load inside its function.
"""

from typing import Annotated

import typer

from sumitaire import __version__
from sumitaire.cli import _exit, _output
from sumitaire.cli.analyze import analyze, plot, summarize
from sumitaire.cli.autoplay import autoplay
from sumitaire.cli.bench import bench
from sumitaire.cli.compare import compare
from sumitaire.cli.deal import deal
from sumitaire.cli.difficulty import difficulty
from sumitaire.cli.engine import engine
from sumitaire.cli.games import games
from sumitaire.cli.hint import hint
from sumitaire.cli.optimize import optimize
from sumitaire.cli.prove import check, prove
from sumitaire.cli.pysolfc import install, uninstall
from sumitaire.cli.rare import rare
from sumitaire.cli.review import review
from sumitaire.cli.serve import serve
from sumitaire.cli.solve import solve
from sumitaire.cli.solve_moves import solve_moves
from sumitaire.cli.worksheet import worksheet

# In the order that --help lists them.
_COMMANDS = (
    solve,
    optimize,
    prove,
    check,
    solve_moves,
    deal,
    games,
    hint,
    review,
    autoplay,
    difficulty,
    worksheet,
    analyze,
    compare,
    summarize,
    plot,
    rare,
    serve,
    engine,
    bench,
)

# Plain help and errors: rich would wrap them in a pipe, and is slow to import.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _command in _COMMANDS:
    app.command()(_exit.guarded(_command))

_pysolfc = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
_pysolfc.command()(_exit.guarded(install))
_pysolfc.command()(_exit.guarded(uninstall))
app.add_typer(_pysolfc, name="pysolfc", help="Install or remove our plug-in for PySolFC.")


def _print_version(wanted: bool) -> None:
    if wanted:
        _output.say(f"sumitaire {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Solve, play and study Calculation, Short Chain and the other arithmetic solitaires."""


def main() -> None:
    """Run the command line and exit with its status."""
    _output.prepare_streams()
    # On Windows, Typer would take the * of `--allow-origin "*"` for every file in the folder.
    app(prog_name="sumitaire", windows_expand_args=False)
