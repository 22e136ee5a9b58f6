"""Programs written against the first release's Python names keep working."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

import sumitaire as sm
from released.support import DATA, parameters, resolve, rows


def test_every_name_takes_its_arguments():
    for row in rows("python_names.jsonl"):
        name, before = row["name"], row["parameters"]
        found = resolve(name)
        if before is None:
            continue
        now = parameters(found)
        kinds = {parameter: kind for parameter, kind, _ in now}
        for place, (parameter, kind, _) in enumerate(before):
            if kind == "POSITIONAL_OR_KEYWORD":
                assert now[place][:2] == [parameter, kind], name
            elif kind == "KEYWORD_ONLY":
                assert kinds.get(parameter) in (kind, "POSITIONAL_OR_KEYWORD"), (name, parameter)
        assert sum(p[2] for p in now) <= sum(p[2] for p in before), f"{name} needs more arguments"


def test_games_and_positions():
    game = sm.Game("calculation", piles=3)
    assert game == sm.Game(game) == sm.Game("calculation:piles=3")
    assert (game.name, game.options["piles"], game.rules["piles"]) == ("calculation", 3, 3)
    assert (game.has_stock, game.is_chain, game.operation) == (True, False, None)
    assert game.rank_name(12) == "Q" and game.description
    assert sm.Game("short-chain") in sm.games()
    own = sm.Game.custom(["A 3 5", [2, 4, 6]], play="stock", piles=2)
    assert own.parse([1, "3", 5, 2, 4, 6]).stock == (1, 3, 5, 2, 4, 6)
    chain = sm.Game.chain("add", [(2, 6)], 4, fan=2)
    assert chain.parse([[2, 6], [8, 4]]).piles == ((2, 6), (8, 4))
    assert chain.parse("26/84").redeal([[4, 8, 6], [2]]).piles == ((4, 8, 6), (2,))
    start = game.deal(7)
    assert start.view().play(sm.Move("s-p1")).turn("5") == start.play("s-p1").view()
    assert start.describe("s-p1") and start.table() and "<svg" in start._repr_svg_()
    assert len({start, sm.Position(str(start)), sm.Move("s-p1"), sm.Move(sm.Move("s-p1"))}) == 2


def test_errors_keep_their_classes():
    start = sm.Game("calculation").deal(7)
    for error, call in [
        (sm.NotationError, lambda: sm.Game("nothing")),
        (sm.NotationError, lambda: sm.Move("nowhere")),
        (sm.NotationError, lambda: sm.hint(start, player="nobody")),
        (sm.NotationError, lambda: sm.hint(sm.Game("one234").deal(1), player="kings")),
        (sm.NotationError, lambda: sm.find_deal("calculation", "impossible")),
        (sm.PositionError, lambda: start.view().stock),
        (sm.PositionError, lambda: sm.solve(start.view())),
        (sm.PositionError, lambda: sm.autoplay(start.view())),
        (sm.PositionError, lambda: sm.difficulty(start.view())),
        (sm.IllegalMoveError, lambda: sm.review(start, "p1-f1")),
    ]:
        assert issubclass(error, ValueError)
        with pytest.raises(error):
            call()
    with pytest.raises(sm.IllegalMoveError) as refused:
        start.play("p1-f1")
    assert refused.value.prompt is None
    with pytest.raises(LookupError):
        sm.find_deal("custom:foundations=12,piles=2", "expert", timeout=0.05)


def test_solving():
    start = sm.Game("calculation").deal(7)
    solution = sm.solve(start, timeout=60, max_nodes=10**9)
    assert solution.verdict is sm.Verdict.WINNABLE and solution.limit is None
    assert isinstance(solution.nodes, int) and sm.reference.replay(start, solution.moves).is_won
    assert sm.solve_many([start], threads=1, timeout=60, max_nodes=10**9) == [solution]
    assert [str(verdict) for verdict in sm.Verdict] == ["winnable", "unwinnable", "unknown"]
    small = sm.reference.deal("custom:foundations=1234/2468,piles=1", 1)
    assert sm.reference.replay(small, sm.reference.solve(small)).is_won
    assert sm.reference.count_lines(sm.reference.Position.of(start), 1) == len(start.moves())


def test_advice():
    assert {"best", "fast", "kings", "greedy", "random"} <= set(sm.PLAYERS)
    assert sm.GRADES == ("easy", "medium", "hard", "expert")
    start = sm.Game("calculation").deal(7)
    hint = sm.hint(start, player="fast")
    assert {hint.move, *(other.move for other in hint.alternatives)} == set(start.moves())
    assert 0 <= hint.alternatives[0].win_chance <= 1 and isinstance(hint.reason, str)
    playout = sm.autoplay(start, "kings")
    assert sm.reference.replay(start, playout.moves).is_won == playout.won
    review = sm.review(start, ["s-p1", sm.Move("s-p2")], timeout=60)
    assert [(step.number, step.verdict) for step in review.steps] == [
        (1, "winnable"),
        (2, "winnable"),
    ]
    assert (review.won, review.lost_at, review.limit) == (False, None, None)
    assert set(review.mistakes) <= set(review.steps)
    chain = sm.Game("short-chain")
    number = sm.find_deal(chain, "medium", start=1, timeout=60)
    assert sm.difficulty(chain.deal(number)).grade == "medium"
    assert isinstance(sm.reshuffle_chance(chain.deal(7)), sm.Chance)
    assert sm.reshuffle_chance(start) is None


def test_files_of_deals():
    for source in DATA / "deals.csv", io.BytesIO((DATA / "deals.csv").read_bytes()):
        good, bad, numbered = sm.read_deals("short-chain", source)
        assert (good.line, good.label, good.number, good.error) == (2, "Monday", None, None)
        assert isinstance(bad.error, sm.PositionError) and bad.position is None
        assert (numbered.number, numbered.position) == (7, sm.Game("short-chain").deal(7))


def test_analysis_and_plots(tmp_path):
    from sumitaire import plots

    game = sm.Game("short-chain")
    with ThreadPoolExecutor(1) as pool:
        report = sm.analyze(
            game,
            [1, game.deal(2), game.deal(3).cards],
            player="greedy",
            out=tmp_path / "out",
            executor=pool,
            timeout=60,
            max_nodes=10**9,
            seconds=60,
            moves=True,
            difficulty=True,
            retry=False,
            table=True,
            progress=False,
        )
    columns = "deal verdict nodes limit won difficulty grade moves place"
    assert report.total == 3 and set(columns.split()) <= set(report.table.column_names)
    report.to_csv(tmp_path / "rows.csv")
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 4
    assert plots.rates(report, title="Rates").axes
    assert plots.effort([report]).axes and plots.difficulty({"Chain": report}).axes
