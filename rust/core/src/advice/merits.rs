//! What speaks for a move, and why a game is lost.

use super::ReasonKind as Kind;
use super::plan::{Intent, Purposes};
use super::scene::Scene;
use super::{Card, Reason};
use crate::players::open::Aim;
use crate::players::rated::Grounds;
use crate::rules::Area;
use crate::{Game, Move};

/// The nodes for naming the cards that lose the game.
const BLOCKER_NODES: u64 = 120_000;

/// What must be said before anything about the move: a loss above all.
pub(super) fn state(scene: &Scene<'_>, grounds: &Grounds) -> Option<Reason> {
    Some(match grounds {
        Grounds::Won => Kind::Won.alone(),
        Grounds::Unturned => Kind::Turn.alone(),
        Grounds::Blocked | Grounds::Open(Aim::Lost | Aim::Reshuffle(_), _) => {
            Kind::Blocked.about(scene.blockers(None, BLOCKER_NODES))
        }
        Grounds::NoRoom => Kind::NoRoom.about(scene.face_up()),
        Grounds::Lost => Kind::Lost.alone(),
        Grounds::Bleak | Grounds::Open(Aim::Undecided, _) => Kind::Undecided.alone(),
        Grounds::Open(Aim::Win, _) | Grounds::Certain | Grounds::Sampled | Grounds::Learned => {
            return None;
        }
    })
}

/// What a move does, the main thing first.
pub(super) fn of_move(game: &Game, scene: &Scene<'_>, mv: Move, intent: &Intent) -> Vec<Reason> {
    match scene.moved(mv) {
        // The pile is gone through again, so there is little to say for a place on it.
        Some((card, pile @ Area::Pile(_))) if !scene.view.rules().turns_once() => {
            let misfit = scene.view.takers(Some(card.rank)).next().is_none();
            let no_fit = misfit.then(|| Kind::NoFit.about([card]).at([pile]));
            no_fit.into_iter().chain(passed_over(scene)).collect()
        }
        Some((card, Area::Pile(pile))) => {
            let favoured = intent.slot(card);
            let serves = favoured.map(|_| {
                let foundations = Purposes::new(scene, Some(mv)).of(card, favoured);
                Kind::Serves
                    .about([card])
                    .at(foundations.into_iter().map(Area::Foundation))
            });
            [placing(scene, card, pile, intent)]
                .into_iter()
                .chain(serves)
                .collect()
        }
        Some((card, to @ Area::Foundation(foundation))) => {
            // A chain's card follows from two cards, and any other from one.
            let mut follows: Vec<Card> = scene
                .built(foundation)
                .rev()
                .take(1 + usize::from(game.operation().is_some()))
                .collect();
            follows.push(card);
            follows.reverse();
            let fits = Kind::Fits.about(follows).at([to]);
            [fits].into_iter().chain(gain(scene, card, mv)).collect()
        }
        _ if scene.view.rules().has_fans() => vec![Kind::Reshuffle.alone()],
        _ => {
            let kind = if mv == Move::Deal {
                Kind::Deals
            } else {
                Kind::TurnsOver
            };
            [kind.alone()]
                .into_iter()
                .chain(passed_over(scene))
                .collect()
        }
    }
}

/// The first card that could go up, for a move that plays none.
fn passed_over(scene: &Scene<'_>) -> Option<Reason> {
    let mut moves = scene
        .view
        .moves()
        .into_iter()
        .filter_map(|mv| scene.moved(mv));
    let (card, to) = moves.find(|(_, to)| matches!(to, Area::Foundation(_)))?;
    Some(Kind::PassesOver.about([card]).at([to]))
}

/// What a line of transfers is for. It ends with a card from a fan, or with the reshuffle.
pub(super) fn of_transfers(scene: &Scene<'_>, way: &[Move]) -> Option<Reason> {
    let (&last, transfers) = way
        .split_last()
        .filter(|(_, transfers)| !transfers.is_empty())?;
    let reason = match scene.moved(last) {
        Some((card, to)) => Kind::MakesRoom.about([card]).at([to]),
        None => Kind::AllowsReshuffle.alone(),
    };
    Some(reason.counting(transfers.len()))
}

/// The run that the face-up card continues on the kings' pile.
pub(super) fn on_kings_pile(scene: &Scene<'_>, pile: usize, intent: &Intent) -> Option<Reason> {
    let slot = intent.slot(scene.face_up()?)?;
    let later = scene.slots.row(slot) - scene.slots.under(slot);
    let cards = scene.pile(pile).chain(scene.face_up());
    let run: Vec<Card> = cards
        .filter(|&card| intent.slot(card).is_some_and(|slot| later.contains(slot)))
        .collect();
    (run.len() == later.len()).then(|| {
        Kind::KingsPile
            .about(run)
            .at([scene.foundation(slot), Area::Pile(pile)])
    })
}

/// Why a pile suits the face-up card.
fn placing(scene: &Scene<'_>, card: Card, pile: usize, intent: &Intent) -> Reason {
    let place = Area::Pile(pile);
    if let Some(taker) = scene.view.takers(Some(card.rank)).next() {
        return Kind::Waits
            .about([card])
            .at([Area::Foundation(taker.into()), place]);
    }
    let Some(under) = scene.pile(pile).next_back() else {
        return Kind::EmptyPile.about([card]).at([place]);
    };
    let Some((upper, lower)) = intent.slot(card).zip(intent.slot(under)) else {
        return Kind::NoFit.about([card]).at([place]);
    };
    let (first, second) = (scene.foundation(upper), scene.foundation(lower));
    match (first == second, upper + 1 == lower) {
        (true, true) => Kind::Run.about([card, under]).at([first]),
        (true, false) => Kind::InOrder.about([card, under]).at([first]),
        (false, _) => Kind::LiesOn.about([card, under]).at([first, second]),
    }
}

/// What playing a pile's top card gains.
fn gain(scene: &Scene<'_>, card: Card, mv: Move) -> Option<Reason> {
    let pile = scene.view.stack_of(card.area)?;
    let Some(under) = scene.pile(pile).nth_back(1) else {
        return Some(Kind::Empties.alone().at([card.area]));
    };
    let taker = scene.after(mv).takers(Some(under.rank)).next();
    Some(
        Kind::Uncovers
            .about([under])
            .at(taker.map(|taker| Area::Foundation(taker.into()))),
    )
}
