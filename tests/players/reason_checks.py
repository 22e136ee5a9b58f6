"""A check for each kind of reason, by searches that share nothing with the coach."""

import itertools
from collections import Counter
from dataclasses import dataclass

import pytest

import sumitaire as sm

CHECKS = {}


def stacks(position):
    """The piles, and after them the reserve."""
    return (*position.piles, position.reserve)


def source(card):
    """How a move names the place of a card."""
    return f"{card.area[0]}{card.number or ''}"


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

    start = tuple(map(len, position.foundations)), stacks(position) if piles is None else piles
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
    seen, untried = {position}, [position]
    while untried:
        table = untried.pop()
        for move in table.moves():
            after = table.play(move)
            if str(move)[0] == "s":
                if can_clear(after):
                    return False
            elif after not in seen:
                seen.add(after)
                untried.append(after)
    return True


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
        if position.redeals_left or position.game.rules["transfers"]:
            return True
        pile = self.stack(card) + 1
        return can_clear(
            position, pin=(pile, card.height or len(position.piles[pile - 1]), foundation)
        )

    def stack(self, card):
        """Where in `stacks` a card lies, or will lie if it is the face-up one."""
        return (
            len(self.before.piles) if card.area == "reserve" else (card.number or self.target) - 1
        )

    def verdicts_after(self):
        """The solver's verdicts after the move, over every order that the stock can have."""
        return {sm.solve(table.play(self.move)).verdict for table in completions(self.before)}

    def goes_on(self, card):
        """Whether the move puts the face-up card somewhere over this one."""
        return self.text == f"s-p{card.number}" and card.area == "pile"

    def is_top(self, card):
        return card.height == len(stacks(self.before)[self.stack(card)])

    def only_its_cards(self):
        piles = [[] for _ in stacks(self.before)]
        for card in reversed(self.cards):
            piles[self.stack(card)].append(card.rank)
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
    assert c.text.startswith(f"{source(c.card)}-")
    assert len(stacks(c.after)[c.stack(c.card)]) == c.card.height
    assert [c.after.needs[f - 1] for f in c.foundations] == [c.card.rank] * (
        c.card.rank in c.after.needs
    )


@check
def empties(c):
    ((_, pile),) = c.reason.places
    index = (pile or 0) - 1
    assert stacks(c.before)[index] and not stacks(c.after)[index]


def after_transfers(c):
    tables = {c.after}
    for _ in range(c.numbers[0] - 1):
        tables = {t.play(m) for t in tables for m in t.moves() if str(m)[0] == "f"}
    assert c.text[0] == "f"
    return {str(move) for table in tables for move in table.moves()}


@check
def makes_room(c):
    assert c.is_top(c.card) and f"{source(c.card)}-f{c.foundations[0]}" in after_transfers(c)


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
    play = f"{source(c.card)}-f{c.foundations[0]}"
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
def riskier(c):
    assert c.numbers[0] == pytest.approx((1 - c.chance) / (1 - c.hint.win_chance), abs=0.51)
    assert c.numbers[0] >= 2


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
