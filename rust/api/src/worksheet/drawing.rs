//! A deal as a picture from which a child lays out real cards. Its unit is a card's width.

use maud::{Markup, html};
use sumitaire::{Position, Rank};

use super::capital;

/// The width of the page's text, and the widest that a card is drawn, in millimetres.
const PAGE_WIDTH: f64 = 184.0;
const WIDEST_CARD: f64 = 19.0;
const CARD_HEIGHT: f64 = 1.35;
/// The room for a group's label, the space between cards, and that between groups.
const LABEL: f64 = 0.36;
const SPACE: f64 = 0.05;
const GAP: f64 = 0.42;

/// Cards that lie side by side under a label.
struct Group<'a> {
    label: String,
    cards: &'a [Rank],
    /// Whether its last card lies on top, and can be played.
    is_pile: bool,
}

fn groups(position: &Position) -> Vec<Group<'_>> {
    let word = capital(position.game().pile_word());
    let piles = (1..)
        .zip(position.layout().piles())
        .filter(|(_, cards)| !cards.is_empty());
    let piles = piles.map(|(number, cards)| Group {
        label: format!("{word} {number}"),
        cards,
        is_pile: true,
    });
    let stock = position.table().map_or(&[][..], |table| table.stock());
    let mut reserve = in_fours("Reserve", position.layout().reserve());
    if let Some(last) = reserve.last_mut() {
        last.is_pile = true;
    }
    piles
        .chain(reserve)
        .chain(in_fours("Stock", stock))
        .collect()
}

/// A long run of cards, numbered from 1.
fn in_fours<'a>(name: &str, cards: &'a [Rank]) -> Vec<Group<'a>> {
    let group = |(first, cards): (usize, &'a [Rank])| {
        let last = first + cards.len() - 1;
        let label = if first == last {
            format!("{name} card {first}")
        } else {
            format!("{name} cards {first} to {last}")
        };
        Group {
            label,
            cards,
            is_pile: false,
        }
    };
    (1..).step_by(4).zip(cards.chunks(4)).map(group).collect()
}

/// The cards of the piles, the reserve and the stock, as large as fits a box of this `height` in millimetres.
pub(super) fn deal(position: &Position, height: f64) -> Markup {
    let groups = groups(position);
    // Each group gets the width of a card at least, and a label needs about two.
    let longest = groups
        .iter()
        .map(|group| group.cards.len())
        .max()
        .unwrap_or(0)
        .max(2);
    let cell = (
        longest as f64 * (1.0 + SPACE) + GAP,
        LABEL + CARD_HEIGHT + SPACE * 2.0,
    );
    let size = |across: usize| {
        (
            across as f64 * cell.0 - GAP,
            groups.len().div_ceil(across) as f64 * cell.1,
        )
    };
    let scale = |across| {
        (PAGE_WIDTH / size(across).0)
            .min(height / size(across).1)
            .min(WIDEST_CARD)
    };
    let across = (1..=groups.len())
        .max_by(|&a, &b| scale(a).total_cmp(&scale(b)))
        .unwrap_or(1);
    let ((width, height), scale) = (size(across), scale(across));
    // Browsers will not set text smaller than their least size, so the picture is 100 units a card.
    let units = |length: f64| (100.0 * length).round();
    html! {
        svg.deal
            width=(format!("{:.1}mm", width * scale))
            height=(format!("{:.1}mm", height * scale))
            viewBox=(format!("-3 0 {} {}", units(width) + 3.0, units(height)))
        {
            @for (place, group) in groups.iter().enumerate() {
                @let (x, y) = ((place % across) as f64 * cell.0, (place / across) as f64 * cell.1);
                g transform=(format!("translate({} {})", units(x), units(y))) {
                    text.label y=(units(LABEL - 0.08)) { (group.label) }
                    @for (index, &card) in group.cards.iter().enumerate() {
                        @let left = index as f64 * (1.0 + SPACE);
                        @let is_top = group.is_pile && index + 1 == group.cards.len();
                        rect.top[is_top] x=(units(left)) y=(units(LABEL)) width="100" height=(units(CARD_HEIGHT)) rx="9" {}
                        text.rank x=(units(left + 0.5)) y=(units(LABEL + 0.9)) { (position.game().rank_name(card)) }
                    }
                }
            }
        }
    }
}
