//! A solution's moves, kept small enough for a list of millions.

use std::sync::OnceLock;

use sumitaire::lines::{natural_line, straight_up};
use sumitaire::{Move, Table};

pub enum Line {
    /// A byte for each move.
    Packed(Box<[u8]>),
    Whole(Box<Whole>),
}

pub struct Whole {
    moves: Vec<Move>,
    /// The table of a line with transfers. Saving some takes a search, which waits until it is wanted.
    start: Option<(Table, OnceLock<Vec<Move>>)>,
}

impl Line {
    /// The solver's moves, which are shown as every door gives them.
    pub fn natural(table: &Table, moves: Vec<Move>) -> Self {
        if moves.iter().any(|mv| matches!(mv, Move::Transfer { .. })) {
            let start = Some((*table, OnceLock::new()));
            return Self::Whole(Box::new(Whole { moves, start }));
        }
        straight_up(&moves).into()
    }

    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Packed(bytes) => bytes.iter().copied().map(unpack).collect(),
            Self::Whole(whole) => match &whole.start {
                Some((table, line)) => line.get_or_init(|| natural_line(table, &whole.moves)),
                None => &whole.moves,
            }
            .clone(),
        }
    }
}

impl From<Vec<Move>> for Line {
    fn from(moves: Vec<Move>) -> Self {
        let bytes: Box<[u8]> = moves
            .iter()
            .map(|&mv| pack(mv).unwrap_or(NO_BYTE))
            .collect();
        if bytes.contains(&NO_BYTE) {
            return Self::Whole(Box::new(Whole { moves, start: None }));
        }
        Self::Packed(bytes)
    }
}

const NO_BYTE: u8 = 0x3F;

/// The source in the high four bits and the target in the low four, if they fit.
fn pack(mv: Move) -> Option<u8> {
    let (source, target) = match mv {
        Move::StockToFoundation(to) => (0, to),
        Move::StockToPile(to) => (1, to),
        Move::ReserveToFoundation(to) => (2, to),
        Move::Deal => (3, 0),
        Move::Redeal => (3, 1),
        Move::PileToFoundation { pile, foundation } => (pile.saturating_add(4), foundation),
        Move::Transfer { .. } => return None,
    };
    (source | target < 16).then_some(source << 4 | target)
}

fn unpack(byte: u8) -> Move {
    match (byte >> 4, byte & 15) {
        (0, to) => Move::StockToFoundation(to),
        (1, to) => Move::StockToPile(to),
        (2, to) => Move::ReserveToFoundation(to),
        (3, 0) => Move::Deal,
        (3, _) => Move::Redeal,
        (source, foundation) => Move::PileToFoundation {
            pile: source - 4,
            foundation,
        },
    }
}
