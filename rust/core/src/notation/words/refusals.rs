//! Errors in words.

use std::fmt;

use super::{count, quote};
use crate::error::{BadSetup, Cause};
use crate::game::BadGame;
use crate::rules::{Counts, Illegal, MAX_CARDS, MAX_FOUNDATIONS, MAX_PILES, MAX_WASTE_PILES};
use crate::{Error, Game, Layout, Rank};

impl Error {
    /// The cause in words, without the line and the move that `Display` puts first.
    pub fn reason(&self) -> String {
        match self.cause() {
            Cause::Game(why) => bad_game(*why),
            Cause::Setup(game, why) => bad_setup(game, why),
            Cause::Move(game, layout, mv, why) => {
                format!("{mv} is illegal: {}", illegal(game, layout, *why))
            }
            Cause::OrderUnknown => "this position leaves the order of the stock out".into(),
            Cause::KingsWithoutStock => {
                "the kings player needs a game with a stock, and this one has none".into()
            }
            Cause::KingsWithOtherStock => {
                "the kings player needs a stock that is played once, a card at a time".into()
            }
            Cause::Text(_, words) => words.clone(),
        }
    }

    /// After a wrong card in a chain game, the sum to try again, without its answer: `9 + 7 = ?`.
    pub fn prompt(&self) -> Option<String> {
        match self.cause() {
            Cause::Move(game, layout, _, Illegal::DoesNotFit { foundation, .. }) => {
                Some(game.sum(layout, usize::from(*foundation))? + " = ?")
            }
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.place().line, self.place().step) {
            (Some(line), Some(step)) => write!(f, "line {line}, move {step}: ")?,
            // The reason starts with the rest of the place: "line 3, card 21: ...".
            (Some(line), None) if self.place().card.is_some() => write!(f, "line {line}, ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(step)) => write!(f, "move {step}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.reason())
    }
}

impl std::error::Error for Error {}

fn bad_game(why: BadGame) -> String {
    match why {
        BadGame::Foundations(n) => {
            format!("a game has 1 to {MAX_FOUNDATIONS} foundations, not {n}")
        }
        BadGame::EmptyFoundation(f) => format!("foundation {} has no cards", f + 1),
        BadGame::Cards(n) => format!("a game has at most {MAX_CARDS} cards, and this one has {n}"),
        BadGame::ShortFoundation(f) => {
            format!(
                "foundation {} has only one card, but start=two lays out two",
                f + 1
            )
        }
        BadGame::NothingToDeal { start } => {
            format!("with start={start}, this game has no card left to deal")
        }
        BadGame::NoStartsToKeep => {
            "keep_starts=on needs starting cards that are laid out; add start=laid".into()
        }
        BadGame::Reserve(most) => format!("this game has cards for a reserve of at most {most}"),
        BadGame::PilesAndReserve => format!(
            "a game with a reserve has at most {} piles",
            MAX_WASTE_PILES - 1
        ),
        BadGame::Fans { option, fan, fans } => {
            format!("a game has at most {MAX_PILES} fans, and {option}={fan} would make {fans}")
        }
    }
}

fn bad_setup(game: &Game, why: &BadSetup) -> String {
    let (noun, pile_word) = (game.foundation_word(), game.pile_word());
    let foundation = |f: usize| format!("{noun} {}", f + 1);
    let (foundations, redeals) = (game.blank().foundation_count(), game.blank().redeals_left());
    let when = |reshuffled| if reshuffled { " after a reshuffle" } else { "" };
    match *why {
        BadSetup::Foundations(n) => format!(
            "the position lists {}, not {foundations}; part them with \"/\", and write \"-\" for an empty one",
            count(n, noun)
        ),
        BadSetup::Starts(n) => format!(
            "the position lists {}, not {foundations}",
            count(n, "starting card")
        ),
        BadSetup::NoStart(f) => format!("{} needs a starting card from A to K", foundation(f)),
        BadSetup::WrongStart(f, card) => {
            format!("{} starts with {}", foundation(f), game.rank_name(card))
        }
        BadSetup::Unlaid(f, height, card) => format!(
            "{} {}, but its {} is laid out before play",
            foundation(f),
            if height == 0 {
                "is empty"
            } else {
                "has one card"
            },
            game.rank_name(card)
        ),
        BadSetup::OutOfSequence(f, ref sequence, ref cards) => {
            format!(
                "{} must go {}, but holds {}",
                foundation(f),
                game.spell(sequence),
                quote(&game.spell(cards))
            )
        }
        BadSetup::WhichHeight(f, card) => format!(
            "{} has more than one {}; list all the cards on it",
            foundation(f),
            game.rank_name(card)
        ),
        BadSetup::WhetherReshuffled => format!(
            "these {pile_word}s could come from a reshuffle; say how many are left, as in redeals_left={redeals}"
        ),
        BadSetup::Piles {
            found,
            most,
            reshuffled,
        } => {
            format!(
                "the position has {}, but {game} has at most {most}{}",
                count(found, pile_word),
                when(reshuffled)
            )
        }
        BadSetup::Overfull {
            pile,
            found,
            most,
            reshuffled,
        } => {
            format!(
                "{pile_word} {} has {}, but holds at most {most}{}",
                pile + 1,
                count(found, "card"),
                when(reshuffled)
            )
        }
        BadSetup::Cards {
            ref found,
            stock: None,
        } => {
            format!(
                "the position has more cards of a rank than the deck: {}",
                too_many(game, tally(found), widen(game.all_cards())).unwrap_or_default()
            )
        }
        BadSetup::Cards { ref found, stock } => {
            let advice = if stock == Some(1) {
                ". To leave the rest of the stock out, end it with \"?\""
            } else {
                ""
            };
            wrong_cards(game, "the position", found, game.all_cards()) + advice
        }
        BadSetup::Reserve(_) if game.rules().reserve == 0 => {
            format!("{} has no reserve", game.name())
        }
        BadSetup::Reserve(found) => format!(
            "the reserve has {}, but holds at most {}",
            count(found, "card"),
            game.rules().reserve
        ),
        BadSetup::NoReserve => {
            "the position leaves the reserve out; list it, or write \"-\" if it is empty".into()
        }
        BadSetup::Stock => format!("{} has no stock", game.name()),
        BadSetup::Redeals(left) => format!(
            "{game} allows {}, so {left} cannot be left",
            count(redeals.into(), redeal_word(game))
        ),
        BadSetup::FaceUp(card) => format!(
            "the {} is face up; play it before turning a card",
            game.rank_name(card)
        ),
        BadSetup::NotInStock(card) | BadSetup::TooFewInStock(card, 0) => {
            format!("no {} is left in the stock", game.rank_name(card))
        }
        BadSetup::TooFewInStock(card, left) => format!(
            "the row has too many of the {}: the stock has only {left} left",
            game.rank_name(card)
        ),
        BadSetup::NoFaceUp => format!(
            "no card of the stock is face up in {}; name a row of real cards as in deal:7K23",
            game.name()
        ),
        BadSetup::RowSize { found, size } => {
            format!("the row has {}, not {size}", count(found, "card"))
        }
        BadSetup::OtherRow(ref row) => format!("the stock's next row is {}", game.spell(row)),
    }
}

/// What players call a redeal.
fn redeal_word(game: &Game) -> &'static str {
    if game.has_stock() {
        "redeal"
    } else {
        "reshuffle"
    }
}

