//! Judges each move of a played game by what the player could see.

use super::Reason;
use super::faults::Standard;
use super::scene::Scene;
use crate::model::SortFew;
use crate::players::rated::Ratings;
use crate::{Chance, Clock, Move, Player, Position};

/// A smaller cost is below what the estimates can tell.
const LEAST_COST: f64 = 0.001;
/// A smaller cost is no mistake.
pub(super) const LEAST_MISTAKE: f64 = 0.01;

/// One position of the game, and the move that was played there.
#[derive(Clone)]
pub(super) struct Sight {
    pub chance: Chance,
    /// The legal moves, best first.
    pub ranked: Vec<Move>,
    pub slip: Option<Slip>,
}

/// What a move gave away against a better one.
#[derive(Clone)]
pub(super) struct Slip {
    pub cost: f64,
    pub better: Move,
    pub reason: Reason,
}

impl Sight {
    pub fn new(position: &Position, played: Option<Move>, search: &Clock<'_>) -> Self {
        let view = position.view();
        let ratings = Ratings::new(&view, Player::Best, search);
        let slip = played.zip(ratings.advised).and_then(|(played, better)| {
            let cost = cost(ratings.chance, ratings.of(played))?;
            let reason = Standard::new(&Scene::new(&view, search), &ratings).fault(played);
            Some(Slip {
                cost,
                better,
                reason,
            })
        });
        let mut ranked = Vec::from_iter(view.moves());
        let key = |mv: Move| (Some(mv) == ratings.advised, ratings.of(mv).win_chance);
        ranked.sort_few_by(|&a, &b| {
            key(b)
                .partial_cmp(&key(a))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        Self {
            chance: ratings.chance,
            ranked,
            slip,
        }
    }
}

/// Rates the positions in order, and stops when the search must. `first` rates the first of them.
pub(super) fn judge(
    positions: &[Position],
    moves: &[Move],
    first: &Clock<'_>,
    search: &Clock<'_>,
) -> Vec<Sight> {
    let mut sights: Vec<Sight> = Vec::new();
    for (index, position) in positions.iter().enumerate() {
        let played = moves.get(index).copied();
        // A transfer can be undone, so it costs nothing and leaves the chance as it was.
        if played.is_some_and(Move::is_transfer) {
            continue;
        }
        let sight = if sights.is_empty() {
            Sight::new(position, played, first)
        } else {
            let sight = Sight::new(position, played, search);
            if search.is_stopped() {
                break;
            }
            sight
        };
        // Where no new card came to light, this rating measures the last move better than the
        // glance that it got as one of many.
        if let Some(last) = sights.len().checked_sub(1)
            && moves[last].lifts()
            && positions[last].view().face_down() == position.view().face_down()
        {
            let Sight { chance, slip, .. } = &mut sights[last];
            let fall = cost(*chance, sight.chance);
            *slip = slip.take().zip(fall).map(|(slip, fall)| Slip {
                cost: slip.cost.min(fall),
                ..slip
            });
        }
        sights.resize(
            index,
            Sight {
                chance: sight.chance,
                ranked: Vec::new(),
                slip: None,
            },
        );
        sights.push(sight);
    }
    sights
}

/// What a move gave away. Doubt is no cost: neither sampling error, nor a search that ran out.
fn cost(best: Chance, played: Chance) -> Option<f64> {
    let noise = match (best.error, played.error) {
        (Some(0.0), Some(_)) | (None, _) => 0.0,
        (Some(best), Some(played)) => 2.0 * best.hypot(played),
        (Some(_), None) => return None,
    };
    Some(best.win_chance - played.win_chance).filter(|&cost| cost >= noise.max(LEAST_COST))
}
