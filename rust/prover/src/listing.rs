//! Lists every table that the moves reach, in whichever direction ends first.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use sumitaire_checker::{LISTS, Moves, Position, heading_v2, text_of};

use crate::{NoProof, Poll};

/// The file's name and text, or `None` if it needs more than `room` bytes in each direction.
/// A list that spares twins has its own heading.
pub(crate) fn shortest_list(
    position: &Position,
    line: &str,
    heading: fn(&str) -> String,
    room: usize,
    poll: Poll,
) -> Result<Option<(&'static str, String)>, NoProof> {
    let mut searches = Vec::new();
    for (name, direction) in LISTS {
        if let Some(moves) = Moves::new(position, direction) {
            let (moves, heading) = match moves.sparing_twins() {
                Some(fewer) => (fewer, heading_v2(line)),
                None => (moves, heading(line)),
            };
            let mut list = List {
                heading: heading.len(),
                done: heading.len(),
                text: heading.into(),
                lines: 0,
                starts: vec![0; 64],
            };
            list.add(&moves.start());
            searches.push((name, moves, list));
        }
    }
    while !searches.is_empty() {
        poll()?;
        for (name, moves, list) in &mut searches {
            let mut line = Vec::new();
            for _ in 0..1024 {
                if list.done == list.text.len() {
                    return Ok(Some((*name, list.file())).filter(|file| file.1.len() <= room));
                }
                list.line_at(list.done).clone_into(&mut line);
                list.done += line.len() + 1;
                if moves.shows_a_win(&line) {
                    return Err(NoProof::Winnable);
                }
                moves.from(&line, &mut |next| list.add(next));
                if list.text.len() > room {
                    break;
                }
            }
        }
        searches.retain(|(_, _, list)| list.text.len() <= room);
    }
    Ok(None)
}

/// The file itself, which is also the queue of a breadth-first search.
struct List {
    text: Vec<u8>,
    /// The lines start at this byte.
    heading: usize,
    /// The moves have been followed from every line before this byte.
    done: usize,
    lines: usize,
    /// A hash table of where the lines start, at most half full. 0 is a free place.
    starts: Vec<u32>,
}

impl List {
    fn file(&self) -> String {
        let (heading, lines) = self.text.split_at(self.heading);
        let mut file = text_of(lines);
        file.insert_str(0, &String::from_utf8_lossy(heading));
        file
    }

    fn line_at(&self, start: usize) -> &[u8] {
        self.text[start..]
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default()
    }

    /// The place in `starts` that has this line, or else the free one where it belongs.
    fn place(&self, line: &[u8]) -> usize {
        let mask = self.starts.len() - 1;
        let mut place = FxBuildHasher.hash_one(line) as usize & mask;
        let is_line = |start: u32| {
            let rest = self.text[start as usize..].strip_prefix(line);
            rest.is_some_and(|rest| rest[0] == b'\n')
        };
        while self.starts[place] != 0 && !is_line(self.starts[place]) {
            place = (place + 1) & mask;
        }
        place
    }

    fn add(&mut self, line: &[u8]) {
        let place = self.place(line);
        if self.starts[place] != 0 {
            return;
        }
        self.starts[place] = self.text.len() as u32;
        self.text.extend(line);
        self.text.push(b'\n');
        self.lines += 1;
        if 2 * self.lines > self.starts.len() {
            let larger = vec![0; 4 * self.starts.len()];
            for start in std::mem::replace(&mut self.starts, larger) {
                if start != 0 {
                    let place = self.place(self.line_at(start as usize));
                    self.starts[place] = start;
                }
            }
        }
    }
}
