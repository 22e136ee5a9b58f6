//! The teacher's pages: the sums filled in, and a way to win each sheet.

use maud::{Markup, html};
use sumitaire::{Game, Move, Position};

use super::sums::{self, Sum};
use super::{Task, sheet, title};

/// With `same`, the one task is that of every sheet.
pub(super) fn key(game: &Game, tasks: &[Task], same: bool) -> Markup {
    // Unless the deal decides the starting cards, every sheet has the same sums.
    let shared = tasks.first().filter(|_| !game.deals_starts());
    html! {
        section.key {
            header {
                h1 { (title(game)) ": answer key" }
            }
            p.facts { "For the teacher" (sheet::rules(game)) }
            @if let Some(task) = shared.filter(|task| sums::has_blanks(&task.start)) {
                p { "The sums are the same on every sheet." }
                (sums::table(&task.start, true))
            }
            p { "Below is one way to win each deal, with the sum behind each card that has one. There may be others." }
            @for (number, task) in (1..).zip(tasks) {
                article {
                    h2 { @if same { "Every sheet" } @else { "Sheet " (number) } " · " (task.name()) }
                    @if shared.is_none() { (sums::table(&task.start, true)) }
                    ol { @for line in lines(task) { li { (line) } } }
                }
            }
        }
    }
}

fn lines(task: &Task) -> impl Iterator<Item = Markup> {
    task.moves.iter().scan(task.start.clone(), |position, &mv| {
        let line = line(position, mv);
        *position = position.play(mv).expect("the solver's moves are legal");
        Some(line)
    })
}

/// Such as `7 fan 2 → column 1, 8 + 9 = 17`.
fn line(position: &Position, mv: Move) -> Markup {
    let (game, view) = (position.game(), position.view());
    let pile = |index: u8| format!("{} {}", game.pile_word(), index + 1);
    let foundation = |index: u8| position.foundation_name(index.into());
    let (from, to) = match mv {
        Move::Deal => return html! { b {} span { "deal a row" } },
        Move::StockToFoundation(to) => ("stock".into(), to),
        Move::PileToFoundation {
            pile: from,
            foundation: to,
        } => (pile(from), to),
        Move::ReserveToFoundation(to) => ("reserve".into(), to),
        Move::Transfer { from, to } => (foundation(from), to),
        Move::StockToPile(to) => {
            let card = view.face_up().map(|card| game.rank_name(card));
            return html! { b { (card.unwrap_or_default()) } span { "stock → " (pile(to)) } };
        }
        Move::Redeal => return html! { b {} span { "redeal" } },
    };
    let card = view.needs(to.into()).map(|card| game.rank_name(card));
    let sum = Sum::of(position, to.into(), view.height(to.into()));
    html! {
        b { (card.unwrap_or_default()) }
        span { (from) " → " (foundation(to)) }
        @if let Some(sum) = sum { i { (sum.text()) } }
    }
}
