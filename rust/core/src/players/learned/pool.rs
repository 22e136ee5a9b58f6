//! Finds good labellings of a table without its history.
//!
//! Exchanges lead only to the nearest peak, and the best labels before a card are often far from
//! the best ones after it. So the search starts again and again from labels drawn at random.

use super::features::Setting;
use super::judge::LOST;
use super::planner::{Planner, Width};
use crate::Clock;
use crate::View;
use crate::model::words::Word;
use crate::model::{Labels, Set};
use crate::players::fit::chance;
use crate::random::Random;

/// The search that a single, careful decision can afford.
pub(super) const WIDE: Width = Width::new(48, 32);
/// Its starts. It makes the most while no labelling has better log-odds than `SAFE`.
const STARTS: usize = 16;
const MOST_STARTS: usize = 64;
const SAFE: f32 = 4.0;
/// The nodes that a start may spend on clearing the piles, on average.
const CLEARING_NODES: u64 = 2_000;

/// How many fresh starts a player makes for a card. They can save no more than is at risk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Restarts {
    /// For a table that is sure to be lost. A safer one gets fewer.
    pub steady: f32,
    /// The same for the risk that the card has added.
    pub shocked: f32,
}

impl Restarts {
    pub const fn new(steady: f32, shocked: f32) -> Self {
        Self { steady, shocked }
    }

    /// The starts for a card that took the log-odds from `before` to `after`.
    pub fn count(self, before: f32, after: f32) -> usize {
        let risk = chance(-after);
        let added = (risk - chance(-before)).max(0.0);
        (self.steady * libm::cbrtf(risk) + self.shocked * added.sqrt() + 0.5) as usize
    }
}

/// Labellings under which the piles can be cleared, drawn at random but repeatably, until the
/// nodes run out.
pub(super) fn draw<W: Word>(
    setting: &Setting<W>,
    view: &View,
    mut nodes: u64,
) -> impl Iterator<Item = Labels<W>> {
    let slots = &setting.slots;
    let filled = slots.filled(|foundation| view.height(foundation));
    // A foundation that is complete from the start must not even change the lots.
    let places = setting.in_play.iter().enumerate();
    let places = places.filter(|&(_, slot)| filled.contains(slot));
    let seed: Set<W> = places.map(|(place, _)| Set::of(place)).collect();
    let mut random = Random::new(seed.bits().folded());
    std::iter::from_fn(move || Some(Labels::find(slots, view, &mut random, &mut nodes)?.0))
}

/// The peaks that so many starts lead to, each with its log-odds.
fn peaks<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    starts: usize,
) -> impl Iterator<Item = (Labels<W>, f32)> {
    let drawn = draw(planner.judge.setting, view, CLEARING_NODES * starts as u64);
    drawn.take(starts).map(|start| planner.climb(start))
}

/// Values the plans for the face-up card from the pool and from fresh starts, and gives the best
/// log-odds. Every peak is tried, since a poor one may take the card well.
pub(super) fn search_afresh<W: Word>(
    planner: &mut Planner<W>,
    pool: &mut Vec<Labels<W>>,
    (view, search): (&View, &Clock<'_>),
    starts: usize,
    width: Width,
) -> f32 {
    pool.truncate(width.kept);
    let peaks = peaks(planner, view, starts).take_while(|_| !search.is_stopped());
    pool.extend(peaks.map(|(peak, _)| peak));
    let rank = view.face_up().expect("a card is face up").index();
    planner.search(pool, rank, Width::new(pool.len(), width.expanded))
}

/// The best labellings found, best first, and then the highest peaks. Empty if none was found that
/// clears the piles.
pub(super) fn from_view<W: Word>(
    planner: &mut Planner<W>,
    view: &View,
    search: &Clock<'_>,
) -> Vec<Labels<W>> {
    let (mut found, mut best) = (Vec::new(), LOST);
    for peak in peaks(planner, view, MOST_STARTS) {
        best = best.max(peak.1);
        found.push(peak);
        if found.len() >= STARTS && best > SAFE || search.is_stopped() {
            break;
        }
    }
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found.dedup_by_key(|(_, value)| value.to_bits());
    let peaks = Vec::from_iter(found.iter().take(WIDE.kept / 2).map(|&(peak, _)| peak));
    let mut pool = planner.improve(&peaks, Width::new(WIDE.kept / 2, WIDE.expanded));
    pool.extend(peaks);
    pool
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::words::Narrow;
    use crate::players::learned::judge::Judge;
    use crate::players::learned::network;
    use crate::{Game, Limits, Player, autoplay};

    #[test]
    fn fresh_starts_find_labels_that_one_climb_does_not() {
        let (game, limits) = ("sir-tommy".parse::<Game>().unwrap(), Limits::default());
        let (width, mut gains) = (Width::new(1, 0), 0);
        for number in 0..20 {
            let mut table = game.deal_table(number);
            for &mv in &autoplay(&table, Player::Fast, 0, &limits).unwrap().moves[..24] {
                table.apply(mv).unwrap();
            }
            let (view, clock) = (table.view(), limits.start());
            let setting = Setting::<Narrow>::new(&view);
            let planner = &mut Planner::new(Judge::new(&setting, network()));
            let start = draw(&setting, &view, 10_000).next().unwrap();
            let (peak, value) = planner.climb(start);
            assert!(value >= planner.value(&start) && value == planner.value(&peak));

            let mut pool = vec![peak];
            let alone = planner.search(&pool, view.face_up().unwrap().index(), width);
            let afresh = search_afresh(planner, &mut pool, (&view, &clock), 16, width);
            assert!(afresh >= alone, "deal {number}: {afresh} for {alone}");
            gains += usize::from(afresh > alone + 0.1);
        }
        assert!(gains >= 5, "{gains}");
    }
}
