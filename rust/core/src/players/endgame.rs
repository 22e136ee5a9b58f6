//! Exact play over the last cards of a stock: expectimax on the real table, with no fixed labels.
//!
//! A value is a count of the different orders of the unseen cards in which the game is lost, so nothing is
//! rounded. A search is given a `limit`, and may answer with any count from there up to the truth
//! as soon as it knows that the truth is no less.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::seat::Seat;
use crate::model::words::Word;
use crate::model::{Set, Slots, SortFew};
use crate::rules::{MAX_FOUNDATIONS, MAX_WASTE_PILES, orders};
use crate::{Clock, Move, Rank, View};

/// Enough nodes for five face-down cards at all but contrived tables. They take at most 60 MB.
pub(super) const MOST_NODES: usize = 900_000;
/// Tables between two looks at the clock.
const POLL: usize = 1 << 12;

/// A waste card and all that lies under it. Equal stacks are made only once, and 0 is the empty one.
#[derive(Clone, Copy, Default)]
struct Stack<W: Word> {
    under: u16,
    /// The slots that the card may fill in a win.
    labels: Set<W>,
}

#[derive(Clone, Copy)]
struct State<W: Word> {
    piles: [u16; MAX_WASTE_PILES],
    filled: Set<W>,
    /// The stock's cards by rank, the face-up one included. The rest of the state fixes them.
    stock: [u8; Rank::COUNT],
}

/// What is asked about a state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    /// Whether its piles clear with the stock's cards to hand: 0 if they do.
    Clears,
    /// Its value before the next card is turned.
    Unturned,
    /// Its value with this rank face up, if a waste card has to go up first.
    Raising(u8),
}

type Key<W> = ([u16; MAX_WASTE_PILES], Set<W>, Question);

pub(super) struct Endgame<'a, 'b, W: Word> {
    slots: Slots<W>,
    piles: usize,
    /// Pairs of foundations with the same sequence.
    twins: Vec<(Set<W>, Set<W>)>,
    stacks: Vec<Stack<W>>,
    stack_numbers: FxHashMap<(u16, u8), u16>,
    /// The slots that a stock card may fill in a win.
    fed: Set<W>,
    start: State<W>,
    face_up: Option<Rank>,
    /// The stock's known cards, last first. Under them lie so many unseen ones, in so many orders.
    peeked: Vec<Rank>,
    unseen: (usize, u32),
    /// Each answer, and whether it is exact or only a lower bound.
    known: FxHashMap<Key<W>, (u32, bool)>,
    /// How many more answers may be worked out.
    nodes: usize,
    search: &'a Clock<'b>,
}

/// How many cards of the stock are face down.
pub(super) fn face_down(view: &View) -> usize {
    view.face_down().iter().sum::<u8>().into()
}

/// How hard an endgame is, in face-down cards. Up to 24 that have few ranks between them count as
/// eight or nine, if they have no more orders than so many different cards.
pub(super) fn size(view: &View) -> usize {
    match face_down(view) {
        9..=24 if view.orders() <= 40_320.0 => 8,
        10..=24 if view.orders() <= 362_880.0 => 9,
        cards => cards,
    }
}

impl<W: Word> State<W> {
    /// The state once a stock card of `rank` has filled `slot`, which is empty for a card that goes on a pile.
    fn fed(mut self, slot: Set<W>, rank: u8) -> Self {
        self.stock[usize::from(rank)] -= 1;
        self.filled |= slot;
        self
    }

    fn stock_len(&self) -> usize {
        self.stock.iter().sum::<u8>().into()
    }
}