type Tally = [usize; Rank::COUNT];

fn tally(cards: &[Rank]) -> Tally {
    std::array::from_fn(|rank| cards.iter().filter(|card| card.index() == rank).count())
}

fn widen(counts: Counts) -> Tally {
    counts.map(usize::from)
}

/// The cards that `these` has and `those` lacks, as in `one 7 and two Ks`, and whether it is one card.
fn surplus(game: &Game, these: Tally, those: Tally) -> Option<(String, bool)> {
    const NUMBERS: [&str; 8] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    let more = |rank: Rank| these[rank.index()].saturating_sub(those[rank.index()]);
    let named = |rank: Rank| match (more(rank), game.rank_name(rank)) {
        (0, _) => None,
        (1, name) => Some(format!("one {name}")),
        (n @ 2..=9, name) => Some(format!("{} {name}s", NUMBERS[n - 2])),
        (n, name) => Some(format!("{n} of the {name}s")),
    };
    let names: Vec<_> = Rank::all().filter_map(named).collect();
    let list = match names.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    };
    Some((list, Rank::all().map(more).sum::<usize>() == 1))
}

fn too_many(game: &Game, have: Tally, want: Tally) -> Option<String> {
    let (cards, one) = surplus(game, have, want)?;
    Some(format!(
        "there {} {cards} too many",
        if one { "is" } else { "are" }
    ))
}

