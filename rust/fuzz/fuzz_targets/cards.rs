//! Deals, positions and single cards.

#![no_main]

use sumitaire::Position;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((game, text)) = sumitaire_fuzz::game_and_text(data) else {
        return;
    };
    if let Ok(position) = game.parse(text).or_else(|_| text.parse::<Position>()) {
        sumitaire_fuzz::check(&position);
    }
    if let Ok(card) = game.parse_card(text) {
        assert_eq!(game.parse_card(game.rank_name(card)), Ok(card));
    }
});
