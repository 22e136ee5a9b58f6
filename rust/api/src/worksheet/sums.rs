//! The sum behind each card of a foundation, and the table in which a child works them out.

use maud::{Markup, html};
use sumitaire::game::Operation;
use sumitaire::{Position, Rank};

use super::capital;

/// The most rows that stand under each other. A longer foundation goes on in the next block.
const BLOCK_ROWS: usize = 16;
/// Blocks side by side, and the heights of a row and of a block's heading in millimetres, as in
/// `sheets.css`.
const BLOCKS_ACROSS: usize = 4;
const ROW_HEIGHT: f64 = 7.4;
/// Where all the rows of a sheet are no more than this many, they are higher, for a child's hand.
const FEW_ROWS: usize = 10;
const ROOMY_ROW_HEIGHT: f64 = 9.8;
const HEADING_HEIGHT: f64 = 8.0;

/// `left sign right = total`. The card is the total without a ten, a thirteen or the modulus.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    left: u8,
    sign: char,
    right: u8,
    total: u8,
}

impl Sum {
    /// The sum that gives card `index` of a foundation, if it follows from those before it.
    pub fn of(position: &Position, foundation: usize, index: usize) -> Option<Self> {
        let sequence = position.layout().sequence(foundation);
        let before = &sequence[..index];
        let add = |left, right| Self {
            left,
            sign: '+',
            right,
            total: left + right,
        };
        Some(match position.game().operation() {
            Some(Operation::Add) => {
                let [left, right] = before.last_chunk()?.map(Rank::get);
                add(left, right)
            }
            Some(Operation::Subtract) => {
                // The card itself tells whether a ten was borrowed.
                let [_, right] = before.last_chunk()?.map(Rank::get);
                let total = sequence[index].get();
                Self {
                    left: total + right,
                    sign: '−',
                    right,
                    total,
                }
            }
            None => {
                let of_table = position
                    .game()
                    .times_tables()
                    .map(|(steps, _)| steps[foundation]);
                add(before.last()?.get(), of_table.or_else(|| step(sequence))?)
            }
        })
    }

    /// `8 + 9 = 17`.
    pub fn text(self) -> String {
        format!(
            "{} {} {} = {}",
            self.left, self.sign, self.right, self.total
        )
    }
}

/// What a foundation goes up by, past the king too, if that never changes.
fn step(sequence: &[Rank]) -> Option<u8> {
    let mut steps = sequence
        .windows(2)
        .map(|pair| (pair[1].get() + 13 - pair[0].get()) % 13);
    let first = steps.next()?;
    let cards_only = sequence.iter().all(|rank| rank.get() > 0);
    (cards_only && steps.all(|step| step == first)).then_some(first)
}

/// Whether any card is left for the child to work out.
pub(super) fn has_blanks(position: &Position) -> bool {
    let layout = position.layout();
    (0..layout.foundation_count()).any(|f| {
        (layout.height(f)..layout.sequence(f).len())
            .any(|card| Sum::of(position, f, card).is_some())
    })
}

/// Each block of the table: its foundation, and the cards in it.
fn blocks(position: &Position) -> Vec<(usize, std::ops::Range<usize>)> {
    let layout = position.layout();
    let of = |f| {
        let length = layout.sequence(f).len();
        (0..length)
            .step_by(BLOCK_ROWS)
            .map(move |from| (f, from..length.min(from + BLOCK_ROWS)))
    };
    (0..layout.foundation_count()).flat_map(of).collect()
}

fn is_roomy(position: &Position) -> bool {
    let blocks = blocks(position);
    blocks.len() <= BLOCKS_ACROSS && blocks.iter().all(|(_, cards)| cards.len() <= FEW_ROWS)
}

/// The height of the table with blanks, in millimetres.
pub(super) fn height(position: &Position) -> f64 {
    let row = if is_roomy(position) {
        ROOMY_ROW_HEIGHT
    } else {
        ROW_HEIGHT
    };
    let band = |blocks: &[(usize, std::ops::Range<usize>)]| {
        let rows = blocks
            .iter()
            .map(|(_, cards)| cards.len())
            .max()
            .unwrap_or(0);
        HEADING_HEIGHT + row * rows as f64
    };
    blocks(position).chunks(BLOCKS_ACROSS).map(band).sum()
}

/// Every foundation, card by card. Without `answers`, what can be worked out is left blank.
pub(super) fn table(position: &Position, answers: bool) -> Markup {
    html! {
        div.sums.roomy[!answers && is_roomy(position)] {
            @for (f, cards) in blocks(position) {
                div.block {
                    h3 {
                        (capital(&position.foundation_name(f)))
                        @if cards.start > 0 { ", continued" }
                    }
                    @for index in cards { (row(position, f, index, answers)) }
                }
            }
        }
    }
}

fn row(position: &Position, f: usize, index: usize, answers: bool) -> Markup {
    let (game, layout) = (position.game(), position.layout());
    let card = game.rank_name(layout.sequence(f)[index]);
    let sum_at = |index| Sum::of(position, f, index).filter(|_| index >= layout.height(f));
    let Some(sum) = sum_at(index) else {
        let starts = index < layout.height(f).max(1) || game.operation().is_some();
        return html! { div.row { i { @if starts { "start" } @else { "then" } } span.card { (card) } } };
    };
    // The first sum of each foundation is set out, to show how the others go.
    let given = answers || sum_at(index - 1).is_none();
    let blank = |number: u8, shown: bool| html! { span.blank[!shown] { @if shown { (number) } } };
    html! {
        div.row {
            (blank(sum.left, given)) " " (sum.sign) " "
            (blank(sum.right, given || game.operation().is_none())) " = "
            (blank(sum.total, answers)) " "
            span.card { @if answers { (card) } }
        }
    }
}
