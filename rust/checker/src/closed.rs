//! Every table that the plain rules can reach, each as a short line of text.
//!
//! A line starts with the height of each foundation. In a game of fans, the length of each fan
//! follows: `2100 443`. In a game with a stock, the redeals that are left, the stock and the piles
//! follow: `2100 1 J57 K7//9`. If the position has cards in a reserve, the reserve's length comes
//! last. A count is one character, and goes on from `9` through Unicode.

use rustc_hash::FxHashMap;

use crate::position::{Play, Position};
use crate::{Failure, Stop};

/// Which way the moves are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the position. A win must not be reached.
    Forwards,
    /// From the won table, taking moves back. The position must not be reached. For fans only.
    Backwards,
}

/// The moves of one position's game, followed in one direction.
pub struct Moves<'a> {
    position: &'a Position,
    direction: Direction,
    spares_twins: bool,
}

fn digit(count: usize) -> u8 {
    b'0' + count as u8
}

/// A line as the file has it. Counts go past ASCII, so each byte stands for a character.
pub fn text_of(line: &[u8]) -> String {
    line.iter().copied().map(char::from).collect()
}

fn count(digit: u8) -> usize {
    usize::from(digit - b'0')
}

impl<'a> Moves<'a> {
    /// `None` if the game's moves cannot be followed in that direction.
    pub fn new(position: &'a Position, direction: Direction) -> Option<Self> {
        let possible = direction == Direction::Forwards || position.play == Play::Fans;
        possible.then_some(Self {
            position,
            direction,
            spares_twins: false,
        })
    }

    /// The moves of version 2, if they are fewer. They are for games with a stock.
    ///
    /// Of foundations with one sequence and one height, only the first is built on. A win that
    /// builds on another is still a win when the two trade all their later moves. No transfer is
    /// spared, since it may be from the first to the other.
    pub fn sparing_twins(&self) -> Option<Self> {
        let Position {
            sequences, play, ..
        } = self.position;
        let twins = (1..sequences.len()).any(|f| sequences[..f].contains(&sequences[f]));
        (twins && *play != Play::Fans).then_some(Self {
            spares_twins: true,
            ..*self
        })
    }

    /// The line to start from.
    pub fn start(&self) -> Vec<u8> {
        let Position {
            sequences, piles, ..
        } = self.position;
        match self.direction {
            Direction::Forwards => self.line_of_the_position(),
            Direction::Backwards => {
                let heights = sequences.iter().map(|sequence| digit(sequence.len()));
                heights
                    .chain([b' '])
                    .chain(piles.iter().map(|_| digit(0)))
                    .collect()
            }
        }
    }

    /// Whether reaching this line shows that the position can be won.
    pub fn shows_a_win(&self, line: &[u8]) -> bool {
        let Position {
            sequences, heights, ..
        } = self.position;
        let high = |f: usize, height: usize| count(line[f]) == height;
        match self.direction {
            Direction::Forwards => (0..heights.len()).all(|f| high(f, sequences[f].len())),
            Direction::Backwards => {
                (0..heights.len()).all(|f| high(f, heights[f]))
                    && line == self.line_of_the_position()
            }
        }
    }

    fn line_of_the_position(&self) -> Vec<u8> {
        let Position {
            heights,
            piles,
            reserve,
            stock,
            redeals,
            ..
        } = self.position;
        let heights = Vec::from_iter(heights.iter().map(|&height| digit(height)));
        if self.position.play == Play::Fans {
            [heights, piles.iter().map(|fan| digit(fan.len())).collect()].join(&b' ')
        } else {
            self.line_with_a_stock(&heights, digit(*redeals), stock, piles, reserve)
        }
    }

    fn line_with_a_stock(
        &self,
        heights: &[u8],
        redeals: u8,
        stock: &[u8],
        piles: &[Vec<u8>],
        reserve: &[u8],
    ) -> Vec<u8> {
        let mut line = [heights, &[redeals], stock, &piles.join(&b'/')].join(&b' ');
        if !self.position.reserve.is_empty() {
            line.extend([b' ', digit(reserve.len())]);
        }
        line
    }

    /// Calls `reach` with each line that is one move from `line`, which these moves have reached.
    pub fn from(&self, line: &[u8], reach: &mut impl FnMut(&[u8])) {
        if self.position.play == Play::Fans {
            self.with_fans(line, reach);
        } else {
            self.with_a_stock(line, reach);
        }
    }

    fn with_fans(&self, line: &[u8], reach: &mut impl FnMut(&[u8])) {
        let Position {
            sequences,
            heights,
            piles,
            transfers,
            kept,
            ..
        } = self.position;
        let needed = |f: usize| sequences[f].get(count(line[f]));
        // Without transfers, no foundation is ever lower than it is in the position.
        let floor = |f: usize| {
            if *transfers {
                heights[f].min(*kept)
            } else {
                heights[f]
            }
        };
        let last = |f: usize| sequences[f][floor(f)..count(line[f])].last();
        let mut next = line.to_vec();
        let mut shift = |from: usize, to: usize| {
            (next[from], next[to]) = (line[from] - 1, line[to] + 1);
            reach(&next);
            (next[from], next[to]) = (line[from], line[to]);
        };
        for f in 0..sequences.len() {
            for (place, fan) in (sequences.len() + 1..).zip(piles) {
                let (left, gone) = fan.split_at(count(line[place]));
                match self.direction {
                    Direction::Forwards
                        if left.last().is_some_and(|card| needed(f) == Some(card)) =>
                    {
                        shift(place, f)
                    }
                    Direction::Backwards
                        if gone.first().is_some_and(|card| last(f) == Some(card)) =>
                    {
                        shift(f, place)
                    }
                    _ => {}
                }
            }
            // A transfer is taken back by another, so they are the same in both directions.
            for to in (0..sequences.len()).filter(|&to| *transfers && to != f) {
                if last(f).is_some() && last(f) == needed(to) {
                    shift(f, to);
                }
            }
        }
    }

