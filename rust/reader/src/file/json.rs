//! Deals in JSON. Each object is a row of a table, with its keys for a header.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use sumitaire::{Error, Game};

use super::Failure;
use super::columns::Columns;
use super::gather::{Gather, Piece, look_like_cards};
use super::lines::{Line, Lines, MAX_DOCUMENT};
use crate::number::is_pysol;
use crate::text::words::count_up;
use crate::text::{Field, Role::*, among, is_digits, is_most_of_a_deal, quick};
use crate::{Result, on_line};

const MAX_LINES: usize = 500_000;
/// How deep values are looked into. What lies deeper is read as text.
const MAX_DEPTH: usize = 4;

/// Keys with their values. A map would silently keep the last of two equal keys.
type Pairs<'a> = Vec<(String, &'a str)>;

struct Object;

impl<'a> Visitor<'a> for Object {
    type Value = Pairs<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> std::result::Result<Pairs<'a>, M::Error> {
        let next = || map.next_entry::<String, &RawValue>().transpose();
        let pairs = std::iter::from_fn(next);
        pairs
            .map(|pair| pair.map(|(key, value)| (key, value.get())))
            .collect()
    }
}

fn object(value: &str) -> serde_json::Result<Pairs<'_>> {
    let mut from = serde_json::Deserializer::from_str(value);
    from.deserialize_map(Object)
        .and_then(|pairs| from.end().map(|()| pairs))
}

fn pairs(value: &str) -> Option<Pairs<'_>> {
    value.starts_with('{').then(|| object(value).ok())?
}

/// The items of an array, or of an object whose keys count them, as pandas writes a column.
fn items(value: &str) -> Option<Vec<&str>> {
    let first = value.trim_start_matches(['{', ' ', '\t', '\n']);
    if let Some(pairs) = (first.starts_with("\"0") || first.starts_with("\"1"))
        .then(|| pairs(value))
        .flatten()
    {
        let keys = || pairs.iter().map(|(key, _)| &**key);
        let counts = count_up(keys()) || keys().eq(["0"]);
        return counts.then(|| pairs.iter().map(|&(_, value)| value).collect());
    }
    let items: Vec<&RawValue> = value
        .starts_with('[')
        .then(|| serde_json::from_str(value).ok())??;
    Some(items.into_iter().map(RawValue::get).collect())
}

#[derive(Default)]
pub struct Json {
    text: String,
    /// Where each line starts in the text, and its number.
    lines: Vec<(usize, usize)>,
    /// The values that wait to be read, the next one last, each with its depth.
    waiting: Vec<(Range<usize>, usize)>,
    /// What the keys of the last object mean, if it was a row.
    columns: Option<Columns>,
}

impl Json {
    /// Takes all the lines, if they are JSON whose values run over several.
    pub fn new(lines: &mut Lines) -> std::result::Result<Self, Failure> {
        let (mut json, head) = (Self::default(), lines.head()?.0);
        let first = head
            .iter()
            .find(|line| !line.is_remark())
            .filter(|line| line.is_json());
        let opens = first.is_some_and(|line| {
            serde_json::from_str::<&RawValue>(&line.text).is_err_and(|error| error.is_eof())
        });
        let start = || head.iter().take(3).map(|line| line.text.trim());
        // Otherwise, lines that are not valid JSON together may be deals one by one.
        let is_document = start().any(|text| {
            text == "{"
                || text.starts_with("[") && text.ends_with('{')
                || text.starts_with("{\"") && text.ends_with([',', '['])
        }) && start().all(|text| pairs(text).is_none());
        if !opens || head.len() < 2 {
            return Ok(json);
        }
        let (all, is_all) = lines.peek(MAX_LINES + 1, MAX_DOCUMENT)?;
        for line in all.iter().filter(|line| !line.is_remark()) {
            json.lines.push((json.text.len(), line.number));
            json.text.extend([&line.text, "\n"]);
        }
        let values = serde_json::Deserializer::from_str(&json.text).into_iter::<&RawValue>();
        match values.collect::<serde_json::Result<Vec<_>>>() {
            Ok(values) if is_all => json.waiting.extend(
                values
                    .iter()
                    .rev()
                    .map(|value| (within(&json.text, value.get()), 0)),
            ),
            Err(error) if (is_all || !error.is_eof()) && !is_document => return Ok(Self::default()),
            Err(error) if is_all || !error.is_eof() => return Err(json.broken(&error).into()),
            _ => refuse!(
                TooLong,
                "a JSON document has at most 4,000,000 bytes and 500,000 lines; write an object a line"
            ),
        }
        lines.skip(usize::MAX);
        Ok(json)
    }

