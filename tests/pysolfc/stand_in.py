"""The little of PySolFC that the plug-in touches, laid out as release 3.6.1 has it."""

from types import SimpleNamespace
from unittest import mock

import sumitaire as sm

IDS = {
    "calculation": 256,
    "betsy-ross": 134,
    "acquaintance": 490,
    "one234": 550,
    "frog": 355,
}
WINDOW = SimpleNamespace(after_idle=lambda task: task())


class Stack:
    def __init__(self, ranks=()):
        self.cards = [SimpleNamespace(rank=rank - 1) for rank in ranks]


class OwnHint:
    def __init__(self, game, level):
        self.game, self.level = game, level

    def getHints(self, taken_hint=None):
        return ["PySolFC's own"]


class Game:
    Hint_Class, Solver_Class, Stuck_Class = OwnHint, None, None
    top = WINDOW

    def __init__(self, position):
        name = position.game.name
        self.id, self.said = IDS[name], ""
        built, stock = position.foundations, position.stock
        self.s = s = SimpleNamespace(
            foundations=list(map(Stack, built)),
            rows=list(map(Stack, position.piles)),
            reserves=[Stack(position.reserve)] * (name == "frog"),
            talon=Stack(stock[::-1]),
            waste=Stack() if name in ("calculation", "frog") else None,
        )
        s.talon.max_rounds = position.game.rules.get("redeals", 0) + 1
        s.talon.round = s.talon.max_rounds - position.redeals_left
        if name == "betsy-ross":
            s.foundations = [Stack(run[:1]) for run in built] + [Stack(run[1:]) for run in built]
            s.waste = s.rows.pop()

    def showHelp(self, _, words):
        self.said = words

    def deal(self):
        talon, targets = self.s.talon, [self.s.waste] if self.s.waste else self.s.rows
        if not talon.cards:
            talon.round += 1
            assert talon.round <= talon.max_rounds
            for stack in targets:
                talon.cards += stack.cards[::-1]
                stack.cards = []
            if self.s.waste:
                return
        for stack in targets[: len(talon.cards)]:
            stack.cards.append(talon.cards.pop())

    def demo(self, hints):
        """Follow `hints` to their end, and deal unasked to an empty waste. Give the last table."""
        for _ in range(500):
            if self.s.waste and not self.s.waste.cards and self.s.talon.cards:
                self.deal()
                continue
            if not (found := hints()):
                break
            _, _, count, source, target, _, _ = found[0]
            if count:
                target.cards.append(source.cards.pop())
            else:
                self.deal()
        return sm.Position(self.Solver_Class(self, None).calcBoardString())


def modules():
    """New modules, with a class for each game, and `Heir`, a game that only inherits from one."""
    classes = {number: type(name, (Game,), {}) for name, number in IDS.items()}
    infos = {number: SimpleNamespace(gameclass=game) for number, game in classes.items()}
    for_solver = []
    games = SimpleNamespace(get=infos.get, getGamesForSolver=lambda: for_solver)
    return {
        "pysollib.gamedb": SimpleNamespace(GAME_DB=games, Heir=type("Heir", (classes[256],), {})),
        "pysollib.pysoltk": mock.Mock(),
        "pysollib.ui.tktile.menubar": SimpleNamespace(USE_FREECELL_SOLVER=False),
    }


def dialog():
    return mock.Mock(top=WINDOW)
