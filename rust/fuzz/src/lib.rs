//! What the fuzz targets share. Beyond not panicking, whatever a reader accepts
//! must be a sound value that is written and read back equal.

use std::sync::LazyLock;

use sumitaire::{Game, Position};

/// The built-in games, and small ones whose decks a fuzzer can hit upon.
pub static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let own = [
        "calculation:piles=1,start=empty",
        "short-chain:fan=6,redeals=3,redeal_fan=2",
        "custom:foundations=A2/TQ,piles=2,start=laid",
        "custom:foundations=0A/T,play=fans,fan=1",
        "custom:foundations=1/2,play=fans,fan=2",
        "chain:operation=add,starts=10/55,length=3,fan=2,redeals=2",
        "custom:steps=5,play=fans,fan=4",
        "custom:steps=1/2,play=stock",
    ];
    let own = own.into_iter().map(|spelling| spelling.parse().unwrap());
    Game::builtins().chain(own).collect()
});

/// The game that the first byte picks, and the rest as text.
pub fn game_and_text(data: &[u8]) -> Option<(&'static Game, &str)> {
    let (first, rest) = data.split_first()?;
    let game = &GAMES[usize::from(first.wrapping_sub(b'a')) % GAMES.len()];
    Some((game, str::from_utf8(rest).ok()?))
}

/// Checks that a position holds its game's cards, reads back equal, and takes its legal moves.
pub fn check(position: &Position) {
    let view = position.view();
    let mut balance = view.face_down().map(i32::from);
    for card in view.piles().flatten().chain(&view.face_up()) {
        balance[card.index()] += 1;
    }
    for f in 0..view.foundation_count() {
        for card in &view.sequence(f)[view.height(f)..] {
            balance[card.index()] -= 1;
        }
    }
    assert!(balance.iter().all(|&n| n == 0), "{position}");
    assert_eq!(position.to_string().parse().as_ref(), Ok(position));
    for mv in position.moves() {
        position.describe(mv).unwrap();
    }
}
