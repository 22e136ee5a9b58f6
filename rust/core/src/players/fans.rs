//! An open table as two sets: the cards left in the fans, and the filled slots.
//!
//! A player moves freely within a [`Class`] of fillings. What is decided for a whole class, and then
//! reached by the fewest transfers, can be decided afresh after every move without ever going round
//! in a circle.

use crate::model::{Class, Set, Slots, Transfers};
use crate::rules::MAX_CARDS;
use crate::{Layout, Move, Rank, Table};

/// A class with more members than this is *crowded*, and only its nearby members are looked at.
/// No built-in game has one.
const CLASS_SIZE: usize = 256;

/// Cards are numbered fan by fan from the buried card, as they lay when [`Fans`] was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub cards: Set,
    pub filled: Set,
}

impl State {
    /// The state once `card` has filled `slot`.
    pub fn after(self, card: usize, slot: usize) -> Self {
        Self {
            cards: self.cards - Set::of(card),
            filled: self.filled | Set::of(slot),
        }
    }
}

/// What stays the same while the cards of one layout are played.
pub(crate) struct Fans {
    layout: Layout,
    pub slots: Slots,
    pub start: State,
    transfers: Transfers,
    /// The card that was on top of each fan.
    ends: Set,
    pub of_rank: [Set; 16],
    pub rank: [u8; MAX_CARDS],
    pub fan: [u8; MAX_CARDS],
}

/// A way out of a class: perhaps some transfers, then a card from a fan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    /// The member of the class from which the card is played.
    pub member: usize,
    pub play: Move,
    /// The state reached, with the name of its class for a filling.
    pub after: State,
}

impl Fans {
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
            rank: [0; MAX_CARDS],
            fan: [0; MAX_CARDS],
        };
        let mut next = 0;
        for (fan, cards) in layout
            .piles()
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
    pub fn tops(&self, cards: Set) -> Set {
        cards & (!(cards >> 1) | self.ends)
    }

    /// The cards, buried or not, of the rank that `slot` takes.
    pub fn cards_for(&self, slot: usize) -> Set {
        self.of_rank[usize::from(self.slots.rank[slot])]
    }

    /// Each top card that fits, with the slot that it fills.
    pub fn plays(&self, state: State) -> impl Iterator<Item = (usize, usize)> {
        let tops = self.tops(state.cards);
        self.slots.due(state.filled).iter().flat_map(move |slot| {
            (tops & self.cards_for(slot))
                .iter()
                .map(move |card| (card, slot))
        })
    }

    /// Whether no top card fits, which is when a reshuffle is allowed.
    pub fn is_stuck(&self, state: State) -> bool {
        !state.cards.is_empty() && self.plays(state).next().is_none()
    }

    /// The fillings that one transfer reaches.
    pub fn transfers(&self, filled: Set) -> impl Iterator<Item = Set> {
        self.transfers.from(&self.slots, filled)
    }

    /// The class of `filled`. Of a crowded one it holds all the members within some distance.
    pub fn class(&self, filled: Set) -> Class {
        self.transfers.class(&self.slots, filled, CLASS_SIZE)
    }

    /// The moves that take an exit.
    pub fn way_out(&self, class: &Class, exit: &Exit) -> Vec<Move> {
        let mut way = class.way_to(&self.slots, exit.member);
        way.push(exit.play);
        way
    }

    /// Every exit of a class, nearest first. Ties are in an order that all members agree on.
    pub fn exits(&self, cards: Set, class: &Class) -> Vec<Exit> {
        let mut exits = Vec::new();
        for (member, &filled) in class.members.iter().enumerate() {
            let mut named = (Set::EMPTY, Set::EMPTY);
            for (card, slot) in self.plays(State { cards, filled }) {
                let filled = filled | Set::of(slot);
                if named.0 != filled {
                    named = (
                        filled,
                        if class.crowded {
                            filled
                        } else {
                            self.class(filled).name()
                        },
                    );
                }
                let (pile, foundation) = (self.fan[card], self.slots.foundation[slot]);
                exits.push(Exit {
                    member,
                    play: Move::PileToFoundation { pile, foundation },
                    after: State {
                        cards: cards ^ Set::of(card),
                        filled: named.1,
                    },
                });
            }
        }
        exits.sort_by_key(|exit| {
            (
                class.distance(exit.member),
                !exit.after.cards,
                exit.after.filled,
            )
        });
        exits
    }

    /// The nearest member of a class in which no top card fits.
    pub fn stuck_member(&self, cards: Set, class: &Class) -> Option<usize> {
        let considered = if class.crowded {
            &class.members[..1]
        } else {
            &class.members
        };
        considered
            .iter()
            .position(|&filled| self.is_stuck(State { cards, filled }))
    }

    /// The state of a layout that was reached from this one without a reshuffle.
    pub fn state_of(&self, layout: &Layout) -> State {
        let (mut cards, mut first) = (Set::EMPTY, 0);
        for (then, now) in self.layout.piles().zip(layout.piles()) {
            cards |= Set::below(now.len()) << first;
            first += then.len();
        }
        State {
            cards,
            filled: self.slots.filled(|foundation| layout.height(foundation)),
        }
    }

    /// The layout of a state.
    pub fn layout(&self, state: State) -> Layout {
        let mut layout = self.layout;
        for card in self.start.cards - state.cards {
            layout.piles.pop(self.fan[card].into());
        }
        for foundation in 0..self.slots.foundations {
            let height = (state.filled & self.slots.of_foundation[foundation]).len();
            layout.foundations.set_height(foundation, height);
        }
        layout
    }

    pub fn table(&self, state: State) -> Table {
        Table::new(self.layout(state), &[], None)
    }

    /// The cards that the open slots take.
    pub fn wanted(&self, filled: Set) -> impl Iterator<Item = Rank> {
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
            let (fans, heights) = (Fans::new(&table), table.sequence(0).len() + 1);
            for code in 0..heights.pow(4) {
                let filled = fans
                    .slots
                    .filled(|column| code / heights.pow(column as u32) % heights);
                assert!(!fans.class(filled).crowded, "{game}: {filled:?}");
            }
        }
    }
}
