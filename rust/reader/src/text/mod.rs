//! From characters to words, and what a word or a label means.

mod field;
mod plain;
mod ranks;
pub mod words;

pub use field::*;
pub use plain::*;
pub use ranks::*;

/// A line of text, after its number.
pub type Line<'a> = (usize, &'a str);

/// The lines of a text that starts on line `first`.
pub fn lines(text: &str, first: usize) -> Vec<Line<'_>> {
    (first..).zip(text.split('\n')).collect()
}

/// Whether `word` is in a list of words with spaces between them, in any letter case.
pub fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|one| one.eq_ignore_ascii_case(word))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
