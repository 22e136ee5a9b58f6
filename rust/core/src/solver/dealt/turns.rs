//! A proof that rows cannot be cleared, for foundations that are alike and have no rank twice.
//!
//! Give each card a *turn*, which says whether it is the first of its rank to reach the
//! foundations, the second, and so on. The second 7 comes after the second 6, and so after a second
//! card of every earlier rank has been dealt. Until then it stays on its pile, and is covered by
//! what is dealt there. If one of those cards is a 7 or later, it leaves first, and so has an
//! earlier turn. That gives each card an earliest turn. The cards of a rank need different turns,
//! and there may be too few late ones.

use crate::model::Set;
use crate::model::words::{Each, Word};
use crate::rules::counts;
use crate::{Rank, Table};

/// A one in each four bits. Each rank has four bits of a word in which its cards are counted.
const ONES: u64 = u64::MAX / 15;

/// With more foundations, a count would not fit in four bits.
const MOST_TURNS: usize = 8;

/// For each turn after the first, the cards that are known to have no earlier one. Turns count from 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds<W: Word>([Set<W>; MOST_TURNS]);

impl<W: Word> Bounds<W> {
    /// Notes that the cards have this turn or a later one.
    pub fn delay(&mut self, cards: Set<W>, turn: usize) {
        self.0.iter_mut().take(turn).for_each(|late| *late |= cards);
    }
}

pub(super) struct Turns<W: Word> {
    foundations: usize,
    ranks: Each<W, u8>,
    of_rank: [Set<W>; Rank::COUNT],
    /// For each card, the earlier ones of its pile that are of its rank or an earlier rank.
    blocks: Each<W, Set<W>>,
    /// For each turn and card, the cards that cannot take that turn until this card is dealt.
    outlasts: Vec<Each<W, Set<W>>>,
}

impl<W: Word> Turns<W> {
    /// `cards` are those on the piles and then the stock, and `piles` says where each lies or will lie.
    pub fn new(table: &Table, cards: &[Rank], piles: &[Set<W>]) -> Option<Self> {
        let (foundations, sequence) = (table.foundation_count(), table.sequence(0));
        let repeats = counts(sequence).iter().any(|&count| count > 1);
        if repeats
            || foundations > MOST_TURNS
            || (1..foundations).any(|f| table.sequence(f) != sequence)
        {
            return None;
        }
        let mut turns = Self {
            foundations,
            ranks: Each::of(0),
            of_rank: Default::default(),
            blocks: Each::of(Set::EMPTY),
            outlasts: vec![Each::<W, _>::of(Set::EMPTY); foundations],
        };
        for (card, rank) in cards.iter().enumerate() {
            turns.of_rank[rank.index()] |= Set::of(card);
            turns.ranks[card] = rank.get();
        }

        let laid = cards.len() - table.stock().len();
        let end_of_row = |card: usize| {
            laid + (card + 1)
                .saturating_sub(laid)
                .next_multiple_of(piles.len())
        };
        let (mut dealt, mut no_later) = ([0; MOST_TURNS], Set::EMPTY);
        for rank in sequence {
            let alike = turns.of_rank[rank.index()];
            no_later |= alike;
            for (turn, card) in (foundations - alike.len()..).zip(alike) {
                dealt[turn] = dealt[turn].max(end_of_row(card).min(cards.len()));
                turns.outlasts[turn][..dealt[turn]]
                    .iter_mut()
                    .for_each(|waiting| *waiting |= alike);
            }
            for &pile in piles {
                for card in pile & alike {
                    turns.blocks[card] = pile & no_later & Set::below(card);
                }
            }
        }
        Some(turns)
    }

    /// The bounds that follow from the cards on the foundations.
    pub fn at_first(&self) -> Bounds<W> {
        let mut bounds = Bounds::default();
        for alike in self.of_rank {
            bounds.delay(alike, self.foundations - alike.len());
        }
        bounds
    }

    /// The bounds after `card` is played, as one of `left` of its rank. `None` if its turn is later.
    #[inline]
    pub fn after_play(&self, mut bounds: Bounds<W>, card: usize, left: usize) -> Option<Bounds<W>> {
        let later = &mut bounds.0[self.foundations - left];
        if later.contains(card) {
            return None;
        }
        *later |= self.of_rank[usize::from(self.ranks[card])];
        Some(bounds)
    }

    /// Delays the cards that are blocked, and says whether all those `left` can still get a turn.
    #[inline]
    pub fn tighten(&self, bounds: &mut Bounds<W>, left: Set<W>, dealt: usize) -> bool {
        let mut late = left;
        for (turn, outlasts) in self.outlasts.iter().enumerate() {
            // A rank's count reaches 8 if it has more cards than there are turns from this one on.
            let mut counts = ONES * (7 + turn).saturating_sub(self.foundations) as u64;
            let mut blocked = Set::EMPTY;
            for card in late {
                let covered = if card < dealt {
                    Set::FULL
                } else {
                    outlasts[card]
                };
                blocked |= self.blocks[card] & covered;
                counts += 1 << (4 * self.ranks[card]);
            }
            if turn > 0 && counts & (8 * ONES) != 0 {
                return false;
            }
            bounds.0[turn] |= blocked & late;
            late &= bounds.0[turn];
        }
        late.is_empty()
    }
}