impl<'a, 'b, W: Word> Endgame<'a, 'b, W> {
    /// Sits down at a view, unless its orders are too many to count. Every method gives `None` once
    /// `nodes` are spent or `search` is stopped.
    pub fn new(view: &View, nodes: usize, search: &'a Clock<'b>) -> Option<Self> {
        let orders = u32::try_from(view.orders() as u64).ok()?;
        let (slots, filled) = Slots::of(view);
        let mut stock = view.face_down();
        view.face_up().inspect(|card| stock[card.index()] += 1);
        let mut this = Self {
            piles: view.stack_count(),
            twins: slots.twins().collect(),
            stacks: vec![Stack::default()],
            stack_numbers: FxHashMap::default(),
            fed: slots.all,
            start: State {
                piles: [0; MAX_WASTE_PILES],
                filled,
                stock,
            },
            face_up: view.face_up(),
            peeked: view.known().iter().rev().copied().collect(),
            unseen: (view.stock_len() - view.known().len(), orders),
            known: FxHashMap::default(),
            // With two decks each answer takes several times as long, and few endgames are finished.
            nodes: if view.is_narrow() { nodes } else { nodes / 16 },
            search,
            slots,
        };
        for (pile, cards) in view.stacks().enumerate() {
            for card in cards {
                let (under, labels) = (this.start.piles[pile], this.slots.of_rank[card.index()]);
                this.start.piles[pile] = this.stacks.len() as u16;
                this.stacks.push(Stack { under, labels });
            }
        }
        // Twins swap roles in the course of play, so no label of theirs can be ruled out.
        if this.twins.is_empty() {
            this.narrow_labels()?;
        }
        Some(this)
    }

    /// The chance of winning with the best play, after `mv` or from the view as it is.
    pub fn chance(&mut self, mv: Option<Move>) -> Option<f64> {
        let all = self.orders(&self.start, self.face_up.map(Rank::get));
        Some(f64::from(all - self.lost(mv)?) / f64::from(all))
    }

    /// The first of the legal `moves` that keeps the best chance.
    pub fn first_best(&mut self, moves: impl IntoIterator<Item = Move>) -> Option<Move> {
        let least = self.lost(None)?;
        moves
            .into_iter()
            .find(|&mv| self.value(Some(mv), least + 1) == Some(least))
    }

    /// Plays on until the game is won, or no order of the stock can be. It clears the piles too,
    /// since it knows a way that the solver might not find in time.
    pub fn play(&mut self, seat: &mut Seat) -> Option<()> {
        while !seat.is_won() && self.chance(None)? > 0.0 {
            let moves = seat.view().moves().into_iter();
            let mv = self.first_best(moves.filter(|mv| !mv.is_transfer()))?;
            self.start = self.after(Some(mv))?.0;
            seat.play(mv);
            self.face_up = seat.view().face_up();
        }
        Some(())
    }

    fn lost(&mut self, mv: Option<Move>) -> Option<u32> {
        // Most endgames cannot be lost, and that is far quicker to show than a count.
        match self.value(mv, 1)? {
            0 => Some(0),
            _ => self.value(mv, u32::MAX),
        }
    }

    /// In how many orders the cards under the face-up one can come.
    fn orders(&self, state: &State<W>, face_up: Option<u8>) -> u32 {
        let rest = face_up.map_or(*state, |rank| state.fed(Set::EMPTY, rank));
        match rest.stock_len() < self.unseen.0 {
            true => orders(&rest.stock) as u32,
            false => self.unseen.1,
        }
    }

    /// The state after a legal move, and the rank that is still face up.
    fn after(&mut self, mv: Option<Move>) -> Option<(State<W>, Option<u8>)> {
        let (state, face_up) = (self.start, self.face_up.map(Rank::get));
        let next =
            |to: u8| self.slots.due(state.filled) & self.slots.of_foundation[usize::from(to)];
        Some(match mv {
            Some(Move::StockToFoundation(to)) => (state.fed(next(to), face_up?), None),
            Some(Move::StockToPile(to)) => (self.discard(state, to.into(), face_up?)?, None),
            Some(Move::PileToFoundation { pile, foundation }) => {
                (self.raise(state, pile.into(), next(foundation)), face_up)
            }
            Some(Move::ReserveToFoundation(to)) => {
                (self.raise(state, self.slots.reserve?, next(to)), face_up)
            }
            _ => (state, face_up),
        })
    }

    fn value(&mut self, mv: Option<Move>, limit: u32) -> Option<u32> {
        let (state, face_up) = self.after(mv)?;
        match (self.viable(state)?, face_up) {
            (None, _) => Some(self.orders(&state, face_up)),
            (Some(state), None) => self.unturned(state, limit),
            (Some(state), Some(rank)) => self.turned(state, None, rank, limit),
        }
    }

