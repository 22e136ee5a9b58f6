"""The API and the command line give the same coaching as Python."""

import pytest

import sumitaire as sm
from command_line import sumitaire
from sumitaire._api import call

BLUNDER = (
    "calculation v1 foundations=A23/2/369Q2/48Q piles=A6JT7T88367/J765/T7958A5Q5TJA/KJKK9K stock=3?"
)
REAL_CARDS = ["--cards", "Face up: 5", "--moves", "s-p1:5 s-p1:5 s-p1:5 s-p1:K s-p1:9"]


def as_json(reasons):
    return [
        {
            "kind": reason.kind,
            "text": reason.text,
            "cards": [card._asdict() for card in reason.cards],
            "places": [{"area": area, "number": number} for area, number in reason.places],
            "numbers": list(reason.numbers),
        }
        for reason in reasons
    ]


def test_a_hint_has_its_reasons_warning_and_plan():
    hint = sm.hint(sm.Position(BLUNDER), player="kings")
    arguments = "hint", "calculation", "--cards", BLUNDER, "--player", "kings"
    (answer,) = sumitaire(*arguments, "--json", "--timeout", 60).objects
    assert answer["reasons"] == as_json(hint.reasons) and answer["warning"] == answer["reasons"][0]
    assert answer["plan"] == [list(map(list, pile)) for pile in hint.plan]
    for sent, other in zip(answer["alternatives"], hint.alternatives, strict=True):
        assert (sent["reason"], sent["reasons"]) == (other.reason, as_json(other.reasons))
    printed = " ".join(sumitaire(*arguments, "--plan").out.split())
    assert hint.reason in printed and hint.alternatives[1].reason in printed
    assert "7 (2) 6 (1) 5 (1)" in printed


def test_a_review_of_real_cards_has_errors_and_hindsight():
    review = sm.review(sm.Game("calculation").parse(REAL_CARDS[1]), REAL_CARDS[3])
    (answer,) = sumitaire("review", "calculation", *REAL_CARDS, "--json").objects
    assert answer["hindsight"] == {
        "number": 5,
        "move": "s-p1:9",
        "saving_move": str(review.hindsight.saving_move),
        "reason": review.hindsight.reason,
        "reasons": as_json(review.hindsight.reasons),
    }
    assert answer["mistakes"][0]["reasons"] == as_json(review.mistakes[0].reasons)
    printed = " ".join(sumitaire("review", "calculation", *REAL_CARDS).out.split())
    errors, hindsight = printed.split("In hindsight")
    assert review.mistakes[0].reason in errors and review.hindsight.reason in hindsight


def test_a_deal_is_found_by_its_score():
    number = sm.find_deal("short-chain", max_score=0.1, start=5)
    answer = call("deal", game="short-chain", max_score=0.1, start="5", grades=True)
    assert (answer["deal"], answer["grade"]) == (str(number), "easy") and answer["score"] <= 0.1
    assert answer["grades"] == list(sm.GRADES) and answer["lowest_score"] <= 0.1
    result = sumitaire("deal", "short-chain", "--deal", 5, "--max-score", 0.1, "--json")
    assert result.objects[0]["deal"] == number
    with pytest.raises(ValueError, match="max_score"):
        call("deal", game="short-chain", max_score=10)


def test_a_missing_grade_is_refused_with_those_that_exist():
    result = sumitaire("deal", "one234", "--deal", 1, "--grade", "easy")
    assert result.status == 2 and "expert" in result.err


@pytest.mark.parametrize("command", ["hint", "autoplay", "difficulty"])
def test_commands_say_when_the_time_ran_out(command):
    arguments = command, "calculation", "--deal", 1, "--timeout", 0
    assert sumitaire(*arguments, "--json").objects[0]["limit"] == "timeout"
    assert "time" in sumitaire(*arguments).out


def test_autoplay_takes_a_seed_or_a_function():
    start = sm.Game("calculation").deal(1)
    seeded = sm.autoplay(start, "random:7")
    (answer,) = sumitaire(
        "autoplay", "calculation", "--deal", 1, "--player", "random:7", "--json"
    ).objects
    assert answer["moves"] == list(map(str, seeded.moves))
    assert seeded != sm.autoplay(start, "random")
    own = sm.autoplay(start, lambda view: sm.hint(view, player="greedy").move)
    assert own == sm.autoplay(start, "greedy")


def test_a_hint_can_advise_a_row_that_is_not_yet_seen():
    view = sm.Game("acquaintance").deal(1).view()
    answer = call("hint", position=view, player="fast")
    assert (answer["move"], answer["reasons"][0]["kind"]) == ("deal", "deals")


@pytest.mark.parametrize("command", [["hint"], ["difficulty"], ["review", "--moves", ""]])
def test_a_lost_deal_of_one234_comes_with_its_verdict_under_pysolfcs_moves(command):
    printed = " ".join(
        sumitaire(command[0], "one234", "--deal", "pysol:32", *command[1:]).out.split()
    )
    assert "(one234:transfers=on): winnable" in printed
