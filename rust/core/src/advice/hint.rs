//! The move to play, with its chance and its reasons.

use super::ReasonKind as Kind;
use super::faults::{Standard, intent};
use super::plan::{Intent, plan};
use super::scene::Scene;
use super::{Reason, merits};
use crate::model::SortFew;
use crate::model::words::Wide;
use crate::players::kings::Kings;
use crate::players::open::Aim;
use crate::players::rated::{Grounds, Ratings};
use crate::players::simple;
use crate::{Chance, Error, Game, Limit, Limits, Move, Player, Position};

/// Estimated or sampled chances that differ by less than this are as good as each other.
const AS_GOOD: f64 = 0.005;
/// Exact chances that differ by less than this are equal.
const ROUNDING: f64 = 1e-9;
/// A weaker player's move gets a warning if it costs this much, or half of what is left.
const COSTLY: f64 = 0.05;

/// A legal move other than the advised one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// The move.
    pub mv: Move,
    /// The chance of winning after it.
    pub win_chance: f64,
    /// Why it is worse than the advised move, or that it is not.
    pub reasons: Vec<Reason>,
}

/// Advice on one position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The move to play. `None` if the game is over, or the next card has to be turned first.
    pub mv: Option<Move>,
    /// The chance of winning with this move, and the best play after it.
    pub chance: Chance,
    /// Why, with the weightiest first. A loss or a warning always comes first.
    pub reasons: Vec<Reason>,
    /// The other legal moves, best first.
    pub alternatives: Vec<Alternative>,
    /// For each pile, for each card from the bottom: the foundations that it can still serve,
    /// counted from 0, with the favoured one first. In a lost game it serves none.
    pub plan: Vec<Vec<Vec<usize>>>,
    /// What cut the work short, which leaves the move and the chances rough.
    pub limit: Option<Limit>,
}

impl Hint {
    /// The warning that a weaker player's move costs much.
    pub fn warning(&self) -> Option<&Reason> {
        self.reasons
            .iter()
            .find(|reason| reason.kind() == Kind::Costly)
    }
}

/// Advises a move from what a person at the table sees. Its work is bounded for every position.
///
/// ```
/// use sumitaire::advice::ReasonKind;
/// use sumitaire::{Game, Limits, Player, hint};
///
/// let start = "calculation".parse::<Game>()?.deal(7);
/// let advice = hint(&start, Player::Best, &Limits::default())?;
/// assert_eq!(advice.reasons[0].kind(), ReasonKind::EmptyPile);
/// println!("{}", start.explain(&advice.reasons));
/// # Ok::<(), sumitaire::Error>(())
/// ```
///
/// # Errors
///
/// As [`Player::check`].
pub fn hint(position: &Position, player: Player, limits: &Limits<'_>) -> Result<Hint, Error> {
    player.check(position.layout())?;
    let (view, search) = (position.view(), limits.start());
    let ratings = Ratings::new(&view, player, &search);
    let scene = Scene::new(&view, &search);
    let standard = Standard::new(&scene, &ratings);
    let own = ratings
        .advised
        .and_then(|_| Choice::of(&scene, &ratings, player));
    let mv = own.as_ref().map(|own| own.mv).or(ratings.advised);
    let chance = mv.map_or(ratings.chance, |mv| ratings.of(mv));
    let (is_lost, is_costly) = (
        ratings.chance == Chance::LOST,
        is_costly(ratings.chance, chance),
    );

    let mut reasons = Vec::from_iter(merits::state(&scene, &ratings.grounds));
    match (mv.filter(|_| !is_lost), &own) {
        (None, _) => {}
        (Some(mv), _) if is_costly => {
            reasons.extend([warning(&scene, &ratings, chance), standard.fault(mv)])
        }
        (Some(_), Some(own)) => reasons.extend(own.reasons(position.game(), &scene)),
        (Some(mv), None) => reasons.extend(best_reasons(
            position.game(),
            &scene,
            &ratings,
            mv,
            &standard.intent,
        )),
    }

    let others = ratings.moves.iter().filter(|rated| Some(rated.mv) != mv);
    let mut alternatives: Vec<Alternative> = others
        .map(|other| {
            let reasons = match (lead(chance, other.chance), riskier(chance, other.chance)) {
                _ if is_lost => vec![Kind::LostAnyway.alone()],
                (0.0, None) if !is_costly => vec![Kind::AsGood.alone()],
                (0.0, Some(times)) => {
                    vec![
                        Kind::Riskier.alone().counting(times),
                        standard.fault(other.mv),
                    ]
                }
                (..0.0, _) => vec![Kind::Better.alone()],
                _ => vec![standard.fault(other.mv)],
            };
            Alternative {
                mv: other.mv,
                win_chance: other.chance.win_chance,
                reasons,
            }
        })
        .collect();
    alternatives.sort_few_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
    let intent = own
        .as_ref()
        .filter(|_| !is_costly)
        .map_or(&standard.intent, |own| &own.intent);
    let plan = plan(&scene, (!is_lost).then_some(intent));
    Ok(Hint {
        mv,
        chance,
        reasons,
        alternatives,
        plan,
        limit: search.limit(),
    })
}

