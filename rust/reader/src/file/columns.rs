//! What each column of a table means, decided once from its name and its first cells.

use std::collections::{BTreeMap, HashMap};

use sumitaire::notation::quote;
use sumitaire::{Error, Game};

use crate::cards::deal::{are_card_numbers, fan_size};
use crate::text::words::{count_up, numbers, whole};
use crate::text::{Role::*, *};

/// What is done with the cells of a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// What its name says.
    As(Role),
    /// The value of one of the game's options.
    Rule(&'static str),
    /// The part of the table that the row's cards are in, or the number of their pile.
    Place,
}

pub struct Columns {
    pub names: Vec<String>,
    pub uses: Vec<Use>,
    /// The columns that together hold the stock or the fans, in order.
    pub cards: Vec<usize>,
    /// What forbids reading any cards.
    pub fault: Option<Error>,
    /// The column of labels, if none has a name that says so.
    pub label: Option<usize>,
    pub is_csv: bool,
    /// The cells last found to agree with the game, since checking them is slow.
    pub agreed: Vec<String>,
}

impl Columns {
    /// In CSV, a first column that has no other use holds labels.
    pub fn new(game: &Game, names: &[String], sample: &[Vec<String>], is_csv: bool) -> Self {
        // A spreadsheet pads the header to the width of the rows.
        let last = names.iter().rposition(|name| !name.is_empty());
        let names = &names[..last.map_or(0, |last| last + 1)];
        let fields: Vec<_> = names.iter().map(|name| Field::named(name)).collect();
        let column = |at: usize| {
            Vec::from_iter(sample.iter().map(|row| row.get(at).map_or("", |cell| cell)))
        };
        let columns: Vec<_> = (0..names.len()).map(column).collect();
        let cards = card_columns(game, &fields, &columns);
        let is_short = |&at: &usize| !columns[at].iter().any(|cell| is_most_of_a_deal(game, cell));
        let spills = |row: &Vec<String>| row.iter().skip(names.len()).any(|cell| !cell.is_empty());
        let is_long = (1..=fan_size(game).max(1)).contains(&cards.len())
            && cards.iter().all(is_short)
            && !sample.iter().any(spills);
        let has_deal = fields
            .iter()
            .any(|one| matches!(one.role, Cards | Deal | Number | PySol));
        let used = |(at, field): (usize, &Field<'_>)| {
            let filled = || columns[at].iter().copied().filter(|cell| !cell.is_empty());
            let is_cards = |cell: &str| {
                holds_cards(game, cell, 1)
                    || cell.contains(['?', '/', '['])
                    || whole(cell).len() > 2 && is_digits(cell)
            };
            let (is_plain, are_numbers) = (!filled().any(is_cards), numbers(filled()).is_some());
            let rule = game
                .all_options()
                .into_iter()
                .find(|(name, _)| among(&field.name.replace(' ', "_"), name));
            let names_part = |cell: &str| Field::named(cell).role.is_part();
            match (field.role, rule) {
                _ if cards.contains(&at) => Use::As(Cards),
                (Piles, _)
                    if is_long && are_numbers && field.number.is_none() && !field.is_plural() =>
                {
                    Use::Place
                }
                (Unknown | Name | Order, _)
                    if cards.len() == 1
                        && 2 * filled().filter(|cell| names_part(cell)).count() > sample.len() =>
                {
                    Use::Place
                }
                (_, Some(("start", _))) if !filled().all(|cell| among(cell, "laid empty two")) => {
                    Use::As(Unknown)
                }
                (_, Some((name, _))) if is_plain && !(is_long && name == "fan") => Use::Rule(name),
                // Beside a whole deal, such a name may be that of a count or a remark.
                (Foundations | Starts | Piles | Waste | Hand | Shuffle, _)
                    if has_deal && is_plain && field.number.is_none() =>
                {
                    Use::As(Unknown)
                }
                (Position, _)
                    if are_numbers || is_long && !filled().any(|cell| cell.contains('=')) =>
                {
                    Use::As(Order)
                }
                (Cards | Stock | Unknown, _)
                    if is_long
                        && are_numbers
                        && (field.name.contains('#')
                            || among(&field.stem, "draw turn slot sequence")) =>
                {
                    Use::As(Order)
                }
                (Cards | Stock | Rank, _) => Use::As(Unknown),
                (Deal | Number | Game, _) if field.number.is_some() => Use::As(Unknown),
                (role, _) => Use::As(role),
            }
        };
        let uses: Vec<_> = fields.iter().enumerate().map(used).collect();
        let mut fault = cards
            .first()
            .and_then(|&at| fields[at].check_direction(game).err());
        for at in (0..uses.len()).filter(|_| is_long && cards.len() == 1) {
            if matches!(uses[at], Use::As(Unknown | Name | Deal | Number))
                && could_move(game, &columns[at], &columns[cards[0]])
            {
                let name = quote(&names[at]);
                fault = Some(error!(
                    Ambiguous,
                    "{name} could hold other cards, or give these another order; name it \"position\" if it gives their order, or else remove it"
                ));
            }
        }
        let is_free = |&one: &Use| one == Use::As(Unknown) || one == Use::As(Order) && !is_long;
        let has_labels =
            is_csv && !uses.contains(&Use::As(Name)) && uses.first().is_some_and(is_free);
        Self {
            names: names.into(),
            uses,
            cards,
            fault,
            label: has_labels.then_some(0),
            is_csv,
            agreed: vec![String::new(); names.len()],
        }
    }
}

