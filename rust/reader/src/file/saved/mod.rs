//! PySolFC's saved games.
//!
//! `pickle` reads the bytes as data, `record` finds the stacks and the history in it, and `table`
//! makes a position and moves of those. The history is taken back to find the start, and must then
//! replay to the table that was saved.

mod pickle;
mod record;
mod table;

use std::io::{self, Read};

use sumitaire::{Game, Move, Position};

use super::{Deals, Entry, Failure};
use crate::{Result, deal_number};
use pickle::Pickles;
use record::{Heading, Record};
use table::{SHARED, Table};

/// The most bytes in a saved game. A move takes about a hundred.
const MAX_SAVED: usize = 2_000_000;

/// How the position of a saved game came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The table as it was dealt.
    pub start: Position,
    /// The moves that were made and not undone.
    pub moves: Vec<Move>,
}

/// Whether a file starts with a pickle of the program's name, as text or after its length.
pub fn is_saved_game(head: &[u8]) -> bool {
    let start = &head[..head.len().min(32)];
    let names: [&[u8]; 4] = [b"\0\0\0PySol", b"\x07PySolFC", b"VPySolFC\n", b"S'PySol"];
    (names.iter()).any(|name| memchr::memmem::find(start, name).is_some())
}

/// A saved game as a file of one deal, whose game is `asked` under PySolFC's moves.
pub fn deals(asked: &Game, file: impl Read) -> std::result::Result<Deals, Failure> {
    let mut bytes = Vec::new();
    if file.take(MAX_SAVED as u64 + 1).read_to_end(&mut bytes)? > MAX_SAVED {
        refuse!(
            TooLong,
            "the saved game is over the limit of 2,000,000 bytes"
        );
    }
    let (entry, played) = read(asked, &bytes)?;
    let mut deals = Deals::of_text(asked, Box::new(io::empty()))?;
    deals.gather.ready.push_back(entry);
    deals.played = Some(played);
    Ok(deals)
}

fn read(asked: &Game, bytes: &[u8]) -> Result<(Entry, Played)> {
    let damaged = |how| {
        let advice = "to start from its deal, give its game number, as in pysol:617";
        error!(
            Unreadable,
            "the saved game of PySolFC is damaged: {how}; {advice}"
        )
    };
    let broken = || damaged("it is cut short, or not as PySolFC writes it");
    let mut file = Pickles::new(bytes);
    let heading = Heading::read(&mut file).ok_or_else(broken)?;
    let Some((_, name, order)) = SHARED.iter().find(|game| game.0 == heading.game) else {
        let id = heading.game;
        refuse!(
            WrongGame,
            "the saved game is PySolFC's game {id}, which sumitaire does not play"
        );
    };
    let plain: Game = name.parse()?;
    let game = plain.with_pysolfc_moves().unwrap_or_else(|| plain.clone());
    if *asked != plain && *asked != game {
        refuse!(WrongGame, "the saved game is of {name}, not {asked}");
    }
    let record = Record::read(&mut file).ok_or_else(broken)?;
    let (position, played) = Table::read(&game, order, record)
        .ok_or_else(|| damaged("its cards and moves make no legal game"))?;
    // A deal that was set up by hand has no number.
    let number = deal_number(&heading.number).ok();
    let number = number.filter(|number| number.deal(&game).is_ok_and(|deal| deal == played.start));
    let entry = Entry {
        line: 1,
        label: number.map(|number| number.to_string()),
        number: None,
        deal: Ok(position),
    };
    Ok((entry, played))
}
