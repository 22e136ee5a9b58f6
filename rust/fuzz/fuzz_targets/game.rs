//! A game's spelling, and on a second line a deal number.

#![no_main]

use sumitaire::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (spelling, number) = text.rsplit_once('\n').unwrap_or((text, "1"));
    let Ok(game) = spelling.parse::<Game>() else {
        return;
    };
    assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
    if let Ok(deal) = sumitaire::read::numbered(&game, number) {
        assert_eq!(
            sumitaire::read::cards(&game, &deal.cards()).as_ref(),
            Ok(&deal)
        );
        sumitaire_fuzz::check(&deal);
    }
});
