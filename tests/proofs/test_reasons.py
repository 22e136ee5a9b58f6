"""Why a position is lost, in Python, in the API and in the terminal."""

import pytest

import sumitaire as sm
from command_line import sumitaire

STACKED = "333TTTTAAA55559999KKKKQQQQJJJJ777722266664448888"


@pytest.mark.parametrize(
    ("game", "cards", "kind", "words"),
    [
        ("calculation", STACKED, "crowded", "a 10, an A, a 5, a 9 and a J in that order"),
        ("custom:foundations=1234,piles=2", "piles=23/- stock=41", "deadlock", "the 3 over the 2"),
        ("custom:foundations=1234,piles=1", "piles=2 stock=134", None, None),
        ("custom:foundations=1234,piles=1", "piles=43 stock=21", None, None),
        ("custom:foundations=123123,piles=1", "piles=22 stock=3113", "no_room", "for the 3 from"),
        ("short-chain", "8299/6761/7261/3334/3997/1987/3211/1734/8947", "stuck", "the 8 in fan 1"),
        ("short-chain", "6133/4874/9919/2719/4337/6781/2723/9918/6317", "no_ending", "6 in fan 1"),
    ],
)
def test_the_reason_names_the_cards(game, cards, kind, words):
    position = sm.Game(game).parse(cards)
    reason = sm.why_lost(position)
    (answer,) = sumitaire("solve", game, "--cards", cards, "--json").objects
    if kind is None:
        assert (answer["verdict"], answer["reason"], reason) == ("winnable", None, None)
        return
    assert (reason.kind, answer["reason"]["kind"]) == (kind, kind)
    assert words in reason.text
    assert reason.text in sumitaire("solve", game, "--cards", cards).out
    for card, shown in zip(reason.cards, answer["reason"]["cards"], strict=True):
        row = position.stock if card.pile is None else position.piles[card.pile - 1]
        assert row[card.place - 1] == card.rank
        assert card == (shown["rank"], shown["number"], shown["height"] or shown["depth"])


@pytest.mark.parametrize("command", ["solve", "optimize", "prove"])
def test_a_loss_in_one234_comes_with_its_verdict_under_pysolfcs_moves(command, tmp_path):
    args = [command, "one234", "--deal", "pysol:32"]
    out = sumitaire(*args, *(["--out", tmp_path] if command == "prove" else [])).out
    assert "With PySolFC's moves between foundations (one234:transfers=on): winnable." in out
    if command != "prove":
        (answer,) = sumitaire(*args, "--json").objects
        assert answer["pysolfc"] == {"game": "one234:transfers=on", "verdict": "winnable"}
