//! The English for cards, places and moves.

mod advice;
mod losses;
mod refusals;

pub(crate) use refusals::wrong_cards;

use crate::{Game, Move, Operation, Position, Rank, Refusal};

/// A user's text as a message may show it: cut short, with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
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
pub(crate) fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

impl Game {
    /// A rank as a player reads it: `A` to `K` with `10`, or a digit if the game has no rank above 9.
    pub fn rank_name(&self, rank: Rank) -> &'static str {
        const NAMES: [&str; Rank::COUNT] = [
            "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
        ];
        if rank.get() == 1 && self.has_playing_cards() {
            "A"
        } else {
            NAMES[rank.index()]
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

    /// Cards as a player reads them, parted by spaces.
    pub(crate) fn spell(&self, cards: &[Rank]) -> String {
        let names: Vec<_> = cards.iter().map(|&card| self.rank_name(card)).collect();
        names.join(" ")
    }

    /// `a 7`, `an 8`.
    pub(crate) fn a_card(&self, card: Rank) -> String {
        let name = self.rank_name(card);
        format!(
            "{} {name}",
            if matches!(name, "A" | "8") { "an" } else { "a" }
        )
    }
}

impl Position {
    /// The sum that gives the next card of a chain's column, without its answer: `9 + 7`.
    /// A subtraction shows the borrowed ten: `13 - 6`.
    pub fn sum(&self, foundation: usize) -> Option<String> {
        let layout = self.layout();
        (foundation < layout.foundation_count()).then(|| layout.needs(foundation))??;
        let [a, b] = layout.built(foundation).last_chunk()?.map(Rank::get);
        Some(match self.game().operation()? {
            Operation::Add => format!("{a} + {b}"),
            Operation::Subtract => format!("{} - {b}", if a < b { a + 10 } else { a }),
        })
    }

    /// A move as an instruction: `Put the 7 from pile 2 on foundation 3`.
    ///
    /// # Errors
    ///
    /// If it cannot be played here.
    pub fn instruction(&self, mv: Move) -> Result<String, Refusal> {
        // A row can be described before its cards are known, though it cannot be dealt.
        if !self.moves().contains(&mv) {
            self.after(mv)?;
        }
        let (game, layout) = (self.game(), self.layout());
        let stock = || ("the stock".into(), self.view().face_up());
        let pile = |j: u8| {
            (
                format!("{} {}", game.pile_word(), j + 1),
                layout.pile(j.into()).last().copied(),
            )
        };
        let foundation = |f: u8| {
            (
                format!("{} {}", game.foundation_word(), f + 1),
                layout.built(f.into()).last().copied(),
            )
        };
        let ((source, card), (target, _)) = match mv {
            Move::StockToFoundation(f) => (stock(), foundation(f)),
            Move::DEAL => return Ok("Deal a row of cards on the piles".into()),
            Move::Redeal if game.has_stock() => {
                return Ok("Turn the piles over as a new stock".into());
            }
            Move::StockToPile(j) => (stock(), pile(j)),
            Move::PileToFoundation {
                pile: j,
                foundation: f,
            } => (pile(j), foundation(f)),
            Move::Transfer { from, to } => (foundation(from), foundation(to)),
            Move::Redeal => {
                return Ok(format!(
                    "Shuffle the cards left in the {}s and deal them again",
                    game.pile_word()
                ));
            }
        };
        Ok(format!(
            "Put the {} from {source} on {target}",
            game.spell(card.as_slice())
        ))
    }
}
