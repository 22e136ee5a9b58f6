import json

import pytest
from click.testing import CliRunner

import sumitaire as sm
from sumitaire.cli import app

GAMES = [game.name for game in sm.games()]
OWN = "chain:operation=add,starts=18/34,length=5"


def test_games_lists_every_built_in_game_with_its_choices(client):
    games = {game["name"]: game for game in client.get("/v1/games").json()["games"]}
    assert list(games) == GAMES
    assert games["calculation"]["choices"]["piles"] == list(range(1, 9))
    assert games["calculation"]["rank_names"][13] == "K"
    assert games["short-chain"]["choices"]["transfers"] == [True, False]
    assert games["short-chain"]["rank_names"][1] == "1"
    assert games["one234"]["choices"] == {"transfers": [True, False]}


@pytest.mark.parametrize("game", [*GAMES, OWN])
def test_a_position_agrees_with_the_library_and_can_be_sent_back(post, game):
    start = sm.Game(game).deal(7)
    position = post("deal", game=game, deal=7)["position"]
    assert sm.Position(position["notation"]) == start
    assert position["piles"] == [list(pile) for pile in start.piles]
    assert position["stock"] == list(start.stock)
    assert [f["needs"] for f in position["foundations"]] == list(start.needs)
    assert [m["move"] for m in position["moves"]] == [str(move) for move in start.moves()]
    assert post("moves", position=position["notation"])["moves"] == position["moves"]
    assert post("play", position=position)["position"] == position


@pytest.mark.parametrize("game", [*GAMES, OWN])
@pytest.mark.parametrize("view", [False, True])
def test_a_position_can_be_given_card_by_card(post, game, view):
    position = sm.Game(game).deal(3)
    for _ in range(5):
        position = position.play(position.moves()[-1]) if position.moves() else position
    fields = post("play", position=str(position), view=view)["position"]
    read = post("play", position=fields | {"notation": None})["position"]
    assert read | {"notation": None} == fields | {"notation": None}


def test_fields_that_contradict_the_notation_are_refused(post):
    position = post("deal", game="calculation", deal=7)["position"]
    other = position | {"notation": str(sm.Game("calculation").deal(8))}
    assert post("play", 422, position=other)["kind"] == "impossible"


def test_a_view_is_the_same_for_every_order_of_the_stock(post):
    first, *rest = sm.Game("calculation").deal(7).stock
    views = [
        post("deal", game="calculation", cards=str([first, *order]), view=True)
        for order in (rest, sorted(rest, reverse=True))
    ]
    assert views[0] == views[1]
    assert (views[0]["position"]["stock"], views[0]["position"]["face_up"]) == (None, first)


@pytest.mark.parametrize("number", [0, 2**64 - 1, str(2**64 - 1), "pysol:617"])
def test_deal_numbers_come_back_as_text(post, number):
    dealt = post("deal", game="calculation", deal=number)
    assert dealt["deal"] == str(number)
    assert dealt["position"]["notation"] == str(sm.Game("calculation").deal(number))


@pytest.mark.parametrize("difficulty", ["any", *sm.GRADES])
def test_a_deal_by_difficulty_is_winnable_and_of_that_grade(post, difficulty):
    dealt = post("deal", game="short-chain", difficulty=difficulty, start=str(2**63))
    assert int(dealt["deal"]) >= 2**63
    grade = sm.difficulty(sm.Position(dealt["position"]["notation"])).grade
    assert grade in (sm.GRADES if difficulty == "any" else [difficulty])


@pytest.mark.parametrize("game", ["calculation", "short-chain", "calculation:piles=1"])
def test_solve_answers_as_the_command_line_does(post, game):
    printed = json.loads(CliRunner().invoke(app, ["solve", game, "--deal", "7", "--json"]).stdout)
    assert post("solve", game=game, deal=7) == printed


def test_a_solution_for_cards_plays_to_a_win(post):
    cards = sm.Game("calculation").deal(7).cards
    moves = post("solve", game="calculation", cards=cards, moves="s-p1")["moves"]
    played = post("play", game="calculation", cards=cards, moves=["S-P1", *moves])
    assert played["position"]["is_won"]
    assert played["played"] == ["s-p1", *moves]


