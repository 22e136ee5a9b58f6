//! Values labelled tables with a network, and remembers recent answers.

use super::features::{Features, Setting};
use super::lanes::Number;
use super::network::{Activations, Network, Rows};
use crate::model::vectors::{Bytes, Kernel};
use crate::model::words::Word;
use crate::model::{Labels, Vectors};

/// The log-odds of a table that is certainly won. The network's answers are kept inside this.
pub(super) const WON: f32 = 16.0;
/// The log-odds of a labelling under which the piles can never be cleared.
pub(super) const LOST: f32 = -100.0;

const REMEMBERED: usize = 1 << 12;

pub(super) struct Judge<'a, W: Word> {
    pub setting: &'a Setting<W>,
    network: &'a Network,
    scratch: Box<(Features<W>, Activations<i16>)>,
    vectors: Vectors,
    remembered: Vec<(u64, f32)>,
    /// The work done so far. A unit is about what one undealt card adds to an evaluation.
    pub work: u64,
}

impl<'a, W: Word> Judge<'a, W> {
    pub fn new(setting: &'a Setting<W>, network: &'a Network) -> Self {
        let scratch = Box::new((Features::new(), Activations::new()));
        Self {
            setting,
            network,
            scratch,
            vectors: Vectors::chosen(),
            remembered: vec![(0, LOST); REMEMBERED],
            work: 0,
        }
    }

    /// The log-odds of a settled table whose key is `key`.
    #[inline(always)]
    pub fn value(&mut self, settled: &Labels<W>, key: u64) -> f32 {
        let entry = &mut self.remembered[(key % REMEMBERED as u64) as usize];
        self.work += 4;
        if entry.0 != key {
            self.work += 16 + settled.undealt.len() as u64;
            let (features, seen) = &mut *self.scratch;
            let evaluation = Evaluation {
                setting: self.setting,
                network: self.network,
                rows: &self.network.rounded,
                settled,
                features,
                seen,
            };
            *entry = (key, self.vectors.run(evaluation));
        }
        entry.1
    }
}

/// Gives the log-odds of a settled table, with the work left in `features` and `seen`.
pub(super) struct Evaluation<'a, T, W: Word> {
    pub setting: &'a Setting<W>,
    pub network: &'a Network,
    pub rows: &'a Rows<T>,
    pub settled: &'a Labels<W>,
    pub features: &'a mut Features<W>,
    pub seen: &'a mut Activations<T>,
}

impl<T: Number, W: Word> Kernel for Evaluation<'_, T, W> {
    type Output = f32;

    #[inline(always)]
    fn run<B: Bytes>(self) -> f32 {
        if !self.features.order(self.setting, self.settled) {
            return LOST;
        }
        if self.settled.undealt.is_empty() {
            return WON;
        }
        self.features.describe::<B>(self.setting, self.settled);
        let log_odds = self.network.forward(self.rows, self.features, self.seen);
        log_odds.clamp(-WON, WON - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::players::learned::{network, pool};
    use crate::players::simple;

    #[test]
    fn every_back_end_gives_one_value_which_is_near_that_of_the_floats() {
        let long = "custom:foundations=A23456789TJQKA23456789TJQK/KQJT98765432AKQJT98765432A,play=stock,piles=2";
        let (mut features, mut compared) = (Features::<u64>::new(), 0);
        for game in [
            "calculation",
            "calculation:piles=3",
            "sir-tommy:piles=8",
            long,
        ] {
            for number in 0..60 {
                let mut table = game.parse::<Game>().unwrap().deal_table(number);
                for _ in 0..number {
                    simple::greedy(&table.view()).inspect(|&mv| table.apply(mv).unwrap());
                }
                let (view, features) = (table.view(), &mut features);
                let setting = &Setting::new(&view);
                let Some(labels) = pool::draw(setting, &view, 10_000).next() else {
                    continue;
                };
                let (network, settled) =
                    (network(), &labels.settled(&setting.slots, setting.piles));
                let (rows, seen) = (&*network.rows, &mut Activations::new());
                let exact = Vectors::chosen().run(Evaluation {
                    setting,
                    network,
                    rows,
                    settled,
                    features,
                    seen,
                });
                let (rows, seen) = (&*network.rounded, &mut Activations::new());
                let rounded = |vectors: &Vectors| {
                    vectors.run(Evaluation {
                        setting,
                        network,
                        rows,
                        settled,
                        features,
                        seen,
                    })
                };
                let values: Vec<f32> = Vectors::available().iter().map(rounded).collect();
                assert!(
                    values.iter().all(|&value| value == values[0]),
                    "{game}: {values:?}"
                );
                assert!(
                    (values[0] - exact).abs() < 0.15,
                    "{game}: {} for {exact}",
                    values[0]
                );
                compared += 1;
            }
        }
        assert!(compared > 100, "{compared}");
    }
}