    /// Takes a line, if it is an object or lists deals. A list of cards is text like any other.
    pub fn take_line(&mut self, game: &Game, line: &Line) -> bool {
        let text = line.text.trim().trim_end_matches(',');
        let is_list = || {
            quick(game, text).is_none()
                && items(text).is_some_and(|items| lists_deals(game, &items, true))
        };
        let takes =
            text.starts_with('{') && text.contains('"') || text.starts_with('[') && is_list();
        if takes {
            (self.text, self.lines) = (text.into(), vec![(0, line.number)]);
            self.waiting.push((0..text.len(), 0));
        }
        takes
    }

    fn broken(&self, error: &serde_json::Error) -> Error {
        let line = self
            .lines
            .get(error.line().saturating_sub(1))
            .or(self.lines.last());
        let (words, column) = (error.to_string(), error.column());
        let cause = words.split(" at line ").next().unwrap_or_default();
        let error = error!(Unreadable, "not valid JSON: {cause} at column {column}");
        on_line(line.map_or(1, |&(_, number)| number))(error)
    }

    /// Reads the next value that waits, if there is one.
    pub fn step(&mut self, gather: &mut Gather) -> bool {
        let Some((at, depth)) = self.waiting.pop() else {
            return false;
        };
        let text = std::mem::take(&mut self.text);
        let line = self.lines[self.lines.partition_point(|&(start, _)| start <= at.start) - 1].1;
        match self.read(&text[at], line, depth < MAX_DEPTH, gather) {
            Ok(inner) => self.waiting.extend(
                inner
                    .iter()
                    .rev()
                    .map(|value| (within(&text, value), depth + 1)),
            ),
            Err(error) => gather.push(Piece::bad(line, error)),
        }
        self.text = text;
        true
    }

    /// Reads a value as a row, or gives the deals that it lists.
    fn read<'a>(
        &mut self,
        value: &'a str,
        line: usize,
        may_list: bool,
        gather: &mut Gather,
    ) -> Result<Vec<&'a str>> {
        let game = &gather.game;
        let mut own = match items(value).filter(|items| may_list && lists_deals(game, items, true))
        {
            Some(items) => {
                gather.flush();
                return Ok(items);
            }
            None if value.starts_with('{') => object(value).map_err(|error| self.broken(&error))?,
            None if value.starts_with('[') => vec![("cards".into(), value)],
            None => vec![("deal".into(), value)],
        };
        let last = self.columns.as_ref().map(|columns| &columns.names);
        let is_known =
            |own: &Pairs<'_>| last.is_some_and(|keys| own.iter().map(|(key, _)| key).eq(keys));
        let listed = |(key, value): &(String, &'a str)| {
            let (field, items) = (Field::named(key), items(value)?);
            let are_deals =
                field.role == Deal && field.is_plural() || lists_deals(game, &items, false);
            (are_deals && matches!(field.role, Deal | Unknown | Game | Cards | Stock | Position))
                .then_some(items)
        };
        let list = (may_list && !is_known(&own))
            .then(|| {
                own.iter()
                    .enumerate()
                    .find_map(|(at, pair)| Some((at, listed(pair)?)))
            })
            .flatten();
        list.iter().for_each(|&(at, _)| drop(own.remove(at)));
        let (mut keys, mut cells) = (Vec::new(), Vec::new());
        flatten(own, "", 0, &mut keys, &mut cells);
        let sample = || [cells.iter().map(|cell| cell.to_string()).collect()];
        let known = self.columns.take().filter(|columns| columns.names == keys);
        let mut columns = known.unwrap_or_else(|| Columns::new(game, &keys, &sample(), false));
        let piece = columns.piece(
            game,
            line,
            &Vec::from_iter(cells.iter().map(|cell| cell.trim())),
        );
        let Some((_, deals)) = list else {
            let fault = piece.fault.or_else(|| columns.fault.clone());
            self.columns = Some(columns);
            gather.push(Piece { fault, ..piece });
            return Ok(Vec::new());
        };
        // What stands beside a list of deals may give their rules, but no cards.
        match piece
            .fault
            .filter(|fault| fault.kind() != sumitaire::ErrorKind::Unreadable)
        {
            Some(fault) => Err(fault),
            None if piece.text.is_empty() => Ok(deals),
            None => refuse!(
                Ambiguous,
                "other cards or numbers stand beside a list of deals; write an object for each deal, as pandas does with orient=\"records\""
            ),
        }
    }
}

