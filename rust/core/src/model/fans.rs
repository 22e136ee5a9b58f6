//! An open table as two sets: the cards left in the fans, and the filled slots.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::tree::{Line, Tree};
use super::words::{Each, Wide, Word};
use super::{Class, Set, Slots, Transfers};
use crate::rules::{Piles, Play};
use crate::{Layout, Limit, Move, Rank, Table};

/// The most states that a visit keeps, and the most that wait their turn. They take under 90 MB.
const MOST_STATES: usize = 900_000;
const MOST_WAITING: usize = 1 << 18;
/// What a state counts as, in nodes.
const STATE_NODES: u64 = 2;

/// A class with more members than this is *crowded*, and only its nearby members are looked at.
/// No built-in game has one.
const CLASS_SIZE: usize = 256;

/// Cards are numbered fan by fan from the buried card, as they lay when [`Fans`] was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State<W: Word = Wide> {
    pub cards: Set<W>,
    pub filled: Set<W>,
}

impl<W: Word> State<W> {
    /// The state once `card` has filled `slot`.
    pub fn after(self, card: usize, slot: usize) -> Self {
        Self {
            cards: self.cards - Set::of(card),
            filled: self.filled | Set::of(slot),
        }
    }
}

/// What stays the same while the cards of one layout are played.
pub(crate) struct Fans<W: Word = Wide> {
    layout: Layout,
    pub slots: Slots<W>,
    pub start: State<W>,
    transfers: Transfers<W>,
    /// The card that was on top of each fan.
    ends: Set<W>,
    pub of_rank: [Set<W>; 16],
    pub rank: Each<W, u8>,
    pub fan: Each<W, u8>,
}

impl<W: Word> Fans<W> {
    pub fn new(layout: &Layout) -> Self {
        let (slots, filled) = Slots::of(layout);
        let mut fans = Self {
            layout: *layout,
            transfers: Transfers::of(layout, &slots),
            slots,
            start: State {
                cards: Set::EMPTY,
                filled,
            },
            ends: Set::EMPTY,
            of_rank: Default::default(),
            rank: Each::of(0),
            fan: Each::of(0),
        };
        let mut next = 0;
        for (fan, cards) in layout
            .stacks()
            .enumerate()
            .filter(|(_, cards)| !cards.is_empty())
        {
            for card in cards {
                fans.of_rank[card.index()] |= Set::of(next);
                (fans.rank[next], fans.fan[next]) = (card.get(), fan as u8);
                next += 1;
            }
            fans.ends |= Set::of(next - 1);
        }
        fans.start.cards = Set::below(next);
        fans
    }

    /// The cards that lie on top of their fans.
    pub fn tops(&self, cards: Set<W>) -> Set<W> {
        cards & (!(cards >> 1) | self.ends)
    }

    /// The cards, buried or not, of the rank that `slot` takes.
    pub fn cards_for(&self, slot: usize) -> Set<W> {
        self.of_rank[usize::from(self.slots.rank[slot])]
    }

    /// Each top card that fits, with the slot that it fills.
    pub fn plays(&self, state: State<W>) -> impl Iterator<Item = (usize, usize)> {
        let tops = self.tops(state.cards);
        self.slots.due(state.filled).iter().flat_map(move |slot| {
            (tops & self.cards_for(slot))
                .iter()
                .map(move |card| (card, slot))
        })
    }

    /// Whether no top card fits, which is when a reshuffle is allowed.
    pub fn is_stuck(&self, state: State<W>) -> bool {
        !state.cards.is_empty() && self.plays(state).next().is_none()
    }

    /// The fillings that one transfer reaches.
    pub fn transfers(&self, filled: Set<W>) -> impl Iterator<Item = Set<W>> {
        self.transfers.from(&self.slots, filled)
    }

    /// The class of `filled`. Of a crowded one it holds all the members within some distance.
    pub fn class(&self, filled: Set<W>) -> Class<W> {
        self.transfers.class(&self.slots, filled, CLASS_SIZE)
    }

