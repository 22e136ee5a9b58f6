//! `worksheet`: a sheet for each child of a class, and an answer key, as one HTML document.

mod drawing;
mod key;
mod sheet;
mod sums;

use std::collections::HashSet;
use std::fmt::Display;

use maud::{DOCTYPE, PreEscaped, html};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sumitaire::advice::{Wanted, find_deal};
use sumitaire::lines::natural_line;
use sumitaire::{Clock, Game, Move, Position, Solution, Solver, Verdict};
use sumitaire_reader as read;

use crate::fields::{GradeOrAny, Number, Score, Seconds, wanted};
use crate::request::dealt;
use crate::{Class, Error, Work};

/// The most sheets in one document.
const MAX_SHEETS: usize = 200;
/// A game with few cards repeats its deals. After this many repeats in a row, it has no more.
const MAX_REPEATS: usize = 500;

/// A game, and how many sheets with winnable deals of it to print.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorksheetRequest {
    /// A game's spelling, such as `short-chain:fan=3`.
    game: String,
    /// How many sheets.
    #[schemars(range(min = 1, max = MAX_SHEETS))]
    count: i64,
    /// The first deal number to try; 1 by default.
    deal: Option<Number>,
    /// Give every child the one deal that `deal` or `cards` names.
    #[serde(default)]
    same: bool,
    /// With `same`: a deal or a position, as a person might type it.
    cards: Option<String>,
    /// Take only deals of this grade.
    grade: Option<GradeOrAny>,
    /// Take only deals that a fallible player loses at most this share of the time.
    max_score: Option<Score>,
    /// Seconds to search for, in all. A server's limit is the default and the most.
    timeout: Option<Seconds>,
}

/// Sheets for a class.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Worksheet {
    /// The number of each sheet's deal, as text. A deal that was given as `cards` has none.
    deals: Vec<String>,
    /// A document that needs no other file, and prints on A4 and on Letter.
    html: String,
}

/// One child's deal, and a way to win it without a reshuffle.
struct Task {
    /// Its number, unless it was given as cards.
    deal: Option<String>,
    start: Position,
    moves: Vec<Move>,
}

impl Task {
    /// `None` if no win is found.
    fn new(deal: Option<String>, start: Position, solution: &Solution) -> Option<Self> {
        let table = start
            .table()
            .filter(|_| solution.verdict == Verdict::Winnable)?;
        let moves = natural_line(table, &solution.moves);
        Some(Self { deal, start, moves })
    }

    fn name(&self) -> String {
        let number = self.deal.as_ref();
        number.map_or("your own cards".into(), |number| format!("deal {number}"))
    }
}

pub(crate) fn worksheet(request: WorksheetRequest, work: &Work<'_>) -> Result<Worksheet, Error> {
    let game = read::game(&request.game)?;
    let count = usize::try_from(request.count)
        .ok()
        .filter(|count| (1..=MAX_SHEETS).contains(count));
    let count = count.ok_or_else(|| {
        Error::request(format!(
            "count: give a number from 1 to {MAX_SHEETS}, not {}",
            request.count
        ))
    })?;
    let wanted = wanted(request.grade.as_ref(), None, request.max_score)?;
    let tasks = if request.same {
        vec![shared_task(&game, &request, wanted, work)?]
    } else {
        let first = first_deal(&request)?;
        tasks(
            &game,
            count,
            wanted,
            first,
            &work.start(request.timeout, None)?,
        )?
    };
    let sheets = || tasks.iter().cycle().take(count);
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=730";
                title { (title(&game)) " worksheets" }
                style { (PreEscaped(include_str!("sheets.css"))) }
            }
            body {
                @for (number, task) in (1..).zip(sheets()) { (sheet::sheet(number, task)) }
                (key::key(&game, &tasks, request.same))
            }
        }
    };
    Ok(Worksheet {
        deals: sheets().filter_map(|task| task.deal.clone()).collect(),
        html: document.into_string(),
    })
}

fn first_deal(request: &WorksheetRequest) -> Result<u64, Error> {
    if request.cards.is_some() {
        return Err(Error::request(
            "cards: they are one deal, so give `same` too",
        ));
    }
    let first = request.deal.as_ref().map_or(Some(1), |number| {
        read::deal_number(&number.text).ok()?.ours()
    });
    first.ok_or_else(|| Error::request(format!("deal: give a whole number from 0 to {}", u64::MAX)))
}

/// The one deal of a whole class.
fn shared_task(
    game: &Game,
    request: &WorksheetRequest,
    wanted: Wanted,
    work: &Work<'_>,
) -> Result<Task, Error> {
    let (deal, cards) = (request.deal.as_ref(), request.cards.as_deref());
    if deal.is_some() == cards.is_some() || wanted != Wanted::default() {
        return Err(Error::request(
            "same: name one deal, and give no grade or score",
        ));
    }
    let start = dealt(game, deal, cards)?;
    let solution = sumitaire::solve(
        start.known_table()?,
        &work.start(request.timeout, None)?.left(),
    );
    let cause = match solution.verdict {
        Verdict::Unwinnable if !game.has_stock() && start.layout().redeals_left() > 0 => {
            "this deal cannot be won without a reshuffle"
        }
        Verdict::Unwinnable => "this deal cannot be won",
        _ => "no win of this deal was found in time",
    };
    Task::new(
        deal.map(|number| number.text.trim().into()),
        start,
        &solution,
    )
    .ok_or_else(|| Error::new(Class::NoDeal, format!("{cause}, so it has no answer key")))
}

fn tasks(
    game: &Game,
    count: usize,
    wanted: Wanted,
    first: u64,
    clock: &Clock<'_>,
) -> Result<Vec<Task>, Error> {
    let (mut tasks, mut seen, mut solver) = (Vec::new(), HashSet::new(), Solver::new());
    let (mut next, mut repeats) = (Some(first), 0);
    while tasks.len() < count {
        let short = |cause: &dyn Display| {
            let found = tasks.len();
            Error::new(
                Class::NoDeal,
                format!("only {found} of the {count} deals were found: {cause}"),
            )
        };
        let from = next.filter(|_| repeats < MAX_REPEATS);
        let from = from.ok_or_else(|| short(&"the others repeat them"))?;
        let deal = find_deal(game, wanted, from, &clock.left()).map_err(|error| {
            if tasks.is_empty() {
                error.into()
            } else {
                short(&error)
            }
        })?;
        next = deal.checked_add(1);
        let start = game.deal(deal);
        if !seen.insert(start.cards()) {
            repeats += 1;
            continue;
        }
        repeats = 0;
        let solution = solver.solve(start.known_table()?, &clock.left());
        tasks.extend(Task::new(Some(deal.to_string()), start, &solution));
    }
    Ok(tasks)
}

/// `Short Chain`, for `short-chain`.
fn title(game: &Game) -> String {
    game.name()
        .split('-')
        .map(capital)
        .collect::<Vec<_>>()
        .join(" ")
}

fn capital(word: &str) -> String {
    let mut letters = word.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
