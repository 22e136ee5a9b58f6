//! Lists of moves, played from a position where a reshuffle is due if the game has one.

#![no_main]

use sumitaire::Move;
use sumitaire::notation::Step;
use sumitaire_reader as read;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((game, text)) = sumitaire_fuzz::game_and_text(data) else {
        return;
    };
    let Ok(steps) = read::moves(text) else { return };
    let mut position = game.deal(3);
    while let Some(&mv @ Move::PileToFoundation { .. }) = position.moves().first() {
        position = position.play(mv).unwrap();
    }
    for step in steps {
        assert_eq!(step.to_string().parse::<Step>().as_ref(), Ok(&step));
        position = position.play_step(&step).unwrap_or(position);
    }
    sumitaire_fuzz::check(&position);
});
