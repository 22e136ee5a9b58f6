"""The reference engine itself, on cases small enough to work out by hand."""

import ast
import doctest
from pathlib import Path

import pytest

from sumitaire import reference


def table(spelling, *, foundations, piles, stock=(), redeals=0):
    game = reference.Game.named(spelling)
    return reference.Position(game, game.sequences, foundations, piles, stock, redeals, None)


def test_chains_follow_from_their_starts():
    long_chain = reference.Game.named("long-chain").sequences
    assert long_chain[0] == (2, 3, 5, 8, 3, 1, 4, 5, 9, 4, 3, 7, 0, 7, 7)
    assert reference.Game.named("short-chain-subtraction").sequences[0][:5] == (1, 2, 9, 3, 6)
    spelled = reference.Game.named("chain:operation=add,starts=18/34/92/76,length=9")
    assert spelled.sequences == reference.Game.named("short-chain").sequences


def test_a_pile_is_played_to_a_foundation_while_a_stock_card_shows():
    position = table(
        "custom:foundations=12/13,piles=2", foundations=((1,), ()), piles=((3, 2), ()), stock=(1,)
    )
    assert position.moves() == ["s-f2", "s-p1", "s-p2", "p1-f1"]
    assert reference.replay(position, ["p1-f1", "s-f2", "p1-f2"]).is_won


@pytest.mark.parametrize(("transfers", "line"), [("on", "f1-f2 p1-f2 p1-f1"), ("off", None)])
def test_a_finished_column_gives_up_its_card(transfers, line):
    spelling = f"custom:foundations=1/12,play=fans,transfers={transfers}"
    solution = reference.solve(table(spelling, foundations=((1,), ()), piles=((1, 2),)))
    assert solution == (line and line.split())


def test_only_a_playable_fan_bars_the_reshuffle():
    spelling = "custom:foundations=1/12,play=fans"
    stuck = table(spelling, foundations=((1,), ()), piles=((1, 2),), redeals=1)
    assert stuck.moves() == ["f1-f2", "redeal"]
    assert "redeal" not in stuck.play("f1-f2").moves()
    assert stuck.play("redeal:21").piles == ((2, 1),)
    assert stuck.play("redeal:12").moves() == ["f1-f2"]


def test_lines_are_counted_to_the_exact_depth():
    # The 2 goes on either pile; then the 1 goes on either pile or up.
    position = table(
        "custom:foundations=12,piles=2", foundations=((),), piles=((), ()), stock=(2, 1)
    )
    assert [reference.count_lines(position, depth) for depth in range(6)] == [1, 2, 6, 6, 4, 0]


@pytest.mark.parametrize("spelling", ["klondike", "calculation:suits=2", "calculation:start=no"])
def test_an_unknown_rule_is_refused_not_ignored(spelling):
    with pytest.raises(ValueError, match="unknown"):
        reference.Game.named(spelling)


def test_it_imports_nothing_from_the_core():
    for path in Path(reference.__file__).parent.glob("*.py"):
        # Only the top level counts: under TYPE_CHECKING, the core's types may be named.
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [getattr(node, "module", alias.name) for alias in node.names]
                own = [name for name in modules if name.startswith("sumitaire")]
                assert all(name.startswith("sumitaire.reference") for name in own), path


def test_its_docstring():
    assert doctest.testmod(reference) == (0, 3)
