//! Games: the rules as data, and the deals that follow from them.

mod builtin;
mod definition;
mod number;
mod pysol;
mod spelling;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use arrayvec::ArrayVec;

use builtin::Builtin;
use definition::{Definition, Sequences};
pub use definition::{Operation, OptionValue};

use crate::rules::{Counts, Foundations, Piles, counts};
use crate::{Error, Layout, MAX_CARDS, Play, Position, Random, Rank, Table};

/// A game with its options. Cloning is cheap, and games with the same spelling are equal.
///
/// ```
/// use sumitaire::{Game, Play};
///
/// let game: Game = "Calculation: start=empty, piles=3".parse()?;
/// assert_eq!(game.to_string(), "calculation:piles=3,start=empty");
/// assert_eq!(game.play(), Play::Stock { piles: 3 });
///
/// let own: Game = "chain:operation=add,starts=26/42,length=5,fan=2".parse()?;
/// assert_eq!(own.deal_table(1).pile_count(), 5);
/// # Ok::<(), sumitaire::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(Arc<Inner>);

struct Inner {
    builtin: Option<&'static Builtin>,
    definition: Definition,
    spelling: String,
    /// The cards that are shuffled, lowest first.
    deck: ArrayVec<Rank, MAX_CARDS>,
    /// The deal of the unshuffled deck. Other deals are copies with the cards replaced.
    template: Table,
    playing_cards: bool,
}

impl Game {
    fn new(builtin: Option<&'static Builtin>, definition: Definition) -> Result<Self, Error> {
        definition.check()?;
        let sequences = definition.sequences.expand();
        let starts = definition.sequences.steps().len();
        let kept_out = usize::from(definition.laid && starts == 0);
        let mut deck: ArrayVec<Rank, MAX_CARDS> = sequences
            .iter()
            .flat_map(|sequence| &sequence[kept_out..])
            .copied()
            .collect();
        deck.sort_unstable();

        let mut foundations = Foundations::new(&sequences);
        (0..sequences.len()).for_each(|f| foundations.set_height(f, definition.laid.into()));
        let (piles, redeals_left) = match definition.play {
            Play::Stock { piles } => (Piles::new((0..piles).map(|_| &[][..])), 0),
            Play::Fans { fan, redeals, .. } => (Piles::fans(&deck[starts..], fan), redeals),
        };
        let layout = Layout {
            play: definition.play,
            foundations,
            piles,
            redeals_left,
        };
        Ok(Self(Arc::new(Inner {
            builtin,
            spelling: spelling::write(builtin, &definition),
            playing_cards: sequences.iter().flatten().any(|rank| rank.get() > 9),
            template: Table::new(layout, &[], None),
            definition,
            deck,
        })))
    }

    /// The game that `spelling` names, with more options as pairs of name and value.
    ///
    /// # Errors
    ///
    /// [`Error::Notation`] for an unknown game or option, a value out of range, or
    /// an option given twice with different values.
    pub fn with_options(spelling: &str, options: &[(String, String)]) -> Result<Self, Error> {
        let (builtin, definition) = spelling::read(spelling, options)?;
        Self::new(builtin, definition)
    }

    /// The built-in games, with their default options.
    pub fn builtins() -> impl Iterator<Item = Self> {
        builtin::ALL
            .iter()
            .map(|game| game.name.parse().expect("a built-in game is valid"))
    }

    /// The name without options. A user's game without a name is `custom` or `chain`.
    pub fn name(&self) -> &str {
        let Inner {
            builtin,
            definition,
            ..
        } = &*self.0;
        let own = definition
            .name
            .as_deref()
            .unwrap_or(definition.sequences.kind());
        builtin.map_or(own, |game| game.name)
    }

