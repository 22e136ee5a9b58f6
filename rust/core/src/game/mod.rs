//! Games: the rules as data, and the deals that follow from them.

pub(crate) mod builtin;
mod definition;
mod options;
mod pysol;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;

pub use crate::random::Random;
use builtin::Builtin;
pub(crate) use definition::{BadGame, Definition, Sequences};
pub use definition::{Operation, OptionValue};
pub use pysol::PySolNumber;

use crate::rules::{Counts, Foundations, MAX_CARDS, Piles, Play, counts};
use crate::{Layout, Rank, Rules, Table};

/// A game with its options. Cloning is cheap, and games with the same spelling are equal.
///
/// ```
/// use sumitaire::rules::Play;
/// use sumitaire::Game;
///
/// let game: Game = "calculation:start=empty,piles=3".parse()?;
/// assert_eq!(game.to_string(), "calculation:piles=3,start=empty");
/// assert_eq!(game.rules().play, Play::Stock { piles: 3 });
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
    /// The cards that are shuffled, lowest first.
    deck: ArrayVec<Rank, MAX_CARDS>,
    counts: Counts,
    /// The deal of the unshuffled deck. Other deals are copies with the cards replaced.
    template: Table,
    playing_cards: bool,
    spelling: OnceLock<String>,
}

impl Game {
    pub(crate) fn new(
        builtin: Option<&'static Builtin>,
        mut definition: Definition,
    ) -> Result<Self, BadGame> {
        // Without transfers the option says nothing, and games that play alike must be equal.
        definition.rules.keep_starts &= definition.rules.transfers;
        definition.check()?;
        let sequences = definition.sequences.expand();
        let starts = definition.sequences.steps().len();
        let kept_out = if starts == 0 {
            definition.laid.into()
        } else {
            0
        };
        let mut deck: ArrayVec<Rank, MAX_CARDS> = sequences
            .iter()
            .flat_map(|sequence| &sequence[kept_out..])
            .copied()
            .collect();
        deck.sort_unstable();

        let mut foundations = Foundations::new(&sequences);
        (0..sequences.len()).for_each(|f| foundations.set_height(f, definition.laid.into()));
        let piles = match definition.rules.play {
            Play::Stock { piles } | Play::Rows { piles } => {
                Piles::empty(usize::from(piles) + usize::from(definition.rules.reserve > 0))
            }
            Play::Fans { fan, .. } => Piles::fans(&deck[starts..], fan),
        };
        let layout = Layout {
            rules: definition.rules,
            foundations,
            piles,
            redeals_left: definition.rules.redeals,
        };
        Ok(Self(Arc::new(Inner {
            builtin,
            playing_cards: sequences.iter().flatten().any(|rank| rank.get() > 9),
            template: Table::new(layout, &[], None),
            counts: counts(&deck),
            definition,
            deck,
            spelling: OnceLock::new(),
        })))
    }

    /// The built-in games, with their default options.
    pub fn builtins() -> impl Iterator<Item = Self> {
        builtin::ALL.iter().map(|game| {
            Self::new(Some(game), (game.definition)()).expect("a built-in game is valid")
        })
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

    /// The other names of a built-in game.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.0.builtin.map_or(&[], |game| game.aliases)
    }

    /// What the game is, in one line.
    pub fn description(&self) -> &'static str {
        self.0
            .builtin
            .map_or("A game of your own.", |game| game.description)
    }

    /// The options of play that this game takes, with their values.
    pub fn options(&self) -> Vec<(&'static str, OptionValue)> {
        let Some(game) = self.0.builtin else {
            return self.0.definition.options(&[]);
        };
        let mut options = self.0.definition.options(game.options);
        options.retain(|(name, _)| game.options.contains(name));
        options
    }

    /// The options of play that would define this game, those that it fixes included.
    pub fn all_options(&self) -> Vec<(&'static str, OptionValue)> {
        let offers = |game: &Builtin| game.options.contains(&"redeals");
        let offered: &[_] = match self.0.builtin.is_some_and(offers) {
            true => &["redeals", "transfers"],
            false => &["transfers"],
        };
        self.0.definition.options(offered)
    }

    /// The rules of play.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.0.definition.rules
    }

    /// Whether the game is played with a stock, and not with fans.
    #[inline]
    pub fn has_stock(&self) -> bool {
        !self.rules().has_fans()
    }

    /// The operation that builds the foundations of a chain game.
    pub fn operation(&self) -> Option<Operation> {
        match self.0.definition.sequences {
            Sequences::Chain { operation, .. } => Some(operation),
            _ => None,
        }
    }

    /// What each foundation goes up by, and the number at which they go round, in a game of times tables.
    pub fn times_tables(&self) -> Option<(&[u8], u8)> {
        match &self.0.definition.sequences {
            Sequences::Multiples { steps, modulus } => Some((steps, (*modulus)?)),
            _ => None,
        }
    }

    /// Whether the first card of each foundation is laid out before play.
    pub fn starts_laid(&self) -> bool {
        self.0.definition.laid > 0
    }

    /// Whether the deal decides the first card of each foundation.
    pub fn deals_starts(&self) -> bool {
        !self.steps().is_empty()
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

    /// Deals an ordering of the deck: the starting cards if the deal decides them, the reserve from
    /// its bottom, and then the stock from its top or the fans one by one from the buried card.
    #[inline]
    pub(crate) fn lay_out(&self, cards: &[Rank]) -> Table {
        let mut table = self.0.template;
        let (starts, rest) = cards.split_at(self.steps().len());
        for (f, (&first, &step)) in starts.iter().zip(self.steps()).enumerate() {
            table.layout.foundations.restart(f, first, step);
        }
        if self.has_stock() {
            let rest = table.layout.lay_reserve(rest);
            table.start_pass(rest);
        } else {
            table.layout.piles.refill(rest);
            table.seed = (table.redeals_left() > 0).then(|| Table::seed_from(rest));
        }
        table
    }

    /// What each foundation goes up by, if the deal decides their first cards; else empty.
    #[inline]
    pub fn steps(&self) -> &[u8] {
        self.0.definition.sequences.steps()
    }

    /// The built-in game that this is, perhaps with other options.
    pub(crate) fn builtin(&self) -> Option<&'static Builtin> {
        self.0.builtin
    }

    /// Where `Display` keeps what it writes.
    pub(crate) fn spelling(&self) -> &OnceLock<String> {
        &self.0.spelling
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// Whether ranks go above 9, so that a 1 is an ace and `10` is one card.
    pub fn has_playing_cards(&self) -> bool {
        self.0.playing_cards
    }

    /// The cards that a deal lists, lowest first.
    #[inline]
    pub fn deck(&self) -> &[Rank] {
        &self.0.deck
    }

    /// The shape of a fresh deal. Its cards are the unshuffled deck's.
    pub fn blank(&self) -> &Layout {
        &self.0.template
    }

    /// How many cards of each rank a deal lists.
    pub(crate) fn deck_counts(&self) -> Counts {
        self.0.counts
    }

    /// How many cards of each rank the game has, the ones laid out included.
    pub fn all_cards(&self) -> [u8; Rank::COUNT] {
        counts((0..self.blank().foundation_count()).flat_map(|f| self.blank().sequence(f)))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.name(), self.definition()) == (other.name(), other.definition())
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition().hash(state);
    }
}
