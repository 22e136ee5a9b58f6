//! Rows under named columns: those of CSV with a header, and JSON objects.

use sumitaire::Game;
use sumitaire::notation::quote;

use super::columns::{Columns, Use};
use super::gather::{Gather, Piece};
use super::lines::{Line, cells};
use crate::Result;
use crate::game::check_game;
use crate::number::{form, is_pysol};
use crate::text::words::whole;
use crate::text::{Role::*, *};

/// The names of a row that sums up those above it.
const TOTALS: &str = "total totals subtotal sum count average avg mean median summe gesamt somme";

/// CSV under a header.
pub struct Table {
    pub columns: Columns,
    separator: u8,
    /// The sum of the deal numbers so far, how many rows there were, and how many had labels.
    totals: [u128; 3],
}

impl Table {
    pub fn new(columns: Columns, separator: u8) -> Self {
        let totals = [0; 3];
        Self {
            columns,
            separator,
            totals,
        }
    }

    pub fn push(&mut self, line: &Line, gather: &mut Gather) {
        let (game, mut buffer) = (&gather.game, Vec::new());
        let mut row = cells(&line.text, self.separator, &mut buffer);
        let (Columns { names, uses, .. }, first) = (&self.columns, *row.first().unwrap_or(&""));
        // "#1,7" is a row, but "# Monday,7" and a deal after "#" have been switched off.
        let is_deal = |cell: &&str| form(cell).is_some() || is_most_of_a_deal(game, cell);
        let has_deal = || form(first).is_some() || row.iter().skip(1).any(is_deal);
        let is_off = line.is_remark() && (first.starts_with("# ") || !has_deal());
        // The header comes again where two files were joined.
        if is_off || row.iter().take(names.len()).eq(names) {
            return;
        }
        // In a row that is longer than the header, the cards are taken to have been left unquoted.
        while row.pop_if(|cell| cell.is_empty()).is_some() {}
        let source = |role| uses.iter().position(|&one| one == Use::As(role));
        let joined;
        if let extra @ 1.. = row.len().saturating_sub(names.len())
            && let Some(at) = [Position, Cards, Deal].into_iter().find_map(source)
            && self.columns.cards.len() < 2
            && !is_most_of_a_deal(game, row[at])
        {
            joined = row[at..=at + extra].join(";");
            row.splice(at..=at + extra, [&*joined]);
        }
        let mut piece = self.columns.piece(game, line.number, &row);
        if !self.is_total(game, first, &mut piece) {
            gather.push(piece);
        }
    }

    /// Whether a row surely sums up those above it. One that only may is refused.
    fn is_total(&mut self, game: &Game, first: &str, piece: &mut Piece) -> bool {
        let [sum, count, labelled] = self.totals;
        let number = piece.numbers.first().filter(|_| piece.text.is_empty());
        let number = number.and_then(|number| number.parse::<u128>().ok());
        let is_name = |name: &str| {
            (3..16).contains(&name.len())
                && !name.ends_with(char::is_numeric)
                && among(name.trim_end_matches(':'), TOTALS)
        };
        let named = is_name(first) || is_name(&piece.label);
        // Among rows that all have names, a total may be the one without.
        let nameless = piece.label.is_empty() && labelled == count && count > 1;
        let are_sums = || match self.columns.cards.len() {
            0 | 1 => !holds_cards(game, &piece.text, 3),
            _ => crate::cards(game, &piece.text).is_err(),
        };
        match number {
            Some(number) if named && count > 0 && [sum, count].contains(&number) => return true,
            None if named && are_sums() => return true,
            Some(number) if named || nameless && number == sum => {
                piece.fault = Some(error!(
                    Ambiguous,
                    "{number} could be a total or a deal's number; remove the row, or rename it"
                ));
            }
            _ => {
                let labelled = labelled + u128::from(!piece.label.is_empty());
                self.totals = [sum.saturating_add(number.unwrap_or(0)), count + 1, labelled];
            }
        }
        false
    }
}

impl Columns {
    pub fn piece(&mut self, game: &Game, line: usize, row: &[&str]) -> Piece {
        let mut piece = Piece::new(line, "", "");
        let read = self.fill(game, &mut piece, row).and_then(|others| {
            self.check_rules(game, row)?;
            self.check_others(game, &piece, &others)
        });
        piece.fault = read.err();
        piece.key = piece.numbers.concat() + &piece.label;
        piece
    }

    fn name(&self, at: usize) -> &str {
        self.names.get(at).map_or("", |name| name)
    }

