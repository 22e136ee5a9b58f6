"""Every kind of reason, and the plan, checked against the table by searches written here."""

import itertools
import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import strategies
import sumitaire as sm
from tables import careless, follow_hints, players_of

CHECKS = {}
DOCS = (Path(__file__).parents[2] / "docs" / "coaching.md").read_text("utf-8")
# Few enough cards for the searches below, and enough for every kind of reason.
MEDIUM = [
    "custom:foundations=123456/246135/362514,piles=2",
    "custom:foundations=12345/24135/31425,piles=3,start=laid",
    "chain:operation=add,starts=18/34/76,length=5,fan=5,redeals=1",
    "chain:operation=subtract,starts=18/34/81,length=5,fan=4,redeals=0",
    "custom:foundations=12345/24135/12345,play=rows,piles=3,redeals=1",
    "custom:foundations=12345/24135,piles=1,redeals=1",
]

_ONE, _TWO = "custom:foundations=1234/2413,piles=1 v1", "custom:foundations=12345/24135,piles=2 v1"
_CHAIN = "chain:operation=add,starts=18/34/92,length=4,fan=4 v1"
_ROWS = "custom:foundations=1234/2413,play=rows,piles=2 v1"
# Tables that show the rarer kinds.
RARE = [
    (f"{_ONE} foundations=1/24 piles=13 stock=4?", "best"),
    (f"{_ONE} foundations=1/2413 piles=3 stock=4?", "best"),
    (f"{_ONE} foundations=1/241 piles=423 stock=3", "random"),
    (f"{_ONE} foundations=123/2 piles=1 stock=4?", "best"),
    (f"{_TWO} foundations=12/2 piles=5434/51 stock=?", "best"),
    (f"{_TWO} foundations=1/- piles=54/34312 stock=5?", "best"),
    (f"{_TWO} foundations=12345/24 piles=3/- stock=5?", "kings"),
    (f"{MEDIUM[1]} v1 foundations=1/24/31 piles=335/14/2 stock=5?", "best"),
    (f"{MEDIUM[1]} v1 foundations=1/24/3 piles=4/135/24 stock=5?", "best"),
    (f"{MEDIUM[1]} v1 foundations=12/24/3 piles=15/34/21 stock=4?", "best"),
    (f"{MEDIUM[1]} v1 foundations=1/24/3 piles=15/331/25 stock=4?", "best"),
    (f"{MEDIUM[2]} v1 foundations=1/34718/76392 fans=689/-/7 redeals_left=1", "greedy"),
    (f"{MEDIUM[2]} v1 foundations=18976/347/76392 fans=18/-/- redeals_left=1", "best"),
    (f"{MEDIUM[4]} v1 foundations=12345/2413/1 piles=-/5/4 stock=325 redeals_left=0", "best"),
    (f"{_ROWS} foundations=1/- piles=32/134 stock=?", "best"),
    (f"{_CHAIN} foundations=1897/34/9213 fans=-/-/71 redeals_left=1", "best"),
    (f"{_CHAIN} foundations=1/347/921 fans=893/17/- redeals_left=1", "best"),
]


def can_clear(position, piles=None, pin=None):
    """Whether the piles can go up if every other card is to hand. `pin` holds the card at
    (pile, height) to a foundation."""
    sequences = position.sequences
    fixed = position.game.rules.get("keep_starts", False)
    transfers = position.game.rules.get("transfers", False)

    def moves(heights, piles):
        lacking = Counter(r for s, h in zip(sequences, heights, strict=True) for r in s[h:])
        free = lacking - Counter(itertools.chain(*piles))
        for f, (sequence, height) in enumerate(zip(sequences, heights, strict=True)):
            if height == len(sequence):
                continue
            needed, higher = sequence[height], (*heights[:f], height + 1, *heights[f + 1 :])
            if free[needed]:
                yield higher, piles
            for j, pile in enumerate(piles):
                held = pin and pin[:2] == (j + 1, len(pile)) and pin[2] != f + 1
                if pile[-1:] == (needed,) and not held:
                    yield higher, (*piles[:j], pile[:-1], *piles[j + 1 :])
            for g, other in enumerate(sequences):
                if transfers and g != f and other[fixed : heights[g]][-1:] == (needed,):
                    yield (*higher[:g], heights[g] - 1, *higher[g + 1 :]), piles

    start = tuple(map(len, position.foundations)), position.piles if piles is None else piles
    seen, untried = {start}, [start]
    while untried:
        state = untried.pop()
        if not any(state[1]):
            return True
        fresh = set(moves(*state)) - seen
        seen |= fresh
        untried += sorted(fresh, key=lambda state: -sum(map(len, state[1])))
    return False


