//! The names of games, players and grades, and a game's options.

use std::collections::HashMap;
use std::sync::LazyLock;

use sumitaire::advice::Grade;
use sumitaire::notation::{pack, quote};
use sumitaire::{Game, Player};

use crate::text::{Spelling, among, is_digits, normalise, words};
use crate::{Result, Value};

/// The longest spelling that is read, in bytes.
const MAX_SPELLING: usize = 4096;

/// The game that `spelling` names.
///
/// # Errors
///
/// For an unknown game or option, a value out of range, or an option with two values.
pub fn game(spelling: &str) -> Result<Game> {
    game_with(spelling, &[])
}

/// As [`game`], with `more` options, which may be numbers and lists.
pub fn game_with(spelling: &str, more: &[(String, Value)]) -> Result<Game> {
    let size = |(name, value): &(String, Value)| name.len() + value.to_string().len() + 2;
    if spelling.len() + more.iter().map(size).sum::<usize>() > MAX_SPELLING {
        refuse!(
            BadGame,
            "a game's spelling has at most {MAX_SPELLING} bytes"
        );
    }
    let spelling = normalise(spelling);
    let (name, given) = split(&spelling);
    let (name, rest) = name.split_once([':', ',', ';']).unwrap_or((name, ""));
    if !rest.trim_matches(is_gap).is_empty() {
        let rest = quote(rest.trim_matches(is_gap));
        refuse!(
            BadGame,
            "{rest} is not an option with a value, such as piles=3"
        );
    } else if name.trim().is_empty() {
        refuse!(BadGame, "no game is named, as in calculation:piles=3");
    }
    let options: Result<Vec<_>> = given.iter().chain(more).map(option).collect();
    let options = options?;
    let options: Vec<_> = options.iter().map(|(k, v)| (&**k, &**v)).collect();
    Game::with_options(proper_name(name).unwrap_or(name.trim()), &options)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '&')
}

/// Parts the options from what comes before them. The word before each `=` is an option's name, so
/// values may hold spaces and commas.
fn split(spelling: &str) -> (&str, Vec<(String, Value)>) {
    let (mut pieces, mut options) = (spelling.rsplit('='), Vec::new());
    let mut value = pieces.next().unwrap_or_default();
    for piece in pieces {
        let (before, name) = piece.trim_end().rsplit_once(is_gap).unwrap_or(("", piece));
        options.push((name.into(), Value::Text(value.trim_matches(is_gap).into())));
        value = before;
    }
    options.reverse();
    (value, options)
}

/// Our name for the game that a person calls `Short Chain`, `1-2-3-4` or `Calculation Solitaire`.
pub(crate) fn proper_name(name: &str) -> Option<&'static str> {
    fn key(name: &str) -> String {
        name.replace([' ', '\t', '-', '_', '\''], "").to_lowercase()
    }
    static NAMES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let mut names = HashMap::from(["custom", "chain"].map(|own| (own.into(), own.into())));
        for game in Game::builtins() {
            let all = game.aliases().iter().copied().chain([game.name()]);
            names.extend(all.map(|name| (key(name), game.name().into())));
        }
        names
    });
    let given = (name.len() < 60).then(|| key(name))?;
    let given = given.trim_start_matches("the");
    let find = |end| NAMES.get(given.strip_suffix(end)?);
    Some(["", "solitaire", "patience"].into_iter().find_map(find)?)
}

/// An option and its value, as the spelling writes them.
fn option((name, value): &(String, Value)) -> Result<(String, String)> {
    let name = name.trim().to_lowercase().replace(['-', ' '], "_");
    let text = normalise(&value.to_string()).trim().to_string();
    let is_switch = among(&name, "transfers keep_starts");
    let value = match &*name {
        "name" => text,
        "foundations" => sequences(value)?,
        "starts" => starts(value),
        "steps" => Vec::from_iter(text.replace(['/', ','], " ").split_whitespace()).join("/"),
        _ if is_switch && among(&text, "true yes y 1") => "on".into(),
        _ if is_switch && among(&text, "false no n 0") => "off".into(),
        "operation" if among(&text, "addition plus +") => "add".into(),
        "operation" if among(&text, "subtraction minus -") => "subtract".into(),
        "play" if among(&text, "fan row") => text.to_lowercase() + "s",
        _ => words::whole(&text).to_lowercase(),
    };
    Ok((name, value))
}

/// The items of a list, with each text parted at its slashes.
fn parts(value: &Value) -> Vec<Value> {
    let text = |part: &str| Value::Text(normalise(part).into());
    let split = |item: &Value| match item {
        Value::Text(all) => all.trim().split(['/', '\n']).map(text).collect(),
        _ => vec![item.clone()],
    };
    value.items().iter().flat_map(split).collect()
}

