//! Taking back the sentences of [`Position::describe`](crate::Position::describe),
//! so that the steps of a printed solution can be pasted as a list of moves.

/// The part of a line that names the move: its notation if that comes first, else the places.
/// A line with more than one sentence is left as it is, so that no move is dropped.
pub(super) fn strip(line: &str) -> &str {
    let notation =
        |before: &str| before.contains("-f") || before.contains("-p") || before.contains("deal");
    let number = |before: &str| !before.contains(char::is_alphabetic);
    let words = |text: &str| text.split_whitespace().count();
    if let Some((before, sentence)) = line.split_once("Put the ")
        && let Some((card, places)) = sentence.split_once(" from ")
        && card.len() <= 2
        && words(places) == 5
    {
        if notation(before) {
            before
        } else if number(before) {
            places
        } else {
            line
        }
    } else if let Some((before, rest)) = line.split_once("Shuffle the cards left in the ")
        && words(rest) == 5
    {
        if notation(before) {
            before
        } else if number(before) {
            "redeal"
        } else {
            line
        }
    } else if let Some((before, mv)) = [
        ("Deal a row of cards on the piles", "deal"),
        ("Turn the piles over as a new stock", "redeal"),
    ]
    .into_iter()
    .find_map(|(sentence, mv)| {
        Some((
            line.trim_end_matches(['.', ' ', '\r'])
                .strip_suffix(sentence)?,
            mv,
        ))
    }) {
        if notation(before) {
            before
        } else if number(before) {
            mv
        } else {
            line
        }
    } else if line.trim_start().starts_with("The new fans are ") && words(line) == 5 {
        ""
    } else {
        line
    }
}
