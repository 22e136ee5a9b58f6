//! The kinds of error, as words that programs may rely on.

/// The three ways in which input can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorClass {
    /// Text that cannot be read, or that names no game, deal or move.
    Notation,
    /// Cards that can be read but cannot lie so in this game.
    Position,
    /// A move that the rules forbid here.
    IllegalMove,
}

macro_rules! kinds {
    ($($(#[$doc:meta])+ $kind:ident = $name:literal in $class:ident,)+) => {
        /// What is wrong with some input, for a program to act on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])+ $kind,)+
        }

        impl ErrorKind {
            /// The word for each kind.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The word for it in Python and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)+
                }
            }

            /// The broad class that it belongs to.
            pub const fn class(self) -> ErrorClass {
                match self {
                    $(Self::$kind => ErrorClass::$class,)+
                }
            }
        }
    };
}

kinds! {
    /// Text that cannot be read, for a reason that has no kind of its own.
    Unreadable = "unreadable" in Notation,
    /// Text that could mean two things.
    Ambiguous = "ambiguous" in Notation,
    /// A word among the cards that is no card.
    NotACard = "not_a_card" in Notation,
    /// A label that names no part of the table.
    UnknownLabel = "unknown_label" in Notation,
    /// Cards under several labels, which could be several deals or parts of the table.
    LabelledApart = "labelled_apart" in Notation,
    /// Cards that are listed from the wrong end.
    Backwards = "backwards" in Notation,
    /// Input that is past a stated limit.
    TooLong = "too_long" in Notation,
    /// An unknown game or option, or rules that make no game.
    BadGame = "bad_game" in Notation,
    /// A deal number that does not exist.
    BadNumber = "bad_number" in Notation,
    /// An unknown player or grade, or a player that cannot play this game.
    BadChoice = "bad_choice" in Notation,
    /// A position that cannot occur, for a reason that has no kind of its own.
    Impossible = "impossible" in Position,
    /// Cards that are not those of the game's deck.
    WrongCards = "wrong_cards" in Position,
    /// Foundations of the wrong number, or not built in their sequence.
    WrongFoundations = "wrong_foundations" in Position,
    /// Piles or fans of the wrong number or size.
    WrongPiles = "wrong_piles" in Position,
    /// A position of another game than the one named.
    WrongGame = "wrong_game" in Position,
    /// The stock's order is left out where it is needed.
    OrderUnknown = "order_unknown" in Position,
    /// A card that the foundation does not need next.
    DoesNotFit = "does_not_fit" in IllegalMove,
    /// A move from or to a place that the table does not have.
    NoSuchPlace = "no_such_place" in IllegalMove,
    /// A move from a place that has no card to give.
    NoCard = "no_card" in IllegalMove,
    /// A move that the game does not have, or not now.
    NotAllowed = "not_allowed" in IllegalMove,
}
