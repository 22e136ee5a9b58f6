//! A child's sheet: the deal to lay out, how to play it, and blanks for the sums.

use maud::{Markup, html};
use sumitaire::Position;
use sumitaire::game::Operation;

use super::{Task, drawing, sums, title};

/// What is left of a page for the deal and the sums, in millimetres. Letter is the shorter paper.
const ROOM: f64 = 192.0;
/// Where the sums need more than their share, they run on to a second page.
const LEAST_FOR_DEAL: f64 = 70.0;

pub(super) fn sheet(number: usize, task: &Task) -> Markup {
    let start = &task.start;
    html! {
        section.sheet {
            header {
                h1 { (title(start.game())) }
                p { "Sheet " (number) " · deal " (task.deal) }
                p.name { "Name" }
            }
            p { b { "1. Lay out your cards. " } (laying_out(start)) }
            (drawing::deal(start, (ROOM - sums::height(start)).max(LEAST_FOR_DEAL)))
            p { b { "2. Work out the cards. " } (counting(start)) }
            (sums::table(start, false))
            p { b { "3. Play. " } (playing(start)) " This deal can be won." }
        }
    }
}

fn laying_out(start: &Position) -> String {
    let (game, layout) = (start.game(), start.layout());
    let (pile, foundation) = (game.pile_word(), game.foundation_word());
    let mut sentences = vec!["Suits do not matter.".to_owned()];
    if (0..layout.foundation_count()).any(|f| layout.height(f) > 0) {
        sentences.push(format!(
            "Start the {foundation}s with the cards marked “start” below."
        ));
    }
    if layout.piles().any(|cards| !cards.is_empty()) {
        sentences.push(format!(
            "Lay each {pile} from left to right, so that the card with the thick edge is on top."
        ));
    }
    if game.has_stock() {
        sentences.push("Stack the stock face down, with card 1 on top.".into());
    }
    sentences.join(" ")
}

fn counting(start: &Position) -> &'static str {
    let layout = start.layout();
    let counts = (0..layout.foundation_count()).any(|f| sums::step(layout.sequence(f)).is_some());
    match start.game().operation() {
        Some(Operation::Add) => {
            "Add the last two cards. Leave out the ten, and write the next card in the box."
        }
        Some(Operation::Subtract) => {
            "Take the last card from the one before it, and borrow ten if you must. Write the next card in the box."
        }
        None if counts => {
            "An ace counts 1, a jack 11, a queen 12 and a king 13. If a sum is over 13, take 13 away. Write the next card in the box."
        }
        None => "Each foundation takes its cards in this order.",
    }
}

fn playing(start: &Position) -> String {
    let (game, layout) = (start.game(), start.layout());
    let (pile, foundation) = (game.pile_word(), game.foundation_word());
    let mut sentences = Vec::new();
    if layout.rules().deals_rows() {
        sentences.push("Deal the stock in rows, one card on each pile from the left.".into());
    } else if game.has_stock() {
        let piles = match layout.pile_count() {
            1 => "the pile".into(),
            count => format!("one of {count} piles"),
        };
        sentences.push(format!(
            "Turn up one card at a time. Put it on a {foundation} that needs it, or on {piles}."
        ));
    }
    sentences.push(format!(
        "Move the top card of any {pile} to a {foundation} that needs it."
    ));
    if game.rules().transfers {
        let unless = if game.rules().keep_starts {
            ", unless it is its starting card"
        } else {
            ""
        };
        sentences.push(format!(
            "A {foundation}’s last card may move to another {foundation} that needs it{unless}."
        ));
    }
    if game.has_stock() && layout.redeals_left() > 0 {
        let (piles, times) = (
            if layout.pile_count() == 1 {
                "the pile"
            } else {
                "the piles, the last one first,"
            },
            match layout.redeals_left() {
                1 => "once".into(),
                2 => "twice".into(),
                count => format!("{count} times"),
            },
        );
        sentences.push(format!(
            "When the stock is spent, turn {piles} over as a new stock. You may do that {times}."
        ));
    }
    sentences.push(format!("Finish every {foundation}."));
    sentences.join(" ")
}