def lacks_room(position):
    """Whether the face-up card blocks the piles wherever it goes, whatever goes up first."""
    return all(
        lacks_room(position.play(move))
        if str(move)[0] == "p"
        else not can_clear(position.play(move))
        for move in position.moves()
    )


def completions(position):
    """Every table that looks like this one."""
    if position.order_known:
        yield position
        return
    for order in set(itertools.permutations(position.unseen)):
        cards = "".join("0123456789TJQK"[rank] for rank in order)
        yield sm.Position(str(position.view()).replace("?", cards))


def can_be_won(position):
    return any(sm.solve(table).verdict == "winnable" for table in completions(position))


@dataclass
class Case:
    """A reason, with the table, the move and the hint that it belongs to."""

    before: sm.Position
    move: sm.Move | None
    chance: float
    reason: sm.Reason
    hint: sm.Hint
    best: sm.Hint

    def __post_init__(self):
        self.cards, self.numbers = self.reason.cards, self.reason.numbers
        self.card, self.other, *_ = *self.cards, None, None
        self.foundations = [n for area, n in self.reason.places if area == "foundation"]
        self.text = str(self.move)
        is_unseen = self.text == "deal" and not self.before.order_known
        self.after = None if is_unseen else self.move and self.before.play(self.move)
        self.target = int(self.text.split("-")[1][1:]) if "-" in self.text else None

    def lacking(self, index=0):
        """What one of the reason's foundations still needs, in order."""
        f = self.foundations[index] - 1
        return self.before.sequences[f][len(self.before.foundations[f]) :]

    def serves(self, card, foundation, position):
        if position.redeals_left:
            return True
        pile = card.number or self.target
        return can_clear(
            position, pin=(pile, card.height or len(position.piles[pile - 1]), foundation)
        )

    def verdicts_after(self):
        """The solver's verdicts after the move, over every order that the stock can have."""
        return {sm.solve(table.play(self.move)).verdict for table in completions(self.before)}

    def goes_on(self, card):
        """Whether the move puts the face-up card somewhere over this one."""
        return self.text == f"s-p{card.number}" and card.area == "pile"

    def is_top(self, card):
        return card.height == len(self.before.piles[card.number - 1])

    def only_its_cards(self):
        piles = [[] for _ in self.before.piles]
        for card in reversed(self.cards):
            piles[(card.number or self.target) - 1].append(card.rank)
        return tuple(map(tuple, piles))


def check(function):
    CHECKS[function.__name__] = function
    return function


def precedes(ranks, first, second):
    return first.rank in ranks and second.rank in ranks[ranks.index(first.rank) + 1 :]


def adjacent(ranks, first, second):
    return (first.rank, second.rank) in itertools.pairwise(ranks)


@check
def won(c):
    assert c.before.is_won


@check
def turn(c):
    assert c.before.face_up is None and c.before.stock_size and c.move is None


@check
def blocked(c):
    assert not can_clear(c.before, c.only_its_cards())


@check
def no_room(c):
    assert c.card.area == "stock" and lacks_room(c.before)


@check
def lost(c):
    assert not can_be_won(c.before)


@check
def undecided(c):
    assert None in (c.hint.error, c.best.error) or c.chance == 0.5


@check
def wins(c):
    assert (c.chance, c.hint.error) == (1, 0)
    assert c.verdicts_after() == {"winnable"}


@check
def reshuffle_ahead(c):
    assert c.before.redeals_left and sm.solve(c.before).verdict == "unwinnable"
    assert 0 < c.numbers[0] <= sum(map(len, c.after.piles))


@check
def fits(c):
    assert c.foundations == [c.target] and c.lacking()[0] == c.card.rank
    built = c.before.foundations[c.target - 1]
    assert [card.rank for card in c.cards[1:]] == list(built[-1 - c.before.game.is_chain :])


@check
def uncovers(c):
    assert c.text.startswith(f"p{c.card.number}-")
    assert len(c.after.piles[c.card.number - 1]) == c.card.height
    assert [c.after.needs[f - 1] for f in c.foundations] == [c.card.rank] * (
        c.card.rank in c.after.needs
    )


