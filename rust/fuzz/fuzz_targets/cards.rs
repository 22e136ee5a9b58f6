//! Deals, positions and single cards.

#![no_main]

use sumitaire::{Position, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((game, text)) = sumitaire_fuzz::game_and_text(data) else {
        return;
    };
    if let Ok(position) = read::cards(game, text).or_else(|_| text.parse::<Position>()) {
        sumitaire_fuzz::check(&position);
    }
    if let Ok(card) = read::card(game, text) {
        assert_eq!(read::card(game, game.rank_name(card)), Ok(card));
    }
});
