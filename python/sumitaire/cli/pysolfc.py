"""`sumitaire pysolfc`: put our plug-in into PySolFC, or take it out."""

import os
import sys
from pathlib import Path

import click

from sumitaire.cli._arguments import PATH, json_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say

folder_option = click.option(
    "--folder",
    type=PATH,
    metavar="DIR",
    help="PySolFC's folder of plug-ins.  [default: the one in your home]",
)

_SOURCE = Path(__file__).parents[1] / "_pysolfc_plugin.py"
_NAME = "sumitaire_plugin.py"
# Every release's plug-in starts so.
_MARK = b"# sumitaire's plug-in for PySolFC."


@command
@folder_option
@json_option
def install(*, folder: Path | None, as_json: bool) -> None:
    """Give PySolFC our hints, demo and solver, for the games that we share."""
    path = _path(folder)
    # PySolFC may be started from a menu, with another PATH. -P keeps its folder out of our imports.
    engine = [sys.executable, "-P", "-m", "sumitaire", "engine"]
    text = _SOURCE.read_text(encoding="utf-8").replace('["sumitaire", "engine"]', ascii(engine))
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove(path)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    if as_json:
        emit({"path": str(path)})
    else:
        say(f"Installed {path}. PySolFC will load it when it next starts.")


@command
@folder_option
@json_option
def uninstall(*, folder: Path | None, as_json: bool) -> None:
    """Remove the plug-in."""
    path = _path(folder)
    removed = _remove(path)
    if as_json:
        emit({"path": str(path), "removed": removed})
    else:
        say(f"Removed {path}." if removed else f"There is no plug-in of ours in {path.parent}.")


def _path(folder: Path | None) -> Path:
    if folder is not None:
        return folder / _NAME
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home(), "PySolFC", "plugins", _NAME)
    return Path.home() / ".PySolFC" / "plugins" / _NAME


def _remove(path: Path) -> bool:
    """Remove our plug-in with its compiled copies, if it is there. Refuse any other file."""
    if not os.path.lexists(path):
        return False
    if path.is_symlink() or not path.is_file() or not path.read_bytes().startswith(_MARK):
        raise ValueError(f"{path} is not sumitaire's plug-in, so it was left as it is")
    for file in path, *path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
        file.unlink()
    return True


pysolfc = click.Group(
    "pysolfc", [install, uninstall], help="Install or remove our plug-in for PySolFC."
)