    /// Puts every cell of a row to its use, and gives those that add no cards to the piece.
    fn fill<'a>(
        &self,
        game: &Game,
        piece: &mut Piece,
        row: &[&'a str],
    ) -> Result<Vec<(usize, &'a str)>> {
        let (mut parts, mut line, mut others) = (String::new(), None, Vec::new());
        let filled = row.iter().copied().enumerate();
        for (at, cell) in filled.filter(|(_, cell)| !cell.is_empty()) {
            let used = self.uses.get(at).copied().unwrap_or(Use::As(Unknown));
            let is_number = || form(&whole(cell)).is_some();
            let is_cards = || cell.contains(['?', '=']) || tally_text(game, cell).0 > 2;
            match used {
                Use::As(Cards | Derived) => continue,
                Use::As(Position) => line = Some(cell),
                Use::As(Played) => piece.played = cell.into(),
                Use::As(role) if role.is_part() => {
                    parts += &format!("{}: {} ", self.name(at), whole(cell).replace('\n', " / "));
                }
                Use::As(Deal) if self.is_csv && is_digits(cell) && quick(game, cell).is_some() => {
                    refuse!(
                        Ambiguous,
                        "{cell} could be a number or cards; name its column \"number\" or \"cards\""
                    );
                }
                // A number as text has all its digits, where JavaScript may have rounded the other.
                Use::As(Deal) if self.name(at) == "deal_text" && is_number() => {
                    piece.numbers = vec![cell.into()]
                }
                Use::As(Deal)
                    if self.cards.is_empty()
                        && piece.text.is_empty()
                        && !is_number()
                        && is_cards() =>
                {
                    piece.text = cell.into()
                }
                Use::As(PySol) if !is_pysol(cell) => {
                    piece.numbers.push(format!("pysol:{}", whole(cell)))
                }
                Use::As(Deal | Number | PySol) if self.cards.is_empty() || is_number() => {
                    piece.numbers.push(whole(cell).into())
                }
                _ => others.push((at, cell)),
            }
            match used {
                _ if self.label == Some(at) => piece.label = cell.into(),
                Use::Place if !is_digits(&whole(cell)) && Field::named(cell).role > Cards => {
                    refuse!(
                        UnknownLabel,
                        "{} is no part of the table that we know",
                        quote(cell)
                    );
                }
                Use::Place if is_digits(&whole(cell)) && piece.under.is_empty() => {
                    piece.under = format!("pile {}", whole(cell))
                }
                Use::Place => {
                    piece.under = format!("{} {cell}", piece.under.trim_start_matches("pile"))
                }
                Use::As(Order) => {
                    piece.order = piece.order.or(whole(&normalise(cell)).parse().ok())
                }
                Use::As(Name) if piece.label.is_empty() => piece.label = cell.into(),
                _ => {}
            }
        }
        piece.is_whole = !parts.is_empty() || line.is_some() || self.cards.is_empty();
        if line.is_none() && !self.cards.is_empty() {
            piece.text = self.cards_in(game, row, !parts.is_empty())?;
        }
        match line {
            // A position's line leaves nothing out, so the other parts only repeat it.
            Some(line) => (piece.text, piece.under) = (line.into(), String::new()),
            None if parts.is_empty() || piece.text.contains(" v1 ") => {}
            None if piece.text.is_empty() => piece.text = parts,
            None => piece.text = format!("{parts}\ncards: {}", piece.text),
        }
        Ok(others)
    }

    /// The stock or the fans of a row, whose cells may be empty only if its game is `in_play`.
    fn cards_in(&self, game: &Game, row: &[&str], in_play: bool) -> Result<String> {
        let (count, mut text) = (self.cards.len(), String::with_capacity(128));
        let are_fans = !game.has_stock() && count == game.blank().pile_count();
        for (j, &at) in (1..).zip(&self.cards) {
            match row.get(at).copied().unwrap_or_default() {
                "" if in_play && !(are_fans && game.deals_starts()) => text.push('-'),
                "" => {
                    let error = error!(
                        WrongCards,
                        "there is nothing under {}",
                        quote(self.name(at))
                    );
                    return Err(error.at(|place| place.pile = are_fans.then_some(j)));
                }
                cell if cell.len() <= 2 => text.push_str(cell),
                // A "#" in a cell starts no comment: it is a spreadsheet's error.
                cell => text.push_str(&whole(cell.trim_start_matches('#'))),
            }
            text.push(if are_fans { '/' } else { ' ' });
        }
        text.pop();
        Ok(text)
    }

    /// Refuses a row for another game or other options.
    fn check_rules(&mut self, game: &Game, row: &[&str]) -> Result<()> {
        for ((&used, &cell), agreed) in self.uses.iter().zip(row).zip(&mut self.agreed) {
            match used {
                Use::Rule(rule) if !cell.is_empty() && cell != agreed => {
                    check_game(game, &format!("{rule}={cell}"))?
                }
                Use::As(Game) if cell != agreed => check_game(game, cell)?,
                _ => continue,
            }
            *agreed = cell.into();
        }
        Ok(())
    }

    /// Refuses cards in the cells that add none. Beside a view or a number, none would be missed.
    fn check_others(&self, game: &Game, piece: &Piece, others: &[(usize, &str)]) -> Result<()> {
        let is_view = piece.text.contains('?') || self.cards.is_empty() && piece.text.contains(':');
        let own = || match piece.numbers.first() {
            Some(number) if piece.text.is_empty() => crate::numbered(game, number),
            _ => crate::cards(game, &piece.text),
        };
        let mut singles = 0;
        for &(at, cell) in others {
            let has_cards = if self.uses.get(at).is_none_or(|&one| one == Use::As(Unknown)) {
                let is_single =
                    cell.len() <= 3 && self.label != Some(at) && tally_text(game, cell) == (1, 0);
                let is_court = is_single && cell.starts_with(['J', 'Q', 'K']);
                singles += usize::from(is_single);
                let is_spread = singles > 9 && deals_in(game, singles) > 0;
                is_spread
                    || is_single && is_view && !piece.text.contains(" v1 ")
                    || is_court && piece.text.is_empty()
                    || holds_cards(game, cell, if is_view { 1 } else { 3 })
            } else {
                is_most_of_a_deal(game, cell) && !cell.contains('=')
            };
            if has_cards && !crate::cards(game, cell).is_ok_and(|deal| Ok(deal) == own()) {
                let name = quote(self.name(at));
                refuse!(
                    UnknownLabel,
                    "{name} holds other cards, and is no part of the table that we know; remove it, or name the parts \"cards\", \"piles\" and \"foundations\""
                );
            }
        }
        if piece.text.is_empty() && piece.numbers.is_empty() {
            refuse!(
                Unreadable,
                "there is no \"cards\", \"deal\" or \"position\" here"
            );
        }
        Ok(())
    }
}