def test_solve_names_the_limit_that_stopped_it(post):
    solution = post("solve", game="calculation:piles=2", deal=7, max_nodes=1)
    assert (solution["verdict"], solution["limit"]) == ("unknown", "max_nodes")


def test_a_hint_is_the_same_with_and_without_the_stocks_order(post):
    start = sm.Game("calculation").deal(7)
    hint = post("hint", position=str(start))
    assert hint == post("hint", position=str(start.view()))
    assert (hint["move"], hint["reason"]) == (str(sm.hint(start).move), sm.hint(start).reason)


def test_a_review_has_a_step_for_each_move(post):
    review = post("review", game="calculation", deal=7, moves="s-p1 s-p1 s-p2")
    assert [step["move"] for step in review["steps"]] == ["s-p1", "s-p1", "s-p2"]


def test_a_player_with_real_cards_names_each_card_turned(post):
    seen = post("deal", game="calculation", deal=7, view=True)["position"]["notation"]
    waiting = post("play", position=seen, move="s-p1")["position"]
    assert (waiting["face_up"], waiting["stock_size"]) == (None, 47)
    assert post("play", position=waiting["notation"], turn=13)["position"]["face_up"] == 13


def test_a_wrong_card_in_a_chain_gets_the_sum_to_try_again(post):
    start = {"game": "short-chain", "cards": "7981/" + "6392/1347/1897/" * 2 + "6392/1347"}
    position = post("play", **start, moves="p1-f1 p1-f1")["position"]
    assert position["foundations"][0]["sum"] == "1 + 8 = ?"
    refusal = post("play", 422, position=position, move="p2-f1")
    assert (refusal["error"], refusal["prompt"]) == ("illegal_move", "1 + 8 = ?")


def test_autoplay_and_difficulty_answer_as_the_library_does(post):
    start = sm.Game("short-chain").deal(7)
    played = post("autoplay", position=str(start), player="fast")
    assert played["moves"] == [str(move) for move in sm.autoplay(start, "fast").moves]
    graded = post("difficulty", game="short-chain", deal=7)
    assert (graded["grade"], graded["score"]) == (
        sm.difficulty(start).grade,
        sm.difficulty(start).score,
    )


def leads_anywhere(position):
    """Whether some run of transfers ends in another kind of move."""
    seen, waiting = {position}, [position]
    for here in waiting:
        if any(not str(move).startswith("f") for move in here.moves()):
            return True
        new = {here.play(move) for move in here.moves()} - seen
        seen |= new
        waiting += new
    return False


@pytest.mark.parametrize("game", ["short-chain:redeals=0", "calculation:piles=2", "one234"])
def test_a_position_says_when_no_useful_move_is_left(post, game):
    stuck_with_moves = stuck = 0
    for number in range(1, 41):
        start = sm.Game(game).deal(number)
        for position in start._replay(sm.autoplay(start, "random").moves)[-3:]:
            answer = post("play", position=str(position))["position"]
            assert answer["is_stuck"] == (not position.is_won and not leads_anywhere(position))
            stuck += answer["is_stuck"]
            stuck_with_moves += answer["is_stuck"] and bool(answer["moves"])
    assert stuck
    assert bool(stuck_with_moves) == game.startswith("short-chain")


def test_a_table_that_waits_for_its_card_is_not_stuck(post):
    waiting = post("play", game="calculation", cards="K?", move="s-p1")["position"]
    assert (waiting["moves"], waiting["is_stuck"]) == ([], False)


def test_a_move_list_names_the_real_cards_as_they_are_turned(post):
    played = post("play", game="calculation", cards="K?", moves="s-p1:7 s-p2:q")
    assert played["played"] == ["s-p1:7", "s-p2:Q"]
    assert (played["position"]["piles"], played["position"]["face_up"]) == ([[13], [7], [], []], 12)
