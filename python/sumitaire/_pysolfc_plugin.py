# sumitaire's plug-in for PySolFC. `sumitaire pysolfc install` replaces this file.
"""Gives the games that PySolFC shares with sumitaire its hints, a demo and the Solver dialog.

This file runs in PySolFC's Python, and uses only the standard library there. It is never imported
by sumitaire. All thinking is done by `sumitaire engine`, in a process of its own.
"""

from __future__ import annotations

import json
import queue
import subprocess
import textwrap
import threading
import time
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

ENGINE = ["sumitaire", "engine"]

# Seconds: for the engine's searches, for its answer beyond that, and without it after a failure.
HINT_TIME = 1
SOLVE_TIME = 5
PATIENCE = 3
REST = 60

# By PySolFC's id, each game as PySolFC plays it.
GAMES = {
    94: "hopscotch:transfers=on",
    95: "auld-lang-syne",
    134: "betsy-ross",
    172: "tam-o-shanter",
    256: "calculation:transfers=on",
    257: "sir-tommy",
    355: "frog",
    356: "fly",
    490: "acquaintance",
    550: "one234:transfers=on",
    558: "numerica-two-decks",
    560: "double-acquaintance",
    704: "s-patience",
    863: "imaginary-thirteen:transfers=on",
    866: "old-fashioned",
}
BETSY_ROSS = 134
DEMO_LEVEL = 2
LOST = "sumitaire has proved that this game cannot be won."


class EngineError(RuntimeError):
    """The engine gave no answer."""


class Engine:
    """The engine's process, which starts at the first question and ends with PySolFC."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.answers: queue.Queue[bytes] = queue.Queue()
        self.rests_until = 0.0

    def ask(self, method: str, game: Any, seconds: float) -> Any:
        params = {"position": position(game), "timeout": seconds}
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        try:
            requests = self._start()
            requests.write(f"{request}\n".encode())
            answer = json.loads(self.answers.get(timeout=seconds + PATIENCE))
        except (OSError, ValueError, queue.Empty) as why:
            self.stop()
            self.rests_until = time.monotonic() + REST
            fault = "is too slow" if isinstance(why, queue.Empty) else "does not run"
            raise EngineError(f"sumitaire's engine {fault}.") from why
        if "result" not in answer:
            raise EngineError(f"sumitaire's engine refused: {answer['error']['message']}")
        return answer["result"]

    def stop(self) -> None:
        if self.process is not None:
            with self.process:
                self.process.kill()
        self.process = None

    def _start(self) -> IO[bytes]:
        if self.process is None:
            self.process = subprocess.Popen(
                ENGINE,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            # A new queue, so that a late answer of the last process is never taken for this one's.
            self.answers = queue.Queue()
            ends = (self.process.stdout, self.answers)
            threading.Thread(target=_listen, args=ends, daemon=True).start()
        assert self.process.stdin
        return self.process.stdin


def _listen(lines: IO[bytes], answers: queue.Queue[bytes]) -> None:
    """Pass on each line, and an empty one at the end. A pipe cannot be read with a time limit."""
    with suppress(OSError, ValueError):
        for line in lines:
            answers.put(line)
    answers.put(b"")


engine = Engine()


def foundations(game: Any) -> Any:
    """In Betsy Ross, the first card of each lies apart, as a foundation of its own."""
    return game.s.foundations[4:] if game.id == BETSY_ROSS else game.s.foundations


def piles(game: Any) -> Any:
    """The waste of Betsy Ross is a pile to sumitaire. Elsewhere it is the stock's face-up card."""
    return [game.s.waste] if game.id == BETSY_ROSS else game.s.rows


def position(game: Any) -> str:
    """The table in sumitaire's notation."""

    def ranks(*runs: Any) -> str:
        return "/".join("".join("A23456789TJQK"[c.rank] for c in run) or "-" for run in runs)

    built = [stack.cards for stack in foundations(game)]
    stock = game.s.talon.cards[::-1]
    if game.id == BETSY_ROSS:
        built = [game.s.foundations[f].cards + cards for f, cards in enumerate(built)]
    elif game.s.waste:
        stock = game.s.waste.cards + stock
    fields = [f"foundations={ranks(*built)}", f"piles={ranks(*(p.cards for p in piles(game)))}"]
    fields += [f"reserve={ranks(reserve.cards)}" for reserve in game.s.reserves]
    if not GAMES[game.id].startswith("one234"):
        fields.append(f"stock={ranks(stock)}")
    if game.s.talon.max_rounds > 1:
        fields.append(f"redeals_left={game.s.talon.max_rounds - game.s.talon.round}")
    return " ".join([GAMES[game.id], "v1", *fields])


def steps(game: Any, move: str) -> list[list[Any]]:
    """A move as PySolFC's [cards, from, to], where no cards mean a click on the talon."""

    def stack(place: str) -> Any:
        if place in ("s", "r"):
            return game.s.waste if place == "s" else game.s.reserves[0]
        return (piles if place[0] == "p" else foundations)(game)[int(place[1:]) - 1]

    deal = [0, game.s.talon, None]
    if move in ("deal", "redeal"):
        return [deal]
    source, target = map(stack, move.split("-"))
    if game.id == BETSY_ROSS and move[0] == "s":
        return [deal] if target is source else [deal, [1, source, target]]
    return [[1, source, target]]