    /// The state of a layout that was reached from this one without a reshuffle.
    pub fn state_of(&self, layout: &Layout) -> State<W> {
        let (mut cards, mut first) = (Set::EMPTY, 0);
        for (then, now) in self.layout.stacks().zip(layout.stacks()) {
            cards |= Set::below(now.len()) << first;
            first += then.len();
        }
        State {
            cards,
            filled: self.slots.filled(|foundation| layout.height(foundation)),
        }
    }

    /// The layout of a state.
    pub fn layout(&self, state: State<W>) -> Layout {
        let mut layout = self.layout;
        for card in self.start.cards - state.cards {
            layout.piles.pop(self.fan[card].into());
        }
        self.slots.fill(&mut layout, state.filled);
        layout
    }

    pub fn table(&self, state: State<W>) -> Table {
        Table::new(self.layout(state), &[], None)
    }

    pub fn redeals_left(&self) -> u8 {
        self.layout.redeals_left()
    }

    /// The table after a reshuffle at `filled` that gives this order of the cards.
    pub fn reshuffled(&self, filled: Set<W>, cards: &[Rank]) -> Table {
        let mut layout = self.layout(State {
            filled,
            ..self.start
        });
        if let Play::Fans { redeal_fan, .. } = layout.rules().play {
            layout.piles = Piles::fans(cards, redeal_fan);
            layout.redeals_left -= 1;
        }
        Table::new(layout, &[], None)
    }

    /// Calls `is_enough` with each state that `start` leads to, and a way to get its line, until it
    /// answers `true`.
    ///
    /// Plays go to the front of the queue and transfers to the back. So the search is depth first
    /// among the states that need equally many transfers, and meets each by the fewest.
    pub fn visit(
        &self,
        start: State<W>,
        budget: &mut Budget,
        mut is_enough: impl FnMut(State<W>, &dyn Fn() -> Vec<Move>) -> bool,
    ) -> Result<(), Limit> {
        let (mut tree, mut seen) = (Tree::default(), FxHashSet::default());
        let mut queue = VecDeque::from([(start, None::<(Line, Move)>)]);
        while let Some((state @ State { cards, filled }, way)) = queue.pop_front() {
            budget.spend(STATE_NODES)?;
            if !seen.insert(state) {
                continue;
            }
            if seen.len() > MOST_STATES || queue.len() > MOST_WAITING {
                return Err(Limit::Memory);
            }
            let line = way.map_or(0, |(line, step)| tree.extend(line, step));
            if is_enough(state, &|| tree.moves(line)) {
                break;
            }
            for (card, slot) in self.plays(state) {
                let step = self.slots.lift(self.fan[card].into(), slot);
                queue.push_front((state.after(card, slot), Some((line, step))));
            }
            for moved in self.transfers(filled) {
                let next = State {
                    cards,
                    filled: moved,
                };
                if !seen.contains(&next) {
                    queue.push_back((next, Some((line, self.slots.transfer(filled, moved)))));
                }
            }
        }
        Ok(())
    }

    /// The cards that the open slots take.
    pub fn wanted(&self, filled: Set<W>) -> impl Iterator<Item = Rank> {
        (self.slots.all - filled)
            .iter()
            .filter_map(|slot| Rank::new(self.slots.rank[slot]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn no_built_in_game_has_a_crowded_class() {
        for game in Game::builtins().filter(|game| game.operation().is_some()) {
            let table = game.deal_table(0);
            let (fans, heights) = (<Fans>::new(&table), table.sequence(0).len() + 1);
            for code in 0..heights.pow(4) {
                let filled = fans
                    .slots
                    .filled(|column| code / heights.pow(column as u32) % heights);
                assert!(!fans.class(filled).crowded, "{game}: {filled:?}");
            }
        }
    }
}
