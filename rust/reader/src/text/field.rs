//! The one vocabulary of typed labels, columns and JSON keys.

use std::collections::HashMap;
use std::sync::LazyLock;

use sumitaire::Game;
use sumitaire::notation::quote;

use super::words::Word;
use super::{among, normalise};
use crate::Result;

/// What a name says about the text that goes with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Foundations,
    Starts,
    Piles,
    /// The piles; beside other piles, the card that was just turned.
    Waste,
    Reserve,
    Stock,
    /// The stock, or its top card if it is one card.
    Hand,
    FaceUp,
    RedealsLeft,
    Shuffle,
    /// The stock or the fans, whichever the game has. Cards without a label have this role.
    #[default]
    Cards,
    /// A card, unless something else in its row is.
    Rank,
    Suit,
    /// A card's place among the cards of its deal.
    Order,
    /// A position's line, or the same as `Order`.
    Position,
    /// A deal number, or cards.
    Deal,
    Number,
    PySol,
    Played,
    Game,
    Name,
    /// What follows from the deal, such as its solution.
    Derived,
    Unknown,
}

/// The names of each role, in the singular and without a number.
static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    use Role::*;
    let names = [
        (Foundations, "foundation,column,base,home,f"),
        (Foundations, "foundation pile,foundation top"),
        (Starts, "start,starting,starter"),
        (Piles, "pile,fan,heap,stack,tableau,tableaux,p,w"),
        (Piles, "tableau pile,tableau column,tableau stack"),
        (Waste, "waste,waste pile,wastepile,waste heap,wasteheap"),
        (Waste, "discard,discard pile"),
        (Reserve, "reserve,reserve pile"),
        (Stock, "stock,talon,deck,pack,draw"),
        (Stock, "stock pile,stockpile,draw pile,stock continued"),
        (Hand, "hand,hand pile,in hand"),
        (FaceUp, "face up,faceup,up,upcard,next,showing,current"),
        (FaceUp, "turned,turned up,drawn,top,top stock,stock top"),
        (FaceUp, "top deck,top talon,top waste,waste top"),
        (RedealsLeft, "redeal,redeal left,reshuffle,reshuffle left"),
        (Shuffle, "shuffle"),
        (Cards, "card,layout,rest,remaining,left"),
        (Rank, "rank,face,value,code"),
        (Suit, "suit,color,colour"),
        (Order, "order,index,pos,place,depth,row,line,part,no,nr"),
        (Order, "card no,card number,card index,card position"),
        (Position, "position,notation"),
        (Deal, "deal,deal text,example"),
        (Number, "number,seed,deal number,deal no,game number"),
        (Number, "random seed,rng seed,shuffle seed"),
        (PySol, "pysol,pysolfc,pysol number,pysolfc number"),
        (Played, "played,move played"),
        (Game, "game,option,rule,variant"),
        (
            Name,
            "label,name,title,id,deal id,deal name,deck id,game id",
        ),
        (Derived, "move,step,solution,reason,choice"),
        (Derived, "need,unseen,sum,rank name,stock size"),
    ];
    let each = |(role, names): (Role, &'static str)| names.split(',').map(move |name| (name, role));
    names.into_iter().flat_map(each).collect()
});

/// Words that change no name's meaning.
const IDLE: &str = "the my of card order list remaining shuffled";

impl Role {
    /// Whether it is a part of the table.
    pub fn is_part(self) -> bool {
        self < Self::Cards
    }
}

/// A name, what it means, and the words that go with it.
#[derive(Clone, Debug, Default)]
pub struct Field<'a> {
    pub name: &'a str,
    pub role: Role,
    /// The 2 of `Fan 2`.
    pub number: Option<usize>,
    /// The name's plain words without that number: `fan`.
    pub stem: String,
    pub words: Vec<Word<'a>>,
}

