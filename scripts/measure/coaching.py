"""Hold the coach's words against what then happens. Prints figures of docs/results.md."""

import argparse
import itertools
import random
import time
from collections import Counter

import sumitaire as sm


def follow_hints(start: sm.Position, counts: Counter[str]) -> None:
    """Count what the hints of one game say about cards, and what later hints contradict."""
    position = start
    open_to: dict[tuple[int, int], set[int]] = {}
    while True:
        began = time.process_time()
        hint = sm.hint(position)
        counts["microseconds"] += round(1e6 * (time.process_time() - began))
        counts["hints"] += 1
        if hint.move is None or hint.win_chance == 0:
            return
        counts["words"] += len(hint.reason.split())
        for other in hint.alternatives:
            kind = other.reasons[-1].kind
            counts["worse moves"] += kind != "as_good"
            counts["worse moves without a named card or pile"] += kind == "rated_lower"
        for pile, cards in enumerate(hint.plan, start=1):
            for height, foundations in enumerate(cards, start=1):
                open_to[pile, height] = open_to.get((pile, height), set(foundations)) & {
                    *foundations
                }
        source, target = str(hint.move).split("-")
        number = int(target[1:])
        if target[0] == "p":
            serves = [reason for reason in hint.reasons if reason.kind == "serves"]
            for reason in serves:
                height = len(position.piles[number - 1]) + 1
                open_to[number, height] = {place for _, place in reason.places if place}
        elif source != "s":
            pile = int(source[1:])
            counts["waste cards played"] += 1
            allowed = open_to.pop((pile, len(position.piles[pile - 1])))
            counts["waste cards played against an earlier hint"] += number not in allowed
        position = position.play(hint.move)


def review_careless_game(start: sm.Position, rng: random.Random, counts: Counter[str]) -> None:
    """Play as `fast` does, but draw one move in four, and count what is amiss in the review."""
    along, moves = [start], []
    while (move := sm.hint(along[-1], player="fast").move) is not None:
        moves.append(rng.choice(along[-1].moves()) if rng.random() < 0.25 else move)
        along.append(along[-1].play(moves[-1]))
    if along[-1].is_won:
        return
    review = sm.review(start, moves)
    chances = [review.start_chance, *(step.win_chance for step in review.steps)]
    assert review.lost_at is not None and review.hindsight is not None
    saving, before = review.hindsight.saving_move, along[review.hindsight.number - 1]
    counts["lost games"] += 1
    counts["games with an error"] += bool(review.mistakes)
    counts["games with an error after the loss"] += any(
        step.number > review.lost_at for step in review.mistakes
    )
    counts["games with an error that did not lower the chance"] += any(
        step.win_chance >= chances[step.number - 1] for step in review.mistakes
    )
    counts["games with a saving move that the solver confirms"] += (
        saving is not None and sm.solve(before.play(saving)).verdict == "winnable"
    )


def beginners_deals(name: str, player: str, deals: int) -> None:
    """Print how often a player that had no part in the grading wins the deals that are found."""
    game = sm.Game(name)
    for grade, max_score in ("easy", None), (None, 0.1):
        number = won = 0
        for _ in range(deals):
            number = sm.find_deal(game, grade, max_score=max_score, start=number + 1)
            won += sm.autoplay(game.deal(number), player).won
        print(f"{name}, {grade or max_score}: {player} wins {won} of {deals}, up to deal {number}")


def wins_by_grade(name: str, deals: int, players: list[str]) -> None:
    """Print the share of deals at each grade, and how often each player wins them."""
    graded: dict[str | None, list[sm.Position]] = {grade: [] for grade in (*sm.GRADES, None)}
    for deal in map(sm.Game(name).deal, range(1, deals + 1)):
        graded[sm.difficulty(deal).grade].append(deal)
    for grade in sm.GRADES:
        group = graded[grade]
        won = {p: sum(sm.autoplay(deal, p).won for deal in group) / len(group) for p in players}
        print(name, grade, f"{len(group) / deals:.1%}", {p: f"{w:.1%}" for p, w in won.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["hints", "reviews", "grades", "deals"])
    part = parser.parse_args().part
    deals = map(sm.Game("calculation").deal, itertools.count(1))
    counts: Counter[str] = Counter()
    if part == "hints":
        for start in itertools.islice(deals, 20):
            follow_hints(start, counts)
    elif part == "reviews":
        rng = random.Random(1)
        while counts["lost games"] < 30:
            review_careless_game(next(deals), rng, counts)
    elif part == "grades":
        wins_by_grade("calculation", 5_000, ["kings", "greedy"])
        wins_by_grade("short-chain", 30_000, ["greedy", "random"])
        wins_by_grade("short-chain:redeals=0", 30_000, ["greedy", "random"])
    else:
        beginners_deals("calculation", "kings", 100)
        beginners_deals("short-chain:redeals=0", "random", 500)
    for name, count in counts.items():
        print(f"{count:10}  {name}")


if __name__ == "__main__":
    main()