/// `the deal has 47 cards, not 48: one 7 is missing`. `deck` counts the cards wanted of each rank.
pub fn wrong_cards(game: &Game, what: &str, found: &[Rank], deck: [u8; Rank::COUNT]) -> String {
    let (have, want) = (tally(found), widen(deck));
    let total: usize = want.iter().sum();
    let size = format!("{what} has {}, not {total}", count(found.len(), "card"));
    // With so few cards or so many, a list of the ranks would only hide the cause.
    if 2 * found.len().abs_diff(total) > total.max(12) {
        return size;
    }
    let missing = surplus(game, want, have)
        .map(|(cards, one)| format!("{cards} {} missing", if one { "is" } else { "are" }));
    let faults: Vec<_> = missing
        .into_iter()
        .chain(too_many(game, have, want))
        .collect();
    if found.len() == total {
        format!("{what} has the wrong cards: {}", faults.join(", and "))
    } else {
        format!("{size}: {}", faults.join(", and "))
    }
}

fn illegal(game: &Game, layout: &Layout, why: Illegal) -> String {
    let (pile, foundation) = (game.pile_word(), game.foundation_word());
    let number = |index: u8| usize::from(index) + 1;
    let none = |noun, index, all| {
        format!(
            "there is no {noun} {}; the table has {}",
            number(index),
            count(all, noun)
        )
    };
    match why {
        Illegal::NoRows if game.has_stock() => {
            "this game's stock is played a card at a time, as in s-p1".into()
        }
        Illegal::NoStock | Illegal::NoRows => "this game has no stock".into(),
        Illegal::StockSpent => "the stock is empty".into(),
        Illegal::DealtInRows => "this game's stock is dealt in rows, with the move deal".into(),
        Illegal::NotTurned => "the next card of the stock has not been named yet".into(),
        Illegal::RowNotNamed => {
            "the stock's order is left out, so name the row's cards, as in deal:7K23".into()
        }
        Illegal::NoPile(j) => none(pile, j, layout.pile_count()),
        Illegal::NoFoundation(f) => none(foundation, f, layout.foundation_count()),
        Illegal::EmptyPile(j) => format!("{pile} {} is empty", number(j)),
        Illegal::NoReserve => "this game has no reserve".into(),
        Illegal::EmptyReserve => "the reserve is empty".into(),
        Illegal::EmptyFoundation(f) => format!("{foundation} {} is empty", number(f)),
        Illegal::StartStays(f) => format!(
            "the card that starts {foundation} {} never moves",
            number(f)
        ),
        Illegal::Complete(f) => format!("{foundation} {} is complete", number(f)),
        Illegal::DoesNotFit {
            card,
            foundation: f,
            needs,
        } => format!(
            "{foundation} {} needs {}, not {}",
            number(f),
            game.a_card(needs),
            game.a_card(card)
        ),
        Illegal::NoTransfers => format!("in this game no card leaves a {foundation}"),
        Illegal::SameFoundation => "the card is already there".into(),
        Illegal::NoRedeals => format!("this game has no {}", redeal_word(game)),
        Illegal::RedealsSpent => format!("no {} is left", redeal_word(game)),
        Illegal::StockLeft(cards) => format!("the stock still has {}", count(cards.into(), "card")),
        Illegal::StillPlayable(j) => {
            let card = game.spell(layout.piles.top(j.into()).as_slice());
            format!(
                "the {card} on {pile} {} still fits a {foundation}",
                number(j)
            )
        }
        Illegal::NothingToRedeal if game.has_stock() => "no card is left to turn over".into(),
        Illegal::NothingToRedeal => "no card is left to reshuffle".into(),
        Illegal::NoShuffle => {
            "the piles are turned over without a shuffle, so name no cards".into()
        }
        Illegal::WrongCards => "those are not the cards left in the fans".into(),
    }
}
