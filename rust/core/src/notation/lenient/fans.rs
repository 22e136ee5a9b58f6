//! Checking that a deal's cards are grouped as its fans are.

use super::cards::{Card, Reader};
use super::words::gap;
use super::{count, refuse};
use crate::{ErrorKind, Refusal};

/// The marks by which a person may have grouped cards, the most deliberate first.
const GROUPINGS: [u16; 8] = [
    gap::LABEL,
    gap::SLASH | gap::BAR,
    gap::BRACKET,
    gap::LINE,
    gap::SEMICOLON,
    gap::COMMA,
    gap::SPACE,
    gap::APART,
];

/// Accepts cards that are plainly in fans of `size`, or that are not grouped at all.
///
/// No mark is reserved for fans. It is enough that every fan is followed by a
/// mark that is never used inside one, as in `3,4,3,3 1,1,4,7` and `3 4 3 3, 1 1 4 7`.
pub(super) fn check(reader: Reader<'_>, cards: &[Card], size: usize) -> Result<(), Refusal> {
    let fans = cards.len().div_ceil(size);
    let gaps = || cards.iter().map(|card| card.gap).enumerate().skip(1);
    let inner = gaps()
        .filter(|(i, _)| i % size != 0)
        .fold(0, |inner, (_, gap)| inner | gap);
    let marked = gaps()
        .filter(|(i, _)| i % size == 0)
        .all(|(_, gap)| gap & !inner != 0);

    let plain = |gap: u16| gap & !(gap::SPACE | gap::WIDE);
    let alike = |gaps: Vec<u16>| gaps.windows(2).all(|pair| plain(pair[0]) == plain(pair[1]));
    let ungrouped = alike(gaps().map(|(_, gap)| gap).collect());
    // Whole fans to a line, unless the lines could be rows across the fans.
    let wrapped = inner & gap::LINE == 0
        && gaps()
            .find(|(_, gap)| gap & gap::LINE != 0)
            .is_some_and(|(width, _)| width != fans)
        && alike(
            gaps()
                .map(|(_, gap)| gap)
                .filter(|gap| gap & gap::LINE == 0)
                .collect(),
        );
    if marked && (fans > 1 || inner & gap::SLASH == 0)
        || ungrouped && inner & gap::SLASH == 0
        || wrapped
    {
        return Ok(());
    }

    let pile = reader.game.pile_word();
    let expected = format!("{} of {size}", count(fans, pile));
    let groups_by = |marks: u16| {
        cards
            .chunk_by(|_, card| card.gap & marks == 0)
            .collect::<Vec<_>>()
    };
    let groups = GROUPINGS
        .into_iter()
        .map(groups_by)
        .find(|groups| (2..cards.len()).contains(&groups.len()));
    let groups = groups.unwrap_or_default();
    if groups.len() == size && groups[0].len() == fans {
        refuse!(
            Ambiguous,
            "the cards are in {size} rows of {fans}, which could be read across or down; \
             write {expected}, a line each or parted by \"/\""
        );
    }
    match groups
        .iter()
        .enumerate()
        .find(|(_, group)| group.len() != size)
    {
        Some((j, group)) if group.len() + j * size != cards.len() || group.len() > size => {
            let found = count(group.len(), "card");
            let words = format!(
                "{pile} {} has {found}, but the cards are dealt in {expected}",
                j + 1
            );
            Err(Refusal::new(ErrorKind::WrongPiles, words)
                .at(|place| (place.line, place.pile) = (reader.line(group[0].line), Some(j + 1))))
        }
        _ => {
            refuse!(
                Ambiguous,
                "it is not clear where each {pile} ends; write {expected}, parted by \"/\""
            )
        }
    }
}