    /// The value of a viable state before the next card is turned.
    fn unturned(&mut self, state: State<W>, limit: u32) -> Option<u32> {
        self.remember(&state, Question::Unturned, limit, |this| {
            if let Some(index) = state.stock_len().checked_sub(this.unseen.0 + 1) {
                return this.turned(state, None, this.peeked[index].get(), limit);
            }
            let mut lost = 0;
            for (rank, cards) in (0..).zip(state.stock) {
                if cards > 0 && lost < limit {
                    lost += this.turned(state, None, rank, limit - lost)?;
                }
            }
            Some(lost)
        })
    }

    /// The value of a viable state with `rank` face up.
    ///
    /// A waste card that is not in the way can as well go up after the next card has been seen. So
    /// if cards have gone up since `before`, only the places that they changed are tried.
    fn turned(
        &mut self,
        state: State<W>,
        before: Option<&State<W>>,
        rank: u8,
        limit: u32,
    ) -> Option<u32> {
        if state.stock_len() == 1 {
            // The last card is to hand whenever it is wanted.
            return Some(0);
        }
        let mut least = limit.min(self.orders(&state, Some(rank)));
        let was_due = before.map_or(Set::EMPTY, |before| self.slots.due(before.filled));
        let due = (self.slots.due(state.filled) - was_due) & self.open(state.filled) & self.fed;
        let mut options: ArrayVec<State<W>, { MAX_FOUNDATIONS + MAX_WASTE_PILES }> =
            ArrayVec::new();
        for slot in due & self.slots.of_rank[usize::from(rank)] {
            options.push(state.fed(Set::of(slot), rank));
        }
        for pile in 0..self.piles {
            let changed = before.is_none_or(|before| before.piles[pile] != state.piles[pile]);
            if changed
                && self.slots.takes(pile)
                && !state.piles[..pile].contains(&state.piles[pile])
            {
                options.push(self.discard(state, pile, rank)?);
            }
        }
        for option in options {
            if least > 0
                && let Some(option) = self.viable(option)?
            {
                least = least.min(self.unturned(option, least)?);
            }
        }
        if least > 0 {
            least = least.min(self.raising(state, rank, least)?);
        }
        Some(least)
    }

    fn raising(&mut self, state: State<W>, rank: u8, limit: u32) -> Option<u32> {
        self.remember(&state, Question::Raising(rank), limit, |this| {
            let mut least = limit;
            let due = this.slots.due(state.filled) & this.open(state.filled);
            for pile in 0..this.piles {
                for slot in due & this.labels(&state, pile) {
                    let after = this.raise(state, pile, Set::of(slot));
                    if least > 0
                        && let Some(after) = this.viable(after)?
                    {
                        least = least.min(this.turned(after, Some(&state), rank, least)?);
                    }
                }
            }
            Some(least)
        })
    }

    /// Plays the cards that have only one label left, which can do no harm, and gives the state if
    /// its piles can be cleared with the stock's cards to hand.
    fn viable(&mut self, mut state: State<W>) -> Option<Option<State<W>>> {
        loop {
            let before = state.filled;
            for pile in 0..self.piles {
                let labels = self.labels(&state, pile);
                if labels.is_empty() && state.piles[pile] != 0 {
                    return Some(None);
                }
                if labels.rest().is_empty() && labels.meets(self.slots.due(state.filled)) {
                    state = self.raise(state, pile, labels);
                }
            }
            if state.filled == before {
                break;
            }
        }
        let blocked = self.remember(&state, Question::Clears, 2, |this| {
            for (_, _, after) in this.clearing_steps(&state) {
                if this.viable(after)?.is_some() {
                    return Some(0);
                }
            }
            Some((state.piles != [0; MAX_WASTE_PILES]).into())
        })?;
        Some((blocked == 0).then_some(state))
    }

