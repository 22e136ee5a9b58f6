"""Follow a player's hints through Calculation, and count its habits for docs/coaching.md."""

import argparse
import statistics
from collections import defaultdict
from itertools import pairwise

import sumitaire as sm

KING = 13
Counts = defaultdict[str, list[int]]


def count_turn(table: sm.Position, card: int, counts: Counts) -> None:
    """Count how the table looks as a card leaves the stock."""
    if card == KING and table.unseen.count(KING) == 3:
        counts["games with a pile empty for the first king"].append(not all(table.piles))
    if table.stock_size == 24:
        sizes = sorted(map(len, table.piles))
        counts["cards in the longest pile at half time"].append(sizes[-1])
        counts["cards in the shortest pile at half time"].append(sizes[0])


def count_discard(table: sm.Position, card: int, pile: int, counts: Counts) -> None:
    """Count on which pile a stock card is put."""
    if card == KING:
        is_theirs = table.piles[pile - 1][:1] in ((), (KING,))
        counts["kings put on an empty pile, or on one that a king began"].append(is_theirs)
    rests = zip(table.sequences, map(len, table.foundations), strict=True)
    pairs = {pair for cards, built in rests for pair in pairwise(cards[built:])}
    runs = [(card, *cards[-1:]) in pairs for cards in table.piles]
    if any(runs):
        counts["cards put on the card that follows them, if one shows"].append(runs[pile - 1])


def count_game(table: sm.Position, player: str, counts: Counts) -> None:
    # For each waste card, the foundations that it fitted when it was turned up.
    fitted: list[list[set[int]]] = [[] for _ in table.piles]
    while (move := sm.hint(table, player=player).move) is not None:
        (_, pile), (target, place), card = move.source, move.target, table.face_up
        assert place is not None
        if pile is not None:
            fits = fitted[pile - 1].pop()
        else:
            assert card is not None
            fits = {number for number, rank in enumerate(table.needs, start=1) if rank == card}
            count_turn(table, card, counts)
            if target == "pile":
                count_discard(table, card, place, counts)
                fitted[place - 1].append(fits)
        if target == "foundation" and fits:
            counts["cards that fit, but go to another foundation later"].append(place not in fits)
        table = table.play(move)
    counts["games won"].append(table.is_won)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player")
    parser.add_argument("deals", type=int, help="how many deals, from the first")
    given, counts = parser.parse_args(), Counts(list)
    for deal in map(sm.Game("calculation").deal, range(1, given.deals + 1)):
        count_game(deal, given.player, counts)
    for name, values in sorted(counts.items()):
        print(f"{statistics.mean(values):7.3f} of {len(values):6}  {name}")


if __name__ == "__main__":
    main()
