"""How often the demo wins in the real PySolFC, with our plug-in or with --noplugins.

    sumitaire pysolfc install
    xvfb-run python3 scripts/measure/pysolfc.py PYSOLFC_FOLDER 256 100

Run it with a Python in which PySolFC starts. PYSOLFC_FOLDER holds pysol.py, 256 is PySolFC's id
for Calculation, and the games are its numbers from 1. It saves no options and no statistics.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest import mock


def start(folder: Path, *options: str) -> Any:
    """Start PySolFC as far as its main loop, without sound, animations and pauses."""
    sys.path.insert(0, str(folder))
    sys.argv = [str(folder / "pysol.py"), "--nosound", *options]
    import_module("pysollib.init").init()
    main = import_module("pysollib.main")
    app = main.Application()
    # A machine with a single card set is warned of all the others.
    with mock.patch.object(main, "MfxMessageDialog"):
        main.pysol_init(app, sys.argv)
    app.opt.splashscreen, app.opt.animations, app.opt.timeouts["demo"] = False, 0, 0
    with mock.patch.object(app, "_main_loop"):
        app.mainloop()
    return app


def deal(app: Any, game: int, number: int | str) -> Any:
    """Lay out one of PySolFC's numbers."""
    if app.game:
        app.freeGame()
    with mock.patch.object(app.top, "mainloop"):
        app.runGame(game, import_module("pysollib.pysolrandom").construct_random(str(number)))
    return app.game


def finish_demo(game: Any) -> bool:
    """Let a demo that has been started run to its end, and tell whether it won."""
    with mock.patch("pysollib.game.MfxMessageDialog"):
        while game.demo:
            game.top.update()
    return bool(game.isGameWon())


def main() -> None:
    """Play the games, and print the count."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", type=int)
    parser.add_argument("games", type=int)
    arguments, options = parser.parse_known_args()
    app, wins = start(arguments.folder.resolve(), *options), 0
    for number in range(1, arguments.games + 1):
        game = deal(app, arguments.game, number)
        game.startDemo(mixed=0)
        wins += finish_demo(game)
        print(f"Game {number}: {wins} won so far", flush=True)
    version = import_module("pysollib.settings").VERSION
    print(f"In PySolFC {version}, the demo won {wins} of {arguments.games} games.")


if __name__ == "__main__":
    main()
