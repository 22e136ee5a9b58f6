//! Values labelled tables with a network, and remembers recent answers.

use multiversion::multiversion;

use super::features::{Features, Setting};
use super::network::{Activations, Network};
use crate::model::Labels;

/// The log-odds of a table that is certainly won. The network's answers are kept inside this.
pub(super) const WON: f32 = 16.0;
/// The log-odds of a labelling under which the piles can never be cleared.
pub(super) const LOST: f32 = -100.0;

const REMEMBERED: usize = 1 << 12;

pub(super) struct Judge<'a> {
    pub setting: &'a Setting,
    network: &'a Network,
    scratch: Box<(Features, Activations)>,
    remembered: Vec<(u64, f32)>,
}

impl<'a> Judge<'a> {
    pub fn new(setting: &'a Setting, network: &'a Network) -> Self {
        let scratch = Box::new((Features::new(), Activations::new()));
        Self {
            setting,
            network,
            scratch,
            remembered: vec![(0, LOST); REMEMBERED],
        }
    }

    /// The log-odds of a settled table whose key is `key`.
    #[inline(always)]
    pub fn value(&mut self, settled: &Labels, key: u64) -> f32 {
        let entry = &mut self.remembered[(key % REMEMBERED as u64) as usize];
        if entry.0 != key {
            let (features, seen) = &mut *self.scratch;
            *entry = (
                key,
                evaluate(self.setting, self.network, settled, features, seen),
            );
        }
        entry.1
    }
}

/// The log-odds of a settled table, with the work left in `features` and `seen`.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub(super) fn evaluate(
    setting: &Setting,
    network: &Network,
    settled: &Labels,
    features: &mut Features,
    seen: &mut Activations,
) -> f32 {
    if !features.order(setting, settled) {
        return LOST;
    }
    if settled.undealt.is_empty() {
        return WON;
    }
    features.describe(setting, settled);
    network.forward(features, seen).clamp(-WON, WON - 1.0)
}
