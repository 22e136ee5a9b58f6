//! Reasons as data. Their English is made from these parts alone, so a front end can make its own.

use crate::Rank;
use crate::rules::Area;

/// A card, and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Card {
    /// Its rank.
    pub rank: Rank,
    /// Where it lies.
    pub area: Area,
    /// On a pile or foundation, its place from the bottom: 1 for the bottom card.
    pub height: Option<usize>,
}

macro_rules! kinds {
    ($($(#[$doc:meta])+ $kind:ident = $name:literal,)+) => {
        /// What a [`Reason`] says. "The card" is its first card, and "the other" its second.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ReasonKind {
            $($(#[$doc])+ $kind,)+
        }

        impl ReasonKind {
            /// The word for each kind.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The word for it in Python and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)+
                }
            }
        }
    };
}

kinds! {
    /// The game is won.
    Won = "won",
    /// The next card has to be turned first.
    Turn = "turn",
    /// No win is left as the cards lie, since these cards block each other.
    Blocked = "blocked",
    /// No win is left, since the card blocks the piles wherever it goes.
    NoRoom = "no_room",
    /// No win is left, for any order that the stock can have.
    Lost = "lost",
    /// The search found no win, and did not rule one out.
    Undecided = "undecided",
    /// The move wins for certain, with the right play after it.
    Wins = "wins",
    /// The move leads to the best place for the reshuffle, where so many cards are left.
    ReshuffleAhead = "reshuffle_ahead",

    /// The foundation needs the card next. The other cards are those that it follows from.
    Fits = "fits",
    /// The move uncovers the card. If a foundation is named, the card then fits there.
    Uncovers = "uncovers",
    /// The move empties the pile.
    Empties = "empties",
    /// So many transfers, this one first, let the card go on the foundation.
    MakesRoom = "makes_room",
    /// So many transfers, this one first, leave no top card that fits.
    AllowsReshuffle = "allows_reshuffle",
    /// No top card fits, and the move is the reshuffle.
    Reshuffle = "reshuffle",
    /// The move deals the next row.
    Deals = "deals",
    /// The stock is spent, and the move turns the piles over.
    TurnsOver = "turns_over",
    /// The move leaves the card unplayed though it fits the foundation, since playing it is no better.
    PassesOver = "passes_over",
    /// The card fits the foundation, and still will from the pile.
    Waits = "waits",
    /// The card goes on an empty pile.
    EmptyPile = "empty_pile",
    /// The card goes on the other, which comes right after it on the foundation.
    Run = "run",
    /// The card goes on the other, which comes later on the foundation.
    InOrder = "in_order",
    /// The card goes on the other. They can serve the first and the second foundation.
    LiesOn = "lies_on",
    /// The card fits no foundation, and goes on the pile.
    NoFit = "no_fit",
    /// After the move the card can still serve these foundations, the favoured one first.
    Serves = "serves",
    /// The cards, which end with the face-up one, run backwards from the foundation's last card.
    KingsPile = "kings_pile",
    /// The move was drawn at random.
    Drawn = "drawn",

    /// The move cuts the chance from the first percentage to the second. The best move takes the
    /// card to the place.
    Costly = "costly",
    /// The move has a better chance than the advised one.
    Better = "better",
    /// The move's chance is the advised move's, or near it.
    AsGood = "as_good",
    /// Its chance is near the advised move's, but it has about so many times the risk of losing.
    Riskier = "riskier",
    /// The game is lost, whatever is played.
    LostAnyway = "lost_anyway",
    /// After the move these cards block each other.
    Blocks = "blocks",
    /// After the move no win is left.
    Loses = "loses",
    /// After the move the unseen card blocks the piles wherever it goes, if it comes next.
    ShutsOut = "shuts_out",
    /// The move puts the card over the other, which the foundation needs first.
    WrongOrder = "wrong_order",
    /// After the move the card can no longer serve the foundation.
    Buries = "buries",
    /// The move covers the card, which the foundation needs after so many other cards.
    Covers = "covers",
    /// The move leaves the card unplayed, though it fits the foundation.
    Leaves = "leaves",
    /// The move uses up an empty pile.
    FillsPile = "fills_pile",
    /// The move covers the card, on which the unseen other could lie in order for the foundation.
    BreaksRun = "breaks_run",
    /// The move fills a place on the foundation that the card could have had.
    TakesPlace = "takes_place",
    /// The move plays the card on one foundation, though it can serve this other one.
    Spends = "spends",
    /// The move reshuffles cards that can be won as they lie.
    Gambles = "gambles",
    /// The move leads to a worse place for the reshuffle.
    WorseReshuffle = "worse_reshuffle",
    /// The move has a lower chance, for a reason that no single card shows.
    RatedLower = "rated_lower",

    /// The start could not be won as the cards lay.
    LostDeal = "lost_deal",
    /// The reshuffle at this move dealt cards that cannot be won.
    LostReshuffle = "lost_reshuffle",
    /// No win was left after this move, and the search found no move that would have kept one.
    LostBy = "lost_by",
    /// This move lost the cards as they lay. Taking the card to the place would have kept a win.
    Saved = "saved",
    /// At this move, taking the card to the place would have kept a win for some order of the
    /// cards that were never turned.
    KeptOpen = "kept_open",
    /// By what the player could see, the move cost a point or more, or half of the chance.
    Foreseeable = "foreseeable",
    /// By what the player could see, the move cost less than that.
    Unforeseeable = "unforeseeable",
}

/// One fact about a move or a table. Its cards are named by where they lie before the move.
///
/// [`Position::explain`](crate::Position::explain) puts it in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reason {
    kind: ReasonKind,
    cards: Vec<Card>,
    places: Vec<Area>,
    numbers: Vec<usize>,
}

impl Reason {
    /// What it says.
    pub fn kind(&self) -> ReasonKind {
        self.kind
    }

    /// The cards that it is about.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The piles and foundations that it is about.
    pub fn places(&self) -> &[Area] {
        &self.places
    }

    /// Its counts, move numbers or percentages.
    pub fn numbers(&self) -> &[usize] {
        &self.numbers
    }

    pub(super) fn at(mut self, places: impl IntoIterator<Item = Area>) -> Self {
        self.places.extend(places);
        self
    }

    pub(super) fn counting(mut self, number: usize) -> Self {
        self.numbers.push(number);
        self
    }
}

impl ReasonKind {
    pub(super) fn about(self, cards: impl IntoIterator<Item = Card>) -> Reason {
        Reason {
            kind: self,
            cards: cards.into_iter().collect(),
            places: Vec::new(),
            numbers: Vec::new(),
        }
    }

    pub(super) fn alone(self) -> Reason {
        self.about([])
    }
}
