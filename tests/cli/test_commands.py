"""The commands beside `solve`."""

import re

import pytest

import sumitaire as sm
from command_line import sumitaire
from deal_files import CALCULATION, CHAIN, packed
from sumitaire import reference


def test_help_and_version():
    listed = re.findall(r"^  ([a-z]+)  ", sumitaire("--help").out, re.M)
    assert {"solve", "deal", "games", "hint", "review", "autoplay", "difficulty"} <= set(listed)
    for command in listed:
        assert sumitaire(command, "--help").out.startswith(f"Usage: sumitaire {command}")
    assert sumitaire("--version").out == f"sumitaire {sm.__version__}\n"


def test_games():
    assert [game["name"] for game in sumitaire("games", "--json").objects] == [
        game.name for game in sm.games()
    ]
    text = sumitaire("games").out
    assert all(game.description in text for game in sm.games())
    assert "fan=4,redeals=1,redeal_fan=3,transfers=on" in text


def test_deal_shows_the_table_and_the_cards():
    text = sumitaire("deal", "short-chain", "--deal", 7).out
    assert text.startswith(CHAIN.deal(7).table().replace("short-chain", "short-chain, deal 7"))
    assert text.endswith(f"Cards: {CHAIN.deal(7).cards}\n")
    (pysol,) = sumitaire("deal", "calculation", "--deal", "pysol:617", "--json").objects
    assert CALCULATION.parse(pysol["cards"]) == CALCULATION.deal("pysol:617")


def test_a_random_deal_gives_its_number():
    dealt = [sumitaire("deal", "calculation", "--json").objects[0] for _ in range(3)]
    assert len({deal["deal"] for deal in dealt}) > 1
    assert all(sm.Position(deal["position"]) == CALCULATION.deal(deal["deal"]) for deal in dealt)


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_listed_deals_are_a_file_that_solve_reads(form):
    listed = sumitaire("deal", "short-chain", "--deal", 5, "--count", 3, *form).out
    solved = sumitaire("solve", "short-chain", "--file", "-", "--json", stdin=listed.encode())
    assert [sm.Position(answer["position"]) for answer in solved.objects] == [
        CHAIN.deal(number) for number in (5, 6, 7)
    ]


def test_winnable_deals_skip_only_lost_ones():
    game = sm.Game("one234")
    found = sumitaire("deal", game, "--deal", 1, "--winnable", "--count", 2, "--json").objects
    numbers = [deal["deal"] for deal in found]
    tried = range(1, numbers[-1] + 1)
    assert [n for n in tried if sm.solve(game.deal(n)).verdict == "winnable"] == numbers


def test_a_deal_of_a_grade_has_that_grade():
    (found,) = sumitaire("deal", "short-chain", "--deal", 1, "--grade", "hard", "--json").objects
    args = ("difficulty", "short-chain", "--deal", found["deal"])
    assert sumitaire(*args, "--json").objects[0]["grade"] == "hard"
    assert "Difficulty: hard, " in sumitaire(*args).out


def test_a_lost_deal_has_no_grade():
    args = ("difficulty", "calculation:piles=1", "--deal", 1)
    (answer,) = sumitaire(*args, "--json").objects
    assert (answer["grade"], answer["score"]) == (None, None)
    assert "no grade" in sumitaire(*args).out


def test_a_hint_is_the_same_without_the_order_of_the_stock():
    position = CALCULATION.deal(7).play("s-p1")
    hint = sm.hint(position)
    known = ("hint", "calculation", "--deal", 7, "--moves", "s-p1")
    text = sumitaire(*known).out
    assert text == sumitaire("hint", "calculation", "--cards", position.view()).out
    assert f"Hint: {hint.move}" in text
    assert hint.reason in text
    assert "about >" not in text
    (answer,) = sumitaire(*known, "--json").objects
    assert (answer["move"], answer["win_chance"]) == (str(hint.move), hint.win_chance)
    assert [other["move"] for other in answer["alternatives"]] == [
        str(other.move) for other in hint.alternatives
    ]


def test_autoplay_replays():
    args = ("autoplay", "short-chain", "--file", "-", "--player", "random")
    games = sumitaire(*args, "--json", stdin=b"1\n2\n3\n4\n").objects
    assert len(games) == 4
    for game in games:
        start = reference.deal("short-chain", game["deal"])
        assert reference.replay(start, game["moves"]).is_won == game["won"]
    reshuffled = next(game for game in games if "redeal" in game["moves"])
    assert "The new fans are " in sumitaire(*args, stdin=str(reshuffled["deal"]).encode()).out


def test_review_of_a_lost_game(tmp_path):
    moves = ["s-p1"] * 20
    review = sm.review(CALCULATION.deal(7), moves)
    path = tmp_path / "moves.txt"
    path.write_text("\r\n".join(moves), encoding="utf-16")
    args = ("review", "calculation", "--deal", 7, "--moves-file", path)
    text = sumitaire(*args).out
    assert f"After move {review.lost_at}, the game was unwinnable." in text
    assert f"Move {review.mistakes[0].number}, s-p1, cost" in text
    (answer,) = sumitaire(*args, "--json").objects
    assert (answer["won"], answer["lost_at"], len(answer["steps"])) == (False, review.lost_at, 20)
    assert answer["mistakes"][0]["better"] == str(review.mistakes[0].better)


def test_review_of_a_won_game():
    moves = " ".join(map(str, sm.solve(CHAIN.deal(1)).moves))
    assert sumitaire("review", "short-chain", "--deal", 1, "--moves", moves).out.endswith("won.\n")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("deal calculation --grade fiendish", "fiendish"),
        ("deal short-chain --deal pysol:1 --winnable", "PySolFC"),
        ("deal calculation:piles=1 --winnable --timeout 0.05", "no "),
        ("hint calculation --deal 1 --player oracle", "oracle"),
        ("hint calculation --file -", "line 2"),
        ("autoplay short-chain --deal 1 --player kings", "kings"),
        ("review calculation --deal 1", "--moves"),
        ("review calculation --deal 1 --moves s-p1,p2-f1", "move 2"),
    ],
)
def test_bad_input_names_its_cause(args, cause):
    result = sumitaire(*args.split(), stdin=f"{packed(1)}\n{packed(2)}".encode())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
