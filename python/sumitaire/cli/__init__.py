"""The `sumitaire` command. Each subcommand's module is imported only when it is wanted."""

import importlib

import click

from sumitaire import __version__
from sumitaire.cli import _output

# In the order that --help lists them.
_COMMANDS = (
    *("solve", "optimize", "prove", "check", "solve-moves", "deal", "games"),
    *("hint", "review", "autoplay", "difficulty", "worksheet"),
    *("analyze", "compare", "summarize", "plot", "rare"),
    *("serve", "engine", "bench", "pysolfc"),
)
# The commands that share another's module.
_MODULES = {"check": "prove", "summarize": "analyze", "plot": "analyze"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # A mistyped name loads them all, so that Click can suggest the nearest.
        for wanted in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            name = wanted.replace("-", "_")
            module = importlib.import_module(f"{__name__}.{_MODULES.get(name, name)}")
            self.add_command(getattr(module, name))
        return self.commands.get(cmd_name)


@click.group(
    cls=_Commands,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "show_default": True,
    },
)
@click.version_option(__version__, message="sumitaire %(version)s", help="Print the version.")
def app() -> None:
    """Solve, play and study Calculation, Short Chain and the other arithmetic solitaires."""


def main() -> None:
    """Run the command line and exit with its status."""
    _output.prepare_streams()
    # On Windows, Click would take the * of `--allow-origin "*"` for every file in the folder.
    app(prog_name="sumitaire", windows_expand_args=False)
