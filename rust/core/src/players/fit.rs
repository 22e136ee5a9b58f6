//! Turns what a player estimates into the chance that [`Player::Best`](crate::Player::Best) goes on
//! to win. The weights are fitted to its games, all over the family.

use crate::{Chance, Layout, View};

/// How many weights each kind of estimate has. With a [`Tally`], the last is the fit's standard error.
pub(super) const TERMS: usize = 25;
/// How many playouts the network's estimate is worth.
const NETWORK_GAMES: f32 = 4.0;

/// The kinds of estimate that have weights of their own, in the order of `weights/chances.bin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fitted {
    /// The network's, for a stock that is turned once.
    Stock,
    /// The same, corrected by playouts.
    Played,
    /// That of trial games, for fans that may be reshuffled.
    Fans,
}

impl Fitted {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Stock, Self::Played, Self::Fans];

    fn weights(self) -> [f32; TERMS] {
        const BYTES: &[u8; 4 * TERMS * Fitted::ALL.len()] =
            include_bytes!("../../weights/chances.bin");
        let floats = &BYTES.as_chunks().0[self as usize * TERMS..];
        std::array::from_fn(|term| f32::from_le_bytes(floats[term]))
    }
}

/// The chance that has these log-odds.
pub(super) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

pub(super) fn log_odds(chance: f32) -> f32 {
    libm::logf(chance / (1.0 - chance))
}

fn is(fact: bool) -> f32 {
    f32::from(u8::from(fact))
}

/// A chance that lies somewhere in a gap. Weighted terms move the log-odds of how far up it lies.
#[derive(Clone)]
pub(super) struct Guess {
    fitted: Fitted,
    pub floor: f32,
    pub gap: f32,
    log_odds: f32,
    pub terms: [f32; TERMS],
}

impl Guess {
    /// From the network's log-odds, which are those of the quick and careless player that it
    /// learned from.
    pub fn learned(view: &View, log_odds: f32) -> Self {
        let unseen = (view.stock_len() - view.known().len()) as f32 / 52.0;
        let early = unseen.min(1.0);
        // The network knows the game already, and terms for its piles or sequences only fit noise.
        let facts = [1.0, early, unseen - early, is(view.rules().transfers)];
        // Each fact has a weight at every third log-odds, so doubtful games say nothing of safe ones.
        let place = log_odds.clamp(-6.0, 9.0) / 3.0;
        let nearness =
            [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0_f32].map(|at| (1.0 - (place - at).abs()).max(0.0));
        Self {
            fitted: Fitted::Stock,
            floor: 0.0,
            gap: 1.0,
            log_odds,
            terms: padded(facts.map(|fact| nearness.map(|near| fact * near))),
        }
    }

    /// From the network's log-odds, and the mean of what so many playouts `earned`. They search far
    /// less than the best player, and fall further behind it the longer the game.
    pub fn played(view: &View, network: f32, earned: f32, games: usize) -> Self {
        let (before, trust) = (
            chance(network),
            games as f32 / (games as f32 + NETWORK_GAMES),
        );
        // With their luck taken out, a few playouts can earn more than 1 or less than 0.
        let after = (before + trust * (earned - before)).clamp(before / 8.0, (7.0 + before) / 8.0);
        let (log_odds, unseen) = (log_odds(after), view.stock_len() - view.known().len());
        let early = (unseen as f32 / 26.0).min(2.0);
        let facts = [
            1.0,
            early,
            is(view.rules().transfers),
            log_odds / 3.0,
            log_odds - network,
        ];
        Self {
            fitted: Fitted::Played,
            floor: 0.0,
            gap: 1.0,
            log_odds,
            terms: padded(facts.map(|fact| [fact, fact * (1.0 - trust)])),
        }
    }

    fn moved(&self, weights: &[f32; TERMS]) -> f32 {
        let terms = weights.iter().zip(&self.terms).map(|(a, b)| a * b);
        self.log_odds + terms.sum::<f32>()
    }

    /// The log-odds of how far up the gap the chance lies, by the built-in weights.
    pub fn fitted_log_odds(&self) -> f32 {
        self.moved(&self.fitted.weights())
    }

    /// How far up the gap the chance lies.
    pub fn share(&self, weights: &[f32; TERMS]) -> f32 {
        chance(self.moved(weights))
    }

    /// What the fit's own error is a multiple of. It is least at the ends of the gap.
    pub fn doubt(&self, weights: &[f32; TERMS]) -> f32 {
        let share = self.share(weights);
        self.gap * (share * (1.0 - share)).sqrt()
    }

    pub fn chance(&self) -> f32 {
        self.floor + self.gap * chance(self.fitted_log_odds())
    }
}

fn padded(terms: impl IntoIterator<Item: IntoIterator<Item = f32>>) -> [f32; TERMS] {
    let mut terms = terms.into_iter().flatten();
    std::array::from_fn(|_| terms.next().unwrap_or(0.0))
}

/// How a trial game after a reshuffle went. It stops for any further reshuffle by lot, which the best
/// player improves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Won,
    /// The solver gave up on the last cards.
    Undecided,
    /// It was lost, and other play might have won.
    Doubtful,
    /// No play would have won.
    Lost,
}

/// How many trial games had each [`Ending`].
#[derive(Clone, Copy, Default)]
pub(super) struct Tally([u32; 4]);

impl Tally {
    pub fn add(&mut self, ending: Ending) {
        self.0[ending as usize] += 1;
    }

    pub fn of(&self, ending: Ending) -> u32 {
        self.0[ending as usize]
    }

    pub fn games(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The gap is the games that were neither won nor beyond saving. `unseen` cards were drawn.
    pub fn guess(&self, layout: &Layout, unseen: usize) -> Guess {
        let [won, undecided, doubtful, lost] = self.0.map(|count| count as f32);
        let (games, gap) = (self.games().max(1) as f32, undecided + doubtful);
        let ratio = |one: f32, other: f32| libm::logf((one + 0.5) / (other + 0.5)) / 3.0;
        let (odds, early) = (ratio(won, gap), libm::logf(unseen.max(1) as f32 / 16.0));
        let facts = [
            1.0,
            undecided / gap.max(1.0),
            ratio(won, gap + lost),
            lost / games,
            is(layout.redeals_left() > 1),
            is(layout.redeals_left() > 2),
            is(layout.rules().transfers),
        ];
        Guess {
            fitted: Fitted::Fans,
            floor: won / games,
            gap: gap / games,
            log_odds: 0.0,
            terms: padded(
                facts
                    .into_iter()
                    .map(|fact| [fact, fact * odds, fact * early]),
            ),
        }
    }

    /// Its error is that of the sample and that of the fit, together. Half a game is added to each
    /// side, so that a sample never claims a certainty.
    pub fn chance(&self, layout: &Layout, unseen: usize) -> Chance {
        let (guess, games) = (self.guess(layout, unseen), f64::from(self.games()));
        let share = (f64::from(guess.chance()) * games + 0.5) / (games + 1.0);
        let weights = guess.fitted.weights();
        let fit = f64::from(weights[TERMS - 1] * guess.doubt(&weights));
        Chance {
            win_chance: share,
            error: Some((share * (1.0 - share) / (games + 1.0) + fit * fit).sqrt()),
        }
    }
}
