//! What a saved game holds, in PySolFC's own terms: numbered stacks, and moves between them.

use sumitaire::Rank;
use sumitaire::game::PySolNumber;
use sumitaire::position::MAX_MOVES;
use sumitaire::rules::MAX_CARDS;

use super::pickle::{Pickles, Value};

/// The most parts in a history. PySolFC records a deal or a redeal card by card, with each flip.
const MOST_ACTIONS: usize = 4 * MAX_MOVES;

/// A part of a move.
#[derive(Clone, Copy)]
pub enum Action {
    /// One card goes to another stack.
    Card { from: usize, to: usize },
    /// A whole stack is turned over on an empty one.
    Turn { from: usize, to: usize },
    /// The next pass through the stock begins.
    Round,
}

/// The part of the file that is alike in every game.
pub struct Heading {
    pub game: usize,
    /// The game number, as in `pysol:617`.
    pub number: String,
}

pub struct Record {
    /// Each stack from its bottom card.
    pub stacks: Vec<Vec<Rank>>,
    /// Which pass through the stock this is, from 1.
    pub round: usize,
    /// What led to the stacks, without the moves that were undone.
    pub history: Vec<Action>,
}

fn whole(value: Value<'_>) -> Option<usize> {
    match value {
        Value::Int(number) => number.try_into().ok(),
        _ => None,
    }
}

fn skip(file: &mut Pickles<'_>, count: usize) -> Option<()> {
    (0..count).try_for_each(|_| file.load().map(drop))
}

impl Heading {
    pub fn read(file: &mut Pickles<'_>) -> Option<Self> {
        // The program's name, its version twice, the bookmark flag and the version of the rules.
        skip(file, 5)?;
        let game = whole(file.load()?)?;
        let number = match file.load()? {
            Value::Int(number) => format!("pysol:{number}"),
            Value::Long(bytes) => {
                let low = bytes.iter().take(16).rev();
                let number = low.fold(0, |number, &byte| number << 8 | u128::from(byte));
                // Bit 1000 marks a number for Microsoft's generator, as all small ones are anyway.
                let is_plain = PySolNumber::new(number, true) == PySolNumber::new(number, false);
                let ms = if bytes.len() > 125 && !is_plain {
                    "ms"
                } else {
                    ""
                };
                format!("pysol:{ms}{number}")
            }
            _ => String::new(),
        };
        // The state of the generator.
        skip(file, 1)?;
        Some(Self { game, number })
    }
}

impl Record {
    /// Reads all that follows the heading.
    pub fn read(file: &mut Pickles<'_>) -> Option<Self> {
        let stacks = stacks(file)?;
        let round = whole(file.load()?)?;
        // Whether the game is over, and two sets of notes.
        skip(file, 3)?;
        let moves = file.load()?;
        let history = history(file, moves)?;
        while file.load()? != Value::Text(b"EOF") {}
        Some(Self {
            stacks,
            round,
            history,
        })
    }
}

fn stacks(file: &mut Pickles<'_>) -> Option<Vec<Vec<Rank>>> {
    let mut seen = [false; MAX_CARDS];
    let mut card = |file: &mut Pickles<'_>| {
        let (id, _face_up) = (whole(file.load()?)?, file.load()?);
        let is_new = !std::mem::replace(seen.get_mut(id)?, true);
        Rank::new(id as u8 % 13 + 1).filter(|_| is_new)
    };
    let count = whole(file.load()?)?;
    let stack = |_| (0..whole(file.load()?)?).map(|_| card(file)).collect();
    (0..count).map(stack).collect()
}

fn history<'a>(file: &Pickles<'a>, moves: Value<'a>) -> Option<Vec<Action>> {
    let all = file.items(file.field(moves, "history")?)?;
    let made = all.get(..whole(file.field(moves, "index")?)?)?;
    let (mut actions, mut room) = (Vec::new(), MOST_ACTIONS);
    for &mv in made.iter().chain(&file.field(moves, "current")) {
        let parts = file.items(mv)?;
        room = room.checked_sub(parts.len())?;
        for &part in parts {
            let number = |name| file.field(part, name).and_then(whole);
            let ends = number("from_stack_id").zip(number("to_stack_id"));
            actions.push(match (file.class(part)?, ends) {
                (b"AMoveMove" | b"AFlipAndMoveMove", Some((from, to))) => Action::Card { from, to },
                (b"ATurnStackMove", Some((from, to))) => Action::Turn { from, to },
                (b"ANextRoundMove", _) => Action::Round,
                (b"AFlipMove" | b"ASingleFlipMove", _) => continue,
                _ => return None,
            });
        }
    }
    Some(actions)
}
