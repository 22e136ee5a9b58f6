//! A child's sheet: the deal to lay out, how to play it, and blanks for the sums.

use maud::{Markup, html};
use sumitaire::game::{Operation, OptionValue};
use sumitaire::rules::Play;
use sumitaire::{Game, Position};

use super::{Task, drawing, sums, title};

/// What is left of a page for the deal and the sums, in millimetres. Letter is the shorter paper.
const ROOM: f64 = 178.0;
/// Where the sums need more than their share, they run on to a second page.
const LEAST_FOR_DEAL: f64 = 70.0;
/// A deal of many cards needs this much for each, if its labels are to be read.
const LEAST_FOR_CARD: f64 = 1.05;

pub(super) fn sheet(number: usize, task: &Task) -> Markup {
    let start = &task.start;
    let least = LEAST_FOR_DEAL.max(LEAST_FOR_CARD * start.game().deck().len() as f64);
    html! {
        section.sheet {
            header {
                h1 { (title(start.game())) }
                p.name { "Name" }
            }
            p.facts { "Sheet " (number) " · " (task.name()) (rules(start.game())) }
            p { b { "1. Lay out your cards. " } (laying_out(start)) }
            (drawing::deal(start, (ROOM - sums::height(start)).max(least)))
            @if sums::has_blanks(start) {
                p { b { "2. Work out the cards. " } (counting(start)) }
            } @else {
                p { b { "2. Read the lists. " } "Each foundation takes its cards in this order." }
            }
            (sums::table(start, false))
            p { b { "3. Play. " } (playing(start)) }
            p { b { "4. If you are stuck. " } (stuck(start)) }
        }
    }
}

/// A game's options in words, each after a dot. A game of the user's own is spelled out.
pub(super) fn rules(game: &Game) -> String {
    if Game::builtins().all(|builtin| builtin.name() != game.name()) {
        return format!(" · {game}");
    }
    let (pile, foundation) = (game.pile_word(), game.foundation_word());
    let redeal = if game.has_stock() {
        "redeal"
    } else {
        "reshuffle"
    };
    let counted = |count, thing| match count {
        0 => format!("no {thing}"),
        1 => format!("1 {thing}"),
        _ => format!("{count} {thing}s"),
    };
    let words = |option| match option {
        ("piles", OptionValue::Number(count)) => Some(counted(count, pile)),
        ("fan", size) => Some(format!("{pile}s of {size}")),
        ("redeals", OptionValue::Number(count)) => Some(counted(count, redeal)),
        ("redeal_fan", size) => {
            (game.rules().redeals > 0).then(|| format!("new {pile}s of {size}"))
        }
        ("transfers", OptionValue::Switch(on)) => {
            let no = if on { "" } else { "no " };
            Some(format!("{no}moves between {foundation}s"))
        }
        ("start", _) if game.starts_laid() => Some("first cards laid out".into()),
        ("start", _) => Some("no cards laid out".into()),
        (name, value) => Some(format!("{name}={value}")),
    };
    let phrases = game.options().into_iter().filter_map(words);
    phrases.fold(String::new(), |all, phrase| all + " · " + &phrase)
}

fn laying_out(start: &Position) -> String {
    let (game, layout) = (start.game(), start.layout());
    let (pile, foundation) = (game.pile_word(), game.foundation_word());
    let mut sentences = vec!["Suits do not matter.".to_owned()];
    let started = (0..layout.foundation_count()).filter(|&f| layout.height(f) > 0);
    let started: Vec<_> = started.map(|f| start.foundation_name(f)).collect();
    if started.len() == layout.foundation_count() {
        sentences.push(format!(
            "Start the {foundation}s with the cards marked “start” below."
        ));
    } else if !started.is_empty() {
        sentences.push(format!(
            "Lay the card marked “start” below on these {foundation}s only: {}. The others are empty at first.",
            started.join(", ")
        ));
    } else {
        let from = if game.has_stock() {
            "the stock".into()
        } else {
            format!("the {pile}s")
        };
        sentences.push(format!(
            "The {foundation}s are empty at first: their start cards come out of {from} as you play."
        ));
    }
    if layout.piles().any(|cards| !cards.is_empty()) {
        sentences.push(format!(
            "Lay each {pile} from left to right, so that the card with the thick edge is on top."
        ));
    }
    if !layout.reserve().is_empty() {
        sentences.push("Spread the reserve face up from card 1, so that the card with the thick edge is on top.".into());
    }
    if game.has_stock() {
        sentences.push("Stack the stock face down, with card 1 on top.".into());
    }
    sentences.join(" ")
}

fn counting(start: &Position) -> String {
    let game = start.game();
    let rule: &str = match (game.operation(), game.times_tables()) {
        (Some(Operation::Add), _) => "Add the last two cards, and leave out the ten.",
        (Some(Operation::Subtract), _) => {
            "Take the last card from the one before it, and borrow ten if you must."
        }
        (None, Some((_, 10))) => "Add the step to the last card, and keep only the last digit.",
        (None, Some((_, 13))) => {
            "Add the step to the last card. If the sum is over 13, take 13 away."
        }
        (None, Some((_, modulus))) => &format!(
            "Add the step to the last card. Take {modulus} away until less than {modulus} is left."
        ),
        (None, None) => {
            "An ace counts 1, a jack 11, a queen 12 and a king 13. If a sum is over 13, take 13 away."
        }
    };
    format!("{rule} Write the next card in the box.")
}

fn stuck(start: &Position) -> String {
    const AGAIN: &str = "Lay the cards out again, and try another way. This deal can be won.";
    let (pile, left) = (start.game().pile_word(), start.layout().redeals_left());
    match start.game().rules().play {
        Play::Fans { redeal_fan, .. } if left > 0 => format!(
            "When no top card fits, you may shuffle the cards left in the {pile}s and deal them in \
             {pile}s of {redeal_fan}. You may do that {}. Still stuck? {AGAIN}",
            times(left)
        ),
        _ => AGAIN.into(),
    }
}

fn times(count: u8) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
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
    if !layout.reserve().is_empty() {
        sentences
            .push("Do the same with the reserve’s top card. Nothing is put on the reserve.".into());
    }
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
        let piles = if layout.pile_count() == 1 {
            "the pile"
        } else {
            "the piles, the last one first,"
        };
        let times = times(layout.redeals_left());
        sentences.push(format!(
            "When the stock is spent, turn {piles} over as a new stock. You may do that {times}."
        ));
    }
    sentences.push(format!("Finish every {foundation}."));
    sentences.join(" ")
}
