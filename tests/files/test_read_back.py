"""Whatever we print can be given back to us."""

import json
import random
import subprocess

import pytest

import sumitaire as sm
from command_line import PROGRAM, sumitaire
from deal_files import CALCULATION, read
from refusals import refused

GAMES = [
    *sm.games(),
    sm.Game("calculation:piles=2,start=empty"),
    sm.Game("custom:name=Mine,steps=1/2,play=fans"),
    sm.Game("custom:foundations=12/30,piles=2"),
]


def positions(text, game):
    return [entry.position or entry.error for entry in read(text, game)]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_every_table_of_a_game(game):
    choose, position = random.Random(1).choice, game.deal(1)
    for _ in range(60):
        table = position.table()
        if position.is_won:
            assert game.parse(table).is_won
            break
        assert game.parse(table).table() == sm.Position(table).table() == table
        assert positions(table, game) == [game.parse(table)]
        if position.moves():
            position = position.play(choose(position.moves()))


def test_the_last_tables_of_a_won_game():
    start = CALCULATION.deal(1)
    for position in start._replay(sm.solve(start).moves)[-30:]:
        assert CALCULATION.parse(position.table()) == position.view()


def test_a_table_that_was_changed_by_mistake_is_refused():
    table = CALCULATION.deal(1).play("s-p1").table()
    with refused("wrong_cards"):
        CALCULATION.parse(table.replace("Pile 1        4\n", ""))
    with refused("wrong_game"):
        CALCULATION.parse(sm.Game("calculation:piles=3").deal(1).table())


@pytest.mark.parametrize("game", ["calculation", "short-chain", "one234"])
@pytest.mark.parametrize(
    "command", ["deal", "solve", "optimize --max-nodes 9", "difficulty", "autoplay --player greedy"]
)
def test_the_output_for_one_deal_is_that_deal(game, command):
    text = "".join(sumitaire(*command.split(), game, "--deal", number).out for number in (7, 8))
    found = [(entry.number, entry.position) for entry in read(text, game)]
    assert found == [(number, sm.Game(game).deal(number)) for number in (7, 8)]


def test_deals_below_a_report_are_not_lost():
    text = sumitaire("solve", "calculation", "--deal", 7).out + f"8\n{CALCULATION.deal(9).cards}"
    assert positions(text, CALCULATION) == [CALCULATION.deal(number) for number in (7, 8, 9)]


def test_a_table_in_play_is_not_taken_for_its_deal():
    for command in "solve", "hint":
        text = sumitaire(command, "calculation", "--deal", 7, "--moves", "s-p1").out
        assert positions(text, CALCULATION) == [CALCULATION.deal(7).play("s-p1").view()]


@pytest.mark.parametrize("command", ["solve", "difficulty", "autoplay --player greedy"])
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_listing_gives_its_deals(command, flags):
    names = ["7", "pysol:617", str(2**64 - 1)]
    stdin = f"name,deal\nMonday,{names[0]}\n,{names[1]}\n,{names[2]}".encode()
    text = sumitaire(*command.split(), "calculation", "--file", "-", *flags, stdin=stdin).out
    assert positions(text, CALCULATION) == [CALCULATION.deal(name) for name in names]


@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize("number", ["7", "pysol:617"])
def test_a_list_of_deals(number, flags):
    text = sumitaire("deal", "calculation", "--deal", number, "--count", 1, *flags).out
    assert positions(text, CALCULATION) == [CALCULATION.deal(number)]


@pytest.mark.parametrize(("game", "method"), [("short-chain", "deal"), ("calculation", "solve")])
def test_an_answer_of_the_engine(game, method):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"game": game, "deal": 7}}
    text = subprocess.run(
        [*PROGRAM, "engine"], input=json.dumps(request).encode(), capture_output=True, check=True
    ).stdout
    assert positions(text, game) == [sm.Game(game).deal(7)]


def test_the_examples_of_lost_deals():
    answer = {"game": "calculation", "rate": 1e-9, "examples": [CALCULATION.deal(7).cards]}
    assert positions(json.dumps(answer), CALCULATION) == [CALCULATION.deal(7)]


def test_json_gives_the_number_as_text_too():
    (answer,) = sumitaire("solve", "calculation", "--deal", 2**64 - 1, "--json").objects
    assert (answer["deal"], answer["deal_text"]) == (2**64 - 1, str(2**64 - 1))


@pytest.mark.parametrize("game", ["calculation", "short-chain", "acquaintance", "betsy-ross"])
@pytest.mark.parametrize("command", [["solve"], ["autoplay", "--player", "greedy"]])
def test_printed_moves_are_a_list_of_moves(game, command):
    arguments = [*command, game, "--deal", 7]
    answer = sumitaire(*arguments, "--json")
    moves = tuple(map(sm.Move, answer.objects[0]["moves"]))
    listing = sumitaire(*command, game, "--file", "-", stdin=b"7\n8").out.splitlines()[0]
    assert moves
    for text in answer.out, sumitaire(*arguments).out, listing:
        assert sm.parse_moves(text) == moves


def test_a_review_is_a_list_of_its_moves():
    moves = "s-p1 " * 6
    text = sumitaire("review", "calculation:piles=3", "--deal", 1, "--moves", moves).out
    assert "Better" in text
    assert sm.parse_moves(text) == sm.parse_moves(moves)


@pytest.mark.parametrize(
    "deals",
    [range(7, 9), "pysol:7..8", [CALCULATION.deal(7), CALCULATION.deal(8).play("s-p1"), 9]],
    ids=["numbers", "pysol", "positions"],
)
def test_an_exported_analysis_is_a_file_of_its_deals(tmp_path, deals):
    sm.analyze(CALCULATION, deals, moves=True).to_csv(tmp_path / "rows.csv")
    wanted = ["pysol:7", "pysol:8"] if isinstance(deals, str) else deals
    wanted = [deal if isinstance(deal, sm.Position) else CALCULATION.deal(deal) for deal in wanted]
    assert positions((tmp_path / "rows.csv").read_bytes(), CALCULATION) == wanted
