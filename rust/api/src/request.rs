//! The ways in which a request names a position.

use std::cell::RefCell;

use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use sumitaire::notation::Step;
use sumitaire::position::Stock;
use sumitaire::rules::{MAX_CARDS, MAX_FOUNDATIONS, MAX_PILES};
use sumitaire::{ErrorKind, Game, Position, Setup};
use sumitaire_reader as read;

use crate::fields::{self, Number, Rank, ranks};
use crate::{Error, Work};

/// Defines a request with the fields that name a position, and then its own. Serde's `flatten`
/// would let a misspelt field pass.
macro_rules! position_request {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            /// A game's spelling, such as `calculation:piles=3`. Never a file.
            game: Option<String>,
            /// A deal number, 0 to 2^64 - 1, or a PySolFC number such as `pysol:617`. From JavaScript, send it as text: numbers lose digits beyond 2^53.
            deal: Option<$crate::fields::Number>,
            /// A deal or a position, as a person might type it.
            cards: Option<String>,
            /// A position, in notation or card by card. It names its own game.
            position: Option<$crate::request::Given>,
            /// Moves to play first.
            #[serde(default)]
            moves: $crate::request::Moves,
            /// Whether the cards came from PySolFC, so that a loss is to come with the verdict under its moves. A `deal` such as `pysol:617` says so already.
            #[serde(default)]
            from_pysolfc: bool,
            $($own)*
        }

        impl $name {
            fn line(&self, work: &$crate::Work<'_>) -> Result<$crate::request::Line, $crate::Error> {
                let start = $crate::request::start(self.game.as_deref(), self.deal.as_ref(), self.cards.as_deref(), self.position.as_ref())?;
                Ok($crate::request::Line { start, steps: self.moves.read(work)? })
            }

            #[allow(dead_code, reason = "not every method tells of a loss")]
            fn is_from_pysolfc(&self) -> bool {
                self.from_pysolfc || self.deal.as_ref().is_some_and($crate::request::is_pysolfc)
            }
        }
    };
}

pub(crate) use position_request;

pub(crate) fn is_pysolfc(deal: &Number) -> bool {
    read::deal_number(&deal.text).is_ok_and(|number| number.ours().is_none())
}

/// A position and the moves played from it, which are not yet checked.
pub(crate) struct Line {
    pub start: Position,
    pub steps: Vec<Step>,
}

impl Line {
    /// The position after the moves.
    pub fn end(&self) -> Result<Position, Error> {
        match &self.steps[..] {
            [] => Ok(self.start.clone()),
            [only] => (self.start.play_step(only)).map_err(Error::of_the_only_move),
            steps => Ok(self.start.replay(steps)?.swap_remove(steps.len())),
        }
    }

    /// The same, for a method that needs every card.
    pub fn known(&self) -> Result<Position, Error> {
        let position = self.end()?;
        position.known_table()?;
        Ok(position)
    }
}

/// Which position an answer is about.
#[derive(Serialize, JsonSchema)]
pub(crate) struct About {
    /// The request's `deal`, just as it was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<Number>,
    /// The same as text, which JavaScript does not round.
    #[serde(skip_serializing_if = "Option::is_none")]
    deal_text: Option<String>,
    game: String,
    position: String,
}

impl About {
    pub fn new(position: &Position, deal: Option<Number>) -> Self {
        Self {
            deal_text: deal.as_ref().map(|deal| deal.text.clone()),
            deal,
            game: position.game().to_string(),
            position: position.to_string(),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "give a list of moves, or one text that holds them"
)]
#[schemars(inline)]
pub(crate) enum Moves {
    List(Vec<String>),
    Text(String),
}

impl Default for Moves {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl Moves {
    pub fn read(&self, work: &Work<'_>) -> Result<Vec<Step>, Error> {
        let numbered = |(number, text): (usize, &String)| {
            read::step(text).map_err(|error| error.at(|place| place.step = Some(number)))
        };
        let steps = match self {
            Self::List(moves) => (1..).zip(moves).map(numbered).collect(),
            Self::Text(text) => read::moves(text),
        }?;
        let most = work.host.max_moves;
        if steps.len() > most {
            return Err(Error::request(format!(
                "moves: at most {most} are taken, not {}",
                steps.len()
            )));
        }
        Ok(steps)
    }
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum Given {
    Notation(String),
    Cards(Table),
}

// An untagged enum would hide which of a table's fields is at fault.
impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sent = <&RawValue>::deserialize(deserializer)?.get();
        if sent.starts_with('{') {
            return fields::object(sent)
                .map(Self::Cards)
                .map_err(D::Error::custom);
        }
        serde_json::from_str(sent)
            .map(Self::Notation)
            .map_err(|_| D::Error::custom("give a position's notation or its fields"))
    }
}

/// The cards on a foundation, the first one first.
#[derive(Deserialize, JsonSchema)]
struct FoundationCards {
    #[schemars(length(max = MAX_CARDS))]
    cards: Vec<Rank>,
}

/// A position, card by card. A position from an answer can be sent back as it is.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Table {
    game: String,
    #[schemars(length(max = MAX_FOUNDATIONS))]
    foundations: Vec<FoundationCards>,
    /// Piles or fans, bottom card first.
    #[schemars(length(max = MAX_PILES), inner(length(max = MAX_CARDS)))]
    piles: Vec<Vec<Rank>>,
    /// Bottom card first. A game with a reserve needs it.
    #[schemars(length(max = MAX_CARDS))]
    reserve: Option<Vec<Rank>>,
    /// Next card first. Without it, give `face_up`.
    #[schemars(length(max = MAX_CARDS))]
    stock: Option<Vec<Rank>>,
    face_up: Option<Rank>,
    /// By default, all that the game allows.
    redeals_left: Option<u8>,
    /// Keeps the coming reshuffle. It must agree with the other fields.
    notation: Option<String>,
}

