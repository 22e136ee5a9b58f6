//! Checking that a deal's cards are grouped as its fans are.

use super::cards::{Card, Part, Reader};
use super::words::gap;
use super::{count, refuse};
use crate::{Error, ErrorKind};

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

fn groups_by(cards: &[Card], marks: u16) -> Vec<&[Card]> {
    cards.chunk_by(|_, card| card.gap & marks == 0).collect()
}

/// The groups that the user made, if most of them have the `size` of a fan.
fn groups(cards: &[Card], size: usize) -> Option<Vec<&[Card]>> {
    let mut groupings = GROUPINGS.into_iter().map(|marks| groups_by(cards, marks));
    groupings
        .find(|groups| 2 * groups.iter().filter(|group| group.len() == size).count() > groups.len())
}

/// The starting cards and each fan, as the user most likely meant them.
pub(super) fn parts(cards: &[Card], size: usize, starts: usize) -> Vec<(Part, &[Card])> {
    let groups = groups(cards, size).unwrap_or_else(|| {
        let (first, rest) = cards.split_at(starts.min(cards.len()));
        [first]
            .into_iter()
            .filter(|first| !first.is_empty())
            .chain(rest.chunks(size))
            .collect()
    });
    let starts_last =
        groups.last().is_some_and(|last| last.len() == starts) && groups[0].len() != starts;
    let at = (starts > 0).then(|| if starts_last { groups.len() - 1 } else { 0 });
    let part = |i: usize| match at {
        Some(at) if i == at => Part::Named("starts"),
        Some(0) => Part::Pile(i),
        _ => Part::Pile(i + 1),
    };
    groups
        .into_iter()
        .enumerate()
        .map(|(i, group)| (part(i), group))
        .collect()
}

/// The first fan of another size than it is dealt, among `total` cards, with its number and that size.
pub(super) fn odd_fan(
    cards: &[Card],
    size: usize,
    starts: usize,
    total: usize,
) -> Option<(usize, usize, usize)> {
    groups(cards, size)?;
    parts(cards, size, starts)
        .into_iter()
        .find_map(|(part, fan)| {
            let Part::Pile(j) = part else { return None };
            let dealt = size.min((total - starts).checked_sub((j - 1) * size)?);
            (fan.len() != dealt && dealt > 0).then_some((j, fan.len(), dealt))
        })
}

/// Accepts cards that are plainly in fans of `size`, or that are not grouped at all.
///
/// No mark is reserved for fans. It is enough that every fan is followed by a
/// mark that is never used inside one, as in `3,4,3,3 1,1,4,7` and `3 4 3 3, 1 1 4 7`.
pub(super) fn check(reader: Reader<'_>, cards: &[Card], size: usize) -> Result<(), Error> {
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
    let groups = GROUPINGS
        .into_iter()
        .map(|marks| groups_by(cards, marks))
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
                "{pile} {} has {found}, but the cards are dealt in {expected}{}",
                j + 1,
                fan_option(reader, &groups, cards.len())
            );
            Err(Error::new(ErrorKind::WrongPiles, words)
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

/// Points to the game's option, if it would deal `total` cards in just these groups.
fn fan_option(reader: Reader<'_>, groups: &[&[Card]], total: usize) -> String {
    let (game, size) = (reader.game, groups[0].len());
    let option = if total + game.steps().len() == game.deck().len() {
        "fan"
    } else {
        "redeal_fan"
    };
    let even = groups[..groups.len() - 1]
        .iter()
        .all(|group| group.len() == size)
        && groups.len() == total.div_ceil(size);
    if even && game.options().iter().any(|&(name, _)| name == option) {
        return format!(
            ". For {}s of {size}, give the game the option {option}={size}",
            game.pile_word()
        );
    }
    String::new()
}
