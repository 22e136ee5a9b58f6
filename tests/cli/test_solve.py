"""`sumitaire solve`, for one deal and for files of them."""

import json
import re

import pytest

import sumitaire as sm
from command_line import sumitaire
from deal_files import CALCULATION, packed
from sumitaire import reference

LOST_CHAIN = "6133/4874/9919/2719/4337/6781/2723/9918/6317"


def test_a_solution_is_numbered_steps_that_win():
    result = sumitaire("solve", "calculation", "--deal", 7)
    assert (result.status, result.err) == (0, "")
    steps = re.findall(r"^ *(\d+)\. (\S+) +(.*)$", result.out, re.M)
    assert [int(number) for number, _, _ in steps] == list(range(1, len(steps) + 1))
    assert f"winnable, in {len(steps)} moves" in result.out
    assert steps[0][2] == CALCULATION.deal(7).describe(steps[0][1])
    assert reference.replay(reference.deal("calculation", 7), [move for _, move, _ in steps]).is_won


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_json_is_one_object_whose_moves_replay(game):
    (answer,) = sumitaire("solve", game, "--deal", 1, "--json").objects
    assert (answer["deal"], sm.Position(answer["position"])) == (1, game.deal(1))
    won = reference.replay(reference.deal(str(game), 1), answer["moves"]).is_won
    assert answer["verdict"] == ("winnable" if won else "unwinnable")


def test_cards_pysolfc_numbers_and_played_moves():
    def position(*args):
        return sm.Position(
            sumitaire("solve", "calculation", "--json", *args).objects[0]["position"]
        )

    after = CALCULATION.deal(1).play("s-p1").play("s-p2")
    assert position("--cards", packed(1).lower(), "--moves", "s-p1, s-p2") == after
    assert position("--cards", after) == after
    assert position("--deal", "pysol:617") == CALCULATION.deal("pysol:617")


def test_a_game_file(tmp_path):
    path = tmp_path / "Mine.TOML"
    path.write_text('operation = "add"\nstarts = [[2, 6], [4, 2]]\nlength = 5\n')
    (answer,) = sumitaire("solve", path, "--deal", 1, "--json").objects
    assert sm.Game(answer["game"]) == sm.Game.chain("add", [(2, 6), (4, 2)], 5)


def test_unwinnable_comes_with_the_chance_of_the_reshuffle():
    chance = sm.reshuffle_chance(sm.Game("short-chain").parse(LOST_CHAIN)).win_chance
    (answer,) = sumitaire("solve", "short-chain", "--cards", LOST_CHAIN, "--json").objects
    assert (answer["verdict"], answer["reshuffle"]["win_chance"]) == ("unwinnable", chance)

    alone = sumitaire("solve", "short-chain", "--cards", LOST_CHAIN)
    among_many = sumitaire("solve", "short-chain", "--file", "-", stdin=f"{LOST_CHAIN}\n1".encode())
    for result in (alone, among_many):
        assert result.status == 0
        assert re.search(r"unwinnable.*reshuffle.*\d%", result.out)
    spent = sumitaire("solve", "short-chain:redeals=0", "--cards", LOST_CHAIN)
    assert spent.out.endswith("Verdict: unwinnable.\n")


def test_unknown_names_its_limit():
    args = ("solve", "calculation:piles=2", "--deal", 1, "--max-nodes", 1)
    assert re.search(r"unknown.*--max-nodes", sumitaire(*args).out)
    result = sumitaire(*args, "--json")
    assert (result.status, result.objects[0]["limit"]) == (0, "max_nodes")


def test_many_deals_come_in_order_on_any_number_of_threads():
    numbers = list(range(300, 0, -1))
    stdin = "\n".join(map(str, numbers)).encode()
    one, two = (
        sumitaire("solve", "short-chain", "--file", "-", "--json", "--threads", n, stdin=stdin)
        for n in (1, 2)
    )
    assert one == two
    assert [answer["deal"] for answer in one.objects] == numbers


def test_the_json_output_reads_back_as_a_file():
    first = sumitaire("solve", "calculation", "--file", "-", "--json", stdin=b"1\npysol:2\n")
    assert (
        sumitaire("solve", "calculation", "--file", "-", "--json", stdin=first.out.encode())
        == first
    )


MIXED = f"{packed(1)}\n{packed(2)[1:]}\n{CALCULATION.deal(3).view()}\n4\n".encode()


def test_bad_deals_keep_their_places_in_json():
    result = sumitaire("solve", "calculation", "--file", "-", "--json", stdin=MIXED)
    assert result.status == 2
    assert [(answer["line"], answer["verdict"]) for answer in result.objects] == [
        (1, "winnable"),
        (2, None),
        (3, None),
        (4, "winnable"),
    ]
    assert "47" in result.objects[1]["error"]
    assert re.fullmatch(r"error: line 2.*47.*\nerror: line 3.*order.*\n", result.err)


@pytest.mark.parametrize("one_stream", [True, False])
def test_bad_deals_keep_their_places_in_text(one_stream):
    result = sumitaire("solve", "calculation", "--file", "-", stdin=MIXED, one_stream=one_stream)
    assert result.status == 2
    starts = ["line 1: winnable: s-", "error: line 2", "error: line 3", "line 4, deal 4: winnable"]
    for line, start in zip(result.out.splitlines(), starts, strict=True):
        assert line.startswith(start)
    assert result.err.count("error:") == (0 if one_stream else 2)


def test_a_label_is_only_text():
    stdin = json.dumps({"deal": 1, "label": "[red]\x1b]0;x\x07\u202e"}).encode()
    result = sumitaire("solve", "calculation", "--file", "-", stdin=stdin)
    assert r"[red]\x1b]0;x\x07\u202e" in result.out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("klondike --deal 1", "klondike"),
        ("calculation:piles=9 --deal 1", "piles"),
        ("calculation:suits=2 --deal 1", "suits"),
        ("missing.toml --deal 1", "missing.toml"),
        ("calculation", "--deal"),
        ("calculation --deal 1 --cards K", "--deal"),
        ("calculation --deal -1", "-1"),
        (f"calculation --deal {2**64}", str(2**64)),
        ("calculation --deal seven", "seven"),
        (f"calculation --cards {packed(1)[1:]}", "47"),
        (f"calculation --cards {packed(1)[1:]} --json", "47"),
        ("calculation --deal 1 --moves s-p1,p2-f1", "move 2"),
        ("calculation --file missing.txt", "missing.txt"),
        ("calculation --file -", "deals"),
        ("calculation --deal 1 --timeout -1", "timeout"),
        ("calculation --deal 1 --timeout nan", "timeout"),
        ("calculation --deal 1 --max-nodes -1", "max.nodes"),
        (f"calculation --deal 1 --max-nodes {2**70}", "max.nodes"),
        ("calculation --deal 1 --threads 0", "threads"),
        ("calculation --deal 1 --colour", "--colour"),
    ],
)
def test_bad_input_names_its_cause(args, cause):
    result = sumitaire("solve", *args.split())
    assert (result.status, result.out) == (2, "")
    assert re.search(cause, result.err)
