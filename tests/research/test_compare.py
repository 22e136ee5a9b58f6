"""Comparing players and games, and joining folders."""

import csv
import io
import math
import pickle

import pytest

import sumitaire as sm
from analysis.support import Inline
from command_line import sumitaire
from research.strategies_of_a_user import eager
from sumitaire import plots
from sumitaire.analysis._table.tally import paired_interval

GAME = sm.Game.custom(["A2345", "24A35"], piles=2)
DEALS = range(1, 301)


def wins(player):
    return sm.analyze(GAME, DEALS, player=player).table["won"].to_pylist()


def test_the_games_are_paired_by_deal():
    players = ["greedy", eager, "random"]
    compared = sm.compare(GAME, iter(DEALS), players=players, executor=Inline(17))
    first, *others = columns = [wins(player) for player in players]
    assert [report.won for report in compared.reports] == [sum(column) for column in columns]
    for pair, other in zip(compared.pairs, others, strict=True):
        games = list(zip(first, other, strict=True))
        assert pair.only_first == games.count((True, False)) > 0
        assert pair.only_second == games.count((False, True))
    rates = [report.rate for report in compared.reports]
    assert compared.difference == pytest.approx(rates[0] - rates[1])
    assert compared.interval[0] < compared.difference < compared.interval[1]
    differing = [row for row in zip(DEALS, *columns, strict=True) if len(set(row[1:])) > 1]
    table = compared.differing.select(["deal", *compared.players])
    assert [tuple(row.values()) for row in table.to_pylist()] == differing
    assert pickle.loads(pickle.dumps(compared)).differing.equals(compared.differing)


def test_random_takes_a_seed():
    assert wins("random") == wins("random:0") != wins("random:7") == wins("random:seed=7")
    for player, cause in ("greedy:7", "random"), ("random:x", "seed"):
        assert cause in sumitaire("analyze", GAME, "--deals=1", "--player", player).err


def test_a_player_against_itself_and_no_deals():
    same = sm.compare(GAME, DEALS, players=["greedy", "greedy"])
    assert (same.difference, same.differing.num_rows) == (0, 0)
    assert same.players == ("greedy #1", "greedy #2")
    assert same.interval == pytest.approx((-0.01264, 0.01264), abs=1e-5)  # z² / (n + z²)
    empty = sm.compare(GAME, [], players=["greedy", "random"])
    assert (empty.difference, empty.interval, "0 deals" in str(empty)) == (None, (-1, 1), True)


@pytest.mark.parametrize(("first", "second"), [(0.3, 0.1), (0.04, 0.01), (0.02, 0.02)])
def test_the_interval_covers_the_true_difference(first, second):
    deals, covered = 100, 0.0
    for a in range(55):
        for b in range(30):
            low, high = paired_interval(a, b, deals)
            ways = math.comb(deals, a) * math.comb(deals - a, b)
            chance = ways * first**a * second**b * (1 - first - second) ** (deals - a - b)
            covered += chance * (low <= first - second <= high)
    assert 0.93 < covered < 0.985


def test_the_interval_of_many_deals_is_the_normal_one():
    error = 1.959964 * math.sqrt((0.04 - 0.02**2) / 10**8)
    assert paired_interval(3 * 10**6, 10**6, 10**8) == pytest.approx((0.02 - error, 0.02 + error))
    assert paired_interval(10, 0, 10)[1] == 1


