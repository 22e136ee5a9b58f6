//! The English for cards, places and moves.

mod advice;
mod losses;
mod refusals;

pub use refusals::wrong_cards;

use crate::game::Operation;
use crate::rules::Area;
use crate::{Error, Game, Layout, Move, Position, Rank};

/// A user's text as a message may show it: cut short, with control characters escaped.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 64;
    let mut quoted = String::from('"');
    for c in text.chars().take(SHOWN) {
        match c {
            '\'' | '"' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        quoted.push_str("...");
    }
    quoted + "\""
}

/// `1 card`, `2 cards`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

impl Game {
    /// A rank as a player reads it: `A` to `K` with `10`, or a number if the game has no rank above 9, or is
    /// of times tables.
    pub fn rank_name(&self, rank: Rank) -> &'static str {
        const NAMES: [&str; Rank::COUNT] = [
            "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13",
        ];
        match rank.index() {
            _ if self.times_tables().is_some() => NAMES[rank.index()],
            1 if self.has_playing_cards() => "A",
            court @ 11.. => ["J", "Q", "K"][court - 11],
            other => NAMES[other],
        }
    }

    /// What players call a foundation: a `column` in a chain game.
    pub fn foundation_word(&self) -> &'static str {
        if self.operation().is_some() {
            "column"
        } else {
            "foundation"
        }
    }

    /// What players call a pile: a `fan` in a chain game without a stock.
    pub fn pile_word(&self) -> &'static str {
        if self.operation().is_some() && !self.has_stock() {
            "fan"
        } else {
            "pile"
        }
    }

    /// `pile 2`, `the reserve`.
    fn area_name(&self, area: Area) -> String {
        match area {
            Area::Stock | Area::Unseen => "the stock".into(),
            Area::Piles => format!("the {}s", self.pile_word()),
            Area::Pile(pile) => format!("{} {}", self.pile_word(), pile + 1),
            Area::Reserve => "the reserve".into(),
            Area::Foundation(f) => format!("{} {}", self.foundation_word(), f + 1),
        }
    }

    /// Cards as a player reads them, parted by spaces.
    pub fn spell(&self, cards: &[Rank]) -> String {
        let names: Vec<_> = cards.iter().map(|&card| self.rank_name(card)).collect();
        names.join(" ")
    }

    /// `a 7`, `an 8`.
    pub(crate) fn a_card(&self, card: Rank) -> String {
        let name = self.rank_name(card);
        format!(
            "{} {name}",
            if matches!(name, "A" | "8" | "11") {
                "an"
            } else {
                "a"
            }
        )
    }

    fn sum(&self, layout: &Layout, foundation: usize) -> Option<String> {
        (foundation < layout.foundation_count()).then(|| layout.needs(foundation))??;
        if let Some((steps, _)) = self.times_tables() {
            return Some(format!(
                "{} + {}",
                layout.built(foundation).last()?.get(),
                steps[foundation]
            ));
        }
        let [a, b] = layout.built(foundation).last_chunk()?.map(Rank::get);
        Some(match self.operation()? {
            Operation::Add => format!("{a} + {b}"),
            Operation::Subtract => format!("{} - {b}", if a < b { a + 10 } else { a }),
        })
    }
}

impl Position {
    /// The sum that gives the next card of a chain's column or a times table, without its answer: `9 + 7`.
    /// A subtraction shows the borrowed ten: `13 - 6`.
    pub fn sum(&self, foundation: usize) -> Option<String> {
        self.game().sum(self.layout(), foundation)
    }

    /// A move as an instruction: `Put the 7 from pile 2 on foundation 3`.
    ///
    /// # Errors
    ///
    /// If it cannot be played here.
    pub fn describe(&self, mv: Move) -> Result<String, Error> {
        // A row can be described before its cards are known, though it cannot be dealt.
        if !self.moves().contains(&mv) {
            self.play(mv)?;
        }
        let game = self.game();
        Ok(match mv {
            Move::Deal => "Deal a row of cards on the piles".into(),
            Move::Redeal if game.has_stock() => "Turn the piles over as a new stock".into(),
            Move::Redeal => format!(
                "Shuffle the cards left in the {}s and deal them again",
                game.pile_word()
            ),
            _ => format!(
                "Put the {} from {} on {}",
                game.spell(self.view().card(mv).as_slice()),
                game.area_name(mv.source()),
                game.area_name(mv.target())
            ),
        })
    }
}