/// Each sequence is a list, is packed, or has its cards set apart. There is no deck yet to check
/// them against, so this is stricter than the reader of deals.
fn sequences(value: &Value) -> Result<String> {
    let whole = value.to_string();
    if whole.contains(['[', ']', ';', '|']) {
        refuse!(BadGame, "part the foundations with \"/\", as in A234/2468");
    }
    let letters = whole.contains(|c: char| c.is_ascii_alphabetic());
    let zeros = whole.replace("10", "").contains('0');
    let read = |word: &str, apart: bool| {
        let courts = ["11", "12", "13"].iter().any(|pair| word.contains(pair));
        let in_doubt =
            courts && word.contains(['A', 'a']) || word.contains("10") && letters == zeros;
        let numbers = if apart { 13 } else { 10 * u8::from(!zeros) };
        let name = quote(word);
        match Spelling::up_to(numbers).read(word) {
            Some(_) if in_doubt && !apart => refuse!(
                BadGame,
                "the digits in {name} could be read in two ways; set the cards apart, or write T, J, Q and K"
            ),
            Some(cards) if !apart || cards.len() < 2 || !is_digits(word) => Ok(cards),
            _ => refuse!(
                BadGame,
                "{name} is not a card; the ranks are 0 to 13, or A, T, J, Q and K"
            ),
        }
    };
    let mut packed = Vec::new();
    for sequence in parts(value) {
        let text = sequence.cards()?.replace('.', " ");
        let words = words::of(&text);
        let read =
            |word: &words::Word<'_>| read(word.text, words.len() > 1 && word.text.len() <= 2);
        let cards: Result<Vec<_>> = words.iter().map(read).collect();
        packed.push(pack(&cards?.concat(), true));
    }
    Ok(packed.join("/"))
}

/// The first two digits of each column of a chain.
fn starts(value: &Value) -> String {
    let start = |start: &Value| {
        let text = start.to_string();
        let words: Vec<_> = words::of(&text).iter().map(|word| word.text).collect();
        let are_pairs = words.iter().all(|word| word.len() == 2);
        words.join(if are_pairs { "/" } else { "" })
    };
    Vec::from_iter(parts(value).iter().map(start)).join("/")
}

/// Refuses a title or a label that is the name of another game.
pub fn check_name(game: &Game, text: &str) -> Result<()> {
    match proper_name(text).filter(|name| *name != game.name() && !among(name, "custom chain")) {
        Some(name) if !is_digits(text) => {
            refuse!(WrongGame, "the text is for {name}, not for {game}")
        }
        _ => Ok(()),
    }
}

/// Refuses a text that spells another game, or sets one of this game's options otherwise.
pub fn check_game(game: &Game, text: &str) -> Result<()> {
    let (before, options) = split(text);
    let name = before.split([':', ',', ';']).next().unwrap_or_default();
    match proper_name(name)
        .filter(|_| !is_digits(name))
        .map(|_| crate::game(text))
    {
        Some(Ok(named)) if named != *game => {
            refuse!(WrongGame, "the text is for {named}, not for {game}")
        }
        Some(Err(error)) if !options.is_empty() => return Err(error),
        _ => {}
    }
    let own = [game.all_options(), game.options()].concat();
    for (name, given) in options.iter().flat_map(option) {
        if let Some((_, own)) = own
            .iter()
            .find(|one| one.0 == name && one.1.to_string() != given)
        {
            let given = quote(&format!("{name}={given}"));
            refuse!(WrongGame, "the text is for {given}, not for {name}={own}");
        }
    }
    Ok(())
}

/// The player with this name.
pub fn player(name: &str) -> Result<Player> {
    name.trim().to_lowercase().parse()
}

/// The grade with this name.
pub fn grade(name: &str) -> Result<Grade> {
    name.trim().to_lowercase().parse()
}

/// A player and its seed, which is 0 unless the name is such as `random:7` or `random:seed=7`.
pub fn seeded_player(text: &str) -> Result<(Player, u64)> {
    let split = text.split_once(':');
    let Some((Ok(named), seed)) = split.map(|(name, seed)| (player(name), seed.trim())) else {
        return Ok((player(text)?, 0));
    };
    match seed.trim_start_matches("seed=").parse() {
        _ if named != Player::Random => refuse!(BadChoice, "only random takes a seed"),
        Ok(seed) => Ok((named, seed)),
        Err(_) => refuse!(
            BadChoice,
            "a seed is a whole number from 0 to {}, as in random:7, not {}",
            u64::MAX,
            quote(seed)
        ),
    }
}
