//! Telling labels and titles from the cards that follow them.

use super::cards::is_cards;
use super::words;
use super::{quote, refuse, unreadable};
use crate::{Error, Game};

/// What a label says about the cards that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Foundations,
    Starts,
    Piles,
    Stock,
    /// The stock's top card, given on its own.
    FaceUp,
    RedealsLeft,
    Shuffle,
    /// No label, or one of the user's own.
    Other,
}

pub(super) fn keyword(word: &str) -> Option<Kind> {
    let name = word
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .to_ascii_lowercase();
    let numbered = (1..=2).contains(&(word.len() - name.len()));
    Some(match name.strip_suffix('s').unwrap_or(&name) {
        "f" if numbered => Kind::Foundations,
        "p" | "w" if numbered => Kind::Piles,
        "foundation" | "column" | "base" => Kind::Foundations,
        "start" | "starting" | "starter" => Kind::Starts,
        "pile" | "fan" | "waste" | "tableau" | "tableaux" | "stack" | "heap" | "wasteheap"
        | "wastepile" | "discard" => Kind::Piles,
        "stock" | "talon" | "deck" | "draw" => Kind::Stock,
        "redeal" | "reshuffle" => Kind::RedealsLeft,
        "shuffle" => Kind::Shuffle,
        _ => return None,
    })
}

/// Labels of the stock's top card. Each may be followed by `card`.
const FACE_UP: [&str; 12] = [
    "face up",
    "faceup",
    "next",
    "top card",
    "showing",
    "turned",
    "turned up",
    "up card",
    "upcard",
    "current",
    "drawn",
    "in hand",
];

/// What a label says of its cards, and which of several piles it names.
pub(super) fn meaning(label: &str) -> (Kind, Option<usize>) {
    let words = real_words(label);
    let phrase = words.join(" ").to_ascii_lowercase();
    let face_up = [&*phrase, phrase.trim_end_matches(" card")]
        .iter()
        .any(|phrase| FACE_UP.contains(phrase));
    let Some(at) = words.iter().position(|word| keyword(word).is_some()) else {
        return (
            if face_up { Kind::FaceUp } else { Kind::Other },
            words.last().and_then(|word| digits_of(word)),
        );
    };
    let kind = keyword(words[at]).unwrap_or(Kind::Other);
    // In "Pile 3 (2 cards)" the number is the 3. "Foundation (+2)" has a number, and "Piles (4)" none.
    let before_note = label
        .split(['(', '['])
        .next()
        .filter(|name| name.contains(words[at]));
    let name = real_words(before_note.unwrap_or(label));
    let single = matches!(kind, Kind::Piles | Kind::Foundations)
        && !name.iter().any(|word| word.ends_with(['s', 'S']));
    let number = name
        .iter()
        .skip(at)
        .find_map(|word| digits_of(word))
        .or_else(|| {
            let in_words = name
                .iter()
                .enumerate()
                .find_map(|(i, word)| place_in_words(word, i > at));
            in_words
                .or(digits_of(words[words.len() - 1]))
                .filter(|_| single && name.len() <= 3)
        });
    (kind, number)
}

fn digits_of(word: &str) -> Option<usize> {
    word.trim_start_matches(|c: char| !c.is_ascii_digit())
        .parse()
        .ok()
}

/// The number in `Second pile` or `Pile two`. After the name it may also be `B` or `II`.
fn place_in_words(word: &str, after_name: bool) -> Option<usize> {
    const WAYS: [&str; 5] = [
        "first second third fourth fifth sixth seventh eighth ninth",
        "1st 2nd 3rd 4th 5th 6th 7th 8th 9th",
        "one two three four five six seven eight nine",
        "i ii iii iv v vi vii viii ix",
        "a b c d e f g h",
    ];
    let ways = &WAYS[..if after_name { 5 } else { 2 }];
    ways.iter().find_map(|way| {
        Some(
            way.split(' ')
                .position(|name| name.eq_ignore_ascii_case(word))?
                + 1,
        )
    })
}

