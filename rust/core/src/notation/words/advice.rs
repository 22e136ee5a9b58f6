//! The English for reasons: one sentence each.

mod deals;

use super::count;
use crate::advice::{Card, Reason, ReasonKind as Kind};
use crate::game::Operation;
use crate::rules::Area;
use crate::{Game, Layout, Position, View};

/// A longer list of cards that block each other would explain nothing.
const MOST_BLOCKERS: usize = 10;
const MOST_STACKS: usize = 4;
/// How many reasons an explanation gives.
const MOST_SENTENCES: usize = 2;
const DOING: [&str; 4] = ["putting", "dealing", "turning", "reshuffling"];

impl Position {
    /// What reasons call a foundation: `the threes`, if it alone goes up by three, or else
    /// `foundation 3`. Like a slice, it may panic on an index beyond the count.
    pub fn foundation_name(&self, foundation: usize) -> String {
        foundation_name(self.game(), self.layout(), foundation)
    }

    /// The first two reasons in English, a sentence each. They must be about this position.
    pub fn explain(&self, reasons: &[Reason]) -> String {
        let sentence = |reason| {
            let mut text = Words {
                game: self.game(),
                view: self.view(),
                reason,
            }
            .sentence()
                + ".";
            text[..1].make_ascii_uppercase();
            text
        };
        let sentences: Vec<String> = reasons.iter().take(MOST_SENTENCES).map(sentence).collect();
        sentences.join(" ")
    }
}

struct Words<'a> {
    game: &'a Game,
    view: View,
    reason: &'a Reason,
}

