//! A game's spelling, and on a second line a deal number.

#![no_main]

use sumitaire::Game;
use sumitaire_reader as read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (spelling, number) = text.rsplit_once('\n').unwrap_or((text, "1"));
    let _ = read::deal_range(number);
    if let Ok(game) = spelling.parse::<Game>() {
        assert_eq!(game.to_string().parse(), Ok(game));
    }
    let Ok(game) = read::game(spelling) else {
        return;
    };
    assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
    assert_eq!(read::game(&game.to_string()).as_ref(), Ok(&game));
    if let Ok(deal) = read::numbered(&game, number) {
        assert_eq!(read::cards(&game, &deal.cards()).as_ref(), Ok(&deal));
        assert_eq!(read::cards(&game, &deal.to_string()).as_ref(), Ok(&deal));
        sumitaire_fuzz::check(&deal);
    }
});
