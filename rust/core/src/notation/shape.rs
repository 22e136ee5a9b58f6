//! Whether foundations and piles of a given shape can occur in a game.

use crate::error::{count, impossible, quote, unreadable};
use crate::{Error, Game, Play, Rank};

/// How far a foundation is built, from all its cards or from its top card alone.
pub(super) fn height(
    game: &Game,
    sequence: &[Rank],
    cards: &[Rank],
    name: &str,
) -> Result<usize, Error> {
    if cards.is_empty()
        && game.starts_laid()
        && !matches!(
            game.play(),
            Play::Fans {
                transfers: true,
                ..
            }
        )
    {
        impossible!(
            "{name} is empty, but its {} is laid out before play",
            game.rank_name(sequence[0])
        );
    }
    if sequence.starts_with(cards) {
        return Ok(cards.len());
    }
    let heights: Vec<usize> = (1..=sequence.len())
        .filter(|&h| cards == [sequence[h - 1]])
        .collect();
    match heights[..] {
        [height] => Ok(height),
        [] => impossible!(
            "{name} must go {}, but holds {}",
            game.spell(sequence),
            quote(&game.spell(cards))
        ),
        _ => unreadable!(
            "{name} has more than one {}; list all the cards on it",
            game.spell(cards)
        ),
    }
}

/// Checks the number and sizes of the piles, and adds the empty ones left off the end.
pub(super) fn check_piles(
    game: &Game,
    piles: &mut Vec<Vec<Rank>>,
    redeals_left: Option<u8>,
) -> Result<(), Error> {
    let noun = game.pile_word();
    let mut room = vec![usize::MAX; game.blank().pile_count()];
    let mut when = "";
    if let Play::Fans {
        redeals,
        redeal_fan,
        ..
    } = game.play()
    {
        room = game.blank().piles().map(<[Rank]>::len).collect();
        let reshuffled = redeals > 0 && piles.iter().all(|pile| pile.len() <= redeal_fan.into());
        if redeals_left.is_none() && reshuffled && piles.len() != room.len() {
            unreadable!(
                "these {noun}s could come from a reshuffle; say how many are left, as in redeals_left={redeals}"
            );
        }
        if redeals_left.is_some_and(|left| left < redeals) {
            room = game.deck()[game.steps().len()..]
                .chunks(redeal_fan.into())
                .map(<[Rank]>::len)
                .collect();
            room.truncate(piles.len().max(1));
            when = " after a reshuffle";
        }
    }
    if piles.len() > room.len() {
        impossible!(
            "the position has {}, but {game} has at most {}{when}",
            count(piles.len(), noun),
            room.len()
        );
    }
    if let Some(j) = (0..piles.len()).find(|&j| piles[j].len() > room[j]) {
        impossible!(
            "{noun} {} has {}, but holds at most {}{when}",
            j + 1,
            count(piles[j].len(), "card"),
            room[j]
        );
    }
    piles.resize(room.len(), Vec::new());
    Ok(())
}
