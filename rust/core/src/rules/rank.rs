//! Ranks. Suits never matter, so a rank is all there is to a card.

/// A card: 1 (ace) to 13 (king), or a chain card's digit, 0 to 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Rank(u8);

impl Rank {
    /// How many ranks there are, zero included.
    pub const COUNT: usize = 14;

    /// The rank with this value, if it is 13 or less.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        if value <= 13 { Some(Self(value)) } else { None }
    }

    /// The value, 0 to 13.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The value, as an index into a table of [`Rank::COUNT`] entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every rank, lowest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=13).map(Self)
    }

    /// The playing card that `value` comes to when an ace follows a king.
    #[inline]
    pub(crate) const fn modulo_13(value: u8) -> Self {
        Self((value + 12) % 13 + 1)
    }

    /// The last digit of `value`.
    pub(crate) const fn modulo_10(value: u8) -> Self {
        Self(value % 10)
    }
}

/// How many cards there are of each rank.
pub(crate) type Counts = [u8; Rank::COUNT];

pub(crate) fn counts<'a>(cards: impl IntoIterator<Item = &'a Rank>) -> Counts {
    let mut counts = [0u8; Rank::COUNT];
    for card in cards {
        counts[card.index()] = counts[card.index()].saturating_add(1);
    }
    counts
}

/// The cards counted, lowest first.
pub(crate) fn sorted(counts: Counts) -> impl Iterator<Item = Rank> {
    Rank::all().flat_map(move |rank| std::iter::repeat_n(rank, counts[rank.index()].into()))
}

/// In how many different orders these cards can lie. It is exact up to 2⁴⁰ or so.
#[inline]
pub(crate) fn orders(cards: &Counts) -> f64 {
    const FACTORIALS: [f64; super::MAX_CARDS + 1] = {
        let (mut all, mut n) = ([1.0; _], 1);
        while n < all.len() {
            all[n] = all[n - 1] * n as f64;
            n += 1;
        }
        all
    };
    let factorial = |n: &u8| FACTORIALS[usize::from(*n)];
    let repeats: f64 = cards.iter().map(factorial).product();
    (factorial(&cards.iter().sum()) / repeats).round()
}