@pytest.mark.parametrize(
    ("players", "cause"), [(["greedy"], "two"), ("greedy", "two"), (["greedy", "me"], '"me"')]
)
def test_bad_players_are_refused_before_any_work(players, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        sm.compare(GAME, DEALS, players=players, out=tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_command_saves_exports_and_plots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected = sm.compare(GAME, DEALS, players=["greedy", "random"])
    command = "compare", GAME, "--deals=1..300", "--player=greedy", "--player=random", "--out=out"
    assert sumitaire(*command, "--json", "--plot=both.svg").objects == [expected.to_dict()]
    assert (tmp_path / "both.svg").read_text().startswith("<?xml")
    again = sumitaire(*command, "--csv", "-")
    assert again.err.count("300 had been saved before") == 2
    assert str(expected) in again.err
    rows = list(csv.DictReader(io.StringIO(again.out)))
    assert [row["deal"] for row in rows] == expected.to_dict()["differing"]
    assert sm.summarize("out/player-2") == expected.reports[1]
    bars = plots.comparison(expected).axes[0].patches
    assert sum(bar.get_width() for bar in bars) == pytest.approx(100 * expected.difference)


ONE_PILE = sm.Game.custom(["A2345", "24A35"], piles=1)


@pytest.mark.parametrize("players", [[], ["greedy"]])
def test_games_of_one_deck_are_paired_by_deal(players):
    compared = sm.compare([GAME, str(ONE_PILE)], iter(DEALS), players=players, executor=Inline(17))
    columns = [
        sm.analyze(game, DEALS, player="greedy").table["won"].to_pylist()
        if players
        else [sm.solve(game.deal(deal)).verdict == "winnable" for deal in DEALS]
        for game in (GAME, ONE_PILE)
    ]
    outcomes, (pair,) = list(zip(*columns, strict=True)), compared.pairs
    assert pair.only_first == outcomes.count((True, False)) > 0
    assert pair.only_second == outcomes.count((False, True))
    assert compared.difference == pytest.approx(compared.reports[0].rate - compared.reports[1].rate)
    assert (compared.names, compared.players) == ((str(GAME), str(ONE_PILE)), tuple(players))
    differing = [deal for deal, (a, b) in zip(DEALS, outcomes, strict=True) if a != b]
    assert compared.differing["deal"].to_pylist() == differing


def test_an_unknown_deal_is_no_loss_and_widens_the_interval():
    games = ["calculation", "calculation:piles=3"]
    whole, cut = (sm.compare(games, DEALS, max_nodes=nodes) for nodes in (None, 1000))
    verdicts = zip(*(report.table["verdict"].to_pylist() for report in cut.reports), strict=True)
    assert 0 < cut.pairs[0].unknown == sum("unknown" in both for both in verdicts) < len(DEALS)
    assert set(cut.to_dict()["differing"]) <= set(whole.to_dict()["differing"])
    assert cut.interval[0] < whole.interval[0] < whole.interval[1] < cut.interval[1]


@pytest.mark.parametrize(
    ("games", "deals", "players", "cause"),
    [
        (["calculation", "sir-tommy"], DEALS, [], "same cards"),
        (["calculation", "hopscotch"], "pysol:1..9", [], "pysol:1"),
        ([GAME, ONE_PILE], [GAME.deal(1).play("s-p2")], [], "not of"),
        ([GAME, ONE_PILE], DEALS, ["greedy", "random"], "both"),
        ([GAME], DEALS, [], "two"),
    ],
)
def test_games_that_cannot_be_paired_are_refused(games, deals, players, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        sm.compare(games, deals, players, out=tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_command_compares_games_on_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deals.txt").write_text("\n".join(GAME.deal(deal).cards for deal in DEALS))
    options = "--file=deals.txt", "--out=out", "--json", "--plot=both.svg"
    (found,) = sumitaire("compare", GAME, ONE_PILE, *options).objects
    assert found["pairs"] == sm.compare([GAME, ONE_PILE], DEALS).to_dict()["pairs"]
    assert sm.summarize("out/game-2").game == str(ONE_PILE)


def test_folders_are_joined_in_order(tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    for deals, out in (range(1, 100), a), (range(100, 200), b), (range(200, 301), a):
        sm.analyze(GAME, deals, out=out, player="greedy")
    whole, joined = sm.analyze(GAME, DEALS, player="greedy"), sm.summarize(b, a)
    assert joined == whole == sm.summarize([a, b])
    assert joined.table.equals(whole.table)
    assert sumitaire("summarize", a, b, "--json").objects == [whole.to_dict()]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"deals": range(45, 60)}, r"45\.\.49"),
        ({"player": "greedy"}, "greedy"),
        ({"deals": [7, 60]}, "list"),
        ({"max_nodes": 2}, "--retry"),
    ],
)
def test_folders_that_cannot_be_joined(change, cause, tmp_path):
    options = {"game": "calculation", "deals": range(50, 60), "max_nodes": 1}
    sm.analyze(**options | {"deals": range(50)}, out=tmp_path / "a")
    sm.analyze(**options | change, out=tmp_path / "b")
    with pytest.raises(ValueError, match=cause):
        sm.summarize(tmp_path / "a", tmp_path / "b")
    with pytest.raises(ValueError, match=r"0\.\.49"):
        sm.summarize(tmp_path / "a", tmp_path / "a")


def test_a_table_carries_its_game_player_and_cards():
    game = sm.Game("calculation")
    cards = [game.deal(name).cards for name in (3, "pysol:1", 4)]
    for deals, expected in ([3, 4], cards[::2]), ([3, "pysol:1", cards[2]], cards):
        table = sm.analyze(game, deals, player="greedy").table_with("game", "player", "cards")
        assert table["cards"].to_pylist() == expected
        assert {*table["game"].to_pylist(), *table["player"].to_pylist()} == {str(game), "greedy"}
    result = sumitaire("analyze", game, "--deals=3", "--csv=-", "--columns=cards,game")
    (row,) = csv.DictReader(io.StringIO(result.out))
    assert (row["cards"], row["game"]) == (cards[0], "calculation")
    assert "'suit'" in sumitaire("summarize", "x", "--csv=-", "--columns=suit").err


def test_cards_that_are_all_digits_are_not_taken_for_deal_numbers():
    listed = sm.analyze(GAME, [GAME.deal(deal) for deal in DEALS], moves=True)
    assert listed.table["moves"] == sm.analyze(GAME, DEALS, moves=True).table["moves"]
