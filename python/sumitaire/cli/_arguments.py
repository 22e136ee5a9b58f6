"""Arguments and options that several commands share."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

import click

import sumitaire as sm

PATH = click.Path(path_type=Path)

game_argument = click.argument(
    "game",
    metavar="GAME",
    help="A game with its options, such as calculation:piles=3, or a .toml or .json game file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="Give up on a deal after this long."
)
max_nodes_option = click.option(
    "--max-nodes",
    type=int,
    metavar="N",
    help="Give up on a deal after this much search, the same on every machine.",
)
threads_option = click.option(
    "--threads", type=int, metavar="N", help="Threads to use.  [default: one for each core]"
)


def read_game(text: str) -> sm.Game:
    """Read the GAME argument: a game's spelling, or the path of a game file."""
    if text.lower().endswith((".toml", ".json")):
        return sm.Game.load(Path(text))
    return sm.Game(text)


def spare_inputs(output: str | Path | None, *inputs: str | Path | None) -> None:
    """Refuse an output that is one of the command's inputs, under whatever name or link."""
    if output is None or output == "-":
        return
    for given in filter(None, inputs):
        # What is no file, such as a game's name or a new output, has nothing to lose.
        with suppress(OSError):
            read = (
                os.fstat(sys.stdin.fileno()) if given == "-" and sys.stdin else Path(given).stat()
            )
            if stat.S_ISREG(read.st_mode) and os.path.samestat(read, Path(output).stat()):
                raise ValueError(f"{output} is an input of this command; write to another file")