impl Words<'_> {
    fn sentence(&self) -> String {
        let (cards, places) = (self.reason.cards(), self.reason.places());
        // A part that this kind does not have is left empty, and is not used.
        let [card, other] = [0, 1].map(|index| cards.get(index).map_or("", |card| self.name(card)));
        let [place, second] = [0, 1].map(|index| {
            places
                .get(index)
                .map_or_else(String::new, |&area| self.area(area))
        });
        let [lying, other_lying] = [0, 1].map(|index| {
            cards
                .get(index)
                .map_or_else(String::new, |card| self.lying(card))
        });
        let [n, m] = [0, 1].map(|index| self.reason.numbers().get(index).copied().unwrap_or(0));
        let a = |index: usize| self.game.a_card(cards[index].rank);
        let needs = if place.starts_with("the ") {
            "need"
        } else {
            "needs"
        };
        let as_they_lie = self.view.reshuffles_left() > 0;
        let is_hidden = self.view.recall().is_none();
        match self.reason.kind() {
            Kind::Won => "the game is won".into(),
            Kind::Turn => {
                "turn up the next card first: the waste cards can wait until you have seen it"
                    .into()
            }
            Kind::Blocked if as_they_lie => {
                format!("no win is left as the cards lie: {}", self.block(""))
            }
            Kind::Blocked if is_hidden => format!(
                "no win is left, whatever the stock's order: {}",
                self.block("")
            ),
            Kind::Blocked => format!("no win is left: {}", self.block("")),
            Kind::NoRoom => {
                format!("no win is left, since the {card} makes a block wherever it goes")
            }
            Kind::Lost if is_hidden => {
                "no win is left, in whatever order the last cards come".into()
            }
            Kind::Lost => "no win is left, however the last cards are played".into(),
            Kind::Undecided => "the search found no win here, but did not rule one out".into(),
            Kind::Wins => "with the right moves after it, this wins for certain".into(),
            Kind::ReshuffleAhead => format!(
                "this move leads to the best place to reshuffle, with {} left",
                count(n, "card")
            ),

            Kind::Fits => self.fit(&a(0), &place),
            Kind::Uncovers if places.is_empty() => format!("playing it uncovers {}", a(0)),
            Kind::Uncovers => format!("playing it uncovers {}, which then fits {place}", a(0)),
            Kind::Empties => format!("playing it empties {place}"),
            Kind::MakesRoom => format!("{} makes room for {lying}", transfers(n)),
            Kind::AllowsReshuffle => format!(
                "{} leaves no top card that fits, which allows the reshuffle",
                transfers(n)
            ),
            Kind::Reshuffle => "no top card fits, so reshuffle now".into(),
            Kind::Deals => "it is time to deal the next row".into(),
            Kind::TurnsOver => {
                "the stock is spent, so turn the waste over to make a new one".into()
            }
            Kind::PassesOver => format!("{lying} fits {place}, but playing it now does no better"),
            Kind::Waits => format!(
                "this {card} fits {place}, but it can wait on {second} and still go up after the next card"
            ),
            Kind::EmptyPile => format!("on an empty pile this {card} buries nothing"),
            Kind::Run => format!(
                "this {card} lies well on the {other}, which comes right after it on {place}"
            ),
            Kind::InOrder => {
                format!("this {card} lies well on the {other}, which comes later on {place}")
            }
            Kind::LiesOn => format!(
                "this {card} can go up on {place} before the {other} under it goes on {second}"
            ),
            Kind::NoFit => format!(
                "this {card} fits no {} now, so it goes on {place}",
                self.game.foundation_word()
            ),
            Kind::Serves if places.len() == 1 => {
                format!("from there the {card} can serve only {place}")
            }
            Kind::Serves if places.len() == self.view.foundation_count() => format!(
                "from there the {card} can still serve any {}",
                self.game.foundation_word()
            ),
            Kind::Serves => format!(
                "from there the {card} can still serve {}",
                listed(places.iter().map(|&area| self.area(area)), "or")
            ),
            Kind::KingsPile if cards.len() == 1 => {
                format!("this {card} is needed last, so it goes on the pile kept for the kings")
            }
            Kind::KingsPile => {
                let run: Vec<&str> = cards.iter().map(|card| self.name(card)).collect();
                format!(
                    "on the kings' pile this {} continues {place} backwards: {}",
                    run[run.len() - 1],
                    run.join(" ")
                )
            }
            Kind::Drawn => "this move was drawn by lot".into(),

            Kind::Costly => format!(
                "careful: this move cuts the chance of a win from {n}% to {m}%, so it is better {}",
                self.instead(["to put", "to deal", "to turn", "to reshuffle"])
            ),
            Kind::Better => "it is better than this player's move".into(),
            Kind::AsGood => "it is about as good".into(),
            Kind::Riskier => format!("it has about {n} times the risk of losing"),
            Kind::LostAnyway => "the game is lost either way".into(),
            Kind::Blocks if as_they_lie => format!(
                "it leaves no win without a reshuffle: {}",
                self.block("then ")
            ),
            Kind::Blocks => format!("it loses the game: {}", self.block("then ")),
            Kind::Loses if is_hidden => {
                "it loses the game, in whatever order the last cards come".into()
            }
            Kind::Loses => "it loses the game, however the last cards are played".into(),
            Kind::ShutsOut => format!(
                "it leaves no room for {}: if one comes next, it blocks the piles wherever it goes",
                a(0)
            ),
            Kind::WrongOrder => format!(
                "it puts the {card} over {other_lying}, but {place} {needs} the {other} first"
            ),
            Kind::Buries => format!("it buries {lying}, which can then no longer serve {place}"),
            Kind::Covers if n == 0 => format!("it covers {lying}, which fits {place} now"),
            Kind::Covers => format!(
                "it covers {lying}, which {place} can use after {}",
                count(n, "more card")
            ),
            Kind::Leaves => format!("it leaves {lying} unplayed, though it fits {place} now"),
            Kind::FillsPile => {
                "it uses up an empty pile, where a later card would bury nothing".into()
            }
            Kind::BreaksRun => format!(
                "it covers {lying}, where {} still to come could lie in order for {place}",
                a(1)
            ),
            Kind::TakesPlace => format!("it takes the place on {place} that suits {lying}"),
            Kind::Spends => format!("it uses up {} that could also serve {place}", a(0)),
            Kind::Gambles => "it reshuffles cards that can be won as they lie".into(),
            Kind::WorseReshuffle => "it leads to a worse place to reshuffle".into(),
            Kind::RatedLower => "it has a lower chance, though no single card shows why".into(),

            Kind::LostDeal => "these cards could not be won from the start".into(),
            Kind::LostReshuffle => {
                format!("the reshuffle at move {n} dealt cards that cannot be won")
            }
            Kind::LostBy => format!("after move {n}, no win was left"),
            Kind::Saved => format!(
                "as the cards lay, move {n} lost the game, and {} would have saved it",
                self.instead(DOING)
            ),
            Kind::KeptOpen => format!(
                "at move {n}, {} would have kept a win possible with the cards turned so far",
                self.instead(DOING)
            ),
            Kind::Foreseeable => "the move played was also an error by what you could see".into(),
            Kind::Unforeseeable => {
                "by what you could see, the move played cost little, so that was mostly bad luck"
                    .into()
            }
        }
    }

    /// The move that takes the reason's card to its place, or else the one that moves no single card.
    fn instead(&self, [put, deal, turn, reshuffle]: [&str; 4]) -> String {
        match (self.reason.cards(), self.reason.places()) {
            ([card], [place]) => format!("{put} {} on {}", self.lying(card), self.area(*place)),
            _ if self.view.stock_len() > 0 => format!("{deal} the next row"),
            _ if self.game.has_stock() => format!("{turn} the waste over"),
            _ => reshuffle.into(),
        }
    }

    /// Why a foundation takes a card.
    fn fit(&self, wanted: &str, place: &str) -> String {
        match (self.game.operation(), self.reason.cards()) {
            (Some(operation), [card, first, second]) => {
                let [card, first, second] = [card, first, second].map(|card| card.rank.get());
                let sum = match operation {
                    Operation::Add => format!("{first} + {second} = {}", first + second),
                    Operation::Subtract if first >= second => {
                        format!("{first} - {second} = {card}")
                    }
                    Operation::Subtract => {
                        format!("borrowing ten, {} - {second} = {card}", first + 10)
                    }
                };
                format!("{sum}, so {wanted} goes on {place}")
            }
            (Some(_), [_, _]) => format!("{wanted} is the second starting card of {place}"),
            (None, [_, last]) => match (self.game.times_tables(), self.reason.places()) {
                (Some((steps, _)), &[Area::Foundation(f)]) => {
                    let (last, step) = (last.rank.get(), steps[f]);
                    format!(
                        "{last} + {step} = {}, so {wanted} goes on {place}",
                        last + step
                    )
                }
                _ => format!("{wanted} follows the {} on {place}", self.name(last)),
            },
            _ => format!("{wanted} starts {place}"),
        }
    }

    /// Names the cards that block each other. A face-up card among them goes to the reason's place.
    fn block(&self, then: &str) -> String {
        let cards = self.reason.cards();
        let pile = |card: &Card| match (card.area, self.reason.places()) {
            (Area::Stock, &[target]) => target,
            (area, _) => area,
        };
        let stacks: Vec<&[Card]> = cards.chunk_by(|a, b| pile(a) == pile(b)).collect();
        let named = |stack: &&[Card]| {
            let names: Vec<&str> = stack.iter().map(|card| self.name(card)).collect();
            format!(
                "the {} in {}",
                names.join(" over "),
                self.area(pile(&stack[0]))
            )
        };
        let places = stacks.iter().map(|stack| self.area(pile(&stack[0])));
        match (&stacks[..], cards.len() <= MOST_BLOCKERS) {
            ([one], true) => format!("{} {then}cannot go up in that order", named(one)),
            ([one], false) => format!(
                "the cards in {} {then}cannot go up in their order",
                self.area(pile(&one[0]))
            ),
            (_, true) => format!(
                "{} {then}block each other",
                listed(stacks.iter().map(named), "and")
            ),
            (_, false) if stacks.len() > MOST_STACKS => {
                format!("every way on {then}ends with the wanted cards buried")
            }
            (_, false) => format!("cards in {} {then}block each other", listed(places, "and")),
        }
    }

    fn name(&self, card: &Card) -> &'static str {
        self.game.rank_name(card.rank)
    }

    /// `the 7 in pile 2`, or `the 7` for the face-up card.
    fn lying(&self, card: &Card) -> String {
        match card.area {
            Area::Stock | Area::Unseen => format!("the {}", self.name(card)),
            area => format!("the {} in {}", self.name(card), self.area(area)),
        }
    }

    fn area(&self, area: Area) -> String {
        match area {
            Area::Foundation(foundation) => foundation_name(self.game, &self.view, foundation),
            _ => self.game.area_name(area),
        }
    }
}

fn foundation_name(game: &Game, layout: &Layout, foundation: usize) -> String {
    const STEPS: [&str; 12] = [
        "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens",
        "elevens", "twelves",
    ];
    let step = |foundation: usize| {
        if let Some((steps, _)) = game.times_tables() {
            return STEPS.get(usize::from(steps[foundation]) - 1);
        }
        let pairs = layout.sequence(foundation).windows(2);
        let mut steps = pairs.map(|pair| usize::from(pair[1].get() + 25 - pair[0].get()) % 13);
        let first = steps.next()?;
        steps
            .all(|step| step == first)
            .then(|| STEPS[..8].get(first))?
    };
    let alike = (0..layout.foundation_count()).filter(|&other| step(other) == step(foundation));
    match step(foundation) {
        Some(name) if game.operation().is_none() && alike.count() == 1 => format!("the {name}"),
        _ => format!("{} {}", game.foundation_word(), foundation + 1),
    }
}

fn transfers(n: usize) -> String {
    match n {
        1 => "moving it".into(),
        _ => format!(
            "moving it, with {} after it,",
            count(n - 1, "more transfer")
        ),
    }
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: impl Iterator<Item = String>, and: &str) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {and} {last}", most.join(", ")),
        items => items.concat(),
    }
}
