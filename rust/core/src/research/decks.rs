//! Deals as rows of ranks.

use crate::error::{BadSetup, Cause};
use crate::notation::write::pack;
use crate::random::Random;
use crate::rules::{Counts, counts};
use crate::{Error, Game, Position, Rank, Table};

/// Deals of one game, each an ordering of its deck, in the order of [`Position::cards`].
///
/// ```
/// use sumitaire::research::Decks;
/// use sumitaire::Game;
///
/// let game = "calculation".parse::<Game>()?;
/// let mut decks = Decks::new(&game);
/// decks.push_numbered(7);
/// let mut reversed = decks.ranks().to_vec();
/// reversed.reverse();
/// decks.push(&reversed)?;
/// assert_eq!(decks.position(0), game.deal(7));
/// assert_eq!(decks.table(1).stock(), reversed);
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decks {
    game: Game,
    wanted: Counts,
    ranks: Vec<Rank>,
}

impl Decks {
    /// No decks yet.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            wanted: counts(game.deck()),
            ranks: Vec::new(),
        }
    }

    /// The game that they are deals of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many cards a deck has. Cards that always start on a foundation are no part of it.
    pub fn width(&self) -> usize {
        self.game.deck().len()
    }

    /// How many decks there are.
    pub fn count(&self) -> usize {
        self.ranks.len().checked_div(self.width()).unwrap_or(0)
    }

    /// Every deck, end to end.
    pub fn ranks(&self) -> &[Rank] {
        &self.ranks
    }

    /// Adds the deck of [`Game::deal`].
    pub fn push_numbered(&mut self, number: u64) {
        let start = self.ranks.len();
        self.ranks.extend_from_slice(self.game.deck());
        Random::new(number).shuffle(&mut self.ranks[start..]);
    }

    /// Adds a deck.
    ///
    /// # Errors
    ///
    /// If these are not the game's cards.
    pub fn push(&mut self, deck: &[Rank]) -> Result<(), Error> {
        if deck.len() != self.width() || counts(deck) != self.wanted {
            return Err(self.refusal(deck));
        }
        self.ranks.extend_from_slice(deck);
        Ok(())
    }

    #[cold]
    fn refusal(&self, deck: &[Rank]) -> Error {
        let (game, blank) = (&self.game, self.game.blank());
        let laid = (game.steps().len()..blank.foundation_count()).flat_map(|f| blank.built(f));
        let why = BadSetup::Cards {
            found: laid.chain(deck).copied().collect(),
            stock: Some(if game.has_stock() { deck.len() } else { 0 }),
        };
        Cause::Setup(game.clone(), why).into()
    }

    /// The deal at `index`, which is below [`Decks::count`].
    #[inline]
    pub fn table(&self, index: usize) -> Table {
        self.game
            .lay_out(&self.ranks[index * self.width()..][..self.width()])
    }

    /// The same deal with its game.
    pub fn position(&self, index: usize) -> Position {
        Position::known(self.game.clone(), self.table(index))
    }

    /// [`Position::cards`] of every deal, in ASCII and end to end. All are equally long.
    pub fn cards(&self) -> Vec<u8> {
        if self.game.rules().reserve > 0 {
            let cards = |index| self.position(index).cards().into_bytes();
            return (0..self.count()).flat_map(cards).collect();
        }
        // Other fresh deals of a game differ in their cards alone, so any one is a form for the others.
        let form = self.game.deal(0).cards().into_bytes();
        let places: Vec<usize> = (0..form.len())
            .filter(|&at| form[at].is_ascii_alphanumeric())
            .collect();
        let symbols = pack(
            &Rank::all().collect::<Vec<_>>(),
            self.game.has_playing_cards(),
        );
        let mut text = form.repeat(self.count());
        for (line, deck) in text
            .chunks_mut(form.len().max(1))
            .zip(self.ranks.chunks(self.width().max(1)))
        {
            for (&at, card) in places.iter().zip(deck) {
                line[at] = symbols.as_bytes()[card.index()];
            }
        }
        text
    }
}