impl Table {
    fn read(&self) -> Result<Position, sumitaire::Error> {
        let (game, face_up) = (read::game(&self.game)?, self.face_up.map(|card| card.0));
        let mut setup = Setup::default();
        setup.foundations = self
            .foundations
            .iter()
            .map(|foundation| ranks(&foundation.cards))
            .collect();
        setup.piles = self.piles.iter().map(|pile| ranks(pile)).collect();
        setup.reserve = self.reserve.as_deref().map(ranks);
        setup.redeals_left = self.redeals_left;
        match &self.stock {
            Some(stock) => setup.stock = Stock::Known(ranks(stock)),
            None if game.has_stock() => setup.stock = Stock::Hidden(Vec::from_iter(face_up)),
            None => {}
        }
        let position = setup.position(&game)?;
        let impossible = |words| Err(sumitaire::Error::new(ErrorKind::Impossible, words));
        if face_up.is_some() && face_up != position.view().face_up() {
            return impossible("`face_up` is not the first card of `stock`");
        }
        match self.notation.as_deref().map(read::position).transpose()? {
            None => Ok(position),
            Some(written) if position == written || position == written.as_seen() => Ok(written),
            Some(_) => impossible("`notation` and the other fields are different positions"),
        }
    }
}

/// Checks that exactly one of these fields is given.
pub(crate) fn one_of(fields: [(&str, bool); 3]) -> Result<(), Error> {
    let given: Vec<_> = fields
        .iter()
        .filter(|field| field.1)
        .map(|field| field.0)
        .collect();
    let found = match given.len() {
        1 => return Ok(()),
        0 => "none".into(),
        _ => given.join(" and "),
    };
    Err(Error::request(format!(
        "give exactly one of {}; this has {found}",
        fields.map(|field| field.0).join(", ")
    )))
}

/// The game with this spelling. Most requests name the same one as the last.
fn named(spelling: &str) -> Result<Game, sumitaire::Error> {
    thread_local!(static LAST: RefCell<Option<(String, Game)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| match last {
        Some((known, game)) if known == spelling => Ok(game.clone()),
        _ => Ok(last
            .insert((spelling.into(), read::game(spelling)?))
            .1
            .clone()),
    })
}

/// The deal with this number, or else with these cards.
pub(crate) fn dealt(
    game: &Game,
    deal: Option<&Number>,
    cards: Option<&str>,
) -> Result<Position, sumitaire::Error> {
    match deal {
        Some(number) => read::numbered(game, &number.text),
        None => read::cards(game, cards.unwrap_or_default()),
    }
}

pub(crate) fn start(
    game: Option<&str>,
    deal: Option<&Number>,
    cards: Option<&str>,
    position: Option<&Given>,
) -> Result<Position, Error> {
    one_of([
        ("deal", deal.is_some()),
        ("cards", cards.is_some()),
        ("position", position.is_some()),
    ])?;
    let game = game.map(named).transpose()?;
    let position = match (position, &game) {
        (Some(Given::Notation(text)), _) => read::position(text)?,
        (Some(Given::Cards(table)), _) => table.read()?,
        (None, Some(game)) => dealt(game, deal, cards)?,
        (None, None) => return Err(Error::request("game: name the game, such as calculation")),
    };
    match game.filter(|game| game != position.game()) {
        Some(game) => Err(sumitaire::Error::new(
            ErrorKind::WrongGame,
            format!("the position is of {}, not {game}", position.game()),
        )
        .into()),
        None => Ok(position),
    }
}