/// The label that a line opens with, in a plain form, if it names a part of the table.
/// The readers of files keep the lines of one table together by this.
#[doc(hidden)]
pub fn part_label(line: &str) -> Option<String> {
    let line = super::clean(line).ok()?;
    let [(None, before), (Some(label), _), ..] = split_line(&line)[..] else {
        return None;
    };
    let words = real_words(label);
    let is_line = words
        .iter()
        .any(|word| word.eq_ignore_ascii_case(super::VERSION));
    (meaning(label).0 != Kind::Other && real_words(before).is_empty() && !is_line)
        .then(|| words.join(" ").to_lowercase())
}

/// Whether a heading is nothing but the name of a part of the table, as `Waste piles` and `Pile 2` are.
pub(super) fn is_part(heading: &str) -> bool {
    let words = real_words(heading);
    let plain = words
        .iter()
        .all(|word| keyword(word).is_some() || word.len() <= 2 && is_number(word));
    let kind = meaning(heading).0;
    words.len() <= 3
        && (kind == Kind::FaceUp
            || plain && matches!(kind, Kind::Foundations | Kind::Piles | Kind::Stock))
}

/// Where `part`, a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// The words of a text, without the stand-ins for empty piles, which are no slices of it.
pub(super) fn real_words(text: &str) -> Vec<&str> {
    words::split(text, 1)
        .iter()
        .map(|word| word.text)
        .filter(|word| ![words::EMPTY, "?"].contains(word))
        .collect()
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches('#').parse::<u32>().is_ok()
}

/// Where the label starts in `text`, which comes before a colon or an equals sign.
fn label_start(text: &str, opens_line: bool, only_colon: bool) -> Option<usize> {
    let words = real_words(text);
    let numbered = words.last().is_some_and(|word| is_number(word));
    let named = &words[..words.len() - usize::from(numbered)];
    let (before, name) = named.split_at(
        named
            .iter()
            .rposition(|word| is_cards(word))
            .map_or(0, |at| at + 1),
    );
    let cards_then_keyword = name.first().is_some_and(|word| keyword(word).is_some())
        && before.iter().all(|word| is_cards(word));
    if opens_line && !cards_then_keyword {
        let prose = words.iter().any(|word| !is_cards(word));
        // "3: 7 8 9 8" and "2026-05-01: K 5" have a label; "K:5:K" has none.
        let tag = only_colon && !words.is_empty() && !text.trim().contains([' ', ',', '/']);
        return (prose || tag).then_some(0);
    }
    // The value of "shuffle=9f3c fans=..." is no card, and no part of the next label.
    let first = name
        .iter()
        .find(|word| keyword(word).is_some())
        .or(name.first())?;
    Some(offset(text, first))
}

/// Parts a line into runs of cards, each with the label before it, if any.
pub(super) fn split_line(line: &str) -> Vec<(Option<&str>, &str)> {
    let colons: Vec<usize> = line.match_indices([':', '=']).map(|(at, _)| at).collect();
    let mut runs = Vec::new();
    let (mut label, mut run_start, mut after_colon) = (None, 0, 0);
    for &colon in &colons {
        if let Some(start) = label_start(
            &line[after_colon..colon],
            after_colon == 0,
            colons.len() == 1,
        ) {
            runs.push((label, &line[run_start..after_colon + start]));
            (label, run_start) = (Some(line[after_colon + start..colon].trim()), colon + 1);
        }
        after_colon = colon + 1;
    }
    runs.push((label, &line[run_start..]));
    if colons.is_empty() {
        split_at_keywords(line)
    } else {
        runs
    }
}

