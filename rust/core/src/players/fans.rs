//! An open table as two sets: the cards left in the fans, and the filled slots.
//!
//! A transfer can always be undone, so the ways to fill the foundations fall into *classes* within
//! which a player moves freely. What is decided for a whole class, and then reached by the fewest
//! transfers, can be decided afresh after every move without ever going round in a circle.

use crate::model::slots::{Slots, bit, count, first_bits, highest, members};
use crate::{Layout, MAX_CARDS, Move, Play, Rank, Table};

/// A class with more members than this is *crowded*, and only its nearby members are looked at.
/// No built-in game has one.
const CLASS_SIZE: usize = 256;

/// Cards are numbered fan by fan from the buried card, as they lay when [`Fans`] was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub cards: u64,
    pub filled: u64,
}

/// What stays the same while the cards of one layout are played.
pub(crate) struct Fans {
    layout: Layout,
    pub slots: Slots,
    pub start: State,
    transfers: bool,
    /// The last slot of each foundation.
    lasts: u64,
    /// The card that was on top of each fan.
    ends: u64,
    pub of_rank: [u64; 16],
    pub rank: [u8; MAX_CARDS],
    pub fan: [u8; MAX_CARDS],
}

/// The fillings that transfers reach from the first one, nearest first.
pub(crate) struct Class {
    pub members: Vec<u64>,
    /// For each member, the member before it on a shortest way there, and that way's length.
    ways: Vec<(usize, usize)>,
    pub crowded: bool,
}

impl Class {
    pub fn distance(&self, member: usize) -> usize {
        self.ways[member].1
    }

    /// The member that stands for the class. Each member of a crowded class stands for itself.
    pub fn name(&self) -> u64 {
        let least = self.members.iter().copied().min().filter(|_| !self.crowded);
        least.unwrap_or(self.members[0])
    }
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
            lasts: slots.lasts(),
            slots,
            start: State { cards: 0, filled },
            transfers: matches!(
                layout.play_kind(),
                Play::Fans {
                    transfers: true,
                    ..
                }
            ),
            ends: 0,
            of_rank: [0; 16],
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
                fans.of_rank[card.index()] |= bit(next);
                (fans.rank[next], fans.fan[next]) = (card.get(), fan as u8);
                next += 1;
            }
            fans.ends |= bit(next - 1);
        }
        fans.start.cards = first_bits(next);
        fans
    }

    /// The cards that lie on top of their fans.
    pub fn tops(&self, cards: u64) -> u64 {
        cards & (!(cards >> 1) | self.ends)
    }

    /// The cards, buried or not, of the rank that `slot` takes.
    pub fn cards_for(&self, slot: usize) -> u64 {
        self.of_rank[usize::from(self.slots.rank[slot])]
    }

    /// Each top card that fits, with the slot that it fills.
    pub fn plays(&self, state: State) -> impl Iterator<Item = (usize, usize)> {
        let tops = self.tops(state.cards);
        members(self.slots.due(state.filled)).flat_map(move |slot| {
            members(tops & self.cards_for(slot)).map(move |card| (card, slot))
        })
    }

    /// Whether no top card fits, which is when a reshuffle is allowed.
    pub fn is_stuck(&self, state: State) -> bool {
        state.cards != 0 && self.plays(state).next().is_none()
    }

    /// The fillings that one transfer reaches.
    pub fn transfers(&self, filled: u64) -> impl Iterator<Item = u64> {
        let movable = if self.transfers {
            filled & (!(filled >> 1) | self.lasts)
        } else {
            0
        };
        let due = self.slots.due(filled);
        members(movable).flat_map(move |from| {
            let takers = due & self.slots.alike(from) & !self.slots.row(from);
            members(takers).map(move |to| filled ^ bit(from) ^ bit(to))
        })
    }

    /// The class of `filled`. Of a crowded one it holds all the members within some distance.
    pub fn class(&self, filled: u64) -> Class {
        let mut class = Class {
            members: vec![filled],
            ways: vec![(0, 0)],
            crowded: false,
        };
        let mut next = 0;
        while let Some(&member) = class.members.get(next) {
            let distance = class.distance(next) + 1;
            for reached in self.transfers(member) {
                if class.members.contains(&reached) {
                    continue;
                }
                if class.members.len() == CLASS_SIZE {
                    class.ways.retain(|way| way.1 < distance);
                    class.members.truncate(class.ways.len());
                    class.crowded = true;
                    return class;
                }
                class.members.push(reached);
                class.ways.push((next, distance));
            }
            next += 1;
        }
        class
    }

    /// The fewest transfers that lead to a member of a class.
    pub fn way_to(&self, class: &Class, mut member: usize) -> Vec<Move> {
        let mut way = Vec::new();
        while member != 0 {
            let (after, before) = (class.members[member], class.members[class.ways[member].0]);
            let [from, to] = [before & !after, after & !before].map(highest);
            let [from, to] = [from, to].map(|slot| self.slots.foundation[slot]);
            way.push(Move::Transfer { from, to });
            member = class.ways[member].0;
        }
        way.reverse();
        way
    }

    /// The moves that take an exit.
    pub fn way_out(&self, class: &Class, exit: &Exit) -> Vec<Move> {
        let mut way = self.way_to(class, exit.member);
        way.push(exit.play);
        way
    }

    /// Every exit of a class, nearest first. Ties are in an order that all members agree on.
    pub fn exits(&self, cards: u64, class: &Class) -> Vec<Exit> {
        let mut exits = Vec::new();
        for (member, &filled) in class.members.iter().enumerate() {
            let mut named = (0, 0);
            for (card, slot) in self.plays(State { cards, filled }) {
                let filled = filled | bit(slot);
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
                        cards: cards ^ bit(card),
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
    pub fn stuck_member(&self, cards: u64, class: &Class) -> Option<usize> {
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
        let (mut cards, mut first) = (0, 0);
        for (then, now) in self.layout.piles().zip(layout.piles()) {
            cards |= first_bits(now.len()).unbounded_shl(first);
            first += then.len() as u32;
        }
        State {
            cards,
            filled: self.slots.filled(|foundation| layout.height(foundation)),
        }
    }

    /// The layout of a state.
    pub fn layout(&self, state: State) -> Layout {
        let mut layout = self.layout;
        for card in members(self.start.cards & !state.cards) {
            layout.piles.pop(self.fan[card].into());
        }
        for foundation in 0..self.slots.foundations {
            let height = count(state.filled & self.slots.of_foundation[foundation]);
            layout.foundations.set_height(foundation, height);
        }
        layout
    }

    pub fn table(&self, state: State) -> Table {
        Table::new(self.layout(state), &[], None)
    }

    /// The cards that the open slots take.
    pub fn wanted(&self, filled: u64) -> impl Iterator<Item = Rank> {
        members(self.slots.all & !filled).filter_map(|slot| Rank::new(self.slots.rank[slot]))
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
                assert!(!fans.class(filled).crowded, "{game}: {filled:b}");
            }
        }
    }
}
