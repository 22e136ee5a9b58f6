//! The ways out of a class of fillings.
//!
//! A player moves freely within a [`Class`]. What is decided for a whole class, and then reached by
//! the fewest transfers, can be decided afresh after every move without ever going round in a circle.

use crate::Move;
use crate::model::fans::{Fans, State};
use crate::model::words::Word;
use crate::model::{Class, Set, SortFew};

/// A way out of a class: perhaps some transfers, then a card from a fan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit<W: Word> {
    /// The member of the class from which the card is played.
    pub member: usize,
    pub play: Move,
    /// The state reached, with the name of its class for a filling.
    pub after: State<W>,
}

impl<W: Word> Fans<W> {
    /// The moves that take an exit.
    pub fn way_out(&self, class: &Class<W>, exit: &Exit<W>) -> Vec<Move> {
        let mut way = class.way_to(&self.slots, exit.member);
        way.push(exit.play);
        way
    }

    /// Every exit of a class, nearest first. Ties are in an order that all members agree on.
    pub fn exits(&self, cards: Set<W>, class: &Class<W>) -> Vec<Exit<W>> {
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
                exits.push(Exit {
                    member,
                    play: self.slots.lift(self.fan[card].into(), slot),
                    after: State {
                        cards: cards ^ Set::of(card),
                        filled: named.1,
                    },
                });
            }
        }
        exits.sort_few_by_key(|exit| {
            (
                class.distance(exit.member),
                !exit.after.cards,
                exit.after.filled,
            )
        });
        exits
    }

    /// The nearest member of a class in which no top card fits.
    pub fn stuck_member(&self, cards: Set<W>, class: &Class<W>) -> Option<usize> {
        let considered = if class.crowded {
            &class.members[..1]
        } else {
            &class.members
        };
        considered
            .iter()
            .position(|&filled| self.is_stuck(State { cards, filled }))
    }
}
