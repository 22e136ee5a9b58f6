//! The rules of the game, as deductions. Each holds in every won game, and once every slot has its
//! card and its pile and nothing more follows, the game is won.

use super::facts::Fact;
use super::facts::Kind::{Apart, Before, Off, On, Share, Up, Waits};
use super::trail::{Outcome, Trail};
use crate::model::Set;
use crate::model::words::Word;
use crate::rules::MAX_CARDS;

/// The most steps in one look for cards that need too many piles. Giving up loses nothing.
const CLIQUE_TRIES: u64 = 256;

impl<W: Word> Trail<'_, W> {
    /// Makes the deductions for one stale rank or slot, or says that none is stale.
    #[inline(always)]
    pub fn deduce_more(&mut self) -> Option<Outcome> {
        if let Some(rank) = self.stale_ranks.first() {
            self.stale_ranks = self.stale_ranks.rest();
            return Some(self.share_out(rank));
        }
        // Sweeping down the foundations gives shorter lessons than going up them.
        let lower = self.stale_slots & Set::below(self.swept);
        let slot = lower.last().or(self.stale_slots.last())?;
        (self.stale_slots, self.swept) = (self.stale_slots - Set::of(slot), slot);
        if let Err(conflict) = self.stack(slot) {
            return Some(Err(conflict));
        }
        Some(self.keep_apart(slot))
    }

    /// If some slots must use up a run of the cards of their rank, no other slot takes one.
    #[inline(always)]
    fn share_out(&mut self, rank: usize) -> Outcome {
        let slots = self.problem.slots.of_rank[rank] & self.problem.open();
        let cards = self.cards[slots.lowest()];
        for first in cards {
            for (more, last) in (cards - Set::below(first)).iter().enumerate() {
                let (from, under) = (&self.known.from, &self.known.under);
                let mut inside = slots & from[first] & under[last + 1];
                if inside.len() <= more {
                    continue;
                }
                while inside.len() > more + 1 {
                    inside = inside.rest();
                }
                let raised = ((slots - inside) & from[first]) - from[last + 1];
                let lowered = ((slots - inside) & under[last + 1]) - under[first];
                for slot in raised | lowered {
                    let bounds = |slot| [self.late(slot, first), self.early(slot, last + 1)];
                    let [late, early] = bounds(slot);
                    let (premise, fact) = if raised.contains(slot) {
                        (late, !early)
                    } else {
                        (early, !late)
                    };
                    let mut premises = arrayvec::ArrayVec::<Fact<W>, { 2 * MAX_CARDS + 1 }>::new();
                    premises.push(premise);
                    inside.iter().for_each(|slot| premises.extend(bounds(slot)));
                    self.deduce(fact, premises.iter().copied())?;
                }
            }
        }
        Ok(())
    }

    /// Why the card of `a` is known to come before that of `b`, in as weak terms as may be.
    #[inline(always)]
    fn older(&self, a: usize, b: usize) -> [Fact<W>; 2] {
        let (least, most) = (self.bounds(a).1 + 1, self.bounds(b).0);
        let beyond = self.cards[a].highest() + 1;
        let time = if beyond <= most { beyond } else { least }.max(self.cards[b].lowest());
        [self.early(a, time), self.late(b, time)]
    }

    /// The last card of the rank of `b` for which `a` is known to wait.
    #[inline(always)]
    fn last_held(&self, a: usize, b: usize) -> usize {
        (self.cards[b] & self.row(Waits, a)).highest()
    }

    /// Why `a` is known to be still open when the card of `b` is dealt.
    #[inline(always)]
    fn held(&self, a: usize, b: usize) -> [Fact<W>; 2] {
        let card = self.last_held(a, b);
        [Waits.of(a, card), self.early(b, card + 1)]
    }

    /// A card cannot leave from under another. So these are never all true of two slots: they share
    /// a pile, `a` is filled first, its card is the older, and it still waits when the other comes.
    /// Where three are known, the fourth is false.
    #[inline(always)]
    fn stack(&mut self, a: usize) -> Outcome {
        let (first, last) = self.bounds(a);
        let dealt = self.row(Waits, a).highest() + 1;
        let gone = self.row(Up, a).first().unwrap_or(W::WIDTH);
        let known = &self.known;
        let (younger, held) = (known.from[last + 1], known.under[dealt]);
        let (later, mates) = (self.row(Before, a), self.row(Share, a));

        let apart = (younger & held & later) - self.row(Apart, a);
        let mut sooner = (younger & held & mates) - known.earlier[a];
        let (after_leaving, beneath) = (mates & later & younger, mates & later & held);
        let hurrying = after_leaving & known.under[gone];
        let too_early = after_leaving - known.from[dealt];
        let delaying = beneath & known.from[first];
        let too_late = beneath - known.under[last];
        let others = hurrying | too_early | delaying | too_late;
        if (apart | sooner | others).is_empty() && last < gone {
            return Ok(());
        }

        while let Some(b) = sooner.last() {
            let ([p, q], [r, s]) = (self.older(a, b), self.held(a, b));
            self.deduce(Before.of(b, a), [Share.between(a, b), p, q, r, s])?;
            sooner -= self.known.earlier[a];
        }
        for b in apart {
            let ([p, q], [r, s]) = (self.older(a, b), self.held(a, b));
            self.deduce(Apart.between(a, b), [Before.of(a, b), p, q, r, s])?;
            if self.counts_piles {
                self.count_piles(a, b)?;
            }
        }
        if last >= gone {
            let card = (self.cards[a] - Set::below(gone)).lowest();
            self.deduce(self.early(a, card), [Up.of(a, card)])?;
        }
        for b in others {
            let (share, before) = (Share.between(a, b), Before.of(a, b));
            if hurrying.contains(b) {
                let ([p, q], card) = (self.older(a, b), self.bounds(b).1);
                self.deduce(
                    Up.of(a, card),
                    [share, before, p, q, self.early(b, card + 1)],
                )?;
            }
            if too_early.contains(b) {
                let ([p, q], card) = (self.older(a, b), self.last_held(a, b));
                self.deduce(
                    self.late(b, card + 1),
                    [share, before, p, q, Waits.of(a, card)],
                )?;
            }
            if delaying.contains(b) {
                let card = (self.cards[a] & Set::below(self.bounds(b).0 + 1)).highest();
                let [r, s] = self.held(a, b);
                self.deduce(
                    self.late(a, card + 1),
                    [share, before, r, s, self.late(b, card)],
                )?;
            }
            if too_late.contains(b) {
                let card = (self.cards[b] - Set::below(last)).lowest();
                let [r, s] = self.held(a, b);
                self.deduce(
                    self.early(b, card),
                    [share, before, r, s, self.early(a, card + 1)],
                )?;
            }
        }
        Ok(())
    }

    /// Cards that are apart are not on one pile.
    #[inline(always)]
    fn keep_apart(&mut self, a: usize) -> Outcome {
        let rivals = self.row(Apart, a);
        if self.known.placed.contains(a) {
            let pile = self.pile_of(a);
            for b in rivals - self.row(Off, pile) {
                self.deduce(Off.of(pile, b), [On.of(pile, a), Apart.between(a, b)])?;
            }
        }
        Ok(())
    }

    /// Pruning: cards that are all apart from each other need a pile each. Guessing piles would find that
    /// out too, but once for each way of numbering them.
    #[inline(always)]
    fn count_piles(&mut self, a: usize, b: usize) -> Outcome {
        let common = self.row(Apart, a) & self.row(Apart, b);
        let mut tries = CLIQUE_TRIES;
        let clique = self.clique(common, self.problem.piles - 1, &mut tries);
        self.work += (CLIQUE_TRIES - tries) / 8;
        let Some(clique) = clique.map(|others| others | Set::of(a) | Set::of(b)) else {
            return Ok(());
        };
        let pairs = |b| (clique & Set::below(b)).iter().map(move |a| Apart.of(a, b));
        self.deduce(!Fact::truth(), clique.iter().flat_map(pairs))
    }

    /// Some `size` slots that are all apart from each other, if a few tries find them.
    fn clique(&self, mut among: Set<W>, size: usize, tries: &mut u64) -> Option<Set<W>> {
        if size == 0 {
            return Some(Set::EMPTY);
        }
        while among.len() >= size && *tries > 0 {
            let slot = among.lowest();
            (among, *tries) = (among.rest(), *tries - 1);
            if let Some(rest) = self.clique(among & self.row(Apart, slot), size - 1, tries) {
                return Some(rest | Set::of(slot));
            }
        }
        None
    }

    /// The pile of a slot that is placed.
    #[inline(always)]
    pub fn pile_of(&self, slot: usize) -> usize {
        let piles = 0..self.problem.piles;
        piles
            .map(|pile| pile * usize::from(self.row(On, pile).contains(slot)))
            .sum()
    }
}
