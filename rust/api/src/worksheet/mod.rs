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
use sumitaire::{Clock, Game, Move, Position, Solver, Verdict};
use sumitaire_reader as read;

use crate::fields::{GradeOrAny, Number, Score, Seconds, wanted};
use crate::{Class, Error, Work};

/// The most sheets in one document.
const MAX_SHEETS: usize = 200;
/// A game with few cards repeats its deals. After this many repeats in a row, it has no more.
const MAX_REPEATS: usize = 500;

/// A game, and how many different winnable deals of it to print.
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
    /// The number of each sheet's deal, as text.
    deals: Vec<String>,
    /// A document that needs no other file, and prints on A4 and on Letter.
    html: String,
}

/// One child's deal, and a way to win it without a reshuffle.
struct Task {
    deal: u64,
    start: Position,
    moves: Vec<Move>,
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
    let first = request.deal.as_ref().map_or(Some(1), |number| {
        read::deal_number(&number.text).ok()?.ours()
    });
    let first = first.ok_or_else(|| {
        Error::request(format!("deal: give a whole number from 0 to {}", u64::MAX))
    })?;
    let tasks = tasks(
        &game,
        count,
        wanted,
        first,
        &work.start(request.timeout, None)?,
    )?;
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title(&game)) " worksheets" }
                style { (PreEscaped(include_str!("sheets.css"))) }
            }
            body {
                @for (number, task) in (1..).zip(&tasks) { (sheet::sheet(number, task)) }
                (key::key(&game, &tasks))
            }
        }
    };
    Ok(Worksheet {
        deals: tasks.iter().map(|task| task.deal.to_string()).collect(),
        html: document.into_string(),
    })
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
        if solution.verdict == Verdict::Winnable {
            let moves = natural_line(start.known_table()?, &solution.moves);
            tasks.push(Task { deal, start, moves });
        }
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
