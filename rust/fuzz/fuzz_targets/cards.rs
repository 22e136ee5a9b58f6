//! Deals, positions and single cards.

#![no_main]

use sumitaire::Position;
use sumitaire_reader as read;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((game, text)) = sumitaire_fuzz::game_and_text(data) else {
        return;
    };
    if let Ok(position) = read::cards(game, text).or_else(|_| read::position(text)) {
        sumitaire_fuzz::check(&position);
        assert_eq!(
            read::position(&read::table(&position)).map(|shown| read::table(&shown)),
            Ok(read::table(&position))
        );
    }
    // Whatever the strict parser takes, the reader takes alike.
    if let Ok(position) = text.parse::<Position>()
        && text.is_ascii()
    {
        assert_eq!(read::position(text), Ok(position));
    }
    if let Ok(card) = read::card(game, text) {
        assert_eq!(read::card(game, game.rank_name(card)), Ok(card));
    }
});