    fn with_a_stock(&self, line: &[u8], reach: &mut impl FnMut(&[u8])) {
        let Position {
            sequences,
            play,
            reserve,
            transfers,
            kept,
            ..
        } = self.position;
        let parts = Vec::from_iter(line.split(|&byte| byte == b' '));
        let (heights, redeals, stock) = (parts[0], parts[1][0], parts[2]);
        let piles = Vec::from_iter(parts[3].split(|&byte| byte == b'/').map(Vec::from));
        let reserve = &reserve[..parts.get(4).map_or(0, |length| count(length[0]))];
        let mut reach =
            |heights: &[u8], redeals: u8, stock: &[u8], piles: &[Vec<u8>], reserve: &[u8]| {
                reach(&self.line_with_a_stock(heights, redeals, stock, piles, reserve));
            };
        let face_up = stock.first().filter(|_| *play == Play::Stock);
        for (f, sequence) in sequences.iter().enumerate() {
            let Some(needed) = sequence.get(count(heights[f])) else {
                continue;
            };
            let mut raised = heights.to_vec();
            raised[f] += 1;
            for from in (0..sequences.len()).filter(|&from| *transfers && from != f) {
                let built = &sequences[from][..count(heights[from])];
                if built.len() > *kept && built.last() == Some(needed) {
                    let mut shifted = raised.clone();
                    shifted[from] -= 1;
                    reach(&shifted, redeals, stock, &piles, reserve);
                }
            }
            let twin = |g: usize| heights[g] == heights[f] && sequences[g] == *sequence;
            if self.spares_twins && (0..f).any(twin) {
                continue;
            }
            if reserve.last() == Some(needed) {
                reach(
                    &raised,
                    redeals,
                    stock,
                    &piles,
                    &reserve[..reserve.len() - 1],
                );
            }
            if face_up == Some(needed) {
                reach(&raised, redeals, &stock[1..], &piles, reserve);
            }
            for p in (0..piles.len()).filter(|&p| piles[p].last() == Some(needed)) {
                let mut piles = piles.clone();
                piles[p].pop();
                reach(&raised, redeals, stock, &piles, reserve);
            }
        }
        // Lays the stock's first cards, as far as they last, on the piles with these numbers.
        let mut lay =
            |redeals: u8, stock: &[u8], mut piles: Vec<Vec<u8>>, on: std::ops::Range<usize>| {
                let (laid, rest) = stock.split_at(on.len().min(stock.len()));
                on.zip(laid).for_each(|(p, &card)| piles[p].push(card));
                reach(heights, redeals, rest, &piles, reserve);
            };
        let row = if *play == Play::Rows {
            0..piles.len()
        } else {
            0..0
        };
        if face_up.is_some() {
            (0..piles.len()).for_each(|p| lay(redeals, stock, piles.clone(), p..p + 1));
        } else if !stock.is_empty() {
            lay(redeals, stock, piles, row);
        } else if redeals > b'0' {
            let turned_over = Vec::from_iter(piles.iter().rev().flatten().copied());
            lay(
                redeals - 1,
                &turned_over,
                vec![Vec::new(); piles.len()],
                row,
            );
        }
    }
}

/// Checks that `list` holds the start and all that it leads to, with no win and nothing else.
pub(crate) fn check(moves: &Moves, list: &str, stop: Stop) -> Result<(), Failure> {
    // Each line's number in the file, which starts with a heading, until the line is reached.
    let mut waiting = FxHashMap::default();
    for (number, line) in (2usize..).zip(list.lines()) {
        if number % 4096 == 0 && stop() {
            return Err(Failure::Stopped);
        }
        if waiting.insert(line, Some(number)).is_some() {
            return Err(Failure::Needless(number));
        }
    }
    let mut open = vec![moves.start()];
    let start = waiting
        .get_mut(&*text_of(&open[0]))
        .ok_or(Failure::NotClosed)?;
    *start = None;
    for step in 0usize.. {
        let Some(line) = open.pop() else { break };
        if step % 4096 == 0 && stop() {
            return Err(Failure::Stopped);
        }
        if moves.shows_a_win(&line) {
            return Err(Failure::Winnable);
        }
        let mut closed = true;
        moves.from(&line, &mut |next| match waiting.get_mut(&*text_of(next)) {
            Some(number) => open.extend(number.take().map(|_| next.to_vec())),
            None => closed = false,
        });
        if !closed {
            return Err(Failure::NotClosed);
        }
    }
    waiting
        .into_values()
        .flatten()
        .min()
        .map_or(Ok(()), |number| Err(Failure::Needless(number)))
}