@check
def empties(c):
    ((_, pile),) = c.reason.places
    assert c.before.piles[pile - 1] and not c.after.piles[pile - 1]


def after_transfers(c):
    tables = {c.after}
    for _ in range(c.numbers[0] - 1):
        tables = {t.play(m) for t in tables for m in t.moves() if str(m)[0] == "f"}
    assert c.text[0] == "f"
    return {str(move) for table in tables for move in table.moves()}


@check
def makes_room(c):
    assert c.is_top(c.card) and f"p{c.card.number}-f{c.foundations[0]}" in after_transfers(c)


@check
def allows_reshuffle(c):
    assert "redeal" in after_transfers(c)


@check
def reshuffle(c):
    assert c.text == "redeal" and not any(str(move)[0] == "p" for move in c.before.moves())


@check
def deals(c):
    assert c.text == "deal"


@check
def turns_over(c):
    assert c.text == "redeal" and c.before.game.has_stock and not c.before.stock_size


@check
def leaves(c):
    play = f"{'s' if c.card.area == 'stock' else f'p{c.card.number}'}-f{c.foundations[0]}"
    assert sm.Move(play) in c.before.moves() and "-f" not in c.text
    return play


@check
def passes_over(c):
    chances = {str(other.move): other.win_chance for other in c.hint.alternatives}
    assert chances[leaves(c)] <= c.chance


@check
def waits(c):
    assert c.text.startswith("s-p") and c.card.area == "stock"
    assert sm.Move(f"p{c.target}-f{c.foundations[0]}") in c.after.moves()


@check
def empty_pile(c):
    assert c.text.startswith("s-p") and c.after.piles[c.target - 1] == (c.card.rank,)


@check
def lies_on(c):
    assert c.goes_on(c.other) and c.is_top(c.other)
    assert c.serves(c.card, c.foundations[0], c.after)
    assert c.serves(c.other, c.foundations[-1], c.after)


@check
def run(c):
    lies_on(c)
    assert adjacent(c.lacking(), c.card, c.other)


@check
def in_order(c):
    lies_on(c)
    assert precedes(c.lacking(), c.card, c.other)


@check
def no_fit(c):
    assert c.card.rank not in c.before.needs and c.text.startswith("s-p")


@check
def serves(c):
    every = range(1, len(c.before.sequences) + 1)
    assert sorted(c.foundations) == [f for f in every if c.serves(c.card, f, c.after)]


@check
def kings_pile(c):
    assert [card.rank for card in c.cards] == list(c.lacking()[::-1][: len(c.cards)])
    assert c.cards[-1].area == "stock" and all(map(c.goes_on, c.cards[:-1]))


@check
def drawn(c):
    assert c.move == sm.hint(c.before, player="random").move


@check
def costly(c):
    best = c.hint.alternatives[0]
    assert c.hint.warning == c.reason
    assert [best.win_chance, c.chance] == pytest.approx([n / 100 for n in c.numbers], abs=0.0101)
    assert best.win_chance - c.chance >= min(0.05, best.win_chance / 2)


@check
def better(c):
    assert c.chance > c.hint.win_chance


@check
def as_good(c):
    # An alternative's own standard error is not given, and is at most 0.1.
    assert abs(c.chance - c.hint.win_chance) < (0.2 if c.best.error else 0.005)


@check
def lost_anyway(c):
    assert (c.hint.win_chance, c.hint.error) == (0, 0)


@check
def blocks(c):
    assert not can_clear(c.after, c.only_its_cards())


@check
def loses(c):
    assert c.verdicts_after() == {"unwinnable"}


@check
def shuts_out(c):
    assert c.card.area == "unseen" and lacks_room(c.after.turn(c.card.rank))


@check
def gambles(c):
    assert c.text == "redeal" and sm.solve(c.before).verdict == "winnable"


@check
def wrong_order(c):
    assert c.goes_on(c.other) and precedes(c.lacking(), c.other, c.card)


@check
def buries(c):
    assert c.goes_on(c.card) and c.serves(c.card, c.foundations[0], c.before)
    assert not c.serves(c.card, c.foundations[0], c.after)


@check
def covers(c):
    assert c.goes_on(c.card) and c.lacking()[c.numbers[0]] == c.card.rank
    assert c.serves(c.card, c.foundations[0], c.before)


