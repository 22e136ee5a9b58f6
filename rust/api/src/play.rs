//! `moves` and `play`, and a position as answers give it.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::Move;
use sumitaire_reader as read;

use crate::fields::{Rank, numbers, texts};
use crate::request::position_request;
use crate::words::Spot;
use crate::{Error, Work};

/// A foundation, or a chain's column.
#[derive(Serialize, JsonSchema)]
struct Foundation {
    /// What reasons call it.
    #[schemars(example = "the threes")]
    name: String,
    /// All its ranks, in the order they are built.
    sequence: Vec<u8>,
    /// Those built so far.
    cards: Vec<u8>,
    /// The next rank; null when it is complete.
    needs: Option<u8>,
    /// In a chain game or a times table, the sum that gives the next card.
    #[schemars(example = "9 + 7 = ?")]
    sum: Option<String>,
}

/// A move that may be played.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LegalMove {
    #[schemars(example = &"p2-f3")]
    pub r#move: String,
    #[schemars(example = "Put the 7 from pile 2 on foundation 3")]
    pub description: String,
    /// The rank of the card that moves; null for a row and for a redeal.
    pub card: Option<u8>,
    pub source: Spot,
    pub target: Spot,
}

impl LegalMove {
    pub fn new(position: &sumitaire::Position, mv: Move) -> Self {
        Self {
            r#move: mv.to_string(),
            description: position.describe(mv).expect("the move is legal"),
            card: position.view().card(mv).map(sumitaire::Rank::get),
            source: mv.source().into(),
            target: mv.target().into(),
        }
    }

    fn all(position: &sumitaire::Position) -> Vec<Self> {
        position
            .moves()
            .into_iter()
            .map(|mv| Self::new(position, mv))
            .collect()
    }
}

/// The moves that may be played.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LegalMoves {
    moves: Vec<LegalMove>,
}

/// A table of cards. A rank is a number: A is 1, K is 13, and a chain card is its digit.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Position {
    moves: Vec<LegalMove>,
    /// The position in one line, to send back as `position`.
    notation: String,
    game: String,
    foundations: Vec<Foundation>,
    /// Waste piles or fans, bottom card first.
    piles: Vec<Vec<u8>>,
    /// Bottom card first; empty in a game without one.
    reserve: Vec<u8>,
    /// Next card first; null if the order is left out.
    stock: Option<Vec<u8>>,
    /// The stock's card in play.
    face_up: Option<u8>,
    /// Cards in the stock, the face-up one included.
    stock_size: usize,
    /// The face-down cards, sorted.
    unseen: Vec<u8>,
    redeals_left: u8,
    is_won: bool,
    /// The game is not won, and no useful move is left. Transfers that only go back and forth are not useful.
    is_stuck: bool,
}

impl Position {
    /// With `as_seen`, only what a person at the table sees.
    pub fn new(position: &sumitaire::Position, as_seen: bool) -> Self {
        let position = &if as_seen {
            position.as_seen()
        } else {
            position.clone()
        };
        let view = position.view();
        let foundation = |f| Foundation {
            name: position.foundation_name(f),
            sequence: numbers(view.sequence(f)),
            cards: numbers(view.built(f)),
            needs: view.needs(f).map(sumitaire::Rank::get),
            sum: position.sum(f).map(|sum| sum + " = ?"),
        };
        let unseen = (0..).zip(view.face_down());
        Self {
            moves: LegalMove::all(position),
            notation: position.to_string(),
            game: position.game().to_string(),
            foundations: (0..view.foundation_count()).map(foundation).collect(),
            piles: view.piles().map(numbers).collect(),
            reserve: numbers(view.reserve()),
            stock: position.table().map(|table| numbers(table.stock())),
            face_up: view.face_up().map(sumitaire::Rank::get),
            stock_size: view.stock_len(),
            unseen: unseen
                .flat_map(|(rank, count)| std::iter::repeat_n(rank, count.into()))
                .collect(),
            redeals_left: view.redeals_left(),
            is_won: view.is_won(),
            is_stuck: view.is_stuck(),
        }
    }
}

position_request! {
    /// A `position`, or a `game` with its `deal` or `cards`; then any `moves` played from there.
    PositionRequest {}
}

pub(crate) fn moves(request: PositionRequest, work: &Work<'_>) -> Result<LegalMoves, Error> {
    Ok(LegalMoves {
        moves: LegalMove::all(&request.line(work)?.end()?),
    })
}

position_request! {
    /// A position, and what to play from it: `moves`, then `move`, then `turn`.
    PlayRequest {
        /// A move, such as `s-p1`, `p3-f4` or `redeal`.
        r#move: Option<String>,
        /// With real cards, where the stock's order is left out: the card turned up.
        turn: Option<Rank>,
        /// Answer without the stock's order or the coming reshuffle.
        #[serde(default)]
        view: bool,
    }
}

/// The position after the moves.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Played {
    /// The moves of the request, in standard notation.
    played: Vec<String>,
    position: Position,
}

pub(crate) fn play(request: PlayRequest, work: &Work<'_>) -> Result<Played, Error> {
    let mut line = request.line(work)?;
    if let Some(text) = &request.r#move {
        let step = read::step(text).map_err(|error| match line.steps.len() {
            0 => Error::of_the_only_move(error),
            before => error.at(|place| place.step = Some(before + 1)).into(),
        })?;
        line.steps.push(step);
    }
    let mut position = line.end()?;
    if let Some(card) = request.turn {
        position = position.turn(card.0)?;
    }
    Ok(Played {
        played: texts(&line.steps),
        position: Position::new(&position, request.view),
    })
}