impl<'a> Field<'a> {
    /// A name has a role only if all its words are known, so that `Hand pile` is no pile.
    pub fn named(name: &'a str) -> Self {
        // In "Pile 3 (2 cards)" the number is the 3, and in "Foundation (+2)" the 2.
        let end = name.find(['(', '[']).filter(|_| !name.contains("(+"));
        let mut words = plain_words(&name[..end.unwrap_or(name.len())]);
        let number_at = |i: usize| Some((i, number(&words[i], i > 0 && i + 1 == words.len())?));
        let found = (0..words.len()).find_map(number_at);
        let number = found.map(|(i, number)| (words.remove(i), number).1);
        let stem = words.join(" ");
        words.retain(|word| !among(word, IDLE));
        let role = match ROLES.get(&*stem).or(ROLES.get(&*words.join(" "))) {
            _ if name == "sequences" => Role::Derived,
            Some(&role) if stem.len() > 1 || number.is_some() => role,
            None if words.is_empty() && stem.contains("card") => Role::Cards,
            _ => Role::Unknown,
        };
        let words = Vec::new();
        Self {
            name,
            role,
            number,
            stem,
            words,
        }
    }

    pub fn is_plural(&self) -> bool {
        self.name.ends_with(['s', 'S'])
    }

    /// Refuses a name which says that the cards run the other way.
    pub fn check_direction(&self, game: &Game) -> Result<()> {
        let mut words = plain_words(self.name);
        words.dedup_by(|_, before| before == "face"); // "face up" is no direction
        let find = |names| words.iter().position(|word| among(word, names));
        let (top, bottom) = (find("top playable"), find("bottom buried"));
        let last = find("last");
        let top_first = match (top, bottom) {
            (None, None) => None,
            // "top to bottom" and "top, second, bottom", unless it is "top last, bottom first".
            (Some(_), Some(_)) => {
                Some((top < bottom) != (last.is_some() && last < top.max(bottom)))
            }
            _ if find("first down up").is_some() => Some(top.is_some()),
            _ => last.map(|_| top.is_none()),
        };
        let stock =
            game.has_stock() && !matches!(self.role, Role::Piles | Role::Waste | Role::Reserve);
        if top_first == Some(!stock) || find("reverse reversed backward").is_some() {
            let name = quote(self.name);
            refuse!(
                Backwards,
                "{name} says that the cards run backwards; list a stock from its top card, and a pile from its buried card"
            );
        }
        Ok(())
    }
}

/// The words and numbers of a name, in lower case and in the singular: `faceUpCards2` has four.
pub fn plain_words(name: &str) -> Vec<String> {
    let name = normalise(name)
        .replace("PySolFC", "pysol")
        .replace("PySol", "pysol");
    let chars: Vec<char> = name.chars().take(200).collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit());
    let joined = |a: &char, b: &char| kind(a) == kind(b) && !(a.is_lowercase() && b.is_uppercase());
    let singular = |run: &[char]| match run {
        [stem @ .., 's' | 'S'] if stem.len() > 2 => String::from_iter(stem).to_lowercase(),
        _ => String::from_iter(run).to_lowercase(),
    };
    let runs = chars
        .chunk_by(joined)
        .filter(|run| run[0].is_alphanumeric());
    let words = runs.map(singular);
    words.filter(|word| !among(word, "st nd rd th")).collect()
}

/// The number in `Pile 2` or `Second pile`. After the name it may also be `two`, `II` or `B`.
fn number(word: &str, after_name: bool) -> Option<usize> {
    const WAYS: [&str; 4] = [
        "first second third fourth fifth sixth seventh eighth ninth",
        "one two three four five six seven eight nine",
        "i ii iii iv v vi vii viii ix",
        "a b c d e f g h",
    ];
    let place = |way: &&str| Some(way.split(' ').position(|name| name == word)? + 1);
    let ways = &WAYS[..if after_name { 4 } else { 1 }];
    let digits = word.parse::<u32>().ok().map(|number| number as usize);
    ways.iter().find_map(place).or(digits)
}
