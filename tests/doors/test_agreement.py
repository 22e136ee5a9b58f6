"""Python, the commands and the API take the same input, and say the same of it."""

import datetime

import pytest

import sumitaire as sm
from command_line import sumitaire
from sumitaire._api import call

STUCK = "8299/6761/7261/3334/3997/1987/3211/1734/8947"
SEARCHES = ["solve", "solve_moves", "optimize"]


@pytest.mark.parametrize("method", [*SEARCHES, "hint", "autoplay", "difficulty"])
def test_a_command_prints_the_answer_of_the_api(method):
    printed = sumitaire(method.replace("_", "-"), "short-chain", "--deal", 7, "--json").objects
    assert printed == [call(method, game="short-chain", deal=7)]
    assert method == "hint" or printed[0]["deal_text"] == "7"


@pytest.mark.parametrize("limit", ["timeout", "max_nodes"])
@pytest.mark.parametrize("method", [*SEARCHES, "analyze"])
def test_a_limit_may_be_zero_but_no_less(method, limit):
    is_bulk = method == "analyze"
    arguments = ("short-chain", range(7, 8)) if is_bulk else (sm.Game("short-chain").deal(7),)
    command = method.replace("_", "-"), "short-chain", "--deals=7" if is_bulk else "--deal=7"
    option = f"--{limit.replace('_', '-')}"
    assert getattr(sm, method)(*arguments, **{limit: 0})
    with pytest.raises(ValueError, match=limit):
        getattr(sm, method)(*arguments, **{limit: -1})
    assert [sumitaire(*command, f"{option}={value}").status for value in (0, -1)] == [0, 2]


@pytest.mark.parametrize("method", SEARCHES)
def test_a_loss_never_goes_without_what_may_still_win(method):
    command = method.replace("_", "-")
    answer = call(method, game="short-chain", cards=STUCK)
    assert answer["reshuffle"]["win_chance"] > 0.999
    assert ">99.9%" in sumitaire(command, "short-chain", "--cards", STUCK).out
    theirs = {"game": "one234:transfers=on", "verdict": "winnable"}
    assert call(method, game="one234", deal="pysol:32")["pysolfc"] == theirs
    for deals in b"pysol:32", b"pysol:32\npysol:32":
        assert theirs["game"] in sumitaire(command, "one234", "--file=-", stdin=deals).out


def test_a_certificate_of_one234_comes_with_the_verdict_under_transfers(tmp_path):
    for command in ["prove", "one234", "--deal=pysol:32", "--out", tmp_path], ["check", tmp_path]:
        assert "one234:transfers=on" in sumitaire(*command).out
        assert sumitaire(*command, "--json").objects[0]["pysolfc"]["verdict"] == "winnable"


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_a_listed_move_has_its_card_source_and_target(game):
    position = game.deal(1)
    for move in sm.autoplay(position, "greedy").moves[:40]:
        for listed in call("moves", position=position)["moves"]:
            ends = [(listed[end]["area"], listed[end]["number"]) for end in ("source", "target")]
            assert ends == [sm.Move(listed["move"]).source, sm.Move(listed["move"]).target]
            (area, number), (target, _) = ends
            if "piles" in (area, target):
                assert listed["card"] is None
            elif area == "stock":
                assert listed["card"] == position.face_up
            elif area == "reserve":
                assert listed["card"] == position.reserve[-1]
            else:
                cards = position.piles if area == "pile" else position.foundations
                assert listed["card"] == cards[number - 1][-1]
        position = position.play(move)


def test_each_day_has_another_deal():
    days = [datetime.date(2028, 2, 20) + datetime.timedelta(n) for n in range(15)]
    numbers = [sm.find_deal("short-chain", "easy", date=day) for day in days]
    assert [number // 10**6 for number in numbers] == [int(f"{day:%Y%m%d}") for day in days]
    answer = call("deal", game="short-chain", difficulty="easy", date="2028-02-20")
    printed = sumitaire("deal", "short-chain", "--grade=easy", "--date=2028-02-20", "--json")
    assert (answer["deal"], answer["grade"]) == (str(numbers[0]), "easy")
    assert printed.objects[0]["deal"] == numbers[0]
    assert call("deal", game="calculation", date="2027-03-01")["deal"] == "20270301000000"


@pytest.mark.parametrize(
    "given",
    [
        *({"date": day} for day in ["2027-02-29", "2027-13-01", "2027-3-1", "2027-03-01T00:00"]),
        *({"date": "2027-03-01", name: 1} for name in ["start", "deal"]),
    ],
)
def test_a_date_is_a_day_and_stands_alone(given):
    with pytest.raises(ValueError, match="date"):
        call("deal", game="calculation", **given)


@pytest.mark.parametrize(("least", "most"), [(0.5, 0.6), (0.5, 0.5), (1, 1), (0.9, None)])
def test_a_search_gives_the_first_deal_within_the_scores(least, most):
    game = sm.Game("calculation")
    number = sm.find_deal(game, min_score=least, max_score=most)
    scores = [sm.difficulty(game.deal(n)).score for n in range(1, number + 1)]
    assert [least <= score <= (most or 1) for score in scores] == [False] * (number - 1) + [True]
    found = sumitaire("deal", game, "--deal=1", f"--min-score={least}", f"--max-score={most or 1}")
    assert f"deal {number}\n" in found.out
    with pytest.raises(LookupError):
        sm.find_deal(game, min_score=0.51, max_score=0.52)


@pytest.mark.parametrize(
    ("prefix", "first"), [("pysol:", 1), ("pysol:ms", 40000), ("pysol:", 31990)]
)
def test_searches_run_over_pysolfcs_numbers(prefix, first):
    game = sm.Game("one234:transfers=on")
    names = (f"{prefix}{number}" for number in range(first, first + 2000))
    winnable = [name for name in names if sm.solve(game.deal(name)).verdict == "winnable"][:3]
    assert sm.find_deal(game, start=f"{prefix}{first}") == winnable[0]
    for options, expected in [
        (["--winnable"], winnable),
        ([], [f"{prefix}{first + step}" for step in range(3)]),
    ]:
        listed = sumitaire("deal", game, f"--deal={prefix}{first}", "--count=3", *options).out
        assert listed.splitlines() == [f"{name}: {game.deal(name).cards}" for name in expected]
