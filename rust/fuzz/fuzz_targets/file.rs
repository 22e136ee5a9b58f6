//! Files of deals, in any format: good and bad deals come in the order of their lines.

#![no_main]

use std::io::Cursor;

use sumitaire_reader::file::Deals;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((game, _)) = sumitaire_fuzz::game_and_text(&data[..data.len().min(1)]) else {
        return;
    };
    let mut line = 1;
    for entry in Deals::open(game, Cursor::new(data[1..].to_vec()))
        .into_iter()
        .flatten()
    {
        let entry = entry.unwrap();
        assert!(entry.line >= line);
        line = entry.line;
        match (entry.deal, entry.number) {
            (Ok(position), Some(number)) => assert_eq!(position, game.deal(number)),
            (Ok(position), None) => sumitaire_fuzz::check(&position),
            (Err(error), _) => assert!(error.place().line.is_some()),
        }
    }
});
