//! A game's spelling, and on a second line a deal number.

#![no_main]

use sumitaire::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (spelling, number) = text.rsplit_once('\n').unwrap_or((text, "1"));
    let Ok(game) = spelling.parse::<Game>() else {
        return;
    };
    assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
    if let Ok(deal) = game.deal_named(number) {
        assert_eq!(game.parse(&deal.cards()).as_ref(), Ok(&deal));
        sumitaire_fuzz::check(&deal);
    }
});