def as_hint(step: list[Any]) -> tuple[Any, ...]:
    """With a score, a place in the order, a colour, and no forced move to follow."""
    return (100_000, 0, *step, "black", None)


def tell_loss(game: Any, level: int, words: str) -> None:
    """The status bar is easily missed, so this gets a box too. The demo ends with its own."""
    game.showHelp("help", words)
    if level < DEMO_LEVEL:
        with suppress(ImportError):
            box = import_module("pysollib.pysoltk").MfxMessageDialog
            text = textwrap.fill(words, 60)
            game.top.after_idle(lambda: box(game.top, title="sumitaire", text=text, timeout=20_000))


def advise(game: Any, level: int) -> list[tuple[Any, ...]]:
    """The hints for a table, with their reason in the status bar."""
    if game.s.waste and not game.s.waste.cards and game.s.talon.cards:
        step, words = [0, game.s.talon, None], ""
    else:
        hint = engine.ask("hint", game, HINT_TIME)
        if any(reason["kind"] in ("blocked", "no_room", "lost") for reason in hint["reasons"]):
            tell_loss(game, level, f"{LOST} {hint['reason']}")
            return []
        if not hint["move"]:
            return []
        step, words = steps(game, hint["move"])[0], hint["reason"]
    # PySolFC has no arrow for a deal. The reason for one could give away the next card.
    game.showHelp("help", words if step[0] else "Deal from the talon.")
    return [as_hint(step)] if step[0] or level >= DEMO_LEVEL else []


class Hint:
    """Goes in front of a game's own hints, which still serve whenever the engine does not."""

    game: Any
    level: int

    def getHints(self, taken_hint: Any = None) -> Any:
        # After every move, one instance is asked whether any move at all is left.
        is_check = self.level < 0 or self is self.game.Stuck_Class
        if not is_check and self.game.id in GAMES and time.monotonic() >= engine.rests_until:
            try:
                return advise(self.game, self.level)
            except EngineError as why:
                self.game.showHelp("help", f"{why} These hints are PySolFC's own.")
        return super().getHints(taken_hint)  # type: ignore[misc]


class Solver:
    """What the Solver dialog starts and plays. Unlike the hints, it looks at the talon."""

    def __init__(self, game: Any, dialog: Any) -> None:
        self.game, self.dialog = game, dialog
        self.hints: list[Any] = [None]
        self.solver_state = "not_started"
        self.played = 0

    def config(self, **options: Any) -> None:
        """The dialog's presets and iterations are for another solver."""

    def computeHints(self) -> None:
        self.hints, self.solver_state, self.played = [None], "intractable", 0
        try:
            found = engine.ask("solve", self.game, SOLVE_TIME)
        except EngineError as why:
            self._conclude(str(why))
            return
        self.dialog.setText(iter=found["nodes"])
        if found["verdict"] == "winnable":
            self.hints, self.solver_state = [*self._line(found["moves"]), None], "solved"
            if not found["moves"]:
                self._conclude("This game is already won.")
        elif found["verdict"] == "unwinnable":
            self.solver_state = "unsolved"
            self._conclude(LOST)
        else:
            self._conclude(f"In {SOLVE_TIME} seconds, sumitaire found neither a win nor a loss.")

    def getHints(self, taken_hint: Any = None) -> list[tuple[Any, ...]]:
        step = self.hints[self.played]
        self.played += step is not None
        return [as_hint(step)] if step else []

    def calcBoardString(self) -> str:
        """What "Export current layout" saves, and `sumitaire solve --file` reads."""
        return position(self.game) + "\n"

    def importFile(self, *_: Any) -> None:
        refusal = import_module("pysollib.hint").PySolHintLayoutImportError
        raise refusal("Unsupported game for import", [], 0)

    def _line(self, moves: list[str]) -> list[list[Any]]:
        """The steps of a win, without the deals to an empty waste, which the demo makes unasked."""
        line = [step for move in moves for step in steps(self.game, move)]
        if self.game.id != BETSY_ROSS:
            return line
        asked, waste, talon = [], len(self.game.s.waste.cards), len(self.game.s.talon.cards)
        for step in line:
            if waste:
                asked.append(step)
            if step[0]:
                waste -= 1
            else:
                waste, talon = (waste + 1, talon - 1) if talon else (0, waste)
        return asked

    def _conclude(self, words: str) -> None:
        """Replace the result that the dialog is about to write, which knows nothing of proofs."""
        with suppress(AttributeError):
            label = self.dialog.result_label
            self.dialog.top.after_idle(lambda: label.config(text=words))


def plug_in() -> None:
    games = import_module("pysollib.gamedb").GAME_DB
    shared = {number: games.get(number).gameclass for number in GAMES if games.get(number)}
    # Games that inherit from one of ours have other rules, and keep what they have now.
    for game in shared.values():
        for heir in game.__subclasses__():
            heir.Hint_Class, heir.Solver_Class = heir.Hint_Class, heir.Solver_Class
    for number, game in shared.items():
        game.Hint_Class = type("SumitaireHint", (Hint, game.Hint_Class), {})
        game.Solver_Class = Solver
        games.getGamesForSolver().append(number)
    # The menu offers the dialog only if FreeCell's solver was found.
    with suppress(ImportError):
        vars(import_module("pysollib.ui.tktile.menubar"))["USE_FREECELL_SOLVER"] = True


plug_in()