    /// What the game is, in one line.
    pub fn description(&self) -> &'static str {
        self.0
            .builtin
            .map_or("A game of your own.", |game| game.description)
    }

    /// The options of play that this game takes, with their values.
    pub fn options(&self) -> Vec<(&'static str, OptionValue)> {
        let mut options = self.0.definition.options();
        options.retain(|(name, _)| {
            self.0
                .builtin
                .is_none_or(|game| game.options.contains(name))
        });
        options
    }

    /// Every option of play with its value, those that this game fixes included.
    pub fn rules(&self) -> Vec<(&'static str, OptionValue)> {
        self.0.definition.options()
    }

    /// The kind of play, with its options.
    #[inline]
    pub fn play(&self) -> Play {
        self.0.definition.play
    }

    /// Whether the game is played with a stock, and not with fans.
    #[inline]
    pub fn has_stock(&self) -> bool {
        matches!(self.play(), Play::Stock { .. })
    }

    /// The operation that builds the foundations of a chain game.
    pub fn operation(&self) -> Option<Operation> {
        match self.0.definition.sequences {
            Sequences::Chain { operation, .. } => Some(operation),
            _ => None,
        }
    }

    /// Whether the first card of each foundation is laid out before play.
    pub fn starts_laid(&self) -> bool {
        self.0.definition.laid
    }

    /// A rank as a player reads it: `A` to `K` with `10`, or a digit if the game has no rank above 9.
    pub fn rank_name(&self, rank: Rank) -> &'static str {
        const NAMES: [&str; Rank::COUNT] = [
            "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
        ];
        if rank.get() == 1 && self.0.playing_cards {
            "A"
        } else {
            NAMES[rank.index()]
        }
    }

    /// What players call a foundation: a `column` in a chain game.
    pub fn foundation_word(&self) -> &'static str {
        if self.operation().is_some() {
            "column"
        } else {
            "foundation"
        }
    }

    /// What players call a pile: a `fan` in a chain game without a stock.
    pub fn pile_word(&self) -> &'static str {
        if self.operation().is_some() && !self.has_stock() {
            "fan"
        } else {
            "pile"
        }
    }

    /// The numbered deal: a uniform shuffle, the same on every platform and in every release.
    pub fn deal(&self, number: u64) -> Position {
        Position::known(self.clone(), self.deal_table(number))
    }

    /// The cards of [`Game::deal`], without touching the heap or a reference count.
    #[inline]
    pub fn deal_table(&self, number: u64) -> Table {
        // Cloning the ArrayVec would copy it a card at a time.
        let mut buffer = [Rank::default(); MAX_CARDS];
        let cards = &mut buffer[..self.deck().len()];
        cards.copy_from_slice(self.deck());
        Random::new(number).shuffle(cards);
        self.lay_out(cards)
    }

    /// Deals an ordering of the deck: the starting cards if the deal decides them,
    /// then the stock from its top, or the fans one by one from the buried card.
    #[inline]
    pub(crate) fn lay_out(&self, cards: &[Rank]) -> Table {
        let mut table = self.0.template;
        let (starts, rest) = cards.split_at(self.steps().len());
        for (f, (&first, &step)) in starts.iter().zip(self.steps()).enumerate() {
            table.layout.foundations.restart(f, first, step);
        }
        if self.has_stock() {
            table.set_stock(rest);
        } else {
            table.layout.piles.refill(rest);
            table.seed = (table.redeals_left() > 0).then(|| Table::seed_from(rest));
        }
        table
    }

    /// What each foundation goes up by, if the deal decides their first cards; else empty.
    #[inline]
    pub(crate) fn steps(&self) -> &[u8] {
        self.0.definition.sequences.steps()
    }

    /// Whether a spelling may start with this word.
    pub(crate) fn is_name(word: &str) -> bool {
        spelling::is_name(word)
    }

    /// Whether ranks go above 9, so that a 1 is an ace and `10` is one card.
    pub(crate) fn has_playing_cards(&self) -> bool {
        self.0.playing_cards
    }

    /// The cards that a deal lists, lowest first.
    #[inline]
    pub(crate) fn deck(&self) -> &[Rank] {
        &self.0.deck
    }

    /// The shape of a fresh deal. Its cards are the unshuffled deck's.
    pub(crate) fn blank(&self) -> &Layout {
        &self.0.template
    }

    /// Every card of the game, the ones laid out included.
    pub(crate) fn all_cards(&self) -> Counts {
        counts((0..self.blank().foundation_count()).flat_map(|f| self.blank().sequence(f)))
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(spelling: &str) -> Result<Self, Error> {
        Self::with_options(spelling, &[])
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.spelling)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({:?})", self.0.spelling)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.spelling == other.0.spelling
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.spelling.hash(state);
    }
}