@check
def fills_pile(c):
    assert c.text.startswith("s-p") and not c.before.piles[c.target - 1]


@check
def breaks_run(c):
    assert c.goes_on(c.card) and c.is_top(c.card) and c.other.area == "unseen"
    assert adjacent(c.lacking(), c.other, c.card)


@check
def takes_place(c):
    assert c.foundations == [c.target] and c.lacking()[0] == c.card.rank


@check
def spends(c):
    assert c.foundations != [c.target] and c.card.rank in c.lacking()
    assert c.card.area == "stock" or c.serves(c.card, c.foundations[0], c.before)


@check
def rated_lower(c):
    assert c.chance < max(rated.win_chance for rated in [c.hint, *c.hint.alternatives])


@check
def worse_reshuffle(c):
    rated_lower(c)
    assert c.before.redeals_left and sm.solve(c.before).verdict == "unwinnable"


def check_parts(position, reason):
    assert f"| `{reason.kind}` |" in DOCS
    assert re.fullmatch(r"[A-Z0-9][^\n.]*\.", reason.text) and "  " not in reason.text
    for rank, area, number, height in reason.cards:
        if area == "stock":
            assert rank == position.face_up
        elif area == "unseen":
            assert rank in position.unseen
        else:
            stacks = position.piles if area == "pile" else position.foundations
            assert stacks[number - 1][height - 1] == rank


def check_hint(position, player):
    """Check every reason and the plan, and give the kinds that came up."""
    position = position.view()
    hint = sm.hint(position, player=player)
    best = hint if player == "best" else sm.hint(position, player="fast")
    kinds = set()
    for rated in hint, *hint.alternatives:
        assert rated.reason == " ".join(reason.text for reason in rated.reasons[:2]) != ""
        for reason in rated.reasons:
            check_parts(position, reason)
            CHECKS[reason.kind](Case(position, rated.move, rated.win_chance, reason, hint, best))
            kinds.add(reason.kind)
    is_lost = (best.win_chance, best.error) == (0, 0)
    assert not is_lost or hint.reasons[0].kind in ("blocked", "no_room", "lost")
    assert list(map(len, hint.plan)) == list(map(len, position.piles))
    for j, pile in enumerate(hint.plan, start=1):
        for height, foundations in enumerate(pile, start=1):
            assert bool(foundations) != is_lost
            if position.game.has_stock and not is_lost and not position.redeals_left:
                every = range(1, len(position.sequences) + 1)
                exact = [f for f in every if can_clear(position, pin=(j, height, f))]
                assert sorted(foundations) == exact
    return kinds


@settings(max_examples=150)
@given(strategies.positions(strategies.small_games), st.data())
def test_reasons_hold_in_any_small_game(position, data):
    check_hint(position, data.draw(st.sampled_from(players_of(position.game))))


def test_every_kind_of_reason_comes_up_and_holds():
    rng, kinds = random.Random(1), set()
    for spelling, number in itertools.product(MEDIUM, range(1, 5)):
        start = careless(sm.Game(spelling).deal(number), number % 4, number)[1]
        for position, _ in follow_hints(start, rng.choice(["best", "greedy"])):
            kinds |= check_hint(position, rng.choice(["best", *players_of(position.game)]))
    for text, player in RARE:
        kinds |= check_hint(sm.Position(text), player)
    # These stand in where a search runs out or finds nothing to name, which small tables avoid.
    assert set(CHECKS) - kinds <= {"undecided", "no_fit", "rated_lower"}


@pytest.mark.parametrize("spelling", ["calculation", "calculation:piles=3"])
def test_no_hint_contradicts_an_earlier_one(spelling):
    line = follow_hints(sm.Game(spelling).deal(1), "fast")
    assert line[-1][0].is_won
    promised = {}
    for position, hint in line[:-1]:
        for j, pile in enumerate(hint.plan, start=1):
            for height, foundations in enumerate(pile, start=1):
                promised[j, height] = promised.get((j, height), set(foundations)) & set(foundations)
        source, target = str(hint.move).split("-")
        for reason in hint.reasons:
            if reason.kind == "serves":
                place = int(target[1:]), len(position.piles[int(target[1:]) - 1]) + 1
                promised[place] = {number for _, number in reason.places}
        if source != "s":
            j = int(source[1:])
            assert hint.plan[j - 1][-1][0] == int(target[1:])
            assert int(target[1:]) in promised.pop((j, len(position.piles[j - 1])))