    /// Each top card and slot that it can fill once stock cards have filled those under the slot,
    /// with the state that follows. Those that take the fewest stock cards come first.
    fn clearing_steps(&self, state: &State<W>) -> Vec<(usize, usize, State<W>)> {
        let mut steps = Vec::new();
        let open = self.open(state.filled);
        for pile in 0..self.piles {
            for slot in self.labels(state, pile) & open {
                let gap = self.slots.under(slot) - state.filled;
                let feed = |state: State<W>, slot: usize| {
                    let rank = self.slots.rank[slot];
                    (state.stock[usize::from(rank)] > 0).then(|| state.fed(Set::of(slot), rank))
                };
                if (gap - self.fed).is_empty()
                    && let Some(after) = gap.iter().try_fold(*state, feed)
                {
                    steps.push((pile, slot, self.raise(after, pile, Set::of(slot))));
                }
            }
        }
        steps.sort_few_by_key(|(_, _, after)| after.filled.len());
        steps
    }

    /// Goes through every way to clear the piles, and leaves each card the labels that it has in
    /// one of them. Most cards are then left with one, and need no choice.
    fn narrow_labels(&mut self) -> Option<()> {
        let mut used = vec![Set::EMPTY; self.stacks.len()];
        self.survey(self.start, &mut used)?;
        for (stack, &labels) in self.stacks.iter_mut().zip(&used).skip(1) {
            stack.labels = labels;
        }
        self.fed = used[0];
        self.known.clear();
        Some(())
    }

    /// Notes the slots of each waste card in `used`, and those of the stock's cards in `used[0]`.
    fn survey(&mut self, state: State<W>, used: &mut [Set<W>]) -> Option<u32> {
        self.remember(&state, Question::Clears, 2, |this| {
            if state.piles == [0; MAX_WASTE_PILES] {
                used[0] |= this.slots.all - state.filled;
                return Some(0);
            }
            let mut blocked = 1;
            for (pile, slot, after) in this.clearing_steps(&state) {
                if this.survey(after, used)? == 0 {
                    used[usize::from(state.piles[pile])] |= Set::of(slot);
                    used[0] |= after.filled - state.filled - Set::of(slot);
                    blocked = 0;
                }
            }
            Some(blocked)
        })
    }

    fn remember(
        &mut self,
        state: &State<W>,
        question: Question,
        limit: u32,
        work_out: impl FnOnce(&mut Self) -> Option<u32>,
    ) -> Option<u32> {
        let key = (state.piles, state.filled, question);
        if let Some(&(lost, exact)) = self.known.get(&key)
            && (exact || lost >= limit)
        {
            return Some(lost);
        }
        self.nodes = self.nodes.checked_sub(1)?;
        if self.nodes.is_multiple_of(POLL) && self.search.is_stopped() {
            self.nodes = 0;
        }
        let lost = work_out(self)?;
        self.known.insert(key, (lost, lost < limit));
        Some(lost)
    }

    /// The foundations worth building on. Of twins that are equally high, the first stands for all.
    fn open(&self, filled: Set<W>) -> Set<W> {
        let level =
            |(one, other): &&(Set<W>, Set<W>)| (*one & filled).len() == (*other & filled).len();
        !self
            .twins
            .iter()
            .filter(level)
            .map(|twins| twins.1)
            .collect::<Set<W>>()
    }

    /// The slots that the top card of a pile may still fill.
    fn labels(&self, state: &State<W>, pile: usize) -> Set<W> {
        self.stacks[usize::from(state.piles[pile])].labels - state.filled
    }

    fn raise(&self, mut state: State<W>, pile: usize, slot: Set<W>) -> State<W> {
        state.piles[pile] = self.stacks[usize::from(state.piles[pile])].under;
        state.filled |= slot;
        state
    }

    fn discard(&mut self, state: State<W>, pile: usize, rank: u8) -> Option<State<W>> {
        let (under, next) = (state.piles[pile], u16::try_from(self.stacks.len()).ok()?);
        let mut after = state.fed(Set::EMPTY, rank);
        after.piles[pile] = *self.stack_numbers.entry((under, rank)).or_insert(next);
        if after.piles[pile] == next {
            let labels = self.slots.of_rank[usize::from(rank)] & self.fed;
            self.stacks.push(Stack { under, labels });
        }
        Some(after)
    }
}