/// The same for a line without colons, such as a spreadsheet's `Fan 1,3,4,3,3`.
fn split_at_keywords(line: &str) -> Vec<(Option<&str>, &str)> {
    let words = real_words(line);
    let mut runs = Vec::new();
    let (mut label, mut run_start) = (None, 0);
    for (i, word) in words.iter().enumerate() {
        let heading =
            i == 0 && ["cards", "deal", "game", "row"].contains(&&*word.to_ascii_lowercase());
        let Some(kind) = keyword(word).or(heading.then_some(Kind::Other)) else {
            continue;
        };
        let counted = matches!(kind, Kind::Piles | Kind::Foundations | Kind::Other)
            && !word.ends_with(|c: char| c.is_ascii_digit() || c.eq_ignore_ascii_case(&'s'));
        let last = words
            .get(i + 1)
            .filter(|next| counted && next.len() <= 3 && is_number(next))
            .unwrap_or(word);
        let (start, end) = (offset(line, word), offset(line, last) + last.len());
        runs.push((label, &line[run_start..start]));
        (label, run_start) = (Some(&line[start..end]), end);
    }
    runs.push((label, &line[run_start..]));
    runs
}

/// Whether a line is a heading: mostly words that are no cards, and no list of fans.
pub(super) fn is_title(line: &str) -> bool {
    let words = real_words(line);
    let prose = words.iter().filter(|word| !is_cards(word));
    !line.contains([':', '='])
        && prose
            .clone()
            .any(|word| word.chars().filter(|c| c.is_alphabetic()).count() >= 3)
        && prose.clone().any(|word| keyword(word).is_none())
        && words.iter().filter(|word| keyword(word).is_some()).count() < 2
        && !words.windows(2).any(|pair| {
            keyword(pair[0]) == Some(Kind::Piles) && (is_cards(pair[1]) || is_number(pair[1]))
        })
        && words.len() <= 2 * prose.count() + 2
}

/// Refuses a label which says that the cards run the other way.
pub(super) fn check_direction(label: &str, kind: Kind, game: &Game) -> Result<(), Error> {
    let lower = label
        .to_ascii_lowercase()
        .replace("face up", "")
        .replace("face down", "");
    let words = real_words(&lower);
    let find = |names: &[&str]| {
        words
            .iter()
            .position(|word| names.iter().any(|name| word.starts_with(name)))
    };
    let (top, bottom) = (find(&["top", "playable"]), find(&["bottom", "buried"]));
    let (first, last) = (find(&["first"]), find(&["last"]));
    let top_first = match (top, bottom) {
        // "top to bottom" and "top, second, bottom", unless it is "top last, bottom first".
        (Some(top), Some(bottom)) => {
            Some((top < bottom) != last.is_some_and(|last| last < top.max(bottom)))
        }
        (None, None) => None,
        _ if first.or(find(&["down", "up"])).is_some() => Some(top.is_some()),
        _ => last.map(|_| top.is_none()),
    };
    let stock = game.has_stock() && kind != Kind::Piles;
    if top_first == Some(!stock) || find(&["revers", "backward"]).is_some() {
        let order = if stock {
            "the stock from its top card"
        } else {
            "each pile from its buried card"
        };
        refuse!(
            Backwards,
            "{} says that the cards run backwards; list {order}",
            quote(label)
        );
    }
    Ok(())
}

/// Refuses a move among the cards. The `p1` of `s-p1` would otherwise pass for a label.
pub(super) fn check_no_moves(line: &str) -> Result<(), Error> {
    let place = |word: &str| {
        word.len() <= 3 && word.ends_with(|c: char| c.is_ascii_digit()) && keyword(word).is_some()
    };
    for pair in real_words(line).windows(2) {
        let both = &line[offset(line, pair[0])..offset(line, pair[1]) + pair[1].len()];
        let labelled = line[offset(line, pair[1]) + pair[1].len()..].starts_with([':', '=']);
        if (place(pair[0]) || pair[0].eq_ignore_ascii_case("s")) && place(pair[1]) && !labelled {
            unreadable!(
                "{} is a move, not a card; give the moves apart from the cards",
                quote(both)
            );
        }
    }
    Ok(())
}