/// Where `part`, a slice of `text`, lies in it.
fn within(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// Whether the items of a list are deals or rows, and not the cards or the fans of one deal. A list
/// that stands `alone` may be of any objects, or of deal numbers.
fn lists_deals(game: &Game, items: &[&str], alone: bool) -> bool {
    let is_source = |(key, _): &(String, &str)| {
        matches!(
            Field::named(key).role,
            Deal | Number | PySol | Cards | Stock | Rank | Position
        )
    };
    let is_deal = |item: &&str| match pairs(item) {
        Some(pairs) => alone || rank_of(&pairs).is_none() && pairs.iter().any(is_source),
        None => is_most_of_a_deal(game, item) || is_pysol(item.trim_matches('"')),
    };
    let is_high = |item: &&str| item.parse::<u128>().is_ok_and(|number| number > 14);
    let are_numbers =
        alone && items.iter().all(|item| is_digits(item)) && items.iter().any(is_high);
    items.iter().any(is_deal) || are_numbers && !look_like_cards(game, items)
}

/// Makes a cell of every value, with those of an inner position or of options beside the others.
fn flatten<'a>(
    own: Pairs<'a>,
    prefix: &str,
    depth: usize,
    keys: &mut Vec<String>,
    cells: &mut Vec<Cow<'a, str>>,
) {
    for (key, value) in own {
        let inner = pairs(value).filter(|inner| depth < MAX_DEPTH && rank_of(inner).is_none());
        let is_wrapper = among(&key, "result table state");
        match inner.map(|inner| (Field::named(&key).role, inner)) {
            Some((Derived | PySol, _)) => {}
            Some((Position | Deal | Game, inner)) if items(value).is_none() => {
                flatten(inner, prefix, depth + 1, keys, cells)
            }
            Some((Unknown, inner)) => {
                let prefix = if is_wrapper {
                    prefix
                } else {
                    &format!("{prefix}{key:.40}.")
                };
                flatten(inner, prefix, depth + 1, keys, cells);
            }
            _ => {
                keys.push(if prefix.is_empty() {
                    key
                } else {
                    format!("{prefix}{key}")
                });
                cells.push(cell(value, 0));
            }
        }
    }
}

/// The rank in an object such as `{"rank": "K", "suit": "clubs"}`, whose keys say nothing of where the card lies.
fn rank_of<'a>(pairs: &Pairs<'a>) -> Option<&'a str> {
    const RANKS: &str = "rank face card value number code";
    const OTHERS: &str =
        "suit color colour name id image images faceup face_up index order position";
    let named = |name| pairs.iter().find(|(key, _)| among(key, name));
    let (key, rank) = RANKS.split(' ').find_map(named)?;
    let is_card = rank.len() < 20 && (key != "number" || named("suit color colour").is_some());
    (is_card
        && pairs
            .iter()
            .all(|(key, _)| among(key, RANKS) || among(key, OTHERS)))
    .then_some(rank)
}

/// A value as the text of a cell, with ranks for the objects of cards, and lists for those of piles.
fn cell(value: &str, depth: usize) -> Cow<'_, str> {
    let place = |item: &&str| {
        pairs(item)?
            .iter()
            .find(|(key, _)| among(key, "index order position"))?
            .1
            .parse::<u64>()
            .ok()
    };
    if value == "null" {
        return "-"[..depth.min(1)].into();
    } else if value.starts_with('"') {
        let escaped = || serde_json::from_str::<String>(value).map_or(value.into(), Cow::from);
        return serde_json::from_str::<&str>(value).map_or_else(|_| escaped(), Cow::from);
    } else if depth > MAX_DEPTH || !value.contains(['{', '\\', '\n']) {
        return value.into();
    } else if let Some(mut items) = items(value) {
        items.sort_by_cached_key(place);
        let items: Vec<_> = items
            .into_iter()
            .map(|item| cell(item, depth + 1))
            .collect();
        return format!("[{}]", items.join(", ")).into();
    }
    let own = pairs(value).unwrap_or_default();
    let mut lists = own
        .iter()
        .filter(|(_, value)| value.starts_with(['[', '{']));
    let cards = lists
        .next()
        .filter(|(key, _)| key == "cards" && lists.next().is_none());
    rank_of(&own)
        .or(cards.map(|&(_, cards)| cards))
        .map_or(value.into(), |inner| cell(inner, depth + 1))
}
