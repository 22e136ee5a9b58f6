//! PySolFC's stacks and moves as ours.

use sumitaire::position::Stock;
use sumitaire::{Game, Move, Position, Rank, Setup};

use super::Played;
use super::record::{Action, Record};

/// What a stack of PySolFC is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// In Betsy Ross, a foundation's first card, which lies apart from the others.
    Marker,
    Foundation,
    Pile,
    Reserve,
    /// The stock's face-down cards.
    Talon,
    /// The stock's face-up card.
    Waste,
}

use Role::{Foundation, Marker, Pile, Reserve, Talon, Waste};

const CALCULATION: &[Role] = &[Foundation, Pile, Talon, Waste];
const ROWS: &[Role] = &[Talon, Foundation, Pile];
const FROG: &[Role] = &[Foundation, Reserve, Talon, Waste, Pile];

/// The games that we share: PySolFC's id, our name, and the order of the stacks.
pub const SHARED: [(usize, &str, &[Role]); 15] = [
    (94, "hopscotch", CALCULATION),
    (95, "auld-lang-syne", ROWS),
    // Its waste is our pile: only the top card can be played, and turning another covers it.
    (134, "betsy-ross", &[Marker, Foundation, Talon, Pile]),
    (172, "tam-o-shanter", ROWS),
    (256, "calculation", CALCULATION),
    (257, "sir-tommy", CALCULATION),
    (355, "frog", FROG),
    (356, "fly", FROG),
    (490, "acquaintance", ROWS),
    (550, "one234", &[Foundation, Pile, Talon]),
    (558, "numerica-two-decks", CALCULATION),
    (560, "double-acquaintance", ROWS),
    (704, "s-patience", CALCULATION),
    (863, "imaginary-thirteen", CALCULATION),
    (866, "old-fashioned", ROWS),
];

/// A saved table, on which moves can be taken back.
pub struct Table<'a> {
    game: &'a Game,
    /// For each stack, its role and its number among those with that role.
    places: Vec<(Role, u8)>,
    stacks: Vec<Vec<Rank>>,
    round: usize,
}

impl<'a> Table<'a> {
    /// The position that a record shows and the play that led to it, unless the two disagree.
    pub fn read(game: &'a Game, order: &[Role], record: Record) -> Option<(Position, Played)> {
        let count = |role| match role {
            Marker | Foundation => game.blank().foundation_count() as u8,
            Pile => game.blank().pile_count() as u8,
            Reserve | Talon | Waste => 1,
        };
        let places = |&role| (0..count(role)).map(move |number| (role, number));
        let mut table = Self {
            game,
            places: order.iter().flat_map(places).collect(),
            stacks: record.stacks,
            round: record.round,
        };
        if table.places.len() != table.stacks.len() {
            return None;
        }
        let end = table.position()?;
        let moves = table.rewind(&record.history)?;
        let start = table.position()?;
        let reached = (moves.iter()).try_fold(start.clone(), |now, &mv| now.play(mv).ok())?;
        (reached == end).then_some((end, Played { start, moves }))
    }

    fn all(&self, role: Role) -> impl Iterator<Item = &Vec<Rank>> {
        let stacks = self.places.iter().zip(&self.stacks);
        stacks.filter_map(move |(place, cards)| (place.0 == role).then_some(cards))
    }

    fn position(&self) -> Option<Position> {
        let mut setup = Setup::default();
        setup.foundations = self.all(Foundation).cloned().collect();
        for (cards, marker) in setup.foundations.iter_mut().zip(self.all(Marker)) {
            cards.splice(..0, marker.iter().copied());
        }
        setup.piles = self.all(Pile).cloned().collect();
        setup.reserve = self.all(Reserve).next().cloned();
        let stock = self.all(Waste).chain(self.all(Talon));
        setup.stock = Stock::Known(
            stock
                .flat_map(|cards| cards.iter().rev())
                .copied()
                .collect(),
        );
        let used = u8::try_from(self.round.checked_sub(1)?).ok()?;
        setup.redeals_left = Some(self.game.rules().redeals.checked_sub(used)?);
        setup.position(self.game).ok()
    }

    /// Takes back the whole history, and gives it as our moves.
    fn rewind(&mut self, history: &[Action]) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        for &action in history.iter().rev() {
            match action {
                Action::Card { from, to } => moves.extend(self.take_back(from, to)?),
                Action::Turn { from, to } => {
                    let [waste, talon] = self.stacks.get_disjoint_mut([from, to]).ok()?;
                    waste.extend(talon.drain(..).rev());
                }
                Action::Round => {
                    self.round = self.round.checked_sub(1)?;
                    // Our redeal includes the first row.
                    moves.pop_if(|next| *next == Move::Deal);
                    moves.push(Move::Redeal);
                }
            }
        }
        // Betsy Ross begins with a card turned, which is a move to us.
        let find = |role| self.places.iter().position(|place| place.0 == role);
        if let (Some(_), Some(talon), Some(pile)) = (find(Marker), find(Talon), find(Pile))
            && self.stacks[pile].len() == 1
        {
            moves.extend(self.take_back(talon, pile)?);
        }
        moves.reverse();
        Some(moves)
    }

    /// Takes back one card's journey, and gives our move for it, if it is one to us.
    fn take_back(&mut self, from: usize, to: usize) -> Option<Option<Move>> {
        let rules = self.game.rules();
        let card = self.stacks.get_mut(to)?.pop()?;
        self.stacks.get_mut(from)?.push(card);
        Some(match (self.places[from], self.places[to]) {
            ((Talon, _), (Pile, pile)) if rules.deals_rows() => (pile == 0).then_some(Move::Deal),
            ((Talon | Waste, _), (Pile, pile)) => Some(Move::StockToPile(pile)),
            ((Waste, _), (Foundation, f)) => Some(Move::StockToFoundation(f)),
            ((Reserve, _), (Foundation, f)) => Some(Move::ReserveToFoundation(f)),
            ((Pile, pile), (Foundation, foundation)) => {
                Some(Move::PileToFoundation { pile, foundation })
            }
            ((Foundation, from), (Foundation, to)) if rules.transfers => {
                Some(Move::Transfer { from, to })
            }
            // Between like foundations it only swaps them, so the earlier moves swap instead.
            ((Foundation, _), (Foundation, _)) => {
                self.places.swap(from, to);
                None
            }
            ((Talon, _), (Waste, _)) | ((Pile, _), (Talon, _)) => None,
            _ => return None,
        })
    }
}
