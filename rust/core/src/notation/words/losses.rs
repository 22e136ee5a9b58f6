//! The English for why a table is lost.

use super::count;
use crate::proofs::{Culprit, LossKind, LossReason};
use crate::{Game, Rank};

/// `a`, `a and b`, `a, b and c`.
fn listed(items: impl Iterator<Item = String>, last_word: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} {last_word} {last}", items.join(", "))
}

impl LossReason {
    /// The reason as one sentence that names the cards.
    pub fn sentence(&self, game: &Game) -> String {
        let (pile, foundation) = (game.pile_word(), game.foundation_word());
        let name = |card: &Culprit| format!("the {}", game.rank_name(card.rank));
        let place = |card: &Culprit| game.area_name(card.area);
        let each = self
            .cards
            .iter()
            .map(|card| format!("{} in {}", name(card), place(card)));
        match self.kind {
            LossKind::Deadlock => {
                let piles = self.cards.chunk_by(|a, b| a.area == b.area).map(|cards| {
                    let from_top: Vec<_> = cards.iter().rev().map(name).collect();
                    format!("{} in {}", from_top.join(" over "), place(&cards[0]))
                });
                format!(
                    "These cards block one another, wherever the other cards are: {}.",
                    listed(piles, "and")
                )
            }
            LossKind::NoRoom => match &self.cards[..] {
                [card] => format!(
                    "There is no room for {} from the stock: wherever it goes, the {pile}s can no longer be cleared.",
                    name(card)
                ),
                cards => format!(
                    "There is no room for the stock's next cards, {}: wherever they go, the {pile}s can no longer be cleared.",
                    listed(cards.iter().map(|card| game.a_card(card.rank)), "and")
                ),
            },
            LossKind::Crowded { foundation: number } => {
                let mut ranks: Vec<Rank> = self.cards.iter().map(|card| card.rank).collect();
                ranks.dedup();
                let awaited = ranks.pop().map_or("", |rank| game.rank_name(rank));
                format!(
                    "{}{} {} needs {} in that order, which is the order they come in, and all of them come before any {awaited}, which it needs sooner; each must wait on a {pile} of its own, and the table has only {}.",
                    foundation[..1].to_uppercase(),
                    &foundation[1..],
                    number + 1,
                    listed(ranks.iter().map(|&rank| game.a_card(rank)), "and"),
                    count(ranks.len().saturating_sub(1), pile),
                )
            }
            LossKind::Stuck => {
                format!(
                    "Whatever is played, no {foundation} can ever take {}.",
                    listed(each, "or")
                )
            }
            LossKind::NoEnding => format!(
                "The game has no ending: working back from the finished {foundation}s, there is never a turn for {}.",
                listed(each, "or")
            ),
        }
    }
}