/// How many times the risk of losing the other move has, if a model estimates it at twice or more.
/// Near a sure win, that tells moves apart where their chances do not.
fn riskier(advised: Chance, other: Chance) -> Option<usize> {
    let times = (1.0 - other.win_chance) / (1.0 - advised.win_chance);
    let are_estimates = advised.error.or(other.error).is_none();
    (are_estimates && times.is_finite() && times >= 2.0).then(|| times.round() as usize)
}

/// By how much one chance is above another, or 0 if that is too little to tell.
fn lead(one: Chance, other: Chance) -> f64 {
    let lead = one.win_chance - other.win_chance;
    let least = match (one.error, other.error) {
        _ if one == Chance::LOST || other == Chance::LOST => ROUNDING,
        (Some(0.0), Some(0.0)) => ROUNDING,
        (one, other) => AS_GOOD.max(2.0 * one.unwrap_or(0.0).hypot(other.unwrap_or(0.0))),
    };
    if lead.abs() < least { 0.0 } else { lead }
}

fn is_costly(best: Chance, own: Chance) -> bool {
    let cost = lead(best, own);
    // An open table's estimate stands for a search that ran out, and is no ground for a warning.
    let is_doubt = own.error.is_none() && best.error.is_some();
    !is_doubt && cost > 0.0 && cost >= COSTLY.min(best.win_chance / 2.0)
}

fn warning(scene: &Scene<'_>, ratings: &Ratings, own: Chance) -> Reason {
    // A small chance is not rounded to none, nor a large one to a certainty.
    let percent = |chance: Chance| match chance.win_chance {
        0.0 => 0,
        1.0 => 100,
        share => (100.0 * share).round().clamp(1.0, 99.0) as usize,
    };
    let (card, to) = ratings.advised.and_then(|best| scene.moved(best)).unzip();
    Kind::Costly
        .about(card)
        .at(to)
        .counting(percent(ratings.chance))
        .counting(percent(own))
}

/// Why the ratings hint their move.
fn best_reasons(
    game: &Game,
    scene: &Scene<'_>,
    ratings: &Ratings,
    mv: Move,
    intent: &Intent,
) -> Vec<Reason> {
    let mut reasons = merits::of_move(game, scene, mv, intent);
    if let Grounds::Open(aim, way) = &ratings.grounds {
        reasons.extend(merits::of_transfers(scene, way));
        if let (Aim::Reshuffle(cards), false) = (aim, mv == Move::Redeal) {
            reasons.insert(0, Kind::ReshuffleAhead.alone().counting(*cards));
        }
    }
    if ratings.chance == Chance::WON {
        reasons.insert(
            if mv.is_transfer() { reasons.len() } else { 1 },
            Kind::Wins.alone(),
        );
    }
    reasons
}

/// The move of a player that does not go by the ratings.
struct Choice {
    mv: Move,
    intent: Intent,
    /// A reason that belongs to the player's method.
    method: Option<Reason>,
}

impl Choice {
    fn of(scene: &Scene<'_>, ratings: &Ratings, player: Player) -> Option<Self> {
        let plain = |mv, method| Self {
            mv,
            intent: intent(scene, ratings, Some(mv)),
            method,
        };
        match player {
            Player::Best | Player::Fast => None,
            Player::Greedy => Some(plain(simple::greedy(scene.view)?, None)),
            Player::Random => Some(plain(
                simple::random(scene.view)?,
                Some(Kind::Drawn.alone()),
            )),
            Player::Kings => {
                let mut kings = Kings::<Wide>::new(scene.view);
                let mv = kings.choose(scene.view)?;
                let intent = Intent::new(scene, Some(mv), kings.labels().as_ref());
                let pile = kings
                    .kings_pile()
                    .filter(|&pile| mv == Move::StockToPile(pile as u8));
                let method = pile.and_then(|pile| merits::on_kings_pile(scene, pile, &intent));
                Some(Self { mv, intent, method })
            }
        }
    }

    fn reasons(&self, game: &Game, scene: &Scene<'_>) -> Vec<Reason> {
        match &self.method {
            Some(reason) => vec![reason.clone()],
            None => merits::of_move(game, scene, self.mv, &self.intent),
        }
    }
}