/// The columns of the stock or the fans. If no name says which they are, their look does, and the
/// deck will confirm it.
fn card_columns(game: &Game, fields: &[Field<'_>], columns: &[Vec<&str>]) -> Vec<usize> {
    let series = series(game, fields);
    let is_words =
        |&at: &usize| fields[at].role == Unknown && tally_text(game, &columns[at].join(" ")).1 > 0;
    if deals_in(game, series.len()) > 0 || !series.is_empty() && !series.iter().any(is_words) {
        return series;
    }
    let has = |role| {
        fields
            .iter()
            .any(|field| field.role == role && field.number.is_none())
    };
    let has_number = has(Deal) || has(Number) || has(PySol) || has(Position) && has(Cards);
    let merit = |at: usize| {
        let (field, cells) = (&fields[at], &columns[at]);
        let first = cells[..cells.len().min(game.deck().len())].join(" ");
        let has_deals = || {
            cells.iter().any(|cell| is_most_of_a_deal(game, cell))
                || crate::cards(game, &first).is_ok()
        };
        let are_ranks = || has(Suit) && cells.iter().all(|cell| tally_text(game, cell) == (1, 0));
        match field.role {
            _ if fields.len() > 1 && are_card_numbers(cells.iter().copied()) => None,
            Stock if !has_number || has_deals() || fields.iter().any(|one| one.role < Stock) => {
                Some(0)
            }
            Cards => Some(1),
            Rank if !has_number || has(Suit) || has_deals() => {
                Some(2 + u8::from(among(&field.stem, "value code")))
            }
            Unknown | Name | Order if has_deals() => Some(4),
            Number | Unknown if are_ranks() => Some(5),
            Name if are_ranks() => Some(6),
            _ => None,
        }
    };
    let best = (0..fields.len())
        .filter_map(|at| Some((merit(at)?, at)))
        .min();
    Vec::from_iter(best.map(|(_, at)| at))
}

/// Whether a column beside single cards or fans could hold other cards, or say where each belongs.
/// It cannot if it follows from the card, rises down the page, or numbers the cards of a sorted deck.
fn could_move(game: &Game, cells: &[&str], cards: &[&str]) -> bool {
    let decides = |keys: &[String], values: &[&str]| {
        let seen: HashMap<_, _> = keys.iter().zip(values).collect();
        seen.len() < keys.len()
            && keys
                .iter()
                .zip(values)
                .all(|(key, value)| seen[key] == value)
    };
    let ranks = Vec::from_iter(
        cards
            .iter()
            .map(|card| format!("{:?}", crate::card(game, card).ok())),
    );
    let filled = || cells.iter().copied().filter(|cell| !cell.is_empty());
    let Some(numbers) = numbers(filled()) else {
        let others = filled().filter(|cell| crate::card(game, cell).is_ok());
        let is_same =
            |(cell, card): (&&str, &&str)| crate::card(game, cell) == crate::card(game, card);
        let changes = cells.chunk_by(|a, b| a == b).count();
        let is_short = filled().count() < cells.len();
        return 2 * others.count() > filled().count()
            && !cells.iter().zip(cards).all(is_same)
            && (is_short || changes > 9);
    };
    if numbers.len() < cells.len() {
        return !numbers.is_sorted();
    }
    let ranked = Vec::from_iter(ranks.iter().map(|rank| &**rank));
    let is_id = |by: fn(u64) -> u64| {
        decides(
            &Vec::from_iter(numbers.iter().map(|&n| by(n).to_string())),
            &ranked,
        )
    };
    let in_blocks = numbers
        .chunk_by(|a, b| a == b)
        .rev()
        .skip(1)
        .all(|run| run.len() >= game.blank().pile_count());
    !(numbers.is_sorted()
        || in_blocks
        || decides(&ranks, cells)
        || is_id(|n| n % 13)
        || is_id(|n| n / 4)
        || is_id(|n| n.wrapping_sub(1) / 4))
}

/// The columns such as `card 1` to `card 48` or `fan 1` to `fan 9`, in the order of their numbers.
pub fn series(game: &Game, fields: &[Field<'_>]) -> Vec<usize> {
    let mut families: BTreeMap<String, Vec<(Vec<u64>, usize)>> = BTreeMap::new();
    for (at, field) in fields.iter().enumerate() {
        let words = plain_words(field.name);
        let (digits, stem): (Vec<_>, Vec<_>) = words
            .iter()
            .map(|word| &**word)
            .partition(|word| is_digits(word));
        let is_other = matches!(field.role, Deal | Game | Suit | Derived);
        if let Some(key @ [_, ..]) = numbers(digits).filter(|_| !is_other).as_deref() {
            families
                .entry(stem.concat())
                .or_default()
                .push((key.into(), at));
        }
    }
    let (fan, fans) = (fan_size(game), game.blank().pile_count());
    let mut best = Vec::new();
    for (stem, mut family) in families {
        // Bare numbers could be cards, unless they count without a gap and are no fan.
        let (size, names) = (family.len(), family.iter().map(|(_, at)| fields[*at].name));
        let counts =
            !stem.is_empty() || size != fan && (count_up(names.clone()) || count_up(names.rev()));
        let is_fans =
            fan > 0 && (size == fans || size == fan && !fields[family[0].1].role.is_part());
        family.sort();
        family.dedup_by(|a, b| a.0 == b.0);
        if counts
            && (is_fans || deals_in(game, size) > 0)
            && family.len() == size
            && size > best.len().max(1)
            && family[0].0[0] <= 1
        {
            best = family.into_iter().map(|(_, at)| at).collect();
        }
    }
    best
}
