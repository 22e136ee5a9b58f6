//! The rules of play, as data.

/// How cards come into play, with the number or the size of the piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// Stock cards are turned one at a time, and each goes to a foundation or a waste pile.
    Stock {
        /// How many waste piles there are.
        piles: u8,
    },
    /// The stock is dealt in rows across the piles, by [`Move::Deal`](super::Move::Deal).
    Rows {
        /// How many piles there are.
        piles: u8,
    },
    /// Every card is dealt face up in fans, and nothing is put on a fan.
    Fans {
        /// The cards in each fan of the first deal.
        fan: u8,
        /// The cards in each fan after a reshuffle.
        redeal_fan: u8,
    },
}

/// All that decides which moves are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// How cards come into play.
    pub play: Play,
    /// How many redeals the game allows. They reshuffle fans, and turn piles over as a new stock.
    pub redeals: u8,
    /// Whether a foundation's last card may move to another that needs it.
    pub transfers: bool,
    /// Whether a foundation's first card is barred from that.
    pub keep_starts: bool,
    /// How many cards are dealt to the reserve, a pile that takes none. 0 if there is no reserve.
    pub reserve: u8,
}

impl Rules {
    /// This play, without redeals, transfers or a reserve.
    pub const fn new(play: Play) -> Self {
        Self {
            play,
            redeals: 0,
            transfers: false,
            keep_starts: false,
            reserve: 0,
        }
    }

    /// Whether every card lies in a fan from the start, so that there is no stock.
    #[inline]
    pub const fn has_fans(self) -> bool {
        matches!(self.play, Play::Fans { .. })
    }

    /// Whether the stock is dealt in rows. None of its cards is then face up.
    #[inline]
    pub const fn deals_rows(self) -> bool {
        matches!(self.play, Play::Rows { .. })
    }

    /// Whether the stock is turned a card at a time.
    #[inline]
    pub const fn turns_cards(self) -> bool {
        matches!(self.play, Play::Stock { .. })
    }

    /// Whether the stock is turned a card at a time and only once, as in Calculation.
    #[inline]
    pub const fn turns_once(self) -> bool {
        self.turns_cards() && self.redeals == 0
    }
}
