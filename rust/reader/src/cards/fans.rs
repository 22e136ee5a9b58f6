//! Finding the fans among a deal's cards. No mark is reserved for them: it is enough that every fan
//! is followed by one that is never used inside a fan, as in `3,4,3,3 1,1,4,7` and `3 4 3 3, 1 1 4 7`.

use sumitaire::Game;
use sumitaire::notation::count;

use super::list::{Card, Part, place};
use crate::text::words::gap::*;
use crate::{Result, on_line};

/// The sizes of the groups that each kind of mark makes, the most deliberate first.
fn groupings(cards: &[Card<'_>]) -> impl Iterator<Item = Vec<usize>> {
    let kinds = [LABEL, SLASH | BAR, BRACKET, LINE, SEMICOLON, COMMA, SPACE];
    kinds.into_iter().map(|marks| sizes(cards, marks))
}

fn sizes(cards: &[Card<'_>], marks: u16) -> Vec<usize> {
    let groups = cards.chunk_by(|_, card| card.word.gap & marks == 0);
    groups.map(<[_]>::len).collect()
}

fn marks(cards: &[Card<'_>]) -> u16 {
    let gaps = cards.iter().skip(1).map(|card| card.word.gap);
    gaps.fold(0, |marks, gap| marks | gap)
}

/// Moves the `n` starting cards to the front, and tells whether they were set apart at either end.
pub fn find_starts(cards: &mut [Card<'_>], n: usize) -> bool {
    let (total, bars) = (cards.len(), sizes(cards, BAR));
    if n == 0 || total < n + 3 {
        return true;
    }
    // A single starting card has no gaps of its own to compare with.
    let inner = |at: usize| marks(&cards[if n == 1 { 1..3 } else { at..at + n }]);
    let ends_at = |at: usize, own: usize| match bars[..] {
        [bar, _] => bar == at,
        _ => cards[at].word.gap & !inner(own) != 0,
    };
    let (first, last) = (ends_at(n, 0), ends_at(total - n, total - n));
    cards.rotate_right(if last && !first { n } else { 0 });
    place(&mut cards[..n], Part::Named("starts"));
    first != last
}

/// Gives each card its fan as the user most likely meant it. If the user made the groups, gives
/// their sizes.
pub fn find(mut cards: &mut [Card<'_>], size: usize) -> Vec<usize> {
    let fits = |sizes: &Vec<usize>| 2 * sizes.iter().filter(|&&n| n == size).count() > sizes.len();
    let found = groupings(cards).find(fits);
    let even = || cards.chunks(size).map(<[_]>::len).collect();
    for (j, size) in (1..).zip(found.clone().unwrap_or_else(even)) {
        place(
            cards.split_off_mut(..size).unwrap_or_default(),
            Part::Pile(j),
        );
    }
    found.unwrap_or_default()
}

/// Accepts cards that are plainly in fans of `size`, or that are not grouped at all.
pub fn check(game: &Game, cards: &[Card<'_>], size: usize) -> Result<()> {
    let (dealt, fans) = (|| cards.chunks(size), cards.len().div_ceil(size));
    let inner = dealt().fold(0, |inner, fan| inner | marks(fan));
    let marked = dealt().skip(1).all(|fan| fan[0].word.gap & !inner != 0);
    let alike = |unless: u16| {
        let gaps = cards[1..]
            .iter()
            .map(|card| card.word.gap & !(SPACE | WIDE));
        let mut gaps = gaps.filter(|gap| gap & unless == 0);
        gaps.next().is_none_or(|first| gaps.all(|gap| gap == first))
    };
    // Whole fans to a line, unless the lines could be rows across the fans.
    let wrapped = matches!(sizes(cards, LINE)[..], [width, _, ..] if width != fans);
    let is_plain = (marked || alike(0)) && inner & SLASH == 0;
    if marked && fans > 1 || is_plain || wrapped && inner & LINE == 0 && alike(LINE) {
        return Ok(());
    }
    let pile = game.pile_word();
    let wanted = format!("{} of {size}", count(fans, pile));
    let is_grouped = |sizes: &Vec<usize>| (2..cards.len()).contains(&sizes.len());
    let sizes = groupings(cards).find(is_grouped).unwrap_or_default();
    if sizes.len() == size && sizes[0] == fans {
        refuse!(
            Ambiguous,
            "the cards are in {size} rows of {fans}, which could be read across or down; write {wanted}, a line each or parted by \"/\""
        );
    }
    let Some(j) = dealt().zip(&sizes).position(|(fan, &n)| fan.len() != n) else {
        refuse!(
            Ambiguous,
            "it is not clear where each {pile} ends; write {wanted}, parted by \"/\""
        );
    };
    let (number, has) = (j + 1, count(sizes[j], "card"));
    let error = error!(
        WrongPiles,
        "{pile} {number} has {has}, but the cards of {game} are dealt in {wanted}"
    );
    let error = error.at(|place| place.pile = Some(number));
    Err(on_line(cards[j * size].word.line)(error))
}
