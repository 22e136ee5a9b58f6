//! Puts the grounds for a move into a player's words.

use crate::advice::Why;
use crate::model::Label;
use crate::players::open::Aim;
use crate::players::rating::{Grounds, Ratings};
use crate::{Game, Move, Operation, Position, Rank, Reason, View};

/// A longer list of cards that block each other would explain nothing.
const MOST_BLOCKERS: usize = 14;

impl Position {
    /// Reasons about this position, in English.
    pub fn explain(&self, reasons: &[Reason]) -> String {
        let words = |blockers| Words {
            game: self.game(),
            view: self.view(),
            blockers,
        };
        let text = |reason| match reason as &Why {
            Why::Rated(ratings, blockers) => words(&blockers[..]).explain(ratings),
            Why::Plain(mv, places) => words(&[]).of_move(*mv, places),
            Why::KingsPile(card, place) => words(&[]).onto_kings(*card, *place),
            Why::Drawn => "This move was drawn by lot.".into(),
        };
        reasons.iter().map(|reason| &reason.0).map(text).collect()
    }
}

struct Words<'a> {
    game: &'a Game,
    view: View,
    blockers: &'a [Vec<Rank>],
}

impl Words<'_> {
    /// Why the advised move is best, or why there is none.
    fn explain(&self, ratings: &Ratings) -> String {
        let advised = |places| {
            ratings
                .advised
                .map_or_else(String::new, |mv| self.of_move(mv, places))
        };
        match &ratings.grounds {
            Grounds::Won => "The game is won.".into(),
            Grounds::Open(aim, way) => self.open(*aim, way, ratings.chance.win_chance),
            Grounds::Certain => format!("{} No card is in doubt, and this wins.", advised(&[])),
            Grounds::Learned(places) => advised(places),
            Grounds::Unturned => {
                "Turn up the next card first: the waste cards can wait until you have seen it."
                    .into()
            }
            Grounds::Blocked => {
                format!(
                    "No win is left, whatever the stock's order: {}.",
                    self.block()
                )
            }
            Grounds::NoRoom => self.no_room(),
            Grounds::Lost => "No win is left: the last cards of the stock block the piles \
                              wherever they go."
                .into(),
            Grounds::Bleak => format!("No way to clear the piles is in sight. {}", advised(&[])),
        }
        .trim_end()
        .into()
    }

    fn open(&self, aim: Aim, way: &[Move], chance: f64) -> String {
        let next = match way {
            [] => "No card can be played.".into(),
            [Move::Redeal] => "No top card fits, so reshuffle now.".into(),
            [mv] => self.of_move(*mv, &[]),
            [first, .., last] => {
                format!(
                    "{} {}",
                    self.of_move(*first, &[]),
                    self.purpose(way.len() - 2, *last)
                )
            }
        };
        match aim {
            Aim::Win => format!("{next} This is on a winning line."),
            Aim::Undecided => format!("{next} The search found no win, but did not rule one out."),
            Aim::Reshuffle(cards) => {
                let percent = (100.0 * chance).round().clamp(1.0, 99.0);
                format!(
                    "{next} No win is left as the cards lie: {}. The best place to reshuffle is \
                     with {cards} cards left, which wins about {percent}% of the time.",
                    self.block()
                )
            }
            Aim::Lost if way.is_empty() => format!("No win is left: {}. {next}", self.block()),
            Aim::Lost => format!("No win is left: {}.", self.block()),
        }
    }

    /// What a transfer is for, when `more` follow it before `last`.
    fn purpose(&self, more: usize, last: Move) -> String {
        let opening = match more {
            0 => "Moving it".into(),
            1 => "Moving it, and one more transfer,".into(),
            _ => format!("Moving it, and {more} more transfers,"),
        };
        match (last, self.card_of(last)) {
            (Move::PileToFoundation { pile, .. }, Some(card)) => {
                format!(
                    "{opening} makes room for {} from {}.",
                    self.the(card),
                    self.pile(pile.into())
                )
            }
            _ => format!("{opening} leaves no top card that fits, which allows the reshuffle."),
        }
    }

    /// What a move does. `places` says what the waste cards are meant for after it, if that is known.
    fn of_move(&self, mv: Move, places: &[Vec<Label>]) -> String {
        let Some(card) = self.card_of(mv) else {
            return "No top card fits, so reshuffle.".into();
        };
        capitalised(match mv {
            Move::StockToPile(pile) => self.keep(card, pile.into(), places) + ".",
            Move::PileToFoundation { pile, foundation } if self.game.operation().is_none() => {
                format!(
                    "{}{}.",
                    self.fit(card, foundation.into()),
                    self.gain(pile.into(), mv)
                )
            }
            Move::StockToFoundation(to)
            | Move::PileToFoundation { foundation: to, .. }
            | Move::Transfer { to, .. } => self.fit(card, to.into()) + ".",
            Move::Redeal => String::new(),
        })
    }

    /// Why the kings' pile takes the face-up card.
    fn onto_kings(&self, card: Rank, place: Label) -> String {
        let (name, sequence) = (
            self.game.rank_name(card),
            self.view.sequence(place.foundation),
        );
        if place.index + 1 == sequence.len() {
            return format!(
                "This {name} is needed last, so it goes on the pile kept for the kings."
            );
        }
        let run: Vec<&str> = sequence[place.index..]
            .iter()
            .rev()
            .map(|&card| self.game.rank_name(card))
            .collect();
        format!(
            "On the kings' pile this {name} continues {} backwards: {}.",
            self.foundation(place.foundation),
            run.join(" ")
        )
    }

    /// Why a foundation takes a card.
    fn fit(&self, card: Rank, foundation: usize) -> String {
        let (built, name) = (self.view.built(foundation), self.foundation(foundation));
        let wanted = self.game.a_card(card);
        match (self.game.operation(), built) {
            (Some(operation), [.., first, second]) => {
                let (first, second) = (first.get(), second.get());
                let sum = match operation {
                    Operation::Add => format!("{first} + {second} = {}", first + second),
                    Operation::Subtract if first >= second => {
                        format!("{first} - {second} = {}", first - second)
                    }
                    Operation::Subtract => {
                        format!("borrowing ten, {} - {second} = {}", first + 10, card.get())
                    }
                };
                format!("{sum}, so {wanted} goes on {name}")
            }
            (_, []) => format!("{wanted} starts {name}"),
            (Some(_), _) => format!("{wanted} is the second starting card of {name}"),
            (None, [.., last]) => format!("{wanted} follows {} on {name}", self.the(*last)),
        }
    }

    /// What playing a pile's top card gains.
    fn gain(&self, pile: usize, mv: Move) -> String {
        let mut after = self.view;
        match after
            .apply(mv)
            .ok()
            .and_then(|()| after.pile(pile).last().copied())
        {
            None => format!(", and playing it empties {}", self.pile(pile)),
            Some(under) if after.takers(Some(under)).next().is_some() => {
                format!(
                    ", and it uncovers {}, which fits too",
                    self.game.a_card(under)
                )
            }
            Some(under) => format!(", and playing it uncovers {}", self.game.a_card(under)),
        }
    }

    /// Why the face-up card goes on a pile.
    fn keep(&self, card: Rank, pile: usize, places: &[Vec<Label>]) -> String {
        let name = self.game.rank_name(card);
        let cards = self.view.pile(pile);
        let places = places
            .get(pile)
            .filter(|places| places.len() == cards.len() + 1);
        let Some((place, below)) = places.and_then(|places| places.split_last()) else {
            return format!("this {name} can wait on {}", self.pile(pile));
        };
        let is_last = place.index + 1 == self.view.sequence(place.foundation).len();
        let why = match cards.last().zip(below.last()) {
            None if is_last => "it is needed last, so it belongs at the bottom of a pile".into(),
            None => "on an empty pile it blocks nothing".into(),
            Some((&under, lower)) if lower.foundation != place.foundation => format!(
                "it can go up before {} under it, which is kept for {}",
                self.the(under),
                self.foundation(lower.foundation)
            ),
            Some((&under, lower)) if lower.index == place.index + 1 => {
                format!("it lies on {} that follows it", self.the(under))
            }
            Some((&under, _)) => format!("it lies on {}, which comes later there", self.the(under)),
        };
        let taker = self.view.takers(Some(card)).next().map(usize::from);
        let meant_for = self.foundation(place.foundation);
        match taker {
            None => format!("keep this {name} for {meant_for}: {why}"),
            Some(taker)
                if taker == place.foundation
                    || place.index == self.view.height(place.foundation) =>
            {
                format!(
                    "this {name} fits {meant_for}, but hold it back: from {} it can still go up \
                     once you have seen the next card, and it may be of more use elsewhere",
                    self.pile(pile)
                )
            }
            Some(taker) => format!(
                "this {name} fits {} now, but keep it for {meant_for}: {why}",
                self.foundation(taker)
            ),
        }
    }

    fn no_room(&self) -> String {
        let card = self.game.spell(self.view.face_up().as_slice());
        let (pile, block) = (self.pile(0), self.block());
        format!(
            "No win is left, since the {card} makes a block wherever it goes. With it on {pile}, {block}."
        )
    }

    /// Names the cards that block each other.
    fn block(&self) -> String {
        let blockers = self.blockers;
        if blockers.iter().flatten().count() > MOST_BLOCKERS {
            return self.buried();
        }
        let stacks = blockers
            .iter()
            .enumerate()
            .filter(|(_, cards)| !cards.is_empty());
        let stack = |(pile, cards): (usize, &Vec<Rank>)| {
            let cards: Vec<&str> = cards
                .iter()
                .rev()
                .map(|&card| self.game.rank_name(card))
                .collect();
            format!("the {} in {}", cards.join(" over "), self.pile(pile))
        };
        let stacks: Vec<String> = stacks.map(stack).collect();
        match &stacks[..] {
            [one] => format!("{one} cannot go up in that order"),
            _ => format!("{} block each other", listed(&stacks)),
        }
    }

    /// Names the cards that the foundations wait for.
    fn buried(&self) -> String {
        let needs = (0..self.view.foundation_count()).filter_map(|f| self.view.needs(f));
        let mut needs: Vec<Rank> = needs.collect();
        needs.sort_unstable();
        needs.dedup();
        let needs: Vec<String> = needs
            .into_iter()
            .map(|card| self.game.a_card(card))
            .collect();
        format!(
            "the {}s need {}, and every way on ends with all the wanted cards buried",
            self.game.foundation_word(),
            listed(&needs)
        )
    }

    fn card_of(&self, mv: Move) -> Option<Rank> {
        match mv {
            Move::StockToFoundation(_) | Move::StockToPile(_) => self.view.face_up(),
            Move::PileToFoundation { pile, .. } => self.view.pile(pile.into()).last().copied(),
            Move::Transfer { from, .. } => self.view.built(from.into()).last().copied(),
            Move::Redeal => None,
        }
    }

    /// `the threes`, if this foundation alone goes up by three; else `foundation 3`.
    fn foundation(&self, foundation: usize) -> String {
        const STEPS: [&str; 6] = ["ones", "twos", "threes", "fours", "fives", "sixes"];
        let step = |foundation: usize| {
            let pairs = self.view.sequence(foundation).windows(2);
            let mut steps = pairs.map(|pair| usize::from(pair[1].get() + 25 - pair[0].get()) % 13);
            let first = steps.next()?;
            steps.all(|step| step == first).then(|| STEPS.get(first))?
        };
        let alike =
            (0..self.view.foundation_count()).filter(|&other| step(other) == step(foundation));
        match step(foundation) {
            Some(name) if self.game.operation().is_none() && alike.count() == 1 => {
                format!("the {name}")
            }
            _ => format!("{} {}", self.game.foundation_word(), foundation + 1),
        }
    }

    fn pile(&self, pile: usize) -> String {
        format!("{} {}", self.game.pile_word(), pile + 1)
    }

    fn the(&self, card: Rank) -> String {
        format!("the {}", self.game.rank_name(card))
    }
}

fn capitalised(mut sentence: String) -> String {
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
